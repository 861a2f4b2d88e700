//! Terrain as text, PBM and PNG.

mod huffman;
mod moving_ai;
mod pbm;
mod png_in;
mod png_out;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub(crate) use moving_ai::is_moving_ai;
pub(crate) use text::read_text;
pub(crate) use write::{write, write_tiles};

use gridwright_core::grid::Size;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Error, Result};

/// The largest terrain that is read from a file.
const MAX_READ: Size = Size::new(1_000_000, 1_000_000);
const MAX_READ_CELLS: u64 = 100_000_000;

enum Picture {
    Png,
    Pbm,
    Unsupported(&'static str),
}

impl Picture {
    fn of(bytes: &[u8]) -> Option<Self> {
        let ends_word = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'#';
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'P', b'1' | b'4', next, ..] if ends_word(next) => Self::Pbm,
            [b'P', b'2' | b'5', next, ..] if ends_word(next) => Self::Unsupported("PGM"),
            [b'P', b'3' | b'6', next, ..] if ends_word(next) => Self::Unsupported("PPM"),
            [0xff, 0xd8, 0xff, ..] => Self::Unsupported("JPEG"),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Unsupported("GIF"),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Self::Unsupported("BMP"),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::Unsupported("WebP"),
            [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => Self::Unsupported("TIFF"),
            _ => return None,
        })
    }
}

/// Whether the bytes start as a picture does, also one of a kind that `read_picture` only names and refuses.
pub(crate) fn is_picture(bytes: &[u8]) -> bool {
    Picture::of(bytes).is_some()
}

/// Each pixel is a cell, and a dark one is wall.
pub(crate) fn read_picture(bytes: &[u8]) -> Result<Terrain> {
    match Picture::of(bytes) {
        Some(Picture::Png) => png_in::read(bytes).map(Terrain::Tiles),
        Some(Picture::Pbm) => pbm::read(bytes).map(Terrain::Tiles),
        Some(Picture::Unsupported(kind)) => Err(Error::input(format!("this is a {kind} picture; save it as PNG"))),
        None => Err(Error::input("this is neither a PNG nor a PBM picture")),
    }
}

fn check_readable(size: Size) -> Result<Size> {
    if size.fits(MAX_READ) && size.area() <= MAX_READ_CELLS {
        return Ok(size);
    }
    Err(Error::input(format!(
        "the terrain is {size}; it must be from 1x1 to {MAX_READ}, and at most {MAX_READ_CELLS} cells in all"
    )))
}
