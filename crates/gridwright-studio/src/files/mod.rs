//! Choosing, opening and watching files.

mod chooser;
mod open;
mod watch;

use std::path::Path;

pub(crate) use chooser::{Choice, Chooser, Purpose};
pub(crate) use open::{Offer, Opened, Source, open};
pub(crate) use watch::Watch;

/// The last part of a path, fit to show.
pub(crate) fn name_of(path: &Path) -> String {
    gridwright_core::error::printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
