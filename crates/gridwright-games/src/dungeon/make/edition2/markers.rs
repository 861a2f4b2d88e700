//! The markers of the user's own classes: away from the start and from doorways, and more of them with depth.

use gridwright_core::game::Thing;
use gridwright_core::grid::{Pos, Random};

use super::Failure;
use super::board::{BARRIER, NECK, PASSAGE, TAKEN, distance};
use super::furnish::Furnisher;
use super::legend::named;
use super::mission::{Gate, Role};
use super::options::{Class, Haunt};

/// No marker is nearer to the start than this many king's moves, on a map that is large enough.
const SAFE_RADIUS: u32 = 8;

impl Furnisher<'_> {
    /// The user's treasure goes to the first of the `troves`. Gives the markers' cells.
    pub(super) fn markers(&mut self, start: usize, troves: &[usize], random: &mut Random) -> Result<Vec<Pos>, Failure> {
        let mut placed = Vec::new();
        if self.request.classes.is_empty() {
            return Ok(placed);
        }
        self.mark_necks();
        let (plan, start) = (self.plan, self.board.pos(start));
        let lair = plan.zones.iter().position(|zone| zone.gate == Gate::Boss).map_or(plan.exit, |zone| plan.keys[zone]);
        let (mut ranked, mut filled) = (self.ranked_cells(start, random), 0);
        for class in &self.request.classes {
            let (marker, count) = (self.marker(class), self.request.markers(class, self.floor));
            for index in 0..count {
                let home = match class.haunt {
                    Haunt::BossRoom => Some(lair).filter(|_| index == 0),
                    Haunt::DeadEnd => troves.get(filled % troves.len().max(1)).copied(),
                    Haunt::Anywhere => None,
                };
                filled += usize::from(class.haunt == Haunt::DeadEnd);
                // The density grows in step with the depth.
                let (part, parts) = (64 * index + random.below(64), 64 * count);
                let permille =
                    if class.haunt == Haunt::BossRoom { 990 } else { (1_000_000 * part as u64 / parts as u64).isqrt() };
                // A boss room or a hoard must not stay empty.
                let is_bound = |home: usize| {
                    let role = plan.zones[plan.tree.nodes[home].zone].role;
                    (role == Role::Finale && index == 0) || (role == Role::Hoard && filled <= troves.len())
                };
                let cell = match home.and_then(|home| self.spot_in(home, start)) {
                    None if !home.is_some_and(is_bound) => self.spot_at(&mut ranked, permille as usize),
                    found => found,
                };
                let cell = cell.ok_or(Failure::Markers)?;
                self.put(&marker, &[cell]);
                placed.push(self.board.pos(cell));
            }
        }
        Ok(placed)
    }

    fn mark_necks(&mut self) {
        let (Some(rooms), board) = (self.board.rooms(), &mut *self.board) else { return };
        for cell in Vec::from_iter(board.floor()) {
            let room = |cell: usize| rooms.room_at(0, board.pos(cell));
            let is_neck =
                board.sides(cell).into_iter().any(|beside| room(beside).is_some_and(|it| Some(it) != room(cell)));
            board.flags[cell] |= if is_neck { NECK } else { 0 };
        }
    }

    fn marker(&mut self, class: &Class) -> Thing {
        let initial = class.name.chars().filter(char::is_ascii_alphabetic).take(1);
        let signs =
            String::from_iter(initial.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()]));
        let usual = match class.haunt {
            Haunt::BossRoom => "Z",
            Haunt::DeadEnd => "T",
            Haunt::Anywhere => "!?",
        };
        self.legend.thing(&(usual.to_owned() + &signs), named(&class.name))
    }

    /// 0 for a cell in the open, 1 for the middle of a small room and 2 for its side. A doorway is none of these.
    fn exposure(&self, cell: usize, start: Pos) -> Option<usize> {
        let (board, at) = (&*self.board, self.board.pos(cell));
        let radius = SAFE_RADIUS.min((board.size.width + board.size.height) / 8);
        let is_inside = |beside: usize| {
            board.is_rock(beside) || (board.owner(beside) == board.owner(cell) && !board.has(beside, PASSAGE | BARRIER))
        };
        let is_safe = at.x.abs_diff(start.x).max(at.y.abs_diff(start.y)) <= radius;
        let is_central = board.is_free(cell) && distance(at, self.chambers[board.owner(cell)].at) <= 2;
        match self.clearance[cell] {
            _ if is_safe
                || board.has(cell, NECK)
                || !board.is_free(cell)
                || !board.ring(cell).into_iter().all(is_inside) =>
            {
                None
            }
            3.. => Some(0),
            2 if is_central => Some(1),
            _ => (self.clearance[cell] == 2 || board.is_spare(cell) || is_central).then_some(2),
        }
    }

    /// The cells of each exposure, from the shallowest chamber to the deepest.
    fn ranked_cells(&self, start: Pos, random: &mut Random) -> [Vec<usize>; 2] {
        let mut chambers = Vec::from_iter(self.plan.tree.chambers().filter(|&chamber| chamber != self.plan.entries[0]));
        chambers.sort_by_key(|&chamber| self.plan.tree.nodes[chamber].depth);
        let mut ranked = [Vec::new(), Vec::new()];
        for chamber in chambers {
            let mut cells = self.cells[chamber].clone();
            random.shuffle(&mut cells);
            for cell in cells {
                self.exposure(cell, start).into_iter().for_each(|exposure| ranked[exposure / 2].push(cell));
            }
        }
        ranked
    }

    fn is_lonely(&self, cell: usize) -> bool {
        self.board.ring(cell).into_iter().all(|beside| !self.board.has(beside, TAKEN))
    }

    fn spot_in(&self, chamber: usize, start: Pos) -> Option<usize> {
        let rank = |&cell: &usize| {
            let nearness = distance(self.board.pos(cell), self.chambers[chamber].at);
            Some((self.exposure(cell, start)? / 2, !self.is_lonely(cell), nearness, cell))
        };
        self.cells[chamber].iter().filter_map(rank).min().map(|(.., cell)| cell)
    }

    /// Takes a cell from this far along the first list that has any, and if possible one apart from other things.
    fn spot_at(&self, ranked: &mut [Vec<usize>; 2], permille: usize) -> Option<usize> {
        loop {
            let cells = ranked.iter_mut().find(|cells| !cells.is_empty())?;
            let wanted = cells.len() * permille / 1000;
            let near = (wanted..cells.len()).take(12).chain((0..wanted).rev().take(12));
            let index = near.into_iter().find(|&index| self.is_lonely(cells[index])).unwrap_or(wanted);
            let cell = cells.remove(index);
            if self.board.is_free(cell) {
                return Some(cell);
            }
        }
    }
}
