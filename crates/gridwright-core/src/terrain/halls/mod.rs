//! Rooms joined by corridors. Seeds depend on every draw in this folder, so its results never change.
//!
//! The map is divided into exactly one plot for each room, so nothing is placed by trial and rooms cannot overlap.
//! A corridor stays within the two plots that it joins, and stops at the first floor that it meets in each. So it
//! never cuts through a third room, and the only loops are the ones asked for.

mod plots;
mod room;
#[cfg(test)]
mod tests;

use plots::{Border, Rect};

use super::{check_percent, check_size};
use crate::grid::{BitGrid, DisjointSets, Pos, Random, Size, shuffle_unless_stopped, sort_unless_stopped};
use crate::{Control, Error, Result};

const MAX_SIZE: Size = Size::new(1_000_000, 1_000_000);
const MAX_CELLS: u64 = 1 << 28;

/// Rooms of varied size and shape, joined by corridors. The result is always bordered and connected.
///
/// ```
/// # use gridwright_core as gridwright;
/// use gridwright::{Control, grid::Regions, terrain::Halls};
///
/// let walls = Halls::new(80, 50).rooms(12).loops(25.0).seed(1).generate(&Control::new())?;
/// assert_eq!(Regions::of(&walls).count(), 1);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Halls {
    size: Size,
    seed: i64,
    rooms: Option<usize>,
    loops: f64,
}

impl Halls {
    pub(super) const LOOPS: f64 = 15.0;
    pub(super) const MAX_ROOMS: usize = 4_000_000;

    /// Halls with seed 0. Settings are checked when they are made.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: Size::new(width, height), seed: 0, rooms: None, loops: Self::LOOPS }
    }

    /// Sets the seed.
    pub fn seed(self, seed: i64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of rooms. The default is 3, and one more for every 240 cells, as far as they fit.
    pub fn rooms(self, rooms: usize) -> Self {
        Self { rooms: Some(rooms), ..self }
    }

    /// Sets the percentage of neighbouring rooms that get a corridor though they need none. The default is 15.
    pub fn loops(self, percent: f64) -> Self {
        Self { loops: percent, ..self }
    }

    /// Makes the halls. A set bit is a wall.
    pub fn generate(&self, control: &Control) -> Result<BitGrid> {
        let (lattice, count) = self.check()?;
        let mut plots = Vec::with_capacity(count);
        plots::divide(lattice, count, &mut Random::new(self.seed, "halls plots"), &mut plots);
        control.begin(2 * count as u64);
        let (mut walls, mut rooms) = (BitGrid::filled(self.size), Vec::with_capacity(count));
        let mut random = Random::new(self.seed, "halls rooms");
        for &plot in &plots {
            let room = room::place(plot, &mut random);
            room::carve(room, &mut random, &mut walls, control)?;
            rooms.push(room);
            control.advance(1);
        }
        let mut random = Random::new(self.seed, "halls corridors");
        for Border { plots: pair, axis } in self.choose_borders(&plots, &rooms, &mut random, control)? {
            control.checkpoint()?;
            dig_corridor(pair.map(|index| plots[index]), pair.map(|index| rooms[index]), axis, &mut random, &mut walls);
            control.advance(1);
        }
        Ok(walls)
    }

    /// The whole lattice, and the number of rooms.
    fn check(&self) -> Result<(Rect, usize)> {
        let Self { size, rooms, loops, .. } = *self;
        if size.width < 3 || size.height < 3 {
            return Err(Error::input(format!(
                "option `size` must be at least 3x3 for halls, which have a border; not {size}"
            )));
        }
        check_size(size, MAX_SIZE, MAX_CELLS, "halls")?;
        check_percent("loops", loops)?;
        let lattice = Rect { low: [0, 0], high: [size.width, size.height].map(|side| (side as i32 - 1) / 2) };
        let max = lattice.capacity().min(Self::MAX_ROOMS);
        match rooms.unwrap_or((3 + size.area() as usize / 240).min(max)) {
            count if (1..=max).contains(&count) => Ok((lattice, count)),
            count => Err(Error::input(format!("option `rooms` must be from 1 to {max} in {size}, not {count}"))),
        }
    }

    /// A spanning tree that favours short corridors, and then the loops.
    fn choose_borders(
        &self,
        plots: &[Rect],
        rooms: &[Rect],
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<Border>> {
        let borders = plots::borders(plots, control)?;
        // A lone border draws no number.
        let mut cost = |border: &Border| {
            let [a, b] = border.plots.map(|index| rooms[index]);
            let gap = |axis: usize| (a.low[axis].max(b.low[axis]) - a.high[axis].min(b.high[axis]) + 1).max(0);
            let length = gap(border.axis) + 3 * gap(1 - border.axis) + 2;
            if borders.len() > 1 { length * random.between(16, 48) } else { 0 }
        };
        let costs =
            borders.iter().zip(0u32..).map(|(border, index)| control.checkpoint().map(|()| (cost(border), index)));
        let mut by_cost = costs.collect::<Result<Vec<_>>>()?;
        sort_unless_stopped(&mut by_cost, control)?;
        let (mut joined, mut chosen, mut spare) = (DisjointSets::new(plots.len()), Vec::new(), Vec::new());
        for border in by_cost.into_iter().map(|(_, index)| borders[index as usize]) {
            control.checkpoint()?;
            let Border { plots: [a, b], axis } = border;
            if joined.join(a, b) {
                chosen.push(border);
            } else {
                spare.push((rooms[a].shared(rooms[b], 1 - axis).is_some(), border));
            }
        }
        shuffle_unless_stopped(&mut spare, random, control)?;
        // Rooms that face each other come first: the way between the others tends to run beside another corridor.
        let ranked =
            [true, false].into_iter().flat_map(|wanted| spare.iter().filter(move |(faces, _)| *faces == wanted));
        let loops = (spare.len() as f64 * self.loops / 100.0).ceil() as usize;
        chosen.extend(ranked.take(loops).map(|&(_, border)| border));
        Ok(chosen)
    }
}

/// Opens a room of a random shape. Its corner and its sides are in pairs of cells, counted from inside the border.
pub fn carve_room(
    corner: [i32; 2],
    sides: [i32; 2],
    random: &mut Random,
    walls: &mut BitGrid,
    control: &Control,
) -> Result<()> {
    room::carve(Rect { low: corner, high: [0, 1].map(|axis| corner[axis] + sides[axis]) }, random, walls, control)
}

/// Opens a gate between two plots, in line with their rooms where it can be, and digs from it to each room.
fn dig_corridor(plots: [Rect; 2], rooms: [Rect; 2], axis: usize, random: &mut Random, walls: &mut BitGrid) {
    let along = 1 - axis;
    let (first, last) = plots[0].shared(plots[1], along).expect("the plots of a border share a side");
    let [a, b] = rooms.map(|room| room::middle(room)[along]);
    let (low, high) = match rooms[0].shared(rooms[1], along) {
        Some((low, high)) if high - low >= 2 => (low + 1, high - 1),
        shared => shared.unwrap_or((a.min(b), a.max(b))),
    };
    let mut gate = [random.between(low, high).clamp(first, last); 2];
    gate[axis] = plots[1].low[axis];
    let mut before = gate;
    before[axis] -= 1;
    for (start, room) in [(before, rooms[0]), (gate, rooms[1])] {
        dig_to_room(start, room::middle(room), axis, walls);
    }
    walls.set(between(before, gate), false);
}

/// Digs along `axis` until level with the goal, and then turns toward it.
fn dig_to_room(mut at: [i32; 2], goal: [i32; 2], axis: usize, walls: &mut BitGrid) {
    while walls.is_wall(between(at, at)) {
        let (axis, mut next) = (if at[axis] == goal[axis] { 1 - axis } else { axis }, at);
        next[axis] += (goal[axis] - at[axis]).signum();
        walls.set(between(at, at), false);
        walls.set(between(at, next), false);
        at = next;
    }
}

/// The cell halfway between two lattice points.
fn between(a: [i32; 2], b: [i32; 2]) -> Pos {
    Pos::new(a[0] + b[0] + 1, a[1] + b[1] + 1)
}
