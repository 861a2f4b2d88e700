//! Small levels in which many like things can be done in any order.

use std::fmt::Write;

use gridwright_core::grid::Random;

fn dungeon(rows: &[String]) -> String {
    format!("game = 'dungeon'\nmap = '''\n{}\n'''\n", rows.join("\n"))
}

/// A row of closets behind small doors, the last of which holds the exit.
fn closet_rows(count: usize, content: &str) -> Vec<String> {
    vec![format!("#{content}").repeat(count) + "#$#", "#K".repeat(count + 1) + "#"]
}

/// There is one key too few for all the doors.
pub(super) fn closets(count: usize, seed: i64) -> String {
    let width = 2 * count + 3;
    let mut hall = Vec::from_iter(("k".repeat(count) + "@" + &".".repeat(4 * width - count - 1)).chars());
    Random::new(seed, "closets").shuffle(&mut hall);
    dungeon(&[closet_rows(count, "."), hall.chunks(width).map(String::from_iter).collect()].concat())
}

pub(super) fn refunds(count: usize) -> String {
    dungeon(&[closet_rows(count, "k"), vec!["@k".to_owned() + &".".repeat(2 * count + 1)]].concat())
}

/// An open square of rooms, with an altar that needs every gem and a hatch that shuts one link.
pub(super) fn pickups(count: usize, seed: i64) -> String {
    let (side, mut random) = ((2 * count).isqrt(), Random::new(seed, "pickups"));
    let gems = Vec::from_iter((0..count).map(|number| format!("gem{number}")));
    let mut items = vec![Vec::new(); side * side];
    gems.iter().map(String::as_str).chain(["altar", "hatch"]).for_each(|it| items[random.below(side * side)].push(it));
    let east = (0..side * side).filter(|room| room % side + 1 < side).map(|room| [room, room + 1]);
    let links = east.chain((side..side * side).map(|room| [room - side, room]));
    let links = Vec::from_iter(links.map(|link| link.map(|room| format!("r{room}"))));
    let mut text = format!(
        "game = 'adventure'\nstart = 'r0'\nlinks = {links:?}\n[rooms]\nvault = {{ at = [-1, 0], goal = true }}\n"
    );
    for (room, items) in items.iter().enumerate() {
        let _ = writeln!(text, "r{room} = {{ at = [{}, {}], items = {items:?} }}", room % side, room / side);
    }
    let _ = writeln!(text, "[items]\naltar = {{ needs = {gems:?}, use = [{{ link = ['r0', 'vault'] }}] }}");
    text += "hatch = { use = [{ unlink = ['r0', 'r1'] }] }\n";
    gems.iter().fold(text, |text, gem| text + gem + " = { portable = true }\n")
}
