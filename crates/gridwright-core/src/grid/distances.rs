//! Walking distances from one cell.

use super::{Direction, Pos, Size};

const UNREACHED: u32 = u32::MAX;

/// The result of a breadth-first walk from one cell.
pub struct Distances {
    size: Size,
    steps: Vec<u32>,
    order: Vec<Pos>,
}

impl Distances {
    /// Walks from `start`, which is inside, taking the steps that `can_step(from, direction)` allows.
    /// Steps off the map are never offered.
    pub fn new(size: Size, start: Pos, ways: &[Direction], can_step: impl Fn(Pos, Direction) -> bool) -> Self {
        let mut steps = vec![UNREACHED; size.area() as usize];
        let mut order = vec![start];
        steps[size.index(start)] = 0;
        let mut next = 0;
        while let Some(&at) = order.get(next) {
            next += 1;
            let distance = steps[size.index(at)] + 1;
            for &way in ways {
                let to = at.step(way);
                if size.contains(to) && steps[size.index(to)] == UNREACHED && can_step(at, way) {
                    steps[size.index(to)] = distance;
                    order.push(to);
                }
            }
        }
        Self { size, steps, order }
    }

    pub fn to(&self, at: Pos) -> Option<u32> {
        self.size.contains(at).then(|| self.steps[self.size.index(at)]).filter(|&steps| steps != UNREACHED)
    }

    /// The cells reached, nearest first.
    pub fn reached(&self) -> &[Pos] {
        &self.order
    }
}
