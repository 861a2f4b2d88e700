//! Advice from the present position of a game.

use super::{History, SolveReport, SolveVerdict};
use crate::Control;
use crate::search::{Aim, Budget, Meter};

/// Advice from the present position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// A way to win from here; it has no moves if the game is won.
    Way(SolveReport),
    /// It is proved that there is no win from here, and that there is one after this many undos.
    /// `fewest` says whether it is also proved that fewer would not do.
    #[allow(missing_docs)]
    Stuck { undos: usize, fewest: bool },
    /// It is proved that there is no win from here. Whether there is one from the start is not known.
    StuckForAllWeKnow,
    /// It is proved that there is no win even from the start.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

impl History {
    /// Solves from the present position; if that cannot be won, looks for the latest one that can.
    pub fn hint(&self, budget: &Budget, control: &Control) -> Hint {
        let meter = Meter::new(budget, control);
        let solve = |undos, aim| self.level().solve_from(self.state_after_undos(undos), aim, &meter);
        let here = solve(0, Aim::Best);
        match here.verdict {
            SolveVerdict::Solved => return Hint::Way(here),
            SolveVerdict::Unknown => return Hint::Unknown,
            SolveVerdict::Unsolvable => {}
        }
        let (mut stuck, mut mended, mut proved_stuck) = (0, self.undo_steps(), 0);
        if !matches!(self.level().stored_report(), Some(Ok(_))) {
            match solve(mended, Aim::Any).verdict {
                SolveVerdict::Solved => {}
                SolveVerdict::Unsolvable => return Hint::Unsolvable,
                SolveVerdict::Unknown => return Hint::StuckForAllWeKnow,
            }
        }
        // A position before a winnable one is winnable too, so the two kinds meet at one point.
        while stuck + 1 < mended {
            let middle = stuck.midpoint(mended);
            match solve(middle, Aim::Any).verdict {
                SolveVerdict::Solved => mended = middle,
                SolveVerdict::Unsolvable => (stuck, proved_stuck) = (middle, middle),
                SolveVerdict::Unknown => stuck = middle,
            }
        }
        Hint::Stuck { undos: mended, fewest: proved_stuck + 1 == mended }
    }
}
