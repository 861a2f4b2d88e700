//! The words that a level can ever have on its board, and the masks that stand for its nouns.

use std::collections::BTreeSet;

use super::bits::{Bits, ones};
use crate::words::level::{State, Words};
use crate::words::vocabulary::{Noun, Property, Word};
use gridwright_core::grid::Size;

/// A set of nouns: bit `n` stands for `Noun(n)`, and the last bit for TEXT.
pub(crate) type Nouns = u64;

pub(crate) const BLANK: Nouns = 1 << Noun::BLANK.0;
pub(crate) const TEXT_INDEX: usize = Nouns::BITS as usize - 1;
pub(crate) const TEXT: Nouns = 1 << TEXT_INDEX;

/// Whether a level's nouns leave a bit for TEXT. Only the plain engine plays one that has the most nouns allowed.
pub(crate) fn fits(level: &Words) -> bool {
    level.nouns.len() <= TEXT_INDEX
}

/// The bit of a noun.
pub(crate) fn index_of(noun: Noun) -> usize {
    usize::from(noun.0).min(TEXT_INDEX)
}

pub(crate) fn noun_of(index: usize) -> Noun {
    if index == TEXT_INDEX { Noun::TEXT } else { Noun(index as u8) }
}

/// The nouns of a set that pass a test.
#[inline(always)]
pub(crate) fn nouns_where(nouns: Nouns, test: impl Fn(usize) -> bool) -> Nouns {
    ones(nouns).fold(0, |all, noun| all | Nouns::from(test(noun)) << noun)
}

/// The words, each known by its place: IS, then nouns, then properties, then the rest.
#[derive(Clone)]
pub(crate) struct Lexicon {
    pub(crate) words: Vec<Word>,
    pub(super) nouns: Vec<usize>,
    pub(super) properties: Vec<Property>,
    pub(crate) has: Option<usize>,
    pub(super) and: Option<usize>,
    pub(crate) not: Option<usize>,
    /// What NOT X chooses from.
    pub(crate) object_nouns: Nouns,
    /// Every noun, in alphabetical order.
    alphabetical: Vec<usize>,
    pub(super) transforms: bool,
    /// Whether all the words are [basic](Word::is_basic). The shortcuts that rest on the meaning of each word ask this.
    pub(crate) is_basic: bool,
}

impl Lexicon {
    pub(crate) const IS: usize = 0;

    pub(crate) fn of(level: &Words, state: &State) -> Self {
        let mut words: BTreeSet<Word> = state.tiles().map(|(word, _)| word).filter(|&word| word != Word::Is).collect();
        // An object can become the tile that names it.
        if words.contains(&Word::Noun(Noun::TEXT)) {
            words.extend((1..level.nouns.len()).map(Word::noun));
        }
        let words: Vec<Word> = [Word::Is].into_iter().chain(words).collect();
        let [has, and, not] = [Word::Has, Word::And, Word::Not].map(|word| words.iter().position(|&it| it == word));
        let mut alphabetical: Vec<usize> = (1..level.nouns.len()).chain([TEXT_INDEX]).collect();
        alphabetical.sort_by_key(|&noun| level.noun_name(noun_of(noun)));
        Self {
            nouns: words
                .iter()
                .filter_map(|&it| if let Word::Noun(noun) = it { Some(index_of(noun)) } else { None })
                .collect(),
            properties: Property::ALL.into_iter().filter(|&it| words.contains(&Word::Property(it))).collect(),
            has,
            and,
            not,
            object_nouns: (1 << level.nouns.len()) - 1 - BLANK,
            alphabetical,
            transforms: level.transforms,
            is_basic: words.iter().all(|word| word.is_basic()),
            words,
        }
    }

    /// The cells of each word's tiles.
    pub(crate) fn tile_cells<const N: usize>(&self, size: Size, state: &State) -> Vec<Bits<N>> {
        let mut cells = vec![Bits::EMPTY; self.words.len()];
        let tiles = state.tiles().filter_map(|(word, at)| Some((self.place(word)?, size.index(at))));
        tiles.for_each(|(place, cell)| cells[place].insert(cell));
        cells
    }

    pub(crate) fn place(&self, word: Word) -> Option<usize> {
        self.words.iter().position(|&known| known == word)
    }

    /// The one of these nouns whose name comes first.
    #[inline]
    pub(super) fn first_in_alphabet(&self, nouns: Nouns) -> Option<Nouns> {
        match nouns {
            0 => None,
            _ if nouns.is_power_of_two() => Some(nouns),
            _ => self.alphabetical.iter().map(|noun| 1 << noun).find(|noun| nouns & noun != 0),
        }
    }

    /// Whether a rule can have more than three tiles.
    #[inline(always)]
    pub(crate) fn has_long_sentences(&self) -> bool {
        self.and.is_some() || self.not.is_some()
    }
}
