//! A project's levels, with their cells written a row at a time.

use std::cell::RefCell;
use std::io::{self, Write};

use gridwright_core::error::Error;
use gridwright_core::game::Thing;
use gridwright_core::grid::Random;
use gridwright_core::rooms::Room;
use gridwright_core::terrain::Terrain;
use hashbrown::{HashMap, HashSet};
use serde_json::{Value as Json, json};

use super::FLOOR_FIELD;
use super::definitions::{Atlas, Definitions, FIRST_RULE, FLOOR_RULE, LayerDefinition, Role, Survey, entity_of, hex};
use crate::editors::export::{Content, Export};
use crate::editors::properties::{Flat, flatten, table_to_json};
use crate::editors::rooms::{self, DERIVED};
use crate::editors::tiled::write_open;
use crate::editors::tiling::{FLIPPED_ACROSS, FLIPPED_DOWN, ID_BITS, Layer, occupied_row, push_number};
use crate::render::pixels::sheet::first_floor;
use crate::render::pixels::tiles::WALL_TILES;
use crate::render::pixels::{background, plain_ground};

/// The most cells in all the levels of a project. Each takes some 60 bytes.
const MAX_PROJECT_CELLS: u64 = 1 << 26;
/// A larger level leaves its plain floor to the background colour, which nearly halves the file.
const MAX_PAVED_CELLS: u64 = 1 << 20;
/// The gap between levels in the world view, in cells.
const GAP: u64 = 4;

struct Project<'a> {
    export: &'a Export<'a>,
    definitions: Definitions,
    /// The source of identifiers. It is seeded by the content, so that writing again gives the same file.
    random: RefCell<Random>,
}

/// Shows each level of a project to a visitor, in order. It is called once to survey them, and once to write them.
type Levels<'a> = &'a dyn Fn(&mut dyn FnMut(&Content) -> io::Result<()>) -> io::Result<()>;

pub(in crate::editors) fn write(
    export: &Export,
    first: &Content,
    out: &mut dyn Write,
    levels: Levels,
) -> io::Result<()> {
    let levels: Levels = &|visit| levels(&mut |level| level.floors().try_for_each(|floor| visit(&floor)));
    let survey = survey(export, levels)?;
    if survey.cells > MAX_PROJECT_CELLS {
        let message = format!("the project would have {} cells, and the limit is {MAX_PROJECT_CELLS}", survey.cells);
        return Err(Error::input(message).into());
    }
    let purpose = format!("{} {}", export.place.name, table_to_json(&first.properties()));
    let random = RefCell::new(Random::new(survey.cells as i64, &purpose));
    Project { export, definitions: Definitions::new(export, first, &survey)?, random }.write(out, &survey, levels)
}

/// A level's own properties stand on its first floor. Each further floor is an LDtk level that has only its name.
fn level_properties(content: &Content) -> Flat {
    match content.floor_name().filter(|_| content.floor > 0) {
        Some(name) => vec![(FLOOR_FIELD.to_owned(), name.into())],
        None => flatten(&content.properties()),
    }
}

fn survey(export: &Export, levels: Levels) -> io::Result<Survey> {
    let (mut survey, mut seen) = (Survey::default(), HashSet::new());
    levels(&mut |content| {
        let size = content.ground.size();
        survey.levels += 1;
        survey.cells += size.area();
        survey.largest = (survey.largest.0.max(size.width), survey.largest.1.max(size.height));
        for thing in content.things() {
            let names = Vec::from_iter(entity_of(export, thing).1.into_iter().map(|(name, _)| name));
            survey.things.extend(seen.insert((thing.kind.clone(), names)).then(|| thing.clone()));
        }
        let of_rooms = content.own_rooms().take(1).flat_map(rooms::properties).collect();
        for (known, found) in
            [(&mut survey.properties, level_properties(content)), (&mut survey.room_properties, of_rooms)]
        {
            for (name, value) in found {
                if known.iter().all(|(other, _)| *other != name) {
                    known.push((name, value));
                }
            }
        }
        Ok(())
    })?;
    Ok(survey)
}

impl Project<'_> {
    /// A version 4 UUID.
    fn iid(&self) -> String {
        let [high, low] = [(); 2].map(|()| self.random.borrow_mut().next_u64());
        let (a, b, c, d, e) =
            (high >> 32, high >> 16 & 0xffff, high & 0xfff, low >> 48 & 0xfff, low & 0xffff_ffff_ffff);
        format!("{a:08x}-{b:04x}-4{c:03x}-8{d:03x}-{e:012x}")
    }

    fn write(&self, out: &mut dyn Write, survey: &Survey, levels: Levels) -> io::Result<()> {
        let (look, grid) = (self.export.sheet.look, self.definitions.grid);
        let definitions = self.definitions.to_json(look);
        let uids: Vec<u32> = (0..survey.levels).map(|_| self.definitions.uid()).collect();
        let (iid, world_iid, colour) = (self.iid(), self.iid(), hex(background(look)));
        let mut head = self.definitions.completed("project", json!({}));
        let more = json!({
            "iid": iid, "dummyWorldIid": world_iid, "nextUid": self.definitions.uid(), "bgColor": colour,
            "defaultLevelBgColor": hex(plain_ground(look)), "defaultGridSize": grid, "defaultEntityWidth": grid, "defaultEntityHeight": grid,
        });
        more.as_object().into_iter().flatten().for_each(|(key, value)| head[key] = value.clone());
        write_open(out, &head)?;
        write!(out, "\n\"defs\":{definitions},\n\"levels\":[")?;
        let [across, down] = <[u32; 2]>::from(survey.largest).map(|side| (u64::from(side) + GAP) * grid);
        let (columns, mut places) = (survey.levels.isqrt(), (0..).zip(uids));
        levels(&mut |content| {
            let (index, uid) = places.next().ok_or_else(|| Error::input("the levels changed while they were read"))?;
            writeln!(out, "{}", if index > 0 { "," } else { "" })?;
            self.write_level(out, content, index, uid, (index % columns * across, index / columns * down))
        })?;
        writeln!(out, "\n]}}")
    }

    fn write_level(
        &self,
        out: &mut dyn Write,
        content: &Content,
        index: u64,
        uid: u32,
        corner: (u64, u64),
    ) -> io::Result<()> {
        let (size, grid, properties) = (content.ground.size(), self.definitions.grid, level_properties(content));
        let fields = Json::from_iter(self.definitions.level_fields.iter().map(|field| field.instance(&properties)));
        let level = json!({
            "identifier": format!("Level_{index}"), "iid": self.iid(), "uid": uid, "worldX": corner.0, "worldY": corner.1,
            "pxWid": u64::from(size.width) * grid, "pxHei": u64::from(size.height) * grid,
            "__bgColor": hex(plain_ground(self.export.sheet.look)), "fieldInstances": fields,
        });
        write_open(out, &self.definitions.completed("level", level))?;
        write!(out, "\"layerInstances\":[")?;
        for (index, layer) in self.definitions.layers.iter().enumerate() {
            let (iid, role, atlas) = (self.iid(), layer.role, layer.atlas.as_ref());
            let instance = json!({
                "__identifier": layer.identifier, "__type": role.name(), "__cWid": size.width, "__cHei": size.height,
                "__gridSize": grid, "__pxTotalOffsetX": layer.offset.0, "__pxTotalOffsetY": layer.offset.1,
                "__tilesetDefUid": atlas.map(|atlas| atlas.uid), "__tilesetRelPath": atlas.map(|atlas| &atlas.path),
                "iid": iid, "levelId": uid, "layerDefUid": layer.uid, "visible": role != Role::Rooms,
            });
            writeln!(out, "{}", if index > 0 { "," } else { "" })?;
            write_open(out, &self.definitions.completed("layerInstance", instance))?;
            self.write_cells(out, layer, content.ground)?;
            write!(out, ",\"entityInstances\":[")?;
            let things = content.things().filter(|_| role == Role::Entities).filter_map(|it| self.entity(it, corner));
            let rooms = content.own_rooms().filter(|_| role == Role::Rooms).filter_map(|it| self.room(it, corner));
            for (index, mut entity) in things.chain(rooms).enumerate() {
                entity["iid"] = self.iid().into();
                write!(out, "{}\n{entity}", if index > 0 { "," } else { "" })?;
            }
            write!(out, "]}}")?;
        }
        write!(out, "]}}")
    }

    fn write_cells(&self, out: &mut dyn Write, layer: &LayerDefinition, ground: &Terrain) -> io::Result<()> {
        write!(out, "\"intGridCsv\":[")?;
        if layer.role == Role::IntGrid {
            writeln!(out)?;
            self.export.write_rows(out, ground.size().height, ",\n", |y| occupied_row(ground, y))?;
        }
        let [empty, filled] =
            if layer.role == Role::IntGrid { ["gridTiles", "autoLayerTiles"] } else { ["autoLayerTiles", "gridTiles"] };
        write!(out, "],\"{empty}\":[],\"{filled}\":[")?;
        if let Some(atlas) = &layer.atlas {
            self.write_tiles(out, layer.role, atlas, ground)?;
        }
        write!(out, "]")
    }

    fn write_tiles(&self, out: &mut dyn Write, role: Role, atlas: &Atlas, ground: &Terrain) -> io::Result<()> {
        let (size, grid) = (ground.size(), self.definitions.grid);
        // A tile's text is put together from pieces that depend on the column, the row and the tile alone.
        let columns: Vec<String> = (0..u64::from(size.width)).map(|x| format!(",{{\"px\":[{},", x * grid)).collect();
        let mut pieces = HashMap::<u32, String>::new();
        let (mut line, mut is_first) = (Vec::new(), true);
        for y in 0..size.height {
            self.export.control.checkpoint()?;
            let top = (u64::from(y) * grid).to_string();
            let cells = (u64::from(y) * u64::from(size.width)..).zip(&columns).zip(self.tile_row(role, ground, y));
            line.clear();
            for ((cell, column), tile) in cells.filter(|&(_, tile)| tile != 0) {
                line.extend_from_slice(column.as_bytes());
                line.extend_from_slice(top.as_bytes());
                line.extend_from_slice(pieces.entry(tile).or_insert_with(|| tile_piece(role, atlas, tile)).as_bytes());
                push_number(&mut line, cell);
                line.extend_from_slice(b"]}");
            }
            if let Some((comma, rest)) = line.split_at_checked(1) {
                out.write_all(if std::mem::take(&mut is_first) { b"" } else { comma })?;
                out.write_all(b"\n")?;
                out.write_all(rest)?;
            }
        }
        Ok(())
    }

    fn tile_row(&self, role: Role, ground: &Terrain, y: u32) -> Vec<u32> {
        if let Role::Tiles(layer) = role {
            return self.export.row(ground, layer, y);
        }
        let [floors, walls] = Layer::BOTH.map(|layer| self.export.row(ground, layer, y));
        let left_out = if ground.size().area() > MAX_PAVED_CELLS { first_floor(self.export.sheet.look) + 1 } else { 0 };
        let tile = |(wall, floor)| if wall == 0 && floor != left_out { floor } else { wall };
        walls.into_iter().zip(floors).map(tile).collect()
    }

    fn entity(&self, thing: &Thing, corner: (u64, u64)) -> Option<Json> {
        let (definitions, appearance) = (&self.definitions, self.export.sheet.appearance(thing));
        let entity = definitions.entities.iter().find(|entity| entity.kind == thing.kind)?;
        let (size, properties) = entity_of(self.export, thing);
        let mut object = entity.instance((thing.at, size), &properties, definitions.grid, corner);
        let own = definitions.own.as_ref().zip(self.export.own_tile(thing, &appearance.name));
        object["__tile"] = own.or(definitions.sheet.as_ref().zip(appearance.tile)).map(|(set, id)| set.rect(id)).into();
        object["__smartColor"] = hex(appearance.sprite.colour).into();
        Some(object)
    }

    fn room(&self, room: &Room, corner: (u64, u64)) -> Option<Json> {
        let (entity, grid) = (self.definitions.room.as_ref()?, self.definitions.grid);
        let mut object = entity.instance((room.corner, room.size), &rooms::properties(room), grid, corner);
        object["__tags"] = json!([DERIVED]);
        Some(object)
    }
}

/// The text of a tile from after its position to before its cell's number.
fn tile_piece(role: Role, atlas: &Atlas, tile: u32) -> String {
    let id = (tile & ID_BITS) - 1;
    let (number, [x, y]) = atlas.place(id);
    let flips = u32::from(tile & FLIPPED_ACROSS != 0) + 2 * u32::from(tile & FLIPPED_DOWN != 0);
    let rule = if (id as usize) < WALL_TILES { FIRST_RULE + id } else { FLOOR_RULE };
    let rule = if role == Role::IntGrid { format!("{rule},") } else { String::new() };
    format!("],\"src\":[{x},{y}],\"f\":{flips},\"t\":{number},\"a\":1,\"d\":[{rule}")
}
