//! Rock between the zones of natural terrain, and the tidying of what walls and passages leave behind.

use gridwright_core::grid::{Flood, Random};

use super::Failure;
use super::board::{BARRIER, Board, FIXED, STAMPED, TAKEN};
use super::chambers::{Layout, Origin};
use super::tree::NO_ZONE;
use crate::dungeon::make::noise;

/// Where the noise is above this, a cave's seam is thicker.
const THICK_NOISE: u8 = 150;

/// Walls the zones off from each other, and fills the chambers that are in none. Each chamber stays in one piece.
pub(super) fn separate(layout: &mut Layout, random: &mut Random) -> Result<(), Failure> {
    let Layout { board, chambers, origin, .. } = layout;
    let is_held =
        |board: &Board, cell: usize| board.has(cell, FIXED | STAMPED) || chambers[board.owner(cell)].centre == cell;
    let foreign = |board: &Board, cell: usize| {
        board.ring(cell).into_iter().find(|&beside| !board.is_rock(beside) && board.zone(beside) != board.zone(cell))
    };
    if *origin != Origin::Built {
        let mut seam = Vec::from_iter(board.floor().filter(|&cell| foreign(board, cell).is_some()));
        if *origin == Origin::Cave {
            let bulk = noise::field(board.stride, board.len(), 4, random);
            let beside = seam.iter().flat_map(|&cell| board.sides(cell)).filter(|&cell| bulk[cell] > THICK_NOISE);
            seam.extend(Vec::from_iter(beside));
        }
        // On the user's terrain one side of a seam is enough.
        seam.sort_by_key(|&cell| std::cmp::Reverse((!board.is_rock(cell)).then(|| board.zone(cell))));
        for &cell in &seam {
            if !board.is_rock(cell)
                && !is_held(board, cell)
                && (*origin == Origin::Cave || foreign(board, cell).is_some())
            {
                board.fill(cell);
            }
        }
        if seam.iter().any(|&cell| !board.is_rock(cell) && foreign(board, cell).is_some()) {
            return Err(Failure::Passages);
        }
    }
    for cell in Vec::from_iter(board.floor().filter(|&cell| board.zone(cell) == NO_ZONE)) {
        board.fill(cell);
    }
    if *origin == Origin::Cave {
        let is_cramped =
            |&cell: &usize| board.ring(cell).into_iter().filter(|&beside| board.is_rock(beside)).count() > 4;
        for cell in Vec::from_iter(board.floor().filter(is_cramped).filter(|&cell| !is_held(board, cell))) {
            board.fill(cell);
        }
    }
    rejoin(layout)
}

/// Gives each piece that was cut off from its chamber to a neighbour, or else to the rock.
fn rejoin(Layout { board, chambers, .. }: &mut Layout) -> Result<(), Failure> {
    let centres = chambers.iter().map(|chamber| chamber.centre).filter(|&cell| !board.is_rock(cell));
    let whole = Flood::run(board.len(), centres, |cell| {
        board.sides(cell).map(|beside| if board.owners[beside] == board.owners[cell] { beside } else { cell })
    });
    let mut loose = Vec::from_iter(board.floor().filter(|&cell| !whole.contains(cell) && !board.has(cell, STAMPED)));
    let mut is_joined = Vec::from_iter((0..board.len()).map(|cell| whole.contains(cell)));
    let mut before = usize::MAX;
    while loose.len() < std::mem::replace(&mut before, loose.len()) {
        loose.retain(|&cell| {
            let beside = board.sides(cell).into_iter().find(|&beside| is_joined[beside]);
            beside.into_iter().for_each(|beside| (board.owners[cell], is_joined[cell]) = (board.owners[beside], true));
            beside.is_none()
        });
    }
    if loose.iter().any(|&cell| board.has(cell, FIXED)) {
        return Err(Failure::Passages);
    }
    loose.into_iter().for_each(|cell| board.fill(cell));
    Ok(())
}

/// Leaves no two floor cells that touch only at a corner, but in the user's rooms.
pub(super) fn open_pinches(board: &mut Board) -> Result<(), Failure> {
    let mut pending = Vec::from_iter(board.floor());
    while let Some(cell) = pending.pop() {
        let ring = board.ring(cell);
        for corner in [1, 3, 5, 7] {
            let (across, walls) = (ring[corner], [ring[corner - 1], ring[(corner + 1) % 8]]);
            if board.is_rock(across) || !walls.iter().all(|&wall| board.is_rock(wall)) || board.is_rock(cell) {
                continue;
            }
            let is_spare = |&cell: &usize| board.is_spare(cell) && !board.has(cell, FIXED);
            if let Some(wall) = walls.into_iter().find(|&wall| board.suits(wall, board.zone(cell))) {
                board.dig(wall, board.owner(cell));
                pending.push(wall);
            } else if let Some(spare) = [cell, across].into_iter().find(is_spare) {
                board.fill(spare);
                board.flags[spare] |= FIXED;
            } else if !board.has(cell, STAMPED) {
                return Err(Failure::Passages);
            }
        }
    }
    Ok(())
}

/// Fills every passage that ends in nothing, as far back as `is_kept` allows.
pub(super) fn fill_dead_ends(board: &mut Board, is_kept: impl Fn(usize) -> bool) {
    for first in 0..board.len() {
        let mut cell = first;
        while !board.is_rock(cell) && !board.has(cell, FIXED | TAKEN | BARRIER) {
            let mut open = board.sides(cell).into_iter().filter(|&beside| !board.is_rock(beside));
            let (onward, None) = (open.next(), open.next()) else { break };
            if is_kept(cell) {
                break;
            }
            board.fill(cell);
            cell = onward.unwrap_or(cell);
        }
    }
}
