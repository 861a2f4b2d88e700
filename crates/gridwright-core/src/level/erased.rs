//! The one wrapper that hides a game's types. Moves cross it as numbers, and states as boxes.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::simulator::{self, Frame, Simulator};
use crate::error::Result;
use crate::game::{Draft, Event, Game, GameKind, Reply, Rewrite, Scene, Silent, Status};
use crate::grid::Pos;
use crate::rooms::Landmark;
use crate::search::{Aim, Found, Impasse, Meter, Trap, Unreached};
use crate::text::Table;

/// A move, by its place in [`Game::all_moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action(pub(crate) u32);

/// A state of some game.
pub(crate) trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn equals(&self, other: &dyn AnyState) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

pub(super) struct Boxed<S>(pub(super) S);

impl<S: Clone + Eq + Hash + Send + Sync + 'static> AnyState for Boxed<S> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(Boxed(self.0.clone()))
    }

    fn equals(&self, other: &dyn AnyState) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.0 == self.0)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.0.hash(&mut hasher);
    }
}

impl Clone for Box<dyn AnyState> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl PartialEq for dyn AnyState {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn AnyState {}

impl Hash for dyn AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash_into(hasher);
    }
}

/// A level of some game. Each method is that of `Rules`, `Game`, `Edit` or `Solve`.
pub(crate) trait AnyGame: Send + Sync {
    fn typed(&self) -> &dyn Any;
    fn kind(&self) -> &'static GameKind;
    fn draft(&self) -> Option<Draft>;
    fn storable(&self) -> Result<()>;
    fn warnings(&self) -> Vec<String>;
    fn landmarks(&self) -> Option<Vec<Landmark>>;
    fn has_goal(&self) -> bool;
    fn start(&self) -> Box<dyn AnyState>;
    fn status(&self, state: &dyn AnyState) -> Status;
    fn state_bytes(&self, state: &dyn AnyState) -> usize;
    fn action_count(&self) -> usize;
    fn parse(&self, word: &str) -> Option<Action>;
    fn word(&self, action: Action) -> &str;
    fn label(&self, action: Action) -> String;
    fn step(&self, state: &mut dyn AnyState, action: Action, events: Option<&mut Vec<Event>>) -> bool;
    fn possible(&self, state: &dyn AnyState) -> Vec<Action>;
    fn scene(&self, state: &dyn AnyState) -> Scene;
    /// The player's floor and cell.
    fn place(&self, state: &dyn AnyState) -> Option<(usize, Pos)>;
    fn score(&self, state: &dyn AnyState) -> Option<u64>;
    fn story(&self, state: &dyn AnyState) -> Vec<String>;
    fn interpret(&self, state: &dyn AnyState, line: &str) -> Option<Reply>;
    fn facts(&self, state: &dyn AnyState) -> Table;
    fn simulate(self: Arc<Self>, frame: Frame) -> Option<Simulator>;
    fn uses_all_cores(&self) -> bool;
    fn solve(&self, state: &dyn AnyState, aim: Aim, meter: &Meter) -> Found<Action>;
    /// With the cause, if there is a trap.
    fn find_trap(&self, meter: &Meter) -> (Trap<Action>, String);
    fn impasse(&self, state: &dyn AnyState, meter: &Meter) -> Option<Impasse>;
    fn unreached(&self, meter: &Meter) -> Option<Vec<Unreached>>;
    fn remarks(&self, meter: &Meter) -> Vec<String>;
    fn rewrite(&self) -> Option<&dyn Rewrite>;
}

pub(super) struct Erased<G: Game> {
    pub(super) level: G,
    /// Built on first use, since a level can have a move for each of many items.
    actions: OnceLock<Actions<G::Move>>,
}

pub(super) struct Actions<M> {
    pub(super) moves: Vec<M>,
    pub(super) words: Vec<String>,
    numbers: HashMap<M, Action>,
}

const OWN_STATE: &str = "a state is only ever given back to the level that started it";

impl<G: Game> Erased<G> {
    pub(super) fn new(level: G) -> Self {
        Self { level, actions: OnceLock::new() }
    }

    pub(super) fn actions(&self) -> &Actions<G::Move> {
        self.actions.get_or_init(|| {
            let moves = self.level.all_moves();
            let words = moves.iter().map(|&mv| self.level.move_word(mv)).collect();
            Actions { numbers: moves.iter().copied().zip((0..).map(Action)).collect(), words, moves }
        })
    }

    pub(super) fn number(&self, mv: G::Move) -> Action {
        let number = self.actions().numbers.get(&mv);
        *number.unwrap_or_else(|| panic!("{} leaves {mv:?} out of `Game::all_moves`", G::ABOUT.name))
    }

    fn numbers(&self, moves: Vec<G::Move>) -> Vec<Action> {
        moves.into_iter().map(|mv| self.number(mv)).collect()
    }

    pub(super) fn move_of(&self, action: Action) -> G::Move {
        self.actions().moves[action.0 as usize]
    }

    pub(super) fn scene_of(&self, state: &G::State) -> Scene {
        let scene = self.level.scene(state);
        let focus = scene.focus.or_else(|| self.level.focus(state));
        scene.with_player(self.level.floor(state), focus)
    }

    fn own(state: &dyn AnyState) -> &G::State {
        &(state as &dyn Any).downcast_ref::<Boxed<G::State>>().expect(OWN_STATE).0
    }
}

impl<G: Game> AnyGame for Erased<G> {
    fn typed(&self) -> &dyn Any {
        &self.level
    }

    fn kind(&self) -> &'static GameKind {
        GameKind::of::<G>()
    }

    fn draft(&self) -> Option<Draft> {
        G::EXTRAS.draft.map(|draft| draft(&self.level))
    }

    fn storable(&self) -> Result<()> {
        (G::EXTRAS.storable)(&self.level)
    }

    fn warnings(&self) -> Vec<String> {
        self.level.warnings()
    }

    fn landmarks(&self) -> Option<Vec<Landmark>> {
        self.level.landmarks()
    }

    fn has_goal(&self) -> bool {
        self.level.has_goal()
    }

    fn start(&self) -> Box<dyn AnyState> {
        Box::new(Boxed(self.level.start()))
    }

    fn status(&self, state: &dyn AnyState) -> Status {
        self.level.status(Self::own(state))
    }

    fn state_bytes(&self, state: &dyn AnyState) -> usize {
        size_of::<G::State>() + self.level.state_heap_bytes(Self::own(state))
    }

    fn action_count(&self) -> usize {
        self.actions().moves.len()
    }

    fn parse(&self, word: &str) -> Option<Action> {
        self.level.parse_move(word).map(|mv| self.number(mv))
    }

    fn word(&self, action: Action) -> &str {
        &self.actions().words[action.0 as usize]
    }

    fn label(&self, action: Action) -> String {
        self.level.move_label(self.move_of(action))
    }

    fn step(&self, state: &mut dyn AnyState, action: Action, events: Option<&mut Vec<Event>>) -> bool {
        let state = &mut (state as &mut dyn Any).downcast_mut::<Boxed<G::State>>().expect(OWN_STATE).0;
        match events {
            Some(events) => self.level.step(state, self.move_of(action), events),
            None => self.level.step(state, self.move_of(action), &mut Silent),
        }
    }

    fn possible(&self, state: &dyn AnyState) -> Vec<Action> {
        let mut moves = Vec::new();
        self.level.possible_moves(Self::own(state), &mut moves);
        self.numbers(moves)
    }

    fn scene(&self, state: &dyn AnyState) -> Scene {
        self.scene_of(Self::own(state))
    }

    fn place(&self, state: &dyn AnyState) -> Option<(usize, Pos)> {
        Some((self.level.floor(Self::own(state)), self.level.focus(Self::own(state))?))
    }

    fn score(&self, state: &dyn AnyState) -> Option<u64> {
        self.level.score(Self::own(state))
    }

    fn story(&self, state: &dyn AnyState) -> Vec<String> {
        self.level.story(Self::own(state))
    }

    fn interpret(&self, state: &dyn AnyState, line: &str) -> Option<Reply> {
        self.level.interpret(Self::own(state), line)
    }

    fn facts(&self, state: &dyn AnyState) -> Table {
        G::EXTRAS.observer.map(|observer| (observer.facts)(&self.level, Self::own(state))).unwrap_or_default()
    }

    fn simulate(self: Arc<Self>, frame: Frame) -> Option<Simulator> {
        simulator::start(self, frame)
    }

    fn rewrite(&self) -> Option<&dyn Rewrite> {
        (G::EXTRAS.rewrite)(&self.level)
    }

    fn uses_all_cores(&self) -> bool {
        G::EXTRAS.solver.uses_all_cores
    }

    fn solve(&self, state: &dyn AnyState, aim: Aim, meter: &Meter) -> Found<Action> {
        match self.status(state) {
            Status::Won => Found::Solution { moves: Vec::new(), optimal: true },
            Status::Lost => Found::Unsolvable,
            Status::Playing => {
                (G::EXTRAS.solver.solve)(&self.level, Self::own(state), aim, meter).map(|moves| self.numbers(moves))
            }
        }
    }

    fn find_trap(&self, meter: &Meter) -> (Trap<Action>, String) {
        // A game that is over at its start reaches no other state.
        if G::ABOUT.allows_softlocks || self.level.status(&self.level.start()) != Status::Playing {
            return (Trap::Absent, String::new());
        }
        let solver = G::EXTRAS.solver;
        let trap = (solver.find_trap)(&self.level, meter);
        let cause = match &trap {
            Trap::Path(moves) | Trap::AnyPath(moves) if !moves.is_empty() => (solver.explain_trap)(&self.level, moves),
            _ => String::new(),
        };
        (trap.map(|moves| self.numbers(moves)), cause)
    }

    fn impasse(&self, state: &dyn AnyState, meter: &Meter) -> Option<Impasse> {
        (G::EXTRAS.solver.impasse)(&self.level, Self::own(state), meter)
    }

    fn unreached(&self, meter: &Meter) -> Option<Vec<Unreached>> {
        (G::EXTRAS.solver.unreached)(&self.level, meter)
    }

    fn remarks(&self, meter: &Meter) -> Vec<String> {
        (G::EXTRAS.solver.remarks)(&self.level, meter)
    }
}
