//! The cells of a level, inside a ring of obstacles so that a step is one addition and needs no test for the edge.

use gridwright_core::grid::{BitGrid, Direction, Pos, Size};

/// What a cell holds, robots aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Empty,
    /// It cannot be entered.
    Obstacle,
    /// Entering it costs a life.
    Hole,
    /// Entering it gives a life, once.
    LifeSaver,
    /// Entering it wins.
    Destination,
}

/// A place in a [`Board`]'s reading order, the ring included.
pub(super) type Cell = u32;

#[derive(Clone, Debug)]
pub(super) struct Board {
    size: Size,
    tiles: Vec<Tile>,
    obstacles: Bits,
    /// What a step in each direction adds to a cell.
    offsets: [i32; 8],
}

impl Board {
    pub(super) fn new(walls: &BitGrid) -> Self {
        let size = walls.size();
        let (stride, rows) = (size.width as usize + 2, size.height as usize + 2);
        let offsets = Direction::ALL.map(|way| way.offset().0 + way.offset().1 * stride as i32);
        let (tiles, obstacles) = (vec![Tile::Obstacle; stride * rows], Bits::filled(stride * rows));
        let mut board = Self { size, tiles, obstacles, offsets };
        for at in size.cells().filter(|&at| !walls.is_wall(at)) {
            board.set(board.cell(at), Tile::Empty);
        }
        board
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// One more than the last cell.
    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The cell of a position that is inside.
    pub(super) fn cell(&self, at: Pos) -> Cell {
        (at.y as u32 + 1) * (self.size.width + 2) + at.x as u32 + 1
    }

    #[inline]
    pub(super) fn pos(&self, cell: Cell) -> Pos {
        let stride = self.size.width + 2;
        Pos::new((cell % stride) as i32 - 1, (cell / stride) as i32 - 1)
    }

    #[inline]
    pub(super) fn ahead(&self, cell: Cell, way: Direction) -> Cell {
        cell.wrapping_add_signed(self.offsets[way as usize])
    }

    #[inline]
    pub(super) fn around(&self, cell: Cell) -> [Cell; 8] {
        self.offsets.map(|offset| cell.wrapping_add_signed(offset))
    }

    /// The neighbours that are no obstacles.
    #[inline]
    pub(super) fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.around(cell).into_iter().filter(|&next| self.tile(next) != Tile::Obstacle)
    }

    #[inline]
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell as usize]
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles[cell as usize] = tile;
        self.obstacles.put(cell, tile == Tile::Obstacle);
    }

    /// The cells with this tile, in reading order.
    pub(super) fn all(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.tiles).filter(move |(_, other)| **other == tile).map(|(cell, _)| cell)
    }

    pub(super) fn obstacles(&self) -> &Bits {
        &self.obstacles
    }

    pub(super) fn walls(&self) -> BitGrid {
        BitGrid::from_fn(self.size, |at| self.tile(self.cell(at)) == Tile::Obstacle)
    }
}

/// A set of small numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits(pub(super) Vec<u64>);

impl Bits {
    /// All numbers below `count`, and perhaps a few more.
    fn filled(count: usize) -> Self {
        Self(vec![u64::MAX; count.div_ceil(64)])
    }

    pub(super) fn empty(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)])
    }

    #[inline]
    pub(super) fn has(&self, number: u32) -> bool {
        self.0[number as usize / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn put(&mut self, number: u32, present: bool) {
        let word = &mut self.0[number as usize / 64];
        *word = *word & !(1 << (number % 64)) | u64::from(present) << (number % 64);
    }

    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}
