//! Choosing, opening and watching files.

mod open;
mod prompt;
mod watch;

pub(crate) use open::{Alternative, Opened, Origin, open};
pub(crate) use prompt::{Choice, FilePrompt, Purpose};
pub use prompt::{FileDialog, FileRequest, desktop_file_dialog};
pub(crate) use watch::Watcher;
