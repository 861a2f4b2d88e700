//! That each puzzle teaches what it is meant to. The tests over all games prove each stored solution shortest.

use super::PACK;
use crate::testing::{from_toml, meter};
use crate::words::make::edition1::{Rewriting, shortest_win};
use crate::words::tests::{plain_search, rule_changes};
use gridwright_core::search::Found;
use gridwright_core::{Budget, Control, Level};

/// For each puzzle that states no idea, the rules that it is meant to make (+) or break (-), in order.
const LESSONS: [(&str, &[&str]); 20] = [
    ("Good morning", &[]),
    ("The long way round", &[]),
    ("Heavy going", &[]),
    ("Only words", &["-WALL IS STOP"]),
    ("Finish the sentence", &["+FLAG IS WIN"]),
    ("Mind the skulls", &["-SKULL IS KILL"]),
    ("Stepping stones", &[]),
    ("Cold feet", &["-KEKE IS MELT"]),
    ("Special delivery", &["+FLAG IS MOVE"]),
    ("Alchemy", &["+ROCK IS FLAG"]),
    ("Change of heart", &["-BABA IS YOU", "+KEKE IS YOU"]),
    ("Crossword", &["+BABA IS WIN"]),
    ("Set in stone", &["-ROCK IS ROCK"]),
    ("Thin air", &["+WALL IS BLANK"]),
    ("One verb", &["-WALL IS STOP", "+FLAG IS WIN"]),
    ("Hot potato", &["+ROCK IS HOT"]),
    ("After you", &["+KEKE IS YOU"]),
    ("The postman", &["+KEKE IS MOVE", "+FLAG IS WIN"]),
    ("Turncoat", &["-LAVA IS HOT", "+LAVA IS WIN"]),
    ("Moving house", &["+ROCK IS BABA", "+KEY IS LOVE"]),
];

fn puzzles() -> impl Iterator<Item = (Level, &'static [&'static str])> {
    PACK.iter().zip(LESSONS).map(|(text, (name, lessons))| {
        let level = from_toml(text).unwrap();
        assert_eq!(level.name(), Some(name));
        (level, lessons)
    })
}

#[test]
fn each_stored_solution_changes_just_the_rules_of_its_lesson() {
    for (level, lessons) in puzzles() {
        assert_eq!(rule_changes(&level), lessons, "{:?}", level.name());
    }
}

#[test]
fn no_puzzle_with_a_lesson_can_be_won_under_its_first_rules() {
    for (level, _) in puzzles().filter(|(_, lessons)| !lessons.is_empty()) {
        let found = shortest_win(level.as_game().unwrap(), Rewriting::Forbidden, &meter(1_000_000));
        assert_eq!(found, Found::Unsolvable, "{:?}", level.name());
    }
}

#[test]
fn each_later_puzzle_needs_its_stated_idea_and_has_no_other() {
    for level in PACK[LESSONS.len()..].iter().map(|text| from_toml(text).unwrap()) {
        let (budget, control) = (Budget::UNLIMITED, Control::new());
        let ideas = level.ideas(&budget, &control).unwrap();
        assert!(ideas.complete && ideas.list.len() == 1, "{:?}: {ideas:?}", level.name());
        assert!(level.check(&budget, &control).idea.is_some_and(|idea| idea.needed), "{:?}", level.name());
    }
}

/// For most puzzles this searches every state, and for the largest the nearest 50,000.
#[test]
#[ignore = "long"]
fn plain_search_finds_no_way_round_a_lesson() {
    for (level, lessons) in puzzles() {
        for lesson in lessons {
            let words = level.as_game().unwrap();
            let found = plain_search(words, 50_000, |state| words.rules(state).iter().any(|rule| *rule == lesson[1..]));
            assert!(!matches!(found, Found::Solution { .. }), "{:?} without {lesson}: {found:?}", level.name());
        }
    }
}
