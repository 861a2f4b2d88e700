//! A scene as coloured characters.
//!
//! A [`Zoom`] lays the scene out on a plane of characters, and [`draw`] fills one window of that plane. The work follows
//! the window and the number of pieces, never the size of the ground. Whatever a colour says, a character says too, so
//! a buffer can be printed with no colour at all.

mod buffer;
mod links;
mod nodes;
#[cfg(test)]
mod tests;
mod tiles;
mod zoom;

use hashbrown::HashMap;

pub use buffer::{Area, BACKDROP, Buffer, Cell};
pub use zoom::{Fit, Zoom};

use gridwright_core::game::{Piece, Rgb, Scene};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::terrain::Terrain;

const ROUTE: Rgb = Rgb(110, 225, 140);
const TRAP: Rgb = Rgb(255, 110, 100);

/// Draws the part of one floor that lies in `window`, which may reach past the scene on any side.
pub fn draw(scene: &Scene, zoom: Zoom, window: Area) -> Buffer {
    let mut buffer = Buffer::new(window);
    let view = View::new(scene, zoom, window);
    match &*scene.ground {
        Terrain::Tiles(walls) => tiles::draw(&view, walls, &mut buffer),
        Terrain::Links(map) => links::draw(&view, map, &mut buffer),
    }
    buffer
}

/// What a scene has in and just round a window, by cell.
struct View<'a> {
    scene: &'a Scene,
    zoom: Zoom,
    corners: [Pos; 2],
    stacks: HashMap<Pos, Vec<&'a Piece>>,
    /// The ways by which the route leaves a cell, in order.
    departures: HashMap<Pos, Vec<Direction>>,
}

impl<'a> View<'a> {
    fn new(scene: &'a Scene, zoom: Zoom, window: Area) -> Self {
        let corners @ [first, last] = zoom.cells_near(window, scene.ground.size());
        let is_near = |at: Pos| (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y);
        let mut view = Self { scene, zoom, corners, stacks: HashMap::new(), departures: HashMap::new() };
        for piece in scene.pieces.iter().filter(|piece| is_near(piece.at)) {
            view.stacks.entry(piece.at).or_default().push(piece);
        }
        for step in scene.route.iter().flat_map(|route| route.cells.windows(2)) {
            if let [Some(from), Some(to)] = *step
                && is_near(from)
            {
                view.departures.entry(from).or_default().extend(from.direction_to(to));
            }
        }
        view
    }

    fn cells(&self) -> impl Iterator<Item = Pos> {
        let [first, last] = self.corners;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Pos::new(x, y)))
    }

    /// The pieces on a cell, bottom first.
    fn stack(&self, at: Pos) -> &[&'a Piece] {
        self.stacks.get(&at).map_or(&[], Vec::as_slice)
    }

    fn departures(&self, at: Pos) -> &[Direction] {
        self.departures.get(&at).map_or(&[], Vec::as_slice)
    }

    fn is_visited(&self, at: Pos) -> bool {
        self.scene.visited.binary_search(&at).is_ok()
    }

    fn route_colour(&self) -> Rgb {
        if self.scene.route.as_ref().is_some_and(|route| route.is_trap) { TRAP } else { ROUTE }
    }

    fn is_end_of_trap(&self, at: Pos) -> bool {
        self.scene.route.as_ref().is_some_and(|route| route.is_trap && route.cells.last() == Some(&Some(at)))
    }
}

/// The arrow that points that way.
pub fn arrow(way: Direction) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][way as usize]
}
