//! An object, with what it takes from its template and its tile, and the cells that it covers.

use std::rc::Rc;

use super::map::TileSets;
use super::tileset::read_properties;
use crate::error::Result;
use crate::formats::editors::import::Properties;
use crate::formats::editors::json::Json;
use crate::formats::editors::part::Part;

/// In pixels.
pub(super) type Point = (f64, f64);

#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) properties: Properties,
    position: Point,
    size: Point,
    /// Clockwise, in degrees, round its position.
    rotation: f64,
    shape: Shape,
}

#[derive(Clone, Debug, Default)]
enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Polygon(Rc<[Point]>),
    /// The anchor is the point that the object's position gives, as parts of its size.
    Tile {
        anchor: Point,
    },
}

impl Object {
    pub(super) fn read(part: Part, template: Option<&Object>, tilesets: &TileSets, placed: bool) -> Result<Self> {
        let mut object = template.cloned().unwrap_or_default();
        if let Some(tile) = part.count("gid")?.filter(|&tile| tile > 0) {
            let missing = || part.fault("gid", format!("the tile set of tile {tile} is missing from the map"));
            let (set, id) = tilesets.find(tile).ok_or_else(missing)?;
            object.shape = Shape::Tile { anchor: set.anchor };
            if object.size == (0.0, 0.0) {
                object.size = (set.tile_size.width.into(), set.tile_size.height.into());
            }
            if let Some(tile) = set.tiles.get(&id) {
                object.properties.splice(..0, tile.properties.iter().cloned());
                object.class = if object.class.is_empty() { tile.class.clone() } else { object.class };
            }
        } else if let Some(points) = polygon(part)? {
            object.shape = Shape::Polygon(points.into());
        } else if part.child("ellipse").is_some() && part.json("ellipse") != Some(&Json::Flag(false)) {
            object.shape = Shape::Ellipse;
        }
        object.name = part.text("name").map_or(object.name, String::from);
        object.class = Some(part.class()).filter(|class| !class.is_empty()).unwrap_or(object.class);
        object.properties.extend(read_properties(part, placed)?);
        let number = |name, default: f64| part.number(name).map(|number| number.unwrap_or(default));
        let side = |name, default: f64| number(name, 0.0).map(|side| if side > 0.0 { side } else { default });
        object.position = (number("x", 0.0)?, number("y", 0.0)?);
        object.size = (side("width", object.size.0)?, side("height", object.size.1)?);
        object.rotation = number("rotation", object.rotation)?;
        Ok(object)
    }

    pub(super) fn is_tile(&self) -> bool {
        matches!(self.shape, Shape::Tile { .. })
    }

    /// The least and the greatest corner before turning, from the object's position.
    fn extent(&self) -> (Point, Point) {
        let (width, height) = self.size;
        match &self.shape {
            Shape::Rectangle | Shape::Ellipse => ((0.0, 0.0), self.size),
            Shape::Tile { anchor: (x, y) } => ((-x * width, -y * height), ((1.0 - x) * width, (1.0 - y) * height)),
            Shape::Polygon(points) => bounds(points.iter().copied()),
        }
    }

    fn on_map(&self, (x, y): Point) -> Point {
        let (sine, cosine) = self.rotation.to_radians().sin_cos();
        (self.position.0 + x * cosine - y * sine, self.position.1 + x * sine + y * cosine)
    }

    /// Where it stands: its middle, or for a tile that is taller than a cell, the middle of its lowest cell.
    pub(super) fn foot(&self, cell_height: f64) -> Point {
        let ((left, top), (right, bottom)) = self.extent();
        let middle = top.midpoint(bottom);
        self.on_map((
            left.midpoint(right),
            if self.is_tile() { middle.max(bottom - cell_height / 2.0) } else { middle },
        ))
    }

    /// The least and the greatest corner of a box round it.
    pub(super) fn bounds(&self) -> (Point, Point) {
        let ((left, top), (right, bottom)) = self.extent();
        bounds([(left, top), (right, top), (left, bottom), (right, bottom)].map(|corner| self.on_map(corner)))
    }

    /// What a call of `contains` costs.
    pub(super) fn corners(&self) -> usize {
        if let Shape::Polygon(points) = &self.shape { points.len() } else { 4 }
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        let (sine, cosine) = self.rotation.to_radians().sin_cos();
        let (dx, dy) = (point.0 - self.position.0, point.1 - self.position.1);
        let (x, y) = (dx * cosine + dy * sine, dy * cosine - dx * sine);
        match &self.shape {
            Shape::Ellipse => (2.0 * x / self.size.0 - 1.0).hypot(2.0 * y / self.size.1 - 1.0) <= 1.0,
            Shape::Polygon(points) => {
                // A ray from inside crosses the outline an odd number of times.
                let sides = points.iter().zip(points.iter().cycle().skip(1));
                let crossed =
                    sides.filter(|(a, b)| (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0));
                crossed.count() % 2 == 1
            }
            Shape::Rectangle | Shape::Tile { .. } => {
                let ((left, top), (right, bottom)) = self.extent();
                (left..right).contains(&x) && (top..bottom).contains(&y)
            }
        }
    }
}

fn bounds(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let grow = |(least, most): (Point, Point), (x, y): Point| {
        ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)))
    };
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    points.fold((first, first), grow)
}

fn polygon(object: Part) -> Result<Option<Vec<Point>>> {
    let Some(polygon) = object.child("polygon") else { return Ok(None) };
    let Some(text) = polygon.text("points") else {
        let point = |part: Part| Ok((part.number("x")?.unwrap_or(0.0), part.number("y")?.unwrap_or(0.0)));
        return object.items("polygon").into_iter().map(point).collect::<Result<_>>().map(Some);
    };
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let points: Option<Vec<Point>> = text.split_whitespace().map(point).collect();
    points
        .map(Some)
        .ok_or_else(|| polygon.fault("points", "`points` must be pairs of numbers, as in \"0,0 16,0 0,16\""))
}
