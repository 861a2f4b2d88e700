//! What tells places apart: pillars, and in each zone its own sort of litter, which is walked over.

use gridwright_core::grid::{Pos, Random};

use super::board::{Board, FIXED, PASSAGE, TAKEN};
use super::chambers::Origin;
use super::furnish::Furnisher;
use super::lakes::spread;
use super::legend::named;
use super::mission::Role;

/// The sign and the name of each sort of litter, and the percentage of a patch that it covers.
const LITTER: [(&str, &str, usize); 5] =
    [("\"", "grass", 85), (",", "puddle", 100), (";", "bones", 25), ("`", "rubble", 35), ("%", "mushrooms", 35)];
/// In a cave, the cells of a chamber for each pillar.
const CELLS_PER_PILLAR: u32 = 45;

impl Furnisher<'_> {
    fn has_room_for_pillar(&self, cell: usize, gap: i32) -> bool {
        let board = &*self.board;
        let is_clear =
            board.is_free(cell) && !board.has(cell, FIXED | PASSAGE) && i32::from(self.clearance[cell]) > gap;
        is_clear && board.square(cell, gap).all(|near| board.is_dry(near))
    }

    pub(super) fn pillars(&mut self, origin: Origin, random: &mut Random) {
        let gap = self.request.corridor_width as i32;
        for chamber in self.plan.tree.chambers().filter(|&chamber| !self.chambers[chamber].is_users) {
            let is_grand = self.plan.zones[self.plan.tree.nodes[chamber].zone].role == Role::Finale;
            if origin == Origin::Built && (is_grand || random.chance(2, 3)) {
                self.colonnade(chamber, gap, random);
            } else if origin != Origin::Built && random.chance(1, 2) {
                for _ in 0..2 * (self.chambers[chamber].area / CELLS_PER_PILLAR) {
                    let cell = random
                        .pick(&self.cells[chamber])
                        .copied()
                        .filter(|&cell| self.has_room_for_pillar(cell, gap + 1));
                    cell.into_iter().for_each(|cell| self.board.fill(cell));
                }
            }
        }
    }

    /// Pillars in rows along the longer walls, or one in each corner, mirrored both ways.
    fn colonnade(&mut self, chamber: usize, gap: i32, random: &mut Random) {
        let [low, high] = self.chambers[chamber].bounds;
        let (middle, halves) =
            (Pos::new(low.x.midpoint(high.x), low.y.midpoint(high.y)), [(high.x - low.x) / 2, (high.y - low.y) / 2]);
        let (long, short) = (halves[0].max(halves[1]), halves[0].min(halves[1]));
        let inset = gap + i32::from(short > gap + 3);
        let spacing = if random.chance(2, 3) { (gap + 1).max(2 + 2 * i32::from(long > 6)) } else { i32::MAX };
        if short <= inset || long < inset + 2 || (short == inset + 1 && long < 5) {
            return;
        }
        for along in (0..=long - inset).rev().step_by(spacing as usize) {
            let [dx, dy] = if halves[0] >= halves[1] { [along, short - inset] } else { [short - inset, along] };
            let cells = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
                .map(|(x, y)| self.board.cell(Pos::new(middle.x + x * dx, middle.y + y * dy)));
            let is_apart = [dx, dy].iter().all(|&half| half == 0 || 2 * half > gap);
            if is_apart && cells.iter().all(|&cell| self.has_room_for_pillar(cell, gap)) {
                cells.into_iter().for_each(|cell| self.board.fill(cell));
            }
        }
    }

    pub(super) fn litter(&mut self, random: &mut Random) {
        let mut sorts = LITTER;
        random.shuffle(&mut sorts);
        for chamber in self.plan.tree.chambers().filter(|&chamber| !self.chambers[chamber].is_users) {
            let (sign, name, cover) = sorts[self.plan.tree.nodes[chamber].zone % sorts.len()];
            let first = random.pick(&self.cells[chamber]).copied().filter(|_| random.chance(3, 5));
            let count = self.cells[chamber].len().min(120) * random.between(10, 22) as usize / (40 + cover / 2);
            let take = |board: &mut Board, cell: usize| {
                let is_taken = board.is_free(cell) && board.owner(cell) == chamber && !board.has(cell, PASSAGE);
                board.flags[cell] |= if is_taken { TAKEN } else { 0 };
                is_taken
            };
            let mut cells = first.map_or_else(Vec::new, |first| spread(self.board, &[first], count, random, take));
            cells.retain(|_| random.chance(cover, 100));
            if !cells.is_empty() {
                let litter = self.legend.thing(sign, named(name));
                self.put(&litter, &cells);
            }
        }
    }
}
