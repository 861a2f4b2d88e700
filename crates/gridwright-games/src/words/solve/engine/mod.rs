//! The solver's own engine: a level as a graph of small keys, with a lower bound for each.
//!
//! It is compiled once for each of a few board sizes. The searches see it through [`Graph`], a whole expansion to a
//! call, so they are compiled only once.

mod bits;
mod board;
mod contact;
mod estimate;
mod key;
mod laws;
mod ranges;
mod spelling;
mod stepper;
mod survey;
#[cfg(test)]
mod tests;
mod turn;

pub(super) use bits::members;
pub(super) use key::differences;

use self::stepper::Stepper;
use self::survey::Survey;
use super::Rewriting;
use crate::games::words::level::{MAX_SIZE, Move, State, Words};
use crate::games::words::vocabulary::Property;
use crate::grid::Random;
use crate::search::Meter;

/// The way from a state to a child: a move, perhaps after a shortest walk to some cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Edge(pub(super) u32);

impl Edge {
    fn step(mv: Move) -> Self {
        Self(mv as u32)
    }

    fn after_walk(to: usize, mv: Move) -> Self {
        Self((to as u32 + 1) << 3 | mv as u32)
    }

    fn walked_to(self) -> Option<usize> {
        (self.0 as usize >> 3).checked_sub(1)
    }

    fn last_move(self) -> Move {
        Move::ALL[self.0 as usize & 7]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    /// A 128-bit fingerprint of the state. The start's is 0.
    pub(super) print: u128,
    /// A hash of the rules that bear on some object.
    pub(super) rules: u64,
    pub(super) edge: Edge,
    /// In moves.
    pub(super) cost: u32,
    pub(super) is_won: bool,
}

/// What an estimate is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlook {
    /// For the maker's proofs: it is never too high, and recipes depend on it.
    Bound,
    /// For other proofs: it is never too high after the first turn, and often higher than `Bound`.
    SharpBound,
    /// For guidance: it is nearer the truth, on either side. Each seed but 0 favours other nouns for WIN and for YOU.
    Guess(u64),
}

/// Counts of what an engine has done.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    /// Turns played in full.
    pub(super) turns: u64,
    /// Cells from which a walk has tried all four steps.
    pub(super) cells_walked: u64,
}

impl std::iter::Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            turns: a.turns + b.turns,
            cells_walked: a.cells_walked + b.cells_walked,
        })
    }
}

/// A level's states, one at a time. The start's key is empty.
pub(super) trait Graph: Send + Sync {
    /// Goes to a state, and gives its fingerprint.
    fn load(&mut self, key: &[u8]) -> u128;

    /// Finds the children of the loaded state that cost at most `most`. Those that lose or change nothing are left out.
    fn expand(&mut self, most: u32);

    fn children(&self) -> &[Child];

    /// Estimates the moves still needed from a child that is not won, and adds its key to `key`. Gives `None`, and
    /// adds nothing, if there is no win from there or the estimate is over `most`.
    fn inspect(&mut self, child: usize, outlook: Outlook, most: u32, key: &mut Vec<u8>) -> Option<u32>;

    /// Adds the moves of an edge out of the loaded state. Of equally short walks it takes the first, in the moves' order.
    fn spell_out(&self, edge: Edge, moves: &mut Vec<Move>);

    /// Plays random moves and nothing else, to time the engine. Every game starts from the loaded state.
    fn wander(&mut self, games: usize, random: &mut Random);

    /// Another of the same level, for another search or thread.
    fn fork(&self) -> Box<dyn Graph + '_>;

    fn work(&self) -> Work;

    fn bytes(&self) -> usize;
}

/// Gives `search` the graph of the states that follow `from`. Gives `None` if the meter stops it before that.
pub(super) fn with_graph<R>(
    level: &Words,
    from: &State,
    rewriting: Rewriting,
    meter: &Meter,
    search: impl FnOnce(&mut dyn Graph) -> R,
) -> Option<R> {
    let limbs = level.size.area().div_ceil(64) as usize;
    let sized = match if level.size.width < 64 { limbs } else { limbs.max(bits::NARROW_LIMBS + 1) } {
        1 => with_stepper::<1>,
        2 => with_stepper::<2>,
        3..=6 => with_stepper::<6>,
        7..=16 => with_stepper::<16>,
        _ => with_stepper::<{ MAX_SIZE.area() as usize / 64 }>,
    };
    let (mut search, mut result) = (Some(search), None);
    sized(level, from, rewriting, meter, &mut |graph| result = search.take().map(|search| search(graph)));
    result
}

fn with_stepper<const N: usize>(
    level: &Words,
    from: &State,
    rewriting: Rewriting,
    meter: &Meter,
    search: &mut dyn FnMut(&mut dyn Graph),
) {
    let mut survey = Survey::<N>::new(level, from, false, meter);
    // A tile that sinks as it completes a rule lets the rule act and leaves no trace of it.
    if rewriting == Rewriting::Forbidden && survey.as_ref().is_some_and(|free| free.possible.of(Property::Sink) == 0) {
        survey = Survey::new(level, from, true, meter);
    }
    if let Some(survey) = &survey {
        search(&mut Stepper::new(level, from, survey, rewriting));
    }
}
