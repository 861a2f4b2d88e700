//! The solver. It is the maker's frozen search with no limit on work, since nothing better has been written.
//!
//! No recipe depends on this file: a better solver goes here, and leaves [`edition1`] as it is.

use super::make::edition1::{self, Effort};
use super::{Move, Robots, State};
use gridwright_core::search::{Aim, Found, Meter, Solve};

impl Solve for Robots {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        edition1::solve(self, from, aim, &Effort::new(meter, u64::MAX))
    }
}
