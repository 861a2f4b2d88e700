//! For each noun, lower bounds on the turns until its objects are WIN, YOU or fast. They depend on the tiles alone, so
//! they are cached.

use std::sync::Arc;

use super::rule_bound::{FIXED, MAX_DELAY, RuleBound, UNDELAYED, slot_of};
use crate::words::bounds::analysis::Analysis;
use crate::words::bounds::spelling::{GOALS, NEVER, SpeedLimit, Spelling, Triple, Turns};
use crate::words::engine::bits::{Bits, ones};
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::{Nouns, TEXT, nouns_where};
use crate::words::vocabulary::{Property, Word};

/// The cache starts with this many arrangements of the tiles, and doubles after so many misses for each.
const MIN_CACHE_SLOTS: usize = 64;
const MISSES_PER_SLOT: usize = 4;

/// The places of a noun's bounds. The first two are those of [`GOALS`]. An object is fast if it is MOVE, or one of
/// several that are both YOU and PUSH.
pub(super) const WIN: usize = 0;
pub(super) const YOU: usize = 1;
pub(super) const FAST: usize = 2;
pub(super) type NounBounds = [RuleBound; 3];

/// An arrangement of the tiles whose bounds are cached.
#[derive(Clone, Copy)]
struct CacheEntry {
    fingerprint: u128,
    /// Bounds of this many turns or more may be too high.
    horizon: Turns,
    speed: SpeedLimit,
}

#[derive(Clone)]
pub(super) struct BoundCache<const N: usize> {
    analysis: Arc<Analysis<N>>,
    pub(super) spelling: Spelling<N>,
    /// Whether delays are added to the bounds, so that their tiles are needed.
    pub(super) has_delays: bool,
    /// By goal: the nouns whose own rules are bounded.
    subjects: [Nouns; 3],
    /// By noun: those whose objects may turn into it, and those whose objects may leave it.
    sources: Vec<[Nouns; 2]>,
    /// Direct-mapped.
    cache: Vec<Option<CacheEntry>>,
    misses: usize,
    max_cache_bytes: usize,
    /// For each cache entry, by noun.
    bounds: Vec<NounBounds>,
    /// Scratch: the bounds of one goal by noun, and those of each X IS Y by Y and then X.
    by_noun: Vec<RuleBound>,
    changes: Vec<RuleBound>,
    /// By Y: each X whose entry in `changes` is for these tiles.
    known_changes: Vec<Nouns>,
    /// Scratch: the slot of each of `Spelling::tiles`, and the same by cell.
    slots: Vec<u8>,
    slots_by_cell: Vec<u8>,
    fixed_tiles: Bits<N>,
}

impl<const N: usize> BoundCache<N> {
    /// Only a spelling that is [calm](Spelling::calm) gets the bounds for [`FAST`].
    pub(super) fn new(analysis: Arc<Analysis<N>>, spelling: Spelling<N>, has_delays: bool, max_bytes: usize) -> Self {
        let nouns = analysis.forms.len();
        let fast = if spelling.is_calm() { spelling.movers | spelling.pushable_players } else { 0 };
        let sources = |into: usize| {
            let giving = |products: &dyn Fn(usize) -> Nouns| {
                nouns_where(analysis.present() & !(1 << into), |noun| products(noun) >> into & 1 != 0)
            };
            [giving(&|noun| analysis.successors(noun)), giving(&|noun| analysis.possible.remains(noun))]
        };
        Self {
            subjects: [spelling.candidates[WIN], spelling.candidates[YOU], fast],
            spelling,
            has_delays,
            sources: (0..nouns).map(sources).collect(),
            cache: vec![None; MIN_CACHE_SLOTS],
            misses: 0,
            max_cache_bytes: max_bytes,
            bounds: vec![[RuleBound::NEVER; 3]; MIN_CACHE_SLOTS * nouns],
            by_noun: vec![RuleBound::NEVER; nouns],
            changes: vec![RuleBound::NEVER; nouns * nouns],
            known_changes: vec![0; nouns],
            slots: Vec::new(),
            slots_by_cell: vec![FIXED; analysis.grid.size.area() as usize],
            fixed_tiles: analysis.fixed.of(TEXT),
            analysis,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.cache) + size_of_val(&*self.bounds) + size_of_val(&*self.changes) + self.spelling.bytes()
    }

    /// The speed limit of a board's tiles, and the bounds by noun. Those of `horizon` turns or more may be too high.
    #[inline]
    pub(super) fn get(&mut self, board: &Board<N>, fingerprint: u128, horizon: Turns) -> (SpeedLimit, &[NounBounds]) {
        if self.misses > MISSES_PER_SLOT * self.cache.len() && 2 * size_of_val(&*self.bounds) <= self.max_cache_bytes {
            // Each entry is then in both of the slots that it may have.
            self.cache.extend_from_within(..);
            self.bounds.extend_from_within(..);
        }
        let (slot, nouns) = (fingerprint as usize & (self.cache.len() - 1), self.by_noun.len());
        let speed = match self.cache[slot] {
            Some(entry) if entry.fingerprint == fingerprint && entry.horizon >= horizon => entry.speed,
            _ => {
                self.misses += 1;
                let speed = self.find(board, horizon, slot * nouns);
                self.cache[slot].insert(CacheEntry { fingerprint, horizon, speed }).speed
            }
        };
        (speed, &self.bounds[slot * nouns..][..nouns])
    }

    /// Fills in `bounds` from index `first`.
    fn find(&mut self, board: &Board<N>, horizon: Turns, first: usize) -> SpeedLimit {
        let speed = self.spelling.read_tiles(board);
        let mut places = 0..;
        (board.tiles - self.fixed_tiles).for_each(|cell| self.slots_by_cell[cell] = places.next().map_or(0, slot_of));
        self.slots.clear();
        self.slots.extend(self.spelling.tiles.iter().map(|tile| {
            let is_undelayed = tile.is_near_movers && speed.slow_turns != NEVER;
            if is_undelayed { UNDELAYED } else { self.slots_by_cell[usize::from(tile.cell)] }
        }));
        self.known_changes.fill(0);
        for goal in WIN..=if self.spelling.is_calm() { FAST } else { YOU } {
            self.by_noun.fill(RuleBound::NEVER);
            for noun in ones(self.subjects[goal]) {
                self.by_noun[noun] = self.own_bound(noun, goal, speed, horizon);
            }
            self.follow_changes(self.subjects[goal], speed, horizon);
            for noun in ones(board.present) {
                self.bounds[first + noun][goal] = self.by_noun[noun];
            }
        }
        speed
    }

    /// The bound for a goal by a rule about the noun itself.
    fn own_bound(&mut self, noun: usize, goal: usize, speed: SpeedLimit, horizon: Turns) -> RuleBound {
        let [may_move, may_shove] =
            [self.spelling.movers, self.spelling.pushable_players].map(|it| it >> noun & 1 != 0);
        let mut bound = |property: Property| self.rule_bound((noun, Word::Property(property)), speed, horizon);
        if goal != FAST {
            return bound(GOALS[goal]);
        }
        let moving = if may_move { bound(Property::Move) } else { RuleBound::NEVER };
        if may_shove { moving.or(bound(Property::You).and(&bound(Property::Push))) } else { moving }
    }

    /// An object can also reach a goal as another noun. Passes the bounds of the `pending` nouns back along the rules
    /// that lead to them, up to a fixed point.
    fn follow_changes(&mut self, mut pending: Nouns, speed: SpeedLimit, horizon: Turns) {
        while let Some(into) = ones(pending).next() {
            pending &= pending - 1;
            let (then, [changing, leaving]) = (self.by_noun[into], self.sources[into]);
            for noun in ones(if then.turns() == NEVER { 0 } else { changing | leaving }) {
                let own = self.by_noun[noun];
                if own.turns() == 0 || then.turns() >= own.turns().saturating_add(self.slack(speed)) {
                    continue;
                }
                let index = into * self.by_noun.len() + noun;
                if self.known_changes[into] >> noun & 1 == 0 {
                    self.known_changes[into] |= 1 << noun;
                    self.changes[index] = match leaving >> noun & 1 {
                        0 => self.rule_bound((noun, Word::noun(into)), speed, horizon),
                        _ => RuleBound::undelayed(0),
                    };
                }
                self.by_noun[noun] = own.or(then.and(&self.changes[index]));
                pending |= Nouns::from(self.by_noun[noun] != own) << noun;
            }
        }
    }

    /// How much slower than the best a way to spell a rule can be, and still matter once the delays are added.
    fn slack(&self, speed: SpeedLimit) -> Turns {
        if self.has_delays && !speed.is_global { MAX_DELAY } else { 0 }
    }

    fn rule_bound(&mut self, rule: (usize, Word), speed: SpeedLimit, horizon: Turns) -> RuleBound {
        let (slack, slots, mut bound) = (self.slack(speed), &self.slots, RuleBound::NEVER);
        // A rule that already holds waits for no tile.
        let limit = |best: Turns| if best == 0 { 0 } else { best.saturating_add(slack).min(horizon) };
        let best = self.spelling.fold_triples(rule, speed, NEVER, limit, |best, Triple { turns, tiles }| {
            if slack > 0 {
                bound.add(turns, tiles.map(|tile| slots.get(tile).copied().unwrap_or(UNDELAYED)));
            }
            best.min(turns)
        });
        bound.add(best, [FIXED, if slack > 0 { FIXED } else { UNDELAYED }]);
        if !self.analysis.long.has(rule.0, rule.1) {
            return bound;
        }
        bound.or(&RuleBound::undelayed(self.spelling.long_turns(rule.0, rule.1, speed)))
    }
}
