//! The level file and both imports.

use super::level;
use super::random::{for_levels, level_file};
use crate::testing::{from_map, from_toml};
use crate::words::{Order, Token, Words};
use gridwright_core::Error;
use gridwright_core::game::{Edit, Game};
use gridwright_core::grid::{Pos, Size};

#[track_caller]
fn assert_fault(error: Error, text: &str, (line, column): (usize, usize), cause: &str) {
    let error = error.locate(text);
    let problem = &error.problems()[0];
    assert_eq!((problem.line(), problem.column()), (Some(line), Some(column)), "{error}");
    assert!(problem.message().contains(cause), "{error}");
}

#[test]
fn a_level_is_written_as_it_was_read() {
    let text = "format = 1\ngame = \"words\"\norder = \"move-first\"\nmap = '''\n\
                BABA       IS   DEFEAT\ngrass+baba .    keke:s\n'''\n";
    assert_eq!(from_toml(text).unwrap().to_toml().unwrap(), text);
    for_levels(50, &[(6, 5)], |level, _| {
        assert_eq!(from_toml(&level_file(level)).unwrap().as_game::<Words>().unwrap().placed, level.placed);
    });
}

#[test]
fn a_wrong_map_is_reported_at_its_place() {
    let too_wide = ". ".repeat(65);
    let many_nouns = (0..64).map(|number| format!("N{number:02} ")).collect::<String>();
    for (map, place, cause) in [
        ("BABA IS YOU\n. b@ba .", (2, 3), "unknown token `b@ba`"),
        ("BABA NEAR YOU", (1, 6), "`NEAR` is reserved"),
        ("rock+text", (1, 6), "`text` is no object"),
        ("rock+", (1, 6), "is missing"),
        ("Baba", (1, 1), "mixes letter cases"),
        (". win", (1, 3), "`WIN` is not a noun"),
        (". blank", (1, 3), "leave the cell empty"),
        ("keke:ne", (1, 1), "faces n, e, s or w"),
        ("KEKE:n", (1, 1), "cannot face"),
        (". .\n. . .\n. . .", (1, 4), "this row has 2 cells, but the board is 3 wide"),
        (". .\n. . rock\n. .", (2, 5), "this row has 3 cells"),
        (". .\n\n. .", (2, 1), "a blank line"),
        (&too_wide, (1, 1), "65 columns"),
        (&many_nouns, (1, 253), "one noun too many"),
    ] {
        assert_fault(from_map::<Words>(map).unwrap_err(), map, place, cause);
    }
}

#[test]
fn a_level_built_in_rust_is_checked() {
    let build = |token: Token, x| Words::new(Size::new(2, 1), Order::WinFirst, [(Pos::new(x, 0), token)]).map(drop);
    assert_eq!(build(Token::object("Baba"), 1), Ok(()));
    assert!(build(Token::object("baba"), 2).unwrap_err().to_string().contains("off the 2x1 board"));
    assert!(build(Token::word("swap"), 0).unwrap_err().to_string().contains("at [0, 0]: `SWAP` is reserved"));
}

#[test]
fn a_likely_typo_is_warned_of() {
    let warnings = level("BABA IS YOO\nFLAGG IS WIN\nCAT IS BAT\nbaba cat flag").warnings();
    let meant: Vec<_> = warnings.iter().map(|warning| warning.rsplit(' ').next().unwrap()).collect();
    assert_eq!(meant, ["`YOU`?", "`FLAG`?", "`CAT`?"]);
    assert_eq!(level("LAVA IS DRAGON\nrocks ROCKS KEY").warnings(), [""; 0]);
}

#[test]
fn token_grids_read_alike_however_they_are_saved() {
    let expected = level("BABA IS YOU\nbaba . BLANK").placed;
    for text in [
        "2\n3\nT_BABA\tT_IS\tT_YOU\nBABA\tBLANK\tT_BLANK\n",
        "sep=;\nT_BABA;T_IS;T_YOU\nBABA;BLANK;T_BLANK",
        "t_baba t_is  T_You\nbaba blank t_blank",
        "2,,\n3,,\n\"T_BABA\",\"T_IS\",\"T_YOU\"\nBABA, BLANK, T_BLANK,\n,,\n",
        "\n 2\n 3\n\n T_BABA;T_IS;T_YOU\n BABA;BLANK;T_BLANK \n\n",
    ] {
        let level = Words::import(text).unwrap().unwrap().remove(0).level.unwrap();
        assert_eq!((&level.placed, level.order), (&expected, Order::WinFirst), "{text}");
    }
    assert!(Words::import("BABA IS YOU\nbaba . BLANK").is_none() && Words::import("#####\n#@.$#").is_none());
}

#[test]
fn a_token_grid_has_no_transformations_and_keeps_that_in_its_file() {
    let grid = Words::import("T_ROCK T_IS T_BALL T_AND T_WIN").unwrap().unwrap().remove(0).level.unwrap();
    let level = from_toml(&level_file(&grid)).unwrap();
    let words: &Words = level.as_game().unwrap();
    assert_eq!(words.rules(&words.start), ["ROCK IS WIN"]);
}

#[test]
fn a_wrong_token_grid_is_reported_at_its_place() {
    for (text, place, cause) in [
        ("3\n2\nT_IS\tBLANK\nBABA\tBLANK", (1, 1), "the count of rows is 3, but the grid has 2 rows"),
        ("1\n99999999999999999999\nT_IS\tBLANK", (2, 1), "the count of columns"),
        ("1\nT_IS\tBLANK", (1, 1), "expected two counts"),
        ("T_IS,BLANK\nBABA,BLANK\nBABA", (3, 5), "this row has 1 cell"),
        ("T_IS,,BLANK\nBABA,,BLANK", (1, 6), "this cell is empty"),
        ("T_IS\t\tBLANK\nBABA\tROCK\tBLANK", (1, 6), "this cell is empty"),
        ("T_IS,B?BA", (1, 6), "unknown token `b?ba`"),
        ("T_IS,T_MAKE", (1, 6), "reserved"),
        ("T_IS,YOU", (1, 6), "not a noun"),
    ] {
        assert_fault(Words::import(text).unwrap().err().unwrap(), text, place, cause);
    }
}

const SET: &str = r#"{"levels": [
{"id": 7, "name": "Stroll", "author": "", "ascii": "______\n_B12 _\n_F13._\n_b.f._\n______", "solution": "sRrUd"},
{"id": "bad", "ascii": "_____\n_B12_\n_.x._\n_____"},
{"id": "ragged", "ascii": "_____\n_B12_\n_b._\n_..._\n_____"},
{"id": "moves", "ascii": "___\n_b_\n___", "solution": "ux"},
{"ascii": "_____________\n_bsfoalrwkgv_\n_BSFOALRWKGV_\n_1234567890._\n_____________", "solution": null}
]}"#;

#[test]
fn a_keke_set_gives_every_level_that_it_can() {
    let mut imports = Words::import(SET).unwrap().unwrap();
    let ids: Vec<_> = imports.iter().filter_map(|import| import.id.as_deref()).collect();
    assert_eq!(ids, ["7", "bad", "ragged", "moves", "5"]);
    let every_character = level(
        "baba skull flag floor grass lava rock wall keke goop love
         BABA SKULL FLAG FLOOR GRASS LAVA ROCK WALL KEKE GOOP LOVE
         IS   YOU   WIN  KILL  PUSH  STOP MOVE HOT  MELT SINK .",
    );
    assert_eq!(imports.remove(4).level.unwrap().placed, every_character.placed);
    let first = imports.remove(0);
    assert_eq!((first.name.as_deref(), first.author), (Some("Stroll"), None));
    assert_eq!(first.solution.unwrap(), ["wait", "e", "e"], "it is cut where the game ends");
    assert_eq!(first.level.map(|level| (level.size, level.order)), Ok((Size::new(4, 3), Order::MoveFirst)));
    let faults = [
        ((3, 41), "unknown character `x` at [1, 1]"),
        ((4, 45), "this row has 2 cells"),
        ((5, 57), "unknown move `x`"),
    ];
    for (import, (place, cause)) in imports.into_iter().zip(faults) {
        assert_fault(import.level.unwrap_err(), SET, place, cause);
    }
}

#[test]
fn a_damaged_keke_set_is_reported_and_other_json_is_left_alone() {
    let cut = SET.replace("null}", "null");
    assert_fault(Words::import(&cut).unwrap().err().unwrap(), &cut, (7, 1), "not valid JSON");
    assert!(Words::import(r#"{"levels": [{"identifier": "Level_0"}]}"#).is_none());
}

#[test]
fn a_keke_set_that_would_fill_the_memory_is_refused() {
    let crowded = format!(r#"{{"levels": [{{"ascii": [{}0]}}]}}"#, "0,".repeat(2_000_000));
    let error = Words::import(&crowded).unwrap().err().unwrap();
    assert_eq!(error.to_string(), "a Keke set has at most 32 MiB and 2000000 values");
}
