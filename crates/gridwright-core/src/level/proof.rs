//! Verdicts on a level. Whatever a solver claims is replayed through the plain rules here before it is reported.

use super::Level;
use crate::Control;
use crate::game::Status;
use crate::games::AnyState;
use crate::search::{Aim, Budget, Found, Meter, Trap};

/// Whether a level can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveVerdict {
    /// A solution was found.
    Solved,
    /// It is proved that there is none.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

/// The result of [`Level::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveReport {
    /// Whether the level can be won.
    pub verdict: SolveVerdict,
    /// The solution, or nothing.
    pub moves: Vec<String>,
    /// Whether it is proved that no solution is better.
    pub optimal: bool,
    /// The solution's score, in a game that has one.
    pub score: Option<u64>,
    /// How many states the search stored.
    pub states: u64,
}

/// Whether a level is fit to ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckVerdict {
    /// It is proved that it can be won and, in a game where that is a fault, that the player cannot get stuck.
    Sound,
    /// It can be won, but the player can get stuck.
    Softlock,
    /// It is proved that it cannot be won.
    Unsolvable,
    /// It is sound, but its stored solution does not win.
    Stale,
    /// The budget ran out first.
    Unknown,
}

/// A way to get stuck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Softlock {
    /// A shortest list of moves after which the game is not lost but cannot be won.
    pub moves: Vec<String>,
    /// What goes wrong, as a clause for people.
    pub cause: String,
}

/// The result of [`Level::check`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// Whether the level is fit to ship.
    pub verdict: CheckVerdict,
    /// The way to get stuck, for [`CheckVerdict::Softlock`].
    pub trap: Option<Softlock>,
    /// The best solution known, which is the stored one if the search found none as good.
    pub best: SolveReport,
    /// Why the stored solution does not win, if there is one and it does not.
    pub stored_fault: Option<String>,
    /// Whether the stored solution wins but `best` is better.
    pub improvable: bool,
    /// Remarks that do not change the verdict, as sentences.
    pub warnings: Vec<String>,
}

impl SolveVerdict {
    /// `solved`, `unsolvable` or `unknown`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

impl CheckVerdict {
    /// `sound`, `softlock`, `unsolvable`, `stale` or `unknown`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Softlock => "softlock",
            Self::Unsolvable => "unsolvable",
            Self::Stale => "stale",
            Self::Unknown => "unknown",
        }
    }
}

impl SolveReport {
    fn without_solution(verdict: SolveVerdict, states: u64) -> Self {
        Self { verdict, moves: Vec::new(), optimal: false, score: None, states }
    }

    /// Whether this is a solution with a higher score than `other`, or the same score in fewer moves.
    #[doc(hidden)]
    pub fn beats(&self, other: &Self) -> bool {
        let rank = |report: &Self| {
            (report.verdict == SolveVerdict::Solved, report.score, std::cmp::Reverse(report.moves.len()))
        };
        rank(self) > rank(other)
    }
}

impl Level {
    /// Looks for a solution, or a proof that there is none. The stored solution plays no part.
    pub fn solve(&self, aim: Aim, budget: &Budget, control: &Control) -> SolveReport {
        self.solve_from(self.game.first_state(), aim, &Meter::new(budget, control))
    }

    pub(super) fn solve_from(&self, state: Box<dyn AnyState>, aim: Aim, meter: &Meter) -> SolveReport {
        let verdict = match self.game.solve_from(&*state, aim, meter) {
            Found::Solution { moves, optimal } => match self.replay_from(state, &moves) {
                Ok(end) if end.status == Status::Won => {
                    return SolveReport {
                        verdict: SolveVerdict::Solved,
                        moves,
                        optimal,
                        score: end.score,
                        states: meter.states(),
                    };
                }
                end => {
                    debug_assert!(false, "the solver's moves {moves:?} do not win: {end:?}");
                    SolveVerdict::Unknown
                }
            },
            Found::Unsolvable => SolveVerdict::Unsolvable,
            Found::Unknown => SolveVerdict::Unknown,
        };
        SolveReport::without_solution(verdict, meter.states())
    }

    /// Asks whether the level can be won, whether the player can get stuck, and whether its stored solution wins.
    pub fn check(&self, budget: &Budget, control: &Control) -> CheckReport {
        let meter = Meter::new(budget, control);
        // The verdict rests on the trap search, so that has the budget before the proof of the shortest way does.
        let (trap, cause) = self.game.trap(&meter);
        let mut best = self.solve_from(self.game.first_state(), Aim::Best, &meter);
        let (mut stored_fault, mut improvable) = (None, false);
        match self.stored_report() {
            Some(Ok(stored)) if stored.beats(&best) => best = SolveReport { states: best.states, ..stored },
            Some(Ok(stored)) => improvable = best.beats(&stored),
            Some(Err(fault)) => stored_fault = Some(fault),
            None => {}
        }
        let (verdict, trap) = match (best.verdict, trap) {
            (SolveVerdict::Unsolvable, _) => (CheckVerdict::Unsolvable, None),
            (_, Trap::Into(moves)) if moves.is_empty() => (CheckVerdict::Unsolvable, None),
            (_, Trap::Into(moves)) if self.replay(&moves).is_ok_and(|end| end.status == Status::Playing) => {
                (CheckVerdict::Softlock, Some(Softlock { moves, cause }))
            }
            (SolveVerdict::Solved, Trap::Nowhere) if stored_fault.is_some() => (CheckVerdict::Stale, None),
            (SolveVerdict::Solved, Trap::Nowhere) => (CheckVerdict::Sound, None),
            _ => (CheckVerdict::Unknown, None),
        };
        let warnings = [self.warnings(), self.game.check_remarks(&meter)].concat();
        CheckReport { verdict, trap, best, stored_fault, improvable, warnings }
    }

    /// The stored solution as a report, or why it does not win.
    #[doc(hidden)]
    pub fn stored_report(&self) -> Option<Result<SolveReport, String>> {
        let moves = self.solution()?;
        Some(match self.replay(moves) {
            Ok(end) if end.status == Status::Won => Ok(SolveReport {
                verdict: SolveVerdict::Solved,
                moves: moves.to_vec(),
                optimal: false,
                score: end.score,
                states: 0,
            }),
            Ok(end) if end.status == Status::Lost => Err("it loses the game".to_owned()),
            Ok(_) => Err("it ends before the game is won".to_owned()),
            Err(error) => Err(error.to_string()),
        })
    }
}
