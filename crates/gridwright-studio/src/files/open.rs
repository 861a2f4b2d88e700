//! Telling what a file holds. The library does the reading, so a bad file has the command line's message.

use std::path::PathBuf;

use gridwright::Error;
use gridwright::formats::{Format, LevelEntry, ReadOptions, read_levels, read_terrain};
use gridwright::games::registry;
use gridwright::terrain::Terrain;
use gridwright_core::level::Document;
use gridwright_formats::file::read_text;

use super::watch::{Stamp, Watch};

/// Where a level came from.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) options: ReadOptions,
    /// Whether it is a level file. Saving never replaces a file of another kind.
    pub(crate) is_level_file: bool,
    pub(crate) stamp: Stamp,
}

pub(crate) enum Opened {
    /// The text of a level file, whose level may be unfinished.
    Level(Source, String),
    Several(Source, Vec<LevelEntry>),
    Terrain(PathBuf, Terrain),
    /// The message, and the ways in which the file could be opened all the same.
    Bad(Error, Vec<Offer>),
}

pub(crate) struct Offer {
    pub(crate) label: String,
    pub(crate) opened: Opened,
}

pub(crate) fn open(path: PathBuf, options: ReadOptions) -> Opened {
    let source = Source { stamp: Watch::stamp(&path), path, options, is_level_file: false };
    let text = read_text(&source.path).ok();
    let is_its_game = |document: Document| {
        source.options.game.as_ref().is_none_or(|game| document.kind.about.name.eq_ignore_ascii_case(game))
    };
    if let Some(text) =
        text.clone().filter(|text| Document::parse(text, &gridwright::games::registry()).is_ok_and(is_its_game))
    {
        return Opened::Level(Source { is_level_file: true, ..source }, text);
    }
    match read_levels(&source.path, &source.options) {
        Ok(entries) if entries.len() > 1 => Opened::Several(source, entries),
        Ok(mut entries) => source.with_entry(entries.remove(0)),
        Err(error) => other_readings(source, text, error),
    }
}

impl Source {
    /// One level of this file, turned into the text of a level file.
    pub(crate) fn with_entry(mut self, entry: LevelEntry) -> Opened {
        self.options.level = entry.id;
        match entry.level.and_then(|level| level.to_toml()) {
            Ok(text) => Opened::Level(self, text),
            Err(error) => Opened::Bad(error, Vec::new()),
        }
    }
}

/// What a file that gives no level may be instead: terrain, a bare map, or a level file to mend.
fn other_readings(source: Source, text: Option<String>, error: Error) -> Opened {
    let (format, mut offers) = (Format::of_path(&source.path).ok(), Vec::new());
    if format == Some(Format::Toml) {
        let opened = text.map(|text| Opened::Level(Source { is_level_file: true, ..source }, text));
        return Opened::Bad(
            error,
            Vec::from_iter(opened.map(|opened| Offer { label: "Mend its text".into(), opened })),
        );
    }
    match (read_terrain(&source.path, &source.options), format) {
        // An editor's map may be a level with a fault, which must not pass for plain terrain.
        (Ok(terrain), Some(Format::Tmx | Format::Tmj | Format::Json)) => {
            let opened = Opened::Terrain(source.path.clone(), terrain);
            offers.push(Offer { label: "Open as terrain".into(), opened });
        }
        (Ok(terrain), _) if source.options.game.is_none() => return Opened::Terrain(source.path, terrain),
        (Err(error), Some(Format::Png | Format::Pbm)) => return Opened::Bad(error, offers),
        _ => {}
    }
    for game in registry().iter().map(|kind| kind.about.name) {
        if let Some(level) = text.as_ref().and_then(|text| gridwright::Level::from_map(game, text).ok()?.to_toml().ok())
        {
            let mut source = source.clone();
            source.options.game = Some(game.to_owned());
            offers.push(Offer { label: format!("Open as {game}"), opened: Opened::Level(source, level) });
        }
    }
    Opened::Bad(error, offers)
}
