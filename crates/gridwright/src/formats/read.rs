//! Telling what a file is by its content, and reading its levels or its terrain.

use std::path::Path;

use super::file::read_bytes;
use super::{ReadOptions, editors, terrain};
use crate::error::{Error, Result, either, suggestion};
use crate::game::Imported;
use crate::games::{game_kind, game_kinds};
use crate::level::{Header, Level};
use crate::terrain::Terrain;
use crate::text::decode;

/// One level of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelEntry {
    /// Its id, in a kind of file that holds several levels.
    pub id: Option<String>,
    /// The level, or why it cannot be read. One bad level does not hide the others.
    pub level: Result<Level>,
}

/// Reads every level of a level file, a bare map, a Tiled map, a token grid or a Keke set.
pub fn read_levels(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<LevelEntry>> {
    let path = path.as_ref();
    let named = |error: Error| error.in_file(path.display());
    let entries = parse_levels(path, &read_bytes(path)?, options).map_err(named)?;
    let entries = entries.into_iter().map(|entry| LevelEntry { level: entry.level.map_err(named), ..entry });
    pick(entries.collect(), options.level.as_deref()).map_err(named)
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

/// Reads terrain from text, PBM, PNG or a Tiled map.
pub fn read_terrain(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Terrain> {
    let path = path.as_ref();
    let bytes = read_bytes(path)?;
    let read = || {
        if terrain::is_picture(&bytes) {
            return terrain::read_picture(&bytes);
        }
        let (text, _) = decode(&bytes)?;
        editors::read_terrain(path, &text, options)
            .unwrap_or_else(|| terrain::read_text(&text))
            .map_err(|error| error.locate(&text))
    };
    read().map_err(|error| error.in_file(path.display()))
}

fn parse_levels(path: &Path, bytes: &[u8], options: &ReadOptions) -> Result<Vec<LevelEntry>> {
    if terrain::is_picture(bytes) {
        return Err(Error::input("this is a picture, not a level; `make GAME --terrain FILE` makes a level on it"));
    }
    let (text, _) = decode(bytes)?;
    if text.trim().is_empty() {
        return Err(Error::input("the file is empty"));
    }
    let wanted = options.game.as_deref().map(game_kind).transpose()?;
    let is_named = |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    let level = if let Some(level) = editors::read_level(path, &text, options) {
        level.map_err(|error| error.locate(&text))?
    } else if is_level_file(&text) {
        Level::from_toml(&text)?
    } else if let Some(imports) = game_kinds()
        .filter(|kind| wanted.is_none_or(|wanted| std::ptr::eq(*kind, wanted)))
        .find_map(|kind| (kind.import)(&text))
    {
        let entries = imports.map_err(|error| error.locate(&text))?.into_iter().map(|import| {
            let Imported { id, name, author, solution, level } = import;
            let level = level.map(|game| Level::from_parts(game, Header { name, author, solution, recipe: None }));
            LevelEntry { id, level: level.map_err(|error| error.locate(&text)) }
        });
        return Ok(entries.collect());
    } else if let Some(kind) = wanted {
        Level::from_map(kind.about.name, &text)?
    } else if is_named("toml") {
        Level::from_toml(&text)?
    } else if text.trim_start().starts_with('{') {
        return Err(Error::input("this JSON is neither a Tiled map nor a Keke level set"));
    } else {
        let games = either(game_kinds().filter(|kind| kind.about.has_bare_maps).map(|kind| kind.about.name));
        return Err(Error::input(format!(
            "this is not a level file; if it is a bare map, name its game with --game ({games})"
        )));
    };
    match wanted {
        Some(kind) if kind.about.name != level.game() => {
            Err(Error::input(format!("--game is {}, but this is a level of {}", kind.about.name, level.game())))
        }
        _ => Ok(vec![LevelEntry { id: None, level: Ok(level) }]),
    }
}

/// Whether a line gives a value to one of the keys that start a level file. No bare map has such a line.
pub(crate) fn is_level_file(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().trim_matches(['"', '\''])));
    keys.any(|key| key.eq_ignore_ascii_case("game") || key.eq_ignore_ascii_case("map"))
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
