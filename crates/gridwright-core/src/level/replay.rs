//! Playing a list of moves through the plain rules.

use std::sync::Arc;

use super::Level;
use super::erased::{Action, AnyState};
use crate::error::{Error, Result};
use crate::game::{Event, Route, Scene, Status};
use crate::search::Impasse;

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
        self.replay_from(self.game.start(), moves)
    }

    pub(super) fn replay_from(&self, state: Box<dyn AnyState>, moves: &[impl AsRef<str>]) -> Result<Replay> {
        let state = self.state_after(state, moves)?;
        Ok(Replay { status: self.game.status(&*state), score: self.game.score(&*state) })
    }

    pub(super) fn state_after(
        &self,
        mut state: Box<dyn AnyState>,
        moves: &[impl AsRef<str>],
    ) -> Result<Box<dyn AnyState>> {
        for (index, word) in moves.iter().enumerate() {
            if !self.play(&mut *state, word.as_ref(), None) {
                return Err(self.refusal(&mut *state, word.as_ref()).within(format_args!(
                    "move {} of {}",
                    index + 1,
                    moves.len()
                )));
            }
        }
        Ok(state)
    }

    fn play(&self, state: &mut dyn AnyState, word: &str, events: Option<&mut Vec<Event>>) -> bool {
        self.game.parse(word).is_some_and(|action| self.game.step(state, action, events))
    }

    pub(super) fn words(&self, actions: &[Action]) -> Vec<String> {
        actions.iter().map(|&action| self.game.word(action).to_owned()).collect()
    }

    /// Why a move that the rules refused cannot be made. Trying it again changes nothing.
    pub(super) fn refusal(&self, state: &mut dyn AnyState, word: &str) -> Error {
        let status = self.game.status(state);
        if self.game.parse(word).is_none() {
            let all = || (0..self.game.action_count() as u32).map(|number| self.game.word(Action(number)));
            let moves = match self.kind().about.moves {
                "" => Vec::from_iter(all()).join(" "),
                moves => moves.to_owned(),
            };
            return Error::input(format!("`{word}` is not a move; the moves are {moves}"));
        }
        if status != Status::Playing {
            return Error::input(format!("`{word}` comes after the game has been {}", status.word()));
        }
        let mut events = Vec::new();
        self.play(state, word, Some(&mut events));
        let cause = events.first().map_or_else(|| ".".to_owned(), |event| format!(". {}", event.text));
        Error::input(format!("`{word}` is impossible{cause}"))
    }

    /// The level at its start, with the walk that `moves` make drawn on it.
    pub fn route_scene(&self, moves: &[String], is_trap: bool) -> Scene {
        self.walked_scene(moves, is_trap, |_| self.scene())
    }

    /// The position after the moves of a `trap`, or the start if there are none, with the way there drawn on it. What
    /// the player can no longer get to is dimmed, and the things that the impasse names are ringed.
    pub fn impasse_scene(&self, impasse: &Impasse, trap: &[String]) -> Scene {
        let mut scene = self.walked_scene(trap, true, |end| self.game.scene(end));
        scene.for_each_floor(|index, floor| {
            floor.route.take_if(|_| trap.is_empty());
            floor.reached = impasse.reached.get(index).cloned().map(Arc::new);
            floor.ringed = impasse.marks.iter().filter(|&&(on, _)| on == index).map(|&(_, at)| at).collect();
            floor.ringed.sort_unstable();
        });
        scene
    }

    /// Draws the walk on the scene that `backdrop` gives for its end.
    fn walked_scene(&self, moves: &[String], is_trap: bool, backdrop: impl FnOnce(&dyn AnyState) -> Scene) -> Scene {
        let mut state = self.game.start();
        let mut places = Vec::from_iter(self.game.place(&*state));
        for word in moves {
            self.play(&mut *state, word, None);
            places.extend(self.game.place(&*state));
        }
        let mut scene = backdrop(&*state);
        scene.for_each_floor(|index, floor| {
            floor.route = Some(Route::new(places.iter().map(|&(on, at)| (on == index).then_some(at)), is_trap));
        });
        scene
    }

    /// The milestones that `moves` pass, each with the number of its move, from 1.
    pub fn milestones(&self, moves: &[String]) -> Vec<(usize, Event)> {
        let (mut state, mut milestones) = (self.game.start(), Vec::new());
        for (index, word) in moves.iter().enumerate() {
            let mut events = Vec::new();
            self.play(&mut *state, word, Some(&mut events));
            milestones.extend(events.into_iter().filter(|event| event.milestone).map(|event| (index + 1, event)));
        }
        milestones
    }
}
