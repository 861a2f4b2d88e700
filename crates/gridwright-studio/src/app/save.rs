//! Writing the open level or a terrain. This runs in the background.

use std::path::PathBuf;
use std::sync::Arc;

use gridwright::formats::{Scale, WriteOptions, Writer, write_text};
use gridwright::{Control, Level, Result};

use crate::edit::Revision;
use crate::terrain::TerrainSource;

pub(super) enum Content {
    /// The level file as it stands, so that comments are kept and an unfinished level can be saved.
    Text(Revision),
    /// The level, and the solution that the live check has found for it.
    Level(Revision, Option<Vec<String>>),
    Terrain(TerrainSource),
}

pub(super) struct Saved {
    pub(super) path: PathBuf,
    /// The text, if what was written is a level file.
    pub(super) text: Option<Arc<str>>,
    pub(super) warnings: Vec<String>,
}

/// It fails, with nothing changed, if `path` leads to one of the `protected` files.
pub(super) fn write(
    content: Content,
    path: PathBuf,
    scale: Option<Scale>,
    protected: &[PathBuf],
    control: &Control,
) -> Result<Saved> {
    let mut options = WriteOptions::default();
    options.scale = scale;
    let writer = Writer::new(&options)?;
    protected.iter().try_for_each(|file| writer.protect(file))?;
    writer.plan(&path)?;
    let warnings = match content {
        Content::Terrain(source) => writer.write(&*source.terrain(control)?, &path, control)?,
        Content::Text(revision) => {
            let text = revision.latest_text();
            write_text(&path, &text)?;
            return Ok(Saved { path, text: Some(text), warnings: Vec::new() });
        }
        Content::Level(revision, solution) => {
            let mut level = Level::from_toml(&revision.latest_text())?;
            if let Some(moves) = solution.filter(|_| !matches!(level.stored_report(), Some(Ok(_)))) {
                level = level.with_solution(moves);
            }
            writer.write(&level, &path, control)?
        }
    };
    Ok(Saved { path, text: None, warnings })
}
