//! Proofs for any dungeon, with things of its own or without.
//!
//! The level is [`reduce`]d to what can matter, and its map to a [`graph`] of regions and sites. On that, a state is
//! [`settle`]d by doing all that is no real choice, and the searches of [`explore`] branch on the choices that are
//! left. They decide the verdict. The searches of [`paths`] then turn it into moves, and look for shorter ones.
//!
//! No shortcut assumes that keys never hurt or that steps cannot be undone. Each is taken only where the [`roles`] of
//! the counters and the search for an [`undo`] prove it safe; where they cannot, every order is tried.

mod analysis;
mod component;
mod coverage;
mod doors;
mod effort;
mod explain;
mod explore;
mod graph;
mod heuristic;
mod lanes;
mod legs;
mod paths;
mod reduce;
mod relaxed;
mod roles;
mod settle;
mod undo;

use gridwright_core::grid::Direction;
use gridwright_core::search::{Aim, Found, Meter, Trap, Unreached};

use crate::dungeon::world::{World, WorldState};
use analysis::Analysis;
use effort::Effort;
pub(super) use explain::{impasse, last_step};
use explore::Explorer;
use graph::Graph;
use paths::Paths;
use reduce::Reduced;
use settle::Question;

/// The one kind of position that this solver does not cover: the goal holds before a step has tested it.
pub(crate) fn covers(world: &World, from: &WorldState) -> bool {
    world.goal.as_ref().is_none_or(|goal| !goal.holds(&from.words))
}

pub(crate) fn solve(world: &World, from: &WorldState, aim: Aim, meter: &Meter) -> Found<Direction> {
    let (level, effort) = (Reduced::new(world, from, true), Effort::full(meter));
    let search = || {
        let graph = Graph::new(&level, meter)?;
        let analysis = Analysis::new(&graph, &effort)?;
        let Some(route) = Explorer::new(&analysis).route(graph.start(), &effort)? else {
            return Some(Found::Unsolvable);
        };
        let paths = Paths::new(&analysis, &effort)?;
        // Some solution comes first, so that there is one to give if the budget runs out during the proof.
        let first = paths.follow(&route, Question::Win, |_| false, &effort).map(|moves| (moves, false));
        let best = (aim == Aim::Best).then(|| paths.shortest_win(&Effort::refinement(meter))).flatten();
        let (moves, optimal) = best.into_iter().chain(first).min_by_key(|(moves, _)| moves.len())?;
        Some(Found::Solution { moves, optimal })
    };
    search().unwrap_or(Found::Unknown)
}

pub(crate) fn find_trap(world: &World, aim: Aim, meter: &Meter) -> Trap<Direction> {
    let (level, effort) = (Reduced::new(world, &world.start_state(), true), Effort::full(meter));
    let search = || {
        let graph = Graph::new(&level, meter)?;
        let analysis = Analysis::new(&graph, &effort)?;
        let mut explorer = Explorer::new(&analysis);
        if !explorer.can_win(graph.start(), &effort)? {
            return Some(Trap::Path(Vec::new()));
        }
        let Some(route) = explorer.any_trap(&effort)? else { return Some(Trap::Absent) };
        let (paths, brief) = (Paths::new(&analysis, &effort)?, Effort::refinement(meter));
        let first =
            paths.follow(&route, Question::Trap, |state| explorer.can_win(state, &brief) == Some(false), &effort);
        let best = (aim == Aim::Best).then(|| paths.shortest_trap(&mut explorer, &Effort::refinement(meter))).flatten();
        let (moves, optimal) =
            best.into_iter().chain(first.map(|moves| (moves, false))).min_by_key(|(moves, _)| moves.len())?;
        Some(if optimal { Trap::Path(moves) } else { Trap::AnyPath(moves) })
    };
    search().unwrap_or(Trap::Unknown)
}

pub(crate) fn unreached(world: &World, meter: &Meter) -> Option<Vec<Unreached>> {
    let describe = |thing: usize| {
        let (floor, at) = world.floors.address(world.things[thing].cells[0]);
        Unreached::new(&world.kind(thing).name, floor, at)
    };
    Some(coverage::unreached(world, meter)?.into_iter().map(describe).collect())
}
