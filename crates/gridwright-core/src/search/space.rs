//! The graph that a search walks.

use std::hash::Hash;

use crate::game::{Game, Silent, Status};

/// A directed graph with costs, given by its edges out of each node.
pub trait Space {
    type Node: Clone + Eq + Hash;
    /// Enough to turn a path back into moves.
    type Edge: Copy;

    /// Calls `visit` with each edge out of `node`, its cost in moves, and where it leads. Edges that lose are left out.
    fn expand(&self, node: &Self::Node, visit: &mut impl FnMut(Self::Edge, u32, Arrival<Self::Node>));

    /// A bound that the cost of winning from `node` is never under, and that no edge lowers by more than its cost.
    /// `None` is a proof that there is no win from there.
    fn estimate(&self, _node: &Self::Node) -> Option<u32> {
        Some(0)
    }

    fn heap_bytes(&self, _node: &Self::Node) -> usize {
        0
    }
}

/// Where an edge leads.
pub enum Arrival<N> {
    At(N),
    Won,
}

/// A game's own states and moves.
pub struct Plain<'a, G>(pub &'a G);

impl<G: Game> Space for Plain<'_, G> {
    type Node = G::State;
    type Edge = G::Move;

    fn expand(&self, state: &G::State, visit: &mut impl FnMut(G::Move, u32, Arrival<G::State>)) {
        let mut moves = Vec::new();
        self.0.possible_moves(state, &mut moves);
        for mv in moves {
            let mut next = state.clone();
            self.0.step(&mut next, mv, &mut Silent);
            match self.0.status(&next) {
                Status::Playing => visit(mv, 1, Arrival::At(next)),
                Status::Won => visit(mv, 1, Arrival::Won),
                Status::Lost => {}
            }
        }
    }

    fn heap_bytes(&self, state: &G::State) -> usize {
        self.0.state_heap_bytes(state)
    }
}
