//! The graph that a search explores.

use std::hash::Hash;

use crate::game::{Game, Silent, Status};

/// A directed graph with costs, given by its edges out of each node.
pub trait Space {
    /// A position, or all that matters of one.
    type Node: Clone + Eq + Hash;
    /// Enough to turn a path back into moves.
    type Edge: Copy;

    /// Calls `visit` with each edge out of `node`, its cost in moves, and where it leads. Edges that lose are left out.
    fn expand(&self, node: &Self::Node, visit: &mut impl FnMut(Self::Edge, u32, Successor<Self::Node>));

    /// A lower bound on the cost of winning from `node`. It must be consistent: no edge lowers it by more than its cost.
    /// `None` is a proof that there is no win from there.
    fn heuristic(&self, _node: &Self::Node) -> Option<u32> {
        Some(0)
    }

    /// The heap memory that a node owns, for the memory budget.
    fn heap_bytes(&self, _node: &Self::Node) -> usize {
        0
    }
}

/// Where an edge leads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Successor<N> {
    /// A position that is still being played.
    Node(N),
    /// A win.
    Win,
}

/// A game's own states and moves, each move costing 1.
#[derive(Debug)]
pub struct PlainSpace<'a, G>(pub &'a G);

impl<G: Game> Space for PlainSpace<'_, G> {
    type Node = G::State;
    type Edge = G::Move;

    fn expand(&self, state: &G::State, visit: &mut impl FnMut(G::Move, u32, Successor<G::State>)) {
        let mut moves = Vec::new();
        self.0.possible_moves(state, &mut moves);
        for mv in moves {
            let mut next = state.clone();
            self.0.step(&mut next, mv, &mut Silent);
            match self.0.status(&next) {
                Status::Playing => visit(mv, 1, Successor::Node(next)),
                Status::Won => visit(mv, 1, Successor::Win),
                Status::Lost => {}
            }
        }
    }

    fn heap_bytes(&self, state: &G::State) -> usize {
        self.0.state_heap_bytes(state)
    }
}
