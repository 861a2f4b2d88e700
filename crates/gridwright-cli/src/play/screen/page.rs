//! What every page of the full screen can do. A page names the next by a [`Flow`], so none knows another.

use std::path::PathBuf;

use gridwright::{GameKind, Session};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::keys::Key;
use crate::play::playlist::Playlist;
use crate::play::saves::Saves;

/// Where to go from a page.
pub(super) enum Flow {
    /// The menu, at this game's tab or else at that of the latest save.
    Menu(Option<&'static str>),
    /// The menu, at the tab of this pack of the user's.
    PackMenu(PathBuf),
    /// The form for a fresh level.
    Form(&'static GameKind),
    /// The playlist's next level, which may have to be made first.
    Next(Playlist),
    /// This level, and then the playlist. A saved game of it is offered, or with `resume` taken up at once.
    Game {
        session: Box<Session>,
        playlist: Playlist,
        resume: bool,
    },
    Quit,
}

/// What fills the screen. A `Flow` of `None` stays on the page.
pub(super) trait Page {
    /// Gives the place of the cursor, if there is something to type.
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position>;

    fn press(&mut self, key: Key, saves: &mut Saves) -> Option<Flow>;

    /// Whether the page changes with no key pressed.
    fn is_busy(&self) -> bool {
        false
    }

    /// Called before each frame.
    fn tick(&mut self, _saves: &mut Saves) -> Option<Flow> {
        None
    }

    /// Called when the page closes, however that happens. Gives whether a game was saved.
    fn leave(&mut self, _saves: &mut Saves) -> bool {
        false
    }
}
