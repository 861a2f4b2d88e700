//! Proving that every position can be won, and that every thing can be reached.
//!
//! If every step can be walked back, a player can do all that is open to them from any position. Only the choice of
//! doors to spend keys on is then left, and each choice is tried.

use foldhash::HashSet;
use gridwright_core::grid::Flood;
use gridwright_core::search::Meter;

use super::graph::Graph;
use super::model::Sort;
use super::set::Set;
use crate::dungeon::world::Thing;

/// More sets of opened doors than this are left to the general solver.
const MAX_CHOICES: usize = 256;

/// The nodes that can be reached, and the errands that can be done, without spending a key.
struct Closure {
    done: Set,
    /// Those that were stepped into or against.
    entered: Vec<bool>,
    /// The locks at which a key could be spent next.
    choices: Vec<usize>,
}

fn closure(graph: &Graph, mut done: Set) -> Closure {
    let (model, count) = (graph.model, graph.steps.len());
    let (mut entered, mut is_stood_on, start) = (vec![false; count], vec![false; count], graph.node(model.start));
    (entered[start], is_stood_on[start]) = (graph.sort(start) == Sort::Bare, true);
    let (mut pending, mut barred) = (graph.steps[start].clone(), Vec::new());
    loop {
        let before = done;
        while let Some(step @ [to, end]) = pending.pop() {
            done = match graph.sort(to) {
                Sort::Pickup(errand) | Sort::Switch(errand) => done.with(errand),
                Sort::Door(lock) => match model.open(lock, done) {
                    Some(after) if after == done || model.locks[lock].takes.is_none() => after,
                    _ => {
                        barred.push((step, lock));
                        continue;
                    }
                },
                _ => done,
            };
            entered[to] = true;
            entered[end] |= graph.sort(end) == Sort::Bare;
            if !std::mem::replace(&mut is_stood_on[end], true) {
                pending.extend(&graph.steps[end]);
            }
        }
        if done == before {
            let choices = barred.into_iter().map(|(_, lock)| lock).filter(|&lock| model.open(lock, done).is_some());
            return Closure { done, entered, choices: choices.collect() };
        }
        pending.extend(barred.drain(..).map(|(step, _)| step));
    }
}

/// The nodes on which a player who has done only this much can stand, without doing more.
fn walk(graph: &Graph, from: usize, done: Set, stays_on_floor: bool) -> Flood {
    let done = done.without(&graph.model.plates());
    let is_open = |&&[to, _]: &&[usize; 2]| match graph.sort(to) {
        Sort::Door(lock) => graph.model.open(lock, done) == Some(done),
        Sort::Stairs(_) => !stays_on_floor,
        _ => true,
    };
    Flood::run(graph.steps.len(), [from], |node| graph.steps[node].iter().filter(is_open).map(|&[_, end]| end))
}

/// Whether every step can be walked back, and each plate's door be reached from it before stairs put its block back.
fn is_reversible(graph: &Graph) -> bool {
    let model = graph.model;
    let has_way_back = |(from, [to, end]): (usize, [usize; 2])| {
        let is_two_way = to == end && graph.steps[end].contains(&[from, from]);
        graph.is_terminal(to) || is_two_way || walk(graph, end, graph.musts[from], false).contains(from)
    };
    let is_near_plate = |(from, [to, _]): (usize, [usize; 2])| {
        let Sort::Door(lock) = graph.sort(to) else { return None };
        let pocket = model.locks[lock].clauses.first()?.0.members().find_map(|errand| model.pockets.get(&errand))?;
        let mouth = graph.node(model.cell(pocket.mouth));
        Some((to, walk(graph, mouth, graph.musts[mouth], true).contains(from)))
    };
    let sides =
        Vec::from_iter(graph.all_steps().filter_map(is_near_plate).filter(|_| model.world.floors.list.len() > 1));
    graph.sort(graph.node(model.start)) == Sort::Bare
        && graph.all_steps().all(has_way_back)
        && sides.iter().all(|&(door, _)| sides.contains(&(door, true)))
}

pub(super) fn is_sound(graph: &Graph, meter: &Meter) -> bool {
    let (model, useful) = (graph.model, graph.useful);
    let (mut pending, mut seen) = (vec![Set::EMPTY], HashSet::default());
    while let Some(done) = pending.pop() {
        let Closure { done, entered, choices } = closure(graph, done);
        let latches = choices.into_iter().filter_map(|lock| model.locks[lock].latch);
        let onward = Vec::from_iter(latches.filter(|&latch| useful.has(latch)).map(|latch| done.with(latch)));
        let is_won = (0..entered.len()).any(|node| entered[node] && graph.sort(node) == Sort::Exit);
        if (!is_won && onward.is_empty())
            || seen.len() > MAX_CHOICES * model.world.floors.list.len()
            || meter.is_stopped()
        {
            return false;
        }
        // More keys spent never take a win away.
        pending.extend(onward.into_iter().filter(|&next| !is_won && seen.insert(next)));
    }
    is_reversible(graph)
}

pub(super) fn reaches_all(graph: &Graph) -> bool {
    let (model, mut all) = (graph.model, closure(graph, Set::EMPTY));
    while let Some(latch) = all.choices.first().and_then(|&lock| model.locks[lock].latch) {
        all = closure(graph, all.done.with(latch));
    }
    let is_reached = |Thing { kind, cells }: &Thing| {
        // To land on a thing is not to act on it, and the floor round that cell may lead nowhere.
        let is_landing = |cell: usize| {
            model.sort(cell) == Sort::Bare && (cell == model.start || model.sorts.contains(&Sort::Stairs(cell)))
        };
        let mut cells = cells.iter().map(|&at| model.cell(at));
        (kind.is_marker || !cells.clone().any(is_landing)) && cells.any(|cell| all.entered[graph.node(cell)])
    };
    // A plate is reached with its block.
    model.world.things.iter().filter(|thing| thing.kind.plate.is_none()).all(is_reached) && is_reversible(graph)
}
