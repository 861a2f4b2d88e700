//! One small map as Tiled and LDtk would each save it. It has 7x2 cells of 16 pixels.

use serde_json::{Value, json};

/// A name, an offset in pixels, and either rows of [`TILES`] between slashes, or objects between commas. An object is
/// `class x y width height`, and a `!` after its class marks it as solid.
pub(super) type Layer = (&'static str, [i32; 2], &'static str);

/// The sign, class and collision mark of each tile, from number 1.
const TILES: [(char, &str, Option<bool>); 7] = [
    ('#', "", None),
    ('f', "floor", None),
    ('w', "wall", None),
    ('s', "crate", Some(true)),
    ('o', "", Some(false)),
    ('e', "end", None),
    ('K', "door", None),
];
const ROOM: [Layer; 2] = [("Walls", [0, 0], "......./......."), ("Things", [0, 0], "start 0 0 16 16, exit 96 0 16 16")];

/// The empty room, with `layers` added or in place of its own.
fn in_room(layers: &[Layer]) -> impl DoubleEndedIterator<Item = &Layer> {
    ROOM.iter().filter(|own| layers.iter().all(|layer| layer.0 != own.0)).chain(layers)
}

fn tiles(rows: &str) -> Option<Vec<usize>> {
    let number = |sign| TILES.iter().position(|tile| tile.0 == sign).map_or(0, |index| index + 1);
    (!rows.contains(' ')).then(|| rows.replace('/', "").chars().map(number).collect())
}

fn objects(list: &str, write: impl Fn(&str, bool, [i32; 4]) -> Value) -> Value {
    let object = |text: &str| {
        let words = Vec::from_iter(text.split(' '));
        write(
            words[0].trim_end_matches('!'),
            words[0].ends_with('!'),
            [1, 2, 3, 4].map(|at| words[at].parse().unwrap()),
        )
    };
    list.split(", ").map(object).collect()
}

pub(super) fn tiled(layers: &[Layer]) -> Value {
    let marks = |mark: Option<bool>| Value::from_iter(mark.map(|mark| json!({ "name": "collides", "value": mark })));
    let object = |class: &str, is_solid: bool, [x, y, width, height]: [i32; 4]| {
        let properties = marks(is_solid.then_some(true));
        json!({ "type": class, "x": x, "y": y, "width": width, "height": height, "properties": properties })
    };
    let layer = |&(name, [x, y], content): &Layer| {
        let (kind, key, content) = match tiles(content) {
            Some(tiles) => ("tilelayer", "data", tiles.into()),
            None => ("objectgroup", "objects", objects(content, object)),
        };
        json!({ "type": kind, "name": name, "offsetx": x, "offsety": y, "width": 7, "height": 2, key: content })
    };
    let tiles =
        (0..).zip(TILES).map(|(id, (_, class, mark))| json!({ "id": id, "type": class, "properties": marks(mark) }));
    json!({
        "width": 7, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": Value::from_iter(in_room(layers).map(layer)),
        "tilesets": [{ "firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": Value::from_iter(tiles) }],
    })
}

pub(super) fn ldtk(layers: &[Layer]) -> Value {
    let entity = |class: &str, is_solid: bool, [x, y, width, height]: [i32; 4]| {
        let fields = Value::from_iter(is_solid.then(|| json!({ "__identifier": "solid", "__value": true })));
        json!({
            "__identifier": class, "px": [x + width / 2, y + height / 2], "__pivot": [0.5, 0.5],
            "width": width, "height": height, "fieldInstances": fields,
        })
    };
    let layer = |&(name, [x, y], content): &Layer| {
        let (kind, key, content) = match tiles(content) {
            Some(tiles) => ("IntGrid", "intGridCsv", tiles.into()),
            None => ("Entities", "entityInstances", objects(content, entity)),
        };
        json!({
            "__type": kind, "__identifier": name, "layerDefUid": 1, "__gridSize": 16, "__cWid": 7, "__cHei": 2,
            "__pxTotalOffsetX": x, "__pxTotalOffsetY": y, key: content,
        })
    };
    let value = |(value, (_, class, mark)): (u32, (char, &str, Option<bool>))| json!({ "value": value, "identifier": class, "groupUid": mark.map_or(0, |mark| 1 + u8::from(mark)) });
    let groups = json!([{ "uid": 1, "identifier": "Walkable" }, { "uid": 2, "identifier": "Solid" }]);
    let values = Value::from_iter((1..).zip(TILES).map(value));
    json!({
        "jsonVersion": "1.5.3", "defs": { "layers": [{ "uid": 1, "intGridValues": values, "intGridValuesGroups": groups }] },
        "levels": [{ "identifier": "Hall", "layerInstances": Value::from_iter(in_room(layers).rev().map(layer)) }],
    })
}

/// The same room in Tiled's XML, with `set` inside its tile set and `layers` added.
pub(super) fn tmx(set: &str, layers: &str) -> String {
    format!(
        r#"<map width="7" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16">{set}</tileset>
<layer name="Walls" width="7" height="2"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
<objectgroup><object type="start" x="8" y="8"/><object type="exit" x="104" y="8"/></objectgroup>
{layers}</map>"#
    )
}
