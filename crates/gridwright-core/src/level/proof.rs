//! Verdicts on a level. Whatever a solver claims is replayed through the plain rules here before it is reported.

use super::Level;
use super::erased::AnyState;
use crate::error::printable;
use crate::game::{IdeaCheck, Status};
use crate::search::{Aim, Budget, Found, Impasse, Meter, Trap, Unreached};
use crate::{Control, Error};

/// How many of the things that are never reached are named in a sentence.
const MAX_UNREACHED: usize = 6;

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
    /// An internal error: the solver gave moves that fail their replay. The verdict is then `Unknown`.
    pub fault: Option<Error>,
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
    /// It can be won without the idea that its file states.
    Bypassed,
}

/// A way to get stuck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Softlock {
    /// Moves after which the game is not lost but cannot be won.
    pub moves: Vec<String>,
    /// Whether it is proved that no fewer moves do that.
    pub optimal: bool,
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
    /// How far the player can get, and what is missing: from the start if the level is unsolvable, or else from the trap.
    pub impasse: Option<Impasse>,
    /// The things that can never act, if the game can tell and that was decided.
    pub unreached: Option<Vec<Unreached>>,
    /// Whether a win needs the idea that the level states, if it states one.
    pub idea: Option<IdeaCheck>,
    /// The best solution known, which is the stored one if the search found none as good.
    pub best: SolveReport,
    /// Why the stored solution does not win, if there is one and it does not.
    pub stored_fault: Option<String>,
    /// Whether the stored solution wins but `best` is better.
    pub improvable: bool,
    /// Remarks that do not change the verdict, as sentences.
    pub warnings: Vec<String>,
    /// An internal error: a solution or a trap fails its replay. The verdict is then `Unknown`.
    pub fault: Option<Error>,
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
            Self::Bypassed => "bypassed",
            Self::Unknown => "unknown",
        }
    }
}

impl CheckReport {
    /// A sentence that names the things that are never reached, if there are any.
    pub fn unreached_sentence(&self) -> Option<String> {
        let things = self.unreached.as_deref().filter(|things| !things.is_empty())?;
        // One of each name comes first, so that a lake does not crowd out the key behind it.
        let mut seen = std::collections::BTreeSet::new();
        let (firsts, others): (Vec<_>, Vec<_>) = things.iter().partition(|thing| seen.insert(&thing.name));
        let mut names = Vec::from_iter(firsts.into_iter().chain(others).take(MAX_UNREACHED).map(ToString::to_string));
        names.extend((things.len() > MAX_UNREACHED).then(|| format!("and {} more", things.len() - MAX_UNREACHED)));
        Some(printable(&format!("Never reached: {}.", names.join(", "))))
    }
}

impl SolveReport {
    fn without_solution(verdict: SolveVerdict, states: u64) -> Self {
        Self { verdict, moves: Vec::new(), optimal: false, score: None, states, fault: None }
    }

    /// Whether this is a solution with a higher score than `other`, or the same score in fewer moves.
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
        self.solve_from(self.game.start(), aim, &Meter::new(budget, control))
    }

    pub(super) fn solve_from(&self, state: Box<dyn AnyState>, aim: Aim, meter: &Meter) -> SolveReport {
        let without = |verdict| SolveReport::without_solution(verdict, meter.states());
        let (moves, optimal) = match self.game.solve(&*state, aim, meter) {
            Found::Solution { moves, optimal } => (self.words(&moves), optimal),
            Found::Unsolvable => return without(SolveVerdict::Unsolvable),
            Found::Unknown => return without(SolveVerdict::Unknown),
        };
        match self.replay_to(state, &moves, Status::Won) {
            Ok(score) => SolveReport { moves, optimal, score, ..without(SolveVerdict::Solved) },
            Err(cause) => {
                let fault = Error::internal(format_args!("the solver's solution fails its replay: {cause}"));
                SolveReport { fault: Some(fault), ..without(SolveVerdict::Unknown) }
            }
        }
    }

    /// The score after `moves`, or why they do not end with the `wanted` status.
    pub(super) fn replay_to(
        &self,
        state: Box<dyn AnyState>,
        moves: &[String],
        wanted: Status,
    ) -> Result<Option<u64>, String> {
        let end = self.replay_from(state, moves).map_err(|error| error.to_string())?;
        match end.status {
            status if status == wanted => Ok(end.score),
            Status::Won => Err("it wins the game".to_owned()),
            Status::Lost => Err("it loses the game".to_owned()),
            Status::Playing => Err("it ends before the game is won".to_owned()),
        }
    }

    /// Asks whether the level can be won, whether the player can get stuck, and whether its stored solution wins.
    ///
    /// The verdict has the budget first. Proofs that the trap and the solution are shortest get a small part of it,
    /// except that a stored solution is held against the best with all that is left.
    pub fn check(&self, budget: &Budget, control: &Control) -> CheckReport {
        let full = Meter::new(budget, control);
        let meter = full.with_brief_refinements(budget);
        let (idea, idea_fault) = self.check_idea(budget, control).map_or_else(|it| (None, Some(it)), |it| (it, None));
        let stored = self.stored_report();
        let solve = |meter| self.solve_from(self.game.start(), Aim::Best, meter);
        let first = (!matches!(stored, Some(Ok(_)))).then(|| solve(&meter));
        let (trap, cause) = match first.as_ref().map(|first| first.verdict) {
            Some(SolveVerdict::Unsolvable) => (Trap::Path(Vec::new()), String::new()),
            _ => self.game.find_trap(&meter),
        };
        let is_free_of_traps = trap == Trap::Absent;
        let optimal = matches!(trap, Trap::Path(_));
        let trap = match trap {
            Trap::Path(moves) | Trap::AnyPath(moves) => Some(Softlock { moves: self.words(&moves), optimal, cause }),
            Trap::Absent | Trap::Unknown => None,
        };
        let impasse = trap.as_ref().and_then(|trap| self.impasse_within(&trap.moves, &meter));
        let unreached = self.game.unreached(&meter);
        let mut best = first.unwrap_or_else(|| solve(&full));
        best.states = full.states();

        let mut fault = best.fault.clone().or(idea_fault);
        if let Some(trap) = trap.as_ref().filter(|trap| !trap.moves.is_empty())
            && let Err(cause) = self.replay_to(self.game.start(), &trap.moves, Status::Playing)
        {
            fault = Some(Error::internal(format_args!("the solver's trap fails its replay: {cause}")));
        }
        let says_unsolvable =
            best.verdict == SolveVerdict::Unsolvable || trap.as_ref().is_some_and(|trap| trap.moves.is_empty());
        let (mut stored_fault, mut improvable) = (None, false);
        match stored {
            Some(Ok(stored)) if stored.beats(&best) => best = SolveReport { states: best.states, ..stored },
            Some(Ok(stored)) => improvable = best.beats(&stored),
            Some(Err(cause)) => stored_fault = Some(cause),
            None => {}
        }
        if says_unsolvable && best.verdict == SolveVerdict::Solved {
            fault = Some(Error::internal("the solver says that there is no solution, and yet one wins its replay"));
        }
        let verdict = match best.verdict {
            _ if fault.is_some() => CheckVerdict::Unknown,
            _ if says_unsolvable => CheckVerdict::Unsolvable,
            _ if trap.is_some() => CheckVerdict::Softlock,
            _ if idea.as_ref().is_some_and(|idea| idea.way_round.is_some()) => CheckVerdict::Bypassed,
            _ if idea.as_ref().is_some_and(|idea| !idea.needed) => CheckVerdict::Unknown,
            SolveVerdict::Solved if is_free_of_traps && stored_fault.is_some() => CheckVerdict::Stale,
            SolveVerdict::Solved if is_free_of_traps => CheckVerdict::Sound,
            _ => CheckVerdict::Unknown,
        };
        let (trap, impasse) = (trap.filter(|_| verdict == CheckVerdict::Softlock), impasse.filter(|_| fault.is_none()));
        let warnings = [self.warnings(), self.game.remarks(&meter)].concat();
        CheckReport { verdict, trap, impasse, unreached, idea, best, stored_fault, improvable, warnings, fault }
    }

    /// How far the player can get after `moves`, and what is missing, in a game that can tell. It is for a position
    /// that is proved to have no win, and takes a small part of `budget`.
    pub fn impasse(&self, moves: &[String], budget: &Budget, control: &Control) -> Option<Impasse> {
        self.impasse_within(moves, &Meter::new(budget, control).with_brief_refinements(budget))
    }

    fn impasse_within(&self, moves: &[String], meter: &Meter) -> Option<Impasse> {
        let mut state = self.game.start();
        let is_played =
            |word: &String| self.game.parse(word).is_some_and(|action| self.game.step(&mut *state, action, None));
        moves.iter().all(is_played).then(|| self.game.impasse(&*state, meter))?
    }

    /// The stored solution as a report, or why it does not win.
    pub fn stored_report(&self) -> Option<Result<SolveReport, String>> {
        let moves = self.solution()?;
        let solved = SolveReport::without_solution(SolveVerdict::Solved, 0);
        let score = self.replay_to(self.game.start(), moves, Status::Won);
        Some(score.map(|score| SolveReport { moves: moves.to_vec(), score, ..solved }))
    }
}
