//! The things that make no difference, found by taking each away in turn.

use super::{rounds, solve, way_round};
use crate::words::limits::Change;
use crate::words::{Move, Words};
use gridwright_core::game::{Rules, Silent, Status};
use gridwright_core::search::{Aim, Found, Meter};

/// The things that are idle, and those that are undecided, by their indices in `level.placed`.
///
/// A thing is idle if, without it, the shortest win is as long, and each change is still needed that was.
pub(super) fn find(level: &Words, meter: &Meter) -> [Vec<usize>; 2] {
    let (mut idle, mut open) = (Vec::new(), Vec::from_iter(0..level.placed.len()));
    let best = match solve(level, Aim::Best, meter) {
        Found::Solution { moves, optimal: true } => moves,
        Found::Unsolvable => return Default::default(),
        _ => return [idle, open],
    };
    let mut needed = Vec::new();
    for change in level.changes(&best) {
        match way_round(level, &[change], meter) {
            Found::Unsolvable => needed.push(change),
            Found::Solution { .. } => {}
            Found::Unknown => return [idle, open],
        }
    }
    for round in rounds(meter) {
        open.retain(|&index| {
            let is_idle =
                (!round.is_stopped()).then(|| is_alike(&level.lacking(index), &best, &needed, &round)).flatten();
            idle.extend((is_idle == Some(true)).then_some(index));
            is_idle.is_none()
        });
    }
    idle.sort_unstable();
    [idle, open]
}

/// Whether the shortest win is as long as `best`, and every win has the `needed` changes.
fn is_alike(level: &Words, best: &[Move], needed: &[Change], meter: &Meter) -> Option<bool> {
    let facts = level.first_facts();
    let is_possible = |change: &Change| match change {
        Change::Break(rule) => facts.contains(rule),
        Change::Make(rule) => !facts.contains(rule),
    };
    let mut state = level.start();
    let played = best.iter().take_while(|&&mv| level.step(&mut state, mv, &mut Silent)).count();
    if !needed.iter().all(is_possible) || (state.status == Status::Won && played < best.len()) {
        return Some(false);
    }
    let is_as_long = match solve(level, Aim::Best, meter) {
        Found::Solution { moves, optimal } if optimal || moves.len() < best.len() => Some(moves.len() == best.len()),
        Found::Unsolvable => Some(false),
        _ => None,
    };
    if is_as_long == Some(false) {
        return is_as_long;
    }
    match way_round(level, needed, meter) {
        Found::Solution { .. } => Some(false),
        Found::Unsolvable => is_as_long,
        Found::Unknown => None,
    }
}
