//! An admissible heuristic for a team: a lower bound on the iterations that it needs.
//!
//! The nearest robot's distance is a bound, but a poor one, because that robot is seldom the one steered. Here the
//! robots that the player cannot yet have affected are *on course*, and are played forward exactly. The others are
//! *free*: each lies somewhere in a cone that widens by a cell an iteration. A robot becomes free when the cell ahead
//! of it is in a cone, or when all before it may be dead. The estimate is the first win of a robot on course, or the
//! first that a free one could walk to.

use super::tables::Tables;
use super::{Effort, NEVER};
use crate::robots::board::{Cell, Tile};
use crate::robots::{Robots, State};
use gridwright_core::game::{Silent, Status};
use gridwright_core::grid::Pos;

/// How many iterations are played forward for a state of the search, and how many robot steps for its start.
const HORIZON: u32 = 1024;
const THOROUGH_STEPS: usize = 50_000_000;

/// A cell, with what is needed to bound its distance from another.
#[derive(Clone, Copy)]
struct Point {
    at: Pos,
    to_destination: u32,
}

impl Point {
    /// No walk between the two is shorter. This is itself a metric, so cones in it nest as true ones do.
    #[inline]
    fn gap(self, other: Self) -> u32 {
        let across = self.at.x.abs_diff(other.at.x).max(self.at.y.abs_diff(other.at.y));
        across.max(self.to_destination.abs_diff(other.to_destination))
    }
}

/// The cells within `now - since` of `apex`, at the end of iteration `now`.
#[derive(Clone, Copy)]
struct Cone {
    apex: Point,
    since: u32,
}

pub(super) struct Heuristic<'a> {
    level: &'a Robots,
    pub(super) tables: &'a Tables,
    /// The robots on course; a free one is taken off this board.
    course: State,
    /// The robots that are on course and alive, in order.
    on_course: Vec<u32>,
    cones: Vec<Cone>,
    /// Every cone lies within the first, widened by this much.
    overhang: u32,
    /// For each robot that is free or dead, the first iteration at whose end it may be dead.
    deaths: Vec<u32>,
    savers_left: u32,
    best: u32,
}

impl<'a> Heuristic<'a> {
    pub(super) fn new(level: &'a Robots, tables: &'a Tables, state: &State) -> Self {
        let (on_course, cones, deaths) = (Vec::new(), Vec::new(), vec![0; state.team.len()]);
        Self { level, tables, course: state.clone(), on_course, cones, overhang: 0, deaths, savers_left: 0, best: 0 }
    }

    /// A lower bound on the iterations left. Any bound of `enough` or more is as good as another.
    pub(super) fn quick(&mut self, state: &State, enough: u32, effort: &Effort) -> u32 {
        self.measure(state, enough, HORIZON, effort)
    }

    /// The same, looking much further ahead if need be.
    pub(super) fn thorough(&mut self, state: &State, enough: u32, effort: &Effort) -> u32 {
        self.measure(state, enough, (THOROUGH_STEPS / state.team.len()) as u32, effort)
    }

    fn measure(&mut self, state: &State, enough: u32, horizon: u32, effort: &Effort) -> u32 {
        let steered = state.first_living;
        self.savers_left = self.level.savers_left(state);
        self.on_course.clear();
        self.on_course
            .extend((steered as u32 + 1..state.team.len() as u32).filter(|&i| state.team[i as usize].lives > 0));
        if self.on_course.is_empty() {
            return self.tables.to_win(state.team[steered].cell, state.team[steered].lives, self.savers_left);
        }
        self.course.load(state.team.iter().copied(), &state.used_savers.0);
        self.deaths.fill(0);
        self.cones.clear();
        (self.best, self.overhang) = (enough, 0);
        self.set_free(steered, 0);
        // The robots before `successor` are free or dead, and may all be dead at the end of iteration `handover`.
        let (mut successor, mut handover) = (steered, 0);
        for now in 1..=horizon {
            while let Some(&first) = self.on_course.first() {
                handover = self.deaths[successor..first as usize].iter().copied().fold(handover, u32::max);
                successor = first as usize;
                if handover >= now {
                    break;
                }
                self.set_free(successor, now - 1);
                self.on_course.remove(0);
            }
            if effort.spend(self.on_course.len()).is_none() {
                return self.best.min(now);
            }
            if !self.play_iteration(now) {
                return self.best;
            }
        }
        self.best.min(horizon + 1)
    }

    /// Gives whether a robot that is still on course might yet lower the bound.
    fn play_iteration(&mut self, now: u32) -> bool {
        let (mut on_course, mut is_open) = (std::mem::take(&mut self.on_course), false);
        on_course.retain(|&index| {
            let (index, unit) = (index as usize, self.course.team[index as usize]);
            let ahead = self.level.board.ahead(unit.cell, unit.heading);
            if !self.course.blocked.has(ahead) && self.is_in_a_cone(ahead, now) {
                self.free_maybe_blocked(index, ahead, now);
                return false;
            }
            if self.level.act(&mut self.course, index, &mut Silent) == Status::Won {
                self.best = self.best.min(now);
            }
            let unit = self.course.team[index];
            if unit.lives == 0 {
                self.deaths[index] = now;
                return false;
            }
            is_open |= now + self.tables.to_win(unit.cell, unit.lives, self.savers_left) < self.best;
            true
        });
        self.on_course = on_course;
        is_open
    }

    /// Frees a robot where it stands at the end of iteration `now`.
    fn set_free(&mut self, index: usize, now: u32) {
        let unit = self.course.team[index];
        self.course.blocked.put(unit.cell, false);
        self.best = self.best.min(now + self.tables.to_win(unit.cell, unit.lives, self.savers_left));
        self.deaths[index] = now + self.tables.to_die(unit.cell, unit.lives);
        if !self.is_in_a_cone(unit.cell, now) {
            let apex = self.point(unit.cell);
            if let Some(first) = self.cones.first() {
                self.overhang = self.overhang.max(first.apex.gap(apex).saturating_sub(now));
            }
            self.cones.push(Cone { apex, since: now });
        }
    }

    /// Frees a robot that may be blocked in iteration `now`. If it is not, it steps into a cone that is there already.
    fn free_maybe_blocked(&mut self, index: usize, ahead: Cell, now: u32) {
        let unit = self.course.team[index];
        self.set_free(index, now);
        self.deaths[index] -= 1;
        let lives = match self.level.board.tile(ahead) {
            Tile::Hole => unit.lives - 1,
            Tile::LifeSaver => unit.lives + 1,
            _ => unit.lives,
        };
        let onward = if lives == 0 { NEVER } else { self.tables.to_win(ahead, lives, self.savers_left) };
        self.best = self.best.min(now + onward);
    }

    #[inline]
    fn is_in_a_cone(&self, cell: Cell, now: u32) -> bool {
        let point = self.point(cell);
        self.cones.first().is_some_and(|first| first.apex.gap(point) <= now + self.overhang)
            && self.cones.iter().any(|cone| cone.apex.gap(point) <= now - cone.since)
    }

    #[inline]
    fn point(&self, cell: Cell) -> Point {
        Point { at: self.level.board.pos(cell), to_destination: self.tables.distance(cell) }
    }
}
