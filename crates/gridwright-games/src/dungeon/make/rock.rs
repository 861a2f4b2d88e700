//! Closing passages so that they look as if they had never been open.
//!
//! A closed border starts as a seam one cell thick. Rock then grows on it in layers, thick and thin by noise, and is
//! smoothed by the same majority rule that shapes caves, which rounds the corners where it meets the old walls.

use std::cmp::Reverse;

use super::breach::Breach;
use super::chambers::Chambers;
use super::noise;
use super::order::{Miss, Style};
use super::plan::Plan;
use super::plot::{Plot, ROCK};
use crate::grid::{Direction, DisjointSets, Random, Regions, Run, region_runs};

/// The noise above which each layer grows.
const LAYER_NOISE: [u8; 2] = [50, 135];
const SMOOTHING_STEPS: usize = 2;
/// A pocket of floor that has been cut off is dug out again if it has this many cells, and otherwise filled.
const POCKET_WORTH_KEEPING: u64 = 8;

/// Leaves each zone as one region that touches no other, not even at a corner.
pub(super) fn divide(
    plot: &mut Plot,
    chambers: &Chambers,
    plan: &Plan,
    style: &Style,
    random: &mut Random,
) -> Result<(), Miss> {
    for cell in 0..plot.cells.len() {
        plot.cells[cell] = chambers.of(cell).map_or(plot.cells[cell], |chamber| plan.zones[chamber]);
    }
    // The new rock, by the layers that may grow on it.
    let mut seams: [Vec<usize>; 3] = Default::default();
    for (border, _) in chambers.borders.iter().zip(&plan.closed).filter(|(_, closed)| **closed) {
        let layers = (border.width() as usize / 2).min(style.bulk);
        for pair in chambers.crossings(border) {
            if pair.iter().all(|&cell| plot.is_floor(cell)) {
                let cell = pair[usize::from(snugness(plot, pair[1]) > snugness(plot, pair[0]))];
                plot.cells[cell] = ROCK;
                seams[layers].push(cell);
            }
        }
    }
    plot.checkpoint()?;
    seams.iter_mut().for_each(|seam| close_pinches(plot, seam));
    let [mut plugs, mut thin, mut thick] = seams;
    if style.bulk > 0 {
        let noise = noise::field(plot, 3, random);
        let layer = |number: usize| {
            let noise = &noise;
            move |plot: &Plot, cell: usize, way| noise[cell] > LAYER_NOISE[number] && has_room(plot, cell, way)
        };
        grow(plot, &mut thin, layer(0));
        grow(plot, &mut thick, layer(0));
        grow(plot, &mut thick, layer(1));
        thick.append(&mut thin);
        for _ in 0..SMOOTHING_STEPS {
            grow(plot, &mut thick, |plot, cell, _| plot.solid_ring(cell).count_ones() > 4);
        }
    }
    plugs.append(&mut thick);
    mend_zones(plot, &plugs, plan.scheme.zones())?;
    let least_kept = 75 - 8 * style.ease as usize - 4 * style.stretch as usize;
    if plot.floor() * 100 < style.floor * least_kept { Err(Miss::Floor) } else { Ok(()) }
}

/// Highest for a cell of a straight corridor, which is the best place for a plug and for a door.
fn snugness(plot: &Plot, cell: usize) -> (bool, u32) {
    let ring = plot.solid_ring(cell);
    (matches!(ring & 0b0101_0101, 0b0001_0001 | 0b0100_0100), ring.count_ones())
}

/// Adds rock wherever new rock has left two floor cells touching only at a corner.
fn close_pinches(plot: &mut Plot, rock: &mut Vec<usize>) {
    let mut next = 0;
    while let Some(&cell) = rock.get(next) {
        next += 1;
        let ring = plot.ring(cell);
        for corner in [1, 3, 5, 7] {
            let pair = [ring[corner - 1], ring[(corner + 1) % 8]];
            if plot.is_solid(ring[corner]) && pair.iter().all(|&beside| plot.is_floor(beside)) {
                let filled = pair[usize::from(!is_dispensable(plot.solid_ring(pair[0])))];
                plot.cells[filled] = ROCK;
                rock.push(filled);
            }
        }
    }
}

/// Turns to rock the floor beside `rock` that `wanted` picks, where that parts no floor and makes no pinch.
fn grow(plot: &mut Plot, rock: &mut Vec<usize>, wanted: impl Fn(&Plot, usize, Direction) -> bool) {
    let beside = rock.iter().flat_map(|&cell| plot.sides(cell).into_iter().zip(Direction::CARDINAL));
    let picked: Vec<_> = beside.filter(|&(cell, way)| plot.is_floor(cell) && wanted(plot, cell, way)).collect();
    for (cell, way) in picked {
        if plot.is_floor(cell) && is_dispensable(plot.solid_ring(cell)) && wanted(plot, cell, way) {
            plot.cells[cell] = ROCK;
            rock.push(cell);
        }
    }
}

/// Whether the floor on the sides of a cell with this ring stays in one piece, with no pinch, once the cell is rock.
fn is_dispensable(solid: u8) -> bool {
    let open = !solid;
    let sides = open & 0b0101_0101;
    let pairs = sides & open.rotate_right(2);
    pairs & solid.rotate_right(1) == 0 && sides.count_ones() == pairs.count_ones() + 1
}

/// Whether rock that grows `way` into a cell leaves a passage more than one cell wide before it, or none.
fn has_room(plot: &Plot, cell: usize, way: Direction) -> bool {
    let ahead = plot.step(cell, way);
    plot.is_solid(ahead) || plot.is_floor(plot.step(ahead, way))
}

/// Joins again the parts of a zone that new rock has parted, and fills what is still cut off from the largest.
fn mend_zones(plot: &mut Plot, new_rock: &[usize], zones: usize) -> Result<(), Miss> {
    plot.checkpoint()?;
    let mut parts = Regions::of(&plot.walls());
    if parts.areas().iter().filter(|&&area| area >= POCKET_WORTH_KEEPING).count() > zones {
        let mut breaches = Breach::among(plot, new_rock.iter().copied());
        breaches.sort_by_key(Breach::length);
        let mut joined = DisjointSets::new(parts.count());
        for breach in breaches {
            let [a, b] = [breach.top(), breach.foot()].map(|cell| parts.at(plot.pos(cell)).expect("it ends on floor"));
            let (zone, smaller) = (plot.cells[breach.top()], parts.areas()[a].min(parts.areas()[b]));
            let is_wanted = zone == plot.cells[breach.foot()] && smaller >= POCKET_WORTH_KEEPING;
            if is_wanted && breach.is_intact(plot) && joined.join(a, b) {
                breach.dig(plot, zone);
            }
        }
        parts = Regions::of(&plot.walls());
    }
    plot.checkpoint()?;
    // Each zone keeps its largest part; of equals, the first. A part's zone is that of its first cell.
    let (height, stride) = (plot.size.height, plot.stride);
    let cells = |run: Run| {
        let row = (run.y as usize + 1) * stride + 1;
        row + run.start as usize..row + run.end as usize
    };
    let (mut zone_of, mut largest) = (Vec::new(), vec![None; zones]);
    for (run, part) in (0..height).flat_map(|y| region_runs(&parts, y)) {
        if part == zone_of.len() {
            zone_of.push(usize::from(plot.cells[cells(run).start]));
            largest[zone_of[part]] = largest[zone_of[part]].max(Some((parts.areas()[part], Reverse(part))));
        }
    }
    for (run, part) in (0..height).flat_map(|y| region_runs(&parts, y)) {
        if largest[zone_of[part]].is_some_and(|(_, Reverse(kept))| kept != part) {
            plot.cells[cells(run)].fill(ROCK);
        }
    }
    plot.checkpoint()
}
