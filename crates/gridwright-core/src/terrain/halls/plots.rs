//! Dividing the map into one plot for each room.
//!
//! Plots are measured on a lattice whose point `[x, y]` is the cell `[2x + 1, 2y + 1]`. Rooms end and corridors run on
//! its lines, so there is always a wall between things that are not meant to meet.

use crate::grid::{Random, sort_unless_stopped};
use crate::{Control, Result};

/// The shortest side of a plot, in points: a room three cells wide.
const MIN_SIDE: i32 = 2;

/// The points from `low` up to but not including `high`, on each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub(super) low: [i32; 2],
    pub(super) high: [i32; 2],
}

impl Rect {
    pub(super) fn side(self, axis: usize) -> i32 {
        self.high[axis] - self.low[axis]
    }

    /// The most plots that fit.
    pub(super) fn capacity(self) -> usize {
        (0..2).map(|axis| (self.side(axis) / MIN_SIDE).max(1) as usize).product()
    }

    /// The first and last coordinates on an axis that both have, if there are any.
    pub(super) fn shared(self, other: Self, axis: usize) -> Option<(i32, i32)> {
        let (first, last) = (self.low[axis].max(other.low[axis]), self.high[axis].min(other.high[axis]) - 1);
        (first <= last).then_some((first, last))
    }

    fn cut(self, axis: usize, length: i32) -> [Self; 2] {
        let (mut first, mut second) = (self, self);
        first.high[axis] = self.low[axis] + length;
        second.low[axis] = first.high[axis];
        [first, second]
    }
}

/// Adds exactly `count` plots that cover `area`, which has the capacity for them.
pub(super) fn divide(area: Rect, count: usize, random: &mut Random, plots: &mut Vec<Rect>) {
    if count == 1 {
        return plots.push(area);
    }
    let can_cut = |axis| area.side(axis) >= 2 * MIN_SIDE;
    let is_tall = area.side(1) * random.between(8, 14) > area.side(0) * 10;
    let axis = usize::from(!can_cut(0) || can_cut(1) && is_tall);
    let side = area.side(axis);
    let mut length = (side * random.between(32, 68) / 100).clamp(MIN_SIDE, side - MIN_SIDE);
    if area.cut(axis, length).map(Rect::capacity).iter().sum::<usize>() < count {
        length -= length % MIN_SIDE;
    }
    let [first, second] = area.cut(axis, length);
    let fair = (count as u64 * length as u64 + random.below(side as usize) as u64) / side as u64;
    let share = (fair as usize).clamp(count.saturating_sub(second.capacity()).max(1), first.capacity().min(count - 1));
    divide(first, share, random, plots);
    divide(second, count - share, random, plots);
}

/// Two plots that share part of a side. The second follows the first on `axis`.
#[derive(Clone, Copy)]
pub(super) struct Border {
    pub(super) plots: [usize; 2],
    pub(super) axis: usize,
}

pub(super) fn borders(plots: &[Rect], control: &Control) -> Result<Vec<Border>> {
    let mut borders = Vec::new();
    for (axis, along) in [(0, 1), (1, 0)] {
        let sides =
            plots.iter().zip(0u32..).map(|(plot, index)| (plot.low[axis], plot.low[along], plot.high[along], index));
        let mut sides: Vec<_> = sides.collect();
        sort_unless_stopped(&mut sides, control)?;
        for (first, plot) in plots.iter().enumerate() {
            control.checkpoint()?;
            let line = plot.high[axis];
            let from = sides.partition_point(|&(at, _, high, _)| (at, high) <= (line, plot.low[along]));
            let facing = sides[from..].iter().take_while(|&&(at, low, ..)| (at, low) < (line, plot.high[along]));
            borders.extend(facing.map(|&(.., second)| Border { plots: [first, second as usize], axis }));
        }
    }
    Ok(borders)
}
