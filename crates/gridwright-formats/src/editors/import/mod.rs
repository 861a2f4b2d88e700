//! From an editor's objects and properties to a checked level.
//!
//! A real map also holds the developer's own objects and properties. They are left out and reported, so that a
//! misspelt door cannot pass unseen.

mod finish;
mod intake;
mod own;
mod place;
mod references;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use gridwright_core::error::{is_slip, suggestion};
use gridwright_core::game::{Controls, Draft, GameKind, Thing};
use gridwright_core::grid::Pos;
use gridwright_core::level::{Basis, Header};
use gridwright_core::text::json::located;
use gridwright_core::text::{Fields, Node, Table};
use gridwright_core::{Error, Result};
use hashbrown::HashMap;

use self::intake::Intake;
use super::conventions::{named_solid, words};
use super::drawn::Label;
pub(super) use super::palette::Extent;
use super::palette::Palette;
use super::project::Project;
use super::properties::{JSON_SUFFIX, weight};
use super::sheet::blank_draft;
use crate::read::{Request, Want};

/// The most things in a map that is read.
const MAX_THINGS: usize = 1_000_000;
/// The most that all things' properties may weigh. Things inherit them, so a small file can ask for many copies.
const MAX_PROPERTY_BYTES: u64 = 256 << 20;
pub(super) const HEADER_KEYS: [&str; 5] = ["game", "name", "author", "solution", "recipe"];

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
#[derive(Clone)]
pub(super) struct Recognised {
    thing: Thing,
    extent: Extent,
    /// What the map calls it.
    title: String,
    /// 0 if it is called by its kind. A usual name has a higher rank, and counts only where no lower one is used.
    rank: usize,
    is_guess: bool,
    /// Whether it is wall if its usual name does not count.
    pub(super) is_solid: bool,
    /// Whether it makes its cells floor if they are all wall.
    opens_walls: bool,
    /// Its other cells, counted from its foot, if it lists them.
    offsets: Vec<Pos>,
    /// The id and the name of its object, by which other things may point to it.
    pub(super) id: String,
    pub(super) name: String,
}

/// Where a thing is drawn.
#[derive(Clone, Default)]
pub(super) struct Footprint {
    pub(super) floor: usize,
    /// The cell that it stands on.
    pub(super) foot: Pos,
    /// All that it covers. None means just its foot.
    pub(super) cells: Vec<Pos>,
    /// Pairs of cells that it runs between. It takes one of each.
    pub(super) edges: Vec<(Pos, Pos)>,
    /// Whether it is a picture of something that stands on its lowest cells.
    pub(super) stands: bool,
    /// For a tile.
    pub(super) tile_layer: Option<TileLayer>,
}

#[derive(Clone, Copy)]
pub(super) struct TileLayer {
    /// Counted from the bottom of its map.
    pub(super) number: usize,
    pub(super) is_under_walls: bool,
}

pub(super) struct Import<'a> {
    request: Request<'a>,
    terms: &'static Terms,
    kind: &'static GameKind,
    /// Whether the map names its game, and so is meant to follow our conventions.
    is_ours: bool,
    /// The request's, if the game has the things that a project describes.
    pub(super) project: Option<&'a Project>,
    /// What comes before the ids of the present map's objects, and what is added to its origins.
    scope: String,
    base: usize,
    has_keyed_things: bool,
    /// The title of each object that the project ignores, by its id and by its name.
    ignored: HashMap<String, String>,
    ignored_titles: BTreeSet<String>,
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

fn table_of(properties: Properties) -> Table {
    let mut table = Table::new();
    properties.into_iter().for_each(|(key, node)| table.push(key, node));
    table
}

fn note(names: &mut BTreeSet<String>, name: &str) -> bool {
    !names.contains(name) && names.insert(name.to_owned())
}

impl<'a> Import<'a> {
    /// Starts from the label of the level's first map, whose origins count from `base`.
    pub(super) fn new(label: Label, terms: &'static Terms, base: usize, request: Request<'a>) -> Result<Self> {
        let Label { properties, origin, .. } = if base == 0 { label } else { label.shifted(base) };
        let mut intake = Intake::new();
        let is_header = |(key, _): &(String, Node)| {
            let key = key.trim().trim_end_matches(JSON_SUFFIX);
            HEADER_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
        };
        let properties = properties.into_iter().filter(|_| request.want != Want::Terrain);
        let (header, settings): (Properties, Properties) = properties.partition(is_header);
        let header = table_of(intake.merged(header));
        let header = Fields::new(&header, origin, &intake.problems);
        let game = choose_game(&header, request).map_err(|error| request.files.locate(error))?;
        let ((kind, is_ours), header) = (game, Header::read(&header));
        let project = request.project.filter(|_| !kind.forms().kind.is_empty());
        // A map that names its game knows these keys, so there its own values beat the project's.
        let shared = project.map(|project| project.settings.clone()).unwrap_or_default();
        let settings = if is_ours { [shared, settings] } else { [settings, shared] };
        let properties = table_of(intake.merged(settings.into_iter().flatten()));
        let draft = blank_draft(kind.about.look).filled(Vec::new(), properties, origin);
        let (pending, unknown_objects, unknown_tiles, known, inherited_bytes, basis, warnings) = Default::default();
        let (palette, (scope, has_keyed_things, ignored, ignored_titles)) =
            (Palette::new(kind, &draft), Default::default());
        Ok(Self {
            request,
            terms,
            kind,
            is_ours,
            project,
            scope,
            base,
            has_keyed_things,
            ignored,
            ignored_titles,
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

    /// Turns to one map of the level, and gives the number that its first thing will have.
    pub(super) fn begin_map(&mut self, name: &str, base: usize) -> usize {
        (self.scope, self.base) = (name.replace(',', " "), base);
        self.pending.len()
    }

    pub(super) fn thing_count(&self) -> usize {
        self.pending.len()
    }

    pub(super) fn footprints(&mut self, things: Range<usize>) -> impl Iterator<Item = &mut Footprint> {
        self.pending[things].iter_mut().map(|(_, footprint)| footprint)
    }

    /// Puts the things of one map on a floor, where that map starts at `corner`.
    pub(super) fn move_things(&mut self, things: Range<usize>, floor: usize, corner: Pos) {
        for Footprint { floor: own, foot, cells, edges, .. } in self.footprints(things) {
            *own = floor;
            for at in cells.iter_mut().chain(edges.iter_mut().flat_map(|(at, other)| [at, other])).chain([foot]) {
                *at = Pos::new(at.x.saturating_add(corner.x), at.y.saturating_add(corner.y));
            }
        }
    }

    /// The name of the first floor, if the game can have more.
    pub(super) fn first_floor(&self) -> Option<&'static str> {
        self.kind.forms().first_floor
    }

    pub(super) fn wall_advice(&self) -> String {
        format!("give option `walls` a layer that is empty on the floor, or {}", self.terms.mark_floor)
    }

    /// An object's id, made unique among the level's maps.
    pub(super) fn scoped(&self, id: &str) -> String {
        super::properties::scoped(id, &self.scope)
    }

    fn shift<'b>(&self, label: &'b Label) -> Cow<'b, Label> {
        if self.base == 0 { Cow::Borrowed(label) } else { Cow::Owned(label.shifted(self.base)) }
    }

    /// Counts a copy of some properties against the limit.
    fn weigh(&mut self, properties: &Properties, origin: Option<usize>) -> Result<()> {
        self.inherited_bytes += properties.iter().map(|(key, node)| weight(key, &node.value)).sum::<u64>();
        if self.inherited_bytes > MAX_PROPERTY_BYTES { Err(over_limit(origin)) } else { Ok(()) }
    }

    fn recognised(&mut self, thing: Thing, title: &str) -> Recognised {
        note(&mut self.known, title);
        let (extent, (rank, is_guess, is_solid, offsets, id, name)) = (self.palette.extent(&thing), Default::default());
        let (title, opens_walls) = (title.to_owned(), extent != Extent::Cell);
        Recognised { thing, extent, title, rank, is_guess, is_solid, opens_walls, offsets, id, name }
    }

    /// The thing that a label stands for, by its class or else its name. Its own properties come before all else.
    pub(super) fn recognise(&mut self, label: &Label) -> Result<Option<Recognised>> {
        let label = self.shift(label);
        let Label { class, name, properties, origin } = &*label;
        self.inherited_bytes += (class.len() + name.len()) as u64;
        self.weigh(properties, *origin)?;
        // A wall called `end` is still a wall.
        let name = if named_solid(class).is_some() { "" } else { name };
        let model = self.palette.model(class, name).map(|model| (model, 0, label.title()));
        let Some((mut thing, rank, title)) = model.or_else(|| self.palette.stand_in(class, name)) else {
            return Ok(None);
        };
        let implied = thing.properties.iter().map(|(key, value)| (key.to_owned(), located(value.clone(), *origin)));
        let properties = self.intake.merged(implied.chain(properties.iter().cloned()));
        thing.origin = *origin;
        if self.is_own(&thing) {
            return Ok(Some(self.with_own_keys(thing, properties, name, title)));
        }
        thing.properties = table_of(properties);
        let is_plain = self.palette.make_plain(&mut thing);
        // A project must say what its doors and keys do.
        if is_plain && self.project.is_some() {
            return Ok(None);
        }
        Ok(Some(Recognised { rank, is_guess: is_plain || rank > 0, ..self.recognised(thing, title) }))
    }

    /// Notes an object or a tile that `recognise` did not know.
    pub(super) fn leave_out(&mut self, label: &Label, is_object: bool) {
        if is_object {
            self.leave_out_object(label.title(), label.origin.map(|origin| origin + self.base));
        } else {
            note(&mut self.unknown_tiles, label.title());
        }
    }

    fn leave_out_object(&mut self, title: &str, origin: Option<usize>) {
        let (is_nameless, kinds) = (title.trim().is_empty(), || self.palette.kinds());
        if !note(&mut self.unknown_objects, if is_nameless { "(no class or name)" } else { title }) {
            return;
        }
        let message = match self.project.map(|project| project.path.display()) {
            Some(file) if is_nameless => {
                format!("this object has no class or name; give it one, or name its layer under [layers] in {file}")
            }
            Some(file) => format!(
                "nothing says what `{title}` is; add it under [objects] in {file}, as \"ignore\" if it plays no part"
            ),
            None if self.is_ours && kinds().any(|kind| is_slip(&words(title), kind)) => {
                format!("unknown class `{title}`{}", suggestion(title, kinds()))
            }
            None => return,
        };
        self.intake.problems.add(origin, message);
    }

    /// Notes an object or a tile that the project says to ignore. `id` is empty for a tile.
    pub(super) fn ignore(&mut self, label: &Label, id: &str, title: &str) {
        note(&mut self.ignored_titles, title);
        for word in [self.scoped(id), label.name.trim().to_owned()].into_iter().filter(|word| !word.is_empty()) {
            self.ignored.insert(word, title.to_owned());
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
}
