//! Shortest walks over the cells. A walk crosses ledges, and ends at any key, door or exit.

use crate::dungeon::{Dungeon, Tile};
use gridwright_core::grid::{Direction, Flood, Pos};
use gridwright_core::search::Meter;

/// One bit for each cardinal direction in which the cell can be entered and left.
const WAYS: u8 = 0b1111;
/// The cell holds a key, a door, an exit or a ledge.
const ENTITY: u8 = 1 << 4;
/// How many cells a walk visits between readings of the clock.
const CLOCK_PERIOD: usize = 1 << 14;

pub(super) struct Walker {
    /// With a ring of wall round the map.
    cells: Vec<u8>,
    stride: usize,
    flood: Flood,
}

impl Walker {
    pub(super) const BYTES_PER_CELL: usize = 1 + Flood::NODE_BYTES;

    pub(super) fn new(dungeon: &Dungeon) -> Self {
        let stride = dungeon.size().width as usize + 2;
        let mut cells = vec![0; stride * (dungeon.size().height as usize + 2)];
        for (row, tiles) in cells.chunks_mut(stride).skip(1).zip(dungeon.rows()) {
            for (cell, tile) in row[1..].iter_mut().zip(tiles) {
                *cell = if matches!(tile, Tile::Wall) { 0 } else { WAYS };
            }
        }
        let mut walker = Self { flood: Flood::new(cells.len()), cells, stride };
        for (at, tile) in dungeon.entities() {
            let index = walker.index(at);
            walker.cells[index] = match tile {
                Tile::Start => WAYS,
                Tile::Ledge(way) => ENTITY | 1 << (way as u8 / 2),
                _ => ENTITY | WAYS,
            };
        }
        walker
    }

    /// Tells `meet` of each entity and its distance, nearest first, until that gives `false`.
    /// Gives `None` if it was stopped.
    pub(super) fn walk(&mut self, from: Pos, meter: &Meter, mut meet: impl FnMut(Pos, u32) -> bool) -> Option<()> {
        let (offsets, start, stride, cells) = (self.offsets(), self.index(from), self.stride, &self.cells[..]);
        let (mut visited, mut is_stopped) = (0, false);
        self.flood.clear();
        self.flood.search([start], 0, |cell, distance| {
            let mut ways = cells[cell];
            if ways & ENTITY != 0 && distance > 0 {
                meet(Pos::new((cell % stride) as i32 - 1, (cell / stride) as i32 - 1), distance).then_some(())?;
                ways = if ways & WAYS == WAYS { 0 } else { ways };
            }
            visited += 1;
            is_stopped = visited % CLOCK_PERIOD == 0 && meter.is_stopped();
            // A step that is barred offers the cell itself again, which needs no branch.
            let step = |way: usize| {
                let beside = cell.wrapping_add_signed(offsets[way]);
                std::hint::select_unpredictable(cells[beside] & ways & 1 << way != 0, beside, cell)
            };
            (!is_stopped).then(|| [step(0), step(1), step(2), step(3)])
        });
        (!is_stopped).then_some(())
    }

    /// The steps of a shortest walk to an entity that a walk from `from` meets.
    pub(super) fn steps(&mut self, from: Pos, to: Pos, meter: &Meter) -> Option<Vec<Direction>> {
        self.walk(from, meter, |met, _| met != to)?;
        let (this, start) = (&*self, self.index(from));
        let steps_back = |cell: usize| {
            (0..4).filter_map(move |way| {
                let before = cell.wrapping_add_signed(-this.offsets()[way]);
                let is_passable = before == start || this.cells[before] != ENTITY | WAYS;
                let is_open = this.cells[before] & this.cells[cell] & 1 << way != 0;
                (is_passable && is_open).then_some((Direction::CARDINAL[way], before))
            })
        };
        let mut steps: Vec<_> = self.flood.path_back(self.index(to), steps_back).collect();
        steps.reverse();
        Some(steps)
    }

    fn index(&self, at: Pos) -> usize {
        (at.y as usize + 1) * self.stride + at.x as usize + 1
    }

    fn offsets(&self) -> [isize; 4] {
        [-(self.stride as isize), 1, self.stride as isize, -1]
    }
}
