//! Edition 2: a field of chambers is changed a little at a time, until it is proved to need all that the dial asks for.
//!
//! **Frozen:** every file of this folder. It uses no search but its own, so the game's solver is free to change.

mod judge;
mod layout;
mod request;
mod search;

use gridwright_core::game::{Furnished, Site};
use gridwright_core::grid::BitGrid;
use gridwright_core::{Error, Result};

use self::judge::{Judge, Verdict};
use self::layout::Layout;
use self::request::Request;
use crate::robots::board::{Board, Tile};
use crate::robots::{Move, Robots};

/// The work for one level, in states stored and cells visited.
const TOTAL_WORK: u64 = 30_000_000;
/// A search that has come within this shortfall was only unlucky, and gets so many times the work.
const NEAR_MISS: u32 = 1;
const NEAR_MISS_FACTOR: u64 = 5;
/// The work spent first on a level that needs a nudge, if one is wanted. They are rare.
const NUDGE_WORK: u64 = 2_500_000;
const MAX_LAYOUTS: u32 = 1000;
/// A layout is given up after this many changes in a row that do not improve it.
const PATIENCE: u32 = 300;
const NUDGE_PATIENCE: u32 = 50;
/// A change that only seems to meet every demand counts as this many.
const FAILED_PROOF_COST: u32 = 30;

pub(super) fn make(site: &Site) -> Result<Furnished<Robots, Move>> {
    let mut request = Request::new(site)?;
    if request.needs_nudge
        && let Some(made) = climb(site, &request, NUDGE_WORK)?
    {
        return Ok(made);
    }
    request.needs_nudge = false;
    climb(site, &request, TOTAL_WORK)?.ok_or_else(|| {
        Error::no_level(
            "no layout that was tried is as hard as asked; lower option `difficulty`, or leave option `size` and the \
             numbers of things to it",
        )
    })
}

/// Hill climbing with restarts. `None` if the work runs out.
fn climb(site: &Site, request: &Request, mut max_work: u64) -> Result<Option<Furnished<Robots, Move>>> {
    let mut judge = Judge { request, control: site.control, work: 0 };
    let patience = if request.needs_nudge { NUDGE_PATIENCE } else { PATIENCE };
    for attempt in 0..MAX_LAYOUTS {
        let (terrain, mut random) = (site.terrain(attempt)?.into_tiles()?, site.random("layout", attempt));
        let Some(mut layout) = Layout::new(Board::new(&terrain), request, &mut random) else { continue };
        let (mut shortfall, mut idle) = (u32::MAX, 0);
        while idle < patience && judge.work < max_work {
            site.control.checkpoint()?;
            idle += 1;
            let Some(next) = layout.varied(request, &mut random) else { continue };
            let Some(verdict) = judge.estimate(&next, shortfall) else {
                layout = if shortfall == u32::MAX { next } else { layout };
                continue;
            };
            if verdict.shortfall <= NEAR_MISS && !request.needs_nudge {
                max_work = NEAR_MISS_FACTOR * TOTAL_WORK;
            }
            if verdict.shortfall == 0 {
                let Some(proved) = judge.prove(&next.level, verdict.destination) else {
                    idle += FAILED_PROOF_COST;
                    continue;
                };
                return Ok(Some(finish(next.level, proved, site.is_own_terrain().then_some(&terrain))));
            }
            idle = if verdict.shortfall < shortfall { 0 } else { idle };
            (layout, shortfall) = (next, verdict.shortfall);
        }
        if judge.work >= max_work {
            break;
        }
    }
    Ok(None)
}

fn finish(mut level: Robots, verdict: Verdict, own: Option<&BitGrid>) -> Furnished<Robots, Move> {
    level.board.set(verdict.destination, Tile::Destination);
    level.period = verdict.period;
    let walls = level.board.walls();
    let changed = walls.size().cells().filter(|&at| own.is_some_and(|own| own.get(at) != walls.get(at))).collect();
    Furnished::new(level, verdict.solution, true).with_changed_cells(changed)
}
