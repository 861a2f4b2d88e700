//! Moves things about in a scattered world, to make it likely to pass. A search then decides.

use super::CELLS_PER_CHECK;
use super::scatter::World;
use crate::robots::board::{Board, Cell, Tile};
use crate::robots::{Move, Robots};
use gridwright_core::game::{Rules, Silent};
use gridwright_core::grid::{Flood, Random, shuffle_unless_stopped};
use gridwright_core::{Control, Result};

const UNREACHED: u32 = u32::MAX;
/// The work that one try may spend on moving obstacles, and on following auto mode.
const LENGTHENING_WORK: u64 = 10_000_000;
const FOLLOWING_WORK: u64 = 2_000_000;

pub(super) fn arrange(
    world: &mut World,
    min_moves: u32,
    auto_wins: bool,
    mut random: Random,
    work: &mut u64,
    control: &Control,
) -> Result<()> {
    lengthen(world, min_moves, &mut random, work, control)?;
    place_team(world, min_moves, &mut random, control)?;
    *work += 2 * world.level.board.len() as u64;
    if auto_wins { move_destination_onto_route(world, min_moves, &mut random, work, control) } else { Ok(()) }
}

/// The steps from the nearest of `sources` to each cell, entering no obstacle and nothing that is `barred`.
fn distances(board: &Board, sources: &[Cell], barred: Tile, control: &Control) -> Result<Vec<u32>> {
    let mut flood = Flood::new(board.len());
    let exits = |cell| board.exits(cell as Cell).filter(|&next| board.tile(next) != barred).map(|next| next as usize);
    let sources = sources.iter().map(|&cell| cell as usize);
    flood.try_spread(sources, 0, || control.is_stopped(), exits);
    control.checkpoint().map(|()| flood.into_distances())
}

/// Moves the destination and the scattered obstacles, one at a time, until the whole team can start far enough away.
/// A move stays unless it shortens the walks, the long ones counting most.
fn lengthen(world: &mut World, min_moves: u32, random: &mut Random, work: &mut u64, control: &Control) -> Result<()> {
    let (robots, board) = (world.level.team.len(), &mut world.level.board);
    let measure = |board: &Board, destination| {
        let steps = distances(board, &[destination], Tile::Obstacle, control)?;
        let walks = || board.all(Tile::Empty).map(|cell| steps[cell as usize]).filter(|&steps| steps != UNREACHED);
        let length: u128 = walks().map(|steps| u128::from(steps).pow(3)).sum();
        control.checkpoint().map(|()| (length, walks().filter(|&steps| steps >= min_moves).count() >= robots))
    };
    if min_moves <= 1 {
        return Ok(());
    }
    let mut empty: Vec<Cell> = board.all(Tile::Empty).collect();
    let (mut length, mut is_enough) = measure(board, world.destination)?;
    let chances = (LENGTHENING_WORK / board.len() as u64).min(16 + 1000 * world.obstacles.len() as u64);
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
        match measure(board, destination)? {
            better if better.0 >= length => (length, is_enough) = better,
            _ => _ = shift(board),
        }
    }
    Ok(())
}

/// Starts the team far from the destination, as far as there is room, and the first robot where it can walk there in time.
fn place_team(world: &mut World, min_moves: u32, random: &mut Random, control: &Control) -> Result<()> {
    let Robots { board, team, period, .. } = &mut world.level;
    let direct = distances(board, &[world.destination], Tile::Obstacle, control)?;
    let safe = distances(board, &[world.destination], Tile::Hole, control)?;
    let mut cells: Vec<Cell> = board.all(Tile::Empty).collect();
    shuffle_unless_stopped(&mut cells, random, control)?;
    // Those far enough away, then those cut off, then the near ones.
    let mut groups: [Vec<Cell>; 3] = Default::default();
    for chunk in cells.chunks(CELLS_PER_CHECK) {
        control.checkpoint()?;
        for (&cell, steps) in chunk.iter().map(|cell| (cell, direct[*cell as usize])) {
            groups[if steps < min_moves { 2 } else { usize::from(steps == UNREACHED) }].push(cell);
        }
    }
    let mut cells = groups.concat();
    let in_time = |steps: &[u32]| {
        cells.iter().position(|&cell| direct[cell as usize] >= min_moves && steps[cell as usize] <= *period)
    };
    let first = in_time(&safe).or_else(|| in_time(&direct)).unwrap_or(0);
    cells.swap(0, first);
    team.iter_mut().zip(cells).for_each(|(unit, cell)| unit.cell = cell);
    Ok(())
}

/// Unless auto mode wins already, moves the destination to a cell that a robot crosses, far enough from every start.
fn move_destination_onto_route(
    world: &mut World,
    min_moves: u32,
    random: &mut Random,
    work: &mut u64,
    control: &Control,
) -> Result<()> {
    let level = &mut world.level;
    let starts: Vec<Cell> = level.team.iter().map(|unit| unit.cell).collect();
    let mut from_team = distances(&level.board, &starts, Tile::Obstacle, control)?;
    let (mut state, mut crossed) = (level.start(), Vec::new());
    for _ in 0..FOLLOWING_WORK / level.team.len() as u64 {
        if !level.step(&mut state, Move::Go, &mut Silent) {
            break;
        }
        *work += level.team.len() as u64;
        for unit in &state.team {
            match level.board.tile(unit.cell) {
                Tile::Destination => return Ok(()),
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
    Ok(())
}
