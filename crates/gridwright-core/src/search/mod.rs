//! Solvers and the soft-lock check, for any game.
//!
//! Both explore a [`Space`]. [`PlainSpace`] is that of a game's own states and moves, which serves any game and is the
//! oracle in tests. A game that knows its structure gives a smaller space whose edges stand for whole walks.

mod budget;
mod findings;
mod shortest;
mod space;
mod store;
mod trap;

pub use budget::{Budget, Meter};
pub use findings::{Impasse, Unreached};
pub use shortest::{depth_first, shortest_path};
pub use space::{PlainSpace, Space, Successor};
pub use store::{Parent, Store};
pub use trap::shortest_trap;

use crate::game::Game;

/// Which solution is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The best one, with a proof if the budget allows.
    Best,
    /// The first one found.
    Any,
}

/// A solver's result. `optimal` and `Unsolvable` are claims of proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found<M> {
    /// A way to win.
    Solution {
        /// The moves, or the edges of a [`Space`].
        moves: Vec<M>,
        /// Whether it is proved that no solution is better.
        optimal: bool,
    },
    /// It is proved that there is no way to win.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

/// The result of a soft-lock check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trap<M> {
    /// It is proved that every reachable state is lost or can still be won.
    Absent,
    /// A shortest path to a state that is neither.
    Path(Vec<M>),
    /// A path to such a state, which is not proved the shortest.
    AnyPath(Vec<M>),
    /// The budget ran out first.
    Unknown,
}

impl<M> Found<M> {
    /// The same result with its path converted, as from the edges of a [`Space`] to moves.
    pub fn map<N>(self, convert: impl FnOnce(Vec<M>) -> Vec<N>) -> Found<N> {
        match self {
            Self::Solution { moves, optimal } => Found::Solution { moves: convert(moves), optimal },
            Self::Unsolvable => Found::Unsolvable,
            Self::Unknown => Found::Unknown,
        }
    }
}

impl<M> Trap<M> {
    /// The same result with its path converted, as from the edges of a [`Space`] to moves.
    pub fn map<N>(self, convert: impl FnOnce(Vec<M>) -> Vec<N>) -> Trap<N> {
        match self {
            Self::Absent => Trap::Absent,
            Self::Path(moves) => Trap::Path(convert(moves)),
            Self::AnyPath(moves) => Trap::AnyPath(convert(moves)),
            Self::Unknown => Trap::Unknown,
        }
    }
}

/// A game's own solvers, for when plain search is too slow. Each default is plain search, so nothing is proved unasked.
pub trait Solve: Game {
    /// Whether `solve` keeps all threads busy by itself, so that levels are best solved one at a time.
    const USES_ALL_CORES: bool = false;

    /// Solves from any reachable state that is still being played.
    fn solve(&self, from: &Self::State, aim: Aim, meter: &Meter) -> Found<Self::Move> {
        plain_solve(self, from, aim, meter)
    }

    /// Looks for a soft-lock, in a game where that is a fault. An unsolvable level is a trap of no moves.
    fn find_trap(&self, meter: &Meter) -> Trap<Self::Move> {
        plain_trap(self, meter)
    }

    /// What goes wrong in a trap, as a clause: "the ledge at [2, 3] is taken without key a".
    fn explain_trap(&self, _moves: &[Self::Move]) -> String {
        NO_WAY_LEFT.to_owned()
    }

    /// How far the player can get from a state that cannot be won, and what is missing.
    fn impasse(&self, _from: &Self::State, _meter: &Meter) -> Option<Impasse> {
        None
    }

    /// Exactly the things that can never act, or `None` if that is not decided.
    fn unreached(&self, _meter: &Meter) -> Option<Vec<Unreached>> {
        None
    }

    /// Proved remarks for `check`, such as a room that can never be entered.
    fn remarks(&self, _meter: &Meter) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) const NO_WAY_LEFT: &str = "no way to win is left";

pub(crate) fn plain_solve<G: Game>(level: &G, from: &G::State, aim: Aim, meter: &Meter) -> Found<G::Move> {
    match shortest_path(&PlainSpace(level), from.clone(), aim, meter) {
        // Where the score comes first, the shortest win need not be the best.
        Found::Solution { moves, .. } if level.score(from).is_some() => Found::Solution { moves, optimal: false },
        found => found,
    }
}

pub(crate) fn plain_trap<G: Game>(level: &G, meter: &Meter) -> Trap<G::Move> {
    shortest_trap(&PlainSpace(level), level.start(), meter)
}
