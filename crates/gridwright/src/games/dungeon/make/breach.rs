//! Short straight passages through rock, for doors and ledges.
//!
//! Every cell of a straight passage has floor before and behind it, so digging one never makes a pinch.

use super::chambers::Chambers;
use super::order::Miss;
use super::plan::Plan;
use super::plot::{DOOR, Plot, ROCK};
use crate::grid::Direction;

/// The most rock that is dug on each side of the middle cell.
const LONGEST_ARM: usize = 3;
/// How far a door may stand from the middle of the passage that it replaces.
const DOOR_REACH: usize = 7;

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
    #[inline]
    pub(super) fn through(plot: &Plot, middle: usize, way: Direction) -> Option<Self> {
        if plot.cells[middle] != ROCK || !flanks(plot, middle, way).into_iter().all(|cell| plot.is_solid(cell)) {
            return None;
        }
        let (top, behind) = arm(plot, middle, way.opposite())?;
        let (foot, ahead) = arm(plot, middle, way)?;
        Some(Self { middle: middle as u32, top: top as u32, foot: foot as u32, way, arms: [behind, ahead] })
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

    /// How much it spoils the look: by its length, and by having its middle off centre.
    pub(super) fn blemish(&self) -> u32 {
        2 * self.length() + u32::from(self.arms[0].abs_diff(self.arms[1]))
    }

    /// Whether nothing dug since it was found has changed it.
    pub(super) fn is_intact(&self, plot: &Plot) -> bool {
        Self::through(plot, self.middle(), self.way) == Some(*self)
    }

    pub(super) fn dig(&self, plot: &mut Plot, middle: u8) {
        self.lay(plot, [plot.cells[self.top()], middle, plot.cells[self.foot()]]);
    }

    pub(super) fn fill(&self, plot: &mut Plot) {
        self.lay(plot, [ROCK; 3]);
    }

    fn lay(&self, plot: &mut Plot, [behind, middle, ahead]: [u8; 3]) {
        let mut cell = self.top();
        for (code, count) in [(behind, self.arms[0]), (middle, 1), (ahead, self.arms[1])] {
            for _ in 0..count {
                cell = plot.step(cell, self.way);
                plot.cells[cell] = code;
            }
        }
    }
}

#[inline]
fn flanks(plot: &Plot, cell: usize, way: Direction) -> [usize; 2] {
    [plot.step(cell, way.turned(2)), plot.step(cell, way.turned(-2))]
}

/// The first floor that way, and the rock before it.
#[inline]
fn arm(plot: &Plot, middle: usize, way: Direction) -> Option<(usize, u8)> {
    let (mut end, mut length) = (plot.step(middle, way), 0);
    while plot.cells[end] == ROCK && length < LONGEST_ARM {
        (end, length) = (plot.step(end, way), length + 1);
    }
    let mut cell = middle;
    let keeps_to_its_zone = |_| {
        cell = plot.step(cell, way);
        flanks(plot, cell, way).into_iter().all(|flank| plot.is_solid(flank) || plot.cells[flank] == plot.cells[end])
    };
    (plot.is_floor(end) && (0..length).all(keeps_to_its_zone)).then_some((end, length as u8))
}

/// Digs the doorway of each gate, and gives the cells of the doors.
pub(super) fn dig_doors(plot: &mut Plot, chambers: &Chambers, plan: &Plan) -> Result<Vec<usize>, Miss> {
    let mut doors = Vec::new();
    for ((inner, gate), &border) in (1..).zip(&plan.scheme.gates).zip(&plan.doorways) {
        let portal = chambers.borders[border].portal;
        let axes = plot.window(portal, DOOR_REACH).flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        let joins_the_zones = |breach: &Breach| {
            let ends = [plot.cells[breach.top()], plot.cells[breach.foot()]];
            ends == [gate.outer, inner] || ends == [inner, gate.outer]
        };
        let breaches = axes.filter_map(|(cell, way)| Breach::through(plot, cell, way)).filter(joins_the_zones);
        let breach =
            breaches.min_by_key(|breach| breach.blemish() + plot.span(breach.middle(), portal)).ok_or(Miss::Doorway)?;
        breach.dig(plot, DOOR);
        doors.push(breach.middle());
    }
    Ok(doors)
}
