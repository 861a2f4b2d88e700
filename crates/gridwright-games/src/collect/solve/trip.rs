//! What is left of a game from one state: the goods worth having, the capacity for them, and the way home.

use std::cmp::Reverse;

use super::super::{Collect, Move, State};
use gridwright_core::grid::{Flood, LinkMap, flood_links, linked_cells};
use gridwright_core::search::Meter;
use hashbrown::HashMap;

/// A node of the map, by its place in reading order.
pub(super) type Node = usize;

/// An item that has a value, and that could be brought home if nothing else were.
#[derive(Clone, Copy, Debug)]
pub(super) struct Good {
    /// Its index in the level.
    pub(super) item: usize,
    pub(super) at: Node,
    pub(super) weight: u64,
    pub(super) value: u64,
}

/// What can still be carried.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capacity {
    pub(super) weight: u64,
    pub(super) count: usize,
}

/// Goods to pick in order, with shortest walks between them and then home.
#[derive(Clone, Debug)]
pub(super) struct Tour {
    /// Indices of the trip's goods.
    pub(super) picks: Vec<usize>,
    pub(super) value: u64,
    pub(super) steps: u32,
}

impl Tour {
    /// Without the final `done`.
    pub(super) fn moves(&self) -> u32 {
        self.steps + self.picks.len() as u32
    }

    /// Greater is better.
    pub(super) fn rank(&self) -> (u64, Reverse<u32>) {
        (self.value, Reverse(self.moves()))
    }
}

/// Stands for no limit on steps. Sums of a few such numbers do not overflow.
const UNLIMITED: u32 = 1 << 30;
/// The nodes fetched from between readings of the clock.
const CLOCK_PERIOD: usize = 256;

pub(super) struct Trip<'a> {
    pub(super) map: &'a LinkMap,
    pub(super) from: Node,
    pub(super) home: Node,
    /// The steps that are left.
    pub(super) steps: u32,
    pub(super) capacity: Capacity,
    /// Those with the shortest detour first, so that they win ties.
    pub(super) goods: Vec<Good>,
    pub(super) outward: Flood,
    homeward: Flood,
}

impl<'a> Trip<'a> {
    /// `None` if there is no way home in the steps that are left.
    pub(super) fn new(level: &'a Collect, state: &State) -> Option<Self> {
        let (map, size) = (level.map(), level.map().size());
        let mut trip = Self {
            map,
            from: size.index(state.at()),
            home: size.index(level.home),
            steps: state.steps_left().unwrap_or(UNLIMITED),
            capacity: Capacity { weight: level.max_weight - state.weight(), count: level.max_items - state.count() },
            goods: Vec::new(),
            outward: flood_links(map, state.at()),
            homeward: flood_links(map, level.home),
        };
        let lying = level.items.iter().enumerate().filter(|&(index, _)| !state.carries(index));
        let mut goods: Vec<Good> = lying
            .filter(|(_, item)| item.value > 0 && item.weight <= trip.capacity.weight && trip.capacity.count > 0)
            .filter(|(_, item)| trip.detour(size.index(item.at)) <= trip.steps)
            .map(|(index, item)| Good { item: index, at: size.index(item.at), weight: item.weight, value: item.value })
            .collect();
        goods.sort_by_cached_key(|good| trip.detour(good.at));
        trip.goods = goods;
        (trip.detour(trip.home) <= trip.steps).then_some(trip)
    }

    /// Whether the limit on steps could matter. Twice round a spanning tree passes every node.
    pub(super) fn is_step_limited(&self) -> bool {
        (self.steps as usize) < 2 * self.outward.reached().len()
    }

    /// The fewest steps to go home by way of a node.
    pub(super) fn detour(&self, at: Node) -> u32 {
        self.outward.distance(at).zip(self.homeward.distance(at)).map_or(u32::MAX, |(out, back)| out + back)
    }

    /// A tour that goes to the nearest good of a load for as long as its steps and the time last. It needs no table,
    /// so it suits any load.
    pub(super) fn fetch_nearest_first(&self, load: &[usize], meter: &Meter) -> Tour {
        let mut waiting: HashMap<Node, Vec<usize>> = HashMap::new();
        load.iter().for_each(|&good| waiting.entry(self.goods[good].at).or_default().push(good));
        let (mut flood, mut at, mut picks, mut steps) = (self.flood(), self.from, Vec::<usize>::new(), 0);
        while !(waiting.is_empty() || waiting.len().is_multiple_of(CLOCK_PERIOD) && meter.is_stopped()) {
            let (next, distance) = self.nearest(&mut flood, at, |node| waiting.contains_key(&node));
            if steps + distance + self.homeward.distance(next).unwrap_or(0) > self.steps {
                break;
            }
            picks.extend(waiting.remove(&next).unwrap_or_default());
            (at, steps) = (next, steps + distance);
        }
        let value = picks.iter().map(|&good| self.goods[good].value).sum();
        Tour { picks, value, steps: steps + self.homeward.distance(at).unwrap_or(0) }
    }

    pub(super) fn moves(&self, tour: &Tour) -> Vec<Move> {
        let (mut flood, mut at, mut moves) = (self.flood(), self.from, Vec::new());
        let picks = tour.picks.iter().map(|&good| (self.goods[good].at, Move::Pick(self.goods[good].item)));
        let size = self.map.size();
        let steps = |node| self.map.neighbours(size.pos(node)).map(|(way, to)| (Move::Step(way), size.index(to)));
        for (stop, action) in picks.chain([(self.home, Move::Done)]) {
            // Searching from the far end leaves the steps back pointing the right way.
            self.nearest(&mut flood, stop, |node| node == at);
            moves.extend(flood.path_back(at, steps));
            moves.push(action);
            at = stop;
        }
        moves
    }

    pub(super) fn flood(&self) -> Flood {
        Flood::new(self.map.size().area() as usize)
    }

    /// The nearest node that is a goal, and its distance. It costs only the nodes that are as near.
    fn nearest(&self, flood: &mut Flood, from: Node, is_goal: impl Fn(Node) -> bool) -> (Node, u32) {
        flood.clear();
        let goal = flood.search([from], 0, |node, _| (!is_goal(node)).then(|| linked_cells(self.map, node)));
        goal.and_then(|goal| Some((goal, flood.distance(goal)?))).expect("every good can be reached")
    }
}
