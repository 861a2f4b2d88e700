//! Files that are wrong, or made to do harm.

use super::*;
use gridwright_core::grid::Random;

#[track_caller]
fn refused(text: &str, cause: &str) -> gridwright::Error {
    let error = Folder::new().load(text).unwrap_err();
    assert!(error.to_string().contains(cause), "`{cause}` is not in: {error}");
    error
}

#[test]
fn a_map_of_another_kind_says_so() {
    for shape in ["isometric", "hexagonal", "staggered"] {
        refused(&with_objects("").replace("orthogonal", shape), &format!("map.tmx:1:6: this map is {shape}"));
    }
    refused("<tileset name=\"art\"/>", "this is a tile set, not a map");
    refused(&tmx("<tileset firstgid=\"9\" source=\"gone.tsx\"/>"), "map.tmx:4:23: the tile set `gone.tsx` is missing");
    refused(&with_objects("").replace("firstgid=\"1\"", "firstgid=\"2\""), "the tile set of tile 1 is missing");
    refused(&with_objects("").replace("Walls", "Rock"), "with option `walls`: `Rock`");
    refused(&tmx(&walls(&CSV.replace('0', "1"))), "every cell is wall");
}

#[test]
fn faults_are_shown_at_their_lines() {
    refused(&with_objects("<object type=\"door\" name=\"a\"/>"), "map.tmx:5:14: the door A at [0, 0] is in a wall");
    refused(&with_objects("<object x=\"left\"/>"), "map.tmx:5:22: `x` must be a number");
    refused(&with_objects("<object>"), "map.tmx:5:22: not valid XML");
    refused(&tmx(&walls(&CSV.replace("1,0,0,1", "1,0,x,1"))), "map.tmx:4:83: expected a tile's number, not `x`");
    refused(&tmx(&walls(&CSV.replace(",1<", "<"))), "fewer tiles than its 4x3 cells");
    refused("{\"tilewidth\": 1,\n \"layers\": [], \"width\": -4}", "map.tmx:2:16: `width` must be a whole number");
    refused("{\"tilewidth\": 1,\n \"layers\": [}", "map.tmx:2:13: not valid JSON");
}

#[test]
fn a_slip_in_our_own_map_is_an_error() {
    let folder = Folder::new();
    folder.write(&dungeon(MAP), "level.tmx");
    let text = folder.text("level.tmx");
    let error = |text: String| folder.load(&text).unwrap_err().to_string();
    assert!(error(text.replace(r#"name="door A" type="door""#, r#"type="dor""#)).contains("did you mean `door`"));
    assert!(error(text.replace("\"colour\"", "\"colur\"")).contains("did you mean `colour`"));
}

#[test]
fn sizes_are_checked_before_anything_is_unpacked() {
    refused(&tmx(&walls(&base64_data("zlib", &zlib(&[0; 1 << 20])))), "more tiles than its 4x3 cells");
    refused(
        &with_objects("").replace("width=\"4\" height=\"3\"", "width=\"60000\" height=\"60000\""),
        "the limits are",
    );
    refused(&tmx(&walls(CSV).replace("\"4\" height=\"3\"", "\"8192\" height=\"8192\"").repeat(5)), "cells in all");
    refused(&tmx(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "groups 32 deep");
    refused(&format!("{{\"tilewidth\": 1, \"layers\": {}", "[".repeat(50_000)), "recursion limit");
    refused(&format!("<!DOCTYPE map [<!ENTITY a \"aa\">]>{}", tmx("")), "entities cannot be declared");
    let far = r#"<data encoding="csv"><chunk x="-900000" width="1" height="1">1</chunk><chunk width="1" height="1">1</chunk></data>"#;
    refused(&tmx(&walls(far)).replacen("<map ", r#"<map infinite="1" "#, 1), "span 900001x1");
    let heavy = with_objects(&"<object gid=\"4\"/>".repeat(300)).replace("\"key\">", "\"other\">");
    refused(&heavy.replace("value=\"b\"", &format!("value=\"{}\"", "b".repeat(1 << 20))), "MiB of properties");
}

#[test]
fn no_number_makes_a_reader_panic() {
    let (folder, mut random) = (Folder::new(), Random::new(5, "numbers"));
    let extremes =
        ["0", "-1", "255", "2147483647", "4294967295", "268435456", "999999999999", "-999999999999", "1e308", "0.5"];
    for name in ["level.tmx", "level.tmj", "level.ldtk", "level.json"] {
        folder.write(&dungeon(MAP), name);
        let text = folder.text(name);
        let is_digit = |at: usize| text.as_bytes()[at].is_ascii_digit();
        let starts: Vec<usize> = (1..text.len()).filter(|&at| is_digit(at) && !is_digit(at - 1)).collect();
        let mut refusals = 0;
        for _ in 0..150 {
            let start = starts[starts.len() - 1 - random.below(starts.len().min(600))];
            let rest = text[start..].trim_start_matches(|sign: char| sign.is_ascii_digit());
            let changed = format!("{}{}{rest}", &text[..start], random.pick(&extremes).unwrap());
            refusals += usize::from(folder.put(name, &changed).read(name).is_err());
        }
        assert!(refusals > 0, "{name}");
    }
}
