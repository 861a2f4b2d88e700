//! The states that a search has met, each with a number and the cheapest known path to it.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::{Equivalent, HashTable};

use super::Meter;

/// What the allocator adds to each heap block.
const BLOCK_OVERHEAD: usize = 16;
/// A number and a control byte, in a table that is at most seven eighths full.
const INDEX_ENTRY_BYTES: usize = 6;
/// While the index doubles, the old table and the new one are both held.
const INDEX_GROWTH_PEAK: usize = 3;

/// The last step of a path: the number of the state before, and the edge from it. A start has none.
pub type Parent<E> = Option<(u32, E)>;

struct Record<N, E> {
    node: N,
    cost: u32,
    parent: Parent<E>,
}

/// States numbered from 0 in the order of their insertion, within a budget. The order of the search is the caller's.
///
/// States are compared whole, so a hash collision decides nothing.
pub struct Store<'a, N, E> {
    meter: &'a Meter,
    records: Vec<Record<N, E>>,
    index: HashTable<u32>,
    other_bytes: usize,
}

fn hash(node: &(impl Hash + ?Sized)) -> u64 {
    FixedState::default().hash_one(node)
}

impl<'a, N: Eq + Hash, E: Copy> Store<'a, N, E> {
    /// An empty store. When it is dropped, it records its number of states in `meter`.
    pub fn new(meter: &'a Meter) -> Self {
        Self { meter, records: Vec::new(), index: HashTable::new(), other_bytes: 0 }
    }

    /// The number of a stored state.
    pub fn find(&self, node: &(impl Hash + Equivalent<N> + ?Sized)) -> Option<u32> {
        self.index.find(hash(node), |&id| node.equivalent(self.node(id))).copied()
    }

    /// Adds a new state that owns `heap_bytes`, and gives its number, or `None` if the budget has no room for it.
    pub fn insert(&mut self, node: N, heap_bytes: usize, cost: u32, parent: Parent<E>) -> Option<u32> {
        let id = u32::try_from(self.count()).ok().filter(|_| self.meter.allows(self.count() + 1, self.bytes()))?;
        self.other_bytes += if heap_bytes > 0 { heap_bytes + BLOCK_OVERHEAD } else { 0 };
        self.index.insert_unique(hash(&node), id, |&id| hash(&self.records[id as usize].node));
        self.records.push(Record { node, cost, parent });
        Some(id)
    }

    /// Replaces the path to a state.
    pub fn update(&mut self, id: u32, cost: u32, parent: Parent<E>) {
        let record = &mut self.records[id as usize];
        (record.cost, record.parent) = (cost, parent);
    }

    /// Sets aside memory that the search holds beside the store. Gives whether the budget still holds.
    pub fn charge(&mut self, bytes: usize) -> bool {
        self.other_bytes += bytes;
        self.meter.allows(self.count(), self.bytes())
    }

    /// How many states are stored.
    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// A stored state.
    pub fn node(&self, id: u32) -> &N {
        &self.records[id as usize].node
    }

    /// The cost of the path to a state.
    pub fn cost(&self, id: u32) -> u32 {
        self.records[id as usize].cost
    }

    /// The edges of the path that ends with this step.
    pub fn path(&self, last: Parent<E>) -> Vec<E> {
        let steps = std::iter::successors(last, |&(before, _)| self.records[before as usize].parent);
        let mut path: Vec<E> = steps.map(|(_, edge)| edge).collect();
        path.reverse();
        path
    }

    /// The edges of the path to a state.
    pub fn path_to(&self, id: u32) -> Vec<E> {
        self.path(self.records[id as usize].parent)
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.records) + self.index.capacity() * INDEX_ENTRY_BYTES * INDEX_GROWTH_PEAK + self.other_bytes
    }
}

impl<N, E> Drop for Store<'_, N, E> {
    fn drop(&mut self) {
        self.meter.record_states(self.records.len());
    }
}
