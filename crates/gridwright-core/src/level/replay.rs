//! Playing a list of moves through the plain rules.

use super::Level;
use crate::error::{Error, Result};
use crate::game::{Event, Route, Scene, Status};
use crate::games::AnyState;

/// Where a list of moves ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The status after the last move.
    pub status: Status,
    /// The score, in a game that has one.
    pub score: Option<u64>,
}

/// The words of a move list, which may have spaces, commas, semicolons or line breaks between them.
pub fn split_moves(text: &str) -> Vec<String> {
    move_words(text).map(str::to_owned).collect()
}

pub(super) fn move_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

impl Level {
    /// Plays moves from the start. An unknown or impossible move, or one after the end, is an error that gives its
    /// position in the list.
    pub fn replay(&self, moves: &[impl AsRef<str>]) -> Result<Replay> {
        self.replay_from(self.game.first_state(), moves)
    }

    pub(super) fn replay_from(&self, mut state: Box<dyn AnyState>, moves: &[impl AsRef<str>]) -> Result<Replay> {
        for (index, word) in moves.iter().enumerate() {
            if !self.game.play(&mut *state, word.as_ref(), None) {
                return Err(self.refusal(&mut *state, word.as_ref()).within(format_args!(
                    "move {} of {}",
                    index + 1,
                    moves.len()
                )));
            }
        }
        Ok(Replay { status: self.game.status_of(&*state), score: self.game.score_of(&*state) })
    }

    /// Why a move that the rules refused cannot be made. Trying it again changes nothing.
    pub(super) fn refusal(&self, state: &mut dyn AnyState, word: &str) -> Error {
        let status = self.game.status_of(state);
        if self.game.spelling(word).is_none() {
            return Error::input(format!("`{word}` is not a move; the moves are {}", self.game.about().moves));
        }
        if status != Status::Playing {
            return Error::input(format!("`{word}` comes after the game has been {}", status.word()));
        }
        let mut events = Vec::new();
        self.game.play(state, word, Some(&mut events));
        let cause = events.first().map_or_else(|| ".".to_owned(), |event| format!(". {}", event.text));
        Error::input(format!("`{word}` is impossible{cause}"))
    }

    /// The level at its start, with the walk that `moves` make drawn on it.
    #[doc(hidden)]
    pub fn route_scene(&self, moves: &[String], is_trap: bool) -> Scene {
        let mut state = self.game.first_state();
        let mut cells = Vec::from_iter(self.game.focus_of(&*state));
        for word in moves {
            self.game.play(&mut *state, word, None);
            cells.extend(self.game.focus_of(&*state));
        }
        Scene { route: Some(Route { cells, is_trap }), ..self.scene() }
    }

    /// The milestones that `moves` pass, each with the number of its move, from 1.
    #[doc(hidden)]
    pub fn milestones(&self, moves: &[String]) -> Vec<(usize, Event)> {
        let (mut state, mut milestones) = (self.game.first_state(), Vec::new());
        for (index, word) in moves.iter().enumerate() {
            let mut events = Vec::new();
            self.game.play(&mut *state, word, Some(&mut events));
            milestones.extend(events.into_iter().filter(|event| event.milestone).map(|event| (index + 1, event)));
        }
        milestones
    }
}
