//! The states that wait to be expanded, as stacks of bytes, one for each bound.

use crate::games::words::solve::engine::Edge;

/// Stacks grow and shrink by blocks of about this many bytes, so that memory is given back as the search goes on.
const BLOCK: usize = 1 << 15;

/// How a state was reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub(super) parent: u32,
    pub(super) edge: Edge,
}

/// What follows a key on a stack: its way, its cost and its length.
type Trailer = [u32; 4];

#[derive(Default)]
pub(super) struct Frontier {
    stacks: Vec<Vec<Vec<u8>>>,
    /// No stack before this one holds anything.
    lowest: usize,
    bytes: usize,
}

impl Frontier {
    pub(super) fn push(&mut self, bound: u32, key: &[u8], way: Way, cost: u32) {
        let (bound, length) = (bound as usize, key.len() + size_of::<Trailer>());
        if bound >= self.stacks.len() {
            self.stacks.resize_with(bound + 1, Vec::new);
        }
        self.lowest = self.lowest.min(bound);
        let stack = &mut self.stacks[bound];
        let room = stack.last().map_or(0, |block| block.capacity() - block.len());
        if room < length {
            let capacity = (BLOCK >> 6_usize.saturating_sub(stack.len())).max(length);
            self.bytes += capacity;
            stack.push(Vec::with_capacity(capacity));
        }
        let trailer: Trailer = [way.parent, way.edge.0, cost, key.len() as u32];
        if let Some(block) = stack.last_mut() {
            block.extend_from_slice(key);
            block.extend_from_slice(bytemuck::bytes_of(&trailer));
        }
    }

    /// The lowest bound of any state.
    pub(super) fn lowest(&mut self) -> Option<u32> {
        while self.stacks.get(self.lowest)?.is_empty() {
            self.lowest += 1;
        }
        Some(self.lowest as u32)
    }

    /// Takes the newest state with this bound: its key into `key`, its way and its cost.
    pub(super) fn pop(&mut self, bound: u32, key: &mut Vec<u8>) -> Option<(Way, u32)> {
        let stack = self.stacks.get_mut(bound as usize)?;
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
        Some((Way { parent, edge: Edge(edge) }, cost))
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + size_of_val(&*self.stacks)
    }
}
