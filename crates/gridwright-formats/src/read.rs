//! Telling what a file is by its content, and reading its levels or its terrain.

use std::path::Path;

use super::file::read_bytes;
use super::{ReadOptions, editors, terrain};
use crate::error::{Error, Result, either, suggestion};
use crate::game::Imported;
use crate::level::{Header, Level, read_map, read_toml};
use crate::text::{decode, parse_toml};
use gridwright_core::terrain::Terrain;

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
    match read_content(path.as_ref(), options)? {
        Content::Levels(entries) => Ok(entries),
        Content::Other(why) => Err(why),
    }
}

/// As `read_levels`, but `None` for a file that is something else, such as a picture or a note among the levels.
/// A damaged level is still an error.
pub fn read_levels_if_any(path: &Path, options: &ReadOptions) -> Option<Result<Vec<LevelEntry>>> {
    if !["toml", "tmx", "tmj", "ldtk", "json", "txt", "tsv", "csv", "map"]
        .iter()
        .any(|extension| is_named(path, extension))
    {
        return None;
    }
    // Other programs' tables and notes are taken as bare maps only when they are named one by one.
    let options = &ReadOptions {
        game: options.game.clone().filter(|_| !is_named(path, "csv") && !is_named(path, "json")),
        ..options.clone()
    };
    match read_content(path, options) {
        Ok(Content::Levels(entries)) => Some(Ok(entries)),
        Ok(Content::Other(_)) => None,
        Err(error) => Some(Err(error)),
    }
}

enum Content {
    Levels(Vec<LevelEntry>),
    /// It is not meant as a level, and this says so.
    Other(Error),
}

pub(super) fn is_named(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn read_content(path: &Path, options: &ReadOptions) -> Result<Content> {
    let named = |error: Error| error.in_file(path.display());
    Ok(match parse_levels(path, &read_bytes(path)?, options).map_err(named)? {
        Content::Levels(entries) => {
            let entries = entries.into_iter().map(|entry| LevelEntry { level: entry.level.map_err(named), ..entry });
            Content::Levels(pick(entries.collect(), options.level.as_deref()).map_err(named)?)
        }
        Content::Other(why) => Content::Other(named(why)),
    })
}

/// Reads a file that holds one level, or the one that `options` picks from several.
pub fn read_level(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Level> {
    let mut entries = read_levels(&path, options)?;
    if entries.len() == 1 {
        return entries.remove(0).level;
    }
    let message = format!("the file holds {} levels; pick one with --level ID", entries.len());
    Err(Error::input(message).in_file(path.as_ref().display()))
}

/// Reads terrain from text, PBM, PNG, CSV, plain JSON, a Tiled map or an LDtk project.
pub fn read_terrain(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Terrain> {
    let path = path.as_ref();
    let bytes = read_bytes(path)?;
    let read = || {
        if terrain::is_picture(&bytes) {
            return terrain::read_picture(&bytes);
        }
        let text = decode(&bytes)?;
        editors::read_terrain(path, &text, options)
            .unwrap_or_else(|| terrain::read_text(&text))
            .map_err(|error| error.locate(&text))
    };
    read().map_err(|error| error.in_file(path.display()))
}

fn parse_levels(path: &Path, bytes: &[u8], options: &ReadOptions) -> Result<Content> {
    let promises_a_level = ["toml", "tmx", "tmj", "ldtk"].iter().any(|extension| is_named(path, extension));
    let other = |why: Error| if promises_a_level { Err(why) } else { Ok(Content::Other(why)) };
    if terrain::is_picture(bytes) {
        return other(Error::input("this is a picture, not a level; `make GAME --terrain FILE` makes a level on it"));
    }
    let text = match decode(bytes) {
        Ok(text) if text.trim().is_empty() => return other(Error::input("the file is empty")),
        Ok(text) => text,
        Err(why) => return other(why),
    };
    let wanted = options.game.as_deref().map(|name| options.games.get(name)).transpose()?;
    let mut importers = options.games.iter().filter(|kind| wanted.is_none_or(|wanted| *kind == wanted));
    let level = if let Some(entries) = editors::read_levels(path, &text, options) {
        return match entries.as_deref() {
            Err(why) | Ok([LevelEntry { level: Err(why), .. }]) if editors::is_terrain_alone(why) => {
                Ok(Content::Other(why.clone()))
            }
            _ => entries.map(Content::Levels),
        };
    } else if is_level_file(&text) {
        read_toml(&text, &options.games)?
    } else if let Some(imports) = importers.find_map(|kind| kind.import(&text)) {
        let entries = imports.map_err(|error| error.locate(&text))?.into_iter().map(|import| {
            let Imported { id, name, author, solution, level } = import;
            let level = level.map(|level| level.with_header(Header { name, author, solution, recipe: None }));
            LevelEntry { id, level: level.map_err(|error| error.locate(&text)) }
        });
        return Ok(Content::Levels(entries.collect()));
    } else if is_named(path, "toml") {
        // Well-formed TOML with none of a level's keys is some other program's file.
        return match read_toml(&text, &options.games) {
            Err(why) if parse_toml(&text).is_ok_and(|table| !table.is_empty()) => Ok(Content::Other(why)),
            level => Ok(Content::Levels(vec![LevelEntry { id: None, level }])),
        };
    } else if text.trim_start().starts_with('{') {
        return other(Error::input("this JSON is not a level, a Tiled map, an LDtk project or a Keke level set"));
    } else if let Some(kind) = wanted {
        read_map(kind, &text)?
    } else {
        let games = either(options.games.iter().filter(|kind| kind.about.has_bare_maps).map(|kind| kind.about.name));
        return other(Error::input(format!(
            "this is not a level file; if it is a bare map, name its game with --game ({games})"
        )));
    };
    match wanted {
        Some(kind) if kind.about.name != level.game() => {
            Err(Error::input(format!("--game is {}, but this is a level of {}", kind.about.name, level.game())))
        }
        _ => Ok(Content::Levels(vec![LevelEntry { id: None, level: Ok(level) }])),
    }
}

/// Whether a line gives a value to one of the keys that mark a level file. No bare map has such a line.
fn is_level_file(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().trim_matches(['"', '\''])));
    keys.any(|key| ["game", "map", "solution", "start"].iter().any(|known| key.eq_ignore_ascii_case(known)))
}

fn pick(mut entries: Vec<LevelEntry>, wanted: Option<&str>) -> Result<Vec<LevelEntry>> {
    let Some(wanted) = wanted.map(str::trim) else {
        return if entries.is_empty() { Err(Error::input("the file holds no levels")) } else { Ok(entries) };
    };
    if entries.iter().all(|entry| entry.id.as_deref() != Some(wanted)) {
        let hint = suggestion(wanted, entries.iter().filter_map(|entry| entry.id.as_deref()));
        let hint = if hint.is_empty() { "; --level is for files that hold several levels" } else { &hint };
        return Err(Error::input(format!("there is no level `{wanted}` here{hint}")));
    }
    entries.retain(|entry| entry.id.as_deref() == Some(wanted));
    Ok(entries)
}
