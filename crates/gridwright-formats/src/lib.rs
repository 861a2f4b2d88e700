//! Files in and out. A file's extension picks the format that is written; its content, the format that is read.

pub(crate) mod editors;
pub(crate) mod file;
mod format;
pub(crate) mod picture;
pub(crate) mod read;
pub(crate) mod saved_game;
pub(crate) mod terrain;
pub(crate) mod write;

pub use format::{Format, ReadOptions, Scale, WriteOptions};
pub use read::{LevelEntry, read_level, read_levels, read_terrain};
pub use write::{write_level, write_terrain};
