//! A block's track: a groove in the rock that ends on a plate.
//!
//! The block plugs the groove, so it can only be pushed onward, and can never be stuck. At each bend a nook of two
//! cells lets the player step round behind it.

use gridwright_core::grid::{Direction, Pos, Random};

use super::board::{BARRIER, Board, FIXED, JAMB, PASSAGE, TAKEN};

/// The lengths of the straight parts. All but the last have room for a nook that touches nothing else.
const SHAPES: [&[i32]; 3] = [&[3, 3, 2], &[3, 2], &[3]];
const MOUTHS_TO_TRY: usize = 60;

pub(super) struct Track {
    pub(super) block: usize,
    pub(super) plate: usize,
}

struct Groove {
    /// The floor from which it is entered.
    mouth: usize,
    /// From the block to the plate, with the nooks in between.
    cells: Vec<usize>,
    /// The floor that has to become its walls.
    lost: Vec<usize>,
}

/// Cuts a track with up to `bends` bends, off one of these cells. The earlier cells are preferred.
pub(super) fn cut(board: &mut Board, floor: &[usize], bends: usize, random: &mut Random) -> Option<Track> {
    let edges =
        floor.iter().filter(|&&cell| board.is_free(cell)).flat_map(|&cell| Direction::CARDINAL.map(|way| (cell, way)));
    let is_facing_rock = |&(cell, way): &(usize, Direction)| {
        board.is_rock(board.step(cell, way, 1)) && board.is_dry(board.step(cell, way, -1))
    };
    let mouths = Vec::from_iter(edges.filter(is_facing_rock).take(4 * MOUTHS_TO_TRY));
    let mut grooves = SHAPES[2 - bends.min(2)..].iter().flat_map(|legs| mouths.iter().map(move |&mouth| (legs, mouth)));
    let flips = random.below(4);
    let in_rock = grooves.find_map(|(legs, (mouth, way))| {
        (0..1 << (legs.len() - 1))
            .filter_map(|turns| groove(board, mouth, way, legs, turns ^ flips))
            .find(|it| it.lost.is_empty())
    });
    // With no rock to spare, it is walled off from the room.
    let in_room = || {
        let mouths = floor.iter().filter(|&&cell| board.is_free(cell)).take(MOUTHS_TO_TRY);
        let grooves = mouths.flat_map(|&cell| Direction::CARDINAL.map(|way| groove(board, cell, way, SHAPES[2], 0)));
        grooves.flatten().min_by_key(|groove| groove.lost.len())
    };
    let Groove { mouth, cells, mut lost } = in_rock.or_else(in_room)?;
    board.flags[mouth] |= TAKEN;
    while !lost.is_empty() {
        let spare = lost.iter().position(|&cell| board.is_spare(cell))?;
        board.fill(lost.swap_remove(spare));
    }
    for &cell in &cells {
        board.dig(cell, board.owner(mouth));
        board.flags[cell] |= BARRIER;
        for beside in board.ring(cell) {
            board.flags[beside] |= if board.is_rock(beside) { FIXED } else { TAKEN };
        }
    }
    Some(Track { block: cells[0], plate: *cells.last()? })
}

/// The bits of `turns` say which bends go left.
fn groove(board: &Board, mouth: usize, mut way: Direction, legs: &[i32], turns: usize) -> Option<Groove> {
    let (front, first_way) = (board.pos(mouth), way);
    let (mut at, mut cells) = (front, Vec::new());
    let mut add = |at: Pos| {
        let cell = board.size.contains(at).then(|| board.cell(at)).filter(|&cell| !board.has(cell, FIXED | JAMB))?;
        cells.push(cell);
        Some(())
    };
    for (leg, &length) in legs.iter().enumerate() {
        if leg > 0 {
            let onward = way.turned(if turns >> (leg - 1) & 1 == 1 { -2 } else { 2 });
            let behind = at.step(onward.opposite());
            add(behind.step(way.opposite())).and(add(behind))?;
            way = onward;
        }
        for _ in 0..length {
            at = at.step(way);
            add(at)?;
        }
    }
    let (dx, dy) = first_way.offset();
    let is_doorstep = |cell: usize| {
        let at = board.pos(cell);
        (at.x - front.x) * dx + (at.y - front.y) * dy == 0 && at.x.abs_diff(front.x) + at.y.abs_diff(front.y) <= 1
    };
    let mut lost = Vec::new();
    for cell in
        cells.iter().flat_map(|&cell| board.ring(cell)).filter(|&cell| !board.is_rock(cell) && !is_doorstep(cell))
    {
        if board.has(cell, FIXED | TAKEN | BARRIER | PASSAGE)
            || board.owner(cell) != board.owner(mouth)
            || legs.len() > 1
        {
            return None;
        } else if !lost.contains(&cell) {
            lost.push(cell);
        }
    }
    Some(Groove { mouth, cells, lost })
}
