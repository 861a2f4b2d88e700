//! The rules that a board spells, and what they come to.

use std::collections::BTreeMap;

use super::level::{Kind, State, Thing, Words};
use super::sentence::{self, NounSet, Tile, nouns_in, only};
use super::vocabulary::{Noun, Property, Word};
use gridwright_core::grid::{Direction, Pos};

/// What a rule says of its subject, such as IS PUSH or HAS NOT KEY.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Predicate {
    /// IS or HAS.
    pub(super) verb: Word,
    /// A noun or a property.
    pub(super) target: Word,
    pub(super) is_negated: bool,
}

impl Predicate {
    pub(super) const fn is(target: Word) -> Self {
        Self { verb: Word::Is, target, is_negated: false }
    }

    pub(super) const fn negated(self) -> Self {
        Self { is_negated: true, ..self }
    }
}

/// One subject with one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Rule {
    /// Whether the subject has a NOT.
    pub(super) is_about_others: bool,
    pub(super) subject: Noun,
    pub(super) predicate: Predicate,
}

impl Rule {
    pub(super) fn words(self) -> impl Iterator<Item = Word> {
        let (not, Predicate { verb, target, is_negated }) = (|has: bool| has.then_some(Word::Not), self.predicate);
        [not(self.is_about_others), Some(Word::Noun(self.subject)), Some(verb), not(is_negated), Some(target)]
            .into_iter()
            .flatten()
    }
}

/// The subjects of one predicate.
#[derive(Clone, Copy, Default)]
struct Subjects {
    /// As they are spelt: without a NOT, and with one.
    spelt: [NounSet; 2],
    /// The nouns that it holds of, once each NOT X is spelt out and the cancelled ones are left out.
    in_force: NounSet,
}

/// The rules in force.
#[derive(Clone)]
pub(super) struct Rulebook {
    predicates: BTreeMap<Predicate, Subjects>,
    /// By property: the nouns whose things have it.
    with: [NounSet; Property::ALL.len()],
    /// The tiles that are part of a rule, sorted.
    pub(super) lit: Vec<Tile>,
}

impl Rulebook {
    pub(super) fn of(level: &Words, state: &State) -> Self {
        Self::read(level, state.things.iter().copied())
    }

    /// `things` come in reading order of their cells.
    pub(super) fn read(level: &Words, things: impl Iterator<Item = Thing>) -> Self {
        let tiles: Vec<Tile> = things
            .filter_map(|thing| if let Kind::Word(word) = thing.kind { Some((thing.at, word)) } else { None })
            .collect();
        let tiles_at = |at: Pos| {
            let rest = &tiles[tiles.partition_point(|tile| tile.0 < at)..];
            &rest[..rest.iter().take_while(|tile| tile.0 == at).count()]
        };
        let line =
            |from: Pos, way| std::iter::successors(Some(from), move |at| Some(at.step(way))).skip(1).map(tiles_at);
        let (mut predicates, mut lit, mut used) = (BTreeMap::<Predicate, Subjects>::new(), Vec::new(), Vec::new());
        for &(at, verb) in tiles.iter().filter(|tile| matches!(tile.1, Word::Is | Word::Has)) {
            for way in [Direction::East, Direction::South] {
                used.clear();
                let subjects = sentence::subjects(line(at, way.opposite()), &mut used);
                if subjects == [0; 2] {
                    continue;
                }
                let counts = |target| level.transforms || verb == Word::Has || !matches!(target, Word::Noun(_));
                for (target, is_negated) in sentence::targets(verb, line(at, way), counts, &mut used) {
                    let spelt = &mut predicates.entry(Predicate { verb, target, is_negated }).or_default().spelt;
                    *spelt = [spelt[0] | subjects[0], spelt[1] | subjects[1]];
                    lit.extend(used.drain(..).chain([(at, verb)]));
                }
            }
        }
        lit.sort_unstable();
        Self { lit, ..Self::resolve(level, predicates) }
    }

    /// Works out which nouns each predicate holds of.
    fn resolve(level: &Words, mut predicates: BTreeMap<Predicate, Subjects>) -> Self {
        let objects = (1 << level.nouns.len()) - 1 - only(Noun::BLANK);
        predicates.entry(Predicate::is(Word::Property(Property::Push))).or_default().in_force = only(Noun::TEXT);
        // A negated predicate sorts straight after the one that it cancels.
        let (mut with, mut last) = ([0; _], None);
        for (&predicate, Subjects { spelt, in_force }) in predicates.iter_mut().rev() {
            *in_force |= nouns_in(spelt[1]).fold(spelt[0], |all, noun| all | objects & !only(noun));
            *in_force &= !last.filter(|&(denial, _)| denial == predicate.negated()).map_or(0, |(_, denied)| denied);
            last = Some((predicate, *in_force));
            if let Predicate { target: Word::Property(property), is_negated: false, .. } = predicate {
                let barred = if Property::OF_BLANKS.contains(&property) { 0 } else { only(Noun::BLANK) };
                with[property as usize] = *in_force & !barred;
            }
        }
        Self { predicates, with, lit: Vec::new() }
    }

    /// The rules as they are spelt, but for those that are cancelled. They are sorted, each once.
    pub(super) fn sentences(&self) -> Vec<Rule> {
        self.list(|subjects| subjects.spelt[0] & subjects.in_force)
    }

    /// Those, with the rule about each noun that a NOT X stands for, and with TEXT IS PUSH.
    pub(super) fn facts(&self) -> Vec<Rule> {
        self.list(|subjects| subjects.in_force)
    }

    fn list(&self, plain_subjects: impl Fn(&Subjects) -> NounSet) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (&predicate, subjects) in &self.predicates {
            for (is_about_others, nouns) in [(false, plain_subjects(subjects)), (true, subjects.spelt[1])] {
                rules.extend(nouns_in(nouns).map(|subject| Rule { is_about_others, subject, predicate }));
            }
        }
        rules.sort_unstable();
        rules
    }

    pub(super) fn gives(&self, kind: Kind, property: Property) -> bool {
        self.with[property as usize] & only(kind.noun()) != 0
    }

    /// Whether two things in one cell meet.
    pub(super) fn touch(&self, this: Kind, that: Kind) -> bool {
        self.gives(this, Property::Float) == self.gives(that, Property::Float)
    }

    /// Whether empty cells hold blank objects.
    pub(super) fn has_blanks(&self) -> bool {
        self.with.iter().any(|nouns| nouns & only(Noun::BLANK) != 0)
    }

    /// The Y of each rule X `verb` Y, with a NOT before the Y or without.
    fn targets(&self, kind: Kind, verb: Word, is_negated: bool) -> NounSet {
        let subject = only(kind.noun()) & !only(Noun::BLANK);
        let about_it = self.predicates.iter().filter(|(_, subjects)| subjects.in_force & subject != 0);
        about_it.fold(0, |all, (predicate, _)| match predicate.target {
            Word::Noun(noun) if (predicate.verb, predicate.is_negated) == (verb, is_negated) => all | only(noun),
            _ => all,
        })
    }

    /// What a thing of this kind turns into, if it changes.
    pub(super) fn changes(&self, kind: Kind) -> Option<Vec<Kind>> {
        let (itself, into) = (only(kind.noun()), self.targets(kind, Word::Is, false));
        if self.targets(kind, Word::Is, true) & itself != 0 {
            return Some(Vec::new());
        }
        (into != 0 && into & itself == 0).then(|| products(kind, into))
    }

    /// What a thing of this kind leaves when it is destroyed.
    pub(super) fn remains(&self, kind: Kind) -> Vec<Kind> {
        products(kind, self.targets(kind, Word::Has, false))
    }
}

/// The things that come of one: nothing for BLANK, and for TEXT the tile that names it.
fn products(of: Kind, nouns: NounSet) -> Vec<Kind> {
    let product = |noun| if noun == Noun::TEXT { Kind::Word(Word::Noun(of.noun())) } else { Kind::Object(noun) };
    nouns_in(nouns & !only(Noun::BLANK)).map(product).collect()
}
