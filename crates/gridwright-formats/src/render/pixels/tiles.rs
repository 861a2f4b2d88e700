//! The built-in tile set: 47 walls that join up, and a few floors.
//!
//! A wall's shape is the set of its eight neighbours that are wall too, a bit for each `Direction`. A corner counts
//! only when both sides next to it do, which leaves 47 shapes. The walls are computed from the distance to the open
//! ground, so any two meet without a seam.

use std::sync::LazyLock;

use gridwright_core::game::Look;
use gridwright_core::grid::{BitGrid, Direction, Pos, Size};

use super::TILE;
use super::palette::{Shade, shaded};

const SIDE: usize = TILE as usize;
pub(crate) const WALL_TILES: usize = 47;
pub(crate) const FLOOR_TILES: usize = 8;
/// Each floor but the plain one is on one cell in this many.
pub(crate) const FLOOR_ODDS: u32 = 32;

/// Palette indices.
pub(crate) type Tile = [[u8; SIDE]; SIDE];

/// The shape of each wall tile, in rising order.
pub const SHAPES: [u8; WALL_TILES] = {
    let (mut shapes, mut neighbours) = ([0; WALL_TILES], 0);
    while neighbours < 256 {
        shapes[WALL_TILE[neighbours] as usize] = shape_of(neighbours as u8);
        neighbours += 1;
    }
    shapes
};

/// The wall tile for each set of neighbours.
pub(crate) const WALL_TILE: [u8; 256] = {
    let (mut tiles, mut count, mut neighbours) = ([0; 256], 0, 0);
    while neighbours < 256 {
        let shape = shape_of(neighbours as u8) as usize;
        tiles[neighbours] = if shape == neighbours { count } else { tiles[shape] };
        count += (shape == neighbours) as u8;
        neighbours += 1;
    }
    tiles
};

pub(crate) const fn shape_of(neighbours: u8) -> u8 {
    let sides = neighbours & 0b0101_0101;
    sides | neighbours & sides.rotate_left(1) & sides.rotate_right(1)
}

/// Whether walls at the edge of the map are drawn as going on beyond it.
pub(crate) fn is_enclosed(look: Look) -> bool {
    look == Look::Cave
}

/// The neighbours of a cell that are wall, a bit for each direction.
pub(crate) fn wall_neighbours(walls: &BitGrid, at: Pos, enclosed: bool) -> u8 {
    let bit = |way: Direction| u8::from(walls.get(at.step(way)).unwrap_or(enclosed)) << way as u8;
    Direction::ALL.into_iter().map(bit).sum()
}

/// [`wall_neighbours`] of every cell of a row, at a fraction of the cost.
pub(crate) fn row_neighbours(walls: &BitGrid, y: u32, enclosed: bool) -> Vec<u8> {
    let Size { width, height } = walls.size();
    let padded = |y: u32| {
        let mut cells = vec![u8::from(enclosed); width as usize + 2];
        if y < height {
            for (cells, word) in cells[1..=width as usize].chunks_mut(64).zip(walls.row(y)) {
                cells.iter_mut().zip(0..64).for_each(|(cell, bit)| *cell = (word >> bit) as u8 & 1);
            }
        }
        cells
    };
    let (above, level, below) = (padded(y.wrapping_sub(1)), padded(y), padded(y + 1));
    let neighbours = |((up, side), down): ((&[u8], &[u8]), &[u8])| {
        up[1] | up[2] << 1 | side[2] << 2 | down[2] << 3 | down[1] << 4 | down[0] << 5 | side[0] << 6 | up[0] << 7
    };
    above.windows(3).zip(level.windows(3)).zip(below.windows(3)).map(neighbours).collect()
}

/// Which floor a cell has. Most have the plain one, which is the first.
#[inline]
pub(crate) fn floor_tile(look: Look, at: Pos) -> u8 {
    if look == Look::Board {
        return (at.x ^ at.y) as u8 & 1;
    }
    let draw = (scatter(at) / (u32::MAX / FLOOR_ODDS + 1)) as u8;
    if usize::from(draw) < FLOOR_TILES { draw } else { 0 }
}

/// A number for each cell that shows no pattern.
#[inline]
pub(crate) fn scatter(at: Pos) -> u32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d)
}

/// The tiles of one look.
pub(crate) struct TileArt {
    pub(crate) walls: [Tile; WALL_TILES],
    pub(crate) floors: [Tile; FLOOR_TILES],
}

pub(crate) fn tile_art(look: Look) -> &'static TileArt {
    static CAVE: LazyLock<TileArt> = LazyLock::new(|| TileArt::new(Look::Cave, &STONE));
    static FIELD: LazyLock<TileArt> = LazyLock::new(|| TileArt::new(Look::Field, &GRASS));
    static BOARD: LazyLock<TileArt> = LazyLock::new(|| TileArt::new(Look::Board, &[]));
    match look {
        Look::Cave => &CAVE,
        Look::Field => &FIELD,
        _ => &BOARD,
    }
}

/// A small mark on a floor: its corner, and rows in which `d` is dark, `l` light and `a` the accent.
type Decal = (usize, usize, &'static str);

const STONE: [&[Decal]; FLOOR_TILES - 1] = [
    &[(3, 4, "ll dd"), (11, 11, "d")],
    &[(9, 3, "d"), (4, 10, ".ll. llll .ddd")],
    &[(5, 5, "dd.... ..d... ..dd.. ....dd ...d..")],
    &[(11, 6, "l d"), (3, 12, "dd"), (6, 2, "d")],
    &[(8, 9, "...dd .dd.. d...."), (2, 3, "l")],
    &[(10, 3, "lll ddd"), (7, 7, "l d"), (12, 12, "d")],
    &[(4, 6, "..a.a a.aa. .aa.. .dd.."), (11, 12, "a")],
];

const GRASS: [&[Decal]; FLOOR_TILES - 1] = [
    &[(3, 4, "l.l .l."), (10, 11, "d.d .d.")],
    &[(9, 3, "d..d .dd.")],
    &[(4, 9, "..l.. l.l.l .lll."), (12, 4, "d")],
    &[(11, 7, "l l"), (3, 12, "d d"), (6, 3, "l")],
    &[(6, 6, "d.d.d .ddd.")],
    &[(10, 10, "l.l .l."), (4, 5, "l")],
    &[(4, 4, "a d"), (10, 9, ".a. a.a .a. .d.")],
];

impl TileArt {
    fn new(look: Look, decals: &[&[Decal]]) -> Self {
        let mut floors = [[[Shade::Floor as u8; SIDE]; SIDE]; FLOOR_TILES];
        if decals.is_empty() {
            floors[1] = [[Shade::FloorAccent as u8; SIDE]; SIDE];
        }
        if look == Look::Field {
            // Open ground has few walls to count its cells by.
            floors.iter_mut().for_each(|floor| floor[0][0] = Shade::FloorDark as u8);
        }
        for (floor, decals) in floors[1..].iter_mut().zip(decals) {
            decals.iter().for_each(|decal| draw_decal(floor, decal));
        }
        let wall = |shape| std::array::from_fn(|y| std::array::from_fn(|x| wall_pixel(look, shape, x, y)));
        Self { walls: SHAPES.map(wall), floors }
    }
}

fn draw_decal(floor: &mut Tile, &(left, top, rows): &Decal) {
    for (pixels, row) in floor[top..].iter_mut().zip(rows.split(' ')) {
        for (pixel, sign) in pixels[left..].iter_mut().zip(row.chars()) {
            *pixel = match sign {
                'd' => Shade::FloorDark,
                'l' => Shade::FloorLight,
                'a' => Shade::FloorAccent,
                _ => Shade::Floor,
            } as u8;
        }
    }
}

/// How far a rough edge stands back at each pixel along it. It is 0 at both ends, where tiles meet.
const ROUGHNESS: [[u8; SIDE]; 2] =
    [[0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0], [0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0]];
/// The columns of a wall's south face that are in a crack.
const CRACKS: [usize; 4] = [2, 6, 9, 14];
/// The height of the south face, and the gap below it that holds its shadow.
const FACE: f32 = 5.0;
const FOOT: f32 = 1.0;

fn wall_pixel(look: Look, shape: u8, x: usize, y: usize) -> u8 {
    let depth = |south_gap: f32| depth_in_wall(shape, x, y, south_gap, look == Look::Cave);
    let (top, foot) = (depth(FOOT + FACE), depth(FOOT));
    // Breaks up the bands of the top, so that they look like rubble.
    let grain = ((x / 2 * 7 + y / 2 * 13 + x / 2 * (y / 2) * 5) % 4) as f32 * 0.6;
    let shade = match () {
        () if foot <= 0.0 && depth(FOOT - 2.0) > 0.0 => return shaded(Shade::Floor as u8),
        () if foot <= 0.0 => Shade::Floor,
        () if foot <= 1.0 => Shade::Outline,
        () if top <= 1.0 && (foot <= 2.0 || CRACKS.contains(&x)) => Shade::FaceDark,
        () if top <= 1.0 => Shade::Face,
        () if top <= 2.0 => Shade::Rim,
        () if top <= 3.2 + grain => Shade::Top,
        () if top <= 5.4 + grain => Shade::Inner,
        () => Shade::Core,
    };
    shade as u8
}

/// How far a pixel is inside a wall that ends `south_gap` short of open ground to the south. Outside, it is negative.
fn depth_in_wall(shape: u8, x: usize, y: usize, south_gap: f32, rough: bool) -> f32 {
    let is_open = |way: Direction| shape >> way as u8 & 1 == 0;
    let from_side = |side: Direction| {
        let (across, roughness) = match side {
            Direction::North => (y as f32, ROUGHNESS[0][x]),
            Direction::South => ((SIDE - 1 - y) as f32 - south_gap, ROUGHNESS[1][x]),
            Direction::West => (x as f32, ROUGHNESS[1][y]),
            _ => ((SIDE - 1 - x) as f32, ROUGHNESS[0][y]),
        };
        across + 0.5 - if rough && is_open(side) { f32::from(roughness) } else { 0.0 }
    };
    let length = |a: f32, b: f32| (a.max(0.0).powi(2) + b.max(0.0).powi(2)).sqrt();
    let radius = if rough { 5.0 } else { 4.0 };
    let from_corner = |first: Direction| {
        let (corner, second) = (first.turned(1), first.turned(2));
        let (a, b) = (from_side(first), from_side(second));
        match (is_open(first), is_open(second)) {
            (true, true) if a < radius && b < radius => radius - length(radius - a, radius - b),
            (true, true) => a.min(b),
            (true, false) => a,
            (false, true) => b,
            (false, false) if is_open(corner) => length(a, b),
            (false, false) => f32::INFINITY,
        }
    };
    Direction::CARDINAL.into_iter().map(from_corner).fold(f32::INFINITY, f32::min)
}
