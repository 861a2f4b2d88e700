//! Sets of cells as bits, in reading order.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::grid::{Direction, Size};

/// Boards of up to this many limbs are narrower than a limb, which makes a shift by a row cheaper.
pub(super) const NARROW_LIMBS: usize = 6;

/// A set of cells, in `N` limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(super) const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub(super) fn only(cell: usize) -> Self {
        Self(from_fn(|limb| u64::from(limb == cell / 64) << (cell % 64)))
    }

    #[inline(always)]
    pub(super) fn any(&self) -> bool {
        self.0.iter().fold(0, |all, limb| all | limb) != 0
    }

    #[inline(always)]
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |all, (a, b)| all | (a & b)) != 0
    }

    #[inline(always)]
    pub(super) fn has(&self, cell: usize) -> bool {
        self.0[Self::limb(cell)] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, cell: usize) {
        self.0[Self::limb(cell)] |= 1 << (cell % 64);
    }

    /// Gives whether the cell was there.
    #[inline(always)]
    pub(super) fn remove(&mut self, cell: usize) -> bool {
        let had = self.has(cell);
        self.0[Self::limb(cell)] &= !(1 << (cell % 64));
        had
    }

    #[inline(always)]
    fn limb(cell: usize) -> usize {
        if N == 1 { 0 } else { cell / 64 }
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<usize> {
        self.0.iter().position(|&limb| limb != 0).map(|limb| limb * 64 + self.0[limb].trailing_zeros() as usize)
    }

    /// The cell, if there is exactly one.
    pub(super) fn sole(&self) -> Option<usize> {
        self.first().filter(|&cell| *self == Self::only(cell))
    }

    /// Visits the cells in reading order.
    #[inline(always)]
    pub(super) fn each(&self, mut visit: impl FnMut(usize)) {
        for (index, &limb) in self.0.iter().enumerate() {
            for bit in members(limb) {
                visit(index * 64 + bit);
            }
        }
    }

    /// Removes the cell that comes first in its line when looking against `way`.
    #[inline(always)]
    pub(super) fn pop_front(&mut self, way: Direction) -> Option<usize> {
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
    fn later(self, by: usize) -> Self {
        if N <= NARROW_LIMBS {
            return Self(from_fn(|i| self.0[i] << by | if i > 0 { self.0[i - 1] >> (64 - by) } else { 0 }));
        }
        let limb = |i: usize, back: usize| self.0.get(i.wrapping_sub(by / 64 + back)).copied().unwrap_or(0);
        Self(from_fn(|i| limb(i, 0) << (by % 64) | limb(i, 1) >> 1 >> (63 - by % 64)))
    }

    #[inline(always)]
    fn earlier(self, by: usize) -> Self {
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

/// The places of the set bits, lowest first.
#[inline(always)]
pub(in super::super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The union of the sets that `chosen` has the places of.
pub(super) fn union<const N: usize>(sets: &[Bits<N>], chosen: u64) -> Bits<N> {
    members(chosen).fold(Bits::EMPTY, |all, index| all | sets[index])
}

pub(super) fn union_of_all<const N: usize>(sets: &[Bits<N>]) -> Bits<N> {
    sets.iter().fold(Bits::EMPTY, |all, &set| all | set)
}

/// The place of a direction among north, east, south and west.
#[inline(always)]
pub(super) const fn quarter(way: Direction) -> usize {
    way as usize / 2
}

/// The shape of a board.
#[derive(Clone)]
pub(super) struct Grid<const N: usize> {
    pub(super) size: Size,
    pub(super) all: Bits<N>,
    /// By quarter: the cells that have a neighbour that way.
    inner: [Bits<N>; 4],
    /// By quarter: what a step adds to a cell's number.
    strides: [isize; 4],
}

impl<const N: usize> Grid<N> {
    pub(super) fn new(size: Size) -> Self {
        let (mut all, mut inner) = (Bits::EMPTY, [Bits::EMPTY; 4]);
        for (cell, at) in size.cells().enumerate() {
            all.insert(cell);
            for way in Direction::CARDINAL.into_iter().filter(|&way| size.contains(at.step(way))) {
                inner[quarter(way)].insert(cell);
            }
        }
        Self { size, all, inner, strides: [-(size.width as isize), 1, size.width as isize, -1] }
    }

    #[inline(always)]
    pub(super) fn next(&self, cell: usize, way: Direction) -> Option<usize> {
        self.inner[quarter(way)].has(cell).then(|| self.beside(cell, way))
    }

    /// The neighbour of a cell that is known to have one.
    #[inline(always)]
    pub(super) fn beside(&self, cell: usize, way: Direction) -> usize {
        cell.wrapping_add_signed(self.strides[quarter(way)])
    }

    /// Every cell moved a step. Those that leave the board are lost.
    #[inline]
    pub(super) fn shift(&self, cells: Bits<N>, way: Direction) -> Bits<N> {
        let (cells, stride) = (cells & self.inner[quarter(way)], self.strides[quarter(way)]);
        let by = if matches!(way, Direction::East | Direction::West) { 1 } else { stride.unsigned_abs() };
        if matches!(way, Direction::East | Direction::South) { cells.later(by) } else { cells.earlier(by) }
    }

    /// The cells beside any of `cells`.
    #[inline]
    pub(super) fn around(&self, cells: Bits<N>) -> Bits<N> {
        self.shift(cells, Direction::North)
            | self.shift(cells, Direction::East)
            | self.shift(cells, Direction::South)
            | self.shift(cells, Direction::West)
    }
}
