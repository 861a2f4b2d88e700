//! Reading the rules off the board.

use super::level::{Kind, Thing};
use super::vocabulary::{Noun, Properties, Property, Word};
use gridwright_core::grid::{Direction, Pos};

/// NOUN IS PROPERTY or NOUN IS NOUN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Rule {
    pub(super) subject: Noun,
    /// A noun or a property.
    pub(super) complement: Word,
}

/// The rules in force.
pub(super) struct Rulebook {
    /// Sorted, each once.
    pub(super) rules: Vec<Rule>,
    /// The tiles that are part of a rule, sorted.
    pub(super) lit: Vec<(Pos, Word)>,
    /// By noun.
    properties: [Properties; 1 + super::level::MAX_NOUNS],
}

impl Rulebook {
    /// `things` come in reading order of their cells.
    pub(super) fn read(things: impl Iterator<Item = Thing>) -> Self {
        let tiles: Vec<(Pos, Word)> = things
            .filter_map(|thing| if let Kind::Word(word) = thing.kind { Some((thing.at, word)) } else { None })
            .collect();
        let tiles_at =
            |at: Pos| tiles[tiles.partition_point(|tile| tile.0 < at)..].iter().take_while(move |tile| tile.0 == at);
        let (mut rules, mut lit) = (Vec::new(), Vec::new());
        for &verb in tiles.iter().filter(|tile| tile.1 == Word::Is) {
            for way in [Direction::East, Direction::South] {
                for &first in tiles_at(verb.0.step(way.opposite())) {
                    let Word::Noun(subject) = first.1 else { continue };
                    for &last in tiles_at(verb.0.step(way)).filter(|tile| tile.1 != Word::Is) {
                        rules.push(Rule { subject, complement: last.1 });
                        lit.extend([first, verb, last]);
                    }
                }
            }
        }
        rules.sort_unstable();
        rules.dedup();
        lit.sort_unstable();
        let mut properties = [Properties::default(); _];
        for rule in &rules {
            if let Word::Property(property) = rule.complement {
                properties[usize::from(rule.subject.0)].0 |= property.bit();
            }
        }
        properties[usize::from(Noun::BLANK.0)].0 &= Properties::OF_BLANKS.0;
        Self { rules, lit, properties }
    }

    pub(super) fn gives(&self, kind: Kind, property: Property) -> bool {
        match kind {
            Kind::Object(noun) => self.properties[usize::from(noun.0)].has(property),
            Kind::Word(_) => property == Property::Push,
        }
    }

    /// Whether empty cells hold blank objects.
    pub(super) fn has_blanks(&self) -> bool {
        self.properties[usize::from(Noun::BLANK.0)] != Properties::default()
    }

    /// The nouns that a thing of this kind turns into, if it changes. BLANK among them stands for nothing.
    pub(super) fn changes(&self, kind: Kind) -> Option<Vec<Noun>> {
        let Kind::Object(noun) = kind else { return None };
        let about_it = self.rules.iter().filter(|rule| rule.subject == noun);
        let into: Vec<Noun> = about_it
            .filter_map(|rule| if let Word::Noun(other) = rule.complement { Some(other) } else { None })
            .collect();
        (noun != Noun::BLANK && !into.is_empty() && !into.contains(&noun)).then_some(into)
    }
}
