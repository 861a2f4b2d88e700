//! The core's history, over this crate's level.

use crate::{Event, Level, Result, Status};

/// A game in progress, with undo and redo without limit.
#[derive(Clone, Debug)]
pub struct History {
    level: Level,
    history: gridwright_core::History,
}

impl History {
    /// A game at its start.
    pub fn new(level: Level) -> Self {
        Self { history: gridwright_core::History::new(level.clone().into()), level }
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Whether the game is on, won or lost.
    pub fn status(&self) -> Status {
        self.history.status()
    }

    /// The score so far, in a game that has one.
    pub fn score(&self) -> Option<u64> {
        self.history.score()
    }

    /// The words of the moves that can be made now.
    pub fn possible_moves(&self) -> Vec<String> {
        self.history.possible_moves()
    }

    /// The moves that lead from the start to this position.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &str> {
        self.history.moves()
    }

    /// Plays a move and gives its events. An unknown or impossible move is an error that says why, and changes nothing.
    pub fn play(&mut self, word: &str) -> Result<Vec<Event>> {
        self.history.play(word)
    }

    /// Takes back the last move or restart. Gives `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.history.undo()
    }

    /// Plays again what [`undo`](History::undo) took back. Gives `false` if there is nothing.
    pub fn redo(&mut self) -> bool {
        self.history.redo()
    }

    /// Goes back to the start, as a step that can be undone. Gives `false` if no move has been made since the start.
    pub fn restart(&mut self) -> bool {
        self.history.restart()
    }
}
