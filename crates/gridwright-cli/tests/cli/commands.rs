//! `make`, `solve`, `check`, `replay` and `export`: their reports, files and exit statuses.

use serde_json::json;

use crate::workshop::Workshop;

const SOUND: &str = "game = \"dungeon\"\nmap = '''\na.@.A$\n'''\n";
const SOFTLOCK: &str = "game = \"dungeon\"\nmap = '''\na.@>.A$\n'''\n";
const UNSOLVABLE: &str = "game = \"dungeon\"\nmap = '''\n@.A$a\n'''\n";
const BROKEN: &str = "game = \"dungeon\"\nmap = '''\n@.?$\n'''\n";

fn with_solution(level: &str, moves: &str) -> String {
    format!("solution = \"{moves}\"\n{level}")
}

#[test]
fn a_batch_is_named_by_seed_and_each_level_can_be_made_alone() {
    let shop = Workshop::new();
    shop.run("make dungeon --size 40X30 --seed -1 --count 3 --as toml,PNG -o levels/")
        .exits(0)
        .prints("Made 3 sound dungeon levels");
    let names =
        ["dungeon--1.png", "dungeon--1.toml", "dungeon-0.png", "dungeon-0.toml", "dungeon-1.png", "dungeon-1.toml"];
    assert_eq!(shop.list("levels"), names);
    shop.run("make dungeon --size 40x30 --seed 1 -o alone.toml").exits(0);
    assert_eq!(shop.read("alone.toml"), shop.read("levels/dungeon-1.toml"));
    assert!(
        shop.read("alone.toml").contains("recipe = \"make dungeon --terrain cave --size 40x30 --seed 1 --edition 1\"")
    );
    shop.run("check levels/ --strict").exits(0).prints("3 levels: 3 sound.").complains("Passed over 3 other files.");
}

#[test]
fn a_drawn_seed_is_shown_and_piped_output_is_the_level_file() {
    let shop = Workshop::new();
    let run = shop.run("make dungeon").exits(0);
    let seed = run.stderr.trim().strip_prefix("Seed ").unwrap();
    assert_eq!(shop.run(&format!("make dungeon --seed {seed}")).stdout, run.stdout);
    shop.write("piped.toml", &run.stdout).run("check piped.toml").exits(0);
}

#[test]
fn solve_goes_on_from_any_position() {
    let shop = Workshop::new();
    shop.write("ledge.toml", SOFTLOCK);
    let rest = &shop.run("solve ledge.toml --after w,w,e --json -o whole.toml").exits(0).json()[0];
    assert_eq!((&rest["moves"], &rest["optimal"]), (&json!(["e", "e", "e", "e", "e"]), &json!(true)));
    shop.run("replay whole.toml").exits(0).prints("Won in 8 moves");
    let run = shop.run("solve ledge.toml --after w,w,e").exits(0);
    assert!(!run.stdout.contains("You take"));
    run.prints("Solved in 5 moves from the position after move 3, proved the shortest.").prints("move   8");
    shop.run("solve ledge.toml --after e").exits(1).prints("no moves win from the position after move 1.");
    shop.run("solve ledge.toml --after w,n").exits(2).complains("--after: move 2 of 2: `n` is impossible");
    shop.run("solve ledge.toml --after w --write").exits(2);
}

#[test]
fn bad_options_name_their_flag() {
    let shop = Workshop::new();
    for (arguments, complaint) in [
        ("make dungeon --locks 9", "--locks must be a whole number from 0 to 8, not `9`"),
        ("make dungeon --locks -1", "--locks must be a whole number from 0 to 8"),
        ("make dungeon --size 0x5", "--size"),
        ("make dungeon --size 999999x999999", "--size must be from 1x1 to"),
        ("make dungeon --fill 101%", "--fill must be a percentage"),
        ("make dungeon --terrain halls --fill 40", "--fill is not an option of dungeon on halls"),
        ("make dungeon --terrain cavern", "--terrain must be cave, halls, grow or a file"),
        ("make dungeon --terrain missing.txt", "missing.txt: cannot read it"),
        ("make robots --terrain grow", "--terrain must be field, cave, halls or a file"),
        ("make words --terrain cave", "words lays out its own board"),
        ("make dungeon --edition 3", "--edition must be from 1 to the newest, 2, not 3"),
        ("make dungeon --count 0", "--count"),
        ("make dungeon --count 2 --seed 9223372036854775807", "goes past the largest seed"),
        ("make dungeon --count 2 -o one.toml", "several levels need -o to be a folder"),
        ("make dungeon -o one.bmp", "unknown format `bmp`"),
        ("make dungeon --time 1", "--time"),
        ("solve x.toml --time 0", "--time"),
        ("solve x.toml --threads 0", "--threads"),
        ("solve x.toml --game chess", "--game: unknown game `chess`"),
    ] {
        shop.run(arguments).exits(2).complains(complaint);
    }
    assert!(shop.list("").is_empty());
}

#[test]
fn solve_and_check_report_as_json() {
    let shop = Workshop::new();
    shop.write("sound.toml", SOUND).write("trap.toml", SOFTLOCK).write("none.toml", UNSOLVABLE);
    let solved = &shop.run("solve sound.toml none.toml --json").exits(1).json();
    assert_eq!(solved[0]["moves"], json!(["w", "w", "e", "e", "e", "e", "e"]));
    assert_eq!([&solved[0]["level"], &solved[0]["game"], &solved[0]["verdict"]], ["sound.toml", "dungeon", "solved"]);
    assert!(solved[0]["optimal"] == true && solved[0]["states"].is_u64() && solved[0]["seconds"].is_number());
    assert_eq!(
        [&solved[1]["verdict"], &solved[1]["moves"], &solved[1]["optimal"]],
        [&json!("unsolvable"), &json!([]), &json!(false)]
    );

    let checked = &shop.run("check trap.toml --json").exits(1).json()[0];
    assert_eq!([&checked["verdict"], &checked["trap"]], [&json!("softlock"), &json!(["e"])]);
    assert_eq!([&checked["stored"], &checked["shortest"]], [&json!(null), &json!(8)]);
    shop.run("check trap.toml").exits(1).prints("Soft-lock.").prints("the ledge at [3, 0] is taken without key a");
}

#[test]
fn every_level_is_reported_and_the_worst_status_wins() {
    let shop = Workshop::new();
    shop.write("sound.toml", SOUND).write("none.toml", "game = \"dungeon\"\nmap = '@#$'").write("broken.toml", BROKEN);
    shop.run("check sound.toml --max-states 1").exits(3).prints("Unknown.");
    shop.run("check sound.toml none.toml --max-states 1").exits(1);
    let run = shop.run("check broken.toml missing.toml none.toml sound.toml --json").exits(2);
    assert!(run.json()[0]["error"].as_str().unwrap().starts_with("broken.toml:3:3: "));
    assert!(run.json()[1]["error"].as_str().unwrap().starts_with("missing.toml: cannot read it"));
    assert_eq!([&run.json()[2]["verdict"], &run.json()[3]["verdict"]], ["unsolvable", "sound"]);
    run.complains("\n3 | @.?$\n  |   ^\n");
}

#[test]
fn a_stored_solution_is_stale_or_too_long() {
    let shop = Workshop::new();
    shop.write("stale.toml", with_solution(SOUND, "e e e"))
        .write("long.toml", with_solution(SOUND, "e w w w e e e e e"));
    shop.run("check stale.toml").exits(1).prints("Stale.").prints("move 2 of 3");
    shop.run("replay stale.toml").exits(1).prints("move 2 of 3");
    shop.run("check long.toml").exits(0).complains("There is a shorter solution");
    shop.run("check long.toml --strict").exits(1);
    shop.run("solve stale.toml long.toml --write").exits(0);
    shop.run("check stale.toml long.toml --strict").exits(0);
}

#[test]
fn write_keeps_the_file_as_it_was_typed() {
    let shop = Workshop::new();
    let typed = "# mine\r\nGame = 'dungeon'  # first try\r\nmap = '''\r\n  @.$\r\n'''\r\n";
    shop.write("mine.toml", format!("\u{feff}{typed}")).run("solve mine.toml --write").exits(0);
    assert_eq!(shop.read("mine.toml"), format!("{typed}solution = \"e e\"\r\n"));
    shop.write("bare.txt", "@.$")
        .run("solve bare.txt --game dungeon --write")
        .exits(2)
        .complains("--write needs a TOML level file");
    assert_eq!(shop.read("bare.txt"), "@.$");
}

#[test]
fn write_drops_only_a_recipe_that_no_longer_fits() {
    let shop = Workshop::new();
    shop.run("make dungeon --seed 4 -o made.toml").exits(0);
    let made = shop.read("made.toml");
    shop.run("solve made.toml --write").exits(0);
    assert_eq!(shop.read("made.toml"), made);
    shop.write("made.toml", made.replacen("..", ".$", 1))
        .run("solve made.toml --write")
        .exits(0)
        .complains("is dropped");
    assert!(!shop.read("made.toml").contains("recipe"));
}

#[test]
fn replay_reads_moves_as_people_type_them_and_names_a_wrong_one() {
    let shop = Workshop::new();
    shop.write("sound.toml", SOUND);
    let won = &shop.run("replay sound.toml --moves 'W,W, east e E e e' --json").exits(0).json()[0];
    assert_eq!([&won["status"], &won["played"]], [&json!("won"), &json!(7)]);
    shop.run("replay sound.toml --moves w").exits(1).prints("Still playing after 1 move.");
    shop.run("replay sound.toml --moves 'e e'").exits(2).complains("move 2 of 2: `e` is impossible");
    shop.run("replay sound.toml --moves 'w w e e e e e w'")
        .exits(2)
        .complains("move 8 of 8: `w` comes after the game has been won");
    shop.run("replay sound.toml").exits(2).complains("there is no stored solution");
}

#[test]
fn a_bare_map_needs_its_game() {
    let shop = Workshop::new();
    shop.write("map.txt", "\r\n  #####\r\n  #@.$#  \r\n  #####");
    shop.run("solve map.txt").exits(2).complains("name its game with --game");
    shop.run("solve map.txt --game Dungeon").exits(0).prints("Solved in 2 moves, proved the shortest.");
    shop.run("export map.txt --game dungeon -o level.toml").exits(0);
    assert_eq!(shop.read("level.toml"), "format = 1\ngame = \"dungeon\"\nmap = '''\n#####\n#@.$#\n#####\n'''\n");
}

#[test]
fn a_folder_passes_over_other_files_but_not_damaged_levels() {
    let shop = Workshop::new();
    shop.write("pack/10.toml", SOUND).write("pack/9.toml", SOUND).write("pack/deep/1.toml", SOUND);
    shop.write("pack/Cargo.toml", "[package]\nname = 'x'")
        .write("pack/notes.txt", "hello")
        .write("pack/data.json", "{}");
    let run = shop.run("check pack --json").exits(0).complains("Passed over 3 other files.");
    let names: Vec<_> = run.json().iter().map(|line| line["level"].as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!(names, ["pack/9.toml", "pack/10.toml", "pack/deep/1.toml"]);
    shop.write("pack/cut.toml", "").run("check pack").exits(2).complains("cut.toml: the file is empty");
    shop.write("empty/notes.txt", "hello").run("check empty").exits(2).complains("no level files");
}

#[test]
fn export_never_loses_a_level() {
    let shop = Workshop::new();
    shop.write("a/one.toml", SOUND).write("b/one.toml", SOFTLOCK);
    shop.run("export a b -o out/").exits(0);
    assert_eq!(shop.list("out"), ["one-2.toml", "one.toml"]);
    shop.run("export a/one.toml -o a/one.toml").exits(2).complains("would write over the file that is being read");
    assert_eq!(shop.read("a/one.toml"), SOUND);
}

#[test]
fn a_route_and_a_trap_are_drawn() {
    let shop = Workshop::new();
    shop.write("trap.toml", SOFTLOCK);
    shop.run("export trap.toml -o plain.png").exits(0);
    shop.run("solve trap.toml -o route.png").exits(0);
    shop.run("check trap.toml -o trap.png").exits(1);
    let [plain, route, trap] = ["plain.png", "route.png", "trap.png"].map(|name| shop.bytes(name));
    assert!(plain != route && route != trap && trap != plain);
}

#[test]
fn a_levels_text_never_reaches_the_terminal_raw() {
    let shop = Workshop::new();
    shop.write("odd.toml", format!("name = \"\\u001b[2J\"\nsolution = \"\\u009b2J\"\n{SOUND}"));
    for arguments in ["check odd.toml", "check odd.toml --json", "replay odd.toml", "replay odd.toml --json"] {
        let output = shop.command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("2J") && !text.contains("\u{1b}[2J") && !text.contains('\u{9b}'), "{text:?}");
    }
}

#[test]
fn completions_and_the_man_page_know_every_games_options() {
    let shop = Workshop::new();
    shop.run("completions bash").exits(0).prints("--small-keys").prints("--puzzles");
    shop.run("man").exits(0).prints(".SH \"GRIDWRIGHT MAKE DUNGEON\"").prints("small\\-keys");
}

#[test]
fn an_adventure_with_no_goal_is_called_a_place_to_explore() {
    let shop = Workshop::new();
    shop.write("walk.toml", "game = \"adventure\"\nstart = \"a\"\nrooms.a = { at = [0, 0] }\n");
    shop.run("check walk.toml").exits(1).prints("A place to explore.");
    shop.run("solve walk.toml").exits(1).prints("A place to explore.");
    assert_eq!(shop.run("check walk.toml --json").exits(1).json()[0]["verdict"], "unsolvable");
}
