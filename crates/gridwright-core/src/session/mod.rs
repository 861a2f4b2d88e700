//! One level being played: its history and timeline, its par, hints, and the wording that all front ends share.
//!
//! A session never searches by itself. It hands out a [`Query`], which the host runs wherever it likes.

mod command;
mod log;
mod query;
mod wording;

pub use command::{Command, Jump, is_typed, listed_moves, pass_move};
pub use log::{Log, Note, Tone};
pub use query::{Answer, Query};
pub use wording::Notice;

use std::cmp::Reverse;
use std::sync::Arc;

use crate::error::Result;
use crate::game::{Event, Reply, Status};
use crate::level::{Hint, History, Level, SolveReport, SolveVerdict};

/// How well a level was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The number of moves.
    pub moves: usize,
    /// The score, in a game that has one.
    pub score: Option<u64>,
}

impl Win {
    fn of(solution: &SolveReport) -> Self {
        Self { moves: solution.moves.len(), score: solution.score }
    }

    /// Whether this has a higher score than `other`, or the same score in fewer moves.
    pub fn beats(self, other: Self) -> bool {
        (self.score, Reverse(self.moves)) > (other.score, Reverse(other.moves))
    }
}

/// A level being played, with undo, redo, restart, a timeline, hints and par.
///
/// The timeline is the moves since the last restart, followed by those that have been undone or queued.
#[derive(Clone, Debug)]
pub struct Session {
    history: History,
    /// The best solution known.
    par: Option<Arc<SolveReport>>,
    /// The last hint found, and the moves that led to its position.
    last_hint: Option<(Vec<String>, Hint)>,
    /// The start of a typed command that the game has asked a question about.
    unfinished_command: Option<String>,
}

impl Session {
    /// A game at its start. Par is the level's stored solution, if that wins.
    pub fn new(level: impl Into<Level>) -> Self {
        let level = level.into();
        let par = level.stored_report().and_then(Result::ok).map(Arc::new);
        Self { history: History::new(level), par, last_hint: None, unfinished_command: None }
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        self.history.level()
    }

    /// The present position, and the moves that led to it.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Replaces the game so far with a [log](History::log) of moves and restarts. An error changes nothing.
    pub fn resume(&mut self, log: &[impl AsRef<str>]) -> Result<()> {
        *self.history_mut() = History::from_log(self.level().clone(), log)?;
        Ok(())
    }

    /// Plays a move and gives its events. The rest of the timeline is dropped, unless this is its next move.
    /// An unknown or impossible move is an error, and changes nothing.
    pub fn play(&mut self, word: &str) -> Result<Vec<Event>> {
        if self.history.moves_ahead().next().is_some_and(|next| next.eq_ignore_ascii_case(word))
            && let Some((_, events)) = self.step()
        {
            return Ok(events);
        }
        self.history_mut().play(word)
    }

    /// What a typed line means, or `None` if the game does not know it. The line may answer the last [`Reply::Ask`].
    pub fn interpret(&mut self, line: &str) -> Option<Reply> {
        let start = self.unfinished_command.take();
        let reply = self.history.interpret(line).or_else(|| self.history.interpret(&format!("{} {line}", start?)));
        if let Some(Reply::Ask { prefix, .. }) = &reply {
            self.unfinished_command = Some(prefix.clone());
        }
        reply
    }

    /// Takes back the last move or restart. Gives `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.history_mut().undo()
    }

    /// Plays again what [`undo`](Session::undo) took back. Gives `false` if there is nothing.
    pub fn redo(&mut self) -> bool {
        self.history_mut().redo()
    }

    /// Goes back to the start, as one step that can be undone. Gives `false` if the game is at its start.
    pub fn restart(&mut self) -> bool {
        self.history_mut().restart()
    }

    /// The place on the timeline: the number of moves that lead from the start to this position.
    pub fn position(&self) -> usize {
        self.history.moves().len()
    }

    /// The number of moves on the timeline.
    pub fn timeline_len(&self) -> usize {
        self.position() + self.history.moves_ahead().count()
    }

    /// Jumps to the position after this many moves of the timeline, or to its end.
    pub fn go_to(&mut self, position: usize) {
        self.history_mut().seek(position);
    }

    /// Plays the next move of the timeline, if there is one, and gives it with its events.
    pub fn step(&mut self) -> Option<(String, Vec<Event>)> {
        let word = self.history.moves_ahead().next()?.to_owned();
        Some((word, self.history_mut().step()?))
    }

    /// Makes `moves` the rest of the timeline, without playing them. If one is impossible, nothing changes.
    ///
    /// To watch a solution, [`restart`](Session::restart), queue it, and [`step`](Session::step) through it.
    pub fn queue(&mut self, moves: &[impl AsRef<str>]) -> Result<()> {
        self.history.queue(moves)
    }

    /// The result of this game, once it is won.
    pub fn win(&self) -> Option<Win> {
        (self.history.status() == Status::Won).then(|| Win { moves: self.position(), score: self.history.score() })
    }

    /// The result of the best solution known.
    pub fn par(&self) -> Option<Win> {
        self.par.as_deref().map(Win::of)
    }

    /// Whether it is proved that nothing beats [`par`](Session::par).
    pub fn is_par_proved(&self) -> bool {
        self.par.as_ref().is_some_and(|par| par.optimal)
    }

    /// Takes a solution as par if it wins and is no worse than the present one, and says whether it did.
    /// `proved` is the caller's word that it is optimal, as a [`SolveReport`] of this level gives it.
    pub fn offer_par(&mut self, moves: &[impl AsRef<str>], proved: bool) -> bool {
        let Some(end) = self.level().replay(moves).ok().filter(|end| end.status == Status::Won) else { return false };
        let win = Win { moves: moves.len(), score: end.score };
        if self.par().is_some_and(|par| par.beats(win)) {
            return false;
        }
        let optimal = proved || (self.is_par_proved() && self.par() == Some(win));
        let moves = moves.iter().map(|word| word.as_ref().to_owned()).collect();
        let solution =
            SolveReport { verdict: SolveVerdict::Solved, moves, optimal, score: end.score, states: 0, fault: None };
        self.par = Some(Arc::new(solution));
        true
    }

    /// The hint for this position, if it is known without a search: the player is following a proved par or the last
    /// hint, or the answer to a [`hint_query`](Session::hint_query) has been accepted here.
    pub fn hint(&self) -> Option<Hint> {
        let on_par = self.par.as_ref().and_then(|par| self.rest_of(&[], par));
        if self.is_par_proved() && on_par.is_some() {
            return on_par;
        }
        match self.last_hint.as_ref()? {
            (start, Hint::Solution(solution)) => self.rest_of(start, solution),
            (start, _) if !self.history.moves().eq(start) => None,
            (_, Hint::Unknown) => on_par.or(Some(Hint::Unknown)),
            (_, hint) => Some(hint.clone()),
        }
    }

    /// What is left of a solution that begins after the moves `start`, if the player is somewhere along it.
    fn rest_of(&self, start: &[String], solution: &SolveReport) -> Option<Hint> {
        let (followed, rest) = solution.moves.split_at_checked(self.position().checked_sub(start.len())?)?;
        let mut pairs = self.history.moves().zip(start.iter().chain(followed));
        let is_on_it = pairs.all(|(played, planned)| played.eq_ignore_ascii_case(planned));
        is_on_it.then(|| Hint::Solution(SolveReport { moves: rest.to_vec(), fault: None, ..*solution }))
    }

    /// The history, for a change of position, which makes the game forget its question.
    fn history_mut(&mut self) -> &mut History {
        self.unfinished_command = None;
        &mut self.history
    }
}
