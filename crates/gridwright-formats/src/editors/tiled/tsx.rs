//! The built-in tile set as a `.tsx` file, and the XML that it shares with maps.

use std::fmt::Write;

use serde_json::Value as Json;

use super::describe::{Description, TileEntry, WANG_TINT, joins_word};
use super::{TILED_VERSION, VERSION};
use crate::editors::properties::Flat;
use crate::editors::sheet::Sheet;

pub(super) const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// Text as the value of an attribute.
pub(super) fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\n' => out += "&#10;",
            '\t' => out += "&#9;",
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.push('\u{fffd}'),
            _ => out.push(character),
        }
    }
    out
}

pub(super) fn type_name(value: &Json) -> &'static str {
    match value {
        Json::Bool(_) => "bool",
        Json::Number(_) => "int",
        _ => "string",
    }
}

/// Whole lines, or nothing if there are no properties.
pub(super) fn properties_xml(properties: &Flat, indent: &str) -> String {
    let line = |(name, value): &(String, Json)| match value {
        Json::String(text) => format!("{indent} <property name=\"{}\" value=\"{}\"/>\n", escaped(name), escaped(text)),
        _ => {
            format!("{indent} <property name=\"{}\" type=\"{}\" value=\"{value}\"/>\n", escaped(name), type_name(value))
        }
    };
    let lines: String = properties.iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("{indent}<properties>\n{lines}{indent}</properties>\n") }
}

/// An element, whose `start` is its tag and attributes. It holds properties, and then the whole lines of `more`.
pub(super) fn element(indent: &str, start: &str, properties: &Flat, more: &str) -> String {
    let (tag, inside) =
        (start.split(' ').next().unwrap_or(start), properties_xml(properties, &format!("{indent} ")) + more);
    if inside.is_empty() {
        format!("{indent}<{start}/>\n")
    } else {
        format!("{indent}<{start}>\n{inside}{indent}</{tag}>\n")
    }
}

/// The tile set whose image is `stem` with `.png`.
pub(in crate::editors) fn tileset_text(sheet: &Sheet, stem: &str) -> String {
    let Description { name, tile_size, count, columns, image, pixels, tiles, wang_set, .. } =
        Description::of_sheet(sheet, stem);
    let side = tile_size.width;
    let mut text = format!(
        "{DECLARATION}\n<tileset version=\"{VERSION}\" tiledversion=\"{TILED_VERSION}\" name=\"{name}\" \
         tilewidth=\"{side}\" tileheight=\"{side}\" tilecount=\"{count}\" columns=\"{columns}\">\n \
         <image source=\"{image}\" width=\"{}\" height=\"{}\"/>\n",
        pixels.width, pixels.height,
    );
    let shape = format!(
        "  <objectgroup id=\"1\" name=\"\" draworder=\"index\">\n   \
         <object id=\"1\" x=\"0\" y=\"0\" width=\"{side}\" height=\"{side}\"/>\n  </objectgroup>\n"
    );
    for TileEntry { id, class, probability, properties, is_wall } in tiles {
        let odds = if probability < 1.0 { format!(" probability=\"{probability}\"") } else { String::new() };
        let start = format!("tile id=\"{id}\" type=\"{}\"{odds}", escaped(&class));
        text += &element(" ", &start, &properties, if is_wall { &shape } else { "" });
    }
    let (name, joins, colour) = (&wang_set.name, joins_word(wang_set.joins), &wang_set.colours[0]);
    let _ = write!(
        text,
        " <wangsets>\n  <wangset name=\"{name}\" type=\"{joins}\" tile=\"0\">\n   \
         <wangcolor name=\"{colour}\" color=\"{WANG_TINT}\" tile=\"0\" probability=\"1\"/>\n"
    );
    for (id, colours) in &wang_set.tiles {
        let colours = colours.0.map(|colour| colour.to_string()).join(",");
        let _ = writeln!(text, "   <wangtile tileid=\"{id}\" wangid=\"{colours}\"/>");
    }
    text + "  </wangset>\n </wangsets>\n</tileset>\n"
}
