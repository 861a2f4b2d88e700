//! `replay` of the files that a web page saves.

use insta::assert_snapshot;
use serde_json::json;

use crate::workshop::Workshop;

const VERSION_1: &str = include_str!("../../../gridwright/tests/fixtures/playtests/version-1.toml");

/// A second tester, who has no name, is stuck in the first level and wins the second.
fn with_playtests() -> Workshop {
    let shop = Workshop::new();
    let second = VERSION_1.replace("tester A", "").replace("e e undo redo", "e e e");
    let second = second.replace("undo undo hint e s restart e e s e e n e s w s s e e", "undo s");
    shop.write("tests/a.playtest.toml", VERSION_1).write("tests/b.toml", format!("# By post.\n{second}"));
    shop
}

#[test]
fn the_report_reads_well() {
    assert_snapshot!("playtests", with_playtests().run("replay tests/").exits(0).stdout);
}

#[test]
fn json_has_wins_undos_and_where_people_gave_up() {
    let levels = with_playtests().run("replay tests/ --json").exits(0).json();
    let (first, second) = (&levels[0]["attempts"][0], &levels[0]["attempts"][1]);
    assert_eq!(json!([levels[0]["par"]["moves"], levels[0]["played"], first["beat_par"]]), json!([15, 13, true]));
    assert_eq!(first["undos"], json!([{ "played": 3, "at": [2, 3], "floor": 0, "place": null, "count": 2 }]));
    assert_eq!(json!([first["hints"][0]["at"], first["restarts"][0]["at"]]), json!([[2, 1], [3, 2]]));
    assert_eq!(json!([second["player"], second["status"], second["end"]["at"]]), json!(["b", "playing", [2, 3]]));
    assert_eq!(json!([levels[1]["status"], levels[1]["attempts"][1]["beat_par"]]), json!(["won", false]));
}

#[test]
fn one_level_can_be_drawn() {
    let shop = with_playtests();
    shop.run("replay tests/ -o ledge.png").exits(2).complains("--level N");
    shop.run("replay tests/ --level 3").exits(2).complains("nobody tried");
    shop.run("replay tests/ --level 'the ledge' -o ledge.png").exits(0);
    assert!(shop.bytes("ledge.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_damaged_playtest_is_named_and_the_others_are_reported() {
    let shop = with_playtests();
    shop.write("tests/c.toml", VERSION_1.replace("e e undo redo", "e n"));
    let run = shop.run("replay tests/").exits(2).prints("tester A tried 2 of the 3 levels");
    run.complains("c.toml").complains("level 2, attempt 1: input 2 of 2");
}

#[test]
fn a_playtest_is_no_level() {
    let shop = with_playtests();
    shop.run("solve tests/b.toml").exits(2).complains("this is a playtest, not a level");
    shop.write("tests/hall.toml", "game = 'dungeon'\nmap = '@$'").run("check tests/").exits(0).complains("b.toml");
    shop.run("replay tests/b.toml tests/hall.toml").exits(2).complains("this is no playtest");
}
