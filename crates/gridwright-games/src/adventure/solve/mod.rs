//! Solving and checking.
//!
//! Links work both ways, so a walk can always be taken back, and only taking and using decide a game. The searches
//! therefore go by whole [`errands`], pass over the items that have no [`stakes`] in the ending, and measure walks on
//! [`corridors`] between the few rooms that count. Their cost follows the puzzles, and not the number of rooms.
//! A level with a custom item gets none of this, since nothing is known of what the item does.

mod corridors;
mod errands;
mod explain;
mod outlook;
mod stakes;
mod survey;

use self::errands::Errands;
use self::outlook::Outlook;
use super::{Adventure, Move, State};
use crate::game::Rules;
use crate::search::{Aim, Found, Meter, PlainSpace, Solve, Trap, depth_first, shortest_path, shortest_trap};

/// The states in which to look for any win, to fall back on if the search for the shortest runs out.
const FALLBACK_STATES: usize = 4096;

impl Solve for Adventure {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        if self.has_custom_items() {
            return shortest_path(&PlainSpace(self), from.clone(), aim, meter);
        }
        if !Outlook::new(&self.map, from).may_win {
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
        if !Outlook::new(&self.map, &start).may_win {
            Trap::Path(Vec::new())
        } else if errands.stakes.nothing_can_be_spoilt(self) {
            Trap::Absent
        } else {
            shortest_trap(&errands, start.clone(), meter).map(|path| errands.moves(&start, path))
        }
    }

    fn explain_trap(&self, moves: &[Move]) -> String {
        explain::trap(self, moves)
    }

    fn remarks(&self, meter: &Meter) -> Vec<String> {
        explain::dead_parts(self, &survey::survey(self, meter))
    }
}
