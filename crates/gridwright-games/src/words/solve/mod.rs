//! The solver: an explorer finds a win early and shortens it, while a prover works towards the shortest.
//!
//! Both search the graph that [`engine`] makes of a level. They take turns by counts of work, or run side by side where
//! there are threads for it, and each tells the other of the best win so far.
//!
//! # For the maker
//!
//! - [`Words::new`] builds a level from placed [`Token`](super::Token)s.
//! - [`Words::rules_in`] gives the rules in force in a state, and [`Words::spell`] spells one.
//! - [`shortest_win`] gives the first shortest win in the order n, e, s, w, wait, on one thread. Under
//!   [`Meter::counting`] its answer is the same on every machine. With [`Rewriting::Forbidden`] it looks for a win
//!   that never changes the set of rules.
//!
//! Recipes depend on how many states `shortest_win` stores. So that search, the graph's states and the estimate for
//! `Outlook::Bound` are frozen; a sharper estimate is a new outlook. The prover and the explorer are free to change.

mod engine;
mod figures;
mod search;

pub use self::figures::Figures;

use self::engine::{Graph, with_graph};
use self::search::{Allowance, Explorer, Plan, Progress, Prover, first_shortest};
use super::vocabulary::{Property, Word};
use super::{Move, State, Words};
use crate::game::Status;
use crate::parallel;
use crate::search::{Aim, Found, Meter, Solve};

/// The turns that the prover has to itself at first, which settle most levels.
const HEAD_START: u64 = 20_000;
/// The most turns that a search plays before it hears of the other's wins.
const LONGEST_SPELL: u64 = 400_000;
/// How often the explorer may fill its room and start again, once the prover has run out of its own.
const LAST_ATTEMPTS: u32 = 32;

/// Whether a solution may change the set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rewriting {
    Allowed,
    /// The rules after every move, the winning one too, are those of the start.
    Forbidden,
}

/// A shortest win from `from`, or a proof that there is none, or `Unknown`. A solution is always `optimal`.
pub(super) fn shortest_win(level: &Words, from: &State, rewriting: Rewriting, meter: &Meter) -> Found<Move> {
    let has_win_rule = || level.rules_in(from).iter().any(|rule| rule.complement == Word::Property(Property::Win));
    match from.status {
        Status::Won => return Found::Solution { moves: Vec::new(), optimal: true },
        Status::Lost => return Found::Unsolvable,
        Status::Playing if rewriting == Rewriting::Forbidden && !has_win_rule() => return Found::Unsolvable,
        Status::Playing => {}
    }
    with_graph(level, from, rewriting, meter, |graph| first_shortest(graph, meter)).unwrap_or(Found::Unknown)
}

impl Solve for Words {
    const USES_ALL_CORES: bool = true;

    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        let search = |graph: &mut dyn Graph| match explore_and_prove(graph, aim, meter) {
            (Some(plan), optimal) => Found::Solution { moves: plan.moves(graph), optimal },
            (None, true) => Found::Unsolvable,
            (None, false) => Found::Unknown,
        };
        with_graph(self, from, Rewriting::Allowed, meter, search).unwrap_or(Found::Unknown)
    }
}

/// Gives the best plan, and whether it is proved that there is no better.
fn explore_and_prove(graph: &dyn Graph, aim: Aim, meter: &Meter) -> (Option<Plan>, bool) {
    let threads = parallel::threads();
    let (mut prover, mut explorer) = (Some(Prover::new(graph, threads)), Explorer::new(graph));
    // The allocator's own waste is not counted anywhere else.
    let memory = meter.memory() - meter.memory() / 8;
    let (mut best, mut proved_states, mut floor) = (None, 0, 1);
    let (mut spell, mut fruitless, mut last_attempts) = (0, 0, 0);
    loop {
        let room = meter.max_states().saturating_sub((proved_states + explorer.states()) as u64);
        // Once there is a plan, the explorer's share of the work falls for as long as it finds no better.
        let exploring = if prover.is_some() { spell / (1 + fruitless / 2).min(16) } else { spell };
        let explorer_room = if prover.is_some() { room / 2 } else { room };
        let explorer_allowance = Allowance {
            turns: exploring / 2,
            states: explorer.states() as u64 + if spell == 0 { 0 } else { explorer_room },
            // Its lists double as they grow, and the allocator may keep much of what the prover has given back.
            bytes: if prover.is_some() { memory / 8 } else { memory / 4 },
        };
        let prover_allowance = Allowance {
            turns: spell.max(HEAD_START) * threads as u64,
            states: proved_states as u64 + room - (explorer_allowance.states - explorer.states() as u64),
            bytes: memory - memory / 4,
        };
        let (mut explored, cost_before) = (best.clone(), Plan::cost_of(&best));
        let mut prove = || prover.as_mut().map(|prover| prover.run(&mut best, prover_allowance, meter));
        let mut explore = || explorer.run(&mut explored, explorer_allowance, meter);
        let (proof, exploration) =
            if spell == 0 { (prove(), Progress::Paused) } else { parallel::join(prove, &mut explore) };
        if Plan::cost_of(&explored) < Plan::cost_of(&best) {
            best = explored;
        }
        if let Some(prover) = &prover {
            (proved_states, floor) = (prover.states(), prover.floor());
        }
        meter.record(proved_states + explorer.states());
        let is_proved = floor >= Plan::cost_of(&best) || exploration == Progress::Proved;
        last_attempts += u32::from(exploration == Progress::Full && prover.is_none());
        if is_proved || last_attempts == LAST_ATTEMPTS || meter.is_stopped() || (aim == Aim::Any && best.is_some()) {
            return (best, is_proved);
        }
        if proof == Some(Progress::Full) {
            prover = None;
        }
        if exploration == Progress::Full {
            explorer.forget();
        }
        fruitless = if best.is_some() && Plan::cost_of(&best) == cost_before { fruitless + 1 } else { 0 };
        spell = (spell * 2).clamp(HEAD_START, LONGEST_SPELL);
    }
}
