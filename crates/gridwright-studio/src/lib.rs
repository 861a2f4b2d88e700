//! The studio's window. This library exists for the studio's own program, tests and benchmark, and promises nothing.
//!
//! It holds no rules and knows no game or generator: controls come from the library's descriptions of options,
//! pictures from its scenes, and edits go through its drafts. Each tab owns its state and returns what the user
//! asked for; `app` carries that out, and no tab imports it.

mod app;
mod canvas;
mod edit;
mod files;
mod make;
mod play;
mod terrain;
mod ui;
mod worker;

pub use app::{Studio, window_icon};
pub use canvas::{View, set_skin};
pub use files::{FileDialog, FileRequest, desktop_file_dialog};
