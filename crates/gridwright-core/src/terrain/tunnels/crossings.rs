//! The minimum spanning tree of a cave's regions, by the walls that lie between them.
//!
//! Every pair of runs in different regions is a possible crossing. They are in a strict order, so there is exactly one
//! tree, however it is found. Borůvka's method finds it: in each round, every group of joined regions takes its best
//! crossing to another. The group with the largest region, which is usually nearly all of the floor, never looks and
//! is only found, so the work follows the pockets and not the map. A flood outward from every region would need a
//! label for each cell.

use crate::grid::{DisjointSets, Pos, Random, Regions, Run, mix64};
use crate::{Control, Error, Result};

/// The most runs outside the largest region. Each takes some tens of bytes.
const MAX_POCKET_RUNS: usize = 20_000_000;
/// How far the first round looks. A round that joins few groups doubles it for the next.
const FIRST_REACH: u32 = 4;

/// A way through the rock between two runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Crossing {
    /// The steps between the runs' nearest cells.
    pub(super) length: u32,
    /// Tells this pair of runs from all others, and orders crossings of one length with no favoured side.
    pub(super) name: u64,
    /// In reading order.
    pub(super) runs: [Run; 2],
}

impl Crossing {
    /// A nearest pair of cells.
    pub(super) fn ends(&self, random: &mut Random) -> (Pos, Pos) {
        let [a, b] = self.runs;
        let x = match (a.start.max(b.start), a.end.min(b.end)) {
            (start, end) if start < end => start + random.below((end - start) as usize) as u32,
            (start, _) => start,
        };
        let cell = |run: Run| Pos::new(x.clamp(run.start, run.end - 1) as i32, run.y as i32);
        (cell(a), cell(b))
    }
}

/// A run outside the main group.
struct Pocket {
    run: Run,
    number: u32,
    /// No other group is this near or nearer. Groups only merge, so that stays true.
    clear: u32,
}

/// A group's best crossing so far.
#[derive(Clone, Copy)]
struct Best {
    length: u32,
    name: u64,
    /// The row and the number of each run.
    runs: Option<[(u32, u32); 2]>,
}

pub(super) fn shortest(regions: &Regions, control: &Control) -> Result<Vec<Crossing>> {
    let Some(main) = regions.largest() else { return Ok(Vec::new()) };
    let mut pockets = pockets(regions, main, control)?;
    let mut sets = DisjointSets::new(regions.count());
    let mut groups: Vec<u32> = (0..regions.count() as u32).collect();
    let (mut crossings, mut bests) = (Vec::with_capacity(regions.count()), Vec::new());
    let size = regions.walls().size();
    let mut reach = FIRST_REACH;
    while !pockets.is_empty() {
        let joined_before = crossings.len();
        bests.clear();
        bests.resize(regions.count(), Best { length: reach, name: u64::MAX, runs: None });
        for pockets in pockets.chunks_mut(1024) {
            control.checkpoint()?;
            look_round(regions, &groups, pockets, &mut bests);
        }
        for best in &bests {
            let Some(mut runs) = best.runs else { continue };
            control.checkpoint()?;
            if sets.join(regions.label(runs[0].1 as usize), regions.label(runs[1].1 as usize)) {
                runs.sort();
                let runs = runs.map(|(y, number)| regions.run(y, number as usize));
                crossings.push(Crossing { length: best.length, name: best.name, runs });
            }
        }
        groups.iter_mut().for_each(|group| *group = sets.find(*group as usize) as u32);
        control.checkpoint()?;
        pockets.retain(|pocket| groups[regions.label(pocket.number as usize)] != groups[main]);
        if 4 * (crossings.len() - joined_before) < regions.count() - joined_before {
            reach = (reach * 2).min(size.width + size.height);
        }
    }
    Ok(crossings)
}

fn pockets(regions: &Regions, main: usize, control: &Control) -> Result<Vec<Pocket>> {
    let count = regions.count_runs_outside(main);
    if count > MAX_POCKET_RUNS {
        return Err(Error::input(format!(
            "this cave is too broken up for option `connect` tunnel: {count} stretches of floor lie outside its \
             largest region, and the limit is {MAX_POCKET_RUNS}; \
             lower option `size` or option `fill`, or use option `connect` keep"
        )));
    }
    let mut pockets = Vec::with_capacity(count);
    for y in 0..regions.walls().size().height {
        control.checkpoint()?;
        pockets.extend(regions.runs_outside(y, main).map(|(run, number)| Pocket {
            run,
            number: number as u32,
            clear: 1,
        }));
    }
    Ok(pockets)
}

/// Improves each group's best crossing with those from `pockets`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn look_round(regions: &Regions, groups: &[u32], pockets: &mut [Pocket], bests: &mut [Best]) {
    let size = regions.walls().size();
    for pocket in pockets {
        let (run, group) = (pocket.run, groups[regions.label(pocket.number as usize)]);
        let best = &mut bests[group as usize];
        if pocket.clear >= best.length {
            continue;
        }
        let mut nearest = u32::MAX;
        // Rows are taken nearest first, above and below by turns, since each find narrows the search.
        for turn in 0u32.. {
            let rise = turn.div_ceil(2);
            if rise > best.length || rise >= size.height {
                break;
            }
            let y = if turn % 2 == 0 { run.y + rise } else { run.y.wrapping_sub(rise) };
            if y >= size.height {
                continue;
            }
            let aside = best.length - rise;
            let (first, last) = (run.start.saturating_sub(aside), (run.end - 1 + aside).min(size.width - 1));
            for number in regions.runs_touching(y, first, last) {
                if groups[regions.label(number)] == group {
                    continue;
                }
                let other = regions.run(y, number);
                let length = rise + (run.start.max(other.start) + 1).saturating_sub(run.end.min(other.end));
                let name = name(pocket.number, number as u32);
                nearest = nearest.min(length);
                if (length, name) <= (best.length, best.name) {
                    *best = Best { length, name, runs: Some([(run.y, pocket.number), (y, number as u32)]) };
                }
            }
        }
        pocket.clear = best.length.min(nearest - 1);
    }
}

#[inline]
pub(super) fn name(a: u32, b: u32) -> u64 {
    mix64(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
}
