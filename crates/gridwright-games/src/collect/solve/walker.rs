//! Breadth-first walks that cost only what they touch, since a tour needs thousands of short ones.

use crate::grid::{Direction, LinkMap, Pos};

/// What to do at a node that a walk has met.
pub(super) enum Then {
    Stop,
    Continue,
    /// Go on with the walk, but not through this node.
    Avoid,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The number of the last walk that came here.
    walk: u32,
    entered: Direction,
}

pub(super) struct Walker<'a> {
    map: &'a LinkMap,
    visits: Vec<Visit>,
    queue: Vec<(Pos, u32)>,
    walk: u32,
}

impl<'a> Walker<'a> {
    pub(super) fn new(map: &'a LinkMap) -> Self {
        let visits = vec![Visit { walk: 0, entered: Direction::North }; map.size().area() as usize];
        Self { map, visits, queue: Vec::new(), walk: 0 }
    }

    /// Shows `meet` each node and its distance, nearest first. Gives the last that it was shown.
    pub(super) fn spread(&mut self, from: Pos, mut meet: impl FnMut(Pos, u32) -> Then) -> (Pos, u32) {
        let (size, mut next) = (self.map.size(), 0);
        self.walk += 1;
        self.visits[size.index(from)].walk = self.walk;
        self.queue.clear();
        self.queue.push((from, 0));
        while let Some(&(at, steps)) = self.queue.get(next) {
            next += 1;
            let mut ways = match meet(at, steps) {
                Then::Stop => break,
                Then::Continue => self.map.link_bits(at),
                Then::Avoid => 0,
            };
            while ways != 0 {
                let entered = Direction::ALL[ways.trailing_zeros() as usize];
                ways &= ways - 1;
                let visit = &mut self.visits[size.index(at.step(entered))];
                if visit.walk != self.walk {
                    *visit = Visit { walk: self.walk, entered };
                    self.queue.push((at.step(entered), steps + 1));
                }
            }
        }
        self.queue[next - 1]
    }

    /// The steps of a shortest walk between two connected nodes.
    pub(super) fn way(&mut self, from: Pos, to: Pos) -> impl Iterator<Item = Direction> {
        // Spreading from the far end leaves the steps pointing the right way.
        let (mut at, steps) = self.spread(to, |at, _| if at == from { Then::Stop } else { Then::Continue });
        (0..steps).map(move |_| {
            let way = self.visits[self.map.size().index(at)].entered.opposite();
            at = at.step(way);
            way
        })
    }
}
