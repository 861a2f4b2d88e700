//! A whole board that is kept between steps, so that an observation is a copy of some rows.

use std::ops::{Deref, DerefMut};
use std::slice::Chunks;

use crate::grid::{Direction, Pos};

/// The bytes of a whole board, inside a margin of zeros that no view reaches past. The margin is at least one cell wide.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(super) bytes: Box<[u8]>,
    /// The bytes from one cell to the next, and from one row to the next.
    pub(super) stride: u32,
    pub(super) pitch: u32,
    /// The index of cell `[0, 0]`.
    pub(super) origin: u32,
}

impl Canvas {
    /// The index of a cell's first channel.
    #[inline]
    pub fn index(&self, at: Pos) -> usize {
        (self.origin as i32 + at.y * self.pitch as i32 + at.x * self.stride as i32) as usize
    }

    /// The index of the next cell that way.
    #[inline]
    pub fn ahead(&self, index: usize, way: Direction) -> usize {
        let (dx, dy) = way.offset();
        index.wrapping_add_signed((dy * self.pitch as i32 + dx * self.stride as i32) as isize)
    }

    /// Fills `view` with rows of `length` bytes, from this corner.
    #[inline(always)]
    pub(super) fn copy_to(&self, view: &mut [u8], corner: Pos, length: usize) {
        let rows = self.bytes[self.index(corner)..].chunks(self.pitch as usize);
        // The usual windows, of 5, 7 or 9 cells with 3 channels. A known length saves a call to `memcpy` for each row.
        match length {
            15 => copy_rows(view, rows, 15),
            21 => copy_rows(view, rows, 21),
            27 => copy_rows(view, rows, 27),
            _ => copy_rows(view, rows, length),
        }
    }
}

#[inline(always)]
fn copy_rows(mut view: &mut [u8], mut rows: Chunks<u8>, length: usize) {
    while let Some(to) = view.split_off_mut(..length)
        && let Some(from) = rows.next()
    {
        to.copy_from_slice(&from[..length]);
    }
}

impl Deref for Canvas {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl DerefMut for Canvas {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}
