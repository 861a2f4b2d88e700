//! Terrain as text, PBM and PNG.
//!
//! Tiles are written from bands of rows, so a cave that is made as it is written is never held whole.

mod huffman;
mod moving_ai;
mod pbm;
mod png_in;
mod png_out;
mod rows;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Borrow;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

pub(crate) use moving_ai::is_moving_ai;
pub(crate) use text::read_text;
pub use text::write_link_text;

use super::file::{WriteFault, write_whole};
use super::{Format, Scale, picture};
use crate::game::{Look, Scene};
use crate::grid::{BitGrid, Size};
use crate::{Control, Error, Result};
use gridwright_core::terrain::Terrain;

/// The largest terrain that is read from a file.
const MAX_READ: Size = Size::new(1_000_000, 1_000_000);
const MAX_READ_CELLS: u64 = 100_000_000;
/// The largest picture that `--scale` may lead to.
const MAX_SCALED_SIDE: u64 = 1 << 24;
const MAX_SCALED_PIXELS: u64 = 1 << 34;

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

/// `format` is text, PBM or PNG.
pub(crate) fn write(
    ground: &Terrain,
    path: &Path,
    format: Format,
    scale: Option<Scale>,
    control: &Control,
) -> Result<()> {
    let write_grid = |walls: &BitGrid| write_tiles(walls.size(), [Ok(walls)], path, format, scale, control);
    match (ground, format) {
        (Terrain::Tiles(walls), _) => write_grid(walls),
        (Terrain::Links(map), Format::Text) => write_whole(path, |out| write_link_text(map, out, control)),
        (Terrain::Links(map), Format::Png) => {
            let scene = Scene::new(Look::Nodes, Arc::new(Terrain::Links(map.cropped().0)));
            picture::write_png(&scene, path, scale, control)
        }
        (Terrain::Links(_), _) => write_grid(&ground.clone().into_tiles()?),
    }
}

/// Writes text, PBM or PNG from `bands`, whose rows make up `size`. None is asked for until the scale has passed.
pub fn write_tiles(
    size: Size,
    bands: impl IntoIterator<Item = Result<impl Borrow<BitGrid>>>,
    path: &Path,
    format: Format,
    scale: Option<Scale>,
    control: &Control,
) -> Result<()> {
    if format == Format::Text {
        return write_whole(path, |out| write_tile_text(size, bands, out, control));
    }
    let scale = scale.unwrap_or(Scale::ONE);
    let (pixels, mut packer) = (scaled(size, scale)?, rows::Packer::new(size.width, scale.x));
    write_whole(path, |out| {
        let mut each_line = |put: &mut dyn FnMut(&[u8]) -> std::io::Result<()>, bands| {
            rows::for_each(size, bands, control, |row| {
                let line = packer.pack(row);
                (0..scale.y).try_for_each(|_| Ok(control.checkpoint().map(|()| put(line))??))
            })
        };
        if format == Format::Pbm {
            pbm::write_header(pixels, out)?;
            return each_line(&mut |line| out.write_all(line), bands);
        }
        let mut png = png_out::Writer::new(pixels, scale != Scale::ONE, out)?;
        each_line(&mut |line| png.add_line(line), bands)?;
        Ok(png.finish()?)
    })
}

/// Writes `#` and `.` from `bands`, whose rows make up `size`.
pub fn write_tile_text(
    size: Size,
    bands: impl IntoIterator<Item = Result<impl Borrow<BitGrid>>>,
    out: &mut (impl Write + ?Sized),
    control: &Control,
) -> Result<(), WriteFault> {
    let mut line = Vec::new();
    rows::for_each(size, bands, control, |row| {
        text::spell(row, size.width, &mut line);
        Ok(out.write_all(&line)?)
    })
}

fn scaled(size: Size, scale: Scale) -> Result<Size> {
    let (width, height) = (u64::from(size.width) * u64::from(scale.x), u64::from(size.height) * u64::from(scale.y));
    if width.min(height) == 0 {
        return Err(Error::input(format!("a picture cannot be {width}x{height} pixels")));
    }
    if scale != Scale::ONE && (width.max(height) > MAX_SCALED_SIDE || width * height > MAX_SCALED_PIXELS) {
        return Err(Error::input(format!(
            "--scale would make the picture {width}x{height} pixels, and the limits are {MAX_SCALED_SIDE} a side and \
             {MAX_SCALED_PIXELS} in all"
        )));
    }
    Ok(Size::new(width as u32, height as u32))
}
