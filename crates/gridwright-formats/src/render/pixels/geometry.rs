//! Where cells are, in pixels.

use gridwright_core::game::Look;
use gridwright_core::grid::{Pos, Size};

/// The side of a tile and of a sprite, in pixels.
pub const TILE: u32 = 16;

/// A rectangle of pixels. The corner of cell `[0, 0]` is at 0, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    /// The rectangle with its top left corner at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) const fn centred(centre: Pos, width: u32, height: u32) -> Self {
        Self::new(centre.x - width as i32 / 2, centre.y - height as i32 / 2, width, height)
    }

    /// The first column past it.
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row below it.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// The pixel right of and below its middle.
    pub const fn centre(self) -> Pos {
        Pos::new(self.x + (self.width / 2) as i32, self.y + (self.height / 2) as i32)
    }

    /// The part that both cover, if there is any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y)))
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    pub(crate) const fn grown(self, margin: i32) -> Self {
        let (width, height) =
            (self.width.saturating_add_signed(2 * margin), self.height.saturating_add_signed(2 * margin));
        Self::new(self.x.saturating_sub(margin), self.y.saturating_sub(margin), width, height)
    }

    /// The squares of a grid that it touches, in reading order.
    pub(super) fn squares(self, square: Size) -> impl Iterator<Item = Pos> + Clone {
        let span = |from: i32, to: i32, side: u32| from.div_euclid(side as i32)..=(to - 1).div_euclid(side as i32);
        let columns = span(self.x, self.right(), square.width);
        span(self.y, self.bottom(), square.height).flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }
}

/// The size of a cell, in pixels. Cells are square, as LDtk needs them to be.
pub const fn cell_size(look: Look) -> Size {
    match look {
        Look::Nodes => Size::new(72, 72),
        Look::Rooms => Size::new(104, 104),
        _ => Size::new(TILE, TILE),
    }
}

/// The pixels of a cell. A node or a room is drawn round its centre.
pub const fn cell_rect(look: Look, at: Pos) -> Rect {
    let Size { width, height } = cell_size(look);
    Rect::new(at.x.saturating_mul(width as i32), at.y.saturating_mul(height as i32), width, height)
}

/// The pixels of a whole map of `size` cells.
pub const fn picture_rect(look: Look, size: Size) -> Rect {
    let cell = cell_size(look);
    Rect::new(0, 0, size.width.saturating_mul(cell.width), size.height.saturating_mul(cell.height))
}
