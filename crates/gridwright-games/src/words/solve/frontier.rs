//! The prover's open list: a bucket queue, with a stack of keys for each f-value.

use super::plan::Link;
use crate::words::engine::state_space::Edge;

/// A stack is a list of blocks, so that memory is freed as it shrinks. Their sizes double from the first to the second.
const MIN_BLOCK_BYTES: usize = 1 << 9;
const MAX_BLOCK_BYTES: usize = 1 << 15;

/// What follows a key on a stack: its link's parent and edge, its cost and its length.
type Trailer = [u32; 4];

#[derive(Default)]
pub(super) struct Frontier {
    stacks: Vec<Vec<Vec<u8>>>,
    /// No stack before this one holds anything.
    lowest: usize,
    bytes: usize,
}

impl Frontier {
    pub(super) fn push(&mut self, f_value: u32, key: &[u8], link: Link, cost: u32) {
        let (f_value, length) = (f_value as usize, key.len() + size_of::<Trailer>());
        if f_value >= self.stacks.len() {
            self.stacks.resize_with(f_value + 1, Vec::new);
        }
        self.lowest = self.lowest.min(f_value);
        let stack = &mut self.stacks[f_value];
        let room = stack.last().map_or(0, |block| block.capacity() - block.len());
        if room < length {
            let capacity = stack.last().map_or(MIN_BLOCK_BYTES, |block| MAX_BLOCK_BYTES.min(2 * block.capacity()));
            let capacity = capacity.max(length);
            self.bytes += capacity;
            stack.push(Vec::with_capacity(capacity));
        }
        let trailer: Trailer = [link.parent, link.edge.0, cost, key.len() as u32];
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
        Some(self.lowest as u32)
    }

    /// Removes the newest state with this f-value. Puts its key in `key`, and returns its link and cost.
    pub(super) fn pop(&mut self, f_value: u32, key: &mut Vec<u8>) -> Option<(Link, u32)> {
        let stack = self.stacks.get_mut(f_value as usize)?;
        let block = stack.last_mut()?;
        let end = block.len() - size_of::<Trailer>();
        let [parent, edge, cost, length]: Trailer = bytemuck::pod_read_unaligned(&block[end..]);
        let start = end - length as usize;
        key.clear();
        key.extend_from_slice(&block[start..end]);
        block.truncate(start);
        if start == 0 {
            self.bytes -= block.capacity();
            stack.pop();
        }
        Some((Link { parent, edge: Edge(edge) }, cost))
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + size_of_val(&*self.stacks)
    }
}
