//! Advice from the present position of a game.

use super::{History, SolveReport, SolveVerdict};
use crate::search::{Aim, Budget, Meter};
use crate::{Control, Error};

/// Advice from the present position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The best way found to win from here; it has no moves if the game is won.
    Solution(SolveReport),
    /// It is proved that there is no win from here, and that there is one from an earlier position.
    #[non_exhaustive]
    Stuck {
        /// How many undos lead to that position.
        undos: usize,
        /// Whether it is proved that fewer would not do.
        fewest: bool,
    },
    /// It is proved that there is no win from here. Whether there is one from the start is not known.
    DeadEnd,
    /// It is proved that there is no win even from the start.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
    /// An internal error: the solver's moves fail their replay.
    Failed(Error),
}

impl History {
    /// Solves from the present position; if that cannot be won, looks for the latest one that can.
    pub fn hint(&self, budget: &Budget, control: &Control) -> Hint {
        let meter = Meter::new(budget, control);
        let solve = |undos, aim| self.level().solve_from(self.state_after_undos(undos), aim, &meter);
        let here = solve(0, Aim::Best);
        match here.verdict {
            SolveVerdict::Solved => return Hint::Solution(here),
            SolveVerdict::Unknown => return here.fault.map_or(Hint::Unknown, Hint::Failed),
            SolveVerdict::Unsolvable => {}
        }
        let (mut stuck, mut winnable, mut proved_stuck) = (0, self.undo_steps(), 0);
        if !matches!(self.level().stored_report(), Some(Ok(_))) {
            match solve(winnable, Aim::Any).verdict {
                SolveVerdict::Solved => {}
                SolveVerdict::Unsolvable => return Hint::Unsolvable,
                SolveVerdict::Unknown => return Hint::DeadEnd,
            }
        }
        // A position before a winnable one is winnable too, so the two kinds meet at one point.
        while stuck + 1 < winnable {
            let middle = stuck.midpoint(winnable);
            match solve(middle, Aim::Any).verdict {
                SolveVerdict::Solved => winnable = middle,
                SolveVerdict::Unsolvable => (stuck, proved_stuck) = (middle, middle),
                SolveVerdict::Unknown => stuck = middle,
            }
        }
        Hint::Stuck { undos: winnable, fewest: proved_stuck + 1 == winnable }
    }
}
