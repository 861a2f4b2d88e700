//! One bit a cell.

use std::ops::Range;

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

    /// A grid with every bit set: as terrain, solid rock.
    pub fn filled(size: Size) -> Self {
        let mut grid = Self::new(size);
        (0..size.height).for_each(|y| grid.set_span(y, 0..size.width, true));
        grid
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

    /// The words of a row: cell x is bit x % 64 of word x / 64.
    #[inline]
    pub fn row(&self, y: u32) -> &[u64] {
        &self.words[y as usize * self.stride..][..self.stride]
    }

    /// Replaces a row with `words`, laid out as [`row`](Self::row) gives them. Bits past the width are dropped.
    pub fn set_row(&mut self, y: u32, words: impl IntoIterator<Item = u64>) {
        let (padding, row) = (Self::padding(self.size.width), self.row_mut(y));
        row.iter_mut().zip(words.into_iter().chain(std::iter::repeat(0))).for_each(|(word, new)| *word = new);
        row.last_mut().into_iter().for_each(|last| *last &= !padding);
    }

    #[inline]
    fn row_mut(&mut self, y: u32) -> &mut [u64] {
        &mut self.words[y as usize * self.stride..][..self.stride]
    }

    /// All the rows, one after another. The caller leaves the bits past the width clear.
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The number of words in a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// The bits of a row's last word that lie past the width.
    #[inline]
    pub(crate) fn padding(width: u32) -> u64 {
        !(u64::MAX >> (width.wrapping_neg() & 63))
    }

    /// Changes some cells of a row, all of which are inside.
    #[inline]
    pub(crate) fn set_span(&mut self, y: u32, columns: Range<u32>, bit: bool) {
        let (row, mut x) = (self.row_mut(y), columns.start);
        while x < columns.end {
            let length = (64 - x % 64).min(columns.end - x);
            let (word, mask) = (&mut row[x as usize / 64], u64::MAX >> (64 - length) << (x % 64));
            *word = if bit { *word | mask } else { *word & !mask };
            x += length;
        }
    }

    /// The first column from `from` whose bit in row `y` is `bit`, or else the width.
    #[inline]
    pub(crate) fn next_in_row(&self, y: u32, from: u32, bit: bool) -> u32 {
        let (flip, mut wanted) = (if bit { 0 } else { u64::MAX }, u64::MAX << (from % 64));
        for (index, word) in self.row(y).iter().enumerate().skip(from as usize / 64) {
            let found = (word ^ flip) & wanted;
            if found != 0 {
                return (index as u32 * 64 + found.trailing_zeros()).min(self.size.width);
            }
            wanted = u64::MAX;
        }
        self.size.width
    }

    #[inline]
    fn word_of(&self, at: Pos) -> usize {
        at.y as usize * self.stride + (at.x >> 6) as usize
    }
}
