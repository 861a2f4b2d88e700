//! The places where a state can change or be stopped, and the shortest walks between them.
//!
//! Ledges and exits are not places, since a map may have long rows of them. A walk crosses ledges, and keeps only its
//! nearest exit and its nearest ledge to each landing.

use std::collections::hash_map::Entry;

use super::region_graph::RegionGraph;
use super::walker::Walker;
use crate::dungeon::number_set::NumberSet;
use crate::dungeon::{Colour, Dungeon, State, Tile};
use foldhash::HashMap;
use gridwright_core::grid::{Dijkstra, Direction, Pos};
use gridwright_core::search::Meter;

/// A walk that passes no key or door before its end.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) to: Pos,
    pub(super) length: u32,
}

/// A key, a door, or the cell where the search starts.
pub(super) struct Place {
    at: Pos,
    /// To other places.
    pub(super) legs: Vec<Leg>,
    pub(super) exit: Option<Leg>,
    pub(super) ledges: Vec<Leg>,
    /// The small keys and small doors that can never be reached from here.
    left_behind: NumberSet,
    /// The colours of which no door can be reached from here.
    useless_colours: u8,
}

pub(super) struct Walks<'a> {
    pub(super) dungeon: &'a Dungeon,
    walker: Walker,
    /// The steps of the legs that have been needed so far.
    steps: HashMap<(Pos, Pos), Vec<Direction>>,
    /// The first is where the search starts.
    places: Vec<Place>,
    numbers: HashMap<Pos, usize>,
    small_doors: NumberSet,
    single_use: NumberSet,
}

impl<'a> Walks<'a> {
    /// Measures the walks from every place that could be reached if doors were open, unless the budget runs out.
    pub(super) fn measure(graph: &RegionGraph<'a>, start: Pos, meter: &Meter) -> Option<Self> {
        let dungeon = graph.dungeon;
        let mut bytes = graph.bytes() + dungeon.size().area() as usize * Walker::BYTES_PER_CELL;
        let numbered = |wanted: &[Tile]| {
            let cells = dungeon.entities().filter(|(_, tile)| wanted.contains(tile));
            cells.map(|(at, _)| dungeon.single_use_number(at)).collect()
        };
        let mut walks = Self {
            dungeon,
            walker: meter.allows(0, bytes).then(|| Walker::new(dungeon))?,
            steps: HashMap::default(),
            places: Vec::new(),
            numbers: [(start, 0)].into_iter().collect(),
            small_doors: numbered(&[Tile::SmallDoor]),
            single_use: numbered(&[Tile::SmallDoor, Tile::SmallKey]),
        };
        let mut cells = vec![start];
        while let Some(&at) = cells.get(walks.places.len()) {
            let place = Place::measure(graph, &mut walks.walker, at, meter)?;
            for leg in &place.legs {
                walks.numbers.entry(leg.to).or_insert_with(|| {
                    cells.push(leg.to);
                    cells.len() - 1
                });
            }
            // The legs count twice, for their reversed copy in `Heuristic`.
            bytes += (place.legs.capacity() * 2 + place.ledges.capacity()) * size_of::<Leg>();
            bytes += place.left_behind.heap_bytes();
            if meter.is_stopped() || !meter.allows(0, bytes) {
                return None;
            }
            walks.places.push(place);
        }
        Some(walks)
    }

    pub(super) fn place(&self, at: Pos) -> &Place {
        &self.places[self.numbers[&at]]
    }

    /// The state after a leg, if its door lets the player in. States that differ only in what cannot matter any more
    /// are made equal, which is what keeps a level with many small keys within reach.
    pub(super) fn follow(&self, state: &State, leg: Leg) -> Option<State> {
        let tile = match self.dungeon.tile_in(state, leg.to) {
            Tile::Door(colour) if !state.has_key(colour) => return None,
            Tile::SmallDoor if state.small_keys == 0 => return None,
            tile => tile,
        };
        let (mut next, place) = (state.clone(), self.place(leg.to));
        self.dungeon.enter(&mut next, leg.to, tile);
        next.colours |= place.useless_colours;
        next.used.insert_all(&place.left_behind);
        if next.small_keys >= self.small_doors.count_outside(&next.used) {
            // With a key in hand for each of them, the small doors are as good as open.
            next.used.insert_all(&self.single_use);
            next.small_keys = 0;
        }
        Some(next)
    }

    /// The steps of legs that follow each other from the start. `None` if `meter` is stopped first.
    pub(super) fn moves(&mut self, legs: &[Leg], meter: &Meter) -> Option<Vec<Direction>> {
        let starts = std::iter::once(self.places[0].at).chain(legs.iter().map(|leg| leg.to));
        let mut moves = Vec::new();
        for (from, to) in starts.zip(legs.iter().map(|leg| leg.to)) {
            moves.extend_from_slice(match self.steps.entry((from, to)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(self.walker.steps(from, to, meter)?),
            });
        }
        Some(moves)
    }
}

impl Place {
    fn measure(graph: &RegionGraph, walker: &mut Walker, at: Pos, meter: &Meter) -> Option<Self> {
        let dungeon = graph.dungeon;
        let (mut legs, mut exit, mut ledges) = (Vec::new(), None, Vec::new());
        let mut landings_met = vec![false; graph.nodes.len()];
        walker.walk(at, meter, |to, length| {
            let leg = Leg { to, length };
            match dungeon.tile(to) {
                Tile::Exit => exit = exit.or(Some(leg)),
                Tile::Ledge(_) if std::mem::replace(&mut landings_met[graph.node(to)], true) => {}
                Tile::Ledge(_) => ledges.push(leg),
                _ => legs.push(leg),
            }
            true
        })?;
        let (mut left_behind, mut useless_colours) = (NumberSet::default(), u8::MAX);
        let ahead = graph.ahead_of(at);
        for (id, node) in graph.nodes.iter().enumerate() {
            let is_ahead = ahead.contains(id);
            match node.tile {
                Tile::SmallKey | Tile::SmallDoor if !is_ahead => left_behind.insert(dungeon.single_use_number(node.at)),
                Tile::Door(colour) if is_ahead => useless_colours &= !colour.bit(),
                _ => {}
            }
        }
        Some(Self { at, legs, exit, ledges, left_behind, useless_colours })
    }
}

/// Admissible: the moves to a win from each place with every door open, and with all but one colour's.
pub(super) struct Heuristic<'a> {
    walks: &'a Walks<'a>,
    all_open: Vec<u32>,
    lacking: Vec<(Colour, Vec<u32>)>,
}

impl<'a> Heuristic<'a> {
    const NO_WIN: u32 = u32::MAX;

    pub(super) fn new(walks: &'a Walks<'a>) -> Self {
        let mut arrivals = vec![Vec::new(); walks.places.len()];
        for (from, place) in (0u32..).zip(&walks.places) {
            place.legs.iter().for_each(|leg| arrivals[walks.numbers[&leg.to]].push((from, leg.length)));
        }
        let tile = |place: usize| walks.dungeon.tile(walks.places[place].at);
        // Dijkstra's search, backward from every place's own cost.
        let spread = |costs: Vec<u32>, shut: Option<Tile>| {
            let mut search = Dijkstra::new(costs.len());
            costs.into_iter().enumerate().for_each(|(place, cost)| search.offer(place, cost));
            while let Some((place, cost)) = search.pop() {
                for &(from, length) in arrivals[place].iter().filter(|_| Some(tile(place)) != shut) {
                    search.offer(from as usize, cost.saturating_add(length));
                }
            }
            search.costs
        };
        let to_exit = |place: &Place| place.exit.map_or(Self::NO_WIN, |leg| leg.length);
        let all_open = spread(walks.places.iter().map(to_exit).collect(), None);
        let colours = Colour::ALL.into_iter().filter(|colour| walks.places[0].useless_colours & colour.bit() == 0);
        let lacking = colours.map(|colour| {
            let cost =
                |(number, place)| if tile(number) == Tile::Key(colour) { all_open[number] } else { to_exit(place) };
            (colour, spread(walks.places.iter().enumerate().map(cost).collect(), Some(Tile::Door(colour))))
        });
        let lacking = lacking.collect();
        Self { walks, all_open, lacking }
    }

    /// `None` is a proof that there is no win.
    pub(super) fn of(&self, state: &State) -> Option<u32> {
        let place = self.walks.numbers[&state.at];
        let lacking = self.lacking.iter().filter(|(colour, _)| !state.has_key(*colour));
        let bound = lacking.fold(self.all_open[place], |bound, (_, costs)| bound.max(costs[place]));
        (bound != Self::NO_WIN).then_some(bound)
    }
}
