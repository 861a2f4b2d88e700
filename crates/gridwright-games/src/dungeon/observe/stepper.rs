//! A simulator's state for a dungeon of built-in signs. It reads the way ahead from its canvas, and so touches the level
//! only to take or open something.

use super::codes;
use crate::dungeon::{Colour, Dungeon, State, Tile};
use gridwright_core::game::{Board, Observe, Rules, Silent, Status};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::level::{Canvas, Launch, Stepper};
use std::hint::{black_box, select_unpredictable};

const FLOOR: u8 = codes(Tile::Floor).0;
/// The channels after `tile`.
const DETAIL: usize = 1;
const PLAYER: usize = 2;

/// What can bar a cell: a bit for each action, one for the lack of a small key, and one for the lack of each key.
const ALL_WAYS: u16 = 0b1111;
const SMALL_KEY: u16 = 1 << 4;
const KEY_A: u16 = 1 << 5;
/// By `detail << 4 | tile`.
static BARS: [u16; 256] = {
    const fn place(tile: Tile) -> usize {
        (codes(tile).1 << 4 | codes(tile).0) as usize
    }
    let (mut bars, mut index) = ([0; _], 0);
    (bars[0], bars[place(Tile::Wall)], bars[place(Tile::SmallDoor)]) = (ALL_WAYS, ALL_WAYS, SMALL_KEY);
    while index < Colour::ALL.len() {
        bars[place(Tile::Door(Colour::ALL[index]))] = KEY_A << index;
        bars[place(Tile::Ledge(Direction::CARDINAL[index % 4]))] = ALL_WAYS - (1 << (index % 4));
        index += 1;
    }
    bars
};

/// The four bits of each number under 16, lowest first.
static BITS: [[i64; 4]; 16] = {
    let (mut bits, mut index) = ([[0; _]; _], 0);
    while index < 64 {
        bits[index / 4][index % 4] = (index as i64 / 4) >> (index % 4) & 1;
        index += 1;
    }
    bits
};

#[derive(Clone)]
pub(super) struct Walker {
    canvas: Canvas,
    state: State,
    /// The player's index on the canvas, and what each action adds to it.
    here: usize,
    steps: [i32; 4],
    status: Status,
    /// A bit for each action.
    possible: u8,
}

impl Walker {
    pub(super) fn new(level: &Dungeon, launch: &Launch<Dungeon>) -> Option<Self> {
        let state = Some(level.start()).filter(|state| state.world.is_none())?;
        let canvas = launch.canvas(|board| level.observe_board(&state, board))?;
        let here = canvas.index(state.at);
        let steps = Direction::CARDINAL.map(|way| canvas.ahead(here, way).wrapping_sub(here) as i32);
        let mut walker = Self { canvas, status: level.status(&state), state, here, steps, possible: 0 };
        walker.look_round();
        Some(walker)
    }

    /// It has no branch, since a random walk would mispredict them all.
    #[inline(always)]
    fn look_round(&mut self) {
        let bars = |step: i32| {
            let pair = self.canvas.pair(self.here.wrapping_add_signed(step as isize));
            BARS[usize::from((pair >> 4 | pair) as u8)]
        };
        let lacking = (u16::from(!self.state.colours) * KEY_A) | (u16::from(self.state.small_keys == 0) * SMALL_KEY);
        let is_open = |action: usize| u8::from(bars(self.steps[action]) & (lacking | 1 << action) == 0) << action;
        let under = if self.status == Status::Playing { bars(0) } else { ALL_WAYS };
        self.possible = (is_open(0) | is_open(1) | is_open(2) | is_open(3)) & !under as u8;
    }

    /// A step on to something other than floor goes by the plain rules.
    #[cold]
    fn enter(&mut self, level: &Dungeon, way: Direction) {
        let ahead = self.state.at.step(way);
        let tile = level.tile_in(&self.state, ahead);
        level.step(&mut self.state, way, &mut Silent);
        self.status = level.status(&self.state);
        let mut redraw = |at: Pos| {
            let index = self.canvas.index(at);
            (self.canvas[index], self.canvas[index + DETAIL]) = codes(level.tile_in(&self.state, at));
        };
        match tile {
            Tile::Key(_) => level.entities().filter(|&(_, other)| other == tile).for_each(|(at, _)| redraw(at)),
            _ => redraw(ahead),
        }
    }
}

impl Stepper<Dungeon> for Walker {
    fn state(&self, _: &Dungeon) -> State {
        self.state.clone()
    }

    #[inline(always)]
    fn step(&mut self, level: &Dungeon, action: usize) -> bool {
        let (way, is_possible, from) = (Direction::CARDINAL[action], self.possible >> action & 1 != 0, self.state.at);
        let to = select_unpredictable(is_possible, from.step(way), from);
        self.canvas[self.here + PLAYER] = 0;
        self.here = self.here.wrapping_add_signed(select_unpredictable(is_possible, self.steps[action], 0) as isize);
        let cell = &mut self.canvas[self.here..][..=PLAYER];
        cell[PLAYER] = 1;
        // As a product it is one rare branch, and not two.
        if black_box((cell[0] ^ FLOOR) * u8::from(is_possible)) == 0 {
            self.state.at = to;
        } else {
            self.enter(level, way);
        }
        self.look_round();
        is_possible
    }

    fn status(&self, _: &Dungeon) -> Status {
        self.status
    }

    fn focus(&self, _: &Dungeon) -> Option<Pos> {
        Some(self.state.at)
    }

    fn mask(&mut self, _: &Dungeon, mask: &mut [bool]) {
        mask.copy_from_slice(&[0, 1, 2, 3].map(|action| self.possible >> action & 1 != 0));
    }

    fn canvas(&self) -> Option<&Canvas> {
        Some(&self.canvas)
    }

    #[inline(always)]
    fn observe(&self, _: &Dungeon, _: &mut Board, features: &mut [i64]) {
        let (state, (place, keys)) = (&self.state, features.split_at_mut(3));
        place.copy_from_slice(&[state.at.x.into(), state.at.y.into(), state.small_keys.into()]);
        let (low, high) = keys.split_at_mut(4);
        low.copy_from_slice(&BITS[usize::from(state.colours & 15)]);
        high.copy_from_slice(&BITS[usize::from(state.colours >> 4)]);
    }
}
