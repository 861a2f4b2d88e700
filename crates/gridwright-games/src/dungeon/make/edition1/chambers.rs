//! The floor divided at its necks, by a watershed.
//!
//! A cell's height is its distance from the rock, plus noise. Cells join their highest neighbour from the top down,
//! and two hills that meet stay apart if both are large enough. So borders fall in the narrowest places, and on open
//! floor they wander with the noise.

use std::ops::Range;

use super::request::{Failure, Style};
use super::zone_grid::{CELLS_PER_CHECK, Zone, ZoneGrid};
use crate::dungeon::make::noise;
use gridwright_core::grid::{DisjointSets, Random, sort_unless_stopped};

const NO_CHAMBER: u32 = u32::MAX;

pub(super) struct Chambers {
    pub(super) list: Vec<Chamber>,
    pub(super) borders: Vec<Border>,
    /// For each cell.
    chamber_of: Vec<u32>,
    heights: Vec<u8>,
    /// The neighbouring cells of different chambers, grouped by border.
    crossings: Vec<[u32; 2]>,
}

pub(super) struct Chamber {
    /// Its highest cell.
    peak: usize,
    pub(super) area: u32,
    pub(super) borders: Vec<usize>,
}

/// All the places where two chambers touch.
pub(super) struct Border {
    pub(super) ends: [usize; 2],
    /// A cell in the middle of the passage.
    pub(super) portal: usize,
    /// About the steps from one peak to the other.
    pub(super) length: u32,
    crossings: Range<usize>,
}

impl Border {
    pub(super) fn width(&self) -> u32 {
        self.crossings.len() as u32
    }

    pub(super) fn beyond(&self, chamber: usize) -> usize {
        self.ends[usize::from(self.ends[0] == chamber)]
    }
}

impl Chambers {
    pub(super) fn new(grid: &ZoneGrid, style: &Style, random: &mut Random) -> Result<Self, Failure> {
        let heights = heights(grid, style.grain, random)?;
        let (chamber_of, list) = watershed(grid, &heights, (style.grain * style.grain / 4) as u32)?;
        let mut chambers = Self { list, borders: Vec::new(), chamber_of, heights, crossings: Vec::new() };
        chambers.find_borders(grid).map(|()| chambers)
    }

    pub(super) fn of(&self, cell: usize) -> Option<usize> {
        Some(self.chamber_of[cell]).filter(|&chamber| chamber != NO_CHAMBER).map(|chamber| chamber as usize)
    }

    pub(super) fn crossings(&self, border: &Border) -> impl Iterator<Item = [usize; 2]> {
        self.crossings[border.crossings.clone()].iter().map(|pair| pair.map(|cell| cell as usize))
    }

    /// The cell of a zone near the middle of a chamber that has the most room round it.
    pub(super) fn open_spot(&self, grid: &ZoneGrid, chamber: usize, zone: Zone) -> Option<usize> {
        let cells = grid.window(self.list[chamber].peak, 3).filter(|&cell| grid.cells[cell] == zone);
        cells.max_by_key(|&cell| {
            (self.of(cell) == Some(chamber), grid.solid_ring(cell).count_zeros(), self.heights[cell])
        })
    }

    fn find_borders(&mut self, grid: &ZoneGrid) -> Result<(), Failure> {
        grid.checkpoint()?;
        let mut touches = Vec::new();
        for (cell, &here) in self.chamber_of.iter().enumerate().filter(|&(_, &here)| here != NO_CHAMBER) {
            for beside in [cell + 1, cell + grid.stride] {
                let there = self.chamber_of[beside];
                if (there != here) & (there != NO_CHAMBER) {
                    touches.push(([here.min(there), here.max(there)], [cell as u32, beside as u32]));
                }
            }
        }
        sort_unless_stopped(&mut touches, &grid.control).map_err(|_| Failure::Stopped)?;
        for group in touches.chunk_by(|a, b| a.0 == b.0) {
            let (ends, first) = (group[0].0.map(|chamber| chamber as usize), self.crossings.len());
            self.crossings.extend(group.iter().map(|(_, cells)| cells));
            let cells = group.iter().map(|(_, cells)| cells[0] as usize);
            let portal = cells.max_by_key(|&cell| self.heights[cell]).expect("a group is never empty");
            let length = ends.iter().map(|&end| grid.span(self.list[end].peak, portal)).sum();
            ends.iter().for_each(|&end| self.list[end].borders.push(self.borders.len()));
            self.borders.push(Border { ends, portal, length, crossings: first..self.crossings.len() });
        }
        grid.checkpoint()
    }
}

/// 0 for rock.
fn heights(grid: &ZoneGrid, grain: usize, random: &mut Random) -> Result<Vec<u8>, Failure> {
    // A chamfer distance: 2 for a straight step and 3 for a diagonal one. Above the cap only the noise makes hills.
    let cap = (grain * 3 / 2 - 1) as u8;
    let mut heights: Vec<u8> = grid.cells.iter().map(|&code| if code == 0 { cap } else { 0 }).collect();
    let stride = grid.stride;
    for _ in 0..2 {
        for first in (stride..heights.len() - stride).step_by(stride) {
            let (above, row) = heights[first - stride..first + stride].split_at_mut(stride);
            let mut left = 0;
            for (height, above) in row[1..].iter_mut().zip(above.windows(3)) {
                left = (*height).min(above[1] + 2).min(above[0].min(above[2]) + 3).min(left + 2);
                *height = left;
            }
        }
        heights.reverse();
        grid.checkpoint()?;
    }
    let (broad, fine) = (
        noise::field(grid.stride, grid.cells.len(), grain + 1, random),
        noise::field(grid.stride, grid.cells.len(), 2, random),
    );
    for ((height, broad), fine) in heights.iter_mut().zip(broad).zip(fine) {
        *height = if *height == 0 { 0 } else { *height * 16 + broad / 6 + fine / 24 };
    }
    grid.checkpoint().map(|()| heights)
}

/// The chamber of each cell, and the chambers. A hill with fewer than `core` cells above its pass is not one.
fn watershed(grid: &ZoneGrid, heights: &[u8], core: u32) -> Result<(Vec<u32>, Vec<Chamber>), Failure> {
    let mut chamber_of = vec![NO_CHAMBER; heights.len()];
    // The height of each cell that has joined a hill, and 0 for the others.
    let (order, mut ranks) = (highest_first(heights), vec![0u8; heights.len()]);
    let (mut merged, mut hills) = (DisjointSets::new(order.len()), Vec::<(usize, u32)>::new());
    for (count, cell) in order.iter().map(|&cell| cell as usize).enumerate() {
        if count % CELLS_PER_CHECK == 0 {
            grid.checkpoint()?;
        }
        let sides = grid.sides(cell);
        // The low bits pick the first of equals, with no branch to mispredict.
        let best = (0..4).map(|way| usize::from(ranks[sides[way]]) << 2 | (3 - way)).fold(0, usize::max);
        ranks[cell] = heights[cell];
        if best >> 2 == 0 {
            chamber_of[cell] = hills.len() as u32;
            hills.push((cell, 1));
            continue;
        }
        let mut own = merged.find(chamber_of[sides[3 - (best & 3)]] as usize);
        hills[own].1 += 1;
        for hill in sides.map(|beside| chamber_of[beside]) {
            if std::hint::select_unpredictable(hill == NO_CHAMBER, own, hill as usize) == own {
                continue;
            }
            let other = merged.find(hill as usize);
            if other != own && hills[own].1.min(hills[other].1) < core {
                let (a, b) = (hills[own], hills[other]);
                merged.join(own, other);
                own = merged.find(own);
                hills[own] = (if heights[a.0] >= heights[b.0] { a.0 } else { b.0 }, a.1 + b.1);
            }
        }
        chamber_of[cell] = own as u32;
    }
    // Numbered by their first hills, so that nothing depends on which hill stands for a set.
    let (mut chambers, mut numbers) = (Vec::new(), vec![NO_CHAMBER; hills.len()]);
    for hill in 0..hills.len() {
        let root = merged.find(hill);
        if numbers[root] == NO_CHAMBER {
            numbers[root] = chambers.len() as u32;
            chambers.push(Chamber { peak: hills[root].0, area: hills[root].1, borders: Vec::new() });
        }
        numbers[hill] = numbers[root];
    }
    chamber_of.iter_mut().for_each(|hill| *hill = numbers.get(*hill as usize).copied().unwrap_or(NO_CHAMBER));
    Ok((chamber_of, chambers))
}

/// The floor cells, by a counting sort.
fn highest_first(heights: &[u8]) -> Vec<u32> {
    let mut starts = [0usize; 256];
    heights.iter().for_each(|&height| starts[usize::from(height)] += 1);
    let mut total = 0;
    for start in starts.iter_mut().rev() {
        total += std::mem::replace(start, total);
    }
    let (floor, mut order) = (starts[0], vec![0; heights.len()]);
    for (cell, &height) in (0..).zip(heights) {
        order[starts[usize::from(height)]] = cell;
        starts[usize::from(height)] += 1;
    }
    order.truncate(floor);
    order
}
