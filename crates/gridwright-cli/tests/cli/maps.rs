//! Maps that others drew, and files that may be damaged levels.

mod drawing;
mod samples;

use serde_json::json;

use self::drawing::{Layer, ldtk, tiled, tmx};
use crate::workshop::{Run, Workshop};

const HERE: [i32; 2] = [0, 0];

/// Exports a file as text. The rows are expected between slashes.
#[track_caller]
fn reads_as(shop: &Workshop, arguments: &str, rows: &str) -> Run {
    let run = shop.run(&format!("export {arguments} -o out.txt")).exits(0);
    assert_eq!(shop.read("out.txt").trim_end().replace('\n', "/"), rows, "{arguments}");
    run
}

/// Saves the map from both editors, and gives the files' names.
fn draw(shop: &Workshop, layers: &[Layer]) -> [&'static str; 2] {
    shop.write("map.tmj", tiled(layers).to_string()).write("map.ldtk", ldtk(layers).to_string());
    ["map.tmj", "map.ldtk"]
}

#[test]
fn both_editors_maps_read_the_same() {
    let cases: [(&[Layer], &str); 24] = [
        // Collision marks.
        (&[("Walls", HERE, ".#fo.../.ws....")], "@#....$/.##...."),
        (&[("Props", HERE, ".#fo.../.ws....")], "@.....$/.##...."),
        (&[("Walls 2", HERE, ".#...../......."), ("Obstacles", HERE, "......./...#...")], "@#....$/...#..."),
        (&[("More", HERE, "wall 16 0 16 32, statue! 48 0 32 16, lamp 48 16 16 16")], "@#.##.$/.#....."),
        // Offsets.
        (&[("Things", [32, 16], "start 0 0 16 16, exit 48 -16 16 16")], ".....$./..@...."),
        (&[("Collision", [32, 16], ".#...../.......")], "@.....$/...#..."),
        (
            &[("Walls", [7, 0], "..#..../......."), ("Things", HERE, "start 36 6 4 4, exit 96 0 16 16")],
            ".@#...$/.......",
        ),
        (
            &[("Walls", [48, -32], "..#..../......."), ("Things", [48, -32], "start 0 0 16 16, exit 96 0 16 16")],
            "@.#...$/.......",
        ),
        // Thin walls: inside a cell, on an edge, on the edge of a wall, and on the edge of the exit.
        (&[("Collision", HERE, "fence 34 0 2 32")], "@.#...$/..#...."),
        (&[("Collision", HERE, "fence 48 0 0 32")], "@..#..$/...#..."),
        (&[("Collision", HERE, "fence 47 0 2 32, rock 32 0 16 32")], "@.#...$/..#...."),
        (&[("Collision", HERE, "fence 95 0 2 32")], "@....#$/......#"),
        // Things larger and smaller than a cell.
        (&[("More", HERE, "DoorA 50 0 4 32")], "@..A..$/...A..."),
        (&[("More", HERE, "DoorA 46 2 4 28")], "@..A..$/...A..."),
        (&[("More", HERE, "KeyA 16 0 48 16, DoorA 71 16 16 16")], "@.a...$/....A.."),
        (&[("Things", HERE, "start 0 0 48 16, exit 80 0 32 16")], ".@...$$/......."),
        (&[("Walls", HERE, "......./#######"), ("More", HERE, "door 32 0 48 16")], "@..K..$/#######"),
        (&[("Walls", HERE, "...#.../#######"), ("More", HERE, "DoorA 32 0 48 16")], "@.A#A.$/#######"),
        (&[("Walls", HERE, "......./#######"), ("More", HERE, "DoorA 95 0 2 16")], "@....A$/#######"),
        // Usual names.
        (&[("Things", HERE, "Player 16 0 16 16, Spawn 32 0 16 16, Goal 80 0 16 16")], ".@...$./......."),
        (&[("More", HERE, "Player 16 0 16 16, Goal 80 0 16 16")], "@.....$/......."),
        (&[("Walls", HERE, "...e.../...#...")], "@..#..$/...#..."),
        (&[("More", HERE, "Key 16 0 16 16, Door 32 0 16 16")], "@kK...$/......."),
        (&[("Walls", HERE, "...K.../...#...")], "@..K..$/...#..."),
    ];
    let shop = Workshop::new();
    for (layers, rows) in cases {
        println!("{layers:?}");
        for name in draw(&shop, layers) {
            reads_as(&shop, name, rows);
        }
    }
}

#[test]
fn tileds_shapes_close_what_they_cover() {
    let cases = [
        (r#"<object x="56"><polyline points="0,0 0,32"/></object>"#, "@..#..$/...#..."),
        (r#"<object x="32"><polyline points="0,0 32,32"/></object>"#, "@.#...$/...#..."),
        (r#"<object x="32"><polygon points="0,0 3,0 2,32"/></object>"#, "@.#...$/..#...."),
        (r#"<object x="64" width="32" height="16" rotation="90"/>"#, "@..#..$/...#..."),
        (r#"<object x="16" width="80" height="32"><capsule/></object>"#, "@#####$/.#####."),
        (r#"<object x="50" width="4" height="32"><ellipse/></object>"#, "@..#..$/...#..."),
        (r#"<object gid="1" x="32" y="32" width="32" height="16"/>"#, "@.....$/..##..."),
        (
            r#"<object x="40" y="8"><point/></object><object x="48" width="16" height="16"><text/></object>"#,
            "@.....$/.......",
        ),
        (r#"<object type="wall" name="exit" x="40" y="8"/>"#, "@.#...$/......."),
        (r#"<object type="door" name="a" x="50"><polyline points="0,0 0,32"/></object>"#, "@..A..$/...A..."),
        (r#"<object type="door" name="a" x="52" width="32" height="3" rotation="90"/>"#, "@..A..$/...A..."),
    ];
    let shop = Workshop::new();
    for (objects, rows) in cases {
        println!("{objects}");
        shop.write("map.tmx", tmx("", &format!(r#"<objectgroup name="Collision">{objects}</objectgroup>"#)));
        reads_as(&shop, "map.tmx", rows);
    }
    // A robot may step between two walls that touch at a corner.
    let slant = tmx("", &format!(r#"<objectgroup name="Collision">{}</objectgroup>"#, cases[1].0));
    shop.write("map.tmx", slant.replace(r#""start""#, r#""robot" name="a""#).replace("exit", "destination"));
    shop.run("check map.tmx --game robots").exits(1).prints("Unsolvable");
}

#[test]
fn a_tile_set_gives_offsets_and_collision() {
    let shape = r#"<tile id="0"><objectgroup><object width="8" height="16"/></objectgroup></tile>"#;
    let flags = r#"<tile id="0"><properties><property name="solid" value="true"/><property name="isWall" value="0"/></properties></tile>"#;
    let large = r#"<tile id="0" type="wall"><image width="32" height="32"/></tile>"#;
    let layer =
        r#"<layer name="Props" width="7" height="2"><data encoding="csv">0,0,0,0,0,0,0,0,0,1,0,0,0,0</data></layer>"#;
    let cases = [
        (shape, layer, "@.....$/..#...."),
        (flags, layer, "@.....$/..#...."),
        (large, layer, "@.##..$/..##..."),
        (shape, r#"<objectgroup><object gid="1" x="32" y="16" width="32"/></objectgroup>"#, "@.#...$/......."),
        (shape, r#"<objectgroup><object gid="2147483649" x="32" y="16" width="32"/></objectgroup>"#, "@..#..$/......."),
        (
            r#"<tileoffset x="32" y="16"/>"#,
            r#"<objectgroup><object type="key" gid="1" y="16"/></objectgroup>"#,
            "@.....$/..k....",
        ),
    ];
    let shop = Workshop::new();
    for (set, layers, rows) in cases {
        println!("{set} {layers}");
        reads_as(shop.write("map.tmx", tmx(set, layers)), "map.tmx", rows);
    }
}

#[test]
fn ldtks_tiles_are_marked_by_tags_or_custom_data() {
    let (shop, mut project) = (Workshop::new(), ldtk(&[]));
    let tile = |x: i32, id: u32| json!([{ "px": [x * 16, 16], "t": id }]);
    project["defs"]["tilesets"] = json!([{
        "uid": 5, "enumTags": [{ "enumValueId": "Grass", "tileIds": [0, 2] }, { "enumValueId": "Solid", "tileIds": [0] }],
        "customData": [{ "tileId": 1, "data": "{\"collides\": true}" }],
    }]);
    let layers = [("Tiles", "gridTiles", 1, 0), ("AutoLayer", "autoLayerTiles", 3, 1), ("Tiles", "gridTiles", 5, 2)];
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().extend(layers.map(|(kind, key, x, id)| {
        json!({ "__type": kind, "__identifier": "Art", "__gridSize": 16, "__tilesetDefUid": 5, key: tile(x, id) })
    }));
    reads_as(shop.write("map.ldtk", project.to_string()), "map.ldtk", "@.....$/.#.#...");
}

#[test]
fn a_verdict_says_what_it_rests_on() {
    let shop = Workshop::new();
    for name in draw(&shop, &[("Water", HERE, "...#.../...#..."), ("More", HERE, "gate 32 0 16 32, switch 16 0 16 16")])
    {
        let run = shop.run(&format!("check {name}")).exits(0);
        run.prints("Walls: `Walls`. Not walls: `Water`, `More`. Left out: `gate`, `switch`.");
        assert_eq!(shop.run(&format!("check {name} --json")).json()[0]["left_out"], json!(["gate", "switch"]));
        shop.run(&format!("check {name} --walls Water --walls Walls")).exits(1).prints("Walls: `Walls`, `Water`.");
        shop.run(&format!("check {name} --walls Walls --walls Lava")).exits(2).complains("there is no layer `Lava`");
    }
}

#[test]
fn a_map_with_no_start_is_terrain() {
    let shop = Workshop::new();
    let names = draw(&shop, &[("Walls", HERE, "#....../......."), ("Things", HERE, "lamp 32 0 16 16, door 0 0 16 16")]);
    for (name, advice) in names.into_iter().zip(["add an object of class `start`", "add an entity called `start`"]) {
        reads_as(&shop, name, "#....../.......").complains("left out: `door`, `lamp`");
        shop.run(&format!("check {name}")).exits(2).complains(advice);
        shop.run(&format!("make dungeon --terrain {name} --locks 0 --seed 1")).complains("left out: `door`, `lamp`");
    }
}

#[test]
fn a_level_is_picked_from_a_project_and_read_from_its_own_file() {
    let (shop, mut project) = (Workshop::new(), ldtk(&[]));
    let yard = ldtk(&[("Walls", HERE, "......./##....."), ("Things", HERE, "lamp 0 0 16 16")])["levels"][0].to_string();
    let listing = json!({ "identifier": "Yard", "externalRelPath": "world/Yard.ldtkl", "layerInstances": null });
    project["levels"].as_array_mut().unwrap().push(listing);
    shop.write("world.ldtk", project.to_string());
    shop.run("check world.ldtk").exits(2).prints("1 sound").complains("this level's own file is missing");
    reads_as(shop.write("world/Yard.ldtkl", yard), "world.ldtk --level Yard", "......./##.....");
    let make = "make dungeon --terrain world.ldtk --locks 0 --small-keys 0 --ledges 0 --seed 1 -o made.txt";
    shop.run(make).exits(2).complains("pick one with --level: `Hall`, `Yard`");
    shop.run(&format!("{make} --level Yard")).exits(0);
    assert!(shop.read("made.txt").contains("\n##"));
}

#[test]
fn benchmark_maps_and_tile_tables_are_terrain() {
    let shop = Workshop::new();
    shop.write("a.map", "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n@.TG\r\nSWO.\r\n");
    reads_as(&shop, "a.map --walls Rock", "#.#./.##.").complains("--walls has no effect");
    shop.write("a.map", "type octile\nheight 2\nwidth 1\nmap\n.\n")
        .run("export a.map -o out.txt")
        .exits(2)
        .complains("1 row");
    shop.write("a.csv", "5,5,5,5,5,5\n5,7,7,0,8,5\n");
    reads_as(&shop, "a.csv", "######/###.##").complains("Nearly all").complains("--walls lists");
    reads_as(&shop, "a.csv --walls 5,8 --walls 9", "######/#...##").complains("No cell has tile 9");
}

#[test]
fn a_file_that_may_be_a_damaged_level_is_an_error() {
    let shop = Workshop::new();
    shop.write("levels/good.toml", "format = 1\ngame = 'dungeon'\nmap = '@.$'\n");
    shop.run("export levels/good.toml --as toml,json,tmx,tmj,ldtk -o levels/all/").exits(0);
    shop.write("levels/all/good.txt", "2\n3\nT_BABA T_IS T_YOU\nBABA BLANK FLAG\n");
    for extension in ["toml", "json", "tmx", "tmj", "ldtk", "txt"] {
        let (text, name) = (shop.read(&format!("levels/all/good.{extension}")), format!("levels/bad.{extension}"));
        let cut = |length: usize| text.as_bytes()[..length].to_vec();
        let utf16 = text.bytes().flat_map(|byte| [byte, 0]).collect();
        let damages = [format!("<<<<<<< HEAD\n{text}").into(), format!("// mine\n{text}").into(), utf16, vec![0; 64]];
        for bytes in damages.into_iter().chain([0, 11, text.len() / 2].map(cut)) {
            shop.write(&name, &bytes).run("check levels/good.toml levels/").exits(2).complains(&name);
        }
        std::fs::remove_file(shop.path(&name)).unwrap();
    }
}

#[test]
fn other_programs_files_are_passed_over() {
    let files: [(&str, &[u8]); 8] = [
        ("package.json", br#"{"levels": 3, "scripts": {"start": "go"}}"#),
        ("list.json", br#"["t_shirt"]"#),
        ("schema.json", br#"{"properties": {"jsonVersion": {}, "levels": {}}}"#),
        ("set.json", br#"{"type": "tileset", "tilewidth": 16, "tiledversion": "1.10"}"#),
        ("tasks.toml", b"[tasks]\nstart = 'go'\n"),
        ("notes.txt", b"H\xf6hle\n"),
        ("scores.csv", b"name,score\nAda,3\n"),
        ("arena.map", b"type octile\nheight 1\nwidth 1\nmap\n.\n"),
    ];
    let shop = Workshop::new();
    shop.write("levels/good.toml", "game = 'dungeon'\nmap = '@.$'\n");
    for (name, bytes) in files {
        shop.write(&format!("levels/{name}"), bytes).run("check levels/").exits(0).complains("Passed over");
    }
}
