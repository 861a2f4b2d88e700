//! The rooms, links and items of an adventure, kept valid through every edit.

use std::ops::Index;

use super::names::Names;
use super::room::{Doorway, beside, side, way_between};
use super::{Effect, Item, ItemId, Room, RoomId};
use gridwright_core::error::{Error, Result};
use gridwright_core::grid::Direction;
use hashbrown::HashMap;

const MAX_ROOMS: usize = 1_000_000;
const MAX_ITEMS: usize = 100_000;

/// The rooms, links and items of an adventure, as they are at its start.
///
/// An edit that would break a rule is an error, and changes nothing: there is one room to a position, links join
/// rooms at distance 1, an item is in one room at most, and all that an effect mentions exists.
/// Index it with a [`RoomId`] or an [`ItemId`] of its own.
#[derive(Clone, Debug, Default)]
pub struct Map {
    /// A removed room keeps its slot, so that the ids of the others stay good.
    pub(super) rooms: Vec<Room>,
    pub(super) items: Vec<Item>,
    positions: HashMap<[i32; 2], RoomId>,
    room_names: Names<RoomId>,
    item_names: Names<ItemId>,
}

impl Map {
    /// A map with no rooms.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a room, with no links and no items. Its id and its position must be free.
    pub fn add_room(&mut self, room: Room) -> Result<RoomId> {
        if self.rooms.len() == MAX_ROOMS {
            return Err(Error::input(format!("an adventure can have at most {MAX_ROOMS} rooms")));
        }
        if self.room_names.is_taken(&room.id) {
            return Err(Error::input(format!("two rooms have the id `{}`", room.id)));
        }
        self.check_free(room.at, &room.id)?;
        let id = RoomId(self.rooms.len() as u32);
        self.room_names.insert(&room.id, id);
        self.rooms.push(Room { items: Vec::new(), links: 0, ..room });
        self.attach(id);
        Ok(id)
    }

    /// Moves a room to a free position, and drops its links. No effect may open or shut a link of it.
    pub fn move_room(&mut self, room: RoomId, to: [i32; 2]) -> Result<()> {
        if self.checked_room(room)?.at != to {
            self.check_free(to, &self[room].id)?;
            self.check_unmentioned(room, |effect| effect.link().is_some())?;
            self.detach(room);
            self.rooms[room.index()].at = to;
            self.attach(room);
        }
        Ok(())
    }

    /// Removes a room with its links. Its items are then nowhere. No effect may mention it.
    pub fn remove_room(&mut self, room: RoomId) -> Result<()> {
        self.checked_room(room)?;
        self.check_unmentioned(room, |_| true)?;
        self.detach(room);
        self.room_names.remove(&self.rooms[room.index()].id);
        for item in std::mem::take(&mut self.rooms[room.index()].items) {
            self.items[item.index()].room = None;
        }
        Ok(())
    }

    /// Links two rooms at distance 1, both ways.
    pub fn link(&mut self, a: RoomId, b: RoomId) -> Result<()> {
        self.checked_way(a, b).map(|way| self.set_link(a, way, b, true))
    }

    /// Removes the link between two rooms at distance 1, if there is one.
    pub fn unlink(&mut self, a: RoomId, b: RoomId) -> Result<()> {
        self.checked_way(a, b).map(|way| self.set_link(a, way, b, false))
    }

    /// Adds an item, which is nowhere and has no needs or effects yet. Its id must be free, and one word.
    pub fn add_item(&mut self, item: Item) -> Result<ItemId> {
        if self.items.len() == MAX_ITEMS {
            return Err(Error::input(format!("an adventure can have at most {MAX_ITEMS} items")));
        }
        if self.item_names.is_taken(&item.id) {
            return Err(Error::input(format!("two items have the id `{}`", item.id)));
        }
        if item.id.is_empty() || item.id.contains(|c: char| c.is_whitespace() || c.is_control() || ",;".contains(c)) {
            return Err(Error::input(format!(
                "the id `{}` must be one word with no comma or semicolon, because moves spell it; \
                 its `name` can be longer",
                item.id
            )));
        }
        let id = ItemId(self.items.len() as u32);
        self.item_names.insert(&item.id, id);
        self.items.push(Item { room: None, needs: Vec::new(), effects: Vec::new(), ..item });
        Ok(id)
    }

    /// Puts an item in a room, or with `None` nowhere, from wherever it was.
    pub fn place(&mut self, item: ItemId, room: impl Into<Option<RoomId>>) -> Result<()> {
        let room = room.into();
        room.map(|room| self.checked_room(room)).transpose()?;
        if let Some(before) = self.checked_item(item)?.room {
            self.rooms[before.index()].items.retain(|&other| other != item);
        }
        if let Some(room) = room {
            self.rooms[room.index()].items.push(item);
        }
        self.items[item.index()].room = room;
        Ok(())
    }

    /// Sets what must be carried to use an item.
    pub fn set_needs(&mut self, item: ItemId, needs: impl IntoIterator<Item = ItemId>) -> Result<()> {
        let needs = Vec::from_iter(needs);
        needs.iter().chain([&item]).try_for_each(|&item| self.checked_item(item).map(drop))?;
        self.items[item.index()].needs = needs;
        Ok(())
    }

    /// Sets what using an item does, in order. On a [custom](Item::custom) item these run after its own use.
    pub fn set_effects(&mut self, item: ItemId, effects: impl IntoIterator<Item = Effect>) -> Result<()> {
        let effects = Vec::from_iter(effects);
        self.checked_item(item)?;
        effects.iter().try_for_each(|effect| self.check_effect(effect))?;
        self.items[item.index()].effects = effects;
        Ok(())
    }

    /// Every room, in the order in which they were added.
    pub fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        let whole = self.positions.len() == self.rooms.len();
        (0..).map(RoomId).zip(&self.rooms).filter(move |&(id, room)| whole || self.room_at(room.at) == Some(id))
    }

    /// Every item, in the order in which they were added.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        (0..).map(ItemId).zip(&self.items)
    }

    /// Every link once.
    pub fn links(&self) -> impl Iterator<Item = (RoomId, RoomId)> {
        self.rooms().flat_map(|(id, room)| {
            room.sides().filter(move |&(way, to)| room.starts_linked(way) && id < to).map(move |(_, to)| (id, to))
        })
    }

    /// The room at a position.
    pub fn room_at(&self, at: [i32; 2]) -> Option<RoomId> {
        self.positions.get(&at).copied()
    }

    /// The room with this id, in any letter case.
    pub fn find_room(&self, id: &str) -> Option<RoomId> {
        self.room_names.find(id)
    }

    /// The item with this id, in any letter case.
    pub fn find_item(&self, id: &str) -> Option<ItemId> {
        self.item_names.find(id)
    }

    /// The way from a room to its neighbour.
    pub(super) fn way(&self, from: RoomId, to: RoomId) -> Option<Direction> {
        self.rooms.get(from.index())?.sides().find(|&(_, room)| room == to).map(|(way, _)| way)
    }

    pub(super) fn doorway(&self, a: RoomId, b: RoomId) -> Option<Doorway> {
        self.way(a, b).map(|way| Doorway::new(a, way, b))
    }

    pub(super) fn checked_room(&self, id: RoomId) -> Result<&Room> {
        let room = self.rooms.get(id.index()).filter(|room| self.room_at(room.at) == Some(id));
        room.ok_or_else(|| Error::input("the room is not in this map"))
    }

    pub(super) fn check_effect(&self, effect: &Effect) -> Result<()> {
        effect.rooms().try_for_each(|room| self.checked_room(room).map(drop))?;
        effect.item().map(|item| self.checked_item(item)).transpose()?;
        effect.link().map(|(a, b)| self.checked_way(a, b)).transpose().map(drop)
    }

    fn checked_item(&self, id: ItemId) -> Result<&Item> {
        self.items.get(id.index()).ok_or_else(|| Error::input("the item is not in this map"))
    }

    fn checked_way(&self, a: RoomId, b: RoomId) -> Result<Direction> {
        let (a, b) = (self.checked_room(a)?, self.checked_room(b)?);
        way_between(a.at, b.at).ok_or_else(|| Error::input(not_neighbours((&a.id, a.at), (&b.id, b.at))))
    }

    fn check_free(&self, at: [i32; 2], id: &str) -> Result<()> {
        let Some(other) = self.room_at(at) else { return Ok(()) };
        Err(Error::input(format!("two rooms are in one place: `{}` and `{id}` are both at {at:?}", self[other].id)))
    }

    fn check_unmentioned(&self, room: RoomId, counts: impl Fn(&Effect) -> bool) -> Result<()> {
        let mentions = |effect: &Effect| counts(effect) && effect.rooms().any(|other| other == room);
        let Some(item) = self.items.iter().find(|item| item.effects.iter().any(mentions)) else { return Ok(()) };
        Err(Error::input(format!("an effect of `{}` depends on the room `{}`", item.id, self[room].id)))
    }

    /// Records a room at its position, and in the neighbour lists of the rooms beside it.
    fn attach(&mut self, room: RoomId) {
        let at = self[room].at;
        self.positions.insert(at, room);
        for way in Direction::CARDINAL {
            let neighbour = beside(at, way).and_then(|at| self.room_at(at));
            self.rooms[room.index()].neighbours[side(way)] = neighbour;
            if let Some(neighbour) = neighbour {
                self.rooms[neighbour.index()].neighbours[side(way.opposite())] = Some(room);
            }
        }
    }

    /// Undoes `attach`, and drops the room's links.
    fn detach(&mut self, room: RoomId) {
        self.positions.remove(&self.rooms[room.index()].at);
        for (way, neighbour) in self[room].sides() {
            self.set_link(room, way, neighbour, false);
            self.rooms[neighbour.index()].neighbours[side(way.opposite())] = None;
        }
        self.rooms[room.index()].neighbours = [None; 4];
    }

    fn set_link(&mut self, from: RoomId, way: Direction, to: RoomId, linked: bool) {
        for (room, side) in [(from, side(way)), (to, side(way.opposite()))] {
            let links = &mut self.rooms[room.index()].links;
            *links = *links & !(1 << side) | u8::from(linked) << side;
        }
    }
}

/// Why two rooms, each an id and a position, cannot be linked.
pub(super) fn not_neighbours((a, a_at): (&str, [i32; 2]), (b, b_at): (&str, [i32; 2])) -> String {
    if a == b {
        return format!("`{a}` cannot be linked to itself");
    }
    format!("`{a}` at {a_at:?} and `{b}` at {b_at:?} are not neighbours; a link joins rooms at distance 1")
}

impl Index<RoomId> for Map {
    type Output = Room;

    fn index(&self, room: RoomId) -> &Room {
        &self.rooms[room.index()]
    }
}

impl Index<ItemId> for Map {
    type Output = Item;

    fn index(&self, item: ItemId) -> &Item {
        &self.items[item.index()]
    }
}
