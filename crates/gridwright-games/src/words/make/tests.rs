//! The maker's promises, checked on what it gives by means that it does not use itself.

use std::collections::BTreeSet;

use super::edition1::{Rewriting, shortest_win};
use super::ideas::Concept;
use super::layout::Layout;
use crate::testing::meter;
use crate::words::tests::{plain_search, rule_changes, stored_playthrough};
use crate::words::vocabulary::Property;
use crate::words::{Order, Token, Words};
use gridwright_core::grid::{Random, Size, mix64};
use gridwright_core::search::{Aim, Found};
use gridwright_core::{Budget, Control, ErrorKind, Level, Result};

fn make(options: &str, seed: i64) -> Result<Level> {
    let made = crate::testing::make(&format!("words {options}"), seed)?;
    assert!(made.optimal);
    Ok(made.level)
}

/// The properties in the rules that the solution makes or breaks.
fn changed_properties(level: &Level) -> BTreeSet<&'static str> {
    rule_changes(level)
        .iter()
        .filter_map(|rule| Property::ALL.into_iter().find(|it| rule.rsplit(' ').next() == Some(it.word())))
        .map(Property::word)
        .collect()
}

/// The promises that need no search.
#[track_caller]
fn assert_is_long_and_tidy(level: &Level, min_moves: usize) {
    let ((words, states), text) = (stored_playthrough(level), level.to_toml().unwrap());
    assert!(states.len() > min_moves && level.warnings().is_empty(), "{text}");
    let rules: BTreeSet<String> = states.iter().flat_map(|state| words.rules(state)).collect();
    let used: BTreeSet<&str> = rules.iter().flat_map(|rule| rule.split(' ')).collect();
    let mut cells = BTreeSet::new();
    for (at, token) in words.things(&states[0]) {
        let (Token::Word(name) | Token::Object(name, _)) = token;
        assert!(used.contains(name.to_uppercase().as_str()) && cells.insert(at), "{name} at {at} in\n{text}");
    }
}

/// The promises that need one, by the plain rules. Gives `false` if those are too slow to say.
#[track_caller]
fn assert_is_shortest_and_needs_rewriting(level: &Level, max_states: u64) -> bool {
    let ((words, states), text) = (stored_playthrough(level), level.to_toml().unwrap());
    let unrewritten = plain_search(words, max_states, |state| words.rules_in(state));
    assert!(!matches!(unrewritten, Found::Solution { .. }), "{text}");
    let Found::Solution { moves, .. } = plain_search(words, max_states, |_| ()) else { return false };
    assert_eq!(moves.len(), states.len() - 1, "{text}");
    unrewritten == Found::Unsolvable
}

/// Searches raw layouts of each gate. The expected values are those of the first release, and must never be updated.
#[test]
fn edition_1_searches_never_change() {
    let (mut states, mut answers) = ([0; 16], 0);
    for (gate, seed) in (0..16).flat_map(|gate| (0..24).map(move |seed| (gate, seed))) {
        let random = &mut Random::new(seed, "edition 1");
        let size = [Size::new(7, 6), Size::new(10, 8), Size::new(13, 11)][seed as usize % 3];
        let (concept, order) = (Concept::new(gate, random), Order::WORDS[seed as usize % 2].1);
        let Some(layout) = (0..20).find_map(|_| Layout::new(size, &concept, 15, random)) else { continue };
        let level = Words::new(size, order, layout.things(&concept)).unwrap();
        for rewriting in [Rewriting::Allowed, Rewriting::Forbidden] {
            let meter = meter(3000);
            let answer = match shortest_win(&level, rewriting, &meter) {
                Found::Solution { moves, .. } => moves.iter().fold(2, |hash, &mv| mix64(hash + 1) ^ mv as u64),
                found => u64::from(found == Found::Unknown),
            };
            (states[gate], answers) = (states[gate] + meter.states(), mix64(answers ^ answer ^ meter.states() << 32));
        }
    }
    let expected = [
        44079, 51816, 60034, 51490, 25843, 12838, 35306, 26357, 58812, 34370, 22353, 42162, 19731, 50780, 32455, 31586,
    ];
    assert_eq!(states, expected, "the states stored, by gate");
    assert_eq!(answers, 0x45be_ac59_8622_2db1, "the hash of every answer and count");
}

#[test]
fn a_small_puzzle_keeps_every_promise() {
    let level = make("--size 5x5 --min-moves 10", 1).unwrap();
    assert_is_long_and_tidy(&level, 10);
    assert!(assert_is_shortest_and_needs_rewriting(&level, 50_000));
}

#[test]
fn any_twenty_seeds_in_a_row_start_from_ten_gates() {
    for first in (-30..30).chain([i64::MIN, i64::MAX - 20]) {
        let gates: BTreeSet<_> = (first..first + 20).map(|seed| super::gates_for(seed, None)[0]).collect();
        assert!(gates.len() >= 10, "from seed {first}");
    }
}

#[test]
fn a_board_with_no_room_is_refused() {
    assert_eq!(make("--size 2x2", 0).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(make("--size 3x2", 0).unwrap_err().kind(), ErrorKind::NoLevel);
}

#[test]
#[ignore = "long"]
fn default_puzzles_keep_every_promise_and_vary() {
    let levels: Vec<Level> = (0..42).map(|seed| make("", seed).unwrap()).collect();
    for level in &levels {
        assert_is_long_and_tidy(level, 15);
        let solved = level.solve(Aim::Best, &Budget::UNLIMITED, &Control::new());
        assert_eq!((solved.moves.len(), solved.optimal), (level.solution().unwrap().len(), true));
    }
    let confirmed = levels[..8].iter().filter(|level| assert_is_shortest_and_needs_rewriting(level, 600_000));
    let confirmed = confirmed.count();
    assert!(confirmed >= 4, "plain search confirmed only {confirmed}");
    let sets: Vec<_> = levels.iter().map(changed_properties).collect();
    for twenty in sets.windows(20) {
        assert!(twenty.iter().collect::<BTreeSet<_>>().len() >= 6, "{twenty:?}");
    }
}

#[test]
#[ignore = "long"]
fn each_idea_changes_its_own_properties() {
    let ideas: [(&str, &[&str]); 6] = [
        ("break", &["STOP", "KILL"]),
        ("become", &["YOU"]),
        ("sink", &["SINK"]),
        ("melt", &["HOT", "MELT"]),
        ("push", &["PUSH"]),
        ("mover", &["MOVE"]),
    ];
    for (idea, properties) in ideas {
        let changed = changed_properties(&make(&format!("--idea {idea}"), 5).unwrap());
        assert!(properties.iter().any(|&property| changed.contains(property)), "{idea}: {changed:?}");
    }
}

#[test]
#[ignore = "long"]
fn other_sizes_lengths_and_orders_are_met() {
    let recipes = [("7x6", 12), ("6x12", 15), ("14x8", 15), ("20x15", 20), ("64x64", 15), ("10x8", 35)];
    for (size, min_moves) in recipes {
        let level = make(&format!("--size {size} --min-moves {min_moves}"), 2).unwrap();
        assert_eq!(level.as_game::<Words>().unwrap().size().to_string(), size);
        assert_is_long_and_tidy(&level, min_moves);
    }
    assert!(make("--order move-first", 3).unwrap().to_toml().unwrap().contains("order = \"move-first\""));
}
