//! A scene that has been laid out, ready to draw any window of.

use std::sync::Arc;

use hashbrown::HashMap;

use super::font::Font;
use super::ground::{Wear, draw_ground};
use super::layout::{Inks, lay_out};
use super::mark::Mark;
use super::palette::{Palette, Shade, WHITE};
use super::{Canvas, Image, Rect, picture_rect};
use crate::game::{Look, Scene};
use crate::grid::{Pos, Size};
use gridwright_core::terrain::Terrain;

/// Marks are filed under each square of this many pixels that they touch.
const BLOCK: Size = Size::new(256, 128);

/// A window of the ground alone. Its cost is in proportion to the window, whose pixels must fit in memory.
pub fn ground_image(look: Look, ground: &Terrain, window: Rect) -> Image {
    draw_ground(look, ground, &Wear::default(), window).to_image(&Palette::new(look))
}

/// A scene laid out in pixels. Making one costs in proportion to the pieces and the route, not to the map.
#[derive(Clone, Debug)]
pub struct Drawing {
    look: Look,
    ground: Arc<Terrain>,
    wear: Wear,
    inks: Inks,
    marks: Vec<Mark>,
    blocks: HashMap<Pos, Vec<usize>>,
}

impl Drawing {
    /// Lays a scene out.
    pub fn new(scene: &Scene) -> Self {
        Self::with_inks(scene, Inks::new(scene.look))
    }

    /// Lays out another scene of the same level. Its palette starts with all of this one's.
    #[must_use]
    pub fn followed_by(self, scene: &Scene) -> Self {
        if scene.look == self.look { Self::with_inks(scene, self.inks) } else { Self::new(scene) }
    }

    fn with_inks(scene: &Scene, mut inks: Inks) -> Self {
        let wear = Wear::of(scene);
        let marks = lay_out(scene, &wear, &mut inks);
        let mut blocks = HashMap::<Pos, Vec<usize>>::new();
        for (index, mark) in marks.iter().enumerate() {
            mark.bounds().squares(BLOCK).for_each(|block| blocks.entry(block).or_default().push(index));
        }
        Self { look: scene.look, ground: scene.ground.clone(), wear, inks, marks, blocks }
    }

    /// The pixels of the whole map.
    pub fn rect(&self) -> Rect {
        picture_rect(self.look, self.ground.size())
    }

    /// A window with everything in it. Its cost is in proportion to the window, whose pixels must fit in memory.
    pub fn image(&self, window: Rect) -> Image {
        self.canvas(window).to_image(self.palette())
    }

    pub(crate) fn canvas(&self, window: Rect) -> Canvas {
        let mut canvas = draw_ground(self.look, &self.ground, &self.wear, window);
        let mut near: Vec<usize> =
            window.squares(BLOCK).filter_map(|block| self.blocks.get(&block)).flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().for_each(|index| self.marks[index].draw(&mut canvas));
        canvas
    }

    pub(crate) fn palette(&self) -> &Palette {
        &self.inks.palette
    }

    /// A strip of `lines` lines to go under a picture, holding as much of `text` as fits.
    pub(crate) fn caption(&mut self, text: &str, width: u32, lines: u32) -> Canvas {
        const MARGIN: u32 = 3;
        let pitch = Font::Label.height() + 1;
        let mut strip = Canvas::new(Rect::new(0, 0, width, lines * pitch + MARGIN + 1), Shade::Background as u8);
        let colour = self.inks.palette.index(WHITE);
        let text = Font::Label.wrap(text, width.saturating_sub(2 * MARGIN), lines as usize);
        for (y, line) in (MARGIN as i32..).step_by(pitch as usize).zip(text) {
            Font::Label.draw(&mut strip, &line, Pos::new(MARGIN as i32, y), colour, None);
        }
        strip
    }
}
