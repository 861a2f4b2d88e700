//! Breadth-first walks over the cells, at one byte a cell. A walk crosses ledges, and ends at any key, door or exit.

use crate::games::dungeon::{Dungeon, Tile};
use crate::grid::{Direction, Pos};

/// One bit for each cardinal direction in which the cell can be entered and left.
const WAYS: u8 = 0b1111;
/// The cell holds a key, a door, an exit or a ledge.
const NOTABLE: u8 = 1 << 4;
const SEEN: u8 = 1 << 5;
/// The top two bits of a seen cell are the direction of the step that reached it.
const ENTERED_SHIFT: u32 = 6;

pub(super) struct Walker {
    /// With a ring of wall round the map.
    cells: Vec<u8>,
    stride: usize,
    /// The cells that the last walk saw are `queue[..seen]`.
    queue: Vec<u32>,
    seen: usize,
}

impl Walker {
    pub(super) const BYTES_PER_CELL: usize = 5;

    pub(super) fn new(dungeon: &Dungeon) -> Self {
        let stride = dungeon.size().width as usize + 2;
        let mut cells = vec![0; stride * (dungeon.size().height as usize + 2)];
        for (row, tiles) in cells.chunks_mut(stride).skip(1).zip(dungeon.rows()) {
            for (cell, tile) in row[1..].iter_mut().zip(tiles) {
                *cell = if matches!(tile, Tile::Wall) { 0 } else { WAYS };
            }
        }
        let mut walker = Self { queue: vec![0; cells.len()], cells, stride, seen: 0 };
        for (at, tile) in dungeon.entities() {
            let index = walker.index(at);
            walker.cells[index] = match tile {
                Tile::Start => WAYS,
                Tile::Ledge(way) => NOTABLE | 1 << (way as u8 / 2),
                _ => NOTABLE | WAYS,
            };
        }
        walker
    }

    /// Tells `meet` of each notable cell and its distance, nearest first, until that gives `false`.
    pub(super) fn walk(&mut self, from: Pos, mut meet: impl FnMut(Pos, u32) -> bool) {
        let (offsets, start, stride) = (self.offsets(), self.index(from), self.stride);
        let (cells, queue) = (&mut self.cells[..], &mut self.queue[..]);
        queue[..self.seen].iter().for_each(|&index| cells[index as usize] &= WAYS | NOTABLE);
        queue[0] = start as u32;
        cells[start] |= SEEN;
        let (mut next, mut seen, mut ring_end, mut distance) = (0, 1, 1, 0);
        while next < seen {
            if next == ring_end {
                (ring_end, distance) = (seen, distance + 1);
            }
            let index = queue[next] as usize;
            let here = cells[index];
            next += 1;
            if here & NOTABLE != 0 && distance > 0 {
                if !meet(Pos::new((index % stride) as i32 - 1, (index / stride) as i32 - 1), distance) {
                    break;
                }
                if here & WAYS == WAYS {
                    continue;
                }
            }
            // Without branches, since cave walls make them hard to predict.
            for (way, offset) in (0u8..).zip(offsets) {
                let (beside, bit) = (index.wrapping_add_signed(offset), 1 << way);
                let is_new = u8::from(cells[beside] & (here & bit | SEEN) == bit);
                cells[beside] |= is_new * (SEEN | way << ENTERED_SHIFT);
                queue[seen] = beside as u32;
                seen += usize::from(is_new);
            }
        }
        self.seen = seen;
    }

    /// The steps of a shortest walk to a notable cell that a walk from `from` meets.
    pub(super) fn steps(&mut self, from: Pos, to: Pos) -> Vec<Direction> {
        self.walk(from, |met, _| met != to);
        let (mut steps, mut at) = (Vec::new(), to);
        while at != from {
            let way = Direction::CARDINAL[usize::from(self.cells[self.index(at)] >> ENTERED_SHIFT)];
            steps.push(way);
            at = at.step(way.opposite());
        }
        steps.reverse();
        steps
    }

    fn index(&self, at: Pos) -> usize {
        (at.y as usize + 1) * self.stride + at.x as usize + 1
    }

    fn offsets(&self) -> [isize; 4] {
        [-(self.stride as isize), 1, self.stride as isize, -1]
    }
}
