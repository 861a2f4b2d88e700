//! What a project's entries make of objects, layers and tiles.

use super::{at, check, object, tmx};
use crate::workshop::Workshop;

/// The fewest moves from the west end of the top row to its east end, if any win. The ends are the last two objects.
#[track_caller]
fn shortest(project: &str, layers: &[(&str, &str)], objects: &[String]) -> Option<u64> {
    let (shop, width) = (Workshop::new(), layers[0].1.split('/').next().unwrap().len() as i32);
    let objects = [objects, &[at("start", 0, &[]), at("exit", width - 1, &[])]].concat();
    shop.write("gridwright.toml", project).write("map.tmx", tmx(layers, &objects));
    let run = shop.run("solve map.tmx --json");
    assert!(run.status < 2, "{}", run.stderr);
    (run.status == 0).then(|| run.json()[0]["moves"].as_array().unwrap().len() as u64)
}

const HALL: &[(&str, &str)] = &[("Walls", "...../.####")];

#[test]
fn an_exact_name_beats_a_pattern_and_a_class_beats_a_name() {
    let statue = |title| [at(title, 2, &[])];
    assert_eq!(shortest("[objects]\n'STAT*E' = 'wall'", HALL, &statue("Statue")), None);
    assert_eq!(shortest("[objects]\n'Stat*e' = 'wall'\nstatue = 'ignore'", HALL, &statue("Statue")), Some(4));
    assert_eq!(shortest("[objects]\n'*ue' = 'wall'\n'*atue' = 'floor'", HALL, &statue("Statue")), Some(4));
    assert_eq!(shortest("[objects]\nStatue = 'wall'", HALL, &statue(":Statue")), None);
    assert_eq!(shortest("[objects]\nStatue = 'wall'\nProp = {}", HALL, &statue("Prop:Statue")), Some(4));
    assert_eq!(shortest("[objects]\nStatue = 'small-door'", HALL, &statue("Statue")), None);
}

#[test]
fn tiles_beat_their_layer_and_each_is_a_thing() {
    let layers = [("Rock", "..2.."), ("Pond", ".4.4.")];
    assert_eq!(shortest("[layers]\nRock = 'wall'", &layers, &[]), None);
    assert_eq!(shortest("[layers]\nRock = 'wall'\n[tiles]\nladder = 'floor'", &layers, &[]), Some(4));
    assert_eq!(shortest("[layers]\nRock = 'wall'\n[tiles]\n'art:1' = 'floor'\n'art:3' = 'wall'", &layers, &[]), None);
    assert_eq!(shortest("[tiles]\nspikes = 'wall'", &[("Walls", "....."), ("Decor", "..3..")], &[]), None);
    let toll = |coins| format!("[counters]\ncoin = {{ start = {coins} }}\n[layers]\nPond = {{ takes = 'coin' }}");
    let layers = [("Walls", "....."), layers[1]];
    assert_eq!([1, 2].map(|coins| shortest(&toll(coins), &layers, &[])), [None, Some(4)]);
}

#[test]
fn a_door_opens_the_wall_that_it_is_drawn_on_and_water_under_a_wall_does_not() {
    let (walls, water) = (("Walls", "..#.."), ("Water", "..4.."));
    let project =
        "[counters]\nkey = { start = 1 }\n[layers]\nWater = { needs = 'key' }\n[objects]\nDoor = { needs = '{lock}' }";
    assert_eq!(shortest(project, &[water, walls], &[]), None);
    assert_eq!(shortest(project, &[walls, water], &[]), Some(4));
    assert_eq!(shortest(project, &[walls], &[at("Door", 2, &[])]), Some(4));
    assert_eq!(shortest(project, &[walls], &[at("Door", 2, &["lock=other"])]), None);
    // Partly on wall, it keeps only its floor.
    assert_eq!(shortest(project, &[walls], &[object("Door", [1, 0, 2, 1], &[])]), None);

    let shop = Workshop::new();
    shop.write("gridwright.toml", "[objects]\nCoin = { gives = 'coin' }");
    shop.write("map.tmx", tmx(&[walls], &[at("start", 0, &[]), at("Coin", 2, &[]), at("exit", 1, &[])]));
    shop.run("check map.tmx").exits(2).complains("map.tmx:6:1: the Coin at [2, 0] is in a wall");
}

#[test]
fn objects_are_named_by_reference_by_number_and_by_name() {
    let project = "[objects]\nLever = { opens = '{target}' }\nGate = {}\nLamp = 'ignore'\nPad = { to = '{target}' }";
    let with_lever = |x, y, target: &str| {
        let lever = object("Lever", [x, y, 1, 1], &[&format!("target={target}")]);
        shortest(project, HALL, &[at("Gate:west", 2, &[]), at("Gate:east", 3, &[]), at("Lamp", 1, &[]), lever])
    };
    for target in ["#1", "#1 #2 #3", "2", "east", "west, east", "Gate", "#6"] {
        assert_eq!(with_lever(0, 1, target), Some(6), "{target}");
    }
    for target in ["#0", "", "#3"] {
        assert_eq!(with_lever(0, 1, target), Some(4), "{target}");
    }
    assert_eq!(with_lever(3, 0, "#1"), None);
    let pad = |target| [at("Gate:far", 3, &[]), object("Pad", [0, 1, 1, 1], &[target])];
    assert_eq!(
        ["target=far", "target=#1", "target=#3"].map(|it| shortest(project, HALL, &pad(it))),
        [2, 2, 4].map(Some)
    );
}

#[test]
fn a_property_comes_from_the_template_or_the_class_if_the_object_lacks_it() {
    let shop = Workshop::new();
    shop.write("gridwright.toml", "[objects]\nDoor = { needs = '{lock}' }");
    let mut objects = [at("start", 0, &[]), at("Door", 1, &[]), at("exit", 2, &[])];
    shop.write("maps/map.tmx", tmx(&[("Walls", "...")], &objects));
    assert_eq!(check(&shop, "maps", 0)["shortest"], 2);
    let class =
        r#"{ "name": "Door", "type": "class", "members": [{ "name": "lock", "type": "string", "value": "iron" }] }"#;
    shop.write("game.tiled-project", format!(r#"{{ "propertyTypes": [{class}] }}"#));
    shop.run("check maps").exits(1).prints("needs iron");
    objects[1] = format!("template=\"door.tx\" {}", at("", 1, &[]));
    shop.write("maps/door.tx", format!("<template><object {}</object></template>", at("Door", 0, &["lock=gold"])));
    shop.write("maps/map.tmx", tmx(&[("Walls", "...")], &objects)).run("check maps").exits(1).prints("needs gold");
}

#[test]
fn with_no_project_a_thing_carries_its_keys_and_a_wide_small_door_takes_one_key() {
    let shop = Workshop::new();
    let lever = object("thing:lever", [0, 1, 1, 1], &["opens=#3", "solid=true", "gives=", "hp=3"]);
    let objects = [at("start", 0, &[]), lever, at("thing", 2, &[]), at("exit", 4, &[])];
    shop.write("map.tmx", tmx(HALL, &objects)).run("solve map.tmx").exits(0).prints("5 moves").prints("lever opens");

    let objects = [at("start", 0, &[]), at("key", 1, &[]), object("door", [2, 0, 1, 2], &[]), at("exit", 3, &[])];
    shop.write("map.tmx", tmx(&[("Walls", "..../....")], &objects));
    assert_eq!(check(&shop, "map.tmx", 0)["shortest"], 3);
    // A project must say what its doors do.
    shop.write("gridwright.toml", "").run("check map.tmx").exits(2).complains("nothing says what `door` is");
}

#[test]
fn a_maps_own_goal_property_may_be_prose() {
    let (shop, map) = (Workshop::new(), tmx(HALL, &[at("start", 0, &[]), at("exit", 4, &[])]));
    let goal = r#"<properties><property name="goal" value="Find the way out!"/></properties><tileset"#;
    shop.write("map.tmx", map.replace("<tileset", goal))
        .run("check map.tmx")
        .exits(0)
        .prints("Properties left out: `goal`");
}

#[test]
fn a_project_gives_make_its_walls_and_the_recipe_records_it() {
    let shop = Workshop::new();
    let rows = Vec::from_iter((0..12).map(|y| if y == 0 { "#".repeat(20) } else { ".".repeat(20) })).join("/");
    shop.write("map.tmx", tmx(&[("Rock", &rows)], &[at("Unknown", 0, &[])])).write("p.toml", "[layers]\nRock = 'wall'");
    shop.run("make robots --terrain map.tmx --seed 1").exits(2);
    shop.run("make robots --terrain map.tmx --project p.toml --seed 1 -o level.toml").exits(0);
    shop.run("solve level.toml --write").exits(0);
    assert!(shop.read("level.toml").contains("--terrain map.tmx --project p.toml"));
}
