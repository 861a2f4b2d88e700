//! The maker's search, whose answer is defined: of all shortest wins, the first in the order n, e, s, w, wait.
//!
//! It is A* that keeps for each state the first of its shortest ways, and finishes the last bound instead of stopping
//! at a win. It is slower than the prover, and kept apart so that the prover is free to change: recipes depend on how
//! many states this stores.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use hashbrown::HashMap;

use crate::games::words::Move;
use crate::games::words::solve::engine::{Graph, Outlook};
use crate::search::{Found, Meter};

/// How many expansions pass between readings of the clock.
const CLOCK_PERIOD: usize = 64;

#[derive(Clone, Default)]
struct Node {
    key: Range<usize>,
    moves: Range<usize>,
    /// The estimate of the moves still needed.
    rest: u32,
    is_superseded: bool,
}

fn precedes(these: &[Move], those: &[Move]) -> bool {
    let numbers = |moves| <[Move]>::iter(moves).map(|&mv| mv as u8);
    these.len().cmp(&those.len()).then_with(|| numbers(these).cmp(numbers(those))).is_lt()
}

pub(in super::super) fn first_shortest(graph: &mut dyn Graph, meter: &Meter) -> Found<Move> {
    let (mut nodes, mut keys, mut ways) = (vec![Node::default()], Vec::new(), Vec::<Move>::new());
    let (mut newest, mut queue) = (HashMap::<u128, usize>::from([(0, 0)]), BinaryHeap::from([Reverse((0, 0, 0))]));
    let (mut best, mut longest, mut way) = (Vec::new(), u32::MAX, Vec::new());
    for expansions in 1.. {
        let Some(Reverse((_, so_far, id))) = queue.pop().filter(|entry| entry.0.0 <= longest) else { break };
        if !meter.affords(newest.len(), 0) || (expansions % CLOCK_PERIOD == 0 && meter.is_stopped()) {
            meter.record(newest.len());
            return Found::Unknown;
        }
        let Node { key, moves, is_superseded: false, .. } = nodes[id].clone() else { continue };
        graph.load(&keys[key]);
        graph.expand(longest - so_far);
        for index in 0..graph.children().len() {
            let child = graph.children()[index];
            let cost = so_far + child.cost;
            let known = newest.get(&child.print).copied().filter(|_| !child.is_won);
            if cost > longest || known.is_some_and(|known| nodes[known].moves.len() < cost as usize) {
                continue;
            }
            let (key_start, is_new) = (keys.len(), known.is_none() && !child.is_won);
            let rest = if is_new { graph.inspect(index, Outlook::Bound, longest - cost, &mut keys) } else { Some(0) };
            let Some(rest) = rest else { continue };
            way.clear();
            way.extend_from_slice(&ways[moves.clone()]);
            graph.spell_out(child.edge, &mut way);
            let mut node = Node {
                key: key_start..keys.len(),
                moves: ways.len()..ways.len() + way.len(),
                rest,
                is_superseded: false,
            };
            match known {
                _ if child.is_won => {
                    if best.is_empty() || precedes(&way, &best) {
                        (best, longest) = (way.clone(), cost);
                    }
                    continue;
                }
                Some(known) if !precedes(&way, &ways[nodes[known].moves.clone()]) => continue,
                Some(known) => {
                    node = Node { moves: node.moves, ..nodes[known].clone() };
                    nodes[known].is_superseded = true;
                }
                None => {}
            }
            ways.extend_from_slice(&way);
            queue.push(Reverse((cost + node.rest, cost, nodes.len())));
            newest.insert(child.print, nodes.len());
            nodes.push(node);
        }
    }
    meter.record(newest.len());
    if best.is_empty() { Found::Unsolvable } else { Found::Solution { moves: best, optimal: true } }
}
