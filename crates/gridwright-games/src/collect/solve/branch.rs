//! Branch and bound over the order of picks: first for a higher score, and then for the same score in fewer moves.
//!
//! Each branch narrows the list of stops that it may still visit: by the steps to get there and home, and by the
//! Lagrangian bound, which also shows the stops that it *must* visit. Those bound its steps in turn.

use std::cmp::Reverse;

use super::effort::Effort;
use super::relaxation::Price;
use super::stops::Stops;
use super::tree_bound::Penalties;
use super::trip::Tour;
use gridwright_core::grid::Random;
use hashbrown::HashMap;

/// The most prefixes that are remembered, and the bytes for each while the table doubles.
const MAX_PREFIXES: usize = 1 << 21;
const ENTRY_BYTES: usize = 128;
/// What a branch costs in units of work, and what each stop on its list adds.
const BRANCH_WORK: usize = 32;
const STOP_WORK: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    HigherScore,
    FewerMoves,
}

/// The first stops of a tour.
#[derive(Clone, Copy)]
struct Prefix {
    at: usize,
    steps: u32,
    weight: u64,
    value: u64,
    /// A Zobrist hash of the set of stops.
    fingerprint: u128,
}

struct Search<'a, 'm> {
    stops: &'a Stops,
    best: &'a mut Tour,
    effort: &'a mut Effort<'m>,
    goal: Goal,
    order: Vec<usize>,
    /// For each stop, a random number for being in the set and another for being its last.
    zobrist_keys: Vec<[u128; 2]>,
    /// The fewest steps seen for a set and its last stop.
    seen: HashMap<u128, u32>,
    /// The most goods on one node.
    max_per_node: usize,
    penalties: Penalties,
    branches: usize,
    gains: Vec<i128>,
}

/// Gives whether the search finished, which proves that no tour through the stops is better than `best` now is.
pub(super) fn improve(stops: &Stops, best: &mut Tour, effort: &mut Effort) -> bool {
    let mut random = Random::new(0, "marks");
    let mut key = || u128::from(random.next_u64()) << 64 | u128::from(random.next_u64());
    let zobrist_keys = (0..stops.len()).map(|_| [key(), key()]).collect();
    let mut places: Vec<_> = stops.goods.iter().map(|good| good.at).collect();
    places.sort_unstable();
    let max_per_node = places.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
    let (order, seen, gains) = Default::default();
    let mut search = Search {
        stops,
        best,
        effort,
        goal: Goal::HigherScore,
        order,
        zobrist_keys,
        seen,
        max_per_node,
        penalties: Penalties::new(stops),
        branches: 0,
        gains,
    };
    for goal in [Goal::HigherScore, Goal::FewerMoves] {
        search.goal = goal;
        search.seen.clear();
        let start = Prefix { at: stops.start(), steps: 0, weight: 0, value: 0, fingerprint: 0 };
        search.branch(start, (0..stops.len()).collect());
    }
    search.effort.meter.record_states(search.branches);
    search.effort.remains()
}

impl Search<'_, '_> {
    fn branch(&mut self, here: Prefix, mut open: Vec<usize>) {
        let (stops, onward) = (self.stops, self.stops.from(here.at));
        if !self.effort.meter.allows(self.branches + 1, 0) {
            return self.effort.give_up();
        }
        self.branches += 1;
        let moves = here.steps + onward[stops.home()] + self.order.len() as u32;
        if (here.value, Reverse(moves)) > self.best.rank() {
            stops.offer(&self.order, self.best);
        }
        if !self.effort.spend(BRANCH_WORK + open.len() * STOP_WORK) || self.narrow(here, &mut open).is_none() {
            return;
        }
        open.sort_unstable_by_key(|&stop| (onward[stop], stop));
        for (index, &stop) in open.iter().enumerate() {
            let good = &stops.goods[stop];
            let next = Prefix {
                at: stop,
                steps: here.steps + onward[stop],
                weight: here.weight + good.weight,
                value: here.value + good.value,
                fingerprint: here.fingerprint ^ self.zobrist_keys[stop][0],
            };
            let steps_home = next.steps + stops.from(stop)[stops.home()];
            if steps_home > stops.steps || !self.effort.remains() || !self.is_new(next) {
                continue;
            }
            // All that a tour takes from one node it may as well take at its first visit, in the order of the list.
            let stays_open = |&(other_index, &other): &(usize, &usize)| {
                if stops.from(stop)[other] == 0 { other_index > index } else { onward[other] > 0 }
            };
            self.order.push(stop);
            self.branch(next, open.iter().enumerate().filter(stays_open).map(|(_, &other)| other).collect());
            self.order.pop();
        }
    }

    /// Whether no other order of the same stops has ended here in as few steps.
    fn is_new(&mut self, prefix: Prefix) -> bool {
        let key = prefix.fingerprint ^ self.zobrist_keys[prefix.at][1];
        if self.seen.get(&key).is_some_and(|&steps| steps <= prefix.steps) {
            return false;
        }
        if self.seen.len() < MAX_PREFIXES.min(self.effort.meter.memory() / 2 / ENTRY_BYTES) {
            self.seen.insert(key, prefix.steps);
        }
        true
    }

    /// Keeps the stops that can be part of reaching the goal from here. `None` if it cannot be reached.
    fn narrow(&mut self, here: Prefix, open: &mut Vec<usize>) -> Option<()> {
        let (stops, goods) = (self.stops, &self.stops.goods);
        let wanted = self.best.value + u64::from(self.goal == Goal::HigherScore);
        let lacking = wanted
            .checked_sub(here.value)
            .filter(|&lacking| lacking > 0 && stops.max_value.is_none_or(|max| wanted <= max))?;
        let (mut count, weight) = (stops.capacity.count - self.order.len(), stops.capacity.weight - here.weight);
        let steps = self.steps_allowed(here, lacking, open, &[])?;
        let (onward, homeward) = (stops.from(here.at), stops.from(stops.home()));
        open.retain(|&stop| goods[stop].weight <= weight && onward[stop] + homeward[stop] <= steps);
        count = count.min((steps as usize + 1).saturating_mul(self.max_per_node));
        let mut required = Vec::new();
        for price in [Price::FREE, stops.price].into_iter().take(1 + usize::from(stops.price != Price::FREE)) {
            self.bound(price, price.gain(lacking, weight), count, open, &mut required)?;
        }
        required.sort_unstable();
        required.dedup();
        let steps = self.steps_allowed(here, lacking, open, &required)?;
        if self.order.is_empty() {
            self.penalties.tune(stops, &required, steps, self.effort);
        }
        self.effort.spend(required.len() * required.len());
        (self.penalties.fewest_steps(stops, here.at, &required) <= steps).then_some(())
    }

    /// The most steps that reaching the goal can take, given the picks that it takes. `required` is sorted.
    fn steps_allowed(&self, here: Prefix, lacking: u64, open: &[usize], required: &[usize]) -> Option<u32> {
        let (steps, value) = (self.stops.steps - here.steps, |&stop: &usize| self.stops.goods[stop].value);
        if self.goal == Goal::HigherScore {
            return Some(steps);
        }
        let top_value = open.iter().filter(|stop| required.binary_search(stop).is_err()).map(value).max();
        let other_picks = lacking.saturating_sub(required.iter().map(value).sum()).div_ceil(top_value.unwrap_or(1));
        let spent = u64::from(here.steps) + (self.order.len() + required.len()) as u64 + other_picks;
        u64::from(self.best.moves()).checked_sub(spent + 1).map(|left| steps.min(left as u32))
    }

    /// `None` if no `count` of the open stops gain what is `needed` at this price. Otherwise drops the stops that
    /// they cannot include, and notes those that they must.
    fn bound(
        &mut self,
        price: Price,
        needed: i128,
        count: usize,
        open: &mut Vec<usize>,
        required: &mut Vec<usize>,
    ) -> Option<()> {
        let gain = |stop: usize| price.gain(self.stops.goods[stop].value, self.stops.goods[stop].weight);
        self.gains.clear();
        self.gains.extend(open.iter().map(|&stop| gain(stop)).filter(|&gain| gain > 0));
        let mut best_left_out = 0;
        if self.gains.len() > count {
            best_left_out = *self.gains.select_nth_unstable_by_key(count, |&gain| Reverse(gain)).1;
            self.gains.truncate(count);
        }
        let slack = Some(self.gains.iter().sum::<i128>() - needed).filter(|&slack| slack >= 0)?;
        let worst_taken = if self.gains.len() == count { *self.gains.iter().min()? } else { 0 };
        open.retain(|&stop| worst_taken - gain(stop) <= slack);
        required.extend(open.iter().filter(|&&stop| gain(stop) - best_left_out > slack));
        Some(())
    }
}
