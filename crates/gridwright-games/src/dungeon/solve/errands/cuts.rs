//! Stairs at which a search may forget all that went before, so that a world costs the sum of its floors.

use foldhash::HashMap;

use super::graph::Graph;
use super::model::{BARE, Sort};
use super::set::Set;

/// The stairs that are the one way down from the start's floor and those above, when nothing that might have been left
/// undone up there is of use below. All who go down are then alike, and none need come back. Each comes with the errands above it.
pub(super) fn cuts(graph: &Graph) -> HashMap<usize, Set> {
    let model = graph.model;
    let cells =
        || (0..model.ground.len()).filter(|&cell| model.ground[cell] > BARE).map(|cell| (cell, model.sort(cell)));
    let things = Vec::from_iter(cells().take(if model.world.floors.list.len() > 1 { usize::MAX } else { 0 }));
    let cut = |floor: usize| {
        let is_above = |cell: usize| model.floor(cell) <= floor;
        let crossing = |&(cell, sort): &(usize, Sort)| match sort {
            Sort::Stairs(to) if is_above(cell) != is_above(to) => Some([cell, to]),
            _ => None,
        };
        let (down, landing) = match Vec::from_iter(things.iter().filter_map(crossing))[..] {
            [[down, landing], back] if back == [landing, down] => (down, landing),
            _ => return None,
        };
        let above = Set::from_iter((0..model.errands.len()).filter(|&errand| is_above(model.errands[errand])));
        let unsure = above.without(&graph.musts[graph.node(landing)].without(&model.plates()));
        let is_settled = |&(cell, sort): &(usize, Sort)| match sort {
            Sort::Exit => !is_above(cell),
            Sort::Door(lock) if !is_above(cell) => {
                let lock = &model.locks[lock];
                let is_used_up = |&currency: &usize| {
                    let currency = &model.currencies[currency];
                    let doors = currency.doors.and(&above);
                    doors.and(&unsure).len() == 0 && currency.held + currency.keys.and(&above).len() == doors.len()
                };
                let is_needless = lock.latch.is_some_and(|latch| !graph.useful.has(latch));
                is_needless
                    || (lock.takes.iter().all(is_used_up)
                        && lock.clauses.iter().all(|(among, _)| among.and(&unsure).len() == 0))
            }
            _ => true,
        };
        things.iter().all(is_settled).then_some((down, above))
    };
    (model.floor(model.start)..model.world.floors.list.len() - 1).filter_map(cut).collect()
}
