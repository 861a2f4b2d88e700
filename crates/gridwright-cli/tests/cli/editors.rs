//! Files for editors and engines. The ignored tests run other programs, which `.ci/editors` installs.

mod engines;
mod schemas;
mod tiled;

use std::path::{Path, PathBuf};
use std::process::Command;

use gridwright::Level;
use gridwright::games::registry;

use crate::workshop::{Run, Workshop};

const AWKWARD_NAME: &str = "\"Tom\" & <Jerry's> Подземелье 洞窟";

const CASTLE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="5" height="2" tilewidth="32" tileheight="32">
 <tileset firstgid="1" name="castle" tilewidth="32" tileheight="32" tilecount="1"/>
 <layer name="Stone" width="5" height="2"><data encoding="csv">0,0,0,0,0,1,1,1,1,1</data></layer>
 <objectgroup name="Logic">
  <object class="start" x="16" y="16"/>
  <object class="key" name="a" x="48" y="16"/>
  <object class="door" name="a" x="80" y="16"/>
  <object class="torch" x="112" y="16"/>
  <object name="Exit" x="144" y="16"/>
 </objectgroup>
</map>
"#;

fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}

/// Runs a script of this module's folder.
fn python(script: &str, files: impl IntoIterator<Item = PathBuf>) -> Run {
    let mut python = Command::new(in_repository("target/editors/bin/python"));
    python.arg(in_repository("crates/gridwright-cli/tests/cli/editors").join(script)).args(files);
    python.output().expect("run .ci/editors first").into()
}

/// Saves the largest case of each game as `GAME.toml`, under an awkward name, and gives the levels.
fn samples(shop: &Workshop) -> Vec<Level> {
    let largest = |game: &str| {
        let cases = format!("{}/../gridwright/tests/cases/{game}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let cases = std::fs::read_to_string(cases).ok()?;
        let case: serde_json::Value = serde_json::from_str(cases.lines().max_by_key(|line| line.len())?).unwrap();
        Some(Level::from_toml(case["level"].as_str().unwrap()).unwrap().with_name(AWKWARD_NAME))
    };
    let levels: Vec<Level> = registry().iter().filter_map(|kind| largest(kind.about.name)).collect();
    assert!(levels.len() >= 5);
    for level in &levels {
        shop.write(&format!("{}.toml", level.game()), level.to_toml().unwrap());
    }
    levels
}

#[test]
fn a_batch_shares_one_tile_set_and_can_be_checked() {
    let shop = Workshop::new();
    shop.run("make dungeon --size 40x25 --seed 1 --count 2 --as tmx,tmj,csv -o out/").exits(0);
    let mut others = shop.list("out");
    others.retain(|name| !name.starts_with("dungeon-"));
    assert_eq!(others, ["gridwright-dungeon.png", "gridwright-dungeon.tsx"]);
    shop.run("check out/").exits(0).prints("4 levels: 4 sound").complains("Passed over 4 other files");
}

#[test]
fn another_programs_map_is_checked_for_key_order() {
    let shop = Workshop::new();
    shop.write("castle.tmx", CASTLE).write("locked.tmx", CASTLE.replace(r#"x="48""#, r#"x="112""#));
    shop.run("check castle.tmx").exits(2).complains("--walls: `Stone` or `Logic`");
    let run = shop.run("solve castle.tmx --walls stone --json").exits(0).complains("`torch`");
    assert_eq!(run.json()[0]["moves"], serde_json::json!(["e", "e", "e", "e"]));
    assert_eq!(shop.run("check locked.tmx --walls Stone --json").exits(1).json()[0]["verdict"], "unsolvable");
}

#[test]
fn a_tiled_map_is_terrain_for_a_maker() {
    let shop = Workshop::new();
    for name in ["cave.tmx", "cave.txt"] {
        shop.run(&format!("map cave --size 60x40 --seed 2 --border --connect keep -o {name}")).exits(0);
        shop.run(&format!("make dungeon --terrain {name} --seed 1 -o on-{name}.txt")).exits(0);
    }
    assert_eq!(shop.read("on-cave.tmx.txt"), shop.read("on-cave.txt.txt"));
}

#[test]
fn terrain_alone_is_converted_and_is_no_level() {
    let shop = Workshop::new();
    for name in ["cave.txt", "cave.tmx", "cave.tmj", "cave.ldtk", "cave.json", "cave.csv"] {
        shop.run(&format!("map cave --size 30x20 --seed 2 -o {name}")).exits(0);
        shop.run(&format!("export {name} -o back.txt")).exits(0);
        assert_eq!(shop.read("back.txt"), shop.read("cave.txt"), "{name}");
    }
    shop.run("check cave.tmx").exits(2).complains("terrain alone");
}

#[test]
fn a_name_survives_in_each_format_as_other_parsers_read_it() {
    let shop = Workshop::new();
    samples(&shop);
    shop.run("export dungeon.toml --as tmx,tmj,ldtk,json -o out/").exits(0);
    let tmx = shop.read("out/dungeon.tmx");
    let tmx = roxmltree::Document::parse(&tmx).unwrap();
    let property = tmx.descendants().find(|node| node.attribute("name") == Some("name")).unwrap();
    assert_eq!(property.attribute("value"), Some(AWKWARD_NAME));
    for (format, place) in
        [("tmj", "/properties/1/value"), ("ldtk", "/levels/0/fieldInstances/1/__value"), ("json", "/name")]
    {
        let file: serde_json::Value = serde_json::from_slice(&shop.bytes(&format!("out/dungeon.{format}"))).unwrap();
        assert_eq!(file.pointer(place).unwrap(), AWKWARD_NAME, "{format}");
    }
}

#[test]
fn ldtk_projects_load_in_an_independent_crate() {
    let shop = Workshop::new();
    for level in samples(&shop) {
        shop.run(&format!("export {0}.toml {0}.toml -o two.ldtk", level.game())).exits(0);
        let (project, draft) = (ldtk2::Ldtk::from_path(shop.path("two.ldtk")).unwrap(), level.draft());
        assert_eq!(project.levels.len(), 2);
        assert!(shop.path(project.defs.tilesets[0].rel_path.as_ref().unwrap()).is_file());
        let layers = project.levels[1].layer_instances.as_ref().unwrap();
        let cells = layers[0].entity_instances.iter().map(|entity| (entity.grid[0] as i32, entity.grid[1] as i32));
        assert!(cells.eq(draft.things.iter().map(|thing| (thing.at.x, thing.at.y))));
        assert_eq!(layers.iter().map(|layer| layer.int_grid_csv.len() as u64).sum::<u64>(), draft.ground.size().area());
        assert!(!layers[1].auto_layer_tiles.is_empty() || !layers[1].grid_tiles.is_empty());
    }
}

#[test]
fn ldtks_rules_give_the_tiles_that_are_placed() {
    let shop = Workshop::new();
    shop.run("map cave --size 40x30 --steps 0 --fill 60 --seed 1 -o noise.ldtk").exits(0);
    let project: serde_json::Value = serde_json::from_slice(&shop.bytes("noise.ldtk")).unwrap();
    let (rules, layer) =
        (&project["defs"]["layers"][1]["autoRuleGroups"][0]["rules"], &project["levels"][0]["layerInstances"][1]);
    let number = |value: &serde_json::Value| value.as_i64().unwrap();
    assert_eq!(layer["autoLayerTiles"].as_array().unwrap().len(), 40 * 30);
    for tile in layer["autoLayerTiles"].as_array().unwrap() {
        let fits = |rule: &&serde_json::Value| {
            let size = number(&rule["size"]);
            (0..size * size).all(|place| {
                let x = number(&tile["px"][0]) / 16 + place % size - size / 2;
                let y = number(&tile["px"][1]) / 16 + place / size - size / 2;
                let is_inside = (0..40).contains(&x) && (0..30).contains(&y);
                let cell =
                    if is_inside { &layer["intGridCsv"][(y * 40 + x) as usize] } else { &rule["outOfBoundsValue"] };
                [0, 2 * number(cell) - 1].contains(&number(&rule["pattern"][place as usize]))
            })
        };
        let rule = rules.as_array().unwrap().iter().find(fits).unwrap();
        assert_eq!(rule["uid"], tile["d"][0]);
        assert!(rule["tileRectsIds"].as_array().unwrap().iter().any(|ids| ids[0] == tile["t"]), "{tile}");
    }
}
