//! A scene in a developer's art. What their tile set has no tile for keeps the built-in sprite.

use std::sync::Arc;

use gridwright_core::game::{Piece, Rgb, Scene};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::terrain::Terrain;

use super::{Drawing, Image, Rect, TILE, background};
use crate::editors::Skin;
use crate::render::dim;

/// Like a [`Drawing`], and with the same coordinates, but its images may be finer.
#[derive(Debug)]
pub struct SkinnedDrawing {
    skin: Arc<Skin>,
    /// The built-in art that goes on top.
    rest: Drawing,
    /// Each floor, with only the pieces that have a tile.
    floors: Vec<Scene>,
}

impl SkinnedDrawing {
    /// Lays out every floor, or else the one that the player is on. `None` for a scene that is not of tiles.
    pub fn new(scene: &Scene, skin: &Arc<Skin>, has_all_floors: bool) -> Option<Self> {
        let Terrain::Tiles(_) = *scene.ground else { return None };
        let has_tile = |piece: &mut Piece| skin.tile_for(&piece.sprite).is_some() && piece.label.is_none();
        let mut rests = if has_all_floors { scene.floors().cloned().collect() } else { vec![scene.clone()] };
        let split = |rest: &mut Scene| {
            let mut own = rest.clone();
            own.pieces = rest.pieces.extract_if(.., has_tile).collect();
            own
        };
        let floors = rests.iter_mut().map(split).collect();
        Some(Self { skin: Arc::clone(skin), rest: Drawing::without_ground(&rests), floors })
    }

    /// The whole picture, in the built-in art's pixels.
    pub fn rect(&self) -> Rect {
        self.rest.rect()
    }

    /// How many times wider and taller an image is than its window.
    pub fn detail(&self) -> u32 {
        self.skin.detail()
    }

    /// A window with everything in it.
    pub fn image(&self, window: Rect) -> Image {
        let (detail, Rgb(red, green, blue)) = (self.detail(), background(self.floors[0].look));
        let mut image = Image::clear(Size::new(window.width * detail, window.height * detail));
        image.rgba.as_chunks_mut().0.fill([red, green, blue, 255]);
        for (floor, place) in self.floors.iter().zip(self.rest.places()) {
            self.paint_floor(&mut image, floor, Rect { x: window.x - place.x, y: window.y - place.y, ..window });
        }
        let rest = self.rest.image(window);
        for at in Size::new(image.width, image.height).cells() {
            image.blend(at.x as u32, at.y as u32, rest.pixel(at.x as u32 / detail, at.y as u32 / detail));
        }
        image
    }

    /// `window` counts from the floor's corner.
    fn paint_floor(&self, image: &mut Image, floor: &Scene, window: Rect) {
        let (Terrain::Tiles(walls), detail) = (&*floor.ground, self.detail() as i32) else { return };
        let (origin, side) = (Pos::new(-window.x * detail, -window.y * detail), TILE as i32 * detail);
        let place = |at: Pos| Rect::new(origin.x + at.x * side, origin.y + at.y * side, side as u32, side as u32);
        // A tile that lies between cells reaches in from outside the window.
        let near = window.grown(TILE as i32).squares(Size::new(TILE, TILE));
        let cells = Vec::from_iter(near.filter(|&at| walls.size().contains(at) && floor.shows(at)));
        self.skin.paint_ground(image, origin, floor.look, walls, &cells);
        for piece in floor.pieces.iter().filter(|piece| floor.shows(piece.at)) {
            self.skin
                .tile_for(&piece.sprite)
                .into_iter()
                .for_each(|tile| self.skin.paint(image, tile, place(piece.at)));
        }
        let whole = Rect::new(0, 0, image.width, image.height);
        for rect in cells.into_iter().filter(|&at| floor.dims(at)).filter_map(|at| place(at).overlap(whole)) {
            for at in rect.squares(Size::new(1, 1)) {
                let [red, green, blue, _] = image.pixel(at.x as u32, at.y as u32);
                let Rgb(red, green, blue) = dim(Rgb(red, green, blue));
                image.blend(at.x as u32, at.y as u32, [red, green, blue, 255]);
            }
        }
    }
}
