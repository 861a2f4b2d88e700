//! The shape of the barrier: the outline of one room, left open where the room meets the edge of the board.
//!
//! That one family holds a river across the board, a pen in a corner, a bay on an edge and an island.

use super::ideas::{Concept, Side};
use gridwright_core::grid::{Direction, Pos, Random, Size};

const MAX_TRIES: usize = 60;

#[derive(Clone)]
pub(super) struct Ground {
    pub(super) size: Size,
    /// By cell; `None` for the barrier.
    sides: Vec<Option<Side>>,
}

/// A room along one axis, with the free cells before and after its walls. `None` is no wall.
#[derive(Clone, Copy)]
struct Span {
    before: Option<i32>,
    length: i32,
    after: Option<i32>,
}

impl Span {
    fn random(total: i32, min: i32, random: &mut Random) -> Option<Self> {
        let mut margin = |max: i32| (max >= 1 && random.chance(2, 5)).then(|| random.between(1, max));
        let first = margin(total - min - 1);
        let second = margin(total - min - 1 - first.map_or(0, |cells| cells + 1));
        let length = total - [first, second].into_iter().flatten().map(|cells| cells + 1).sum::<i32>();
        let (before, after) = if random.chance(1, 2) { (first, second) } else { (second, first) };
        (length >= min).then_some(Self { before, length, after })
    }

    /// How far outside the room a coordinate is.
    fn beyond(self, at: i32) -> i32 {
        let start = self.before.map_or(0, |cells| cells + 1);
        (start - at).max(at - (start + self.length - 1)).max(0)
    }

    fn walls(self) -> usize {
        usize::from(self.before.is_some()) + usize::from(self.after.is_some())
    }
}

impl Ground {
    /// `None` if the board is too small for the concept. `near_tiles` counts what can be pushed on the near side.
    pub(super) fn new(size: Size, concept: &Concept, near_tiles: usize, random: &mut Random) -> Option<Self> {
        if !concept.has_barrier {
            return Some(Self { size, sides: vec![Some(Side::Near); size.area() as usize] });
        }
        // Many tiles with much room make for long searches; few leave room for a pen or an island.
        let max_near_percent = if near_tiles <= 2 { 86 } else { 60 };
        let is_penned = near_tiles <= 2 && !concept.needs_far_room() && size.area() >= 48 && random.chance(2, 3);
        let room = if size.area() >= 63 { 4 } else { 3 };
        let min = |side| if side == Side::Near || concept.needs_far_room() { room } else { 1 };
        (0..MAX_TRIES).find_map(|_| {
            let is_near_inside = !is_penned && random.chance(1, 2);
            let (inner, outer) = if is_near_inside { (Side::Near, Side::Far) } else { (Side::Far, Side::Near) };
            let across = Span::random(size.width as i32, min(inner), random)?;
            let down = Span::random(size.height as i32, min(inner), random)?;
            let is_rounded = !matches!(concept.word("BAR"), "WALL") && random.chance(1, 2);
            let side = |at: Pos| match (across.beyond(at.x), down.beyond(at.y)) {
                (0, 0) => Some(inner),
                (1, 1) if is_rounded => Some(outer),
                (0..=1, 0..=1) => None,
                _ => Some(outer),
            };
            let ground = Self { size, sides: size.cells().map(side).collect() };
            let is_split = matches!((across.walls(), down.walls()), (0, 2) | (2, 0));
            let is_small_enough = ground.cells(Side::Near).count() * 100 <= size.area() as usize * max_near_percent;
            let has_shape = !is_penned || (across.walls() > 0 && down.walls() > 0);
            (!is_split && is_small_enough && has_shape && ground.has_square(outer, min(outer))).then_some(ground)
        })
    }

    /// `None` for the barrier and outside the board.
    pub(super) fn side(&self, at: Pos) -> Option<Side> {
        self.size.contains(at).then(|| self.sides[self.size.index(at)])?
    }

    pub(super) fn cells(&self, side: Side) -> impl Iterator<Item = Pos> {
        self.size.cells().filter(move |&at| self.side(at) == Some(side))
    }

    pub(super) fn barrier(&self) -> impl Iterator<Item = Pos> {
        self.size.cells().filter(|&at| self.side(at).is_none())
    }

    /// Whether a cell has the near side on one hand and the far side on the other.
    pub(super) fn is_crossing(&self, at: Pos) -> bool {
        let leads = |way: Direction| {
            self.side(at.step(way)) == Some(Side::Far) && self.side(at.step(way.opposite())) == Some(Side::Near)
        };
        Direction::CARDINAL.into_iter().any(leads)
    }

    fn has_square(&self, side: Side, length: i32) -> bool {
        let square = Size::new(length as u32, length as u32);
        self.cells(side).any(|at| square.cells().all(|by| self.side(Pos::new(at.x + by.x, at.y + by.y)) == Some(side)))
    }
}
