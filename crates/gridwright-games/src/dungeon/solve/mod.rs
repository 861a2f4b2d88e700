//! Which solver proves which dungeon. Plain search is the fallback, and the oracle in the tests.
//!
//! | Solver | Covers |
//! | --- | --- |
//! | [`signs`] | built-in signs on one floor, where a key never hurts; it gives up if small doors leave many choices |
//! | [`errands`] | levels with things in which nothing is undone; it proves only that all is well, and the shortest solution |
//! | [`pushes`] | solutions of small Sokoban levels: only blocks, and plates that the goal counts |
//! | [`things`] | every level, from any position in which the goal does not hold already |

pub(super) mod errands;
mod pushes;
pub(super) mod signs;
pub(super) mod things;

use std::sync::Arc;

use gridwright_core::game::{Rules, Silent};
use gridwright_core::grid::Direction;
use gridwright_core::search::{
    Aim, Found, Impasse, Meter, PlainSpace, Solve, Trap, Unreached, shortest_path, shortest_trap,
};

use self::pushes::Pushes;
use super::things::Things;
use super::{Dungeon, State};

/// The states after which [`signs`] hands a level on to [`things`], which reasons about doors better.
const MAX_SIGN_STATES: u64 = 4000;

impl Solve for Dungeon {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Direction> {
        let by_signs =
            self.things.is_none().then(|| signs::solve(self, from, aim, &meter.limited_to(MAX_SIGN_STATES), meter));
        if let Some(found) = by_signs.filter(|found| *found != Found::Unknown || meter.is_stopped()) {
            return found;
        }
        let world = self.world();
        let (start, brief) = (self.world_state(&world, from), meter.refinement().limited_to(pushes::MAX_STATES));
        if let Some((moves, optimal)) =
            self.things.as_ref().and_then(|_| errands::solve(&world, &start, aim, &meter.refinement()))
        {
            return Found::Solution { moves, optimal };
        }
        match Pushes::new(&world, &start).map(|level| level.solve(aim, &brief)) {
            Some(found) if found != Found::Unknown => found,
            _ if things::covers(&world, &start) => things::solve(&world, &start, aim, meter),
            _ => shortest_path(&PlainSpace(self), from.clone(), aim, meter),
        }
    }

    fn find_trap(&self, meter: &Meter) -> Trap<Direction> {
        let by_signs = self.things.is_none().then(|| signs::find_trap(self, &meter.limited_to(MAX_SIGN_STATES), meter));
        if let Some(trap) = by_signs.filter(|trap| *trap != Trap::Unknown || meter.is_stopped()) {
            return trap;
        }
        match self.world() {
            world if self.things.is_some() && errands::is_sound(&world, meter) => Trap::Absent,
            world if things::covers(&world, &world.start_state()) => things::find_trap(&world, Aim::Best, meter),
            _ => shortest_trap(&PlainSpace(self), self.start(), meter),
        }
    }

    fn explain_trap(&self, moves: &[Direction]) -> String {
        let (Some(own), Some((&last, before))) = (&self.things, moves.split_last()) else {
            return signs::explain_trap(self, moves);
        };
        let mut state = own.world.start();
        before.iter().for_each(|&way| _ = own.world.step(&mut state, way, &mut Silent));
        things::last_step(&own.world, &state, last)
    }

    fn impasse(&self, from: &State, meter: &Meter) -> Option<Impasse> {
        let world = (!meter.is_stopped()).then(|| self.world())?;
        things::impasse(&world, &self.world_state(&world, from), meter)
    }

    fn unreached(&self, meter: &Meter) -> Option<Vec<Unreached>> {
        let reaches_all = |things: &Arc<Things>| errands::reaches_all(&things.world, meter);
        if self.things.as_ref().map_or_else(|| signs::reaches_all(self, meter), reaches_all) {
            return Some(Vec::new());
        }
        things::unreached(&*(!meter.is_stopped()).then(|| self.world())?, meter)
    }
}
