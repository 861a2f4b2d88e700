//! A win, as a path through the graph.

use crate::games::words::Move;
use crate::games::words::solve::engine::{Edge, Graph, Outlook};
use crate::search::Meter;

/// The longest run of edges that trimming tries to leave out, and the most edges that it follows in all.
const LONGEST_CUT: usize = 4;
const MAX_TRIMMING: usize = 200_000;

#[derive(Clone)]
pub(in super::super) struct Plan {
    pub(super) edges: Vec<Edge>,
    /// In moves.
    pub(in super::super) cost: u32,
}

impl Plan {
    /// What a plan must cost less than to be better.
    pub(in super::super) fn cost_of(best: &Option<Self>) -> u32 {
        best.as_ref().map_or(u32::MAX, |plan| plan.cost)
    }

    pub(in super::super) fn moves(&self, graph: &mut dyn Graph) -> Vec<Move> {
        let (mut moves, mut key) = (Vec::new(), Vec::new());
        for &edge in &self.edges {
            graph.load(&key);
            graph.spell_out(edge, &mut moves);
            graph.expand(u32::MAX);
            follow(graph, edge, &mut key);
        }
        moves
    }

    /// The same without the detours that it can do without: each short run of edges is left out in turn, and so is
    /// any later edge that is then impossible.
    pub(super) fn trimmed(mut self, graph: &mut dyn Graph, meter: &Meter) -> Self {
        let (mut kept, mut key, mut cost, mut effort) = (0, Vec::new(), 0, 0);
        while kept < self.edges.len() && effort < MAX_TRIMMING && !meter.is_stopped() {
            let mut cuts = (kept + 1..=self.edges.len()).take(LONGEST_CUT);
            let shorter =
                cuts.find_map(|next| Self::attempt(graph, key.clone(), &self.edges[next..], self.cost - cost));
            effort += LONGEST_CUT * (self.edges.len() - kept);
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

    /// Follows those of `edges` that are possible from a state, until it can win for less than `ceiling`.
    fn attempt(graph: &mut dyn Graph, mut key: Vec<u8>, edges: &[Edge], ceiling: u32) -> Option<Self> {
        let (mut plan, mut edges) = (Self { edges: Vec::new(), cost: 0 }, edges.iter());
        loop {
            graph.load(&key);
            graph.expand(ceiling.checked_sub(plan.cost + 1)?);
            if let Some(win) = graph.children().iter().find(|child| child.is_won) {
                plan.edges.push(win.edge);
                return Some(Self { cost: plan.cost + win.cost, ..plan });
            }
            let (edge, cost) = edges.find_map(|&edge| Some((edge, follow(graph, edge, &mut key)?)))?;
            plan.edges.push(edge);
            plan.cost += cost;
        }
    }
}

/// Sets `key` to the child that an edge of the expanded state leads to, and gives the edge's cost. Gives `None` if
/// there is no such child, or if it has won or cannot win.
fn follow(graph: &mut dyn Graph, edge: Edge, key: &mut Vec<u8>) -> Option<u32> {
    let index = graph.children().iter().position(|child| child.edge == edge && !child.is_won)?;
    let mut next = Vec::new();
    graph.inspect(index, Outlook::Bound, u32::MAX, &mut next)?;
    *key = next;
    Some(graph.children()[index].cost)
}
