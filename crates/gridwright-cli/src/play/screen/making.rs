//! The wait for a fresh level.

use gridwright::{Error, Session};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::job::Job;
use super::keys::Key;
use super::page::{Flow, Page};
use super::theme::{self, ADVICE, BAD, Place, wrap};
use crate::play::playlist::Playlist;
use crate::play::saves::Saves;

/// The making of a playlist's next level.
pub(super) enum Making {
    Waiting(Job<(Result<Session, Error>, Playlist)>),
    Failed(Error, Box<Playlist>),
}

impl Making {
    pub(super) fn new(mut playlist: Playlist) -> Self {
        Self::Waiting(Job::start(move |control| (playlist.advance(control), playlist)))
    }

    /// What to tell the player, and in which style.
    pub(super) fn status(&self) -> (String, Style) {
        match self {
            Self::Waiting(job) => (format!("{} Making a level", job.spinner()), ADVICE),
            Self::Failed(error, _) => (error.to_string(), BAD),
        }
    }
}

impl Page for Making {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        let keys = [("Enter", "try the next seed"), ("Esc", "menu"), ("q", "quit")];
        let body = theme::frame(screen, &["Fresh level"], "", &keys[usize::from(self.is_busy())..]);
        let (text, style) = self.status();
        theme::banner(screen, body, Place::Middle, style, wrap(&text, body.width * 3 / 4, style));
        None
    }

    fn press(&mut self, key: Key, _saves: &mut Saves) -> Option<Flow> {
        match (key.as_control(), &self) {
            (Key::Char('q'), _) => Some(Flow::Quit),
            (Key::Char('m') | Key::Escape, _) => Some(Flow::Menu(None)),
            (Key::Enter, Self::Failed(_, playlist)) => Some(Flow::Next(Playlist::clone(playlist))),
            _ => None,
        }
    }

    fn is_busy(&self) -> bool {
        matches!(self, Self::Waiting(_))
    }

    fn tick(&mut self, _saves: &mut Saves) -> Option<Flow> {
        let Self::Waiting(job) = self else { return None };
        match job.take_result()? {
            (Ok(session), playlist) => return Some(Flow::Game { session: session.into(), playlist, resume: false }),
            (Err(error), playlist) => *self = Self::Failed(error, playlist.into()),
        }
        None
    }
}
