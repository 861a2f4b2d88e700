//! Each word and each clause of the turn, as a board before and after.

use super::level;
use crate::testing::{play_words, table};
use crate::words::{Order, State, Words};
use gridwright_core::game::{Event, Rules, Status};
use gridwright_core::{History, Level};

/// A level of `board`, whose rows are split by `/`, over `rules`, which are split by commas. Each rule has a row.
fn staged(rules: &str, board: &str) -> Words {
    let mut rows: Vec<Vec<&str>> = board.split('/').map(|row| row.split_whitespace().collect()).collect();
    let width = rows[0].len();
    for rule in rules.split(',').filter(|rule| !rule.is_empty()) {
        rows.push(rule.split_whitespace().chain(std::iter::repeat(".")).take(width).collect());
    }
    level(&rows.iter().map(|row| row.join(" ") + "\n").collect::<String>())
}

fn things(level: &Words, state: &State) -> Vec<String> {
    let mut things: Vec<String> = level.things(state).map(|(at, token)| format!("{at} {token}")).collect();
    things.sort();
    things
}

#[test]
fn each_turn_of_the_table_ends_as_it_says() {
    for (line, [orders, rules, before, moves, after, status]) in table(include_str!("turns.txt")) {
        assert!(["both", "win-first", "move-first"].contains(&orders), "{line}");
        for (_, order) in Order::WORDS.into_iter().filter(|(word, _)| [*word, "both"].contains(&orders)) {
            let (level, expected) = (Words { order, ..staged(rules, before) }, staged(rules, after));
            let state = play_words(&level, moves);
            assert_eq!(things(&level, &state), things(&expected, &expected.start), "{order:?} in {line}");
            assert_eq!(state.status.word(), status, "{order:?} in {line}");
        }
    }
}

#[test]
fn a_cell_keeps_at_most_two_identical_objects() {
    assert_eq!(level("rock+rock+rock+rock:n").start.things.len(), 3);
}

#[test]
fn rules_cross_share_and_stack_but_read_one_way() {
    let rules = |map: &str| {
        let level = level(map);
        let mut rules = level.rules(&level.start);
        rules.sort();
        rules.join(", ")
    };
    assert_eq!(rules(". ROCK .\nBABA IS YOU\n. PUSH ."), "BABA IS YOU, ROCK IS PUSH");
    assert_eq!(rules("BABA IS ROCK IS WIN"), "BABA IS ROCK, ROCK IS WIN");
    assert_eq!(rules("BABA+KEY IS+WIN YOU+DEFEAT"), "BABA IS KILL, BABA IS YOU, KEY IS KILL, KEY IS YOU");
    assert_eq!(rules("YOU IS BABA IS IS\n. . . BABA IS\nYOU . . . ."), "");
}

#[test]
fn rules_made_and_broken_are_milestones() {
    let level = level("baba . .\nFLAG . .\nBABA IS YOU\n. . flag");
    let (mut state, mut events) = (level.start(), Vec::<Event>::new());
    level.step(&mut state, level.parse_move("South").unwrap(), &mut events);
    let told: Vec<_> = events.iter().map(|event| (event.kind, event.text.as_str(), event.milestone)).collect();
    assert_eq!(told, [("rule-broken", "BABA IS YOU is broken.", true), ("rule-made", "FLAG IS YOU is made.", true)]);
}

#[test]
fn undo_goes_back_to_the_start_and_no_further() {
    let mut history = History::new(Level::from(level(". . .\nBABA IS YOU\nbaba . .")));
    assert!(!history.undo());
    history.play("wait").unwrap();
    assert!(history.moves().len() == 1 && !history.undo(), "a move that changes nothing counts, but is no undo step");
    history.play("n").unwrap();
    assert_eq!(history.status(), Status::Lost);
    assert!(history.play("s").is_err() && history.undo() && !history.undo());
    assert_eq!((history.status(), history.scene().pieces), (Status::Playing, history.level().scene().pieces));
}
