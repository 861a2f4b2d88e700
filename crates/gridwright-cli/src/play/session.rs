//! One level being played by a person: its history, what is known of the way to win, and the words for all that
//! happens. The full screen and the line-by-line game both say what this says.

use std::time::Duration;

use gridwright::Hint;
use gridwright::game::Controls;
use gridwright::{Aim, Budget, Control, Event, SolveReport, SolveVerdict, Status};
use gridwright_core::error::plural;
use gridwright_core::{History, Level};

use super::course::Stage;
use super::win::Win;

/// What the solver may spend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// On par for a level that has none, which the player has not asked for.
    Glance,
    /// When the player has asked, or has won.
    Search,
}

impl Effort {
    fn budget(self) -> Budget {
        let (seconds, mib) = if self == Self::Glance { (2, 48) } else { (10, 1024) };
        Budget::default().with_time(Duration::from_secs(seconds)).with_memory(mib << 20)
    }
}

/// What kind of thing a note says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Plain,
    Milestone,
    Refusal,
    Advice,
    Aside,
    /// The player's own words.
    Echo,
}

/// A paragraph for the player.
#[derive(Clone, Debug)]
pub(super) struct Note {
    pub(super) tone: Tone,
    pub(super) text: String,
}

impl Tone {
    pub(super) fn note(self, text: impl Into<String>) -> Note {
        Note { tone: self, text: text.into() }
    }
}

impl From<Event> for Note {
    fn from(event: Event) -> Self {
        if event.milestone { Tone::Milestone } else { Tone::Plain }.note(event.text)
    }
}

/// Moves that win from the start of the level.
struct Way {
    moves: Vec<String>,
    score: Option<u64>,
    /// For the level's best, whether nothing is better.
    proved: bool,
}

impl Way {
    fn win(&self) -> Win {
        Win { moves: self.moves.len(), score: self.score }
    }
}

/// The moves that win from the present position, and the score that they end with.
pub(super) struct Rest {
    pub(super) moves: Vec<String>,
    score: Option<u64>,
}

pub(super) struct Session {
    pub(super) history: History,
    best: Option<Way>,
    /// The way of the last hint, so that a player who follows it need not wait for the next.
    hinted: Option<Way>,
}

impl Session {
    pub(super) fn new(Stage { level, proved }: Stage) -> Self {
        let best = level.solution().and_then(|moves| {
            let end = level.replay(moves).ok().filter(|end| end.status == Status::Won)?;
            Some(Way { moves: moves.to_vec(), score: end.score, proved })
        });
        Self { history: History::new(level), best, hinted: None }
    }

    pub(super) fn level(&self) -> &Level {
        self.history.level()
    }

    pub(super) fn is_typed(&self) -> bool {
        self.level().kind().about.controls == Controls::Typed
    }

    pub(super) fn par(&self) -> Option<Win> {
        self.best.as_ref().map(Way::win)
    }

    /// Plays a move. Gives what happened, or why it cannot be made.
    pub(super) fn play(&mut self, word: &str) -> Result<Vec<Note>, Note> {
        if self.history.status() != Status::Playing {
            return Err(Tone::Refusal.note("The game is over; you can undo or restart."));
        }
        match self.history.attempt(word) {
            Ok(events) => Ok(events.into_iter().map(Note::from).collect()),
            Err(Some(cause)) => Err(Tone::Refusal.note(cause.text)),
            Err(None) => {
                Err(Tone::Refusal.note(format!("That move is not possible: {}.", self.level().move_label(word))))
            }
        }
    }

    pub(super) fn undo(&mut self) -> Result<Note, Note> {
        let last = self.history.moves().last().map(|word| self.level().move_label(word));
        if !self.history.undo() {
            return Err(Tone::Refusal.note("There is nothing to undo."));
        }
        Ok(Tone::Aside.note(format!("Undone: {}.", last.as_deref().unwrap_or("the restart"))))
    }

    pub(super) fn redo(&mut self) -> Result<Note, Note> {
        if !self.history.redo() {
            return Err(Tone::Refusal.note("There is nothing to redo."));
        }
        let last = self.history.moves().last().map(|word| self.level().move_label(word));
        Ok(Tone::Aside.note(format!("Redone: {}.", last.as_deref().unwrap_or("the restart"))))
    }

    pub(super) fn restart(&mut self) -> Result<Note, Note> {
        match self.history.restart() {
            true => Ok(Tone::Aside.note("Restarted. An undo takes that back.")),
            false => Err(Tone::Refusal.note("You are at the start already.")),
        }
    }

    /// The search for the level's best, unless enough is known already. Give its result to [`Session::learn`].
    pub(super) fn search_for_best(&self, effort: Effort) -> Option<impl FnOnce(&Control) -> SolveReport + use<>> {
        let level = self.level().clone();
        let is_known = self.best.as_ref().is_some_and(|best| best.proved || effort == Effort::Glance);
        (!is_known).then_some(move |control: &Control| level.solve(Aim::Best, &effort.budget(), control))
    }

    pub(super) fn learn(&mut self, report: SolveReport) {
        let found = Way { moves: report.moves, score: report.score, proved: report.optimal };
        if report.verdict == SolveVerdict::Solved && self.par().is_none_or(|par| !par.beats(found.win())) {
            self.best = Some(found);
        }
    }

    /// How a win compares with the best, if any is known.
    pub(super) fn comparison(&self) -> Option<String> {
        self.best.as_ref().map(|best| Win::of(&self.history).against(best.win(), best.proved))
    }

    /// The best way on, if that is known with no search.
    pub(super) fn known_rest(&self) -> Option<Rest> {
        self.best.iter().filter(|best| best.proved).chain(&self.hinted).find_map(|way| self.rest_of(way))
    }

    /// The search for a way on. Give its result to [`Session::weigh`], before any move is made.
    pub(super) fn search_for_rest(&self) -> impl FnOnce(&Control) -> Hint + use<> {
        let history = self.history.clone();
        move |control| history.hint(&Effort::Search.budget(), control)
    }

    /// The way on, or the truth about why there is none to give.
    pub(super) fn weigh(&mut self, hint: Hint) -> Result<Rest, Note> {
        const STUCK: &str = "The level can no longer be won from here.";
        let text = match hint {
            Hint::Way(report) => {
                let moves = self.history.moves().map(str::to_owned).chain(report.moves.iter().cloned()).collect();
                self.hinted = Some(Way { moves, score: report.score, proved: false });
                return Ok(Rest { moves: report.moves, score: report.score });
            }
            Hint::Stuck { undos, fewest: true } => format!("{STUCK} Undo {} to mend that.", plural(undos, "move")),
            Hint::Stuck { undos, fewest: false } => {
                format!("{STUCK} Undo {} to mend that; fewer may do.", plural(undos, "move"))
            }
            Hint::StuckForAllWeKnow => format!("{STUCK} The solver cannot tell whether it ever could be."),
            Hint::Unsolvable => "This level cannot be won, even from its start.".to_owned(),
            Hint::Unknown => match self.best.as_ref().and_then(|best| self.rest_of(best)) {
                Some(rest) => return Ok(rest),
                None => "The solver gave up: it cannot tell whether there is a win from here.".to_owned(),
            },
        };
        Err(Tone::Advice.note(text))
    }

    /// "Hint: east. You can win in 4 more moves." `keys` says how to make that move.
    pub(super) fn hint_note(&self, rest: &Rest, keys: Option<&str>) -> Note {
        let Some(next) = rest.moves.first() else { return Tone::Advice.note("You have won already.") };
        let keys = keys.map(|keys| format!(" Press {keys}.")).unwrap_or_default();
        let score = rest.score.map(|score| format!(", with a score of {score}")).unwrap_or_default();
        let (next, left) = (self.level().move_label(next), plural(rest.moves.len(), "more move"));
        Tone::Advice.note(format!("Hint: {next}.{keys} You can win in {left}{score}."))
    }

    fn rest_of(&self, way: &Way) -> Option<Rest> {
        let (played, rest) = way.moves.split_at_checked(self.history.moves().len())?;
        let is_on_it = self.history.moves().zip(played).all(|(made, planned)| made.eq_ignore_ascii_case(planned));
        is_on_it.then(|| Rest { moves: rest.to_vec(), score: way.score })
    }
}
