//! A scene that has been laid out, ready to draw any window of.

use std::sync::Arc;

use gridwright_core::game::{Look, Piece, Scene};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::terrain::Terrain;
use hashbrown::HashMap;

use super::font::Font;
use super::ground::{GroundState, draw_ground};
use super::impasse::Dimming;
use super::layout::lay_out;
use super::mark::Mark;
use super::palette::{CLEAR, Palette, Shade, WHITE};
use super::sprite::SpriteCache;
use super::{Canvas, Image, Rect, TILE, cell_rect, picture_rect};

/// Marks are filed under each square of this many pixels that they touch.
const BLOCK: Size = Size::new(256, 128);
/// The pixels between floors, and round them.
const FLOOR_GAP: i32 = 8;
/// The pixels that the name of even the narrowest floor may take.
const MIN_CAPTION_WIDTH: u32 = 160;
const CAPTION_MARGIN: u32 = 3;
const MAX_CAPTION_LINES: usize = 12;

/// A window of the ground alone. Its cost is in proportion to the window, whose pixels must fit in memory.
pub fn ground_image(look: Look, ground: &Terrain, window: Rect) -> Image {
    draw_ground(look, ground, &GroundState::default(), window).to_image(&Palette::new(look))
}

/// A scene laid out in pixels. Making one costs in proportion to the pieces and the route, not to the map.
#[derive(Clone, Debug)]
pub struct Drawing {
    look: Look,
    cache: SpriteCache,
    /// Each with its place in the picture.
    floors: Vec<(Rect, Floor)>,
    captions: Vec<Mark>,
    rect: Rect,
    /// Without it, all is clear but for the marks.
    has_ground: bool,
}

/// One floor, with its corner at 0, 0.
#[derive(Clone, Debug)]
struct Floor {
    ground: Arc<Terrain>,
    state: GroundState,
    marks: Vec<Mark>,
    blocks: HashMap<Pos, Vec<usize>>,
    dimming: Option<Dimming>,
}

impl Floor {
    fn new(scene: &Scene, cache: &mut SpriteCache) -> Self {
        let state = GroundState::of(scene);
        let marks = lay_out(scene, &state, cache);
        let mut blocks = HashMap::<Pos, Vec<usize>>::new();
        for (index, mark) in marks.iter().enumerate() {
            mark.bounds().squares(BLOCK).for_each(|block| blocks.entry(block).or_default().push(index));
        }
        Self { ground: scene.ground.clone(), state, marks, blocks, dimming: None }
    }

    fn canvas(&self, look: Look, has_ground: bool, window: Rect) -> Canvas {
        let mut canvas =
            if has_ground { draw_ground(look, &self.ground, &self.state, window) } else { Canvas::new(window, CLEAR) };
        let mut near: Vec<usize> =
            window.squares(BLOCK).filter_map(|block| self.blocks.get(&block)).flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().for_each(|index| self.marks[index].draw(&mut canvas));
        self.dimming.iter().for_each(|dimming| dimming.apply(&mut canvas));
        canvas
    }
}

impl Drawing {
    /// Lays out the floor that the player is on.
    pub fn new(scene: &Scene) -> Self {
        Self::with_cache(scene, SpriteCache::new(scene.look))
    }

    /// Lays out every floor. Several are set in rows, about as many across as down, each under its name.
    pub fn all_floors(scene: &Scene) -> Self {
        Self::of_floors(scene.floors().collect())
    }

    /// Lays out these floors, to go over ground that is drawn by other means.
    pub(super) fn without_ground(floors: &[Scene]) -> Self {
        Self { has_ground: false, ..Self::of_floors(floors.iter().collect()) }
    }

    /// Where each floor is.
    pub(super) fn places(&self) -> impl Iterator<Item = Rect> {
        self.floors.iter().map(|&(place, _)| place)
    }

    fn of_floors(all: Vec<&Scene>) -> Self {
        let look = all[0].look;
        if let [only] = all[..] {
            return Self::new(only);
        }
        let (mut cache, mut floors, mut captions) = (SpriteCache::new(look), Vec::new(), Vec::new());
        let (colour, mut width, mut top) = (cache.palette.index(WHITE), 0, FLOOR_GAP);
        for row in all.chunks((all.len() - 1).isqrt() + 1) {
            let (mut left, caption_top) = (FLOOR_GAP, top);
            for floor in row {
                let y = caption_top + Font::Label.height() as i32 + 2;
                let place = Rect { x: left, y, ..picture_rect(look, floor.ground.size()) };
                let text = Font::Label.cut(&floor.floor_name, place.width.max(MIN_CAPTION_WIDTH));
                let corner = Pos::new(left, caption_top);
                left = place.right().max(left + Font::Label.width(&text) as i32) + FLOOR_GAP;
                (width, top) = (width.max(left), top.max(place.bottom() + FLOOR_GAP));
                captions.push(Mark::Text { text: text.into(), font: Font::Label, corner, colour, outline: None });
                floors.push((place, Floor::new(floor, &mut cache)));
            }
        }
        Self { look, cache, floors, captions, rect: Rect::new(0, 0, width as u32, top as u32), has_ground: true }
            .dimmed(all)
    }

    /// Lays out the player's floor in another scene of the same level. Its palette starts with all of this one's.
    #[must_use]
    pub fn followed_by(self, scene: &Scene) -> Self {
        if scene.look == self.look { Self::with_cache(scene, self.cache) } else { Self::new(scene) }
    }

    fn with_cache(scene: &Scene, mut cache: SpriteCache) -> Self {
        let rect = picture_rect(scene.look, scene.ground.size());
        Self {
            look: scene.look,
            floors: vec![(rect, Floor::new(scene, &mut cache))],
            cache,
            captions: Vec::new(),
            rect,
            has_ground: true,
        }
        .dimmed([scene])
    }

    /// Dimmed colours come last, so that a full palette costs the bright part nothing.
    fn dimmed<'a>(mut self, scenes: impl IntoIterator<Item = &'a Scene>) -> Self {
        for ((_, floor), scene) in self.floors.iter_mut().zip(scenes) {
            floor.dimming = Dimming::of(scene, &mut self.cache.palette);
        }
        self
    }

    /// The pixels of the whole picture.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The corner of the sprite of one of the scene's pieces, in a drawing of one floor, if the sprite is shown.
    pub fn corner_of(&mut self, piece: &Piece) -> Option<Pos> {
        let (wanted, cell) = (self.cache.stamp(&piece.sprite), cell_rect(self.look, piece.at));
        let (floor, centre) = (&self.floors[0].1, cell.centre());
        let near = cell.squares(BLOCK).filter_map(|block| floor.blocks.get(&block)).flatten();
        let corners = near.filter_map(|&index| match &floor.marks[index] {
            Mark::Stamp { stamp, corner } if Arc::ptr_eq(stamp, &wanted) => Some(*corner),
            _ => None,
        });
        let half = TILE as i32 / 2;
        corners.min_by_key(|corner| (corner.x + half).abs_diff(centre.x) + (corner.y + half).abs_diff(centre.y))
    }

    /// A window with everything in it. Its cost is in proportion to the window, whose pixels must fit in memory.
    pub fn image(&self, window: Rect) -> Image {
        self.canvas(window).to_image(self.palette())
    }

    pub(crate) fn canvas(&self, window: Rect) -> Canvas {
        if let [(_, only)] = &self.floors[..] {
            return only.canvas(self.look, self.has_ground, window);
        }
        let mut canvas = Canvas::new(window, if self.has_ground { Shade::Background as u8 } else { CLEAR });
        for (place, floor) in &self.floors {
            let Some(part) = place.overlap(window) else { continue };
            let drawn =
                floor.canvas(self.look, self.has_ground, Rect { x: part.x - place.x, y: part.y - place.y, ..part });
            canvas.stamp(&drawn, Pos::new(part.x, part.y));
        }
        self.captions.iter().for_each(|caption| caption.draw(&mut canvas));
        canvas
    }

    pub(crate) fn palette(&self) -> &Palette {
        &self.cache.palette
    }

    /// A strip to go under a picture, with as many lines as `text` needs.
    pub(crate) fn whole_caption(&mut self, text: &str, width: u32) -> Canvas {
        let lines = Font::Label.wrap(text, width.saturating_sub(2 * CAPTION_MARGIN), MAX_CAPTION_LINES).len();
        self.caption(text, width, lines as u32)
    }

    /// A strip of `lines` lines to go under a picture, holding as much of `text` as fits.
    pub(crate) fn caption(&mut self, text: &str, width: u32, lines: u32) -> Canvas {
        let pitch = Font::Label.height() + 1;
        let mut strip =
            Canvas::new(Rect::new(0, 0, width, lines * pitch + CAPTION_MARGIN + 1), Shade::Background as u8);
        let colour = self.cache.palette.index(WHITE);
        let text = Font::Label.wrap(text, width.saturating_sub(2 * CAPTION_MARGIN), lines as usize);
        for (y, line) in (CAPTION_MARGIN as i32..).step_by(pitch as usize).zip(text) {
            Font::Label.draw(&mut strip, &line, Pos::new(CAPTION_MARGIN as i32, y), colour, None);
        }
        strip
    }
}
