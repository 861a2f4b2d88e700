//! Measurements of the solver's engine, for benchmarks.

use super::prover::Prover;
use super::{Limits, graph};
use crate::words::bounds::analysis::{Analysis, Rewriting};
use crate::words::engine::for_size;
use crate::words::engine::turn::Engine;
use crate::words::{Move, Words};
use gridwright_core::Control;
use gridwright_core::game::Status;
use gridwright_core::grid::Random;
use gridwright_core::search::Meter;

/// The most moves in a game of random moves.
const MAX_RANDOM_MOVES: usize = 50;

/// The work that the solver's engine has done in a run on one thread. Time the run to get its speed.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct EngineStats {
    /// Turns played in full.
    pub turns: u64,
    /// Steps tried as part of a walk, which need no turn.
    pub walking_steps: u64,
    /// States stored.
    pub states: usize,
    /// The memory that they take once expanded, with the tables' free room.
    pub state_bytes: usize,
}

impl EngineStats {
    /// Searches for the proof of a shortest win, storing at most `max_states`.
    pub fn of_proof(level: &Words, max_states: u64) -> Self {
        let meter = Meter::counting(max_states, &Control::new());
        let Some(graph) = graph::new(level, &level.start, &meter) else { return Self::default() };
        let mut prover = Prover::new(&*graph, 1);
        prover.run(&mut None, Limits { turns: u64::MAX, states: max_states, bytes: usize::MAX }, &meter);
        let (turns, cells_walked) = prover.work();
        Self { turns, walking_steps: 4 * cells_walked, states: prover.states(), state_bytes: prover.expanded_bytes() }
    }

    /// Plays games of random moves from the start, with no search.
    pub fn of_random_play(level: &Words, games: usize) -> Self {
        Self { turns: for_size!(level.size, play_randomly)(level, games).unwrap_or(0), ..Self::default() }
    }
}

fn play_randomly<const N: usize>(level: &Words, games: usize) -> Option<u64> {
    let analysis = Analysis::<N>::new(level, &level.start, Rewriting::Allowed, &Meter::counting(0, &Control::new()))?;
    let (start, mut random, mut turns) = (analysis.board(&level.start), Random::new(0, "wander"), 0);
    let mut engine = Engine::new(start.clone(), level.order);
    for _ in 0..games {
        let mut moves = (0..MAX_RANDOM_MOVES).inspect(|_| turns += 1).map(|_| Move::ALL[random.below(Move::ALL.len())]);
        moves.find(|&mv| engine.play_and_commit(mv) != Status::Playing);
        let tiles_moved = engine.board.planes[..start.tile_planes] != start.planes[..start.tile_planes];
        engine.board.planes.copy_from_slice(&start.planes);
        if tiles_moved {
            engine.board.tiles = start.tiles;
            engine.read_rules();
        }
    }
    Some(turns)
}
