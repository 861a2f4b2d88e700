//! Bridges, cut nodes and biconnected components (blocks) of a link map.
//!
//! All three come from one depth-first walk with low points. It keeps its own stack, because a path may be as long as
//! the map has nodes.

use super::{Direction, LinkMap, Pos};

/// A node on the walk's current path.
struct Visit {
    at: Pos,
    /// The edges not yet looked along, a bit a direction.
    untried: u8,
    /// The earliest arrival that an edge from this node's subtree leads back to.
    low: u32,
    /// How many edges were waiting for a block before the one that led here.
    waiting_before: usize,
}

impl LinkMap {
    /// The edges whose loss would part their ends. Each is given as by [`edges`](Self::edges), and they are sorted.
    ///
    /// ```
    /// # use gridwright_core as gridwright;
    /// use gridwright::{Control, terrain::Grow};
    ///
    /// let tree = Grow::new(8, 8).nodes(20).edges(0).generate(&Control::new())?;
    /// assert_eq!(tree.bridges().len(), 19);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn bridges(&self) -> Vec<(Pos, Pos)> {
        let mut bridges = Vec::new();
        self.for_each_block(|_, edges| {
            if let [only] = edges {
                bridges.push(*only);
            }
        });
        bridges.sort();
        bridges
    }

    /// The nodes whose loss would part some of their neighbours, in reading order.
    pub fn cut_nodes(&self) -> Vec<Pos> {
        let mut cuts = Vec::new();
        self.for_each_block(|head, edges| {
            let inside = edges.iter().filter(|&&(a, b)| a == head || b == head).count();
            if inside < self.link_bits(head).count_ones() as usize {
                cuts.push(head);
            }
        });
        cuts.sort();
        cuts.dedup();
        cuts
    }

    /// The edges in groups: two are together when some cycle has both, so a bridge is alone. Each group is sorted, and
    /// so is the list of them.
    pub fn biconnected_components(&self) -> Vec<Vec<(Pos, Pos)>> {
        let mut components = Vec::new();
        self.for_each_block(|_, edges| {
            let mut edges = edges.to_vec();
            edges.sort();
            components.push(edges);
        });
        components.sort();
        components
    }

    /// Reports each block's edges, with the node by which the walk entered it.
    fn for_each_block(&self, mut report: impl FnMut(Pos, &[(Pos, Pos)])) {
        let size = self.size();
        let mut arrivals = vec![0u32; size.area() as usize];
        let (mut clock, mut path, mut waiting) = (0, Vec::new(), Vec::new());
        for root in self.nodes() {
            if arrivals[size.index(root)] != 0 {
                continue;
            }
            clock += 1;
            arrivals[size.index(root)] = clock;
            path.push(Visit { at: root, untried: self.link_bits(root), low: clock, waiting_before: 0 });
            while let Some(visit) = path.last_mut() {
                if visit.untried == 0 {
                    let (low, waiting_before) = (visit.low, visit.waiting_before);
                    path.pop();
                    let Some(parent) = path.last_mut() else { break };
                    parent.low = parent.low.min(low);
                    if low >= arrivals[size.index(parent.at)] {
                        report(parent.at, &waiting[waiting_before..]);
                        waiting.truncate(waiting_before);
                    }
                    continue;
                }
                let way = Direction::ALL[visit.untried.trailing_zeros() as usize];
                visit.untried &= visit.untried - 1;
                let (at, to) = (visit.at, visit.at.step(way));
                let (edge, arrival) = ((at.min(to), at.max(to)), arrivals[size.index(to)]);
                if arrival == 0 {
                    clock += 1;
                    arrivals[size.index(to)] = clock;
                    let untried = self.link_bits(to) & !(1 << way.opposite() as u8);
                    path.push(Visit { at: to, untried, low: clock, waiting_before: waiting.len() });
                    waiting.push(edge);
                } else if arrival < arrivals[size.index(at)] {
                    visit.low = visit.low.min(arrival);
                    waiting.push(edge);
                }
            }
        }
    }
}
