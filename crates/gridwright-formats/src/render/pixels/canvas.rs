//! A window of a picture, and the shapes that can be drawn on it. Whatever falls outside the window is cut.

use gridwright_core::game::Rgb;
use gridwright_core::grid::{Pos, Size};

use super::Rect;
use super::palette::{CLEAR, Palette, SHADOW, shaded};
use crate::render::mix;

/// Pixels in full colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Red, green, blue and alpha of each pixel in reading order, not premultiplied.
    pub rgba: Vec<u8>,
}

impl Image {
    pub(crate) fn clear(size: Size) -> Self {
        Self { width: size.width, height: size.height, rgba: vec![0; 4 * size.area() as usize] }
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// Lays a colour over a pixel that is clear or opaque.
    pub(crate) fn blend(&mut self, x: u32, y: u32, over @ [red, green, blue, alpha]: [u8; 4]) {
        let under = &mut self.rgba.as_chunks_mut().0[y as usize * self.width as usize + x as usize];
        if alpha == u8::MAX || under[3] == 0 {
            *under = over;
        } else if alpha > 0 {
            let Rgb(red, green, blue) = mix(Rgb(under[0], under[1], under[2]), Rgb(red, green, blue), alpha);
            *under = [red, green, blue, u8::MAX];
        }
    }
}

/// A palette index for each pixel of a window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Canvas {
    pub(crate) window: Rect,
    pub(crate) pixels: Vec<u8>,
}

impl Canvas {
    pub(crate) fn new(window: Rect, colour: u8) -> Self {
        Self { window, pixels: vec![colour; window.width as usize * window.height as usize] }
    }

    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.pixels.chunks_exact(self.window.width.max(1) as usize)
    }

    pub(crate) fn to_image(&self, palette: &Palette) -> Image {
        let table = palette.to_rgba();
        let rgba: Vec<[u8; 4]> = self.pixels.iter().map(|&index| table[usize::from(index)]).collect();
        Image { width: self.window.width, height: self.window.height, rgba: rgba.into_flattened() }
    }

    /// The place in `pixels` of a pixel that is inside the window.
    #[inline]
    pub(super) fn offset(&self, x: i32, y: i32) -> usize {
        (y - self.window.y) as usize * self.window.width as usize + (x - self.window.x) as usize
    }

    pub(super) fn fill(&mut self, rect: Rect, colour: u8) {
        let Some(rect) = rect.overlap(self.window) else { return };
        for y in rect.y..rect.bottom() {
            let start = self.offset(rect.x, y);
            self.pixels[start..][..rect.width as usize].fill(colour);
        }
    }

    /// Fills a rectangle whose corners are rounded.
    pub(super) fn fill_rounded(&mut self, rect: Rect, radius: u32, colour: u8) {
        let radius = radius.min(rect.width / 2).min(rect.height / 2);
        self.fill(Rect::new(rect.x, rect.y + radius as i32, rect.width, rect.height - 2 * radius), colour);
        for row in 0..radius {
            // In half pixels, to measure from the middle of the row.
            let half_chord = ((2 * radius).pow(2) - (2 * (radius - row) - 1).pow(2)).isqrt();
            let inset = radius - half_chord.div_ceil(2);
            for y in [rect.y + row as i32, rect.bottom() - 1 - row as i32] {
                self.fill(Rect::new(rect.x + inset as i32, y, rect.width - 2 * inset, 1), colour);
            }
        }
    }

    /// A rounded rectangle with a rim of one pixel.
    pub(super) fn panel(&mut self, rect: Rect, radius: u32, fill: u8, rim: u8) {
        self.fill_rounded(rect, radius, rim);
        self.fill_rounded(rect.grown(-1), radius.saturating_sub(1), fill);
    }

    /// Draws with a square pen.
    pub(super) fn line(&mut self, from: Pos, to: Pos, pen: u32, colour: u8) {
        if from.x == to.x || from.y == to.y {
            return self.fill(line_bounds(from, to, pen), colour);
        }
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
        for step in 0..=steps {
            self.fill(Rect::centred(between(from, to, step, steps), pen, pen), colour);
        }
    }

    /// Lays another canvas over this one, with its top left corner at `corner`.
    pub(crate) fn stamp(&mut self, stamp: &Canvas, corner: Pos) {
        let target = Rect { x: corner.x, y: corner.y, ..stamp.window };
        let Some(rect) = target.overlap(self.window) else { return };
        for (y, row) in (rect.y..rect.bottom()).zip(stamp.rows().skip((rect.y - corner.y) as usize)) {
            let start = self.offset(rect.x, y);
            let under = &mut self.pixels[start..][..rect.width as usize];
            for (under, &over) in under.iter_mut().zip(&row[(rect.x - corner.x) as usize..]) {
                match over {
                    CLEAR => {}
                    SHADOW => *under = shaded(*under),
                    _ => *under = over,
                }
            }
        }
    }
}

/// The pixels that a line can touch.
pub(super) fn line_bounds(from: Pos, to: Pos, pen: u32) -> Rect {
    let corner = Rect::centred(Pos::new(from.x.min(to.x), from.y.min(to.y)), pen, pen);
    Rect::new(corner.x, corner.y, from.x.abs_diff(to.x) + pen, from.y.abs_diff(to.y) + pen)
}

/// The pixel that is `step` of `steps` along a line.
pub(super) fn between(from: Pos, to: Pos, step: i32, steps: i32) -> Pos {
    let (step, steps) = (i64::from(step), i64::from(steps.max(1)));
    let along = |from: i32, to: i32| from + (2 * i64::from(to - from) * step + steps).div_euclid(2 * steps) as i32;
    Pos::new(along(from.x, to.x), along(from.y, to.y))
}

/// The ends of each dash of a dashed line.
pub(super) fn dashes(from: Pos, to: Pos) -> impl Iterator<Item = (Pos, Pos)> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let point = move |step: i32| between(from, to, step.min(steps), steps);
    (0..=steps).step_by(7).map(move |step| (point(step), point(step + 2)))
}
