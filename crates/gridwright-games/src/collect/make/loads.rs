//! The shortest round trip for every load of a few items, whatever they weigh and are worth: the Held-Karp table.

use gridwright_core::grid::{LinkMap, Pos, flood_links};

pub(super) const MAX_ITEMS: usize = 16;
pub(super) const TOO_FAR: u32 = u32::MAX;

/// A bit for each item.
pub(super) type Load = usize;

pub(super) fn items_of(load: Load) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(load), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// For each load, the steps from home to all its items and back. One of more than `max_items` is [`TOO_FAR`].
pub(super) fn round_trips(map: &LinkMap, home: Pos, places: &[Pos], max_items: usize) -> Vec<u32> {
    let steps_from = |&from: &Pos| {
        let flood = flood_links(map, from);
        Vec::from_iter(places.iter().map(|&to| flood.distance(map.size().index(to)).unwrap_or(TOO_FAR)))
    };
    let (count, from_home, between) = (places.len(), steps_from(&home), Vec::from_iter(places.iter().map(steps_from)));
    // The steps from home through a load, by the item that is picked last.
    let (mut walks, mut trips) = (vec![TOO_FAR; count << count], vec![TOO_FAR; 1 << count]);
    trips[0] = 0;
    for load in (1..trips.len()).filter(|load| load.count_ones() as usize <= max_items) {
        for last in items_of(load) {
            let rest = load ^ 1 << last;
            let by_way_of = items_of(rest).map(|before| walks[rest * count + before] + between[before][last]);
            let walk = by_way_of.min().unwrap_or(from_home[last]);
            walks[load * count + last] = walk;
            trips[load] = trips[load].min(walk + from_home[last]);
        }
    }
    trips
}
