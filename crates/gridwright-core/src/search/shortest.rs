//! The cheapest win: A*, which is Dijkstra's search in a space that has no estimate.

use super::store::Store;
use super::{Aim, Arrival, Found, Meter, Space};

/// How much more than the cost so far the estimate counts when any solution will do.
const HASTE: u32 = 4;

pub fn shortest<S: Space>(space: &S, start: S::Node, aim: Aim, meter: &Meter) -> Found<S::Edge> {
    let weight = if aim == Aim::Any { HASTE } else { 1 };
    let mut store = Store::new(space, meter);
    store.reach(start, 0, 0, None);
    // The cheapest win seen: its cost, and its last node and edge.
    let mut best: Option<(u32, u32, S::Edge)> = None;
    // No win is cheaper than this.
    let mut floor = 1;
    while let Some((id, node, cost, priority)) = store.next() {
        if aim == Aim::Best {
            floor = floor.max(priority);
        }
        if best.is_some_and(|(total, ..)| total <= floor) {
            break;
        }
        space.expand(&node, &mut |edge, length, arrival| {
            let total = cost.saturating_add(length);
            match arrival {
                Arrival::Won if best.is_none_or(|(known, ..)| total < known) => best = Some((total, id, edge)),
                Arrival::Won => {}
                Arrival::At(next) => {
                    if let Some(rest) = space.estimate(&next) {
                        store.reach(next, total, total.saturating_add(rest.saturating_mul(weight)), Some((id, edge)));
                    }
                }
            }
        });
        if aim == Aim::Any && best.is_some() {
            break;
        }
    }
    match best {
        Some((total, id, edge)) => {
            let mut moves = store.path_to(id);
            moves.push(edge);
            Found::Solution { moves, optimal: total <= floor || (aim == Aim::Best && !store.ran_out()) }
        }
        None if store.ran_out() => Found::Unknown,
        None => Found::Unsolvable,
    }
}
