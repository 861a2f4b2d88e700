//! What a Tiled map holds, whichever syntax it is written in.

use gridwright_core::Result;
use gridwright_core::game::Thing;
use gridwright_core::grid::Size;
use gridwright_core::rooms::Room;
use gridwright_core::terrain::Terrain;
use serde_json::json;

use super::describe::COLLIDES;
use super::{IS_FLOOR, WALL_COLOUR, WANG_SET};
use crate::editors::export::{Content, Export, object_of};
use crate::editors::properties::{ATTRIBUTES, Flat, THING_PREFIX};
use crate::editors::rooms::{self, DERIVED};
use crate::editors::tiling::Layer;

const OBJECT_LAYER: &str = "Things";
/// The first ids of one floor: its two tile layers, its things and its group. Those of derived layers follow all these.
const LAYER_IDS: usize = 4;
const DERIVED_IDS: usize = 2;

pub(super) struct Map<'a> {
    pub(super) export: &'a Export<'a>,
    pub(super) content: Content<'a>,
    /// It holds every floor.
    pub(super) size: Size,
    /// The number of the built-in set's first tile, and that set's name with no extension, if the map uses it.
    pub(super) sheet: Option<(u32, String)>,
}

pub(super) struct MapLayer {
    pub(super) id: usize,
    pub(super) name: &'static str,
    /// A derived layer is hidden.
    pub(super) is_visible: bool,
    pub(super) properties: Flat,
    pub(super) holds: Holds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Tiles(Layer),
    Things,
    Rooms,
}

pub(super) struct Object<'a> {
    pub(super) id: usize,
    pub(super) name: String,
    pub(super) class: &'a str,
    pub(super) tile: Option<u32>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) properties: Flat,
}

/// pytmx refuses a map in which a property is called as one of its object's attributes.
fn prefixed(properties: Flat, prefix: &str) -> Flat {
    let renamed = |name: String| if ATTRIBUTES.contains(&&*name) { format!("{prefix}{name}") } else { name };
    properties.into_iter().map(|(name, value)| (renamed(name), value)).collect()
}

impl<'a> Map<'a> {
    pub(super) fn new(export: &'a Export<'a>, content: Content<'a>) -> Result<Self> {
        let both = |all: Size, one: Size| Size::new(all.width.max(one.width), all.height.max(one.height));
        let size = content.floors().map(|floor| floor.ground.size()).fold(content.ground.size(), both);
        let after_own = export.own.as_ref().map_or(1, |own| own.tileset.id_count + 1);
        Ok(Self { export, content, size, sheet: export.place_sheet(&content)?.map(|stem| (after_own, stem)) })
    }

    /// The next ids of a layer and of an object.
    pub(super) fn next_ids(&self) -> (usize, usize) {
        let objects = self.content.all_things().len() + self.content.rooms.map_or(0, |found| found.rooms.len());
        (self.content.floors().count() * (LAYER_IDS + DERIVED_IDS) + 1, objects + 1)
    }

    /// The id and the properties of the group that holds a floor.
    pub(super) fn group(floor: Content) -> (usize, Flat) {
        let Size { width, height } = floor.ground.size();
        let properties = [(IS_FLOOR, json!(true)), ("width", json!(width)), ("height", json!(height))];
        ((floor.floor + 1) * LAYER_IDS, properties.map(|(name, value)| (name.to_owned(), value)).into())
    }

    /// Bottom first.
    pub(super) fn layers(&self, floor: Content) -> Vec<MapLayer> {
        let layer = |id, holds, properties: Flat| {
            let name = match holds {
                Holds::Tiles(layer) => layer.name(floor.ground),
                Holds::Things => OBJECT_LAYER,
                Holds::Rooms => rooms::LAYER,
            };
            MapLayer { id, name, is_visible: properties.iter().all(|(name, _)| name != DERIVED), properties, holds }
        };
        // With the developer's art, these tell the reader which tiles are wall.
        let own = self.export.own.iter();
        let wang =
            own.flat_map(|own| [(WANG_SET.into(), json!(own.set.name)), (WALL_COLOUR.into(), json!(own.wall_colour))]);
        let (first, flag) = (floor.floor * LAYER_IDS + 1, |name: &str| (name.to_owned(), json!(true)));
        let mut layers = vec![
            layer(first, Holds::Tiles(Layer::Floor), Flat::new()),
            layer(first + 1, Holds::Tiles(Layer::Structure), wang.collect()),
            layer(first + 2, Holds::Things, Flat::new()),
        ];
        let first = floor.floors().count() * LAYER_IDS + floor.floor * DERIVED_IDS + 1;
        if let Terrain::Tiles(_) = floor.ground {
            layers.push(layer(first, Holds::Tiles(Layer::Collision), vec![flag(COLLIDES), flag(DERIVED)]));
        }
        layers.extend(floor.rooms.map(|_| layer(first + 1, Holds::Rooms, vec![flag(DERIVED)])));
        layers
    }

    /// A row of a layer that is as wide as the map, and empty beyond its floor.
    pub(super) fn row(&self, floor: Content, layer: Layer, y: u32) -> Vec<u32> {
        let mut row = if y < floor.ground.size().height { self.export.row(floor.ground, layer, y) } else { Vec::new() };
        row.resize(self.size.width as usize, 0);
        row
    }

    pub(super) fn objects(&self, floor: Content<'a>, holds: Holds) -> impl Iterator<Item = Object<'a>> {
        let things =
            (1..).zip(floor.all_things()).filter(move |(_, it)| holds == Holds::Things && it.floor == floor.floor);
        let rooms = floor.own_rooms().filter(move |_| holds == Holds::Rooms);
        things.map(|(id, thing)| self.thing(id, thing)).chain(rooms.map(|room| self.room(room)))
    }

    fn thing(&self, id: usize, thing: &'a Thing) -> Object<'a> {
        let (export, (across, down)) = (self.export, self.export.cell());
        let (appearance, (size, properties)) = (export.sheet.appearance(thing), object_of(thing));
        let (width, height) = (u64::from(size.width) * across, u64::from(size.height) * down);
        let built_in = appearance.tile.zip(self.sheet.as_ref()).map(|(tile, (first, _))| first + tile);
        // A tile object hangs from its set's anchor, which is the bottom left in an embedded set.
        let (tile, anchor, offset) = match export.own_tile(thing, &appearance.name).zip(export.own.as_ref()) {
            Some((tile, own)) if export.engine.is_none() => (Some(tile + 1), own.tileset.anchor, own.tileset.offset),
            Some((tile, _)) => (Some(tile + 1), [0.0, 1.0], [0.0; 2]),
            None => (built_in, [0.0, f64::from(u8::from(built_in.is_some()))], [0.0; 2]),
        };
        let properties =
            if export.sheet.keys(thing).is_some() { prefixed(properties, THING_PREFIX) } else { properties };
        let x = f64::from(thing.at.x) * across as f64 + anchor[0] * width as f64 - offset[0];
        let y = f64::from(thing.at.y) * down as f64 + anchor[1] * height as f64 - offset[1];
        Object { id, name: appearance.name, class: &thing.kind, tile, x, y, width, height, properties }
    }

    fn room(&self, room: &Room) -> Object<'a> {
        let (across, down) = self.export.cell();
        Object {
            id: self.content.all_things().len() + room.id + 1,
            name: room.role.to_owned(),
            class: rooms::CLASS,
            tile: None,
            x: f64::from(room.corner.x) * across as f64,
            y: f64::from(room.corner.y) * down as f64,
            width: u64::from(room.size.width) * across,
            height: u64::from(room.size.height) * down,
            properties: prefixed(rooms::properties(room), "room_"),
        }
    }
}
