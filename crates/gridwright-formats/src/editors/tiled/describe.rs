//! A tile set as it is written: the built-in one, or a copy of the developer's for a map that embeds it.

use gridwright_core::grid::Size;
use gridwright_core::{Error, Result};
use serde_json::{Value as Json, json};

use super::write::with_properties;
use super::{FLOOR, Joins, LINKS, NODE, WALL, WangId, WangSet};
use crate::editors::export::Export;
use crate::editors::properties::{Flat, flatten, to_json};
use crate::editors::sheet::Sheet;
use crate::editors::wang::OwnArt;
use crate::render::pixels::sheet::{first_floor, first_sprite, floor_count, is_linked};
use crate::render::pixels::tiles::{FLOOR_ODDS, FLOOR_TILES, SHAPES};
use crate::render::pixels::{cell_size, picture_rect};

/// The flag that engines look for on a wall's tile or layer.
pub(super) const COLLIDES: &str = "collides";
pub(super) const WANG_TINT: &str = "#e8b44c";

pub(super) struct Description {
    pub(super) name: String,
    pub(super) tile_size: Size,
    pub(super) count: u32,
    pub(super) columns: u32,
    pub(super) image: String,
    pub(super) pixels: Size,
    margin: u32,
    spacing: u32,
    pub(super) tiles: Vec<TileEntry>,
    pub(super) wang_set: WangSet,
}

pub(super) struct TileEntry {
    pub(super) id: u32,
    pub(super) class: String,
    pub(super) probability: f64,
    pub(super) properties: Flat,
    /// Whether it has a collision shape, which then fills it.
    pub(super) is_wall: bool,
}

impl TileEntry {
    fn new(id: u32, class: &str, mut properties: Flat, is_wall: bool) -> Self {
        if is_wall {
            properties.retain(|(name, _)| name != COLLIDES);
            properties.push((COLLIDES.to_owned(), json!(true)));
        }
        Self { id, class: class.to_owned(), probability: 1.0, properties, is_wall }
    }
}

/// What Tiled calls a Wang set's type.
pub(super) fn joins_word(joins: Joins) -> &'static str {
    match joins {
        Joins::Blob => "mixed",
        Joins::Edges => "edge",
        Joins::Corners => "corner",
    }
}

impl Description {
    /// The built-in set, whose image is `stem` with `.png`.
    pub(super) fn of_sheet(sheet: &Sheet, stem: &str) -> Self {
        let (look, size) = (sheet.look, sheet.size());
        let mut tiles = match is_linked(look) {
            true => Vec::from_iter((0..256).map(|id| TileEntry::new(id, NODE, vec![(LINKS.into(), id.into())], false))),
            false => Vec::from_iter((0..SHAPES.len() as u32).map(|id| TileEntry::new(id, WALL, Flat::new(), true))),
        };
        let rarely = 1.0 / f64::from(FLOOR_ODDS + 1 - FLOOR_TILES as u32);
        tiles.extend((0..floor_count(look)).map(|variety| TileEntry {
            probability: if variety > 0 { rarely } else { 1.0 },
            ..TileEntry::new(first_floor(look) + variety, FLOOR, Flat::new(), false)
        }));
        let things = (first_sprite(look)..).zip(sheet.brushes.iter().map(|(brush, _)| &brush.thing));
        tiles.extend(things.map(|(id, thing)| TileEntry::new(id, &thing.kind, flatten(&thing.properties), false)));

        // Tiled's terrain brush knows no diagonal links, so their set has only the tiles with straight ones.
        let (name, colour, joins, shapes) = match is_linked(look) {
            true => ("Links", "Link", Joins::Edges, Vec::from_iter(0..=u8::MAX)),
            false => ("Walls", "Wall", Joins::Blob, SHAPES.to_vec()),
        };
        let shapes = (0..).zip(shapes).filter(|(_, bits)| joins == Joins::Blob || bits & 0b1010_1010 == 0);
        let shapes = shapes.map(|(id, bits)| (id, WangId::of_bits(bits))).collect();
        let image = picture_rect(look, size);
        Self {
            name: sheet.name.clone(),
            tile_size: cell_size(look),
            count: size.area() as u32,
            columns: size.width,
            image: format!("{stem}.png"),
            pixels: Size::new(image.width, image.height),
            margin: 0,
            spacing: 0,
            tiles,
            wang_set: WangSet { name: name.into(), joins, colours: vec![colour.into()], tiles: shapes },
        }
    }

    pub(super) fn of_own(export: &Export, own: &OwnArt) -> Result<Self> {
        let (set, walls) = (own.tileset, own.wall_tiles());
        let Some(image) = set.image.as_ref().filter(|image| image.size.area() > 0) else {
            return Err(Error::input("option `engine` needs a tile set that is one image").in_file(own.file.display()));
        };
        let ids = std::collections::BTreeSet::from_iter(set.tiles.keys().chain(&walls).copied());
        let entry = |id: u32| {
            let (tile, is_wall) = (set.tile(id), walls.contains(&id));
            let properties = tile.iter().flat_map(|tile| &tile.label.properties);
            let properties = properties.map(|(name, node)| (name.clone(), to_json(&node.value))).collect();
            let entry = TileEntry::new(id, tile.map_or("", |tile| &tile.label.class), properties, is_wall);
            TileEntry { probability: tile.map_or(1.0, |tile| tile.probability), ..entry }
        };
        Ok(Self {
            name: set.name.clone(),
            tile_size: set.tile_size,
            count: set.id_count,
            columns: image.columns(set.tile_size),
            image: export.place.reference_to(&own.file.with_file_name("").join(&image.source))?,
            pixels: image.size,
            margin: image.margin,
            spacing: image.spacing,
            tiles: ids.into_iter().map(entry).collect(),
            wang_set: own.set.clone(),
        })
    }

    pub(super) fn to_json(&self, first_tile: u32) -> Json {
        let Size { width, height } = self.tile_size;
        let tile = |entry: &TileEntry| {
            let mut tile = json!({ "id": entry.id, "type": entry.class, "probability": entry.probability });
            if entry.is_wall {
                let shape = json!({
                    "id": 1, "name": "", "type": "", "x": 0, "y": 0, "width": width, "height": height, "rotation": 0,
                    "visible": true,
                });
                tile["objectgroup"] = json!({
                    "id": 1, "name": "", "type": "objectgroup", "draworder": "index", "x": 0, "y": 0, "opacity": 1,
                    "visible": true, "objects": [shape],
                });
            }
            with_properties(tile, entry.properties.clone())
        };
        let WangSet { name, joins, colours, tiles } = &self.wang_set;
        let colour = |name| json!({ "name": name, "color": WANG_TINT, "tile": -1, "probability": 1 });
        let wang_set = json!({
            "name": name, "type": joins_word(*joins), "tile": -1, "colors": Json::from_iter(colours.iter().map(colour)),
            "wangtiles": Json::from_iter(tiles.iter().map(|(id, wang)| json!({ "tileid": id, "wangid": wang.0 }))),
        });
        json!({
            "firstgid": first_tile, "name": self.name, "tilewidth": width, "tileheight": height, "tilecount": self.count,
            "columns": self.columns, "image": self.image, "imagewidth": self.pixels.width,
            "imageheight": self.pixels.height, "margin": self.margin, "spacing": self.spacing,
            "tiles": Json::from_iter(self.tiles.iter().map(tile)), "wangsets": [wang_set],
        })
    }
}
