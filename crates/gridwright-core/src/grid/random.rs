//! Seeded random numbers. Recipes depend on every bit of this file, so its results never change.

/// The SplitMix64 generator, started from a seed and a purpose.
///
/// Each purpose has its own stream, so drawing more numbers for one does not disturb another.
#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

impl Random {
    pub fn new(seed: i64, purpose: &str) -> Self {
        let start = Self::mix((seed as u64).wrapping_add(GOLDEN_GAMMA));
        let state =
            purpose.bytes().fold(start, |state, byte| Self::mix(state ^ u64::from(byte)).wrapping_add(GOLDEN_GAMMA));
        Self { state }
    }

    /// An independent stream for each `number`.
    pub fn fork(&self, number: u64) -> Self {
        Self { state: Self::mix(self.state ^ Self::mix(number.wrapping_add(GOLDEN_GAMMA))) }
    }

    /// A one-to-one scramble, in which every output bit depends on every input bit.
    #[inline]
    pub const fn mix(mut bits: u64) -> u64 {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN_GAMMA);
        Self::mix(self.state)
    }

    /// A number from 0 up to but not including `bound`; 0 if that is 0. The bias is under `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as usize) as i32
    }

    /// True `times` times in `of`.
    pub fn chance(&mut self, times: usize, of: usize) -> bool {
        self.below(of) < times
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
