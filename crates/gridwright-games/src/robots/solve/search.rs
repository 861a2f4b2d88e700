//! A* over moves, for a team.
//!
//! It is not the shared search, because the team's bound can fall by more than a move, so a state may have to be
//! opened again; and because the period cuts it off. The iteration is no part of a stored state: to be somewhere
//! sooner is never worse.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Effort;
use super::bound::Bound;
use crate::game::{Rules, Silent, Status};
use crate::games::robots::level::Unit;
use crate::games::robots::{Move, Robots, State};
use crate::grid::Direction;
use crate::search::Found;

/// How much more than the moves so far the bound counts when any solution will do.
const HASTE: u32 = 4;
/// What storing a state costs, in the units of [`Effort`].
const WORK_OF_A_STATE: usize = 16;

/// A win in at most `most` moves: the shortest, unless in `haste`. `Unsolvable` proves that there is none so short.
pub(super) fn search(
    level: &Robots,
    bound: &mut Bound,
    from: &State,
    haste: bool,
    most: u32,
    effort: &Effort,
) -> Found<Move> {
    let mut store = Store::new(level, from);
    let found = explore(&mut store, bound, from, if haste { HASTE } else { 1 }, most, effort);
    effort.meter.record(store.records.len());
    found.unwrap_or(Found::Unknown)
}

fn explore(
    store: &mut Store,
    bound: &mut Bound,
    from: &State,
    weight: u32,
    most: u32,
    effort: &Effort,
) -> Option<Found<Move>> {
    let (level, mut state, mut key, mut moves) = (store.level, from.clone(), Vec::new(), Vec::new());
    store.pack(from, &mut key);
    store.insert(&key, Record { before: 0, mv: Move::Go, played: 0, to_go: 1 });
    // The lowest priority first; of equals, the one furthest along.
    let mut queue = BinaryHeap::from([(Reverse(0u64), 0u32, 0u32)]);
    while let Some((_, played, id)) = queue.pop() {
        let record = store.records[id as usize];
        if record.played != played || played >= most {
            continue;
        }
        store.unpack(id, &mut state);
        useful_moves(level, &state, &mut moves);
        for &mv in &moves {
            effort.spend(WORK_OF_A_STATE + key.len())?;
            store.unpack(id, &mut state);
            state.iterations = from.iterations + played;
            level.step(&mut state, mv, &mut Silent);
            match state.status {
                // This state's bound was 1, and no state in the queue promises less.
                Status::Won => return Some(Found::Solution { moves: store.path(id, mv), optimal: weight == 1 }),
                Status::Lost => continue,
                Status::Playing => store.pack(&state, &mut key),
            }
            let (known, played) = (store.find(&key), played + 1);
            if known.is_some_and(|next| store.records[next as usize].played <= played) {
                continue;
            }
            let to_go = bound.quick(&state, most - played + 1, effort).max(record.to_go - 1).max(1);
            if played + to_go > most {
                continue;
            }
            let record = Record { before: id, mv, played, to_go };
            let next = match known {
                Some(next) => {
                    store.records[next as usize] = record;
                    next
                }
                None => {
                    let bytes = bound.tables.bytes() + store.bytes() + queue.len() * 32;
                    let count = store.records.len() + 1;
                    (count < u32::MAX as usize && effort.meter.affords(count, bytes)).then_some(())?;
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

#[derive(Clone, Copy)]
struct Record {
    before: u32,
    mv: Move,
    played: u32,
    /// A lower bound on the moves still needed.
    to_go: u32,
}

/// States as whole keys of equal length, end to end: a word for each robot, and then the used savers.
struct Store<'a> {
    level: &'a Robots,
    width: usize,
    keys: Vec<u64>,
    records: Vec<Record>,
    index: HashTable<u32>,
}

impl<'a> Store<'a> {
    fn new(level: &'a Robots, state: &State) -> Self {
        let width = state.team.len() + state.used_savers.0.len();
        Self { level, width, keys: Vec::new(), records: Vec::new(), index: HashTable::new() }
    }

    /// Leaves out what cannot matter: where the dead lie, and the steered robot's heading unless it lets it wait.
    fn pack(&self, state: &State, key: &mut Vec<u64>) {
        let word = |unit: &Unit, heading: Direction| match unit.lives {
            0 => 0,
            lives => u64::from(unit.cell) << 32 | u64::from(lives) << 3 | heading as u64,
        };
        key.clear();
        key.extend(state.team.iter().map(|unit| word(unit, unit.heading)));
        key.extend(&state.used_savers.0);
        if (!can_wait(self.level, state) || state.living() == 1)
            && let Some(way) = self.level.open_ways(state).next()
        {
            key[state.first_living] = word(&state.team[state.first_living], way);
        }
    }

    fn unpack(&self, id: u32, state: &mut State) {
        let (team, used_savers) = self.key(id).split_at(self.level.team.len());
        let units = team.iter().zip(&self.level.team).map(|(&word, unit)| Unit {
            cell: (word >> 32) as u32,
            lives: word as u32 >> 3,
            heading: Direction::ALL[word as usize & 7],
            turns: unit.turns,
        });
        state.stand_as(units, used_savers);
    }

    fn key(&self, id: u32) -> &[u64] {
        &self.keys[id as usize * self.width..][..self.width]
    }

    fn find(&self, key: &[u64]) -> Option<u32> {
        self.index.find(hash(key), |&id| self.key(id) == key).copied()
    }

    fn insert(&mut self, key: &[u64], record: Record) -> u32 {
        let id = self.records.len() as u32;
        self.keys.extend_from_slice(key);
        self.records.push(record);
        self.index.insert_unique(hash(key), id, |&id| hash(&self.keys[id as usize * self.width..][..self.width]));
        id
    }

    fn path(&self, mut id: u32, last: Move) -> Vec<Move> {
        let mut moves = vec![last];
        while id != 0 {
            moves.push(self.records[id as usize].mv);
            id = self.records[id as usize].before;
        }
        moves.reverse();
        moves
    }

    /// The index counts three times: while it doubles, the old table and the new one are both held.
    fn bytes(&self) -> usize {
        size_of_val(&*self.keys) + size_of_val(&*self.records) + self.index.capacity() * 6 * 3
    }
}

fn hash(key: &[u64]) -> u64 {
    FixedState::default().hash_one(key)
}
