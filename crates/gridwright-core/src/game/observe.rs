//! A state as numbers and as data, for programs that play.

use std::fmt;

use super::Game;
use crate::grid::{Pos, Size};
use crate::level::{Launch, Simulator};
use crate::text::Table;

/// A game that agents can see. The board and the features together hold all that decides play.
pub trait Observe: Game {
    /// The size of the whole board.
    fn board_size(&self) -> Size;

    /// The name of each byte that a cell of the board has.
    fn channels(&self) -> Vec<String>;

    /// Fills the board, whose bytes all start at 0. It must not allocate.
    fn observe_board(&self, state: &Self::State, board: &mut Board);

    /// Adds the numbers that belong to no cell: the same ones, in the same order, in every state. It must not allocate.
    fn observe_features(&self, state: &Self::State, features: &mut Features);

    /// What a state holds beyond its scene, as data for JSON.
    fn facts(&self, state: &Self::State) -> Table;

    /// Starts a simulator. A game may give the `launch` a background, or a faster form of its state.
    #[doc(hidden)]
    fn launch(&self, launch: Launch<Self>) -> Simulator {
        launch.plain()
    }
}

/// The caller's buffer, as a rectangle of cells that may reach past the map.
#[derive(Debug)]
pub struct Board<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) channels: usize,
    /// The bytes from one cell to the next: the channels, and any padding.
    pub(crate) stride: usize,
    pub(crate) map: Size,
    pub(crate) corner: Pos,
    pub(crate) size: Size,
}

impl Board<'_> {
    /// The channels of a cell of the map, if it is in view.
    #[inline]
    pub fn cell(&mut self, at: Pos) -> Option<&mut [u8]> {
        let seen = Pos::new(at.x - self.corner.x, at.y - self.corner.y);
        self.size.contains(seen).then(|| &mut self.bytes[self.size.index(seen) * self.stride..][..self.channels])
    }

    /// Calls `fill` with each cell of the map that is in view, and its channels.
    #[inline]
    pub fn fill(&mut self, mut fill: impl FnMut(Pos, &mut [u8])) {
        let span = |first: i32, length: u32, limit: u32| first.max(0)..(first + length as i32).min(limit as i32);
        let columns = span(self.corner.x, self.size.width, self.map.width);
        if columns.is_empty() || self.channels == 0 {
            return;
        }
        for y in span(self.corner.y, self.size.height, self.map.height) {
            let first = self.size.index(Pos::new(columns.start - self.corner.x, y - self.corner.y));
            let cells = self.bytes[first * self.stride..].chunks_exact_mut(self.stride);
            columns.clone().zip(cells).for_each(|(x, cell)| fill(Pos::new(x, y), &mut cell[..self.channels]));
        }
    }
}

/// Takes an observation's named numbers. One listing gives both the names and the values, so they cannot fall out of step.
#[derive(Debug)]
pub struct Features<'a>(pub(crate) FeatureSink<'a>);

#[derive(Debug)]
pub(crate) enum FeatureSink<'a> {
    Names(&'a mut Vec<String>),
    Values(std::slice::IterMut<'a, i64>),
}

impl Features<'_> {
    /// Adds a number. The name is formatted only when the layout is wanted, so `format_args!` costs nothing.
    #[inline]
    pub fn add(&mut self, name: impl fmt::Display, value: impl Into<i64>) {
        match &mut self.0 {
            FeatureSink::Names(names) => names.push(name.to_string()),
            FeatureSink::Values(slots) => {
                *slots.next().expect("a game lists the same features in every state") = value.into()
            }
        }
    }

    /// Adds a cell as two numbers, `NAME.x` and `NAME.y`, which are -1 if there is none.
    #[inline]
    pub fn add_cell(&mut self, name: impl fmt::Display, at: Option<Pos>) {
        self.add(format_args!("{name}.x"), at.map_or(-1, |at| at.x));
        self.add(format_args!("{name}.y"), at.map_or(-1, |at| at.y));
    }
}
