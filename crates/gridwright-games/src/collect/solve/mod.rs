//! The best score, and then the fewest moves.
//!
//! Searching the game's own states is hopeless beyond a few items, so the solver works with *tours*: the items to
//! pick, in order, joined by shortest walks.
//!
//! 1. [`knapsack`] finds the best load, wherever its items lie. If there are steps enough, that settles the score.
//! 2. [`Stops`] shortlists the items that could be in a better tour than the best known, with their distances.
//! 3. [`polish`] improves that tour, and [`branch`] tries to prove it best, both with more effort each round.
//! 4. A shortlist of about twenty is finished by [`subsets`], whose time does not depend on luck.

mod branch;
mod effort;
mod knapsack;
mod polish;
mod price;
mod stops;
mod subsets;
#[cfg(test)]
mod tests;
mod tree;
mod trip;

use self::effort::Effort;
use self::price::Relaxation;
use self::stops::Stops;
use self::trip::{Tour, Trip};
use super::{Collect, Move, State};
use crate::Control;
use crate::error::Result;
use crate::game::Rules;
use crate::search::{Aim, Found, Meter, Solve};

/// The work of the first round. A unit is about one look at the table of distances.
const FIRST_ROUND: u64 = 1 << 14;
/// The work of the last round, where the search does not use all of its budget: a few tenths of a second.
const LAST_ROUND: u64 = 1 << 24;
/// With more items than this, a search whose score is settled does not spend its whole budget on the route.
const FEW_ITEMS: usize = 64;

/// How long to go on without a proof.
#[derive(Clone, Copy, PartialEq)]
enum Patience {
    OneRound,
    /// Until `LAST_ROUND`, which is the same work everywhere.
    Counted,
    WholeBudget,
}

impl Solve for Collect {
    fn solve(&self, from: &State, aim: Aim, meter: &Meter) -> Found<Move> {
        let patience = if aim == Aim::Any { Patience::OneRound } else { Patience::WholeBudget };
        Trip::new(self, from).map_or(Found::Unsolvable, |trip| {
            let (tour, optimal) = best_tour(&trip, patience, meter);
            Found::Solution { moves: trip.moves(&tour), optimal }
        })
    }
}

/// The best solution that a fixed amount of work finds, and whether it is proved best.
pub(super) fn for_maker(level: &Collect, control: &Control) -> Result<(Vec<Move>, bool)> {
    let trip = Trip::new(level, &level.start()).expect("the player starts at home");
    let (tour, optimal) = best_tour(&trip, Patience::Counted, &Meter::counting(u64::MAX, control));
    control.checkpoint().map(|()| (trip.moves(&tour), optimal))
}

fn best_tour(trip: &Trip, patience: Patience, meter: &Meter) -> (Tour, bool) {
    let relaxation = Relaxation::new(&trip.goods, trip.capacity);
    let packing_work = match patience {
        Patience::WholeBudget if !trip.is_hurried() => u64::MAX,
        Patience::WholeBudget | Patience::Counted => LAST_ROUND * 16,
        Patience::OneRound => LAST_ROUND / 4,
    };
    let (load, load_is_best) = knapsack::best_load(&trip.goods, &relaxation, &mut Effort::new(packing_work, meter));
    let ceiling = load_is_best.then(|| load.iter().map(|&good| trip.goods[good].value).sum());
    let mut best = trip.fetch_nearest_first(&load);
    let (mut work, mut shortlist) = (FIRST_ROUND, None);
    loop {
        let rank = best.rank();
        let stops = shortlist.take().or_else(|| Stops::new(trip, &relaxation, &best, ceiling, work, meter));
        if let Some(stops) = &stops {
            let finished = search(stops, &mut best, work, meter);
            if finished && stops.is_complete {
                return (best, true);
            }
        }
        let gives_up_early =
            ceiling == Some(best.value) && trip.goods.len() > FEW_ITEMS || !load_is_best && !trip.is_hurried();
        let last_round = match patience {
            Patience::OneRound => FIRST_ROUND,
            Patience::WholeBudget if !gives_up_early => u64::MAX / 64,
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

/// One round. Gives whether no tour through these stops is better than `best` now is.
fn search(stops: &Stops, best: &mut Tour, work: u64, meter: &Meter) -> bool {
    if subsets::work(stops, meter).is_some_and(|needed| needed <= work * 4) {
        return subsets::improve(stops, best, meter);
    }
    polish::improve(stops, best, &mut Effort::new(work, meter));
    // A long tour is proved by the first bounds or not at all.
    let share = if best.picks.len() > FEW_ITEMS { work / 16 } else { work };
    branch::improve(stops, best, &mut Effort::new(share, meter))
}
