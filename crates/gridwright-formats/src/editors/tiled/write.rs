//! A map in either of Tiled's formats: two tile layers and a layer of objects, in a group for each floor if the
//! level has several.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridwright_core::Result;
use gridwright_core::grid::Size;
use serde_json::{Value as Json, json};

use super::tsx::{DECLARATION, element, escaped, properties_xml, type_name};
use super::{IS_FLOOR, VERSION, WALL_COLOUR, WANG_SET};
use crate::editors::export::{Content, Export, object_of};
use crate::editors::properties::{Flat, flatten};
use crate::editors::tiling::Layer;

/// A layer of more cells is compressed. A smaller one stays readable, and open to loaders that cannot unpack.
const MAX_PLAIN_CELLS: u64 = 128 * 128;
const OBJECT_LAYER: &str = "Things";
/// The ids of one floor: its tile layers, its objects and its group.
const LAYER_IDS: usize = 4;

struct Object<'a> {
    id: usize,
    name: String,
    class: &'a str,
    tile: Option<u32>,
    x: u64,
    y: u64,
    width: u64,
    height: u64,
    properties: Flat,
}

/// The first tile number and the path of each tile set. The built-in one, if it is there, is the last.
fn place_tilesets(export: &Export, content: &Content) -> Result<Vec<(u32, String)>> {
    let own = export.own.as_ref().map(|own| export.place.reference_to(own.file).map(|path| (1, path))).transpose()?;
    let after_own = export.own.as_ref().map_or(1, |own| own.tileset.id_count + 1);
    Ok(own.into_iter().chain(export.place_sheet(content)?.map(|stem| (after_own, stem + ".tsx"))).collect())
}

fn objects<'a>(
    export: &'a Export,
    floor: Content<'a>,
    tilesets: &[(u32, String)],
) -> impl Iterator<Item = Object<'a>> + use<'a> {
    let (first_tile, (width, height)) = (tilesets.last().map_or(1, |(first, _)| *first), export.cell());
    (1..).zip(floor.all_things()).filter(move |(_, thing)| thing.floor == floor.floor).map(move |(id, thing)| {
        let (appearance, (size, properties)) = (export.sheet.appearance(thing), object_of(thing));
        // A tile object hangs from its bottom left corner, and a rectangle from its top left.
        let (x, y) = (thing.at.x as u64 * width, (thing.at.y as u64 + u64::from(appearance.tile.is_some())) * height);
        let (width, height) = (u64::from(size.width) * width, u64::from(size.height) * height);
        let tile = appearance.tile.map(|tile| first_tile + tile);
        Object { id, name: appearance.name, class: &thing.kind, tile, x, y, width, height, properties }
    })
}

/// The size of the map, which holds every floor, and the id after that of its last layer.
fn extent(content: &Content) -> (Size, usize) {
    let both = |all: Size, one: Size| Size::new(all.width.max(one.width), all.height.max(one.height));
    let size = content.floors().map(|floor| floor.ground.size()).fold(content.ground.size(), both);
    (size, content.floors().count() * LAYER_IDS + usize::from(content.floor_name().is_some()))
}

fn group_properties(floor: Content) -> Flat {
    let Size { width, height } = floor.ground.size();
    vec![(IS_FLOOR.into(), json!(true)), ("width".into(), json!(width)), ("height".into(), json!(height))]
}

/// A row of a layer that is as wide as the map, and empty beyond its floor.
fn row(export: &Export, floor: Content, layer: Layer, width: u32, y: u32) -> Vec<u32> {
    let mut row = if y < floor.ground.size().height { export.row(floor.ground, layer, y) } else { Vec::new() };
    row.resize(width as usize, 0);
    row
}

/// With the developer's art, these tell the reader which tiles are wall.
fn layer_properties(export: &Export, layer: Layer) -> Flat {
    let own = export.own.iter().filter(|_| layer == Layer::Structure);
    own.flat_map(|own| [(WANG_SET.into(), json!(own.set_name)), (WALL_COLOUR.into(), json!(own.wall_colour))]).collect()
}

fn write_packed(out: &mut dyn Write, export: &Export, height: u32, row: impl Fn(u32) -> Vec<u32>) -> io::Result<()> {
    let mut packer = ZlibEncoder::new(EncoderWriter::new(out, &BASE64_STANDARD), Compression::new(2));
    for y in 0..height {
        export.control.checkpoint()?;
        let row: Vec<[u8; 4]> = row(y).into_iter().map(u32::to_le_bytes).collect();
        packer.write_all(row.as_flattened())?;
    }
    packer.finish()?.finish().map(drop)
}

pub(in crate::editors) fn write_tmx(export: &Export, content: &Content, out: &mut dyn Write) -> io::Result<()> {
    let ((size, next_layer), tilesets) = (extent(content), place_tilesets(export, content)?);
    let (Size { width, height }, (tile_width, tile_height)) = (size, export.cell());
    writeln!(
        out,
        "{DECLARATION}\n<map version=\"{VERSION}\" orientation=\"orthogonal\" renderorder=\"right-down\" \
             width=\"{width}\" height=\"{height}\" tilewidth=\"{tile_width}\" tileheight=\"{tile_height}\" \
             infinite=\"0\" nextlayerid=\"{next_layer}\" nextobjectid=\"{}\">",
        content.all_things().len() + 1,
    )?;
    write!(out, "{}", properties_xml(&flatten(&content.properties()), " "))?;
    for (first, source) in &tilesets {
        writeln!(out, " <tileset firstgid=\"{first}\" source=\"{}\"/>", escaped(source))?;
    }
    for floor in content.floors() {
        if let Some(name) = floor.floor_name() {
            let (id, is_visible) = ((floor.floor + 1) * LAYER_IDS, u8::from(floor.floor == 0));
            writeln!(out, " <group id=\"{id}\" name=\"{}\" visible=\"{is_visible}\">", escaped(name))?;
            write!(out, "{}", properties_xml(&group_properties(floor), " "))?;
        }
        write_xml_layers(export, floor, size, &tilesets, out)?;
        floor.floor_name().map_or(Ok(()), |_| writeln!(out, " </group>"))?;
    }
    writeln!(out, "</map>")
}

fn write_xml_layers(
    export: &Export,
    floor: Content,
    size: Size,
    tilesets: &[(u32, String)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (ground, Size { width, height }, first_id) = (floor.ground, size, floor.floor * LAYER_IDS + 1);
    for (id, layer) in (first_id..).zip(Layer::BOTH) {
        write!(out, " <layer id=\"{id}\" name=\"{}\" width=\"{width}\" height=\"{height}\"", layer.name(ground))?;
        if let (x @ 1.., y) = export.offset(layer) {
            write!(out, " offsetx=\"{x}\" offsety=\"{y}\"")?;
        }
        write!(out, ">\n{}", properties_xml(&layer_properties(export, layer), "  "))?;
        if size.area() > MAX_PLAIN_CELLS {
            writeln!(out, "  <data encoding=\"base64\" compression=\"zlib\">")?;
            write_packed(out, export, height, |y| row(export, floor, layer, width, y))?;
        } else {
            writeln!(out, "  <data encoding=\"csv\">")?;
            export.write_rows(out, height, ",\n", |y| row(export, floor, layer, width, y))?;
        }
        writeln!(out, "\n</data>\n </layer>")?;
    }
    writeln!(out, " <objectgroup id=\"{}\" name=\"{OBJECT_LAYER}\" draworder=\"index\">", first_id + 2)?;
    for Object { id, name, class, tile, x, y, width, height, properties } in objects(export, floor, tilesets) {
        let (name, class, tile) = (escaped(&name), escaped(class), tile.map(|tile| format!(" gid=\"{tile}\"")));
        let start = format!(
            "object id=\"{id}\" name=\"{name}\" type=\"{class}\"{} x=\"{x}\" y=\"{y}\" width=\"{width}\" \
                 height=\"{height}\"",
            tile.unwrap_or_default(),
        );
        write!(out, "{}", element("  ", &start, &properties))?;
    }
    writeln!(out, " </objectgroup>")
}

fn with_properties(mut object: Json, properties: Flat) -> Json {
    if !properties.is_empty() {
        let property = |(name, value)| json!({ "name": name, "type": type_name(&value), "value": value });
        object["properties"] = properties.into_iter().map(property).collect();
    }
    object
}

/// Writes all of an object but its closing brace, ready for one more key.
pub(in crate::editors) fn write_open(out: &mut dyn Write, object: &Json) -> io::Result<()> {
    let text = object.to_string();
    write!(out, "{},", &text[..text.len() - 1])
}

pub(in crate::editors) fn write_tmj(export: &Export, content: &Content, out: &mut dyn Write) -> io::Result<()> {
    let ((size, next_layer), tilesets) = (extent(content), place_tilesets(export, content)?);
    let (Size { width, height }, (tile_width, tile_height)) = (size, export.cell());
    let sources = tilesets.iter().map(|(first, source)| json!({ "firstgid": first, "source": source }));
    let map = json!({
        "type": "map", "version": VERSION, "orientation": "orthogonal", "renderorder": "right-down",
        "width": width, "height": height, "tilewidth": tile_width, "tileheight": tile_height, "infinite": false,
        "nextlayerid": next_layer, "nextobjectid": content.all_things().len() + 1, "tilesets": Json::from_iter(sources),
    });
    write_open(out, &with_properties(map, flatten(&content.properties())))?;
    writeln!(out, "\n\"layers\":[")?;
    for floor in content.floors() {
        out.write_all(if floor.floor > 0 { b",\n" } else { b"" })?;
        if let Some(name) = floor.floor_name() {
            let mut head = layer_head((floor.floor + 1) * LAYER_IDS, name, "group");
            head["visible"] = json!(floor.floor == 0);
            write_open(out, &with_properties(head, group_properties(floor)))?;
            writeln!(out, "\"layers\":[")?;
        }
        write_json_layers(export, floor, size, &tilesets, out)?;
        floor.floor_name().map_or(Ok(()), |_| write!(out, "]}}"))?;
    }
    writeln!(out, "\n]}}")
}

fn layer_head(id: usize, name: &str, sort: &str) -> Json {
    json!({ "id": id, "name": name, "type": sort, "x": 0, "y": 0, "opacity": 1, "visible": true })
}

fn write_json_layers(
    export: &Export,
    floor: Content,
    size: Size,
    tilesets: &[(u32, String)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (ground, Size { width, height }, first_id) = (floor.ground, size, floor.floor * LAYER_IDS + 1);
    for (id, layer) in (first_id..).zip(Layer::BOTH) {
        let head = layer_head(id, layer.name(ground), "tilelayer");
        write_open(out, &with_properties(head, layer_properties(export, layer)))?;
        write!(out, "\"width\":{width},\"height\":{height},")?;
        if let (x @ 1.., y) = export.offset(layer) {
            write!(out, "\"offsetx\":{x},\"offsety\":{y},")?;
        }
        if size.area() > MAX_PLAIN_CELLS {
            write!(out, "\"encoding\":\"base64\",\"compression\":\"zlib\",\"data\":\"")?;
            write_packed(out, export, height, |y| row(export, floor, layer, width, y))?;
            writeln!(out, "\"}},")?;
        } else {
            writeln!(out, "\"data\":[")?;
            export.write_rows(out, height, ",\n", |y| row(export, floor, layer, width, y))?;
            writeln!(out, "\n]}},")?;
        }
    }
    write_open(out, &layer_head(first_id + 2, OBJECT_LAYER, "objectgroup"))?;
    write!(out, "\"draworder\":\"index\",\"objects\":[")?;
    for (index, Object { id, name, class, tile, x, y, width, height, properties }) in
        objects(export, floor, tilesets).enumerate()
    {
        let mut object = json!({
            "id": id, "name": name, "type": class, "x": x, "y": y, "width": width, "height": height,
            "rotation": 0, "visible": true,
        });
        if let Some(tile) = tile {
            object["gid"] = tile.into();
        }
        write!(out, "{}\n{}", if index > 0 { "," } else { "" }, with_properties(object, properties))?;
    }
    write!(out, "\n]}}")
}
