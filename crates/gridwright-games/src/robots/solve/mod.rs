//! The fewest iterations.
//!
//! Breadth-first search over whole states fails twice. A lone robot's states multiply by the subsets of life savers,
//! and a team's by every way in which the steered robot can jostle the others. So the solver works in stages, and
//! stops as soon as its best solution meets its lower bound:
//!
//! 1. `tables` gives each cell a bound on the steps to a destination, and `bound` one for a whole team.
//! 2. `pilots` tries some obvious ways to play, for a first solution.
//! 3. A lone robot's walk is searched from saver to saver (`tour`), and anything else move by move (`search`).

mod bound;
mod pilots;
mod search;
mod tables;
mod tour;

use std::cell::Cell;

use super::{Move, Robots, State};
use crate::search::{Aim, Found, Meter, Solve};
use bound::Bound;
use tables::Tables;

/// Stands for a number of steps when there is no way. Adding a period to it does not overflow.
const NEVER: u32 = u32::MAX / 2;

impl Solve for Robots {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        self.solve_within(from, aim, &Effort::new(meter, u64::MAX))
    }
}

impl Robots {
    pub(super) fn solve_within(&self, from: &State, aim: Aim, effort: &Effort) -> Found<Move> {
        let Some(tables) = Tables::new(self, from, effort) else { return Found::Unknown };
        let iterations_left = self.period - from.iterations;
        let mut bound = Bound::new(self, &tables, from);
        let floor = bound.thorough(from, iterations_left + 1, effort);
        effort.meter.record_states(1);
        if floor > iterations_left {
            return Found::Unsolvable;
        }
        let is_settled = |moves: &[Move]| aim == Aim::Any || moves.len() as u32 == floor;
        let mut best = pilots::best(self, &tables, from, is_settled, effort);
        if !best.as_deref().is_some_and(is_settled) && tour::suits(self, from) {
            match tour::shortest_tour(self, &tables, from, effort) {
                Found::Unknown => {}
                proved => return proved,
            }
        }
        let mut search =
            |haste, most| search::search(self, &mut bound, from, haste, most, effort).unwrap_or(Found::Unknown);
        if best.is_none() {
            match search(true, iterations_left) {
                Found::Solution { moves, .. } => best = Some(moves),
                other => return other,
            }
        }
        let moves = best.unwrap_or_default();
        if is_settled(&moves) {
            return Found::Solution { optimal: moves.len() as u32 == floor, moves };
        }
        match search(false, moves.len() as u32 - 1) {
            Found::Solution { moves, .. } => Found::Solution { moves, optimal: true },
            Found::Unsolvable => Found::Solution { moves, optimal: true },
            Found::Unknown => Found::Solution { moves, optimal: false },
        }
    }
}

/// A budget with a count of work, in robot steps and cells visited. States alone would not bound a maker's time,
/// since one state may hold thousands of robots.
pub(super) struct Effort<'a> {
    meter: &'a Meter,
    most: u64,
    spent: Cell<u64>,
    next_look_at_clock: Cell<u64>,
}

impl<'a> Effort<'a> {
    const BETWEEN_LOOKS_AT_CLOCK: u64 = 50_000;

    pub(super) fn new(meter: &'a Meter, most: u64) -> Self {
        Self { meter, most, spent: Cell::new(0), next_look_at_clock: Cell::new(Self::BETWEEN_LOOKS_AT_CLOCK) }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Counts some work. Gives `None` once the budget has run out.
    #[inline]
    fn spend(&self, work: usize) -> Option<()> {
        let spent = self.spent.get() + work as u64;
        self.spent.set(spent);
        if spent >= self.next_look_at_clock.get() {
            if spent > self.most || self.meter.is_stopped() {
                return None;
            }
            self.next_look_at_clock.set(spent + Self::BETWEEN_LOOKS_AT_CLOCK);
        }
        Some(())
    }
}
