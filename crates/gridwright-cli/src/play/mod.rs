//! Play in the terminal: on the full screen, line by line, or for another program.
//!
//! All of it is written once, over a game's history, scene and `About`. Nothing here may know which game it is.

mod command;
mod course;
pub(crate) mod json;
mod lines;
pub(crate) mod plain;
mod saves;
pub(crate) mod screen;
mod session;
mod sight;
mod win;

pub(crate) use course::{Course, pack};
use gridwright::Result;
use gridwright_core::Level;
pub(crate) use saves::Saves;

/// Animates `moves`, all of which are possible, and then prints the log of events. With no terminal there is only
/// the log. Call it with the progress bar hidden.
pub(crate) fn watch(level: &Level, moves: &[String]) -> Result<()> {
    if screen::is_available() {
        screen::watch(level, moves)?;
    }
    plain::print_log(level, moves)
}
