//! The searches. The explorer and the prover can be paused and taken up again.

mod explorer;
mod first;
mod frontier;
mod plan;
mod prover;
mod seen;

pub(super) use explorer::Explorer;
pub(super) use first::first_shortest;
pub(super) use plan::Plan;
pub(super) use prover::Prover;

/// What a search may use in one run.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// It pauses after about this many more turns.
    pub(super) turns: u64,
    /// The most states and bytes that it may hold.
    pub(super) states: u64,
    pub(super) bytes: usize,
}

/// Why a run has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    /// There is no win better than the best plan, or none at all if there is no plan.
    Proved,
    Paused,
    /// It has no room to go on.
    Full,
}
