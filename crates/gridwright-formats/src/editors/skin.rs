//! The pixels of a developer's tile set, for pictures that look like their game.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use gridwright_core::game::{Look, Sprite};
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::{Error, Result};
use png::{Decoder, Transformations};

use super::tiling::{FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, ID_BITS};
use super::wang::{OwnArt, OwnTileset};
use crate::Resolver;
use crate::render::pixels::tiles::{is_enclosed, wall_neighbours};
use crate::render::pixels::{Image, Rect, TILE};

/// The most pixels in a tile set's image.
const MAX_PIXELS: u64 = 8192 * 8192;
/// The most times that a picture is finer than the built-in art.
const MAX_DETAIL: u32 = 8;

/// A developer's tile set with its image.
#[derive(Debug)]
pub struct Skin {
    own: Arc<OwnTileset>,
    image: Image,
}

impl Skin {
    /// Reads a Tiled tile set, and the PNG that it names.
    pub fn load(file: &Path, wang_set: Option<String>, resolver: Resolver) -> Result<Self> {
        Self::new(Arc::new(OwnTileset::load(file, resolver, wang_set)?), resolver)
    }

    pub(crate) fn new(own: Arc<OwnTileset>, resolver: Resolver) -> Result<Self> {
        OwnArt::new(&own, true, &mut Vec::new())?;
        let Some(image) = &own.tileset.image else {
            return Err(Error::input("a picture needs a tile set that is one image").in_file(own.file.display()));
        };
        let path = own.file.with_file_name("").join(&image.source);
        let bytes = resolver(&path).map_err(|cause| Error::io("read it", &cause));
        let image = bytes.and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path.display()))?;
        Ok(Self { own, image })
    }

    /// Its pixels for each of the built-in art's. If possible, each of its own is then a whole number of them.
    pub(crate) fn detail(&self) -> u32 {
        let Size { width, height } = self.own.tileset.tile_size;
        let is_whole = |detail: &u32| [width, height].iter().all(|&side| (detail * TILE).is_multiple_of(side));
        (1..=MAX_DETAIL / 2).find(is_whole).unwrap_or(width.max(height).div_ceil(TILE).min(MAX_DETAIL))
    }

    /// The number of its tile of the sprite's class.
    pub(crate) fn tile_for(&self, sprite: &Sprite) -> Option<u32> {
        self.own.classes.tile(&sprite.name).map(|id| id + 1)
    }

    /// Its tile of the sprite's class, alone.
    pub fn sprite_image(&self, sprite: &Sprite) -> Option<Image> {
        let (tile, side) = (self.tile_for(sprite)?, TILE * self.detail());
        let mut image = Image::clear(Size::new(side, side));
        self.paint(&mut image, tile, Rect::new(0, 0, side, side));
        Some(image)
    }

    /// Paints the floor and the walls of the cells in `cells`. `origin` is the pixel of the corner of cell `[0, 0]`.
    pub(crate) fn paint_ground(&self, target: &mut Image, origin: Pos, look: Look, walls: &BitGrid, cells: &[Pos]) {
        let Ok(art) = OwnArt::new(&self.own, true, &mut Vec::new()) else { return };
        let side = TILE * self.detail();
        for is_structure in [false, true] {
            let shift = if is_structure && art.joins_at_corners() { side as i32 / 2 } else { 0 };
            for &at in cells {
                let (is_wall, around) = (walls.is_wall(at), wall_neighbours(walls, at, is_enclosed(look)));
                let tile = if is_structure { art.wall(at, is_wall, around) } else { art.floor(at, is_wall, around) };
                let [x, y] = [origin.x + at.x * side as i32, origin.y + at.y * side as i32].map(|along| along + shift);
                self.paint(target, tile, Rect::new(x, y, side, side));
            }
        }
    }

    /// Stretches a tile, numbered as in a map, over `place`.
    pub(crate) fn paint(&self, target: &mut Image, tile: u32, place: Rect) {
        let (set, inside) = (&self.own.tileset, place.overlap(Rect::new(0, 0, target.width, target.height)));
        let (Some(id), Some(sheet), Some(inside)) = ((tile & ID_BITS).checked_sub(1), &set.image, inside) else {
            return;
        };
        let columns = sheet.columns_in(self.image.width, set.tile_size);
        let first = |index: u32, side: u32| {
            u64::from(sheet.margin) + u64::from(index) * (u64::from(side) + u64::from(sheet.spacing))
        };
        let (left, top) = (first(id % columns, set.tile_size.width), first(id / columns, set.tile_size.height));
        let flipped =
            |along: i32, flip: u32| if tile & flip == 0 { along as u32 } else { place.width - 1 - along as u32 };
        for y in inside.y..inside.bottom() {
            for x in inside.x..inside.right() {
                let (across, down) = (flipped(x - place.x, FLIPPED_ACROSS), flipped(y - place.y, FLIPPED_DOWN));
                let (across, down) = if tile & FLIPPED_DIAGONALLY == 0 { (across, down) } else { (down, across) };
                let column = left + u64::from(across * set.tile_size.width / place.width);
                let row = top + u64::from(down * set.tile_size.height / place.height);
                if column < self.image.width.into() && row < self.image.height.into() {
                    target.blend(x as u32, y as u32, self.image.pixel(column as u32, row as u32));
                }
            }
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Image> {
    let damaged =
        |cause| Error::input(format!("a tile set's image must be a PNG, and this cannot be read as one: {cause}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let size = Size::new(reader.info().width, reader.info().height);
    let Some(length) = reader.output_buffer_size().filter(|_| size.area() <= MAX_PIXELS) else {
        return Err(Error::input(format!("the image is {size}, and the limit is {MAX_PIXELS} pixels")));
    };
    let mut samples = vec![0; length];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let rgba = match frame.color_type.samples() {
        2 => samples.chunks_exact(2).flat_map(|grey| [grey[0], grey[0], grey[0], grey[1]]).collect(),
        _ => samples,
    };
    Ok(Image { width: size.width, height: size.height, rgba })
}
