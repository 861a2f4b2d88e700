//! Telling what a file holds. The library does the reading, so a bad file has the command line's message.

use std::path::PathBuf;

use gridwright::formats::{Format, LevelEntry, ProjectUsage, ReadOptions, Source};
use gridwright::games::registry;
use gridwright::terrain::Terrain;
use gridwright::{Error, Level};
use gridwright_core::level::Document;

use super::watch::{Stamp, Watcher};
use crate::edit::Import;

/// Where a level or terrain came from.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) path: PathBuf,
    pub(crate) options: ReadOptions,
    /// Whether it is a level file. Saving never replaces a file of another kind.
    pub(crate) is_level_file: bool,
    /// The tile sets, images and other files that it names.
    pub(crate) named_files: Vec<PathBuf>,
    pub(crate) stamp: Stamp,
    pub(crate) import: Import,
}

pub(crate) enum Opened {
    /// The text of a level file, whose level may be unfinished.
    Level(Box<Origin>, String),
    Several(Box<Origin>, Vec<LevelEntry>),
    Terrain(Box<Origin>, Terrain),
    /// The message, and the ways in which the file could be opened all the same.
    Failed(Error, Vec<Alternative>),
}

pub(crate) struct Alternative {
    pub(crate) label: String,
    pub(crate) opened: Opened,
}

pub(crate) fn open(path: PathBuf, options: ReadOptions) -> Opened {
    let mut origin = Origin::new(path, options);
    let mut source = match Source::open(&origin.path) {
        Ok(source) => source,
        Err(error) => return Opened::Failed(error, Vec::new()),
    };
    let is_its_game = |document: Document| {
        origin.options.game.as_ref().is_none_or(|game| document.kind.about.name.eq_ignore_ascii_case(game))
    };
    if let Some(text) = source.text().ok().filter(|text| Document::parse(text, &registry()).is_ok_and(is_its_game)) {
        return Opened::Level(origin, text);
    }
    let entries = source.levels(&origin.options);
    origin.note_reading(&source);
    let error = match entries {
        Ok(entries) if entries.len() > 1 => return Opened::Several(origin, entries),
        Ok(mut entries) => match entries.remove(0) {
            LevelEntry { id, level: Ok(level), .. } => return origin.with_level(id, &level),
            LevelEntry { level: Err(error), .. } => error,
        },
        Err(error) => error,
    };
    open_otherwise(origin, source, error)
}

impl Origin {
    /// A level file, as it is now.
    pub(crate) fn new(path: PathBuf, options: ReadOptions) -> Box<Self> {
        let (stamp, import) = (Watcher::stamp(&path), Import::default());
        Box::new(Self { path, options, is_level_file: true, named_files: Vec::new(), stamp, import })
    }

    fn note_reading(&mut self, source: &Source) {
        (self.is_level_file, self.named_files) = (false, source.files().map(PathBuf::from).collect());
        self.import.warnings = source.warnings().to_vec();
        self.import.warnings.extend(source.project_usage().into_iter().flat_map(ProjectUsage::warnings));
    }

    /// The files that no save may replace, because the studio could not write them again as they are.
    pub(crate) fn imported_files(&self) -> impl Iterator<Item = PathBuf> {
        (!self.is_level_file).then_some(&self.path).into_iter().chain(&self.named_files).cloned()
    }

    /// One level of this file, turned into the text of a level file.
    pub(crate) fn with_level(mut self: Box<Self>, id: Option<String>, level: &Level) -> Opened {
        let text = match level.to_toml() {
            Ok(text) => text,
            Err(error) => return Opened::Failed(error, Vec::new()),
        };
        // The live check repeats those warnings that are about the level and not about its file.
        let repeated = Level::from_toml(&text).map(|level| level.warnings()).unwrap_or_default();
        self.import.warnings.extend(level.warnings().into_iter().filter(|warning| !repeated.contains(warning)));
        (self.options.level, self.import.basis) = (id, level.basis().cloned());
        self.import.areas = level.draft().areas;
        Opened::Level(self, text)
    }
}

/// What a file that gives no level may be instead: terrain, a bare map, or a level file to mend.
fn open_otherwise(mut origin: Box<Origin>, mut source: Source, error: Error) -> Opened {
    let (format, text, mut alternatives) = (Format::of_path(&origin.path).ok(), source.text().ok(), Vec::new());
    let mut offer = |label: &str, opened| alternatives.push(Alternative { label: label.to_owned(), opened });
    if format == Some(Format::Toml) {
        origin.is_level_file = true;
        text.into_iter().for_each(|text| offer("Mend its text", Opened::Level(origin.clone(), text)));
        return Opened::Failed(error, alternatives);
    }
    let terrain = source.terrain(&origin.options);
    origin.note_reading(&source);
    match (terrain, format) {
        // An editor's map may be a level with a fault, which must not pass for plain terrain.
        (Ok(terrain), Some(Format::Tmx | Format::Tmj | Format::Ldtk | Format::Json)) => {
            offer("Open as terrain", Opened::Terrain(origin.clone(), terrain));
        }
        (Ok(terrain), _) if origin.options.game.is_none() => return Opened::Terrain(origin, terrain),
        (Err(error), Some(Format::Png | Format::Pbm)) => return Opened::Failed(error, alternatives),
        _ => {}
    }
    for game in registry().iter().map(|kind| kind.about.name) {
        if let Some(level) = text.as_ref().and_then(|text| Level::from_map(game, text).ok()) {
            let mut origin = origin.clone();
            origin.options.game = Some(game.to_owned());
            offer(&format!("Open as {game}"), origin.with_level(None, &level));
        }
    }
    Opened::Failed(error, alternatives)
}
