//! Stepping, picking up and finishing.

use super::{Collect, Item};
use gridwright_core::error::plural;
use gridwright_core::game::{Event, Events, Rules, Silent, Status};
use gridwright_core::grid::{Direction, Pos};

/// One move of collect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Walk along an edge.
    Step(Direction),
    /// Take the item with this index in [`Collect::items`], from 0. Its word counts from 1.
    Pick(usize),
    /// End the game, at home.
    Done,
}

/// Who has an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// It lies on this node.
    Node(Pos),
    /// It is carried.
    Player,
}

/// One moment of a game of collect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    at: Pos,
    status: Status,
    steps_left: Option<u32>,
    /// A bit for each item, set if its owner is the player. Nothing is dropped, so any other lies where it started.
    carried: Box<[u64]>,
    count: usize,
    weight: u64,
    value: u64,
}

impl State {
    /// The player's node.
    pub fn at(&self) -> Pos {
        self.at
    }

    /// The steps that remain, if they are limited.
    pub fn steps_left(&self) -> Option<u32> {
        self.steps_left
    }

    /// How many items are carried.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The weight carried.
    pub fn weight(&self) -> u64 {
        self.weight
    }

    /// The value carried.
    pub fn score(&self) -> u64 {
        self.value
    }

    pub(super) fn carries(&self, index: usize) -> bool {
        self.carried[index / 64] >> (index % 64) & 1 == 1
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.carried)
    }
}

impl Collect {
    /// Who has the item with this index, if there is such an item.
    pub fn owner(&self, state: &State, index: usize) -> Option<Owner> {
        self.items.get(index).map(|item| if state.carries(index) { Owner::Player } else { Owner::Node(item.at) })
    }

    fn can_step(&self, state: &State, way: Direction, events: &mut impl Events) -> bool {
        require(self.map().is_linked(state.at, way), events, || format!("No edge leads {}.", way.name()))
            && require(state.steps_left != Some(0), events, || "No steps are left.".to_owned())
    }

    fn can_pick(&self, state: &State, index: usize, events: &mut impl Events) -> bool {
        let Some(item) = self.items.get(index) else { return false };
        let (number, spare) = (index + 1, self.max_weight - state.weight);
        require(!state.carries(index), events, || format!("You already carry item {number}."))
            && require(item.at == state.at, events, || format!("Item {number} is not here, but at {}.", item.at))
            && require(state.count < self.max_items, events, || {
                format!("You can carry no more than {}.", plural(self.max_items, "item"))
            })
            && require(item.weight <= spare, events, || {
                format!("Item {number} weighs {}, and you can carry only {spare} more.", item.weight)
            })
    }

    fn walk(&self, state: &mut State, way: Direction, events: &mut impl Events) {
        state.at = state.at.step(way);
        state.steps_left = state.steps_left.map(|steps| steps - 1);
        if state.steps_left == Some(0) && state.at != self.home {
            state.status = Status::Lost;
            events.emit(|| Event::new("lost", "Your last step has ended away from home.").at(state.at));
        }
    }

    fn pick(&self, state: &mut State, index: usize, events: &mut impl Events) {
        let Item { at, weight, value } = self.items[index];
        state.carried[index / 64] |= 1 << (index % 64);
        (state.count, state.weight, state.value) = (state.count + 1, state.weight + weight, state.value + value);
        let text = || format!("You pick up item {}: weight {weight}, value {value}.", index + 1);
        events.emit(|| Event::new("picked-up", text()).at(at).milestone());
    }
}

/// Gives `holds`, and the reason if it does not.
fn require(holds: bool, events: &mut impl Events, reason: impl FnOnce() -> String) -> bool {
    if !holds {
        events.emit(|| Event::impossible(reason()));
    }
    holds
}

impl Rules for Collect {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        let (steps_left, carried) = (self.max_steps, vec![0; self.items.len().div_ceil(64)].into());
        State { at: self.home, status: Status::Playing, steps_left, carried, count: 0, weight: 0, value: 0 }
    }

    fn status(&self, state: &State) -> Status {
        state.status
    }

    fn step(&self, state: &mut State, mv: Move, events: &mut impl Events) -> bool {
        match mv {
            _ if state.status != Status::Playing => return false,
            Move::Step(way) if self.can_step(state, way, events) => self.walk(state, way, events),
            Move::Pick(index) if self.can_pick(state, index, events) => self.pick(state, index, events),
            Move::Done if require(state.at == self.home, events, || "You can be done only at home.".to_owned()) => {
                state.status = Status::Won;
                events
                    .emit(|| Event::new("won", format!("You are home with a score of {}.", state.value)).at(state.at));
            }
            _ => return false,
        }
        true
    }

    fn possible_moves(&self, state: &State, moves: &mut Vec<Move>) {
        if state.status == Status::Playing {
            moves.extend(
                Direction::ALL.into_iter().filter(|&way| self.can_step(state, way, &mut Silent)).map(Move::Step),
            );
            moves.extend(
                (0..self.items.len()).filter(|&index| self.can_pick(state, index, &mut Silent)).map(Move::Pick),
            );
            moves.extend((state.at == self.home).then_some(Move::Done));
        }
    }

    fn move_word(&self, mv: Move) -> String {
        match mv {
            Move::Step(way) => way.word().to_owned(),
            Move::Pick(index) => format!("pick:{}", index.saturating_add(1)),
            Move::Done => "done".to_owned(),
        }
    }

    fn parse_move(&self, word: &str) -> Option<Move> {
        match word.split_once(':') {
            None if word.eq_ignore_ascii_case("done") => Some(Move::Done),
            None => Direction::parse(word).map(Move::Step),
            Some((verb, number)) => {
                let index = number.parse::<usize>().ok()?.checked_sub(1)?;
                (verb.eq_ignore_ascii_case("pick") && index < self.items.len()).then_some(Move::Pick(index))
            }
        }
    }
}
