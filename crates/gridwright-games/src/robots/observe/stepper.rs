//! A simulator's state for robots. The team moves on its canvas, so a step never touches the level.

use std::hint::select_unpredictable;

use super::code;
use crate::robots::board::Bits;
use crate::robots::level::Unit;
use crate::robots::{Robot, Robots, State, Tile, Turns};
use gridwright_core::game::{Board, Observe, Rules, Status};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::level::{Canvas, Launch, Stepper};

const EMPTY: u8 = code(Tile::Empty);
const HOLE: u8 = code(Tile::Hole);
const LIFE_SAVER: u8 = code(Tile::LifeSaver);
/// The channels after `tile`.
const HEADING: usize = 1;
const PLAYER: usize = 2;
/// The action after the directions.
const GO: usize = Direction::ALL.len();

type Steps = [u32; GO];

#[derive(Clone, Copy)]
struct Member {
    at: Pos,
    /// Its index on the canvas.
    here: u32,
    lives: u32,
    heading: Direction,
    turns: Turns,
}

pub(super) struct Team {
    canvas: Canvas,
    /// What a step each way adds to an index.
    steps: Steps,
    members: Box<[Member]>,
    /// The first that is alive, or else the number of members.
    leader: u32,
    iterations_left: u32,
    status: Status,
    possible: [bool; GO + 1],
}

impl Clone for Team {
    fn clone(&self) -> Self {
        Self { canvas: self.canvas.clone(), members: self.members.clone(), ..*self }
    }

    /// Random play starts again every few steps, so this allocates nothing.
    fn clone_from(&mut self, other: &Self) {
        self.canvas.clone_from(&other.canvas);
        self.members.clone_from(&other.members);
        (self.steps, self.leader, self.iterations_left) = (other.steps, other.leader, other.iterations_left);
        (self.status, self.possible) = (other.status, other.possible);
    }
}

#[inline]
fn is_blocked(canvas: &Canvas, index: u32) -> bool {
    // The tiles under `EMPTY` block, and so does any heading.
    !(EMPTY.into()..=u8::MAX.into()).contains(&canvas.pair(index as usize))
}

impl Team {
    pub(super) fn new(level: &Robots, launch: &Launch<Robots>) -> Option<Self> {
        let state = level.start();
        let canvas = launch.canvas(|board| level.observe_board(&state, board))?;
        let member = |Robot { at, lives, heading, turns, .. }| Member {
            at,
            here: canvas.index(at) as u32,
            lives,
            heading,
            turns,
        };
        let (members, status) = (level.robots(&state).map(member).collect(), state.status);
        let steps = Direction::ALL.map(|way| canvas.ahead(0, way) as u32);
        let mut team =
            Self { canvas, steps, members, leader: 0, iterations_left: level.period, status, possible: [false; _] };
        team.look_round();
        Some(team)
    }

    /// Marks the leader, and finds its moves.
    #[inline(always)]
    fn look_round(&mut self) {
        self.possible = [false; _];
        let Some(leader) = self.members.get(self.leader as usize) else { return };
        self.canvas[leader.here as usize + PLAYER] = 1;
        if self.status == Status::Playing {
            for way in Direction::ALL {
                self.possible[way as usize] =
                    !is_blocked(&self.canvas, leader.here.wrapping_add(self.steps[way as usize]));
            }
            self.possible[GO] = true;
        }
    }
}

impl Member {
    /// Steps or turns, with no branch between the two. Gives whether that wins.
    #[inline(always)]
    fn act(&mut self, canvas: &mut Canvas, steps: &Steps) -> bool {
        let (here, ahead) = (self.here as usize, self.here.wrapping_add(steps[self.heading as usize]));
        let stays = is_blocked(canvas, ahead);
        self.here = select_unpredictable(stays, self.here, ahead);
        let (canvas, there) = (&mut **canvas, self.here as usize);
        self.at = select_unpredictable(stays, self.at, self.at.step(self.heading));
        self.heading = self.heading.turned(self.turns as i32 * i32::from(stays));
        canvas[here + HEADING..here + PLAYER + 1].fill(0);
        let cell = &mut canvas[there..there + PLAYER];
        cell[HEADING] = self.heading as u8 + 1;
        match select_unpredictable(stays, EMPTY, cell[0]) {
            EMPTY => {}
            HOLE => {
                self.lives -= 1;
                cell[HEADING] *= u8::from(self.lives > 0);
            }
            LIFE_SAVER => (self.lives, cell[0]) = (self.lives + 1, EMPTY),
            _ => return true,
        }
        false
    }
}

impl Stepper<Robots> for Team {
    fn state(&self, level: &Robots) -> State {
        let (mut state, mut used) = (level.start(), Bits::empty(level.savers.len()));
        for (number, &cell) in (0..).zip(&level.savers) {
            used.put(number, self.canvas[self.canvas.index(level.board.pos(cell))] == EMPTY);
        }
        let unit =
            |&Member { at, lives, heading, turns, .. }| Unit { cell: level.board.cell(at), lives, heading, turns };
        state.load(self.members.iter().map(unit), &used.0);
        State { iterations: level.period - self.iterations_left, status: self.status, ..state }
    }

    #[inline(always)]
    fn step(&mut self, _: &Robots, action: usize) -> bool {
        if !self.possible[action] {
            return false;
        }
        let members = &mut self.members[self.leader as usize..];
        members[0].heading = select_unpredictable(action == GO, members[0].heading, Direction::ALL[action % GO]);
        let mut is_won = false;
        for member in &mut *members {
            is_won = is_won || (member.lives > 0 && member.act(&mut self.canvas, &self.steps));
        }
        self.leader += members.iter().take_while(|member| member.lives == 0).count() as u32;
        self.iterations_left -= 1;
        if is_won {
            self.status = Status::Won;
        } else if self.iterations_left == 0 || self.leader as usize == self.members.len() {
            self.status = Status::Lost;
        }
        self.look_round();
        true
    }

    fn status(&self, _: &Robots) -> Status {
        self.status
    }

    #[inline]
    fn focus(&self, _: &Robots) -> Option<Pos> {
        self.members.get(self.leader as usize).map(|leader| leader.at)
    }

    fn mask(&mut self, _: &Robots, mask: &mut [bool]) {
        mask.copy_from_slice(&self.possible);
    }

    fn canvas(&self) -> Option<&Canvas> {
        Some(&self.canvas)
    }

    #[inline(always)]
    fn observe(&self, _: &Robots, _: &mut Board, features: &mut [i64]) {
        features[0] = self.iterations_left.into();
        for (values, &Member { at, lives, heading, turns, .. }) in
            features[1..].as_chunks_mut().0.iter_mut().zip(&self.members)
        {
            *values = [at.x.into(), at.y.into(), heading as i64 + 1, (turns == Turns::Clockwise).into(), lives.into()];
        }
    }
}
