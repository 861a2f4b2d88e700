//! Play in the terminal: on the full screen, line by line, or for another program.
//!
//! All of it is written once, over a `Session` and its scenes. Nothing here may know which game it is.

mod input;
pub(crate) mod json;
pub(crate) mod pack;
pub(crate) mod plain;
pub(crate) mod playlist;
pub(crate) mod saves;
pub(crate) mod screen;
mod settings;
mod visible;

use gridwright::{Result, Session};
use gridwright_core::Level;

/// Animates `moves`, all of which are possible, and then prints the log of events. With no terminal there is only
/// the log. Call it with the progress bar hidden.
pub(crate) fn watch(level: &Level, moves: &[String]) -> Result<()> {
    let mut session = Session::new(level.clone());
    session.queue(moves)?;
    if screen::is_available() {
        screen::watch(session.clone())?;
    }
    plain::print_log(session);
    Ok(())
}
