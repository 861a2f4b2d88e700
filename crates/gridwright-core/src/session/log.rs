//! What a person is told as they play.

use std::collections::VecDeque;

use super::Session;
use crate::game::Event;

/// Older notes are forgotten; the moves that caused them are not.
const MAX_NOTES: usize = 1000;

/// What kind of thing a note says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Tone {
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
#[allow(missing_docs)]
pub struct Note {
    pub tone: Tone,
    pub text: String,
}

impl Tone {
    /// A note in this tone.
    pub fn note(self, text: impl Into<String>) -> Note {
        Note { tone: self, text: text.into() }
    }
}

impl From<Event> for Note {
    fn from(event: Event) -> Self {
        if event.milestone { Tone::Milestone } else { Tone::Plain }.note(event.text)
    }
}

/// The latest notes, each with the number of moves made by then.
#[derive(Debug, Default)]
pub struct Log(VecDeque<(usize, Note)>);

impl Log {
    /// Adds what is said after this many moves.
    pub fn add(&mut self, moves: usize, notes: impl IntoIterator<Item = Note>) {
        self.0.extend(notes.into_iter().map(|note| (moves, note)));
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTES));
    }

    /// Adds the present position in prose, in a game that tells a story.
    pub fn add_story(&mut self, session: &Session) {
        self.add(session.position(), session.history().story().into_iter().map(|text| Tone::Plain.note(text)));
    }

    /// Drops the notes of moves that have been taken back.
    pub fn forget_after(&mut self, moves: usize) {
        self.0.retain(|(made, _)| *made <= moves);
    }

    /// The notes, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &(usize, Note)> + ExactSizeIterator {
        self.0.iter()
    }
}
