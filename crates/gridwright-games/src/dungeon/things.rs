//! A dungeon's own things, floors and counters, and the way between a dungeon and its [`World`].

use std::sync::{Arc, OnceLock};

use gridwright_core::error::Problems;
use gridwright_core::game::{Draft, Edit};
use gridwright_core::grid::{BitGrid, Pos};
use gridwright_core::terrain::Terrain;

use super::world::{self, FIRST_FLOOR, SMALL_KEY, World, WorldState};
use super::{Colour, Dungeon, State, Tile};

/// What a level has beyond the built-in signs on one floor.
#[derive(Debug)]
pub(super) struct Things {
    /// The level as its author gave it.
    pub(super) draft: Draft,
    pub(super) world: Arc<World>,
    pub(super) scenery: OnceLock<super::view::Scenery>,
    /// The counters of the built-in keys, if the level has them.
    colours: [Option<usize>; 8],
    small_key: Option<usize>,
}

impl PartialEq for Things {
    fn eq(&self, other: &Self) -> bool {
        self.draft == other.draft
    }
}

impl Eq for Things {}

impl Things {
    pub(super) fn new(draft: Draft, world: World) -> Self {
        let colours = Colour::ALL.map(|colour| world.counter_named(&colour.letter().to_string()));
        Self {
            draft,
            colours,
            small_key: world.counter_named(SMALL_KEY),
            world: Arc::new(world),
            scenery: OnceLock::new(),
        }
    }

    /// Brings the fields that every state has up to date with its world.
    #[inline]
    pub(super) fn mirror(&self, state: &mut State) {
        let Some(world) = &state.world else { return };
        let value = |counter: Option<usize>| counter.map_or(0, |counter| world.words[counter]);
        let (floor, at) = self.world.floors.locate(world.at);
        state.colours = self.colours.iter().rev().fold(0, |held, &counter| held << 1 | u8::from(value(counter) > 0));
        (state.floor, state.at, state.small_keys) = (floor as u8, at, value(self.small_key));
    }
}

/// One thing of a dungeon: a built-in sign other than the start, or one of the author's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    /// What messages call it.
    pub name: String,
    /// The id by which other things name it. For a thing of the legend, that is its sign.
    pub id: Option<String>,
    /// The number of its floor.
    pub floor: usize,
    /// Its cells. For a block, where it begins.
    pub cells: Vec<Pos>,
    /// Whether it has acted, and will not again.
    pub is_spent: bool,
    /// Whether it waits for another thing to open it.
    pub is_shut: bool,
}

impl Dungeon {
    /// The name and the walls of each floor. The first is called `map`.
    pub fn floors(&self) -> impl Iterator<Item = (&str, &BitGrid)> {
        let further =
            self.things.iter().flat_map(|things| &things.draft.floors).map(|floor| (&*floor.name, &floor.ground));
        [(FIRST_FLOOR, &*self.ground)].into_iter().chain(further).filter_map(|(name, ground)| match ground {
            Terrain::Tiles(walls) => Some((name, walls)),
            Terrain::Links(_) => None,
        })
    }

    /// Every thing as it is in `state`, by floor and then in reading order.
    pub fn things(&self, state: &State) -> Vec<Thing> {
        let world = self.world();
        let words = self.world_state(&world, state).words;
        let describe = |(number, thing): (usize, &world::Thing)| Thing {
            name: thing.kind.name.clone(),
            id: thing.kind.id.clone(),
            floor: world.floors.locate(thing.cells[0]).0,
            cells: thing.cells.iter().map(|&cell| world.floors.locate(cell).1).collect(),
            is_spent: world.is_spent(&words, number),
            is_shut: world.is_shut(&words, number),
        };
        world.things.iter().enumerate().map(describe).collect()
    }

    /// The name and the value of each counter that the level names. The built-in keys are `a` to `h` and `small-key`.
    pub fn counters(&self, state: &State) -> Vec<(String, u32)> {
        let world = self.world();
        world.counters.iter().map(|counter| counter.name.clone()).zip(self.world_state(&world, state).words).collect()
    }

    /// The floor and the cell of each block.
    pub fn blocks(&self, state: &State) -> Vec<(usize, Pos)> {
        let (Some(things), Some(state)) = (&self.things, &state.world) else { return Vec::new() };
        things.world.blocks(&state.words).map(|cell| things.world.floors.locate(cell)).collect()
    }

    /// Whether the built-in sign on a cell of the first floor is spent, in a level with things of its own.
    pub(super) fn is_sign_spent(&self, state: &State, at: Pos) -> bool {
        let (Some(Things { world, .. }), Some(state)) = (self.things.as_deref(), &state.world) else { return false };
        world.things_at(at).iter().any(|&thing| world.kind(thing).tile.is_some() && world.is_spent(&state.words, thing))
    }

    /// The level as things. For one of built-in signs alone, that is built anew.
    pub(super) fn world(&self) -> Arc<World> {
        let built = || {
            let draft = self.draft();
            let entries = Vec::from_iter(draft.things.iter().zip(self.entities().map(|(_, tile)| Some(tile))));
            Arc::new(world::build(&draft, &entries, &Problems::default()).expect("the level has been checked"))
        };
        self.things.as_ref().map_or_else(built, |things| Arc::clone(&things.world))
    }

    /// A state of this level as one of its [`world`](Dungeon::world).
    pub(super) fn world_state(&self, world: &World, state: &State) -> WorldState {
        let converted = || {
            let mut words = world.start_state().words;
            for (number, thing) in world.things.iter().enumerate() {
                if self.tile_in(state, thing.cells[0]) == Tile::Floor {
                    world.spend(&mut words, number);
                }
            }
            let held = Colour::ALL.map(|colour| (colour.letter().to_string(), u32::from(state.has_key(colour))));
            for (name, value) in held.into_iter().chain([(SMALL_KEY.to_owned(), state.small_keys)]) {
                world.counter_named(&name).into_iter().for_each(|counter| words[counter] = value);
            }
            WorldState { at: state.at, is_won: self.tile(state.at) == Tile::Exit, words }
        };
        state.world.as_deref().cloned().unwrap_or_else(converted)
    }
}
