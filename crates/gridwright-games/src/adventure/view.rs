//! What an adventure looks like, in play and in an editor.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::{GOAL, ITEM, ROOM, START};
use super::room::Doorway;
use super::{Adventure, Effect, Lookable, State, art};
use gridwright_core::game::{Brush, Draft, Look, MarkedLink, Piece, Placement, Scene, Sprite, StatusLine, Thing};
use gridwright_core::grid::Pos;
use gridwright_core::text::Value;

pub(super) fn scene(level: &Adventure, state: &State) -> Scene {
    let (map, world) = (&level.map, &state.world);
    let mut scene = Scene::new(Look::Rooms, level.ground.clone());
    let (floor, goal) = (Arc::new(art::room()), Arc::new(art::goal()));
    for (id, room) in map.rooms() {
        let cell = level.cell(id);
        scene.pieces.push(Piece::new(cell, floor.clone()).labelled(room.name()));
        scene.pieces.extend(room.goal.then(|| Piece::new(cell, goal.clone())));
        for item in world.items_in(map, id) {
            let sprite = art::item(&map[item], world.is_spent(item));
            scene.pieces.push(Piece::new(cell, sprite).labelled(map[item].name()));
        }
    }
    scene.pieces.push(Piece::new(level.cell(state.room), art::player()));
    scene.marked_links = marked_links(level, state);
    scene.status.push(StatusLine::new("Room", map[state.room].name()));
    scene.status.extend(world.carried().map(|item| StatusLine::new("Carrying", map[item].name())));
    scene
}

fn marked_links(level: &Adventure, state: &State) -> Vec<MarkedLink> {
    let map = &level.map;
    // A link is labelled with the first item that opens it, or else with the first that shuts it.
    let mut labels: BTreeMap<Doorway, Option<&str>> = state.world.toggled().map(|doorway| (doorway, None)).collect();
    for opening in [true, false] {
        for item in &map.items {
            let effects = item.effects.iter().filter(|effect| matches!(effect, Effect::Link(..)) == opening);
            for doorway in effects.filter_map(Effect::link).filter_map(|(a, b)| map.doorway(a, b)) {
                labels.entry(doorway).or_default().get_or_insert(item.name());
            }
        }
    }
    let marked = |(doorway, label): (Doorway, Option<&str>)| {
        let (room, way) = doorway.room_and_way();
        let ends = [level.cell(room), level.cell(room).step(way)];
        MarkedLink::new(ends, state.world.is_open(map, doorway), label.map(str::to_owned))
    };
    labels.into_iter().map(marked).collect()
}

/// The start, a goal, and each item that the draft defines.
pub(super) fn palette(draft: &Draft) -> Vec<Brush> {
    let brush = |label: &str, thing, placement| Brush::new(label, thing, placement);
    let thing = |kind| Thing::new(kind, Pos::default());
    let mut brushes =
        vec![brush(START, thing(START), Placement::JoinsOnce), brush(GOAL, thing(GOAL), Placement::Joins)];
    if let Some(Value::Table(items)) = draft.properties.get("items") {
        brushes.extend(items.iter().map(|(id, _)| brush(id, thing(ITEM).with("id", id), Placement::JoinsOnce)));
    }
    brushes
}

pub(super) fn sprite(thing: &Thing) -> Sprite {
    let name = thing.properties.text("name").or_else(|| thing.properties.text("id"));
    match thing.kind.as_str() {
        ROOM => art::room().captioned(name.unwrap_or(ROOM)),
        START => art::player(),
        GOAL => art::goal(),
        ITEM => art::pouch(name.unwrap_or(ITEM)),
        other => Sprite::unknown(other),
    }
}
