//! Maps that other people drew.

use std::io::Write;

use super::*;
use gridwright::formats::read_terrain;
use gridwright::terrain::Terrain;

#[track_caller]
fn check(text: &str, map: &str) -> Vec<String> {
    let level = Folder::new().load(text).unwrap();
    assert_eq!(map_of(&level), map);
    level.warnings()
}

#[test]
fn every_layer_encoding_reads_the_same() {
    let bytes = TILES.map(|tile| (tile * 0xe000_0001).to_le_bytes()).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let elements = TILES.map(|tile| if tile == 0 { "<tile/>" } else { "<tile gid=\"1\"/>" }).concat();
    let packed = [("", bytes.clone()), ("zlib", zlib(&bytes)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let packed = packed.map(|(compression, bytes)| base64_data(compression, &bytes));
    for data in packed.into_iter().chain([CSV.to_owned(), format!("<data>{elements}</data>")]) {
        assert_eq!(check(&tmx(&(walls(&data) + ENDS)), CORRIDOR), [""; 0]);
    }
}

#[test]
fn objects_are_known_by_class_or_name() {
    let keys = [
        r#"class="key" name="B""#,
        r#"type="Key" name="key b""#,
        r#"type="KeyB""#,
        r#"type="pickup" name="key_b""#,
        r#"type="key" name="Blue key""#,
        r#"name="blue key""#,
        r#"class="BlueKey""#,
    ];
    for key in keys {
        check(&with_objects(&format!(r#"<object {key} x="10" y="10" width="10" height="10"/>"#)), "####\n@b.$\n#..#\n");
    }
    let others =
        r#"<object class="SmallDoor" x="11" y="11"><point/></object><object type="ledge" name="south" x="20" y="10"/>"#;
    check(&with_objects(others), "####\n@Kv$\n#..#\n");
}

#[test]
fn the_developers_own_objects_and_properties_are_left_out_aloud() {
    let own = r#"<object type="torch"/><object name="door frame"/><object type="small-key" x="15" y="15">
        <properties><property name="sound" value="clink"/></properties></object>"#;
    let warnings = check(&with_objects(own), "####\n@k.$\n#..#\n");
    assert!(warnings[0].ends_with("`door frame`, `torch`.") && warnings[1].ends_with("`sound`."), "{warnings:?}");
}

#[test]
fn a_tile_object_stands_on_its_anchor() {
    let key_above = "####\n@b.$\n#..#\n";
    check(&with_objects(r#"<object gid="4" x="10" y="20" width="10" height="10"/>"#), key_above);
    check(&with_objects(r#"<object gid="2147483652" x="10" y="20" width="10" height="30"/>"#), key_above);
    check(&with_objects(r#"<object gid="4" x="10" y="10" rotation="90"/>"#), key_above);
    check(
        &with_objects(r#"<object gid="4" x="10" y="10"/>"#)
            .replace("tilecount", r#"objectalignment="topleft" tilecount"#),
        key_above,
    );
}

#[test]
fn a_wide_door_closes_the_whole_passage() {
    let door = r#"<object type="door" name="a" x="20" y="0" width="10" height="30"/>"#;
    assert!(check(&with_objects(door), "####\n@.A$\n#.A#\n")[0].contains("covers 2 cells"));
}

#[test]
fn groups_add_their_offsets_and_tiles_can_be_things() {
    let layers = format!(
        r#"<group name="Logic" offsetx="10"><group offsety="10"><objectgroup visible="0"><object name="start" x="-5" y="5"/>
        </objectgroup></group></group><group name="Collision">{}</group>"#,
        walls(r#"<data encoding="csv">1,1,1,1,2,4,2,3,1,2,2,1</data>"#).replace("Walls", "Rock"),
    );
    check(&tmx(&layers), "####\n@b.$\n#..#\n");
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let data = r#"<data encoding="csv"><chunk x="-4" y="-1" width="4" height="3">0,0,1,1,0,0,0,0,0,0,1,0</chunk>
        <chunk x="0" y="-1" width="4" height="3">1,1,0,0,0,0,0,0,0,1,0,0</chunk></data>"#;
    let ends = ENDS.replace("<objectgroup>", r#"<objectgroup offsetx="-20" offsety="-10">"#);
    let warnings = check(&tmx(&(walls(data) + &ends)).replacen("<map ", r#"<map infinite="1" "#, 1), CORRIDOR);
    assert!(warnings[0].contains("[-2, -1]"), "{warnings:?}");
}

#[test]
fn shapes_can_be_the_walls() {
    let layers = r#"<objectgroup name="Solid"><object x="0" y="0" width="40" height="10"/>
        <object x="0" y="20"><polygon points="0,0 14,0 0,14"/></object><object x="30" y="20" width="10" height="10"><ellipse/></object>
        </objectgroup>"#;
    let folder = Folder::new();
    let options = {
        let mut options = ReadOptions::default();
        options.walls = Some("solid".into());
        options
    };
    let level = read_level(folder.put("map.tmx", &tmx(&format!("{layers}{ENDS}"))).path("map.tmx"), &options).unwrap();
    assert_eq!((map_of(&level).as_str(), level.warnings().len()), (CORRIDOR, 0));
    assert!(read_terrain(folder.path("map.tmx"), &options).unwrap() == level.draft().ground);
}

#[test]
fn json_maps_use_external_tile_sets_and_templates() {
    let folder = Folder::new();
    folder.put(
        "art/set.tsj",
        r#"{"type": "tileset", "tilewidth": 10, "tileheight": 10, "tiles": [{"id": 1, "class": "door"}]}"#,
    );
    folder.put(
        "art/door.tx",
        r#"<template><tileset firstgid="7" source="set.tsj"/><object gid="8" width="10" height="10">
        <properties><property name="colour" value="c"/></properties></object></template>"#,
    );
    folder.put(
        "map.json",
        r#"{"width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1, "source": "art\/set.tsj"}],
        "layers": [{"type": "group", "layers": [{"type": "tilelayer", "name": "walls", "width": 4, "height": 3,
        "data": [1, 1.0, 1, 3221225473, 0, 0, 0, 0, 1, 0, 0, 1]}]}, {"type": "objectgroup", "objects": [
        {"class": "start", "x": 0, "y": 10, "point": true}, {"type": "exit", "x": 30.5, "y": 10, "width": 10, "height": 10},
        {"template": "art/door.tx", "x": 10, "y": 20},
        {"template": "art/door.tx", "x": 20, "y": 30, "properties": [{"name": "colour", "type": "string", "value": "d"}]}]}]}"#,
    );
    assert_eq!(map_of(&folder.read("map.json").unwrap()), "####\n@C.$\n#.D#\n");
}

#[test]
fn tile_numbers_from_tiled_or_a_spreadsheet_are_terrain() {
    let (folder, expected) = (Folder::new(), dungeon("@#\n#$\n").draft().ground);
    for text in ["-1,0\n0,-1\n", "-1.0,0.0\n1e1,-1.0", "sep=;\r\n\"0\";7;\r\n 3 ;0;\r\n;;\r\n"] {
        let ground: Terrain = read_terrain(folder.put("a.csv", text).path("a.csv"), &ReadOptions::default()).unwrap();
        assert!(ground == expected, "{text}");
    }
}
