//! The Lagrangian bound on the value of a load.
//!
//! Charge a price for each unit of weight in place of limiting it. The best load is then simply the goods that gain
//! most, and their gain plus the price of the whole capacity bounds every real load. The best price is a fraction,
//! and is kept as one: all sums are exact, and fit in 128 bits because weights and values each total under 2^60.

use std::cmp::Reverse;

use super::trip::{Capacity, Good};

/// `value` for each `weight`. Gains are counted in units of 1 / `weight`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Price {
    value: u64,
    weight: u64,
}

impl Price {
    pub(super) const FREE: Self = Self { value: 0, weight: 1 };

    /// What is left of a value after paying for its weight.
    #[inline]
    pub(super) fn gain(self, value: u64, weight: u64) -> i128 {
        i128::from(value) * i128::from(self.weight) - i128::from(weight) * i128::from(self.value)
    }
}

/// The best price, and what it proves.
pub(super) struct Relaxation {
    pub(super) price: Price,
    /// A load that gains the most at that price, and can be carried.
    pub(super) load: Vec<usize>,
    /// With no more goods than the lightest ones allow, which tightens the bound.
    pub(super) capacity: Capacity,
    /// Whether a load that is light enough can still have too many goods.
    pub(super) count_matters: bool,
    /// The gain of the best good left out, which is what a slot in the load is worth.
    slot_price: i128,
    /// The gain of the load, less the price of its slots.
    profit: i128,
}

impl Relaxation {
    pub(super) fn new(goods: &[Good], capacity: Capacity) -> Self {
        let (capacity, count_matters) = tightened(goods, capacity);
        let totals = |load: &[usize]| {
            load.iter().fold((0, 0), |(value, weight), &good| (value + goods[good].value, weight + goods[good].weight))
        };
        let mut price = Price::FREE;
        let (mut heavy, mut slot_price) = highest_gains(goods, price, capacity.count);
        let mut light = if totals(&heavy).1 <= capacity.weight { std::mem::take(&mut heavy) } else { Vec::new() };
        // Each load's bound is a line in the price. The lowest point of their envelope is where the last two cross.
        while !heavy.is_empty() {
            let ((heavy_value, heavy_weight), (light_value, light_weight)) = (totals(&heavy), totals(&light));
            price = Price { value: heavy_value - light_value, weight: heavy_weight - light_weight };
            let load;
            (load, slot_price) = highest_gains(goods, price, capacity.count);
            match totals(&load) {
                (value, weight) if price.gain(value, weight) == price.gain(light_value, light_weight) => break,
                (_, weight) if weight > capacity.weight => heavy = load,
                _ => light = load,
            }
        }
        let light = blend(goods, &light, &heavy, capacity.weight);
        let (value, weight) = totals(&light);
        let profit = price.gain(value, weight) - slot_price * light.len() as i128;
        Self { price, load: light, capacity, count_matters, slot_price, profit }
    }

    /// What a good gains beyond the price of its slot. Going against the sign of this lowers the bound by its size.
    pub(super) fn margin(&self, good: &Good) -> i128 {
        self.price.gain(good.value, good.weight) - self.slot_price
    }

    /// How much of the bound a load with these totals has lost, by the goods in which it differs from `load`.
    #[inline]
    pub(super) fn loss(&self, value: u64, weight: u64, count: usize) -> i128 {
        self.profit - self.price.gain(value, weight) + self.slot_price * count as i128
    }

    /// The most that a load can lose and still be worth `value`.
    pub(super) fn slack(&self, value: u64) -> i128 {
        self.loss(value, self.capacity.weight, self.capacity.count)
    }
}

/// Trades goods of `light` for heavier ones of `heavy` while the weight allows. Both are sorted and gain the most,
/// so the result does too, and where many goods tie it is far nearer to full.
fn blend(goods: &[Good], light: &[usize], heavy: &[usize], max_weight: u64) -> Vec<usize> {
    let mut spare = max_weight - light.iter().map(|&good| goods[good].weight).sum::<u64>();
    let (mut load, mut tradable): (Vec<usize>, Vec<usize>) =
        light.iter().partition(|good| heavy.binary_search(good).is_ok());
    for &offered in heavy.iter().filter(|good| light.binary_search(good).is_err()) {
        let own = tradable.pop();
        let extra =
            goods[offered].weight.checked_sub(own.map_or(0, |own| goods[own].weight)).filter(|&extra| extra <= spare);
        spare -= extra.unwrap_or(0);
        load.extend(if extra.is_some() { Some(offered) } else { own });
    }
    [load, tradable].concat()
}

/// A capacity that allows the same loads, and whether its count is needed for that.
fn tightened(goods: &[Good], Capacity { weight, count }: Capacity) -> (Capacity, bool) {
    let mut weights: Vec<u64> = goods.iter().map(|good| good.weight).collect();
    weights.sort_unstable();
    let mut total = 0;
    let fits = |next: &&u64| {
        total += **next;
        total <= weight
    };
    let max_count = weights.iter().take_while(fits).count();
    let unit = weights.iter().fold(0, |unit, &weight| greatest_common_divisor(unit, weight)).max(1);
    (Capacity { weight: weight - weight % unit, count: count.min(max_count) }, count < max_count)
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Up to `count` goods with the greatest gains above 0, and the greatest gain of the others, or 0.
fn highest_gains(goods: &[Good], price: Price, count: usize) -> (Vec<usize>, i128) {
    let ranked = goods
        .iter()
        .enumerate()
        .map(|(index, good)| (Reverse(price.gain(good.value, good.weight)), good.weight, index));
    let mut ranked: Vec<_> = ranked.filter(|(gain, ..)| gain.0 > 0).collect();
    let slot_price = if ranked.len() > count { ranked.select_nth_unstable(count).1.0.0 } else { 0 };
    let mut load: Vec<usize> = ranked.iter().take(count).map(|&(.., index)| index).collect();
    load.sort_unstable();
    (load, slot_price)
}
