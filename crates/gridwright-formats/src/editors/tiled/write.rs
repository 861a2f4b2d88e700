//! A map in either of Tiled's formats: two tile layers, and a layer of objects.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridwright_core::Result;
use gridwright_core::grid::Size;
use gridwright_core::terrain::Terrain;
use serde_json::{Value as Json, json};

use super::tsx::{DECLARATION, element, escaped, properties_xml, type_name};
use super::{VERSION, WALL_COLOUR, WANG_SET};
use crate::editors::export::{Content, Export};
use crate::editors::properties::{Flat, flatten};
use crate::editors::tiling::Layer;

/// A layer of more cells is compressed. A smaller one stays readable, and open to loaders that cannot unpack.
const MAX_PLAIN_CELLS: u64 = 128 * 128;
const OBJECT_LAYER: &str = "Things";

struct Object<'a> {
    id: usize,
    name: String,
    class: &'a str,
    tile: Option<u32>,
    x: u64,
    y: u64,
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
    content: &'a Content,
    tilesets: &[(u32, String)],
) -> impl Iterator<Item = Object<'a>> + use<'a> {
    let (first_tile, (width, height)) = (tilesets.last().map_or(1, |(first, _)| *first), export.cell());
    (1..).zip(content.things()).map(move |(id, thing)| {
        let appearance = export.sheet.appearance(thing);
        // A tile object hangs from its bottom left corner, and a rectangle from its top left.
        let (x, y) = (thing.at.x as u64 * width, (thing.at.y as u64 + u64::from(appearance.tile.is_some())) * height);
        let (tile, properties) = (appearance.tile.map(|tile| first_tile + tile), flatten(&thing.properties));
        Object { id, name: appearance.name, class: &thing.kind, tile, x, y, properties }
    })
}

/// With the developer's art, these tell the reader which tiles are wall.
fn layer_properties(export: &Export, layer: Layer) -> Flat {
    let own = export.own.iter().filter(|_| layer == Layer::Structure);
    own.flat_map(|own| [(WANG_SET.into(), json!(own.set_name)), (WALL_COLOUR.into(), json!(own.wall_colour))]).collect()
}

fn write_packed(out: &mut dyn Write, export: &Export, ground: &Terrain, layer: Layer) -> io::Result<()> {
    let mut packer = ZlibEncoder::new(EncoderWriter::new(out, &BASE64_STANDARD), Compression::new(2));
    for y in 0..ground.size().height {
        export.control.checkpoint()?;
        let row: Vec<[u8; 4]> = export.row(ground, layer, y).into_iter().map(u32::to_le_bytes).collect();
        packer.write_all(row.as_flattened())?;
    }
    packer.finish()?.finish().map(drop)
}

pub(in crate::editors) fn write_tmx(export: &Export, content: &Content, out: &mut dyn Write) -> io::Result<()> {
    let (ground, tilesets) = (content.ground, place_tilesets(export, content)?);
    let (Size { width, height }, (tile_width, tile_height)) = (ground.size(), export.cell());
    writeln!(
        out,
        "{DECLARATION}\n<map version=\"{VERSION}\" orientation=\"orthogonal\" renderorder=\"right-down\" \
             width=\"{width}\" height=\"{height}\" tilewidth=\"{tile_width}\" tileheight=\"{tile_height}\" \
             infinite=\"0\" nextlayerid=\"4\" nextobjectid=\"{}\">",
        content.things().len() + 1,
    )?;
    write!(out, "{}", properties_xml(&flatten(&content.properties()), " "))?;
    for (first, source) in &tilesets {
        writeln!(out, " <tileset firstgid=\"{first}\" source=\"{}\"/>", escaped(source))?;
    }
    for (id, layer) in (1..).zip(Layer::BOTH) {
        write!(out, " <layer id=\"{id}\" name=\"{}\" width=\"{width}\" height=\"{height}\"", layer.name(ground))?;
        if let (x @ 1.., y) = export.offset(layer) {
            write!(out, " offsetx=\"{x}\" offsety=\"{y}\"")?;
        }
        write!(out, ">\n{}", properties_xml(&layer_properties(export, layer), "  "))?;
        if ground.size().area() > MAX_PLAIN_CELLS {
            writeln!(out, "  <data encoding=\"base64\" compression=\"zlib\">")?;
            write_packed(out, export, ground, layer)?;
        } else {
            writeln!(out, "  <data encoding=\"csv\">")?;
            export.write_rows(out, height, ",\n", |y| export.row(ground, layer, y))?;
        }
        writeln!(out, "\n</data>\n </layer>")?;
    }
    writeln!(out, " <objectgroup id=\"3\" name=\"{OBJECT_LAYER}\" draworder=\"index\">")?;
    for Object { id, name, class, tile, x, y, properties } in objects(export, content, &tilesets) {
        let (name, class, tile) = (escaped(&name), escaped(class), tile.map(|tile| format!(" gid=\"{tile}\"")));
        let start = format!(
            "object id=\"{id}\" name=\"{name}\" type=\"{class}\"{} x=\"{x}\" y=\"{y}\" width=\"{tile_width}\" \
                 height=\"{tile_height}\"",
            tile.unwrap_or_default(),
        );
        write!(out, "{}", element("  ", &start, &properties))?;
    }
    writeln!(out, " </objectgroup>\n</map>")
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
    let (ground, tilesets) = (content.ground, place_tilesets(export, content)?);
    let (Size { width, height }, (tile_width, tile_height)) = (ground.size(), export.cell());
    let sources = tilesets.iter().map(|(first, source)| json!({ "firstgid": first, "source": source }));
    let map = json!({
        "type": "map", "version": VERSION, "orientation": "orthogonal", "renderorder": "right-down",
        "width": width, "height": height, "tilewidth": tile_width, "tileheight": tile_height, "infinite": false,
        "nextlayerid": 4, "nextobjectid": content.things().len() + 1, "tilesets": Json::from_iter(sources),
    });
    let layer_head = |id: u32, name: &str, sort: &str| json!({ "id": id, "name": name, "type": sort, "x": 0, "y": 0, "opacity": 1, "visible": true });
    write_open(out, &with_properties(map, flatten(&content.properties())))?;
    writeln!(out, "\n\"layers\":[")?;
    for (id, layer) in (1..).zip(Layer::BOTH) {
        let head = layer_head(id, layer.name(ground), "tilelayer");
        write_open(out, &with_properties(head, layer_properties(export, layer)))?;
        write!(out, "\"width\":{width},\"height\":{height},")?;
        if let (x @ 1.., y) = export.offset(layer) {
            write!(out, "\"offsetx\":{x},\"offsety\":{y},")?;
        }
        if ground.size().area() > MAX_PLAIN_CELLS {
            write!(out, "\"encoding\":\"base64\",\"compression\":\"zlib\",\"data\":\"")?;
            write_packed(out, export, ground, layer)?;
            writeln!(out, "\"}},")?;
        } else {
            writeln!(out, "\"data\":[")?;
            export.write_rows(out, height, ",\n", |y| export.row(ground, layer, y))?;
            writeln!(out, "\n]}},")?;
        }
    }
    write_open(out, &layer_head(3, OBJECT_LAYER, "objectgroup"))?;
    write!(out, "\"draworder\":\"index\",\"objects\":[")?;
    for Object { id, name, class, tile, x, y, properties } in objects(export, content, &tilesets) {
        let mut object = json!({
            "id": id, "name": name, "type": class, "x": x, "y": y, "width": tile_width, "height": tile_height,
            "rotation": 0, "visible": true,
        });
        if let Some(tile) = tile {
            object["gid"] = tile.into();
        }
        write!(out, "{}\n{}", if id > 1 { "," } else { "" }, with_properties(object, properties))?;
    }
    writeln!(out, "\n]}}\n]}}")
}
