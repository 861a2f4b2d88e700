//! How hard a level is for a person, measured along its best solution. It knows no game.
//!
//! All work is bounded by counts and done on one thread, and the figure is worked out in whole numbers, so it is the
//! same on every machine.

mod likeness;
mod walkthrough;

use self::walkthrough::Walkthrough;
use super::{Level, SolveReport, SolveVerdict};
use crate::search::{Aim, Budget, Meter};
use crate::{Control, Result, parallel};

/// The states for the best solution, and for any solution if that finds none.
const BEST_STATES: u64 = 200_000;
const ANY_STATES: u64 = 2_000_000;
/// What a level in which every slip is fatal gains, in hundredths.
const FATAL_WEIGHT: u64 = 200;

/// The result of [`Level::rate`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RateReport {
    /// The solution that was measured. If its verdict is not `Solved`, there is no rating.
    pub solution: SolveReport,
    /// The figure, and what it is made of.
    pub rating: Option<Rating>,
}

/// How hard a level is. Figures are for comparing levels, and a later release may refine them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// From 0 up, to two decimals. A walk to a goal in plain sight is about 2, and a hard puzzle 8 or more.
    pub difficulty: f64,
    /// The positions examined by a player who tries what looks nearest to a win, and takes a hint when stuck.
    pub search: u64,
    /// The share of slips from the solution after which the level cannot be won, or not with as high a score.
    pub fatal: f64,
    /// The moves of the solution that make the win look no nearer than it has looked before.
    pub detour: usize,
}

impl Level {
    /// Rates the level. No clock is read: the errors are that `control` was stopped, and internal ones.
    pub fn rate(&self, control: &Control) -> Result<RateReport> {
        let report = parallel::alone(|| {
            let solution = self.solution_to_rate(control);
            let is_solved = solution.verdict == SolveVerdict::Solved;
            RateReport { rating: is_solved.then(|| rating(&Walkthrough::new(self, &solution, control))), solution }
        })?;
        control.checkpoint()?;
        report.solution.fault.clone().map_or(Ok(report), Err)
    }

    /// The stored solution counts only if it is better, so that storing one seldom changes a rating.
    fn solution_to_rate(&self, control: &Control) -> SolveReport {
        let solve = |aim, states| self.solve_from(self.game.start(), aim, &counted(states, control));
        let best = solve(Aim::Best, BEST_STATES);
        match self.stored_report() {
            _ if best.fault.is_some() => best,
            Some(Ok(stored)) if stored.beats(&best) => stored,
            _ if best.verdict == SolveVerdict::Unknown => solve(Aim::Any, ANY_STATES),
            _ => best,
        }
    }
}

/// The bound on memory matters only where states are huge.
fn counted(states: u64, control: &Control) -> Meter {
    Meter::new(&Budget { time: None, ..Budget::default() }.with_max_states(states), control)
}

/// Doubling both the search and the detour adds 1.
fn rating(walkthrough: &Walkthrough) -> Rating {
    let (search, detour, fatal_percent) = (walkthrough.search(), walkthrough.detour(), walkthrough.fatal_percent());
    let hundredths =
        log2_hundredths(search.max(1).saturating_mul(detour as u64 + 1)) / 2 + FATAL_WEIGHT * fatal_percent / 100;
    Rating { difficulty: hundredths as f64 / 100.0, search, fatal: fatal_percent as f64 / 100.0, detour }
}

/// 100 times the binary logarithm, rounded down. The last bit of `f64::log2` differs between systems.
fn log2_hundredths(number: u64) -> u64 {
    const BITS: u32 = 24;
    let mut log = u64::from(number.ilog2());
    // From 1 up to 2, with 32 bits after the point. Each squaring brings out the next bit of the logarithm.
    let mut rest = u128::from(number) << 32 >> log;
    for _ in 0..BITS {
        rest = (rest * rest) >> 32;
        let bit = (rest >> 33) as u64;
        (log, rest) = (log << 1 | bit, rest >> bit);
    }
    (log * 100) >> BITS
}

#[cfg(test)]
#[test]
fn the_whole_number_logarithm_is_the_real_one() {
    for number in (1..5000).chain([1 << 40, 123_456_789_012, u64::MAX / 3]) {
        assert_eq!(log2_hundredths(number), ((number as f64).log2() * 100.0) as u64, "{number}");
    }
}
