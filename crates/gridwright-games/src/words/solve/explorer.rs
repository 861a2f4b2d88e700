//! Best-first search for any win, and then for shorter ones.
//!
//! No one order suits every level, so several queues over the same states take turns. Most go by novelty: how seldom
//! the rarest feature of a state, such as this tile on that cell, has been seen under the same rules. That tries every
//! idea once before it tries any twice. Where loose words give countless sets of rules, it never gets deep into any. So
//! every other attempt counts a feature under all rules together, and the rules as one more feature.
//!
//! The others go by the greedy heuristic, which is easily misled by a rule that looks near and is not. So the search
//! restarts again and again, a little longer each time, with other nouns favoured for WIN and YOU.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cost_table::CostTable;
use super::graph::Graph;
use super::heuristic::Mode;
use super::plan::{Link, Plan};
use super::{Limits, Progress};
use crate::words::engine::bits::ones;
use crate::words::engine::key::differences;
use crate::words::engine::state_space::Child;
use gridwright_core::grid::mix64;
use hashbrown::HashMap;

/// The counters of features. Features that share one only seem less novel.
const COUNTERS: usize = 1 << 19;
const QUEUES: usize = 4;
/// Against a move played, the weights of the estimate, and in two queues of how often a state's features have been seen.
/// They were tuned on the Keke levels.
const ESTIMATE_WEIGHT: u32 = 3;
const FAMILIARITY_WEIGHTS: [u32; 2] = [4, 2];
/// An attempt has this many states, plus those of all earlier attempts divided by the second number.
const MIN_ATTEMPT_STATES: usize = 20_000;
const ATTEMPT_GROWTH_DIVISOR: usize = 7;
/// So that an offset fits in 32 bits.
const MAX_KEY_BYTES: usize = 1 << 31;

struct Node {
    /// Where its key ends in `keys`. It starts where that of the node before ends.
    key_end: u32,
    link: Link,
    cost: u32,
    /// How many edges it is from the start, or from the plan being shortened.
    depth: u16,
    is_expanded: bool,
}

/// What the search holds between two restarts.
#[derive(Default)]
struct Attempt {
    costs: CostTable,
    nodes: Vec<Node>,
    keys: Vec<u8>,
    /// Each entry has a priority in its high half, and a node in its low half.
    queues: [BinaryHeap<Reverse<u64>>; QUEUES],
    feature_counts: Vec<u16>,
    /// The plan being shortened; and by fingerprint, the edges and the moves that it takes to each of its states.
    plan: Option<Plan>,
    plan_states: HashMap<u128, (usize, u32)>,
    /// Whether a state has been left out for want of room.
    has_gaps: bool,
}

pub(super) struct Explorer<'a> {
    graph: Box<dyn Graph + 'a>,
    attempt: Attempt,
    restarts: u64,
    expansions: usize,
    earlier_states: usize,
    max_states: u64,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(graph: &'a dyn Graph) -> Self {
        let (graph, attempt) = (graph.fork(), Attempt::default());
        Self { graph, attempt, restarts: 0, expansions: 0, earlier_states: 0, max_states: 0 }
    }

    /// Searches for a win that is cheaper than `best`, and puts it there.
    pub(super) fn run(&mut self, best: &mut Option<Plan>, limits: Limits) -> Progress {
        let pause_at = self.graph.work().0.saturating_add(limits.turns);
        self.max_states = limits.states;
        while self.graph.work().0 < pause_at && !self.graph.is_stopped() {
            let Attempt { nodes, keys, plan, .. } = &self.attempt;
            if self.states() as u64 >= limits.states || self.bytes() > limits.bytes || keys.len() > MAX_KEY_BYTES {
                return Progress::Full;
            }
            let max_nodes = MIN_ATTEMPT_STATES + self.earlier_states / ATTEMPT_GROWTH_DIVISOR;
            if !(1..=max_nodes).contains(&nodes.len()) || Plan::cost_of(plan) != Plan::cost_of(best) {
                self.restart(best.clone());
            }
            let Some(id) = self.pop() else {
                // While there is no plan, and room for all, only dead ends are pruned.
                return if best.is_none() && !self.attempt.has_gaps { Progress::Proved } else { Progress::Full };
            };
            if let Some(plan) = self.expand(id) {
                *best = Some(plan.shortened(&mut *self.graph));
                break;
            }
        }
        Progress::Paused
    }

    /// Frees the memory. The next run restarts.
    pub(super) fn clear(&mut self) {
        self.earlier_states += std::mem::take(&mut self.attempt).costs.len();
    }

    /// Starts an attempt from the start and from each state of a plan.
    fn restart(&mut self, plan: Option<Plan>) {
        self.clear();
        self.restarts += 1;
        self.attempt.feature_counts = vec![0; COUNTERS];
        self.attempt.costs.improve(0, 0);
        self.attempt.nodes.push(Node { key_end: 0, link: Link::START, cost: 0, depth: 0, is_expanded: false });
        self.attempt.queues[0].push(Reverse(0));
        for (id, &edge) in plan.iter().flat_map(|plan| plan.edges.iter().enumerate()) {
            self.generate_children(id, u32::MAX);
            let found = self.graph.children().iter().enumerate().find(|(_, child)| child.edge == edge && !child.is_won);
            let Some((index, &child)) = found else { break };
            if self.graph.is_stopped() || self.add(id, index, child, 0).is_none() {
                break;
            }
            self.attempt.plan_states.insert(child.fingerprint, (id + 1, self.attempt.nodes[id + 1].cost));
        }
        self.attempt.plan = plan;
    }

    fn generate_children(&mut self, id: usize, max_cost: u32) {
        let Attempt { nodes, keys, .. } = &self.attempt;
        let start = id.checked_sub(1).map_or(0, |before| nodes[before].key_end);
        self.graph.load(&keys[start as usize..nodes[id].key_end as usize]);
        self.graph.expand(max_cost);
    }

    /// The next node to expand, from each queue in turn.
    fn pop(&mut self) -> Option<usize> {
        self.expansions += 1;
        (0..QUEUES).find_map(|turn| {
            let queue = &mut self.attempt.queues[(self.expansions + turn) % QUEUES];
            let mut ids = std::iter::from_fn(|| queue.pop()).map(|Reverse(entry)| entry as u32 as usize);
            ids.find(|&id| !std::mem::replace(&mut self.attempt.nodes[id].is_expanded, true))
        })
    }

    /// Returns a better plan if a child wins, or is a shortcut to a state of the plan.
    fn expand(&mut self, id: usize) -> Option<Plan> {
        let Node { cost: so_far, depth, .. } = self.attempt.nodes[id];
        self.generate_children(id, Plan::cost_of(&self.attempt.plan) - 1 - so_far);
        for index in 0..self.graph.children().len() {
            let (child, Attempt { costs, nodes, plan, plan_states, .. }) =
                (self.graph.children()[index], &self.attempt);
            let (cost, link) = (so_far + child.cost, Link { parent: id as u32, edge: child.edge });
            if child.is_won {
                return Some(Plan::trace(link, cost, |id| nodes[id].link));
            } else if costs.has_within(child.fingerprint, if plan.is_some() { cost } else { u32::MAX }) {
                continue;
            } else if let (Some(plan), Some(&(skipped, old_cost))) = (plan, plan_states.get(&child.fingerprint)) {
                let mut shorter = Plan::trace(link, plan.cost - (old_cost - cost), |id| nodes[id].link);
                shorter.edges.extend(&plan.edges[skipped..]);
                return Some(shorter);
            }
            self.add(id, index, child, depth.saturating_add(1));
        }
        None
    }

    /// Stores and queues a child of the current state, unless it is a dead end or there is no room.
    fn add(&mut self, parent: usize, index: usize, child: Child, depth: u16) -> Option<()> {
        if self.states() as u64 >= self.max_states {
            self.attempt.has_gaps = true;
            return None;
        }
        let Attempt { costs, nodes, keys, queues, feature_counts, plan, .. } = &mut self.attempt;
        let (cost, start, id) = (nodes[parent].cost + child.cost, keys.len(), nodes.len());
        let estimate = self.graph.evaluate(index, Mode::Greedy(self.restarts - 1), u32::MAX, keys)?;
        let estimate = u32::from(estimate.turns);
        costs.improve(child.fingerprint, cost);
        let link = Link { parent: parent as u32, edge: child.edge };
        nodes.push(Node { key_end: keys.len() as u32, link, cost, depth, is_expanded: false });
        let is_pooled = plan.is_none() && self.restarts.is_multiple_of(2);
        let context = mix64(if is_pooled { 0 } else { child.rules_hash } ^ self.restarts);
        // Among all states with these rules, and among those that have this estimate too.
        let [seen, seen_at_estimate] = [context, mix64(context ^ u64::from(estimate))]
            .map(|context| count_features(feature_counts, &keys[start..], context));
        let seen = if is_pooled { seen.min(count(feature_counts, child.rules_hash as usize)) } else { seen };
        let (random, log_seen) = (mix64(child.fingerprint as u64 ^ self.restarts) as u16 as u32, (seen + 1).ilog2());
        // For each queue, a priority and a tie-breaker.
        let priorities = match plan {
            None => [(seen, cost), (seen_at_estimate, estimate), (seen, random), (estimate + seen_at_estimate, cost)],
            // With a plan to beat, the cost so far counts for more, and one queue searches round the plan itself.
            Some(_) => [
                (cost + ESTIMATE_WEIGHT * estimate + FAMILIARITY_WEIGHTS[0] * log_seen, random),
                (estimate + FAMILIARITY_WEIGHTS[1] * log_seen, random),
                (depth.into(), random),
                (seen, cost),
            ],
        };
        for (queue, (major, minor)) in queues.iter_mut().zip(priorities) {
            queue.push(Reverse(u64::from(major.min(0xffff) << 16 | minor.min(0xffff)) << 32 | id as u64));
        }
        Some(())
    }

    pub(super) fn states(&self) -> usize {
        self.earlier_states + self.attempt.costs.len()
    }

    fn bytes(&self) -> usize {
        let Attempt { costs, nodes, keys, queues, feature_counts, .. } = &self.attempt;
        let queued: usize = queues.iter().map(|queue| queue.capacity() * size_of::<u64>()).sum();
        let stored = nodes.capacity() * size_of::<Node>() + keys.capacity() + CostTable::grown(costs.bytes());
        stored + queued + size_of_val(&**feature_counts) + self.graph.bytes()
    }
}

/// Counts each feature of a state, which is a bit that differs from the start, and returns the least count before that.
fn count_features(counts: &mut [u16], key: &[u8], context: u64) -> u32 {
    let mut least = u16::MAX.into();
    for (limb, difference) in differences(key) {
        for bit in ones(difference) {
            least = count(counts, (context as usize).wrapping_add(limb * 64 + bit)).min(least);
        }
    }
    least
}

/// Counts a feature, and returns its count before that.
fn count(counts: &mut [u16], feature: usize) -> u32 {
    let count = &mut counts[feature % COUNTERS];
    std::mem::replace(count, count.saturating_add(1)).into()
}
