//! The search of edition 1. The results of everything in this folder are frozen; the parent module says why.
//!
//! It finds, of all shortest wins, the first in the order n, e, s, w, wait. So it is an A* that keeps for each state the
//! first of its shortest paths, and expands every state with the winning f-value instead of stopping at a win.
//! Core's A* does neither, and would store other states.

pub(crate) mod heuristic;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use self::heuristic::Heuristic;
use crate::words::bounds::analysis::Analysis;
pub(crate) use crate::words::bounds::analysis::Rewriting;
use crate::words::engine::for_size;
use crate::words::engine::state_space::StateSpace;
use crate::words::vocabulary::{Property, Word};
use crate::words::{Move, Words};
use gridwright_core::search::{Found, Meter};
use hashbrown::HashMap;

/// The first shortest win, or a proof that there is none, or `Unknown`. The states stored are recorded in `meter`.
pub(crate) fn shortest_win(level: &Words, rewriting: Rewriting, meter: &Meter) -> Found<Move> {
    let has_win_rule =
        level.rules_in(&level.start).iter().any(|rule| rule.predicate.target == Word::Property(Property::Win));
    if rewriting == Rewriting::Forbidden && !has_win_rule {
        return Found::Unsolvable;
    }
    for_size!(level.size, search)(level, rewriting, meter).unwrap_or(Found::Unknown)
}

/// A path to a state. The ranges are parts of the search's lists of all keys and all moves.
#[derive(Clone, Default)]
struct Node {
    key: Range<usize>,
    moves: Range<usize>,
    estimate: u32,
    /// Whether a better path to the state has been found since.
    is_superseded: bool,
}

/// Whether a path is shorter than another, or as long and earlier in the order of the moves.
fn precedes(these: &[Move], those: &[Move]) -> bool {
    let numbers = |moves| <[Move]>::iter(moves).map(|&mv| mv as u8);
    these.len().cmp(&those.len()).then_with(|| numbers(these).cmp(numbers(those))).is_lt()
}

/// Returns `None` if the meter runs out.
fn search<const N: usize>(level: &Words, rewriting: Rewriting, meter: &Meter) -> Option<Found<Move>> {
    let mut analysis = Analysis::<N>::new(level, &level.start, Rewriting::Allowed, meter)?;
    // With SINK, a tile can complete a rule and sink in one turn: the rule acts, though the set of rules is unchanged.
    if rewriting == Rewriting::Forbidden && analysis.possible.of(Property::Sink) == 0 {
        analysis = Analysis::new(level, &level.start, rewriting, meter)?;
    }
    let mut space = StateSpace::new(analysis.board(&level.start), level.order, analysis.bans.clone());
    let mut heuristic = Heuristic::new(Arc::new(analysis), &level.start, level.order);
    let (mut nodes, mut keys, mut paths) = (vec![Node::default()], Vec::new(), Vec::<Move>::new());
    // The best node of each state, by fingerprint; and the open nodes by f-value, then cost, then age.
    let (mut states, mut open) = (HashMap::<u128, usize>::from([(0, 0)]), BinaryHeap::from([Reverse((0, 0, 0))]));
    let (mut best, mut best_cost, mut path) = (Vec::new(), u32::MAX, Vec::new());
    while let Some(Reverse((_, so_far, id))) = open.pop().filter(|entry| entry.0.0 <= best_cost) {
        if !meter.allows(states.len(), 0) || meter.is_stopped() {
            meter.record_states(states.len());
            return None;
        }
        let Node { key, moves, is_superseded: false, .. } = nodes[id].clone() else { continue };
        space.load(&keys[key]);
        if !space.expand_walks(best_cost - so_far) {
            space.expand_moves(best_cost - so_far);
        }
        let mut children: Vec<_> = space.children.iter().copied().enumerate().collect();
        children.retain(|(_, child)| rewriting == Rewriting::Allowed || !child.changes_rules);
        children.sort_by_key(|(_, child)| (child.cost, child.edge.walk_end(), child.edge.last_move() as u8));
        for (index, child) in children {
            let cost = so_far + child.cost;
            let known = states.get(&child.fingerprint).copied().filter(|_| !child.is_won);
            if cost > best_cost || known.is_some_and(|known| nodes[known].moves.len() < cost as usize) {
                continue;
            }
            let mut node = known.map_or_else(Node::default, |known| nodes[known].clone());
            if known.is_none() && !child.is_won {
                let start = keys.len();
                let estimate =
                    space.evaluate(index, best_cost - cost, &mut keys, |board, tiles| heuristic.estimate(board, tiles));
                let Some(estimate) = estimate else { continue };
                (node.key, node.estimate) = (start..keys.len(), estimate);
            }
            path.clear();
            path.extend_from_slice(&paths[moves.clone()]);
            space.append_moves(child.edge, &mut path);
            if child.is_won {
                if best.is_empty() || precedes(&path, &best) {
                    (best, best_cost) = (path.clone(), cost);
                }
            } else if known.is_none() || precedes(&path, &paths[node.moves]) {
                if let Some(replaced) = states.insert(child.fingerprint, nodes.len()) {
                    nodes[replaced].is_superseded = true;
                }
                open.push(Reverse((cost + node.estimate, cost, nodes.len())));
                nodes.push(Node { moves: paths.len()..paths.len() + path.len(), ..node });
                paths.extend_from_slice(&path);
            }
        }
    }
    meter.record_states(states.len());
    Some(if best.is_empty() { Found::Unsolvable } else { Found::Solution { moves: best, optimal: true } })
}
