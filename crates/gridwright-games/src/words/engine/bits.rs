//! Bitboards, and the flood fills on them. Cell `y * width + x` is bit `cell % 64` of limb `cell / 64`.
//!
//! These floods take a whole layer in a few instructions: 55 ns for a 10x8 board, where core's `Flood` took 570 ns.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use gridwright_core::grid::{Direction, Size};

/// A board of up to this many limbs must be under 64 cells wide, which makes a shift by a row cheaper.
pub(crate) const NARROW_LIMBS: usize = 10;

/// A set of cells: a bitboard of `N` 64-bit limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub(crate) fn single(cell: usize) -> Self {
        Self(from_fn(|limb| u64::from(limb == cell / 64) << (cell % 64)))
    }

    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        self.0.iter().fold(0, |all, limb| all | limb) != 0
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|limb| limb.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |all, (a, b)| all | (a & b)) != 0
    }

    #[inline(always)]
    pub(crate) fn has(&self, cell: usize) -> bool {
        self.0[Self::limb(cell)] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: usize) {
        self.0[Self::limb(cell)] |= 1 << (cell % 64);
    }

    /// Gives whether the cell was there.
    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: usize) -> bool {
        let had = self.has(cell);
        self.0[Self::limb(cell)] &= !(1 << (cell % 64));
        had
    }

    #[inline(always)]
    fn limb(cell: usize) -> usize {
        if N == 1 { 0 } else { cell / 64 }
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<usize> {
        self.0.iter().position(|&limb| limb != 0).map(|limb| limb * 64 + self.0[limb].trailing_zeros() as usize)
    }

    /// The cell, if there is exactly one.
    pub(crate) fn only_cell(&self) -> Option<usize> {
        self.first().filter(|&cell| *self == Self::single(cell))
    }

    /// Moves each cell to the next of `ring` in reading order, and the last to the first. All must be in `ring`.
    pub(crate) fn rotated(self, ring: Self) -> Self {
        let (mut moved, mut was_here) = (Self::EMPTY, false);
        ring.for_each(|cell| {
            if std::mem::replace(&mut was_here, self.has(cell)) {
                moved.insert(cell);
            }
        });
        ring.first().filter(|_| was_here).map_or(moved, |first| moved | Self::single(first))
    }

    /// Visits the cells in reading order.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &limb) in self.0.iter().enumerate() {
            for bit in ones(limb) {
                visit(index * 64 + bit);
            }
        }
    }

    /// Removes and returns a cell that has no other ahead of it in the direction `way`.
    #[inline(always)]
    pub(crate) fn pop_front(&mut self, way: Direction) -> Option<usize> {
        let cell = if matches!(way, Direction::East | Direction::South) {
            let limb = self.0.iter().rposition(|&limb| limb != 0)?;
            limb * 64 + self.0[limb].ilog2() as usize
        } else {
            self.first()?
        };
        self.remove(cell);
        Some(cell)
    }

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        if N <= NARROW_LIMBS {
            return Self(from_fn(|i| self.0[i] << by | if i > 0 { self.0[i - 1] >> (64 - by) } else { 0 }));
        }
        let limb = |i: usize, back: usize| self.0.get(i.wrapping_sub(by / 64 + back)).copied().unwrap_or(0);
        Self(from_fn(|i| limb(i, 0) << (by % 64) | limb(i, 1) >> 1 >> (63 - by % 64)))
    }

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        if N <= NARROW_LIMBS {
            return Self(from_fn(|i| self.0[i] >> by | if i + 1 < N { self.0[i + 1] << (64 - by) } else { 0 }));
        }
        let limb = |i: usize| self.0.get(i + by / 64).copied().unwrap_or(0);
        Self(from_fn(|i| limb(i) >> (by % 64) | limb(i + 1) << 1 << (63 - by % 64)))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for (limb, other) in self.0.iter_mut().zip(&other.0) {
                    *limb = $combine(*limb, *other);
                }
                self
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a: u64, b: u64| a & b);
set_operator!(BitOr, bitor, |a: u64, b: u64| a | b);
set_operator!(Sub, sub, |a: u64, b: u64| a & !b);

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The union of `sets[i]` for each set bit `i` of `chosen`.
pub(crate) fn union<const N: usize>(sets: &[Bits<N>], chosen: u64) -> Bits<N> {
    ones(chosen).fold(Bits::EMPTY, |all, index| all | sets[index])
}

pub(crate) fn union_of_all<const N: usize>(sets: &[Bits<N>]) -> Bits<N> {
    sets.iter().fold(Bits::EMPTY, |all, &set| all | set)
}

/// Flood fill: adds `more(cells)` to `cells` until that adds nothing.
pub(crate) fn flood<const N: usize>(mut cells: Bits<N>, more: impl Fn(Bits<N>) -> Bits<N>) -> Bits<N> {
    loop {
        let added = more(cells) - cells;
        if !added.any() {
            return cells;
        }
        cells |= added;
    }
}

/// The index of a direction among north, east, south and west.
#[inline(always)]
pub(crate) const fn way_index(way: Direction) -> usize {
    way as usize / 2
}

/// The geometry of a board.
#[derive(Clone)]
pub(crate) struct Grid<const N: usize> {
    pub(crate) size: Size,
    pub(crate) all: Bits<N>,
    /// By [`way_index`]: the cells that have a neighbour that way.
    inner: [Bits<N>; 4],
    /// By [`way_index`]: what a step adds to a cell's number.
    strides: [isize; 4],
}

impl<const N: usize> Grid<N> {
    pub(crate) fn new(size: Size) -> Self {
        let (mut all, mut inner) = (Bits::EMPTY, [Bits::EMPTY; 4]);
        for (cell, at) in size.cells().enumerate() {
            all.insert(cell);
            for way in Direction::CARDINAL.into_iter().filter(|&way| size.contains(at.step(way))) {
                inner[way_index(way)].insert(cell);
            }
        }
        Self { size, all, inner, strides: [-(size.width as isize), 1, size.width as isize, -1] }
    }

    #[inline(always)]
    pub(crate) fn next(&self, cell: usize, way: Direction) -> Option<usize> {
        self.inner[way_index(way)].has(cell).then(|| self.step(cell, way))
    }

    /// The neighbour of a cell that is known to have one.
    #[inline(always)]
    pub(crate) fn step(&self, cell: usize, way: Direction) -> usize {
        cell.wrapping_add_signed(self.strides[way_index(way)])
    }

    /// Every cell moved a step. Those that leave the board are lost.
    #[inline(always)]
    pub(crate) fn shift(&self, cells: Bits<N>, way: Direction) -> Bits<N> {
        let (cells, stride) = (cells & self.inner[way_index(way)], self.strides[way_index(way)]);
        let by = if matches!(way, Direction::East | Direction::West) { 1 } else { stride.unsigned_abs() };
        if matches!(way, Direction::East | Direction::South) { cells.shl(by) } else { cells.shr(by) }
    }

    /// The cells beside any of `cells`.
    #[inline]
    pub(crate) fn neighbours(&self, cells: Bits<N>) -> Bits<N> {
        self.shift(cells, Direction::North)
            | self.shift(cells, Direction::East)
            | self.shift(cells, Direction::South)
            | self.shift(cells, Direction::West)
    }

    /// Breadth-first search: `front`, then the cells of `open` that are one step from it, then two steps, and so on.
    #[inline]
    pub(crate) fn layers(&self, mut front: Bits<N>, mut open: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let layer = Some(front).filter(Bits::any)?;
            open -= layer;
            front = self.neighbours(layer) & open;
            Some(layer)
        })
    }
}
