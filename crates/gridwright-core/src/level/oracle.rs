//! Exact answers about any position: how far it is from a win, and which moves are best.

use super::erased::{Action, AnyState};
use super::{History, Level, SolveReport, SolveVerdict};
use crate::error::Result;
use crate::search::{Aim, Budget, Meter};
use crate::{Control, Error};

/// In the first round, a move's search may store this many times the states that the position itself took, and
/// [`FIRST_ROUND_FLOOR`] more. So one move into a vast dead end does not use up the time of the others.
const FIRST_ROUND_FACTOR: u64 = 8;
const FIRST_ROUND_FLOOR: u64 = 20_000;

/// What is proved about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OracleReport {
    /// The best way found to win from here. If it is `Unsolvable`, the position is dead.
    pub solution: SolveReport,
    /// The moves that are proved to begin a best solution, in the order of the game's actions.
    pub best_moves: Vec<String>,
    /// The possible moves of which that was neither proved nor disproved. If there are none, `best_moves` has them all.
    pub undecided_moves: Vec<String>,
}

impl OracleReport {
    /// The number of moves in a best solution, if that is proved.
    pub fn distance(&self) -> Option<usize> {
        self.solution.optimal.then_some(self.solution.moves.len())
    }
}

impl History {
    /// Solves from the present position, and from each that one move leads to. The only error is an internal one.
    pub fn oracle(&self, budget: &Budget, control: &Control) -> Result<OracleReport> {
        self.level().oracle_at(&*self.state_after_undos(0), &Meter::new(budget, control))
    }
}

impl Level {
    /// As [`solve`](Level::solve), from the position after some moves. The report has only the moves that are left.
    pub fn solve_after(
        &self,
        moves: &[impl AsRef<str>],
        aim: Aim,
        budget: &Budget,
        control: &Control,
    ) -> Result<SolveReport> {
        Ok(self.solve_from(self.state_after(self.game.start(), moves)?, aim, &Meter::new(budget, control)))
    }

    pub(super) fn oracle_at(&self, state: &dyn AnyState, meter: &Meter) -> Result<OracleReport> {
        let solve = |state, meter: &Meter| {
            let found = self.solve_from(state, Aim::Best, meter);
            found.fault.clone().map_or(Ok(found), Err)
        };
        let solution = solve(state.duplicate(), meter)?;
        let (mut best, mut undecided) = (Vec::new(), self.game.possible(state));
        if solution.verdict == SolveVerdict::Unsolvable {
            undecided.clear();
        }
        let first = solution.moves.first().and_then(|word| self.game.parse(word));
        let is_best = |action: Action, meter: &Meter| -> Result<Option<bool>> {
            let mut next = state.duplicate();
            self.game.step(&mut *next, action, None);
            if Some(action) == first || next.equals(state) {
                return Ok(Some(Some(action) == first));
            }
            let mut found = solve(next, meter)?;
            if found.verdict != SolveVerdict::Solved {
                return Ok((found.verdict == SolveVerdict::Unsolvable).then_some(false));
            }
            found.moves.insert(0, self.game.word(action).to_owned());
            if found.beats(&solution) {
                return Err(Error::internal("the solver says that a solution is the best, and yet another beats it"));
            }
            Ok(if solution.beats(&found) { found.optimal.then_some(false) } else { Some(true) })
        };
        let brief = meter.limited_to(solution.states.saturating_mul(FIRST_ROUND_FACTOR) + FIRST_ROUND_FLOOR);
        for meter in [&brief, meter].into_iter().filter(|_| solution.optimal) {
            for action in std::mem::take(&mut undecided) {
                match is_best(action, meter)? {
                    Some(true) => best.push(action),
                    Some(false) => {}
                    None => undecided.push(action),
                }
            }
        }
        let [best_moves, undecided_moves] = [best, undecided].map(|mut actions| {
            actions.sort_by_key(|action| action.0);
            self.words(&actions)
        });
        Ok(OracleReport { solution, best_moves, undecided_moves })
    }
}
