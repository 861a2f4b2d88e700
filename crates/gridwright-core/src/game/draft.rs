//! The unchecked form of a level, which editors change and editor files map to.

use crate::grid::{BitGrid, LinkMap, Pos, Size};
use crate::terrain::Terrain;
use crate::text::Table;

/// A level that may be unfinished or wrong: ground, things on it, and properties.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draft {
    /// The cells, with y downward in every game.
    pub ground: Terrain,
    /// What stands on the cells. Things that share a cell are listed bottom first.
    pub things: Vec<Thing>,
    /// The game's own settings, such as `period`.
    pub properties: Table,
    /// Where a problem with the whole level is reported.
    pub origin: Option<usize>,
}

/// One thing on a cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thing {
    /// Its class in editor files, in small letters with dashes: `start`, `small-key`.
    pub kind: String,
    /// Its cell.
    pub at: Pos,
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
        Self { kind: kind.into(), at, properties: Table::new(), origin: None }
    }

    /// The same thing with one more property.
    pub fn with(mut self, key: &str, value: impl Into<crate::text::Node>) -> Self {
        self.properties.set(key, value);
        self
    }

    /// The same thing on another cell.
    pub fn moved_to(self, at: Pos) -> Self {
        Self { at, ..self }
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
        (&self.kind, self.at, &self.properties) == (&other.kind, other.at, &other.properties)
    }
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        (&self.ground, &self.things, &self.properties) == (&other.ground, &other.things, &other.properties)
    }
}

impl Draft {
    /// Ground with nothing on it.
    pub fn new(ground: Terrain) -> Self {
        Self { ground, things: Vec::new(), properties: Table::new(), origin: None }
    }

    /// The same ground with these things and properties, as read at this byte offset of a text.
    #[must_use]
    pub fn filled(self, things: Vec<Thing>, properties: Table, origin: Option<usize>) -> Self {
        Self { things, properties, origin, ..self }
    }

    /// Puts down the brush's thing, and makes its cell floor or a node. `stack` keeps the cell's things if the brush allows.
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
        self.things.retain(|other| other.at != at || (keeps_others && !other.is_like(&thing)));
        self.things.push(Thing { at, ..thing });
        self.set_open(at, true);
    }

    /// Takes all things off a cell, and makes it floor or a node if `open`, else wall or no node.
    pub fn clear(&mut self, at: Pos, open: bool) {
        self.things.retain(|thing| thing.at != at);
        self.set_open(at, open);
    }

    fn set_open(&mut self, at: Pos, open: bool) {
        match &mut self.ground {
            Terrain::Tiles(walls) => walls.set(at, !open),
            Terrain::Links(map) if open => map.add_node(at),
            Terrain::Links(map) => map.remove_node(at),
        }
    }

    /// Crops or extends the right and bottom sides. New tiles are floor.
    pub fn resize(&mut self, size: Size) {
        self.things.retain(|thing| size.contains(thing.at));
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
