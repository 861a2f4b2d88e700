//! Tiled, LDtk, plain JSON and CSV, out and in.
//!
//! Every format maps to a draft: its ground is a tile layer, its things are objects, and its settings are properties
//! of the map. What a game has is learnt from its palette and its sprites, so no game is named here.
//!
//! Layers are written and read a row at a time, and never held whole. The `tiled` crate was rejected for that reason,
//! and because it cannot write, reads no JSON and gives no positions for errors.

mod csv;
mod export;
mod import;
mod json;
mod ldtk;
mod links;
mod palette;
mod part;
mod plain;
mod properties;
mod sheet;
mod tiled;
mod tiling;
mod wang;

use std::path::Path;

use self::export::{Content, Export};
use super::read::is_named;
use super::{Format, LevelEntry, ReadOptions, WriteOptions};
use crate::{Control, Error, Level, Result};
use gridwright_core::terrain::Terrain;

#[derive(Clone, Copy)]
enum Dialect {
    Tiled,
    Ldtk,
    Plain,
}

fn dialect(path: &Path, text: &str) -> Option<Dialect> {
    let has = |needle: &str| text.contains(needle);
    match text.trim_start().bytes().next() {
        Some(b'<') if has("<map") || has("<tileset") => Some(Dialect::Tiled),
        Some(b'{') if has("\"tilewidth\"") && has("\"layers\"") => Some(Dialect::Tiled),
        Some(b'{') if has("\"jsonVersion\"") && has("\"defs\"") => Some(Dialect::Ldtk),
        Some(b'{') if has("\"format\"") && has(&format!("\"{}\"", plain::FORMAT)) => Some(Dialect::Plain),
        _ if is_named(path, "tmx") || is_named(path, "tmj") => Some(Dialect::Tiled),
        _ => is_named(path, "ldtk").then_some(Dialect::Ldtk),
    }
}

/// `None` if `text` is no editor's file.
pub(crate) fn read_levels(path: &Path, text: &str, options: &ReadOptions) -> Option<Result<Vec<LevelEntry>>> {
    let only = |level| vec![LevelEntry { id: None, level: Ok(level) }];
    let entries = match dialect(path, text)? {
        Dialect::Tiled => tiled::read_level(path, text, options).map(only),
        Dialect::Ldtk => ldtk::read_levels(text, options),
        Dialect::Plain => plain::read_level(text, options).map(only),
    };
    Some(entries.map_err(|error| error.locate(text)))
}

/// Whether `read_levels` gave this error because the map is terrain alone, and not a level with faults.
pub(crate) fn is_terrain_alone(error: &Error) -> bool {
    error.problems()[0].message() == import::TERRAIN_ALONE
}

/// `None` if `text` is no editor's file. Errors may carry origins in `text`.
pub(crate) fn read_terrain(path: &Path, text: &str, options: &ReadOptions) -> Option<Result<Terrain>> {
    match dialect(path, text) {
        Some(Dialect::Tiled) => Some(tiled::read_terrain(path, text, options)),
        Some(Dialect::Ldtk) => Some(ldtk::read_terrain(text, options)),
        Some(Dialect::Plain) => Some(plain::read_terrain(text)),
        None => (is_named(path, "csv") && csv::holds_numbers(text)).then(|| csv::read(text)),
    }
}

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
