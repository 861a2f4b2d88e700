//! The soft-lock check: explore the whole space, then search backward from the wins. What that misses is stuck.

use super::shortest::BestFirst;
use super::{Meter, Space, Successor, Trap};
use crate::grid::Flood;

/// An edge in the list, and again in the index that the backward search makes of it.
const EDGE_BYTES: usize = size_of::<(u32, u32)>() + size_of::<u32>();
/// A node's entry in that index, and in the search itself.
const NODE_BYTES: usize = size_of::<usize>() + Flood::NODE_BYTES;

/// The cheapest path from `start` to a node from which there is no win. It visits every reachable node.
pub fn shortest_trap<S: Space>(space: &S, start: S::Node, meter: &Meter) -> Trap<S::Edge> {
    let (mut search, mut winners, mut edges) = (BestFirst::new(space, start, meter), Vec::new(), Vec::new());
    while let Some((id, cost)) = search.pop() {
        let known = edges.len();
        space.expand(&search.store.node(id).clone(), &mut |edge, length, successor| match successor {
            Successor::Win => winners.push(id as usize),
            Successor::Node(next) => {
                let total = cost.saturating_add(length);
                edges.extend(search.relax(next, total, total, Some((id, edge))).map(|to| (id, to)));
            }
        });
        search.ran_out |= !search.store.charge((edges.len() - known) * EDGE_BYTES + NODE_BYTES);
    }
    if search.ran_out {
        return Trap::Unknown;
    }
    let (store, can_win) = (&search.store, Flood::backward(search.store.count(), winners, &edges));
    let stuck = (0..store.count() as u32).filter(|&id| !can_win.contains(id as usize));
    stuck.min_by_key(|&id| store.cost(id)).map_or(Trap::Absent, |id| Trap::Path(store.path_to(id)))
}
