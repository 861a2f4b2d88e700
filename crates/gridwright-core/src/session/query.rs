//! Searches that a session hands to its host, and their results.

use super::Session;
use crate::Control;
use crate::level::{Hint, History, SolveReport};
use crate::search::{Aim, Budget};

/// A search for a hint or for par. It borrows nothing, so it can run on any thread while play goes on.
#[derive(Debug)]
pub struct Query {
    history: History,
    is_for_par: bool,
}

/// The result of a [`Query`], to give to [`Session::accept`].
#[derive(Debug)]
pub struct Answer {
    history: History,
    found: Found,
}

#[derive(Debug)]
enum Found {
    Hint(Hint),
    Par(SolveReport),
}

impl Query {
    /// Searches until there is an answer, the budget runs out or `control` is stopped.
    pub fn run(self, budget: &Budget, control: &Control) -> Answer {
        let found = match self.is_for_par {
            true => Found::Par(self.history.level().solve(Aim::Best, budget, control)),
            false => Found::Hint(self.history.hint(budget, control)),
        };
        Answer { history: self.history, found }
    }
}

impl Session {
    /// The search for a hint at this position, or `None` if [`hint`](Session::hint) has a full answer already.
    pub fn hint_query(&self) -> Option<Query> {
        let is_needed = matches!(self.hint(), None | Some(Hint::Unknown | Hint::DeadEnd));
        is_needed.then(|| Query { history: self.history.clone(), is_for_par: false })
    }

    /// The search for the level's best solution, or `None` if par is proved already.
    pub fn par_query(&self) -> Option<Query> {
        (!self.is_par_proved()).then(|| Query { history: History::new(self.level().clone()), is_for_par: true })
    }

    /// Takes in the result of a search, and says whether it was used. An answer about another level is ignored, and
    /// so is a hint for a position that the player has left.
    pub fn accept(&mut self, Answer { history, found }: Answer) -> bool {
        match found {
            _ if !history.has_same_level(&self.history) => false,
            Found::Par(best) => self.offer_par(&best.moves, best.optimal),
            Found::Hint(_) if !history.moves().eq(self.history.moves()) => false,
            Found::Hint(hint) => {
                self.last_hint = Some((history.moves().map(str::to_owned).collect(), hint));
                true
            }
        }
    }
}
