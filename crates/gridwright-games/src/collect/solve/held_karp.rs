//! The Held-Karp table: for every set of stops, the fewest steps to visit them all and then reach each other stop.
//!
//! A row is 24 small numbers, so the inner loop is a few vector instructions, and a million sets take a moment.

use std::cmp::Reverse;

use super::stops::Stops;
use super::trip::Tour;
use gridwright_core::search::Meter;

/// One for each stop, and the last for home.
const LANES: usize = 24;
const HOME: usize = LANES - 1;
type Row = [i16; LANES];
/// The sets between readings of the clock.
const CLOCK_PERIOD: usize = 1 << 14;

/// What the table would cost, or `None` if it cannot be had.
pub(super) fn work(stops: &Stops, meter: &Meter) -> Option<u64> {
    let sets = (stops.len() < LANES && stops.steps < i16::MAX as u32).then(|| 1 << stops.len())?;
    meter.allows(sets, sets * (size_of::<Row>() + 1)).then_some((sets * stops.len()) as u64)
}

/// Finds the best tour through the stops. Gives `false` if it was stopped first.
pub(super) fn improve(stops: &Stops, best: &mut Tour, meter: &Meter) -> bool {
    let legs: Vec<Row> = (0..=stops.start()).map(|stop| legs_from(stops, stop)).collect();
    let mut table = vec![[0; LANES]; 1 << stops.len()];
    // A set that cannot be carried home has no row, and neither has any set that holds it.
    let mut is_possible = vec![false; table.len()];
    (table[0], is_possible[0]) = (legs[stops.start()], true);
    let (mut winner, mut winning_rank, mut finished) = (0, (0, Reverse(u32::MAX)), true);
    let (mut weight, mut value) = (0, 0);
    for set in 1..table.len() {
        // Counting up clears the lowest bits and sets the next.
        let added = set.trailing_zeros() as usize;
        for good in &stops.goods[..added] {
            (weight, value) = (weight - good.weight, value - good.value);
        }
        (weight, value) = (weight + stops.goods[added].weight, value + stops.goods[added].value);
        if set % CLOCK_PERIOD == 0 && meter.is_stopped() {
            finished = false;
            break;
        }
        let fits = weight <= stops.capacity.weight && set.count_ones() as usize <= stops.capacity.count;
        if !fits || members(set).any(|stop| !is_possible[set ^ 1 << stop]) {
            continue;
        }
        let mut row = [i16::MAX; LANES];
        for last in members(set) {
            let (so_far, onward) = (table[set ^ 1 << last][last], &legs[last]);
            for lane in 0..LANES {
                row[lane] = row[lane].min(so_far.saturating_add(onward[lane]));
            }
        }
        if row[HOME] as u32 <= stops.steps {
            (table[set], is_possible[set]) = (row, true);
            let rank = (value, Reverse(row[HOME] as u32 + set.count_ones()));
            if rank > winning_rank {
                (winner, winning_rank) = (set, rank);
            }
        }
    }
    meter.record_states(table.len());
    stops.offer(&order(&table, &legs, winner), best);
    finished
}

fn legs_from(stops: &Stops, stop: usize) -> Row {
    let to = |lane: usize| stops.from(stop)[if lane < stops.len() { lane } else { stops.home() }];
    std::array::from_fn(|lane| i16::try_from(to(lane)).unwrap_or(i16::MAX))
}

fn members(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let stop = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(stop)
    })
}

/// The order that gave a set its steps.
fn order(table: &[Row], legs: &[Row], mut set: usize) -> Vec<usize> {
    let (mut order, mut next) = (Vec::new(), HOME);
    while let Some(last) =
        members(set).min_by_key(|&last| table[set ^ 1 << last][last].saturating_add(legs[last][next]))
    {
        order.push(last);
        (set, next) = (set ^ 1 << last, last);
    }
    order.reverse();
    order
}
