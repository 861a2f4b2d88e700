//! The map under construction: a byte a cell, with a ring of void round it so that neighbours need no bounds.

use super::request::Failure;
use gridwright_core::Control;
use gridwright_core::grid::{BitGrid, Direction, Flood, Pos, Size};

/// The number of a zone. The codes below are those of cells that belong to none.
pub(super) type Zone = u8;
pub(super) const DOOR: u8 = 252;
pub(super) const LEDGE: u8 = 253;
pub(super) const ROCK: u8 = 254;
pub(super) const VOID: u8 = 255;
/// How many cells a slow pass handles between checkpoints.
pub(super) const CELLS_PER_CHECK: usize = 1 << 18;

#[derive(Clone)]
pub(super) struct ZoneGrid {
    pub(super) size: Size,
    pub(super) stride: usize,
    pub(super) cells: Vec<u8>,
    pub(super) control: Control,
}

impl ZoneGrid {
    /// All of the floor is zone 0.
    pub(super) fn new(walls: &BitGrid, control: &Control) -> Self {
        let size = walls.size();
        let stride = size.width as usize + 2;
        let mut cells = vec![VOID; stride * (size.height as usize + 2)];
        for (y, row) in (0..size.height).zip(cells.chunks_mut(stride).skip(1)) {
            let words = walls.row(y);
            for (x, cell) in row[1..stride - 1].iter_mut().enumerate() {
                *cell = (words[x / 64] >> (x % 64) & 1) as u8 * ROCK;
            }
        }
        Self { size, stride, cells, control: control.clone() }
    }

    pub(super) fn checkpoint(&self) -> Result<(), Failure> {
        if self.control.is_stopped() { Err(Failure::Stopped) } else { Ok(()) }
    }

    pub(super) fn walls(&self) -> BitGrid {
        let mut walls = BitGrid::new(self.size);
        for (y, row) in (0..self.size.height).zip(self.cells.chunks(self.stride).skip(1)) {
            let word = |cells: &[u8]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell == ROCK));
            walls.set_row(y, row[1..self.stride - 1].chunks(64).map(word));
        }
        walls
    }

    pub(super) fn pos(&self, cell: usize) -> Pos {
        Pos::new((cell % self.stride) as i32 - 1, (cell / self.stride) as i32 - 1)
    }

    /// The steps between two cells if nothing were in the way.
    pub(super) fn span(&self, a: usize, b: usize) -> u32 {
        let (a, b) = (self.pos(a), self.pos(b));
        a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
    }

    /// The cells of the map in a square round `centre`.
    pub(super) fn window(&self, centre: usize, reach: usize) -> impl Iterator<Item = usize> + use<> {
        let (x, y, stride) = (centre % self.stride, centre / self.stride, self.stride);
        let within =
            |middle: usize, last: u32| middle.saturating_sub(reach).max(1)..(middle + reach).min(last as usize) + 1;
        let columns = within(x, self.size.width);
        within(y, self.size.height).flat_map(move |y| columns.clone().map(move |x| y * stride + x))
    }

    #[inline]
    pub(super) fn step(&self, cell: usize, way: Direction) -> usize {
        cell.wrapping_add_signed(self.offset(way))
    }

    #[inline]
    pub(super) fn offset(&self, way: Direction) -> isize {
        let (across, down) = way.offset();
        across as isize + down as isize * self.stride as isize
    }

    /// The neighbours to the north, east, south and west.
    #[inline]
    pub(super) fn sides(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell + 1, cell + self.stride, cell - 1]
    }

    /// The eight neighbours, clockwise from north.
    #[inline]
    pub(super) fn ring(&self, cell: usize) -> [usize; 8] {
        let (above, below) = (cell - self.stride, cell + self.stride);
        [above, above + 1, cell + 1, below + 1, below, below - 1, cell - 1, above - 1]
    }

    #[inline]
    pub(super) fn is_floor(&self, cell: usize) -> bool {
        self.cells[cell] < DOOR
    }

    #[inline]
    pub(super) fn is_solid(&self, cell: usize) -> bool {
        self.cells[cell] >= ROCK
    }

    /// One bit for each cell of the ring that is solid.
    #[inline]
    pub(super) fn solid_ring(&self, cell: usize) -> u8 {
        self.ring(cell).into_iter().rev().fold(0, |bits, beside| bits << 1 | u8::from(self.is_solid(beside)))
    }

    pub(super) fn floor(&self) -> usize {
        self.cells.iter().filter(|&&code| code < DOOR).count()
    }

    /// Takes a layer off all rock but the border.
    pub(super) fn widen(&mut self) {
        let is_exposed = |&cell: &usize| {
            let sides = self.sides(cell).map(|beside| self.cells[beside]);
            sides.contains(&0) && !sides.contains(&VOID)
        };
        let rock = (0..self.cells.len()).filter(|&cell| self.cells[cell] == ROCK);
        let exposed: Vec<usize> = rock.filter(is_exposed).collect();
        exposed.into_iter().for_each(|cell| self.cells[cell] = 0);
        self.open_pinches();
    }

    /// Digs beside each pair of floor cells that touch only at a corner. Digging never parts the floor, and the rock
    /// dug lies between floor cells, so never in a border.
    pub(super) fn open_pinches(&mut self) {
        let stride = self.stride;
        let is_pinch = |cells: &[u8], first: usize| {
            let [a, b, c, d] = [first, first + 1, first + stride, first + stride + 1].map(|cell| cells[cell] >= ROCK);
            (a == d) & (b == c) & (a != b)
        };
        let mut pending: Vec<usize> =
            (0..self.cells.len() - stride - 1).filter(|&first| is_pinch(&self.cells, first)).collect();
        while let Some(first) = pending.pop() {
            if is_pinch(&self.cells, first) {
                let rocks =
                    if self.is_solid(first) { [first, first + stride + 1] } else { [first + 1, first + stride] };
                let thinner =
                    rocks[usize::from(self.solid_ring(rocks[1]).count_ones() < self.solid_ring(rocks[0]).count_ones())];
                self.cells[thinner] = 0;
                pending.extend([thinner, thinner - 1, thinner - stride, thinner - stride - 1]);
            }
        }
    }
}

/// Walking distances to the nearest of some cells, with every door open and no ledge.
///
/// A cell that cannot be entered holds 0, so that no walk improves on it.
pub(super) struct Distances(Vec<u32>);

impl Distances {
    /// For a cell that has not been reached. A few of these can be added without overflow.
    const FAR: u32 = u32::MAX / 4;

    pub(super) fn from(grid: &ZoneGrid, sources: &[usize]) -> Result<Self, Failure> {
        Self::within(grid, sources, |code| code <= DOOR)
    }

    /// Walks only on the cells whose code `admits` allows.
    pub(super) fn within(grid: &ZoneGrid, sources: &[usize], admits: impl Fn(u8) -> bool) -> Result<Self, Failure> {
        let mut steps = Self(grid.cells.iter().map(|&code| if admits(code) { Self::FAR } else { 0 }).collect());
        sources.iter().for_each(|&cell| steps.0[cell] = Self::FAR);
        steps.lower(grid, sources, 0).map(|()| steps)
    }

    #[inline]
    pub(super) fn to(&self, cell: usize) -> u32 {
        self.0[cell]
    }

    /// Lowers the distance of `sources`, and of all that this brings nearer.
    pub(super) fn lower(&mut self, grid: &ZoneGrid, sources: &[usize], distance: u32) -> Result<(), Failure> {
        let mut flood = Flood::with_distances(std::mem::take(&mut self.0));
        flood.try_spread(sources.iter().copied(), distance, || grid.control.is_stopped(), |cell| grid.sides(cell));
        self.0 = flood.into_distances();
        grid.checkpoint()
    }

    /// The cells of a shortest walk from `cell` to a source, without the source.
    pub(super) fn path_back(&self, grid: &ZoneGrid, cell: usize) -> Vec<usize> {
        let nearer = |&cell: &usize| {
            let wanted = self.to(cell).checked_sub(1).filter(|&steps| steps > 0)?;
            grid.sides(cell).into_iter().find(|&beside| self.to(beside) == wanted)
        };
        std::iter::successors(Some(cell), nearer).collect()
    }
}
