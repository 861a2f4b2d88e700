//! Things of a level's own: the rules, the file, the mistakes and the explanations.

use gridwright_core::level::split_moves;
use gridwright_core::{Aim, Budget, CheckReport, Control, History, Status};

use crate::testing::{from_toml, problems};

/// A level of one row, with `rest` after it.
fn text(map: &str, rest: &str) -> String {
    format!("game = 'dungeon'\nmap = '''{map}'''\n{rest}")
}

fn check(map: &str, rest: &str) -> CheckReport {
    from_toml(&text(map, rest)).unwrap().check(&Budget::UNLIMITED, &Control::new())
}

#[test]
fn every_case_gives_its_answers() {
    let cases = include_str!("../../../../gridwright/tests/cases/dungeon-things.jsonl");
    for case in cases.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let text = case["level"].as_str().unwrap();
        let level = from_toml(text).unwrap();
        let (best, checked) = (
            level.solve(Aim::Best, &Budget::UNLIMITED, &Control::new()),
            level.check(&Budget::UNLIMITED, &Control::new()),
        );
        assert_eq!(best.optimal.then_some(best.moves.len() as u64), case["moves"].as_u64(), "{text}");
        assert_eq!(checked.verdict.word(), case["check"], "{text}");
        assert_eq!(checked.trap.map(|trap| trap.moves.len() as u64), case["trap"].as_u64(), "{text}");
    }
}

#[test]
fn a_step_follows_the_rules() {
    // The map, the legend, moves that can all be made, and then one that cannot, or `won`.
    for (map, legend, moves, last) in [
        ("@LM$", "L = { gives = 'x 2' }\nM = { takes = 'x, x', once = false }", "e e w", "e"),
        ("L@M$", "L = { toggles = 'x', solid = true }\nM = { needs = 'X' }", "w w", "e"),
        ("L@$", "L = { gives = 'x', solid = true }", "w", "w"),
        ("@LM$", "L = { gives = 'x', clears = 'x', toggles = 'x' }\nM = { needs = 'not x' }", "e e e", "won"),
        ("L@M$", "L = { opens = 'M' }\nM = {}", "w e e e", "won"),
        ("@L.M$", "L = { block = true }\nM = { gives = 'x' }", "e", "e"),
        ("@LM.$", "L = { block = true }\nM = { plate = 'x' }", "e e", "e"),
        ("@1#2$", "1 = { to = '2' }\n2 = { needs = 'never' }", "e e", "won"),
        ("@L$", "L = { way = 'e', once = true }", "e w e e", "won"),
    ] {
        let mut game = History::new(from_toml(&text(map, &format!("[legend]\n{legend}"))).unwrap());
        split_moves(moves).iter().for_each(|word| drop(game.play(word).unwrap()));
        assert!(if last == "won" { game.status() == Status::Won } else { game.play(last).is_err() }, "{legend}");
    }
}

#[test]
fn every_mistake_is_named_at_its_line() {
    let nested = format!("goal = '{}x{}'", "(".repeat(40), ")".repeat(40));
    let many = format!("goal = '{}'", Vec::from_iter((0..1001).map(|n| format!("x{n}"))).join(" or "));
    for (map, rest, expected) in [
        ("@Z$", "", "2: `Z` is not a sign of a dungeon"),
        ("@#$", "things = [{ at = [1, 0] }]", "3: the thing at [1, 0] is in a wall"),
        ("@.$", "things = [{ at = [[1, 0], [3, 0]] }]", "3: the thing at [3, 0] is outside the 3x1 map"),
        (
            "@L$",
            "[legend]\nL = { opens = 'gat' }\n[[things]]\nat = [1, 0]\nid = 'gate'",
            "4: no thing has the id `gat`; did you mean `gate`?",
        ),
        (
            "@.$",
            "things = [{ at = [1, 0], floor = 'celar' }]\n[floors]\ncellar = '.'",
            "3: there is no floor `celar`; did you mean `cellar`?",
        ),
        ("@L$", "[legend]\nL = { need = 'x' }", "4: unknown key `need`; did you mean `needs`?"),
        (
            "@.$",
            "[legend]\nL = { needs = 'x && y' }",
            "4: `needs` cannot be read: expected `and` or `or`, not `&&`; write `and`",
        ),
        ("@.$", "goal = '(x or'", "3: `goal` cannot be read: it ends where a counter's name is expected"),
        ("@.$", &nested, "3: `goal` cannot be read: it is nested deeper than the limit of 32"),
        ("@.$", &many, "3: `goal` cannot be read: it is longer than the limit of 4000 bytes"),
        (
            "@L$",
            "[legend]\nL = { gives = '5 coin' }",
            "4: `gives` cannot be read: `5 coin` must be a name, or a name and a number",
        ),
        ("@L$", "[legend]\nL = { toggles = 'or' }", "4: `toggles` cannot be read: `or` is not a counter's name"),
        (
            "@1$2",
            "things = [{ at = [1, 0], to = '2' }]\n[legend]\n1 = { to = '2' }\n2 = {}",
            "3: the stairs at [1, 0] shares its cell with the stairs, and both have a `to`",
        ),
        (
            "@1$2",
            "[legend]\n1 = { to = '2' }\n2 = { solid = true }",
            "2: the obstacle at [3, 0] shares its cell with the obstacle; the player cannot start or land",
        ),
        ("@.$", "things = [{ at = [0, 0], block = true }]", "2: the start at [0, 0] shares its cell with the block"),
        (
            "@L$",
            "things = [{ at = [1, 0], block = true }]\n[legend]\nL = { block = true }",
            "3: the block at [1, 0] shares its cell with the block",
        ),
        (
            "@LM$",
            "[legend]\nL = { plate = 'x' }\nM = { gives = 'X' }",
            "2: `x` counts the blocks on plates, so the x cannot give",
        ),
        (
            "@L$",
            "[legend]\nL = { plate = 'x' }\n[counters]\nx = {}",
            "6: `x` counts the blocks on plates, so it cannot be listed",
        ),
        ("@.$", "[counters]\nx = { start = 3, max = 2 }", "4: `x` has a `start` of 3, above its `max` of 2"),
        (
            "@L$",
            "[legend]\nL = { gives = 'x', once = false }",
            "2: the x gives `x` again and again, so that needs a `max`",
        ),
        ("@L", "[legend]\nL = {}", "2: the level has no exit and no goal"),
        ("@122$", "[legend]\n1 = { to = '2' }\n2 = {}", "4: `to` names `2`, which is on 2 cells"),
        (
            "@L$",
            "[legend]\nL = { block = true, needs = 'a' }",
            "4: a block can have only `name` and `look`, not `needs`",
        ),
        ("@LM$", "[legend]\nL = { plate = 'x' }\nM = { opens = 'L' }", "5: `opens` names `L`, a plate"),
        ("@.$", "[legend]\nk = {}", "4: `k` is the built-in sign for small key"),
        ("@.$", "[floors]\nattic = '@'", "4: the start at attic [0, 0] is a second one"),
    ] {
        let found = problems(&text(map, rest));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{found:?} is not {expected}");
    }
}

#[test]
fn a_counter_that_never_rises_is_a_warning_with_the_nearest_name() {
    let warnings = check("L@M$", "[legend]\nL = { gives = 'flippers' }\nM = { needs = 'fliper' }").warnings;
    assert_eq!(
        warnings,
        ["The door at [2, 0] asks for `fliper`, which can never be above 0. Did you mean `flippers`?"]
    );
}

#[test]
fn an_impasse_says_what_is_missing() {
    for (map, legend, trap, cause) in [
        (
            "@ML$",
            "L = { gives = 'KeyA' }\nM = { name = 'Door', needs = 'KeyA' }",
            "",
            "The exit at [3, 0] is behind Door at [1, 0]. Door at [1, 0] needs KeyA, which is behind it, at [2, 0]. The player can get to 1 of the 4 cells of floor.",
        ),
        ("@#$", "", "", "No way leads to the exit at [2, 0]. The player"),
        (
            "@ML$",
            "L = { name = 'button', opens = 'M' }\nM = {}",
            "",
            "The gate at [1, 0] is opened by the button at [2, 0], which is behind it.",
        ),
        ("a#@A$", "", "", "Door A at [3, 0] needs key a, which is at [0, 0], where no way leads."),
        ("@kKK$", "", "", "The small door at [3, 0] takes a small key, and there is not enough for all that needs it."),
        (
            "ML@N$",
            "L = { gives = 'bomb' }\nM = { name = 'pot', takes = 'bomb' }\nN = { name = 'crack', takes = 'bomb' }",
            "the pot at [0, 0] uses up bomb",
            "The crack at [3, 0] takes bomb, and none is left.",
        ),
        (
            "L@M$",
            "L = { name = 'lever', toggles = 'bars', once = true }\nM = { needs = 'not bars' }",
            "the lever at [0, 0] turns bars on",
            "The door at [2, 0] needs `not bars`, which never holds when the player is there.",
        ),
        (
            ".ML@N$",
            "L = { block = true }\nM = { plate = 'held' }\nN = { needs = 'held' }",
            "the block at [1, 0] is pushed west",
            "needs held, and no block can be pushed onto its plates.",
        ),
    ] {
        let checked = check(map, &format!("[legend]\n{legend}"));
        assert_eq!(checked.trap.map(|trap| trap.cause).unwrap_or_default(), trap);
        let found = checked.impasse.unwrap().cause;
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn a_key_behind_its_own_door_is_unreached_with_the_door() {
    let unreached = check("aA.@..$", "").unreached.unwrap();
    assert_eq!(
        Vec::from_iter(unreached.iter().map(|it| format!("{} {} {}", it.name, it.floor, it.at))),
        ["key a map [0, 0]", "door A map [1, 0]"]
    );
}

#[test]
fn many_small_doors_are_decided_in_few_states() {
    let budget = Budget::UNLIMITED.with_max_states(5000);
    for doors in [12, 24, 48] {
        let row = |cell: &str, last: &str| format!("#{}{last}#", format!("{cell}#").repeat(doors));
        let hall = |keys| format!("@{}{}", "k".repeat(keys), ".".repeat(2 * doors + 2 - keys));
        let verdict = |behind, keys| {
            let map = [row(behind, "$"), row("K", "K"), hall(keys), hall(0).replace('@', ".")].join("\n");
            from_toml(&text(&map, "[legend]\nL = { gives = 'small-key, gem' }"))
                .unwrap()
                .check(&budget, &Control::new())
                .verdict
                .word()
        };
        assert_eq!(
            [verdict(".", doors), verdict(".", doors + 1), verdict("k", 1), verdict("L", 1)],
            ["softlock", "sound", "sound", "sound"]
        );
    }
}
