//! The level file: the keys common to all games, round a game's draft.

use super::Level;
use super::replay::move_words;
use crate::error::{Error, Problems, Result, either, suggestion};
use crate::game::{Draft, GameKind, Registry};
use crate::text::{Fields, Node, Table, Value, check_toml_size, parse_toml, revise_toml, tidy, to_toml};

/// The version of the level file that is written, and the newest that is read.
const FORMAT: i64 = 1;
/// The most moves in a stored solution.
const MAX_MOVES: usize = 10_000_000;

/// What a level file holds besides the level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Header {
    pub name: Option<String>,
    pub author: Option<String>,
    pub solution: Option<Vec<String>>,
    pub recipe: Option<String>,
}

impl Header {
    /// Reads the keys that all level files share.
    pub fn read(file: &Fields) -> Self {
        let text = |key| file.get(key).and_then(|field| field.text()).map(str::to_owned);
        let solution = file.get("solution").and_then(|field| {
            let parts = if matches!(field.node.value, Value::List(_)) { field.list()? } else { vec![field] };
            let texts: Vec<&str> = parts.into_iter().filter_map(|part| part.text()).collect();
            let words = || texts.iter().flat_map(|text| move_words(text));
            if words().nth(MAX_MOVES).is_some() {
                return field.reject(format!("a solution has at most {MAX_MOVES} moves"));
            }
            Some(words().map(str::to_owned).collect())
        });
        Self { name: text("name"), author: text("author"), solution, recipe: text("recipe") }
    }

    /// Adds the keys that have values.
    pub fn write(&self, file: &mut Table) {
        let solution = self.solution.as_ref().map(|moves| moves.join(" "));
        for (key, text) in
            [("name", &self.name), ("author", &self.author), ("solution", &solution), ("recipe", &self.recipe)]
        {
            if let Some(text) = text {
                file.push(key, text.as_str());
            }
        }
    }
}

/// A level file whose level may be unfinished.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Document {
    pub kind: &'static GameKind,
    pub header: Header,
    pub draft: Draft,
}

impl Document {
    /// The document that holds a level. It fails for a level that cannot be stored.
    pub fn of(level: &Level) -> Result<Self> {
        level.kind().editor()?;
        level.game.storable()?;
        Ok(Self { kind: level.kind(), header: level.header.clone(), draft: level.draft() })
    }

    /// Reads a level file without asking that its level be finished.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self> {
        let (text, problems) = (tidy(text), Problems::default());
        let document = parse_toml(&text).and_then(|file| Self::read(&file, registry, &problems));
        document.and_then(|document| problems.finish(document)).map_err(|error| error.locate(&text))
    }

    /// Reads a bare map of a game in the same way.
    pub fn parse_map(kind: &'static GameKind, map: &str) -> Result<Self> {
        let (map, problems) = (tidy(map), Problems::default());
        let document = bare_map_file(kind, &map).and_then(|file| Self::read(&file, &Registry::of_one(kind), &problems));
        document.and_then(|document| problems.finish(document)).map_err(|error| error.locate(&map))
    }

    /// Checks the draft. The problems have no lines: for those, give this document's text to [`read_toml`].
    pub fn to_level(&self) -> Result<Level> {
        let problems = Problems::default();
        let level = self.kind.check_draft(&self.draft, &problems);
        Ok(problems.finish(level)?.with_header(self.header.clone()))
    }

    /// The text of a new file.
    pub fn to_toml(&self) -> String {
        to_toml(&self.table())
    }

    /// The `typed` text of a level file, changed to hold this document. Its comments are kept, and so is the
    /// spelling of whatever has not changed.
    pub fn revise(&self, typed: &str) -> String {
        let (typed, wanted, registry) = (tidy(typed), self.table(), Registry::of_one(self.kind));
        let lightly = || {
            let kept =
                keeping_unchanged(&parse_toml(&typed).ok()?, &Self::parse(&typed, &registry).ok()?.table(), &wanted);
            let revised = revise_toml(&typed, &kept);
            // A key that is kept can depend on one that changed, as a robot's table does on the map.
            (Self::parse(&revised, &registry).ok()?.table() == wanted).then_some(revised)
        };
        lightly().unwrap_or_else(|| revise_toml(&typed, &wanted))
    }

    fn table(&self) -> Table {
        let mut file = Table::new().with("format", FORMAT).with("game", self.kind.about.name);
        self.header.write(&mut file);
        file.append(self.kind.write_draft(&self.draft));
        file
    }

    /// Gives `Ok(None)` only after adding a problem.
    fn read(table: &Table, registry: &Registry, problems: &Problems) -> Result<Option<Self>> {
        let file = Fields::new(table, Some(0), problems);
        if let Some(field) = file.get("format")
            && let Some(version) = field.integer(1..=i64::from(u32::MAX))
            && version > FORMAT
        {
            let message =
                format!("this file has format {version}, and this Gridwright reads up to {FORMAT}: upgrade to open it");
            return Err(Error::input_at(field.origin(), message));
        }
        let names = || registry.iter().map(|kind| kind.about.name);
        let Some(field) = file.get("game") else {
            return Err(Error::input_at(0, format!("the key `game` is missing; it must be {}", either(names()))));
        };
        let Some(name) = field.text() else { return Ok(None) };
        let Ok(kind) = registry.get(name) else {
            return Ok(field.reject(format!("unknown game `{name}`{}", suggestion(name, names()))));
        };
        let header = Header::read(&file);
        let draft = (kind.editor()?.read_draft)(&file);
        file.finish();
        Ok(draft.map(|draft| Self { kind, header, draft }))
    }
}

/// `after`, but with the user's own form of each key whose written form is the same in `before`.
fn keeping_unchanged(typed: &Table, before: &Table, after: &Table) -> Table {
    let unchanged = |key: &str| before.get(key) == after.get(key);
    let mut kept = Table::new();
    for (key, value) in typed.iter().filter(|(key, _)| unchanged(&key.to_ascii_lowercase())) {
        kept.push(key, value.clone());
    }
    for (key, value) in after.iter().filter(|(key, _)| !unchanged(key)) {
        kept.push(key, value.clone());
    }
    kept
}

/// Reads the text of a level file. The error holds every problem found, each at its line.
pub fn read_toml(text: &str, registry: &Registry) -> Result<Level> {
    let text = tidy(text);
    parse_toml(&text).and_then(|file| read_table(&file, registry)).map_err(|error| error.locate(&text))
}

/// Reads a bare map of a game: the text that a level file would have under `map`.
pub fn read_map(kind: &'static GameKind, map: &str) -> Result<Level> {
    let map = tidy(map);
    read_table(&bare_map_file(kind, &map)?, &Registry::of_one(kind)).map_err(|error| error.locate(&map))
}

fn bare_map_file(kind: &GameKind, map: &str) -> Result<Table> {
    let name = kind.about.name;
    if !kind.about.has_bare_maps {
        return Err(Error::input(format!("a level of {name} needs more than a map, so it must be a TOML file")));
    }
    let node = Node { value: map.into(), origin: Some(0), verbatim_origin: Some(0) };
    Ok(Table::new().with("game", name).with("map", node))
}

fn read_table(file: &Table, registry: &Registry) -> Result<Level> {
    let problems = Problems::default();
    let level = Document::read(file, registry, &problems)?
        .and_then(|Document { kind, header, draft }| Some(kind.check_draft(&draft, &problems)?.with_header(header)));
    problems.finish(level)
}

impl Level {
    /// The text of a level file. It fails for a game that has no files, for an adventure with items defined in Rust,
    /// and for a level so large that the file could not be read again.
    pub fn to_toml(&self) -> Result<String> {
        let text = Document::of(self)?.to_toml();
        check_toml_size(&text).map(|()| text)
    }
}
