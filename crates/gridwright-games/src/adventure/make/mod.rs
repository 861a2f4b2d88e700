//! The makers. Each cuts the terrain into [`zones`], with one way into each, and bars those with puzzles. A level is
//! checked for traps and solved before it is kept.
//!
//! **Frozen:** every file of this folder, texts included. Of the solver it takes only proved answers: whether a level
//! is sound, and the length of a shortest solution. Those searches have no bound, which would make the states stored
//! part of a recipe. They need none, because only a few items are ever in play at once.

mod deck;
mod edition1;
mod edition2;
mod zones;

use self::zones::Zones;
use super::{Adventure, Move};
use gridwright_core::error::{Error, Result, plural};
use gridwright_core::game::{Furnished, Make, Rules, Site, TerrainUse};
use gridwright_core::grid::{Direction, LinkMap, Pos, Size, largest_region};
use gridwright_core::options::{DIFFICULTY, OptionSpec};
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
    const NEWEST_EDITION: u32 = 2;
    const OPTIONS: &'static [OptionSpec] = &[DIFFICULTY, PUZZLES];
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
        let outline = (site.edition >= 2).then(|| edition2::Outline::new(site.settings)).transpose()?;
        let puzzles = outline.map_or(site.settings.count(&PUZZLES), |outline| outline.puzzles);
        let rooms_needed = outline.map_or(puzzles.max(1) + 1, edition2::Outline::rooms_needed);
        let wanted = site.min_moves.unwrap_or(0);
        let tries = (POSITIONS_TRIED / site.size.area()).clamp(5, MAX_TRIES) as u32;
        let (mut max_rooms, mut longest) = (0, None);
        for attempt in 0..tries {
            let terrain = site.terrain(attempt)?.into_links();
            let ground = walkable(&terrain);
            max_rooms = max_rooms.max(ground.node_count());
            if ground.node_count() < rooms_needed {
                continue;
            }
            let gates = outline.map_or(puzzles, edition2::Outline::gates);
            let zones = Zones::new(ground, gates + 1, &mut site.random("zones", attempt), site.control)?;
            let story = match outline {
                None => Some((edition1::furnish(&zones, site, attempt)?, None)),
                Some(outline) => {
                    edition2::furnish(outline, &zones, site, attempt)?.map(|(it, title)| (it, Some(title)))
                }
            };
            let Some((level, title)) = story else { continue };
            let Some(solution) = prove(&level, site)? else { continue };
            if solution.len() >= wanted {
                let is_own = site.is_own_terrain();
                let changed_cells = if is_own { differences(&terrain, &zones.ground) } else { Vec::new() };
                return Ok(Furnished::new(level, solution, true).with_changed_cells(changed_cells).with_name(title));
            }
            longest = longest.max(Some(solution.len()));
        }
        if max_rooms < rooms_needed {
            let option = match outline {
                Some(outline) if !site.settings.has(&PUZZLES) => format!("`difficulty` {}", outline.difficulty),
                _ => format!("`puzzles` {puzzles}"),
            };
            return Err(Error::input(format!(
                "option {option} needs at least {rooms_needed} connected rooms, and the terrain has {max_rooms}"
            )));
        }
        let Some(longest) = longest else {
            return Err(Error::no_level(format!("no story was found in {tries} tries; try another option `seed`")));
        };
        Err(Error::no_level(format!(
            "no level in {tries} tries needed {}, and the longest needed {longest}; \
             lower option `min-moves`, or raise option `size` or option `puzzles`",
            plural(wanted, "move")
        )))
    }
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
