//! The size and shape of a room.

use super::plots::Rect;
use crate::grid::{BitGrid, Pos, Random};
use crate::{Control, Result};

/// Every shape is one piece with no holes, and holds the middle lattice point of its rectangle.
#[derive(Clone, Copy)]
enum Shape {
    Plain,
    /// Corners cut off on the slant.
    Octagon,
    Oval,
    /// A rectangle gone from each of some corners, a bit for each: an L, a T, a Z or a cross.
    Notched {
        corners: usize,
        notch: [i32; 2],
    },
    /// Piers along the two longer walls, with bays between.
    Bays,
}

/// A rectangle for a room, somewhere in the plot.
pub(super) fn place(plot: Rect, random: &mut Random) -> Rect {
    let mut sides = [0, 1].map(|axis| {
        let max = plot.side(axis);
        // A plot that can spare a point keeps one, so that there is a corridor to see.
        random.between((max / 2).max(if max > 3 { 3 } else { 2 }).min(max), if max > 3 { max - 1 } else { max })
    });
    sides = [sides[0].min(2 * sides[1] + 1), sides[1].min(2 * sides[0])];
    let low = [0, 1].map(|axis| plot.low[axis] + random.between(0, plot.side(axis) - sides[axis]));
    Rect { low, high: [low[0] + sides[0], low[1] + sides[1]] }
}

pub(super) fn middle(room: Rect) -> [i32; 2] {
    [0, 1].map(|axis| room.low[axis] + room.side(axis) / 2)
}

pub(super) fn carve(room: Rect, random: &mut Random, walls: &mut BitGrid, control: &Control) -> Result<()> {
    let (shape, [width, height]) = (Shape::choose(room, random), [0, 1].map(|axis| 2 * room.side(axis) - 1));
    for y in 0..height {
        control.checkpoint()?;
        for x in (0..width).filter(|&x| shape.holds([x, y], [width, height])) {
            walls.set(Pos::new(2 * room.low[0] + 1 + x, 2 * room.low[1] + 1 + y), false);
        }
    }
    Ok(())
}

impl Shape {
    fn choose(room: Rect, random: &mut Random) -> Self {
        let min = room.side(0).min(room.side(1));
        let mut notched = |corners: &[usize]| Self::Notched {
            corners: corners[random.below(corners.len())],
            notch: [0, 1].map(|axis| {
                let deepest = ((room.side(axis) - 2) / 2).max(1);
                2 * random.between((deepest + 1) / 2, deepest)
            }),
        };
        let (ell, tee, cross) = (notched(&[1, 2, 4, 8]), notched(&[3, 5, 10, 12, 6, 9]), notched(&[15]));
        match random.below(12) {
            0 | 1 if min >= 3 => Self::Octagon,
            2 | 3 if min >= 4 => Self::Oval,
            4 | 5 if min >= 3 => ell,
            6 if min >= 4 => tee,
            7 if min >= 4 => cross,
            8 if min >= 4 && room.side(0).max(room.side(1)) >= 6 => Self::Bays,
            _ => Self::Plain,
        }
    }

    fn holds(self, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> bool {
        let (from_side, from_end) = (x.min(width - 1 - x), y.min(height - 1 - y));
        match self {
            Self::Plain => true,
            Self::Octagon => from_side + from_end >= width.min(height) / 3,
            Self::Oval => {
                let [across, down, width, height] =
                    [2 * x + 1 - width, 2 * y + 1 - height, width, height].map(|length| i128::from(length).pow(2));
                across * height + down * width <= width * height
            }
            Self::Notched { corners, notch } => {
                let corner = usize::from(2 * x > width) + 2 * usize::from(2 * y > height);
                corners >> corner & 1 == 0 || from_side >= notch[0] || from_end >= notch[1]
            }
            Self::Bays if width >= height => from_end > 0 || !is_pier(x, width),
            Self::Bays => from_side > 0 || !is_pier(y, height),
        }
    }
}

/// Bays are three cells wide, and set evenly along a wall of this odd length.
fn is_pier(along: i32, length: i32) -> bool {
    along % 4 == (length / 2 % 2) * 3
}
