//! The puzzle maker. This is its first edition, and [`edition2`] is the second.
//!
//! Scattering tiles and keeping what can be won gives litter and accidents. So a puzzle starts from an idea (`ideas`),
//! whose few parts are laid out on two sides of a barrier (`ground`, `layout`). A search then says whether the shortest
//! solution really uses that idea (`evaluator`). Last, hill climbing moves one piece at a time towards more pushing and
//! less walking, and any obstacle that makes no difference is removed.
//!
//! # What recipes depend on
//!
//! Edition 1 bounds its work by the states that its searches store. So a recipe depends on the exact count of each
//! search, as well as on its answer, and all that decides the count is frozen, in [`edition1`] and `bounds`:
//!
//! - the order of expansion, the order of a state's children, and the point at which a search gives up;
//! - where an edge is a whole walk, and where it is one move;
//! - which states are the same: the nouns whose facing, and whose second object in a cell, are recorded;
//! - the value of the heuristic, with its dead ends, and the analysis that it rests on.
//!
//! Nothing here uses the solver. The fast engine may change in any way that keeps this, for boards of basic words:
//!
//! - it reads rules and plays turns as the plain engine does;
//! - two states have one fingerprint just if they agree in the `Detail` asked for, where a turn that leaves a static
//!   board leaves every YOU facing east;
//! - `expand_moves` and `expand_walks` give each child that they describe, in any order, unless it loses or equals its
//!   parent; and a walk is the first of the shortest in the order n, e, s, w.
//!
//! The test `edition_1_searches_never_change` holds all of that. A later edition should use only proved answers.

pub(super) mod edition1;
mod edition2;
pub(super) mod evaluator;
mod frame;
mod ground;
mod ideas;
mod layout;
#[cfg(test)]
mod tests;

use super::{Move, Order, Words};
use evaluator::{Evaluator, Puzzle};
use gridwright_core::error::{Error, Result};
use gridwright_core::game::{Furnished, Make, Site, TerrainUse};
use gridwright_core::grid::{Random, Size};
use gridwright_core::options::{DIFFICULTY, OptionKind, OptionSpec};
use ideas::{Concept, IDEAS, gates_for};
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
const ROUNDS_PER_GATE: u32 = 3;
const MAX_ROUNDS: u32 = 96;
/// How many layouts a round tries for a first puzzle, and how many changes to it.
const MAX_LAYOUTS: usize = 200;
const MAX_CHANGES: usize = 3000;
/// Work is counted in states searched, for puzzles of the default length. Longer ones get more.
const STATES_PER_SEARCH: u64 = 15_000;
const FINDING_WORK: u64 = 150_000;
const POLISHING_WORK: u64 = 180_000;
const LENGTHENING_WORK: u64 = 400_000;
const TOTAL_WORK: u64 = 4_000_000;

impl Make for Words {
    const NEWEST_EDITION: u32 = 2;
    const OPTIONS: &'static [OptionSpec] = &[DIFFICULTY, IDEA, ORDER];
    const TERRAINS: &'static [TerrainUse] = &[];
    const DIAL_BOARD_SIZE: Size = edition2::CLEARING;
    const MAX_SIZE: Size = super::level::MAX_SIZE;

    fn make(site: &Site) -> Result<Furnished<Self, Move>> {
        let order = if site.settings.choice(&ORDER) == Some(Order::MoveFirst.word()) {
            Order::MoveFirst
        } else {
            Order::WinFirst
        };
        if site.edition >= 2 {
            return edition2::make(site, order, site.settings.choice(&IDEA));
        }
        let size = site.size;
        if size.area() < MIN_CELLS || size.width.max(size.height) < 3 {
            return Err(Error::input(format!(
                "option `size` {size} has no room for the rules of a puzzle; try 5x5 or more"
            )));
        }
        let min_moves = site.min_moves.unwrap_or(DEFAULT_MIN_MOVES);
        let effort = (min_moves as u64).div_ceil(DEFAULT_MIN_MOVES as u64).clamp(1, 4);
        let evaluator = Evaluator { control: site.control, max_states: STATES_PER_SEARCH, work: 0 };
        let mut designer = Designer { board: size, order, min_moves, effort, evaluator };
        let gates = gates_for(site.seed, site.settings.choice(&IDEA));
        for round in 0..MAX_ROUNDS {
            let mut random = site.random("words", round);
            let concept = Concept::new(gates[(round / ROUNDS_PER_GATE) as usize % gates.len()], &mut random);
            let puzzle = designer.design(&concept, &mut random);
            site.control.checkpoint()?;
            if let Some(Puzzle { level, solution, .. }) = puzzle {
                return Ok(Furnished::new(level, solution, true));
            }
            if designer.evaluator.work > TOTAL_WORK * effort {
                break;
            }
        }
        Err(Error::no_level(format!(
            "no puzzle of {min_moves} moves or more was found on a {size} board; try a lower option `min-moves` or \
             another option `size`"
        )))
    }
}

struct Designer<'a> {
    board: Size,
    order: Order,
    min_moves: usize,
    /// How many times the usual work a puzzle of this length may take.
    effort: u64,
    evaluator: Evaluator<'a>,
}

type Design = (Layout, Puzzle);

impl Designer<'_> {
    fn design(&mut self, concept: &Concept, random: &mut Random) -> Option<Puzzle> {
        self.evaluator.max_states = STATES_PER_SEARCH * self.effort.min(2);
        let first = self.find(concept, random)?;
        let polished = self.polish(first, concept, random)?;
        // A board with fewer obstacles has more states, which must not be a reason to keep one.
        self.evaluator.max_states *= 8;
        let (layout, mut puzzle) = self.prune(polished, concept);
        if frame::clearing(self.board) != self.board {
            let level = Words::new(self.board, self.order, frame::framed(layout.things(concept), self.board)).ok()?;
            puzzle = self.evaluator.evaluate(level, concept)?;
        }
        (puzzle.solution.len() >= self.min_moves && self.evaluator.needs_rewriting(&puzzle.level)).then_some(puzzle)
    }

    fn find(&mut self, concept: &Concept, random: &mut Random) -> Option<Design> {
        let began = self.evaluator.work;
        for _ in 0..MAX_LAYOUTS {
            if !self.has_budget(began, FINDING_WORK) {
                break;
            }
            let layout = Layout::new(frame::clearing(self.board), concept, self.min_moves, random);
            if let Some(design) = layout.and_then(|layout| self.evaluate(layout, concept)) {
                return Some(design);
            }
        }
        None
    }

    /// Hill climbing: keeps each change that is no worse. `None` if the puzzle never becomes good enough.
    fn polish(&mut self, mut best: Design, concept: &Concept, random: &mut Random) -> Option<Design> {
        let began = self.evaluator.work;
        for _ in 0..MAX_CHANGES {
            let budget = if self.is_acceptable(&best.1) { POLISHING_WORK } else { LENGTHENING_WORK * self.effort };
            if !self.has_budget(began, budget) {
                break;
            }
            let changed = best.0.mutated(concept, random).and_then(|layout| self.evaluate(layout, concept));
            best = changed.filter(|changed| self.score(changed) >= self.score(&best)).unwrap_or(best);
        }
        self.is_acceptable(&best.1).then_some(best)
    }

    /// Takes away each obstacle without which the puzzle is as long.
    fn prune(&mut self, mut best: Design, concept: &Concept) -> Design {
        for number in (0..best.0.obstacles()).rev() {
            let simpler = self.evaluate(best.0.without_obstacle(number), concept);
            best = simpler.filter(|simpler| simpler.1.solution.len() >= best.1.solution.len()).unwrap_or(best);
        }
        best
    }

    /// Whether it is long enough, not far longer, and has enough pushes.
    fn is_acceptable(&self, puzzle: &Puzzle) -> bool {
        (self.min_moves..=self.min_moves * 2 + 12).contains(&puzzle.solution.len())
            && puzzle.push_runs >= self.min_moves.div_ceil(4).min(4)
    }

    /// First the length asked for; then pushes, less penalties for moves, obstacles and excess length.
    fn score(&self, (layout, puzzle): &Design) -> (usize, i64) {
        let (moves, ample) = (puzzle.solution.len(), self.min_moves.max(8) * 3 / 2 + 4);
        let costs = moves + 3 * layout.obstacles() + 4 * moves.saturating_sub(ample);
        (moves.min(self.min_moves), 8 * puzzle.push_runs as i64 - costs as i64)
    }

    fn evaluate(&mut self, layout: Layout, concept: &Concept) -> Option<Design> {
        let level = Words::new(frame::clearing(self.board), self.order, layout.things(concept)).ok()?;
        Some((layout, self.evaluator.evaluate(level, concept)?))
    }

    fn has_budget(&self, began: u64, budget: u64) -> bool {
        self.evaluator.work - began < budget && !self.evaluator.control.is_stopped()
    }
}
