//! Writing a level or terrain in the format that a path names.

use std::path::Path;

use super::file::write_whole;
use super::{Format, WriteOptions, editors, picture, terrain};
use crate::Control;
use crate::error::{Error, Result};
use crate::level::{Level, read_map};
use gridwright_core::terrain::Terrain;

/// Writes a level whole or not at all, in the format of the path's extension. Gives any warnings, as sentences.
pub fn write_level(
    level: &Level,
    path: impl AsRef<Path>,
    options: &WriteOptions,
    control: &Control,
) -> Result<Vec<String>> {
    let path = path.as_ref();
    let write_text = |text: &str| write_whole(path, |out| Ok(out.write_all(text.as_bytes())?));
    match Format::of_path(path)? {
        Format::Toml => write_text(&level.to_toml()?)?,
        Format::Text => {
            let file = level.kind().write_draft(&level.draft());
            let Some(map) = file.text("map").filter(|_| level.kind().about.has_bare_maps) else {
                return Err(Error::input(format!("a level of {} is more than a map; write it as .toml", level.game())));
            };
            write_text(map)?;
            if read_map(level.kind(), map).map_or(true, |bare| bare.draft() != level.draft()) {
                return Ok(vec!["A bare map leaves out the level's settings; .toml keeps them.".to_owned()]);
            }
        }
        Format::Png => picture::write_png(&level.scene(), path, options.scale, control)?,
        Format::Gif => {
            let moves = level.solution().ok_or_else(|| {
                Error::input(
                    "a GIF shows the stored solution, and this level has none; `solve -o` finds one and draws it",
                )
            })?;
            picture::write_gif(level, moves, path, options.scale, control)?;
        }
        Format::Pbm => return write_terrain(&level.draft().ground, path, options, control),
        format => return editors::write_levels(std::slice::from_ref(level), path, format, options, control),
    }
    Ok(Vec::new())
}

/// Writes terrain whole or not at all, in the format of the path's extension. Gives any warnings, as sentences.
pub fn write_terrain(
    ground: &Terrain,
    path: impl AsRef<Path>,
    options: &WriteOptions,
    control: &Control,
) -> Result<Vec<String>> {
    let path = path.as_ref();
    match Format::of_path(path)? {
        format @ (Format::Toml | Format::Gif) => {
            let message =
                format!("terrain alone cannot be written as .{}; `make` turns it into a level", format.extension());
            Err(Error::input(message).in_file(path.display()))
        }
        format @ (Format::Text | Format::Png | Format::Pbm) => {
            terrain::write(ground, path, format, options.scale, control).map(|()| Vec::new())
        }
        format => editors::write_terrain(ground, path, format, options, control),
    }
}
