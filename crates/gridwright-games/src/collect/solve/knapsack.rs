//! The most valuable load within both limits, wherever its goods lie.
//!
//! A table by weight was rejected, because weights can be 10^18. This starts from the relaxation's load and considers
//! *swapping* each good in or out, the cheapest swaps first, keeping only the loads that no other beats in both weight
//! and value and that the bound has not ruled out. Usually none is left after a few dozen goods. If there come to be
//! too many, their list stops growing, and combinations of the other swaps are matched against it in constant memory.

use super::effort::Effort;
use super::relaxation::Relaxation;
use super::trip::Good;

/// The most loads, and links of their trails, that are kept before the list stops growing.
const MAX_LOADS: usize = 1 << 18;
const MAX_LINKS: usize = 1 << 22;
/// What one load costs in units of work.
const LOAD_WORK: usize = 8;

/// A good that could be put into the first load, or taken out of it.
#[derive(Clone, Copy)]
struct Swap {
    good: usize,
    loss: i128,
    change: Totals,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    value: i64,
    weight: i64,
    count: i64,
}

impl std::ops::Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, weight: self.weight + other.weight, count: self.count + other.count }
    }
}

impl Totals {
    fn of(good: &Good, sign: i64) -> Self {
        Self { value: good.value as i64 * sign, weight: good.weight as i64 * sign, count: sign }
    }
}

#[derive(Clone, Copy)]
struct Load {
    totals: Totals,
    /// The last link of its chain of swaps.
    last_link: Option<u32>,
}

struct Packing<'a> {
    relaxation: &'a Relaxation,
    swaps: Vec<Swap>,
    /// Sorted by class and then by weight. Within a class, values rise too.
    loads: Vec<Load>,
    /// Each is a swap and the link before it.
    links: Vec<(u32, Option<u32>)>,
    best: Load,
    /// The most that a load can lose and still beat `best`.
    slack: i128,
}

/// The indices of the best load found, and whether it is proved best.
pub(super) fn best_load(goods: &[Good], relaxation: &Relaxation, effort: &mut Effort) -> (Vec<usize>, bool) {
    let mut is_packed = vec![false; goods.len()];
    relaxation.load.iter().for_each(|&good| is_packed[good] = true);
    let totals = relaxation.load.iter().fold(Totals::default(), |totals, &good| totals + Totals::of(&goods[good], 1));
    let first = Load { totals, last_link: None };
    let slack = relaxation.slack(totals.value as u64 + 1);
    let swaps = swaps(goods, &is_packed, relaxation, slack);
    let mut packing = Packing { relaxation, swaps, loads: vec![first], links: Vec::new(), best: first, slack };
    let considered = packing.grow(effort);
    if !packing.loads.is_empty() {
        packing.combine(considered, effort);
    }
    let link = |link: u32| packing.links[link as usize];
    for (swap, _) in std::iter::successors(packing.best.last_link.map(link), |&(_, before)| before.map(link)) {
        is_packed[packing.swaps[swap as usize].good] ^= true;
    }
    ((0..goods.len()).filter(|&good| is_packed[good]).collect(), effort.remains() || packing.slack < 0)
}

/// The cheapest first. Those of equal loss go in and out by turns, which keeps loads near the capacity.
fn swaps(goods: &[Good], is_packed: &[bool], relaxation: &Relaxation, slack: i128) -> Vec<Swap> {
    let swap = |(index, good): (usize, &Good)| {
        let change = Totals::of(good, if is_packed[index] { -1 } else { 1 });
        Swap { good: index, loss: relaxation.margin(good).abs(), change }
    };
    let mut swaps: Vec<Swap> = goods.iter().enumerate().map(swap).filter(|swap| swap.loss <= slack).collect();
    swaps.sort_by_key(|swap| swap.loss);
    for equals in swaps.chunk_by_mut(|a, b| a.loss == b.loss) {
        // When only weight limits a load, the swaps that can fill it exactly are between goods of like weight.
        if !relaxation.count_matters {
            let weights = |count| {
                equals.iter().filter(move |swap| swap.change.count == count).map(|swap| swap.change.weight.abs())
            };
            let border = weights(-1).max().unwrap_or(0).midpoint(weights(1).min().unwrap_or(0));
            equals.sort_by_key(|swap| swap.change.weight.abs().abs_diff(border));
        }
        let mut turns = [0, 0];
        let mut take_turn = |swap: &Swap| {
            let turn = &mut turns[usize::from(is_packed[swap.good])];
            *turn += 1;
            (*turn, *swap)
        };
        let mut numbered: Vec<(usize, Swap)> = equals.iter().map(&mut take_turn).collect();
        numbered.sort_by_key(|&(turn, _)| turn);
        equals.iter_mut().zip(numbered).for_each(|(slot, (_, swap))| *slot = swap);
    }
    swaps
}

impl Packing<'_> {
    /// Loads can be compared only within a class.
    fn class(&self, totals: Totals) -> i64 {
        if self.relaxation.count_matters { totals.count } else { 0 }
    }

    fn fits(&self, totals: Totals) -> bool {
        let capacity = self.relaxation.capacity;
        totals.weight <= capacity.weight as i64 && totals.count <= capacity.count as i64
    }

    fn loss(&self, totals: Totals) -> i128 {
        self.relaxation.loss(totals.value as u64, totals.weight as u64, totals.count as usize)
    }

    fn link(&mut self, swap: usize, before: Option<u32>) -> Option<u32> {
        self.links.push((swap as u32, before));
        Some(self.links.len() as u32 - 1)
    }

    fn record(&mut self, load: Load) {
        (self.best, self.slack) = (load, self.relaxation.slack(load.totals.value as u64 + 1));
    }

    /// The change from taking out all that the swaps from `first` on can.
    fn removable(&self, first: usize) -> Totals {
        let removals = self.swaps[first..].iter().map(|swap| swap.change).filter(|change| change.count < 0);
        removals.fold(Totals::default(), |all, change| all + change)
    }

    /// Considers swaps until no load is left or there are too many. Gives how many it considered.
    fn grow(&mut self, effort: &mut Effort) -> usize {
        let (mut removable, mut spare) = (self.removable(0), Vec::new());
        for index in 0..self.swaps.len() {
            let (loads, links) = (self.loads.len(), self.links.len());
            effort.meter.record_states(loads);
            // The old list and a new one of twice its length, in vectors that may have as much again to spare.
            let bytes = 2 * (3 * loads * size_of::<Load>() + (links + loads) * size_of::<(u32, Option<u32>)>());
            let has_room = loads <= MAX_LOADS && links <= MAX_LINKS && effort.meter.allows(2 * loads, bytes);
            if loads == 0 || !has_room || !effort.spend(2 * loads * LOAD_WORK) {
                return index;
            }
            let Totals { value, weight, count } = self.swaps[index].change;
            if count < 0 {
                removable = removable + Totals { value: -value, weight: -weight, count: -count };
            }
            std::mem::swap(&mut self.loads, &mut spare);
            self.merge(&spare, index, removable);
        }
        self.swaps.len()
    }

    /// Makes the list from the `old` loads, each with and without a swap.
    fn merge(&mut self, old: &[Load], swap: usize, removable: Totals) {
        let (change, next_loss) = (self.swaps[swap].change, self.swaps.get(swap + 1).map(|next| next.loss));
        let (mut kept, mut changed, mut frontier) = (0, 0, (i64::MIN, 0));
        self.loads.clear();
        while kept < old.len() || changed < old.len() {
            let order = |totals: Totals| (self.class(totals), totals.weight, -totals.value);
            let swaps = kept == old.len()
                || changed < old.len() && order(old[changed].totals + change) < order(old[kept].totals);
            let mut load =
                if swaps { Load { totals: old[changed].totals + change, ..old[changed] } } else { old[kept] };
            *(if swaps { &mut changed } else { &mut kept }) += 1;
            let standing = (self.class(load.totals), load.totals.value);
            if standing <= frontier {
                continue;
            }
            frontier = standing;
            let is_best = load.totals.value > self.best.totals.value && self.fits(load.totals);
            let may_improve = next_loss.is_some_and(|next| self.loss(load.totals) + next <= self.slack)
                && self.fits(load.totals + removable);
            if swaps && (is_best || may_improve) {
                load.last_link = self.link(swap, load.last_link);
            }
            if is_best {
                self.record(load);
            }
            if may_improve {
                self.loads.push(load);
            }
        }
    }

    /// Matches every combination of the swaps from `first` on with the load in the list that suits it best.
    fn combine(&mut self, first: usize, effort: &mut Effort) {
        let loads = std::mem::take(&mut self.loads);
        let classes: Vec<&[Load]> = loads.chunk_by(|a, b| self.class(a.totals) == self.class(b.totals)).collect();
        let fewest = loads.iter().map(|load| load.totals.count).min().unwrap_or(0) + self.removable(first).count;
        // The combination, latest swap first, with running sums. It advances like a binary counter.
        let (mut chosen, mut next): (Vec<(usize, Totals, i128)>, usize) = (Vec::new(), first);
        while effort.spend(classes.len() * LOAD_WORK * 4) {
            let (end, change, loss) = chosen.last().copied().unwrap_or((self.swaps.len(), Totals::default(), 0));
            if next >= end || loss + self.swaps[next].loss > self.slack {
                let Some((last, ..)) = chosen.pop() else { return };
                next = last + 1;
                continue;
            }
            let (swap, index) = (self.swaps[next], next);
            let change = change + swap.change;
            next += 1;
            if !self.fits(Totals { count: fewest + change.count, ..Totals::default() }) {
                continue;
            }
            chosen.push((index, change, loss + swap.loss));
            next = first;
            for class in &classes {
                let room = self.relaxation.capacity.weight as i64 - change.weight;
                let Some(load) = class[..class.partition_point(|load| load.totals.weight <= room)].last() else {
                    continue;
                };
                let totals = load.totals + change;
                if totals.value > self.best.totals.value && self.fits(totals) {
                    let last_link =
                        chosen.iter().fold(load.last_link, |last_link, &(swap, ..)| self.link(swap, last_link));
                    self.record(Load { totals, last_link });
                }
            }
        }
    }
}
