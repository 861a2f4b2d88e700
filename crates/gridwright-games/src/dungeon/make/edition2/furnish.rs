//! Putting down the things of the mission.

use gridwright_core::game::Thing;
use gridwright_core::grid::Pos;

use super::Failure;
use super::board::{BARRIER, Board, PASSAGE, TAKEN, distance};
use super::chambers::{Chamber, Layout};
use super::legend::{Legend, named};
use super::mission::{Gate, Liquid};
use super::options::{Haunt, Request};
use super::passages::Doorway;
use super::plan::Plan;
use super::works::Works;
use crate::dungeon::{Tile, draft};

/// A floor whose walls are built.
pub(super) struct Furnisher<'a> {
    pub(super) request: &'a Request,
    pub(super) plan: &'a Plan,
    pub(super) floor: usize,
    pub(super) board: &'a mut Board,
    pub(super) chambers: &'a [Chamber],
    pub(super) legend: &'a mut Legend,
    pub(super) things: &'a mut Vec<Thing>,
    /// The dry cells of each chamber.
    pub(super) cells: Vec<Vec<usize>>,
    /// Each cell's clearance before there were things and pillars, as far as a pillar needs.
    pub(super) clearance: Vec<u8>,
}

fn sign(tile: Tile) -> Thing {
    draft::thing(Pos::default(), tile)
}

impl Liquid {
    /// Its sign, its name, its look, and the item that makes it passable.
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::Water => ["~", "water", "water", "flippers"],
            Self::Lava => ["=", "lava", "lava", "fire-boots"],
            Self::Void => [":", "chasm", "abyss", "feather"],
        }
    }
}

impl<'a> Furnisher<'a> {
    pub(super) fn new(
        request: &'a Request,
        plan: &'a Plan,
        floor: usize,
        layout: &'a mut Layout,
        legend: &'a mut Legend,
    ) -> Self {
        let Layout { board, chambers, things, .. } = layout;
        let (cells, clearance) = (board.cells_by_chamber(chambers.len()), board.clearance(request.corridor_width + 2));
        Self { request, plan, floor, board, chambers, legend, things, cells, clearance }
    }

    pub(super) fn put(&mut self, thing: &Thing, cells: &[usize]) {
        for &cell in cells {
            self.board.flags[cell] |= TAKEN;
            self.things.push(thing.clone().moved_to(self.board.pos(cell)));
        }
    }

    /// One thing on all the cells, which is spent once for all of them.
    fn put_wide(&mut self, thing: &Thing, cells: &[usize]) {
        self.put(thing, &cells[..1]);
        let more = cells[1..].iter().map(|&cell| self.board.pos(cell));
        self.things.last_mut().into_iter().for_each(|thing| thing.more_cells.extend(more.clone()));
    }

    fn is_crowded(&self, cell: usize) -> bool {
        self.board.ring(cell).into_iter().any(|beside| self.board.has(beside, TAKEN | BARRIER | PASSAGE))
    }

    /// Takes a free cell of a chamber, near `goal` and if possible apart from other things.
    pub(super) fn open_spot(&mut self, chamber: usize, goal: Pos) -> Result<usize, Failure> {
        let free = self.cells[chamber].iter().copied().filter(|&cell| self.board.is_free(cell));
        let rank = |&cell: &usize| distance(self.board.pos(cell), goal) + 3 * u32::from(self.is_crowded(cell));
        let cell = free.min_by_key(rank).ok_or(Failure::Things)?;
        self.board.flags[cell] |= TAKEN;
        Ok(cell)
    }

    /// Takes the cell that `rank` puts first for something that cannot be walked over, and keeps a way to it.
    fn solid_spot(&mut self, chamber: usize, rank: impl Fn(&Board, usize) -> u32) -> Result<usize, Failure> {
        let spare = self.cells[chamber].iter().copied().filter(|&cell| self.board.is_spare(cell));
        let cell = spare.min_by_key(|&cell| rank(self.board, cell) + 12 * u32::from(self.is_crowded(cell)));
        let cell = cell.ok_or(Failure::Things)?;
        self.board.flags[cell] |= BARRIER;
        for beside in self.board.sides(cell) {
            self.board.flags[beside] |= if self.board.is_dry(beside) { TAKEN } else { 0 };
        }
        Ok(cell)
    }

    /// The same against a wall: beside `goal`, or with none in the middle of the wall that is farthest from the way in.
    fn wall_spot(&mut self, chamber: usize, goal: Option<Pos>) -> Result<usize, Failure> {
        let (centre, entrance) = (self.chambers[chamber].at, self.chambers[self.plan.tree.nodes[chamber].parent].at);
        self.solid_spot(chamber, |board, cell| {
            let (at, walls) =
                (board.pos(cell), board.sides(cell).into_iter().filter(|&side| board.is_rock(side)).count());
            let aside = at.x.abs_diff(centre.x).min(at.y.abs_diff(centre.y));
            let place =
                goal.map_or_else(|| 3 * aside + 2000 - distance(at, entrance).min(2000), |goal| distance(at, goal));
            place + [20, 0, 3, 3, 3][walls]
        })
    }

    fn put_in(&mut self, thing: &Thing, chamber: usize) -> Result<(), Failure> {
        let cell = match thing.properties.get("solid") {
            Some(_) => self.wall_spot(chamber, None)?,
            None => self.open_spot(chamber, self.chambers[chamber].at)?,
        };
        self.put(thing, &[cell]);
        Ok(())
    }

    /// Takes the cells of the way in and the way out, unless they are the user's.
    pub(super) fn ends(&mut self, works: &Works, own: [Option<usize>; 2]) -> Result<[usize; 2], Failure> {
        let seen = works.railing.as_ref().map(|railing| {
            let at = self.board.pos(railing.cells[railing.cells.len() / 2]);
            at.step(railing.way.opposite()).step(railing.way.opposite()).step(railing.way.opposite())
        });
        let (first, last) = (self.plan.entries[0], self.plan.exit);
        let goals = [self.chambers[first].at, seen.unwrap_or(self.chambers[last].at)];
        let mut end = |own: Option<usize>, chamber: usize, goal: Pos| match own {
            Some(cell) => {
                self.board.flags[cell] |= BARRIER;
                Ok(cell)
            }
            None => self.solid_spot(chamber, |board, cell| 4 * distance(board.pos(cell), goal)),
        };
        Ok([end(own[0], first, goals[0])?, end(own[1], last, goals[1])?])
    }

    pub(super) fn mission(&mut self, works: &Works) -> Result<(), Failure> {
        let (plan, mut tracks) = (self.plan, works.tracks.iter());
        let floor = if self.floor == 0 { String::new() } else { format!("-{}", self.floor + 1) };
        for (index, zone) in plan.zones.iter().enumerate().skip(1) {
            let (cells, home) =
                (works.doorways[index].as_ref().map_or(&[][..], |doorway| &doorway.cells), plan.keys[index]);
            let [gate, key] = match zone.gate {
                Gate::Open => continue,
                Gate::Lock(colour) => [Tile::Door(colour), Tile::Key(colour)].map(sign),
                Gate::SmallDoor => [Tile::SmallDoor, Tile::SmallKey].map(sign),
                Gate::Lever => self.legend.gate("gate", None, named("lever").with("solid", true)),
                Gate::Lake(liquid) => {
                    let item = liquid.words()[3];
                    let item = self.legend.thing("i", named(&item.replace('-', " ")).with("gives", item));
                    self.put_in(&item, home)?;
                    continue;
                }
                Gate::Block => {
                    let track = tracks.next().ok_or(Failure::Track)?;
                    let counter = format!("plate{floor}-{}", works.tracks.len() - tracks.len());
                    let counter = counter.strip_suffix("-1").filter(|_| works.tracks.len() == 1).unwrap_or(&counter);
                    let block = self.legend.thing("o", named("block").with("block", true));
                    let plate = self.legend.thing("_", named("plate").with("plate", counter));
                    // It stays open, since a change of floor puts the block back.
                    let door = self.legend.thing("O", named("plate gate").with("needs", counter).with("once", true));
                    self.put(&block, &[track.block]);
                    self.put(&plate, &[track.plate]);
                    self.put_wide(&door, cells);
                    continue;
                }
                Gate::Seal => {
                    let needs = format!("sigil{floor} >= {}", plan.sigils.len());
                    let door = self.legend.thing("Y", named("sealed door").with("needs", needs));
                    let sigil = named("sigil").with("look", "gem").with("gives", format!("sigil{floor}"));
                    let sigil = self.legend.thing("*y", sigil);
                    self.put(&door, cells);
                    plan.sigils.iter().try_for_each(|&home| self.put_in(&sigil, home))?;
                    continue;
                }
                Gate::Boss => {
                    self.boss(works.doorways[index].as_ref().ok_or(Failure::Things)?, home)?;
                    continue;
                }
                Gate::Vault => [
                    self.legend.thing("X", named("vault door").with("takes", "vault-key")),
                    self.legend.thing("x", named("vault key").with("gives", "vault-key")),
                ],
                Gate::Secret => {
                    let door = self.legend.thing("S", named("secret door").with("look", "crack").with("once", true));
                    self.put_wide(&door, cells);
                    continue;
                }
            };
            if matches!(zone.gate, Gate::SmallDoor | Gate::Vault) {
                self.put_wide(&gate, cells)
            } else {
                self.put(&gate, cells)
            }
            self.put_in(&key, home)?;
        }
        Ok(())
    }

    /// The guardian opens the gate. In its place, the user's boss gets a trigger to guard.
    fn boss(&mut self, doorway: &Doorway, lair: usize) -> Result<(), Failure> {
        let is_users = self.request.classes.iter().any(|class| class.haunt == Haunt::BossRoom && class.count > 0);
        let (name, look) = if is_users { ("boss trigger", "button") } else { ("guardian", "enemy") };
        let [gate, opener] =
            self.legend.gate("last gate", Some("&"), named(name).with("look", look).with("once", true));
        let goal = if is_users { self.board.pos(doorway.cells[0]) } else { self.chambers[lair].at };
        let cell = self.open_spot(lair, goal)?;
        self.put(&gate, &doorway.cells);
        self.put(&opener, &[cell]);
        Ok(())
    }

    /// The lakes, the ways back and the railing.
    pub(super) fn fixtures(&mut self, works: &Works) -> Result<(), Failure> {
        for (liquid, cells) in &works.lakes {
            let [sign, name, look, item] = liquid.words();
            let keys = if name == look { named(name) } else { named(name).with("look", look) };
            let lake = self.legend.thing(sign, keys.with("needs", item));
            self.put(&lake, cells);
        }
        for (doorway, chamber) in &works.shortcuts {
            let [gate, lever] = self.legend.gate("shortcut gate", None, named("shortcut lever").with("solid", true));
            let cell = self.wall_spot(*chamber, Some(self.board.pos(doorway.cells[0])))?;
            self.put(&gate, &doorway.cells);
            self.put(&lever, &[cell]);
        }
        works.ledges.iter().for_each(|ledge| self.put(&sign(Tile::Ledge(ledge.way)), &ledge.cells));
        if let Some(doorway) = &works.railing {
            let railing = self.legend.thing("|", named("railing").with("solid", true));
            self.put(&railing, &doorway.cells);
        }
        Ok(())
    }

    /// A chest for each of these chambers. A hoard always has something, if only a marker.
    pub(super) fn treasure(&mut self, chambers: &[usize]) -> Result<(), Failure> {
        for &chamber in chambers {
            let chest = match self.request.has_treasure {
                true => self.legend.thing("T", named("treasure").with("gives", "gold").with("solid", true)),
                false => self.legend.thing("T", named("reward")),
            };
            self.put_in(&chest, chamber)?;
        }
        Ok(())
    }
}
