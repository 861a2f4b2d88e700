//! The built-in art as one sheet of numbered tiles, for editors and engines. The numbers never change.
//!
//! First come the walls, by shape, or the nodes, by their link bits. The floors start a row, and so do the sprites.

use gridwright_core::game::{Look, Sprite};
use gridwright_core::grid::{Direction, LinkMap, Pos, Size};
use gridwright_core::terrain::Terrain;

use super::ground::{GroundState, draw_ground};
use super::sprite::draw_sprite;
use super::tiles::{FLOOR_TILES, tile_art};
use super::{CLEAR, Canvas, Palette, Rect, TILE, cell_rect, picture_rect};

pub(crate) const COLUMNS: u32 = 16;

/// Whether a look is for nodes and links, not tiles.
pub(crate) const fn is_linked(look: Look) -> bool {
    matches!(look, Look::Nodes | Look::Rooms)
}

pub(crate) const fn first_floor(look: Look) -> u32 {
    if is_linked(look) { 256 } else { 48 }
}

pub(crate) const fn floor_count(look: Look) -> u32 {
    match look {
        Look::Cave | Look::Field => FLOOR_TILES as u32,
        Look::Board => 2,
        _ => 1,
    }
}

pub(crate) const fn first_sprite(look: Look) -> u32 {
    first_floor(look) + COLUMNS
}

/// The columns and rows of a sheet with this many sprites.
pub(crate) const fn sheet_size(look: Look, sprites: usize) -> Size {
    Size::new(COLUMNS, (first_sprite(look) + sprites as u32).div_ceil(COLUMNS))
}

/// Each tile is as large as a cell of the look, and a sprite is in the middle of its tile.
pub(crate) fn draw_sheet<'a>(look: Look, sprites: impl ExactSizeIterator<Item = &'a Sprite>) -> (Canvas, Palette) {
    let size = sheet_size(look, sprites.len());
    let (mut sheet, mut palette) = (Canvas::new(picture_rect(look, size), CLEAR), Palette::new(look));
    let place = |id: u32| cell_rect(look, size.pos(id as usize));
    let corner = |rect: Rect| Pos::new(rect.x, rect.y);
    if is_linked(look) {
        for (id, links) in (0..).zip((0..=u8::MAX).map(Some).chain([None])) {
            sheet.stamp(&node_tile(look, links), corner(place(id)));
        }
    } else {
        let art = tile_art(look);
        let floors = (first_floor(look)..).zip(&art.floors[..floor_count(look) as usize]);
        (0..).zip(&art.walls).chain(floors).for_each(|(id, tile)| sheet.put_tile(tile, corner(place(id))));
    }
    for (id, sprite) in (first_sprite(look)..).zip(sprites) {
        sheet.stamp(&draw_sprite(sprite, &mut palette), corner(Rect::centred(place(id).centre(), TILE, TILE)));
    }
    (sheet, palette)
}

/// A cell whose node has these links, or that has no node.
fn node_tile(look: Look, links: Option<u8>) -> Canvas {
    let (mut map, middle) = (LinkMap::new(Size::new(3, 3)), Pos::new(1, 1));
    if let Some(links) = links {
        map.add_node(middle);
        for way in Direction::ALL.into_iter().filter(|&way| links >> way as u8 & 1 == 1) {
            map.add_node(middle.step(way));
            map.set_link(middle, way, true);
        }
    }
    draw_ground(look, &Terrain::Links(map), &GroundState::default(), cell_rect(look, middle))
}
