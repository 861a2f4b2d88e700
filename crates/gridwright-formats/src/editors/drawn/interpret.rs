//! From a map to terrain or a level, with a record of what that reading rests on.

use std::collections::BTreeSet;
use std::rc::Rc;

use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::level::name_list;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Error, Result};
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::grid::{Grid, Plan, choices};
use super::meaning::{Context, Meaning, Role, meaning};
use super::shape::{Mark, each_axis};
use super::{Figure, Label, Layer, LayerContent, Map, Object, Outline, Point, TileSet, TileSets, WangId};
use crate::editors::conventions::named_solid;
use crate::editors::import::{Extent, Footprint, Import, Recognised};
use crate::editors::links::LinkTiles;
use crate::editors::tiling::ID_BITS;
use crate::read::{Content, Request};

/// How many tiles' meanings are kept while a layer is read.
const MAX_CACHED_TILES: usize = 1 << 16;
/// How far a large tile may reach from its own cell, in cells.
const MAX_TILE_REACH: i32 = 128;

struct Interpreter<'a> {
    grid: &'a Grid,
    import: Import<'a>,
    walls: BitGrid,
    links: Option<LinkTiles>,
    /// The developer's own classes that were read as wall.
    wall_classes: BTreeSet<String>,
    /// Pairs of cells that a wall runs between.
    edges: Vec<(Pos, Pos)>,
    /// The cells closed by lines and slanting shapes, in a game whose diagonal moves could slip between them.
    slanted: Option<BitGrid>,
    has_thin_walls: bool,
    has_large_tiles: bool,
}

/// What one layer turned out to hold.
#[derive(Clone, Copy, Default)]
struct Found {
    walls: bool,
    unknown_objects: bool,
}

pub(in crate::editors) fn interpret(map: Map, request: Request) -> Result<Content> {
    let grid = Grid::new(&map, &request.options.wall_layers())?;
    let import = Import::new(map.label.clone(), map.terms, request)?;
    let mut reader = Interpreter {
        grid: &grid,
        slanted: import.has_diagonal_moves().then(|| BitGrid::new(grid.size)),
        import,
        walls: BitGrid::new(grid.size),
        links: grid.is_linked.then(|| LinkTiles::new(grid.size)),
        wall_classes: BTreeSet::new(),
        edges: Vec::new(),
        has_thin_walls: false,
        has_large_tiles: false,
    };
    let mut found = vec![Found::default(); map.layers.len()];
    // Tiles come first, so that an object can see whether it is on one.
    for ((layer, plan), found) in map.layers.iter().zip(&grid.plans).zip(&mut found) {
        if let LayerContent::Tiles(sets, rows) = &layer.content
            && (plan.role == Role::Walls || plan.offers.labels)
        {
            let (to_cell, mut cache) = (grid.tile_cells(layer), HashMap::new());
            rows(&mut |start, row| {
                let mut end = start.x;
                for run in row.chunk_by(|one, other| one == other) {
                    end += run.len() as i32;
                    if run[0] & ID_BITS == 0 {
                        continue;
                    }
                    if cache.len() == MAX_CACHED_TILES {
                        cache.clear();
                    }
                    let (meaning, footprint) = match cache.entry(run[0]) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => new.insert(reader.tile(run[0], sets, layer, plan)?),
                    };
                    found.walls |= matches!(meaning, Meaning::Wall | Meaning::Node(_));
                    let cells = (end - run.len() as i32..end).map(|x| to_cell(Pos::new(x, start.y)));
                    reader.put_tiles(meaning, footprint, cells, layer)?;
                }
                Ok(())
            })?;
        }
    }
    for ((layer, plan), found) in map.layers.iter().zip(&grid.plans).zip(&mut found) {
        if let LayerContent::Objects(objects) = &layer.content {
            objects(&mut |object| reader.put_object(&object, layer, plan, found))?;
        }
    }
    reader.close_edges();
    reader.finish(&map, &found, request)
}

fn cell_of(point: Point) -> Pos {
    // The margin keeps a point on a cell's edge from falling back by a rounding error.
    let [x, y] = point.map(|along| (along + 1e-9).floor() as i32);
    Pos::new(x, y)
}

impl Interpreter<'_> {
    fn meaning(&mut self, label: &Label, context: &Context) -> Result<Meaning> {
        let meaning = meaning(label, context, &mut self.import)?;
        match meaning {
            Meaning::Wall if !label.class.is_empty() && named_solid(&label.class).is_none() => {
                self.wall_classes.insert(label.class.clone());
            }
            Meaning::Unknown if context.is_object || !label.class.is_empty() => {
                self.import.leave_out(label, context.is_object);
            }
            _ => {}
        }
        Ok(meaning)
    }

    /// A tile's meaning, and the cells that it takes as offsets from its own. No offsets means just its own.
    fn tile(&mut self, number: u32, sets: &TileSets, layer: &Layer, plan: &Plan) -> Result<(Meaning, Vec<Pos>)> {
        let missing = || format!("the tile set of tile {} is missing from the map", number & ID_BITS);
        let (set, id) = sets.find(number).ok_or_else(|| Error::input_at(layer.label().origin, missing()))?;
        let (tile, blank) = (set.tile(id), Label::default());
        // Where Wang colours give the walls, that set's tiles on other layers are floor, whatever their shapes.
        let is_wang_tile =
            || self.grid.plans.iter().flat_map(|plan| &plan.wang).any(|wang| wang.is_wall(set, id).is_some());
        let context = Context {
            role: plan.role,
            is_object: false,
            is_marker: false,
            has_collision: tile.is_some_and(|tile| !tile.collision.is_empty() && !is_wang_tile()),
            by_colour: plan.wang.as_ref().filter(|_| plan.role == Role::Walls).and_then(|wang| wang.is_wall(set, id)),
        };
        Ok(match self.meaning(tile.map_or(&blank, |tile| &tile.label), &context)? {
            Meaning::Node(bits) => (Meaning::Node(WangId::of_bits(bits).flipped(id).bits_of(1)), Vec::new()),
            meaning @ (Meaning::Wall | Meaning::Thing(_)) => {
                let is_wall = matches!(meaning, Meaning::Wall);
                (meaning, self.footprint(set, id, layer, is_wall)?)
            }
            meaning => (meaning, Vec::new()),
        })
    }

    /// A tile belongs to its cell of the layer, wherever it is drawn. A larger one grows up and to the right, and also
    /// takes the cells under its collision shapes, or else under its base: it may be tall without being deep.
    fn footprint(&mut self, set: &TileSet, id: u32, layer: &Layer, is_wall: bool) -> Result<Vec<Pos>> {
        let rectangle = |position, size| Figure { position, size, ..Figure::default() }.outline();
        let size @ [width, height] = if set.fits_grid { layer.cell } else { set.size_of(id) };
        let outlines = if size[0] > layer.cell[0] || size[1] > layer.cell[1] {
            self.has_large_tiles = true;
            let depth = if is_wall { height.min(width).max(layer.cell[1]) } else { height };
            let shapes = Some(set.collision(id)).filter(|shapes| is_wall && !shapes.is_empty());
            let shapes = shapes.unwrap_or_else(|| vec![rectangle([0.0, height - depth], [width, depth])]);
            // An overhang is often centred by the set's offset, which must not move the tile off its own cell.
            let rise = height - layer.cell[1];
            let [left, top] =
                [set.offset[0].clamp((layer.cell[0] - width).min(0.0), 0.0), set.offset[1].clamp(0.0, rise.max(0.0))];
            shapes.into_iter().map(|shape| shape.map(|[x, y]| [x + left, y + top - rise])).collect()
        } else if layer.cell != self.grid.cell {
            vec![rectangle([0.0; 2], layer.cell)]
        } else {
            return Ok(Vec::new());
        };
        let (reach, mut cells) = (MAX_TILE_REACH, BTreeSet::new());
        for outline in outlines {
            let outline = outline.map(|point| each_axis(|axis| point[axis] / self.grid.cell[axis] + f64::from(reach)));
            self.grid.draw(&outline, Size::new(2 * reach as u32, 2 * reach as u32), layer, |mark| {
                let (Mark::Centre(at) | Mark::Thin(at) | Mark::Between(at, _)) = mark;
                cells.insert([at.x, at.y].map(|along| along.clamp(0, 2 * reach) - reach));
            })?;
        }
        Ok(if cells.iter().eq([&[0, 0]]) {
            Vec::new()
        } else {
            cells.into_iter().map(|[x, y]| Pos::new(x, y)).collect()
        })
    }

    fn put_tiles(
        &mut self,
        meaning: &Meaning,
        footprint: &[Pos],
        mut cells: impl ExactSizeIterator<Item = Pos>,
        layer: &Layer,
    ) -> Result<()> {
        let spread = |at: Pos| footprint.iter().map(move |by| Pos::new(at.x + by.x, at.y + by.y));
        if !footprint.is_empty() {
            self.grid.spend((cells.len() * footprint.len()) as u64, layer)?;
        }
        match meaning {
            Meaning::Wall if footprint.is_empty() => cells.for_each(|at| self.walls.set(at, true)),
            Meaning::Wall => cells.flat_map(spread).for_each(|at| self.walls.set(at, true)),
            Meaning::Node(bits) => {
                let links = self.links.get_or_insert_with(|| LinkTiles::new(self.grid.size));
                cells.for_each(|at| links.set(at, *bits));
            }
            Meaning::Thing(thing) => cells.try_for_each(|at| {
                let footprint = Footprint { foot: at, cells: spread(at).collect(), edges: Vec::new() };
                self.put_thing(thing, footprint, true)
            })?,
            Meaning::Floor | Meaning::Unknown => {}
        }
        Ok(())
    }

    fn put_thing(&mut self, thing: &Rc<Recognised>, mut footprint: Footprint, stands: bool) -> Result<()> {
        footprint.cells.retain(|at| !(stands && thing.extent == Extent::Base) || at.y == footprint.foot.y);
        self.import.add(thing.clone(), footprint)
    }

    fn put_object(&mut self, object: &Object, layer: &Layer, plan: &Plan, found: &mut Found) -> Result<()> {
        let (Object { label, figure, tile }, grid) = (object, self.grid);
        let has_collision = tile.iter().flat_map(|(set, id)| set.tile(*id)).any(|tile| !tile.collision.is_empty());
        let context =
            Context { role: plan.role, is_object: true, is_marker: figure.is_marker(), has_collision, by_colour: None };
        let in_cells = |outline: Outline| outline.map(|point| grid.in_cells(layer, point));
        match self.meaning(label, &context)? {
            Meaning::Wall => {
                found.walls = true;
                for outline in solid_parts(object) {
                    let edges = self.edges.len();
                    grid.draw(&in_cells(outline), grid.size, layer, |mark| match mark {
                        Mark::Centre(at) if figure.is_upright_box() => self.walls.set(at, true),
                        Mark::Centre(at) => self.close(at),
                        Mark::Between(at, other) => self.edges.push((at, other)),
                        Mark::Thin(at) => {
                            self.has_thin_walls |= !self.walls.is_wall(at);
                            self.close(at);
                        }
                    })?;
                    grid.spend(size_of_val(&self.edges[edges..]) as u64, layer)?;
                }
            }
            Meaning::Thing(thing) => {
                let (mut cells, mut edges) = (Vec::new(), Vec::new());
                grid.draw(&in_cells(figure.outline()), grid.size, layer, |mark| match mark {
                    Mark::Centre(at) | Mark::Thin(at) => cells.push(at),
                    Mark::Between(at, other) => edges.push((at, other)),
                })?;
                grid.spend(size_of_val(&edges[..]) as u64, layer)?;
                let foot = cell_of(grid.in_cells(layer, figure.foot(grid.cell[1])));
                if figure.fits(grid.cell) && !self.walls.is_wall(foot) {
                    cells.clear();
                    edges.truncate(1);
                }
                self.put_thing(&thing, Footprint { foot, cells, edges }, figure.stands)?;
            }
            Meaning::Unknown => found.unknown_objects = true,
            Meaning::Floor | Meaning::Node(_) => {}
        }
        Ok(())
    }

    fn close(&mut self, at: Pos) {
        self.walls.set(at, true);
        self.slanted.iter_mut().for_each(|slanted| slanted.set(at, true));
    }

    /// Closes one of each two open cells that a wall runs between, sparing one that a thing stands on.
    fn close_edges(&mut self) {
        let taken = self.import.feet();
        let separate = |reader: &mut Self, (at, other): (Pos, Pos)| {
            if !reader.walls.is_wall(at) && !reader.walls.is_wall(other) {
                reader.close(if taken.contains_key(&at) { other } else { at });
                reader.has_thin_walls = true;
            }
        };
        std::mem::take(&mut self.edges).into_iter().for_each(|edge| separate(self, edge));
        let Some(slanted) = self.slanted.take() else { return };
        for at in self.grid.size.cells().filter(|&at| slanted.is_wall(at)) {
            for [x, y] in [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|[x, y]| [at.x + x, at.y + y]) {
                if self.walls.is_wall(Pos::new(x, y)) {
                    separate(self, (Pos::new(x, at.y), Pos::new(at.x, y)));
                }
            }
        }
    }

    fn finish(self, map: &Map, found: &[Found], request: Request) -> Result<Content> {
        let Self { grid, mut import, walls, links, wall_classes, has_thin_walls, has_large_tiles, .. } = self;
        let mut partly = BTreeSet::new();
        for ((layer, plan), found) in map.layers.iter().zip(&grid.plans).zip(found) {
            if plan.role == Role::Walls || found.walls {
                import.basis.wall_layers.push(layer.full_name());
                partly.extend((plan.role != Role::Walls).then(|| layer.full_name()));
            } else if found.unknown_objects || !matches!(layer.content, LayerContent::Objects(_)) {
                import.basis.other_layers.push(layer.full_name());
            }
        }
        if import.basis.wall_layers.is_empty() && !grid.plans.iter().any(|plan| plan.offers.named_walls) {
            return Err(Error::input(match choices(map) {
                choices if choices.is_empty() => format!("the map has no {} to hold walls", map.terms.wall_layer),
                choices => format!(
                    "no layer is called Walls; name the one that holds the walls with option `walls`: {choices}"
                ),
            }));
        }
        let guesses = [
            (!partly.is_empty(), format!("On {}, only what is marked as solid is wall.", name_list(&partly))),
            (!wall_classes.is_empty(), format!("Read as wall: {}.", name_list(&wall_classes))),
            (links.is_none() && walls.count() == 0, "No cell is wall.".to_owned()),
            (
                map.layers.iter().any(|layer| layer.cell != grid.cell),
                format!("A cell is {} pixels wide.", grid.cell[0]),
            ),
            (has_thin_walls, "A line or a thin shape closes the cells that it passes through.".to_owned()),
            (
                has_large_tiles,
                "A wall tile larger than a cell closes the cells under its shapes or its base.".to_owned(),
            ),
        ];
        import.basis.guessed.extend(guesses.into_iter().filter(|(applies, _)| *applies).map(|(_, guess)| guess));
        if grid.corner != Pos::default() {
            import.warnings.push(format!("Cells count from the first tile drawn, which Tiled calls {}.", grid.corner));
        }
        let advice = format!("give option `walls` a layer that is empty on the floor, or {}", map.terms.mark_floor);
        let ground = match links {
            Some(_) if walls.count() > 0 => return Err(Error::input("the map has both walls and linked nodes")),
            Some(links) => links.finish(&mut import.warnings),
            None if walls.count() == grid.size.area() && request.want.is_levels() => {
                return Err(Error::input_at(map.label.origin, format!("every cell is wall; {advice}")));
            }
            None => Terrain::Tiles(walls),
        };
        let content = import.finish(ground)?;
        if let Content::Terrain(Terrain::Tiles(walls)) = &content {
            request.warn_if_nearly_solid(walls, &advice);
        }
        Ok(content)
    }
}

/// The collision shapes of an object's tile, stretched as the tile is, or else the object's own outline.
fn solid_parts(Object { figure, tile, .. }: &Object) -> Vec<Outline> {
    let shapes = tile.iter().flat_map(|(set, id)| {
        let size = set.size_of(*id);
        let place = move |point: Point| figure.place(each_axis(|axis| point[axis] * figure.size[axis] / size[axis]));
        set.collision(*id).into_iter().map(move |shape| shape.map(place))
    });
    Some(Vec::from_iter(shapes)).filter(|shapes| !shapes.is_empty()).unwrap_or_else(|| vec![figure.outline()])
}
