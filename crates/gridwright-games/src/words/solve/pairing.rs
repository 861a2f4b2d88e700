//! Joins the bounds of the rules with where the objects are.

use std::sync::Arc;

use super::contact::Contact;
use super::heuristic::{Estimate, Mode};
use super::noun_bounds::{FAST, NounBounds, WIN, YOU};
use super::rule_bound::{Delays, MAX_DELAY};
use crate::words::bounds::analysis::Analysis;
use crate::words::bounds::meeting::Meeting;
use crate::words::bounds::spelling::{NEVER, SpeedLimit, Turns};
use crate::words::engine::bits::{Bits, ones};
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::{Nouns, TEXT};
use gridwright_core::grid::mix64;

/// A greedy estimate's random penalty for a noun is one of this many multiples of a step, in turns.
const PENALTIES: u64 = 8;
const PENALTY_STEP: Turns = 12;

/// What one estimate is made from.
pub(super) struct Query<'a, const N: usize> {
    pub(super) board: &'a Board<N>,
    pub(super) bounds: &'a [NounBounds],
    pub(super) speed: SpeedLimit,
    pub(super) is_calm: bool,
    pub(super) has_delays: bool,
    pub(super) mode: Mode,
    /// An estimate need not be sharpened beyond this.
    pub(super) horizon: Turns,
}

#[derive(Clone)]
pub(super) struct Pairing<const N: usize> {
    pub(super) meeting: Meeting<N>,
    contact: Contact<N>,
    busy: Bits<N>,
    fixed_tiles: Bits<N>,
    /// Scratch, for each goal: the turns until a noun that has objects can reach it, and the noun.
    candidates: [Vec<(Turns, usize)>; 3],
}

impl<const N: usize> Pairing<N> {
    pub(super) fn new(analysis: Arc<Analysis<N>>, busy: Bits<N>) -> Self {
        Self {
            meeting: Meeting::new(analysis.clone(), analysis.start.objects.clone()),
            busy,
            fixed_tiles: analysis.fixed.of(TEXT),
            contact: Contact::new(analysis),
            candidates: Default::default(),
        }
    }

    /// Estimates the turn of a win; and for a calm query, the first in which an object outside the busy rooms is fast.
    pub(super) fn estimate(&mut self, query: &Query<N>) -> (Estimate, Estimate) {
        self.list_candidates(query);
        let soonest =
            |pairing: &Self, goal: usize| pairing.candidates[goal].iter().min().copied().unwrap_or((NEVER, 0));
        let (turns, [winner, player]) = self.best_pair(query);
        let mut win = Estimate { turns, spelling: soonest(self, WIN).0.max(soonest(self, YOU).0) };
        let (fast, hastener) = soonest(self, FAST);
        let mut haste = Estimate { turns: fast.saturating_add(1), spelling: fast.saturating_add(1) };
        let is_open = turns < query.horizon;
        let wanted = [(winner, is_open), (player, is_open), (hastener, haste.turns < turns.min(query.horizon))];
        if let Some(delays) = self.delays(query, wanted.map(|(noun, is_wanted)| is_wanted.then_some(noun))) {
            for (goal, candidates) in self.candidates.iter_mut().enumerate() {
                candidates.iter_mut().for_each(|(turns, noun)| *turns += query.bounds[*noun][goal].delay(&delays));
            }
            win.turns = if is_open { self.best_pair(query).0 } else { turns };
            haste.turns = soonest(self, FAST).0.saturating_add(1);
        }
        (win, haste)
    }

    fn list_candidates(&mut self, &Query { board, bounds, mode, .. }: &Query<N>) {
        self.candidates.iter_mut().for_each(Vec::clear);
        let [winners, players, hasteners] = &mut self.candidates;
        for noun in ones(board.present) {
            let [win, you, fast] = bounds[noun].each_ref().map(|bound| bound.turns());
            if win.min(you).min(fast) != NEVER && board.objects(noun).any() {
                let [win_penalty, you_penalty] = penalties(mode, noun);
                winners.extend((win != NEVER).then(|| (win + win_penalty, noun)));
                players.extend((you != NEVER).then(|| (you + you_penalty, noun)));
                hasteners.extend((fast != NEVER && (board.objects(noun) - self.busy).any()).then_some((fast, noun)));
            }
        }
    }

    /// The least estimate, and the nouns that it has for WIN and for YOU.
    fn best_pair(&mut self, &Query { board, speed, is_calm, mode, .. }: &Query<N>) -> (Turns, [usize; 2]) {
        // In sorted order, most pairs are cut off before their distance is needed.
        let [winners, players, _] = &mut self.candidates;
        winners.sort_unstable();
        players.sort_unstable();
        let combine = |a: Turns, b: Turns| if mode == Mode::Admissible { a.max(b) } else { a.saturating_add(b) };
        let mut best = (NEVER, [0; 2]);
        for &(win, winner) in &*winners {
            for &(you, player) in &*players {
                if combine(win, you) >= best.0 {
                    break;
                }
                let is_slow = is_calm && !(board.objects(winner) | board.objects(player)).intersects(&self.busy);
                let meeting =
                    self.meeting.turns(board, if is_slow { SpeedLimit::ONE_CELL } else { speed }, winner, player);
                best = best.min((combine(combine(win, you), meeting), [winner, player]));
            }
        }
        best
    }

    /// The turns before each tile can be reached, as far as they matter to the noun that is `wanted` for each goal.
    /// Returns `None` if they add nothing to those, or are not proved.
    fn delays(&mut self, query: &Query<N>, wanted: [Option<usize>; 3]) -> Option<Delays> {
        let (&Query { board, bounds, speed, is_calm, has_delays, horizon, .. }, players) =
            (query, &self.candidates[YOU]);
        let wanted = [WIN, YOU, FAST].map(|goal| Some(&bounds[wanted[goal]?][goal]).filter(|rule| rule.turns() > 0));
        let least = wanted.iter().flatten().map(|rule| rule.turns()).min()?;
        let you = players.iter().fold(0, |all, &(_, noun)| all | Nouns::from(bounds[noun][YOU].turns() == 0) << noun);
        let is_slow = is_calm || speed.slow_turns == NEVER || (!speed.is_global && you & self.meeting.mover_nouns == 0);
        if !has_delays || !is_slow || you == 0 {
            return None;
        }
        let (mut flood, loose_tiles) = (self.contact.flood(board, you, is_calm), board.tiles - self.fixed_tiles);
        // The flood goes on until nothing that it has yet to reach could give a wanted rule sooner. It does not follow
        // objects that become YOU on the way, so it also ends as soon as any could.
        let last_turn = |delays: &Delays| {
            let settled = wanted.iter().flatten().map(|rule| rule.delay(delays)).max().unwrap_or(0);
            let new_you = players.iter().map(|&(_, noun)| &bounds[noun][YOU]).filter(|rule| rule.turns() > 0);
            new_you.map(|rule| rule.turns() + rule.delay(delays)).fold(settled, Turns::min)
        };
        let mut delays = Delays::all(MAX_DELAY.min(horizon - least));
        let (mut turn, mut last, mut unreached) = (0, last_turn(&delays), loose_tiles);
        while turn < last {
            let reached = flood.advance() & unreached;
            if reached.any() {
                delays.lower(loose_tiles, reached, turn);
                (unreached, last) = (unreached - reached, last_turn(&delays));
            }
            turn += 1;
        }
        delays.cap(turn);
        (last > 0).then_some(delays)
    }
}

/// What a greedy estimate adds to the turns in which a noun can be WIN, and YOU.
fn penalties(mode: Mode, noun: usize) -> [Turns; 2] {
    let Mode::Greedy(seed @ 1..) = mode else { return [0, 0] };
    let bits = mix64(seed << 6 | noun as u64);
    [bits, bits >> 32].map(|bits| (bits % PENALTIES) as Turns * PENALTY_STEP)
}
