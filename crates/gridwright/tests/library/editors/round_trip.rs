//! What is written is read back the same.

use super::*;
use gridwright::formats::{Writer, read_levels, read_terrain, write_terrain};
use gridwright::games::registry;
use gridwright::terrain::Terrain;
use gridwright_core::grid::{BitGrid, Random, Size};
use gridwright_formats::write::Subject;

const FORMATS: [&str; 4] = ["tmx", "tmj", "ldtk", "json"];

fn assert_survives(folder: &Folder, level: &Level) {
    for name in FORMATS.map(|format| format!("level.{format}")) {
        assert_eq!(folder.write(level, &name), [""; 0]);
        let back = folder.read(&name).unwrap();
        assert_eq!(back.to_toml().unwrap(), level.to_toml().unwrap(), "{name}");
        assert_eq!(back.warnings(), level.warnings(), "{name}");
    }
}

#[test]
fn levels_of_every_game_come_back_the_same() {
    let folder = Folder::new();
    for kind in registry().iter() {
        let cases = format!("{}/tests/cases/{}.jsonl", env!("CARGO_MANIFEST_DIR"), kind.about.name);
        let cases = std::fs::read_to_string(cases).unwrap_or_default();
        let cases = cases.lines().step_by(12).map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let cases = cases.map(|case| case["level"].as_str().unwrap().to_owned());
        for text in cases.chain(kind.about.pack.last().map(|text| text.to_string())) {
            assert_survives(&folder, &Level::from_toml(&text).unwrap());
        }
    }
}

#[test]
fn things_and_floors_come_back_the_same() {
    let folder = Folder::new();
    let shapes = "game = 'dungeon'\nmap = '''\n@..\n...\n..$'''\nfloors = { Walls = '.....' }\ncounters = { a = { max = 2 } }\n\
                  things = [{ at = [[1, 0], [2, 0], [1, 1], [2, 1]], gives = 'a', once = false }, { at = [[0, 1], [1, 2]], to = '7' },\
                  { at = [4, 0], floor = 'Walls', id = '7', gives = 'a' }]";
    let cases = include_str!("../../cases/dungeon-things.jsonl").lines();
    let cases = cases
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["level"].as_str().unwrap().to_owned());
    // LDtk stores every flag, so one that is off by default is not read back.
    let cases = cases.map(|text| {
        ["solid", "exit", "block"].iter().fold(text, |text, key| {
            text.replace(&format!(", {key} = false"), "").replace(&format!("\n{key} = false"), "")
        })
    });
    let levels = Vec::from_iter(cases.chain([shapes.to_owned()]).map(|text| Level::from_toml(&text).unwrap()));
    levels.iter().for_each(|level| assert_survives(&folder, level));

    let batch = Subject::Levels(&|| Box::new(levels.iter().cloned().map(Into::into)));
    Writer::default().write(batch, &folder.path("all.ldtk"), &Control::new()).unwrap();
    let entries = read_levels(folder.path("all.ldtk"), &ReadOptions::default()).unwrap();
    assert!(entries.iter().map(|entry| entry.level.as_ref().unwrap().draft()).eq(levels.iter().map(|it| it.draft())));
    assert_eq!(folder.write(&levels[levels.len() - 1], "level.csv"), ["A .csv file holds only the first floor."]);
}

#[test]
fn any_name_survives() {
    let folder = Folder::new();
    for name in ["\"Tom\" & <Jerry's> ]]> \\n Подземелье 洞窟 🗝", "two\nlines\tand ", "bell\u{7}\r\u{ffff}", " ", ""]
    {
        assert_survives(&folder, &dungeon(MAP).with_name(name));
    }
}

#[test]
fn terrain_comes_back_the_same_at_any_size() {
    let (folder, mut random) = (Folder::new(), Random::new(3, "terrain"));
    for (width, height) in [(1, 1), (65, 3), (200, 90)] {
        let tiles = Terrain::Tiles(BitGrid::from_fn(Size::new(width, height), |at| at.x > 0 && random.chance(2, 5)));
        let links = Terrain::Links(tiles.clone().into_links());
        for (ground, format) in
            FORMATS.iter().flat_map(|format| [(&tiles, format), (&links, format)]).chain([(&tiles, &"csv")])
        {
            let path = folder.path(&format!("ground.{format}"));
            write_terrain(ground, &path, &WriteOptions::default(), &Control::new()).unwrap();
            assert!(read_terrain(&path, &ReadOptions::default()).unwrap() == *ground, "{format} {width}x{height}");
        }
    }
    assert!(folder.text("ground.tmx").contains(r#"compression="zlib""#));
}

#[test]
fn csv_holds_the_joined_walls() {
    let folder = Folder::new();
    folder.write(&dungeon("@....\n.#.#.\n...#.\n....$\n"), "level.csv");
    assert_eq!(folder.text("level.csv"), "0,0,0,0,0\n0,1,0,6,0\n0,0,0,2,0\n0,0,0,0,0\n");
}

#[test]
fn a_project_holds_a_batch() {
    let (folder, levels) = (Folder::new(), [MAP, CORRIDOR, "@$\n"].map(dungeon));
    let batch = Subject::Levels(&|| Box::new(levels.iter().cloned().map(Into::into)));
    Writer::default().write(batch, &folder.path("all.ldtk"), &Control::new()).unwrap();
    let entries = read_levels(folder.path("all.ldtk"), &ReadOptions::default()).unwrap();
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| entry.id.as_deref().unwrap())),
        ["Level_0", "Level_1", "Level_2"]
    );
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| map_of(entry.level.as_ref().unwrap()))),
        [MAP, CORRIDOR, "@$\n"]
    );
}

#[test]
fn edits_show() {
    let folder = Folder::new();
    folder.write(&dungeon(MAP), "level.tmx");
    let text = folder.text("level.tmx");
    let moved = text.replace(r#"x="48" y="32""#, r#"x="17.5" y="63""#).replacen(r#"value="a""#, r#"value="c""#, 1);
    assert_eq!(map_of(&folder.load(&moved).unwrap()), "######\n#@...#\n#.##A#\n#c.#$#\n######\n");
    // A wall painted on the floor's layer is a wall too.
    let row = text.lines().filter(|line| line.starts_with("49,")).nth(1).unwrap();
    let painted = text.replacen(
        &format!("\n{}\n{row}", text.lines().find(|line| line.starts_with("49,")).unwrap()),
        "\n49,49,49,49,49,49,\n49,49,1,49,49,49,",
        1,
    );
    assert_eq!(map_of(&folder.load(&painted).unwrap()), "######\n#@#a.#\n#.##A#\n#..#$#\n######\n");
}

#[test]
fn the_tile_set_never_replaces_another_file() {
    let folder = Folder::new();
    folder.put("gridwright-dungeon.png", "mine");
    assert!(folder.write(&dungeon(MAP), "one.tmx")[0].contains("gridwright-dungeon-2.tsx"));
    folder.put("gridwright-dungeon-2.tsx", &folder.text("gridwright-dungeon-2.tsx").replace('\n', "\r\n"));
    folder.write(&dungeon(CORRIDOR), "two.tmj");
    assert_eq!(folder.text("gridwright-dungeon.png"), "mine");
    assert!(folder.text("two.tmj").contains(r#""source":"gridwright-dungeon-2.tsx""#));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 5);
}
