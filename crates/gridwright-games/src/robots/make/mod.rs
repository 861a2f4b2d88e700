//! The makers. Edition 2 has a folder of its own. Edition 1 is here: scatter a world, and keep it if a search wins it as asked.
//!
//! The first try is the seed's own unfiltered world, the one that trials use. Later tries are also arranged, since
//! chance alone seldom meets a high `min-moves`, a short period or `auto-wins` on a large map.
//!
//! **Frozen for edition 1:** every file of this folder but `edition2`, and the order in which `shortest_path` breaks ties.

mod arrange;
pub(super) mod edition1;
mod edition2;
mod scatter;

pub(crate) use scatter::Worlds;

use self::edition1::Effort;
use super::level::{DEFAULT_LIVES, MAX_LIVES, MAX_PERIOD, MAX_ROBOTS, MAX_SIZE};
use super::{Move, Robots};
use gridwright_core::game::{Furnished, Make, Rules, Site, Status, TerrainUse};
use gridwright_core::grid::Size;
use gridwright_core::options::{DIFFICULTY, OptionSpec};
use gridwright_core::search::{Aim, Budget, Found, Meter};
use gridwright_core::{Control, Error, Result};

const MAX_THINGS: i64 = MAX_SIZE.area() as i64;
const ROBOTS: OptionSpec =
    OptionSpec::integer("robots", 1, MAX_ROBOTS as i64, "How many robots").defaulting_to(3).usually_up_to(14);
const OBSTACLES: OptionSpec =
    OptionSpec::integer("obstacles", 0, MAX_THINGS, "How many obstacles; by default 15% of a field, else none")
        .usually_up_to(200);
const HOLES: OptionSpec =
    OptionSpec::integer("holes", 0, MAX_THINGS, "How many holes; by default 5% of the floor").usually_up_to(100);
const SAVERS: OptionSpec =
    OptionSpec::integer("savers", 0, MAX_THINGS, "How many life savers; by default 2% of the floor").usually_up_to(50);
const LIVES: OptionSpec = OptionSpec::integer("lives", 1, MAX_LIVES as i64, "Each robot's lives at the start")
    .defaulting_to(DEFAULT_LIVES as i64)
    .usually_up_to(9);
const PERIOD: OptionSpec =
    OptionSpec::integer("period", 1, MAX_PERIOD as i64, "The most iterations; by default width times height")
        .usually_up_to(1000);
const AUTO_WINS: OptionSpec = OptionSpec::flag("auto-wins", "Make only levels that auto mode wins too");

/// How many cells a slow pass handles between checkpoints.
const CELLS_PER_CHECK: usize = 1 << 18;
const MAX_TRIES: u32 = 2000;
/// The work for one proof, and for all tries together, in robot steps and cells visited.
const PROOF_WORK: u64 = 40_000_000;
const TOTAL_WORK: u64 = 4 * PROOF_WORK;
/// A large map gets this much more work for each cell, so that it can be walked at all.
const WORK_PER_CELL: u64 = 24;
/// The work runs out long before this on all but the largest maps.
const PROOF_BYTES: u64 = 1 << 30;

impl Make for Robots {
    const NEWEST_EDITION: u32 = 2;
    const OPTIONS: &'static [OptionSpec] = &[DIFFICULTY, ROBOTS, OBSTACLES, HOLES, SAVERS, LIVES, PERIOD, AUTO_WINS];
    const TERRAINS: &'static [TerrainUse] = &[
        TerrainUse::new("field", Size::new(15, 15)).with_dial_sizes(Size::new(7, 6), Size::new(13, 9)),
        TerrainUse::new("cave", Size::new(40, 25)).with_dial_sizes(Size::new(14, 10), Size::new(20, 13)),
        TerrainUse::new("halls", Size::new(40, 25)).with_dial_sizes(Size::new(18, 12), Size::new(24, 15)),
    ];
    const MAX_SIZE: Size = MAX_SIZE;

    fn make(site: &Site) -> Result<Furnished<Self, Move>> {
        if site.edition == 2 {
            return edition2::make(site);
        }
        let (worlds, auto_wins) = (Worlds::new(site)?, site.settings.flag(&AUTO_WINS));
        let min_moves = site.min_moves.unwrap_or(0);
        worlds.check_reach(min_moves)?;
        let (mut work, mut unproved) = (0, None);
        for attempt in 0..MAX_TRIES {
            if work > TOTAL_WORK + 4 * WORK_PER_CELL * site.size.area() {
                break;
            }
            let Some(mut world) = worlds.scatter(site, attempt)? else { continue };
            work += site.size.area();
            if attempt > 0 {
                let random = site.random("arrange", attempt);
                arrange::arrange(&mut world, min_moves as u32, auto_wins, random, &mut work, site.control)?;
            }
            let mut auto = None;
            if auto_wins {
                let end = world.level.simulate(site.control)?;
                work += u64::from(end.iterations) * end.team.len() as u64;
                if end.status != Status::Won {
                    continue;
                }
                auto = Some(vec![Move::Go; end.iterations as usize]);
            }
            let (solution, optimal) = match (world.level.plan(site.control, &mut work), auto) {
                (Found::Solution { moves, optimal }, _) => (moves, optimal),
                (_, Some(moves)) => (moves, false),
                _ => continue,
            };
            site.control.checkpoint()?;
            let is_own = site.is_own_terrain();
            let mut changed_cells: Vec<_> =
                world.obstacles.iter().filter(|_| is_own).map(|&cell| world.level.board.pos(cell)).collect();
            changed_cells.sort();
            let made = Furnished::new(world.level, solution, optimal).with_changed_cells(changed_cells);
            if optimal && made.solution.len() >= min_moves {
                return Ok(made);
            }
            if !optimal
                && unproved.is_none()
                && (min_moves <= 1 || made.level.needs_at_least(min_moves, site.control, &mut work))
            {
                unproved = Some(made);
            }
        }
        site.control.checkpoint()?;
        unproved.ok_or_else(|| {
            let advice = match (min_moves > 1, auto_wins) {
                (true, _) => "lower option `min-moves`, or raise option `size` or option `obstacles`",
                (false, true) => "raise option `period`, or lower option `obstacles` or option `holes`",
                (false, false) => "raise option `size`, or lower option `obstacles`, option `holes` or option `robots`",
            };
            Error::no_level(format!("no world that was tried can be won as asked; {advice}"))
        })
    }
}

impl Robots {
    /// The best solution that a counted search finds, the same on every machine. Adds what it took to `work`.
    pub(crate) fn plan(&self, control: &Control, work: &mut u64) -> Found<Move> {
        let meter = Meter::new(&Budget::UNLIMITED.with_memory(PROOF_BYTES), control);
        let effort = Effort::new(&meter, PROOF_WORK + WORK_PER_CELL * self.size().area());
        let found = edition1::solve(self, &self.start(), Aim::Best, &effort);
        *work += effort.spent();
        found
    }

    /// Whether it is proved that no win takes fewer than `moves`, which is at least 2.
    fn needs_at_least(&self, moves: usize, control: &Control, work: &mut u64) -> bool {
        Self { period: moves as u32 - 1, ..self.clone() }.plan(control, work) == Found::Unsolvable
    }
}
