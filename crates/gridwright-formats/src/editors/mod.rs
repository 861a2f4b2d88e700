//! Tiled, LDtk, plain JSON and CSV, out and in.
//!
//! Every format maps to a draft: its ground is a tile layer, its things are objects, and its settings are properties
//! of the map. What a game has is learnt from its palette and its sprites, so no game is named here.
//!
//! Layers are written and read a row at a time, and never held whole. The `tiled` crate was rejected for that reason,
//! and because it cannot write, reads no JSON and gives no positions for errors.

mod conventions;
mod csv;
mod drawn;
mod export;
mod import;
mod ldtk;
mod links;
mod palette;
mod part;
mod plain;
mod properties;
mod read;
mod sheet;
mod tiled;
mod tiling;
mod wang;

use std::path::Path;

use self::export::{Content, Export};
pub(crate) use self::read::{is_other_json, is_tile_table, read, read_tile_table};
use super::{Format, WriteOptions};
use crate::{Control, Error, Level, Result};
use gridwright_core::terrain::Terrain;

/// Writes one file, and gives any warnings. Only LDtk holds more than one level.
pub fn write_levels(
    levels: &[Level],
    path: &Path,
    format: Format,
    options: &WriteOptions,
    control: &Control,
) -> Result<Vec<String>> {
    let documents = levels.iter().map(crate::level::Document::of).collect::<Result<Vec<_>>>()?;
    let refuse = |message: String| Err(Error::input(message).in_file(path.display()));
    match &documents[..] {
        [] => refuse("there is no level to write".into()),
        [_, _, ..] if format != Format::Ldtk => refuse(format!("a .{} file holds one level", format.extension())),
        [first, rest @ ..] if rest.iter().any(|other| other.kind != first.kind) => {
            refuse("an LDtk project holds levels of one game; give -o a folder, with --as ldtk".into())
        }
        _ => write(&Vec::from_iter(documents.iter().map(Content::of_level)), path, format, options, control),
    }
}

pub(crate) fn write_terrain(
    ground: &Terrain,
    path: &Path,
    format: Format,
    options: &WriteOptions,
    control: &Control,
) -> Result<Vec<String>> {
    if options.tileset.is_some() && matches!(ground, Terrain::Links(_)) {
        let tiles = Terrain::Tiles(ground.clone().into_tiles().map_err(|error| error.within("--tileset"))?);
        return write_terrain(&tiles, path, format, options, control);
    }
    write(&[Content::of_terrain(ground)], path, format, options, control)
}

fn write(
    contents: &[Content],
    path: &Path,
    format: Format,
    options: &WriteOptions,
    control: &Control,
) -> Result<Vec<String>> {
    let content = &contents[0];
    let export = Export::new(content, path, format, options, control)?;
    match format {
        Format::Tmx => tiled::write_tmx(&export, content),
        Format::Tmj => tiled::write_tmj(&export, content),
        Format::Ldtk => ldtk::write(&export, contents),
        Format::Json => plain::write(&export, content),
        Format::Csv => csv::write(&export, content),
        _ => Err(Error::input(format!(".{} is not an editor's format", format.extension()))),
    }?;
    Ok(export.into_warnings())
}
