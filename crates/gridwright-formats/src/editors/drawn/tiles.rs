//! Tile sets: what each tile is called, its collision shapes, and its Wang colours.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use gridwright_core::grid::Size;

use super::{Label, Outline, Point};
use crate::editors::tiling::{FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, ID_BITS};

/// Each set with the number of its first tile, in rising order.
pub(crate) struct TileSets(pub(crate) Vec<(u32, Rc<TileSet>)>);

/// A tile set, or the values of an LDtk IntGrid.
#[derive(Debug)]
pub(crate) struct TileSet {
    /// For the values of an IntGrid, that of their layer.
    pub(crate) name: String,
    pub(crate) is_int_grid: bool,
    pub(crate) tile_size: Size,
    /// One more than the highest id of a tile.
    pub(crate) id_count: u32,
    /// `None` for a collection of separate images.
    pub(crate) image: Option<Image>,
    /// The point of a tile object that its position gives, as parts of its width and height.
    pub(crate) anchor: Point,
    /// How far its tiles are drawn from their places, in pixels.
    pub(crate) offset: Point,
    /// Whether its tiles are scaled to the cells of a layer.
    pub(crate) fits_grid: bool,
    /// Whether tiles may be flipped across, flipped down, and turned.
    pub(crate) transformations: [bool; 3],
    /// The tiles that the set says anything about.
    pub(crate) tiles: BTreeMap<u32, Tile>,
    pub(crate) wang_sets: Vec<WangSet>,
}

#[derive(Debug)]
pub(crate) struct Image {
    /// From the folder of the tile set.
    pub(crate) source: PathBuf,
    pub(crate) size: Size,
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
}

impl Image {
    /// How many whole tiles of this size it has in a row.
    pub(crate) fn columns(&self, tile: Size) -> u32 {
        self.columns_in(self.size.width, tile)
    }

    /// The same, if the image is really this wide.
    pub(crate) fn columns_in(&self, width: u32, tile: Size) -> u32 {
        let inside = width.saturating_add(self.spacing).saturating_sub(self.margin);
        (inside / tile.width.saturating_add(self.spacing)).max(1)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tile {
    pub(crate) label: Label,
    pub(crate) probability: f64,
    /// In a collection of images, each tile has its own size.
    pub(crate) size: Option<Size>,
    /// In pixels from its top left corner.
    pub(crate) collision: Vec<Outline>,
}

impl TileSets {
    /// The set that holds a tile, and the tile's id in it with the same flips.
    pub(crate) fn find(&self, number: u32) -> Option<(&Rc<TileSet>, u32)> {
        let (first, set) = self.0[..self.0.partition_point(|(first, _)| *first <= number & ID_BITS)].last()?;
        Some((set, number - first))
    }
}

/// An `id` here may carry flips.
impl TileSet {
    /// A set with no art, whose tiles each fill a cell.
    pub(crate) fn of_tiles(name: String, is_int_grid: bool, tiles: BTreeMap<u32, Tile>) -> Self {
        let (id_count, image, anchor, offset, transformations, wang_sets) = Default::default();
        let (tile_size, fits_grid) = (Size::new(1, 1), true);
        Self {
            name,
            is_int_grid,
            tile_size,
            id_count,
            image,
            anchor,
            offset,
            fits_grid,
            transformations,
            tiles,
            wang_sets,
        }
    }

    pub(crate) fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.get(&(id & ID_BITS))
    }

    /// A tile's size in pixels, as it is drawn.
    pub(crate) fn size_of(&self, id: u32) -> Point {
        let Size { width, height } = self.tile(id).and_then(|tile| tile.size).unwrap_or(self.tile_size);
        if id & FLIPPED_DIAGONALLY == 0 { [width, height] } else { [height, width] }.map(f64::from)
    }

    /// A tile's collision shapes, as it is drawn.
    pub(super) fn collision(&self, id: u32) -> Vec<Outline> {
        let [width, height] = self.size_of(id);
        let flip = |[x, y]: Point| {
            let [x, y] = if id & FLIPPED_DIAGONALLY == 0 { [x, y] } else { [y, x] };
            [if id & FLIPPED_ACROSS == 0 { x } else { width - x }, if id & FLIPPED_DOWN == 0 { y } else { height - y }]
        };
        self.tile(id).iter().flat_map(|tile| &tile.collision).map(|outline| outline.clone().map(flip)).collect()
    }
}

/// Where the tiles of a Wang set meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joins {
    Blob,
    Edges,
    Corners,
}

#[derive(Clone, Debug)]
pub(crate) struct WangSet {
    pub(crate) name: String,
    pub(crate) joins: Joins,
    /// The first is colour 1; 0 is no colour.
    pub(crate) colours: Vec<String>,
    pub(crate) tiles: BTreeMap<u32, WangId>,
}

/// A tile's colour at each side and corner, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WangId(pub(crate) [u8; 8]);

impl WangId {
    /// Colour 1 in each direction whose bit is set.
    pub(crate) fn of_bits(bits: u8) -> Self {
        Self(std::array::from_fn(|way| bits >> way & 1))
    }

    /// The colours of the tile when it has the flips in a tile number.
    pub(crate) fn flipped(self, flips: u32) -> Self {
        // Each flip takes direction d to the one whose sum with d is fixed. Tiled applies them in this order.
        let mirrors = [(FLIPPED_DIAGONALLY, 14), (FLIPPED_ACROSS, 8), (FLIPPED_DOWN, 12)];
        let mirror = |id: Self, (_, sum): (u32, usize)| Self(std::array::from_fn(|way| id.0[(sum - way) % 8]));
        mirrors.into_iter().filter(|(flip, _)| flips & flip != 0).fold(self, mirror)
    }

    pub(crate) fn bits_of(self, colour: u8) -> u8 {
        (0..8).map(|way| u8::from(self.0[way] == colour) << way).sum()
    }

    /// Whether it shows any wall. One with no colour at all is a wall that stands alone.
    pub(crate) fn is_wall(self, wall_colour: u8) -> bool {
        self.0.contains(&wall_colour) || self.0 == [0; 8]
    }
}

impl WangSet {
    /// The colour with this name or number.
    pub(crate) fn colour(&self, wanted: &str) -> Option<u8> {
        let named = (1..=u8::MAX).zip(&self.colours).find(|(_, name)| name.trim().eq_ignore_ascii_case(wanted.trim()));
        let numbered =
            || wanted.trim().parse().ok().filter(|&colour| (1..=self.colours.len()).contains(&usize::from(colour)));
        named.map(|(colour, _)| colour).or_else(numbered)
    }
}
