//! One floor while it is being built: the chamber that owns each cell, and what may still be done to the cell.
//!
//! Dry cells of different zones never touch, not even at a corner. Only a barrier stands between two zones.

use gridwright_core::Control;
use gridwright_core::grid::{BitGrid, Direction, Pos, Size};
use gridwright_core::rooms::Rooms;

/// The owner of a cell that is not floor.
pub(super) const ROCK: u32 = u32::MAX;

/// Rock stays rock, and floor stays floor.
pub(super) const FIXED: u8 = 1;
/// Rock at the side of a door.
pub(super) const JAMB: u8 = 2;
/// Floor that holds a thing or must stay clear.
pub(super) const TAKEN: u8 = 4;
/// Floor that was dug to join two chambers.
pub(super) const PASSAGE: u8 = 8;
/// Floor that cannot simply be walked over: a door, a lake, a chest or a block's track.
pub(super) const BARRIER: u8 = 16;
/// Part of one of the user's rooms.
pub(super) const STAMPED: u8 = 32;
/// Part of the lake that is growing.
pub(super) const WET: u8 = 64;
/// Floor where two rooms meet.
pub(super) const NECK: u8 = 128;

/// Cells are numbered row by row, with a ring of fixed rock round the map.
#[derive(Clone)]
pub(super) struct Board {
    pub(super) size: Size,
    pub(super) stride: usize,
    pub(super) owners: Vec<u32>,
    pub(super) flags: Vec<u8>,
    /// The zone of each chamber, once there is a plan.
    pub(super) zones: Vec<usize>,
}

impl Board {
    /// All rock, with a rim that stays so.
    pub(super) fn new(size: Size) -> Self {
        let (stride, rows) = (size.width as usize + 2, size.height as usize + 2);
        let mut flags = vec![FIXED; stride * rows];
        for row in flags.chunks_mut(stride).take(rows - 2).skip(2) {
            row.iter_mut().take(stride - 2).skip(2).for_each(|flags| *flags = 0);
        }
        Self { size, stride, owners: vec![ROCK; flags.len()], flags, zones: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.owners.len()
    }

    pub(super) fn cell(&self, at: Pos) -> usize {
        (at.y + 1) as usize * self.stride + (at.x + 1) as usize
    }

    pub(super) fn pos(&self, cell: usize) -> Pos {
        Pos::new((cell % self.stride) as i32 - 1, (cell / self.stride) as i32 - 1)
    }

    /// The cell so many steps away, which must be in the map or its ring.
    pub(super) fn step(&self, cell: usize, way: Direction, steps: isize) -> usize {
        let (dx, dy) = way.offset();
        cell.wrapping_add_signed((dy as isize * self.stride as isize + dx as isize) * steps)
    }

    /// North, east, south and west.
    pub(super) fn sides(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell + 1, cell + self.stride, cell - 1]
    }

    /// Clockwise from north.
    pub(super) fn ring(&self, cell: usize) -> [usize; 8] {
        let (above, below) = (cell - self.stride, cell + self.stride);
        [above, above + 1, cell + 1, below + 1, below, below - 1, cell - 1, above - 1]
    }

    /// The cells of the map within this many king's moves.
    pub(super) fn square(&self, centre: usize, radius: i32) -> impl Iterator<Item = usize> + use<> {
        let (at, stride) = (self.pos(centre), self.stride);
        let span = |middle: i32, length: u32| {
            (middle - radius).max(0) as usize + 1..=(middle + radius).min(length as i32 - 1) as usize + 1
        };
        let columns = span(at.x, self.size.width);
        span(at.y, self.size.height).flat_map(move |row| columns.clone().map(move |column| row * stride + column))
    }

    pub(super) fn floor(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&cell| !self.is_rock(cell))
    }

    pub(super) fn has(&self, cell: usize, flags: u8) -> bool {
        self.flags[cell] & flags != 0
    }

    pub(super) fn is_rock(&self, cell: usize) -> bool {
        self.owners[cell] == ROCK
    }

    pub(super) fn is_dry(&self, cell: usize) -> bool {
        !self.is_rock(cell) && !self.has(cell, BARRIER)
    }

    /// Dry floor on which a thing may be put.
    pub(super) fn is_free(&self, cell: usize) -> bool {
        !self.is_rock(cell) && !self.has(cell, BARRIER | TAKEN)
    }

    /// The chamber of a floor cell.
    pub(super) fn owner(&self, cell: usize) -> usize {
        self.owners[cell] as usize
    }

    /// The zone of a floor cell.
    pub(super) fn zone(&self, cell: usize) -> usize {
        self.zones[self.owner(cell)]
    }

    /// Whether the cell is dry floor of this zone, or rock that may be dug for it.
    pub(super) fn suits(&self, cell: usize, zone: usize) -> bool {
        let is_foreign = |beside: usize| self.is_dry(beside) && self.zone(beside) != zone;
        match self.is_rock(cell) {
            true => !self.has(cell, FIXED | JAMB) && !self.ring(cell).into_iter().any(is_foreign),
            false => self.is_dry(cell) && self.zone(cell) == zone,
        }
    }

    /// Makes rock a passage of the chamber.
    pub(super) fn dig(&mut self, cell: usize, chamber: usize) {
        if self.is_rock(cell) {
            self.owners[cell] = chamber as u32;
            self.flags[cell] |= PASSAGE;
        }
    }

    pub(super) fn fill(&mut self, cell: usize) {
        self.owners[cell] = ROCK;
        self.flags[cell] &= FIXED;
    }

    /// Whether the cell is free, and its dry neighbours are joined without it.
    pub(super) fn is_spare(&self, cell: usize) -> bool {
        let dry = self.ring(cell).map(|beside| self.is_dry(beside));
        let ends_arc = |side: &usize| dry[2 * side] && !(dry[2 * side + 1] && dry[(2 * side + 2) % 8]);
        self.is_free(cell) && dry.contains(&true) && (0..4).filter(ends_arc).count() == usize::from(dry != [true; 8])
    }

    /// How many king's moves each cell is from one that is not dry, up to `most`.
    pub(super) fn clearance(&self, most: usize) -> Vec<u8> {
        let is_dry = |(&owner, &flags): (&u32, &u8)| u8::from((owner != ROCK) & (flags & BARRIER == 0));
        let mut clear = Vec::from_iter(self.owners.iter().zip(&self.flags).map(is_dry));
        // Whole passes with no branch, which the compiler does many cells at a time.
        for _ in 1..most {
            let across = Vec::from_iter(clear.array_windows().map(|&[left, here, right]| left.min(here).min(right)));
            let rows = across.iter().zip(&across[self.stride..]).zip(&across[2 * self.stride..]);
            for (clear, ((&above, &here), &below)) in clear[self.stride + 1..].iter_mut().zip(rows) {
                *clear = (*clear).min(1) * (1 + above.min(here).min(below));
            }
        }
        clear
    }

    /// The dry cells of each chamber, passages apart, in reading order.
    pub(super) fn cells_by_chamber(&self, chambers: usize) -> Vec<Vec<usize>> {
        let mut cells = Vec::from_iter((0..chambers).map(|_| Vec::with_capacity(self.len() / chambers)));
        for cell in self.floor().filter(|&cell| !self.has(cell, BARRIER | PASSAGE)) {
            cells[self.owner(cell)].push(cell);
        }
        cells
    }

    /// The rooms that its dry floor will be listed as, unless it is too large to have any.
    pub(super) fn rooms(&self) -> Option<Rooms> {
        Rooms::of_walls(&BitGrid::from_fn(self.size, |at| !self.is_dry(self.cell(at))), &Control::new()).ok()
    }

    pub(super) fn walls(&self) -> BitGrid {
        BitGrid::from_fn(self.size, |at| self.is_rock(self.cell(at)))
    }
}

/// The length of a walk over open floor.
pub(super) fn distance(one: Pos, other: Pos) -> u32 {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}
