//! Whether made adventures are stories, and differ from each other.

use std::collections::BTreeSet;

use gridwright_core::Level;
use gridwright_games::adventure::{Adventure, Effect, Item, ItemId, Lookable, Map};

use super::count;
use crate::frame::{Result, row};

/// How many stories the room texts are counted in.
const STORIES: usize = 200;

pub(super) fn rows(levels: &[Level]) -> Result<()> {
    count("adventure: has a title, and its opening names all that the last act needs", levels, "all", |level| {
        let (game, map) = (typed(level)?, typed(level)?.map());
        let opening = map[game.start_room()].text().unwrap_or_default();
        Ok(level.name().is_some() && last_act(map)?.needs().iter().all(|&part| opening.contains(map[part].name())))
    })?;
    count("adventure: the last act joins two or more branches of puzzles", levels, "all", |level| {
        let map = typed(level)?.map();
        let puzzles = last_act(map)?.needs().iter().filter_map(|&part| source(map, part));
        Ok(BTreeSet::from_iter(puzzles.filter(|&puzzle| !map[puzzle].needs().is_empty())).len() >= 2)
    })?;
    count("adventure: other rooms' texts say where two or more hidden things are", levels, "all", |level| {
        let (game, map) = (typed(level)?, typed(level)?.map());
        let rooms = map.rooms().filter(|&(id, _)| id != game.start_room());
        let prose = String::from_iter(rooms.filter_map(|(_, room)| room.text()));
        Ok(map.items().filter(|&(id, item)| source(map, id).is_some() && prose.contains(item.name())).count() >= 2)
    })?;
    count("adventure: no room text is repeated", levels, "all", |level| {
        let map = typed(level)?.map();
        Ok(BTreeSet::from_iter(map.rooms().map(|(_, room)| room.text())).len() == map.rooms().count())
    })?;
    let mut texts = BTreeSet::new();
    for level in &levels[..STORIES] {
        texts.extend(typed(level)?.map().rooms().map(|(_, room)| room.text()));
    }
    row(format!("adventure: different room texts in {STORIES} stories"), texts.len(), "over 2,000");
    Ok(())
}

fn typed(level: &Level) -> Result<&Adventure> {
    Ok(level.as_game().ok_or("not an adventure")?)
}

fn last_act(map: &Map) -> Result<&Item> {
    Ok(map.items().find(|(_, item)| item.effects().contains(&Effect::Win)).ok_or("nothing wins")?.1)
}

/// The item that gives up this one.
fn source(map: &Map, thing: ItemId) -> Option<ItemId> {
    map.items().find(|(_, item)| item.effects().contains(&Effect::Add(thing))).map(|(id, _)| id)
}
