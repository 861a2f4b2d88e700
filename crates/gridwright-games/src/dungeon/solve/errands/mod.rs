//! A fast solver for dungeons in which nothing is ever undone, as the maker's are.
//!
//! An *errand* is something that is done once and can only help: taking a key, pulling a lever, pushing a block down a
//! groove. Opening a door that uses up a key is one too. A state is then a place and a [`set`] of errands.
//! [`model`] says which levels are of this sort, [`proof`] shows that one is sound, and [`tour`] finds a shortest
//! solution. Whatever they do not settle is left to the general solver.

mod cuts;
mod graph;
mod model;
mod pocket;
mod proof;
mod set;
mod tour;

use gridwright_core::grid::Direction;
use gridwright_core::search::{Aim, Meter};

use crate::dungeon::world::{World, WorldState};
use graph::Graph;
use model::Model;

/// A solution, and whether it is proved the shortest.
pub(crate) fn solve(world: &World, from: &WorldState, aim: Aim, meter: &Meter) -> Option<(Vec<Direction>, bool)> {
    let model = Model::new(world, from, meter)?;
    tour::solve(&Graph::new(&model)?, from, aim, meter)
}

/// A shortest solution, if it is also proved that every position can be won and every thing reached.
pub(crate) fn prove_all(world: &World, meter: &Meter) -> Option<Vec<Direction>> {
    let start = world.start_state();
    let model = Model::new(world, &start, meter)?;
    let graph = Graph::new(&model).filter(|graph| proof::is_sound(graph, meter) && proof::reaches_all(graph))?;
    tour::solve(&graph, &start, Aim::Best, meter).map(|(moves, _)| moves)
}

/// Whether it is proved that every position can be won.
pub(crate) fn is_sound(world: &World, meter: &Meter) -> bool {
    let model = Model::new(world, &world.start_state(), meter);
    model.as_ref().and_then(Graph::new).is_some_and(|graph| proof::is_sound(&graph, meter))
}

/// Whether it is proved that every thing can be reached.
pub(crate) fn reaches_all(world: &World, meter: &Meter) -> bool {
    let model = Model::new(world, &world.start_state(), meter);
    model.as_ref().and_then(Graph::new).is_some_and(|graph| proof::reaches_all(&graph))
}
