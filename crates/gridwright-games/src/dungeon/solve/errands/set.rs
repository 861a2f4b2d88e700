//! Sets of errands.

pub(super) const WORDS: usize = 8;
pub(super) const MAX_ERRANDS: usize = 64 * WORDS;

/// A search over few errands uses a shorter set, which lacks only the words that would be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set<const N: usize = WORDS>([u64; N]);

impl<const N: usize> Set<N> {
    pub(super) const EMPTY: Self = Self([0; N]);
    pub(super) const ALL: Self = Self([u64::MAX; N]);

    pub(super) fn has(&self, errand: usize) -> bool {
        self.0[errand / 64] >> (errand % 64) & 1 == 1
    }

    pub(super) fn with(mut self, errand: usize) -> Self {
        self.0[errand / 64] |= 1 << (errand % 64);
        self
    }

    pub(super) fn or(self, other: &Set) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn and(self, other: &Set) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(super) fn without(self, other: &Set) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn members(self) -> impl Iterator<Item = usize> {
        let bits = |word: u64| {
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1))).take_while(|&rest| rest != 0)
        };
        (0..N).flat_map(move |index| bits(self.0[index]).map(move |rest| 64 * index + rest.trailing_zeros() as usize))
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(errands: I) -> Self {
        errands.into_iter().fold(Self::EMPTY, Self::with)
    }
}
