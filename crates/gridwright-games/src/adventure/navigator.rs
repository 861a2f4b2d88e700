//! A walk through an adventure, for programs.

use std::ops::Deref;

use super::{Adventure, Effect, Interactive, ItemId, Map, Move, Place, RoomId, State};
use gridwright_core::error::{Error, Result};
use gridwright_core::game::{Event, Rules, Status};
use gridwright_core::grid::Direction;

/// A player in an adventure: it makes moves, and tells how things stand. Clone it to try something and go back.
#[derive(Clone, Debug)]
pub struct Navigator<'a> {
    level: &'a Adventure,
    state: State,
}

impl<'a> Navigator<'a> {
    /// A player at the start.
    pub fn new(level: &'a Adventure) -> Self {
        Self::resume(level, level.start())
    }

    /// A player in a state of this level.
    pub fn resume(level: &'a Adventure, state: State) -> Self {
        Self { level, state }
    }

    /// Makes a move and gives its events. An impossible move is an error that says why, and changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        if self.level.step(&mut self.state, mv, &mut events) {
            return Ok(events);
        }
        Err(Error::input(match events.pop() {
            Some(reason) => reason.text,
            None if self.status() == Status::Playing => "the item is not in this map".to_owned(),
            None => format!("the game has been {}", self.status().word()),
        }))
    }

    /// Walks to a linked room, and gives it.
    pub fn go(&mut self, way: Direction) -> Result<RoomId> {
        self.play(Move::Go(way)).map(|_| self.room())
    }

    /// The map as it was at the start.
    pub fn map(&self) -> &'a Map {
        &self.level.map
    }

    /// The present state.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether the game is on, won or lost.
    pub fn status(&self) -> Status {
        self.state.status
    }

    /// Where the player is.
    pub fn room(&self) -> RoomId {
        self.state.room
    }

    /// The ways out of a room that are open now, clockwise from north, each with the room beyond.
    pub fn exits(&self, room: RoomId) -> impl Iterator<Item = (Direction, RoomId)> {
        self.state.world.exits(self.map(), room)
    }

    /// Whether the way between two rooms is open now.
    pub fn is_linked(&self, a: RoomId, b: RoomId) -> bool {
        self.map().doorway(a, b).is_some_and(|doorway| self.state.world.is_open(self.map(), doorway))
    }

    /// The items that lie in a room now.
    pub fn items_in(&self, room: RoomId) -> impl Iterator<Item = ItemId> {
        self.state.world.items_in(self.map(), room)
    }

    /// The items that the player has.
    pub fn carried(&self) -> impl Iterator<Item = ItemId> {
        self.state.world.carried()
    }

    /// Where an item is now.
    pub fn place(&self, item: ItemId) -> Place {
        self.state.world.place(self.map(), item)
    }

    /// Whether an item has had its one use.
    pub fn is_spent(&self, item: ItemId) -> bool {
        self.state.world.is_spent(item)
    }

    /// The number that a custom item keeps in the state. It starts at 0.
    pub fn counter(&self, item: ItemId) -> u32 {
        self.state.world.counter(item)
    }
}

/// One use of an [`Interactive`] item. It reads the game as a [`Navigator`] does, and changes it by effects.
#[derive(Debug)]
pub struct Turn<'a> {
    game: Navigator<'a>,
    item: ItemId,
    events: Vec<Event>,
    /// Why an effect could not run.
    fault: Option<String>,
}

impl<'a> Turn<'a> {
    /// The item being used.
    pub fn item(&self) -> ItemId {
        self.item
    }

    /// Runs an effect. One that breaks the map's rules, as a link between distant rooms does,
    /// makes the move impossible.
    pub fn apply(&mut self, effect: Effect) {
        match self.map().check_effect(&effect) {
            Ok(()) => self.game.level.apply(&mut self.game.state, &effect, &mut self.events),
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// Tells the player something.
    pub fn say(&mut self, text: impl Into<String>) {
        self.apply(Effect::Say(text.into()));
    }

    /// Sets the [counter](Navigator::counter) of the item being used. Each value is another state for a solver to
    /// visit, so keep to a few.
    pub fn set_counter(&mut self, value: u32) {
        self.game.state.world.set_counter(self.item, value);
    }

    /// The state after a use and its events, or else the reason for refusing it, if one was given.
    pub(super) fn play(
        level: &'a Adventure,
        state: &State,
        item: ItemId,
        kind: &dyn Interactive,
    ) -> Result<(State, Vec<Event>), Option<String>> {
        let mut turn = Self { game: Navigator::resume(level, state.clone()), item, events: Vec::new(), fault: None };
        if kind.interact(&mut turn) && turn.fault.is_none() {
            return Ok((turn.game.state, turn.events));
        }
        Err(turn.fault.or_else(|| turn.events.into_iter().find(|event| event.kind == "said").map(|event| event.text)))
    }
}

impl<'a> Deref for Turn<'a> {
    type Target = Navigator<'a>;

    fn deref(&self) -> &Navigator<'a> {
        &self.game
    }
}
