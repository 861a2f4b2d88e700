//! Counts of the solver's work, for the benchmarks.

use super::Rewriting;
use super::engine::{Work, with_graph};
use super::search::{Allowance, Prover};
use crate::Control;
use crate::games::words::Words;
use crate::grid::Random;
use crate::search::Meter;

/// What a run of the solver's engine on one thread has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    /// Turns played in full.
    pub turns: u64,
    /// Steps tried as part of a walk, which need no turn.
    pub walking_steps: u64,
    /// States stored.
    pub states: usize,
    /// The bytes that they take once expanded, with the tables' free room.
    pub record_bytes: usize,
}

impl Figures {
    /// Of the search for a proof, up to a number of states.
    pub fn of_proof(level: &Words, states: u64) -> Self {
        let meter = Meter::counting(states, &Control::new());
        let figures = with_graph(level, &level.start, Rewriting::Allowed, &meter, |graph| {
            let mut prover = Prover::new(graph, 1);
            prover.run(&mut None, Allowance { turns: u64::MAX, states, bytes: usize::MAX }, &meter);
            Self { states: prover.states(), record_bytes: prover.record_bytes(), ..Self::of(prover.work()) }
        });
        figures.unwrap_or_default()
    }

    /// Of some games of random moves.
    pub fn of_random_play(level: &Words, games: usize) -> Self {
        let meter = Meter::counting(0, &Control::new());
        let figures = with_graph(level, &level.start, Rewriting::Allowed, &meter, |graph| {
            graph.wander(games, &mut Random::new(0, "wander"));
            Self::of(graph.work())
        });
        figures.unwrap_or_default()
    }

    fn of(work: Work) -> Self {
        Self { turns: work.turns, walking_steps: 4 * work.cells_walked, ..Self::default() }
    }
}
