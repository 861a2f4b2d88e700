//! Changes to the rules, and levels on which some of them lose the game.

use super::level::{Move, Words};
use super::rulebook::{Rule, Rulebook};
use super::rules;
use gridwright_core::game::Status;

/// A difference from the rules of the start, at any reading of the rules, even one within a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Change {
    Break(Rule),
    Make(Rule),
}

/// What the [facts](Rulebook::facts) of every reading must keep to.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Limits {
    pub(super) forbidden: Vec<Rule>,
    pub(super) kept: Vec<Rule>,
    /// If given, no other rule may hold.
    pub(super) allowed: Option<Vec<Rule>>,
}

impl Limits {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn allow(&self, facts: &[Rule]) -> bool {
        let is_allowed =
            |rule| !self.forbidden.contains(rule) && self.allowed.as_ref().is_none_or(|it| it.contains(rule));
        facts.iter().all(is_allowed) && self.kept.iter().all(|rule| facts.contains(rule))
    }
}

impl Words {
    pub(super) fn first_facts(&self) -> Vec<Rule> {
        Rulebook::of(self, &self.start).facts()
    }

    /// The same level, on which each of these changes loses the game.
    pub(super) fn without(&self, changes: &[Change]) -> Self {
        let mut level = self.clone();
        for &change in changes {
            match change {
                Change::Make(rule) => level.limits.forbidden.push(rule),
                Change::Break(rule) => level.limits.kept.push(rule),
            }
        }
        if !level.limits.allow(&self.first_facts()) {
            level.start.status = Status::Lost;
        }
        level
    }

    /// The same level, on which each change but these loses the game.
    pub(super) fn with_only(&self, changes: &[Change]) -> Self {
        let (mut level, facts) = (self.clone(), self.first_facts());
        level.limits.kept.extend(facts.iter().filter(|&&rule| !changes.contains(&Change::Break(rule))));
        let made = changes.iter().filter_map(|&change| if let Change::Make(rule) = change { Some(rule) } else { None });
        level.limits.allowed = Some(facts.into_iter().chain(made).collect());
        level
    }

    /// The changes that these moves make from the start, each once, in the order in which they first happen.
    pub(super) fn changes(&self, moves: &[Move]) -> Vec<Change> {
        let (first, mut state, mut readings) = (self.first_facts(), self.start.clone(), Vec::new());
        for &mv in moves {
            state = rules::play_and_trace(self, &state, mv, &mut readings);
        }
        let mut changes = Vec::new();
        for facts in readings {
            let broken = first.iter().filter(|rule| !facts.contains(rule)).map(|&rule| Change::Break(rule));
            for change in
                broken.chain(facts.iter().filter(|rule| !first.contains(rule)).map(|&rule| Change::Make(rule)))
            {
                changes.extend((!changes.contains(&change)).then_some(change));
            }
        }
        changes
    }
}
