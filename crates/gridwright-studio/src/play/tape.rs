//! A game as a list of moves and a place in it. Undo, redo, restart and scrubbing are all one thing: going to a place.

use gridwright::game::Controls;
use gridwright::{Control, Status};
use gridwright_core::{History, Level};

/// A simulation that has not ended by itself is cut off here.
const MAX_SIMULATED_MOVES: usize = 100_000;
/// Undoing one move costs about as much as playing this many.
const UNDO_COST: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Voice {
    /// What the player typed.
    Command,
    Story,
    Event,
    Milestone,
    /// Why something cannot be done.
    Refusal,
}

pub(super) struct Line {
    /// How many moves had been made when it was said.
    pub(super) after: usize,
    pub(super) voice: Voice,
    pub(super) text: String,
}

pub(super) struct Tape {
    history: History,
    /// Those past the history's have been undone, or are still to be watched.
    moves: Vec<String>,
    log: Vec<Line>,
}

impl Tape {
    pub(super) fn new(level: Level, moves: Vec<String>) -> Self {
        let mut tape = Self { history: History::new(level), moves, log: Vec::new() };
        tape.tell_story();
        tape
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn at(&self) -> usize {
        self.history.moves().len()
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn log(&self) -> &[Line] {
        &self.log
    }

    pub(super) fn say(&mut self, voice: Voice, text: impl Into<String>) {
        let (after, text) = (self.at(), text.into());
        // A key held against a wall would otherwise fill the log.
        if voice != Voice::Refusal || self.log.last().is_none_or(|last| last.text != text) {
            self.log.push(Line { after, voice, text });
        }
    }

    fn tell_story(&mut self) {
        self.history.story().into_iter().for_each(|paragraph| self.say(Voice::Story, paragraph));
    }

    /// Makes a move of the player's, in the words that they `typed` if they did. The moves ahead are dropped, unless
    /// this was the next of them. Gives whether the move could be made.
    pub(super) fn play(&mut self, word: &str, typed: Option<&str>) -> bool {
        let at = self.at();
        let is_made = self.step(word, typed);
        if is_made && self.moves.get(at).is_none_or(|next| next != word) {
            self.moves.truncate(at);
            self.moves.push(word.to_owned());
        }
        is_made
    }

    fn step(&mut self, word: &str, typed: Option<&str>) -> bool {
        let is_typed = self.history.level().kind().about.controls == Controls::Typed;
        let focus = |history: &History| is_typed.then(|| history.scene().focus);
        let (before, outcome) = (focus(&self.history), self.history.attempt(word));
        if is_typed {
            self.say(Voice::Command, typed.map_or_else(|| self.history.level().move_label(word), str::to_owned));
        }
        match outcome {
            Ok(events) => {
                for event in events {
                    self.say(if event.milestone { Voice::Milestone } else { Voice::Event }, event.text);
                }
                if focus(&self.history) != before {
                    self.tell_story();
                }
                return true;
            }
            Err(Some(event)) => self.say(Voice::Refusal, event.text),
            Err(None) if is_typed && self.history.status() != Status::Playing => {
                self.say(Voice::Refusal, "The game is over.")
            }
            Err(None) => {}
        }
        false
    }

    pub(super) fn undo(&mut self) {
        self.history.undo();
        self.forget_ahead();
    }

    pub(super) fn go_to(&mut self, place: usize) {
        if place < self.at().saturating_sub(self.at() / UNDO_COST) {
            self.history = History::new(self.history.level().clone());
        }
        while self.at() > place {
            if !self.history.undo() {
                self.history = History::new(self.history.level().clone());
            }
        }
        self.forget_ahead();
        while self.at() < place.min(self.len()) {
            if !self.step(&self.moves[self.at()].clone(), None) {
                self.moves.truncate(self.at());
            }
        }
    }

    fn forget_ahead(&mut self) {
        let at = self.at();
        self.log.truncate(self.log.partition_point(|line| line.after <= at));
    }
}

/// The game's passing move, repeated until the game ends or nothing changes any more.
pub(super) fn simulate(level: Level, pass: &str, control: &Control) -> Vec<String> {
    let mut history = History::new(level);
    let mut scene = history.scene();
    while history.moves().len() < MAX_SIMULATED_MOVES && !control.is_stopped() && history.attempt(pass).is_ok() {
        let before = std::mem::replace(&mut scene, history.scene());
        if before.pieces == scene.pieces && before.status == scene.status {
            break;
        }
    }
    history.moves().map(str::to_owned).collect()
}
