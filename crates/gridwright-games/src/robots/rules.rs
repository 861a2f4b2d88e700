//! One iteration.
//!
//! A state keeps a bit for each cell that cannot be entered, so a robot's step costs the same in a team of any size.

use std::hash::{Hash, Hasher};

use super::board::{Bits, Cell, Tile};
use super::level::{Robots, Unit};
use gridwright_core::error::plural;
use gridwright_core::game::{Event, Events, Rules, Status};
use gridwright_core::grid::Direction;

/// What the first living robot does in an iteration. The others always go by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// It heads this way and steps. The move is impossible if that cell is blocked.
    Steer(Direction),
    /// It steps the way it heads, or turns if that cell is blocked.
    Go,
}

/// A game between two iterations. Read it with [`Robots::robots`] and [`Robots::tile`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) team: Vec<Unit>,
    pub(super) used_savers: Bits,
    /// The cells of obstacles and living robots.
    pub(super) blocked: Bits,
    /// The team's length if all are dead.
    pub(super) first_living: usize,
    pub(super) iterations: u32,
    pub(super) status: Status,
}

impl State {
    /// How many iterations have been played.
    pub fn iterations(&self) -> u32 {
        self.iterations
    }

    /// The place in [`Robots::robots`] of the robot that a move steers: the first that is alive.
    pub fn steered(&self) -> Option<usize> {
        (self.first_living < self.team.len()).then_some(self.first_living)
    }

    pub(super) fn living(&self) -> usize {
        self.team.iter().filter(|unit| unit.lives > 0).count()
    }

    /// Resets to a game in play with this team and these savers used, at a cost that does not grow with the map.
    pub(super) fn load(&mut self, team: impl Iterator<Item = Unit>, used_savers: &[u64]) {
        self.team.iter().filter(|unit| unit.lives > 0).for_each(|unit| self.blocked.put(unit.cell, false));
        self.team.iter_mut().zip(team).for_each(|(unit, new)| *unit = new);
        self.team.iter().filter(|unit| unit.lives > 0).for_each(|unit| self.blocked.put(unit.cell, true));
        self.used_savers.0.copy_from_slice(used_savers);
        self.first_living = self.team.iter().take_while(|unit| unit.lives == 0).count();
        self.status = Status::Playing;
    }
}

impl Hash for State {
    /// The other fields follow from these.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.team, &self.used_savers, self.iterations).hash(hasher);
    }
}

impl Rules for Robots {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        let mut blocked = self.board.obstacles().clone();
        self.team.iter().for_each(|unit| blocked.put(unit.cell, true));
        let used_savers = Bits::empty(self.savers.len());
        State { team: self.team.clone(), used_savers, blocked, first_living: 0, iterations: 0, status: Status::Playing }
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        state.status
    }

    #[inline]
    fn step(&self, state: &mut State, mv: Move, events: &mut impl Events) -> bool {
        if state.status != Status::Playing {
            return false;
        }
        let steered = state.first_living;
        if let Move::Steer(way) = mv {
            let ahead = self.board.ahead(state.team[steered].cell, way);
            if state.blocked.has(ahead) {
                events.emit(|| Event::impossible(format!("{} is in the way.", self.blocker(state, ahead))));
                return false;
            }
            state.team[steered].heading = way;
        }
        state.iterations += 1;
        for index in steered..state.team.len() {
            if state.team[index].lives > 0 && self.act(state, index, events) == Status::Won {
                state.status = Status::Won;
                break;
            }
        }
        while state.team.get(state.first_living).is_some_and(|unit| unit.lives == 0) {
            state.first_living += 1;
        }
        if state.status == Status::Playing {
            self.end_iteration(state, steered, events);
        }
        true
    }

    fn possible_moves(&self, state: &State, moves: &mut Vec<Move>) {
        if state.status == Status::Playing {
            moves.extend(self.open_ways(state).map(Move::Steer).chain([Move::Go]));
        }
    }

    fn move_word(&self, mv: Move) -> String {
        match mv {
            Move::Steer(way) => way.word().to_owned(),
            Move::Go => "go".to_owned(),
        }
    }

    fn parse_move(&self, word: &str) -> Option<Move> {
        if word.eq_ignore_ascii_case("go") { Some(Move::Go) } else { Direction::parse(word).map(Move::Steer) }
    }
}

impl Robots {
    /// The ways that the steered robot of a game still on can step.
    pub(super) fn open_ways(&self, state: &State) -> impl Iterator<Item = Direction> + use<> {
        let cell = state.team[state.first_living].cell;
        let open = Direction::ALL.map(|way| !state.blocked.has(self.board.ahead(cell, way)));
        Direction::ALL.into_iter().filter(move |&way| open[way as usize])
    }

    /// One living robot steps or turns.
    #[inline(always)]
    pub(super) fn act(&self, state: &mut State, index: usize, events: &mut impl Events) -> Status {
        let unit = &mut state.team[index];
        let ahead = self.board.ahead(unit.cell, unit.heading);
        let event = |kind, cell, what: &str| {
            Event::new(kind, format!("Robot {} {what}.", self.names[index])).at(self.board.pos(cell))
        };
        if state.blocked.has(ahead) {
            unit.turn();
            events.emit(|| event("turned", unit.cell, &format!("is blocked and turns {}", unit.heading.name())));
            return Status::Playing;
        }
        state.blocked.put(unit.cell, false);
        state.blocked.put(ahead, true);
        unit.cell = ahead;
        let lives = |count| if count == 1 { "1 life".to_owned() } else { format!("{count} lives") };
        match self.board.tile(ahead) {
            Tile::Hole if unit.lives == 1 => {
                unit.lives = 0;
                state.blocked.put(ahead, false);
                events.emit(|| event("died", ahead, "dies in a hole").milestone());
            }
            Tile::Hole => {
                unit.lives -= 1;
                let what = || format!("falls in a hole and has {} left", lives(unit.lives));
                events.emit(|| event("life-lost", ahead, &what()).milestone());
            }
            Tile::LifeSaver if !state.used_savers.has(self.saver_number(ahead)) => {
                state.used_savers.put(self.saver_number(ahead), true);
                unit.lives += 1;
                let what = || format!("takes a life saver and has {}", lives(unit.lives));
                events.emit(|| event("life-gained", ahead, &what()).milestone());
            }
            Tile::Destination => {
                events.emit(|| event("won", ahead, "reaches the destination").milestone());
                return Status::Won;
            }
            _ => {}
        }
        Status::Playing
    }

    #[inline]
    fn end_iteration(&self, state: &mut State, was_steered: usize, events: &mut impl Events) {
        if state.first_living == state.team.len() {
            state.status = Status::Lost;
            events.emit(|| Event::new("lost", "Every robot is dead."));
        } else if state.iterations >= self.period {
            state.status = Status::Lost;
            let period = self.period as usize;
            events.emit(|| Event::new("lost", format!("The period of {} is over.", plural(period, "iteration"))));
        } else if state.first_living != was_steered {
            let (name, cell) = (&self.names[state.first_living], state.team[state.first_living].cell);
            events.emit(|| Event::new("took-over", format!("Robot {name} takes the lead.")).at(self.board.pos(cell)));
        }
    }

    fn blocker(&self, state: &State, cell: Cell) -> String {
        match state.team.iter().position(|unit| unit.lives > 0 && unit.cell == cell) {
            Some(index) => format!("Robot {}", self.names[index]),
            None if self.size().contains(self.board.pos(cell)) => "An obstacle".to_owned(),
            None => "The edge".to_owned(),
        }
    }
}
