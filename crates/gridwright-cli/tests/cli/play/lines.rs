//! Line by line, for people and for programs.

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{ADVENTURE, DUNGEON, DUNGEON_WAY, ROBOTS, UNFINISHED, WORDS, with_levels};

#[test]
fn every_game_is_won_through_a_pipe() {
    let shop = with_levels();
    for (game, moves) in [
        ("dungeon", DUNGEON_WAY),
        ("words", "North\r\nE, E, E"),
        ("robots", "se\ne\ne\nse"),
        ("collect", "s\npick:3\nn se e\npick:2\nw nw\ndone"),
        ("adventure", "use barrel\ntake can\ngo north\nuse rusty\ne"),
    ] {
        let run = shop.run_with_input(&format!("play {game}.toml"), &format!("hint\nhelp\nlook\nundo\n{moves}\n"));
        run.exits(0).prints("Hint: ").prints("nothing to undo").prints("You won").prints("That is the best possible.");
    }
    assert!(!shop.path(".home").exists());
}

#[test]
fn the_plain_menu_lists_a_folder_with_its_wins_and_reports_a_damaged_record() {
    let shop = with_levels();
    shop.write("mine/a.toml", DUNGEON).write("mine/b.toml", WORDS);
    shop.run_with_input("play mine", "solve\nquit\n").exits(0);
    shop.run_with_input("play", "quit\n").prints("mine: 2 levels in ").prints("The ledge, won: 13 moves");
    let packs = UNFINISHED.replace("unfinished", "packs");
    shop.write(&format!("{packs}/{}", shop.list(&packs)[0]), "path = ");
    let run = shop.run_with_input("play", "quit\n").exits(0);
    assert!(!run.stdout.contains("mine:") && (run.stdout + &run.stderr).contains("A damaged save was left as it is"));
}

#[test]
fn a_dialogue_reads_well() {
    let run = with_levels().run_with_input("play dungeon.toml", "n\ne s s\nhint\nundo\nlook\ndance\nsolve\nquit\n");
    assert_snapshot!("dialogue", run.exits(0).stdout);
}

#[test]
fn a_script_saves_only_when_it_quits_and_resumes_only_when_it_asks() {
    let shop = with_levels();
    shop.run_with_input("play dungeon.toml --plain", "e e\nquit\n").prints("Your game is saved.");
    let save = format!("{UNFINISHED}/{}", shop.list(UNFINISHED)[0]);
    let saved = shop.read(&save);
    for script in ["s\n", "quit\n", "solve\nquit\n"] {
        shop.run_with_input("play dungeon.toml", script).prints("Moves: 0.").prints("a saved game of 2 moves");
    }
    shop.run_with_input("play dungeon.toml --no-save", "s\nquit\n").exits(0);
    assert_eq!(shop.read(&save), saved);
    // As an editor may save it again.
    let text = format!("\u{feff}{}", saved.replace('\n', " \r\n"));
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        shop.write(&save, &bytes).run_with_input("play dungeon.toml", "").prints("a saved game of 2 moves");
    }
    shop.run_with_input("play dungeon.toml", "resume\nsolve\nquit\n").prints("Moves: 2.").prints("You won in 13");
    assert_eq!(shop.list(UNFINISHED), [""; 0]);
}

#[test]
fn a_folder_is_played_in_order_past_a_level_that_cannot_be_read() {
    let shop = with_levels();
    shop.write("pack/1.toml", DUNGEON).write("pack/2.toml", DUNGEON.replace('@', "?")).write("pack/3.toml", WORDS);
    shop.run_with_input("play pack", "next\n").exits(0).complains("2.toml").prints("The ledge").prints("The wall");
}

#[test]
fn the_menu_lists_the_levels_and_what_has_been_won() {
    with_levels().run_with_input("play", "0\n1\nsolve\nmenu\nquit\n").exits(0).prints("   1. ").prints(", won: ");
}

#[test]
fn bad_requests_name_their_cause() {
    let shop = with_levels();
    for (arguments, cause) in [
        ("play dungon", "dungeon"),
        ("play nowhere.toml", "nowhere.toml"),
        ("play --json", "needs a file or a game"),
        ("play dungeon --level 99", "--level must be from 1 to"),
        ("play dungeon --level 1 --seed 1", "--level picks a built-in level"),
        ("play robots --robots -1", "--robots must be"),
    ] {
        shop.run(arguments).exits(2).complains(cause);
    }
}

#[test]
fn json_has_these_fields_and_no_others() {
    let replies = with_levels().run_with_input("play dungeon.toml --json", "e\nE\n").exits(0).json();
    assert_snapshot!("json", format!("{:#}\n{}", replies[0], replies[2]));
}

#[test]
fn json_answers_every_line_and_survives_bad_ones() {
    let shop = with_levels();
    let input = format!("n\n\nfly\nundo\ne\nundo\nredo\nreset\nundo\n{}\ne\n", DUNGEON_WAY.replace(' ', "\n"));
    let replies = shop.run_with_input("play dungeon.toml --json", &input).exits(0).json();
    let each = |fact: fn(&Value) -> Value| Value::from_iter(replies[..10].iter().map(fact));
    assert_eq!(each(|reply| reply["played"].clone()), json!([0, 0, 0, 0, 0, 1, 0, 1, 0, 0]));
    assert_eq!(each(|reply| u8::from(reply["error"].is_string()).into()), json!([0, 1, 1, 1, 1, 0, 0, 0, 0, 1]));
    assert_eq!(replies[8], replies[0]);
    assert_eq!(
        (replies.len(), &replies[22]["status"], &replies[22]["possible_moves"]),
        (24, &json!("won"), &json!([]))
    );
    assert!(replies[23]["error"].as_str().unwrap().contains("after the game has been won"));
    assert!(!shop.path(".home").exists());
}

#[test]
fn json_carries_all_that_decides_play() {
    let shop = with_levels();
    shop.write("turned.toml", ROBOTS.replace("heading = 180", "heading = 90"));
    for (level, moves, pointer, value) in [
        ("dungeon", "e\ne\n", "/keys", json!(["a"])),
        ("robots", "", "/robots/1/heading", json!(180)),
        ("turned", "", "/robots/1/heading", json!(90)),
        ("robots", "", "/robots/0/lives", json!(3)),
        (
            "collect",
            "s\npick:3\n",
            "/items/2",
            json!({"number": 3, "at": [0, 1], "weight": 6, "value": 2, "carried": true}),
        ),
        ("words", "", "/rules/0", json!("BABA IS YOU")),
        ("adventure", "use:barrel\ntake:oil\n", "/carried", json!(["oil"])),
    ] {
        let replies = shop.run_with_input(&format!("play {level}.toml --json"), moves).exits(0).json();
        assert_eq!(replies.last().unwrap()["state"].pointer(pointer), Some(&value), "{level} {pointer}");
    }
}

#[test]
fn a_tool_is_used_on_what_needs_it_and_line_breaks_are_kept() {
    let (shop, script) = (with_levels(), "use barrel\ntake oil\nn\nuse oil\nlever\ne\n");
    shop.write("one.toml", ADVENTURE.replace("oil rolls out", "oil\\nrolls out"));
    shop.run_with_input("play one.toml", script).prints("\nA can of oil\nrolls out.\n").prints("You won in 5 moves");
    let two = ADVENTURE.replace("[\"lever\"]", "[\"lever\", \"lamp\"]")
        + "lamp = { needs = ['oil'], use = [{ end = 'lose' }] }";
    let run = shop.write("two.toml", two).run_with_input("play two.toml", script);
    run.prints("Which do you mean, the rusty lever or the lamp?").prints("You won in 5 moves");
}

#[test]
fn json_shows_only_what_has_been_seen() {
    let input = "use:barrel\ntake:oil\nn\nuse:lever\ne\n";
    let replies = with_levels().run_with_input("play adventure.toml --json", input).exits(0).json();
    assert_eq!(replies[0]["scene"]["nodes"], json!([[0, 1]]));
    assert_eq!(replies[3]["scene"]["links"], json!([[[0, 0], [0, 1]]]));
    assert_eq!(replies[4]["scene"]["links"], json!([[[0, 0], [1, 0]], [[0, 0], [0, 1]]]));
    let knows_the_vault = |reply: &Value| reply["scene"].to_string().contains("Strongroom");
    assert_eq!(replies.iter().position(knows_the_vault), Some(5));
}

#[test]
fn json_plays_the_level_that_make_makes() {
    let shop = with_levels();
    shop.run("make robots --size 9x7 --seed -3 -o made.toml").exits(0);
    assert_eq!(shop.run("play --json robots --size 9x7 --seed -3").json(), shop.run("play made.toml --json").json());
}

#[test]
fn json_hints_are_exact() {
    let shop = with_levels();
    shop.write("ledge.toml", "game = 'dungeon'\nmap = '''\na..###\n..@>A$\n'''");
    let replies = shop.run_with_input("play ledge.toml --json", "hint\ne\nHINT 2.5\nhint soon\n").exits(0).json();
    let part =
        |reply: &Value| ["verdict", "distance", "best_moves", "undecided_moves"].map(|key| reply["hint"][key].clone());
    assert_eq!(json!(part(&replies[1])), json!(["solved", 9, ["n", "w"], []]));
    assert_eq!(json!(part(&replies[3])), json!(["unsolvable", null, [], []]));
    assert_eq!((&replies[3]["played"], replies[2].get("hint")), (&json!(1), None));
    assert_eq!(replies[4]["error"], "after `hint`, expected a number of seconds above 0, not `soon`");
}

#[test]
fn json_goes_on_to_the_next_level() {
    let shop = with_levels();
    let replies =
        shop.run_with_input("play robots --size 9x7 --seed 4 --json", "go\nnext\ngo\nreset\n").exits(0).json();
    assert_eq!(replies[4], shop.run("play robots --size 9x7 --seed 5 --json").json()[0]);
    assert_eq!((&replies[2]["scene"], &replies[2]["level"]), (&replies[4]["scene"], &json!("Seed 5")));

    shop.write("set/a.toml", "game = 'dungeon'\nmap = '@$'").write("set/b.toml", "game = 'dungeon'\nmap = '@.$'");
    let replies = shop.run_with_input("play set --json", "next\ne\nnext\n").exits(0).json();
    assert_eq!((&replies[1]["level"], &replies[1]["scene"]["walls"]), (&json!("b"), &json!(["..."])));
    assert_eq!((&replies[3]["error"], &replies[3]["played"]), (&json!("this is the last level"), &json!(1)));
}

#[test]
fn with_no_terminal_watch_prints_the_log() {
    with_levels().run("replay dungeon.toml --moves 'e e' --watch").exits(1).prints("   1. e\n   2. e    ");
}
