//! The part of a link map on which a maker builds.

use crate::grid::{BitGrid, LinkMap, Pos};

impl LinkMap {
    /// The nodes of the largest connected part, in reading order. Of equals, it is the one met first.
    pub(crate) fn largest_region(&self) -> Vec<Pos> {
        let (mut seen, mut largest) = (BitGrid::new(self.size()), Vec::new());
        for first in self.nodes() {
            let (mut region, mut waiting) = (Vec::new(), vec![first]);
            while let Some(at) = waiting.pop() {
                if seen.get(at) == Some(false) {
                    seen.set(at, true);
                    region.push(at);
                    waiting.extend(self.neighbours(at).map(|(_, to)| to));
                }
            }
            if region.len() > largest.len() {
                largest = region;
            }
        }
        largest.sort_unstable();
        largest
    }
}
