//! Levels and terrain as JavaScript objects, with a typed array for each grid.

use gridwright_core::game::Thing;
use gridwright_core::grid::{BitGrid, Direction, LinkMap, Size};
use gridwright_core::rooms::Rooms;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Error, Level};
use gridwright_formats::editors::{doorway_json, room_json, table_to_json};
use gridwright_formats::report;
use js_sys::{Array, Int32Array, JsString, Object, Reflect, Uint8Array};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{Result, to_js};

/// The cells that are unpacked at a time, so that a large map is never held twice.
const BAND_CELLS: usize = 1 << 16;

#[wasm_bindgen]
extern "C" {
    /// Terrain that the caller gives. The TypeScript has checked the types of its fields.
    #[wasm_bindgen(typescript_type = "{ width: number; height: number; walls: Uint8Array; links?: Uint8Array | null }")]
    pub type Ground;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Ground) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Ground) -> u32;
    #[wasm_bindgen(method, getter)]
    fn walls(this: &Ground) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn links(this: &Ground) -> Option<Vec<u8>>;
}

impl Ground {
    pub(super) fn read(&self) -> Result<Terrain, Error> {
        let (size, walls, links) = (Size::new(self.width(), self.height()), self.walls(), self.links());
        if let Some(cells) = links.iter().chain([&walls]).find(|it| it.is_empty() || it.len() as u64 != size.area()) {
            return Err(Error::input(format!("terrain of {size} cannot have {} cells", cells.len())));
        }
        let Some(links) = links else {
            return Ok(Terrain::Tiles(BitGrid::from_fn(size, |at| walls[size.index(at)] != 0)));
        };
        let mut map = LinkMap::new(size);
        size.cells().filter(|&at| walls[size.index(at)] == 0).for_each(|at| map.add_node(at));
        for at in size.cells() {
            for way in Direction::ALL.into_iter().filter(|&way| links[size.index(at)] >> way as u8 & 1 == 1) {
                if !(map.has_node(at) && map.has_node(at.step(way))) {
                    return Err(Error::input(format!("the link {} from {at} does not join two nodes", way.name())));
                }
                map.set_link(at, way, true);
            }
        }
        Ok(Terrain::Links(map))
    }
}

pub(super) fn set(object: &Object, key: &str, value: impl Into<JsValue>) {
    Reflect::set(object, &key.into(), &value.into()).expect_throw("the object is a plain one");
}

pub(super) fn terrain_object(ground: &Terrain) -> Object {
    let (object, size) = (Object::new(), ground.size());
    let cells = |cell: &dyn Fn(_) -> u8| Uint8Array::from(&Vec::from_iter(size.cells().map(cell))[..]);
    let (walls, links) = match ground {
        Terrain::Tiles(walls) => (unpacked(walls), JsValue::NULL),
        Terrain::Links(map) => (cells(&|at| (!map.has_node(at)).into()), cells(&|at| map.link_bits(at)).into()),
    };
    set(&object, "width", size.width);
    set(&object, "height", size.height);
    set(&object, "walls", walls);
    set(&object, "links", links);
    object
}

/// A byte for each bit.
fn unpacked(bits: &BitGrid) -> Uint8Array {
    // Each byte of the product has a copy of the eight bits, of which the mask leaves it one, and the sum carries
    // that one to the top.
    let spread = |byte: u8| {
        let own_bits = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        (((own_bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7) & 0x0101_0101_0101_0101).to_le_bytes()
    };
    let Size { width, height } = bits.size();
    let (array, mut band, mut done) = (Uint8Array::new_with_length(width * height), Vec::new(), 0);
    for y in 0..height {
        let start = band.len();
        for word in bits.row(y) {
            band.extend_from_slice(word.to_le_bytes().map(spread).as_flattened());
        }
        band.truncate(start + width as usize);
        if band.len() >= BAND_CELLS || y + 1 == height {
            array.subarray(done, done + band.len() as u32).copy_from(&band);
            done += band.len() as u32;
            band.clear();
        }
    }
    array
}

/// `sizes` has the size of each floor.
pub(super) fn rooms_object(found: &Rooms, sizes: impl IntoIterator<Item = Size>) -> Object {
    let object = to_js(&json!({
        "rooms": Value::from_iter(found.rooms.iter().map(room_json)),
        "doorways": Value::from_iter(found.doorways.iter().map(doorway_json)),
    }));
    let ids = |(floor, size): (usize, Size)| {
        let ids = size.cells().map(|at| found.room_at(floor, at).map_or(-1, |id| id as i32));
        Int32Array::from(&Vec::from_iter(ids)[..])
    };
    set(&object, "room_ids", Array::from_iter(sizes.into_iter().enumerate().map(ids)));
    object
}

/// `more` has the fields that only the level's source knows.
pub(super) fn level_object(level: &Level, more: Value) -> Result<Object> {
    let draft = level.draft();
    let thing = |thing: &Thing| {
        json!({
            "kind": thing.kind, "x": thing.at.x, "y": thing.at.y, "floor": thing.floor,
            "more_cells": Vec::from_iter(thing.more_cells.iter().map(|at| [at.x, at.y])),
            "properties": table_to_json(&thing.properties),
        })
    };
    let basis = level.basis().map(|_| report::about(level, json!({}), &[]));
    let fields = json!({
        "game": level.game(), "name": level.name(), "author": level.author(),
        "recipe": level.recipe(), "properties": table_to_json(&draft.properties),
        "things": Value::from_iter(draft.things.iter().map(thing)), "warnings": level.warnings(), "basis": basis,
    });
    let floor = |(ground, name): (&Terrain, &str)| {
        let floor = terrain_object(ground);
        set(&floor, "name", name);
        floor
    };
    let first = terrain_object(&draft.ground);
    let object = Object::assign(&Object::assign(&to_js(&fields), &to_js(&more)), &first);
    // Only a scene names the first floor.
    let names = (!draft.floors.is_empty()).then(|| level.scene());
    set(&first, "name", names.as_ref().and_then(|scene| scene.floors().next()).map_or("map", |it| &it.floor_name));
    let others = draft.floors.iter().map(|it| floor((&it.ground, &it.name)));
    set(&object, "floors", Array::from_iter([first].into_iter().chain(others)));
    // One text crosses far sooner than hundreds of words.
    let words =
        |moves: &[String]| if moves.is_empty() { Array::new() } else { JsString::from(moves.join(" ")).split(" ") };
    set(&object, "solution", level.solution().map_or(JsValue::NULL, |moves| words(moves).into()));
    set(&object, "toml", level.to_toml()?);
    Ok(object)
}
