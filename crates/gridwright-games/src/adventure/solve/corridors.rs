//! Walking distances between *landmarks*: the rooms where something can happen, and the ends of links that can change.

use std::cell::{OnceCell, RefCell};

use super::super::room::Doorway;
use super::super::state::World;
use super::super::{Map, RoomId};
use super::relevance::Relevance;
use gridwright_core::grid::{Dijkstra, Flood};
use hashbrown::HashSet;

/// A walk that is always open: the landmark where it ends, and its length.
type Corridor = (u32, u32);

struct Landmark {
    room: RoomId,
    /// The links here that can change, each with the landmark beyond.
    doors: Vec<(Doorway, u32)>,
    corridors: OnceCell<Vec<Corridor>>,
}

pub(super) struct Corridors<'a> {
    map: &'a Map,
    landmarks: Vec<Landmark>,
    /// For each room, its number if it is a landmark.
    numbers: Vec<Option<u32>>,
    doors: HashSet<Doorway>,
    /// Reused by each search, with the least distance at which each room is reached by way of a landmark.
    scratch: RefCell<(Flood, Vec<u32>)>,
}

impl<'a> Corridors<'a> {
    pub(super) fn new(map: &'a Map, relevance: &Relevance) -> Self {
        let links: Vec<_> = relevance.effects(map).filter_map(|(_, effect)| effect.link()).collect();
        let goals = map.rooms().filter(|(_, room)| room.goal).map(|(id, _)| id);
        let stocked = map.items().filter(|&(id, _)| relevance.matters(id)).filter_map(|(_, item)| item.room);
        let (mut landmarks, mut numbers) = (Vec::new(), vec![None; map.rooms.len()]);
        for room in goals.chain(stocked).chain(relevance.effects(map).flat_map(|(_, effect)| effect.rooms())) {
            numbers[room.index()].get_or_insert_with(|| {
                landmarks.push(Landmark { room, doors: Vec::new(), corridors: OnceCell::new() });
                landmarks.len() as u32 - 1
            });
        }
        let mut doors = HashSet::new();
        for (a, b) in links {
            if let (Some(door), Some(a), Some(b)) = (map.doorway(a, b), numbers[a.index()], numbers[b.index()])
                && doors.insert(door)
            {
                landmarks[a as usize].doors.push((door, b));
                landmarks[b as usize].doors.push((door, a));
            }
        }
        let scratch = RefCell::new((Flood::new(map.rooms.len()), vec![u32::MAX; map.rooms.len()]));
        Self { map, landmarks, numbers, doors, scratch }
    }

    pub(super) fn is_landmark(&self, room: RoomId) -> bool {
        self.numbers[room.index()].is_some()
    }

    /// Shows `visit` each landmark that can be walked to and its distance, nearest first. A walk ends at a goal.
    pub(super) fn spread(&self, world: &World, from: RoomId, mut visit: impl FnMut(RoomId, u32)) {
        let mut search = Dijkstra::new(self.landmarks.len());
        let first = self.numbers[from.index()].map_or_else(|| self.corridors_from(from), |number| vec![(number, 0)]);
        first.into_iter().for_each(|(number, steps)| search.offer(number as usize, steps));
        while let Some((number, steps)) = search.pop() {
            let Landmark { room, doors, corridors } = &self.landmarks[number];
            visit(*room, steps);
            if self.map[*room].goal {
                continue;
            }
            let open = doors.iter().filter(|&&(door, _)| world.is_open(self.map, door)).map(|&(_, beyond)| (beyond, 1));
            for (next, length) in corridors.get_or_init(|| self.corridors_from(*room)).iter().copied().chain(open) {
                search.offer(next as usize, steps + length);
            }
        }
    }

    /// The corridors to the landmarks that no shortest walk reaches by way of another: shorter ones add up to those.
    fn corridors_from(&self, from: RoomId) -> Vec<Corridor> {
        let ((flood, via_landmark), mut corridors, mut last_direct) = (&mut *self.scratch.borrow_mut(), Vec::new(), 0);
        flood.search([from.index()], 0, |index, steps| {
            // After a whole layer of rooms that are reached by way of a landmark, all that lie beyond are too.
            (steps <= last_direct + 1).then_some(())?;
            let (id, is_direct) = (RoomId(index as u32), via_landmark[index] > steps);
            let (room, number) = (&self.map[id], self.numbers[index].filter(|_| id != from));
            if is_direct {
                last_direct = steps;
                corridors.extend(number.map(|number| (number, steps)));
            }
            let is_door = move |way, to| self.is_landmark(id) && self.doors.contains(&Doorway::new(id, way, to));
            let is_open = move |&(way, to): &_| !room.goal && room.starts_linked(way) && !is_door(way, to);
            let onward = move || room.sides().filter(is_open).map(|(_, to)| to.index());
            if !is_direct || number.is_some() {
                onward().for_each(|to| via_landmark[to] = via_landmark[to].min(steps + 1));
            }
            Some(onward())
        });
        flood.reached().for_each(|room| via_landmark[room] = u32::MAX);
        flood.clear();
        corridors
    }
}
