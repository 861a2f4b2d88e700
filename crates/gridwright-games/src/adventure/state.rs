//! All that play can change, kept as its differences from the map.
//!
//! A state so costs what has happened, not what exists: a level with thousands of rooms and ornaments still has
//! states of a few words.

use super::room::Doorway;
use super::{ItemId, Map, RoomId};
use gridwright_core::game::Status;
use gridwright_core::grid::Direction;

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// It lies in a room.
    Room(RoomId),
    /// The player has it.
    Carried,
    /// It has not appeared yet, or has been removed.
    Nowhere,
}

/// One moment of an adventure. Read it through [`Navigator::resume`](super::Navigator::resume).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) room: RoomId,
    pub(super) status: Status,
    pub(super) world: World,
}

#[derive(Clone, Copy)]
enum Fact {
    Moved,
    Spent,
    Toggled,
    Counter,
}

/// The state apart from the player's position.
// Sorted pairs of a key and a value that is not 0, so that equal worlds are equal lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct World(Vec<(u32, u32)>);

const SUBJECT_BITS: u32 = 28;

impl World {
    pub(super) fn place(&self, map: &Map, item: ItemId) -> Place {
        match self.get(Fact::Moved, item.0) {
            0 => first_place(map, item),
            code => decode(code),
        }
    }

    pub(super) fn set_place(&mut self, map: &Map, item: ItemId, place: Place) {
        let code = match place {
            _ if place == first_place(map, item) => 0,
            Place::Nowhere => 1,
            Place::Carried => 2,
            Place::Room(room) => room.0 + 3,
        };
        self.set(Fact::Moved, item.0, code);
    }

    /// The items that are not where they started.
    pub(super) fn moved(&self) -> impl Iterator<Item = (ItemId, Place)> {
        self.all(Fact::Moved).map(|(item, code)| (ItemId(item), decode(code)))
    }

    pub(super) fn carried(&self) -> impl Iterator<Item = ItemId> {
        self.moved().filter(|&(_, place)| place == Place::Carried).map(|(item, _)| item)
    }

    pub(super) fn items_in(&self, map: &Map, room: RoomId) -> impl Iterator<Item = ItemId> {
        let stayed = map[room].items.iter().copied().filter(|item| self.get(Fact::Moved, item.0) == 0);
        stayed.chain(self.moved().filter(move |&(_, place)| place == Place::Room(room)).map(|(item, _)| item))
    }

    pub(super) fn is_spent(&self, item: ItemId) -> bool {
        self.get(Fact::Spent, item.0) != 0
    }

    /// Whether the item could be used if it were at hand.
    pub(super) fn is_ready(&self, map: &Map, item: ItemId) -> bool {
        let is_carried = |&need: &ItemId| self.place(map, need) == Place::Carried;
        map[item].has_use() && !self.is_spent(item) && map[item].needs.iter().all(is_carried)
    }

    pub(super) fn spend(&mut self, item: ItemId) {
        self.set(Fact::Spent, item.0, 1);
    }

    pub(super) fn counter(&self, item: ItemId) -> u32 {
        self.get(Fact::Counter, item.0)
    }

    pub(super) fn set_counter(&mut self, item: ItemId, value: u32) {
        self.set(Fact::Counter, item.0, value);
    }

    pub(super) fn is_open(&self, map: &Map, doorway: Doorway) -> bool {
        let (room, way) = doorway.room_and_way();
        map[room].starts_linked(way) != (self.get(Fact::Toggled, doorway.0) != 0)
    }

    pub(super) fn toggle(&mut self, doorway: Doorway) {
        self.set(Fact::Toggled, doorway.0, 1 - self.get(Fact::Toggled, doorway.0));
    }

    /// The doorways that are not as they started.
    pub(super) fn toggled(&self) -> impl Iterator<Item = Doorway> {
        self.all(Fact::Toggled).map(|(doorway, _)| Doorway(doorway))
    }

    /// The room that a step leads to, if the way is open.
    pub(super) fn exit(&self, map: &Map, from: RoomId, way: Direction) -> Option<RoomId> {
        map[from].neighbour(way).filter(|&to| self.is_open(map, Doorway::new(from, way, to)))
    }

    pub(super) fn exits(&self, map: &Map, from: RoomId) -> impl Iterator<Item = (Direction, RoomId)> {
        map[from].sides().filter(move |&(way, to)| self.is_open(map, Doorway::new(from, way, to)))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.0.capacity() * size_of::<(u32, u32)>()
    }

    fn find(&self, fact: Fact, subject: u32) -> (u32, Result<usize, usize>) {
        let key = (fact as u32) << SUBJECT_BITS | subject;
        (key, self.0.binary_search_by_key(&key, |&(key, _)| key))
    }

    fn get(&self, fact: Fact, subject: u32) -> u32 {
        self.find(fact, subject).1.map_or(0, |index| self.0[index].1)
    }

    fn set(&mut self, fact: Fact, subject: u32, value: u32) {
        match self.find(fact, subject) {
            (_, Ok(index)) if value == 0 => drop(self.0.remove(index)),
            (_, Ok(index)) => self.0[index].1 = value,
            (_, Err(_)) if value == 0 => {}
            (key, Err(index)) => {
                // Searches keep millions of worlds, so none has spare room.
                self.0.reserve_exact(1);
                self.0.insert(index, (key, value));
            }
        }
    }

    fn all(&self, fact: Fact) -> impl Iterator<Item = (u32, u32)> {
        let (first, Ok(start) | Err(start)) = self.find(fact, 0);
        let facts = self.0[start..].iter().map(move |&(key, value)| (key - first, value));
        facts.take_while(|&(subject, _)| subject >> SUBJECT_BITS == 0)
    }
}

fn first_place(map: &Map, item: ItemId) -> Place {
    map[item].room.map_or(Place::Nowhere, Place::Room)
}

fn decode(code: u32) -> Place {
    match code {
        1 => Place::Nowhere,
        2 => Place::Carried,
        _ => Place::Room(RoomId(code - 3)),
    }
}
