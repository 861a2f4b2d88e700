//! Random worlds, not filtered for being winnable. What all seeds share is worked out once, since trials make millions.

use std::sync::Arc;

use super::{AUTO_WINS, CELLS_PER_CHECK, HOLES, LIVES, OBSTACLES, PERIOD, ROBOTS, SAVERS};
use crate::robots::board::{Board, Cell, Tile};
use crate::robots::level::{MAX_SIZE, Robots, Turns, Unit, period_fault, stock_names};
use gridwright_core::error::plural;
use gridwright_core::game::{Site, SiteSource};
use gridwright_core::grid::{Direction, sort_unless_stopped};
use gridwright_core::options::DIFFICULTY;
use gridwright_core::{Error, Result};

/// How many terrains a seed tries for one with room for everything.
const MAX_TERRAINS: u32 = 64;

/// The worlds of one recipe.
pub(crate) struct Worlds {
    /// The ground of every world, unless each seed has its own.
    fixed_ground: Option<Ground>,
    /// No world has more floor cells.
    max_floor: usize,
    names: Arc<[String]>,
    lives: u32,
    period: u32,
    /// For obstacles, holes and savers: the number asked for, and else the share of the floor in percent.
    amounts: [(Option<usize>, usize); 3],
}

#[derive(Clone)]
struct Ground {
    board: Board,
    floor: Vec<Cell>,
}

/// A level, and what the maker needs to know to rearrange it.
pub(super) struct World {
    pub(super) level: Robots,
    pub(super) destination: Cell,
    /// The obstacles that are not the terrain's.
    pub(super) obstacles: Vec<Cell>,
}

impl Ground {
    fn new(site: &Site, attempt: u32) -> Result<Self> {
        let walls = site.terrain(attempt)?.into_tiles()?;
        if !walls.size().fits(MAX_SIZE) {
            return Err(Error::input(format!("the terrain is {} as tiles; the most is {MAX_SIZE}", walls.size())));
        }
        let board = Board::new(&walls);
        Ok(Self { floor: board.all(Tile::Empty).collect(), board })
    }
}

impl Worlds {
    /// Checks all that counting can. The site's seed plays no part.
    pub(crate) fn new(site: &Site) -> Result<Self> {
        let given = |spec| site.settings.integer(spec).map(|number| number as usize);
        let fixed_ground = match site.source {
            SiteSource::Generated(_) => None,
            _ => Some(Ground::new(site, 0)?),
        };
        let size = fixed_ground.as_ref().map_or(site.size, |ground| ground.board.size());
        let within_border = size.width.saturating_sub(2) as usize * size.height.saturating_sub(2) as usize;
        let max_floor = fixed_ground.as_ref().map_or(within_border, |ground| ground.floor.len());
        let obstacle_share = if matches!(site.source, SiteSource::Field) { 15 } else { 0 };
        let amounts = [(given(&OBSTACLES), obstacle_share), (given(&HOLES), 5), (given(&SAVERS), 2)];
        let robots = site.settings.count(&ROBOTS);
        let asked = [&ROBOTS, &OBSTACLES, &HOLES, &SAVERS].map(|spec| (spec.name, given(spec).unwrap_or(0)));
        let things = 1 + asked.iter().map(|(_, count)| count).sum::<usize>();
        if things > max_floor {
            let flags: Vec<_> = asked
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(name, count)| format!("option `{name}` {count}"))
                .collect();
            return Err(Error::input(format!(
                "there are more things than cells: {} and the destination need {things}, \
                 and the {size} map has room for {max_floor}",
                flags.join(", ")
            )));
        }
        let period = given(&PERIOD).unwrap_or(size.area() as usize) as u32;
        if let Some(fault) = period_fault(period, robots) {
            return Err(Error::input(fault).within("option `period`"));
        }
        let (names, lives) = (stock_names(robots).collect(), site.settings.count(&LIVES) as u32);
        Ok(Self { fixed_ground, max_floor, names, lives, period, amounts })
    }

    /// The same, for a caller that takes every world as it comes.
    pub(crate) fn unfiltered(site: &Site) -> Result<Self> {
        let filters = [
            ("auto-wins", site.settings.flag(&AUTO_WINS)),
            ("min-moves", site.min_moves.is_some()),
            ("difficulty", site.settings.has(&DIFFICULTY)),
            ("edition", site.edition > 1),
        ];
        match filters.iter().find(|(_, is_given)| *is_given) {
            Some((flag, _)) => {
                Err(Error::input(format!("option `{flag}` applies only to `make`: random worlds are not filtered")))
            }
            None => Self::new(site),
        }
    }

    /// Refuses a number of moves that no world has the time or the room for.
    pub(super) fn check_reach(&self, min_moves: usize) -> Result<()> {
        if min_moves > self.period as usize {
            let period = plural(self.period as usize, "iteration");
            return Err(Error::input(format!("option `min-moves` {min_moves} is more than the period of {period}")));
        }
        // With one robot and no savers, a shortest walk enters no cell twice.
        if self.names.len() == 1 && self.amounts[2].0 == Some(0) && min_moves >= self.max_floor {
            let floor = plural(self.max_floor, "cell");
            return Err(Error::input(format!("option `min-moves` {min_moves} is too many for a floor of {floor}")));
        }
        Ok(())
    }

    /// The world of the site's seed.
    pub(crate) fn world(&self, site: &Site) -> Result<Robots> {
        for attempt in 0..MAX_TERRAINS {
            if let Some(world) = self.scatter(site, attempt)? {
                return Ok(world.level);
            }
        }
        let advice = "raise option `size`, or ask for fewer robots, obstacles, holes or savers";
        Err(Error::no_level(format!("no terrain of seed {} has room for everything; {advice}", site.seed)))
    }

    /// `None` if this try's terrain has too little floor.
    pub(super) fn scatter(&self, site: &Site, attempt: u32) -> Result<Option<World>> {
        let Ground { mut board, mut floor } = match &self.fixed_ground {
            Some(ground) => ground.clone(),
            None => Ground::new(site, attempt)?,
        };
        let asked = 1 + self.names.len() + self.amounts.iter().filter_map(|(given, _)| *given).sum::<usize>();
        let Some(mut spare) = floor.len().checked_sub(asked) else { return Ok(None) };
        let [obstacles, holes, savers] = self.amounts.map(|(given, percent)| {
            given.unwrap_or_else(|| {
                let count = (floor.len() * percent / 100).min(spare / 2);
                spare -= count;
                count
            })
        });
        let mut random = site.random("scatter", attempt);
        let mut place = |tile| {
            let cell = floor.swap_remove(random.below(floor.len()));
            board.set(cell, tile);
            cell
        };
        let destination = place(Tile::Destination);
        let mut bearings = site.random("bearing", attempt);
        let team = self.names.iter().map(|_| Unit {
            cell: place(Tile::Empty),
            lives: self.lives,
            heading: Direction::ALL[bearings.below(8)],
            turns: if bearings.chance(1, 2) { Turns::Clockwise } else { Turns::Anticlockwise },
        });
        let team = team.collect();
        let mut place_all = |count: usize, tile| {
            let mut cells = Vec::with_capacity(count);
            while cells.len() < count {
                site.control.checkpoint()?;
                cells.extend((0..CELLS_PER_CHECK.min(count - cells.len())).map(|_| place(tile)));
            }
            Ok::<_, Error>(cells)
        };
        let obstacles = place_all(obstacles, Tile::Obstacle)?;
        place_all(holes, Tile::Hole)?;
        let mut savers = place_all(savers, Tile::LifeSaver)?;
        sort_unless_stopped(&mut savers, site.control)?;
        let (names, period) = (self.names.clone(), self.period);
        let level = Robots { board, savers, team, names, period, scenery: Default::default() };
        Ok(Some(World { level, destination, obstacles }))
    }
}
