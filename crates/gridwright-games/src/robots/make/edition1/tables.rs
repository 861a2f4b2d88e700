//! Lower bounds for one robot alone, for every cell: on the steps to a destination, and on the steps to its death.

use super::{Effort, NEVER};
use crate::robots::board::{Board, Cell, Tile};
use crate::robots::{Robots, State};
use gridwright_core::grid::Flood;

/// A table tells apart at most this many numbers of lives, and fewer where it would grow past `MAX_ENTRIES`.
/// It is always exact for one life.
const MAX_LAYERS: usize = 32;
const MAX_ENTRIES: usize = 8 << 20;
/// Beside the two layered tables: the two of holes, and the work space for filling them.
const OTHER_WORDS_PER_CELL: usize = 4;

pub(super) struct Tables {
    /// As if a life saver were never used up.
    with_endless_savers: ByLives,
    /// As if there were no savers, to be asked with all their lives given in advance. `None` if there are none.
    without_savers: Option<ByLives>,
    /// Steps until a hole is entered. Empty for a lone robot, whose death helps nobody.
    to_hole: Vec<u32>,
    /// Steps until a hole is entered that is next to another.
    to_twin_hole: Vec<u32>,
}

impl Tables {
    /// `None` if the budget runs out.
    pub(super) fn new(level: &Robots, from: &State, effort: &Effort) -> Option<Self> {
        let (board, savers) = (&level.board, level.savers_left(from));
        let max_lives = from.team.iter().map(|unit| unit.lives).max().unwrap_or(0) + savers;
        let layers = (max_lives as usize + 1).min(MAX_LAYERS).min(MAX_ENTRIES / board.len()).max(2);
        effort.meter.allows(0, board.len() * (2 * layers + OTHER_WORDS_PER_CELL) * size_of::<u32>()).then_some(())?;
        let gives_life = |cell| !from.used_savers.has(level.saver_number(cell));
        let with_endless_savers = ByLives::new(board, layers, gives_life, effort)?;
        let without_savers = if savers > 0 { Some(ByLives::new(board, layers, |_| false, effort)?) } else { None };
        let (mut to_hole, mut to_twin_hole) = Default::default();
        if from.living() > 1 {
            let has_twin = |&hole: &Cell| board.exits(hole).any(|next| board.tile(next) == Tile::Hole);
            to_hole = steps_to_enter(board, board.all(Tile::Hole).collect(), effort)?;
            to_twin_hole = steps_to_enter(board, board.all(Tile::Hole).filter(has_twin).collect(), effort)?;
        }
        Some(Self { with_endless_savers, without_savers, to_hole, to_twin_hole })
    }

    pub(super) fn bytes(&self) -> usize {
        2 * (size_of_val(&*self.with_endless_savers.steps) + size_of_val(&*self.to_hole))
    }

    /// The steps to a destination, with holes ignored. Neighbouring cells differ by at most 1.
    #[inline]
    pub(super) fn distance(&self, cell: Cell) -> u32 {
        self.with_endless_savers.get(cell, u32::MAX)
    }

    /// A lower bound on the steps to a win for a robot with these lives, at least 1.
    #[inline]
    pub(super) fn to_win(&self, cell: Cell, lives: u32, savers_left: u32) -> u32 {
        let in_advance = self.without_savers.as_ref().map_or(0, |table| table.get(cell, lives + savers_left));
        self.with_endless_savers.get(cell, lives).max(in_advance)
    }

    /// The steps of a walk that needs no saver, in so far as the table tells these lives from more.
    pub(super) fn to_win_unaided(&self, cell: Cell, lives: u32) -> u32 {
        self.without_savers.as_ref().unwrap_or(&self.with_endless_savers).get(cell, lives)
    }

    /// A lower bound on the steps to its death for a robot of a team with these lives, at least 1.
    #[inline]
    pub(super) fn to_die(&self, cell: Cell, lives: u32) -> u32 {
        let (first, twin) = (self.to_hole[cell as usize], self.to_twin_hole[cell as usize]);
        // Each later life takes two steps, out and in again, unless two holes are entered in a row.
        (first + 2 * (lives - 1)).min((twin + 1).max(first + lives - 1)).min(NEVER)
    }
}

/// The steps to a destination by cell and lives. The last layer is for lives without limit.
struct ByLives {
    layers: usize,
    steps: Vec<u32>,
}

impl ByLives {
    /// Walks back from the destinations with the lives needed. A later arrival counts only if it needs fewer.
    fn new(board: &Board, layers: usize, gives_life: impl Fn(Cell) -> bool, effort: &Effort) -> Option<Self> {
        let mut steps = vec![NEVER; board.len() * layers];
        // For each cell, the lowest layer that is filled in. An obstacle has none to fill.
        let is_open = |cell| board.tile(cell) != Tile::Obstacle;
        let mut lowest: Vec<u8> = (0..board.len() as Cell).map(|cell| layers as u8 * u8::from(is_open(cell))).collect();
        let (mut front, mut next) = (Vec::new(), Vec::new());
        for cell in board.all(Tile::Destination) {
            steps[cell as usize * layers..][..layers].fill(0);
            lowest[cell as usize] = 0;
            front.push((cell, 0u8));
        }
        for distance in 1.. {
            effort.spend(front.len())?;
            for (cell, layer) in front.drain(..) {
                let needed = match board.tile(cell) {
                    Tile::Hole => (layer + 1).min(layers as u8 - 1),
                    Tile::LifeSaver if gives_life(cell) => layer.saturating_sub(1),
                    _ => layer,
                };
                for before in board.around(cell) {
                    let filled = &mut lowest[before as usize];
                    if needed < *filled {
                        steps[before as usize * layers..][needed.into()..usize::from(*filled)].fill(distance);
                        *filled = needed;
                        next.push((before, needed));
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            std::mem::swap(&mut front, &mut next);
        }
        Some(Self { layers, steps })
    }

    #[inline]
    fn get(&self, cell: Cell, lives: u32) -> u32 {
        self.steps[cell as usize * self.layers + (lives as usize).min(self.layers) - 1]
    }
}

/// For each cell, the steps until one of `targets` is entered. Standing on one does not count.
fn steps_to_enter(board: &Board, targets: Vec<Cell>, effort: &Effort) -> Option<Vec<u32>> {
    let mut flood = Flood::with_distances(vec![NEVER; board.len()]);
    let exits = |cell: usize| board.exits(cell as Cell).map(|next| next as usize);
    let beside_targets = targets.iter().flat_map(|&cell| exits(cell as usize));
    flood.try_spread(beside_targets, 1, || effort.meter.is_stopped(), exits)?;
    // Work is counted a layer at a time, the targets first.
    let mut layers = vec![targets.len()];
    for distance in flood.reached().filter_map(|cell| flood.distance(cell)) {
        layers.resize(distance as usize + 1, 0);
        layers[distance as usize] += 1;
    }
    layers.into_iter().filter(|&cells| cells > 0).try_for_each(|cells| effort.spend(cells))?;
    Some(flood.into_distances())
}
