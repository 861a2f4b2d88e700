//! Plain JSON for any engine, as docs/level.schema.json describes it.

use std::io::{self, Write};

use gridwright_core::error::Result;
use gridwright_core::game::Floor;
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::json::{Json, Member};
use serde_json::{Value, json};

use super::drawn::Label;
use super::export::{Content, Export};
use super::import::{Footprint, HEADER_KEYS, Import, Terms};
use super::links::LinkTiles;
use super::part::{Part, Tree};
use super::properties::{MORE_CELLS, table_to_json};
use super::rooms::{doorway_json, room_json};
use super::tiling::{Layer, occupied_row};
use crate::read::Request;

pub(super) const FORMAT: &str = "gridwright-level";
const VERSION: u32 = 1;
const TERMS: Terms = Terms { thing: "a thing of kind", wall_layer: "", mark_floor: "" };

pub(super) fn write(export: &Export, content: &Content, out: &mut dyn Write) -> io::Result<()> {
    let mut head = vec![("format", json!(FORMAT)), ("version", json!(VERSION))];
    if let Some(level) = content.level {
        let header = &level.header;
        head.extend([("game", json!(level.kind.about.name)), ("name", json!(header.name))]);
        head.extend([("author", json!(header.author)), ("solution", json!(header.solution))]);
        head.extend([("recipe", json!(header.recipe)), ("properties", table_to_json(&level.draft.properties))]);
    }
    writeln!(out, "{{")?;
    for (key, value) in head.iter().filter(|(_, value)| !value.is_null()) {
        writeln!(out, "  \"{key}\": {value},")?;
    }
    write_ground(export, *content, out)?;
    for floor in content.floors().skip(1) {
        let before = if floor.floor == 1 { ",\n  \"floors\": [" } else { ", " };
        writeln!(out, "{before}{{\n  \"name\": {},", json!(floor.floor_name()))?;
        write_ground(export, floor, out)?;
        write!(out, "\n  }}")?;
    }
    write!(out, "{},\n  \"things\": [", if content.floor_name().is_some() { "]" } else { "" })?;
    for (index, thing) in content.all_things().iter().enumerate() {
        let properties = table_to_json(&thing.properties);
        let mut object = json!({ "kind": thing.kind, "x": thing.at.x, "y": thing.at.y, "properties": properties });
        if thing.floor > 0 {
            object["floor"] = thing.floor.into();
        }
        if !thing.more_cells.is_empty() {
            object[MORE_CELLS] = Value::from_iter(thing.more_cells.iter().map(|at| json!([at.x, at.y])));
        }
        write!(out, "{}\n    {object}", if index > 0 { "," } else { "" })?;
    }
    write!(out, "\n  ]")?;
    if let Some(found) = content.rooms {
        write_list(out, "rooms", found.rooms.iter().map(room_json))?;
        write_list(out, "doorways", found.doorways.iter().map(doorway_json))?;
    }
    writeln!(out, "\n}}")
}

fn write_list(out: &mut dyn Write, key: &str, items: impl Iterator<Item = Value>) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    items.enumerate().try_for_each(|(index, item)| write!(out, "{}\n    {item}", if index > 0 { "," } else { "" }))?;
    write!(out, "\n  ]")
}

/// The keys of one floor, with no comma after the last.
fn write_ground(export: &Export, Content { floor, ground, rooms, .. }: Content, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = ground.size();
    write!(out, "  \"width\": {width},\n  \"height\": {height}")?;
    let mut grid = |key: &str, row: &dyn Fn(u32) -> Vec<u32>| {
        write!(out, ",\n  \"{key}\": [\n    [")?;
        export.write_rows(out, height, "],\n    [", row)?;
        write!(out, "]\n  ]")
    };
    match ground {
        Terrain::Tiles(_) => grid("walls", &|y| occupied_row(ground, y))?,
        Terrain::Links(map) => {
            grid("nodes", &|y| occupied_row(ground, y))?;
            grid("links", &|y| (0..width as i32).map(|x| map.link_bits(Pos::new(x, y as i32)).into()).collect())?;
        }
    }
    grid("tiles", &|y| export.row(ground, Layer::Structure, y))?;
    let Some(rooms) = rooms else { return Ok(()) };
    let id = |x, y| rooms.room_at(floor, Pos::new(x, y)).map_or(-1, |id| id as i64);
    write_list(out, "room_at", (0..height as i32).map(|y| (0..width as i32).map(|x| id(x, y)).collect()))
}

pub(super) fn read(text: &str, request: Request) -> Result<crate::Content> {
    let tree = Tree::parse_json(text)?;
    let (root, mut warnings) = (tree.root(), Vec::new());
    check_version(root)?;
    let floor = |part: Part| Ok(Floor::new(part.string("name"), read_ground(part, &mut warnings)?));
    let floors: Vec<Floor> = [root].into_iter().chain(root.items("floors")).map(floor).collect::<Result<_>>()?;
    let header =
        root.members().iter().filter(|member| HEADER_KEYS.contains(&&*member.key) && member.value != Json::Null);
    let mut import = Import::new(label(root, header), &TERMS, 0, request)?;
    import.warnings = warnings;
    for part in root.items("things") {
        let coordinate = |name| part.required(name).map(|number| i32::try_from(number).unwrap_or(i32::MAX));
        let (label, at) = (label(part, []), Pos::new(coordinate("x")?, coordinate("y")?));
        let (floor, mut cells) = (part.count("floor")?.unwrap_or(0) as usize, more_cells(part)?);
        cells.extend((!cells.is_empty()).then_some(at));
        match import.recognise(&label)? {
            Some(thing) => import.add(thing.into(), Footprint { floor, foot: at, cells, ..Footprint::default() })?,
            None => import.leave_out(&label, true),
        }
    }
    request.ignore_layers();
    import.finish(floors, Vec::new())
}

fn more_cells(thing: Part) -> Result<Vec<Pos>> {
    let cell = |cell: &Json| match cell {
        Json::Numbers(pair) if pair.len() == 2 => Some(Pos::new(pair[0].try_into().ok()?, pair[1].try_into().ok()?)),
        _ => None,
    };
    let cells = match thing.json(MORE_CELLS) {
        Some(Json::List(cells)) => cells.iter().map(cell).collect(),
        other => other.is_none_or(|it| *it == Json::Numbers(Vec::new())).then(Vec::new),
    };
    cells.ok_or_else(|| thing.fault(MORE_CELLS, format!("`{MORE_CELLS}` must be a list of cells, each [x, y]")))
}

/// The label of the map or of a thing, with `header` before its properties.
fn label<'a>(part: Part<'a>, header: impl IntoIterator<Item = &'a Member<'a>>) -> Label {
    let members = header.into_iter().chain(part.child("properties").map_or(&[][..], Part::members));
    let properties = members.map(|member| (member.key.to_string(), member.value.to_node(member.origin))).collect();
    Label { name: String::new(), class: part.string("kind"), properties, origin: part.origin() }
}

fn check_version(root: Part) -> Result<()> {
    if root.string("format") != FORMAT {
        return Err(root.fault("format", format!("`format` must be \"{FORMAT}\"")));
    }
    let version = root.required("version")?;
    if version > VERSION {
        let message = format!("this file has version {version}, and this Gridwright reads up to {VERSION}");
        return Err(root.fault("version", format!("{message}: upgrade to open it")));
    }
    Ok(())
}

fn read_ground(root: Part, notes: &mut Vec<String>) -> Result<Terrain> {
    let size = root.size("width", "height")?;
    let cell = |rows: &[&[u32]], at: Pos| rows[at.y as usize][at.x as usize];
    if root.json("nodes").is_none() {
        let walls = read_grid(root, "walls", size, 1)?;
        return Ok(Terrain::Tiles(BitGrid::from_fn(size, |at| cell(&walls, at) == 1)));
    }
    let (nodes, links) = (read_grid(root, "nodes", size, 1)?, read_grid(root, "links", size, 255)?);
    let mut tiles = LinkTiles::new(size);
    size.cells().filter(|&at| cell(&nodes, at) == 1).for_each(|at| tiles.set(at, cell(&links, at) as u8));
    Ok(tiles.finish(notes))
}

fn read_grid<'a>(root: Part<'a>, key: &str, Size { width, height }: Size, most: u32) -> Result<Vec<&'a [u32]>> {
    let row = |row: &'a Json| match row {
        Json::Numbers(row) if row.len() == width as usize && row.iter().all(|&number| number <= most) => Some(&row[..]),
        _ => None,
    };
    let rows = root.json(key).and_then(|rows| rows.items().iter().map(row).collect::<Option<Vec<_>>>());
    rows.filter(|rows| rows.len() == height as usize)
        .ok_or_else(|| root.fault(key, format!("`{key}` must be {height} rows of {width} numbers from 0 to {most}")))
}
