//! A*, which is Dijkstra's search in a space with no heuristic, and depth-first search for when any path will do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::store::{Parent, Store};
use super::{Aim, Found, Meter, Space, Successor};

/// The weight of the heuristic when any solution will do (weighted A*).
const GREEDY_WEIGHT: u32 = 4;
/// How many expansions pass between readings of the clock.
const CLOCK_PERIOD: usize = 32;

/// The lowest priority first; of equals, the highest cost so far, which is nearest to a win; then the oldest.
///
/// Edition 1 of the robots maker counts expansions, so this order never changes. A test there holds it.
type QueueEntry = (Reverse<u32>, u32, Reverse<u32>);

/// The open and closed sets of a best-first search. No node is expanded twice.
pub(super) struct BestFirst<'a, S: Space> {
    space: &'a S,
    meter: &'a Meter,
    pub(super) store: Store<'a, S::Node, S::Edge>,
    queue: BinaryHeap<QueueEntry>,
    is_closed: Vec<bool>,
    expansions: usize,
    /// Whether the budget left some node unexplored.
    pub(super) ran_out: bool,
}

impl<'a, S: Space> BestFirst<'a, S> {
    pub(super) fn new(space: &'a S, start: S::Node, meter: &'a Meter) -> Self {
        let (store, queue, is_closed) = (Store::new(meter), BinaryHeap::new(), Vec::new());
        let mut search = Self { space, meter, store, queue, is_closed, expansions: 0, ran_out: false };
        search.relax(start, 0, 0, None);
        search
    }

    /// Queues `node` if this is the cheapest path to it so far. Gives its number, if it fits in the budget.
    pub(super) fn relax(&mut self, node: S::Node, cost: u32, priority: u32, parent: Parent<S::Edge>) -> Option<u32> {
        let id = match self.store.find(&node) {
            Some(id) if self.is_closed[id as usize] || self.store.cost(id) <= cost => return Some(id),
            Some(id) => {
                self.store.update(id, cost, parent);
                id
            }
            None => {
                let heap_bytes = self.space.heap_bytes(&node);
                let id = self.store.insert(node, heap_bytes, cost, parent);
                self.ran_out |= id.is_none();
                self.is_closed.extend(id.map(|_| false));
                id?
            }
        };
        self.ran_out |= !self.store.charge(size_of::<QueueEntry>());
        self.queue.push((Reverse(priority), cost, Reverse(id)));
        Some(id)
    }

    /// The number and priority of the next node to expand. `None` when none is left or the budget has run out.
    pub(super) fn pop(&mut self) -> Option<(u32, u32)> {
        while !self.ran_out {
            let (Reverse(priority), _, Reverse(id)) = self.queue.pop()?;
            if !std::mem::replace(&mut self.is_closed[id as usize], true) {
                self.expansions += 1;
                self.ran_out = self.expansions.is_multiple_of(CLOCK_PERIOD) && self.meter.is_stopped();
                return Some((id, priority));
            }
        }
        None
    }
}

/// The cheapest path from `start` to a win, by A*. With [`Aim::Any`] it is the first that a greedier search finds.
pub fn shortest_path<S: Space>(space: &S, start: S::Node, aim: Aim, meter: &Meter) -> Found<S::Edge> {
    let weight = if aim == Aim::Any { GREEDY_WEIGHT } else { 1 };
    let mut search = BestFirst::new(space, start, meter);
    // The cost and the last step of the cheapest win seen, and a lower bound on the cost of any.
    let (mut best, mut lower_bound) = (None::<(u32, Parent<S::Edge>)>, 1);
    while let Some((id, priority)) = search.pop() {
        if aim == Aim::Best {
            lower_bound = lower_bound.max(priority);
        }
        if best.is_some_and(|(total, _)| total <= lower_bound || aim == Aim::Any) {
            break;
        }
        let (node, cost) = (search.store.node(id).clone(), search.store.cost(id));
        space.expand(&node, &mut |edge, length, successor| {
            let (total, parent) = (cost.saturating_add(length), Some((id, edge)));
            match successor {
                Successor::Win if best.is_none_or(|(known, _)| total < known) => best = Some((total, parent)),
                Successor::Win => {}
                Successor::Node(next) => {
                    if let Some(rest) = space.heuristic(&next) {
                        search.relax(next, total, total.saturating_add(rest.saturating_mul(weight)), parent);
                    }
                }
            }
        });
    }
    match best {
        Some((total, last)) => {
            let optimal = total <= lower_bound || (aim == Aim::Best && !search.ran_out);
            Found::Solution { moves: search.store.path(last), optimal }
        }
        None if search.ran_out => Found::Unknown,
        None => Found::Unsolvable,
    }
}

/// The first win that a depth-first search finds within `max_states`, trying edges in the order given.
pub fn depth_first<S: Space>(space: &S, start: S::Node, max_states: usize, meter: &Meter) -> Found<S::Edge> {
    let mut store = Store::new(meter);
    let mut stack = Vec::from_iter(store.insert(start, 0, 0, None));
    let mut has_room = !stack.is_empty();
    while let Some(id) = stack.pop() {
        let (first, mut win) = (stack.len(), None);
        space.expand(&store.node(id).clone(), &mut |edge, _, successor| match successor {
            Successor::Win => win = win.or(Some((id, edge))),
            Successor::Node(next) if store.find(&next).is_some() => {}
            Successor::Node(_) if store.count() >= max_states => has_room = false,
            Successor::Node(next) => {
                let heap_bytes = space.heap_bytes(&next) + size_of::<u32>();
                let added = store.insert(next, heap_bytes, 0, Some((id, edge)));
                has_room &= added.is_some();
                stack.extend(added);
            }
        });
        if win.is_some() {
            return Found::Solution { moves: store.path(win), optimal: false };
        } else if !has_room || meter.is_stopped() {
            return Found::Unknown;
        }
        stack[first..].reverse();
    }
    if has_room { Found::Unsolvable } else { Found::Unknown }
}
