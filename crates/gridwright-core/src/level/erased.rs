//! The one wrapper that hides a game's types. Moves cross it as words, and states as boxes.

use std::any::Any;

use crate::error::Result;
use crate::game::{About, Draft, Event, Game, Reply, Scene, Silent, Status};
use crate::grid::Pos;
use crate::search::{Aim, Found, Meter, Solve, Trap};

pub(crate) type Words = Vec<String>;

/// A state of some game.
pub(crate) trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn equals(&self, other: &dyn AnyState) -> bool;
}

struct Boxed<S>(S);

impl<S: Clone + Eq + Send + Sync + 'static> AnyState for Boxed<S> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(Boxed(self.0.clone()))
    }

    fn equals(&self, other: &dyn AnyState) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.0 == self.0)
    }
}

impl Clone for Box<dyn AnyState> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// A level of some game. Each method is that of `Rules`, `Game` or `Solve`.
pub(crate) trait AnyGame: Any + Send + Sync {
    fn about(&self) -> &'static About;
    fn to_draft(&self) -> Draft;
    fn check_storable(&self) -> Result<()>;
    fn load_warnings(&self) -> Vec<String>;
    fn first_state(&self) -> Box<dyn AnyState>;
    fn status_of(&self, state: &dyn AnyState) -> Status;
    /// The move's own spelling, if `word` is a move of this level.
    fn spelling(&self, word: &str) -> Option<String>;
    fn label(&self, word: &str) -> Option<String>;
    fn play(&self, state: &mut dyn AnyState, word: &str, events: Option<&mut Vec<Event>>) -> bool;
    fn possible_words(&self, state: &dyn AnyState) -> Words;
    fn scene_of(&self, state: &dyn AnyState) -> Scene;
    fn focus_of(&self, state: &dyn AnyState) -> Option<Pos>;
    fn score_of(&self, state: &dyn AnyState) -> Option<u64>;
    fn story_of(&self, state: &dyn AnyState) -> Vec<String>;
    fn reply_to(&self, state: &dyn AnyState, line: &str) -> Option<Reply>;
    fn uses_all_cores(&self) -> bool;
    fn solve_from(&self, state: &dyn AnyState, aim: Aim, meter: &Meter) -> Found<String>;
    /// With the cause, if there is a trap.
    fn trap(&self, meter: &Meter) -> (Trap<String>, String);
    fn check_remarks(&self, meter: &Meter) -> Vec<String>;
}

const OWN_STATE: &str = "a state is only ever given back to the level that started it";

fn typed<G: Game>(state: &dyn AnyState) -> &G::State {
    &(state as &dyn Any).downcast_ref::<Boxed<G::State>>().expect(OWN_STATE).0
}

pub(super) fn words<G: Game>(level: &G, moves: Vec<G::Move>) -> Words {
    moves.into_iter().map(|mv| level.move_word(mv)).collect()
}

impl<G: Game + Solve> AnyGame for G {
    fn about(&self) -> &'static About {
        &G::ABOUT
    }

    fn to_draft(&self) -> Draft {
        self.draft()
    }

    fn check_storable(&self) -> Result<()> {
        self.storable()
    }

    fn load_warnings(&self) -> Vec<String> {
        self.warnings()
    }

    fn first_state(&self) -> Box<dyn AnyState> {
        Box::new(Boxed(self.start()))
    }

    fn status_of(&self, state: &dyn AnyState) -> Status {
        self.status(typed::<G>(state))
    }

    fn spelling(&self, word: &str) -> Option<String> {
        self.parse_move(word).map(|mv| self.move_word(mv))
    }

    fn label(&self, word: &str) -> Option<String> {
        self.parse_move(word).map(|mv| self.move_label(mv))
    }

    fn play(&self, state: &mut dyn AnyState, word: &str, events: Option<&mut Vec<Event>>) -> bool {
        let state = &mut (state as &mut dyn Any).downcast_mut::<Boxed<G::State>>().expect(OWN_STATE).0;
        self.parse_move(word).is_some_and(|mv| match events {
            Some(events) => self.step(state, mv, events),
            None => self.step(state, mv, &mut Silent),
        })
    }

    fn possible_words(&self, state: &dyn AnyState) -> Words {
        let mut moves = Vec::new();
        self.possible_moves(typed::<G>(state), &mut moves);
        words(self, moves)
    }

    fn scene_of(&self, state: &dyn AnyState) -> Scene {
        Scene { focus: self.focus_of(state), ..self.scene(typed::<G>(state)) }
    }

    fn focus_of(&self, state: &dyn AnyState) -> Option<Pos> {
        self.focus(typed::<G>(state))
    }

    fn score_of(&self, state: &dyn AnyState) -> Option<u64> {
        self.score(typed::<G>(state))
    }

    fn story_of(&self, state: &dyn AnyState) -> Vec<String> {
        self.story(typed::<G>(state))
    }

    fn reply_to(&self, state: &dyn AnyState, line: &str) -> Option<Reply> {
        self.interpret(typed::<G>(state), line)
    }

    fn uses_all_cores(&self) -> bool {
        G::USES_ALL_CORES
    }

    fn solve_from(&self, state: &dyn AnyState, aim: Aim, meter: &Meter) -> Found<String> {
        match self.status_of(state) {
            Status::Won => Found::Solution { moves: Vec::new(), optimal: true },
            Status::Lost => Found::Unsolvable,
            Status::Playing => self.solve(typed::<G>(state), aim, meter).map(|moves| words(self, moves)),
        }
    }

    fn trap(&self, meter: &Meter) -> (Trap<String>, String) {
        let trap = self.find_trap(meter);
        let cause = if let Trap::Into(moves) = &trap { self.explain_trap(moves) } else { String::new() };
        (trap.map(|moves| words(self, moves)), cause)
    }

    fn check_remarks(&self, meter: &Meter) -> Vec<String> {
        self.remarks(meter)
    }
}
