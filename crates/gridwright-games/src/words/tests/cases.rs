//! Boards whose answers come from a separate model of the rules.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::testing::{from_toml, meter, play_words, proved_length};
use crate::words::{Token, Words};
use gridwright_core::game::Rules;
use gridwright_core::search::{Aim, PlainSpace, Solve, shortest_path};
use gridwright_core::{Budget, Control, Level};

fn cases(text: &str) -> impl Iterator<Item = (Level, Value)> {
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    cases.map(|case| (from_toml(case["level"].as_str().unwrap()).unwrap(), case))
}

#[test]
fn each_game_ends_on_its_board() {
    for (level, case) in cases(include_str!("../../../../gridwright/tests/cases/words-turns.jsonl")) {
        let words: &Words = level.as_game().unwrap();
        let state = play_words(words, case["play"].as_str().unwrap());
        let board = words.things(&state).map(|(at, Token::Word(name) | Token::Object(name, _))| (at.x, at.y, name));
        let expected: BTreeSet<(i32, i32, String)> = serde_json::from_value(case["board"].clone()).unwrap();
        assert_eq!((state.status.word(), board.collect()), (case["status"].as_str().unwrap(), expected), "{case}");
    }
}

#[test]
fn each_level_has_its_shortest_win_in_both_engines() {
    for (level, case) in cases(include_str!("../../../../gridwright/tests/cases/words-more.jsonl")) {
        let (words, meter) = (level.as_game::<Words>().unwrap(), meter(u64::MAX));
        let plain = shortest_path(&PlainSpace(words), words.start(), Aim::Best, &meter);
        for found in [plain, words.solve(&words.start, Aim::Best, &meter)] {
            assert_eq!(proved_length(words, &words.start, found).map(|it| it as u64), case["moves"].as_u64(), "{case}");
        }
        assert_eq!(level.check(&Budget::UNLIMITED, &Control::new()).verdict.word(), case["check"], "{case}");
    }
}
