//! A block at the mouth of a dead end with a plate in it, where it can never be stuck. Pushing it home is one errand.

use gridwright_core::game::{Rules, Silent};
use gridwright_core::grid::{Direction, Flood, Pos};

use crate::dungeon::world::{World, WorldState};

const MAX_CELLS: usize = 24;

pub(super) struct Pocket {
    /// The first is where the block begins.
    pub(super) cells: Vec<Pos>,
    pub(super) mouth: Pos,
    /// The plate's counter.
    pub(super) counter: usize,
    /// A shortest way from the mouth back to it that leaves the block on the plate.
    pub(super) moves: Vec<Direction>,
}

impl Pocket {
    /// That of the block which begins on `first`, from a state in which the player is outside it.
    pub(super) fn find(world: &World, from: &WorldState, first: Pos) -> Option<Self> {
        let mut mouths = Direction::CARDINAL.into_iter().map(|way| first.step(way));
        mouths.find_map(|mouth| Self::behind(world, from, first, mouth))
    }

    fn behind(world: &World, from: &WorldState, first: Pos, mouth: Pos) -> Option<Self> {
        let is_bare = |cell: Pos| {
            world.things_at(cell).iter().all(|&thing| world.kind(thing).is_marker && world.kind(thing).gate.is_none())
        };
        (!world.floors.walls.is_wall(mouth) && is_bare(mouth)).then_some(())?;
        let (mut cells, mut next) = (vec![first], 0);
        while let Some(&cell) = cells.get(next) {
            for beside in Direction::CARDINAL.map(|way| cell.step(way)) {
                ((beside != mouth || next == 0) && cells.len() <= MAX_CELLS).then_some(())?;
                if beside != mouth && !world.floors.walls.is_wall(beside) && !cells.contains(&beside) {
                    cells.push(beside);
                }
            }
            next += 1;
        }
        let [plate] = Vec::from_iter(cells.iter().flat_map(|&cell| world.things_at(cell)))[..] else { return None };
        let (counter, [plate]) = (world.kind(*plate).plate?, &world.things[*plate].cells[..]) else { return None };
        let has_one_block = |words: &[u32]| world.blocks(words).filter(|block| cells.contains(block)).count() == 1;
        (has_one_block(&from.words) && !cells.contains(&from.at) && *plate != first).then_some(())?;

        // Every position in it, by the plain rules, nearest first.
        let (mut states, mut edges) = (vec![(WorldState { at: mouth, ..from.clone() }, Vec::new())], Vec::new());
        let is_home = |state: &WorldState| world.block_at(&state.words, *plate).is_some();
        for here in 0.. {
            let Some((state, moves)) = states.get(here).cloned() else { break };
            for way in Direction::CARDINAL {
                let (ahead, mut after) = (state.at.step(way), state.clone());
                if (ahead == mouth || cells.contains(&ahead)) && world.step(&mut after, way, &mut Silent) {
                    (has_one_block(&after.words) && (is_home(&after) || !is_home(&state))).then_some(())?;
                    let there = states.iter().position(|(known, _)| *known == after).unwrap_or(states.len());
                    if there == states.len() {
                        states.push((after, [&moves[..], &[way]].concat()));
                    }
                    edges.push((here as u32, there as u32));
                }
            }
        }
        let done = states.iter().position(|(state, _)| state.at == mouth && is_home(state))?;
        let is_never_stuck = Flood::backward(states.len(), [done], &edges).reached().len() == states.len();
        is_never_stuck.then(|| Self { cells, mouth, counter, moves: states.swap_remove(done).1 })
    }
}
