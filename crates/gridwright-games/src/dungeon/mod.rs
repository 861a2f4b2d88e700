//! The dungeon: walk from the start to an exit, through keys, doors and one-way ledges, and through things of your own.

mod art;
mod draft;
mod file;
mod landmarks;
mod level;
mod make;
mod number_set;
mod observe;
mod palette;
mod rules;
mod solve;
#[cfg(test)]
mod tests;
mod things;
mod tile;
mod view;
mod world;

pub use level::Dungeon;
pub use rules::State;
pub use things::Thing;
pub use tile::{Colour, Tile};

use gridwright_core::game::{About, Extras, Game, Look, Scene};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::rooms::Landmark;

impl Game for Dungeon {
    const ABOUT: About = {
        let mut about = About::new("dungeon", "Walk to the exit through keys, doors and one-way ledges");
        about.rules = &[
            "Walk from the start to an exit. You pick up a key by stepping on it.",
            "A coloured key is yours for good, and opens every door of its colour and shape.",
            "A small key opens any one small door and is used up. The door stays open.",
            "A ledge can only be crossed the way it points, so look before you jump.",
            "A level may have things of its own, such as levers, chests, stairs and blocks. Step on or against one to use it.",
        ];
        about.moves = "n e s w";
        about.look = Look::Cave;
        about.has_bare_maps = true;
        about.pack = &[
            include_str!("pack/1-the-gatehouse.toml"),
            include_str!("pack/2-over-the-edge.toml"),
            include_str!("pack/3-small-change.toml"),
            include_str!("pack/4-the-long-way-back.toml"),
            include_str!("pack/5-the-eight-seals.toml"),
            include_str!("pack/6-the-flooded-cellar.toml"),
            include_str!("pack/7-dead-weight.toml"),
        ];
        about
    };
    const EXTRAS: Extras<Self> = Extras::NONE.solve().edit().make().observe();

    fn all_moves(&self) -> Vec<Direction> {
        Direction::CARDINAL.to_vec()
    }

    fn state_heap_bytes(&self, state: &State) -> usize {
        state.used.heap_bytes()
            + state.world.as_deref().map_or(0, |world| size_of_val(world) + size_of_val(&*world.words))
    }

    fn scene(&self, state: &State) -> Scene {
        view::scene(self, state)
    }

    fn floor(&self, state: &State) -> usize {
        state.floor()
    }

    fn focus(&self, state: &State) -> Option<Pos> {
        Some(state.position())
    }

    fn landmarks(&self) -> Option<Vec<Landmark>> {
        Some(landmarks::landmarks(&self.world()))
    }

    fn warnings(&self) -> Vec<String> {
        self.things.as_ref().map_or_else(|| self.likely_mistakes(), |things| things.world.likely_mistakes())
    }
}
