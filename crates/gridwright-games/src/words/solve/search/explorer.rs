//! The search for any win, and for shorter ones, with no thought of proof.
//!
//! No one order suits every level, so several queues over the same states take turns. Most go by novelty: how seldom
//! the rarest thing about a state, such as this tile on that cell, has been seen under the same rules. That tries every
//! idea once before it tries any twice, and needs no notion of what helps.
//!
//! The others follow the guess, which is easily lured by a rule that looks near and is not. So the search starts again
//! and again, a little longer each time, with other nouns favoured as the ones to be WIN and YOU.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::seen::Seen;
use super::{Allowance, Plan, Progress};
use crate::games::words::solve::engine::{Child, Edge, Graph, Outlook, Work, differences, members};
use crate::grid::Random;
use crate::search::Meter;

/// The counters of sightings. Features that share one only seem less novel.
const COUNTERS: usize = 1 << 19;
const QUEUES: usize = 4;
/// The states of the first attempt. Each later one has a seventh of all before it more.
const FIRST_ATTEMPT: usize = 20_000;

struct Node {
    /// Where its key ends in `keys`. It starts where that of the node before ends.
    key_end: u32,
    parent: u32,
    edge: Edge,
    cost: u32,
    /// How many edges it is from the start, or from the plan being shortened.
    depth: u16,
    is_expanded: bool,
}

pub(in super::super) struct Explorer<'a> {
    graph: Box<dyn Graph + 'a>,
    seen: Seen,
    nodes: Vec<Node>,
    keys: Vec<u8>,
    /// A rank in the high half, and a node in the low half.
    queues: [BinaryHeap<Reverse<u64>>; QUEUES],
    sightings: Vec<u16>,
    expansions: usize,
    /// The plan being shortened, and the place in it and the cost of each of its states.
    guide: Option<Plan>,
    stations: HashMap<u128, (usize, u32)>,
    attempt: u64,
    /// The states of earlier attempts.
    forgotten: usize,
    most_states: u64,
    /// Whether a state has been left out for want of room.
    has_gaps: bool,
}

impl<'a> Explorer<'a> {
    pub(in super::super) fn new(graph: &'a dyn Graph) -> Self {
        let (seen, nodes, keys, queues, sightings, stations) = Default::default();
        Self {
            graph: graph.fork(),
            seen,
            nodes,
            keys,
            queues,
            sightings,
            expansions: 0,
            guide: None,
            stations,
            attempt: 0,
            forgotten: 0,
            most_states: 0,
            has_gaps: false,
        }
    }

    /// Searches for a win that is cheaper than `best`, and puts it there.
    pub(in super::super) fn run(&mut self, best: &mut Option<Plan>, allowance: Allowance, meter: &Meter) -> Progress {
        let pause_at = self.work().turns.saturating_add(allowance.turns);
        let mut key = Vec::new();
        self.most_states = allowance.states;
        while self.work().turns < pause_at && !meter.is_stopped() {
            if self.states() as u64 >= allowance.states || self.bytes() > allowance.bytes || self.keys.len() > 1 << 31 {
                return Progress::Full;
            } else if self.nodes.is_empty()
                || self.nodes.len() > FIRST_ATTEMPT + self.forgotten / 7
                || Plan::cost_of(&self.guide) != Plan::cost_of(best)
            {
                self.begin(best.clone());
            }
            // While there is no plan, and room for all, nothing is passed over but what cannot win.
            let is_complete = best.is_none() && !self.has_gaps;
            let Some(id) = self.next() else { return if is_complete { Progress::Proved } else { Progress::Full } };
            key.clear();
            key.extend_from_slice(self.key(id));
            if let Some(plan) = self.expand(id, &key) {
                *best = Some(plan.trimmed(&mut *self.graph, meter));
                return Progress::Paused;
            }
        }
        Progress::Paused
    }

    /// Gives back the memory. The next run starts afresh, and goes another way.
    pub(in super::super) fn forget(&mut self) {
        self.forgotten += self.seen.len();
        (self.seen, self.nodes, self.keys, self.queues, self.sightings) = Default::default();
        self.has_gaps = false;
    }

    fn begin(&mut self, guide: Option<Plan>) {
        self.forget();
        self.attempt += 1;
        self.sightings = vec![0; COUNTERS];
        self.stations.clear();
        self.seen.improve(0, 0);
        self.nodes.push(Node { key_end: 0, parent: 0, edge: Edge::default(), cost: 0, depth: 0, is_expanded: false });
        self.queues[0].push(Reverse(0));
        let (mut id, mut key) = (0, Vec::new());
        for (place, &edge) in guide.iter().flat_map(|plan| plan.edges.iter().enumerate()) {
            self.graph.load(&key);
            self.graph.expand(u32::MAX);
            let found = self.graph.children().iter().enumerate().find(|(_, child)| child.edge == edge && !child.is_won);
            let Some((index, &child)) = found else { break };
            let Some(next) = self.add(id, index, child, 0) else { break };
            (id, key) = (next, self.key(next).to_vec());
            self.stations.insert(child.print, (place + 1, self.nodes[id].cost));
        }
        self.guide = guide;
    }

    fn key(&self, id: usize) -> &[u8] {
        &self.keys
            [id.checked_sub(1).map_or(0, |before| self.nodes[before].key_end as usize)..self.nodes[id].key_end as usize]
    }

    fn next(&mut self) -> Option<usize> {
        self.expansions += 1;
        (0..QUEUES).find_map(|turn| {
            let queue = &mut self.queues[(self.expansions + turn) % QUEUES];
            let mut ids = std::iter::from_fn(|| queue.pop()).map(|Reverse(entry)| entry as u32 as usize);
            ids.find(|&id| !std::mem::replace(&mut self.nodes[id].is_expanded, true))
        })
    }

    /// Gives a better plan if a child wins, or is a short cut to a state of the guide.
    fn expand(&mut self, id: usize, key: &[u8]) -> Option<Plan> {
        let (so_far, depth, ceiling) = (self.nodes[id].cost, self.nodes[id].depth, Plan::cost_of(&self.guide));
        self.graph.load(key);
        self.graph.expand(ceiling - 1 - so_far);
        for index in 0..self.graph.children().len() {
            let child = self.graph.children()[index];
            let cost = so_far + child.cost;
            if child.is_won {
                return Some(Plan { edges: self.edges_to(id, child.edge), cost });
            } else if self.seen.has_within(child.print, if self.guide.is_some() { cost } else { u32::MAX }) {
                continue;
            } else if let (Some(guide), Some(&(place, old_cost))) = (&self.guide, self.stations.get(&child.print)) {
                let edges = [&self.edges_to(id, child.edge), &guide.edges[place..]].concat();
                return Some(Plan { edges, cost: guide.cost - (old_cost - cost) });
            }
            self.add(id, index, child, depth.saturating_add(1));
        }
        None
    }

    /// Stores and queues a child of the loaded state, unless it cannot win or there is no room.
    fn add(&mut self, parent: usize, index: usize, child: Child, depth: u16) -> Option<usize> {
        if self.states() as u64 >= self.most_states {
            self.has_gaps = true;
            return None;
        }
        let (cost, start, id) = (self.nodes[parent].cost + child.cost, self.keys.len(), self.nodes.len());
        let guess = self.graph.inspect(index, Outlook::Guess(self.attempt - 1), u32::MAX, &mut self.keys)?;
        self.seen.improve(child.print, cost);
        let (key_end, parent) = (self.keys.len() as u32, parent as u32);
        self.nodes.push(Node { key_end, parent, edge: child.edge, cost, depth, is_expanded: false });
        let context = Random::mix(child.rules ^ self.attempt);
        let novelty = self.novelty(start, context);
        let novelty_at_guess = self.novelty(start, Random::mix(context ^ u64::from(guess)));
        let pair = |major: u32, minor: u32| major.min(0xffff) << 16 | minor.min(0xffff);
        let chance = Random::mix(child.print as u64 ^ self.attempt) as u32 & 0xffff;
        let staleness = (novelty + 1).ilog2();
        let ranks = match self.guide {
            None => [
                pair(novelty, cost),
                pair(novelty_at_guess, guess),
                pair(novelty, chance),
                pair(guess + novelty_at_guess, cost),
            ],
            // With a plan to beat, the cost so far counts for more, and one queue searches round the plan itself.
            Some(_) => [
                pair(cost + 3 * guess + 4 * staleness, chance),
                pair(guess + 2 * staleness, chance),
                pair(depth.into(), chance),
                pair(novelty, cost),
            ],
        };
        for (queue, rank) in self.queues.iter_mut().zip(ranks) {
            queue.push(Reverse(u64::from(rank) << 32 | id as u64));
        }
        Some(id)
    }

    /// Counts a sighting of each feature of the newest key, and gives the least count before that.
    fn novelty(&mut self, key_start: usize, context: u64) -> u32 {
        let mut least = u16::MAX;
        for (limb, difference) in differences(&self.keys[key_start..]) {
            for bit in members(difference) {
                let count = &mut self.sightings[(context as usize).wrapping_add(limb * 64 + bit) % COUNTERS];
                least = least.min(*count);
                *count = count.saturating_add(1);
            }
        }
        least.into()
    }

    fn edges_to(&self, id: usize, last: Edge) -> Vec<Edge> {
        let ids = std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent as usize)).take_while(|&id| id != 0);
        let mut edges: Vec<Edge> = [last].into_iter().chain(ids.map(|id| self.nodes[id].edge)).collect();
        edges.reverse();
        edges
    }

    pub(in super::super) fn states(&self) -> usize {
        self.forgotten + self.seen.len()
    }

    pub(in super::super) fn work(&self) -> Work {
        self.graph.work()
    }

    pub(in super::super) fn bytes(&self) -> usize {
        let queued: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
        let nodes = self.nodes.capacity() * size_of::<Node>() + self.keys.capacity() + queued * size_of::<u64>();
        nodes + self.seen.bytes() * 3 / 2 + size_of_val(&*self.sightings) + self.graph.bytes()
    }
}
