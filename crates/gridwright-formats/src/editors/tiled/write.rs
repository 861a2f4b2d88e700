//! A map in either of Tiled's syntaxes, with a group for each floor if the level has several.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridwright_core::Result;
use gridwright_core::grid::Size;
use serde_json::{Value as Json, json};

use super::describe::Description;
use super::layers::{Holds, Map, MapLayer, Object};
use super::tsx::{DECLARATION, element, escaped, properties_xml, type_name};
use super::{TILED_VERSION, VERSION};
use crate::editors::export::{Content, Export};
use crate::editors::properties::{Flat, flatten};

/// A layer of more cells is compressed. A smaller one stays readable, and open to loaders that cannot unpack.
const MAX_PLAIN_CELLS: u64 = 128 * 128;

/// The first tile number and the path of each tile set.
fn tileset_sources(Map { export, sheet, .. }: &Map) -> Result<Vec<(u32, String)>> {
    let own = export.own.as_ref().map(|own| export.place.reference_to(own.file).map(|path| (1, path))).transpose()?;
    Ok(own.into_iter().chain(sheet.iter().map(|(first, stem)| (*first, format!("{stem}.tsx")))).collect())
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
    let map = Map::new(export, *content)?;
    let (Size { width, height }, (tile_width, tile_height)) = (map.size, export.cell());
    let (next_layer, next_object) = map.next_ids();
    writeln!(
        out,
        "{DECLARATION}\n<map version=\"{VERSION}\" tiledversion=\"{TILED_VERSION}\" orientation=\"orthogonal\" \
         renderorder=\"right-down\" width=\"{width}\" height=\"{height}\" tilewidth=\"{tile_width}\" \
         tileheight=\"{tile_height}\" infinite=\"0\" nextlayerid=\"{next_layer}\" nextobjectid=\"{next_object}\">",
    )?;
    write!(out, "{}", properties_xml(&flatten(&content.properties()), " "))?;
    for (first, source) in tileset_sources(&map)? {
        writeln!(out, " <tileset firstgid=\"{first}\" source=\"{}\"/>", escaped(&source))?;
    }
    for floor in content.floors() {
        if let Some(name) = floor.floor_name() {
            let ((id, properties), is_visible) = (Map::group(floor), u8::from(floor.floor == 0));
            writeln!(out, " <group id=\"{id}\" name=\"{}\" visible=\"{is_visible}\">", escaped(name))?;
            write!(out, "{}", properties_xml(&properties, " "))?;
        }
        map.layers(floor).iter().try_for_each(|layer| write_xml_layer(&map, floor, layer, out))?;
        floor.floor_name().map_or(Ok(()), |_| writeln!(out, " </group>"))?;
    }
    writeln!(out, "</map>")
}

fn write_xml_layer<'a>(map: &Map<'a>, floor: Content<'a>, layer: &MapLayer, out: &mut dyn Write) -> io::Result<()> {
    let (MapLayer { id, name, holds, .. }, Size { width, height }) = (layer, map.size);
    let (hidden, properties) =
        (if layer.is_visible { "" } else { " visible=\"0\"" }, properties_xml(&layer.properties, "  "));
    let &Holds::Tiles(tiles) = holds else {
        write!(out, " <objectgroup id=\"{id}\" name=\"{name}\"{hidden} draworder=\"index\">\n{properties}")?;
        for Object { id, name, class, tile, x, y, width, height, properties } in map.objects(floor, *holds) {
            let (name, class, tile) = (escaped(&name), escaped(class), tile.map(|tile| format!(" gid=\"{tile}\"")));
            let start = format!(
                "object id=\"{id}\" name=\"{name}\" type=\"{class}\"{} x=\"{x}\" y=\"{y}\" width=\"{width}\" \
                 height=\"{height}\"",
                tile.unwrap_or_default(),
            );
            write!(out, "{}", element("  ", &start, &properties, ""))?;
        }
        return writeln!(out, " </objectgroup>");
    };
    write!(out, " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\"{hidden}")?;
    if let (x @ 1.., y) = map.export.offset(tiles) {
        write!(out, " offsetx=\"{x}\" offsety=\"{y}\"")?;
    }
    write!(out, ">\n{properties}")?;
    if map.size.area() > MAX_PLAIN_CELLS {
        writeln!(out, "  <data encoding=\"base64\" compression=\"zlib\">")?;
        write_packed(out, map.export, height, |y| map.row(floor, tiles, y))?;
    } else {
        writeln!(out, "  <data encoding=\"csv\">")?;
        map.export.write_rows(out, height, ",\n", |y| map.row(floor, tiles, y))?;
    }
    writeln!(out, "\n</data>\n </layer>")
}

pub(super) fn with_properties(mut object: Json, properties: Flat) -> Json {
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

fn json_tilesets(map @ Map { export, sheet, .. }: &Map) -> Result<Json> {
    if export.engine.is_none() {
        let reference = |(first, source)| json!({ "firstgid": first, "source": source });
        return Ok(tileset_sources(map)?.into_iter().map(reference).collect());
    }
    let own = export.own.as_ref().map(|own| Description::of_own(export, own)).transpose()?;
    let built_in = sheet.iter().map(|(first, stem)| Description::of_sheet(&export.sheet, stem).to_json(*first));
    Ok(own.iter().map(|own| own.to_json(1)).chain(built_in).collect())
}

pub(in crate::editors) fn write_tmj(export: &Export, content: &Content, out: &mut dyn Write) -> io::Result<()> {
    let map = Map::new(export, *content)?;
    let (Size { width, height }, (tile_width, tile_height)) = (map.size, export.cell());
    let (next_layer, next_object) = map.next_ids();
    let head = json!({
        "type": "map", "version": VERSION, "tiledversion": TILED_VERSION, "orientation": "orthogonal",
        "renderorder": "right-down", "width": width, "height": height, "tilewidth": tile_width, "tileheight": tile_height,
        "infinite": false, "nextlayerid": next_layer, "nextobjectid": next_object, "tilesets": json_tilesets(&map)?,
    });
    write_open(out, &with_properties(head, flatten(&content.properties())))?;
    writeln!(out, "\n\"layers\":[")?;
    for floor in content.floors() {
        out.write_all(if floor.floor > 0 { b",\n" } else { b"" })?;
        if let Some(name) = floor.floor_name() {
            let (id, properties) = Map::group(floor);
            write_open(out, &with_properties(layer_head(id, name, "group", floor.floor == 0), properties))?;
            writeln!(out, "\"layers\":[")?;
        }
        for (index, layer) in map.layers(floor).into_iter().enumerate() {
            out.write_all(if index > 0 { b",\n" } else { b"" })?;
            write_json_layer(&map, floor, layer, out)?;
        }
        floor.floor_name().map_or(Ok(()), |_| write!(out, "]}}"))?;
    }
    writeln!(out, "\n]}}")
}

fn layer_head(id: usize, name: &str, sort: &str, is_visible: bool) -> Json {
    json!({ "id": id, "name": name, "type": sort, "x": 0, "y": 0, "opacity": 1, "visible": is_visible })
}

/// Loaders with typed fields want a whole number written as one.
fn pixels(number: f64) -> Json {
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

fn write_json_layer<'a>(map: &Map<'a>, floor: Content<'a>, layer: MapLayer, out: &mut dyn Write) -> io::Result<()> {
    let (MapLayer { id, name, is_visible, properties, holds }, Size { width, height }) = (layer, map.size);
    let sort = if matches!(holds, Holds::Tiles(_)) { "tilelayer" } else { "objectgroup" };
    write_open(out, &with_properties(layer_head(id, name, sort, is_visible), properties))?;
    let Holds::Tiles(tiles) = holds else {
        write!(out, "\"draworder\":\"index\",\"objects\":[")?;
        for (index, object) in map.objects(floor, holds).enumerate() {
            let Object { id, name, class, tile, x, y, width, height, properties } = object;
            let mut object = json!({
                "id": id, "name": name, "type": class, "x": pixels(x), "y": pixels(y), "width": width, "height": height,
                "rotation": 0, "visible": true,
            });
            if let Some(tile) = tile {
                object["gid"] = tile.into();
            }
            write!(out, "{}\n{}", if index > 0 { "," } else { "" }, with_properties(object, properties))?;
        }
        return write!(out, "\n]}}");
    };
    write!(out, "\"width\":{width},\"height\":{height},")?;
    if let (x @ 1.., y) = map.export.offset(tiles) {
        write!(out, "\"offsetx\":{x},\"offsety\":{y},")?;
    }
    if map.size.area() > MAX_PLAIN_CELLS && map.export.engine.is_none() {
        write!(out, "\"encoding\":\"base64\",\"compression\":\"zlib\",\"data\":\"")?;
        write_packed(out, map.export, height, |y| map.row(floor, tiles, y))?;
        write!(out, "\"}}")
    } else {
        writeln!(out, "\"data\":[")?;
        map.export.write_rows(out, height, ",\n", |y| map.row(floor, tiles, y))?;
        write!(out, "\n]}}")
    }
}
