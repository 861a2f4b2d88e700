//! Telling what a file holds. The library does the reading, so a bad file has the command line's message.

use std::path::PathBuf;

use gridwright::formats::{Format, LevelEntry, ReadOptions, read_levels, read_terrain};
use gridwright::games::registry;
use gridwright::terrain::Terrain;
use gridwright::{Error, Level};
use gridwright_core::level::Document;

use super::watch::{Stamp, Watcher};
use crate::edit::Import;

/// Where a level came from.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) options: ReadOptions,
    /// Whether it is a level file. Saving never replaces a file of another kind.
    pub(crate) is_level_file: bool,
    pub(crate) stamp: Stamp,
    pub(crate) import: Import,
}

pub(crate) enum Opened {
    /// The text of a level file, whose level may be unfinished.
    Level(Source, String),
    Several(Source, Vec<LevelEntry>),
    Terrain(PathBuf, Terrain),
    /// The message, and the ways in which the file could be opened all the same.
    Failed(Error, Vec<Alternative>),
}

pub(crate) struct Alternative {
    pub(crate) label: String,
    pub(crate) opened: Opened,
}

pub(crate) fn open(path: PathBuf, options: ReadOptions) -> Opened {
    let source = Source::new(path, options, false);
    let text = gridwright::formats::Source::open(&source.path).and_then(|source| source.text()).ok();
    let is_its_game = |document: Document| {
        source.options.game.as_ref().is_none_or(|game| document.kind.about.name.eq_ignore_ascii_case(game))
    };
    if let Some(text) = text.clone().filter(|text| Document::parse(text, &registry()).is_ok_and(is_its_game)) {
        return Opened::Level(Source { is_level_file: true, ..source }, text);
    }
    match read_levels(&source.path, &source.options) {
        Ok(entries) if entries.len() > 1 => Opened::Several(source, entries),
        Ok(mut entries) => source.with_entry(entries.remove(0)),
        Err(error) => open_otherwise(source, text, error),
    }
}

impl Source {
    pub(crate) fn new(path: PathBuf, options: ReadOptions, is_level_file: bool) -> Self {
        Self { stamp: Watcher::stamp(&path), path, options, is_level_file, import: Import::default() }
    }

    /// One level of this file, turned into the text of a level file.
    pub(crate) fn with_entry(mut self, entry: LevelEntry) -> Opened {
        self.options.level = entry.id;
        match entry.level.and_then(|level| Ok((level.to_toml()?, level))) {
            Ok((text, level)) => {
                // The live check repeats those warnings that are about the level and not about its file.
                let repeated = Level::from_toml(&text).map(|level| level.warnings()).unwrap_or_default();
                self.import.warnings.extend(level.warnings().into_iter().filter(|line| !repeated.contains(line)));
                self.import.basis = level.basis().cloned();
                Opened::Level(self, text)
            }
            Err(error) => Opened::Failed(error, Vec::new()),
        }
    }
}

/// What a file that gives no level may be instead: terrain, a bare map, or a level file to mend.
fn open_otherwise(source: Source, text: Option<String>, error: Error) -> Opened {
    let (format, mut alternatives) = (Format::of_path(&source.path).ok(), Vec::new());
    if format == Some(Format::Toml) {
        let opened = text.map(|text| Opened::Level(Source { is_level_file: true, ..source }, text));
        return Opened::Failed(
            error,
            Vec::from_iter(opened.map(|opened| Alternative { label: "Mend its text".into(), opened })),
        );
    }
    match (read_terrain(&source.path, &source.options), format) {
        // An editor's map may be a level with a fault, which must not pass for plain terrain.
        (Ok(terrain), Some(Format::Tmx | Format::Tmj | Format::Json)) => {
            let opened = Opened::Terrain(source.path.clone(), terrain);
            alternatives.push(Alternative { label: "Open as terrain".into(), opened });
        }
        (Ok(terrain), _) if source.options.game.is_none() => return Opened::Terrain(source.path, terrain),
        (Err(error), Some(Format::Png | Format::Pbm)) => return Opened::Failed(error, alternatives),
        _ => {}
    }
    for game in registry().iter().map(|kind| kind.about.name) {
        if let Some(level) = text.as_ref().and_then(|text| Level::from_map(game, text).ok()?.to_toml().ok()) {
            let mut source = source.clone();
            source.options.game = Some(game.to_owned());
            alternatives.push(Alternative { label: format!("Open as {game}"), opened: Opened::Level(source, level) });
        }
    }
    Opened::Failed(error, alternatives)
}
