//! `rate`.

use gridwright::games::registry;
use serde_json::json;

use crate::workshop::Workshop;

fn dungeon(map: &str) -> String {
    format!("game = 'dungeon'\nmap = '{map}'\n")
}

#[test]
fn levels_of_one_length_are_ordered_by_detour_and_danger() {
    let shop = Workshop::new();
    shop.write("a-trap.toml", dungeon("a...@>A$")).write("b-detour.toml", dungeon("a...@.A$"));
    shop.write("c-walk.toml", dungeon("@..........$")).write("d-shut.toml", dungeon("@A$"));
    let lines = shop.run("rate . --json").exits(1).json();
    let column = |key: &str| Vec::from_iter(lines.iter().map(|line| line[key].clone()));
    let names = Vec::from_iter(lines.iter().map(|line| line["level"].as_str().unwrap().trim_start_matches("./")));
    assert_eq!(names, ["c-walk.toml", "b-detour.toml", "a-trap.toml", "d-shut.toml"]);
    assert_eq!(column("length"), [json!(11), json!(11), json!(11), json!(null)]);
    assert_eq!(column("detour"), [json!(0), json!(9), json!(9), json!(null)]);
    assert!(lines[1]["fatal"] == 0.0 && lines[2]["fatal"].as_f64() > Some(0.0));
    assert_eq!((&lines[3]["difficulty"], &lines[3]["verdict"]), (&json!(null), &json!("unsolvable")));
    // The walk takes 11 positions and no detour: half the logarithm of 11.
    shop.run("rate c-walk.toml").exits(0).prints("Difficulty 1.72. 11 moves;");
    shop.run("rate d-shut.toml").exits(1).prints("Not rated. It is proved that no moves win.");
}

#[test]
fn a_damaged_level_is_reported_and_the_others_are_rated() {
    let shop = Workshop::new();
    shop.write("bad.toml", dungeon("@?$")).write("good.toml", dungeon("@.$"));
    let lines = shop.run("rate bad.toml good.toml --json").exits(2).json();
    assert!(lines[0]["error"].is_string() && lines[1]["difficulty"].is_number());
}

#[test]
fn every_game_is_rated_alike_on_any_number_of_threads() {
    let shop = Workshop::new();
    for about in registry().iter().map(|kind| kind.about) {
        shop.write(&format!("{}.toml", about.name), about.pack[3]);
    }
    let [one, three] = [1, 3].map(|threads| shop.run(&format!("rate . --json --threads {threads}")).exits(0).json());
    assert_eq!((one.len(), &one), (registry().iter().count(), &three));
    assert!(one.iter().all(|line| line["difficulty"].as_f64() > Some(2.0)), "{one:?}");
}
