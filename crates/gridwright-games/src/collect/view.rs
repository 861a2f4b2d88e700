//! What a level of collect looks like, in play and in an editor.

use std::sync::Arc;

use super::draft::{HOME, ITEM, item_thing};
use super::{Collect, Item, State, art};
use gridwright_core::error::plural;
use gridwright_core::game::{Brush, Look, Piece, Placement, Scene, Sprite, StatusLine, Thing};
use gridwright_core::grid::Pos;

pub(super) fn scene(level: &Collect, state: &State) -> Scene {
    let mut scene = Scene::new(Look::Nodes, level.ground.clone());
    scene.pieces.push(Piece::new(level.home, art::home()));
    let sprites = art::TREASURES.map(|treasure| Arc::new(treasure()));
    let top_value = level.items.iter().map(|item| item.value).max().unwrap_or(0);
    let items = || level.items.iter().enumerate();
    for (_, item) in items().filter(|&(index, _)| !state.carries(index)) {
        scene.pieces.push(Piece::new(item.at, sprites[grade(item.value, top_value)].clone()).labelled(label(item)));
    }
    scene.pieces.push(Piece::new(state.at(), art::player()));
    scene.status = vec![
        StatusLine::new("Score", state.score()),
        StatusLine::new("Weight", format!("{} of {}", state.weight(), level.max_weight)),
        StatusLine::new("Items", format!("{} of {}", state.count(), level.max_items)),
    ];
    scene.status.extend(state.steps_left().map(|steps| StatusLine::new("Steps left", steps)));
    let carried = items().filter(|&(index, _)| state.carries(index));
    scene.status.extend(carried.map(|(_, item)| StatusLine::new("Carrying", label(item))));
    scene.caption = Some(limits(level));
    scene
}

fn limits(level: &Collect) -> String {
    let steps = level.max_steps.map(|steps| format!(", {}", plural(steps as usize, "step"))).unwrap_or_default();
    format!("Limits: weight {}, {}{steps}", level.max_weight, plural(level.max_items, "item"))
}

/// Which third of the level's values this one is in.
fn grade(value: u64, top_value: u64) -> usize {
    (value * art::TREASURES.len() as u64 / (top_value + 1)) as usize
}

fn label(item: &Item) -> String {
    format!("w{} v{}", item.weight, item.value)
}

pub(super) fn palette() -> Vec<Brush> {
    let home = Brush::new(HOME, Thing::new(HOME, Pos::default()), Placement::JoinsOnce);
    let item = |(weight, value)| {
        Brush::new(format!("item w{weight} v{value}"), item_thing(Pos::default(), weight, value), Placement::Joins)
    };
    [home].into_iter().chain([(1, 2), (2, 3), (3, 5), (5, 6), (7, 8), (9, 10)].map(item)).collect()
}

pub(super) fn sprite(thing: &Thing) -> Sprite {
    /// A thing does not know its level, so it is graded as the maker's items are by default.
    const USUAL_DEAREST: i64 = 10;
    let amount = |key| thing.properties.integer(key).unwrap_or(0).max(0);
    match thing.kind.as_str() {
        HOME => art::home(),
        ITEM => art::TREASURES[grade(amount("value").min(USUAL_DEAREST) as u64, USUAL_DEAREST as u64)](),
        other => Sprite::unknown(other),
    }
}
