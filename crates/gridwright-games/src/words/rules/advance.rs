//! To advance: pushing, unlocking, shattering and pulling.

use std::cmp::Reverse;

use super::{Item, SHATTERED, Turn, UNLOCKED, note};
use crate::words::level::Kind;
use crate::words::vocabulary::Property;
use gridwright_core::game::Events;
use gridwright_core::grid::{Direction, Pos};

/// The things of one cell that try to enter the next: first the group, and then what is pushed.
struct Link {
    at: Pos,
    entering: Vec<Kind>,
    /// The things of the next cell that they unlock, and those of them that are the keys.
    unlocked: Vec<Kind>,
    keys: Vec<Kind>,
    /// Whether they are WEAK and blocked.
    shatters: bool,
}

impl<E: Events> Turn<'_, E> {
    /// Advances the things that are noted for `way`. `may_shatter` is false if they go by MOVE.
    pub(super) fn advance(&mut self, way: Direction, may_shatter: bool) {
        let has_group = |&at: &Pos| self.cell(at).iter().any(|item| item.goes(way));
        let mut origins: Vec<Pos> = self.level.size.cells().filter(has_group).collect();
        let (dx, dy) = way.offset();
        origins.sort_by_key(|at| Reverse(at.x * dx + at.y * dy));
        for origin in origins {
            let Some(chain) = self.chain(origin, way, may_shatter) else { continue };
            for link in chain.iter().rev() {
                self.follow(link, way, link.at == origin);
            }
            if !chain[0].shatters {
                self.pull(origin, way);
            }
        }
    }

    /// The links of the step from `origin`, or `None` if it is blocked.
    fn chain(&self, origin: Pos, way: Direction, may_shatter: bool) -> Option<Vec<Link>> {
        let is = |kind: Kind, property| self.rules.gives(kind, property);
        let fits = |a: Kind, b: Kind| {
            let unlocks = |open, shut| is(open, Property::Open) && is(shut, Property::Shut);
            self.rules.touch(a, b) && (unlocks(a, b) || unlocks(b, a))
        };
        let blocks = |&kind: &Kind| {
            (is(kind, Property::Stop) || is(kind, Property::Pull))
                && !is(kind, Property::Push)
                && !is(kind, Property::Weak)
        };
        let mut entering: Vec<Kind> =
            self.cell(origin).iter().filter(|item| item.goes(way)).map(|it| it.kind).collect();
        let (mut chain, mut at) = (Vec::new(), origin);
        while !entering.is_empty() {
            let ahead = self.cell(at.step(way)).iter().map(|item| item.kind);
            let (unlocked, others): (Vec<_>, Vec<_>) = ahead.partition(|&it| entering.iter().any(|&key| fits(key, it)));
            if !self.level.size.contains(at.step(way)) || others.iter().any(blocks) {
                let shatters = entering.iter().all(|&kind| is(kind, Property::Weak)) && (may_shatter || at != origin);
                chain.push(Link { at, entering, unlocked: Vec::new(), keys: Vec::new(), shatters });
                return shatters.then_some(chain);
            }
            let keys = entering.iter().copied().filter(|&key| unlocked.iter().any(|&it| fits(key, it))).collect();
            chain.push(Link { at, entering, unlocked, keys, shatters: false });
            (entering, at) = (others.into_iter().filter(|&kind| is(kind, Property::Push)).collect(), at.step(way));
        }
        Some(chain)
    }

    /// Moves the things of one link, once those ahead of it have moved.
    fn follow(&mut self, link: &Link, way: Direction, is_group: bool) {
        let going = self.take(link.at, |_, item| link.entering.contains(&item.kind) && (!is_group || item.goes(way)));
        if link.shatters {
            return going.into_iter().for_each(|item| self.bury(link.at, item, SHATTERED));
        }
        let to = link.at.step(way);
        self.destroy(to, UNLOCKED, |_, item| link.unlocked.contains(&item.kind));
        for item in going {
            let item = Item { facing: way, noted: if is_group { item.noted & !note(way) } else { item.noted }, ..item };
            if link.keys.contains(&item.kind) {
                self.bury(to, item, UNLOCKED);
            } else {
                self.cells[self.level.size.index(to)].push(item);
            }
        }
    }

    /// Draws the PULL things up behind a group that has left `at`.
    fn pull(&mut self, mut at: Pos, way: Direction) {
        while self.level.size.contains(at.step(way.opposite())) {
            let behind = at.step(way.opposite());
            let pulled = self.take(behind, |rules, item| rules.gives(item.kind, Property::Pull) && !item.goes(way));
            if pulled.is_empty() {
                return;
            }
            self.cells[self.level.size.index(at)].extend(pulled.into_iter().map(|item| Item { facing: way, ..item }));
            at = behind;
        }
    }
}
