//! The puzzle maker.
//!
//! Scattering tiles and keeping what the solver can win gives litter and accidents. So a puzzle starts from an idea
//! (`ideas`), whose few parts are laid out on two sides of a barrier (`ground`, `layout`). The solver then says whether
//! the shortest solution really is that idea (`judge`). Last, pieces are moved one at a time for as long as that makes
//! the solution more a matter of pushing and less of walking, and any obstacle that makes no difference is taken away.

mod frame;
mod ground;
mod ideas;
mod judge;
mod layout;
#[cfg(test)]
mod tests;

use super::{Move, Order, Words};
use crate::error::{Error, Result};
use crate::game::{Furnished, Make, Site, TerrainUse};
use crate::grid::{Random, Size};
use crate::options::{OptionKind, OptionSpec};
use ideas::{Concept, IDEAS, gates_for};
use judge::{Judge, Puzzle};
use layout::Layout;

const IDEA: OptionSpec = OptionSpec::new(
    "idea",
    OptionKind::Choice { choices: &IDEAS, default: None },
    "What the puzzle turns on; by default it goes by the seed",
);
const ORDER: OptionSpec = OptionSpec::new(
    "order",
    OptionKind::Choice { choices: &[Order::WinFirst.word(), Order::MoveFirst.word()], default: Some("win-first") },
    "Whether WIN and KILL act before a move or after it",
);

const DEFAULT_MIN_MOVES: usize = 15;
/// A rule, a crossing one that shares its noun, and an object.
const MIN_CELLS: u64 = 6;
/// How many concepts each gate gets, and how many rounds there are in all.
const ROUNDS_OF_A_GATE: u32 = 3;
const MAX_ROUNDS: u32 = 96;
/// How many layouts a round tries for a first puzzle, and how many changes to it.
const MAX_LAYOUTS: usize = 200;
const MAX_CHANGES: usize = 3000;
/// Work is counted in states searched, for puzzles of the default length. Longer ones get more.
const STATES_OF_A_SEARCH: u64 = 15_000;
const WORK_OF_FINDING: u64 = 150_000;
const WORK_OF_POLISHING: u64 = 180_000;
const WORK_OF_LENGTHENING: u64 = 400_000;
const WORK_OF_ALL_ROUNDS: u64 = 4_000_000;

impl Make for Words {
    const OPTIONS: &'static [OptionSpec] = &[IDEA, ORDER];
    const TERRAINS: &'static [TerrainUse] = &[];
    const MAX_SIZE: Size = super::level::MAX_SIZE;

    fn make(site: &Site) -> Result<Furnished<Self, Move>> {
        let size = site.size;
        if size.area() < MIN_CELLS || size.width.max(size.height) < 3 {
            return Err(Error::input(format!("--size {size} has no room for the rules of a puzzle; try 5x5 or more")));
        }
        let min_moves = site.min_moves.unwrap_or(DEFAULT_MIN_MOVES);
        let order = if site.settings.choice(&ORDER) == Some(Order::MoveFirst.word()) {
            Order::MoveFirst
        } else {
            Order::WinFirst
        };
        let effort = (min_moves as u64).div_ceil(DEFAULT_MIN_MOVES as u64).clamp(1, 4);
        let judge = Judge { control: site.control, most_states: STATES_OF_A_SEARCH, work: 0 };
        let mut designer = Designer { board: size, order, min_moves, effort, judge };
        let gates = gates_for(site.seed, site.settings.choice(&IDEA));
        for round in 0..MAX_ROUNDS {
            let mut random = site.random("words", round);
            let concept = Concept::new(gates[(round / ROUNDS_OF_A_GATE) as usize % gates.len()], &mut random);
            let puzzle = designer.design(&concept, &mut random);
            site.control.checkpoint()?;
            if let Some(Puzzle { level, solution, .. }) = puzzle {
                return Ok(Furnished { level, solution, optimal: true, changed_cells: Vec::new() });
            }
            if designer.judge.work > WORK_OF_ALL_ROUNDS * effort {
                break;
            }
        }
        Err(Error::no_level(format!(
            "no puzzle of {min_moves} moves or more was found on a {size} board; try a lower --min-moves or another --size"
        )))
    }
}

struct Designer<'a> {
    board: Size,
    order: Order,
    min_moves: usize,
    /// How many times the usual work a puzzle of this length may take.
    effort: u64,
    judge: Judge<'a>,
}

type Design = (Layout, Puzzle);

impl Designer<'_> {
    fn design(&mut self, concept: &Concept, random: &mut Random) -> Option<Puzzle> {
        self.judge.most_states = STATES_OF_A_SEARCH * self.effort.min(2);
        let first = self.find(concept, random)?;
        let polished = self.polish(first, concept, random)?;
        // A barer board has more states, and that must be no reason to keep an obstacle.
        self.judge.most_states *= 8;
        let (layout, mut puzzle) = self.prune(polished, concept);
        if frame::clearing(self.board) != self.board {
            let level = Words::new(self.board, self.order, frame::framed(layout.things(concept), self.board)).ok()?;
            puzzle = self.judge.examine(level, concept)?;
        }
        (puzzle.solution.len() >= self.min_moves && self.judge.needs_rewriting(&puzzle.level)).then_some(puzzle)
    }

    fn find(&mut self, concept: &Concept, random: &mut Random) -> Option<Design> {
        let began = self.judge.work;
        for _ in 0..MAX_LAYOUTS {
            if !self.may_go_on(began, WORK_OF_FINDING) {
                break;
            }
            let layout = Layout::new(frame::clearing(self.board), concept, self.min_moves, random);
            if let Some(design) = layout.and_then(|layout| self.examine(layout, concept)) {
                return Some(design);
            }
        }
        None
    }

    /// Keeps each change that is no worse. `None` if the puzzle never becomes good enough.
    fn polish(&mut self, mut best: Design, concept: &Concept, random: &mut Random) -> Option<Design> {
        let began = self.judge.work;
        for _ in 0..MAX_CHANGES {
            let allowance = if self.will_do(&best.1) { WORK_OF_POLISHING } else { WORK_OF_LENGTHENING * self.effort };
            if !self.may_go_on(began, allowance) {
                break;
            }
            let changed = best.0.varied(concept, random).and_then(|layout| self.examine(layout, concept));
            best = changed.filter(|changed| self.merit(changed) >= self.merit(&best)).unwrap_or(best);
        }
        self.will_do(&best.1).then_some(best)
    }

    /// Takes away each obstacle without which the puzzle is as long.
    fn prune(&mut self, mut best: Design, concept: &Concept) -> Design {
        for number in (0..best.0.obstacles()).rev() {
            let barer = self.examine(best.0.without_obstacle(number), concept);
            best = barer.filter(|barer| barer.1.solution.len() >= best.1.solution.len()).unwrap_or(best);
        }
        best
    }

    /// Whether it is long enough but no slog, and takes some thought.
    fn will_do(&self, puzzle: &Puzzle) -> bool {
        (self.min_moves..=self.min_moves * 2 + 12).contains(&puzzle.solution.len())
            && puzzle.shoves >= self.min_moves.div_ceil(4).min(4)
    }

    /// First the length asked for; then shoves, less what walking, clutter and length far past that cost.
    fn merit(&self, (layout, puzzle): &Design) -> (usize, i64) {
        let (moves, ample) = (puzzle.solution.len(), self.min_moves.max(8) * 3 / 2 + 4);
        let costs = moves + 3 * layout.obstacles() + 4 * moves.saturating_sub(ample);
        (moves.min(self.min_moves), 8 * puzzle.shoves as i64 - costs as i64)
    }

    fn examine(&mut self, layout: Layout, concept: &Concept) -> Option<Design> {
        let level = Words::new(frame::clearing(self.board), self.order, layout.things(concept)).ok()?;
        Some((layout, self.judge.examine(level, concept)?))
    }

    fn may_go_on(&self, began: u64, allowance: u64) -> bool {
        self.judge.work - began < allowance && !self.judge.control.is_stopped()
    }
}
