//! Adventure: making and checking levels with many rooms.

use std::time::Duration;

use gridwright::Level;
use gridwright::games::adventure::{Adventure, Effect, Item, Map, Room, RoomId};

use crate::frame::{Bench, Result, row, time};

const SEEDS: usize = 10;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (options, wanted) in [
        ("--size 200x100 --puzzles 12", "under 2 s"),
        ("--size 100x100 --nodes 10000 --edges 19800 --puzzles 12", "under 2 s"),
        ("--size 200x100 --puzzles 200", ""),
    ] {
        bench.gridwright(&format!("make adventure {options} --seed 0 --count {SEEDS} -o adventure/"))?;
        let files = (0..SEEDS).map(|seed| format!("adventure/adventure-{seed}.toml"));
        checking(bench, &format!("10,000 rooms, `make adventure {options}`"), files, wanted)?;
    }
    std::fs::write(bench.path("levers.toml"), Level::from(levers_in_any_order()?).to_toml()?)?;
    checking(bench, "10,000 rooms and 12 levers that can be pulled in any order", ["levers.toml".to_owned()], "")?;
    let batch = bench.gridwright("make adventure --seed 0 --count 1000 --threads 1 -o batch/")?;
    row("Making 1,000 default adventures on one core", time(batch.wall), "");
    Ok(())
}

/// Times `check` on each file, which must be sound, with the start of the process and the reading of the file.
fn checking(bench: &Bench, work: &str, files: impl IntoIterator<Item = String>, wanted: &str) -> Result<()> {
    let (mut slowest, mut peak_mib) = (Duration::ZERO, 0.0_f64);
    for file in files {
        let usage = bench.gridwright(&format!("check {file} --threads 1"))?;
        (slowest, peak_mib) = (slowest.max(usage.wall), peak_mib.max(usage.peak_mib));
    }
    row(format!("`check` on {work}"), format!("slowest {}, {peak_mib:.0} MiB", time(slowest)), wanted);
    Ok(())
}

/// An open square of rooms with levers scattered over it, each of which opens one door of the passage to the goal.
fn levers_in_any_order() -> Result<Adventure> {
    const SIDE: i32 = 100;
    let mut map = Map::new();
    let at = |map: &Map, x, y| -> Result<RoomId> { Ok(map.room_at([x, y]).ok_or("no room there")?) };
    for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let room = map.add_room(Room::new(format!("r{x}-{y}"), [x, y]))?;
        for neighbour in [map.room_at([x - 1, y]), map.room_at([x, y - 1])].into_iter().flatten() {
            map.link(room, neighbour)?;
        }
    }
    for number in 1..=12 {
        let room = Room::new(format!("passage{number}"), [-number, 0]);
        let beyond = map.add_room(if number == 12 { room.goal() } else { room })?;
        let lever = map.add_item(Item::new(format!("lever{number}")))?;
        map.place(lever, at(&map, number * 37 % SIDE, number * 61 % SIDE)?)?;
        map.set_effects(lever, [Effect::Link(at(&map, 1 - number, 0)?, beyond)])?;
    }
    let start = at(&map, SIDE / 2, SIDE / 2)?;
    Ok(Adventure::new(map, start)?)
}
