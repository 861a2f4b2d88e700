//! Several maps as one dungeon.

use serde_json::{Value, json};

use super::{at, check, tmx};
use crate::workshop::Workshop;

const PROJECT: &str = "world = true\n[objects]\nStairs = { to = '{to}' }\nBat = {}\n[tiles]\n2 = 'floor'";

fn world(maps: &[(&str, i32, i32)]) -> String {
    let maps = maps.iter().map(|(name, x, y)| json!({ "fileName": format!("{name}.tmx"), "x": x, "y": y }));
    json!({ "type": "world", "maps": Value::from_iter(maps) }).to_string()
}

fn two_maps() -> Workshop {
    let shop = Workshop::new();
    shop.write("room-0-0.tmx", tmx(&[("Walls", ".../...")], &[at("start", 0, &[])]));
    shop.write("room-1-0.tmx", tmx(&[("Walls", ".../...")], &[at("exit", 2, &[])])).write("gridwright.toml", PROJECT);
    shop
}

#[test]
fn tiled_maps_that_touch_are_one_floor() {
    let shop = two_maps();
    for (x, y, moves) in
        [(48, 0, json!(5)), (48, 16, json!(6)), (0, -32, json!(4)), (48, 32, Value::Null), (64, 0, Value::Null)]
    {
        shop.write("all.world", world(&[("room-0-0", 0, 0), ("room-1-0", x, y)]));
        assert_eq!(check(&shop, ".", moves.is_null().into())["shortest"], moves, "{x}, {y}");
    }
    shop.write("all.world", world(&[("room-0-0", 0, 0), ("room-1-0", 48, 3)]));
    shop.run("check .").exits(0).prints("`room-1-0` lies off the grid");
    shop.write("all.world", world(&[("room-0-0", 0, 0), ("room-1-0", 32, 0)]));
    shop.run("check .").exits(2).complains("`room-0-0` and `room-1-0` overlap");
    shop.write("all.world", world(&[("room-0-0", 0, 0), ("gone", 48, 0)]));
    shop.run("check all.world").exits(2).complains("all.world:1:").complains("the map `gone` is missing");
}

#[test]
fn a_tiled_world_may_list_its_maps_by_a_pattern() {
    let shop = two_maps();
    let pattern =
        |regexp| json!({ "patterns": [{ "regexp": regexp, "multiplierX": 48, "multiplierY": 32 }] }).to_string();
    shop.write("all.world", pattern(r"room-(\d+)-(\d+)\.tmx"));
    assert_eq!(check(&shop, ".", 0)["shortest"], 5);
    shop.run("export all.world -o room-1-0.tmx").exits(2);
    shop.run("check room-1-0.tmx").exits(2).complains("read the whole world");
    // Without `world`, each of its maps is a level.
    shop.write("gridwright.toml", "");
    assert_eq!(shop.run("check all.world --json").exits(2).json()[1]["level"], "room-1-0");
    shop.write("all.world", pattern(r"room-(\d+")).run("check all.world").exits(2).complains("`regexp` cannot be used");
}

/// A level of 3x1 cells, whose middle one has the IntGrid value 2. An entity is its class, its cell and what it leads to.
fn level(name: &str, (x, depth): (i32, i32), entities: &[(&str, i32, &str)]) -> Value {
    let entity = |&(class, x, to): &(&str, i32, &str)| {
        let fields = json!([{ "__identifier": "to", "__value": (!to.is_empty()).then(|| json!({ "entityIid": to })) }]);
        json!({
            "__identifier": class, "iid": format!("{name}-{x}"), "px": [x * 16, 0], "__pivot": [0, 0], "width": 16,
            "height": 16, "fieldInstances": fields,
        })
    };
    let layer = |name, kind, key: &str, content| json!({ "__identifier": name, "__type": kind, "__gridSize": 16, "__cWid": 3, "__cHei": 1, "layerDefUid": 1, key: content });
    let layers = [
        layer("Entities", "Entities", "entityInstances", Value::from_iter(entities.iter().map(entity))),
        layer("Walls", "IntGrid", "intGridCsv", json!([0, 2, 0])),
    ];
    json!({ "identifier": name, "worldX": x, "worldY": 0, "worldDepth": depth, "pxWid": 48, "pxHei": 16, "layerInstances": layers })
}

fn ldtk(layout: &str, levels: &[Value]) -> String {
    let layers = json!([{ "uid": 1, "identifier": "Walls", "intGridValues": [{ "value": 2 }] }]);
    json!({ "jsonVersion": "1.5.3", "worldLayout": layout, "defs": { "layers": layers }, "levels": levels }).to_string()
}

#[test]
fn each_ldtk_depth_is_a_floor_and_so_is_each_level_of_a_linear_layout() {
    let shop = Workshop::new();
    shop.write("gridwright.toml", PROJECT);
    let levels = [
        level("Porch", (-48, 0), &[("start", 0, "")]),
        level("Hall", (0, 0), &[("Stairs", 1, "Cellar-0"), ("Bat", 2, "")]),
        level("Cellar", (0, -1), &[("Stairs", 0, ""), ("exit", 2, "")]),
    ];
    let report = check(shop.write("game.ldtk", ldtk("Free", &levels)), "game.ldtk", 0);
    assert_eq!(report["shortest"], 6);
    assert_eq!(report["unreached"], json!([{ "name": "Bat", "floor": "Hall", "at": [2, 0] }]));
    shop.write("game.ldtk", ldtk("LinearHorizontal", &levels));
    shop.run("check game.ldtk").exits(1).prints("Floor: Hall").prints("No way leads to the exit at Cellar [2, 0].");
    shop.run("check game.ldtk --level Hall").exits(2).complains("the map has no start");
}

#[test]
fn a_mistake_in_a_separate_level_file_is_placed_there() {
    let shop = Workshop::new();
    let (first, mut stub) = (level("Porch", (0, 0), &[("start", 0, "")]), level("Hall", (48, 0), &[]));
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!("game/Hall.ldtkl"));
    shop.write("gridwright.toml", PROJECT).write("game.ldtk", ldtk("GridVania", &[first, stub]));
    let hall = |entities| format!("\n\n{}", level("Hall", (48, 0), entities));
    assert_eq!(check(shop.write("game/Hall.ldtkl", hall(&[("exit", 2, "")])), ".", 0)["shortest"], 5);
    shop.write("game/Hall.ldtkl", hall(&[("exit", 2, ""), ("start", 0, "")]));
    shop.run("check .").exits(2).complains("game/Hall.ldtkl:3:").complains("the start at Hall [0, 0] is a second one");
}
