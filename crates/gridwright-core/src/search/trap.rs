//! The soft-lock check: walk the whole space, then walk back from the wins. What is not met on the way back is stuck.

use super::store::Store;
use super::{Arrival, Meter, Space, Trap};

/// The cheapest path to a node from which there is no win.
pub fn shortest_trap<S: Space>(space: &S, start: S::Node, meter: &Meter) -> Trap<S::Edge> {
    let mut store = Store::new(space, meter);
    store.reach(start, 0, 0, None);
    let mut winners = Vec::new();
    // Each edge as (to, from).
    let mut edges: Vec<(u32, u32)> = Vec::new();
    while let Some((id, node, cost, _)) = store.next() {
        let known = edges.len();
        space.expand(&node, &mut |edge, length, arrival| match arrival {
            Arrival::Won => winners.push(id),
            Arrival::At(next) => {
                let total = cost.saturating_add(length);
                edges.extend(store.reach(next, total, total, Some((id, edge))).map(|to| (to, id)));
            }
        });
        store.charge((edges.len() - known) * 12 + 12);
    }
    if store.ran_out() {
        return Trap::Unknown;
    }
    let can_win = reaching(winners, &edges, store.len());
    let stuck = (0..store.len() as u32).filter(|&id| !can_win[id as usize]);
    stuck.min_by_key(|&id| store.cost(id)).map_or(Trap::Nowhere, |id| Trap::Into(store.path_to(id)))
}

/// For each node, whether it has a path to one of `goals`.
fn reaching(mut goals: Vec<u32>, edges: &[(u32, u32)], nodes: usize) -> Vec<bool> {
    // A counting sort by target: the sources of node n end up in sources[starts[n]..starts[n + 1]].
    let mut starts = vec![0usize; nodes + 1];
    edges.iter().for_each(|&(to, _)| starts[to as usize] += 1);
    (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
    let mut sources = vec![0; edges.len()];
    for &(to, from) in edges {
        starts[to as usize] -= 1;
        sources[starts[to as usize]] = from;
    }
    let mut reached = vec![false; nodes];
    goals.iter().for_each(|&id| reached[id as usize] = true);
    while let Some(id) = goals.pop() {
        let before = &sources[starts[id as usize]..starts[id as usize + 1]];
        goals.extend(before.iter().filter(|&&from| !std::mem::replace(&mut reached[from as usize], true)));
    }
    reached
}
