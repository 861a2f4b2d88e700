//! The ground of a window: tiles, or links and their nodes.

use gridwright_core::game::{Look, Scene};
use gridwright_core::grid::{BitGrid, Direction, LinkMap, Pos};
use gridwright_core::terrain::Terrain;
use hashbrown::HashMap;

use super::canvas::dashes;
use super::palette::Shade;
use super::tiles::{Tile, WALL_TILE, floor_tile, is_enclosed, tile_art, wall_neighbours};
use super::{Canvas, Rect, TILE, cell_rect, cell_size, picture_rect};

const NODE_DIAMETER: u32 = 22;

/// The parts of a scene that change how the ground is drawn.
#[derive(Clone, Debug, Default)]
pub(super) struct GroundState {
    visited: Vec<Pos>,
    fogged: bool,
    /// Whether each marked link is open, by its ends in reading order.
    marked: HashMap<(Pos, Pos), bool>,
}

impl GroundState {
    pub(super) fn of(scene: &Scene) -> Self {
        let marked = scene.marked_links.iter().map(|link| {
            let [one, other] = link.ends;
            ((one.min(other), one.max(other)), link.open)
        });
        Self { visited: scene.visited.clone(), fogged: scene.fogged, marked: marked.collect() }
    }

    fn has_visited(&self, at: Pos) -> bool {
        self.visited.binary_search(&at).is_ok()
    }

    fn shows(&self, at: Pos) -> bool {
        !self.fogged || self.has_visited(at)
    }

    /// The fill and the rim of a node.
    pub(super) fn node_colours(&self, at: Pos) -> (u8, u8) {
        // Under fog every node shown has been visited, so the mark would say nothing.
        match self.has_visited(at) && !self.fogged {
            true => (Shade::Visited as u8, Shade::VisitedRim as u8),
            false => (Shade::Node as u8, Shade::NodeRim as u8),
        }
    }
}

/// The box of a room.
pub(super) fn room_rect(at: Pos) -> Rect {
    Rect::centred(cell_rect(Look::Rooms, at).centre(), 72, 60)
}

pub(super) fn draw_ground(look: Look, ground: &Terrain, state: &GroundState, window: Rect) -> Canvas {
    let mut canvas = Canvas::new(window, Shade::Background as u8);
    if let Some(inside) = window.overlap(picture_rect(look, ground.size())) {
        match ground {
            Terrain::Tiles(walls) => draw_tiles(&mut canvas, look, walls, state, inside),
            Terrain::Links(map) => draw_links(&mut canvas, look, map, state, inside),
        }
    }
    canvas
}

fn draw_tiles(canvas: &mut Canvas, look: Look, walls: &BitGrid, state: &GroundState, inside: Rect) {
    let art = tile_art(look);
    for at in inside.squares(cell_size(look)).filter(|&at| state.shows(at)) {
        let tile = match walls.is_wall(at) {
            true => &art.walls[usize::from(WALL_TILE[usize::from(wall_neighbours(walls, at, is_enclosed(look)))])],
            false => &art.floors[usize::from(floor_tile(look, at))],
        };
        let cell = cell_rect(look, at);
        canvas.put_tile(tile, Pos::new(cell.x, cell.y));
        if !state.fogged && state.has_visited(at) {
            canvas.fill(Rect::centred(cell.centre(), 2, 2), Shade::VisitedRim as u8);
        }
    }
}

fn draw_links(canvas: &mut Canvas, look: Look, map: &LinkMap, state: &GroundState, inside: Rect) {
    let centre = |at| cell_rect(look, at).centre();
    // A link reaches into the window from a node in the next cell.
    let cells = inside.grown(cell_size(look).width as i32).squares(cell_size(look));
    let pen = if look == Look::Rooms { 4 } else { 2 };
    for from in cells.clone() {
        if map.size().contains(from) && !map.has_node(from) && !state.fogged {
            canvas.fill(Rect::centred(centre(from), 2, 2), Shade::FloorLight as u8);
        }
        for way in [Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest] {
            let to = from.step(way);
            match state.marked.get(&(from, to)) {
                _ if !state.shows(from) && !state.shows(to) => {}
                Some(true) => canvas.line(centre(from), centre(to), pen, Shade::MarkedLink as u8),
                Some(false) if !state.fogged => dashes(centre(from), centre(to))
                    .for_each(|(start, end)| canvas.line(start, end, 2, Shade::MarkedLink as u8)),
                None if map.is_linked(from, way) => canvas.line(centre(from), centre(to), pen, Shade::Link as u8),
                _ => {}
            }
        }
    }
    for at in cells.filter(|&at| map.has_node(at)) {
        let (rect, radius) = match look {
            Look::Rooms => (room_rect(at), 4),
            _ => (Rect::centred(centre(at), NODE_DIAMETER, NODE_DIAMETER), NODE_DIAMETER / 2),
        };
        if state.shows(at) {
            let (fill, rim) = state.node_colours(at);
            canvas.panel(rect, radius, fill, rim);
        } else {
            // A link into the fog stops where the hidden node begins.
            canvas.fill(rect, Shade::Background as u8);
        }
    }
}

impl Canvas {
    pub(crate) fn put_tile(&mut self, tile: &Tile, corner: Pos) {
        let Some(rect) = Rect::new(corner.x, corner.y, TILE, TILE).overlap(self.window) else { return };
        let (mut start, stride) = (self.offset(rect.x, rect.y), self.window.width as usize);
        for row in &tile[(rect.y - corner.y) as usize..][..rect.height as usize] {
            // A copy of a known length is one instruction, and nearly every tile is whole.
            if rect.width == TILE {
                self.pixels[start..start + TILE as usize].copy_from_slice(row);
            } else {
                let part = &row[(rect.x - corner.x) as usize..][..rect.width as usize];
                self.pixels[start..][..part.len()].copy_from_slice(part);
            }
            start += stride;
        }
    }
}
