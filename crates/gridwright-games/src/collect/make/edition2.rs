//! Edition 2: a few items and a limit on steps, with weights and values changed one at a time until the best load is
//! one that the obvious ways of picking miss.
//!
//! **Frozen:** this file and `loads`. Every load is tried, so the solver plays no part but to write out the route.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use gridwright_core::error::{Error, Result};
use gridwright_core::game::{Furnished, Site};
use gridwright_core::grid::{Pos, Random, largest_region};
use gridwright_core::options::OptionSpec;
use gridwright_core::terrain::Terrain;

use super::loads::{self, Load, TOO_FAR, items_of, round_trips};
use super::{ITEM_LIMIT, ITEM_VALUE, ITEM_WEIGHT, ITEMS, STEP_LIMIT, WEIGHT_LIMIT, draw};
use crate::collect::{Collect, Item, Move, solve};

/// The items, and how many of them the best load has at least. Then two percentages: of the loads of that size, those
/// within the limit on steps; and of the best score, what greedy picking loses.
const NOTCHES: [(usize, usize, usize, u64); 10] = [
    (4, 2, 20, 0),
    (5, 2, 50, 10),
    (6, 3, 15, 10),
    (8, 3, 50, 12),
    (9, 4, 25, 12),
    (11, 4, 55, 14),
    (12, 5, 30, 14),
    (14, 5, 60, 16),
    (15, 6, 45, 16),
    (16, 7, 55, 16),
];
/// Home is the best linked of this many nodes, since from a dead end every trip would begin alike.
const HOME_CHOICES: usize = 6;
const MAX_LAYOUTS: u32 = 200;
const CHANGES_PER_LAYOUT: u32 = 400;
/// The work for one level, in loads weighed and positions visited.
const TOTAL_WORK: u64 = 200_000_000;

/// A map with its items placed, and all that does not depend on their weights and values.
struct Layout {
    level: Collect,
    trips: Vec<u32>,
    /// The loads within the limit on items.
    loads: Vec<Load>,
    max_steps: u32,
}

/// What a level must be like.
struct Request {
    items: usize,
    picks: usize,
    reachable_percent: usize,
    greedy_loss: u64,
    min_moves: usize,
}

pub(super) fn make(site: &Site) -> Result<Furnished<Collect, Move>> {
    let (request, mut work, mut has_floor) = (Request::new(site)?, 0, false);
    for attempt in 0..MAX_LAYOUTS {
        if work > TOTAL_WORK {
            break;
        }
        work += site.size.area() * request.items as u64;
        let mut random = site.random("layout", attempt);
        let Some(mut layout) = Layout::new(site, attempt, &request, &mut random)? else { continue };
        has_floor = true;
        let mut shortfall = u64::MAX;
        for _ in 0..CHANGES_PER_LAYOUT {
            site.control.checkpoint()?;
            work += layout.loads.len() as u64;
            let index = random.below(request.items);
            let before = layout.level.items[index];
            layout.level.items[index] = priced(before.at, site, &mut random);
            match layout.shortfall(&request) {
                0 => {
                    let (solution, optimal) = solve::for_maker(&layout.level, site.control)?;
                    return Ok(Furnished::new(layout.level, solution, optimal));
                }
                less if less <= shortfall => shortfall = less,
                _ => layout.level.items[index] = before,
            }
        }
    }
    Err(match has_floor {
        true => Error::no_level(
            "no level that was tried is as hard as asked; lower option `difficulty`, or leave option `size`, the \
             items and the limits to it",
        ),
        false => Error::input(format!("the {} terrain has no floor to put a home and an item on", site.size)),
    })
}

/// An item whose value roughly follows its weight, so that few can be ruled out at a glance.
fn priced(at: Pos, site: &Site, random: &mut Random) -> Item {
    let [max_weight, max_value] = [&ITEM_WEIGHT, &ITEM_VALUE].map(|spec| amount(site, spec));
    let (weight, luck) = (draw(random, max_weight), draw(random, max_value));
    let fair = (u128::from(weight) * u128::from(max_value)).div_ceil(max_weight.into()) as u64;
    Item { at, weight, value: fair.midpoint(luck) }
}

fn amount(site: &Site, spec: &OptionSpec) -> u64 {
    site.settings.integer(spec).unwrap_or(0) as u64
}

fn given(site: &Site, spec: &OptionSpec) -> Option<u64> {
    site.settings.has(spec).then(|| amount(site, spec))
}

impl Request {
    fn new(site: &Site) -> Result<Self> {
        let (items, picks, reachable_percent, greedy_loss) = NOTCHES[site.settings.difficulty() - 1];
        let items = given(site, &ITEMS).map_or(items, |count| count as usize);
        if !(2..=loads::MAX_ITEMS).contains(&items) {
            let range = format!("from 2 to {}", loads::MAX_ITEMS);
            return Err(Error::input(format!("option `items` must be {range} in edition 2, not {items}")));
        }
        let picks = picks.min(items / 2).min(given(site, &ITEM_LIMIT).map_or(picks, |count| count as usize));
        // Where a single item is the best load, picking by value cannot miss it.
        let greedy_loss = if picks > 1 { greedy_loss } else { 0 };
        Ok(Self { items, picks, reachable_percent, greedy_loss, min_moves: site.min_moves.unwrap_or(0) })
    }
}

impl Layout {
    /// `None` if the terrain has too little floor.
    fn new(site: &Site, attempt: u32, request: &Request, random: &mut Random) -> Result<Option<Self>> {
        let (map, _) = site.terrain(attempt)?.into_links().cropped();
        let mut nodes = largest_region(&map);
        random.shuffle(&mut nodes);
        let homes = (0..nodes.len().min(HOME_CHOICES)).max_by_key(|&index| map.link_bits(nodes[index]).count_ones());
        let Some(home) = homes.filter(|_| nodes.len() > 1).map(|index| nodes.swap_remove(index)) else {
            return Ok(None);
        };
        let mut places = Vec::from_iter(nodes.iter().copied().cycle().take(request.items));
        places.sort();

        let max_items = given(site, &ITEM_LIMIT).map_or(request.picks + 1, |count| count as usize);
        let trips = round_trips(&map, home, &places, max_items);
        let loads = Vec::from_iter((0..trips.len()).filter(|load| load.count_ones() as usize <= max_items));
        let full_loads = loads.iter().filter(|load| load.count_ones() as usize == request.picks);
        let mut lengths = Vec::from_iter(full_loads.map(|&load| trips[load]));
        lengths.sort_unstable();
        let usual_steps = lengths[lengths.len() * request.reachable_percent / 100];
        let long_enough = request.min_moves.saturating_sub(request.picks + 1) as u32;
        let max_steps = given(site, &STEP_LIMIT).map_or(usual_steps.max(long_enough), |steps| steps as u32);
        let level = Collect {
            items: places.into_iter().map(|at| priced(at, site, random)).collect(),
            ground: Arc::new(Terrain::Links(map)),
            home,
            max_weight: given(site, &WEIGHT_LIMIT)
                .unwrap_or((request.picks as u64 * amount(site, &ITEM_WEIGHT)).div_ceil(2)),
            max_items,
            max_steps: Some(max_steps),
        };
        Ok(Some(Self { level, trips, loads, max_steps }))
    }

    /// The weight and the value of a load.
    fn weigh(&self, load: Load) -> (u64, u64) {
        let items = items_of(load).map(|index| self.level.items[index]);
        items.fold((0, 0), |(weight, value), item| (weight + item.weight, value + item.value))
    }

    /// How far the level is from what is asked: 0 if it is all that.
    fn shortfall(&self, request: &Request) -> u64 {
        let (mut best, mut best_value, mut ties, mut with_any_steps, mut with_any_weight) = (0, 0, 0, 0, 0);
        for &load in &self.loads {
            let (weight, value) = self.weigh(load);
            match (weight <= self.level.max_weight, self.trips[load] <= self.max_steps) {
                (true, true) if value > best_value => (best, best_value, ties) = (load, value, 0),
                (true, true) => ties += u64::from(value == best_value && load != best),
                (true, false) => with_any_steps = with_any_steps.max(value),
                (false, true) => with_any_weight = with_any_weight.max(value),
                (false, false) => {}
            }
        }
        let picks = best.count_ones() as usize;
        let orders = if request.greedy_loss > 0 { self.obvious_orders() } else { Vec::new() };
        let faults = [
            orders.iter().any(|order| self.greedy_value(order, TOO_FAR - 1) == best_value),
            ties > 0,
            with_any_steps <= best_value,
            with_any_weight <= best_value,
            self.trips[best] + 1 < self.max_steps,
            self.trips[best] as usize + picks + 1 < request.min_moves,
        ];
        let greedy_percent = |value: u64| (value * 100).div_ceil(best_value.max(1));
        let greedy = orders.iter().map(|order| greedy_percent(self.greedy_value(order, self.max_steps))).max();
        let misses = faults.into_iter().filter(|&fault| fault).count() + request.picks.saturating_sub(picks);
        5 * misses as u64 + greedy.map_or(0, |percent| (percent + request.greedy_loss).saturating_sub(100))
    }

    /// What a player scores who takes each item in turn, if the load can still be carried and brought home.
    fn greedy_value(&self, order: &[usize], max_steps: u32) -> u64 {
        let fits = |load: &Load| self.trips[*load] <= max_steps && self.weigh(*load).0 <= self.level.max_weight;
        self.weigh(order.iter().fold(0, |load, index| Some(load | 1 << index).filter(fits).unwrap_or(load))).1
    }

    /// The items by value for weight with ties either way, by value, and nearest first.
    fn obvious_orders(&self) -> Vec<Vec<usize>> {
        let items = &self.level.items;
        let by_ratio = |a: usize, b: usize| {
            let cross = |a: Item, b: Item| u128::from(a.value) * u128::from(b.weight);
            cross(items[b], items[a]).cmp(&cross(items[a], items[b]))
        };
        let rank = |compare: &dyn Fn(usize, usize) -> Ordering| {
            let mut order = Vec::from_iter(0..items.len());
            order.sort_by(|&a, &b| compare(a, b));
            order
        };
        vec![
            rank(&|a, b| by_ratio(a, b).then(items[a].weight.cmp(&items[b].weight))),
            rank(&|a, b| by_ratio(a, b).then(items[b].weight.cmp(&items[a].weight))),
            rank(&|a, b| (Reverse(items[a].value), items[a].weight).cmp(&(Reverse(items[b].value), items[b].weight))),
            rank(&|a, b| self.trips[1 << a].cmp(&self.trips[1 << b])),
        ]
    }
}
