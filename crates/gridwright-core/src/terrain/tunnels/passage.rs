//! The shape of a passage. Seeds depend on every draw in this file, so its results never change.

use crate::grid::{BitGrid, Direction, Pos, Random};

/// A stretch of at most this many steps is dug without a further bend.
const MAX_STRAIGHT: i32 = 5;

pub(super) struct Digger {
    walls: BitGrid,
    border: bool,
    /// The corners of what the present passage may dig.
    low: Pos,
    high: Pos,
    path: Vec<Pos>,
}

impl Digger {
    pub(super) fn new(walls: BitGrid, border: bool) -> Self {
        Self { walls, border, low: Pos::default(), high: Pos::default(), path: Vec::new() }
    }

    pub(super) fn finish(self) -> BitGrid {
        self.walls
    }

    /// Joins two floor cells. The passage swells and narrows, and is widest at its mouths, as if worn by water.
    pub(super) fn dig(&mut self, from: Pos, to: Pos, random: &mut Random) {
        let (size, ring) = (self.walls.size(), i32::from(self.border));
        self.low = Pos::new(ring.min(from.x).min(to.x), ring.min(from.y).min(to.y));
        let (right, bottom) = (size.width as i32 - 1 - ring, size.height as i32 - 1 - ring);
        self.high = Pos::new(right.max(from.x).max(to.x), bottom.max(from.y).max(to.y));
        self.path.clear();
        self.path.push(from);
        self.wind(from, to, random);
        // The side that is widened stays the same for a while, since changing it at each step leaves a ragged wall.
        let (mut side, mut wide) = (if random.chance(1, 2) { 2 } else { -2 }, random.chance(2, 3));
        let steps = self.path.len() - 1;
        for step in 1..=steps {
            let (before, at) = (self.path[step - 1], self.path[step]);
            let heading = before.direction_to(at).unwrap_or(Direction::North);
            self.open(at);
            if random.chance(1, if wide { 6 } else { 3 }) {
                wide = !wide;
                side = if wide { -side } else { side };
            }
            let is_mouth = steps > 3 && (step == 1 || step + 1 == steps);
            if wide || is_mouth {
                self.open(before.step(heading.turned(side)));
                self.open(at.step(heading.turned(side)));
            }
        }
    }

    /// Extends the path, which ends at `from`, to `to`, by pushing the middle of each long stretch to one side.
    fn wind(&mut self, from: Pos, to: Pos, random: &mut Random) {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        if dx.abs() + dy.abs() > MAX_STRAIGHT {
            // Up to a quarter of the length, so that each half is shorter than the whole.
            let push = random.between(8, 16) * if random.chance(1, 2) { 1 } else { -1 };
            let rounded = |sixty_fourths: i32| (sixty_fourths + 32).div_euclid(64);
            let middle =
                self.within(Pos::new(from.x + rounded(32 * dx - push * dy), from.y + rounded(32 * dy + push * dx)));
            self.wind(from, middle, random);
            return self.wind(middle, to, random);
        }
        let mut at = from;
        while at != to {
            let (across, down) = (at.x.abs_diff(to.x) as usize, at.y.abs_diff(to.y) as usize);
            if random.chance(across, across + down) {
                at.x += dx.signum();
            } else {
                at.y += dy.signum();
            }
            self.path.push(at);
        }
    }

    fn open(&mut self, at: Pos) {
        self.walls.set(self.within(at), false);
    }

    fn within(&self, at: Pos) -> Pos {
        Pos::new(at.x.clamp(self.low.x, self.high.x), at.y.clamp(self.low.y, self.high.y))
    }
}
