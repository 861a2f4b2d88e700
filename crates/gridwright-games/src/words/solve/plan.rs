//! A win, as a path through the graph.

use super::graph::Graph;
use super::heuristic::Mode;
use crate::words::engine::state_space::Edge;

/// The longest run of edges that `shortened` tries to leave out, and the most edges that it follows in all.
const MAX_CUT: usize = 4;
const MAX_SHORTENING_WORK: usize = 200_000;

/// The last step of a path: the number of the state before, and the edge from it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: u32,
    pub(super) edge: Edge,
}

impl Link {
    /// Of the start, which has no parent.
    pub(super) const START: Self = Self { parent: u32::MAX, edge: Edge(0) };
}

#[derive(Clone)]
pub(super) struct Plan {
    pub(super) edges: Vec<Edge>,
    /// In moves.
    pub(super) cost: u32,
}

impl Plan {
    /// The cost that a better plan must be under.
    pub(super) fn cost_of(best: &Option<Self>) -> u32 {
        best.as_ref().map_or(u32::MAX, |plan| plan.cost)
    }

    /// The path that ends with `last`. `link_of` gives the link of a numbered state.
    pub(super) fn trace(last: Link, cost: u32, link_of: impl Fn(usize) -> Link) -> Self {
        let before = |link: &Link| Some(link_of(link.parent as usize)).filter(|link| link.parent != Link::START.parent);
        let mut edges: Vec<_> = std::iter::successors(Some(last), before).map(|link| link.edge).collect();
        edges.reverse();
        Self { edges, cost }
    }

    /// Removes detours: each short run of edges is left out in turn, along with any later edge that is then impossible.
    pub(super) fn shortened(mut self, graph: &mut dyn Graph) -> Self {
        let (mut kept, mut key, mut cost, mut work) = (0, Vec::new(), 0, 0);
        while kept < self.edges.len() && work < MAX_SHORTENING_WORK && !graph.is_stopped() {
            let mut cuts = (kept + 1..=self.edges.len()).take(MAX_CUT);
            let shorter = cuts.find_map(|next| Self::replay(graph, key.clone(), &self.edges[next..], self.cost - cost));
            work += MAX_CUT * (self.edges.len() - kept);
            if let Some(rest) = shorter {
                self.edges.splice(kept.., rest.edges);
                self.cost = cost + rest.cost;
            } else {
                graph.load(&key);
                graph.expand(u32::MAX);
                let Some(step) = follow(graph, self.edges[kept], &mut key) else { break };
                (kept, cost) = (kept + 1, cost + step);
            }
        }
        self
    }

    /// Follows those of `edges` that are possible from a state, until it can win for less than `upper_bound`.
    fn replay(graph: &mut dyn Graph, mut key: Vec<u8>, edges: &[Edge], upper_bound: u32) -> Option<Self> {
        let (mut plan, mut edges) = (Self { edges: Vec::new(), cost: 0 }, edges.iter());
        while !graph.is_stopped() {
            graph.load(&key);
            graph.expand(upper_bound.checked_sub(plan.cost + 1)?);
            if let Some(win) = graph.children().iter().find(|child| child.is_won) {
                plan.edges.push(win.edge);
                return Some(Self { cost: plan.cost + win.cost, ..plan });
            }
            let (edge, cost) = edges.find_map(|&edge| Some((edge, follow(graph, edge, &mut key)?)))?;
            plan.edges.push(edge);
            plan.cost += cost;
        }
        None
    }
}

/// Sets `key` to the child that an edge of the expanded state leads to, and returns the edge's cost. Returns `None` if
/// there is no such child, or if it is won or a dead end.
fn follow(graph: &mut dyn Graph, edge: Edge, key: &mut Vec<u8>) -> Option<u32> {
    let index = graph.children().iter().position(|child| child.edge == edge && !child.is_won)?;
    let mut next = Vec::new();
    graph.evaluate(index, Mode::Admissible, u32::MAX, &mut next)?;
    *key = next;
    Some(graph.children()[index].cost)
}
