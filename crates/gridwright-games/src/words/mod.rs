//! The words game: the rules are word tiles on the board, and pushing them rewrites the game.

mod art;
mod bounds;
mod draft;
mod engine;
mod file;
mod import;
mod level;
mod limits;
mod make;
mod observe;
mod pack;
mod questions;
mod rulebook;
mod rules;
mod sentence;
mod solve;
#[cfg(test)]
mod tests;
mod view;
mod vocabulary;

pub use level::{Move, Order, State, Words};
pub use solve::EngineStats;
pub use vocabulary::Token;

use gridwright_core::game::{About, Controls, Events, Extras, Game, Look, Rules, Scene, Status};
use gridwright_core::grid::{Direction, Pos};

impl Rules for Words {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn status(&self, state: &State) -> Status {
        state.status
    }

    fn step(&self, state: &mut State, mv: Move, events: &mut impl Events) -> bool {
        let is_on = state.status == Status::Playing;
        if is_on {
            *state = rules::play(self, state, mv, events);
        }
        is_on
    }

    fn possible_moves(&self, state: &State, moves: &mut Vec<Move>) {
        if state.status == Status::Playing {
            moves.extend(Move::ALL);
        }
    }

    fn move_word(&self, mv: Move) -> String {
        mv.word().to_owned()
    }

    fn parse_move(&self, word: &str) -> Option<Move> {
        let word = Direction::parse(word).map_or(word, |way| way.word());
        Move::ALL.into_iter().find(|mv| mv.word().eq_ignore_ascii_case(word))
    }
}

impl Game for Words {
    const ABOUT: About = {
        let mut about = About::new("words", "Push word tiles to rewrite the rules");
        about.rules = &[
            "Three words in a line, such as ROCK IS PUSH, are a rule. Rules read left to right or top to bottom, and \
             light up while they hold. Words can always be pushed.",
            "You steer whatever is YOU, and win by bringing it to something that is WIN.",
            "STOP blocks the way and PUSH gives way. KILL destroys YOU, HOT destroys MELT, and SINK destroys itself \
             with whatever it meets. MOVE walks by itself. ROCK IS FLAG turns every rock into a flag.",
            "AND joins words, NOT denies the next, and TEXT means the words themselves. What a thing HAS is left when it \
             is destroyed. OPEN and SHUT destroy each other, WEAK breaks at a touch, and FLOAT meets only FLOAT. PULL \
             follows, SHIFT carries, TELE sends things to its twin, and UP, DOWN, LEFT and RIGHT turn them.",
        ];
        about.moves = "n, e, s, w and wait";
        about.controls = Controls::Steered { diagonals: false, pass: Some("wait") };
        about.look = Look::Board;
        about.has_bare_maps = true;
        about.pack = pack::PACK;
        about.allows_softlocks = true;
        about
    };
    const EXTRAS: Extras<Self> = Extras::NONE.solve().edit().make().observe().rewrite();

    fn all_moves(&self) -> Vec<Move> {
        Move::ALL.to_vec()
    }

    fn scene(&self, state: &State) -> Scene {
        view::scene(self, state)
    }

    fn focus(&self, state: &State) -> Option<Pos> {
        view::focus(self, state)
    }

    fn warnings(&self) -> Vec<String> {
        [self.likely_typos(), questions::limit_warnings(self)].concat()
    }
}
