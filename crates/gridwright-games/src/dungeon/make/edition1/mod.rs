//! The first edition of the maker. It plans on a graph of chambers, builds the plan in rock, and then furnishes what was really built.
//!
//! 1. [`chambers`] divides the floor at its necks.
//! 2. [`scheme`] draws the order of the locks, and [`plan`] lays it on a spanning [`tree`] of the chambers. That gives
//!    zones, each entered by one door.
//! 3. [`rock`] closes every other way between zones, and [`breach`] digs the doorways.
//! 4. [`furnish`] puts down the start, the exit and the keys, and [`ledges`] digs the shortcuts.
//!
//! Looking for doors among the terrain's own bridges was rejected: a cave has few, and they cut off only scraps.
//!
//! Soundness follows from the plan. The zones form a tree; each small key lies just outside its door, so no order of
//! opening runs short; and a ledge only leads to where the player could walk anyway. The solver proves it too.
//!
//! **Frozen for edition 1:** every file of this folder, and the noise. Of the solver it takes only proved answers: whether a level is
//! sound, and the length of a shortest solution. Those searches have no bound, which would make the states stored part
//! of a recipe. They need none, because the plan allows the doors to be opened in hardly more than one order.

mod breach;
mod chambers;
mod furnish;
mod ledges;
mod plan;
mod request;
mod rock;
mod scheme;
mod tree;
mod zone_grid;

use super::{changes, is_on_nodes};
use crate::dungeon::Dungeon;
use chambers::Chambers;
use furnish::Furniture;
use gridwright_core::error::{Error, Result};
use gridwright_core::game::{Furnished, Make, Rules, Site, SiteSource};
use gridwright_core::grid::{BitGrid, Direction, Pos, Random, Regions, Size};
use gridwright_core::search::{Aim, Found, Meter, Solve, Trap};
use gridwright_core::terrain::join_regions;
use plan::Plan;
use request::{Failure, Request, Style};
use zone_grid::ZoneGrid;

/// The tries for one level cover about this many cells in all, within the bounds below.
const CELLS_TO_TRY: u64 = 5_000_000;
const MIN_TRIES: u64 = 16;
const MAX_TRIES: u64 = 6000;
/// A generator's terrain is given up for another after this many tries.
const TRIES_PER_TERRAIN: u32 = 4;
/// If no try before this one has found room for the doors and keys, the passages of later terrains are widened.
const WIDENING_TRY: u32 = 200;

pub(super) fn make(site: &Site) -> Result<Furnished<Dungeon, Direction>> {
    let request = Request::of(site);
    let original = tiles(site, 0)?;
    let mut ground = prepare(site, &original)?;
    request.check_room(&original, ground.floor())?;
    let tries = (CELLS_TO_TRY / original.size().area()).clamp(MIN_TRIES, MAX_TRIES) as u32;
    let (mut closest, mut too_short) = (Failure::Zones, 0);
    for attempt in 0..tries {
        if attempt > 0 && attempt % TRIES_PER_TERRAIN == 0 && !request.on_own_terrain {
            ground = prepare(site, &tiles(site, attempt / TRIES_PER_TERRAIN)?)?;
            if attempt >= WIDENING_TRY && closest <= Failure::Ledges && !is_on_nodes(site) {
                ground.widen();
            }
        }
        let random = &mut site.random("dungeon", attempt);
        let style = Style::new(&request, ground.floor(), attempt, tries, too_short, random);
        match build(ground.clone(), &request, &style, random).and_then(|level| prove(level, &request, site)) {
            Ok((level, solution)) => {
                let changed_cells = if request.on_own_terrain { changes(&original, &level) } else { Vec::new() };
                return Ok(Furnished::new(level, solution, true).with_changed_cells(changed_cells));
            }
            Err(failure) => {
                // After a stop, a failure says nothing about the try.
                site.control.checkpoint()?;
                too_short += u32::from(matches!(failure, Failure::Moves(_)));
                closest = closest.max(failure);
            }
        }
    }
    Err(request.give_up(closest, tries))
}

fn tiles(site: &Site, number: u32) -> Result<BitGrid> {
    // A node and its edges take two tiles each way.
    let max_nodes = Size::new(Dungeon::MAX_SIZE.width / 2, Dungeon::MAX_SIZE.height / 2);
    if is_on_nodes(site) && !site.size.fits(max_nodes) {
        let size = site.size;
        return Err(Error::input(format!("option `size` must be at most {max_nodes} on nodes, not {size}")));
    }
    site.terrain(number)?.into_tiles()
}

/// The terrain as one region, with no floor that touches only at a corner.
fn prepare(site: &Site, walls: &BitGrid) -> Result<ZoneGrid> {
    let mut grid = match site.source {
        SiteSource::Own(_) => {
            let Size { width, height } = walls.size();
            let on_rim = |at: &Pos| at.x == 0 || at.y == 0 || at.x + 1 == width as i32 || at.y + 1 == height as i32;
            let bordered = walls.size().cells().filter(on_rim).all(|at| walls.is_wall(at));
            ZoneGrid::new(
                &join_regions(Regions::of(walls), bordered, site.seed, &site.control.for_subtask())?,
                site.control,
            )
        }
        _ => ZoneGrid::new(walls, site.control),
    };
    grid.open_pinches();
    Ok(grid)
}

fn build(mut grid: ZoneGrid, request: &Request, style: &Style, random: &mut Random) -> Result<Dungeon, Failure> {
    let chambers = Chambers::new(&grid, style, random)?;
    let plan = Plan::best(&chambers, request, style, random, &grid.control).ok_or(Failure::Zones)?;
    grid.checkpoint()?;
    rock::divide(&mut grid, &chambers, &plan, style, random)?;
    let doors = breach::dig_doors(&mut grid, &chambers, &plan)?;
    let start = chambers.open_spot(&grid, plan.first_chamber, 0).ok_or(Failure::Zones)?;
    drop(chambers);
    let mut furniture = Furniture::place(&grid, &plan.scheme, start, doors, style)?;
    ledges::dig(&mut grid, &mut furniture, &plan.scheme, request.ledges, style, random)?;
    Ok(Dungeon::assemble(grid.walls(), furniture.entities(&grid)))
}

fn prove(level: Dungeon, request: &Request, site: &Site) -> Result<(Dungeon, Vec<Direction>), Failure> {
    let meter = Meter::counting(u64::MAX, site.control);
    match level.solve(&level.start(), Aim::Best, &meter) {
        Found::Solution { moves, optimal: true } if moves.len() < request.min_moves => Err(Failure::Moves(moves.len())),
        Found::Solution { moves, optimal: true } if level.find_trap(&meter) == Trap::Absent => Ok((level, moves)),
        _ => Err(Failure::Unsound),
    }
}
