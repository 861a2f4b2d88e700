//! The set in which a state remembers its small keys and small doors.

/// A set of small numbers that only grows. It needs no heap while they are under 64.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct NumberSet {
    first: u64,
    /// Never ends in 0, so that equal sets compare equal.
    rest: Vec<u64>,
}

impl NumberSet {
    #[inline]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.word(number / 64) >> (number % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn insert(&mut self, number: usize) {
        if number < 64 {
            self.first |= 1 << number;
        } else {
            self.rest.resize(self.rest.len().max(number / 64), 0);
            self.rest[number / 64 - 1] |= 1 << (number % 64);
        }
    }

    pub(super) fn insert_all(&mut self, other: &Self) {
        self.first |= other.first;
        self.rest.resize(self.rest.len().max(other.rest.len()), 0);
        self.rest.iter_mut().zip(&other.rest).for_each(|(word, more)| *word |= more);
    }

    /// How many of its numbers are not in `other`.
    pub(super) fn count_outside(&self, other: &Self) -> u32 {
        (0..=self.rest.len()).map(|index| (self.word(index) & !other.word(index)).count_ones()).sum()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.rest.capacity() * size_of::<u64>()
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        if index == 0 { self.first } else { self.rest.get(index - 1).copied().unwrap_or(0) }
    }
}

impl FromIterator<usize> for NumberSet {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut set = Self::default();
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}
