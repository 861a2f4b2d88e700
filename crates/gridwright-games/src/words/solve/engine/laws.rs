//! A set of rules as masks of nouns, read from bitboards.

use super::bits::{Bits, Grid, members};
use crate::games::words::vocabulary::{Noun, Properties, Property, Word};
use crate::grid::{Direction, Random};

/// A set of nouns: bit `n` stands for `Noun(n)`.
pub(super) type Nouns = u64;

pub(super) const BLANK: Nouns = 1 << Noun::BLANK.0;
/// The ways in which a rule reads.
pub(super) const AXES: [Direction; 2] = [Direction::East, Direction::South];

/// The words of a level, in the order of their planes: IS, then nouns, then properties.
#[derive(Clone)]
pub(super) struct Lexicon {
    pub(super) nouns: Vec<usize>,
    pub(super) properties: Vec<Property>,
}

impl Lexicon {
    pub(super) const IS: usize = 0;

    pub(super) fn new(words: impl Iterator<Item = Word>) -> Self {
        let (mut nouns, mut properties): (Nouns, u16) = (0, 0);
        for word in words {
            match word {
                Word::Noun(noun) => nouns |= 1 << noun.0,
                Word::Is => {}
                Word::Property(property) => properties |= property.bit(),
            }
        }
        let properties = Property::ALL.into_iter().filter(|&property| Properties(properties).has(property));
        Self { nouns: members(nouns).collect(), properties: properties.collect() }
    }

    pub(super) fn planes(&self) -> usize {
        1 + self.nouns.len() + self.properties.len()
    }

    pub(super) fn plane(&self, word: Word) -> Option<usize> {
        match word {
            Word::Is => Some(Self::IS),
            Word::Noun(noun) => Some(1 + self.nouns.iter().position(|&known| known == usize::from(noun.0))?),
            Word::Property(property) => {
                Some(1 + self.nouns.len() + self.properties.iter().position(|&known| known == property)?)
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Laws {
    /// By property.
    with: [Nouns; Property::ALL.len()],
    /// The X of every X IS Y, and for each of them its Ys.
    renamed: Nouns,
    names: [Nouns; 64],
    /// The nouns whose objects turn into others.
    pub(super) changing: Nouns,
}

impl Laws {
    pub(super) const NONE: Self = Self { with: [0; _], renamed: 0, names: [0; _], changing: 0 };

    /// Reads the word planes. `tiles` is their union.
    pub(super) fn read<const N: usize>(
        &mut self,
        grid: &Grid<N>,
        lexicon: &Lexicon,
        planes: &[Bits<N>],
        tiles: Bits<N>,
    ) {
        members(self.renamed).for_each(|noun| self.names[noun] = 0);
        (self.with, self.renamed) = ([0; _], 0);
        let (noun_planes, property_planes) = planes[1..].split_at(lexicon.nouns.len());
        let nouns_at = |cell: usize| {
            noun_planes
                .iter()
                .zip(&lexicon.nouns)
                .fold(0, |all, (plane, noun)| all | Nouns::from(plane.has(cell)) << noun)
        };
        for way in AXES {
            verbs(grid, planes[Lexicon::IS], tiles, way).each(|verb| {
                let (subjects, last) = (nouns_at(grid.beside(verb, way.opposite())), grid.beside(verb, way));
                for (plane, &property) in property_planes.iter().zip(&lexicon.properties) {
                    self.with[property as usize] |= if plane.has(last) { subjects } else { 0 };
                }
                let names = nouns_at(last);
                if names != 0 {
                    self.renamed |= subjects;
                    members(subjects).for_each(|noun| self.names[noun] |= names);
                }
            });
        }
        let unprotected = members(self.renamed & !BLANK).filter(|&noun| self.names[noun] >> noun & 1 == 0);
        self.changing = unprotected.fold(0, |all, noun| all | 1 << noun);
    }

    /// The nouns whose objects have a property.
    #[inline(always)]
    pub(super) fn of(&self, property: Property) -> Nouns {
        self.with[property as usize] & if Properties::OF_BLANKS.has(property) { !0 } else { !BLANK }
    }

    /// The Y of every `noun` IS Y.
    pub(super) fn names(&self, noun: usize) -> Nouns {
        self.names[noun]
    }

    #[inline(always)]
    pub(super) fn has_blanks(&self) -> bool {
        Property::ALL.into_iter().fold(0, |all, property| all | self.of(property)) & BLANK != 0
    }

    /// A hash of the rules about these nouns.
    pub(super) fn digest(&self, about: Nouns) -> u64 {
        let renamings = members(self.renamed & about).map(|noun| self.names[noun].rotate_left(7) ^ 1 << noun);
        self.with.iter().map(|nouns| nouns & about).chain(renamings).fold(1, |hash, part| Random::mix(hash ^ part))
    }
}

impl PartialEq for Laws {
    fn eq(&self, other: &Self) -> bool {
        (self.with, self.renamed) == (other.with, other.renamed)
            && members(self.renamed).all(|noun| self.names[noun] == other.names[noun])
    }
}

/// The IS tiles with a tile on each side along `way`.
#[inline(always)]
fn verbs<const N: usize>(grid: &Grid<N>, is: Bits<N>, tiles: Bits<N>, way: Direction) -> Bits<N> {
    is & grid.shift(tiles, way) & grid.shift(tiles, way.opposite())
}

/// The cells of every three tiles in a line with IS in the middle. All rules are among them.
pub(super) fn sentences<const N: usize>(grid: &Grid<N>, is: Bits<N>, tiles: Bits<N>) -> Bits<N> {
    let along = |way: Direction| {
        let verbs = verbs(grid, is, tiles, way);
        verbs | grid.shift(verbs, way) | grid.shift(verbs, way.opposite())
    };
    along(Direction::East) | along(Direction::South)
}
