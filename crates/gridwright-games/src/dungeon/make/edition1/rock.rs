//! Closing passages so that they look as if they had never been open.
//!
//! A closed border starts as a seam one cell thick. Rock then grows on it in layers, thick and thin by noise, and is
//! smoothed by the same majority rule that shapes caves, which rounds the corners where it meets the old walls.

use std::cmp::Reverse;

use super::breach::Breach;
use super::chambers::Chambers;
use super::plan::Plan;
use super::request::{Failure, Style};
use super::zone_grid::{ROCK, ZoneGrid};
use crate::dungeon::make::noise;
use gridwright_core::grid::{Direction, DisjointSets, Random, Regions, Run, region_runs};

/// The noise above which each layer grows.
const LAYER_NOISE: [u8; 2] = [50, 135];
const SMOOTHING_STEPS: usize = 2;
/// A pocket of floor that has been cut off is dug out again if it has this many cells, and otherwise filled.
const MIN_POCKET_KEPT: u64 = 8;

/// Leaves each zone as one region that touches no other, not even at a corner.
pub(super) fn divide(
    grid: &mut ZoneGrid,
    chambers: &Chambers,
    plan: &Plan,
    style: &Style,
    random: &mut Random,
) -> Result<(), Failure> {
    for cell in 0..grid.cells.len() {
        grid.cells[cell] = chambers.of(cell).map_or(grid.cells[cell], |chamber| plan.zones[chamber]);
    }
    // The new rock, by the layers that may grow on it.
    let mut seams: [Vec<usize>; 3] = Default::default();
    for (border, _) in chambers.borders.iter().zip(&plan.closed).filter(|(_, closed)| **closed) {
        let layers = (border.width() as usize / 2).min(style.bulk);
        for pair in chambers.crossings(border) {
            if pair.iter().all(|&cell| grid.is_floor(cell)) {
                let cell = pair[usize::from(enclosure(grid, pair[1]) > enclosure(grid, pair[0]))];
                grid.cells[cell] = ROCK;
                seams[layers].push(cell);
            }
        }
    }
    grid.checkpoint()?;
    seams.iter_mut().for_each(|seam| close_pinches(grid, seam));
    let [mut plugs, mut thin, mut thick] = seams;
    if style.bulk > 0 {
        let noise = noise::field(grid.stride, grid.cells.len(), 3, random);
        let layer = |number: usize| {
            let noise = &noise;
            move |grid: &ZoneGrid, cell: usize, way| noise[cell] > LAYER_NOISE[number] && has_room(grid, cell, way)
        };
        grow(grid, &mut thin, layer(0));
        grow(grid, &mut thick, layer(0));
        grow(grid, &mut thick, layer(1));
        thick.append(&mut thin);
        for _ in 0..SMOOTHING_STEPS {
            grow(grid, &mut thick, |grid, cell, _| grid.solid_ring(cell).count_ones() > 4);
        }
    }
    plugs.append(&mut thick);
    reconnect_zones(grid, &plugs, plan.scheme.zones())?;
    let min_percent_kept = 75 - 8 * style.ease as usize - 4 * style.stretch as usize;
    if grid.floor() * 100 < style.floor * min_percent_kept { Err(Failure::Floor) } else { Ok(()) }
}

/// Highest for a cell of a straight corridor, which is the best place for a plug and for a door.
fn enclosure(grid: &ZoneGrid, cell: usize) -> (bool, u32) {
    let ring = grid.solid_ring(cell);
    (matches!(ring & 0b0101_0101, 0b0001_0001 | 0b0100_0100), ring.count_ones())
}

/// Adds rock wherever new rock has left two floor cells touching only at a corner.
fn close_pinches(grid: &mut ZoneGrid, rock: &mut Vec<usize>) {
    let mut next = 0;
    while let Some(&cell) = rock.get(next) {
        next += 1;
        let ring = grid.ring(cell);
        for corner in [1, 3, 5, 7] {
            let pair = [ring[corner - 1], ring[(corner + 1) % 8]];
            if grid.is_solid(ring[corner]) && pair.iter().all(|&beside| grid.is_floor(beside)) {
                let filled = pair[usize::from(!can_fill(grid.solid_ring(pair[0])))];
                grid.cells[filled] = ROCK;
                rock.push(filled);
            }
        }
    }
}

/// Turns to rock the floor beside `rock` that `wanted` picks, where that parts no floor and makes no pinch.
fn grow(grid: &mut ZoneGrid, rock: &mut Vec<usize>, wanted: impl Fn(&ZoneGrid, usize, Direction) -> bool) {
    let beside = rock.iter().flat_map(|&cell| grid.sides(cell).into_iter().zip(Direction::CARDINAL));
    let picked: Vec<_> = beside.filter(|&(cell, way)| grid.is_floor(cell) && wanted(grid, cell, way)).collect();
    for (cell, way) in picked {
        if grid.is_floor(cell) && can_fill(grid.solid_ring(cell)) && wanted(grid, cell, way) {
            grid.cells[cell] = ROCK;
            rock.push(cell);
        }
    }
}

/// Whether the floor on the sides of a cell with this ring stays in one piece, with no pinch, once the cell is rock.
fn can_fill(solid: u8) -> bool {
    let open = !solid;
    let sides = open & 0b0101_0101;
    let pairs = sides & open.rotate_right(2);
    pairs & solid.rotate_right(1) == 0 && sides.count_ones() == pairs.count_ones() + 1
}

/// Whether rock that grows `way` into a cell leaves a passage more than one cell wide before it, or none.
fn has_room(grid: &ZoneGrid, cell: usize, way: Direction) -> bool {
    let ahead = grid.step(cell, way);
    grid.is_solid(ahead) || grid.is_floor(grid.step(ahead, way))
}

/// Joins again the parts of a zone that new rock has parted, and fills what is still cut off from the largest.
fn reconnect_zones(grid: &mut ZoneGrid, new_rock: &[usize], zones: usize) -> Result<(), Failure> {
    grid.checkpoint()?;
    let mut parts = Regions::of(&grid.walls());
    if parts.areas().iter().filter(|&&area| area >= MIN_POCKET_KEPT).count() > zones {
        let mut breaches = Breach::among(grid, new_rock.iter().copied());
        breaches.sort_by_key(Breach::length);
        let mut joined = DisjointSets::new(parts.count());
        for breach in breaches {
            let [a, b] = [breach.top(), breach.foot()].map(|cell| parts.at(grid.pos(cell)).expect("it ends on floor"));
            let (zone, smaller) = (grid.cells[breach.top()], parts.areas()[a].min(parts.areas()[b]));
            let is_wanted = zone == grid.cells[breach.foot()] && smaller >= MIN_POCKET_KEPT;
            if is_wanted && breach.is_intact(grid) && joined.join(a, b) {
                breach.dig(grid, zone);
            }
        }
        parts = Regions::of(&grid.walls());
    }
    grid.checkpoint()?;
    // Each zone keeps its largest part; of equals, the first. A part's zone is that of its first cell.
    let (height, stride) = (grid.size.height, grid.stride);
    let cells = |run: Run| {
        let row = (run.y as usize + 1) * stride + 1;
        row + run.start as usize..row + run.end as usize
    };
    let (mut zone_of, mut largest) = (Vec::new(), vec![None; zones]);
    for (run, part) in (0..height).flat_map(|y| region_runs(&parts, y)) {
        if part == zone_of.len() {
            zone_of.push(usize::from(grid.cells[cells(run).start]));
            largest[zone_of[part]] = largest[zone_of[part]].max(Some((parts.areas()[part], Reverse(part))));
        }
    }
    for (run, part) in (0..height).flat_map(|y| region_runs(&parts, y)) {
        if largest[zone_of[part]].is_some_and(|(_, Reverse(kept))| kept != part) {
            grid.cells[cells(run)].fill(ROCK);
        }
    }
    grid.checkpoint()
}
