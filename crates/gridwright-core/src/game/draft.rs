//! The unchecked form of a level, which editors change and editor files map to.

use crate::grid::{BitGrid, LinkMap, Pos, Size};
use crate::terrain::Terrain;
use crate::text::Table;

/// A level that may be unfinished or wrong: ground, things on it, and properties.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draft {
    /// The cells of the first floor, with y downward in every game.
    pub ground: Terrain,
    /// The further floors, which are numbered from 1.
    pub floors: Vec<Floor>,
    /// Parts of floors that have names of their own in messages. They play no part in equality, and files omit them.
    pub areas: Vec<Area>,
    /// What stands on the cells. Things that share a cell are listed bottom first.
    pub things: Vec<Thing>,
    /// The game's own settings, such as `period`.
    pub properties: Table,
    /// Where a problem with the whole level is reported.
    pub origin: Option<usize>,
}

/// A floor after the first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Its name, which no other floor has.
    pub name: String,
    /// Its cells.
    pub ground: Terrain,
}

impl Floor {
    /// A floor of this name.
    pub fn new(name: impl Into<String>, ground: Terrain) -> Self {
        Self { name: name.into(), ground }
    }
}

/// A rectangle of a floor that was one map of an editor's world. Messages give its name, and cells from its corner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// The map's name.
    pub name: String,
    /// The number of its floor.
    pub floor: usize,
    /// Its top left cell.
    pub corner: Pos,
    /// Its width and height.
    pub size: Size,
}

impl Area {
    /// An area of this name.
    pub fn new(name: impl Into<String>, floor: usize, corner: Pos, size: Size) -> Self {
        Self { name: name.into(), floor, corner, size }
    }
}

/// One thing on a cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thing {
    /// Its class in editor files, in small letters with dashes: `start`, `small-key`.
    pub kind: String,
    /// The number of its floor.
    pub floor: usize,
    /// Its cell.
    pub at: Pos,
    /// The other cells of a thing that covers several, in a game that has such things.
    pub more_cells: Vec<Pos>,
    /// What tells it from others of its kind.
    pub properties: Table,
    /// Where a problem with it is reported: a byte offset in the text that it was read from.
    pub origin: Option<usize>,
}

/// Something that an editor can paint.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Brush {
    /// Its name in a palette, and for an object in an editor's file: `key a`.
    pub label: String,
    /// The thing that it puts down; its cell means nothing.
    pub thing: Thing,
    /// What painting does to the things already there.
    pub placement: Placement,
}

/// What painting does to the things already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// It replaces whatever is in the cell.
    Alone,
    /// As `Alone`, and if the level has one already, that one moves here.
    Unique,
    /// It can share a cell.
    Stacks,
    /// It always shares the cell with what is there.
    Joins,
    /// As `Joins`, and if the level has one already, that one moves here.
    JoinsOnce,
}

impl Brush {
    /// A brush that puts down copies of `thing`.
    pub fn new(label: impl Into<String>, thing: Thing, placement: Placement) -> Self {
        Self { label: label.into(), thing, placement }
    }
}

impl Thing {
    /// A thing with no properties.
    pub fn new(kind: impl Into<String>, at: Pos) -> Self {
        Self { kind: kind.into(), floor: 0, at, more_cells: Vec::new(), properties: Table::new(), origin: None }
    }

    /// All of its cells.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        std::iter::once(self.at).chain(self.more_cells.iter().copied())
    }

    /// Gives up the cells that `keep` refuses. Returns false, and changes nothing, if that would leave none.
    pub fn retain_cells(&mut self, keep: impl Fn(Pos) -> bool) -> bool {
        let Some((index, first)) = self.cells().enumerate().find(|&(_, at)| keep(at)) else { return false };
        self.at = first;
        self.more_cells.drain(..index);
        self.more_cells.retain(|&at| keep(at));
        true
    }

    /// The same thing on another floor.
    pub fn on_floor(self, floor: usize) -> Self {
        Self { floor, ..self }
    }

    /// The same thing with one more property.
    pub fn with(mut self, key: &str, value: impl Into<crate::text::Node>) -> Self {
        self.properties.set(key, value);
        self
    }

    /// The same thing on one other cell.
    pub fn moved_to(self, at: Pos) -> Self {
        Self { at, more_cells: Vec::new(), ..self }
    }

    /// The same thing, as read at this byte offset of a text.
    pub fn read_at(self, origin: Option<usize>) -> Self {
        Self { origin, ..self }
    }

    /// Whether this has the kind and all the properties of `model`.
    pub fn is_like(&self, model: &Thing) -> bool {
        self.kind == model.kind && model.properties.iter().all(|(key, value)| self.properties.get(key) == Some(value))
    }
}

impl PartialEq for Thing {
    fn eq(&self, other: &Self) -> bool {
        (&self.kind, self.floor, &self.properties) == (&other.kind, other.floor, &other.properties)
            && self.cells().eq(other.cells())
    }
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        (&self.ground, &self.floors, &self.things, &self.properties)
            == (&other.ground, &other.floors, &other.things, &other.properties)
    }
}

impl Draft {
    /// Ground with nothing on it.
    pub fn new(ground: Terrain) -> Self {
        let (floors, areas, things, properties, origin) = Default::default();
        Self { ground, floors, areas, things, properties, origin }
    }

    /// The ground of every floor, the first included.
    pub fn grounds(&self) -> impl Iterator<Item = &Terrain> {
        std::iter::once(&self.ground).chain(self.floors.iter().map(|floor| &floor.ground))
    }

    /// The same ground with these things and properties, as read at this byte offset of a text.
    #[must_use]
    pub fn filled(self, things: Vec<Thing>, properties: Table, origin: Option<usize>) -> Self {
        Self { things, properties, origin, ..self }
    }

    /// Puts down the brush's thing on the first floor, and makes its cell floor or a node. `stack` keeps the cell's
    /// things if the brush allows.
    pub fn paint(&mut self, at: Pos, brush: &Brush, stack: bool) {
        if !self.ground.size().contains(at) {
            return;
        }
        let (unique, keeps_others) = match brush.placement {
            Placement::Alone => (false, false),
            Placement::Unique => (true, false),
            Placement::Stacks => (false, stack),
            Placement::Joins => (false, true),
            Placement::JoinsOnce => (true, true),
        };
        let moved = self.things.iter().position(|thing| unique && thing.is_like(&brush.thing));
        let thing = moved.map_or_else(|| brush.thing.clone(), |index| self.things.remove(index));
        self.things.retain_mut(|other| {
            other.floor > 0 || (keeps_others && !other.is_like(&thing)) || other.retain_cells(|cell| cell != at)
        });
        self.things.push(thing.moved_to(at).on_floor(0));
        self.set_open(at, true);
    }

    /// Takes all things off a cell of the first floor, and makes it floor or a node if `open`, else wall or no node.
    /// A thing of several cells keeps the others.
    pub fn clear(&mut self, at: Pos, open: bool) {
        self.things.retain_mut(|thing| thing.floor > 0 || thing.retain_cells(|cell| cell != at));
        self.set_open(at, open);
    }

    fn set_open(&mut self, at: Pos, open: bool) {
        match &mut self.ground {
            Terrain::Tiles(walls) => walls.set(at, !open),
            Terrain::Links(map) if open => map.add_node(at),
            Terrain::Links(map) => map.remove_node(at),
        }
    }

    /// Crops or extends the right and bottom sides of the first floor. New tiles are floor.
    pub fn resize(&mut self, size: Size) {
        self.things.retain_mut(|thing| thing.floor > 0 || thing.retain_cells(|cell| size.contains(cell)));
        self.ground = match &self.ground {
            Terrain::Tiles(walls) => Terrain::Tiles(BitGrid::from_fn(size, |at| walls.get(at) == Some(true))),
            Terrain::Links(old) => {
                let mut map = LinkMap::new(size);
                old.nodes().for_each(|at| map.add_node(at));
                for at in old.nodes() {
                    for (way, _) in old.neighbours(at) {
                        map.set_link(at, way, true);
                    }
                }
                Terrain::Links(map)
            }
        };
    }
}
