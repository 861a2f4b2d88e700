//! The prover's open list: a bucket queue, with some stacks of keys for each f-value.

use super::plan::Link;
use crate::words::bounds::spelling::Turns;
use crate::words::engine::state_space::Edge;

/// A stack is a list of blocks, so that memory is freed as it shrinks. Their sizes double from the first to the second.
const MIN_BLOCK_BYTES: usize = 1 << 9;
const MAX_BLOCK_BYTES: usize = 1 << 15;
/// Within an f-value, the states that seem nearest to a win come first, up to this distance.
const STACKS_PER_VALUE: usize = 16;

/// What follows a key on a stack: the fields of its [`Open`], and its length.
type Trailer = [u32; 5];

/// A state that has children yet to be found.
#[derive(Clone, Copy)]
pub(super) struct Open {
    /// Once it has a number of its own, which is when `min_walk` is over 1, that is in `link.parent`.
    pub(super) link: Link,
    pub(super) cost: u32,
    /// The edges that cost less have been followed.
    pub(super) min_walk: u16,
    /// As in `Estimate`.
    pub(super) spelling: Turns,
}

#[derive(Default)]
pub(super) struct Frontier {
    stacks: Vec<Vec<Vec<u8>>>,
    /// No stack before this one holds anything.
    lowest: usize,
    bytes: usize,
}

impl Frontier {
    pub(super) fn push(&mut self, f_value: u32, key: &[u8], Open { link, cost, min_walk, spelling }: Open) {
        let index = f_value as usize * STACKS_PER_VALUE + ((f_value - cost) as usize).min(STACKS_PER_VALUE - 1);
        if index >= self.stacks.len() {
            self.stacks.resize_with(index + 1, Vec::new);
        }
        self.lowest = self.lowest.min(index);
        let (stack, length) = (&mut self.stacks[index], key.len() + size_of::<Trailer>());
        let room = stack.last().map_or(0, |block| block.capacity() - block.len());
        if room < length {
            let capacity = stack.last().map_or(MIN_BLOCK_BYTES, |block| MAX_BLOCK_BYTES.min(2 * block.capacity()));
            let capacity = capacity.max(length);
            self.bytes += capacity;
            stack.push(Vec::with_capacity(capacity));
        }
        let trailer: Trailer =
            [link.parent, link.edge.0, cost, u32::from(min_walk) << 16 | u32::from(spelling), key.len() as u32];
        if let Some(block) = stack.last_mut() {
            block.extend_from_slice(key);
            block.extend_from_slice(bytemuck::bytes_of(&trailer));
        }
    }

    /// The lowest f-value of any state.
    pub(super) fn lowest(&mut self) -> Option<u32> {
        while self.stacks.get(self.lowest)?.is_empty() {
            self.lowest += 1;
        }
        Some((self.lowest / STACKS_PER_VALUE) as u32)
    }

    /// Removes a state, if this is the lowest f-value. Puts its key in `key`.
    pub(super) fn pop(&mut self, f_value: u32, key: &mut Vec<u8>) -> Option<Open> {
        self.lowest().filter(|&lowest| lowest == f_value)?;
        let stack = &mut self.stacks[self.lowest];
        let block = stack.last_mut()?;
        let end = block.len() - size_of::<Trailer>();
        let [parent, edge, cost, pair, length]: Trailer = bytemuck::pod_read_unaligned(&block[end..]);
        let start = end - length as usize;
        key.clear();
        key.extend_from_slice(&block[start..end]);
        block.truncate(start);
        if start == 0 {
            self.bytes -= block.capacity();
            stack.pop();
        }
        Some(Open {
            link: Link { parent, edge: Edge(edge) },
            cost,
            min_walk: (pair >> 16) as u16,
            spelling: pair as u16,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + size_of_val(&*self.stacks)
    }
}
