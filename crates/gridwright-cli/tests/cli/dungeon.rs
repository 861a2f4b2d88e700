//! The dungeon, through the commands.

use serde_json::json;

use crate::workshop::Workshop;

const LEDGE: &str = "#########\n#@.a#.k.#\n#...A...#\n##v##K###\n#...#..$#\n#########\n";

#[test]
fn a_batch_is_sound_and_the_same_on_one_thread_and_two() {
    let shop = Workshop::new();
    let make = "make dungeon --terrain cave --size 80x50 --seed 1 --count 3 --as toml,png";
    shop.run(&format!("{make} --threads 1 -o one/")).exits(0);
    shop.run(&format!("{make} --threads 2 -o two/")).exits(0);
    assert_eq!(shop.list("one").len(), 6);
    for name in shop.list("one") {
        assert!(shop.bytes(&format!("one/{name}")) == shop.bytes(&format!("two/{name}")), "{name} differs");
    }
    let reports = shop.run("check one --strict --json").exits(0).json();
    assert_eq!(reports.len(), 3);
    assert!(reports.iter().all(|report| report["verdict"] == "sound" && report["stored"] == report["shortest"]));
}

#[test]
fn a_bare_map_is_solved_and_its_trap_shown() {
    let shop = Workshop::new();
    shop.write("ledge.txt", LEDGE);
    let solved = &shop.run("solve ledge.txt --game dungeon --json").exits(0).json()[0];
    assert_eq!((solved["moves"].as_array().unwrap().len(), &solved["optimal"]), (13, &json!(true)));
    let checked = &shop.run("check ledge.txt --game dungeon --json").exits(1).json()[0];
    assert_eq!(checked["verdict"], "softlock");
    assert!([json!(["e", "s", "s"]), json!(["s", "e", "s"])].contains(&checked["trap"]));
    shop.run("check ledge.txt --game dungeon -o trap.png").exits(1).prints("the ledge at [2, 3] is taken");
    assert!(shop.bytes("trap.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_trap_names_the_key_left_behind() {
    let shop = Workshop::new();
    shop.write("early.txt", "#####\n#@.a#\n#...#\n##v##\n#..A$\n");
    shop.run("check early.txt --game dungeon").exits(1).prints("the ledge at [2, 3] is taken without key a");
}

#[test]
fn options_that_no_level_meets_are_refused() {
    let shop = Workshop::new();
    shop.run("make dungeon --locks 9").exits(2).complains("--locks").complains("0 to 8");
    shop.run("make dungeon --locks 5 --size 6x6").exits(2).complains("raise --size");
    shop.run("make dungeon --locks 5 --small-keys 0 --ledges 0 --size 6x6 --seed 1")
        .exits(1)
        .complains("too little floor");
}

#[test]
fn a_broken_file_is_named_with_its_line_column_and_cause() {
    let shop = Workshop::new();
    shop.write("bad.toml", "game = \"dungeon\"\nmap = '''\n@..\n.x$\n'''\n");
    shop.run("check bad.toml").exits(2).complains("bad.toml:4:2: `x` is not a sign of a dungeon");
}

#[test]
fn own_terrain_is_furnished_and_its_changes_reported() {
    let shop = Workshop::new();
    shop.write("room.txt", format!("{}\n", ".".repeat(30)).repeat(20));
    let run = shop.run("make dungeon --terrain room.txt --seed 1 -o room.toml").exits(0);
    assert!(format!("{}{}", run.stdout, run.stderr).contains("hanged"), "{run:?}");
    shop.run("check room.toml --strict").exits(0);
}
