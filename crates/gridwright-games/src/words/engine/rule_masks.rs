//! The rules in force, as a mask of subjects for each predicate.

use super::lexicon::{BLANK, Nouns, TEXT, index_of, nouns_where};
use crate::words::rulebook::{Predicate, Rule};
use crate::words::vocabulary::{Property, Word};
use gridwright_core::grid::mix64;

/// A predicate as a number: a noun's bit, or `PROPERTY` and a property, with flags above.
pub(super) type Code = u16;
pub(super) const PROPERTY: Code = 64;
pub(super) const NEGATED: Code = 1 << 7;
pub(super) const HAS: Code = 1 << 8;
/// Marks the subjects that are spelt with a NOT. They are kept only to tell one set of rules from another.
pub(super) const OTHERS: Code = 1 << 9;

fn target_code(target: Word) -> Code {
    match target {
        Word::Property(property) => PROPERTY + property as Code,
        Word::Noun(noun) => index_of(noun) as Code,
        _ => unreachable!("a target is a noun or a property"),
    }
}

fn code_of(Rule { is_about_others, predicate: Predicate { verb, target, is_negated }, .. }: Rule) -> Code {
    let flags = [(is_about_others, OTHERS), (verb == Word::Has, HAS), (is_negated, NEGATED)];
    flags.into_iter().fold(target_code(target), |code, (has, flag)| code | (flag * Code::from(has)))
}

#[derive(Clone, PartialEq)]
pub(crate) struct RuleMasks {
    /// By property: the nouns that have it.
    with: [Nouns; Property::ALL.len()],
    /// The subjects of every other predicate that has any, sorted. Most boards have none.
    rest: Vec<(Code, Nouns)>,
    /// The nouns whose things change in step 4, and those that leave something when destroyed.
    pub(crate) changing: Nouns,
    pub(crate) leaving: Nouns,
    /// The nouns whose things block what they do not yield to, and all that a step must take notice of.
    pub(super) solid: Nouns,
    pub(super) obstacles: Nouns,
    /// The nouns that are OPEN or SHUT, if there are both.
    pub(super) locks: Nouns,
    /// Whether any noun has a property that is not basic.
    pub(super) has_further_properties: bool,
}

impl RuleMasks {
    pub(crate) const NONE: Self = Self {
        with: [0; _],
        rest: Vec::new(),
        changing: 0,
        leaving: 0,
        solid: 0,
        obstacles: 0,
        locks: 0,
        has_further_properties: false,
    };

    /// Just these rules.
    pub(crate) fn from_rules(rules: impl Iterator<Item = Rule>) -> Self {
        let mut masks = Self::NONE;
        for rule in rules {
            masks.add(code_of(rule), 1 << index_of(rule.subject));
        }
        masks
    }

    /// Whether `subject` IS `target`.
    pub(crate) fn has(&self, subject: usize, target: Word) -> bool {
        self.subjects(target_code(target)) >> subject & 1 != 0
    }

    /// Leaves only TEXT IS PUSH.
    #[inline]
    pub(super) fn reset(&mut self) {
        self.with = [0; _];
        self.with[Property::Push as usize] = TEXT;
        self.rest.clear();
    }

    #[inline]
    pub(super) fn add(&mut self, code: Code, subjects: Nouns) {
        if let Some(with) = self.with.get_mut(usize::from(code.wrapping_sub(PROPERTY))) {
            *with |= subjects;
        } else if subjects != 0 {
            match self.rest.binary_search_by_key(&code, |entry| entry.0) {
                Ok(index) => self.rest[index].1 |= subjects,
                Err(index) => self.rest.insert(index, (code, subjects)),
            }
        }
    }

    fn remove(&mut self, code: Code, subjects: Nouns) {
        if let Some(with) = self.with.get_mut(usize::from(code.wrapping_sub(PROPERTY))) {
            *with &= !subjects;
        }
        self.rest.retain_mut(|entry| {
            entry.1 &= if entry.0 == code { !subjects } else { !0 };
            entry.1 != 0
        });
    }

    fn subjects(&self, code: Code) -> Nouns {
        let other = || self.rest.iter().find(|entry| entry.0 == code).map_or(0, |entry| entry.1);
        self.with.get(usize::from(code.wrapping_sub(PROPERTY))).copied().unwrap_or_else(other)
    }

    fn entries(&self) -> impl Iterator<Item = (Code, Nouns)> {
        (PROPERTY..).zip(self.with).chain(self.rest.iter().copied()).filter(|entry| entry.1 != 0)
    }

    /// The predicates that the negated rules cancel, with their subjects.
    pub(crate) fn denials(&self) -> Self {
        let mut denied = Self::NONE;
        let negated = self.rest.iter().filter(|entry| entry.0 & (NEGATED | OTHERS) == NEGATED);
        negated.for_each(|&(code, subjects)| denied.add(code - NEGATED, subjects));
        denied
    }

    /// Applies the negated rules among these.
    pub(super) fn cancel(&mut self) {
        while let Some(&(code, subjects)) = (self.rest.iter())
            .find(|entry| entry.0 & (NEGATED | OTHERS) == NEGATED && self.subjects(entry.0 - NEGATED) & entry.1 != 0)
        {
            self.remove(code - NEGATED, subjects);
        }
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        other.entries().for_each(|(code, subjects)| self.add(code, subjects));
    }

    pub(crate) fn remove_all(&mut self, other: &Self) {
        other.entries().for_each(|(code, subjects)| self.remove(code, subjects));
    }

    pub(super) fn has_any_of(&self, other: &Self) -> bool {
        self.with.iter().zip(&other.with).any(|(these, those)| these & those != 0)
            || self.rest.iter().any(|&(code, subjects)| other.subjects(code) & subjects != 0)
    }

    pub(crate) fn has_all_of(&self, other: &Self) -> bool {
        other.entries().all(|(code, subjects)| subjects & !self.subjects(code) == 0)
    }

    /// Works out the fields that follow from the rules.
    #[inline]
    pub(crate) fn derive(&mut self) {
        let [push, stop, pull, weak, open, shut] =
            [Property::Push, Property::Stop, Property::Pull, Property::Weak, Property::Open, Property::Shut]
                .map(|it| self.of(it));
        self.locks = if open != 0 && shut != 0 { open | shut } else { 0 };
        self.solid = (stop | pull) & !push & !weak;
        self.obstacles = self.solid | push | self.locks;
        self.has_further_properties = self.with[Property::Melt as usize + 1..].iter().fold(0, |all, it| all | it) != 0;
        (self.changing, self.leaving) = (0, 0);
        if !self.rest.is_empty() {
            let with_targets = |verb: Code| {
                let rules = self.rest.iter().filter(|entry| (verb..verb + PROPERTY).contains(&entry.0));
                rules.fold(0, |all, entry| all | entry.1) & !BLANK
            };
            let is_protected = |noun: usize| self.subjects(noun as Code) >> noun & 1 != 0;
            let changing = nouns_where(with_targets(0), |noun| !is_protected(noun))
                | nouns_where(with_targets(NEGATED), |noun| self.is_undone(noun));
            (self.changing, self.leaving) = (changing, with_targets(HAS));
        }
    }

    /// The nouns whose things have a property.
    #[inline(always)]
    pub(crate) fn of(&self, property: Property) -> Nouns {
        self.with[property as usize] & if Property::OF_BLANKS.contains(&property) { !0 } else { !BLANK }
    }

    /// The nouns whose things have any of these properties.
    #[inline(always)]
    pub(crate) fn of_any(&self, properties: impl IntoIterator<Item = Property>) -> Nouns {
        properties.into_iter().fold(0, |all, property| all | self.of(property))
    }

    /// The nouns whose things touch those of a noun in `nouns`.
    #[inline(always)]
    pub(super) fn touching(&self, nouns: Nouns) -> Nouns {
        let floating = self.of(Property::Float);
        (if nouns & floating != 0 { floating } else { 0 }) | if nouns & !floating != 0 { !floating } else { 0 }
    }

    /// The Y of every `noun` IS Y.
    pub(crate) fn targets(&self, noun: usize) -> Nouns {
        self.objects_of(0, noun)
    }

    /// The Y of every `noun` HAS Y.
    pub(crate) fn remains(&self, noun: usize) -> Nouns {
        self.objects_of(HAS, noun)
    }

    fn objects_of(&self, verb: Code, noun: usize) -> Nouns {
        let rules = self.rest.iter().filter(|entry| (verb..verb + PROPERTY).contains(&entry.0));
        rules.fold(0, |all, &(code, subjects)| all | (subjects >> noun & 1) << (code - verb))
    }

    /// Whether `noun` IS NOT `noun`.
    pub(crate) fn is_undone(&self, noun: usize) -> bool {
        self.subjects(NEGATED | noun as Code) >> noun & 1 != 0
    }

    /// Whether empty cells hold blank objects.
    #[inline(always)]
    pub(crate) fn has_blanks(&self) -> bool {
        self.of_any(Property::OF_BLANKS) & BLANK != 0
    }

    /// A hash of the rules about these nouns.
    pub(crate) fn hash(&self, about: Nouns) -> u64 {
        let entries = self.entries().filter(|entry| entry.1 & about != 0);
        entries.fold(1, |hash, (code, subjects)| mix64(hash ^ (subjects & about).rotate_left(10) ^ u64::from(code)))
    }
}
