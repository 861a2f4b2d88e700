//! Breadth-first search and Dijkstra's search, over any graph whose nodes are numbered from 0.
//!
//! Recipes depend on the order in which [`Flood`] visits nodes, so that order never changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many nodes [`Flood::try_spread`] visits between asking whether to stop.
const NODES_PER_CHECK: usize = 1 << 14;
/// Writing one distance out of order costs about as much as filling this many.
const NODES_PER_CACHE_LINE: usize = 16;

/// A breadth-first search. Nodes are visited nearest first, and otherwise in the order in which they were listed.
///
/// Distances are kept from one search to the next, and a search visits only the nodes that it brings nearer. So
/// repeated searches find connected components or nearest sources. [`clear`](Self::clear) undoes a search.
#[derive(Clone, Debug)]
pub struct Flood {
    distances: Vec<u32>,
    /// `queue[..len]` are the nodes of the last search. One spare slot lets a node be written before it is tested.
    queue: Vec<u32>,
    len: usize,
}

impl Flood {
    /// The memory for each node.
    pub const NODE_BYTES: usize = 2 * size_of::<u32>();
    const UNREACHED: u32 = u32::MAX;

    /// With no node reached.
    pub fn new(nodes: usize) -> Self {
        Self::with_distances(vec![Self::UNREACHED; nodes])
    }

    /// With these distances to improve on. A node at 0 is never entered, which is the fastest way to bar it.
    pub fn with_distances(distances: Vec<u32>) -> Self {
        Self { queue: vec![0; distances.len() + 1], distances, len: 0 }
    }

    /// One whole search.
    pub fn run<I: IntoIterator<Item = usize>>(
        nodes: usize,
        sources: impl IntoIterator<Item = usize>,
        neighbours: impl FnMut(usize) -> I,
    ) -> Self {
        let mut flood = Self::new(nodes);
        flood.spread(sources, neighbours);
        flood
    }

    /// The distance from each node to the nearest of `goals`, along `edges` given as `(from, to)`.
    pub fn backward(nodes: usize, goals: impl IntoIterator<Item = usize>, edges: &[(u32, u32)]) -> Self {
        // A counting sort by target: the edges into node n end up in sources[starts[n]..starts[n + 1]].
        let (mut starts, mut sources) = (vec![0; nodes + 1], vec![0; edges.len()]);
        edges.iter().for_each(|&(_, to)| starts[to as usize] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        for &(from, to) in edges {
            starts[to as usize] -= 1;
            sources[starts[to as usize]] = from;
        }
        Self::run(nodes, goals, |node| sources[starts[node]..starts[node + 1]].iter().map(|&from| from as usize))
    }

    /// Searches from `sources`, which are at distance `first`. `visit` is given each node and its distance, and gives
    /// the node's neighbours, or `None` to end the search. Returns the node at which it did so.
    #[inline]
    pub fn search<I: IntoIterator<Item = usize>>(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        first: u32,
        mut visit: impl FnMut(usize, u32) -> Option<I>,
    ) -> Option<usize> {
        let (distances, queue) = (&mut self.distances[..], &mut self.queue[..]);
        // Without a branch, since cave walls make one hard to predict.
        let mut offer = |queue: &mut [u32], len: usize, node: usize, distance: u32| {
            let known = distances[node];
            (distances[node], queue[len]) = (known.min(distance), node as u32);
            len + usize::from(distance < known)
        };
        let mut len = sources.into_iter().fold(0, |len, node| offer(queue, len, node, first));
        let (mut next, mut layer_end, mut distance) = (0, len, first);
        while next < len {
            if next == layer_end {
                (layer_end, distance) = (len, distance + 1);
            }
            let Some(neighbours) = visit(queue[next] as usize, distance) else { break };
            for node in neighbours {
                len = offer(queue, len, node, distance + 1);
            }
            next += 1;
        }
        self.len = len;
        (next < len).then(|| queue[next] as usize)
    }

    /// Searches from `sources` to the end.
    pub fn spread<I: IntoIterator<Item = usize>>(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        mut neighbours: impl FnMut(usize) -> I,
    ) {
        self.search(sources, 0, |node, _| Some(neighbours(node)));
    }

    /// The same for a large graph, from distance `first`. Gives `None`, with the search unfinished, if `is_stopped`.
    pub fn try_spread<I: IntoIterator<Item = usize>>(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        first: u32,
        is_stopped: impl Fn() -> bool,
        mut neighbours: impl FnMut(usize) -> I,
    ) -> Option<()> {
        let mut visited = 0;
        let stopped_at = self.search(sources, first, |node, _| {
            visited += 1;
            (visited % NODES_PER_CHECK != 0 || !is_stopped()).then(|| neighbours(node))
        });
        stopped_at.is_none().then_some(())
    }

    /// Makes every node unreached again, at a cost in proportion to the last search. No other may have reached any.
    pub fn clear(&mut self) {
        if self.len > self.distances.len() / NODES_PER_CACHE_LINE {
            self.distances.fill(Self::UNREACHED);
        } else {
            self.queue[..self.len].iter().for_each(|&node| self.distances[node as usize] = Self::UNREACHED);
        }
        self.len = 0;
    }

    /// The distance of a node, if it has been reached.
    #[inline]
    pub fn distance(&self, node: usize) -> Option<u32> {
        Some(self.distances[node]).filter(|&distance| distance != Self::UNREACHED)
    }

    /// Whether a node has been reached.
    #[inline]
    pub fn contains(&self, node: usize) -> bool {
        self.distances[node] != Self::UNREACHED
    }

    /// The nodes that the last search reached, in order.
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.queue[..self.len].iter().map(|&node| node as usize)
    }

    /// The steps of a shortest path from a reached `node` back to a source. `steps` lists a node's steps back, each
    /// with a label and the node that it leads to.
    pub fn path_back<L, I: IntoIterator<Item = (L, usize)>>(
        &self,
        mut node: usize,
        steps: impl Fn(usize) -> I,
    ) -> impl Iterator<Item = L> {
        std::iter::from_fn(move || {
            let nearer = self.distance(node)?.checked_sub(1)?;
            let label;
            (label, node) = steps(node).into_iter().find(|&(_, before)| self.distances[before] == nearer)?;
            Some(label)
        })
    }

    /// The distance of each node. One that was never reached has `u32::MAX`, or what it was given at first.
    pub fn into_distances(self) -> Vec<u32> {
        self.distances
    }
}

/// Dijkstra's search. The caller [`offer`](Self::offer)s the sources, and then the neighbours of each node popped.
pub struct Dijkstra {
    /// The cheapest cost known for each node, or `u32::MAX`.
    pub costs: Vec<u32>,
    /// The cost above the node, since one number is compared without a branch.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Dijkstra {
    /// With no node reached.
    pub fn new(nodes: usize) -> Self {
        Self { costs: vec![u32::MAX; nodes], queue: BinaryHeap::new() }
    }

    /// Queues a node, unless it has been offered as cheaply before.
    #[inline]
    pub fn offer(&mut self, node: usize, cost: u32) {
        if cost < self.costs[node] {
            self.costs[node] = cost;
            self.queue.push(Reverse(u64::from(cost) << 32 | node as u64));
        }
    }

    /// The cheapest node not yet popped, and its cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        let mut entries =
            std::iter::from_fn(|| self.queue.pop()).map(|Reverse(it)| (it as u32 as usize, (it >> 32) as u32));
        entries.find(|&(node, cost)| cost == self.costs[node])
    }
}
