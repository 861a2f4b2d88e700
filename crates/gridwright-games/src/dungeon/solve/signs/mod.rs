//! The shortest solution and the shortest trap in a level of built-in signs, without searching cells times inventories.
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

use crate::dungeon::{Dungeon, State, Tile};
pub(super) use explain::trap as explain_trap;
use gridwright_core::game::Rules;
use gridwright_core::grid::Direction;
use gridwright_core::search::{Aim, Found, Meter, PlainSpace, Trap, shortest_path, shortest_trap};
use region_graph::RegionGraph;
use walks::Walks;
use winnability::Winnability;

/// About how many cells a walk covers in the time that plain search takes for one state.
const CELLS_PER_STATE: usize = 32;

/// `choices` bounds the search among small doors and ledges, and `meter` the rest.
pub(crate) fn solve(dungeon: &Dungeon, from: &State, aim: Aim, choices: &Meter, meter: &Meter) -> Found<Direction> {
    let Some(graph) = RegionGraph::new(dungeon, meter) else { return Found::Unknown };
    let winnability = Winnability::new(&graph, choices);
    match winnability.can_win(from) {
        None => return Found::Unknown,
        Some(false) => return Found::Unsolvable,
        Some(true) if dungeon.suits_plain_search() => {
            return shortest_path(&PlainSpace(dungeon), from.clone(), aim, meter);
        }
        Some(true) => {}
    }
    let Some(mut walks) = Walks::measure(&graph, from.at, meter) else { return Found::Unknown };
    // Some solution comes first, so that there is one to give if the budget runs out during the proof.
    let first = searches::any_win(&walks, &winnability, from, meter).and_then(|legs| walks.moves(&legs, meter));
    if aim == Aim::Best
        && let Found::Solution { moves: legs, optimal } = searches::shortest_win(&walks, from, &meter.refinement())
        && let Some(moves) = walks.moves(&legs, meter)
        && first.as_ref().is_none_or(|first| moves.len() <= first.len())
    {
        return Found::Solution { moves, optimal };
    }
    first.map_or(Found::Unknown, |moves| Found::Solution { moves, optimal: false })
}

pub(crate) fn find_trap(dungeon: &Dungeon, choices: &Meter, meter: &Meter) -> Trap<Direction> {
    let Some(graph) = RegionGraph::new(dungeon, meter) else { return Trap::Unknown };
    let (winnability, start) = (Winnability::new(&graph, choices), dungeon.start());
    match winnability.can_win(&start) {
        None => return Trap::Unknown,
        Some(false) => return Trap::Path(Vec::new()),
        Some(true) if winnability.proves_sound(&start) => return Trap::Absent,
        Some(true) if dungeon.suits_plain_search() => return shortest_trap(&PlainSpace(dungeon), start, meter),
        Some(true) => {}
    }
    let Some(mut walks) = Walks::measure(&graph, start.at, meter) else { return Trap::Unknown };
    match searches::shortest_trap(&walks, &winnability, &start, choices) {
        _ if winnability.ran_out() => Trap::Unknown,
        Found::Solution { moves, optimal: true } => walks.moves(&moves, meter).map_or(Trap::Unknown, Trap::Path),
        Found::Unsolvable => Trap::Absent,
        Found::Solution { .. } | Found::Unknown => Trap::Unknown,
    }
}

/// False only means that this quick proof fails.
pub(crate) fn reaches_all(dungeon: &Dungeon, meter: &Meter) -> bool {
    RegionGraph::new(dungeon, meter).is_some_and(|it| Winnability::new(&it, meter).proves_all_reached(dungeon.start()))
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
