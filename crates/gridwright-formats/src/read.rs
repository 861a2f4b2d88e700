//! Telling what a file is by its content, and reading its levels or its terrain.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gridwright_core::error::{either, printable, suggestion};
use gridwright_core::game::{Draft, GameKind, Imported};
use gridwright_core::grid::BitGrid;
use gridwright_core::level::{Document, Header, name_list, read_map, read_toml};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::json::{Json, Usage};
use gridwright_core::text::{decode, parse_toml};
use gridwright_core::{Error, Level, Result};

use crate::editors::{PROJECT_FILE, Project, ProjectUsage, Survey};
use crate::files::{Files, Host};
use crate::{ReadOptions, editors, playtest, terrain};

/// The extensions of files that may hold levels: those that promise a syntax, and those that may be any text.
const STRUCTURED_EXTENSIONS: [&str; 5] = ["toml", "json", "tmx", "tmj", "ldtk"];
const FREE_EXTENSIONS: [&str; 5] = ["txt", "tsv", "csv", "map", "world"];
/// The keys that mark a level file, and those that come before them in one that is cut short.
const LEVEL_KEYS: [&str; 4] = ["game", "map", "solution", "start"];
const OPENING_KEYS: [&str; 3] = ["format", "name", "author"];
const MAKE_ON_IT: &str = "`make` builds a level on it, given as option `terrain`";
const OTHER_JSON: &str = "this JSON is not a level, a Tiled map, an LDtk project or a Keke level set";
/// Terrain with more wall than this, in percent, has probably had its floor read as wall.
const NEARLY_SOLID_PERCENT: u64 = 90;

/// What a file is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Its levels.
    Levels,
    /// Its levels, or no entries if it is a well-formed file of another kind. One that may be a damaged level is an error.
    LevelsIfAny,
    /// The terrain of its one map.
    Terrain,
    /// Each map as a level, or else as terrain.
    Anything,
    /// Each map with the objects on it, unchecked, or else as terrain. An object that means nothing is a marker.
    Drafts,
}

impl Want {
    pub(crate) fn is_levels(self) -> bool {
        matches!(self, Self::Levels | Self::LevelsIfAny)
    }
}

/// What one map of a file turned out to be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// A level.
    Level(Level),
    /// Terrain alone: a picture, a table of tiles, or a drawn map that lacks what a level needs, such as a start.
    Terrain(Terrain),
    #[doc(hidden)]
    Draft(Box<Draft>),
}

/// One map of a file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its id, in a kind of file that holds several.
    pub id: Option<String>,
    /// The map, or why it cannot be read.
    pub content: Result<Content>,
}

/// The outcome of [`read`].
#[derive(Debug)]
pub struct Reading {
    /// The maps, each of the kind that was wanted.
    pub entries: Result<Vec<Entry>>,
    /// The other files that this one names, whether or not it could be read.
    pub files: BTreeSet<PathBuf>,
    /// Sentences about the read. A level carries its own warnings besides.
    pub warnings: Vec<String>,
    /// What was used of the project file, if one held for the maps.
    pub usage: Option<ProjectUsage>,
}

/// All that a format's reader needs besides the text.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) name: &'a Path,
    pub(crate) options: &'a ReadOptions,
    pub(crate) want: Want,
    pub(crate) files: &'a Files<'a>,
    /// The id of the level that is being read, which warnings name.
    pub(crate) level: Option<&'a str>,
    pub(crate) project: Option<&'a Project>,
    pub(crate) usage: &'a RefCell<Option<ProjectUsage>>,
    /// With this, an editor's maps are only counted.
    pub(crate) survey: Option<&'a RefCell<Survey>>,
    warnings: &'a RefCell<Vec<String>>,
}

/// Whether a file of this name, found in a folder, is worth opening.
pub fn may_hold_levels(name: &Path) -> bool {
    STRUCTURED_EXTENSIONS.iter().chain(&FREE_EXTENSIONS).any(|extension| is_named(name, extension))
}

pub(crate) fn is_named(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Reads the bytes of a file called `name`. The name places errors and the files that it names.
pub fn read(name: &Path, bytes: &[u8], host: Host, options: &ReadOptions, want: Want) -> Reading {
    read_or_count(name, bytes, host, options, want, None)
}

/// Adds a file's maps to `survey`, if it is a Tiled or LDtk file. The entries say only what failed.
pub fn survey(name: &Path, bytes: &[u8], host: Host, options: &ReadOptions, survey: &mut Survey) -> Reading {
    let shared = RefCell::new(std::mem::take(survey));
    let reading = read_or_count(name, bytes, host, options, Want::Anything, Some(&shared));
    *survey = shared.into_inner();
    reading
}

fn read_or_count(
    name: &Path,
    bytes: &[u8],
    host: Host,
    options: &ReadOptions,
    want: Want,
    survey: Option<&RefCell<Survey>>,
) -> Reading {
    let mut options = options.clone();
    // Other programs' tables and data are taken as bare maps only when they are named one by one.
    options.game.take_if(|_| want == Want::LevelsIfAny && (is_named(name, "csv") || is_named(name, "json")));
    let (files, warnings, usage) = (Files::new(host), RefCell::default(), &RefCell::default());
    let request = Request {
        name,
        options: &options,
        want,
        files: &files,
        level: None,
        project: None,
        usage,
        survey,
        warnings: &warnings,
    };
    let named = |error: Error| error.in_file(name.display());
    let entries = match parse(bytes, request) {
        Ok(Parsed::Other(_)) if want == Want::LevelsIfAny => {
            warnings.take();
            Ok(Vec::new())
        }
        Ok(Parsed::Other(error)) | Err(error) => Err(named(error)),
        Ok(Parsed::Entries(entries)) => {
            Ok(entries.into_iter().map(|entry| Entry { content: entry.content.map_err(named), ..entry }).collect())
        }
    };
    Reading { entries, files: files.into_paths(), warnings: warnings.into_inner(), usage: usage.take() }
}

enum Parsed {
    Entries(Vec<Entry>),
    /// It is well formed and not meant as a level, and this says so.
    Other(Error),
}

fn parse(bytes: &[u8], request: Request) -> Result<Parsed> {
    let is_free_form = FREE_EXTENSIONS.iter().any(|extension| is_named(request.name, extension));
    if request.name.ends_with(PROJECT_FILE) || request.options.project.as_deref() == Some(request.name) {
        return Ok(Parsed::Other(Error::input("this is a project file, not a level; name the maps that it describes")));
    } else if playtest::is_playtest(bytes) {
        return Ok(Parsed::Other(Error::input("this is a playtest, not a level; `replay` reports on it")));
    } else if terrain::is_picture(bytes) {
        if request.want.is_levels() {
            let why = Error::input(format!("this is a picture, not a level; {MAKE_ON_IT}"));
            return if is_free_form { Ok(Parsed::Other(why)) } else { Err(why) };
        }
        request.ignore_layers();
        return request.only(Content::Terrain(terrain::read_picture(bytes)?));
    }
    let text = match decode(bytes) {
        Ok(text) => text,
        Err(why) if is_free_form && request.want == Want::LevelsIfAny => {
            // Notes and tables come in old code pages. Such a file is refused only if its ASCII looks like a level.
            let ascii = Vec::from_iter(bytes.iter().copied().filter(|byte| (1..128).contains(byte)));
            return if matches!(parse(&ascii, request), Ok(Parsed::Other(_))) {
                Ok(Parsed::Other(why))
            } else {
                Err(why)
            };
        }
        Err(why) => return Err(why),
    };
    if text.trim().is_empty() && !editors::is_world(request.name) {
        return Err(Error::input("the file is empty"));
    }
    let parsed = match editors::read(&text, request) {
        Some(entries) => editors_file(entries, &text, request),
        None if request.want == Want::Terrain => plain_terrain(&text, request),
        None if request.want == Want::Drafts => text_draft(&text, request),
        None => match levels(&text, request) {
            Ok(Parsed::Other(why)) if request.want == Want::Anything => {
                // A text that is neither is more likely a faulty level, or a bare map whose game was not named.
                let is_terrain = is_named(request.name, "csv") || terrain::is_moving_ai(&text);
                plain_terrain(&text, request).map_err(|error| if is_terrain { error } else { why })
            }
            parsed @ Ok(Parsed::Other(_)) => parsed,
            parsed => parsed.inspect(|_| request.ignore_layers()),
        },
    };
    match parsed {
        Ok(Parsed::Entries(_)) => parsed,
        _ => check_undamaged(&text, request.name).and(parsed).map_err(|error| error.locate(&text)),
    }
}

fn editors_file(entries: Result<Vec<Entry>>, text: &str, request: Request) -> Result<Parsed> {
    let terrain_alone =
        || Error::input(format!("this map has no objects, not even a start, so it is terrain alone; {MAKE_ON_IT}"));
    let is_terrain = |entry: &Entry| matches!(entry.content, Ok(Content::Terrain(_)));
    match entries {
        // It has an editor's words in it, but not at the top: it may be a schema, or settings.
        Err(why) if is_named(request.name, "json") && editors::is_other_json(text) => Ok(Parsed::Other(why)),
        Ok(mut entries) if request.want.is_levels() => {
            if entries.len() == 1 && is_terrain(&entries[0]) {
                return Ok(Parsed::Other(terrain_alone()));
            }
            entries.iter_mut().filter(|entry| is_terrain(entry)).for_each(|entry| entry.content = Err(terrain_alone()));
            Ok(Parsed::Entries(entries))
        }
        entries => entries.map(Parsed::Entries),
    }
}

fn plain_terrain(text: &str, request: Request) -> Result<Parsed> {
    let ground = match editors::read_tile_table(text, request) {
        Some(ground) => ground?,
        None => terrain::read_text(text).inspect(|_| request.ignore_layers())?,
    };
    request.only(Content::Terrain(ground))
}

fn text_draft(text: &str, request: Request) -> Result<Parsed> {
    let document = match request.game()? {
        _ if is_level_file(text) => Document::parse(text, &request.options.games)?,
        Some(kind) if !editors::is_tile_table(text, request.name) && !terrain::is_moving_ai(text) => {
            match plain_terrain(text, request) {
                Err(_) => Document::parse_map(kind, text)?,
                terrain => return terrain,
            }
        }
        _ => return plain_terrain(text, request),
    };
    request.check_game(document.kind)?;
    request.only(Content::Draft(Box::new(document.draft)))
}

fn levels(text: &str, request: Request) -> Result<Parsed> {
    let (games, wanted) = (&request.options.games, request.game()?);
    let mut importers = games.iter().filter(|kind| wanted.is_none_or(|wanted| *kind == wanted));
    let other = |why: &str| Ok(Parsed::Other(Error::input(why)));
    let read_file = || match read_toml(text, games) {
        Err(why) if is_other_toml(text) => Ok(Parsed::Other(why)),
        level => request.only_level(level?),
    };
    if is_level_file(text) {
        read_file()
    } else if is_named(request.name, "json") && text.trim_start().starts_with('[') {
        other(OTHER_JSON)
    } else if let Some(imports) = importers.find_map(|kind| kind.import(text)) {
        let entry = |Imported { id, name, author, solution, level, .. }: Imported<Level>| {
            let mut header = Header::default();
            (header.name, header.author, header.solution) = (name, author, solution);
            let content = level.map(|level| Content::Level(level.with_header(header)));
            Entry { id, content: content.map_err(|error| error.locate(text)) }
        };
        request
            .pick(imports?, |import| import.id.as_deref())
            .map(|picked| Parsed::Entries(picked.into_iter().map(entry).collect()))
    } else if is_named(request.name, "toml") {
        read_file()
    } else if is_named(request.name, "ldtkl") {
        other("this is one level of an LDtk project; name the project's .ldtk file, with option `level`")
    } else if text.trim_start().starts_with('{') {
        other(OTHER_JSON)
    } else if terrain::is_moving_ai(text) || editors::is_tile_table(text, request.name) {
        other(&format!("this is terrain alone; {MAKE_ON_IT}"))
    } else if let Some(kind) = wanted {
        request.only_level(read_map(kind, text)?)
    } else {
        let games = either(games.iter().filter(|kind| kind.about.has_bare_maps).map(|kind| kind.about.name));
        other(&format!("this is not a level file; if it is a bare map, name its game with option `game` ({games})"))
    }
}

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| key.eq_ignore_ascii_case(known))
}

/// Whether a line gives a value to one of the keys that mark a level file. No bare map has such a line.
fn is_level_file(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().trim_matches(['"', '\''])));
    keys.any(|key| is_among(key, &LEVEL_KEYS))
}

/// Whether it is well-formed TOML with keys of its own at the top, and none that mark a level.
fn is_other_toml(text: &str) -> bool {
    parse_toml(text).is_ok_and(|table| {
        let keys = || table.iter().map(|(key, _)| key);
        !keys().any(|key| is_among(key, &LEVEL_KEYS)) && keys().any(|key| !is_among(key, &OPENING_KEYS))
    })
}

/// Nothing says what a damaged file once was, so it must not pass for another program's.
fn check_undamaged(text: &str, name: &Path) -> Result<()> {
    let mut markers = ["<<<<<<< ", ">>>>>>> "].into_iter().flat_map(|marker| text.match_indices(marker));
    if let Some((origin, _)) = markers.find(|&(at, _)| at == 0 || text[..at].ends_with('\n')) {
        return Err(Error::input_at(origin, "this line marks a merge conflict that was never resolved"));
    }
    if is_named(name, "json") { Json::parse(text, |_| Usage::Skipped).map(drop) } else { Ok(()) }
}

/// Refuses to choose among several levels.
pub fn check_single<'a>(ids: impl ExactSizeIterator<Item = &'a Option<String>>) -> Result<()> {
    match ids.len() {
        1 => Ok(()),
        count => Err(Error::input(format!(
            "the file holds {count} levels; pick one with option `level`: {}",
            name_list(ids.flatten())
        ))),
    }
}

impl Request<'_> {
    pub(crate) fn warn(self, warning: String) {
        let level = self.level.map(|id| format!("Level {id}: ")).unwrap_or_default();
        self.warnings.borrow_mut().push(printable(&(level + &warning)));
    }

    /// `advice` is a phrase that says how to name the walls.
    pub(crate) fn warn_if_nearly_solid(self, walls: &BitGrid, advice: &str) {
        let (count, area) = (walls.count(), walls.size().area());
        if count * 100 > area * NEARLY_SOLID_PERCENT {
            self.warn(format!("Nearly all of this map is wall ({count} of {area} cells); {advice}."));
        }
    }

    pub(crate) fn ignore_layers(self) {
        if self.options.project.is_some() {
            self.warn("This is no Tiled or LDtk file, so option `project` has no effect.".to_owned());
        }
        if !self.options.wall_layers().is_empty() {
            self.warn("This kind of file has no layers, so option `walls` has no effect.".to_owned());
        }
    }

    /// Whether the maps of a file that has several are one level.
    pub(crate) fn joins_maps(self) -> bool {
        self.project.is_some_and(|it| it.is_world)
            && self.options.level.is_none()
            && ![Want::Terrain, Want::Drafts].contains(&self.want)
    }

    pub(crate) fn game(self) -> Result<Option<&'static GameKind>> {
        self.options.game.as_deref().map(|name| self.options.games.get(name)).transpose()
    }

    /// Refuses a level of another game than the one that was asked for.
    pub(crate) fn check_game(self, found: &GameKind) -> Result<()> {
        let Some(wanted) = self.game()?.filter(|wanted| *wanted != found) else { return Ok(()) };
        Err(Error::input(format!(
            "option `game` is {}, but this is a level of {}",
            wanted.about.name, found.about.name
        )))
    }

    /// All the levels, or the one that was asked for.
    pub(crate) fn pick<T>(self, mut levels: Vec<T>, id: impl Fn(&T) -> Option<&str>) -> Result<Vec<T>> {
        if let Some(wanted) = self.options.level.as_deref().map(str::trim) {
            if levels.iter().all(|level| id(level) != Some(wanted)) {
                let hint = suggestion(wanted, levels.iter().filter_map(&id));
                let hint =
                    if hint.is_empty() { "; option `level` is for files that hold several levels" } else { &hint };
                return Err(Error::input(format!("there is no level `{wanted}` here{hint}")));
            }
            levels.retain(|level| id(level) == Some(wanted));
        }
        if levels.is_empty() { Err(Error::input("the file holds no levels")) } else { Ok(levels) }
    }

    /// The entries of a kind of file that holds one map.
    pub(crate) fn single(self, content: Content) -> Result<Vec<Entry>> {
        if let Content::Level(_) = content {
            return self.pick(vec![Entry { id: None, content: Ok(content) }], |_| None);
        }
        if self.options.level.is_some() {
            self.warn("This kind of file holds one map, so option `level` has no effect.".to_owned());
        }
        if self.options.game.is_some() && self.want != Want::Drafts {
            self.warn("This is terrain alone, so option `game` has no effect.".to_owned());
        }
        Ok(vec![Entry { id: None, content: Ok(content) }])
    }

    fn only_level(self, level: Level) -> Result<Parsed> {
        self.check_game(level.kind())?;
        self.only(Content::Level(level))
    }

    fn only(self, content: Content) -> Result<Parsed> {
        self.single(content).map(Parsed::Entries)
    }
}
