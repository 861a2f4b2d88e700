//! The shortest solution and the shortest trap, without searching cells times inventories.
//!
//! Two smaller graphs stand in for the map. The [`region_graph`] has a node for each region of floor and no distances;
//! on it, [`winnability`] decides whether a state can still be won. The [`walks`] join the keys and doors by their
//! walking distances, and the [`searches`] find in them the shortest path to a win or to a dead end.

mod explain;
mod region_graph;
mod searches;
mod walker;
mod walks;
mod winnability;

use super::{Dungeon, State, Tile};
use gridwright_core::game::Rules;
use gridwright_core::grid::Direction;
use gridwright_core::search::{Aim, Found, Meter, PlainSpace, Solve, Trap, shortest_path, shortest_trap};
use region_graph::RegionGraph;
use walks::Walks;
use winnability::Winnability;

/// About how many cells a walk covers in the time that plain search takes for one state.
const CELLS_PER_STATE: usize = 32;

impl Solve for Dungeon {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Direction> {
        let Some(graph) = RegionGraph::new(self, meter) else { return Found::Unknown };
        let winnability = Winnability::new(&graph, meter);
        match winnability.can_win(from) {
            None => return Found::Unknown,
            Some(false) => return Found::Unsolvable,
            Some(true) if self.suits_plain_search() => {
                return shortest_path(&PlainSpace(self), from.clone(), aim, meter);
            }
            Some(true) => {}
        }
        let Some(mut walks) = Walks::measure(&graph, from.at, meter) else { return Found::Unknown };
        // Some solution comes first, so that there is one to give if the budget runs out during the proof.
        let first = searches::any_win(&walks, &winnability, from, meter).and_then(|legs| walks.moves(&legs, meter));
        if aim == Aim::Best
            && let Found::Solution { moves: legs, optimal } = searches::shortest_win(&walks, from, meter)
            && let Some(moves) = walks.moves(&legs, meter)
            && first.as_ref().is_none_or(|first| moves.len() <= first.len())
        {
            return Found::Solution { moves, optimal };
        }
        first.map_or(Found::Unknown, |moves| Found::Solution { moves, optimal: false })
    }

    fn find_trap(&self, meter: &Meter) -> Trap<Direction> {
        let Some(graph) = RegionGraph::new(self, meter) else { return Trap::Unknown };
        let (winnability, start) = (Winnability::new(&graph, meter), self.start());
        match winnability.can_win(&start) {
            None => return Trap::Unknown,
            Some(false) => return Trap::Path(Vec::new()),
            Some(true) if winnability.proves_sound(&start) => return Trap::Absent,
            Some(true) if self.suits_plain_search() => return shortest_trap(&PlainSpace(self), start, meter),
            Some(true) => {}
        }
        let Some(mut walks) = Walks::measure(&graph, start.at, meter) else { return Trap::Unknown };
        match searches::shortest_trap(&walks, &winnability, &start, meter) {
            _ if winnability.ran_out() => Trap::Unknown,
            Found::Solution { moves, optimal: true } => walks.moves(&moves, meter).map_or(Trap::Unknown, Trap::Path),
            Found::Unsolvable => Trap::Absent,
            Found::Solution { .. } | Found::Unknown => Trap::Unknown,
        }
    }

    fn explain_trap(&self, moves: &[Direction]) -> String {
        explain::trap(self, moves)
    }

    fn remarks(&self, meter: &Meter) -> Vec<String> {
        RegionGraph::new(self, meter).and_then(|graph| explain::out_of_reach(&graph)).into_iter().collect()
    }
}

impl Dungeon {
    /// Whether there are so many doors and keys of so few colours that a walk from each costs more than all the states.
    fn suits_plain_search(&self) -> bool {
        let (mut colours, mut coloured, mut small) = (0u8, 0usize, 0u32);
        for (_, tile) in self.entities() {
            match tile {
                Tile::Key(colour) | Tile::Door(colour) => (colours, coloured) = (colours | colour.bit(), coloured + 1),
                Tile::SmallKey | Tile::SmallDoor => small += 1,
                _ => {}
            }
        }
        coloured.checked_shr(colours.count_ones() + small).is_some_and(|share| share > CELLS_PER_STATE)
    }
}
