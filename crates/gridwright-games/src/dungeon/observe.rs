//! A dungeon as an agent sees it. The manual's page on agents lists the codes.

mod stepper;
mod things;

use super::{Colour, Dungeon, State, Tile};
use gridwright_core::game::{Board, Features, Observe};
use gridwright_core::grid::Size;
use gridwright_core::level::{Launch, Simulator};
use gridwright_core::text::{Table, Value};

/// The channels `tile` and `detail`.
#[inline]
const fn codes(tile: Tile) -> (u8, u8) {
    match tile {
        Tile::Wall => (1, 0),
        Tile::Floor | Tile::Start => (2, 0),
        Tile::Exit => (3, 0),
        Tile::Key(colour) => (4, colour as u8 + 1),
        Tile::Door(colour) => (5, colour as u8 + 1),
        Tile::SmallKey => (6, 0),
        Tile::SmallDoor => (7, 0),
        Tile::Ledge(way) => (8, way as u8 + 1),
    }
}

impl Observe for Dungeon {
    fn board_size(&self) -> Size {
        let sizes = self.floors().map(|(_, walls)| walls.size());
        sizes.fold(self.size(), |all, one| Size::new(all.width.max(one.width), all.height.max(one.height)))
    }

    fn channels(&self) -> Vec<String> {
        let more = self.things.iter().flat_map(|things| things::channels(&things.world));
        ["tile", "detail", "player"].map(str::to_owned).into_iter().chain(more).collect()
    }

    fn observe_board(&self, state: &State, board: &mut Board) {
        match (&self.things, &state.world) {
            (Some(things), Some(state)) => things::fill_board(&things.world, state, board),
            _ => board.fill(|at, cell| (cell[0], cell[1]) = codes(self.tile_in(state, at))),
        }
        board.cell(state.position()).into_iter().for_each(|cell| cell[2] = 1);
    }

    fn launch(&self, launch: Launch<Self>) -> Simulator {
        match stepper::Walker::new(self, &launch) {
            Some(start) => launch.with(start),
            None => launch.plain(),
        }
    }

    fn observe_features(&self, state: &State, features: &mut Features) {
        features.add_cell("player", Some(state.position()));
        features.add("small_keys", state.small_keys());
        for colour in Colour::ALL {
            features.add(format_args!("key.{}", colour.letter()), state.has_key(colour));
        }
        if let (Some(things), Some(state)) = (&self.things, &state.world) {
            things::add_features(&things.world, state, features);
        }
    }

    fn facts(&self, state: &State) -> Table {
        let held = Colour::ALL.into_iter().filter(|&colour| state.has_key(colour));
        let is_opened = |&(at, tile): &(_, Tile)| tile == Tile::SmallDoor && self.tile_in(state, at) == Tile::Floor;
        let mut facts = Table::new()
            .with("keys", Value::from_iter(held.map(|colour| colour.letter().to_string())))
            .with("small_keys", state.small_keys())
            .with("opened_doors", Value::from_iter(self.entities().filter(is_opened).map(|(at, _)| at)));
        if let (Some(things), Some(state)) = (&self.things, &state.world) {
            facts.append(things::facts(things, state));
        }
        facts
    }
}
