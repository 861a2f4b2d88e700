//! A state as something to look at. Terminals, pictures and the window all draw from this and from nothing else.

use std::sync::Arc;

use super::{Rgb, Sprite};
use crate::grid::Pos;
use crate::terrain::Terrain;

/// What there is to see in one state. Cells have y downward in every game.
#[derive(Clone, Debug)]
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
    /// Where the player is.
    pub focus: Option<Pos>,
    /// The cells where the player has been, sorted, in a game that shows them.
    pub visited: Vec<Pos>,
    /// Whether all but the visited cells, and the links that leave them, are hidden.
    pub fogged: bool,
    /// A walk to draw over everything.
    pub route: Option<Route>,
}

impl Scene {
    /// Ground with nothing on it.
    pub fn new(look: Look, ground: Arc<Terrain>) -> Self {
        let (pieces, marked_links, status, visited) = Default::default();
        Self { look, ground, pieces, marked_links, status, focus: None, visited, fogged: false, route: None }
    }
}

/// How the ground is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }
}

/// A link between neighbouring nodes that something can open or shut. It replaces the ground's link there.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkedLink {
    /// Its two nodes.
    pub ends: [Pos; 2],
    /// Whether it can be walked now. A shut one is drawn dashed, and not at all in a fogged scene.
    pub open: bool,
    /// The name of what opens or shuts it.
    pub label: Option<String>,
}

/// A line of a side panel: "Keys: a, b". Lines in a row with the same label form a list.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct StatusLine {
    pub label: &'static str,
    pub value: String,
    pub colour: Option<Rgb>,
}

impl StatusLine {
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self { label, value: value.to_string(), colour: None }
    }
}

/// A walk through the level.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The player's cell at the start and after each move. Cells in a row may be equal, or far apart after a jump.
    pub cells: Vec<Pos>,
    /// Whether it leads into a soft-lock instead of to a win.
    pub is_trap: bool,
}
