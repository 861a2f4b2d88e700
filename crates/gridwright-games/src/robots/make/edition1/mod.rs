//! The search of edition 1, for the fewest iterations.
//!
//! **Frozen:** the maker gives up after a count of this search's work, so recipes depend on every answer and every count
//! in this folder. The test `edition_1_searches_never_change` holds them.
//!
//! Breadth-first search over whole states is too slow. A lone robot's states multiply by the subsets of life savers, and
//! a team's by every way in which the steered robot can block the others. So this works in stages, and stops as soon as
//! its best solution meets its lower bound:
//!
//! 1. `tables` gives each cell a lower bound on the steps to a destination, and `heuristic` one for a whole team.
//! 2. `policies` tries some obvious ways to play, for a first solution.
//! 3. A lone robot's walk is searched from saver to saver (`tour`), and anything else move by move (`search`).

mod heuristic;
mod policies;
mod search;
mod store;
mod tables;
mod tour;

use std::cell::Cell;

use crate::robots::{Move, Robots, State};
use gridwright_core::search::{Aim, Found, Meter};
use heuristic::Heuristic;
use tables::Tables;

/// Stands for a number of steps when there is no way. Adding a period to it does not overflow.
const NEVER: u32 = u32::MAX / 2;

/// The best solution that `effort` allows, or with [`Aim::Any`] the first.
pub(crate) fn solve(level: &Robots, from: &State, aim: Aim, effort: &Effort) -> Found<Move> {
    let Some(tables) = Tables::new(level, from, effort) else { return Found::Unknown };
    let iterations_left = level.period - from.iterations;
    let mut heuristic = Heuristic::new(level, &tables, from);
    let lower_bound = heuristic.thorough(from, iterations_left + 1, effort);
    effort.meter.record_states(1);
    if lower_bound > iterations_left {
        return Found::Unsolvable;
    }
    let is_settled = |moves: &[Move]| aim == Aim::Any || moves.len() as u32 == lower_bound;
    let best = policies::best(level, &tables, from, is_settled, effort);
    if !best.as_deref().is_some_and(is_settled) && tour::suits(level, from) {
        match tour::shortest_tour(level, &tables, from, effort) {
            Found::Unknown => {}
            proved => return proved,
        }
    }
    let mut search = |is_greedy, max| search::search(level, &mut heuristic, from, is_greedy, max, effort);
    let first = best.map_or_else(|| search(true, iterations_left), |moves| Found::Solution { moves, optimal: false });
    let Found::Solution { moves, .. } = first else { return first };
    if is_settled(&moves) {
        return Found::Solution { optimal: moves.len() as u32 == lower_bound, moves };
    }
    match search(false, moves.len() as u32 - 1) {
        Found::Solution { moves, .. } => Found::Solution { moves, optimal: true },
        no_shorter => Found::Solution { moves, optimal: no_shorter == Found::Unsolvable },
    }
}

/// A budget with a count of work, in robot steps and cells visited. States alone would not bound a maker's time,
/// since one state may hold thousands of robots.
pub(crate) struct Effort<'a> {
    meter: &'a Meter,
    max: u64,
    spent: Cell<u64>,
    next_check: Cell<u64>,
}

impl<'a> Effort<'a> {
    const CHECK_PERIOD: u64 = 50_000;

    pub(crate) fn new(meter: &'a Meter, max: u64) -> Self {
        Self { meter, max, spent: Cell::new(0), next_check: Cell::new(Self::CHECK_PERIOD) }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Counts some work. Gives `None` once the budget has run out.
    #[inline]
    fn spend(&self, work: usize) -> Option<()> {
        let spent = self.spent.get() + work as u64;
        self.spent.set(spent);
        if spent >= self.next_check.get() {
            if spent > self.max || self.meter.is_stopped() {
                return None;
            }
            self.next_check.set(spent + Self::CHECK_PERIOD);
        }
        Some(())
    }
}
