//! The second edition: rooms in a chain, and ideas of which each needs the one before.
//!
//! A [`plot`] is a chain of [`tricks`]. It is laid out at random as a [`plan`], and hill climbing changes that a little
//! at a time: first until it can be won, and then until the win is as intricate as the difficulty asks. A puzzle is kept
//! only when a [`search`] of all its states has proved that every win makes the plot's changes to the rules, in order.
//!
//! **Frozen:** every file of this folder. Work is counted in the turns that this search plays. The solver has no part.

mod dressing;
mod plan;
mod plot;
mod search;
#[cfg(test)]
mod tests;
mod tricks;

use self::dressing::Flooring;
use self::plan::Plan;
use self::plot::{Brief, Plot};
use self::search::{Depth, Survey, Win};
use self::tricks::{GATES, GOALS};
use crate::words::questions::parse_idea;
use crate::words::{Move, Order, Token, Words};
use gridwright_core::game::{Furnished, Site};
use gridwright_core::grid::{Pos, Random, Size};
use gridwright_core::{Control, Error, Result};

/// By difficulty: the tricks, the most things to push, and the runs of pushes that the shortest win should have.
const DIAL: [(usize, usize, usize); 10] =
    [(2, 2, 3), (2, 2, 5), (2, 2, 7), (3, 3, 7), (3, 3, 9), (3, 3, 10), (3, 3, 11), (3, 3, 12), (3, 3, 14), (3, 3, 17)];
/// How many more runs will do.
const SPARE_RUNS: usize = 2;
/// The least difficulty at which a word serves twice.
const REUSE_FROM: usize = 3;
/// The part of a larger board that a puzzle takes. A board that is narrow one way may give more the other way.
pub(super) const CLEARING: Size = Size::new(12, 10);
const MAX_SIDE: u32 = 14;
const MAX_CELLS: u32 = 128;
/// Two rooms, two sockets and three given rules need about so many cells, and a third trick so many more.
const MIN_CELLS: u64 = 48;
const MIN_SIDE: u32 = 5;
const CELLS_PER_TRICK: u64 = 30;

/// Work, in turns: what setting up a search counts as, and the most for a proof.
const SETUP_WORK: u64 = 400;
const PROOF_WORK: u64 = 400_000;
/// For each run that is wanted: the most for finding a first win, and for one plot.
const SEARCH_WORK: u64 = 1_200;
const PLOT_WORK: u64 = 30_000;
/// About how many moves a run takes, with the walk before it.
const MOVES_PER_RUN: usize = 4;
/// How many plots are tried, and how many of them must have the trick that the seed features.
const MAX_PLOTS: u32 = 400;
const FEATURED_PLOTS: u32 = 12;
/// After every so many plots, less is asked of the next: one run fewer.
const PLOTS_PER_CONCESSION: u32 = 30;
/// How many layouts are tried for a first plan. The first third have a margin round the given rules.
const MAX_LAYOUTS: usize = 30;
/// A plan may have one more corner in its outline if that saves its search so many states.
const STATES_PER_CORNER: usize = 500;
const TIDYING_PASSES: usize = 4;
/// A climb ends after so many changes without a gain.
const PATIENCE: usize = 80;

pub(super) fn make(site: &Site, order: Order, idea: Option<&'static str>) -> Result<Furnished<Words, Move>> {
    let (board, difficulty) = (site.size, site.settings.difficulty());
    let size = clearing(board);
    if size.area() < MIN_CELLS || size.width.min(size.height) < MIN_SIDE {
        return Err(Error::input(format!(
            "option `size` {board} has no room for a puzzle of edition 2; try 8x7 or more"
        )));
    } else if let Some(idea) = idea.filter(|&idea| GATES.iter().chain(GOALS).all(|trick| trick.idea != idea)) {
        return Err(Error::input(format!("option `idea` `{idea}` is only in edition 1")));
    }
    let (tricks, max_pushed, runs) = DIAL[difficulty - 1];
    let tricks = tricks.min(2 + ((size.area() - MIN_CELLS) / CELLS_PER_TRICK) as usize);
    let min_moves = site.min_moves.unwrap_or(0);
    for attempt in 0..MAX_PLOTS {
        site.control.checkpoint()?;
        let mut random = site.random("plot", attempt);
        // Seeds in a row feature different tricks, so that a batch varies.
        let featured = (attempt < FEATURED_PLOTS).then(|| site.seed.rem_euclid(GATES.len() as i64) as usize);
        let (max_given, reuses) = (size.area() as usize / 5, difficulty >= REUSE_FROM);
        let Some(plot) = Plot::draw(Brief { tricks, max_pushed, max_given, reuses, idea, featured }, &mut random)
        else {
            continue;
        };
        let runs = runs.saturating_sub((attempt / PLOTS_PER_CONCESSION) as usize);
        let flooring = Flooring::new(&mut random);
        let mut climber = Climber { plot: &plot, order, flooring, runs, min_moves, control: site.control, work: 0 };
        if let Some((plan, win)) = climber.climb(size, &mut random) {
            let things = dressing::in_landscape(&plan, &plot, flooring, board, &mut random);
            let level = climber.level(board, things).expect("scenery spells no rule");
            return Ok(Furnished::new(level, win.moves, true));
        }
    }
    Err(Error::no_level(format!(
        "no puzzle was found on a {board} board in {MAX_PLOTS} tries; try a larger option `size`, or a lower option \
         `difficulty` or option `min-moves`"
    )))
}

fn clearing(board: Size) -> Size {
    let width = board.width.min(if board.height < CLEARING.height { MAX_SIDE } else { CLEARING.width });
    Size::new(width, board.height.min(MAX_CELLS / width).min(MAX_SIDE))
}

/// Hill climbing on the plans of one plot.
struct Climber<'a> {
    plot: &'a Plot,
    order: Order,
    flooring: Flooring,
    /// What the shortest win should have.
    runs: usize,
    min_moves: usize,
    control: &'a Control,
    work: u64,
}

impl Climber<'_> {
    fn climb(&mut self, size: Size, random: &mut Random) -> Option<(Plan, Win)> {
        let mut margins = (0..MAX_LAYOUTS).map(|tries| tries < MAX_LAYOUTS / 3);
        let (has_margin, mut plan) = margins.find_map(|it| Some((it, Plan::new(size, self.plot, it, random)?)))?;
        let (plot, mut best, mut idle) = (self.plot, (0, i64::MIN), 0);
        while idle < PATIENCE && self.work < self.budget(PLOT_WORK) && !self.control.is_stopped() {
            idle += 1;
            // A layout that gets nowhere is better replaced than mended.
            let changed = match best.0 {
                0 if idle % 4 == 0 => Plan::new(size, plot, has_margin, random),
                _ => plan.mutated(plot, random),
            };
            let Some(changed) = changed else { continue };
            let Some(survey) = self.survey(&changed, Depth::FirstWin, self.budget(SEARCH_WORK)) else { continue };
            let score = self.score(&changed, &survey);
            if score < best {
                continue;
            }
            idle = if score.0 > best.0 { 0 } else { idle };
            (plan, best) = (changed, score);
            if survey.win.is_some_and(|win| self.is_enough(&win)) {
                let plan = self.tidy(plan);
                let proof = self.survey(&plan, Depth::Whole, PROOF_WORK).filter(|proof| proof.is_forced)?;
                return Some((plan, proof.win?));
            }
        }
        None
    }

    /// Smooths the outline wherever the puzzle stays good enough.
    fn tidy(&mut self, mut plan: Plan) -> Plan {
        let size = plan.size;
        for at in (0..TIDYING_PASSES).flat_map(|_| size.cells()) {
            let Some(tidier) = plan.tidier(self.plot, at) else { continue };
            let win = self.survey(&tidier, Depth::FirstWin, self.budget(SEARCH_WORK)).and_then(|survey| survey.win);
            plan = if win.is_some_and(|win| self.is_enough(&win)) { tidier } else { plan };
        }
        plan
    }

    fn budget(&self, per_run: u64) -> u64 {
        per_run * self.runs.max(self.min_moves / MOVES_PER_RUN).clamp(5, 25) as u64
    }

    fn is_enough(&self, win: &Win) -> bool {
        win.parts.count_ones() as usize == self.plot.idea.len() && self.shortfall(win) == 0
    }

    /// How far a win is from the runs and the moves that are wanted. A long one may have any more runs.
    fn shortfall(&self, win: &Win) -> usize {
        let excess = if self.min_moves > 0 { 0 } else { win.runs.saturating_sub(self.runs + SPARE_RUNS) };
        self.runs.saturating_sub(win.runs) + excess + self.min_moves.saturating_sub(win.moves.len())
    }

    /// First the progress: the parts of the idea that can be reached, a win that uses all, and its runs and moves.
    /// Then, among equals, a tidy outline and a quick search.
    fn score(&self, plan: &Plan, survey: &Survey) -> (usize, i64) {
        let (parts, corners) = (self.plot.idea.len(), plan.corners() as i64);
        match &survey.win {
            None => (survey.reached, 0),
            Some(win) if (win.parts.count_ones() as usize) < parts => (0, 0),
            Some(win) => (usize::MAX - self.shortfall(win), -corners - (survey.states / STATES_PER_CORNER) as i64),
        }
    }

    fn survey(&mut self, plan: &Plan, depth: Depth, max_turns: u64) -> Option<Survey> {
        self.work += SETUP_WORK;
        let mut things = dressing::things(plan, self.plot, self.flooring);
        things.retain(|&(at, _)| plan.size.contains(at));
        search::survey(&self.level(plan.size, things)?, depth, max_turns, &mut self.work)
    }

    /// The level with the plot's idea, unless its tiles spell some rule by accident.
    fn level(&self, size: Size, things: Vec<(Pos, Token)>) -> Option<Words> {
        let level = Words::new(size, self.order, things).ok()?;
        (level.rules_in(&level.start).len() == self.plot.rules_at_start()).then_some(())?;
        Some(Words { idea: parse_idea(&level, &self.plot.idea.join(", ")).ok()?, ..level })
    }
}
