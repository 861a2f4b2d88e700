//! A whole board that is kept between steps, so that an observation is a copy of some rows.

use std::ops::{Deref, DerefMut};

use crate::grid::{Direction, Pos};

/// The bytes of a whole board, inside a margin of zeros that no view reaches past. The margin is at least one cell wide.
#[derive(Debug)]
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

    /// The first two channels of a cell, with the first in the low byte.
    #[inline]
    pub fn pair(&self, index: usize) -> u16 {
        // Within 32 bits the end cannot overflow, which saves a check.
        let index = index as u32 as usize;
        let pair = &self.bytes[index..index + 2];
        u16::from_le_bytes([pair[0], pair[1]])
    }

    /// Fills `view` with rows of `length` bytes, from this corner.
    #[inline(always)]
    pub(super) fn copy_to(&self, view: &mut [u8], corner: Pos, length: usize) {
        let (from, pitch) = (&self.bytes[self.index(corner)..], self.pitch as usize);
        // The usual windows, of 7, 5 or 9 cells with 3 channels. A known shape is copied with no loop and no `memcpy`.
        if (length, view.len()) == (21, 147) {
            copy_rows(view, &from[..6 * pitch + 21], pitch, 21, 7);
        } else {
            copy_any_rows(view, from, pitch, length);
        }
    }
}

#[inline(never)]
fn copy_any_rows(view: &mut [u8], from: &[u8], pitch: usize, length: usize) {
    match (length, view.len()) {
        (15, 75) => copy_rows(view, from, pitch, 15, 5),
        (27, 243) => copy_rows(view, from, pitch, 27, 9),
        (_, bytes) => copy_rows(view, from, pitch, length, bytes.checked_div(length).unwrap_or(0)),
    }
}

#[inline(always)]
fn copy_rows(view: &mut [u8], from: &[u8], pitch: usize, length: usize, rows: usize) {
    for row in 0..rows {
        view[row * length..][..length].copy_from_slice(&from[row * pitch..row * pitch + length]);
    }
}

impl Clone for Canvas {
    fn clone(&self) -> Self {
        Self { bytes: self.bytes.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.bytes.clone_from(&other.bytes);
        (self.stride, self.pitch, self.origin) = (other.stride, other.pitch, other.origin);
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
