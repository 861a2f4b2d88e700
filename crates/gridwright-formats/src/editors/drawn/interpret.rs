//! From a map to its ground and its things, with a record of what that reading rests on.

use std::collections::BTreeSet;
use std::rc::Rc;

use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::level::name_list;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Error, Result};
use hashbrown::hash_map::Entry;
use hashbrown::{HashMap, HashSet};

use super::grid::{Grid, Plan, choices};
use super::meaning::{Context, Meaning, Role, by_rule, meaning};
use super::shape::{Mark, each_axis};
use super::{Figure, Label, Layer, LayerContent, Map, Object, Outline, Point, TileSet, TileSets, WangId};
use crate::editors::conventions::named_solid;
use crate::editors::import::{Footprint, Import, TileLayer};
use crate::editors::links::LinkTiles;
use crate::editors::project::{Project, Rule, Sense};
use crate::editors::tiling::ID_BITS;
use crate::read::Request;

/// How many tiles' meanings are kept while a layer is read.
const MAX_CACHED_TILES: usize = 1 << 16;
/// How far a large tile may reach from its own cell, in cells.
const MAX_TILE_REACH: i32 = 128;

/// The ground of one map. Its things have gone to the import.
pub(super) struct Drawing {
    pub(super) ground: Terrain,
    /// The size of a cell, and the top left and bottom right corners of the map, in pixels.
    pub(super) cell: Point,
    pub(super) bounds: [Point; 2],
}

/// How a tile of one layer is read.
struct TileReading {
    meaning: Meaning,
    /// The cells that it takes, as offsets from its own. None means just its own.
    footprint: Vec<Pos>,
    rule: Option<Rc<Rule>>,
}

struct Interpreter<'a, 'request> {
    grid: &'a Grid,
    import: &'a mut Import<'request>,
    /// The number of this map's first thing.
    first_thing: usize,
    /// Where each rule has made a thing of a tile. LDtk may paint several tiles for one value.
    ruled_tiles: HashSet<(*const Rule, Pos)>,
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

/// `is_whole` says that no other map is known to be part of the level.
pub(super) fn interpret(map: &Map, import: &mut Import, is_whole: bool, request: Request) -> Result<Drawing> {
    let grid = Grid::new(map, &request.options.wall_layers(), import.project)?;
    let names_tiles = import.project.is_some_and(|project| project.names_tiles());
    let mut reader = Interpreter {
        grid: &grid,
        slanted: import.has_diagonal_moves().then(|| BitGrid::new(grid.size)),
        first_thing: import.thing_count(),
        import,
        ruled_tiles: HashSet::new(),
        walls: BitGrid::new(grid.size),
        links: grid.is_linked.then(|| LinkTiles::new(grid.size)),
        wall_classes: BTreeSet::new(),
        edges: Vec::new(),
        has_thin_walls: false,
        has_large_tiles: false,
    };
    let mut found = vec![Found::default(); map.layers.len()];
    // Tiles come first, so that an object can see whether it is on one.
    for (number, ((layer, plan), found)) in map.layers.iter().zip(&grid.plans).zip(&mut found).enumerate() {
        if let LayerContent::Tiles(sets, rows) = &layer.content
            && (plan.role == Role::Walls || plan.offers.labels || plan.rule.is_some() || names_tiles)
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
                    let tile = match cache.entry(run[0]) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => new.insert(reader.tile(run[0], sets, layer, plan)?),
                    };
                    found.walls |= matches!(tile.meaning, Meaning::Wall | Meaning::Node(_));
                    let cells = (end - run.len() as i32..end).map(|x| to_cell(Pos::new(x, start.y)));
                    reader.put_tiles(tile, cells, layer, number)?;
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
    map.copies.iter().try_for_each(|copy| reader.compare(copy))?;
    let top_walls = found.iter().rposition(|found| found.walls).unwrap_or(0);
    let footprints = reader.import.footprints(reader.first_thing..reader.import.thing_count());
    footprints.flat_map(|place| &mut place.tile_layer).for_each(|it| it.is_under_walls = it.number < top_walls);
    reader.finish(map, &found, is_whole && request.want.is_levels())
}

fn cell_of(point: Point) -> Pos {
    // The margin keeps a point on a cell's edge from falling back by a rounding error.
    let [x, y] = point.map(|along| (along + 1e-9).floor() as i32);
    Pos::new(x, y)
}

impl Interpreter<'_, '_> {
    fn meaning(&mut self, label: &Label, context: &Context, rule: Option<&Rule>, layer: &Layer) -> Result<Meaning> {
        if let Some(rule) = rule.filter(|_| !self.import.carries_keys(label)) {
            return by_rule(rule, label, rule.title().unwrap_or(&layer.label().name), context, self.import);
        }
        let meaning = meaning(label, context, self.import)?;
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

    fn tile(&mut self, number: u32, sets: &TileSets, layer: &Layer, plan: &Plan) -> Result<TileReading> {
        let missing = || format!("the tile set of tile {} is missing from the map", number & ID_BITS);
        let (set, id) = sets.find(number).ok_or_else(|| Error::input_at(layer.label().origin, missing()))?;
        let (tile, blank) = (set.tile(id), Label::default());
        // Where Wang colours give the walls, that set's tiles on other layers are floor, whatever their shapes.
        let is_wang_tile =
            || self.grid.plans.iter().flat_map(|plan| &plan.wang).any(|wang| wang.is_wall(set, id).is_some());
        let context = Context {
            id: "",
            role: plan.role,
            is_object: false,
            is_marker: false,
            has_collision: tile.is_some_and(|tile| !tile.collision.is_empty() && !is_wang_tile()),
            by_colour: plan.wang.as_ref().filter(|_| plan.role == Role::Walls).and_then(|wang| wang.is_wall(set, id)),
        };
        let rule = self.import.project.and_then(|project| project.tile_rule(set, id)).or_else(|| plan.rule.clone());
        let label = tile.map_or(&blank, |tile| &tile.label);
        let (meaning, footprint) = match self.meaning(label, &context, rule.as_deref(), layer)? {
            Meaning::Node(bits) => (Meaning::Node(WangId::of_bits(bits).flipped(id).bits_of(1)), Vec::new()),
            meaning @ (Meaning::Wall | Meaning::Thing(_)) => {
                let is_wall = matches!(meaning, Meaning::Wall);
                (meaning, self.footprint(set, id, layer, is_wall)?)
            }
            meaning => (meaning, Vec::new()),
        };
        Ok(TileReading { meaning, footprint, rule })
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
        TileReading { meaning, footprint, rule }: &TileReading,
        mut cells: impl ExactSizeIterator<Item = Pos>,
        layer: &Layer,
        number: usize,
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
                if rule.as_ref().is_some_and(|rule| !self.ruled_tiles.insert((Rc::as_ptr(rule), at))) {
                    return Ok(());
                }
                let (cells, tile_layer) = (spread(at).collect(), Some(TileLayer { number, is_under_walls: false }));
                let footprint = Footprint { foot: at, cells, stands: true, tile_layer, ..Footprint::default() };
                self.import.add(thing.clone(), footprint)
            })?,
            Meaning::Floor | Meaning::Unknown => {}
        }
        Ok(())
    }

    fn put_object(&mut self, object: &Object, layer: &Layer, plan: &Plan, found: &mut Found) -> Result<()> {
        let (Object { id, label, figure, tile }, grid) = (object, self.grid);
        let has_collision = tile.iter().flat_map(|(set, id)| set.tile(*id)).any(|tile| !tile.collision.is_empty());
        let context = Context {
            id,
            role: plan.role,
            is_object: true,
            is_marker: figure.is_marker(),
            has_collision,
            by_colour: None,
        };
        let in_cells = |outline: Outline| outline.map(|point| grid.in_cells(layer, point));
        let of_tile = |project: &Project| tile.as_ref().and_then(|(set, id)| project.tile_rule(set, *id));
        let rule = self.import.project.and_then(|project| project.object_rule(label).or_else(|| of_tile(project)));
        let rule = rule.as_deref().or(plan.rule.as_deref());
        let mut meaning = self.meaning(label, &context, rule, layer)?;
        if matches!(meaning, Meaning::Unknown) || rule.is_some_and(|rule| matches!(rule.sense, Sense::Ignore)) {
            meaning = self.import.marker(label).map_or(meaning, |marker| Meaning::Thing(marker.into()));
        }
        match meaning {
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
                self.import
                    .add(thing, Footprint { foot, cells, edges, stands: figure.stands, ..Footprint::default() })?;
            }
            Meaning::Unknown => found.unknown_objects = true,
            Meaning::Floor | Meaning::Node(_) => {}
        }
        Ok(())
    }

    /// Says so if a collision layer has not kept up with the walls, since an engine would go by that layer.
    fn compare(&mut self, copy: &Layer) -> Result<()> {
        let LayerContent::Tiles(_, rows) = &copy.content else { return Ok(()) };
        let (to_cell, mut solid) = (self.grid.tile_cells(copy), BitGrid::new(self.grid.size));
        rows(&mut |start, row| {
            let filled = (start.x..).zip(row).filter(|(_, tile)| **tile != 0);
            filled.for_each(|(x, _)| solid.set(to_cell(Pos::new(x, start.y)), true));
            Ok(())
        })?;
        if solid != self.walls {
            let name = copy.full_name();
            self.import.basis.guessed.push(format!("`{name}` differs from the walls, and is left out."));
            self.import.warnings.push(format!("The layer `{name}` is out of date; exporting the map writes it anew."));
        }
        Ok(())
    }

    fn close(&mut self, at: Pos) {
        self.walls.set(at, true);
        self.slanted.iter_mut().for_each(|slanted| slanted.set(at, true));
    }

    /// Closes one of each two open cells that a wall runs between, sparing one that a thing stands on.
    fn close_edges(&mut self) {
        let taken = self.import.feet(self.first_thing);
        let separate = |reader: &mut Self, (at, other): (Pos, Pos)| {
            if !reader.walls.is_wall(at) && !reader.walls.is_wall(other) {
                reader.close(if taken.contains_key(&(0, at)) { other } else { at });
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

    fn finish(self, map: &Map, found: &[Found], needs_floor: bool) -> Result<Drawing> {
        let Self { grid, import, walls, links, wall_classes, has_thin_walls, has_large_tiles, .. } = self;
        let mut partly = BTreeSet::new();
        for ((layer, plan), found) in map.layers.iter().zip(&grid.plans).zip(found) {
            if plan.role == Role::Walls || found.walls {
                import.basis.wall_layers.push(layer.full_name());
                partly.extend((plan.role != Role::Walls).then(|| layer.full_name()));
            } else if found.unknown_objects || !matches!(layer.content, LayerContent::Objects(_)) {
                import.basis.other_layers.push(layer.full_name());
            }
        }
        let has_walls =
            |(plan, found): (&Plan, &Found)| plan.role == Role::Walls || plan.offers.named_walls || found.walls;
        if !grid.plans.iter().zip(found).any(has_walls) {
            return Err(Error::input(match choices(map) {
                choices if choices.is_empty() => format!("the map has no {} to hold walls", map.terms.wall_layer),
                choices if import.project.is_some() => {
                    format!("nothing here is wall; call a layer \"wall\" under [layers] in the project file: {choices}")
                }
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
        let ground = match links {
            Some(_) if walls.count() > 0 => return Err(Error::input("the map has both walls and linked nodes")),
            Some(links) => links.finish(&mut import.warnings),
            None if walls.count() == grid.size.area() && needs_floor => {
                return Err(Error::input_at(map.label.origin, format!("every cell is wall; {}", import.wall_advice())));
            }
            None => Terrain::Tiles(walls),
        };
        let start = each_axis(|axis| f64::from([grid.corner.x, grid.corner.y][axis]) * grid.cell[axis]);
        let sides = [grid.size.width, grid.size.height].map(f64::from);
        let end = map.extent.unwrap_or_else(|| each_axis(|axis| start[axis] + sides[axis] * grid.cell[axis]));
        Ok(Drawing { ground, cell: grid.cell, bounds: [start, end] })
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
