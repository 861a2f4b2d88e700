//! The solver.
//!
//! # For the maker
//!
//! - [`Words::new`] builds a level from placed [`Token`](super::vocabulary::Token)s.
//! - [`Words::rules_in`] gives the rules in force in a state, and [`Words::spell`] spells one.
//! - [`shortest_win`] is a shortest search on one thread. Under [`Meter::counting`] its answer is the same on every
//!   machine. With [`Rewriting::Forbidden`] it looks for a win that never changes the set of rules.

use super::{Move, State, Words};
use crate::game::{Rules, Silent, Status};
use crate::search::{Aim, Arrival, Found, Meter, Solve, Space, shortest};

/// Whether a solution may change the set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rewriting {
    Allowed,
    /// The rules after every move, the winning one too, are those of the start.
    Forbidden,
}

/// A shortest win from `from`, or a proof that there is none, or `Unknown`. A solution is always `optimal`.
pub(super) fn shortest_win(level: &Words, from: &State, rewriting: Rewriting, meter: &Meter) -> Found<Move> {
    match shortest(&Turns { level, rewriting }, from.clone(), Aim::Best, meter) {
        Found::Solution { optimal: false, .. } => Found::Unknown,
        found => found,
    }
}

struct Turns<'a> {
    level: &'a Words,
    rewriting: Rewriting,
}

impl Space for Turns<'_> {
    type Node = State;
    type Edge = Move;

    fn expand(&self, state: &State, visit: &mut impl FnMut(Move, u32, Arrival<State>)) {
        for mv in Move::ALL {
            let mut next = state.clone();
            self.level.step(&mut next, mv, &mut Silent);
            if self.rewriting == Rewriting::Forbidden && self.level.rules_in(&next) != self.level.rules_in(state) {
                continue;
            }
            match next.status {
                Status::Playing => visit(mv, 1, Arrival::At(next)),
                Status::Won => visit(mv, 1, Arrival::Won),
                Status::Lost => {}
            }
        }
    }

    fn heap_bytes(&self, state: &State) -> usize {
        size_of_val(&*state.things)
    }
}

impl Solve for Words {
    fn solve(&self, from: &State, _aim: Aim, meter: &Meter) -> Found<Move> {
        shortest_win(self, from, Rewriting::Allowed, meter)
    }
}
