//! Solving and checking.
//!
//! Links work both ways, so a walk can always be taken back, and only taking and using decide a game. The searches
//! therefore go by whole [`errands`], pass over the items with no [`relevance`] to the ending, and measure walks on
//! [`corridors`] between the few rooms that count. Their cost grows with the puzzles, not with the number of rooms.
//! Verdicts take many small pickups as [`bundles`], and only the proof of the fewest moves tries them in every order.
//! A level with a custom item gets none of this, since nothing is known of what the item does.

mod bundles;
mod corridors;
mod errands;
mod explain;
mod exploration;
mod reachability;
mod relevance;

use self::bundles::Bundles;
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
        let mut errands = Errands::new(self);
        errands.bundles = Bundles::new(self);
        let has_bundles = !errands.bundles.is_empty();
        // Depth first, which is quick where most moves help. The nearest errand is tried first.
        let max_states = if aim == Aim::Any || has_bundles { usize::MAX } else { FALLBACK_STATES };
        let any = depth_first(&errands, from.clone(), max_states, meter).map(|path| errands.moves(from, path));
        if any == Found::Unsolvable || aim == Aim::Any {
            return any;
        }
        errands.bundles = Bundles::default();
        match shortest_path(&errands, from.clone(), aim, &if has_bundles { meter.refinement() } else { meter.clone() })
        {
            Found::Unknown => any,
            best => best.map(|path| errands.moves(from, path)),
        }
    }

    fn find_trap(&self, meter: &Meter) -> Trap<Move> {
        let start = self.start();
        if self.has_custom_items() {
            return shortest_trap(&PlainSpace(self), start, meter);
        }
        let mut errands = Errands::new(self);
        if !Reachability::new(&self.map, &start).may_win {
            return Trap::Path(Vec::new());
        } else if errands.relevance.is_monotone(self) {
            return Trap::Absent;
        }
        errands.bundles = Bundles::new(self);
        let some_trap = match shortest_trap(&errands, start.clone(), meter) {
            Trap::Path(path) if errands.takes_a_bundle(&path) => errands.moves(&start, path),
            // A bundle's cost is a lower bound, so no trap with one is shorter.
            trap => return trap.map(|path| errands.moves(&start, path)),
        };
        errands.bundles = Bundles::default();
        match shortest_trap(&errands, start.clone(), &meter.refinement()) {
            Trap::Path(path) => Trap::Path(errands.moves(&start, path)),
            _ => Trap::AnyPath(some_trap),
        }
    }

    fn explain_trap(&self, moves: &[Move]) -> String {
        explain::trap(self, moves)
    }

    fn remarks(&self, meter: &Meter) -> Vec<String> {
        explain::dead_parts(self, &exploration::explore(self, meter))
    }
}
