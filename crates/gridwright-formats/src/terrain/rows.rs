//! Rows of tiles on their way to a file.

use std::borrow::Borrow;

use crate::grid::{BitGrid, Size};
use crate::{Control, Result};

/// Hands each row of the bands to `put`.
pub(super) fn for_each(
    size: Size,
    bands: impl IntoIterator<Item = Result<impl Borrow<BitGrid>>>,
    control: &Control,
    mut put: impl FnMut(&[u64]) -> io::Result<()>,
) -> io::Result<()> {
    for band in bands {
        let band = band?;
        let band: &BitGrid = band.borrow();
        // A stream counts its own progress. A map that came whole is finished, and writing it is the work now.
        let is_whole = band.size() == size;
        if is_whole {
            control.begin(size.height.into());
        }
        for y in 0..band.size().height {
            control.checkpoint()?;
            put(band.row(y))?;
            if is_whole {
                control.advance(1);
            }
        }
    }
    Ok(())
}

/// Turns rows into lines of pixels as PBM and PNG pack them: eight to a byte, with the leftmost in the highest bit.
pub(super) struct Packer {
    width: u32,
    factor: u32,
    line: Vec<u8>,
}

impl Packer {
    /// Each cell is `factor` pixels wide.
    pub(super) fn new(width: u32, factor: u32) -> Self {
        Self { width, factor, line: Vec::new() }
    }

    /// A set bit is a wall.
    pub(super) fn pack(&mut self, row: &[u64]) -> &[u8] {
        let (width, factor) = (self.width as usize, self.factor as usize);
        self.line.clear();
        if factor == 1 {
            self.line.resize(row.len() * 8, 0);
            for (bytes, word) in self.line.as_chunks_mut().0.iter_mut().zip(row) {
                *bytes = word.reverse_bits().to_be_bytes();
            }
        } else {
            let (mut bits, mut count) = (0u64, 0);
            for x in 0..width {
                let (pixels, mut left) = ((row[x / 64] >> (x % 64) & 1).wrapping_neg(), factor);
                while left > 0 {
                    let taken = left.min(32);
                    (bits, count, left) = (bits << taken | pixels >> (64 - taken), count + taken, left - taken);
                    if count >= 32 {
                        count -= 32;
                        self.line.extend(((bits >> count) as u32).to_be_bytes());
                    }
                }
            }
            self.line.extend(((bits << (32 - count)) as u32).to_be_bytes());
        }
        &self.line[..(width * factor).div_ceil(8)]
    }
}
