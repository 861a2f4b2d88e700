//! Tests of the words game. Boards are written as in level files.

mod cases;
mod files;
pub(super) mod random;
mod solver;
mod turns;
mod view;

use super::make::evaluator::playthrough;
use super::{Move, State, Words};
use crate::testing::{from_map, meter};
use gridwright_core::Level;
use gridwright_core::game::{Rules, Silent, Status};
use gridwright_core::search::{Found, Store};

/// A win-first level, from rows that may be indented unevenly.
fn level(map: &str) -> Words {
    from_map(map).unwrap()
}

/// The start, and the state after each move of the stored solution, which must win.
pub(super) fn stored_playthrough(level: &Level) -> (&Words, Vec<State>) {
    let words: &Words = level.as_game().unwrap();
    let moves: Vec<Move> = level.solution().unwrap().iter().map(|word| words.parse_move(word).unwrap()).collect();
    let states = playthrough(words, &moves);
    assert_eq!(states[moves.len()].status, Status::Won);
    (words, states)
}

/// The rules that the stored solution breaks (-) and makes (+), in order.
pub(super) fn rule_changes(level: &Level) -> Vec<String> {
    let ((words, states), mut changes) = (stored_playthrough(level), Vec::new());
    for [before, after] in states.windows(2).map(|pair| [words.rules(&pair[0]), words.rules(&pair[1])]) {
        changes.extend(before.iter().filter(|rule| !after.contains(rule)).map(|rule| format!("-{rule}")));
        changes.extend(after.iter().filter(|rule| !before.contains(rule)).map(|rule| format!("+{rule}")));
    }
    changes
}

/// The oracle: breadth-first search on the plain engine for the first shortest win that keeps `invariant` as it starts.
pub(super) fn plain_search<T: Eq>(level: &Words, max_states: u64, invariant: impl Fn(&State) -> T) -> Found<Move> {
    let (meter, at_start) = (meter(max_states), invariant(&level.start));
    let mut store = Store::new(&meter);
    store.insert(level.start(), 0, 0, None);
    for (id, mv) in (0..).flat_map(|id| Move::ALL.map(|mv| (id, mv))) {
        let Some(mut next) = (id < store.count() as u32).then(|| store.node(id).clone()) else { break };
        level.step(&mut next, mv, &mut Silent);
        match next.status {
            _ if store.find(&next).is_some() || invariant(&next) != at_start => {}
            Status::Won => return Found::Solution { moves: store.path(Some((id, mv))), optimal: true },
            Status::Playing if store.insert(next, 0, 0, Some((id, mv))).is_none() => return Found::Unknown,
            _ => {}
        }
    }
    Found::Unsolvable
}
