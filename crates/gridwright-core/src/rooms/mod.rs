//! A map as rooms and the doorways between them.
//!
//! Rooms are worked out from the walls and the things, and never stored, so a drawn map has them as a made one does.

mod areas;
mod tour;

use hashbrown::HashMap;

use crate::grid::{BitGrid, Direction, Pos, Size};
use crate::{Control, Error, Result};
use areas::{Areas, Sheet};
use tour::Tour;

/// The most cells in all the floors of a map whose rooms are worked out.
pub const MAX_CELLS: u64 = 4096 * 4096;
/// A room with this many doorways is a hub.
const HUB_DOORWAYS: usize = 4;
const NONE: u32 = u32::MAX;

/// The rooms of a dungeon or of halls. Every floor cell is in exactly one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rooms {
    /// In the order in which a player can first get to them, so the start's is the first.
    pub rooms: Vec<Room>,
    /// Every opening between two rooms, and every flight of stairs.
    pub doorways: Vec<Doorway>,
    sheet: Sheet,
    /// The room of each of the sheet's cells.
    ids: Vec<u32>,
}

/// A room, a part of a cave between its necks, or a corridor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its place in [`Rooms::rooms`].
    pub id: usize,
    /// The first that fits of `start`, `exit`, `boss`, `corridor`, `vault`, `hub`, `dead-end` and `room`.
    pub role: &'static str,
    /// Rooms with no door, ledge or stairs between them share a zone. The start's is 0.
    pub zone: usize,
    /// The doorways between the start and this room, by the way that opens first. `None` if there is no way.
    pub depth: Option<usize>,
    /// Whether the solution passes through it. `None` if it is not known whether there is a solution.
    pub on_route: Option<bool>,
    /// The number of its floor.
    pub floor: usize,
    /// The top left cell of its bounds.
    pub corner: Pos,
    /// The width and height of its bounds.
    pub size: Size,
    /// How many cells it has.
    pub cells: usize,
}

/// Where two rooms meet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doorway {
    /// The ids of the rooms, the lower first.
    pub rooms: [usize; 2],
    /// The floor of its cells.
    pub floor: usize,
    /// The cells across the opening, in reading order.
    pub cells: Vec<Pos>,
    /// The name of the door, ledge or stairs that stands there.
    pub thing: Option<String>,
}

/// A cell that means something for the rooms, as a game reports it.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Landmark {
    pub floor: usize,
    pub at: Pos,
    pub sort: Sort,
}

/// What a [`Landmark`] is. A `stage` counts the rounds of fetching and opening before the thing can be passed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Sort {
    Start,
    Exit,
    Boss,
    Solid,
    Obstacle { name: String, stage: u32, way: Option<Direction> },
    Stairs { name: String, stage: u32, to: (usize, Pos) },
}

impl Rooms {
    /// The rooms of terrain alone. Depths count from the first room in reading order, and none is on a route.
    pub fn of_walls(walls: &BitGrid, control: &Control) -> Result<Self> {
        Self::find(&[walls], &[], Some(&[]), control)
    }

    /// `route` has the floor and cell of each step of a solution, if it is known whether there is one.
    pub(crate) fn find(
        floors: &[&BitGrid],
        landmarks: &[Landmark],
        route: Option<&[(usize, Pos)]>,
        control: &Control,
    ) -> Result<Self> {
        let sheet = Sheet::new(floors);
        if sheet.area() > MAX_CELLS {
            return Err(Error::input(format!("rooms are worked out for at most {MAX_CELLS} cells")));
        }
        let areas = Areas::new(&sheet, floors, landmarks, control)?;
        let tour = Tour::new(&sheet, &areas, landmarks);
        control.checkpoint()?;
        let (doorways, is_corridor) = (tour.doorways(&sheet, &areas), tour.corridors(&areas));
        let mut ids = areas.labels;
        ids.iter_mut().filter(|id| **id != NONE).for_each(|id| *id = tour.room_of[*id as usize]);
        let blank = |(id, &(depth, zone)): (usize, &(Option<usize>, usize))| {
            let (on_route, corner, size) = (route.map(|_| false), Pos::default(), Size::new(0, 0));
            Room { id, role: "room", zone, depth, on_route, floor: 0, corner, size, cells: 0 }
        };
        let mut found = Self { rooms: tour.rooms.iter().enumerate().map(blank).collect(), doorways, sheet, ids };
        found.measure();
        for &(floor, at) in route.unwrap_or_default() {
            found.room_at(floor, at).into_iter().for_each(|id| found.rooms[id].on_route = Some(true));
        }
        found.assign_roles(landmarks, &is_corridor);
        Ok(found)
    }

    /// The id of the room that holds a cell, or `None` for wall.
    pub fn room_at(&self, floor: usize, at: Pos) -> Option<usize> {
        Some(self.ids[self.sheet.find(floor, at)?]).filter(|&id| id != NONE).map(|id| id as usize)
    }

    fn measure(&mut self) {
        for (cell, &id) in self.ids.iter().enumerate().filter(|(_, id)| **id != NONE) {
            let ((floor, at), room) = (self.sheet.locate(cell), &mut self.rooms[id as usize]);
            if room.cells == 0 {
                (room.floor, room.corner) = (floor, at);
            }
            let (left, right) = (room.corner.x.min(at.x), (room.corner.x + room.size.width as i32).max(at.x + 1));
            room.corner.x = left;
            room.size = Size::new(right.abs_diff(left), at.y.abs_diff(room.corner.y) + 1);
            room.cells += 1;
        }
    }

    fn assign_roles(&mut self, landmarks: &[Landmark], is_corridor: &[bool]) {
        let mut exits = vec![0; self.rooms.len()];
        self.doorways.iter().flat_map(|doorway| doorway.rooms).for_each(|id| exits[id] += 1);
        let mut is_needless = HashMap::new();
        for room in &self.rooms {
            *is_needless.entry(room.zone).or_insert(room.zone > 0) &= room.on_route == Some(false);
        }
        let has_route = self.rooms.iter().any(|room| room.on_route == Some(true));
        for room in &mut self.rooms {
            let is_vault = has_route && room.depth.is_some() && is_needless[&room.zone];
            room.role = match exits[room.id] {
                1 if is_vault => "vault",
                _ if is_corridor[room.id] => "corridor",
                _ if is_vault => "vault",
                HUB_DOORWAYS.. => "hub",
                1 => "dead-end",
                _ => "room",
            };
        }
        for (sort, role) in [(Sort::Boss, "boss"), (Sort::Exit, "exit"), (Sort::Start, "start")] {
            for mark in landmarks.iter().filter(|mark| mark.sort == sort) {
                self.room_at(mark.floor, mark.at).into_iter().for_each(|id| self.rooms[id].role = role);
            }
        }
    }
}
