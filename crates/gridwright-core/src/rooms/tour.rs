//! The order in which a player first gets to the areas, which numbers the rooms and gives their depths and zones.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::areas::{Area, Areas, Sheet};
use super::{Doorway, Landmark, NONE, Sort};
use crate::grid::{Direction, DisjointSets};

/// Two cells of different areas that are side by side, or joined by stairs.
struct Contact<'a> {
    cells: [usize; 2],
    /// The name and the stage of the stairs.
    stairs: Option<(&'a str, u32)>,
}

pub(super) struct Tour<'a> {
    /// The room of each area. Things belong to the room from which they are first met.
    pub(super) room_of: Vec<u32>,
    /// The depth and the zone of each room.
    pub(super) rooms: Vec<(Option<usize>, usize)>,
    contacts: Vec<Contact<'a>>,
}

fn contacts<'a>(sheet: &Sheet, labels: &[u32], marks: &'a [Landmark]) -> Vec<Contact<'a>> {
    let floor = (0..labels.len()).filter(|&cell| labels[cell] != NONE);
    let beside = floor.flat_map(|cell| [[cell, cell + 1], [cell, cell + sheet.stride]]);
    let stairs = marks.iter().filter_map(|mark| {
        let Sort::Stairs { name, stage, to: (floor, at) } = &mark.sort else { return None };
        let cells = [sheet.find(mark.floor, mark.at)?, sheet.find(*floor, *at)?];
        Some(Contact { cells, stairs: Some((name, *stage)) })
    });
    let all = beside.map(|cells| Contact { cells, stairs: None }).chain(stairs);
    all.filter(|Contact { cells: [one, other], .. }| ![NONE, labels[*one]].contains(&labels[*other])).collect()
}

impl<'a> Tour<'a> {
    pub(super) fn new(sheet: &Sheet, areas: &Areas, marks: &'a [Landmark]) -> Self {
        let (Areas { list, labels }, contacts) = (areas, contacts(sheet, &areas.labels, marks));
        let is_room = |area: usize| !matches!(list[area], Area::Things(_));
        let (mut onward, mut zones) = (vec![Vec::new(); list.len()], DisjointSets::new(list.len()));
        for &Contact { cells, stairs } in &contacts {
            let [one, other] = cells.map(|cell| labels[cell] as usize);
            if let Some((_, stage)) = stairs {
                onward[one].push((other, stage));
                continue;
            } else if is_room(one) && is_room(other) {
                zones.join(one, other);
            }
            let way = if cells[1] == cells[0] + 1 { Direction::East } else { Direction::South };
            for (from, to, way) in [(one, other, way), (other, one, way.opposite())] {
                let stage = |area: usize| match list[area] {
                    Area::Things(Sort::Obstacle { way: Some(only), .. }) if *only != way => None,
                    Area::Things(Sort::Obstacle { stage, .. }) => Some(*stage),
                    Area::Things(_) if area == from => None,
                    _ => Some(0),
                };
                onward[from].extend(stage(from).and(stage(to)).map(|stage| (to, stage)));
            }
        }

        let start = marks.iter().find(|mark| mark.sort == Sort::Start).and_then(|it| sheet.find(it.floor, it.at));
        let (rooms, things): (Vec<_>, Vec<_>) = (0..list.len()).partition(|&area| is_room(area));
        let sources = start.map(|cell| labels[cell] as usize).into_iter().chain(rooms).chain(things);
        let (mut room_of, mut rooms, mut zone_numbers) = (vec![NONE; list.len()], Vec::new(), BTreeMap::new());
        for (index, source) in sources.enumerate() {
            let mut queue = BinaryHeap::from([Reverse((0, 0, source, NONE))]);
            while let Some(Reverse((stage, depth, area, before))) = queue.pop() {
                if room_of[area] != NONE {
                    continue;
                }
                room_of[area] = before;
                if is_room(area) || before == NONE {
                    let next = zone_numbers.len();
                    room_of[area] = rooms.len() as u32;
                    rooms.push(((index == 0).then_some(depth), *zone_numbers.entry(zones.find(area)).or_insert(next)));
                }
                let step = |&(to, opens): &(usize, u32)| {
                    Reverse((stage.max(opens), depth + usize::from(is_room(to)), to, room_of[area]))
                };
                queue.extend(onward[area].iter().filter(|(to, _)| room_of[*to] == NONE).map(step));
            }
        }
        Self { room_of, rooms, contacts }
    }

    /// Whether each room is a corridor.
    pub(super) fn corridors(&self, areas: &Areas) -> Vec<bool> {
        let mut is_corridor = vec![false; self.rooms.len()];
        for (area, &room) in areas.list.iter().zip(&self.room_of) {
            is_corridor[room as usize] |= *area == Area::Corridor;
        }
        is_corridor
    }

    pub(super) fn doorways(&self, sheet: &Sheet, Areas { list, labels }: &Areas) -> Vec<Doorway> {
        let (mut openings, mut flights) = (BTreeMap::<_, BTreeSet<usize>>::new(), BTreeSet::new());
        for &Contact { mut cells, stairs } in &self.contacts {
            let (area, room) =
                (|cell: usize| list[labels[cell] as usize], |cell: usize| self.room_of[labels[cell] as usize]);
            let mut rooms = cells.map(|cell| room(cell) as usize);
            rooms.sort_unstable();
            // Stairs down and the stairs back up are one doorway.
            let is_known = stairs.is_some() && !flights.insert([cells[0].min(cells[1]), cells[0].max(cells[1])]);
            if rooms[0] == rooms[1] || is_known || cells.map(area).contains(&Area::Things(&Sort::Solid)) {
                continue;
            } else if stairs.is_none() {
                cells.sort_by_key(|&cell| {
                    (!matches!(area(cell), Area::Things(_)), area(cell) == Area::Open, room(cell))
                });
            }
            let thing = match area(cells[0]) {
                Area::Things(Sort::Obstacle { name, .. }) => Some(name.as_str()),
                _ => stairs.map(|(name, _)| name),
            };
            openings.entry((rooms, thing)).or_default().insert(cells[0]);
        }
        let (mut doorways, mut cells) = (Vec::new(), Vec::new());
        for ((rooms, thing), mut left) in openings {
            while let Some(&first) = left.first() {
                sheet.gather(first, 8, &mut cells, |cell| left.remove(&cell));
                cells.sort_unstable();
                let (floor, cells) = (sheet.locate(first).0, cells.iter().map(|&cell| sheet.locate(cell).1).collect());
                doorways.push(Doorway { rooms, floor, cells, thing: thing.map(str::to_owned) });
            }
        }
        doorways
    }
}
