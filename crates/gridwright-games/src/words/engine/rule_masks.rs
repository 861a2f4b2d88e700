//! The rules in force as masks of nouns, read from the bitboards of the word tiles.

use std::collections::BTreeSet;

use super::bits::{Bits, Grid, ones};
use crate::words::level::State;
use crate::words::vocabulary::{Noun, Properties, Property, Word};
use gridwright_core::grid::{Direction, Size, mix64};

/// A set of nouns: bit `n` stands for `Noun(n)`.
pub(crate) type Nouns = u64;

pub(crate) const BLANK: Nouns = 1 << Noun::BLANK.0;
/// The directions in which a rule reads.
pub(crate) const AXES: [Direction; 2] = [Direction::East, Direction::South];

/// The nouns of a set that pass a test.
#[inline(always)]
pub(crate) fn nouns_where(nouns: Nouns, test: impl Fn(usize) -> bool) -> Nouns {
    ones(nouns).fold(0, |all, noun| all | Nouns::from(test(noun)) << noun)
}

/// The words of a level, in the order of their planes: IS, then nouns, then properties.
#[derive(Clone)]
pub(crate) struct Lexicon {
    nouns: Vec<usize>,
    properties: Vec<Property>,
}

impl Lexicon {
    pub(crate) const IS: usize = 0;

    pub(crate) fn of(state: &State) -> Self {
        let words: BTreeSet<Word> = state.tiles().map(|(word, _)| word).collect();
        let nouns = (0..Nouns::BITS as usize).filter(|&noun| words.contains(&Word::noun(noun)));
        let properties = Property::ALL.into_iter().filter(|&property| words.contains(&Word::Property(property)));
        Self { nouns: nouns.collect(), properties: properties.collect() }
    }

    /// The cells of each word's tiles.
    pub(crate) fn tile_planes<const N: usize>(&self, size: Size, state: &State) -> Vec<Bits<N>> {
        let mut planes = vec![Bits::EMPTY; self.planes()];
        let tiles = state.tiles().filter_map(|(word, at)| Some((self.plane(word)?, size.index(at))));
        tiles.for_each(|(plane, cell)| planes[plane].insert(cell));
        planes
    }

    pub(crate) fn planes(&self) -> usize {
        1 + self.nouns.len() + self.properties.len()
    }

    pub(crate) fn plane(&self, word: Word) -> Option<usize> {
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
pub(crate) struct RuleMasks {
    /// By property: the nouns that have it.
    with: [Nouns; Property::ALL.len()],
    /// The X of every X IS Y, and for each of them its Ys.
    subjects: Nouns,
    targets: [Nouns; 64],
    /// The nouns whose objects turn into others.
    pub(crate) changing: Nouns,
}

impl RuleMasks {
    pub(crate) const NONE: Self = Self { with: [0; _], subjects: 0, targets: [0; _], changing: 0 };

    /// Reads the rules from the word planes, whose union is `tiles`.
    pub(crate) fn read<const N: usize>(&mut self, grid: &Grid<N>, words: &Lexicon, planes: &[Bits<N>], tiles: Bits<N>) {
        ones(self.subjects).for_each(|noun| self.targets[noun] = 0);
        (self.with, self.subjects) = ([0; _], 0);
        let (noun_planes, property_planes) = planes[1..].split_at(words.nouns.len());
        let nouns_at = |cell: usize| {
            let planes = noun_planes.iter().zip(&words.nouns);
            planes.fold(0, |all, (plane, noun)| all | Nouns::from(plane.has(cell)) << noun)
        };
        for way in AXES {
            verbs(grid, planes[Lexicon::IS], tiles, way).for_each(|verb| {
                let (firsts, last) = (nouns_at(grid.step(verb, way.opposite())), grid.step(verb, way));
                for (plane, &property) in property_planes.iter().zip(&words.properties) {
                    self.with[property as usize] |= if plane.has(last) { firsts } else { 0 };
                }
                let targets = nouns_at(last);
                if targets != 0 {
                    self.subjects |= firsts;
                    ones(firsts).for_each(|noun| self.targets[noun] |= targets);
                }
            });
        }
        self.changing = nouns_where(self.subjects & !BLANK, |noun| self.targets[noun] >> noun & 1 == 0);
    }

    /// The nouns whose objects have a property.
    #[inline(always)]
    pub(crate) fn of(&self, property: Property) -> Nouns {
        self.with[property as usize] & if Properties::OF_BLANKS.has(property) { !0 } else { !BLANK }
    }

    /// The Y of every `noun` IS Y.
    pub(crate) fn targets(&self, noun: usize) -> Nouns {
        self.targets[noun]
    }

    /// Whether empty cells hold blank objects.
    #[inline(always)]
    pub(crate) fn has_blanks(&self) -> bool {
        Property::ALL.into_iter().fold(0, |all, property| all | self.of(property)) & BLANK != 0
    }

    /// A hash of the rules about these nouns.
    pub(crate) fn hash(&self, about: Nouns) -> u64 {
        let changes = ones(self.subjects & about).map(|noun| self.targets[noun].rotate_left(7) ^ 1 << noun);
        self.with.iter().map(|nouns| nouns & about).chain(changes).fold(1, |hash, part| mix64(hash ^ part))
    }
}

impl PartialEq for RuleMasks {
    fn eq(&self, other: &Self) -> bool {
        (self.with, self.subjects) == (other.with, other.subjects)
            && ones(self.subjects).all(|noun| self.targets[noun] == other.targets[noun])
    }
}

/// The IS tiles with a tile on each side along `way`.
#[inline(always)]
fn verbs<const N: usize>(grid: &Grid<N>, is: Bits<N>, tiles: Bits<N>, way: Direction) -> Bits<N> {
    is & grid.shift(tiles, way) & grid.shift(tiles, way.opposite())
}

/// The cells of every three tiles in a line with IS in the middle. All rules are among them.
pub(crate) fn sentences<const N: usize>(grid: &Grid<N>, is: Bits<N>, tiles: Bits<N>) -> Bits<N> {
    let along = |way: Direction| {
        let verbs = verbs(grid, is, tiles, way);
        verbs | grid.shift(verbs, way) | grid.shift(verbs, way.opposite())
    };
    along(Direction::East) | along(Direction::South)
}
