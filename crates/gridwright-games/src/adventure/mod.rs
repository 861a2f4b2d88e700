//! A text adventure laid out square by square: rooms, links between neighbours, and items that change them.

mod art;
mod command;
mod draft;
mod file;
mod item;
mod layout;
mod level;
mod make;
mod map;
mod names;
mod navigator;
mod observe;
mod prose;
mod room;
mod rules;
mod solve;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use item::{Effect, Interactive, Item, ItemId, Lookable};
pub use level::Adventure;
pub use map::Map;
pub use navigator::{Navigator, Turn};
pub use room::{Room, RoomId};
pub use rules::Move;
pub use state::{Place, State};

use gridwright_core::game::{About, Controls, Extras, Game, Look, Reply, Scene, Trail};
use gridwright_core::grid::{Direction, Pos};

impl Game for Adventure {
    const ABOUT: About = {
        let mut about = About::new("adventure", "A text adventure of rooms, items and the ways that they open");
        about.rules = &[
            "Find your way to the goal. Walk with north, east, south and west, or n, e, s and w.",
            "Take what you can carry, and use what you find: take lamp, use lever. Any word of an item's name will do. \
             Some items work only while you carry others.",
            "Looking costs no move: look, look lamp, inventory.",
        ];
        about.moves = "n e s w, take:ITEM and use:ITEM";
        about.controls = Controls::Typed;
        about.look = Look::Rooms;
        about.trail = Trail::Revealing;
        about.pack = &[
            include_str!("pack/potting-shed.toml"),
            include_str!("pack/closing-time.toml"),
            include_str!("pack/night-sleeper.toml"),
            include_str!("pack/skerry-light.toml"),
        ];
        about
    };
    const EXTRAS: Extras<Self> = Extras::NONE.solve().edit().make().observe();

    fn all_moves(&self) -> Vec<Move> {
        let on_items = self.map.items().flat_map(|(item, _)| [Move::Take(item), Move::Use(item)]);
        Direction::CARDINAL.into_iter().map(Move::Go).chain(on_items).collect()
    }

    fn state_heap_bytes(&self, state: &State) -> usize {
        state.world.heap_bytes()
    }

    fn scene(&self, state: &State) -> Scene {
        view::scene(self, state)
    }

    fn focus(&self, state: &State) -> Option<Pos> {
        Some(self.cell(state.room))
    }

    fn has_goal(&self) -> bool {
        let wins = |item: &Item| item.custom.is_some() || item.effects.contains(&Effect::Win);
        self.map.rooms().any(|(_, room)| room.goal) || self.map.items.iter().any(wins)
    }

    fn story(&self, state: &State) -> Vec<String> {
        prose::surroundings(&Navigator::resume(self, state.clone()))
    }

    fn move_label(&self, mv: Move) -> String {
        match mv {
            Move::Go(way) => way.name().to_owned(),
            Move::Take(item) => format!("take {}", prose::the(&self.map[item])),
            Move::Use(item) => format!("use {}", prose::the(&self.map[item])),
        }
    }

    fn interpret(&self, state: &State, line: &str) -> Option<Reply> {
        command::interpret(self, &Navigator::resume(self, state.clone()), line)
    }
}
