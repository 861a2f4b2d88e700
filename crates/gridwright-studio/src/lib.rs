//! The studio's window. This library exists for the studio's own program, tests and benchmark, and promises nothing.
//!
//! It holds no rules and knows no game or generator: controls come from the library's descriptions of options,
//! pictures from its scenes, and edits go through its drafts. Each tab owns its state, and asks [`Studio`] for
//! whatever crosses tabs or touches files.

#![doc(hidden)]

mod app;
mod canvas;
mod edit;
mod files;
mod make;
mod play;
mod terrain;
mod ui;
mod work;

pub use app::{Studio, window_icon};
pub use canvas::View;
