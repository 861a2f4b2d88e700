//! One bit a cell.

use super::{Pos, Size};

/// A grid of one bit a cell. As terrain, a set bit is a wall.
// Cell x of a row is bit x % 64 of its word x / 64. Bits past the width are always clear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid with every bit clear.
    pub fn new(size: Size) -> Self {
        let stride = (size.width as usize).div_ceil(64);
        Self { size, stride, words: vec![0; stride * size.height as usize] }
    }

    /// A grid whose bits are what `bit` gives, asked in reading order.
    pub fn from_fn(size: Size, mut bit: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::new(size);
        size.cells().for_each(|at| grid.set(at, bit(at)));
        grid
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bit of a cell, or `None` outside the grid.
    #[inline]
    pub fn get(&self, at: Pos) -> Option<bool> {
        self.size.contains(at).then(|| self.words[self.word_of(at)] >> (at.x & 63) & 1 == 1)
    }

    /// Whether the bit is set, or the cell is outside the grid.
    #[inline]
    pub fn is_wall(&self, at: Pos) -> bool {
        self.get(at).unwrap_or(true)
    }

    /// Changes the bit of a cell. Outside the grid it does nothing.
    #[inline]
    pub fn set(&mut self, at: Pos, bit: bool) {
        if self.size.contains(at) {
            let (index, shift) = (self.word_of(at), at.x & 63);
            self.words[index] = self.words[index] & !(1 << shift) | u64::from(bit) << shift;
        }
    }

    /// How many bits are set.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline]
    pub(crate) fn row(&self, y: u32) -> &[u64] {
        &self.words[y as usize * self.stride..][..self.stride]
    }

    #[inline]
    fn word_of(&self, at: Pos) -> usize {
        at.y as usize * self.stride + (at.x >> 6) as usize
    }
}
