//! Which layers of a map hold its walls, and the grid of cells that those layers give.

use std::cell::Cell;
use std::rc::Rc;

use gridwright_core::error::either;
use gridwright_core::grid::{Pos, Size};
use gridwright_core::{Error, Result};
use hashbrown::HashMap;

use super::meaning::{Role, WangWalls, links_of};
use super::shape::{Mark, each_axis};
use super::{Layer, LayerContent, MAX_LAYER_CELLS, Map, Outline, Point, TileSet};
use crate::editors::conventions::{LINK_LAYERS, marked_solid, named_solid};
use crate::editors::part::checked_size;
use crate::editors::project::{Project, Rule, Sense};

/// How many layers an error offers.
const MAX_OFFERED: usize = 20;
/// The most cells that all shapes may cover or cross, and the most that one outline may cross.
const MAX_SHAPE_CELLS: u64 = MAX_LAYER_CELLS / 4;
const MAX_CROSSINGS: u64 = 1 << 22;

pub(super) struct Grid {
    pub(super) size: Size,
    /// The size of a cell, in pixels.
    pub(super) cell: Point,
    /// Where the editor's cell `[0, 0]` starts, in pixels. The grid follows walls that are offset by part of a cell.
    origin: Point,
    /// The editor's cell that is our `[0, 0]`.
    pub(super) corner: Pos,
    /// For each layer.
    pub(super) plans: Vec<Plan>,
    pub(super) is_linked: bool,
    shape_cells: Cell<u64>,
}

/// How one layer is read.
pub(super) struct Plan {
    pub(super) role: Role,
    pub(super) wang: Option<WangWalls>,
    pub(super) offers: Offers,
    /// What the project says of all that is on it, unless that is "wall", which is its role.
    pub(super) rule: Option<Rc<Rule>>,
}

/// What the tile sets of a layer have in them.
#[derive(Clone, Copy, Default)]
pub(super) struct Offers {
    /// Any tile with a class, a property or a collision shape.
    pub(super) labels: bool,
    pub(super) named_walls: bool,
    marked_walls: bool,
    nodes: bool,
}

impl Offers {
    fn of(set: &TileSet) -> Self {
        let tiles = || set.tiles.values();
        Self {
            labels: !set.tiles.is_empty(),
            named_walls: tiles().any(|tile| named_solid(&tile.label.class) == Some(true)),
            marked_walls: tiles().any(|tile| marked_solid(&tile.label).unwrap_or(!tile.collision.is_empty())),
            nodes: tiles().any(|tile| links_of(&tile.label).is_some()),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            labels: self.labels || other.labels,
            named_walls: self.named_walls || other.named_walls,
            marked_walls: self.marked_walls || other.marked_walls,
            nodes: self.nodes || other.nodes,
        }
    }
}

/// The layers that could hold walls, for a message.
pub(super) fn choices(map: &Map) -> String {
    let layers = map.layers.iter().filter(|layer| !matches!(layer.content, LayerContent::Image));
    let names = layers.map(Layer::full_name).filter(|name| !name.is_empty());
    either(names.take(MAX_OFFERED).map(|name| format!("`{name}`")))
}

fn check_named(map: &Map, name: &str) -> Result<()> {
    let mut message = format!("there is no layer `{name}`");
    for layer in map.layers.iter().filter(|layer| layer.is_called(name)) {
        let LayerContent::Image = layer.content else { return Ok(()) };
        message = format!("`{name}` is an image layer, which has no cells");
    }
    let choices = Some(choices(map)).filter(|choices| !choices.is_empty());
    let advice = choices.map_or(", and no layer here can hold walls".into(), |choices| format!("; expected {choices}"));
    Err(Error::input(format!("option `walls`: {message}{advice}")))
}

fn gcd(one: f64, other: f64) -> f64 {
    if other == 0.0 { one } else { gcd(other, one % other) }
}

impl Grid {
    /// `named` are the layers that the user gave as the walls.
    pub(super) fn new(map: &Map, named: &[&str], project: Option<&Project>) -> Result<Self> {
        named.iter().try_for_each(|name| check_named(map, name))?;
        // Many layers share a few sets, which may be large.
        let mut known = HashMap::new();
        let mut of_set = |set: &Rc<TileSet>| *known.entry(Rc::as_ptr(set)).or_insert_with(|| Offers::of(set));
        let offers = Vec::from_iter(map.layers.iter().map(|layer| {
            let sets = layer.tile_sets().into_iter().flat_map(|sets| &sets.0);
            sets.map(|(_, set)| of_set(set)).fold(Offers::default(), Offers::or)
        }));
        let is_any = |layer: &Layer, names: &[&str]| names.iter().any(|name| layer.is_called(name));
        let is_linked = named.is_empty()
            && map.layers.iter().zip(&offers).any(|(layer, offers)| offers.nodes && is_any(layer, &LINK_LAYERS));
        let plan = |(layer, offers): (&Layer, Offers)| {
            let mut titles = layer.path.iter().flat_map(|label| [&label.name, &label.class]);
            let is_called_walls = !layer.is_derived && titles.any(|title| named_solid(title) == Some(true));
            let is_art = layer.is_overlay() || matches!(layer.content, LayerContent::Image);
            let mut rule = project.filter(|_| !is_art).and_then(|project| project.layer_rule(layer));
            let is_ruled_walls =
                rule.take_if(|rule| matches!(rule.sense, Sense::Wall) || is_any(layer, named)).is_some();
            let role = match layer.path.iter().rev().find_map(|label| marked_solid(label)) {
                _ if matches!(layer.content, LayerContent::Image) => Role::Passable,
                _ if is_ruled_walls || is_any(layer, named) => Role::Walls,
                _ if rule.is_some() => Role::Passable,
                Some(true) => Role::Walls,
                Some(false) => Role::Passable,
                None if !named.is_empty() => Role::Marks,
                None if is_linked && is_any(layer, &LINK_LAYERS) => Role::Walls,
                None if !is_linked && is_called_walls => Role::Walls,
                None => Role::MarksAndClasses,
            };
            Ok(Plan { role, wang: WangWalls::of(layer)?, offers, rule })
        };
        let plans: Vec<Plan> = map.layers.iter().zip(offers).map(plan).collect::<Result<_>>()?;

        // The layers that are likeliest to hold walls decide the cells.
        let rank = |(layer, plan): &(&Layer, &Plan)| {
            (plan.role == Role::Walls, layer.tile_sets().is_some(), plan.role != Role::Walls && plan.has_walls())
        };
        let layers = || map.layers.iter().zip(&plans);
        let best = layers().map(|layer| rank(&layer)).max();
        let deciding = || layers().filter(|layer| Some(rank(layer)) == best);
        let cell = each_axis(|axis| deciding().map(|(layer, _)| layer.cell[axis]).reduce(gcd).unwrap_or(1.0));
        // The tiles of a Wang corner set lie between the cells on purpose.
        let aligned = deciding().find(|(layer, plan)| layer.tile_sets().is_some() && plan.has_walls());
        let offset = aligned.filter(|(_, plan)| plan.wang.is_none()).map_or([0.0; 2], |(layer, _)| layer.offset);
        let mut origin = each_axis(|axis| offset[axis] - nearest(offset[axis] / cell[axis]) * cell[axis]);
        // Walls and objects that were moved together are the same map, though they may now pass its edge.
        let objects = || layers().filter(|(layer, _)| matches!(layer.content, LayerContent::Objects(_)));
        if objects().next().is_some() && objects().chain(deciding()).all(|(layer, _)| layer.offset == offset) {
            origin = offset;
        }

        let (size, corner, shape_cells) = (Size::new(0, 0), Pos::default(), Cell::new(0));
        let mut grid = Self { size, cell, origin, corner, plans, is_linked, shape_cells };
        let sides = match map.extent {
            Some(extent) => each_axis(|axis| (extent[axis] / cell[axis]).ceil()).map(|side| side as u64).into(),
            None => grid.crop(map)?,
        };
        let what = if map.extent.is_some() { "the map is" } else { "the tiles of this infinite map span" };
        grid.size = checked_size(sides).map_err(|sides| Error::input(format!("{what} {sides}")))?;
        Ok(grid)
    }

    /// Moves the corner to the bounding box of the tiles, and gives that box's size.
    fn crop(&mut self, map: &Map) -> Result<(u64, u64)> {
        let (mut least, mut most) = (Pos::new(i32::MAX, i32::MAX), Pos::new(i32::MIN, i32::MIN));
        for layer in &map.layers {
            let (LayerContent::Tiles(_, rows), to_cell) = (&layer.content, self.tile_cells(layer)) else { continue };
            rows(&mut |start, row| {
                for (x, _) in (start.x..).zip(row).filter(|(_, tile)| **tile != 0) {
                    let Pos { x, y } = to_cell(Pos::new(x, start.y));
                    (least, most) = (Pos::new(least.x.min(x), least.y.min(y)), Pos::new(most.x.max(x), most.y.max(y)));
                }
                Ok(())
            })?;
        }
        if least.x > most.x {
            return Err(Error::input("this infinite map has no tiles"));
        }
        self.corner = least;
        Ok((u64::from(most.x.abs_diff(least.x)) + 1, u64::from(most.y.abs_diff(least.y)) + 1))
    }

    /// From a point of a layer to the same point in our cells.
    pub(super) fn in_cells(&self, layer: &Layer, point: Point) -> Point {
        let corner = [self.corner.x, self.corner.y].map(f64::from);
        each_axis(|axis| (point[axis] + layer.offset[axis] - self.origin[axis]) / self.cell[axis] - corner[axis])
    }

    /// From the place of a tile in a layer to our cell at its top left.
    pub(super) fn tile_cells(&self, layer: &Layer) -> impl Fn(Pos) -> Pos + use<> {
        let [left, top] = self.in_cells(layer, [0.0; 2]).map(|along| nearest(along).clamp(-1e9, 1e9) as i32);
        let [across, down] = each_axis(|axis| layer.cell[axis] / self.cell[axis]);
        let scaled =
            |along: i32, scale: f64| if scale == 1.0 { along } else { (f64::from(along) * scale).min(1e9) as i32 };
        move |at| Pos::new(scaled(at.x, across) + left, scaled(at.y, down) + top)
    }

    /// Counts work on shapes against the limit.
    pub(super) fn spend(&self, cells: u64, layer: &Layer) -> Result<()> {
        self.shape_cells.set(self.shape_cells.get().saturating_add(cells));
        if self.shape_cells.get() > MAX_SHAPE_CELLS {
            let message = format!("the shapes cover more than the limit of {MAX_SHAPE_CELLS} cells");
            return Err(Error::input_at(layer.label().origin, message));
        }
        Ok(())
    }

    /// Rasterises an outline that is given in cells, within the limits.
    pub(super) fn draw(&self, outline: &Outline, size: Size, layer: &Layer, visit: impl FnMut(Mark)) -> Result<()> {
        let (crossings, cells) = outline.cost(size);
        if crossings > MAX_CROSSINGS {
            let message = format!("a shape's outline is longer than the limit of {MAX_CROSSINGS} cells");
            return Err(Error::input_at(layer.label().origin, message));
        }
        self.spend(crossings.max(cells), layer).map(|()| outline.rasterise(size, visit))
    }
}

impl Plan {
    fn has_walls(&self) -> bool {
        match self.role {
            Role::Walls => true,
            Role::MarksAndClasses => self.offers.marked_walls || self.offers.named_walls,
            Role::Marks => self.offers.marked_walls,
            Role::Passable => false,
        }
    }
}

/// The nearest whole number, and the lower one on a tie.
fn nearest(number: f64) -> f64 {
    (number - 0.5).ceil()
}
