//! From an editor's objects and properties to a checked level.
//!
//! A real map also holds the developer's own objects and properties. They are left out with a warning, so that a
//! misspelt door cannot pass unseen.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::sheet::blank_draft;
use crate::error::{Error, Problems, Result, plural, printable, suggestion};
use crate::formats::ReadOptions;
use crate::game::{Brush, Draft, Placement, Thing};
use crate::games::{GameKind, game_kind, game_kinds};
use crate::grid::{Direction, LinkMap, Pos, Size};
use crate::level::{Header, Level};
use crate::render::pixels::sheet::is_linked;
use crate::terrain::Terrain;
use crate::text::{Fields, Node, Table, Value};

/// The most things in a map that is read.
const MOST_THINGS: usize = 1_000_000;
const HEADER_KEYS: [&str; 5] = ["game", "name", "author", "solution", "recipe"];
/// How many names a warning lists.
const MOST_LISTED: usize = 8;

/// Later properties replace earlier ones of the same name.
pub(super) type Properties = Vec<(String, Node)>;

pub(super) struct Import {
    kind: &'static GameKind,
    /// Whether the map names its game, and so is meant to follow our conventions.
    is_ours: bool,
    header: Header,
    draft: Draft,
    brushes: Vec<Brush>,
    /// Brushes by the exact label, by the label's words, and the first of each kind.
    by_label: HashMap<String, usize>,
    by_words: HashMap<String, usize>,
    by_kind: HashMap<String, usize>,
    passed_over: BTreeSet<String>,
    problems: Problems,
    pub(super) notes: Vec<String>,
}

/// `SmallKey`, `small_key` and `Small key` are all `small-key`.
fn words(text: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        if letter.is_alphanumeric() {
            let starts_a_word = !last.is_alphanumeric() || (last.is_lowercase() && letter.is_uppercase());
            words.extend((starts_a_word && !words.is_empty()).then_some('-').into_iter().chain(letter.to_lowercase()));
        }
        last = letter;
    }
    words
}

fn table(properties: impl IntoIterator<Item = (String, Node)>) -> Table {
    let (mut places, mut kept) = (HashMap::new(), Properties::new());
    for (key, node) in properties {
        let key = if key.eq_ignore_ascii_case("color") { "colour".to_owned() } else { key.trim().to_ascii_lowercase() };
        let place = *places.entry(key.clone()).or_insert(kept.len());
        if place == kept.len() { kept.push((key, node)) } else { kept[place].1 = node }
    }
    let mut table = Table::new();
    kept.into_iter().for_each(|(key, node)| table.push(key, node));
    table
}

fn listed(names: &BTreeSet<String>) -> String {
    let shown = names.iter().take(MOST_LISTED).map(|name| format!("`{}`", &name[..name.floor_char_boundary(40)]));
    let rest = names.len().checked_sub(MOST_LISTED + 1).map(|rest| format!("{} more", rest + 1));
    printable(&Vec::from_iter(shown.chain(rest)).join(", "))
}

/// The map's own game, else that of `--game`, else the first in the registry. Also says whether the map named it.
fn choose_game(header: &Fields, options: &ReadOptions) -> Result<(&'static GameKind, bool)> {
    let wanted = options.game.as_deref().map(game_kind).transpose()?;
    let fallback = || wanted.or(game_kinds().next()).ok_or_else(|| Error::input("no game is built in"));
    let Some(field) = header.get("game") else { return Ok((fallback()?, false)) };
    let name = field.text().unwrap_or_default();
    match (game_kind(name), wanted) {
        (Ok(kind), Some(wanted)) if !std::ptr::eq(kind, wanted) => {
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
        let is_header =
            |(key, _): &(String, Node)| HEADER_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key.trim()));
        let (header, settings): (Properties, Properties) = properties.into_iter().partition(is_header);
        let (header, problems) = (table(header), Problems::default());
        let header = Fields::new(&header, origin, &problems);
        let ((kind, is_ours), header) = (choose_game(&header, options)?, Header::read(&header));
        let draft = Draft { properties: table(settings), origin, ..blank_draft(kind.about.look) };
        let brushes = (kind.palette)(&draft);
        let index =
            |key: fn(&Brush) -> String| brushes.iter().enumerate().rev().map(|(at, brush)| (key(brush), at)).collect();
        let (by_label, by_words) = (index(|brush| brush.label.clone()), index(|brush| words(&brush.label)));
        let by_kind = index(|brush| brush.thing.kind.clone());
        let (passed_over, notes) = Default::default();
        Ok(Self { kind, is_ours, header, draft, brushes, by_label, by_words, by_kind, passed_over, problems, notes })
    }

    fn labelled(&self, label: &str) -> Option<&Thing> {
        let index = self.by_label.get(label.trim()).or_else(|| self.by_words.get(&words(label)))?;
        Some(&self.brushes[*index].thing)
    }

    /// Not every kind has a brush, but the game can draw them all.
    fn kind_called(&self, text: &str) -> Option<Thing> {
        let thing = Thing::new(words(text), Pos::default());
        let is_known = self.by_kind.contains_key(&thing.kind) || !(self.kind.sprite)(&thing).is_unknown();
        is_known.then_some(thing)
    }

    /// A thing of a known kind, with what the object's name adds: `a` or `key a` for a key.
    fn named(&self, bare: Thing, name: &str) -> Thing {
        let is_same_kind = |thing: &&Thing| thing.kind == bare.kind;
        let labelled = self.labelled(name).filter(is_same_kind);
        if let Some(thing) = labelled.or_else(|| self.labelled(&format!("{} {name}", bare.kind)).filter(is_same_kind)) {
            return thing.clone();
        }
        let first = self.by_kind.get(&bare.kind).and_then(|&index| self.brushes[index].thing.properties.iter().next());
        // "red key" and "Key red" both say "red".
        let kind_words: Vec<&str> = bare.kind.split('-').collect();
        let rest = name.split([' ', '_']).filter(|word| !kind_words.contains(&word.to_lowercase().as_str()));
        match (first, Vec::from_iter(rest).join(" ").trim()) {
            (Some((key, Value::Text(_))), rest) if !rest.is_empty() => bare.with(key, rest),
            _ => bare,
        }
    }

    /// The thing that an object stands for, by its class or else its name. Its own properties come before all else.
    pub(super) fn recognise(
        &self,
        class: &str,
        name: &str,
        properties: &Properties,
        origin: Option<usize>,
    ) -> Option<Thing> {
        let by_class =
            || self.kind_called(class).map(|bare| self.named(bare, name)).or_else(|| self.labelled(class).cloned());
        let model = by_class().or_else(|| self.labelled(name).cloned()).or_else(|| self.kind_called(name))?;
        let implied =
            model.properties.iter().map(|(key, value)| (key.to_owned(), Node { origin, ..value.clone().into() }));
        let properties = table(implied.chain(properties.iter().cloned()));
        Some(Thing { properties, origin, kind: model.kind, at: model.at })
    }

    /// Notes an object that `recognise` did not know.
    pub(super) fn pass_over(&mut self, class: &str, name: &str, origin: Option<usize>) {
        let called = [class, name, "(no class or name)"].into_iter().find(|text| !text.trim().is_empty()).unwrap_or("");
        let kinds = || self.brushes.iter().map(|brush| brush.thing.kind.as_str());
        let is_slip = |kind: &str| called.len() <= kind.len() + 1 && strsim::osa_distance(&words(called), kind) <= 1;
        if self.is_ours && !self.passed_over.contains(called) && kinds().any(is_slip) {
            self.problems.add(origin, format!("unknown class `{called}`{}", suggestion(called, kinds())));
        }
        self.passed_over.insert(called.to_owned());
    }

    /// Whether a level has just one such thing, however large its object is drawn.
    pub(super) fn is_single(&self, thing: &Thing) -> bool {
        let placement = self.by_kind.get(&thing.kind).map(|&index| self.brushes[index].placement);
        placement != Some(Placement::Alone)
    }

    /// Whether the thing fills its cell, as a door does.
    pub(super) fn is_solid(&self, thing: &Thing) -> bool {
        (self.kind.sprite)(thing).solid
    }

    pub(super) fn add(&mut self, thing: &Thing, at: Pos) -> Result<()> {
        if self.draft.things.len() == MOST_THINGS {
            return Err(Error::input_at(
                thing.origin,
                format!("the map has more than the limit of {MOST_THINGS} things"),
            ));
        }
        self.draft.things.push(Thing { at, ..thing.clone() });
        Ok(())
    }

    pub(super) fn finish(self, ground: Terrain) -> Result<Level> {
        let Self { kind, header, draft, passed_over, problems, mut notes, .. } = self;
        let ground = if is_linked(kind.about.look) { Terrain::Links(ground.into_links()) } else { ground };
        let game = (kind.from_draft)(&Draft { ground, ..draft }, &problems);
        let game_name = kind.about.name;
        if !passed_over.is_empty() {
            notes.push(format!(
                "These objects mean nothing in {game_name} and were left out: {}.",
                listed(&passed_over)
            ));
        }
        Ok(Level::from_parts(problems.finish(game)?, header))
    }
}

/// Nodes, each with the links that its own tile shows. A link needs the tiles at both its ends.
pub(super) struct LinkTiles {
    map: LinkMap,
    bits: Vec<u8>,
}

impl LinkTiles {
    pub(super) fn new(size: Size) -> Self {
        Self { map: LinkMap::new(size), bits: vec![0; size.area() as usize] }
    }

    pub(super) fn set(&mut self, at: Pos, bits: u8) {
        if self.map.size().contains(at) {
            self.map.add_node(at);
            self.bits[self.map.size().index(at)] = bits;
        }
    }

    pub(super) fn finish(self, notes: &mut Vec<String>) -> Terrain {
        let Self { mut map, bits } = self;
        let size = map.size();
        let shows = |at: Pos, way: Direction| size.contains(at) && bits[size.index(at)] >> way as u8 & 1 == 1;
        let (mut loose, mut first) = (0, None);
        for at in size.cells().filter(|&at| bits[size.index(at)] != 0) {
            for way in Direction::ALL.into_iter().filter(|&way| shows(at, way)) {
                if shows(at.step(way), way.opposite()) {
                    map.set_link(at, way, true);
                } else {
                    (loose, first) = (loose + 1, first.or(Some((at, way.name()))));
                }
            }
        }
        notes.extend(first.map(|(at, way)| {
            format!("Left out {} drawn from one end only; the first goes {way} from {at}.", plural(loose, "link"))
        }));
        Terrain::Links(map)
    }
}
