//! Play in the terminal.

use gridwright::{Error, Level, Result};

/// Animates `moves`, all of which are possible, with a log of events.
pub(crate) fn watch(_level: &Level, _moves: &[String]) -> Result<()> {
    Err(Error::input("not built yet"))
}
