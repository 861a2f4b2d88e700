//! A* over moves, for a team.
//!
//! It is not core's `shortest_path`, because the team's heuristic is not consistent, so a state
//! may have to be reopened; because the period cuts it off; and because its order and its count of work are frozen.
//! The iteration is no part of a stored state: to be somewhere sooner is never worse.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Effort;
use super::heuristic::Heuristic;
use super::store::{Record, Store};
use crate::robots::level::Unit;
use crate::robots::{Move, Robots, State};
use gridwright_core::game::{Rules, Silent, Status};
use gridwright_core::grid::Direction;
use gridwright_core::search::Found;

/// The weight of the heuristic when any solution will do (weighted A*).
const GREEDY_WEIGHT: u32 = 4;
/// What storing a state costs, in the units of [`Effort`].
const STATE_WORK: usize = 16;
/// An entry of the queue, with room for the queue to double.
const ENTRY_BYTES: usize = 32;

/// A win in at most `max` moves: the shortest, unless `is_greedy`. `Unsolvable` proves that there is none so short.
pub(super) fn search(
    level: &Robots,
    heuristic: &mut Heuristic,
    from: &State,
    is_greedy: bool,
    max: u32,
    effort: &Effort,
) -> Found<Move> {
    let mut store = Store::default();
    let found = explore(level, &mut store, heuristic, from, if is_greedy { GREEDY_WEIGHT } else { 1 }, max, effort);
    effort.meter.record_states(store.records.len());
    found.unwrap_or(Found::Unknown)
}

fn explore(
    level: &Robots,
    store: &mut Store,
    heuristic: &mut Heuristic,
    from: &State,
    weight: u32,
    max: u32,
    effort: &Effort,
) -> Option<Found<Move>> {
    let (mut state, mut key, mut moves) = (from.clone(), Vec::new(), Vec::new());
    pack(level, from, &mut key);
    store.insert(&key, Record { before: 0, mv: Move::Go, played: 0, to_go: 1 });
    // The lowest priority first; of equals, the one furthest along; then the newest.
    let mut queue = BinaryHeap::from([(Reverse(0u64), 0u32, 0u32)]);
    while let Some((_, played, id)) = queue.pop() {
        let record = store.records[id as usize];
        if record.played != played || played >= max {
            continue;
        }
        unpack(level, store.key(id), &mut state);
        useful_moves(level, &state, &mut moves);
        for &mv in &moves {
            effort.spend(STATE_WORK + key.len())?;
            unpack(level, store.key(id), &mut state);
            state.iterations = from.iterations + played;
            level.step(&mut state, mv, &mut Silent);
            match state.status {
                // This state's heuristic was 1, and no state in the queue promises less.
                Status::Won => return Some(Found::Solution { moves: store.path(id, mv), optimal: weight == 1 }),
                Status::Lost => continue,
                Status::Playing => pack(level, &state, &mut key),
            }
            let (known, played) = (store.find(&key), played + 1);
            if known.is_some_and(|next| store.records[next as usize].played <= played) {
                continue;
            }
            let to_go = heuristic.quick(&state, max - played + 1, effort).max(record.to_go - 1).max(1);
            if played + to_go > max {
                continue;
            }
            let record = Record { before: id, mv, played, to_go };
            let next = match known {
                Some(next) => {
                    store.records[next as usize] = record;
                    next
                }
                None => {
                    let bytes = heuristic.tables.bytes() + store.bytes() + queue.len() * ENTRY_BYTES;
                    let count = store.records.len() + 1;
                    (count < u32::MAX as usize && effort.meter.allows(count, bytes)).then_some(())?;
                    store.insert(&key, record)
                }
            };
            queue.push((Reverse(u64::from(played) + u64::from(to_go) * u64::from(weight)), played, next));
        }
    }
    Some(Found::Unsolvable)
}

/// `go` differs from steering only when it is blocked: then it is a way to wait.
fn can_wait(level: &Robots, state: &State) -> bool {
    let unit = state.team[state.first_living];
    state.blocked.has(level.board.ahead(unit.cell, unit.heading))
}

fn useful_moves(level: &Robots, state: &State, moves: &mut Vec<Move>) {
    moves.clear();
    moves.extend(level.open_ways(state).map(Move::Steer));
    if can_wait(level, state) {
        moves.push(Move::Go);
    }
}

/// A state as a word for each robot, and then the used savers. It leaves out what cannot matter: where the dead lie,
/// and the steered robot's heading unless that lets it wait.
fn pack(level: &Robots, state: &State, key: &mut Vec<u64>) {
    let word = |unit: &Unit, heading: Direction| match unit.lives {
        0 => 0,
        lives => u64::from(unit.cell) << 32 | u64::from(lives) << 3 | heading as u64,
    };
    key.clear();
    key.extend(state.team.iter().map(|unit| word(unit, unit.heading)));
    key.extend(&state.used_savers.0);
    if (!can_wait(level, state) || state.living() == 1)
        && let Some(way) = level.open_ways(state).next()
    {
        key[state.first_living] = word(&state.team[state.first_living], way);
    }
}

fn unpack(level: &Robots, key: &[u64], state: &mut State) {
    let (team, used_savers) = key.split_at(level.team.len());
    let units = team.iter().zip(&level.team).map(|(&word, unit)| Unit {
        cell: (word >> 32) as u32,
        lives: word as u32 >> 3,
        heading: Direction::ALL[word as usize & 7],
        turns: unit.turns,
    });
    state.load(units, used_savers);
}
