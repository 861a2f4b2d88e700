//! Choosing the writer for an editor's format.

use std::io::{self, Write};

use gridwright_core::level::Document;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Control, Error, Level};

use super::export::{Content, Export};
use super::{OwnTileset, csv, ldtk, plain, tiled};
use crate::Format;
use crate::write::Place;

pub(crate) fn write_level(
    level: &Level,
    format: Format,
    own: Option<&OwnTileset>,
    place: &Place,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<Vec<String>> {
    let document = Document::of(level)?;
    let content = Content::of_level(&document);
    write(Export::new(&content, format, own, place, control)?, &content, format, out)
}

pub(crate) fn write_terrain(
    ground: &Terrain,
    format: Format,
    own: Option<&OwnTileset>,
    place: &Place,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<Vec<String>> {
    if own.is_some() && matches!(ground, Terrain::Links(_)) {
        let tiles = ground.clone().into_tiles().map_err(|error| error.within("option `tileset`"))?;
        return write_terrain(&Terrain::Tiles(tiles), format, own, place, out, control);
    }
    let content = Content::of_terrain(ground);
    write(Export::new(&content, format, own, place, control)?, &content, format, out)
}

pub(crate) fn write_project<'a>(
    levels: &dyn Fn() -> Box<dyn Iterator<Item = Level> + 'a>,
    own: Option<&OwnTileset>,
    place: &Place,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<Vec<String>> {
    let first = Document::of(&levels().next().ok_or_else(|| Error::input("there is no level to write"))?)?;
    let export = Export::new(&Content::of_level(&first), Format::Ldtk, own, place, control)?;
    ldtk::write(&export, &Content::of_level(&first), out, &|visit| {
        for level in levels() {
            if level.kind() != first.kind {
                return Err(Error::input("an LDtk project holds levels of one game; write them to a folder").into());
            }
            visit(&Content::of_level(&Document::of(&level)?))?;
        }
        // A list that was stopped may have ended early.
        Ok(control.checkpoint()?)
    })?;
    Ok(export.into_warnings())
}

fn write(export: Export, content: &Content, format: Format, out: &mut dyn Write) -> io::Result<Vec<String>> {
    match format {
        Format::Tmx => tiled::write_tmx(&export, content, out),
        Format::Tmj => tiled::write_tmj(&export, content, out),
        Format::Ldtk => ldtk::write(&export, content, out, &|visit| visit(content)),
        Format::Json => plain::write(&export, content, out),
        _ => csv::write(&export, content, out),
    }?;
    Ok(export.into_warnings())
}
