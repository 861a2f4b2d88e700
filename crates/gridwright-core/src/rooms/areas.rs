//! Dividing the floor by its shape: open places, the corridors between them, and the obstacles in the way.
//!
//! The dungeon maker keeps its markers out of the doorways that this finds, so those recipes depend on it.

use hashbrown::HashMap;

use super::{Landmark, NONE, Sort};
use crate::grid::{BitGrid, Pos, Size};
use crate::{Control, Result};

/// An island of wall with at most this many cells is a pillar, which stands in a room and does not divide it.
const MAX_PILLAR: usize = 9;
/// A dead end of at most this many cells is a nook of its room.
const MAX_NOOK: usize = 6;
/// A passage of at most this many cells is a mere doorway.
const MAX_DOORWAY: usize = 2;

/// The numbering of the cells of all floors, each below the last, with wall between them and round them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sheet {
    pub(super) stride: usize,
    /// The first row and the size of each floor.
    floors: Vec<(usize, Size)>,
    rows: usize,
}

impl Sheet {
    pub(super) fn new(floors: &[&BitGrid]) -> Self {
        let stride = floors.iter().map(|walls| walls.size().width as usize).max().unwrap_or(0) + 2;
        let mut sheet = Self { stride, floors: Vec::new(), rows: 1 };
        for walls in floors {
            sheet.floors.push((sheet.rows, walls.size()));
            sheet.rows += walls.size().height as usize + 1;
        }
        sheet
    }

    /// Its cells without the wall that it adds.
    pub(super) fn area(&self) -> u64 {
        (self.stride - 2) as u64 * (self.rows - 1 - self.floors.len()) as u64
    }

    pub(super) fn find(&self, floor: usize, at: Pos) -> Option<usize> {
        let &(top, size) = self.floors.get(floor)?;
        size.contains(at).then(|| (top + at.y as usize) * self.stride + at.x as usize + 1)
    }

    pub(super) fn locate(&self, cell: usize) -> (usize, Pos) {
        let (row, column) = (cell / self.stride, cell % self.stride);
        let floor = self.floors.partition_point(|&(top, _)| top <= row) - 1;
        (floor, Pos::new(column as i32 - 1, (row - self.floors[floor].0) as i32))
    }

    /// The four sides first.
    pub(super) fn around(&self, cell: usize) -> [usize; 8] {
        let (above, below) = (cell - self.stride, cell + self.stride);
        [above, cell + 1, below, cell - 1, above - 1, above + 1, below - 1, below + 1]
    }

    /// Lists the cells that are joined to `first` by `ways` neighbours. `take` must accept a cell only once.
    pub(super) fn gather(
        &self,
        first: usize,
        ways: usize,
        cells: &mut Vec<usize>,
        mut take: impl FnMut(usize) -> bool,
    ) {
        cells.clear();
        cells.extend(take(first).then_some(first));
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            cells.extend(self.around(cell).into_iter().take(ways).filter(|&beside| take(beside)));
            next += 1;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Area<'a> {
    Open,
    Corridor,
    /// Like things that touch: a wide door, or a lake.
    Things(&'a Sort),
}

/// Each area is joined side by side.
pub(super) struct Areas<'a> {
    pub(super) list: Vec<Area<'a>>,
    /// The area of each cell that is not wall.
    pub(super) labels: Vec<u32>,
}

impl<'a> Areas<'a> {
    pub(super) fn new(sheet: &Sheet, floors: &[&BitGrid], marks: &'a [Landmark], control: &Control) -> Result<Self> {
        let (count, mut cells) = (sheet.stride * sheet.rows, Vec::new());
        let (mut is_open, mut is_rock) = (vec![false; count], vec![false; count]);
        for (floor, walls) in floors.iter().enumerate() {
            for (at, cell) in walls.size().cells().filter_map(|at| Some((at, sheet.find(floor, at)?))) {
                (is_open[cell], is_rock[cell]) = (!walls.is_wall(at), walls.is_wall(at));
            }
        }
        let placed = || marks.iter().filter_map(|mark| Some((sheet.find(mark.floor, mark.at)?, &mark.sort)));
        let mut things = HashMap::<_, _>::from_iter(
            placed().filter(|(_, sort)| matches!(sort, Sort::Solid | Sort::Obstacle { .. })),
        );
        for (cell, _) in placed().filter(|(_, sort)| matches!(sort, Sort::Start | Sort::Exit | Sort::Stairs { .. })) {
            things.remove(&cell);
        }
        things.keys().for_each(|&cell| (is_open[cell], is_rock[cell]) = (false, true));

        let mut places = open_places(sheet, &clearance(sheet, &is_open, &is_rock));
        control.checkpoint()?;
        places.iter_mut().zip(&is_open).filter(|(_, is_open)| !**is_open).for_each(|(place, _)| *place = NONE);
        let mut is_left = is_open.clone();
        for first in 0..count {
            let is_narrow = |cell: usize| places[cell] == NONE && std::mem::take(&mut is_left[cell]);
            sheet.gather(first, 4, &mut cells, is_narrow);
            let beside = || cells.iter().flat_map(|&cell| sheet.around(cell).into_iter().take(4));
            let Some(place) = beside().map(|cell| places[cell]).find(|&place| place != NONE) else { continue };
            let leads_on = |cell: usize| ![NONE, place].contains(&places[cell]) || things.contains_key(&cell);
            if cells.len() <= MAX_DOORWAY || (cells.len() <= MAX_NOOK && !beside().any(leads_on)) {
                cells.iter().for_each(|&cell| places[cell] = place);
            }
        }

        let (mut list, mut labels) = (Vec::new(), vec![NONE; count]);
        for first in 0..count {
            let area = match is_open[first] {
                _ if labels[first] != NONE => continue,
                true if places[first] == NONE => Area::Corridor,
                true => Area::Open,
                false => match things.get(&first) {
                    Some(sort) => Area::Things(sort),
                    None => continue,
                },
            };
            sheet.gather(first, 4, &mut cells, |cell| {
                let is_like = match area {
                    Area::Things(sort) => things.get(&cell) == Some(&sort),
                    _ => is_open[cell] && places[cell] == places[first],
                };
                is_like && labels[cell] == NONE && std::mem::replace(&mut labels[cell], list.len() as u32) == NONE
            });
            list.push(area);
        }
        Ok(Self { list, labels })
    }
}

/// How many king's moves each cell is from wall, up to 3, as if the pillars were not there.
fn clearance(sheet: &Sheet, is_open: &[bool], is_rock: &[bool]) -> Vec<u8> {
    let (mut is_left, mut cells) = (is_rock.to_vec(), Vec::new());
    let mut clear = Vec::from_iter(is_open.iter().map(|&is_open| u8::from(is_open)));
    for first in 0..clear.len() {
        sheet.gather(first, 8, &mut cells, |cell| std::mem::take(&mut is_left[cell]));
        let is_inland = |&cell: &usize| sheet.around(cell).iter().all(|&beside| is_open[beside] || is_rock[beside]);
        if cells.len() <= MAX_PILLAR && cells.iter().all(is_inland) {
            cells.iter().for_each(|&cell| clear[cell] = 1);
        }
    }
    for level in 1..3 {
        for cell in 0..clear.len() {
            if clear[cell] == level && sheet.around(cell).iter().all(|&beside| clear[beside] >= level) {
                clear[cell] += 1;
            }
        }
    }
    clear
}

/// Numbers the open places. Those that hold a 5x5 square grow until they meet in a neck, and then those of 3x3 count.
fn open_places(sheet: &Sheet, clear: &[u8]) -> Vec<u32> {
    let (mut places, mut count, mut cells) = (vec![NONE; clear.len()], 0, Vec::new());
    for level in [3, 2] {
        for first in (0..clear.len()).filter(|&first| clear[first] == level) {
            let take = |cell: usize| {
                clear[cell] == level && places[cell] == NONE && std::mem::replace(&mut places[cell], count) == NONE
            };
            sheet.gather(first, 8, &mut cells, take);
            count += u32::from(!cells.is_empty());
        }
        let (mut queue, mut next) = (Vec::from_iter((0..clear.len()).filter(|&cell| places[cell] != NONE)), 0);
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for beside in sheet.around(cell).into_iter().filter(|&beside| clear[beside] == level - 1) {
                if places[beside] == NONE {
                    places[beside] = places[cell];
                    // A place ends one cell beyond its last 3x3 square.
                    queue.extend((level == 3).then_some(beside));
                }
            }
        }
    }
    places
}
