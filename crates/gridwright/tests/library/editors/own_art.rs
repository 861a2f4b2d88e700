//! `--tileset`.

use super::*;
use gridwright::formats::read_terrain;
use gridwright_formats::render::pixels::tiles::SHAPES;

/// A lone wall, and walls that are one cell thin.
const THIN: &str = "@.....\n.#..#.\n....#.\n.####$\n";

/// A Wang set of `Grass` and `Stone wall` in which the tile for each shape has that shape as its id.
fn wang_set(name: &str, coloured: u8, shapes: impl IntoIterator<Item = u8>) -> String {
    let tile = |shape: u8| {
        let colours = Vec::from_iter((0..8).map(|way| ((coloured >> way & 1) + (shape >> way & 1)).to_string()));
        format!(r#"<wangtile tileid="{shape}" wangid="{}"/>"#, colours.join(","))
    };
    let tiles: String = shapes.into_iter().map(tile).collect();
    format!(r#"<wangset name="{name}"><wangcolor name="Grass"/><wangcolor name="Stone wall"/>{tiles}</wangset>"#)
}

fn within(bits: u8) -> impl Iterator<Item = u8> {
    (0..=u8::MAX).filter(move |shape| shape & !bits == 0)
}

fn folder(more: &str) -> Folder {
    let sets = [
        wang_set("Blob", 0xff, SHAPES),
        wang_set("Edges", 0x55, within(0x55)),
        wang_set("Corners", 0xaa, within(0xaa)),
        wang_set("Few", 0x55, [0, 0x01, 0x05, 0x11, 0x15, 0x55]),
    ];
    let folder = Folder::new();
    let head =
        r#"<tileset tilewidth="32" tileheight="32" tilecount="256"><image source="art.png" width="512" height="512"/>"#;
    folder.put("art/my art.tsx", &format!("{head}{more}<wangsets>{}</wangsets></tileset>", sets.concat()));
    folder.put("art/art.png", "");
    folder
}

fn export(folder: &Folder, map: &str, set: Option<&str>, name: &str) -> Result<Vec<String>> {
    let options = {
        let mut options = WriteOptions::default();
        options.tileset = Some(folder.path("art/my art.tsx"));
        options.wang_set = set.map(Into::into);
        options
    };
    write_level(&dungeon(map), folder.path(name), &options, &Control::new())
}

#[test]
fn each_sort_of_wang_set_draws_the_walls_and_reads_back() {
    let folder = folder("");
    for set in ["Blob", "edges", "Corners", "Few"] {
        for name in ["maps/a.tmx", "maps/a.tmj", "maps/a.ldtk"] {
            export(&folder, THIN, Some(set), name).unwrap();
            assert_eq!(map_of(&folder.read(name).unwrap()), THIN, "{set} {name}");
        }
    }
    assert!(folder.text("maps/a.tmx").contains(r#"source="../art/my art.tsx""#));
    assert!(folder.text("maps/a.ldtk").contains(r#""relPath":"../art/art.png""#));
    assert!(read_terrain(folder.path("maps/a.tmx"), &ReadOptions::default()).unwrap() == dungeon(THIN).draft().ground);
}

#[test]
fn tiles_have_the_shape_of_their_walls() {
    let folder = folder("");
    let row = |set: &str| {
        assert_eq!(export(&folder, "@....\n.###.\n.##.$\n.....\n", Some(set), "a.csv").unwrap(), [""; 0]);
        let ids = folder
            .text("a.csv")
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .map(|tile| tile.parse::<i32>().unwrap() - 1)
            .collect();
        Vec::into_boxed_slice(ids)
    };
    assert_eq!(row("Blob")[1..4], [0b0001_1100, 0b0111_0100, 0b0100_0000]);
    assert_eq!(row("Edges")[1..4], [0b0001_0100, 0b0101_0100, 0b0100_0000]);
    assert_eq!(row("Corners")[1..4], [0b1010_1010, 0b1010_0010, 0b1000_0000]);
}

#[test]
fn a_missing_shape_gets_the_nearest_unless_a_turned_tile_fits() {
    let map = "@...\n.##.\n...$\n";
    let warnings = export(&folder(""), map, Some("Few"), "a.tmx").unwrap();
    assert!(warnings[0].contains("`Few` is missing 11 of the 16 tile shapes"), "{warnings:?}");
    let turning = folder(r#"<transformations rotate="1"/>"#);
    assert_eq!(export(&turning, map, Some("Few"), "a.csv").unwrap(), [""; 0]);
    // The tile that joins north, turned a quarter clockwise and a quarter anticlockwise.
    assert!(turning.text("a.csv").contains(&format!("0,{},{},0", 0xa000_0002_u32, 0x6000_0002)));
}

#[test]
fn the_wang_set_must_be_clear() {
    let folder = folder("");
    let error = |set| export(&folder, MAP, set, "a.tmx").unwrap_err().to_string();
    assert!(error(None).contains("pick `Blob`, `Edges`, `Corners` or `Few` with option `wang-set`"));
    assert!(error(Some("Blob:Lava")).contains("expected `Grass` or `Stone wall`"));
    assert!(!folder.path("a.tmx").exists());
}
