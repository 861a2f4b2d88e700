//! What the searches found, in the story's own terms.

use super::super::prose::{all_of, the};
use super::super::{Adventure, Item, Lookable, Map, Move, Place, State};
use super::reachability::Reachability;
use super::relevance::Relevance;
use gridwright_core::game::{Rules, Silent};

/// Longer lists of dead rooms, dead items or losses end with a count.
const MAX_REMARKS: usize = 50;
const MAX_LOSSES: usize = 4;

/// What the last move of a trap does, and what that puts out of reach.
pub(super) fn trap(level: &Adventure, moves: &[Move]) -> String {
    let Some((&last @ Move::Use(item_used), earlier)) = moves.split_last() else {
        return "no way to win is left".to_owned();
    };
    let (map, mut before) = (&level.map, level.start());
    for &mv in earlier {
        level.step(&mut before, mv, &mut Silent);
    }
    let mut after = before.clone();
    level.step(&mut after, last, &mut Silent);
    let mut changes = changes(map, &before, &after);
    if changes.is_empty() {
        changes.push(if map[item_used].once { "spends it for nothing" } else { "spoils it" }.to_owned());
    }
    let (item, room) = (the(&map[item_used]), map[before.room].name());
    format!("using {item} in {room} {}; after that, {}", all_of(changes), losses(level, &before, &after))
}

fn changes(map: &Map, before: &State, after: &State) -> Vec<String> {
    let mut changes = Vec::new();
    let shut = before.world.toggled().chain(after.world.toggled());
    for doorway in shut.filter(|&doorway| before.world.is_open(map, doorway) && !after.world.is_open(map, doorway)) {
        let (room, way) = doorway.room_and_way();
        let beyond = map[room].neighbour(way).map_or("", |beyond| map[beyond].name());
        changes.push(format!("shuts the way between {} and {beyond}", map[room].name()));
    }
    for (id, item) in map.items() {
        match after.world.place(map, id) {
            place if place == before.world.place(map, id) => {}
            Place::Room(room) => changes.push(format!("puts {} in {}", the(item), map[room].name())),
            _ => changes.push(format!("removes {}", the(item))),
        }
    }
    changes.extend((after.room != before.room).then(|| format!("sends the player to {}", map[after.room].name())));
    changes
}

fn losses(level: &Adventure, before: &State, after: &State) -> String {
    const UNEXPLAINED: &str = "no order of moves wins";
    if level.has_custom_items() {
        return UNEXPLAINED.to_owned();
    }
    let (map, relevance) = (&level.map, Relevance::new(&level.map));
    let (then, now) = (Reachability::new(map, before), Reachability::new(map, after));
    let lost = |then: &[bool], now: &[bool], index: usize| then[index] && !now[index];
    let items = map.items().filter(|&(id, _)| relevance.matters(id) && !after.world.is_spent(id));
    let items = items.filter(|(id, _)| lost(&then.at_hand, &now.at_hand, id.index())).map(|(_, item)| the(item));
    let goals = map.rooms().filter(|(id, room)| room.goal && lost(&then.entered, &now.entered, id.index()));
    let goals = goals.map(|(_, room)| format!("the goal ({})", room.name()));
    let names = shortened(items.chain(goals).collect(), MAX_LOSSES, |count| format!("{count} more"));
    match names.len() {
        0 => UNEXPLAINED.to_owned(),
        _ => format!("{} can no longer be reached", all_of(names)),
    }
}

/// A sentence for each room that can never be entered, and each item that can never be used.
pub(super) fn dead_parts(level: &Adventure, possible: &Reachability) -> Vec<String> {
    let map = &level.map;
    let rooms = map.rooms().filter(|(id, _)| !possible.entered[id.index()]);
    let rooms = rooms.map(|(_, room)| format!("The room {} can never be entered.", cite(&room.id, room.name())));
    let items = map.items().filter_map(|(id, item)| {
        let is_at_hand = possible.at_hand[id.index()];
        let reason = match () {
            () if possible.used[id.index()] || is_at_hand && !item.has_use() => return None,
            () if !is_at_hand => ": the player never gets to it".to_owned(),
            () => unmet_need(map, item, possible).unwrap_or_default(),
        };
        Some(format!("The item {} can never be used{reason}.", cite(&item.id, item.name())))
    });
    let rooms = shortened(rooms.collect(), MAX_REMARKS, |count| format!("{count} more rooms can never be entered."));
    let items = shortened(items.collect(), MAX_REMARKS, |count| format!("{count} more items can never be used."));
    [rooms, items].concat()
}

fn unmet_need(map: &Map, item: &Item, possible: &Reachability) -> Option<String> {
    let reason = item.needs.iter().find_map(|&need| match &map[need] {
        tool if !tool.portable => Some(format!(": it needs `{}`, which is not portable", tool.id)),
        tool if !possible.at_hand[need.index()] => {
            Some(format!(": it needs `{}`, which the player never gets to", tool.id))
        }
        _ => None,
    });
    reason.or_else(|| {
        item.custom.is_none().then(|| ": the player never has all that it needs when it is at hand".to_owned())
    })
}

fn cite(id: &str, name: &str) -> String {
    if name.eq_ignore_ascii_case(id) { format!("`{id}`") } else { format!("`{id}` ({name})") }
}

/// The list, with all after the first `max` replaced by their count, unless that is just one.
fn shortened(mut list: Vec<String>, max: usize, rest: impl Fn(usize) -> String) -> Vec<String> {
    if list.len() > max + 1 {
        let count = list.split_off(max).len();
        list.push(rest(count));
    }
    list
}
