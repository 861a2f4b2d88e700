//! Solving and checking.
//!
//! Links work both ways, so a walk can always be taken back, and only taking and using decide a game. The searches
//! therefore go by whole [`errands`], pass over the items with no [`relevance`] to the ending, and measure walks on
//! [`corridors`] between the few rooms that count. Their cost grows with the puzzles, not with the number of rooms.
//! A level with a custom item gets none of this, since nothing is known of what the item does.

mod corridors;
mod errands;
mod explain;
mod exploration;
mod reachability;
mod relevance;

use self::errands::Errands;
use self::reachability::Reachability;
use super::{Adventure, Move, State};
use gridwright_core::game::Rules;
use gridwright_core::search::{Aim, Found, Meter, PlainSpace, Solve, Trap, depth_first, shortest_path, shortest_trap};

/// The states in which to look for any win, to fall back on if the search for the shortest runs out.
const FALLBACK_STATES: usize = 4096;

impl Solve for Adventure {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        if self.has_custom_items() {
            return shortest_path(&PlainSpace(self), from.clone(), aim, meter);
        }
        if !Reachability::new(&self.map, from).may_win {
            return Found::Unsolvable;
        }
        let errands = Errands::new(self);
        // Depth first, which is quick where most moves help. The nearest errand is tried first.
        let max_states = if aim == Aim::Any { usize::MAX } else { FALLBACK_STATES };
        let found = match depth_first(&errands, from.clone(), max_states, meter) {
            Found::Unsolvable => Found::Unsolvable,
            any if aim == Aim::Any => any,
            any => match shortest_path(&errands, from.clone(), aim, meter) {
                Found::Unknown => any,
                best => best,
            },
        };
        found.map(|path| errands.moves(from, path))
    }

    fn find_trap(&self, meter: &Meter) -> Trap<Move> {
        let start = self.start();
        if self.has_custom_items() {
            return shortest_trap(&PlainSpace(self), start, meter);
        }
        let errands = Errands::new(self);
        if !Reachability::new(&self.map, &start).may_win {
            Trap::Path(Vec::new())
        } else if errands.relevance.is_monotone(self) {
            Trap::Absent
        } else {
            shortest_trap(&errands, start.clone(), meter).map(|path| errands.moves(&start, path))
        }
    }

    fn explain_trap(&self, moves: &[Move]) -> String {
        explain::trap(self, moves)
    }

    fn remarks(&self, meter: &Meter) -> Vec<String> {
        explain::dead_parts(self, &exploration::explore(self, meter))
    }
}
