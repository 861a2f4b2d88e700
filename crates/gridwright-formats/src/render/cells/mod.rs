//! A scene as coloured characters.
//!
//! A [`Zoom`] lays the scene out on a plane of characters, and [`draw`] fills one window of that plane. The work follows
//! the window and the number of pieces, never the size of the ground. Whatever a colour says, a character says too, so
//! a sheet can be printed with no colour at all.

mod links;
mod nodes;
mod sheet;
#[cfg(test)]
mod tests;
mod tiles;
mod zoom;

use hashbrown::HashMap;

pub use sheet::{Area, BACKDROP, Cell, Sheet};
pub use zoom::{Fit, Zoom};

use crate::game::{Piece, Rgb, Scene};
use crate::grid::{Direction, Pos};
use gridwright_core::terrain::Terrain;

const ROUTE: Rgb = Rgb(110, 225, 140);
const TRAP: Rgb = Rgb(255, 110, 100);

/// Draws the part of the scene that lies in `window`, which may reach past the scene on any side.
pub fn draw(scene: &Scene, zoom: Zoom, window: Area) -> Sheet {
    let mut sheet = Sheet::new(window);
    let view = View::new(scene, zoom, window);
    match &*scene.ground {
        Terrain::Tiles(walls) => tiles::draw(&view, walls, &mut sheet),
        Terrain::Links(map) => links::draw(&view, map, &mut sheet),
    }
    sheet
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
        let corners @ [first, last] = zoom.cells_round(window, scene.ground.size());
        let is_near = |at: Pos| (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y);
        let mut view = Self { scene, zoom, corners, stacks: HashMap::new(), departures: HashMap::new() };
        for piece in scene.pieces.iter().filter(|piece| is_near(piece.at)) {
            view.stacks.entry(piece.at).or_default().push(piece);
        }
        for step in scene.route.iter().flat_map(|route| route.cells.windows(2)).filter(|step| is_near(step[0])) {
            view.departures.entry(step[0]).or_default().extend(step[0].direction_to(step[1]));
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

    fn is_hidden(&self, at: Pos) -> bool {
        self.scene.fogged && !self.is_visited(at)
    }

    fn route_colour(&self) -> Rgb {
        if self.scene.route.as_ref().is_some_and(|route| route.is_trap) { TRAP } else { ROUTE }
    }

    fn is_end_of_trap(&self, at: Pos) -> bool {
        self.scene.route.as_ref().is_some_and(|route| route.is_trap && route.cells.last() == Some(&at))
    }
}

/// The arrow that points that way.
pub fn arrow(way: Direction) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][way as usize]
}

/// `from`, moved `percent` of the way to `to`.
fn mix(from: Rgb, to: Rgb, percent: u16) -> Rgb {
    let channel = |from: u8, to: u8| ((u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100) as u8;
    Rgb(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}
