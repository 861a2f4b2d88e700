//! Choosing the writer for an editor's format.

use std::cell::RefCell;
use std::io::{self, Write};

use gridwright_core::level::Document;
use gridwright_core::rooms::Rooms;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Control, Error, ErrorKind, Level, Result};

use super::export::{Content, Export};
use super::{OwnTileset, csv, ldtk, plain, tiled};
use crate::write::Place;
use crate::{Engine, Format};

/// The options that shape an editor's file.
#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub(crate) tileset: Option<&'a OwnTileset>,
    pub(crate) engine: Option<Engine>,
}

/// A map too large for rooms is written without them, and with a warning.
fn rooms_for(
    format: Format,
    find: impl FnOnce() -> Result<Option<Rooms>>,
    warnings: &RefCell<Vec<String>>,
) -> Result<Option<Rooms>> {
    match (format != Format::Csv).then(find) {
        Some(Err(error)) if error.kind() == ErrorKind::Input => {
            warnings.replace(vec![format!("The file has no rooms: {}.", error.problems()[0].message())]);
            Ok(None)
        }
        found => found.unwrap_or(Ok(None)),
    }
}

pub(crate) fn write_level(
    level: &Level,
    format: Format,
    style: Style,
    place: &Place,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<Vec<String>> {
    let (document, warnings) = (Document::of(level)?, RefCell::default());
    let rooms = rooms_for(format, || level.rooms(control), &warnings)?;
    let content = Content::of_level(&document, rooms.as_ref());
    write(Export::new(&content, format, style, place, control)?, &content, format, warnings.take(), out)
}

pub(crate) fn write_terrain(
    ground: &Terrain,
    has_rooms: bool,
    format: Format,
    style: Style,
    place: &Place,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<Vec<String>> {
    if style.tileset.is_some() && matches!(ground, Terrain::Links(_)) {
        let tiles = ground.clone().into_tiles().map_err(|error| error.within("option `tileset`"))?;
        return write_terrain(&Terrain::Tiles(tiles), has_rooms, format, style, place, out, control);
    }
    let warnings = RefCell::default();
    let rooms = match ground {
        Terrain::Tiles(walls) if has_rooms => {
            rooms_for(format, || Rooms::of_walls(walls, control).map(Some), &warnings)?
        }
        _ => None,
    };
    let content = Content::of_terrain(ground, rooms.as_ref());
    write(Export::new(&content, format, style, place, control)?, &content, format, warnings.take(), out)
}

pub(crate) fn write_project<'a>(
    levels: &dyn Fn() -> Box<dyn Iterator<Item = Level> + 'a>,
    style: Style,
    place: &Place,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<Vec<String>> {
    let first = Document::of(&levels().next().ok_or_else(|| Error::input("there is no level to write"))?)?;
    let (content, warnings) = (Content::of_level(&first, None), RefCell::default());
    let export = Export::new(&content, Format::Ldtk, style, place, control)?;
    ldtk::write(&export, &content, out, &|visit| {
        for level in levels() {
            if level.kind() != first.kind {
                return Err(Error::input("an LDtk project holds levels of one game; write them to a folder").into());
            }
            let rooms = rooms_for(Format::Ldtk, || level.rooms(control), &warnings)?;
            visit(&Content::of_level(&Document::of(&level)?, rooms.as_ref()))?;
        }
        // A list that was stopped may have ended early.
        Ok(control.checkpoint()?)
    })?;
    Ok([export.into_warnings(), warnings.take()].concat())
}

fn write(
    export: Export,
    content: &Content,
    format: Format,
    warnings: Vec<String>,
    out: &mut dyn Write,
) -> io::Result<Vec<String>> {
    match format {
        Format::Tmx => tiled::write_tmx(&export, content, out),
        Format::Tmj => tiled::write_tmj(&export, content, out),
        Format::Ldtk => ldtk::write(&export, content, out, &|visit| visit(content)),
        Format::Json => plain::write(&export, content, out),
        _ => csv::write(&export, content, out),
    }?;
    Ok([export.into_warnings(), warnings].concat())
}
