//! The maker. It plans on a graph of chambers, builds the plan in rock, and then furnishes what was really built.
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
//! opening runs short; and a ledge only leads to where the player could walk anyway. The solver still has the last word.
//!
//! **Frozen for edition 1:** every file of this folder. Of the solver it takes only proved answers: whether a level is
//! sound, and the length of a shortest solution. Those searches have no bound, which would make the states stored part
//! of a recipe. They need none, because the plan allows the doors to be opened in hardly more than one order.

mod breach;
mod chambers;
mod furnish;
mod ledges;
mod noise;
mod order;
mod plan;
mod plot;
mod rock;
mod scheme;
mod tree;

use super::Dungeon;
use crate::error::{Error, Result};
use crate::game::{Furnished, Make, Rules, Site, SiteSource, TerrainUse};
use crate::grid::{BitGrid, Direction, Pos, Random, Regions, Size};
use crate::options::OptionSpec;
use crate::search::{Aim, Found, Meter, Solve, Trap};
use crate::terrain::{Terrain, join_regions};
use chambers::Chambers;
use furnish::Furniture;
use order::{Miss, Order, Style};
use plan::Plan;
use plot::Plot;

/// The tries for one level cover about this many cells in all, within the bounds below.
const CELLS_TO_TRY: u64 = 5_000_000;
const MIN_TRIES: u64 = 16;
const MAX_TRIES: u64 = 6000;
/// A generator's terrain is given up for another after this many tries.
const TRIES_PER_TERRAIN: u32 = 4;
/// If no try before this one has found room for the doors and keys, the passages of later terrains are widened.
const WIDENING_TRY: u32 = 200;

impl Make for Dungeon {
    const OPTIONS: &'static [OptionSpec] = &[order::LOCKS, order::SMALL_KEYS, order::LEDGES];
    const TERRAINS: &'static [TerrainUse] = &[
        TerrainUse { name: "cave", default_size: Size::new(80, 50), flags: &[] },
        TerrainUse { name: "halls", default_size: Size::new(80, 50), flags: &[] },
        TerrainUse { name: "grow", default_size: Size::new(30, 20), flags: &[] },
    ];
    const MAX_SIZE: Size = Size::new(4096, 4096);

    fn make(site: &Site) -> Result<Furnished<Self, Direction>> {
        let order = Order::of(site);
        let original = tiles(site, 0)?;
        let mut ground = prepare(site, &original)?;
        order.check_room(&original, ground.floor())?;
        let tries = (CELLS_TO_TRY / original.size().area()).clamp(MIN_TRIES, MAX_TRIES) as u32;
        let (mut closest, mut too_short) = (Miss::Zones, 0);
        for attempt in 0..tries {
            if attempt > 0 && attempt % TRIES_PER_TERRAIN == 0 && !order.on_own_terrain {
                ground = prepare(site, &tiles(site, attempt / TRIES_PER_TERRAIN)?)?;
                if attempt >= WIDENING_TRY && closest <= Miss::Ledges && !is_on_nodes(site) {
                    ground.widen();
                }
            }
            let random = &mut site.random("dungeon", attempt);
            let style = Style::new(&order, ground.floor(), attempt, tries, too_short, random);
            match build(ground.clone(), &order, &style, random).and_then(|level| prove(level, &order, site)) {
                Ok((level, solution)) => {
                    let changed_cells = if order.on_own_terrain { changes(&original, &level) } else { Vec::new() };
                    return Ok(Furnished { level, solution, optimal: true, changed_cells });
                }
                Err(miss) => {
                    // After a stop, a failure says nothing about the try.
                    site.control.checkpoint()?;
                    too_short += u32::from(matches!(miss, Miss::Moves(_)));
                    closest = closest.max(miss);
                }
            }
        }
        Err(order.give_up(closest, tries))
    }
}

fn is_on_nodes(site: &Site) -> bool {
    match site.source {
        SiteSource::Own(terrain) => matches!(terrain, Terrain::Links(_)),
        SiteSource::Generated(kind) => kind.name == "grow",
        SiteSource::Field => false,
    }
}

fn tiles(site: &Site, number: u32) -> Result<BitGrid> {
    // A node and its edges take two tiles each way.
    let most_nodes = Size::new(Dungeon::MAX_SIZE.width / 2, Dungeon::MAX_SIZE.height / 2);
    if is_on_nodes(site) && !site.size.fits(most_nodes) {
        let size = site.size;
        return Err(Error::input(format!("--size must be at most {most_nodes} for a dungeon on nodes, not {size}")));
    }
    site.terrain(number)?.into_tiles()
}

/// The terrain as one region, with no floor that touches only at a corner.
fn prepare(site: &Site, walls: &BitGrid) -> Result<Plot> {
    let mut plot = match site.source {
        SiteSource::Own(_) => {
            let Size { width, height } = walls.size();
            let on_rim = |at: &Pos| at.x == 0 || at.y == 0 || at.x + 1 == width as i32 || at.y + 1 == height as i32;
            let bordered = walls.size().cells().filter(on_rim).all(|at| walls.is_wall(at));
            Plot::new(
                &join_regions(Regions::of(walls), bordered, site.seed, &site.control.for_subtask())?,
                site.control,
            )
        }
        _ => Plot::new(walls, site.control),
    };
    plot.open_pinches();
    Ok(plot)
}

fn build(mut plot: Plot, order: &Order, style: &Style, random: &mut Random) -> Result<Dungeon, Miss> {
    let chambers = Chambers::new(&plot, style, random)?;
    let plan = Plan::best(&chambers, order, style, random, &plot.control).ok_or(Miss::Zones)?;
    plot.checkpoint()?;
    rock::divide(&mut plot, &chambers, &plan, style, random)?;
    let doors = breach::dig_doors(&mut plot, &chambers, &plan)?;
    let start = chambers.open_spot(&plot, plan.first_chamber, 0).ok_or(Miss::Zones)?;
    drop(chambers);
    let mut furniture = Furniture::place(&plot, &plan.scheme, start, doors, style)?;
    ledges::dig(&mut plot, &mut furniture, &plan.scheme, order.ledges, style, random)?;
    Ok(Dungeon::assemble(plot.walls(), furniture.entities(&plot)))
}

fn prove(level: Dungeon, order: &Order, site: &Site) -> Result<(Dungeon, Vec<Direction>), Miss> {
    let meter = Meter::counting(u64::MAX, site.control);
    match level.solve(&level.start(), Aim::Best, &meter) {
        Found::Solution { moves, optimal: true } if moves.len() < order.min_moves => Err(Miss::Moves(moves.len())),
        Found::Solution { moves, optimal: true } if level.find_trap(&meter) == Trap::Absent => Ok((level, moves)),
        _ => Err(Miss::Unsound),
    }
}

fn changes(original: &BitGrid, level: &Dungeon) -> Vec<Pos> {
    original.size().cells().filter(|&at| original.is_wall(at) != (level.tile(at) == super::Tile::Wall)).collect()
}
