//! A checked level, its limits, and what a program can read of it and of its states.

use std::sync::{Arc, OnceLock};

use super::State;
use super::board::{Board, Cell, Tile};
use super::view::Scenery;
use gridwright_core::grid::{Direction, Pos, Size};
use gridwright_core::{Error, Result};

pub(super) const MAX_SIZE: Size = Size::new(4096, 4096);
pub(super) const MAX_ROBOTS: usize = 1_000_000;
pub(super) const MAX_LIVES: u32 = 1_000_000;
pub(super) const MAX_PERIOD: u32 = 1_000_000_000;
/// The limit on period times robots, which bounds the time that auto mode takes.
const MAX_ROBOT_STEPS: u64 = 10_000_000_000;
pub(super) const DEFAULT_LIVES: u32 = 3;
/// The names that a map can show.
pub(super) const LETTERS: &str = "abcdefghijklmn";

/// One level of the robots game. Get one with [`Level::as_game`](gridwright_core::Level::as_game).
#[derive(Clone, Debug)]
pub struct Robots {
    pub(super) board: Board,
    /// The life savers' cells, sorted. A saver's number is its place here.
    pub(super) savers: Vec<Cell>,
    /// The robots at the start, in order of name.
    pub(super) team: Vec<Unit>,
    pub(super) names: Arc<[String]>,
    pub(super) period: u32,
    pub(super) scenery: OnceLock<Scenery>,
}

/// A robot as the rules hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    pub(super) cell: Cell,
    pub(super) lives: u32,
    pub(super) heading: Direction,
    pub(super) turns: Turns,
}

/// The way that a blocked robot turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turns {
    /// From east to southeast, and so on.
    Clockwise = 1,
    /// From east to northeast, and so on.
    Anticlockwise = -1,
}

/// One robot in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Robot<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its cell, or the hole where it died.
    pub at: Pos,
    /// The way it heads.
    pub heading: Direction,
    /// The way it turns when blocked.
    pub turns: Turns,
    /// Its lives; 0 if it is dead.
    pub lives: u32,
}

impl Robot<'_> {
    /// The heading as level files give it: 0 is east and 90 is north.
    pub fn degrees(&self) -> u32 {
        degrees(self.heading)
    }
}

impl Unit {
    #[inline]
    pub(super) fn turn(&mut self) {
        self.heading = self.heading.turned(self.turns as i32);
    }
}

impl Robots {
    /// The width and height.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The most iterations that a game can last.
    pub fn period(&self) -> u32 {
        self.period
    }

    /// The same level with another period, if that is within the limits.
    pub fn with_period(self, period: u32) -> Result<Self> {
        match period_fault(period, self.team.len()) {
            Some(fault) => Err(Error::input(fault)),
            None => Ok(Self { period, ..self }),
        }
    }

    /// Every robot, the dead too, in order of name.
    pub fn robots<'a>(&'a self, state: &'a State) -> impl ExactSizeIterator<Item = Robot<'a>> {
        state.team.iter().zip(self.names.iter()).map(|(&Unit { cell, lives, heading, turns }, name)| Robot {
            name,
            at: self.board.pos(cell),
            heading,
            turns,
            lives,
        })
    }

    /// What a cell holds now, robots aside. A used life saver is empty, and all outside the map is obstacle.
    pub fn tile(&self, state: &State, at: Pos) -> Tile {
        if !self.size().contains(at) {
            return Tile::Obstacle;
        }
        let cell = self.board.cell(at);
        match self.board.tile(cell) {
            Tile::LifeSaver if state.used_savers.has(self.saver_number(cell)) => Tile::Empty,
            tile => tile,
        }
    }

    pub(super) fn savers_left(&self, state: &State) -> u32 {
        self.savers.len() as u32 - state.used_savers.count()
    }

    /// The number of the life saver that started on `cell`.
    #[inline]
    pub(super) fn saver_number(&self, cell: Cell) -> u32 {
        self.savers.partition_point(|&saver| saver < cell) as u32
    }
}

/// Why a team of this many robots cannot have this period, if it cannot.
pub(super) fn period_fault(period: u32, robots: usize) -> Option<String> {
    let longest = (MAX_ROBOT_STEPS / robots.max(1) as u64).min(MAX_PERIOD.into());
    if !(1..=MAX_PERIOD).contains(&period) {
        return Some(format!("the period must be from 1 to {longest}, not {period}"));
    }
    (u64::from(period) > longest).then(|| {
        format!(
            "period times robots must be at most {MAX_ROBOT_STEPS}: \
             give {robots} robots a period of at most {longest}, not {period}"
        )
    })
}

pub(super) fn degrees(heading: Direction) -> u32 {
    (Direction::East as u32 + 8 - heading as u32) % 8 * 45
}

pub(super) fn heading(degrees: i64) -> Option<Direction> {
    (degrees % 45 == 0).then(|| Direction::East.turned(-((degrees / 45 % 8) as i32)))
}

/// Names in their own order: the letters, then `r15` onward with as many digits as the last needs.
pub(super) fn stock_names(count: usize) -> impl Iterator<Item = String> {
    let digits = count.to_string().len();
    (0..count)
        .map(move |index| LETTERS.get(index..=index).map_or_else(|| format!("r{:0digits$}", index + 1), str::to_owned))
}
