//! A state as a scene.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::art::{Phase, Styles};
use super::things::Things;
use super::world::{self, Counter, Kind, World, WorldState, keys_of};
use super::{Colour, Dungeon, State, Tile, art};
use gridwright_core::game::{Look, Piece, Scene, Sprite, StatusLine, Thing};
use gridwright_core::text::Table;

pub(super) fn scene(dungeon: &Dungeon, state: &State) -> Scene {
    if let (Some(things), Some(state)) = (&dungeon.things, &state.world) {
        return scene_of_things(things, state);
    }
    let mut scene = Scene::new(Look::Cave, Arc::clone(&dungeon.ground));
    let mut sprites: HashMap<(Tile, bool), Arc<Sprite>> = HashMap::new();
    for (at, tile) in dungeon.entities() {
        let used = dungeon.tile_in(state, at) == Tile::Floor;
        let open = match tile {
            Tile::Start => continue,
            Tile::Key(_) | Tile::SmallKey if used => continue,
            Tile::Door(_) => at == state.at,
            _ => used,
        };
        let draw = || Arc::new(if open { art::open_door(tile) } else { art::sprite(tile) });
        scene.pieces.push(Piece::new(at, Arc::clone(sprites.entry((tile, open)).or_insert_with(draw))));
    }
    scene.pieces.push(Piece::new(state.at, art::player()));
    scene.status = inventory(dungeon, state);
    scene
}

/// What all the scenes of a level with things share.
#[derive(Debug)]
pub(super) struct Scenery {
    styles: Styles,
    /// The style of each of the world's things.
    style_numbers: Vec<usize>,
    /// The label in the inventory of each counter.
    labels: Vec<&'static str>,
}

const HOLDING: &str = "Holding";
const SWITCHED_ON: &str = "Switched on";
const ON_PLATES: &str = "On plates";

impl Scenery {
    fn new(things: &Things) -> Self {
        let (world, mut kinds, mut numbers) = (&things.world, Vec::new(), HashMap::new());
        let mut labels = vec![HOLDING; world.counters.len()];
        let number = |(thing, given): (&world::Thing, &Thing)| {
            *numbers.entry(Arc::as_ptr(&thing.kind)).or_insert_with(|| {
                let kind = &thing.kind;
                kind.toggles.iter().for_each(|&counter| labels[counter] = SWITCHED_ON);
                kind.plate.iter().for_each(|&counter| labels[counter] = ON_PLATES);
                kinds.push((keys(kind, given), kind.name.clone()));
                kinds.len() - 1
            })
        };
        let style_numbers = world.things.iter().zip(drafted(things)).map(number).collect();
        let kinds = Vec::from_iter(kinds.iter().map(|(keys, name)| (keys.clone(), Some(&**name))));
        Self { styles: Styles::new(&kinds), style_numbers, labels }
    }

    fn sprite(&self, thing: usize, phase: Phase) -> Option<Arc<Sprite>> {
        self.styles.list[self.style_numbers[thing]].sprite(phase)
    }

    fn phase(&self, world: &World, state: &WorldState, thing: usize) -> Phase {
        let (kind, style, words) = (world.kind(thing), &self.styles.list[self.style_numbers[thing]], &*state.words);
        let is_passable = kind.is_locked() && kind.takes.is_empty() && !kind.is_solid && !kind.has_effects();
        match kind.toggles.first() {
            _ if world.is_spent(words, thing) => Phase::Spent,
            _ if world.is_shut(words, thing) => Phase::Shut,
            _ if kind.needs.as_ref().is_some_and(|needs| !needs.holds(words)) => Phase::Locked,
            Some(&counter) if words[counter] > 0 => Phase::On,
            None if !kind.opens.is_empty() && kind.opens.iter().all(|&gate| world.is_open(words, gate)) => Phase::On,
            // As in a level of signs alone, a coloured door opens only round the player.
            _ if style.sign.is_some() && !world.things[thing].cells.contains(&state.at) => Phase::Rest,
            _ if is_passable && style.is_barrier() => Phase::Open,
            _ => Phase::Rest,
        }
    }

    fn inventory(&self, world: &World, words: &[u32]) -> Vec<StatusLine> {
        let mut lines = Vec::new();
        for label in [HOLDING, SWITCHED_ON, ON_PLATES] {
            let counters = world.counters.iter().zip(words).zip(&self.labels).filter(|(_, own)| **own == label);
            for ((Counter { name, max, .. }, &value), _) in counters.clone().filter(|((_, value), _)| **value > 0) {
                let text = match (value, max) {
                    (1, None | Some(1)) if label != ON_PLATES => name.clone(),
                    (_, None) => format!("{name} {value}"),
                    (_, Some(max)) => format!("{name} {value} of {max}"),
                };
                let text = if matches!(name.as_bytes(), [b'a'..=b'h']) && label == HOLDING {
                    format!("key {text}")
                } else {
                    text
                };
                let mut line = StatusLine::new(label, text);
                line.colour = self.styles.tint(name);
                lines.push(line);
            }
            if label == HOLDING && lines.is_empty() && counters.count() > 0 {
                lines.push(StatusLine::new(HOLDING, "nothing"));
            }
        }
        lines.extend(world.goal.as_ref().map(|_| StatusLine::new("Goal", &world.goal_text)));
        lines
    }
}

/// The draft's thing for each of the world's, which are the same but for the start.
pub(super) fn drafted(things: &Things) -> impl Iterator<Item = &Thing> {
    things.draft.things.iter().filter(|thing| thing.kind != "start")
}

/// The keys of a thing, or those that its built-in sign stands for.
pub(super) fn keys(kind: &Kind, drafted: &Thing) -> Table {
    kind.tile.map_or_else(|| drafted.properties.clone(), keys_of)
}

fn scene_of_things(things: &Things, state: &WorldState) -> Scene {
    let (world, scenery) = (&*things.world, things.scenery.get_or_init(|| Scenery::new(things)));
    let mut pieces = vec![Vec::new(); world.floors.list.len()];
    let mut put = |cell, sprite: Option<Arc<Sprite>>| {
        let (floor, at) = world.floors.locate(cell);
        pieces[floor].extend(sprite.map(|sprite| Piece::new(at, sprite)));
    };
    let (mut blocks, mut covered) = (HashMap::new(), HashSet::new());
    for (number, thing) in world.things.iter().enumerate() {
        if thing.kind.is_block {
            blocks.insert(thing.cells[0], number);
            continue;
        }
        let phase = scenery.phase(world, state, number);
        for &cell in &thing.cells {
            // One sprite shows a plate and the block on it.
            let is_covered = thing.kind.plate.is_some() && world.block_at(&state.words, cell).is_some();
            covered.extend(is_covered.then_some(cell));
            put(cell, scenery.sprite(number, if is_covered { Phase::On } else { phase }));
        }
    }
    // A state does not say which block is which, so those that have moved take the looks of the starts left empty.
    let mut moved = Vec::from_iter(blocks.iter().filter(|(start, _)| world.block_at(&state.words, **start).is_none()));
    moved.sort_unstable();
    let mut moved = moved.into_iter().map(|(_, block)| block);
    for cell in world.blocks(&state.words) {
        let block = blocks.get(&cell).or_else(|| moved.next()).filter(|_| !covered.contains(&cell));
        put(cell, block.and_then(|&block| scenery.sprite(block, Phase::Rest)));
    }
    put(state.at, Some(Arc::new(art::player())));

    let mut scene = Scene::new(Look::Cave, Arc::clone(&world.floors.list[0].ground));
    (scene.pieces, scene.status) = (std::mem::take(&mut pieces[0]), scenery.inventory(world, &state.words));
    for (floor, pieces) in world.floors.list.iter().zip(pieces).skip(1) {
        scene.add_floor(&floor.name, Arc::clone(&floor.ground)).pieces = pieces;
    }
    scene
}

fn inventory(dungeon: &Dungeon, state: &State) -> Vec<StatusLine> {
    let held = Colour::ALL.into_iter().filter(|&colour| state.has_key(colour));
    let line = |colour: Colour| StatusLine::new("Keys", colour.letter()).coloured(art::tint(Tile::Key(colour)));
    let mut lines: Vec<_> = held.map(line).collect();
    if lines.is_empty() && dungeon.entities().any(|(_, tile)| matches!(tile, Tile::Key(_))) {
        lines.push(StatusLine::new("Keys", "none"));
    }
    if dungeon.find(Tile::SmallKey).is_some() {
        lines.push(StatusLine::new("Small keys", state.small_keys));
    }
    lines
}
