//! The designer's questions. Each is answered by solving copies of the level under [`limits`](super::limits).

mod ideas;
mod idle;
#[cfg(test)]
mod tests;
mod text;

pub(super) use text::{idea_text, limit_warnings, parse_idea};

use super::limits::Change;
use super::{Move, Words};
use gridwright_core::Level;
use gridwright_core::error::{Error, Result};
use gridwright_core::game::{IdeaCheck, Ideas, IdleThings, Rewrite, Status};
use gridwright_core::search::{Aim, Found, Meter, Solve};

/// The states that a search may store in the first round, and by how many times that grows in each.
const FIRST_ROUND_STATES: u64 = 40_000;
const ROUND_GROWTH: u64 = 6;
/// No state is stored in fewer bytes.
const MIN_STATE_BYTES: u64 = 20;
/// The states that are spent on shortening a way round.
const SHORTENING_STATES: u64 = 1_000_000;

/// The meters for rounds of ever larger searches, so that one hard search does not use up the time of the others.
fn rounds(meter: &Meter) -> impl Iterator<Item = Meter> {
    let most = meter.max_states().min(meter.memory() as u64 / MIN_STATE_BYTES);
    let next = move |&states: &u64| (states < most).then(|| states.saturating_mul(ROUND_GROWTH));
    let sizes = std::iter::successors(Some(FIRST_ROUND_STATES), next);
    sizes.take_while(|_| !meter.is_stopped()).map(|states| meter.limited_to(states))
}

fn solve(level: &Words, aim: Aim, meter: &Meter) -> Found<Move> {
    match level.start.status {
        Status::Lost => Found::Unsolvable,
        _ if meter.is_stopped() => Found::Unknown,
        _ => level.solve(&level.start, aim, meter),
    }
}

/// A win that does without some part of an idea. `Unsolvable` is the proof that every win uses all of it.
fn way_round(level: &Words, idea: &[Change], meter: &Meter) -> Found<Move> {
    let mut open = idea.to_vec();
    for round in rounds(meter) {
        for part in std::mem::take(&mut open) {
            match solve(&level.without(&[part]), Aim::Any, &round) {
                Found::Solution { moves, .. } => return Found::Solution { moves, optimal: false },
                Found::Unknown => open.push(part),
                Found::Unsolvable => {}
            }
        }
    }
    if open.is_empty() { Found::Unsolvable } else { Found::Unknown }
}

fn move_words(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.word().to_owned()).collect()
}

impl Rewrite for Words {
    fn limited(&self, forbid: &[String], keep: &[String]) -> Result<Level> {
        let mut changes = Vec::new();
        for (option, texts, change) in [("forbid", forbid, Change::Make as fn(_) -> _), ("keep", keep, Change::Break)] {
            for text in texts.iter().flat_map(|text| text.split(',')) {
                let rules =
                    text::parse_rules(self, text).map_err(|why| Error::input(format!("option `{option}`: {why}")))?;
                changes.extend(rules.into_iter().map(change));
            }
        }
        Ok(self.without(&changes).into())
    }

    fn ideas(&self, meter: &Meter) -> Ideas {
        let (wins, complete) = ideas::all(self, meter);
        let mut ideas = Ideas::default();
        (ideas.complete, ideas.states) = (complete, meter.states());
        for win in wins {
            let mut idea = text::describe(self, &win.changes);
            (idea.moves, idea.optimal, idea.minimal) = (move_words(&win.moves), win.is_shortest, win.is_minimal);
            ideas.list.push(idea);
        }
        ideas
    }

    fn check_idea(&self, meter: &Meter) -> Option<IdeaCheck> {
        let mut checked = IdeaCheck::default();
        checked.stated = idea_text(self, Some(&self.idea).filter(|idea| !idea.is_empty())?);
        match way_round(self, &self.idea, meter) {
            Found::Solution { mut moves, .. } => {
                let skipped = |moves: &[Move]| {
                    let changes = self.changes(moves);
                    Vec::from_iter(self.idea.iter().copied().filter(|part| !changes.contains(part)))
                };
                let shorter = solve(&self.without(&skipped(&moves)), Aim::Best, &meter.limited_to(SHORTENING_STATES));
                if let Found::Solution { moves: shorter, .. } = shorter
                    && shorter.len() < moves.len()
                {
                    moves = shorter;
                }
                checked.skipped = skipped(&moves).into_iter().map(|part| idea_text(self, &[part])).collect();
                checked.way_round = Some(move_words(&moves));
            }
            found => checked.needed = found == Found::Unsolvable,
        }
        Some(checked)
    }

    fn idle_things(&self, meter: &Meter) -> IdleThings {
        let name = |index: usize| (self.placed[index].1.to_string(), self.placed[index].0);
        let ([idle, undecided], mut things) = (idle::find(self, meter), IdleThings::default());
        (things.idle, things.undecided) =
            (idle.into_iter().map(name).collect(), undecided.into_iter().map(name).collect());
        things
    }
}
