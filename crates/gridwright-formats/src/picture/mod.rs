//! Scenes as PNG, and lists of moves as GIF.

mod animation;
mod still;
#[cfg(test)]
mod tests;

pub use animation::write_gif;
pub(crate) use still::png_with_alpha;
pub use still::write_png;

use super::Scale;
use crate::error::{Error, Result};
use crate::grid::Size;

/// With no scale given, a picture is enlarged as far as it stays within this size and factor.
const COMFORTABLE: Size = Size::new(1024, 800);
const MAX_OWN_FACTOR: u32 = 4;

fn scale_for(picture: Size, wanted: Option<Scale>) -> Scale {
    let fitting = (COMFORTABLE.width / picture.width.max(1)).min(COMFORTABLE.height / picture.height.max(1));
    let factor = fitting.clamp(1, MAX_OWN_FACTOR);
    wanted.unwrap_or(Scale { x: factor, y: factor })
}

/// The size of the enlarged picture, if that is within the limits.
fn scaled(picture: Size, scale: Scale, most_side: u32, most_pixels: u64) -> Result<Size> {
    let (width, height) =
        (u64::from(picture.width) * u64::from(scale.x), u64::from(picture.height) * u64::from(scale.y));
    if width.min(height) > 0 && width.max(height) <= u64::from(most_side) && width * height <= most_pixels {
        return Ok(Size::new(width as u32, height as u32));
    }
    let advice = if scale == Scale::ONE { "" } else { "; lower --scale" };
    Err(Error::input(format!(
        "the picture would be {width}x{height} pixels, and the limits are 1 to {most_side} a side and {most_pixels} in \
         all{advice}"
    )))
}

/// Appends a row with each of its pixels `factor` times.
fn extend_widened(out: &mut Vec<u8>, row: &[u8], factor: u32) {
    if factor == 1 {
        out.extend_from_slice(row);
    } else {
        out.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, factor as usize)));
    }
}
