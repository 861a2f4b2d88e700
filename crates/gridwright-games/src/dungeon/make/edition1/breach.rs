//! Short straight passages through rock, for doors and ledges.
//!
//! Every cell of a straight passage has floor before and behind it, so digging one never makes a pinch.

use super::chambers::Chambers;
use super::plan::Plan;
use super::request::Failure;
use super::zone_grid::{DOOR, ROCK, ZoneGrid};
use gridwright_core::grid::Direction;

/// The most rock that is dug on each side of the middle cell.
const MAX_ARM: u8 = 3;
/// How far a door may stand from the middle of the passage that it replaces: at best, and at worst.
const DOOR_REACHES: [usize; 2] = [5, 30];

/// A passage that could be dug. Its middle cell has rock on both sides, and each arm touches only the zone at its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Breach {
    middle: u32,
    /// The floor cells at its ends.
    top: u32,
    foot: u32,
    /// From the top to the foot.
    pub(super) way: Direction,
    arms: [u8; 2],
}

impl Breach {
    /// The breaches that have their middle in one of these cells, each in one of its two directions.
    pub(super) fn among(grid: &ZoneGrid, cells: impl Iterator<Item = usize>) -> Vec<Self> {
        let mut found = Vec::new();
        for cell in cells.filter(|&cell| grid.cells[cell] == ROCK) {
            // Most rock has no floor within an arm's length behind it, which is quicker to see without branches.
            let is_open_behind = |step: usize| {
                let behind = |length: usize| grid.cells[cell.saturating_sub(length * step)];
                (1..usize::from(MAX_ARM) + 2).fold(ROCK, |least, length| least.min(behind(length))) < DOOR
            };
            if is_open_behind(1) {
                found.extend(Self::through(grid, cell, Direction::East));
            }
            if is_open_behind(grid.stride) {
                found.extend(Self::through(grid, cell, Direction::South));
            }
        }
        found
    }

    #[inline(always)]
    fn through(grid: &ZoneGrid, middle: usize, way: Direction) -> Option<Self> {
        let (along, across) = (grid.offset(way), grid.offset(way.turned(2)).unsigned_abs());
        if grid.cells[middle] != ROCK || !grid.is_solid(middle - across) || !grid.is_solid(middle + across) {
            return None;
        }
        let (top, behind) = arm(grid, middle, -along)?;
        let (foot, ahead) = arm(grid, middle, along)?;
        let keeps_to_its_zone = |end: usize, length: u8, step: isize| {
            let cells = (1..=isize::from(length)).map(|number| middle.wrapping_add_signed(step * number));
            let mut flanks = cells.flat_map(|cell| [cell - across, cell + across]);
            flanks.all(|flank| grid.is_solid(flank) || grid.cells[flank] == grid.cells[end])
        };
        let breach = Self { middle: middle as u32, top: top as u32, foot: foot as u32, way, arms: [behind, ahead] };
        (keeps_to_its_zone(top, behind, -along) && keeps_to_its_zone(foot, ahead, along)).then_some(breach)
    }

    pub(super) fn reversed(self) -> Self {
        Self { top: self.foot, foot: self.top, way: self.way.opposite(), arms: [self.arms[1], self.arms[0]], ..self }
    }

    pub(super) fn middle(&self) -> usize {
        self.middle as usize
    }

    pub(super) fn top(&self) -> usize {
        self.top as usize
    }

    pub(super) fn foot(&self) -> usize {
        self.foot as usize
    }

    /// The steps from the top to the foot.
    pub(super) fn length(&self) -> u32 {
        u32::from(self.arms[0] + self.arms[1]) + 2
    }

    /// How much it spoils the look: by its length, by having its middle off centre, and by its slivers.
    pub(super) fn penalty(&self, grid: &ZoneGrid) -> u32 {
        2 * self.length() + u32::from(self.arms[0].abs_diff(self.arms[1])) + 3 * self.slivers(grid)
    }

    /// The cells of its side walls that are only one cell thick. A row of them looks like a ruled line.
    pub(super) fn slivers(&self, grid: &ZoneGrid) -> u32 {
        let along = grid.offset(self.way);
        let cells = (1..self.length() as isize).map(|number| self.top().wrapping_add_signed(along * number));
        let is_sliver = |cell: usize, side: Direction| {
            let flank = grid.step(cell, side);
            grid.cells[flank] == ROCK && !grid.is_solid(grid.step(flank, side))
        };
        cells
            .map(|cell| {
                u32::from(is_sliver(cell, self.way.turned(2))) + u32::from(is_sliver(cell, self.way.turned(-2)))
            })
            .sum()
    }

    /// Whether nothing dug since it was found has changed it.
    pub(super) fn is_intact(&self, grid: &ZoneGrid) -> bool {
        Self::through(grid, self.middle(), self.way) == Some(*self)
    }

    pub(super) fn dig(&self, grid: &mut ZoneGrid, middle: u8) {
        self.lay(grid, [grid.cells[self.top()], middle, grid.cells[self.foot()]]);
    }

    pub(super) fn fill(&self, grid: &mut ZoneGrid) {
        self.lay(grid, [ROCK; 3]);
    }

    fn lay(&self, grid: &mut ZoneGrid, [behind, middle, ahead]: [u8; 3]) {
        let mut cell = self.top();
        for (code, count) in [(behind, self.arms[0]), (middle, 1), (ahead, self.arms[1])] {
            for _ in 0..count {
                cell = grid.step(cell, self.way);
                grid.cells[cell] = code;
            }
        }
    }
}

/// The first floor in a direction, and the rock before it.
#[inline]
fn arm(grid: &ZoneGrid, middle: usize, step: isize) -> Option<(usize, u8)> {
    let (mut end, mut length) = (middle.wrapping_add_signed(step), 0);
    while grid.cells[end] == ROCK && length < MAX_ARM {
        (end, length) = (end.wrapping_add_signed(step), length + 1);
    }
    grid.is_floor(end).then_some((end, length))
}

/// Digs the doorway of each gate, and gives the cells of the doors.
pub(super) fn dig_doors(grid: &mut ZoneGrid, chambers: &Chambers, plan: &Plan) -> Result<Vec<usize>, Failure> {
    let mut doors = Vec::new();
    for ((inner, gate), &border) in (1..).zip(&plan.scheme.gates).zip(&plan.doorways) {
        let portal = chambers.borders[border].portal;
        let joins_the_zones = |breach: &Breach| {
            let ends = [grid.cells[breach.top()], grid.cells[breach.foot()]];
            ends == [gate.outer, inner] || ends == [inner, gate.outer]
        };
        let best_within = |reach| {
            let breaches = Breach::among(grid, grid.window(portal, reach)).into_iter().filter(joins_the_zones);
            breaches.min_by_key(|breach| breach.penalty(grid) + grid.span(breach.middle(), portal))
        };
        let breach = DOOR_REACHES.into_iter().find_map(best_within).ok_or(Failure::Doorway)?;
        breach.dig(grid, DOOR);
        doors.push(breach.middle());
    }
    Ok(doors)
}
