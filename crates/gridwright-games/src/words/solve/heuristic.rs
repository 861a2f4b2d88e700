//! The solver's heuristic: an estimate of the turns left.
//!
//! A win needs one object to be WIN, one to be YOU, and the two to meet. Each of the three has a lower bound, and a rule
//! gets no nearer until the player has reached one of its tiles ([`Contact`]). The estimate combines the three, for the
//! pair of nouns that makes it least.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::contact::Contact;
use crate::words::bounds::analysis::Analysis;
use crate::words::bounds::meeting::Meeting;
use crate::words::bounds::spelling::{GOALS, NEVER, SpeedLimit, Spelling, Triple, Turns};
use crate::words::engine::bits::{Bits, ones};
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::Nouns;
use crate::words::level::{Order, State};
use crate::words::vocabulary::Word;
use gridwright_core::grid::mix64;

/// The cache starts with this many arrangements of the tiles, and doubles after so many misses for each, up to a size.
const MIN_CACHE_SLOTS: usize = 64;
const MISSES_PER_SLOT: usize = 4;
const MAX_CACHE_BYTES: usize = 4 << 20;
/// Nor may it grow past the memory budget divided by this.
const CACHE_MEMORY_DIVISOR: usize = 128;
/// The most turns that are added for reaching the tiles of a rule.
const MAX_DELAY: Turns = 8;
/// A greedy estimate's random penalty for a noun is one of this many multiples of a step, in turns.
const PENALTIES: u64 = 8;
const PENALTY_STEP: Turns = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The largest of the three bounds. It never overestimates, on any board that a turn has left.
    Admissible,
    /// Their sum, which guides better but may overestimate. Each seed but 0 favours other nouns for WIN and for YOU.
    Greedy(u64),
}

/// A lower bound on the turns until some rule holds, not counting the turns to reach its tiles.
#[derive(Clone, Copy)]
struct RuleBound<Tiles> {
    turns: Turns,
    /// At least the tiles of each way to spell it in under `turns + MAX_DELAY`. Naming too many only weakens the estimate.
    tiles: Tiles,
}

/// A bit for each index in `Spelling::tiles`, modulo 64.
type TileMask = u64;
/// Stands for tiles that a MOVE object can push, which need not wait for the player.
const ALL_TILES: TileMask = TileMask::MAX;

impl RuleBound<TileMask> {
    const NEVER: Self = Self { turns: NEVER, tiles: 0 };

    fn or(self, other: Self) -> Self {
        let turns = self.turns.min(other.turns);
        let if_close = |bound: Self| if bound.turns < turns.saturating_add(MAX_DELAY) { bound.tiles } else { 0 };
        Self { turns, tiles: if_close(self) | if_close(other) }
    }

    fn and(self, other: Self) -> Self {
        if self.turns >= other.turns { self } else { other }
    }
}

/// An arrangement of the tiles whose bounds are cached.
#[derive(Clone, Copy)]
struct CacheEntry {
    fingerprint: u128,
    /// Bounds of this many turns or more were taken to be `NEVER`.
    horizon: Turns,
    speed: SpeedLimit,
}

#[derive(Clone)]
pub(super) struct Heuristic<const N: usize> {
    analysis: Arc<Analysis<N>>,
    spelling: Spelling<N>,
    meeting: Meeting<N>,
    contact: Contact<N>,
    is_unbounded: bool,
    /// Whether [`Contact`] is proved for the level: nothing is pulled, shifted, teleported or left by another.
    has_contact: bool,
    /// Direct-mapped.
    cache: Vec<Option<CacheEntry>>,
    misses: usize,
    max_cache_bytes: usize,
    /// For each cache entry, by noun: how soon its objects can have each of [`GOALS`].
    bounds: Vec<[RuleBound<Bits<N>>; 2]>,
    /// Scratch, by noun: the same by a rule about the noun itself.
    direct: Vec<[RuleBound<TileMask>; 2]>,
    /// Scratch, for each goal: the turns until a noun that has objects can have it, and the noun.
    candidates: [Vec<(Turns, usize)>; 2],
}

impl<const N: usize> Heuristic<N> {
    pub(super) fn new(analysis: Arc<Analysis<N>>, state: &State, order: Order, memory: usize) -> Self {
        let (nouns, never) = (analysis.forms.len(), RuleBound { turns: NEVER, tiles: Bits::EMPTY });
        Self {
            spelling: Spelling::new(analysis.clone(), state, order),
            meeting: Meeting::new(analysis.clone()),
            contact: Contact::new(analysis.clone()),
            is_unbounded: analysis.is_unbounded(),
            has_contact: analysis.erratic == 0 && analysis.lexicon.has.is_none(),
            cache: vec![None; MIN_CACHE_SLOTS],
            misses: 0,
            max_cache_bytes: MAX_CACHE_BYTES.min(memory / CACHE_MEMORY_DIVISOR),
            bounds: vec![[never; 2]; MIN_CACHE_SLOTS * nouns],
            direct: vec![[RuleBound::NEVER; 2]; nouns],
            candidates: Default::default(),
            analysis,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.cache) + size_of_val(&*self.bounds) + self.meeting.bytes + self.spelling.bytes()
    }

    /// Roughly the most inner-loop steps of one estimate: triples of tiles, and limbs in a flood for each pair of nouns.
    pub(super) fn cost(&self) -> usize {
        self.spelling.triples.saturating_add((N * self.direct.len()).pow(2))
    }

    /// The estimate holds for wins of at most `max` turns, and `None` is a proof that there is no such win.
    pub(super) fn estimate(&mut self, board: &Board<N>, tile_fingerprint: u128, mode: Mode, max: u32) -> Option<u32> {
        if self.is_unbounded || !self.spelling.can_ever_win() {
            return self.spelling.can_ever_win().then_some(1);
        }
        let horizon = Turns::try_from(max.saturating_add(1)).unwrap_or(NEVER);
        if self.misses > MISSES_PER_SLOT * self.cache.len() && 2 * size_of_val(&*self.bounds) <= self.max_cache_bytes {
            // Each entry is then in both of the slots that it may have.
            self.cache.extend_from_within(..);
            self.bounds.extend_from_within(..);
        }
        let slot = tile_fingerprint as usize & (self.cache.len() - 1);
        let first = slot * self.direct.len();
        let speed = match self.cache[slot] {
            Some(entry) if entry.fingerprint == tile_fingerprint && entry.horizon >= horizon => entry.speed,
            _ => {
                self.misses += 1;
                let speed = self.find_bounds(board, horizon, first);
                self.cache[slot].insert(CacheEntry { fingerprint: tile_fingerprint, horizon, speed }).speed
            }
        };
        let [winners, players] = &mut self.candidates;
        winners.clear();
        players.clear();
        for noun in ones(board.present) {
            let [win, you] = self.bounds[first + noun].each_ref().map(|bound| bound.turns);
            if win.min(you) != NEVER && board.objects(noun).any() {
                let [win_penalty, you_penalty] = penalties(mode, noun);
                winners.extend((win != NEVER).then(|| (win + win_penalty, noun)));
                players.extend((you != NEVER).then(|| (you + you_penalty, noun)));
            }
        }
        let (mut turns, pair) = self.best_pair(board, speed, mode)?;
        if u32::from(turns) <= max && self.has_contact && self.add_delays(board, first, speed, pair) {
            turns = self.best_pair(board, speed, mode)?.0;
        }
        Some(turns.max(1).into())
    }

    /// Fills in `bounds` from index `first`. They and the speed limit depend on the tiles alone.
    fn find_bounds(&mut self, board: &Board<N>, horizon: Turns, first: usize) -> SpeedLimit {
        let speed = self.spelling.read_tiles(board);
        let slack = self.slack(speed);
        for (goal, property) in GOALS.into_iter().enumerate() {
            for noun in ones(self.spelling.candidates[goal]) {
                self.direct[noun][goal] = self.rule_bound((noun, Word::Property(property)), speed, horizon);
            }
        }
        for noun in ones(board.present) {
            // An object can also get a property by changing into a noun that has it.
            let (mut own, others) = (self.direct[noun], self.analysis.forms[noun] & !(1 << noun));
            let changed = [0, 1].map(|goal| {
                let forms = ones(others & self.spelling.candidates[goal]);
                forms.map(|form| self.direct[form][goal]).fold(RuleBound::NEVER, RuleBound::or)
            });
            let may_help =
                |goal: usize| own[goal].turns > 0 && changed[goal].turns < own[goal].turns.saturating_add(slack);
            if may_help(0) || may_help(1) {
                let change = ones(self.analysis.successors(noun) & others)
                    .map(|next| self.rule_bound((noun, Word::noun(next)), speed, horizon))
                    .fold(RuleBound::NEVER, RuleBound::or);
                own = [0, 1].map(|goal| {
                    own[goal].or(if self.analysis.may_leave(noun) { changed[goal] } else { changed[goal].and(change) })
                });
            }
            for (RuleBound { turns, tiles }, bound) in own.into_iter().zip(&mut self.bounds[first + noun]) {
                *bound = RuleBound { turns, tiles: if tiles == ALL_TILES { board.grid.all } else { Bits::EMPTY } };
                for mut index in ones(if turns == 0 || tiles == ALL_TILES { 0 } else { tiles }) {
                    while let Some(tile) = self.spelling.tiles.get(index) {
                        bound.tiles.insert(tile.cell.into());
                        index += TileMask::BITS as usize;
                    }
                }
            }
        }
        speed
    }

    /// How much slower than the best a way to spell a rule can be, and still matter once the delays are added.
    fn slack(&self, speed: SpeedLimit) -> Turns {
        if self.has_contact && !speed.is_global { MAX_DELAY } else { 0 }
    }

    fn rule_bound(&mut self, rule: (usize, Word), speed: SpeedLimit, horizon: Turns) -> RuleBound<TileMask> {
        let slack = self.slack(speed);
        let limit = |best: RuleBound<TileMask>| best.turns.saturating_add(slack).min(horizon);
        let add = |best: RuleBound<TileMask>, Triple { turns, tiles, is_near_movers }| {
            let mask = tiles.iter().fold(0, |mask, &index| mask | TileMask::wrapping_shl(1, index as u32));
            let mask = select_unpredictable(is_near_movers & (speed.slow_turns != NEVER), ALL_TILES, mask);
            RuleBound {
                turns: best.turns.min(select_unpredictable(turns < horizon, turns, NEVER)),
                tiles: best.tiles | select_unpredictable(turns < limit(best), mask, 0),
            }
        };
        // A rule that already holds waits for no tile.
        let limit_unless_held = |best: RuleBound<TileMask>| if best.turns == 0 { 0 } else { limit(best) };
        let short = self.spelling.fold_triples(rule, speed, RuleBound::NEVER, limit_unless_held, add);
        if !self.analysis.long.has(rule.0, rule.1) {
            return short;
        }
        short.or(RuleBound { turns: self.spelling.long_turns(rule.0, rule.1, speed), tiles: ALL_TILES })
    }

    /// The least estimate, and the nouns that it has for WIN and for YOU.
    fn best_pair(&mut self, board: &Board<N>, speed: SpeedLimit, mode: Mode) -> Option<(Turns, [usize; 2])> {
        // In sorted order, most pairs are cut off before their distance is needed.
        let [winners, players] = &mut self.candidates;
        winners.sort_unstable();
        players.sort_unstable();
        let combine = |a: Turns, b: Turns| if mode == Mode::Admissible { a.max(b) } else { a.saturating_add(b) };
        let mut best = (NEVER, [0; 2]);
        for &(win, winner) in &*winners {
            for &(you, player) in &*players {
                if combine(win, you) >= best.0 {
                    break;
                }
                let meeting = self.meeting.turns(board, speed, winner, player);
                best = best.min((combine(combine(win, you), meeting), [winner, player]));
            }
        }
        (best.0 != NEVER).then_some(best)
    }

    /// Adds to each candidate the turns before its tiles can be reached, unless the best pair would gain none. Returns
    /// whether it did.
    fn add_delays(&mut self, board: &Board<N>, first: usize, speed: SpeedLimit, [winner, player]: [usize; 2]) -> bool {
        let (bounds, players) = (&self.bounds[first..], &self.candidates[1]);
        let wanted = [&bounds[winner][0], &bounds[player][1]];
        let are_reached = |cells: &Bits<N>| wanted.iter().all(|rule| rule.turns == 0 || cells.intersects(&rule.tiles));
        let you = players.iter().fold(0, |all, &(_, noun)| all | Nouns::from(bounds[noun][1].turns == 0) << noun);
        let is_slow = speed.slow_turns == NEVER || (!speed.is_global && you & self.meeting.mover_nouns == 0);
        if !is_slow || you == 0 || are_reached(&Bits::EMPTY) {
            return false;
        }
        let reached = self.contact.flood(board, you, MAX_DELAY, |cells, turn| {
            // The flood does not follow objects that become YOU on the way, so it ends as soon as any could.
            let rules = players.iter().map(|&(_, noun)| &bounds[noun][1]);
            let new_you = rules.filter(|rule| rule.turns > 0 && cells.intersects(&rule.tiles));
            if are_reached(cells) { turn } else { new_you.map(|rule| turn - 1 + rule.turns).min().unwrap_or(NEVER) }
        });
        let delay = |rule: &RuleBound<Bits<N>>| {
            reached.iter().take_while(|cells| rule.turns > 0 && !cells.intersects(&rule.tiles)).count() as Turns
        };
        if wanted.iter().all(|rule| delay(rule) == 0) {
            return false;
        }
        for (goal, candidates) in self.candidates.iter_mut().enumerate() {
            candidates.iter_mut().for_each(|(turns, noun)| *turns += delay(&bounds[*noun][goal]));
        }
        true
    }
}

/// What a greedy estimate adds to the turns in which a noun can be WIN, and YOU.
fn penalties(mode: Mode, noun: usize) -> [Turns; 2] {
    let Mode::Greedy(seed @ 1..) = mode else { return [0, 0] };
    let bits = mix64(seed << 6 | noun as u64);
    [bits, bits >> 32].map(|bits| (bits % PENALTIES) as Turns * PENALTY_STEP)
}
