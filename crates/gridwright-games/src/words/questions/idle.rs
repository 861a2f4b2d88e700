//! The things that make no difference, found by taking each away in turn.

use super::ideas::{self, Win};
use super::{rounds, solve};
use crate::words::Words;
use crate::words::limits::Change;
use gridwright_core::search::{Aim, Found, Meter};

/// The things that are idle, and those that are undecided, by their indices in `level.placed`.
///
/// A thing is idle if, without it, the level has the same ideas, each with as long a win, and the same par.
pub(super) fn find(level: &Words, meter: &Meter) -> [Vec<usize>; 2] {
    let (mut idle, mut open) = (Vec::new(), Vec::from_iter(0..level.placed.len()));
    let par = match solve(level, Aim::Best, meter) {
        Found::Solution { moves, optimal: true } => moves.len(),
        Found::Unsolvable => return Default::default(),
        _ => return [idle, open],
    };
    let (wins, is_complete) = ideas::all(level, meter);
    let is_known = is_complete && wins.iter().all(|win| win.is_shortest);
    let Some(fatal) = ideas::hitting_sets(&wins).filter(|_| is_known) else { return [idle, open] };
    for round in rounds(meter) {
        open.retain(|&index| {
            let is_idle =
                (!round.is_stopped()).then(|| is_alike(&level.lacking(index), par, &wins, &fatal, &round)).flatten();
            idle.extend((is_idle == Some(true)).then_some(index));
            is_idle.is_none()
        });
    }
    idle.sort_unstable();
    [idle, open]
}

/// Whether a level has this par and these wins, and none without any of the `fatal` sets of changes.
fn is_alike(level: &Words, par: usize, wins: &[Win], fatal: &[Vec<Change>], meter: &Meter) -> Option<bool> {
    let facts = level.first_facts();
    let is_possible = |change: &Change| match change {
        Change::Break(rule) => facts.contains(rule),
        Change::Make(rule) => !facts.contains(rule),
    };
    if !wins.iter().flat_map(|win| &win.changes).all(is_possible) {
        return Some(false);
    }
    let of_ideas = wins.iter().map(|win| (level.with_only(&win.changes), Some(win.moves.len())));
    let others = fatal.iter().map(|changes| (level.without(changes), None));
    let mut is_proved = true;
    for (level, length) in of_ideas.chain([(level.clone(), Some(par))]).chain(others) {
        match (solve(&level, if length.is_some() { Aim::Best } else { Aim::Any }, meter), length) {
            (Found::Unsolvable, None) => {}
            (Found::Solution { moves, optimal: true }, Some(length)) if moves.len() == length => {}
            (Found::Solution { moves, optimal: false }, Some(length)) if moves.len() >= length => is_proved = false,
            (Found::Unknown, _) => is_proved = false,
            _ => return Some(false),
        }
    }
    is_proved.then_some(true)
}
