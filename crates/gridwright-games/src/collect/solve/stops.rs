//! The shortlist of goods that could be in a better tour than the best known, with the distances between them.

use super::relaxation::{Price, Relaxation};
use super::trip::{Capacity, Good, Node, Tour, Trip};
use gridwright_core::grid::linked_cells;
use gridwright_core::search::Meter;
use hashbrown::HashMap;

/// A list is cut to between these lengths, by how much walking the round's work pays for.
const MIN_STOPS: usize = 24;
const MAX_STOPS: usize = 2048;
/// The nodes that the walks of even the first round may visit.
const FREE_VISITS: u64 = 1 << 22;
/// A distance counts twice, so that the table takes at most half of the memory.
const TABLE_ENTRY_BYTES: usize = 2 * size_of::<u32>();

/// Stops are numbered from 0; the player's node and home follow them.
pub(super) struct Stops {
    pub(super) goods: Vec<Good>,
    /// The index of each in the trip, in rising order.
    indices: Vec<usize>,
    distances: Vec<u32>,
    pub(super) capacity: Capacity,
    pub(super) price: Price,
    /// No better tour has more steps than this.
    pub(super) steps: u32,
    /// The value of the best load, if it is known.
    pub(super) max_value: Option<u64>,
    /// False if the list had to be cut, so that a search of it proves nothing.
    pub(super) is_complete: bool,
}

impl Stops {
    /// `None` if even the stops of `best` are too many, or time runs out.
    pub(super) fn new(
        trip: &Trip,
        relaxation: &Relaxation,
        best: &Tour,
        max_value: Option<u64>,
        work: u64,
        meter: &Meter,
    ) -> Option<Self> {
        let whole_tree = 2 * trip.outward.reached().len() as u32;
        let steps =
            trip.steps.min(if max_value == Some(best.value) { best.moves() } else { whole_tree }).max(best.steps);
        let nodes = trip.outward.reached().filter(|&at| trip.detour(at) <= steps).count();
        let affordable =
            (work.max(FREE_VISITS) / nodes as u64).min((meter.memory() / TABLE_ENTRY_BYTES).isqrt() as u64);
        let max = (affordable.min(MAX_STOPS as u64) as usize).max(MIN_STOPS);
        if best.picks.len() > max {
            return None;
        }
        let (slack, loss) =
            (relaxation.slack(best.value), |good: usize| (-relaxation.margin(&trip.goods[good])).max(0));
        let mut indices: Vec<usize> = (0..trip.goods.len())
            .filter(|&good| loss(good) <= slack && trip.detour(trip.goods[good].at) <= steps)
            .collect();
        let is_complete = indices.len() <= max;
        if !is_complete {
            let picked: hashbrown::HashSet<usize> = best.picks.iter().copied().collect();
            indices.sort_by_cached_key(|good| (!picked.contains(good), loss(*good)));
            indices.truncate(max);
            indices.sort_unstable();
        }
        let goods: Vec<Good> = indices.iter().map(|&good| trip.goods[good]).collect();
        let places: Vec<Node> = goods.iter().map(|good| good.at).chain([trip.from, trip.home]).collect();
        let distances = distances(trip, &places, steps, meter)?;
        let (capacity, price) = (relaxation.capacity, relaxation.price);
        Some(Self { goods, indices, distances, capacity, price, steps, max_value, is_complete })
    }

    pub(super) fn len(&self) -> usize {
        self.goods.len()
    }

    pub(super) fn start(&self) -> usize {
        self.len()
    }

    pub(super) fn home(&self) -> usize {
        self.len() + 1
    }

    /// The distance from one stop to each.
    #[inline]
    pub(super) fn from(&self, stop: usize) -> &[u32] {
        &self.distances[stop * (self.len() + 2)..][..self.len() + 2]
    }

    /// The stops of the tour that the list was made for, or of one found in it.
    pub(super) fn stops_of(&self, tour: &Tour) -> Vec<usize> {
        tour.picks.iter().map(|good| self.indices.partition_point(|other| other < good)).collect()
    }

    /// Makes the tour through these stops the best, if it is better.
    pub(super) fn offer(&self, order: &[usize], best: &mut Tour) {
        let legs =
            [self.start()].into_iter().chain(order.iter().copied()).zip(order.iter().copied().chain([self.home()]));
        let tour = Tour {
            picks: order.iter().map(|&stop| self.indices[stop]).collect(),
            value: order.iter().map(|&stop| self.goods[stop].value).sum(),
            steps: legs.map(|(from, to)| self.from(from)[to]).sum(),
        };
        if tour.rank() > best.rank() {
            *best = tour;
        }
    }
}

/// The table of distances by way of the nodes that a tour of `steps` can pass.
fn distances(trip: &Trip, places: &[Node], steps: u32, meter: &Meter) -> Option<Vec<u32>> {
    let (mut flood, count) = (trip.flood(), places.len());
    let mut first_at: HashMap<Node, usize> = HashMap::new();
    let mut table = Vec::with_capacity(count * count);
    for (stop, &place) in places.iter().enumerate() {
        let first = *first_at.entry(place).or_insert(stop);
        if first < stop {
            table.extend_from_within(first * count..(first + 1) * count);
            continue;
        }
        flood.clear();
        flood.spread([place], |node| {
            (trip.detour(node) <= steps).then(|| linked_cells(trip.map, node)).into_iter().flatten()
        });
        table.extend(places.iter().map(|&at| flood.distance(at).expect("a tour can pass every place")));
        if meter.is_stopped() {
            return None;
        }
    }
    Some(table)
}
