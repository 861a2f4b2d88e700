//! The connected regions of floor.
//!
//! Labels belong to runs, the stretches of floor in a row, because a cave has about fourteen cells to a run. Where a
//! run lies is never stored: runs are numbered in reading order, and the number of the one at a cell is a count of the
//! run starts before it, which one stored total for each word makes a matter of a few instructions.
//! A 4096x4096 cave takes 18 ms, where a [`Flood`](super::Flood) of each region took 280 ms.

use std::ops::Range;

use multiversion::multiversion;

use super::{BitGrid, Pos};
use crate::{Control, Result};

/// The 4-connected regions of a grid's floor (its clear bits), numbered from 0 as they are met in reading order.
///
/// ```
/// # use gridwright_core as gridwright;
/// use gridwright::grid::{BitGrid, Pos, Regions, Size};
///
/// let regions = Regions::of(&BitGrid::from_fn(Size::new(6, 2), |at| at.x == 2));
/// assert_eq!(regions.areas(), [4, 6]);
/// assert_eq!(regions.at(Pos::new(5, 1)), regions.largest());
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    walls: BitGrid,
    /// For each word of the grid, and for the end, the number of runs that start before it.
    runs_before: Vec<u32>,
    /// The region of each run.
    labels: Vec<u32>,
    areas: Vec<u64>,
}

/// The floor of row `y` from column `start` up to but not including `end`, with wall or the outside at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Run {
    pub y: u32,
    pub start: u32,
    pub end: u32,
}

impl Regions {
    /// Finds the regions.
    ///
    /// # Panics
    ///
    /// If the rows hold 2^32 or more separate stretches of floor, which takes a grid of over four billion cells.
    pub fn of(walls: &BitGrid) -> Self {
        Self::new(walls.clone(), &Control::new()).expect("nothing stops a new control")
    }

    pub(crate) fn new(walls: BitGrid, control: &Control) -> Result<Self> {
        let runs_before = count_runs(&walls);
        let mut labels = link_runs(&walls, &runs_before, control)?;
        // A parent comes before its child, so it has its label by the time that the child asks.
        let mut count = 0;
        for run in 0..labels.len() {
            let parent = labels[run] as usize;
            labels[run] = if parent == run { count } else { labels[parent] };
            count += u32::from(parent == run);
        }
        let areas = measure(&walls, &labels, count as usize, control)?;
        Ok(Self { walls, runs_before, labels, areas })
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.areas.len()
    }

    /// The number of cells in each region.
    pub fn areas(&self) -> &[u64] {
        &self.areas
    }

    /// The region of a cell, or `None` for a wall or the outside.
    #[inline]
    pub fn at(&self, at: Pos) -> Option<usize> {
        (!self.walls.is_wall(at)).then(|| self.label(self.runs_through(at.y as u32, at.x as u32) - 1))
    }

    /// The region with the most cells; of equals, the first. `None` if there is no floor.
    pub fn largest(&self) -> Option<usize> {
        (0..self.count()).rev().max_by_key(|&region| self.areas[region])
    }

    pub(crate) fn walls(&self) -> &BitGrid {
        &self.walls
    }

    pub(crate) fn into_walls(self) -> BitGrid {
        self.walls
    }

    /// The grid with all but the largest region filled in.
    pub(crate) fn into_largest(mut self, control: &Control) -> Result<BitGrid> {
        let Some(largest) = self.largest() else { return Ok(self.walls) };
        let mut filled = Vec::new();
        for y in 0..self.walls.size().height {
            control.checkpoint()?;
            filled.extend(self.runs_outside(y, largest).map(|(run, _)| run));
            filled.drain(..).for_each(|run| self.walls.set_span(y, run.start..run.end, true));
        }
        Ok(self.walls)
    }

    /// The region of the run with this number.
    #[inline]
    pub(crate) fn label(&self, number: usize) -> usize {
        self.labels[number] as usize
    }

    /// How many runs are not in `region`.
    pub(crate) fn count_runs_outside(&self, region: usize) -> usize {
        self.labels.iter().filter(|&&label| label as usize != region).count()
    }

    /// The runs of a row that are not in `region`, each with its number.
    pub(crate) fn runs_outside(&self, y: u32, region: usize) -> impl Iterator<Item = (Run, usize)> {
        let stride = self.walls.stride();
        let (first, end) = (self.runs_before[y as usize * stride], self.runs_before[(y as usize + 1) * stride]);
        let labels = self.labels[first as usize..end as usize].iter().zip(first as usize..);
        let others = labels.filter(move |(label, _)| **label as usize != region);
        others.map(move |(_, number)| (self.run(y, number), number))
    }

    /// The numbers of the runs that have a cell in row `y` from column `first` to column `last`, both inside.
    #[inline]
    pub(crate) fn runs_touching(&self, y: u32, first: u32, last: u32) -> Range<usize> {
        let starts_on_floor = self.walls.row(y)[first as usize / 64] >> (first % 64) & 1 == 0;
        self.runs_through(y, first) - usize::from(starts_on_floor)..self.runs_through(y, last)
    }

    /// Where the run with this number, which is in row `y`, lies.
    pub(crate) fn run(&self, y: u32, number: usize) -> Run {
        let totals = &self.runs_before[y as usize * self.walls.stride()..][..self.walls.stride()];
        let index = totals.partition_point(|&before| before as usize <= number) - 1;
        let starts = (totals[index] as usize..number).fold(self.starts(y, index), |starts, _| starts & (starts - 1));
        let start = index as u32 * 64 + starts.trailing_zeros();
        Run { y, start, end: self.walls.next_in_row(y, start, true) }
    }

    /// How many runs start at this cell or before it in reading order.
    #[inline]
    fn runs_through(&self, y: u32, x: u32) -> usize {
        let index = x as usize / 64;
        let in_word = (self.starts(y, index) << (63 - x % 64)).count_ones();
        (self.runs_before[y as usize * self.walls.stride() + index] + in_word) as usize
    }

    /// The first cells of runs in a word. The padding may count as one more.
    #[inline]
    fn starts(&self, y: u32, index: usize) -> u64 {
        let row = self.walls.row(y);
        first_bits(!row[index], if index == 0 { 0 } else { !row[index - 1] })
    }
}

/// The runs of row `y`, each with its region.
pub fn region_runs(regions: &Regions, y: u32) -> impl Iterator<Item = (Run, usize)> {
    regions.runs_outside(y, usize::MAX).map(|(run, number)| (run, regions.label(number)))
}

/// The lowest bit of each stretch of set bits in `word`, which carries on from the word `before`.
#[inline(always)]
fn first_bits(word: u64, before: u64) -> u64 {
    word & !(word << 1 | before >> 63)
}

/// Puts a row into `floor` with a set bit for each floor cell.
#[inline(always)]
fn load_floor(walls: &BitGrid, y: u32, floor: &mut [u64]) {
    floor.iter_mut().zip(walls.row(y)).for_each(|(floor, walls)| *floor = !walls);
    if let Some(last) = floor.last_mut() {
        *last &= !BitGrid::padding(walls.size().width);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn count_runs(walls: &BitGrid) -> Vec<u32> {
    let mut runs_before = Vec::with_capacity(walls.stride() * walls.size().height as usize + 1);
    let (mut floor, mut total) = (vec![0; walls.stride()], 0u64);
    for y in 0..walls.size().height {
        load_floor(walls, y, &mut floor);
        let mut before = 0;
        runs_before.extend(floor.iter().map(|&word| {
            let so_far = total as u32;
            total += u64::from(first_bits(word, before).count_ones());
            before = word;
            so_far
        }));
    }
    runs_before.push(u32::try_from(total).expect("a grid has fewer than 2^32 runs"));
    runs_before
}

/// A forest with a tree for each region, as the parent of each run. No parent comes after its child.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn link_runs(walls: &BitGrid, runs_before: &[u32], control: &Control) -> Result<Vec<u32>> {
    control.checkpoint()?;
    let stride = walls.stride();
    let mut parents: Vec<u32> = (0..runs_before[runs_before.len() - 1]).collect();
    let (mut upper, mut lower) = (vec![0; stride], vec![0; stride]);
    for y in 0..walls.size().height {
        control.checkpoint()?;
        std::mem::swap(&mut upper, &mut lower);
        load_floor(walls, y, &mut lower);
        let upper_totals = &runs_before[y.saturating_sub(1) as usize * stride..][..stride];
        let lower_totals = &runs_before[y as usize * stride..][..stride];
        let (mut above_before, mut here_before) = (0, 0);
        for index in 0..stride {
            let (above, here) = (upper[index], lower[index]);
            let (above_starts, here_starts) = (first_bits(above, above_before), first_bits(here, here_before));
            let runs_at = |contacts: u64| {
                let through = contacts ^ (contacts - 1);
                let upper_run = upper_totals[index] + (above_starts & through).count_ones() - 1;
                (upper_run as usize, (lower_totals[index] + (here_starts & through).count_ones() - 1) as usize)
            };
            // One bit for each pair of runs that touch. A run's first contact needs no search for roots, and a carry
            // sent from the run's start along its cells under wall stops exactly there.
            let contacts = first_bits(above & here, above_before & here_before);
            let mut first = (here & !above).wrapping_add(here_starts) & contacts;
            let mut further = contacts & !first;
            while first != 0 {
                let (upper_run, lower_run) = runs_at(first);
                parents[lower_run] = parents[upper_run];
                first &= first - 1;
            }
            while further != 0 {
                let (upper_run, lower_run) = runs_at(further);
                let (a, b) = (root(&mut parents, upper_run), root(&mut parents, lower_run));
                parents[a.max(b)] = a.min(b) as u32;
                further &= further - 1;
            }
            (above_before, here_before) = (above, here);
        }
    }
    Ok(parents)
}

#[inline(always)]
fn root(parents: &mut [u32], run: usize) -> usize {
    let mut at = parents[parents[run] as usize] as usize;
    while parents[at] as usize != at {
        parents[at] = parents[parents[at] as usize];
        at = parents[at] as usize;
    }
    parents[run] = at as u32;
    at
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn measure(walls: &BitGrid, labels: &[u32], count: usize, control: &Control) -> Result<Vec<u64>> {
    let (mut areas, mut floor, mut next_run) = (vec![0; count], vec![0; walls.stride()], 0);
    for y in 0..walls.size().height {
        control.checkpoint()?;
        load_floor(walls, y, &mut floor);
        let mut before = 0;
        for &word in &floor {
            // A run that carries on from the word before is met a second time.
            next_run -= (word & before >> 63) as usize;
            let mut rest = word;
            while rest != 0 {
                let later = rest & (rest | (rest - 1)).wrapping_add(1);
                areas[labels[next_run] as usize] += u64::from((rest ^ later).count_ones());
                (rest, next_run) = (later, next_run + 1);
            }
            before = word;
        }
    }
    Ok(areas)
}
