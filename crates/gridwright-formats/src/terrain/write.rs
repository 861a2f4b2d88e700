//! Writing terrain as text, PBM and PNG.
//!
//! Tiles are written from bands of rows, so a cave that is made as it is written is never held whole.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::sync::Arc;

use gridwright_core::game::{Look, Scene};
use gridwright_core::grid::{BitGrid, Size};
use gridwright_core::terrain::{Terrain, drawing_lines};
use gridwright_core::{Control, Result};

use super::png_out;
use crate::{Format, Scale, picture};

/// The largest picture that a scale may lead to.
const MAX_SCALED_SIDE: u32 = 1 << 24;
const MAX_SCALED_PIXELS: u64 = 1 << 34;

/// The characters for each byte of eight cells.
const CELL_TEXT: [[u8; 8]; 256] = {
    let (mut text, mut cell) = ([[b'.'; 8]; 256], 0);
    while cell < 8 * 256 {
        if (cell / 8) >> (cell % 8) & 1 == 1 {
            text[cell / 8][cell % 8] = b'#';
        }
        cell += 1;
    }
    text
};

/// `format` is text, PBM or PNG.
pub(crate) fn write(
    ground: &Terrain,
    format: Format,
    scale: Option<Scale>,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<()> {
    match (ground, format) {
        (Terrain::Tiles(walls), _) => write_tiles(walls.size(), [Ok(walls)], format, scale, out, control),
        (Terrain::Links(map), Format::Text) => drawing_lines(map, &[]).try_for_each(|line| {
            control.checkpoint()?;
            out.write_all(line.as_bytes())
        }),
        (Terrain::Links(map), Format::Png) => {
            let scene = Scene::new(Look::Nodes, Arc::new(Terrain::Links(map.cropped().0)));
            picture::write_png(&scene, scale, out, control)
        }
        (Terrain::Links(_), _) => write(&Terrain::Tiles(ground.clone().into_tiles()?), format, scale, out, control),
    }
}

/// Writes text, PBM or PNG from `bands`, whose rows make up `size`. None is asked for until the scale is checked.
pub(crate) fn write_tiles(
    size: Size,
    bands: impl IntoIterator<Item = Result<impl Borrow<BitGrid>>>,
    format: Format,
    scale: Option<Scale>,
    out: &mut dyn Write,
    control: &Control,
) -> io::Result<()> {
    if format == Format::Text {
        let mut line = Vec::new();
        return for_each_row(size, bands, control, |row| out.write_all(row_text(row, size.width, &mut line)));
    }
    let scale = scale.unwrap_or(Scale::ONE);
    let is_scaled = scale != Scale::ONE;
    let (max_side, max_pixels) = if is_scaled { (MAX_SCALED_SIDE, MAX_SCALED_PIXELS) } else { (u32::MAX, u64::MAX) };
    let (pixels, mut packer) = (picture::scaled(size, scale, max_side, max_pixels)?, Packer::new(size.width, scale.x));
    let write_lines = |put: &mut dyn FnMut(&[u8]) -> io::Result<()>| {
        for_each_row(size, bands, control, |row| {
            let line = packer.pack(row);
            (0..scale.y).try_for_each(|_| control.checkpoint().map(|()| put(line))?)
        })
    };
    if format == Format::Pbm {
        write!(out, "P4\n{} {}\n", pixels.width, pixels.height)?;
        return write_lines(&mut |line| out.write_all(line));
    }
    let mut png = png_out::Writer::new(pixels, is_scaled, out)?;
    write_lines(&mut |line| png.add_line(line))?;
    png.finish()
}

fn for_each_row(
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

/// A row's text, with its newline, built in `line`.
fn row_text<'a>(row: &[u64], width: u32, line: &'a mut Vec<u8>) -> &'a [u8] {
    line.resize(row.len() * 64, 0);
    for (text, word) in line.as_chunks_mut::<64>().0.iter_mut().zip(row) {
        for (eight, cells) in text.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
            *eight = CELL_TEXT[usize::from(cells)];
        }
    }
    line.truncate(width as usize);
    line.push(b'\n');
    line
}

/// Turns rows into lines of pixels as PBM and PNG pack them: eight to a byte, with the leftmost in the highest bit.
struct Packer {
    width: u32,
    factor: u32,
    line: Vec<u8>,
}

impl Packer {
    /// Each cell is `factor` pixels wide.
    fn new(width: u32, factor: u32) -> Self {
        Self { width, factor, line: Vec::new() }
    }

    /// A set bit is a wall.
    fn pack(&mut self, row: &[u64]) -> &[u8] {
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
