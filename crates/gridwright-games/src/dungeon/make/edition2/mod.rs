//! The second edition of the maker. It plans a mission first, and then builds it in the terrain.
//!
//! 1. [`mission`] draws the zones of a floor, and the gate into each.
//! 2. [`chambers`] makes the terrain as rooms, and [`links`] finds which are neighbours.
//! 3. [`plan`] lays the mission on the rooms, along a [`spine`] from the start to the exit.
//! 4. [`works`] builds that: [`seams`] between zones, [`passages`], blocks' [`tracks`] and [`lakes`].
//! 5. [`furnish`], [`markers`] and [`scenery`] put down the things, and [`world`] joins the floors and proves them.
//!
//! Soundness follows from the plan: no gate ever closes again, and no way back leads anywhere new. The proof is still
//! made, since the user's own rooms may hold anything.
//!
//! **Frozen for edition 2:** every file of this folder, the noise, and for markers how core divides
//! a map into rooms. Of the solver it takes only proved answers.

mod board;
mod chambers;
mod failure;
mod furnish;
mod lakes;
mod legend;
mod links;
mod markers;
mod mission;
mod options;
mod passages;
mod plan;
mod scenery;
mod seams;
mod spine;
mod tracks;
mod tree;
mod works;
mod world;

use gridwright_core::error::{Error, Problems, Result};
use gridwright_core::game::{Draft, Furnished, Site, Thing};
use gridwright_core::grid::{Direction, Random};

use crate::dungeon::art::has;
use crate::dungeon::{Dungeon, Tile, draft};
use board::TAKEN;
use chambers::{Layout, Origin};
use failure::Failure;
use furnish::Furnisher;
use legend::Legend;
use links::Links;
use mission::{Mission, Stock};
pub(super) use options::OPTIONS;
use options::Request;
use plan::Planner;
use works::Builder;
use world::Floor;

/// The failed tries for one level cover about this many cells in all, within the bounds below.
const CELLS_TO_TRY: u64 = 2_000_000;
const MIN_TRIES: u64 = 40;
const MAX_TRIES: u64 = 2000;
/// After each so many failures of one floor, its mission is eased.
const TRIES_PER_EASE: usize = 8;
/// If so many sound levels are all shorter than was hoped, the longest is taken.
const MAX_CANDIDATES: usize = 5;

/// The floors so far, and what they have used up.
#[derive(Clone)]
struct Supplies {
    stock: Stock,
    legend: Legend,
}

pub(super) fn make(site: &Site) -> Result<Furnished<Dungeon, Direction>> {
    let request = Request::of(site)?;
    check(site, &request)?;
    let tries = (CELLS_TO_TRY / request.size.area()).clamp(MIN_TRIES, MAX_TRIES) as u32 + 2 * request.floors as u32;
    let (mut floors, mut supplies) = (Vec::new(), Supplies::new(site, 0));
    let (mut closest, mut failures, mut too_short) = (Failure::Stamps, 0, 0);
    let (hoped, mut sound) = (request.hoped_moves(site), Vec::new());
    for attempt in 0..tries {
        site.control.checkpoint()?;
        let mut used = supplies.clone();
        let maker =
            Maker { site, request: &request, above: &floors, attempt, ease: failures / TRIES_PER_EASE, too_short };
        match maker.floor(&mut used, &mut site.random("dungeon 2", attempt))? {
            Ok(floor) => {
                floors.push(floor);
                (supplies, failures) = (used, 0);
            }
            Err(failure) => (closest, failures) = (closest.max(failure), failures + 1),
        }
        if floors.len() < request.floors {
            continue;
        }
        let Supplies { legend, .. } = std::mem::replace(&mut supplies, Supplies::new(site, attempt + 1));
        let markers = floors
            .iter()
            .enumerate()
            .flat_map(|(number, floor)| floor.markers.iter().map(move |&at| (number, at)))
            .collect();
        let level = world::assemble(site, std::mem::take(&mut floors), legend)?;
        if world::has_marker_in_doorway(&level, &markers, site)? {
            closest = closest.max(Failure::Markers);
            continue;
        }
        match world::prove(&level, request.min_moves, request.min_moves.max(hoped) > 0, site)? {
            Ok((solution, optimal)) => sound.push(Furnished::new(level, solution, optimal)),
            Err(failure) => {
                too_short += u32::from(matches!(failure, Failure::Moves(_)));
                closest = closest.max(failure);
            }
        }
        if sound.len() == MAX_CANDIDATES || sound.last().is_some_and(|last| last.solution.len() >= hoped) {
            break;
        }
    }
    let longest = sound.into_iter().max_by_key(|made| made.solution.len());
    let made = longest.ok_or_else(|| closest.into_error(&request, site.is_own_terrain(), tries))?;
    let own = site.is_own_terrain().then(|| site.terrain(0)?.into_tiles()).transpose()?;
    let changed_cells = own.map_or_else(Vec::new, |own| super::changes(&own, &made.level));
    Ok(made.with_changed_cells(changed_cells))
}

/// Refuses what is impossible by counting.
fn check(site: &Site, request: &Request) -> Result<()> {
    chambers::check_users(site, request.size)?;
    let needed = (0..request.floors).map(|floor| mission::fewest_zones(request, floor)).max().unwrap_or(1);
    match chambers::capacity(request) {
        most if needed > most => Err(Error::input(format!(
            "option `difficulty` {} with these options needs {needed} rooms on a floor, and a {} map has space for {most}; \
             ask for less, or {}",
            request.difficulty,
            request.size,
            if site.is_own_terrain() { "use a larger terrain" } else { "raise option `size`" }
        ))),
        _ => Ok(()),
    }
}

impl Supplies {
    fn new(site: &Site, attempt: u32) -> Self {
        let maps = site.own_map.into_iter().chain(site.rooms.iter().map(|(_, room)| room));
        let users = maps.flat_map(|map| &map.things);
        let mut stock = Stock::new(&mut site.random("dungeon 2 stock", attempt));
        for tile in users
            .clone()
            .filter(|thing| !draft::is_own(thing))
            .filter_map(|it| draft::tile_of(it, &Problems::default()))
        {
            stock.colours.retain(|&colour| tile != Tile::Key(colour) && tile != Tile::Door(colour));
        }
        Self { stock, legend: Legend::new(users) }
    }
}

/// One try at the next floor.
struct Maker<'a> {
    site: &'a Site<'a>,
    request: &'a Request,
    above: &'a [Floor],
    attempt: u32,
    ease: usize,
    /// How many levels have failed only on `min-moves`.
    too_short: u32,
}

impl Maker<'_> {
    fn floor(&self, supplies: &mut Supplies, random: &mut Random) -> Result<Result<Floor, Failure>> {
        let mission = Mission::new(self.request, self.above.len(), self.ease, &mut supplies.stock, random);
        let (zones, rooms) = (mission.zones.len() + mission.vaults.count + mission.secrets.count, self.rooms());
        let layout = Layout::new(self.site, self.request, zones, self.attempt, &rooms, random)?;
        if layout.stamped.is_empty() && !rooms.is_empty() {
            return Ok(Err(Failure::Stamps));
        }
        Ok(self.build(&mission, layout, &mut supplies.legend, random))
    }

    /// The user's rooms that this floor may have. Stairs and their like lead to one place, so they come only once.
    fn rooms(&self) -> Vec<(usize, &Draft)> {
        let (is_first, is_last) = (self.above.is_empty(), self.above.len() + 1 == self.request.floors);
        let may_have = |&(number, room): &(usize, &Draft)| {
            let is_used = self.above.iter().any(|floor| floor.stamped.contains(&number));
            room.things.iter().all(|thing| {
                (is_first || !chambers::is_start(thing))
                    && (is_last || !chambers::is_exit(thing))
                    && !(is_used && has(&thing.properties, "to"))
            })
        };
        self.site.rooms.iter().map(|(_, room)| room).enumerate().filter(may_have).collect()
    }

    fn build(
        &self,
        mission: &Mission,
        mut layout: Layout,
        legend: &mut Legend,
        random: &mut Random,
    ) -> Result<Floor, Failure> {
        let (request, floor) = (self.request, self.above.len());
        let links = Links::new(&layout, request.corridor_width);
        let asked = (request.min_moves / request.floors) as u32 * (5 + self.too_short) / 4;
        let mut plan = Planner { layout: &layout, links: &links, mission, target: request.route_length().max(asked) }
            .best(random)?;
        let loop_percent = chambers::loop_percent(self.site, layout.chambers.len());
        let works = Builder {
            request,
            mission,
            links: &links,
            floor,
            loop_percent,
            layout: &mut layout,
            plan: &mut plan,
            random,
        }
        .build()?;

        let (origin, own_ends) =
            (layout.origin, [layout.start, layout.exit.as_ref().map(|exit| layout.board.cell(exit.at))]);
        let mut furnisher = Furnisher::new(request, &plan, floor, &mut layout, legend);
        let ends = furnisher.ends(&works, own_ends)?;
        furnisher.mission(&works)?;
        furnisher.fixtures(&works)?;
        if request.has_scenery {
            furnisher.pillars(origin, random);
        }
        furnisher.treasure(works.troves.get(request.own_treasures(floor)..).unwrap_or_default())?;
        let markers = furnisher.markers(ends[0], &works.troves, &mut random.fork(1))?;
        if request.has_scenery {
            furnisher.litter(random);
        }
        let Layout { mut board, things, exit, stamped, .. } = layout;
        if origin != Origin::Own {
            // Cells that were kept clear may have stayed empty.
            board.flags.iter_mut().for_each(|flags| *flags &= !TAKEN);
            let held = things.iter().chain(&exit).flat_map(Thing::cells).map(|at| board.cell(at)).chain(ends);
            Vec::from_iter(held).into_iter().for_each(|cell| board.flags[cell] |= TAKEN);
            seams::fill_dead_ends(&mut board, |_| false);
        }
        Ok(Floor {
            walls: board.walls(),
            things,
            ends: ends.map(|cell| board.pos(cell)),
            own_exit: exit,
            markers,
            stamped,
        })
    }
}
