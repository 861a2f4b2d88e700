//! The maker's second edition.

use std::collections::HashSet;

use super::super::{Adventure, Effect, ItemId, Lookable, Map};
use super::assert_sound;
use crate::testing::{make, make_on, quick_and_long};
use gridwright_core::grid::{BitGrid, Size};
use gridwright_core::{Aim, Budget, Control, Level, SolveVerdict};

fn story(options: &str, seed: i64) -> Level {
    make(&format!("adventure {options}"), seed).unwrap().level
}

fn map(level: &Level) -> &Map {
    level.as_game::<Adventure>().unwrap().map()
}

fn room_texts(level: &Level) -> Vec<&str> {
    Vec::from_iter(map(level).rooms().map(|(_, room)| room.text().unwrap()))
}

/// The items that need a tool or open a way, but for the one that wins.
fn puzzles(map: &Map) -> Vec<ItemId> {
    let opens = |effect: &Effect| matches!(effect, Effect::Link(..));
    let puzzles = map.items().filter(|(_, item)| !item.needs().is_empty() || item.effects().iter().any(opens));
    puzzles.filter(|(_, item)| !item.effects().contains(&Effect::Win)).map(|(id, _)| id).collect()
}

fn stories_are_sound(seeds: i64) {
    for (seed, difficulty) in (0..seeds).flat_map(|seed| [1, 5, 10].map(|difficulty| (seed, difficulty))) {
        let level = story(&format!("--difficulty {difficulty}"), seed);
        assert_sound(&level);
        let texts = room_texts(&level);
        assert_eq!(HashSet::<&&str>::from_iter(&texts).len(), texts.len());
        let items = map(&level).items().flat_map(|(_, item)| {
            let said =
                item.effects().iter().filter_map(|it| if let Effect::Say(text) = it { Some(&**text) } else { None });
            said.chain(item.text())
        });
        for text in items.chain(texts).chain([level.name().unwrap()]) {
            assert!(!text.contains(['{', '}', '[', ']', '|']), "{text}");
        }
    }
}
quick_and_long!(stories_are_sound, (4), (120));

#[test]
fn every_puzzle_asked_for_must_be_solved() {
    for (seed, count) in (3..=10).enumerate() {
        let level = story(&format!("--difficulty {} --puzzles {count}", 10 - seed), seed as i64);
        let game: &Adventure = level.as_game().unwrap();
        assert_eq!(puzzles(game.map()).len(), count);
        for puzzle in puzzles(game.map()) {
            let mut map = game.map().clone();
            map.set_effects(puzzle, []).unwrap();
            let broken = Level::from(Adventure::new(map, game.start_room()).unwrap());
            assert_eq!(broken.solve(Aim::Any, &Budget::default(), &Control::new()).verdict, SolveVerdict::Unsolvable);
        }
    }
}

#[test]
fn the_opening_names_the_parts_and_the_rooms_hold_clues() {
    let mut parts_with_clues = 0;
    for seed in 0..24 {
        let level = story("--difficulty 5", seed);
        let (map, texts) = (map(&level), room_texts(&level));
        let (_, last) = map.items().find(|(_, item)| item.effects().contains(&Effect::Win)).unwrap();
        assert_eq!(last.needs().len(), 3);
        for &part in last.needs() {
            let name = map[part].name();
            assert!(texts[0].contains(name), "{name} is not in {}", texts[0]);
            parts_with_clues += usize::from(texts[1..].iter().any(|text| text.contains(name)));
            assert_eq!(map.items().filter(|(_, item)| item.effects().contains(&Effect::Add(part))).count(), 1);
        }
        for (_, wrong) in map.items().filter(|(_, item)| item.effects().contains(&Effect::Lose)) {
            assert!(texts.iter().any(|text| text.contains(wrong.name())), "nothing warns of the {}", wrong.name());
        }
    }
    assert!(parts_with_clues >= 2 * 24, "{parts_with_clues}");
}

#[test]
fn no_room_text_is_repeated_even_on_a_large_map() {
    let level = story("--difficulty 3 --terrain cave --size 70x50", 1);
    let texts = room_texts(&level);
    assert!(texts.len() > 1000);
    assert_eq!(HashSet::<&&str>::from_iter(&texts).len(), texts.len());
}

#[test]
fn options_that_cannot_be_met_are_named() {
    let error = make("adventure --difficulty 5 --puzzles 2", 0).unwrap_err();
    assert_eq!(error.to_string(), "option `puzzles` must be from 3 to 20 in edition 2, not 2");
    let row = |length| BitGrid::new(Size::new(length, 1));
    let error = make_on(&row(7), "adventure --difficulty 5", 0).unwrap_err();
    assert_eq!(error.to_string(), "option `difficulty` 5 needs at least 8 connected rooms, and the terrain has 7");
    assert_sound(&make_on(&row(8), "adventure --difficulty 5", 0).unwrap().level);
}
