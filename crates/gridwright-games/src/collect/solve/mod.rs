//! The best score, and then the fewest moves.
//!
//! Searching the game's own states is hopeless beyond a few items, so the solver works with *tours*: the items to
//! pick, in order, joined by shortest walks.
//!
//! 1. [`knapsack`] finds the best load, wherever its items lie. If there are steps enough, that settles the score.
//! 2. [`Stops`] shortlists the items that could be in a better tour than the best known, with their distances.
//! 3. [`local_search`] improves that tour, and [`branch`] tries to prove it best, both with more effort each round.
//! 4. A shortlist of about twenty is finished by [`held_karp`], whose time depends only on their number.

mod branch;
mod effort;
mod held_karp;
mod knapsack;
mod local_search;
mod relaxation;
mod stops;
#[cfg(test)]
mod tests;
mod tree_bound;
mod trip;

use self::effort::Effort;
use self::relaxation::Relaxation;
use self::stops::Stops;
use self::trip::{Tour, Trip};
use super::{Collect, Move, State};
use gridwright_core::Control;
use gridwright_core::error::Result;
use gridwright_core::game::Rules;
use gridwright_core::search::{Aim, Found, Meter, Solve};

/// The work of the first round. A unit is about one look at the table of distances.
const FIRST_ROUND: u64 = 1 << 14;
/// The work of the last round, where the search does not use all of its budget: a few tenths of a second.
const LAST_ROUND: u64 = 1 << 24;
const WORK_PER_STATE: u64 = 256;
/// With more items than this, a search whose score is settled does not spend its whole budget on the route.
const FEW_ITEMS: usize = 64;

/// How long to go on without a proof.
#[derive(Clone, Copy, PartialEq)]
enum WorkLimit {
    OneRound,
    /// Until `LAST_ROUND`, which is the same work everywhere.
    Counted,
    WholeBudget,
}

impl Solve for Collect {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        let limit = if aim == Aim::Any { WorkLimit::OneRound } else { WorkLimit::WholeBudget };
        Trip::new(self, from).map_or(Found::Unsolvable, |trip| {
            let (tour, optimal) = best_tour(&trip, limit, meter);
            Found::Solution { moves: trip.moves(&tour), optimal }
        })
    }
}

/// The best solution that a fixed amount of work finds, and whether it is proved best.
pub(super) fn for_maker(level: &Collect, control: &Control) -> Result<(Vec<Move>, bool)> {
    let trip = Trip::new(level, &level.start()).expect("the player starts at home");
    let (tour, optimal) = best_tour(&trip, WorkLimit::Counted, &Meter::counting(u64::MAX, control));
    control.checkpoint()?;
    let moves = trip.moves(&tour);
    control.checkpoint().map(|()| (moves, optimal))
}

fn best_tour(trip: &Trip, limit: WorkLimit, meter: &Meter) -> (Tour, bool) {
    let relaxation = Relaxation::new(&trip.goods, trip.capacity);
    let packing_work = match limit {
        WorkLimit::WholeBudget if !trip.is_step_limited() => counted_work(meter, u64::MAX).max(LAST_ROUND),
        WorkLimit::WholeBudget | WorkLimit::Counted => LAST_ROUND * 16,
        WorkLimit::OneRound => LAST_ROUND / 4,
    };
    let (load, load_is_best) = knapsack::best_load(&trip.goods, &relaxation, &mut Effort::new(packing_work, meter));
    let max_value = load_is_best.then(|| load.iter().map(|&good| trip.goods[good].value).sum());
    let mut best = trip.fetch_nearest_first(&load, meter);
    let (mut work, mut shortlist) = (FIRST_ROUND, None);
    loop {
        let rank = best.rank();
        let stops = shortlist.take().or_else(|| Stops::new(trip, &relaxation, &best, max_value, work, meter));
        if let Some(stops) = &stops {
            let finished = search(stops, &mut best, work, meter);
            if finished && stops.is_complete {
                return (best, true);
            }
        }
        let gives_up_early =
            max_value == Some(best.value) && trip.goods.len() > FEW_ITEMS || !load_is_best && !trip.is_step_limited();
        let last_round = match limit {
            WorkLimit::OneRound => FIRST_ROUND,
            WorkLimit::WholeBudget if !gives_up_early => counted_work(meter, u64::MAX / 64),
            _ => LAST_ROUND,
        };
        if work >= last_round || meter.is_stopped() || meter.states() >= meter.max_states() {
            return (best, false);
        }
        // A better tour makes for a shorter list, which is worth making only if it might be short enough to search.
        shortlist = stops.filter(|stops| stops.is_complete && (best.rank() == rank || best.picks.len() > FEW_ITEMS));
        work *= 4;
    }
}

/// Much of the work stores no states, so a bound on states must bound the work too, or it might never be reached.
fn counted_work(meter: &Meter, max: u64) -> u64 {
    meter.max_states().saturating_mul(WORK_PER_STATE).min(max)
}

/// One round. Gives whether no tour through these stops is better than `best` now is.
fn search(stops: &Stops, best: &mut Tour, work: u64, meter: &Meter) -> bool {
    if held_karp::work(stops, meter).is_some_and(|needed| needed <= work * 4) {
        return held_karp::improve(stops, best, meter);
    }
    local_search::improve(stops, best, &mut Effort::new(work, meter));
    // A long tour is proved by the first bounds or not at all.
    let share = if best.picks.len() > FEW_ITEMS { work / 16 } else { work };
    branch::improve(stops, best, &mut Effort::new(share, meter))
}
