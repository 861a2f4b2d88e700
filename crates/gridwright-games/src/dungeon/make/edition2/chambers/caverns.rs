//! Dividing a cave, or the user's own terrain, into chambers that meet at its necks.

use gridwright_core::grid::{BitGrid, Dijkstra, Random};

use super::super::board::{Board, FIXED};
use crate::dungeon::make::noise;

/// About `wanted` chambers grow from the most open cells. They are slow to pass a neck, so they tend to meet in one.
pub(super) fn divide(walls: &BitGrid, wanted: usize, random: &mut Random) -> Board {
    let mut board = Board::new(walls.size());
    for at in walls.size().cells().filter(|&at| !walls.is_wall(at)) {
        let cell = board.cell(at);
        board.owners[cell] = 0;
        board.flags[cell] &= !FIXED;
    }
    let (clear, roughness) = (board.clearance(4), noise::field(board.stride, board.len(), 3, random));
    let mut floor = Vec::from_iter(board.floor());
    random.shuffle(&mut floor);
    floor.sort_by_key(|&cell| 4 - clear[cell]);
    let spacing = ((floor.len() * 2 / 3 / wanted).isqrt() as i32).max(2);

    let (mut search, mut is_near_seed, mut seeds) = (Dijkstra::new(board.len()), vec![false; board.len()], 0);
    // Narrow places get a chamber only where there are too few others, as in a maze.
    for &cell in &floor {
        if !is_near_seed[cell] && (clear[cell] > 1 || seeds < wanted as u32 * 3 / 4) {
            board.square(cell, spacing).for_each(|near| is_near_seed[near] = true);
            (board.owners[cell], seeds) = (seeds, seeds + 1);
            search.offer(cell, 0);
        }
    }
    // A region that no seed reaches is a chamber of its own.
    let mut unreached = floor.iter();
    loop {
        while let Some((cell, cost)) = search.pop() {
            for beside in board.sides(cell).into_iter().filter(|&beside| clear[beside] > 0) {
                let cost = cost + 8 - 2 * u32::from(clear[beside].min(3)) + u32::from(roughness[beside] / 64);
                if cost < search.costs[beside] {
                    board.owners[beside] = board.owners[cell];
                    search.offer(beside, cost);
                }
            }
        }
        let Some(&cell) = unreached.find(|&&cell| search.costs[cell] == u32::MAX) else { return board };
        (board.owners[cell], seeds) = (seeds, seeds + 1);
        search.offer(cell, 0);
    }
}
