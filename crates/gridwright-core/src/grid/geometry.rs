//! Cells, compass directions and sizes.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A cell, from 0, with y downward. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbouring cell, which may be outside the map.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy))
    }

    /// The way to `other`, if that is one of this cell's eight neighbours.
    #[inline]
    pub fn direction_to(self, other: Pos) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }
}

impl Ord for Pos {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// One of the eight compass directions, clockwise from north. North is up on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
#[repr(u8)]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
    /// North, east, south and west.
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change in x and y of one step.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        // A reference, so that the table is not built on the stack at each call.
        const OFFSETS: &[(i32, i32); 8] = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        OFFSETS[self as usize]
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// Turned clockwise by eighths of a circle.
    #[inline]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[((self as i32 + eighths) & 7) as usize]
    }

    /// Whether a step changes both x and y.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 & 1 == 1
    }

    /// The move's word: `n`, `ne` and so on.
    pub const fn word(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    /// The name in full: `north`, `northeast` and so on.
    pub const fn name(self) -> &'static str {
        ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"][self as usize]
    }

    /// Reads a word or a name, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| text.eq_ignore_ascii_case(way.word()) || text.eq_ignore_ascii_case(way.name()))
    }
}

/// A width and a height in cells. It reads and displays as `80x50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    #[inline]
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether the cell is inside.
    #[inline]
    pub const fn contains(self, at: Pos) -> bool {
        at.x >= 0 && at.y >= 0 && (at.x as u32) < self.width && (at.y as u32) < self.height
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..self.height as i32).flat_map(move |y| (0..self.width as i32).map(move |x| Pos::new(x, y)))
    }

    /// The place in reading order of a cell that is inside.
    #[inline]
    pub const fn index(self, at: Pos) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }

    /// The cell at a place in reading order: the inverse of [`index`](Self::index).
    #[inline]
    pub const fn pos(self, index: usize) -> Pos {
        Pos::new((index % self.width as usize) as i32, (index / self.width as usize) as i32)
    }

    /// Whether neither side is 0 or longer than that of `limit`.
    pub const fn fits(self, limit: Size) -> bool {
        self.area() > 0 && self.width <= limit.width && self.height <= limit.height
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |digits: &str| digits.trim().parse::<i32>().ok().filter(|&side| side > 0).map(|side| side as u32);
        text.split_once(['x', 'X', '×', '*'])
            .and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)))
            .ok_or_else(|| {
                Error::input(format!("a size is WIDTHxHEIGHT, each from 1 to {}, as in 80x50; not `{text}`", i32::MAX))
            })
    }
}
