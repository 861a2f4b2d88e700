//! [Gridwright](https://docs.rs/gridwright)'s pictures, editors' files and saves. It knows no game.
//!
//! Depend on `gridwright`. It re-exports the items that later releases keep; the others may change with any release.

#![warn(missing_docs)]

pub mod editors;
mod files;
mod format;
pub mod page;
mod picture;
pub mod playtest;
mod read;
pub mod render;
pub mod report;
pub mod saved_game;
pub mod terrain;
pub mod write;

pub use files::{Folders, Host, MAX_FILE_BYTES, Resolver};
pub use format::{Engine, Format, ReadOptions, Scale, WriteOptions};
pub use read::{Content, Entry, Reading, Want, check_single, may_hold_levels, read, survey};
