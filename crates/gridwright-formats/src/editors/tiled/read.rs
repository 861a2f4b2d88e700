//! A Tiled map as a level, or as terrain.

use std::path::Path;

use super::ground::Grid;
use super::map::{Layer, Map};
use crate::error::Result;
use crate::formats::ReadOptions;
use crate::formats::editors::import::Import;
use crate::formats::editors::part::{Part, Tree};
use crate::grid::Pos;
use crate::level::Level;
use gridwright_core::terrain::Terrain;

/// How many large objects are named in warnings.
const MAX_NOTES: usize = 20;

pub(in crate::formats::editors) fn read_terrain(path: &Path, text: &str, options: &ReadOptions) -> Result<Terrain> {
    let tree = Tree::parse(text)?;
    let map = Map::read(tree.root(), path)?;
    Grid::new(&map, options.walls.as_deref())?.read_ground(None)
}

pub(in crate::formats::editors) fn read_level(path: &Path, text: &str, options: &ReadOptions) -> Result<Level> {
    let tree = Tree::parse(text)?;
    let map = Map::read(tree.root(), path)?;
    let grid = Grid::new(&map, options.walls.as_deref())?;
    let mut import = Import::new(map.properties()?, map.root.origin(), options)?;
    let ground = grid.read_ground(Some(&mut import))?;
    if matches!(&ground, Terrain::Tiles(walls) if walls.count() == walls.size().area()) {
        let advice = "give --walls a layer that is empty on the floor, or give the floor's tiles the class `floor`";
        return Err(map.root.fault("", format!("every cell is wall, since every cell has a tile; {advice}")));
    }
    for (layer, &holds_walls) in map.layers.iter().zip(&grid.holds_walls) {
        layer.objects.iter().try_for_each(|&part| add_object(&mut import, &grid, layer, holds_walls, part, &ground))?;
    }
    if grid.corner != Pos::default() {
        import.notes.push(format!("Cells count from the first tile drawn, which Tiled calls {}.", grid.corner));
    }
    import.finish(ground)
}

fn add_object(
    import: &mut Import,
    grid: &Grid,
    layer: &Layer,
    holds_walls: bool,
    part: Part,
    ground: &Terrain,
) -> Result<()> {
    let object = grid.object(part)?;
    let Some(thing) = import.recognise(&object.class, &object.name, &object.properties, part.origin()) else {
        if !holds_walls {
            import.pass_over(&object.class, &object.name, part.origin());
        }
        return Ok(());
    };
    let foot = grid.cell_at(layer, object.foot(grid.map.cell.1));
    // A door drawn across a wide passage must close all of it. A large picture of anything else is still one thing.
    let spreads = !import.is_single(&thing) && (!object.is_tile() || import.is_solid(&thing));
    let mut cells = if spreads { grid.covered(layer, &object)? } else { Vec::new() };
    let is_wall = |at: Pos| matches!(ground, Terrain::Tiles(walls) if walls.is_wall(at));
    cells.retain(|&at| !is_wall(at) && (!object.is_tile() || at.y == foot.y));
    if cells.len() > 1 && import.notes.len() < MAX_NOTES {
        let (kind, first, count) = (&thing.kind, cells[0], cells.len());
        import.notes.push(format!("The {kind} at {first} covers {count} cells, and counts as one on each."));
    }
    if cells.is_empty() {
        import.add(&thing, foot)
    } else {
        cells.into_iter().try_for_each(|at| import.add(&thing, at))
    }
}
