//! From an editor's objects and properties to a checked level.
//!
//! A real map also holds the developer's own objects and properties. They are left out and reported, so that a
//! misspelt door cannot pass unseen.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use gridwright_core::error::{Problems, is_slip, suggestion};
use gridwright_core::game::{Controls, Draft, GameKind, Thing};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::level::{Basis, Header, name_list};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::json::{Json, Usage, located};
use gridwright_core::text::{Fields, Node, Table, Value};
use gridwright_core::{Error, Result};
use hashbrown::HashMap;

use super::conventions::{EXIT_KINDS, PLAIN_PREFIX, START_KINDS, named_solid, words};
use super::drawn::Label;
pub(super) use super::palette::Extent;
use super::palette::Palette;
use super::properties::{JSON_SUFFIX, weight};
use super::sheet::blank_draft;
use crate::read::{Content, Request, Want};
use crate::render::pixels::sheet::is_linked;

/// The most things in a map that is read.
const MAX_THINGS: usize = 1_000_000;
/// The most that all things' properties may weigh. Things inherit them, so a small file can ask for many copies.
const MAX_PROPERTY_BYTES: u64 = 256 << 20;
/// The most JSON text in all the properties of a level.
const MAX_JSON_BYTES: usize = 16 << 20;
pub(super) const HEADER_KEYS: [&str; 5] = ["game", "name", "author", "solution", "recipe"];
/// How many large things are named one by one.
const MAX_LARGE_THINGS: usize = 8;

/// Later properties replace earlier ones of the same name.
pub(super) type Properties = Vec<(String, Node)>;

/// An editor's own words, for advice about its files.
pub(super) struct Terms {
    /// It comes before the name of a kind.
    pub(super) thing: &'static str,
    pub(super) wall_layer: &'static str,
    pub(super) mark_floor: &'static str,
}

/// The thing that a tile or an object stands for.
pub(super) struct Recognised {
    thing: Thing,
    pub(super) extent: Extent,
    /// What the map calls it.
    title: String,
    /// 0 if it is called by its kind. A usual name has a higher rank, and counts only where no lower one is used.
    rank: usize,
    is_guess: bool,
    /// Whether it is wall if its usual name does not count.
    pub(super) is_solid: bool,
}

/// Where a thing is drawn.
#[derive(Default)]
pub(super) struct Footprint {
    /// The cell that it stands on.
    pub(super) foot: Pos,
    /// All that it covers. None means just its foot.
    pub(super) cells: Vec<Pos>,
    /// Pairs of cells that it runs between. It takes one of each.
    pub(super) edges: Vec<(Pos, Pos)>,
}

pub(super) struct Import<'a> {
    request: Request<'a>,
    terms: &'static Terms,
    kind: &'static GameKind,
    /// Whether the map names its game, and so is meant to follow our conventions.
    is_ours: bool,
    header: Header,
    draft: Draft,
    palette: Palette,
    intake: Intake,
    /// The things, which are placed once the walls are known.
    pending: Vec<(Rc<Recognised>, Footprint)>,
    unknown_objects: BTreeSet<String>,
    unknown_tiles: BTreeSet<String>,
    /// The titles of all that `recognise` knew.
    known: BTreeSet<String>,
    inherited_bytes: u64,
    pub(super) basis: Basis,
    pub(super) warnings: Vec<String>,
}

/// Turns an editor's properties into a draft's, and gathers what is wrong with the level.
struct Intake {
    problems: Problems,
    json_bytes: usize,
}

impl Intake {
    fn table(&mut self, properties: impl IntoIterator<Item = (String, Node)>) -> Table {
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
    fn expanded(&mut self, key: String, node: Node) -> (String, Node) {
        let (Some(name), Value::Text(text)) = (key.strip_suffix(JSON_SUFFIX), &node.value) else { return (key, node) };
        self.json_bytes = self.json_bytes.saturating_add(text.len());
        let cause = match (self.json_bytes <= MAX_JSON_BYTES).then(|| Json::parse(text, |_| Usage::Values)) {
            Some(Ok(json)) => return (name.to_owned(), json.to_node(node.origin)),
            Some(Err(error)) => error.problems()[0].message().to_owned(),
            None => format!("past the limit of {} MiB of JSON in a level's properties", MAX_JSON_BYTES >> 20),
        };
        self.problems.add(node.origin, format!("the property `{key}` is {cause}"));
        (key, node)
    }
}

/// The map's own game, else that of the options, else the first in the registry. Also says whether the map named it.
fn choose_game(header: &Fields, request: Request) -> Result<(&'static GameKind, bool)> {
    let (registry, wanted) = (&request.options.games, request.game()?);
    let fallback = || wanted.or(registry.iter().next()).ok_or_else(|| Error::input("the registry has no game"));
    let Some(field) = header.get("game") else { return Ok((fallback()?, false)) };
    match registry.get(field.text().unwrap_or_default()) {
        Ok(kind) => request.check_game(kind).map(|()| (kind, true)),
        // The developer's own property, by the same name.
        Err(_) if wanted.is_some() || !request.options.wall_layers().is_empty() => Ok((fallback()?, false)),
        Err(error) => Err(Error::input_at(field.origin(), error.problems()[0].message())),
    }
}

fn over_limit(origin: Option<usize>) -> Error {
    let most = MAX_PROPERTY_BYTES >> 20;
    Error::input_at(origin, format!("the limits are {MAX_THINGS} things in a map, with {most} MiB of properties"))
}

/// Whether the cells, in reading order, are an unbroken line with wall on both sides.
fn is_corridor(cells: &[Pos], is_wall: impl Fn(Pos) -> bool) -> bool {
    [(Direction::East, Direction::North), (Direction::South, Direction::East)].into_iter().any(|(along, side)| {
        cells.windows(2).all(|pair| pair[0].step(along) == pair[1])
            && cells.iter().all(|at| is_wall(at.step(side)) && is_wall(at.step(side.opposite())))
    })
}

fn note(names: &mut BTreeSet<String>, name: &str) -> bool {
    !names.contains(name) && names.insert(name.to_owned())
}

impl<'a> Import<'a> {
    /// Starts from the label of the whole map.
    pub(super) fn new(
        Label { properties, origin, .. }: Label,
        terms: &'static Terms,
        request: Request<'a>,
    ) -> Result<Self> {
        let mut intake = Intake { problems: Problems::among_foreign_keys(), json_bytes: 0 };
        let is_header = |(key, _): &(String, Node)| {
            let key = key.trim().trim_end_matches(JSON_SUFFIX);
            HEADER_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
        };
        let properties = properties.into_iter().filter(|_| request.want != Want::Terrain);
        let (header, settings): (Properties, Properties) = properties.partition(is_header);
        let (header, properties) = (intake.table(header), intake.table(settings));
        let header = Fields::new(&header, origin, &intake.problems);
        let ((kind, is_ours), header) = (choose_game(&header, request)?, Header::read(&header));
        let draft = blank_draft(kind.about.look).filled(Vec::new(), properties, origin);
        let (pending, unknown_objects, unknown_tiles, known, inherited_bytes, basis, warnings) = Default::default();
        let palette = Palette::new(kind, &draft);
        Ok(Self {
            request,
            terms,
            kind,
            is_ours,
            header,
            draft,
            palette,
            intake,
            pending,
            unknown_objects,
            unknown_tiles,
            known,
            inherited_bytes,
            basis,
            warnings,
        })
    }

    /// The thing that a label stands for, by its class or else its name. Its own properties come before all else.
    pub(super) fn recognise(&mut self, label: &Label) -> Result<Option<Recognised>> {
        let Label { class, name, properties, origin } = label;
        let weights = properties.iter().map(|(key, node)| weight(key, &node.value));
        self.inherited_bytes += weights.sum::<u64>() + (class.len() + name.len()) as u64;
        if self.inherited_bytes > MAX_PROPERTY_BYTES {
            return Err(over_limit(*origin));
        }
        // A wall called `end` is still a wall.
        let name = if named_solid(class).is_some() { "" } else { name };
        let model = self.palette.model(class, name).map(|model| (model, 0, label.title()));
        let Some((mut thing, rank, title)) = model.or_else(|| self.palette.stand_in(class, name)) else {
            return Ok(None);
        };
        let implied = thing.properties.iter().map(|(key, value)| (key.to_owned(), located(value.clone(), *origin)));
        (thing.properties, thing.origin) = (self.intake.table(implied.chain(properties.iter().cloned())), *origin);
        let is_guess = self.palette.make_plain(&mut thing) || rank > 0;
        note(&mut self.known, title);
        Ok(Some(Recognised {
            extent: self.palette.extent(&thing),
            thing,
            title: title.to_owned(),
            rank,
            is_guess,
            is_solid: false,
        }))
    }

    /// Notes an object or a tile that `recognise` did not know.
    pub(super) fn leave_out(&mut self, label: &Label, is_object: bool) {
        let title = if label.title().trim().is_empty() { "(no class or name)" } else { label.title() };
        let is_new = note(if is_object { &mut self.unknown_objects } else { &mut self.unknown_tiles }, title);
        let kinds = || self.palette.kinds();
        if self.is_ours && is_object && is_new && kinds().any(|kind| is_slip(&words(title), kind)) {
            self.intake.problems.add(label.origin, format!("unknown class `{title}`{}", suggestion(title, kinds())));
        }
    }

    pub(super) fn add(&mut self, thing: Rc<Recognised>, footprint: Footprint) -> Result<()> {
        if self.pending.len() == MAX_THINGS {
            return Err(over_limit(thing.thing.origin));
        }
        self.pending.push((thing, footprint));
        Ok(())
    }

    pub(super) fn has_diagonal_moves(&self) -> bool {
        matches!(self.kind.about.controls, Controls::Steered { diagonals: true, .. })
    }

    /// How many things stand on each cell.
    pub(super) fn feet(&self) -> HashMap<Pos, usize> {
        let mut counts = HashMap::new();
        self.pending.iter().for_each(|(_, footprint)| *counts.entry(footprint.foot).or_default() += 1);
        counts
    }

    /// Moves the pending things into the draft.
    fn place_things(&mut self) -> Result<()> {
        let mut best_ranks = BTreeMap::new();
        for (found, ..) in self.pending.iter().filter(|(found, ..)| found.rank > 0) {
            let best = best_ranks.entry(found.thing.kind.clone()).or_insert(found.rank);
            *best = found.rank.min(*best);
        }
        best_ranks
            .retain(|kind, _| !self.pending.iter().any(|(found, ..)| found.rank == 0 && found.thing.kind == *kind));
        let is_outranked =
            |found: &Recognised| found.rank > 0 && best_ranks.get(&found.thing.kind) != Some(&found.rank);
        for (found, Footprint { foot, cells, .. }) in self.pending.extract_if(.., |(found, ..)| is_outranked(found)) {
            if let (true, Terrain::Tiles(walls)) = (found.is_solid, &mut self.draft.ground) {
                cells.into_iter().chain([foot]).for_each(|at| walls.set(at, true));
            } else {
                note(&mut self.unknown_objects, &found.title);
            }
        }
        let is_wall = |at: Pos| matches!(&self.draft.ground, Terrain::Tiles(walls) if walls.is_wall(at));
        let (feet, mut guesses, mut large, mut bytes) = (self.feet(), BTreeSet::new(), 0, 0);
        for (found, Footprint { foot, mut cells, edges }) in std::mem::take(&mut self.pending) {
            let Recognised { thing, title, .. } = &*found;
            guesses.extend(found.is_guess.then(|| format!("`{title}` is read as `{}`.", thing.kind)));
            let is_free = |at: Pos| !is_wall(at) && feet.get(&at).is_none_or(|&count| at == foot && count == 1);
            cells.extend(edges.into_iter().map(|(at, other)| if !is_free(at) && is_free(other) { other } else { at }));
            cells.retain(|&at| !is_wall(at));
            cells.sort_by_key(|at| (at.y, at.x));
            cells.dedup();
            let is_counted = thing.kind.starts_with(PLAIN_PREFIX);
            if found.extent == Extent::Cell && !is_wall(foot) {
                cells.clear();
            } else if found.extent == Extent::Cell || (is_counted && is_corridor(&cells, is_wall)) {
                // One cell closes a corridor, so a door along it takes one key.
                let distance = |at: &Pos| u64::from(at.x.abs_diff(foot.x)) + u64::from(at.y.abs_diff(foot.y));
                cells = Vec::from_iter(cells.into_iter().min_by_key(distance));
            }
            if cells.len() > 1 && large < MAX_LARGE_THINGS {
                let note = format!(
                    "The {} at {} covers {} cells, and counts as one on each",
                    thing.kind,
                    cells[0],
                    cells.len()
                );
                guesses.extend(is_counted.then(|| format!("{note}, so it may cost more keys than it should.")));
                self.warnings.push(note + ".");
                large += 1;
            }
            cells.extend(cells.is_empty().then_some(foot));
            bytes += cells.len() as u64 * thing.properties.iter().map(|(name, value)| weight(name, value)).sum::<u64>();
            if self.draft.things.len() + cells.len() > MAX_THINGS || bytes > MAX_PROPERTY_BYTES {
                return Err(over_limit(thing.origin));
            }
            self.draft.things.extend(cells.into_iter().map(|at| thing.clone().moved_to(at)));
        }
        self.basis.guessed.extend(guesses);
        Ok(())
    }

    fn into_terrain(self, ground: Terrain, why: &str) -> Content {
        let objects = &self.known | &self.unknown_objects;
        let left_out =
            (!objects.is_empty()).then(|| format!("{why}these objects were left out: {}.", name_list(&objects)));
        left_out.into_iter().chain(self.warnings).for_each(|warning| self.request.warn(warning));
        Content::Terrain(ground)
    }

    /// The level, or else terrain if that was wanted or is all that the map holds.
    pub(super) fn finish(mut self, ground: Terrain) -> Result<Content> {
        if self.request.want == Want::Terrain
            || (!self.is_ours && self.pending.is_empty() && self.unknown_objects.is_empty())
        {
            return Ok(self.into_terrain(ground, "Only the terrain is used, so "));
        }
        let may_be_terrain = self.request.want == Want::Anything && !self.is_ours;
        let spare = may_be_terrain.then(|| ground.clone());
        self.draft.ground = if is_linked(self.kind.about.look) { Terrain::Links(ground.into_links()) } else { ground };
        self.place_things()?;
        let problems = std::mem::take(&mut self.intake.problems);
        let level = problems.is_empty().then(|| self.kind.check_draft(&self.draft, &problems)).flatten();
        let unknown_properties = problems.take_foreign_keys();
        let level = match problems.finish(level) {
            Ok(level) => level,
            Err(error) => return self.refuse(error, spare),
        };
        let Self { kind, header, unknown_objects, unknown_tiles, mut basis, mut warnings, .. } = self;
        for (what, names) in [("objects", &unknown_objects), ("properties", &unknown_properties)] {
            if !names.is_empty() {
                let game = kind.about.name;
                warnings.push(format!("These {what} mean nothing in {game} and were left out: {}.", name_list(names)));
            }
        }
        basis.left_out = unknown_objects.union(&unknown_tiles).cloned().collect();
        if !unknown_properties.is_empty() {
            basis.guessed.push(format!("Properties left out: {}.", name_list(&unknown_properties)));
        }
        Ok(Content::Level(level.with_header(header).with_basis(basis, warnings)))
    }

    /// A game asks for a missing thing by its sign in a text map, so that problem is put in the editor's terms here.
    fn refuse(self, error: Error, terrain: Option<Terrain>) -> Result<Content> {
        let is_missing = |kind: &&str| {
            let is_asked_for =
                error.problems().iter().any(|problem| problem.message().contains(&format!(" no {kind}")));
            (is_asked_for || START_KINDS.contains(kind) || EXIT_KINDS.contains(kind))
                && self.draft.things.iter().all(|thing| thing.kind != *kind)
        };
        let missing = Vec::from_iter(self.palette.kinds().filter(is_missing).map(str::to_owned));
        match terrain {
            _ if missing.is_empty() => Err(error),
            Some(ground) => Ok(self.into_terrain(
                ground,
                &format!("The map has no {}, so it is read as terrain, and ", missing.join(" and no ")),
            )),
            None => {
                let (problems, has) = (Problems::default(), &self.unknown_objects);
                let others = if has.is_empty() { String::new() } else { format!(" (not known: {})", name_list(has)) };
                for kind in missing {
                    problems.add(
                        self.draft.origin,
                        format!("the map has no {kind}; add {} `{kind}`{others}", self.terms.thing),
                    );
                }
                problems.finish(None)
            }
        }
    }
}
