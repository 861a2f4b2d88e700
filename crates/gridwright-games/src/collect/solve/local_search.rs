//! Local search for a good tour. It proves nothing, but the proofs are quick only when they start near the best.

use std::cmp::Reverse;

use super::effort::Effort;
use super::stops::Stops;
use super::trip::Tour;
use gridwright_core::grid::Random;

/// A perturbation is tried this many times for each stop, after the last time that it helped.
const TRIES_PER_STOP: usize = 40;

#[derive(Clone)]
struct Route<'a> {
    stops: &'a Stops,
    /// From the start to home.
    order: Vec<usize>,
    is_taken: Vec<bool>,
    weight: u64,
    value: u64,
    steps: u32,
}

pub(super) fn improve(stops: &Stops, best: &mut Tour, effort: &mut Effort) {
    let (order, is_taken) = (vec![stops.start(), stops.home()], vec![false; stops.len()]);
    let mut route =
        Route { stops, order, is_taken, weight: 0, value: 0, steps: stops.from(stops.start())[stops.home()] };
    stops.stops_of(best).into_iter().for_each(|stop| route.insert(stop, route.order.len() - 1));
    route.descend(effort);
    let mut random = Random::new(effort.allowed() as i64, "polish");
    let mut failures = 0;
    while failures < TRIES_PER_STOP * stops.len() && effort.spend(stops.len()) {
        let mut trial = route.clone();
        trial.perturb(&mut random, effort);
        trial.descend(effort);
        failures = if trial.rank() > route.rank() { 0 } else { failures + 1 };
        if trial.rank() >= route.rank() {
            route = trial;
        }
    }
    stops.offer(&route.order[1..route.order.len() - 1], best);
}

impl Route<'_> {
    fn count(&self) -> usize {
        self.order.len() - 2
    }

    fn rank(&self) -> (u64, Reverse<u32>) {
        (self.value, Reverse(self.steps + self.count() as u32))
    }

    fn score_is_settled(&self) -> bool {
        self.stops.max_value == Some(self.value)
    }

    /// The extra steps to pass `stop` between two others.
    fn detour(&self, before: usize, stop: usize, after: usize) -> u32 {
        self.stops.from(stop)[before] + self.stops.from(stop)[after] - self.stops.from(before)[after]
    }

    fn insert(&mut self, stop: usize, place: usize) {
        let good = &self.stops.goods[stop];
        self.steps += self.detour(self.order[place - 1], stop, self.order[place]);
        (self.weight, self.value, self.is_taken[stop]) = (self.weight + good.weight, self.value + good.value, true);
        self.order.insert(place, stop);
    }

    fn remove(&mut self, place: usize) -> usize {
        let stop = self.order.remove(place);
        let good = &self.stops.goods[stop];
        self.steps -= self.detour(self.order[place - 1], stop, self.order[place]);
        (self.weight, self.value, self.is_taken[stop]) = (self.weight - good.weight, self.value - good.value, false);
        stop
    }

    /// The extra steps and the place of the cheapest way to add a stop, if it can be added.
    fn cheapest_insertion(&self, stop: usize, effort: &mut Effort) -> Option<(u32, usize)> {
        let capacity = self.stops.capacity;
        if self.is_taken[stop]
            || self.count() == capacity.count
            || self.weight + self.stops.goods[stop].weight > capacity.weight
        {
            return None;
        }
        effort.spend(2 * self.order.len());
        let places = self.order.windows(2).zip(1..).map(|(leg, place)| (self.detour(leg[0], stop, leg[1]), place));
        places.min().filter(|&(extra, _)| self.steps + extra <= self.stops.steps)
    }

    fn descend(&mut self, effort: &mut Effort) {
        let mut rank = None;
        while rank.replace(self.rank()) != Some(self.rank()) && effort.remains() {
            self.two_opt(effort);
            self.fill(|| 1.0, effort);
            self.exchange(effort);
        }
    }

    /// Reverses each stretch that is shorter the other way round.
    fn two_opt(&mut self, effort: &mut Effort) {
        for first in 1..self.count() {
            for last in first + 1..=self.count() {
                let [before, head, tail, after] = [first - 1, first, last, last + 1].map(|place| self.order[place]);
                let old = self.stops.from(before)[head] + self.stops.from(tail)[after];
                let new = self.stops.from(before)[tail] + self.stops.from(head)[after];
                if new < old {
                    self.order[first..=last].reverse();
                    self.steps -= old - new;
                }
            }
            effort.spend(2 * (self.count() - first));
        }
    }

    /// Adds goods while any fits, first those with the most value for their share of what is left.
    fn fill(&mut self, mut noise: impl FnMut() -> f64, effort: &mut Effort) {
        while !self.score_is_settled() && effort.spend(self.stops.len()) {
            let capacity = self.stops.capacity;
            let mut choice: Option<(f64, usize, usize)> = None;
            for (stop, good) in self.stops.goods.iter().enumerate() {
                let Some((extra, place)) = self.cheapest_insertion(stop, effort) else { continue };
                let share = f64::from(extra) / f64::from(self.stops.steps - self.steps + 1)
                    + good.weight as f64 / (capacity.weight - self.weight + 1) as f64
                    + 1.0 / (capacity.count - self.count()) as f64;
                let score = good.value as f64 * noise() / share;
                if choice.is_none_or(|(best, ..)| score > best) {
                    choice = Some((score, stop, place));
                }
            }
            let Some((_, stop, place)) = choice else { return };
            self.insert(stop, place);
        }
    }

    /// Takes out each stop in turn, and puts in the best that is worth as much, which may be itself at another place.
    fn exchange(&mut self, effort: &mut Effort) {
        for place in 1..=self.count() {
            if !effort.spend(self.stops.len()) {
                return;
            }
            let goods = &self.stops.goods;
            let removed = self.remove(place);
            let rivals = (0..goods.len()).filter(|&stop| goods[stop].value >= goods[removed].value);
            let offers = rivals.filter_map(|stop| {
                let (extra, place) = self.cheapest_insertion(stop, effort)?;
                Some((Reverse(goods[stop].value), extra, goods[stop].weight, stop, place))
            });
            let (stop, place) = offers.min().map_or((removed, place), |(.., stop, place)| (stop, place));
            self.insert(stop, place);
        }
    }

    /// Removes a stretch of the route, and refills it at random.
    fn perturb(&mut self, random: &mut Random, effort: &mut Effort) {
        let longest = if random.chance(1, 8) { self.count() } else { self.count().min(3 + self.count() / 5) };
        let length = longest.min(1 + random.below(longest));
        let place = 1 + random.below(self.count() - length + 1);
        let keeps_its_goods = self.score_is_settled() && random.chance(3, 4);
        let mut arrivals: Vec<usize> = (0..length).map(|_| self.remove(place)).collect();
        if !keeps_its_goods {
            arrivals = vec![random.below(self.stops.len())];
        }
        random.shuffle(&mut arrivals);
        for stop in arrivals {
            if let Some((_, place)) = self.cheapest_insertion(stop, effort) {
                self.insert(stop, place);
            }
        }
        self.fill(|| 1.0 + random.below(64) as f64 / 128.0, effort);
    }
}
