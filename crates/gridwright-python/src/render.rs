//! A scene as text and as an array of pixels.

use gridwright::game::Scene;
use gridwright::grid::Size;
use gridwright::{Error, Result};
use gridwright_formats::render::cells::{self, Fit, Zoom};
use gridwright_formats::render::pixels::{Drawing, picture_rect};

/// 192 MiB of RGB.
const MAX_PIXELS: u64 = 1 << 26;

/// One floor, with no colour, and a line break after each row.
pub(crate) fn text(scene: &Scene) -> String {
    let zoom = Zoom::choices(scene).into_iter().find(|zoom| zoom.fit == Fit::Legible);
    zoom.map_or_else(String::new, |zoom| cells::draw(scene, zoom, zoom.extent(scene)).text())
}

/// The shape and the bytes of a picture of the player's floor, with room for this many cells.
pub(crate) fn pixels(scene: &Scene, cells: Size) -> Result<([usize; 3], Vec<u8>)> {
    let window = picture_rect(scene.look, cells);
    let size = Size::new(window.width, window.height);
    if size.area() > MAX_PIXELS {
        return Err(Error::input(format!("the picture would be {size} pixels, and the limit is {MAX_PIXELS} in all")));
    }
    let image = Drawing::new(scene).image(window);
    let rgb = Vec::from_iter(image.rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    Ok(([size.height as usize, size.width as usize, 3], rgb.into_flattened()))
}
