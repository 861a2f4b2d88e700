//! The states of the team search, as keys of equal length laid end to end.
//!
//! Core's `Store` would give each key a heap block of its own, which made a search of 500,000 states 1.3 times as slow.

use std::hash::BuildHasher;

use crate::robots::Move;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// A number and a control byte with the table's free room, three times over, since it is copied as it doubles.
const SLOT_BYTES: usize = 18;

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) before: u32,
    pub(super) mv: Move,
    pub(super) played: u32,
    /// A lower bound on the moves still needed.
    pub(super) to_go: u32,
}

#[derive(Default)]
pub(super) struct Store {
    width: usize,
    keys: Vec<u64>,
    pub(super) records: Vec<Record>,
    index: HashTable<u32>,
}

impl Store {
    pub(super) fn key(&self, id: u32) -> &[u64] {
        &self.keys[id as usize * self.width..][..self.width]
    }

    pub(super) fn find(&self, key: &[u64]) -> Option<u32> {
        self.index.find(hash(key), |&id| self.key(id) == key).copied()
    }

    pub(super) fn insert(&mut self, key: &[u64], record: Record) -> u32 {
        let id = self.records.len() as u32;
        self.width = key.len();
        self.keys.extend_from_slice(key);
        self.records.push(record);
        self.index.insert_unique(hash(key), id, |&id| hash(&self.keys[id as usize * self.width..][..self.width]));
        id
    }

    pub(super) fn path(&self, mut id: u32, last: Move) -> Vec<Move> {
        let mut moves = vec![last];
        while id != 0 {
            moves.push(self.records[id as usize].mv);
            id = self.records[id as usize].before;
        }
        moves.reverse();
        moves
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.keys) + size_of_val(&*self.records) + self.index.capacity() * SLOT_BYTES
    }
}

fn hash(key: &[u64]) -> u64 {
    FixedState::default().hash_one(key)
}
