//! What a project defines once for all its levels: tile sets, layers with their rules, entities and fields.

use std::cell::Cell;

use gridwright_core::error::{Error, Result};
use gridwright_core::game::{Input, Key, Look, Rgb, Thing};
use gridwright_core::grid::{Direction, Pos, Size};
use serde_json::{Value as Json, json};

use super::{ENTITIES, LINKS, NODES, WALLS};
use crate::editors::export::{Content, Export, object_of};
use crate::editors::properties::Flat;
use crate::editors::rooms::{self, DERIVED};
use crate::editors::tiling::Layer;
use crate::editors::wang::OwnArt;
use crate::render::pixels::sheet::{first_floor, floor_count, is_linked};
use crate::render::pixels::tiles::{FLOOR_ODDS, SHAPES, is_enclosed};
use crate::render::pixels::{cell_size, picture_rect};

/// The rules are numbered from here, the walls' by their tile and then the floor's, and all else after them.
pub(super) const FIRST_RULE: u32 = 1;
pub(super) const FLOOR_RULE: u32 = FIRST_RULE + SHAPES.len() as u32;

const ROOM_COLOUR: Rgb = Rgb(138, 143, 180);

/// What must be known of all the levels before the first is written.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) levels: u64,
    pub(super) cells: u64,
    /// The greatest width and the greatest height.
    pub(super) largest: (u32, u32),
    /// An example of each kind of thing, for each set of properties that it comes with.
    pub(super) things: Vec<Thing>,
    /// An example of each property of a level.
    pub(super) properties: Flat,
    /// The same of a room, if any level has rooms.
    pub(super) room_properties: Flat,
}

pub(super) struct Definitions {
    defaults: Json,
    next_uid: Cell<u32>,
    /// The side of a cell, in pixels.
    pub(super) grid: u64,
    pub(super) sheet: Option<Atlas>,
    pub(super) own: Option<Atlas>,
    /// Top first.
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) entities: Vec<Entity>,
    pub(super) room: Option<Entity>,
    pub(super) level_fields: Vec<Field>,
}

/// A tile set in one image.
#[derive(Clone)]
pub(super) struct Atlas {
    pub(super) uid: u32,
    pub(super) path: String,
    identifier: &'static str,
    pixels: Size,
    side: u32,
    margin: u32,
    spacing: u32,
}

pub(super) struct LayerDefinition {
    pub(super) uid: u32,
    pub(super) identifier: &'static str,
    pub(super) role: Role,
    pub(super) atlas: Option<Atlas>,
    pub(super) offset: (u64, u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Entities,
    Rooms,
    /// 1 for a wall or a node. If the layer has an atlas, rules turn that into tiles.
    IntGrid,
    Tiles(Layer),
}

pub(super) struct Entity {
    pub(super) uid: u32,
    pub(super) kind: String,
    pub(super) fields: Vec<Field>,
    colour: Rgb,
    /// Its picture, as a rectangle of a tile set.
    tile: Option<Json>,
    is_resizable: bool,
}

pub(super) struct Field {
    uid: u32,
    name: String,
    /// `Int`, `Bool` or `String`.
    sort: &'static str,
}

pub(super) fn hex(Rgb(red, green, blue): Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// LDtk allows letters, digits and underscores in a name.
pub(super) fn identifier(text: &str) -> String {
    text.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_")
}

/// A thing's size in cells, and its fields. A field has one type and a flag cannot be unset, so most keys are text.
pub(super) fn entity_of(export: &Export, thing: &Thing) -> (Size, Flat) {
    let (size, mut fields) = object_of(thing);
    let is_text = |name: &str| {
        export.sheet.keys(thing).into_iter().flatten().any(|it| it.name == name && it.input != Input::Flag)
    };
    for (_, value) in fields.iter_mut().filter(|(name, value)| !value.is_string() && is_text(name)) {
        *value = value.to_string().into();
    }
    (size, fields)
}

impl Role {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Entities | Self::Rooms => "Entities",
            Self::IntGrid => "IntGrid",
            Self::Tiles(_) => "Tiles",
        }
    }
}

impl Atlas {
    /// The tiles along a side, as LDtk counts them: a part of one is one.
    fn count(&self, pixels: u32) -> u64 {
        let inside = u64::from(pixels).saturating_sub(2 * u64::from(self.margin));
        inside.div_ceil(u64::from(self.side) + u64::from(self.spacing)).max(1)
    }

    /// LDtk's number for one of Tiled's tiles, and its corner in the image.
    pub(super) fn place(&self, tile: u32) -> (u64, [u64; 2]) {
        let (pitch, margin) = (u64::from(self.side) + u64::from(self.spacing), u64::from(self.margin));
        let whole_columns =
            ((u64::from(self.pixels.width) + u64::from(self.spacing)).saturating_sub(margin) / pitch).max(1);
        let (column, row) = (u64::from(tile) % whole_columns, u64::from(tile) / whole_columns);
        (row * self.count(self.pixels.width) + column, [margin + column * pitch, margin + row * pitch])
    }

    pub(super) fn rect(&self, tile: u32) -> Json {
        let (_, [x, y]) = self.place(tile);
        json!({ "tilesetUid": self.uid, "x": x, "y": y, "w": self.side, "h": self.side })
    }

    fn of_own(export: &Export, own: &OwnArt, uid: u32) -> Result<Self> {
        let tile = own.tileset.tile_size;
        let Some(image) = own.tileset.image.as_ref().filter(|image| image.size.area() > 0 && tile.width == tile.height)
        else {
            return Err(Error::input("LDtk needs a tile set of square tiles in one image").in_file(own.file.display()));
        };
        let path = export.place.reference_to(&own.file.with_file_name("").join(&image.source))?;
        let (pixels, margin, spacing) = (image.size, image.margin, image.spacing);
        Ok(Self { uid, path, identifier: "Art", pixels, side: tile.width, margin, spacing })
    }
}

impl Entity {
    /// An instance whose top left cell and size are these, in a level at `corner` of the world.
    pub(super) fn instance(&self, (at, size): (Pos, Size), properties: &Flat, grid: u64, corner: (u64, u64)) -> Json {
        let (x, y) = (at.x as u64 * grid, at.y as u64 * grid);
        json!({
            "__identifier": identifier(&self.kind), "__grid": [at.x, at.y], "__pivot": [0, 0], "__tags": [],
            "__tile": null, "__smartColor": hex(self.colour), "__worldX": corner.0 + x, "__worldY": corner.1 + y,
            "width": u64::from(size.width) * grid, "height": u64::from(size.height) * grid, "defUid": self.uid,
            "px": [x, y], "fieldInstances": Json::from_iter(self.fields.iter().map(|field| field.instance(properties))),
        })
    }
}

impl Field {
    /// The field with its value among `properties`.
    pub(super) fn instance(&self, properties: &Flat) -> Json {
        let given = properties.iter().find(|(name, _)| *name == self.name).map(|(_, value)| value);
        let (value, stored) = match given {
            None => (if self.sort == "Bool" { json!(false) } else { Json::Null }, json!([])),
            Some(value) => {
                // The editor keeps its own copy of a text with backslashes and line breaks escaped.
                let escaped = value.as_str().map(|text| json!(text.replace('\\', "\\\\").replace('\n', "\\n")));
                (
                    value.clone(),
                    json!([{ "id": format!("V_{}", self.sort), "params": [escaped.as_ref().unwrap_or(value)] }]),
                )
            }
        };
        json!({
            "__identifier": identifier(&self.name), "__type": self.sort, "__value": value, "__tile": null,
            "defUid": self.uid, "realEditorValues": stored,
        })
    }
}

impl Definitions {
    pub(super) fn new(export: &Export, first: &Content, survey: &Survey) -> Result<Self> {
        let defaults = serde_json::from_str(include_str!("defaults.json")).expect("defaults.json is valid");
        let (sheet, own, layers, entities, room, level_fields) = Default::default();
        let (next_uid, grid) = (Cell::new(FLOOR_RULE + 1), export.cell().0);
        let mut made = Self { defaults, next_uid, grid, sheet, own, layers, entities, room, level_fields };
        let look = export.sheet.look;
        made.own = export.own.as_ref().map(|own| Atlas::of_own(export, own, made.uid())).transpose()?;
        made.sheet = export.place_sheet(first)?.map(|stem| {
            let (image, side) = (picture_rect(look, export.sheet.size()), cell_size(look).width);
            let pixels = Size::new(image.width, image.height);
            Atlas {
                uid: made.uid(),
                path: stem + ".png",
                identifier: "Gridwright",
                pixels,
                side,
                margin: 0,
                spacing: 0,
            }
        });
        made.layers = made.define_layers(export);
        // Brushes too, so that things which no level has yet can be placed.
        let brushes = export.sheet.brushes.iter().map(|(brush, _)| &brush.thing);
        brushes.chain(&survey.things).for_each(|thing| made.define_entity(export, thing));
        define_fields(&mut made.level_fields, survey.properties.clone(), &made.next_uid);
        if !survey.room_properties.is_empty() {
            let (uid, identifier, role) = (made.uid(), rooms::LAYER, Role::Rooms);
            made.layers.push(LayerDefinition { uid, identifier, role, atlas: None, offset: (0, 0) });
            let (uid, kind, mut fields) = (made.uid(), rooms::CLASS.to_owned(), Vec::new());
            define_fields(&mut fields, survey.room_properties.clone(), &made.next_uid);
            made.room = Some(Entity { uid, kind, fields, colour: ROOM_COLOUR, tile: None, is_resizable: true });
        }
        Ok(made)
    }

    pub(super) fn uid(&self) -> u32 {
        self.next_uid.replace(self.next_uid.get() + 1)
    }

    /// `object`, followed by the keys that are the same in every object of its sort.
    pub(super) fn completed(&self, sort: &str, mut object: Json) -> Json {
        for (key, value) in self.defaults[sort].as_object().into_iter().flatten() {
            if object.get(key).is_none() {
                object[key] = value.clone();
            }
        }
        object
    }

    fn define_layers(&self, export: &Export) -> Vec<LayerDefinition> {
        let layer = |identifier, role, atlas: &Option<Atlas>| {
            let offset = if let Role::Tiles(layer) = role { export.offset(layer) } else { (0, 0) };
            LayerDefinition { uid: self.uid(), identifier, role, atlas: atlas.clone(), offset }
        };
        let mut layers = vec![layer(ENTITIES, Role::Entities, &None)];
        if self.own.is_some() {
            layers.push(layer("Wall_tiles", Role::Tiles(Layer::Structure), &self.own));
            layers.push(layer("Floor", Role::Tiles(Layer::Floor), &self.own));
            layers.push(layer(WALLS, Role::IntGrid, &None));
        } else if is_linked(export.sheet.look) {
            layers.push(layer(LINKS, Role::Tiles(Layer::Structure), &self.sheet));
            layers.push(layer(NODES, Role::IntGrid, &None));
        } else {
            layers.push(layer(WALLS, Role::IntGrid, &self.sheet));
        }
        layers
    }

    fn define_entity(&mut self, export: &Export, thing: &Thing) {
        let keys = export.sheet.keys(thing);
        let index = self.entities.iter().position(|entity| entity.kind == thing.kind).unwrap_or_else(|| {
            let appearance = export.sheet.appearance(thing);
            let own = self.own.as_ref().zip(export.own_tile(thing, &thing.kind));
            let tile = own.or(self.sheet.as_ref().zip(appearance.tile)).map(|(set, id)| set.rect(id));
            let (kind, colour) = (thing.kind.clone(), appearance.sprite.colour);
            self.entities.push(Entity {
                uid: self.uid(),
                kind,
                fields: Vec::new(),
                colour,
                tile,
                is_resizable: keys.is_some(),
            });
            self.entities.len() - 1
        });
        let blank = |key: &Key| (key.name.to_owned(), if key.input == Input::Flag { json!(false) } else { json!("") });
        let fields = keys.into_iter().flatten().map(blank).chain(entity_of(export, thing).1).collect();
        define_fields(&mut self.entities[index].fields, fields, &self.next_uid);
    }

    pub(super) fn to_json(&self, look: Look) -> Json {
        let atlases = self.own.iter().chain(&self.sheet).map(|atlas| {
            let Size { width, height } = atlas.pixels;
            let tileset = json!({
                "identifier": atlas.identifier, "uid": atlas.uid, "relPath": atlas.path, "pxWid": width, "pxHei": height,
                "__cWid": atlas.count(width), "__cHei": atlas.count(height), "tileGridSize": atlas.side,
                "spacing": atlas.spacing, "padding": atlas.margin,
            });
            self.completed("tileset", tileset)
        });
        let room = self.room.as_ref().map(|room| {
            let mut object = self.entity_json(room);
            (object["tags"], object["hollow"]) = (json!([DERIVED]), json!(true));
            object
        });
        json!({
            "layers": Json::from_iter(self.layers.iter().map(|layer| self.layer_json(layer, look))),
            "entities": Json::from_iter(self.entities.iter().map(|entity| self.entity_json(entity)).chain(room)),
            "tilesets": Json::from_iter(atlases), "enums": [], "externalEnums": [],
            "levelFields": self.fields_json(&self.level_fields, "Hidden"),
        })
    }

    fn layer_json(&self, layer: &LayerDefinition, look: Look) -> Json {
        let mut object = json!({
            "identifier": layer.identifier, "uid": layer.uid, "__type": layer.role.name(), "type": layer.role.name(),
            "gridSize": self.grid, "pxOffsetX": layer.offset.0, "pxOffsetY": layer.offset.1,
            "tilesetDefUid": layer.atlas.as_ref().map(|atlas| atlas.uid),
        });
        if self.room.is_some() && layer.role.name() == Role::Entities.name() {
            object[if layer.role == Role::Rooms { "requiredTags" } else { "excludedTags" }] = json!([DERIVED]);
        }
        if layer.role == Role::IntGrid {
            let (name, colour) = if is_linked(look) { ("node", "#2F3147") } else { ("wall", "#7A5C4C") };
            object["intGridValues"] =
                json!([{ "value": 1, "identifier": name, "color": colour, "tile": null, "groupUid": 0 }]);
            if layer.atlas.is_some() {
                let group = json!({ "uid": self.uid(), "name": "Walls and floor", "rules": self.rules(look) });
                object["autoRuleGroups"] = json!([self.completed("ruleGroup", group)]);
            }
        }
        self.completed("layer", object)
    }

    /// In a pattern, 1 must be wall, -1 must not be, and 0 may be anything.
    fn rules(&self, look: Look) -> Json {
        let rule = |uid: u32, pattern: Vec<i32>, tiles: Vec<[u32; 1]>| {
            let (size, outside) = (pattern.len().isqrt(), u32::from(is_enclosed(look)));
            let rule = json!({ "uid": uid, "size": size, "pattern": pattern, "tileRectsIds": tiles, "outOfBoundsValue": outside });
            self.completed("rule", rule)
        };
        let walls = (0..).zip(SHAPES).map(|(tile, shape)| {
            let has = |way: Direction| shape >> way as u8 & 1 == 1;
            let demand = |at: Pos| match Pos::new(1, 1).direction_to(at) {
                Some(way) if way.is_diagonal() && !(has(way.turned(1)) && has(way.turned(-1))) => 0,
                Some(way) if !has(way) => -1,
                _ => 1,
            };
            rule(FIRST_RULE + tile, Size::new(3, 3).cells().map(demand).collect(), vec![[tile]])
        });
        let floors = (0..FLOOR_ODDS).map(|draw| [first_floor(look) + if draw < floor_count(look) { draw } else { 0 }]);
        walls.chain([rule(FLOOR_RULE, vec![-1], floors.collect())]).collect()
    }

    fn entity_json(&self, entity: &Entity) -> Json {
        let rect = &entity.tile;
        let object = json!({
            "identifier": identifier(&entity.kind), "uid": entity.uid, "width": self.grid, "height": self.grid,
            "color": hex(entity.colour), "renderMode": if rect.is_some() { "Tile" } else { "Rectangle" },
            "tilesetId": rect.as_ref().map(|rect| &rect["tilesetUid"]), "tileRect": rect,
            "fieldDefs": self.fields_json(&entity.fields, "ValueOnly"),
        });
        let mut object = self.completed("entity", object);
        (object["resizableX"], object["resizableY"]) = (entity.is_resizable.into(), entity.is_resizable.into());
        object
    }

    fn fields_json(&self, fields: &[Field], display: &str) -> Json {
        let field = |field: &Field| {
            // `F_Text` is a string that may have several lines.
            let own_type = if field.sort == "String" { "F_Text".to_owned() } else { format!("F_{}", field.sort) };
            let object = json!({
                "identifier": identifier(&field.name), "uid": field.uid, "__type": field.sort, "type": own_type,
                "canBeNull": field.sort != "Bool", "editorDisplayMode": display,
            });
            self.completed("field", object)
        };
        fields.iter().map(field).collect()
    }
}

fn define_fields(fields: &mut Vec<Field>, properties: Flat, next_uid: &Cell<u32>) {
    for (name, value) in properties {
        if fields.iter().all(|field| field.name != name) {
            let sort = match value {
                Json::Number(_) => "Int",
                Json::Bool(_) => "Bool",
                _ => "String",
            };
            fields.push(Field { uid: next_uid.replace(next_uid.get() + 1), name, sort });
        }
    }
}
