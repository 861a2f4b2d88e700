//! The solver's heuristic: an estimate of the turns left.
//!
//! A win needs one object to be WIN, one to be YOU, and the two to meet. Each of the three has a lower bound, and a rule
//! gets no nearer until the player has reached one of its tiles (`contact`). The estimate combines the three, for the
//! pair of nouns that makes it least (`pairing`).
//!
//! Where objects may become fast, those bounds are weak. So a second, *calm* estimate supposes that none does, outside
//! the rooms that have movers from the start. A win takes at least that long, or longer than it takes to end the calm.

use std::sync::Arc;

use super::noun_bounds::BoundCache;
use super::pairing::{Pairing, Query};
use crate::words::bounds::analysis::Analysis;
use crate::words::bounds::spelling::{NEVER, Spelling, Turns};
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::TEXT;
use crate::words::level::{Order, State};

/// A cache of bounds may grow to this size, but not past the memory budget divided by the second number.
const MAX_CACHE_BYTES: usize = 4 << 20;
const CACHE_MEMORY_DIVISOR: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The largest of the three bounds. It never overestimates, on any board that a turn has left.
    Admissible,
    /// Their sum, which guides better but may overestimate. Each seed but 0 favours other nouns for WIN and for YOU.
    Greedy(u64),
}

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) turns: Turns,
    /// A lower bound that holds wherever the objects are, since it counts only the moves of tiles. It is at least 1.
    pub(super) spelling: Turns,
}

impl Estimate {
    pub(super) const TRIVIAL: Self = Self { turns: 1, spelling: 1 };

    fn min(self, other: Self) -> Self {
        Self { turns: self.turns.min(other.turns), spelling: self.spelling.min(other.spelling) }
    }

    fn max(self, other: Self) -> Self {
        Self { turns: self.turns.max(other.turns), spelling: self.spelling.max(other.spelling) }
    }
}

#[derive(Clone)]
pub(super) struct Heuristic<const N: usize> {
    is_unbounded: bool,
    general: BoundCache<N>,
    calm: Option<BoundCache<N>>,
    pairing: Pairing<N>,
}

impl<const N: usize> Heuristic<N> {
    pub(super) fn new(analysis: Arc<Analysis<N>>, state: &State, order: Order, memory: usize) -> Self {
        // Contact is proved only where nothing is pulled, shifted, teleported or left by another.
        let has_contact = analysis.erratic == 0 && analysis.lexicon.has.is_none();
        let cache_bytes = MAX_CACHE_BYTES.min(memory / CACHE_MEMORY_DIVISOR);
        let bounds = |spelling, has_delays| BoundCache::new(analysis.clone(), spelling, has_delays, cache_bytes);
        let (spelling, busy) = (Spelling::new(analysis.clone(), state, order), analysis.busy_rooms(state));
        let may_hasten = spelling.movers | spelling.pushable_players != 0;
        let has_calm = may_hasten && has_contact && (analysis.start.of(TEXT) - busy).any();
        Self {
            is_unbounded: analysis.is_unbounded(),
            calm: has_calm.then(|| bounds(spelling.clone().calm(busy), true)),
            // Once the calm is over, movers can reach most tiles, and delays would add little.
            general: bounds(spelling, has_contact && !has_calm),
            pairing: Pairing::new(analysis.clone(), busy),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.general.bytes() + self.calm.as_ref().map_or(0, BoundCache::bytes) + self.pairing.meeting.bytes
    }

    /// Roughly the most inner-loop steps of one estimate: triples of tiles, and limbs in a flood for each pair of nouns.
    pub(super) fn cost(&self) -> usize {
        self.general.spelling.triples.saturating_add((N * self.pairing.meeting.nouns()).pow(2))
    }

    /// The estimate holds for wins of at most `max` turns, and `None` is a proof that there is no such win.
    pub(super) fn estimate(
        &mut self,
        board: &Board<N>,
        tile_fingerprint: u128,
        mode: Mode,
        max: u32,
    ) -> Option<Estimate> {
        if self.is_unbounded || !self.general.spelling.can_ever_win() {
            return self.general.spelling.can_ever_win().then_some(Estimate::TRIVIAL);
        }
        let horizon = Turns::try_from(max.saturating_add(1)).unwrap_or(NEVER);
        let mut estimate = |rules: &mut BoundCache<N>| {
            let (is_calm, has_delays) = (rules.spelling.is_calm(), rules.has_delays);
            let (speed, bounds) = rules.get(board, tile_fingerprint, horizon);
            self.pairing.estimate(&Query { board, bounds, speed, is_calm, has_delays, mode, horizon })
        };
        let estimate = match self.calm.as_mut().filter(|_| mode == Mode::Admissible).map(&mut estimate) {
            None => estimate(&mut self.general).0,
            Some((win, haste)) if win.turns <= haste.turns || haste.turns >= horizon => win.min(haste),
            Some((win, haste)) => estimate(&mut self.general).0.max(win.min(haste)),
        };
        (estimate.turns != NEVER).then(|| estimate.max(Estimate::TRIVIAL))
    }
}
