//! What an engine finds in a dungeon's files, and the developer's own rooms and art.

use serde_json::{Value, json};

use super::{CASTLE, python};
use crate::workshop::Workshop;

fn json_file(shop: &Workshop, name: &str) -> Value {
    serde_json::from_str(&shop.read(name)).unwrap()
}

fn named(level: &Value, name: &str) -> usize {
    level["things"].as_array().unwrap().iter().filter(|thing| thing["properties"]["name"] == name).count()
}

#[test]
#[ignore = "needs Python's pytmx and pytiled-parser"]
fn loaders_find_the_walls_the_things_and_the_rooms() {
    // The larger map's layers are compressed.
    for size in ["80x50", "160x120"] {
        let shop = Workshop::new();
        shop.run(&format!("make dungeon --difficulty 5 --size {size} --seed 1 --as json,tmx,tmj -o ./")).exits(0);
        shop.run("export dungeon-1.json --engine phaser -o embedded.tmj").exits(0);
        shop.run("export dungeon-1.json --tileset gridwright-dungeon.tsx -o own.tmx").exits(0);
        let level = json_file(&shop, "dungeon-1.json");
        let count = |key: &str| level[key].as_array().unwrap().len();
        let expected = json!({ "walls": level["walls"], "things": count("things"), "rooms": count("rooms") });
        let maps = ["dungeon-1.tmx", "dungeon-1.tmj", "embedded.tmj", "own.tmx"];
        assert!(python("load.py", maps.map(|name| shop.path(name))).exits(0).json() == vec![expected; 6]);
    }
}

#[test]
fn a_drawn_dungeon_has_rooms_zones_and_doorways() {
    let shop = Workshop::new();
    let map = "#############\n#...#...#...#\n#.@.A...K.$.#\n#.a.#.k.#...#\n######B######\n#####...#####\n#####...#####\n#####...#####";
    shop.write("map.txt", map).run("export map.txt --game dungeon -o map.json").exits(0);
    let level = json_file(&shop, "map.json");
    let field = |key: &str| Value::from_iter(level["rooms"].as_array().unwrap().iter().map(|room| room[key].clone()));
    assert_eq!(field("role"), json!(["start", "room", "exit", "vault"]));
    assert_eq!([field("zone"), field("depth")], [json!([0, 1, 2, 3]), json!([0, 1, 2, 2])]);
    assert_eq!([field("on_route"), field("cells")], [json!([true, true, true, false]), json!([10, 11, 9, 9])]);
    assert_eq!(level["room_at"][2], json!([-1, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, -1]));
    assert_eq!(
        level["doorways"][0],
        json!({ "rooms": [0, 1], "floor": 0, "x": 4, "y": 2, "cells": [[4, 2]], "thing": "door A" })
    );
}

#[test]
fn rooms_come_from_text_and_editors_with_their_objects() {
    let shop = Workshop::new();
    let room = CASTLE
        .replace("Stone", "Walls")
        .replace("class=\"start\"", "class=\"Statue\"")
        .replace("name=\"Exit\"", "class=\"Bat\"");
    let room = String::from_iter(room.lines().filter(|line| !line.contains("name=\"a\"")));
    shop.write("rooms/gallery.tmx", room).write("rooms/cell.txt", "#####\n#.k.#\n#...#\n#####\n");
    shop.run("make dungeon --terrain halls --difficulty 2 --small-keys 0 --rooms-from rooms --seed 1 -o level.toml")
        .exits(0);
    shop.run("export level.toml -o level.json").exits(0);
    let level = json_file(&shop, "level.json");
    assert_eq!(["Statue", "torch", "Bat"].map(|name| named(&level, name)), [1; 3]);
    assert!(shop.read("level.json").contains("small-key"));
    assert!(
        shop.run("solve level.toml --write").exits(0).stderr.is_empty()
            && shop.read("level.toml").contains("--rooms-from rooms")
    );
    shop.run("make dungeon --rooms-from rooms --seed 1 -o rooms/cell.txt").exits(2);
    shop.run("make dungeon --rooms-from nowhere").exits(2).complains("nowhere");
    shop.run("make dungeon --rooms-from rooms --size 6x30").exits(2).complains("does not fit");
}

#[test]
fn a_batch_ramps_up_and_each_recipe_has_its_own_difficulty() {
    let shop = Workshop::new();
    shop.run("make dungeon --size 41x31 --difficulty 1..3 --count 3 --seed 1 -o ./").exits(0);
    (1..=3).for_each(|step| {
        assert!(shop.read(&format!("dungeon-{step}.toml")).contains(&format!("--difficulty {step} ")))
    });
    shop.run("make dungeon --difficulty 1..11 --count 3").exits(2).complains("from 1 to 10");
}

#[test]
fn a_picture_is_drawn_with_the_tile_set() {
    let shop = Workshop::new();
    shop.write("map.txt", "####\n#@$#\n####").run("export map.txt --game dungeon -o map.tmx").exits(0);
    let tileset = shop.read("gridwright-dungeon.tsx");
    shop.run("export map.tmx --tileset gridwright-dungeon.tsx -o own.png").exits(0);
    // Another game's image stands in for the developer's.
    shop.run("make robots --seed 1 -o robots.tmx").exits(0);
    shop.write("other.tsx", tileset.replace("gridwright-dungeon.png", "gridwright-robots.png"));
    assert!(
        shop.run("export map.tmx --tileset other.tsx -o other.png")
            .exits(0)
            .stderr
            .lines()
            .all(|line| !line.contains("warning"))
    );
    assert_ne!(shop.bytes("own.png"), shop.bytes("other.png"));
    shop.write("lost.tsx", tileset.replace("gridwright-dungeon.png", "lost-art.png"));
    shop.run("export map.tmx --tileset lost.tsx -o lost.png")
        .exits(0)
        .complains("keeps the built-in art")
        .complains("lost-art.png");
}
