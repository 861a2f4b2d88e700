//! Files in and out. A file's extension picks the format that is written; its content, the format that is read.

use std::path::Path;

pub use gridwright_formats::{Format, ReadOptions, Scale, WriteOptions, read_terrain, write_level, write_terrain};

use crate::{Level, Result};

/// One level of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelEntry {
    /// Its id, in a kind of file that holds several levels.
    pub id: Option<String>,
    /// The level, or why it cannot be read. One bad level does not hide the others.
    pub level: Result<Level>,
}

/// Reads every level of a level file, a bare map, a Tiled map, an LDtk project, plain JSON, a token grid or a Keke set.
pub fn read_levels(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<LevelEntry>> {
    let entries = gridwright_formats::read_levels(path, &with_games(options))?;
    Ok(entries.into_iter().map(|entry| LevelEntry { id: entry.id, level: entry.level.map(Level::from) }).collect())
}

/// Reads a file that holds one level, or the one that `options` picks from several.
pub fn read_level(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Level> {
    gridwright_formats::read_level(path, &with_games(options)).map(Level::from)
}

fn with_games(options: &ReadOptions) -> ReadOptions {
    let mut options = options.clone();
    if options.games.iter().next().is_none() {
        options.games = crate::games::registry();
    }
    options
}
