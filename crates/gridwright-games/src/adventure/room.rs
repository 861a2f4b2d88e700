//! One room, and the links between two.

use super::ItemId;
use gridwright_core::grid::Direction;

/// A room of one [`Map`](super::Map). It means nothing to any other map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RoomId(pub(super) u32);

impl RoomId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The place between two neighbouring rooms where a link may be: the north or east side of one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Doorway(pub(super) u32);

impl Doorway {
    /// `way` leads from `from` to `to`.
    pub(super) fn new(from: RoomId, way: Direction, to: RoomId) -> Self {
        let room = if matches!(way, Direction::North | Direction::East) { from } else { to };
        Self(room.0 * 2 + side(way) as u32 % 2)
    }

    pub(super) fn room_and_way(self) -> (RoomId, Direction) {
        (RoomId(self.0 / 2), Direction::CARDINAL[self.0 as usize % 2])
    }
}

/// The place of a direction in [`Direction::CARDINAL`].
pub(super) fn side(way: Direction) -> usize {
    way as usize / 2
}

/// The position one step away. North is up, so it raises y.
pub(super) fn beside([x, y]: [i32; 2], way: Direction) -> Option<[i32; 2]> {
    let (dx, dy) = way.offset();
    Some([x.checked_add(dx)?, y.checked_sub(dy)?])
}

/// The way from one position to another at distance 1.
pub(super) fn way_between(from: [i32; 2], to: [i32; 2]) -> Option<Direction> {
    Direction::CARDINAL.into_iter().find(|&way| beside(from, way) == Some(to))
}

/// A place to stand, at a position of its own.
#[derive(Clone, Debug)]
pub struct Room {
    pub(super) id: String,
    pub(super) at: [i32; 2],
    pub(super) name: Option<String>,
    pub(super) text: Option<String>,
    pub(super) goal: bool,
    /// What lies here at the start.
    pub(super) items: Vec<ItemId>,
    /// The rooms on its four sides, linked or not.
    pub(super) neighbours: [Option<RoomId>; 4],
    /// One bit a side, for the links at the start.
    pub(super) links: u8,
}

impl Room {
    /// A room at `[x, y]`, where north is `[0, 1]` and east is `[1, 0]`.
    pub fn new(id: impl Into<String>, at: [i32; 2]) -> Self {
        let id = id.into();
        Self { id, at, name: None, text: None, goal: false, items: Vec::new(), neighbours: [None; 4], links: 0 }
    }

    /// Gives it a name for players. Without one they see its id.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Gives it a description.
    #[must_use]
    pub fn described(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Makes it a goal: being here at the end of a move wins.
    #[must_use]
    pub fn goal(self) -> Self {
        Self { goal: true, ..self }
    }

    /// Its key in a level file.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its position, with y upward.
    pub fn at(&self) -> [i32; 2] {
        self.at
    }

    /// Its own description, without its items and exits.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Whether being here wins.
    pub fn is_goal(&self) -> bool {
        self.goal
    }

    /// The items that lie here at the start.
    pub fn items(&self) -> &[ItemId] {
        &self.items
    }

    pub(super) fn neighbour(&self, way: Direction) -> Option<RoomId> {
        self.neighbours[side(way)].filter(|_| !way.is_diagonal())
    }

    pub(super) fn starts_linked(&self, way: Direction) -> bool {
        self.links >> side(way) & 1 == 1
    }

    /// The rooms on its sides, linked or not, clockwise from north.
    pub(super) fn sides(&self) -> impl Iterator<Item = (Direction, RoomId)> + use<> {
        Direction::CARDINAL.into_iter().zip(self.neighbours).filter_map(|(way, room)| Some((way, room?)))
    }
}
