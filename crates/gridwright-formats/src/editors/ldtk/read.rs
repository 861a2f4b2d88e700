//! The levels of a project: walls from an IntGrid layer, and things from entities.

use super::{LINKS, NODES, WALLS};
use crate::error::{Error, Result, either};
use crate::formats::editors::import::{Import, Properties};
use crate::formats::editors::json::{self, Json};
use crate::formats::editors::links::LinkTiles;
use crate::formats::editors::part::Part;

use crate::formats::editors::tiled::WangId;
use crate::formats::editors::tiling::{FLIPPED_ACROSS, FLIPPED_DOWN};
use crate::formats::{LevelEntry, ReadOptions};
use crate::grid::{BitGrid, Pos};
use crate::level::Level;
use gridwright_core::terrain::Terrain;

const USUAL_NAMES: [&str; 5] = [WALLS, NODES, "Wall", "Collision", "Collisions"];
/// Finding a line costs a pass over the text, so only this many levels' errors get one.
const MAX_LOCATED: usize = 20;

fn levels(root: Part) -> Vec<Part> {
    root.items("worlds").into_iter().chain([root]).flat_map(|world| world.items("levels")).collect()
}

pub(in crate::formats::editors) fn read_levels(text: &str, options: &ReadOptions) -> Result<Vec<LevelEntry>> {
    let (tree, mut failed) = (json::parse(text)?, 0);
    let parts = levels(Part::Json(&tree));
    let entry = |&part: &Part| {
        let level = read_level(part, options).map_err(|error| {
            failed += 1;
            if failed <= MAX_LOCATED { error.locate(text) } else { error }
        });
        LevelEntry { id: (parts.len() > 1 || options.level.is_some()).then(|| part.string("identifier")), level }
    };
    Ok(parts.iter().map(entry).collect())
}

pub(in crate::formats::editors) fn read_terrain(text: &str, options: &ReadOptions) -> Result<Terrain> {
    let tree = json::parse(text)?;
    let mut parts = levels(Part::Json(&tree));
    parts.retain(|part| options.level.as_ref().is_none_or(|wanted| part.string("identifier") == wanted.trim()));
    match parts[..] {
        [part] => read_ground(part, ground_layer(part, options)?, &mut Vec::new()),
        _ => Err(Error::input(format!("terrain needs one level of the project, and {} fit", parts.len()))),
    }
}

fn read_level(level: Part, options: &ReadOptions) -> Result<Level> {
    let layer = ground_layer(level, options)?;
    let mut import = Import::new(fields(level), level.origin(), options)?;
    let (ground, side) =
        (read_ground(level, layer, &mut import.notes)?, f64::from(layer.required("__gridSize")?.max(1)));
    // LDtk lists layers top first.
    for entity in level.items("layerInstances").into_iter().rev().flat_map(|layer| layer.items("entityInstances")) {
        let class = entity.string("__identifier");
        let Some(thing) = import.recognise(&class, "", &fields(entity), entity.origin()) else {
            import.pass_over(&class, "", entity.origin());
            continue;
        };
        let (position, pivot) = (pair(entity, "px")?, pair(entity, "__pivot")?);
        let size = [entity.required("width")?, entity.required("height")?].map(f64::from);
        let corner = [0, 1].map(|axis| position[axis] - pivot[axis] * size[axis]);
        // As in Tiled: it stands in the middle of its lowest cells, and a door covers all that it is drawn over.
        let cell = |x: f64, y: f64| Pos::new((x / side).floor() as i32, (y / side).floor() as i32);
        let foot = cell(corner[0] + size[0] / 2.0, corner[1] + (size[1] / 2.0).max(size[1] - side / 2.0));
        let (first, last) =
            (cell(corner[0] + side / 2.0, corner[1] + side / 2.0), cell(corner[0] + size[0] - side / 2.0, 0.0));
        if first.x >= last.x && first.y >= foot.y || import.is_single(&thing) || !import.is_solid(&thing) {
            import.add(&thing, foot)?;
            continue;
        }
        for y in first.y.min(foot.y)..=foot.y {
            (first.x.min(foot.x)..=last.x.max(foot.x)).try_for_each(|x| import.add(&thing, Pos::new(x, y)))?;
        }
    }
    import.finish(ground)
}

fn pair(part: Part, key: &str) -> Result<[f64; 2]> {
    let number = |json: &Json| match *json {
        Json::Integer(number) => Some(number as f64),
        Json::Fraction(number) => Some(number),
        _ => None,
    };
    let pair = match part.json(key) {
        Some(Json::Numbers(numbers)) if numbers.len() == 2 => Some([numbers[0].into(), numbers[1].into()]),
        Some(Json::List(items)) if items.len() == 2 => number(&items[0]).zip(number(&items[1])).map(<[f64; 2]>::from),
        _ => None,
    };
    pair.ok_or_else(|| part.fault(key, format!("`{key}` must be two numbers")))
}

/// The fields that have values.
fn fields(owner: Part) -> Properties {
    let field = |part: Part| Some((part.string("__identifier"), part.json("__value")?.to_node(part.origin())));
    owner.items("fieldInstances").into_iter().filter_map(field).collect()
}

fn is_called(layer: Part, name: &str) -> bool {
    layer.string("__identifier").eq_ignore_ascii_case(name.trim())
}

fn ground_layer<'a>(level: Part<'a>, options: &ReadOptions) -> Result<Part<'a>> {
    if level.json("layerInstances").is_none() {
        let message = "this level is in a file of its own; turn off \"Save levels to separate files\" in LDtk";
        return Err(level.fault("externalRelPath", message));
    }
    let mut grids = level.items("layerInstances");
    grids.retain(|layer| layer.string("__type") == "IntGrid");
    let wanted = options.walls.as_deref().map_or(USUAL_NAMES.to_vec(), |name| vec![name]);
    let found = wanted.iter().find_map(|name| grids.iter().find(|&&layer| is_called(layer, name)));
    found.copied().ok_or_else(|| {
        let names = either(grids.iter().take(20).map(|layer| format!("`{}`", layer.string("__identifier"))));
        let advice = if grids.is_empty() { String::new() } else { format!("; name one with --walls: {names}") };
        level.fault("layerInstances", format!("there is no IntGrid layer `{}`{advice}", wanted[0]))
    })
}

fn read_ground(level: Part, layer: Part, notes: &mut Vec<String>) -> Result<Terrain> {
    let size = layer.size("__cWid", "__cHei")?;
    let cells = match layer.json("intGridCsv") {
        Some(Json::Numbers(cells)) if cells.len() as u64 == size.area() => cells,
        _ => return Err(layer.fault("intGridCsv", format!("`intGridCsv` must have a number for each of {size} cells"))),
    };
    let is_set = |at: Pos| cells[size.index(at)] != 0;
    if !is_called(layer, NODES) {
        return Ok(Terrain::Tiles(BitGrid::from_fn(size, is_set)));
    }
    let (mut links, side) = (LinkTiles::new(size), f64::from(layer.required("__gridSize")?.max(1)));
    size.cells().filter(|&at| is_set(at)).for_each(|at| links.set(at, 0));
    let layers = level.items("layerInstances").into_iter().filter(|&layer| is_called(layer, LINKS));
    for tile in layers.flat_map(|layer| layer.items("gridTiles")) {
        let ([x, y], flips) = (pair(tile, "px")?.map(|pixels| (pixels / side) as i32), tile.count("f")?.unwrap_or(0));
        // A node's tile has its link bits as its number.
        if let Ok(bits) = u8::try_from(tile.required("t")?) {
            let flips = ((flips & 1) * FLIPPED_ACROSS) | ((flips >> 1 & 1) * FLIPPED_DOWN);
            links.set(Pos::new(x, y), WangId::of_bits(bits).flipped(flips).bits_of(1));
        }
    }
    Ok(links.finish(notes))
}
