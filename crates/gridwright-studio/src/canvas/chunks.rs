//! A picture of any size, as square textures that are made when they come into sight and dropped when they leave.

use std::collections::HashMap;

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureFilter, TextureHandle, TextureOptions, pos2};
use gridwright::grid::{Pos, Size};
use gridwright_formats::render::pixels::Image;

use super::camera::{View, sides};

const SIDE: u32 = 256;

/// Enlarged pixels stay sharp, and shrunken ones are blended.
pub(super) const SHARP: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    mipmap_mode: Some(TextureFilter::Linear),
    ..TextureOptions::NEAREST
};
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// A block of a picture's pixels.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) corner: Pos,
    pub(crate) size: Size,
}

#[derive(Default)]
pub(crate) struct Chunks {
    textures: HashMap<Pos, TextureHandle>,
    /// What the textures were made for.
    made_for: ([f64; 2], u32),
}

impl Chunks {
    /// Paints the picture of a map of `size` cells that has `density` pixels to a cell. `draw` gives a patch of it,
    /// and may enlarge that in a way that `variant` stands for.
    pub(crate) fn paint(
        &mut self,
        (painter, view): (&Painter, &View),
        size: Size,
        (density, variant): ([f64; 2], u32),
        draw: impl Fn(Patch) -> ColorImage,
    ) {
        let mut kept = std::mem::take(&mut self.textures);
        if std::mem::replace(&mut self.made_for, (density, variant)) != (density, variant) {
            kept.clear();
        }
        let pixels = [0, 1].map(|axis| (sides(size)[axis] * density[axis]).ceil() as u32);
        let [first, last] = [view.rect.min, view.rect.max].map(|point| view.to_map(point));
        let [columns, rows] = [0, 1].map(|axis| {
            let chunk = |spot: f64| spot * density[axis] / f64::from(SIDE);
            chunk(first[axis]) as u32..(chunk(last[axis]).ceil() as u32).min(pixels[axis].div_ceil(SIDE))
        });
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x * SIDE, y * SIDE))) {
            let corner = Pos::new(x as i32, y as i32);
            let size = Size::new(SIDE.min(pixels[0] - x), SIDE.min(pixels[1] - y));
            // A pixel that stands for many cells has no edge to keep sharp.
            let filter = if density[0] < 1.0 { TextureOptions::LINEAR } else { SHARP };
            let made = || painter.ctx().load_texture("map", draw(Patch { corner, size }), filter);
            let texture = kept.remove(&corner).unwrap_or_else(made);
            let place = |x: u32, y: u32| view.to_screen([f64::from(x) / density[0], f64::from(y) / density[1]]);
            let rect = Rect::from_min_max(place(x, y), place(x + size.width, y + size.height));
            painter.image(texture.id(), rect.round_to_pixels(painter.pixels_per_point()), WHOLE, Color32::WHITE);
            self.textures.insert(corner, texture);
        }
    }
}

/// An image of the library's that has no translucent pixels.
pub(super) fn opaque(image: &Image) -> ColorImage {
    let mut converted = ColorImage::filled([image.width as usize, image.height as usize], Color32::BLACK);
    converted.as_raw_mut().copy_from_slice(&image.rgba);
    converted
}

/// At twice the size. Art shown between one and two times its size is shrunk from this, which keeps its pixels even.
pub(super) fn doubled(image: &ColorImage) -> ColorImage {
    let mut pixels = Vec::with_capacity(image.pixels().len() * 4);
    for row in image.pixels().chunks_exact(image.width()) {
        let start = pixels.len();
        row.iter().for_each(|&pixel| pixels.extend_from_slice(&[pixel; 2]));
        pixels.extend_from_within(start..);
    }
    ColorImage::new([image.width() * 2, image.height() * 2], pixels)
}
