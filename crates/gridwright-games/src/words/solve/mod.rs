//! The solver. An *explorer* finds some win early and shortens it, while a *prover* runs A* to prove the shortest.
//!
//! Both search the same [`Graph`], in time slices that are counted in turns played, so they need no clock. They run side
//! by side where there are threads, and share the best plan after each slice. No recipe depends on anything here.

mod contact;
mod cost_table;
mod explorer;
mod frontier;
mod graph;
mod heuristic;
mod noun_bounds;
mod pairing;
mod plan;
mod prover;
mod rule_bound;
mod stats;
#[cfg(test)]
mod tests;

use gridwright_core::parallel;
use gridwright_core::search::{Aim, Found, Meter, PlainSpace, Solve, shortest_path};

pub use self::stats::EngineStats;

use self::explorer::Explorer;
use self::graph::Graph;
use self::plan::Plan;
use self::prover::Prover;
use super::engine::lexicon;
use super::{Move, State, Words};

/// Time slices double from the first of these to the second. The prover has the first to itself: most levels need no more.
const MIN_TIME_SLICE: u64 = 10_000;
const MAX_TIME_SLICE: u64 = 80_000;
/// Once there is a plan, the explorer's time slice is divided by a number in this range, which grows by one with each
/// slice that finds no better plan.
const MIN_BACKOFF: u64 = 4;
const MAX_BACKOFF: u64 = 32;
/// Shares of the memory, in eighths. The first is of the budget, and leaves the rest for the allocator's overhead.
const USABLE_EIGHTHS: usize = 7;
const PROVER_EIGHTHS: usize = 6;
/// The explorer's vectors double as they grow, so it may briefly hold twice its share.
const EXPLORER_EIGHTHS: usize = 1;
/// When the prover has given up. The allocator may keep much of what that has freed.
const LONE_EXPLORER_EIGHTHS: usize = 2;
/// How often the explorer may fill its memory and restart, once the prover has given up.
const MAX_LONE_RESTARTS: u32 = 32;

/// What a search may use in one time slice.
#[derive(Clone, Copy)]
struct Limits {
    /// It pauses after about this many more turns.
    turns: u64,
    /// The most states and bytes that it may hold in all.
    states: u64,
    bytes: usize,
}

/// Why a time slice has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// No win is shorter than the best plan; or, with no plan, there is no win.
    Proved,
    Paused,
    /// It has no room for more states.
    Full,
}

impl Solve for Words {
    const USES_ALL_CORES: bool = true;

    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        if !lexicon::fits(self) {
            return shortest_path(&PlainSpace(self), from.clone(), aim, meter);
        }
        let Some(mut graph) = graph::new(self, from, meter) else { return Found::Unknown };
        match explore_and_prove(&*graph, aim, meter) {
            (Some(plan), optimal) => Found::Solution { moves: graph.moves_of(&plan.edges), optimal },
            (None, true) => Found::Unsolvable,
            (None, false) => Found::Unknown,
        }
    }
}

/// Returns the best plan, and whether it is proved that there is no better.
fn explore_and_prove(graph: &dyn Graph, aim: Aim, meter: &Meter) -> (Option<Plan>, bool) {
    let threads = parallel::threads();
    let (mut prover, mut explorer) = (Some(Prover::new(graph, threads)), Explorer::new(graph));
    let memory = |eighths: usize| meter.memory() / 8 * USABLE_EIGHTHS / 8 * eighths;
    let (mut best, mut prover_states, mut lower_bound) = (None, 0, 1);
    let (mut time_slice, mut slices_unimproved, mut lone_restarts) = (0, 0, 0);
    loop {
        let free_states = meter.max_states().saturating_sub((prover_states + explorer.states()) as u64);
        let (backoff, explorer_room, eighths) = match prover {
            Some(_) if time_slice == 0 => (1, 0, 0),
            Some(_) if best.is_none() => (1, free_states / 2, EXPLORER_EIGHTHS),
            Some(_) => ((MIN_BACKOFF + slices_unimproved).min(MAX_BACKOFF), free_states / 2, EXPLORER_EIGHTHS),
            None => (1, free_states, LONE_EXPLORER_EIGHTHS),
        };
        let (turns, states) = (time_slice / backoff, explorer.states() as u64 + explorer_room);
        let explorer_limits = Limits { turns, states, bytes: memory(eighths) };
        let (turns, states) = (time_slice.max(MIN_TIME_SLICE), prover_states as u64 + (free_states - explorer_room));
        let prover_limits =
            Limits { turns: turns * (threads as u64 - 1).max(1), states, bytes: memory(PROVER_EIGHTHS) };
        let (mut explored, cost_before) = (best.clone(), Plan::cost_of(&best));
        let mut prove = || prover.as_mut().map(|prover| prover.run(&mut best, prover_limits, meter));
        let explore = || explorer.run(&mut explored, explorer_limits);
        let (proof, exploration) =
            if time_slice == 0 { (prove(), Progress::Paused) } else { parallel::join(prove, explore) };
        if Plan::cost_of(&explored) < Plan::cost_of(&best) {
            best = explored;
        }
        if let Some(prover) = &prover {
            (prover_states, lower_bound) = (prover.states(), prover.lower_bound);
        }
        meter.record_states(prover_states + explorer.states());
        let is_proved = lower_bound >= Plan::cost_of(&best) || exploration == Progress::Proved;
        lone_restarts += u32::from(exploration == Progress::Full && prover.is_none());
        if is_proved || lone_restarts == MAX_LONE_RESTARTS || meter.is_stopped() || (aim == Aim::Any && best.is_some())
        {
            return (best, is_proved);
        }
        prover.take_if(|_| proof == Some(Progress::Full));
        if exploration == Progress::Full {
            explorer.clear();
        }
        slices_unimproved =
            if best.is_some() && Plan::cost_of(&best) == cost_before { slices_unimproved + 1 } else { 0 };
        time_slice = (time_slice * 2).clamp(MIN_TIME_SLICE, MAX_TIME_SLICE);
    }
}
