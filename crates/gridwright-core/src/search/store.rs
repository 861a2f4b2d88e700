//! The nodes that a search has met, each with the cheapest way to it so far, and the queue of those to expand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::{Meter, Space};

/// What the allocator adds to each block.
const BLOCK_OVERHEAD: usize = 16;
/// How many expansions pass between readings of the clock.
const CLOCK_PERIOD: usize = 32;

struct Record<S: Space> {
    node: S::Node,
    cost: u32,
    /// The node before, and the edge from it.
    way: Option<(u32, S::Edge)>,
    expanded: bool,
}

/// Nodes are compared whole, so a clash of hashes decides nothing.
pub(super) struct Store<'a, S: Space> {
    space: &'a S,
    meter: &'a Meter,
    records: Vec<Record<S>>,
    index: HashTable<u32>,
    /// The lowest priority first; of equals, the dearest, which is nearest to a win; then the oldest.
    queue: BinaryHeap<(Reverse<u32>, u32, Reverse<u32>)>,
    heap_bytes: usize,
    expansions: usize,
    ran_out: bool,
}

impl<'a, S: Space> Store<'a, S> {
    pub(super) fn new(space: &'a S, meter: &'a Meter) -> Self {
        let (records, index, queue) = Default::default();
        Self { space, meter, records, index, queue, heap_bytes: 0, expansions: 0, ran_out: false }
    }

    /// Notes a way to `node`, and queues the node if the way is the cheapest so far. Gives its number, if it fits in the budget.
    pub(super) fn reach(
        &mut self,
        node: S::Node,
        cost: u32,
        priority: u32,
        way: Option<(u32, S::Edge)>,
    ) -> Option<u32> {
        let affordable =
            self.records.len() < u32::MAX as usize && self.meter.affords(self.records.len() + 1, self.bytes());
        let hash = |node: &S::Node| FixedState::default().hash_one(node);
        let records = &self.records;
        let entry = self.index.entry(
            hash(&node),
            |&id| records[id as usize].node == node,
            |&id| hash(&records[id as usize].node),
        );
        let id = match entry {
            Entry::Occupied(known) => {
                let (id, record) = (*known.get(), &mut self.records[*known.get() as usize]);
                if record.expanded || record.cost <= cost {
                    return Some(id);
                }
                (record.cost, record.way) = (cost, way);
                id
            }
            Entry::Vacant(_) if !affordable => {
                self.ran_out = true;
                return None;
            }
            Entry::Vacant(slot) => {
                let owned = self.space.heap_bytes(&node);
                self.heap_bytes += if owned > 0 { owned + BLOCK_OVERHEAD } else { 0 };
                self.records.push(Record { node, cost, way, expanded: false });
                *slot.insert(self.records.len() as u32 - 1).get()
            }
        };
        self.queue.push((Reverse(priority), cost, Reverse(id)));
        Some(id)
    }

    /// The next node to expand: its number, itself, its cost and its priority. `None` when none is left or the budget has run out.
    pub(super) fn next(&mut self) -> Option<(u32, S::Node, u32, u32)> {
        while !self.ran_out {
            let (Reverse(priority), _, Reverse(id)) = self.queue.pop()?;
            let record = &mut self.records[id as usize];
            if !std::mem::replace(&mut record.expanded, true) {
                self.expansions += 1;
                self.ran_out = self.expansions.is_multiple_of(CLOCK_PERIOD) && self.meter.is_stopped();
                return Some((id, record.node.clone(), record.cost, priority));
            }
        }
        None
    }

    /// Whether some node was left unexplored for want of budget.
    pub(super) fn ran_out(&self) -> bool {
        self.ran_out
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    pub(super) fn cost(&self, id: u32) -> u32 {
        self.records[id as usize].cost
    }

    /// Counts memory that the search holds beside the store.
    pub(super) fn charge(&mut self, bytes: usize) {
        self.heap_bytes += bytes;
        self.ran_out |= !self.meter.affords(self.records.len(), self.bytes());
    }

    pub(super) fn path_to(&self, id: u32) -> Vec<S::Edge> {
        let way = |id: u32| self.records[id as usize].way;
        let mut path: Vec<_> =
            std::iter::successors(way(id), |&(before, _)| way(before)).map(|(_, edge)| edge).collect();
        path.reverse();
        path
    }

    /// The index counts three times: while it doubles, the old table and the new one are both held.
    fn bytes(&self) -> usize {
        self.records.len() * size_of::<Record<S>>()
            + self.queue.len() * 12
            + self.index.capacity() * 6 * 3
            + self.heap_bytes
    }
}

impl<S: Space> Drop for Store<'_, S> {
    fn drop(&mut self) {
        self.meter.record(self.records.len());
    }
}
