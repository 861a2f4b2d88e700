//! Whether a board is a puzzle of its concept, and how good a one. The solver decides; nothing is taken on trust.

use super::ideas::{Concept, Part};
use crate::Control;
use crate::game::{Rules, Silent};
use crate::games::words::level::{Kind, Thing};
use crate::games::words::rulebook::Rulebook;
use crate::games::words::solve::{Rewriting, shortest_win};
use crate::games::words::{Move, State, Words};
use crate::search::{Found, Meter};

/// What setting up a search costs, counted in states.
const WORK_OF_A_SEARCH: u64 = 300;

/// A level with a shortest solution that does what its concept is about.
pub(super) struct Puzzle {
    pub(super) level: Words,
    pub(super) solution: Vec<Move>,
    /// The runs of moves that push words one way. Unlike walking, each is a decision.
    pub(super) shoves: usize,
}

pub(super) struct Judge<'a> {
    pub(super) control: &'a Control,
    /// The most states of one search.
    pub(super) most_states: u64,
    /// The states of all searches so far.
    pub(super) work: u64,
}

impl Judge<'_> {
    pub(super) fn examine(&mut self, level: Words, concept: &Concept) -> Option<Puzzle> {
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
        let states = states(&level, &solution);
        let to_break = concept.rules(|part| if let Part::Loose(rule) = part { Some(rule) } else { None });
        let to_make = concept.rules(|part| match part {
            Part::Spell(.., rule) | Part::Gap(_, rule) | Part::Errand(rule) => Some(rule),
            _ => None,
        });
        let follows_concept = to_break.iter().all(|rule| states.iter().any(|state| !holds(state, rule)))
            && to_make.iter().all(|rule| states.iter().any(|state| holds(state, rule)));
        let shoves = shoves(&states, &solution);
        (follows_concept && is_tidy(&states)).then_some(Puzzle { level, solution, shoves })
    }

    /// Whether it is proved that there is no win without a change in the set of rules.
    pub(super) fn needs_rewriting(&mut self, level: &Words) -> bool {
        self.search(level, Rewriting::Forbidden) == Found::Unsolvable
    }

    fn search(&mut self, level: &Words, rewriting: Rewriting) -> Found<Move> {
        let meter = Meter::counting(self.most_states, self.control);
        let found = shortest_win(level, &level.start, rewriting, &meter);
        self.work += WORK_OF_A_SEARCH + meter.states();
        found
    }
}

/// The start, and the state after each move.
fn states(level: &Words, moves: &[Move]) -> Vec<State> {
    let mut states = vec![level.start()];
    for (index, &mv) in moves.iter().enumerate() {
        states.push(states[index].clone());
        level.step(&mut states[index + 1], mv, &mut Silent);
    }
    states
}

fn tiles(state: &State) -> impl Iterator<Item = &Thing> {
    state.things.iter().filter(|thing| matches!(thing.kind, Kind::Word(_)))
}

/// Whether every tile is part of a rule where it stands, or else is pushed and has a word that is part of one.
fn is_tidy(states: &[State]) -> bool {
    let lit: Vec<_> = states.iter().flat_map(|state| Rulebook::read(state.things.iter().copied()).lit).collect();
    tiles(&states[0]).all(|tile| {
        let is_moved = || states.iter().any(|state| !state.things.contains(tile));
        lit.iter().any(|&(at, word)| Kind::Word(word) == tile.kind && (at == tile.at || is_moved()))
    })
}

fn shoves(states: &[State], moves: &[Move]) -> usize {
    let pushes = states.windows(2).zip(moves).map(|(pair, &mv)| tiles(&pair[0]).ne(tiles(&pair[1])).then_some(mv));
    pushes.collect::<Vec<_>>().chunk_by(Option::eq).filter(|run| run[0].is_some()).count()
}
