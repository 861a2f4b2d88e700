//! Moves things about in a scattered world, to make it likely to pass. The solver still has the last word.

use super::scatter::World;
use crate::game::{Rules, Silent};
use crate::games::robots::board::{Board, Cell, Tile};
use crate::games::robots::{Move, Robots};
use crate::grid::Random;

const UNREACHED: u32 = u32::MAX;
/// The work that one try may spend on moving obstacles, and on following auto mode.
const WORK_OF_LENGTHENING: u64 = 10_000_000;
const WORK_OF_FOLLOWING: u64 = 2_000_000;

pub(super) fn arrange(world: &mut World, min_moves: u32, auto_wins: bool, mut random: Random, work: &mut u64) {
    lengthen(world, min_moves, &mut random, work);
    place_team(world, min_moves, &mut random);
    *work += 2 * world.level.board.len() as u64;
    if auto_wins {
        meet_the_team(world, min_moves, &mut random, work);
    }
}

/// The steps from the nearest of `sources` to each cell, over the tiles that `is_open`.
fn distances(board: &Board, mut queue: Vec<Cell>, is_open: impl Fn(Tile) -> bool) -> Vec<u32> {
    let mut steps = vec![UNREACHED; board.len()];
    queue.iter().for_each(|&cell| steps[cell as usize] = 0);
    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        next += 1;
        for beside in board.exits(cell) {
            if steps[beside as usize] == UNREACHED && is_open(board.tile(beside)) {
                steps[beside as usize] = steps[cell as usize] + 1;
                queue.push(beside);
            }
        }
    }
    steps
}

/// Moves the destination and the scattered obstacles, one at a time, until the whole team can start far enough away.
/// A move stays unless it shortens the walks, the long ones counting most.
fn lengthen(world: &mut World, min_moves: u32, random: &mut Random, work: &mut u64) {
    let (robots, board) = (world.level.team.len(), &mut world.level.board);
    let measure = |board: &Board, destination| {
        let steps = distances(board, vec![destination], |_| true);
        let walks = || board.all(Tile::Empty).map(|cell| steps[cell as usize]).filter(|&steps| steps != UNREACHED);
        let length: u128 = walks().map(|steps| u128::from(steps).pow(3)).sum();
        (length, walks().filter(|&steps| steps >= min_moves).count() >= robots)
    };
    if min_moves <= 1 {
        return;
    }
    let mut empty: Vec<Cell> = board.all(Tile::Empty).collect();
    let (mut length, mut is_enough) = measure(board, world.destination);
    let chances = (WORK_OF_LENGTHENING / board.len() as u64).min(16 + 1000 * world.obstacles.len() as u64);
    for _ in 0..chances {
        if is_enough {
            break;
        }
        *work += board.len() as u64;
        let moves_destination = world.obstacles.is_empty() || random.chance(1, 8);
        let (which, target) = (random.below(world.obstacles.len()), random.below(empty.len()));
        let mut shift = |board: &mut Board| {
            let cell = if moves_destination { &mut world.destination } else { &mut world.obstacles[which] };
            board.set(empty[target], board.tile(*cell));
            board.set(*cell, Tile::Empty);
            std::mem::swap(cell, &mut empty[target]);
            world.destination
        };
        let destination = shift(board);
        match measure(board, destination) {
            better if better.0 >= length => (length, is_enough) = better,
            _ => _ = shift(board),
        }
    }
}

/// Starts the team far from the destination, as far as there is room, and the first robot where it can walk there in time.
fn place_team(world: &mut World, min_moves: u32, random: &mut Random) {
    let Robots { board, team, period, .. } = &mut world.level;
    let direct = distances(board, vec![world.destination], |_| true);
    let safe = distances(board, vec![world.destination], |tile| tile != Tile::Hole);
    let mut cells: Vec<Cell> = board.all(Tile::Empty).collect();
    random.shuffle(&mut cells);
    cells.sort_by_key(|&cell| (direct[cell as usize] < min_moves, direct[cell as usize] == UNREACHED));
    let in_time = |steps: &[u32]| {
        cells.iter().position(|&cell| direct[cell as usize] >= min_moves && steps[cell as usize] <= *period)
    };
    let first = in_time(&safe).or_else(|| in_time(&direct)).unwrap_or(0);
    cells.swap(0, first);
    team.iter_mut().zip(cells).for_each(|(unit, cell)| unit.cell = cell);
}

/// Unless auto mode wins already, moves the destination to a cell that a robot crosses, far enough from every start.
fn meet_the_team(world: &mut World, min_moves: u32, random: &mut Random, work: &mut u64) {
    let level = &mut world.level;
    let mut from_team = distances(&level.board, level.team.iter().map(|unit| unit.cell).collect(), |_| true);
    let (mut state, mut crossed) = (level.start(), Vec::new());
    for _ in 0..WORK_OF_FOLLOWING / level.team.len() as u64 {
        if !level.step(&mut state, Move::Go, &mut Silent) {
            break;
        }
        *work += level.team.len() as u64;
        for unit in &state.team {
            match level.board.tile(unit.cell) {
                Tile::Destination => return,
                // Each cell is noted once.
                Tile::Empty if std::mem::take(&mut from_team[unit.cell as usize]) >= min_moves.max(1) => {
                    crossed.push(unit.cell);
                }
                _ => {}
            }
        }
    }
    if let Some(&cell) = random.pick(&crossed[crossed.len() / 2..]) {
        level.board.set(world.destination, Tile::Empty);
        level.board.set(cell, Tile::Destination);
        world.destination = cell;
    }
}
