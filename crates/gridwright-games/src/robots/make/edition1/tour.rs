//! A lone robot's shortest walk, searched from saver to saver.
//!
//! Between two savers all that matters is the steps taken and the holes entered, so the map shrinks to a few *legs*.
//! A leg may cross a saver without counting it: the robot then has that life earlier than was planned, which does no
//! harm, and the walk that does count it is found as two legs.

use std::cell::{Cell as Flag, OnceCell};

use super::tables::Tables;
use super::{Effort, NEVER};
use crate::robots::board::{Cell, Tile};
use crate::robots::{Move, Robots, State};
use gridwright_core::grid::Direction;
use gridwright_core::search::{Aim, Found, Space, Successor, shortest_path};

/// With more savers than this, lives are plentiful and the search move by move does better.
const MAX_SAVERS: u32 = 63;

pub(super) fn suits(level: &Robots, from: &State) -> bool {
    from.living() == 1 && level.savers_left(from) <= MAX_SAVERS
}

pub(super) fn shortest_tour(level: &Robots, tables: &Tables, from: &State, effort: &Effort) -> Found<Move> {
    let unit = from.team[from.first_living];
    let savers = (0..).zip(&level.savers).filter(|&(number, _)| !from.used_savers.has(number));
    let stops: Vec<Cell> = savers.map(|(_, &cell)| cell).chain([unit.cell]).collect();
    let (start, iterations_left) = (stops.len() - 1, level.period - from.iterations);
    let tour = Tour {
        level,
        tables,
        effort,
        legs: vec![OnceCell::new(); stops.len()],
        stops,
        max_holes: unit.lives - 1 + start as u32,
        max_steps: iterations_left.min(tables.to_win_unaided(unit.cell, 1)),
        ran_out: Flag::new(false),
    };
    let found = shortest_path(&tour, Stop { index: start, lives: unit.lives, used: 0 }, Aim::Best, effort.meter);
    match found {
        _ if tour.ran_out.get() => Found::Unknown,
        Found::Solution { moves: legs, optimal: true } => {
            if legs.iter().map(|leg| leg.steps).sum::<u32>() > iterations_left {
                return Found::Unsolvable;
            }
            let walks: Option<Vec<_>> = legs.iter().map(|leg| tour.moves_of(leg)).collect();
            walks.map_or(Found::Unknown, |walks| Found::Solution { moves: walks.concat(), optimal: true })
        }
        Found::Unsolvable => Found::Unsolvable,
        _ => Found::Unknown,
    }
}

struct Tour<'a> {
    level: &'a Robots,
    tables: &'a Tables,
    effort: &'a Effort<'a>,
    /// The savers' cells, sorted, and then the start's.
    stops: Vec<Cell>,
    /// The legs from each stop, found when it is first left.
    legs: Vec<OnceCell<Vec<Leg>>>,
    max_holes: u32,
    /// No best walk is longer.
    max_steps: u32,
    ran_out: Flag<bool>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Stop {
    index: usize,
    lives: u32,
    /// A bit for each saver.
    used: u64,
}

#[derive(Clone, Copy)]
struct Leg {
    from: usize,
    /// A saver, or else a destination.
    to: Option<usize>,
    steps: u32,
    holes: u32,
    /// Its last step, in the flood from its first stop.
    last: usize,
}

/// A way to a cell that enters fewer holes than any as short that was found before it.
#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    steps: u32,
    holes: u32,
    before: u32,
    way: Direction,
}

impl Tour<'_> {
    /// Every useful way out of a stop, shortest first. Unlike a `Flood`, it enters a cell again with fewer holes.
    /// `None` if the budget runs out.
    fn flood(&self, from: usize) -> Option<Vec<Step>> {
        let board = &self.level.board;
        let mut fewest_holes = vec![self.max_holes + 1; board.len()];
        fewest_holes[self.stops[from] as usize] = 0;
        let mut flood = vec![Step { cell: self.stops[from], steps: 0, holes: 0, before: 0, way: Direction::North }];
        let mut next = 0;
        while let Some(&Step { cell, steps, holes, .. }) = flood.get(next) {
            self.effort.spend(1)?;
            self.effort.meter.allows(0, self.tables.bytes() + size_of_val(&*flood) * 2).then_some(())?;
            let is_useful =
                board.tile(cell) != Tile::Destination && steps + self.tables.distance(cell) <= self.max_steps;
            for way in Direction::ALL.into_iter().filter(|_| is_useful) {
                let cell = board.ahead(cell, way);
                let holes = holes + u32::from(board.tile(cell) == Tile::Hole);
                if holes < fewest_holes[cell as usize] && board.tile(cell) != Tile::Obstacle {
                    fewest_holes[cell as usize] = holes;
                    flood.push(Step { cell, steps: steps + 1, holes, before: next as u32, way });
                }
            }
            next += 1;
        }
        Some(flood)
    }

    fn find_legs(&self, from: usize) -> Option<Vec<Leg>> {
        let (flood, savers) = (self.flood(from)?, &self.stops[..self.stops.len() - 1]);
        let legs = flood.iter().enumerate().skip(1).filter_map(|(last, &Step { cell, steps, holes, .. })| {
            let to = match self.level.board.tile(cell) {
                Tile::Destination => None,
                Tile::LifeSaver => Some(savers.binary_search(&cell).ok()?),
                _ => return None,
            };
            Some(Leg { from, to, steps, holes, last })
        });
        Some(legs.collect())
    }

    /// Floods again: keeping every flood would take far more memory than the search.
    fn moves_of(&self, leg: &Leg) -> Option<Vec<Move>> {
        let flood = self.flood(leg.from)?;
        let back = std::iter::successors(Some(flood[leg.last]), |step| Some(flood[step.before as usize]));
        let mut moves: Vec<Move> = back.take(leg.steps as usize).map(|step| Move::Steer(step.way)).collect();
        moves.reverse();
        Some(moves)
    }
}

impl Space for Tour<'_> {
    type Node = Stop;
    type Edge = Leg;

    fn expand(&self, stop: &Stop, visit: &mut impl FnMut(Leg, u32, Successor<Stop>)) {
        if self.ran_out.get() || self.effort.spend(self.stops.len() * 4).is_none() {
            return self.ran_out.set(true);
        }
        let legs = self.legs[stop.index].get_or_init(|| {
            self.find_legs(stop.index).unwrap_or_else(|| {
                self.ran_out.set(true);
                Vec::new()
            })
        });
        for &leg in legs.iter().filter(|leg| leg.holes < stop.lives) {
            match leg.to {
                None => visit(leg, leg.steps, Successor::Win),
                Some(index) if stop.used >> index & 1 == 0 => {
                    let next = Stop { index, lives: stop.lives - leg.holes + 1, used: stop.used | 1 << index };
                    visit(leg, leg.steps, Successor::Node(next));
                }
                Some(_) => {}
            }
        }
    }

    fn heuristic(&self, stop: &Stop) -> Option<u32> {
        let savers_left = self.stops.len() as u32 - 1 - stop.used.count_ones();
        Some(self.tables.to_win(self.stops[stop.index], stop.lives, savers_left)).filter(|&steps| steps < NEVER)
    }
}
