//! Walls from a PNG of any colour type and depth, a line at a time.

use std::io::Cursor;

use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::{Error, Result};
use png::{Decoder, DecodingError, Transformations};

use super::check_readable;

/// The first column and row of a pass, and its steps across and down.
type Pass = [u32; 4];

const WHOLE: [Pass; 1] = [[0, 0, 1, 1]];
const ADAM7: [Pass; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub(super) fn read(bytes: &[u8]) -> Result<BitGrid> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = check_readable(Size::new(header.width, header.height))?;
    let passes: &[Pass] = if header.interlaced { &ADAM7 } else { &WHOLE };
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (samples, mut walls) = (reader.output_color_type().0.samples(), BitGrid::new(size));
    for &[left, top, across, down] in passes.iter().filter(|[left, ..]| *left < size.width) {
        for y in (top..size.height).step_by(down as usize) {
            let line = reader.next_row().map_err(damaged)?.ok_or_else(cut_short)?;
            for (pixel, x) in line.data().chunks_exact(samples).zip((left..size.width).step_by(across as usize)) {
                walls.set(Pos::new(x as i32, y as i32), is_dark(pixel));
            }
        }
    }
    // The checksum of the last lines comes after them.
    reader.next_row().map_err(damaged)?;
    Ok(walls)
}

/// Whether a pixel is darker than mid-grey when it is laid on white paper.
fn is_dark(pixel: &[u8]) -> bool {
    let sample = |index: usize| u32::from(pixel[index]);
    // In thousandths, by the weights of ITU-R BT.601.
    let luma = if pixel.len() < 3 { 1000 * sample(0) } else { 299 * sample(0) + 587 * sample(1) + 114 * sample(2) };
    let opacity = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
    2 * (255_000 - luma) * opacity > 255_000 * 255
}

fn damaged(cause: DecodingError) -> Error {
    match cause {
        DecodingError::IoError(_) => cut_short(),
        cause => Error::input(format!("the PNG is damaged: {cause}")),
    }
}

fn cut_short() -> Error {
    Error::input("the PNG is cut short")
}
