//! Scenes as PNG, and lists of moves as GIF.

mod animation;
mod still;
#[cfg(test)]
mod tests;

pub(crate) use animation::write_gif;
pub(crate) use still::{png_with_alpha, write_png, write_skinned_png};

use gridwright_core::error::{Error, Result};
use gridwright_core::grid::Size;

use super::Scale;

/// With no scale given, a picture is enlarged as far as it stays within this size and factor.
const MAX_DEFAULT_SIZE: Size = Size::new(1024, 800);
const MAX_DEFAULT_FACTOR: u32 = 4;

fn scale_for(picture: Size, wanted: Option<Scale>) -> Scale {
    let fitting = (MAX_DEFAULT_SIZE.width / picture.width.max(1)).min(MAX_DEFAULT_SIZE.height / picture.height.max(1));
    let factor = fitting.clamp(1, MAX_DEFAULT_FACTOR);
    wanted.unwrap_or(Scale { x: factor, y: factor })
}

/// The size of the enlarged picture, if that is within the limits.
pub(crate) fn scaled(picture: Size, scale: Scale, max_side: u32, max_pixels: u64) -> Result<Size> {
    let (width, height) =
        (u64::from(picture.width) * u64::from(scale.x), u64::from(picture.height) * u64::from(scale.y));
    if width.min(height) > 0 && width.max(height) <= u64::from(max_side) && width * height <= max_pixels {
        return Ok(Size::new(width as u32, height as u32));
    }
    let advice = if scale == Scale::ONE { "" } else { "; lower option `scale`" };
    Err(Error::input(format!(
        "the picture would be {width}x{height} pixels, and the limits are 1 to {max_side} a side and {max_pixels} in \
         all{advice}"
    )))
}

/// Appends a row with each of its pixels `factor` times.
fn extend_widened<T: Copy>(out: &mut Vec<T>, row: &[T], factor: u32) {
    if factor == 1 {
        out.extend_from_slice(row);
    } else {
        out.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, factor as usize)));
    }
}
