//! Walking distances between *landmarks*: the rooms where something can happen, and the ends of links that can change.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::super::room::Doorway;
use super::super::state::World;
use super::super::{Map, RoomId};
use super::stakes::Stakes;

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
    /// For each room, what the walk in progress knows of it. Between walks all are `None`.
    reached: RefCell<Vec<Option<Reached>>>,
}

#[derive(Clone, Copy)]
struct Reached {
    steps: u32,
    /// Whether a shortest way here passes a landmark, so that shorter corridors add up to this one.
    is_indirect: bool,
}

impl<'a> Corridors<'a> {
    pub(super) fn new(map: &'a Map, stakes: &Stakes) -> Self {
        let links: Vec<_> = stakes.effects(map).filter_map(|(_, effect)| effect.link()).collect();
        let goals = map.rooms().filter(|(_, room)| room.goal).map(|(id, _)| id);
        let stocked = map.items().filter(|&(id, _)| stakes.matters(id)).filter_map(|(_, item)| item.room);
        let (mut landmarks, mut numbers) = (Vec::new(), vec![None; map.rooms.len()]);
        for room in goals.chain(stocked).chain(stakes.effects(map).flat_map(|(_, effect)| effect.rooms())) {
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
        Self { map, landmarks, numbers, doors, reached: RefCell::new(vec![None; map.rooms.len()]) }
    }

    pub(super) fn is_landmark(&self, room: RoomId) -> bool {
        self.numbers[room.index()].is_some()
    }

    /// Shows `visit` each landmark that can be walked to and its distance, nearest first. A walk ends at a goal.
    pub(super) fn spread(&self, world: &World, from: RoomId, mut visit: impl FnMut(RoomId, u32)) {
        let mut best = vec![u32::MAX; self.landmarks.len()];
        let mut queue = BinaryHeap::new();
        let first = self.numbers[from.index()].map_or_else(|| self.corridors_from(from), |number| vec![(number, 0)]);
        for (number, steps) in first {
            best[number as usize] = steps;
            queue.push(Reverse((steps, number)));
        }
        while let Some(Reverse((steps, number))) = queue.pop() {
            let Landmark { room, doors, corridors } = &self.landmarks[number as usize];
            if steps > best[number as usize] {
                continue;
            }
            visit(*room, steps);
            if self.map[*room].goal {
                continue;
            }
            let open = doors.iter().filter(|&&(door, _)| world.is_open(self.map, door)).map(|&(_, beyond)| (beyond, 1));
            for (next, length) in corridors.get_or_init(|| self.corridors_from(*room)).iter().copied().chain(open) {
                if steps + length < best[next as usize] {
                    best[next as usize] = steps + length;
                    queue.push(Reverse((steps + length, next)));
                }
            }
        }
    }

    fn corridors_from(&self, from: RoomId) -> Vec<Corridor> {
        let mut reached = self.reached.borrow_mut();
        let (mut queue, mut next, mut direct, mut corridors) = (vec![from], 0, 1, Vec::new());
        reached[from.index()] = Some(Reached { steps: 0, is_indirect: false });
        // Once every room in the queue is indirect, so is all that lies beyond.
        while direct > 0
            && let Some(Reached { steps, is_indirect }) = reached[queue[next].index()]
        {
            let (id, room) = (queue[next], &self.map[queue[next]]);
            let number = self.numbers[id.index()].filter(|_| id != from);
            (next, direct) = (next + 1, direct - usize::from(!is_indirect));
            corridors.extend(number.filter(|_| !is_indirect).map(|number| (number, steps)));
            let beyond = Reached { steps: steps + 1, is_indirect: is_indirect || number.is_some() };
            let is_door = |way, to| self.is_landmark(id) && self.doors.contains(&Doorway::new(id, way, to));
            for (_, to) in room.sides().filter(|&(way, to)| !room.goal && room.starts_linked(way) && !is_door(way, to))
            {
                match &mut reached[to.index()] {
                    slot @ None => {
                        *slot = Some(beyond);
                        queue.push(to);
                        direct += usize::from(!beyond.is_indirect);
                    }
                    Some(known) if known.steps == beyond.steps && beyond.is_indirect && !known.is_indirect => {
                        known.is_indirect = true;
                        direct -= 1;
                    }
                    Some(_) => {}
                }
            }
        }
        queue.iter().for_each(|room| reached[room.index()] = None);
        corridors
    }
}
