//! The built-in tile set as a `.tsx` file, and the XML that it shares with maps.

use std::fmt::Write;

use serde_json::Value as Json;

use super::{FLOOR, LINKS, NODE, VERSION, WALL};
use crate::editors::properties::{Flat, flatten};
use crate::editors::sheet::Sheet;
use crate::render::pixels::sheet::{first_floor, first_sprite, floor_count, is_linked};
use crate::render::pixels::tiles::{FLOOR_ODDS, FLOOR_TILES, SHAPES};
use crate::render::pixels::{cell_size, picture_rect};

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

/// An element, whose `start` is its tag and attributes, with properties as its only content.
pub(super) fn element(indent: &str, start: &str, properties: &Flat) -> String {
    let (tag, inside) = (start.split(' ').next().unwrap_or(start), properties_xml(properties, &format!("{indent} ")));
    if inside.is_empty() {
        format!("{indent}<{start}/>\n")
    } else {
        format!("{indent}<{start}>\n{inside}{indent}</{tag}>\n")
    }
}

/// The tile set whose image is `stem` with `.png`.
pub(in crate::editors) fn tileset_text(sheet: &Sheet, stem: &str) -> String {
    let (look, size) = (sheet.look, sheet.size());
    let (side, image, name) = (cell_size(look).width, picture_rect(look, size), &sheet.name);
    let mut text = format!(
        "{DECLARATION}\n<tileset version=\"{VERSION}\" name=\"{name}\" tilewidth=\"{side}\" tileheight=\"{side}\" \
         tilecount=\"{}\" columns=\"{}\">\n <image source=\"{stem}.png\" width=\"{}\" height=\"{}\"/>\n",
        size.area(),
        size.width,
        image.width,
        image.height,
    );
    let mut tile = |id: u32, class: &str, more: &str, properties: Flat| {
        text += &element(" ", &format!("tile id=\"{id}\" type=\"{}\"{more}", escaped(class)), &properties);
    };
    if is_linked(look) {
        (0..256).for_each(|id| tile(id, NODE, "", vec![(LINKS.to_owned(), id.into())]));
    } else {
        (0..SHAPES.len() as u32).for_each(|id| tile(id, WALL, "", Flat::new()));
    }
    let rarely = format!(" probability=\"{}\"", 1.0 / f64::from(FLOOR_ODDS + 1 - FLOOR_TILES as u32));
    for variety in 0..floor_count(look) {
        tile(first_floor(look) + variety, FLOOR, if variety > 0 { &rarely } else { "" }, Flat::new());
    }
    for (id, (brush, _)) in (first_sprite(look)..).zip(&sheet.brushes) {
        tile(id, &brush.thing.kind, "", flatten(&brush.thing.properties));
    }
    text + &wang_set(is_linked(look)) + "</tileset>\n"
}

/// Tiled's terrain brush knows no diagonal links, so their set has only the tiles with straight ones.
fn wang_set(is_linked: bool) -> String {
    let (name, colour, joins) = if is_linked { ("Links", "Link", "edge") } else { ("Walls", "Wall", "mixed") };
    let tiles: Vec<(usize, u8)> = match is_linked {
        true => (0..=u8::MAX).enumerate().filter(|(_, bits)| bits & 0b1010_1010 == 0).collect(),
        false => SHAPES.into_iter().enumerate().collect(),
    };
    let mut text = format!(
        " <wangsets>\n  <wangset name=\"{name}\" type=\"{joins}\" tile=\"0\">\n   \
         <wangcolor name=\"{colour}\" color=\"#e8b44c\" tile=\"0\" probability=\"1\"/>\n"
    );
    for (id, bits) in tiles {
        let colours = Vec::from_iter((0..8).map(|way| (bits >> way & 1).to_string())).join(",");
        let _ = writeln!(text, "   <wangtile tileid=\"{id}\" wangid=\"{colours}\"/>");
    }
    text + "  </wangset>\n </wangsets>\n"
}
