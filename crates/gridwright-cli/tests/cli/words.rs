//! The words game through the commands.

use serde_json::json;

use crate::workshop::Workshop;

const LEVEL: &str = "game = 'words'
map = '''
BABA IS   YOU  .    .
.    .    .    .    wall
WALL IS   STOP wall flag
.    baba .    .    wall
FLAG IS   WIN  .    .
'''
";

#[test]
fn solve_lists_the_rules_that_change() {
    let shop = Workshop::new();
    shop.write("level.toml", LEVEL);
    let line = &shop.run("solve level.toml --json").exits(0).json()[0];
    assert_eq!((line["moves"].as_array().map(Vec::len), &line["optimal"]), (Some(4), &json!(true)));
    shop.run("solve level.toml").exits(0).prints("WALL IS STOP is broken");
    shop.run("replay level.toml --moves 'n e e e'").exits(0);
    shop.run("replay level.toml --moves 'wait n e'").exits(1);
}

#[test]
fn a_token_grid_from_a_spreadsheet_becomes_a_level_file() {
    let shop = Workshop::new();
    shop.write("grid.txt", "\u{feff}3\r\n3\r\nT_BABA\tT_IS\tT_YOU\r\nT_FLAG\tT_IS\tT_WIN\r\nBABA\tBLANK\tFLAG\r\n");
    shop.run("export grid.txt -o grid.toml").exits(0);
    assert!(shop.read("grid.toml").contains("FLAG IS   WIN\nbaba .    flag\n"));
    assert_eq!(shop.run("solve grid.toml --json").exits(0).json()[0]["moves"], json!(["e", "e"]));
    shop.write("wrong.txt", "1\n3\nT_BABA\tT_IS\n");
    shop.run("solve wrong.txt").exits(2).complains("wrong.txt:2:1: the count of columns is 3");
}

#[test]
fn one_bad_level_of_a_set_does_not_hide_the_others() {
    let level = |id: u32, row: &str| json!({ "id": id, "ascii": format!("_____\n_B12_\n_F13_\n_{row}_\n_____") });
    let shop = Workshop::new();
    shop.write("set.json", json!({ "levels": [level(1, "b.f"), level(2, "b?f"), level(3, "b..")] }).to_string());
    let lines = shop.run("solve set.json --json").exits(2).json();
    assert_eq!((&lines[0]["verdict"], &lines[2]["verdict"]), (&json!("solved"), &json!("unsolvable")));
    assert!(lines[1]["error"].as_str().unwrap().contains("unknown character `?`"));
    shop.run("solve set.json --level 1").exits(0);
}

#[test]
fn a_reserved_word_is_refused_and_a_slip_is_pointed_out() {
    let shop = Workshop::new();
    shop.write("reserved.toml", LEVEL.replace("STOP", "SWAP")).write("slip.toml", LEVEL.replace("STOP", "STOB"));
    shop.run("check reserved.toml").exits(2).complains("reserved.toml:5:11: `SWAP` is reserved");
    let run = shop.run("check slip.toml");
    assert!((run.stdout + &run.stderr).contains("did you mean `STOP`?"));
}

const TWO_WAYS: &str = "game = 'words'
map = '''
BABA IS   YOU  wall FLAG IS   WIN
.    .    .    wall .    .    .
.    WALL .    wall .    flag .
.    IS   baba wall .    .    .
.    STOP .    wall .    .    tree
.    .    WIN  wall .    .    .
WALL IS   .    wall .    .    .
'''
";

#[test]
fn solve_lists_the_ideas_and_keeps_to_limits() {
    let shop = Workshop::new();
    shop.write("level.toml", TWO_WAYS).write("cave.toml", "game = 'dungeon'\nmap = '@$'");
    shop.run("solve level.toml --all").exits(0).prints("2 ideas win, and it is proved that no other does.");
    let line = &shop.run("solve level.toml --all --json").exits(0).json()[0];
    assert_eq!((&line["ideas"][1]["broken"], &line["complete"]), (&json!(["WALL IS STOP"]), &json!(true)));
    shop.run("solve level.toml --forbid 'WALL IS WIN'").exits(0).prints("WALL IS STOP is broken");
    shop.run("solve level.toml --forbid 'WALL IS WIN' --keep 'WALL IS STOP'").exits(1).prints("within the limits");
    shop.run("solve level.toml --keep 'WALL IS WIN'").exits(1).complains("does not hold at the start");
    shop.run("solve level.toml --keep 'WALL IS STPO'").exits(2).complains("--keep: unknown word `STPO`");
    shop.run("solve cave.toml --all").exits(2).complains("are for words");
}

#[test]
fn check_fails_a_level_that_can_be_won_without_its_idea() {
    let shop = Workshop::new();
    shop.write("level.toml", format!("idea = 'break WALL IS STOP'\n{TWO_WAYS}"));
    shop.run("check level.toml").exits(1).prints("does not break WALL IS STOP").prints("WALL IS WIN is made");
    let line = &shop.run("check level.toml --idle --json").exits(1).json()[0];
    assert_eq!((&line["verdict"], &line["idea"]["skipped"]), (&json!("bypassed"), &json!(["break WALL IS STOP"])));
    assert!(line["idle"].as_array().unwrap().contains(&json!({ "name": "tree", "at": [6, 4] })));
}
