//! From an editor's objects and properties to a checked level.
//!
//! A real map also holds the developer's own objects and properties. They are left out with a warning, so that a
//! misspelt door cannot pass unseen.

use std::cell::Cell;
use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::json::parse_setting;
use super::palette::{Palette, words};
use super::properties::{JSON_SUFFIX, weight};
use super::sheet::blank_draft;
use crate::error::{Error, Problems, Result, is_slip, printable, suggestion};
use crate::formats::ReadOptions;
use crate::game::GameKind;
use crate::game::{Draft, Placement, Thing};
use crate::grid::Pos;
use crate::level::{Header, Level};
use crate::render::pixels::sheet::is_linked;
use crate::text::{Fields, Node, Table, Value};
use gridwright_core::terrain::Terrain;

/// The most things in a map that is read.
const MAX_THINGS: usize = 1_000_000;
/// The most that all things' properties may weigh. Things inherit them, so a small file can ask for many copies.
pub(super) const MAX_PROPERTY_BYTES: u64 = 256 << 20;
/// The most JSON text in all the properties of a level.
const MAX_JSON_BYTES: usize = 16 << 20;
pub(super) const TERRAIN_ALONE: &str =
    "this map has no objects, not even a start, so it is terrain alone; `make GAME --terrain FILE` makes a level on it";
const HEADER_KEYS: [&str; 5] = ["game", "name", "author", "solution", "recipe"];
/// How many names a warning lists.
const MAX_LISTED: usize = 8;

/// Later properties replace earlier ones of the same name.
pub(super) type Properties = Vec<(String, Node)>;

pub(super) struct Import {
    kind: &'static GameKind,
    /// Whether the map names its game, and so is meant to follow our conventions.
    is_ours: bool,
    header: Header,
    draft: Draft,
    palette: Palette,
    passed_over: BTreeSet<String>,
    intake: Intake,
    property_bytes: u64,
    pub(super) notes: Vec<String>,
}

/// Turns an editor's properties into a draft's, and gathers what is wrong with the level.
struct Intake {
    problems: Problems,
    json_bytes: Cell<usize>,
}

impl Intake {
    fn table(&self, properties: impl IntoIterator<Item = (String, Node)>) -> Table {
        let (mut places, mut kept) = (HashMap::new(), Properties::new());
        for (key, node) in properties {
            let (key, node) = self.expanded(key.trim().to_ascii_lowercase(), node);
            let key = if key == "color" { "colour".to_owned() } else { key };
            let place = *places.entry(key.clone()).or_insert(kept.len());
            if place == kept.len() { kept.push((key, node)) } else { kept[place].1 = node }
        }
        let mut table = Table::new();
        kept.into_iter().for_each(|(key, node)| table.push(key, node));
        table
    }

    /// Undoes `flatten` for one property.
    fn expanded(&self, key: String, node: Node) -> (String, Node) {
        let (Some(name), Value::Text(text)) = (key.strip_suffix(JSON_SUFFIX), &node.value) else { return (key, node) };
        self.json_bytes.set(self.json_bytes.get().saturating_add(text.len()));
        let cause = match (self.json_bytes.get() <= MAX_JSON_BYTES).then(|| parse_setting(text)) {
            Some(Ok(json)) => return (name.to_owned(), json.to_node(node.origin)),
            Some(Err(error)) => error.problems()[0].message().to_owned(),
            None => format!("past the limit of {} MiB of JSON in a level's properties", MAX_JSON_BYTES >> 20),
        };
        self.problems.add(node.origin, format!("the property `{key}` is {cause}"));
        (key, node)
    }
}

fn listed(names: &BTreeSet<String>) -> String {
    let shown = names.iter().take(MAX_LISTED).map(|name| format!("`{}`", &name[..name.floor_char_boundary(40)]));
    let rest = names.len().checked_sub(MAX_LISTED + 1).map(|rest| format!("{} more", rest + 1));
    printable(&Vec::from_iter(shown.chain(rest)).join(", "))
}

/// The map's own game, else that of `--game`, else the first in the registry. Also says whether the map named it.
fn choose_game(header: &Fields, options: &ReadOptions) -> Result<(&'static GameKind, bool)> {
    let wanted = options.game.as_deref().map(|name| options.games.get(name)).transpose()?;
    let fallback = || wanted.or(options.games.iter().next()).ok_or_else(|| Error::input("no game is built in"));
    let Some(field) = header.get("game") else { return Ok((fallback()?, false)) };
    let name = field.text().unwrap_or_default();
    match (options.games.get(name), wanted) {
        (Ok(kind), Some(wanted)) if kind != wanted => {
            Err(Error::input(format!("--game is {}, but this is a level of {}", wanted.about.name, kind.about.name)))
        }
        (Ok(kind), _) => Ok((kind, true)),
        // The developer's own property, by the same name.
        (Err(_), _) if wanted.is_some() || options.walls.is_some() => Ok((fallback()?, false)),
        (Err(error), _) => Err(Error::input_at(field.origin(), error.problems()[0].message())),
    }
}

impl Import {
    /// Starts from the properties of the whole map, which stands at `origin`.
    pub(super) fn new(properties: Properties, origin: Option<usize>, options: &ReadOptions) -> Result<Self> {
        let intake = Intake { problems: Problems::among_foreign_keys(), json_bytes: Cell::new(0) };
        let is_header = |(key, _): &(String, Node)| {
            let key = key.trim().trim_end_matches(JSON_SUFFIX);
            HEADER_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
        };
        let (header, settings): (Properties, Properties) = properties.into_iter().partition(is_header);
        let header = intake.table(header);
        let header = Fields::new(&header, origin, &intake.problems);
        let ((kind, is_ours), header) = (choose_game(&header, options)?, Header::read(&header));
        let draft = Draft { properties: intake.table(settings), origin, ..blank_draft(kind.about.look) };
        let (palette, (passed_over, notes, property_bytes)) = (Palette::new(kind, &draft), Default::default());
        Ok(Self { kind, is_ours, header, draft, palette, passed_over, intake, property_bytes, notes })
    }

    /// The thing that an object stands for, by its class or else its name. Its own properties come before all else.
    pub(super) fn recognise(
        &self,
        class: &str,
        name: &str,
        properties: &Properties,
        origin: Option<usize>,
    ) -> Option<Thing> {
        let model = self.palette.model(class, name)?;
        let implied =
            model.properties.iter().map(|(key, value)| (key.to_owned(), Node { origin, ..value.clone().into() }));
        let properties = self.intake.table(implied.chain(properties.iter().cloned()));
        Some(Thing { properties, origin, kind: model.kind, at: model.at })
    }

    pub(super) fn knows(&self, class: &str, name: &str) -> bool {
        self.palette.model(class, name).is_some()
    }

    /// Notes an object that `recognise` did not know.
    pub(super) fn pass_over(&mut self, class: &str, name: &str, origin: Option<usize>) {
        let called = [class, name, "(no class or name)"].into_iter().find(|text| !text.trim().is_empty()).unwrap_or("");
        let kinds = || self.palette.kinds();
        if self.is_ours && !self.passed_over.contains(called) && kinds().any(|kind| is_slip(&words(called), kind)) {
            self.intake.problems.add(origin, format!("unknown class `{called}`{}", suggestion(called, kinds())));
        }
        self.passed_over.insert(called.to_owned());
    }

    /// Whether an object stands for one such thing, however large it is drawn.
    pub(super) fn is_single(&self, thing: &Thing) -> bool {
        self.palette.first_of(&thing.kind).is_none_or(|brush| brush.placement != Placement::Alone)
    }

    /// Whether the thing fills its cell, as a door does.
    pub(super) fn is_solid(&self, thing: &Thing) -> bool {
        self.kind.sprite(thing).solid
    }

    pub(super) fn add(&mut self, thing: &Thing, at: Pos) -> Result<()> {
        self.property_bytes += thing.properties.iter().map(|(name, value)| weight(name, value)).sum::<u64>();
        if self.draft.things.len() == MAX_THINGS || self.property_bytes > MAX_PROPERTY_BYTES {
            let most = MAX_PROPERTY_BYTES >> 20;
            let message = format!("the limits are {MAX_THINGS} things in a map, with {most} MiB of properties");
            return Err(Error::input_at(thing.origin, message));
        }
        self.draft.things.push(Thing { at, ..thing.clone() });
        Ok(())
    }

    pub(super) fn finish(self, ground: Terrain) -> Result<Level> {
        if !self.is_ours && self.draft.things.is_empty() && self.passed_over.is_empty() {
            return Err(Error::input(TERRAIN_ALONE));
        }
        let Self { kind, header, draft, passed_over, intake: Intake { problems, .. }, mut notes, .. } = self;
        let ground = if is_linked(kind.about.look) { Terrain::Links(ground.into_links()) } else { ground };
        let game = kind.check_draft(&Draft { ground, ..draft }, &problems);
        let game_name = kind.about.name;
        for (what, names) in [("objects", passed_over), ("properties", problems.take_foreign_keys())] {
            if !names.is_empty() {
                notes.push(format!("These {what} mean nothing in {game_name} and were left out: {}.", listed(&names)));
            }
        }
        Ok(problems.finish(game)?.with_header(header).with_basis(Default::default(), notes))
    }
}
