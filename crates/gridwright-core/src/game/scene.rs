//! A state as something to look at. Terminals, pictures and the window all draw from this and from nothing else.

use std::sync::Arc;

use super::{Rgb, Sprite};
use crate::grid::{BitGrid, Direction, Pos};
use crate::terrain::Terrain;

/// What there is to see in one state. Cells have y downward in every game.
///
/// The fields describe the floor that the player is on. A level of several floors adds the others with
/// [`add_floor`](Scene::add_floor), and says which one the player is on
/// with [`Game::floor`](super::Game::floor).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// How the ground is drawn.
    pub look: Look,
    /// The cells or nodes, shared between the scenes of a level.
    pub ground: Arc<Terrain>,
    /// What stands on the ground, in the order of drawing.
    pub pieces: Vec<Piece>,
    /// Links that differ from the ground's, or that deserve attention.
    pub marked_links: Vec<MarkedLink>,
    /// Lines for a side panel.
    pub status: Vec<StatusLine>,
    /// What a still picture must say in words, since the map does not show it.
    pub caption: Option<String>,
    /// Where the player is.
    pub focus: Option<Pos>,
    /// The cells where the player has been, sorted, in a game that shows them.
    pub visited: Vec<Pos>,
    /// Whether all but the visited cells, and the links that leave them, are hidden.
    pub fogged: bool,
    /// A walk to draw over everything.
    pub route: Option<Route>,
    /// If the scene shows an impasse, a set bit for each cell that the player can get to. The rest is dimmed.
    pub reached: Option<Arc<BitGrid>>,
    /// Cells to draw a ring round, sorted.
    pub ringed: Vec<Pos>,
    /// The floor's name, which is shown only if there are several. It starts as `map`.
    pub floor_name: String,
    /// This floor's index among all of them.
    floor: usize,
    other_floors: Vec<Scene>,
}

impl Scene {
    /// One floor with nothing on it.
    pub fn new(look: Look, ground: Arc<Terrain>) -> Self {
        let (pieces, marked_links, status, focus, visited, fogged, route, floor, other_floors) = Default::default();
        let floor_name = "map".to_owned();
        Self {
            look,
            ground,
            pieces,
            marked_links,
            status,
            focus,
            visited,
            fogged,
            route,
            caption: None,
            reached: None,
            ringed: Vec::new(),
            floor_name,
            floor,
            other_floors,
        }
    }

    /// Adds an empty floor after the others, with the same look, and gives it to put pieces and links on.
    pub fn add_floor(&mut self, name: impl Into<String>, ground: Arc<Terrain>) -> &mut Self {
        self.other_floors.push_mut(Self { floor_name: name.into(), ..Self::new(self.look, ground) })
    }

    /// All the floors, this one included, in the order in which they were added.
    pub fn floors(&self) -> impl Iterator<Item = &Self> {
        let (before, after) = self.other_floors.split_at(self.floor);
        before.iter().chain([self]).chain(after)
    }

    /// The index among [`floors`](Scene::floors) of the one that the player is on.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// Whether a cell of this floor can be seen, and is not in fog.
    pub fn shows(&self, at: Pos) -> bool {
        !self.fogged || self.visited.binary_search(&at).is_ok()
    }

    /// Whether a cell of this floor is dimmed. One that is ringed, reached, or in the way from a reached one is not.
    pub fn dims(&self, at: Pos) -> bool {
        let Some(reached) = &self.reached else { return false };
        let is_reached = |at| reached.get(at) == Some(true);
        let is_wall = matches!(&*self.ground, Terrain::Tiles(walls) if walls.is_wall(at));
        let ways = if is_wall { &Direction::ALL[..] } else { &Direction::CARDINAL };
        let is_lit = is_reached(at) || ways.iter().any(|&way| is_reached(at.step(way)));
        !is_lit && self.ringed.binary_search(&at).is_err()
    }

    /// Brings the player's floor to the front of a game's own scene, in which the first floor is there.
    pub(crate) fn with_player(mut self, floor: usize, focus: Option<Pos>) -> Self {
        if (1..=self.other_floors.len()).contains(&floor) {
            let (mut other_floors, status) = (std::mem::take(&mut self.other_floors), std::mem::take(&mut self.status));
            other_floors.insert(0, Self { focus: None, ..self });
            let front = other_floors.remove(floor);
            self = Self { floor, other_floors, status, ..front };
        }
        Self { focus, ..self }
    }

    /// Changes each floor, given its index.
    pub(crate) fn for_each_floor(&mut self, mut change: impl FnMut(usize, &mut Self)) {
        let own = self.floor;
        for (index, floor) in self.other_floors.iter_mut().enumerate() {
            change(index + usize::from(index >= own), floor);
        }
        change(own, self);
    }
}

/// How the ground is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// Tiles: rock walls that join up, on a stone floor.
    Cave,
    /// Tiles: obstacles on open ground.
    Field,
    /// Tiles with no walls: a plain board whose cells are large enough to hold a word.
    Board,
    /// Links: small nodes, with room beside each for a short label.
    Nodes,
    /// Links: rooms large enough to hold a name.
    Rooms,
}

/// A sprite on a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Its cell.
    pub at: Pos,
    /// How it looks.
    pub sprite: Arc<Sprite>,
    /// Text that belongs to this piece alone: a room's name, an item's weight and value, a robot's lives.
    pub label: Option<String>,
}

impl Piece {
    /// A piece with no label.
    pub fn new(at: Pos, sprite: impl Into<Arc<Sprite>>) -> Self {
        Self { at, sprite: sprite.into(), label: None }
    }

    /// The same, with a label.
    #[must_use]
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }
}

/// A link between neighbouring nodes that something can open or shut. It replaces the ground's link there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MarkedLink {
    /// Its two nodes.
    pub ends: [Pos; 2],
    /// Whether it can be walked now. A shut one is drawn dashed, and not at all in a fogged scene.
    pub open: bool,
    /// The name of what opens or shuts it.
    pub label: Option<String>,
}

impl MarkedLink {
    /// A link between two neighbours.
    pub fn new(ends: [Pos; 2], open: bool, label: Option<String>) -> Self {
        Self { ends, open, label }
    }
}

/// A line of a side panel: "Keys: a, b". Lines in a row with the same label form a list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StatusLine {
    /// What the value is.
    pub label: &'static str,
    /// The value.
    pub value: String,
    /// The value's colour, if it has one of its own.
    pub colour: Option<Rgb>,
}

impl StatusLine {
    /// A line in the panel's own colour.
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self { label, value: value.to_string(), colour: None }
    }

    /// The same, in this colour.
    #[must_use]
    pub fn coloured(self, colour: Rgb) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

/// A walk through the level, as seen on one floor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The player's cell at the start and after each move, or `None` while on another floor. Cells in a row may be
    /// equal, or far apart after a jump.
    pub cells: Vec<Option<Pos>>,
    /// Whether it leads into a soft-lock instead of to a win.
    pub is_trap: bool,
}

impl Route {
    /// A walk through these cells.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Option<Pos>>>, is_trap: bool) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), is_trap }
    }
}
