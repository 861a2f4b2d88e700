//! The terrain of a floor as chambers, which are the rooms of the plan.

mod caverns;
mod halls;
mod stamps;

use gridwright_core::error::Result;
use gridwright_core::game::{Draft, Site, SiteSource, Thing};
use gridwright_core::grid::{Pos, Random};
use gridwright_core::options::OptionSpec;

use super::board::{Board, FIXED, STAMPED, TAKEN, distance};
use super::options::Request;
pub(super) use stamps::check_users;

/// The cells of the map for each chamber, if the mission needs no more of them.
const CELLS_PER_CHAMBER: usize = 112;
/// The side of the smallest room with its wall.
const MIN_PITCH: usize = 4;

/// How the chambers came to be, which decides how freely their walls may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Cave,
    Built,
    Own,
}

pub(super) struct Chamber {
    /// Its most open cell.
    pub(super) centre: usize,
    pub(super) at: Pos,
    pub(super) area: u32,
    /// The top left and the bottom right of its bounds.
    pub(super) bounds: [Pos; 2],
    /// Whether it is one of the user's rooms, or holds one of their things.
    pub(super) is_users: bool,
}

pub(super) struct Layout {
    pub(super) origin: Origin,
    pub(super) board: Board,
    pub(super) chambers: Vec<Chamber>,
    /// The user's things on this floor, but for their start and their first exit.
    pub(super) things: Vec<Thing>,
    pub(super) start: Option<usize>,
    pub(super) exit: Option<Thing>,
    /// Which of the user's rooms are on this floor.
    pub(super) stamped: Vec<usize>,
}

/// The most chambers that a floor can have.
pub(super) fn capacity(request: &Request) -> usize {
    let pitch = min_pitch(request);
    ((request.size.width as usize).saturating_sub(1) / pitch)
        * ((request.size.height as usize).saturating_sub(1) / pitch)
}

fn min_pitch(request: &Request) -> usize {
    MIN_PITCH + request.corridor_width / 2 * 2
}

pub(super) fn is_start(thing: &Thing) -> bool {
    thing.kind.eq_ignore_ascii_case("start")
}

pub(super) fn is_exit(thing: &Thing) -> bool {
    thing.kind.eq_ignore_ascii_case("exit") || crate::dungeon::art::has(&thing.properties, "exit")
}

/// The value of one of the terrain's own options, if it was given.
fn terrain_option<T>(site: &Site, name: &str, read: impl Fn(&OptionSpec) -> T) -> Option<T> {
    let SiteSource::Generated(kind) = site.source else { return None };
    kind.level_options.iter().find(|spec| spec.name == name && site.settings.has(spec)).map(read)
}

/// The percentage of neighbouring chambers of one zone that are joined though they need not be.
pub(super) fn loop_percent(site: &Site, chambers: usize) -> usize {
    let edges = terrain_option(site, "edges", |spec| site.settings.count(spec));
    // A lattice has about as many spare pairs of neighbours as it has rooms.
    let by_edges = edges.map(|edges| edges.saturating_add(1).saturating_sub(chambers).min(chambers) * 100 / chambers);
    terrain_option(site, "loops", |spec| site.settings.percent(spec) as usize).or(by_edges).unwrap_or(35)
}

impl Layout {
    /// `number` tells the tries of all floors apart. `rooms` are those of the user's that this floor may have.
    pub(super) fn new(
        site: &Site,
        request: &Request,
        zones: usize,
        number: u32,
        rooms: &[(usize, &Draft)],
        random: &mut Random,
    ) -> Result<Self> {
        let usual = request.size.area() as usize / (CELLS_PER_CHAMBER + 30 * (request.corridor_width - 1));
        let wanted = usual.max(2 * zones + 1 + random.below(zones + 1)).min(capacity(request)).max(1);
        let (origin, board) = match site.source {
            SiteSource::Generated(kind) if kind.makes_links => {
                (Origin::Built, halls::on_lattice(site, request, wanted.min(3 * zones), random)?)
            }
            SiteSource::Generated(kind) if kind.name == "halls" => {
                (Origin::Built, halls::in_plots(site, request, wanted, random)?)
            }
            source => {
                let origin = if matches!(source, SiteSource::Own(_)) { Origin::Own } else { Origin::Cave };
                (origin, caverns::divide(&site.terrain(number)?.into_tiles()?, wanted, random))
            }
        };
        let mut layout =
            Self { origin, board, chambers: Vec::new(), things: Vec::new(), start: None, exit: None, stamped: vec![] };
        site.own_map.iter().flat_map(|map| &map.things).for_each(|thing| layout.keep(thing.clone()));
        layout.measure();
        if !rooms.is_empty() {
            stamps::stamp(&mut layout, rooms, random);
        }
        Ok(layout)
    }

    /// Holds the cells of one of the user's things, which are floor.
    fn keep(&mut self, thing: Thing) {
        for at in thing.cells() {
            let cell = self.board.cell(at);
            self.board.flags[cell] |= FIXED | TAKEN;
        }
        match () {
            () if is_start(&thing) && self.start.is_none() => self.start = Some(self.board.cell(thing.at)),
            () if is_exit(&thing) && self.exit.is_none() => self.exit = Some(thing),
            () => self.things.push(thing),
        }
    }

    /// Numbers the chambers that have cells from 0, and describes them.
    fn measure(&mut self) {
        let board = &mut self.board;
        let count = board.floor().map(|cell| board.owner(cell) + 1).max().unwrap_or(0);
        let (clear, groups) = (board.clearance(3), board.cells_by_chamber(count));
        self.chambers.clear();
        for cells in groups.iter().filter(|cells| !cells.is_empty()) {
            let (mut low, mut high) = (Pos::new(i32::MAX, i32::MAX), Pos::new(0, 0));
            for at in cells.iter().map(|&cell| board.pos(cell)) {
                (low, high) = (Pos::new(low.x.min(at.x), low.y.min(at.y)), Pos::new(high.x.max(at.x), at.y));
            }
            let middle = Pos::new(low.x.midpoint(high.x), low.y.midpoint(high.y));
            let rank = |&&cell: &&usize| (board.has(cell, TAKEN), 3 - clear[cell], distance(board.pos(cell), middle));
            let centre = *cells.iter().min_by_key(rank).unwrap_or(&cells[0]);
            cells.iter().for_each(|&cell| board.owners[cell] = self.chambers.len() as u32);
            let is_users = cells.iter().any(|&cell| board.has(cell, TAKEN) || board.has(cell, STAMPED));
            let (at, area) = (board.pos(centre), cells.len() as u32);
            self.chambers.push(Chamber { centre, at, area, bounds: [low, high], is_users });
        }
    }
}
