//! Whether a board is a puzzle of its concept, and how good a one. A search decides.

use super::edition1::{Rewriting, shortest_win};
use super::ideas::{Concept, Part};
use crate::words::rulebook::Rulebook;
use crate::words::{Move, State, Words};
use gridwright_core::Control;
use gridwright_core::game::{Rules, Silent};
use gridwright_core::search::{Found, Meter};

/// What setting up a search costs, counted in states.
const SETUP_WORK: u64 = 300;

/// A level with a shortest solution that does what its concept is about.
pub(super) struct Puzzle {
    pub(super) level: Words,
    pub(super) solution: Vec<Move>,
    /// The runs of moves that push words one way. Unlike walking, each is a decision.
    pub(super) push_runs: usize,
}

pub(super) struct Evaluator<'a> {
    pub(super) control: &'a Control,
    /// The most states of one search.
    pub(super) max_states: u64,
    /// The states of all searches so far.
    pub(super) work: u64,
}

impl Evaluator<'_> {
    pub(super) fn evaluate(&mut self, level: Words, concept: &Concept) -> Option<Puzzle> {
        let holds = |state: &State, rule: &String| level.rules(state).contains(rule);
        let given =
            concept.rules(|part| if let Part::Fixed(rule) | Part::Loose(rule) = part { Some(rule) } else { None });
        let mut at_start = level.rules(&level.start);
        at_start.retain(|rule| rule != super::frame::RULE);
        at_start.sort();
        if at_start != given {
            return None;
        }
        let Found::Solution { moves: solution, .. } = self.search(&level, Rewriting::Allowed) else { return None };
        let states = playthrough(&level, &solution);
        let to_break = concept.rules(|part| if let Part::Loose(rule) = part { Some(rule) } else { None });
        let to_make = concept.rules(|part| match part {
            Part::Spell(.., rule) | Part::Gap(_, rule) | Part::Errand(rule) => Some(rule),
            _ => None,
        });
        let follows_concept = to_break.iter().all(|rule| states.iter().any(|state| !holds(state, rule)))
            && to_make.iter().all(|rule| states.iter().any(|state| holds(state, rule)));
        let push_runs = count_push_runs(&states, &solution);
        (follows_concept && is_tidy(&level, &states)).then_some(Puzzle { level, solution, push_runs })
    }

    /// Whether it is proved that there is no win without a change in the set of rules.
    pub(super) fn needs_rewriting(&mut self, level: &Words) -> bool {
        self.search(level, Rewriting::Forbidden) == Found::Unsolvable
    }

    fn search(&mut self, level: &Words, rewriting: Rewriting) -> Found<Move> {
        let meter = Meter::counting(self.max_states, self.control);
        let found = shortest_win(level, rewriting, &meter);
        self.work += SETUP_WORK + meter.states();
        found
    }
}

/// The start, and the state after each move.
pub(crate) fn playthrough(level: &Words, moves: &[Move]) -> Vec<State> {
    let mut states = vec![level.start()];
    for (index, &mv) in moves.iter().enumerate() {
        states.push(states[index].clone());
        level.step(&mut states[index + 1], mv, &mut Silent);
    }
    states
}

/// Whether every tile is part of a rule where it stands, or else is pushed and has a word that is part of one.
fn is_tidy(level: &Words, states: &[State]) -> bool {
    let lit: Vec<_> = states.iter().flat_map(|state| Rulebook::of(level, state).lit).collect();
    states[0].tiles().all(|(word, start)| {
        let is_moved = || states.iter().any(|state| state.tiles().all(|tile| tile != (word, start)));
        lit.iter().any(|&(at, lit_word)| lit_word == word && (at == start || is_moved()))
    })
}

fn count_push_runs(states: &[State], moves: &[Move]) -> usize {
    let pushes = states.windows(2).zip(moves).map(|(pair, &mv)| pair[0].tiles().ne(pair[1].tiles()).then_some(mv));
    pushes.collect::<Vec<_>>().chunk_by(Option::eq).filter(|run| run[0].is_some()).count()
}
