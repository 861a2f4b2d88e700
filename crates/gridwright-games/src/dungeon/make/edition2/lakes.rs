//! Lakes and other patches, which grow outward from a cell with a wavy edge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwright_core::grid::{Random, mix64};

use super::board::{BARRIER, Board, FIXED, JAMB, TAKEN, WET};
use super::chambers::{Layout, Origin};
use super::passages::Doorway;

/// Offers cells to `take`, the nearest first, until it has taken `count`. A cell may be offered several times.
pub(super) fn spread(
    board: &mut Board,
    first: &[usize],
    count: usize,
    random: &mut Random,
    mut take: impl FnMut(&mut Board, usize) -> bool,
) -> Vec<usize> {
    let (origin, salt) = (board.pos(first[first.len() / 2]), random.next_u64());
    let (wide, tall, slant) = (random.between(3, 6), random.between(3, 6), random.between(-4, 4));
    let rank = |board: &Board, cell: usize| {
        let (dx, dy) = (board.pos(cell).x - origin.x, board.pos(cell).y - origin.y);
        let ripple = 12 + (mix64(salt ^ cell as u64) % 5) as i32;
        Reverse(((wide * dx * dx + tall * dy * dy + slant * dx * dy) * ripple, cell))
    };
    let (mut taken, mut edge) = (Vec::new(), BinaryHeap::from_iter(first.iter().map(|&cell| Reverse((-1, cell)))));
    while let Some(Reverse((_, cell))) = edge.pop().filter(|_| taken.len() < count) {
        if take(board, cell) {
            taken.push(cell);
            edge.extend(board.sides(cell).map(|beside| rank(board, beside)));
        }
    }
    taken
}

/// Floods a doorway and both its shores. The lake eats into the rock, but never cuts a zone in two or joins a third.
/// The middle of each chamber that `is_used` stays dry.
pub(super) fn flood_doorway(
    layout: &mut Layout,
    is_used: &[bool],
    doorway: &Doorway,
    count: usize,
    random: &mut Random,
) -> Vec<usize> {
    let board = &mut layout.board;
    let faces = doorway.faces(board);
    faces.concat().into_iter().for_each(|cell| board.flags[cell] &= if board.has(cell, FIXED) { !0 } else { !TAKEN });
    doorway.jambs.into_iter().for_each(|jamb| board.flags[jamb] &= !JAMB);
    doorway.cells.iter().for_each(|&cell| board.flags[cell] |= WET);
    let zones = faces.map(|face| board.zone(face[0]));
    let first = Vec::from_iter(doorway.cells.iter().flat_map(|&cell| board.sides(cell)));
    flood(layout, is_used, doorway.cells.clone(), &first, zones, count, random)
}

/// A pond within one zone, which leaves the rock alone.
pub(super) fn flood_floor(
    layout: &mut Layout,
    is_used: &[bool],
    cell: usize,
    count: usize,
    random: &mut Random,
) -> Vec<usize> {
    flood(layout, is_used, Vec::new(), &[cell], [layout.board.zone(cell); 2], count, random)
}

fn flood(
    Layout { board, chambers, origin, .. }: &mut Layout,
    is_used: &[bool],
    mut lake: Vec<usize>,
    first: &[usize],
    zones: [usize; 2],
    count: usize,
    random: &mut Random,
) -> Vec<usize> {
    let eats_rock = zones[0] != zones[1] && *origin != Origin::Own;
    let is_shore = |board: &Board, cell: usize| {
        let is_own = || zones.contains(&board.zone(cell)) && !board.has(cell, BARRIER | FIXED);
        board.is_rock(cell) || board.has(cell, WET) || is_own()
    };
    let take = |board: &mut Board, cell: usize| {
        if board.has(cell, FIXED | JAMB | WET) || !board.ring(cell).into_iter().all(|beside| is_shore(board, beside)) {
            return false;
        }
        let ring = board.ring(cell);
        if board.is_rock(cell) {
            let is_open = ring.map(|beside| !board.is_rock(beside));
            let pinches = [1, 3, 5, 7]
                .iter()
                .any(|&corner| is_open[corner] && !is_open[corner - 1] && !is_open[(corner + 1) % 8]);
            let Some(wet) = ring.into_iter().find(|&beside| eats_rock && !pinches && board.has(beside, WET)) else {
                return false;
            };
            board.dig(cell, board.owner(wet));
        } else {
            let centre = chambers[board.owner(cell)].centre;
            let is_reserved = is_used[board.owner(cell)] && (cell == centre || ring.contains(&centre));
            if is_reserved || !board.is_spare(cell) || !is_shore(board, cell) {
                return false;
            }
        }
        board.flags[cell] |= BARRIER | WET;
        true
    };
    lake.extend(spread(board, first, count, random, take));
    // A lone cell of water in a notch of the rock would be a dead end.
    for &cell in lake.iter().rev() {
        board.flags[cell] &= !WET;
        if board.sides(cell).into_iter().filter(|&beside| !board.is_rock(beside)).count() < 2 {
            board.fill(cell);
        }
    }
    lake.retain(|&cell| !board.is_rock(cell));
    lake
}
