//! The maker. It cuts the terrain into [`zones`], with one way into each, and bars those with [`puzzles`].
//!
//! A puzzle always has a part in the zone that was opened last, so none can be skipped, and the goal is in the last
//! zone of all. Each level is also checked for traps and solved before it is kept.
//!
//! **Frozen for edition 1:** every file of this folder, texts included. Of the solver it takes only proved answers:
//! whether a level is sound, and the length of a shortest solution. Those searches have no bound, which would make the
//! states stored part of a recipe. They need none, because only a few items are ever in play at once.

mod decor;
mod props;
mod puzzles;
mod themes;
mod zones;

use self::zones::Zones;
use super::{Adventure, Move};
use gridwright_core::error::{Error, Result, plural};
use gridwright_core::game::{Furnished, Make, Rules, Site, TerrainUse};
use gridwright_core::grid::{Direction, LinkMap, Pos, Size, largest_region};
use gridwright_core::options::OptionSpec;
use gridwright_core::search::{Aim, Found, Meter, Solve, Trap};

/// How many layouts are tried, on small terrain.
const MAX_TRIES: u64 = 300;
/// Larger terrain gets fewer tries, so that all of them together cover about this many positions.
const POSITIONS_TRIED: u64 = 1_000_000;

const PUZZLES: OptionSpec = OptionSpec::integer("puzzles", 0, 200, "How many puzzles must be solved to reach the goal")
    .defaulting_to(3)
    .usually_up_to(12);
/// An option of `grow` that this game has to refuse.
const DIAGONALS: OptionSpec = OptionSpec::flag("diagonals", "");

impl Make for Adventure {
    const OPTIONS: &'static [OptionSpec] = &[PUZZLES];
    const TERRAINS: &'static [TerrainUse] = &[
        TerrainUse::new("grow", Size::new(7, 6)),
        TerrainUse::new("cave", Size::new(30, 20)),
        TerrainUse::new("halls", Size::new(30, 20)),
    ];
    const MAX_SIZE: Size = Size::new(500, 500);

    fn make(site: &Site) -> Result<Furnished<Self, Move>> {
        if site.settings.flag(&DIAGONALS) {
            return Err(Error::input("option `diagonals` does not apply: rooms link only north, east, south and west"));
        }
        let (puzzles, wanted) = (site.settings.count(&PUZZLES), site.min_moves.unwrap_or(0));
        let tries = (POSITIONS_TRIED / site.size.area()).clamp(5, MAX_TRIES) as u32;
        let (mut max_rooms, mut longest) = (0, None);
        for attempt in 0..tries {
            let terrain = site.terrain(attempt)?.into_links();
            let ground = walkable(&terrain);
            max_rooms = max_rooms.max(ground.node_count());
            if ground.node_count() < rooms_needed(puzzles) {
                continue;
            }
            let zones = Zones::new(ground, puzzles + 1, &mut site.random("zones", attempt), site.control)?;
            let level = furnish(&zones, site, attempt)?;
            let Some(solution) = prove(&level, site)? else { continue };
            if solution.len() >= wanted {
                let is_own = site.is_own_terrain();
                let changed_cells = if is_own { differences(&terrain, &zones.ground) } else { Vec::new() };
                return Ok(Furnished::new(level, solution, true).with_changed_cells(changed_cells));
            }
            longest = longest.max(Some(solution.len()));
        }
        let Some(longest) = longest else {
            return Err(Error::input(format!(
                "option `puzzles` {puzzles} needs at least {} connected rooms, and the terrain has {max_rooms}",
                rooms_needed(puzzles)
            )));
        };
        Err(Error::no_level(format!(
            "no level in {tries} tries needed {}, and the longest needed {longest}; \
             lower option `min-moves`, or raise option `size` or option `puzzles`",
            plural(wanted, "move")
        )))
    }
}

fn rooms_needed(puzzles: usize) -> usize {
    puzzles.max(1) + 1
}

/// The largest part of the terrain that is connected without diagonals.
fn walkable(terrain: &LinkMap) -> LinkMap {
    let copy = |nodes: &[Pos]| {
        let mut map = LinkMap::new(terrain.size());
        for &at in nodes {
            map.add_node(at);
            for way in [Direction::North, Direction::West] {
                map.set_link(at, way, terrain.is_linked(at, way));
            }
        }
        map
    };
    copy(&largest_region(&copy(&Vec::from_iter(terrain.nodes()))))
}

fn furnish(zones: &Zones, site: &Site, attempt: u32) -> Result<Adventure> {
    let mut for_decor = site.random("decor", attempt);
    let mut house = decor::House::new(zones, &mut for_decor, site.control)?;
    puzzles::install(&mut house, zones, &mut site.random("puzzles", attempt))?;
    house.add_ornaments(&mut for_decor)?;
    site.control.checkpoint()?;
    let start = house.room(zones.start());
    Adventure::new(house.map, start)
}

/// A shortest solution, if the level is proved sound.
fn prove(level: &Adventure, site: &Site) -> Result<Option<Vec<Move>>> {
    site.control.checkpoint()?;
    let meter = Meter::counting(u64::MAX, site.control);
    let verdict = (level.find_trap(&meter), level.solve(&level.start(), Aim::Best, &meter));
    site.control.checkpoint()?;
    Ok(if let (Trap::Absent, Found::Solution { moves, optimal: true }) = verdict { Some(moves) } else { None })
}

/// The nodes that were dropped, or that lost an edge.
fn differences(before: &LinkMap, after: &LinkMap) -> Vec<Pos> {
    before.nodes().filter(|&at| !after.has_node(at) || before.link_bits(at) != after.link_bits(at)).collect()
}
