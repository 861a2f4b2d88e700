//! How far a layout is from what is asked, with the destination on its best cell.

use std::ops::RangeInclusive;

use gridwright_core::Control;
use gridwright_core::search::Meter;

use super::layout::Layout;
use super::request::Request;
use super::search::{Arrivals, NEVER, Search, Without};
use crate::robots::board::Cell;
use crate::robots::{Move, Robots};

/// A layout is passed over if a search for an estimate, or for a proof, takes more states.
const ESTIMATE_STATES: u64 = 4000;
const PROOF_STATES: u64 = 200_000;
/// A shortfall counts one for each move too few, and this for a demand that is not met.
const DEMAND_COST: u32 = 3;

pub(super) struct Judge<'a> {
    pub(super) request: &'a Request,
    pub(super) control: &'a Control,
    /// The states stored and the cells visited so far.
    pub(super) work: u64,
}

pub(super) struct Verdict {
    pub(super) shortfall: u32,
    pub(super) destination: Cell,
    pub(super) period: u32,
    pub(super) solution: Vec<Move>,
}

/// A cell that the destination could go on.
struct Candidate {
    cell: Cell,
    moves: u32,
    /// Those within which it can be reached only as is demanded.
    periods: RangeInclusive<u32>,
    shortfall: u32,
}

impl Judge<'_> {
    /// The best cell by rough searches. `None` if its shortfall is over `max`.
    pub(super) fn estimate(&mut self, layout: &Layout, max: u32) -> Option<Verdict> {
        let search = Search { level: &layout.level, without: Without::Nothing, is_rough: self.request.needs_team };
        self.judge(search, &layout.free_cells(), max, &Meter::counting(ESTIMATE_STATES, self.control))
    }

    /// `None` unless full searches prove that this destination meets every demand.
    pub(super) fn prove(&mut self, level: &Robots, destination: Cell) -> Option<Verdict> {
        let search = Search { level, without: Without::Nothing, is_rough: false };
        self.judge(search, &[destination], 0, &Meter::counting(PROOF_STATES, self.control))
    }

    fn judge(&mut self, search: Search, cells: &[Cell], max: u32, meter: &Meter) -> Option<Verdict> {
        let (request, max_moves) = (self.request, *self.request.moves.end());
        let best = self.run(search, cells, max_moves, meter)?;
        // Auto mode must lose, and so must the teammates when they are left alone.
        let unsteered = [Without::Nothing, Without::Robots(1)]
            .map(|without| Search { without, ..search }.unsteered(*request.periods(max_moves).end()));
        let candidate = |&cell: &Cell| {
            let moves = Some(best.moves[cell as usize]).filter(|&moves| moves != NEVER)?;
            let shortfall = request.moves.start().saturating_sub(moves)
                + DEMAND_COST * u32::from(is_straight(search.level, cell, moves));
            let mut candidate = Candidate { cell, moves, periods: request.periods(moves), shortfall };
            candidate.rule_out(unsteered[0][cell as usize].min(unsteered[1][cell as usize]));
            (candidate.shortfall <= max).then_some(candidate)
        };
        let mut candidates = Vec::from_iter(cells.iter().filter_map(candidate));
        let mut moves_without = |without, candidates: &mut Vec<Candidate>| {
            candidates.retain(|it| it.shortfall <= max);
            let (cells, max_moves) =
                (candidates.iter().map(|it| it.cell), candidates.iter().map(|it| *it.periods.end()));
            Some(self.run(Search { without, ..search }, &Vec::from_iter(cells), max_moves.max()?, meter)?.moves)
        };

        if request.needs_nudge {
            // No small change leads towards a nudge, so it is found first and then never given up.
            let other = moves_without(Without::Nudge, &mut candidates)?;
            candidates.retain(|it| other[it.cell as usize] > *it.periods.start());
            candidates.iter_mut().for_each(|it| it.rule_out(other[it.cell as usize]));
        }
        let demands =
            [(request.needs_team, Without::Robots(!1)), (request.needed_savers > 0, Without::Savers(u32::MAX))];
        for (_, without) in demands.into_iter().filter(|(is_asked, ..)| *is_asked) {
            let other = moves_without(without, &mut candidates)?;
            candidates.iter_mut().for_each(|it| it.rule_out(other[it.cell as usize]));
        }
        if request.needed_savers > 1 {
            let each = (0..request.savers).map(|saver| moves_without(Without::Savers(1 << saver), &mut candidates));
            let others = each.collect::<Option<Vec<_>>>()?;
            for candidate in &mut candidates {
                let mut moves = Vec::from_iter(others.iter().map(|other| other[candidate.cell as usize]));
                moves.sort_unstable();
                moves.iter().rev().take(request.needed_savers).for_each(|&moves| candidate.rule_out(moves));
            }
        }
        if request.holes != Some(0) {
            let other = moves_without(Without::Holes, &mut candidates)?;
            candidates
                .iter_mut()
                .for_each(|it| it.shortfall += DEMAND_COST * u32::from(other[it.cell as usize] >= it.moves));
        }
        let it = candidates.iter().min_by_key(|it| it.shortfall).filter(|it| it.shortfall <= max)?;
        let (period, solution) = (*it.periods.end(), best.route_to(it.cell));
        Some(Verdict { shortfall: it.shortfall, destination: it.cell, period, solution })
    }

    fn run<'m>(&mut self, search: Search, goals: &[Cell], max_moves: u32, meter: &'m Meter) -> Option<Arrivals<'m>> {
        let found = search.run(goals, max_moves, meter);
        self.work += search.level.board.len() as u64 + found.as_ref().map_or(meter.max_states(), Arrivals::states);
        found
    }
}

impl Candidate {
    /// Shortens the period so that another way, of this many moves, is too slow. If it cannot, that costs.
    fn rule_out(&mut self, moves: u32) {
        match moves > *self.periods.start() {
            true => self.periods = *self.periods.start()..=(moves - 1).min(*self.periods.end()),
            false => self.shortfall += DEMAND_COST,
        }
    }
}

/// Whether some robot is at least this many cells from the destination, as the crow flies.
fn is_straight(level: &Robots, destination: Cell, moves: u32) -> bool {
    let goal = level.board.pos(destination);
    let mut starts = level.team.iter().map(|unit| level.board.pos(unit.cell));
    starts.any(|at| goal.x.abs_diff(at.x).pow(2) + goal.y.abs_diff(at.y).pow(2) >= moves.pow(2))
}
