//! Which cells of a map are wall, or which are nodes and how they are linked.

use std::cell::Cell;
use std::rc::Rc;

use hashbrown::HashSet;

use super::map::{Layer, MAX_LAYER_CELLS, Map};
use super::object::{Object, Point};
use super::tileset::{Joins, Tile, WangId, read_properties};
use super::{FLOOR, LINKS, NODE, WALL, WALL_COLOUR, WANG_SET};
use crate::error::{Error, Result, either};
use crate::formats::editors::import::{Import, MAX_PROPERTY_BYTES, Properties};
use crate::formats::editors::links::LinkTiles;
use crate::formats::editors::part::{Part, checked_size};
use crate::formats::editors::properties::weight;
use crate::formats::editors::tiling::ID_BITS;
use crate::game::Thing;
use crate::grid::{BitGrid, Direction, Pos, Size};
use crate::text::Value;
use gridwright_core::terrain::Terrain;

/// The layers that hold the walls when `--walls` names none.
const USUAL_NAMES: [&str; 4] = ["walls", "wall", "collision", "collisions"];
/// Tiles whose meaning is kept at hand while a layer is read.
const REMEMBERED: usize = 1024;

/// A map laid on our cells.
pub(super) struct Grid<'a> {
    pub(super) map: &'a Map<'a>,
    /// The map's tile that is our cell `[0, 0]`.
    pub(super) corner: Pos,
    size: Size,
    /// For each layer, whether it holds the walls.
    pub(super) holds_walls: Vec<bool>,
    /// With no `--walls`, a tile of the class `wall` is one on any layer.
    walls_by_class: bool,
    is_linked: bool,
    /// What the objects have cost so far: cells tested, and properties copied from tiles and templates.
    work: Cell<u64>,
    property_bytes: Cell<u64>,
}

/// What a tile does to its cell.
#[derive(Clone)]
enum Meaning {
    Nothing,
    Wall,
    Node(u8),
    Thing(Box<Thing>),
}

impl<'a> Grid<'a> {
    pub(super) fn new(map: &'a Map<'a>, walls: Option<&str>) -> Result<Self> {
        let has_nodes = has_tile(map, |tile| links_of(tile).is_some());
        let is_linked = walls.is_none() && has_nodes && map.layers.iter().any(|layer| layer.is_called(LINKS));
        let usual_names = if is_linked { &[LINKS][..] } else { &USUAL_NAMES };
        let is_usual = |layer: &Layer| usual_names.iter().any(|name| layer.is_called(name));
        let holds = |layer: &Layer| walls.map_or_else(|| is_usual(layer), |name| layer.is_called(name));
        let holds_walls: Vec<bool> = map.layers.iter().map(holds).collect();
        let walls_by_class = walls.is_none() && has_tile(map, |tile| tile.class.eq_ignore_ascii_case(WALL));
        if !holds_walls.contains(&true) && !walls_by_class {
            let names = map.layers.iter().map(|layer| layer.names.join("/")).filter(|name| !name.is_empty());
            let names = either(names.take(20).map(|name| format!("`{name}`")));
            return Err(Error::input(match walls {
                _ if names.is_empty() => "the map has no named layer to hold the walls".to_owned(),
                Some(name) => format!("--walls: the map has no layer `{name}`; expected {names}"),
                None => format!("no layer is called Walls; name the one that holds the walls with --walls: {names}"),
            }));
        }
        let (corner, size) = map.size.map_or_else(|| drawn_extent(map), |size| Ok((Pos::default(), size)))?;
        Ok(Self {
            map,
            corner,
            size,
            holds_walls,
            walls_by_class,
            is_linked,
            work: Cell::new(0),
            property_bytes: Cell::new(0),
        })
    }

    pub(super) fn object(&self, part: Part) -> Result<Object> {
        let object = Object::read(part, self.map.files.template(part)?.as_deref(), &self.map.tilesets, true)?;
        self.count_copy(&object.properties, object.name.len() + object.class.len(), part)?;
        Ok(object)
    }

    fn count_copy(&self, properties: &Properties, more_bytes: usize, part: Part) -> Result<()> {
        let bytes: u64 = properties.iter().map(|(name, node)| weight(name, &node.value)).sum();
        self.property_bytes.set(self.property_bytes.get() + bytes + more_bytes as u64);
        if self.property_bytes.get() > MAX_PROPERTY_BYTES {
            return Err(part.fault("", format!("the limit is {} MiB of properties in a map", MAX_PROPERTY_BYTES >> 20)));
        }
        Ok(())
    }

    /// The cell of a point on a layer. It may be outside the map.
    pub(super) fn cell_at(&self, layer: &Layer, (x, y): Point) -> Pos {
        // The small margin keeps a point on a cell's edge from falling back by a rounding error.
        let along = |pixels: f64, side: f64, first: i32| ((pixels / side + 1e-9).floor() - f64::from(first)) as i32;
        let ((width, height), corner) = (self.map.cell, self.corner);
        Pos::new(along(x + layer.offset.0, width, corner.x), along(y + layer.offset.1, height, corner.y))
    }

    /// The cells of the map whose centres are inside an object.
    pub(super) fn covered(&self, layer: &Layer, object: &Object) -> Result<Vec<Pos>> {
        let (least, most) = object.bounds();
        let (least, most) = (self.cell_at(layer, least), self.cell_at(layer, most));
        let columns = least.x.max(0)..most.x.saturating_add(1).min(self.size.width as i32);
        let rows = least.y.max(0)..most.y.saturating_add(1).min(self.size.height as i32);
        self.work.set(self.work.get() + (columns.len() * rows.len()) as u64 * object.corners() as u64);
        if self.work.get() > MAX_LAYER_CELLS {
            return Err(layer
                .part
                .fault("", format!("the objects cover more than the limit of {} cells", MAX_LAYER_CELLS / 4)));
        }
        let along = |cell: i32, first: i32, side: f64| (f64::from(cell) + f64::from(first) + 0.5) * side;
        let ((width, height), (dx, dy), corner) = (self.map.cell, layer.offset, self.corner);
        let is_inside =
            |at: &Pos| object.contains((along(at.x, corner.x, width) - dx, along(at.y, corner.y, height) - dy));
        Ok(rows.flat_map(|y| columns.clone().map(move |x| Pos::new(x, y))).filter(is_inside).collect())
    }

    /// Reads the tile layers and the walls' objects. Tiles that stand for things go to `import`.
    pub(super) fn read_ground(&self, mut import: Option<&mut Import>) -> Result<Terrain> {
        let (mut walls, mut links) = (BitGrid::new(self.size), self.is_linked.then(|| LinkTiles::new(self.size)));
        let is_known = |tile: &Tile| import.as_ref().is_some_and(|import| is_thing(import, tile));
        let any_layer_counts = self.walls_by_class || has_tile(self.map, is_known);
        for (layer, &holds_walls) in self.map.layers.iter().zip(&self.holds_walls) {
            let (wang, shift) = (WangWalls::of(layer, self.map)?, shift(self.map, layer));
            let mut remembered = vec![(0, Meaning::Nothing); if layer.chunks.is_empty() { 0 } else { REMEMBERED }];
            for chunk in layer.chunks.iter().filter(|_| holds_walls || any_layer_counts) {
                chunk.visit(|at, tile| {
                    let slot = &mut remembered[tile as usize % REMEMBERED];
                    if slot.0 != tile {
                        *slot = (tile, self.meaning(tile, layer, holds_walls, wang.as_ref(), import.as_deref())?);
                    }
                    let at = Pos::new(at.x + shift.x - self.corner.x, at.y + shift.y - self.corner.y);
                    match (&slot.1, &mut import) {
                        (Meaning::Wall, _) => walls.set(at, true),
                        (Meaning::Node(bits), _) => {
                            links.get_or_insert_with(|| LinkTiles::new(self.size)).set(at, *bits)
                        }
                        (Meaning::Thing(thing), Some(import)) => import.add(thing, at)?,
                        _ => {}
                    }
                    Ok(())
                })?;
            }
            for &part in layer.objects.iter().filter(|_| holds_walls) {
                let object = self.object(part)?;
                if !import.as_ref().is_some_and(|import| import.knows(&object.class, &object.name)) {
                    self.covered(layer, &object)?.into_iter().for_each(|at| walls.set(at, true));
                }
            }
        }
        match (links, import) {
            (None, _) => Ok(Terrain::Tiles(walls)),
            (Some(_), _) if walls.count() > 0 => Err(Error::input("the map has both walls and linked nodes")),
            (Some(links), Some(import)) => Ok(links.finish(&mut import.notes)),
            (Some(links), None) => Ok(links.finish(&mut Vec::new())),
        }
    }

    fn meaning(
        &self,
        number: u32,
        layer: &Layer,
        holds_walls: bool,
        wang: Option<&WangWalls>,
        import: Option<&Import>,
    ) -> Result<Meaning> {
        if number & ID_BITS == 0 {
            return Ok(Meaning::Nothing);
        }
        let missing =
            || layer.part.fault("", format!("the tile set of tile {} is missing from the map", number & ID_BITS));
        let (set, id) = self.map.tilesets.find(number).ok_or_else(missing)?;
        let tile = set.tiles.get(&id);
        let is_class = |class: &str| tile.is_some_and(|tile| tile.class.eq_ignore_ascii_case(class));
        if let Some((tile, import)) = tile.zip(import).filter(|(tile, import)| is_thing(import, tile)) {
            self.count_copy(&tile.properties, 0, layer.part)?;
            let thing = import.recognise(&tile.class, "", &tile.properties, layer.part.origin());
            return Ok(thing.map_or(Meaning::Nothing, |thing| Meaning::Thing(thing.into())));
        }
        if let Some(bits) = tile.and_then(links_of) {
            return Ok(Meaning::Node(WangId::of_bits(bits).flipped(number).bits_of(1)));
        }
        let by_colour = wang.and_then(|wang| {
            let set = set.wang_sets.iter().find(|set| set.name == wang.set)?;
            let colours = set.tiles.get(&id)?.flipped(number);
            let own_corner = colours.0[Direction::NorthWest as usize];
            Some(if set.joins == Joins::Corners { own_corner == wang.colour } else { colours.is_wall(wang.colour) })
        });
        let is_wall =
            if holds_walls { by_colour.unwrap_or(!is_class(FLOOR)) } else { self.walls_by_class && is_class(WALL) };
        Ok(if is_wall { Meaning::Wall } else { Meaning::Nothing })
    }
}

/// A layer on which only one colour of a Wang set is wall.
struct WangWalls {
    set: String,
    colour: u8,
}

impl WangWalls {
    fn of(layer: &Layer, map: &Map) -> Result<Option<Self>> {
        let properties = read_properties(layer.part, true)?;
        let wanted = match property(&properties, WALL_COLOUR) {
            Some(Value::Text(name)) => name.clone(),
            Some(Value::Integer(number)) => number.to_string(),
            _ => return Ok(None),
        };
        let sets = map.tilesets.0.iter().flat_map(|(_, tileset)| &tileset.wang_sets);
        let mut sets =
            sets.filter(|set| property(&properties, WANG_SET).is_none_or(|name| *name == set.name.as_str().into()));
        let found = sets.find_map(|set| Some(Self { set: set.name.clone(), colour: set.colour(&wanted)? }));
        let message = format!("no Wang set has the layer's `{WANG_SET}` as its name and `{wanted}` as a colour");
        found.map(Some).ok_or_else(|| layer.part.fault("", message))
    }
}

fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a Value> {
    properties.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, node)| &node.value)
}

fn has_tile(map: &Map, is_wanted: impl Fn(&Tile) -> bool) -> bool {
    let mut seen = HashSet::new();
    let mut sets = map.tilesets.0.iter().filter(|(_, set)| seen.insert(Rc::as_ptr(set)));
    sets.any(|(_, set)| set.tiles.values().any(&is_wanted))
}

fn is_thing(import: &Import, tile: &Tile) -> bool {
    // A game may have a brush of the same name as a class of ground.
    let is_ground = ["", WALL, FLOOR, NODE].iter().any(|class| tile.class.eq_ignore_ascii_case(class));
    !is_ground && import.knows(&tile.class, "")
}

fn links_of(tile: &Tile) -> Option<u8> {
    match property(&tile.properties, LINKS) {
        Some(&Value::Integer(bits)) if tile.class.eq_ignore_ascii_case(NODE) => bits.try_into().ok(),
        _ => None,
    }
}

/// A layer's offset in whole cells. Half a cell counts as none, for tiles that lie between the cells.
fn shift(map: &Map, layer: &Layer) -> Pos {
    let cells = |pixels: f64, side: f64| (pixels / side - 0.5).ceil().clamp(-1e8, 1e8) as i32;
    Pos::new(cells(layer.offset.0, map.cell.0), cells(layer.offset.1, map.cell.1))
}

/// The first tile and the size of the least rectangle that holds every tile of an infinite map.
fn drawn_extent(map: &Map) -> Result<(Pos, Size)> {
    let (mut least, mut most) = (Pos::new(i32::MAX, i32::MAX), Pos::new(i32::MIN, i32::MIN));
    for layer in &map.layers {
        let shift = shift(map, layer);
        layer.chunks.iter().try_for_each(|chunk| {
            chunk.visit(|at, _| {
                let (x, y) = (at.x + shift.x, at.y + shift.y);
                (least, most) = (Pos::new(least.x.min(x), least.y.min(y)), Pos::new(most.x.max(x), most.y.max(y)));
                Ok(())
            })
        })?;
    }
    if least.x > most.x {
        return Err(Error::input("this infinite map has no tiles"));
    }
    let sides = (u64::from(most.x.abs_diff(least.x)) + 1, u64::from(most.y.abs_diff(least.y)) + 1);
    Ok((
        least,
        checked_size(sides)
            .map_err(|message| Error::input(format!("the tiles of this infinite map span {message}")))?,
    ))
}
