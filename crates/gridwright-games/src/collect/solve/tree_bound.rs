//! The Held-Karp lower bound on the steps through the stops that a tour must visit.
//!
//! Any such walk is a spanning tree of them and a leg to each end. A penalty on each stop, paid at both ends of every
//! leg, costs all walks the same and changes only which tree is cheapest. Subgradient ascent finds penalties that make
//! that tree nearly a path, which tightens the bound.

use super::effort::Effort;
use super::stops::Stops;

/// Penalties are counted in this fraction of a step.
const SCALE: i64 = 256;
const TUNING_ROUNDS: i64 = 150;

/// A penalty for each stop.
pub(super) struct Penalties(Vec<i64>);

impl Penalties {
    pub(super) fn new(stops: &Stops) -> Self {
        Self(vec![0; stops.len()])
    }

    /// No walk from `at` through all of `required` to home is shorter than this.
    pub(super) fn fewest_steps(&self, stops: &Stops, at: usize, required: &[usize]) -> u32 {
        let farthest = required.iter().map(|&stop| stops.from(at)[stop] + stops.from(stops.home())[stop]).max();
        let tree = (self.cheapest_tree(stops, at, required, |_| {}).max(0) + SCALE - 1) / SCALE;
        farthest.unwrap_or(0).max(tree as u32)
    }

    /// Seeks penalties that raise the bound from the start above `steps`.
    pub(super) fn tune(&mut self, stops: &Stops, required: &[usize], steps: u32, effort: &mut Effort) {
        let (mut best, target) = ((i64::MIN, self.0.clone()), i64::from(steps + 1) * SCALE);
        for rounds_left in (1..=TUNING_ROUNDS).rev() {
            let mut spare_legs = vec![-2; stops.len()];
            let bound = self.cheapest_tree(stops, stops.start(), required, |stop| spare_legs[stop] += 1);
            if bound > best.0 {
                best = (bound, self.0.clone());
            }
            let unevenness: i64 = required.iter().map(|&stop| spare_legs[stop] * spare_legs[stop]).sum();
            if unevenness == 0 || bound >= target || !effort.spend(stops.len() + required.len() * required.len()) {
                break;
            }
            let stride = ((target - bound).min(target) * rounds_left / TUNING_ROUNDS / unevenness).max(1);
            required.iter().for_each(|&stop| self.0[stop] += stride * spare_legs[stop]);
        }
        self.0 = best.1;
    }

    /// The bound in parts of a step. `touch` is told each stop at the end of each leg.
    fn cheapest_tree(&self, stops: &Stops, at: usize, required: &[usize], mut touch: impl FnMut(usize)) -> i64 {
        let Some((&first, others)) = required.split_first() else { return 0 };
        let arrival = |from: usize, to: usize| i64::from(stops.from(from)[to]) * SCALE + self.0[to];
        let mut total = -2 * required.iter().map(|&stop| self.0[stop]).sum::<i64>();
        for end in [at, stops.home()] {
            let (cost, nearest) = required.iter().map(|&stop| (arrival(end, stop), stop)).min().unwrap_or_default();
            total += cost;
            touch(nearest);
        }
        // Each stop outside the tree, with its cheapest leg into it.
        let mut outside: Vec<_> =
            others.iter().map(|&stop| (arrival(first, stop) + self.0[first], first, stop)).collect();
        while let Some(index) = (0..outside.len()).min_by_key(|&index| outside[index].0) {
            let (cost, inside, joined) = outside.swap_remove(index);
            total += cost;
            touch(inside);
            touch(joined);
            for leg in &mut outside {
                let cost = arrival(joined, leg.2) + self.0[joined];
                if cost < leg.0 {
                    *leg = (cost, joined, leg.2);
                }
            }
        }
        total
    }
}
