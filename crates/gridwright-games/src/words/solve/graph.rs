//! The state space and the heuristic behind a trait object, so that the searches are compiled once for all board sizes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::heuristic::{Estimate, Heuristic, Mode};
use crate::words::bounds::analysis::{Analysis, Rewriting};
use crate::words::engine::for_size;
use crate::words::engine::state_space::{Child, Edge, StateSpace};
use crate::words::{Move, State, Words};
use gridwright_core::search::Meter;

/// The work between readings of the clock, in the units of [`Heuristic::cost`].
const CLOCK_WORK: usize = 1 << 15;

/// A level's states, one at a time. The start's key is empty.
pub(super) trait Graph: Send + Sync {
    /// Makes a state the current one, and returns its fingerprint.
    fn load(&mut self, key: &[u8]) -> u128;

    /// Finds the children of the current state that cost at most `max_cost`.
    fn expand(&mut self, max_cost: u32) {
        self.expand_some(1..=max_cost);
    }

    /// Finds those whose walks have these costs, or all if the edges are single moves. Returns a lower bound on the
    /// cost of the dearer ones, which is `u32::MAX` if there are none.
    fn expand_some(&mut self, costs: RangeInclusive<u32>) -> u32;

    fn children(&self) -> &[Child];

    /// Estimates the turns left from a child that is not won, and appends its key to `keys`. Returns `None`, and appends
    /// nothing, if the child is a dead end or the estimate is over `max`.
    fn evaluate(&mut self, child: usize, mode: Mode, max: u32, keys: &mut Vec<u8>) -> Option<Estimate>;

    /// The moves of a path from the start.
    fn moves_of(&mut self, path: &[Edge]) -> Vec<Move>;

    /// Whether the meter has stopped the search. It is cheap enough to call for each state.
    fn is_stopped(&mut self) -> bool;

    /// A copy for another search or thread.
    fn fork(&self) -> Box<dyn Graph + '_>;

    /// The turns played, and the cells that walks have visited.
    fn work(&self) -> (u64, u64);

    fn bytes(&self) -> usize;
}

/// The graph of the states that follow `from`, or `None` if the meter stops the analysis.
pub(super) fn new<'a>(level: &Words, from: &State, meter: &'a Meter) -> Option<Box<dyn Graph + 'a>> {
    for_size!(level.size, new_sized)(level, from, meter)
}

fn new_sized<'a, const N: usize>(level: &Words, from: &State, meter: &'a Meter) -> Option<Box<dyn Graph + 'a>> {
    let analysis = Analysis::<N>::new(level, from, Rewriting::Allowed, meter)?;
    let space = StateSpace::new(analysis.board(from), level.order, analysis.bans.clone());
    let heuristic = Heuristic::new(Arc::new(analysis), from, level.order, meter.memory());
    Some(Box::new(SizedGraph { space, heuristic, meter, calls_until_clock: 0 }))
}

#[derive(Clone)]
struct SizedGraph<'a, const N: usize> {
    space: StateSpace<N>,
    heuristic: Heuristic<N>,
    meter: &'a Meter,
    calls_until_clock: usize,
}

impl<const N: usize> Graph for SizedGraph<'_, N> {
    fn load(&mut self, key: &[u8]) -> u128 {
        self.space.load(key)
    }

    fn expand_some(&mut self, costs: RangeInclusive<u32>) -> u32 {
        let max_cost = *costs.end();
        self.space.expand_some_walks(costs).unwrap_or_else(|| {
            self.space.expand_moves(max_cost);
            u32::MAX
        })
    }

    fn children(&self) -> &[Child] {
        &self.space.children
    }

    fn evaluate(&mut self, child: usize, mode: Mode, max: u32, keys: &mut Vec<u8>) -> Option<Estimate> {
        // One expansion can have thousands of slow estimates. After a stop, the trivial bound ends it quickly and soundly.
        let (is_stopped, mut estimate) = (self.is_stopped(), Estimate::TRIVIAL);
        self.space.evaluate(child, max, keys, |board, tiles| {
            if !is_stopped {
                estimate = self.heuristic.estimate(board, tiles, mode, max)?;
            }
            Some(estimate.turns.into())
        })?;
        Some(estimate)
    }

    fn moves_of(&mut self, path: &[Edge]) -> Vec<Move> {
        self.space.moves_of(path)
    }

    fn is_stopped(&mut self) -> bool {
        if self.calls_until_clock > 0 {
            self.calls_until_clock -= 1;
        } else if self.meter.is_stopped() {
            return true;
        } else {
            self.calls_until_clock = CLOCK_WORK / self.heuristic.cost();
        }
        false
    }

    fn fork(&self) -> Box<dyn Graph + '_> {
        Box::new(self.clone())
    }

    fn work(&self) -> (u64, u64) {
        (self.space.turns, self.space.cells_walked)
    }

    fn bytes(&self) -> usize {
        self.space.bytes() + self.heuristic.bytes()
    }
}
