//! Seeded random numbers. Recipes depend on every bit of this file, so its results never change.

/// The SplitMix64 generator, started from a seed and a purpose.
///
/// Each purpose has its own stream, so drawing more numbers for one does not disturb another.
#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser: a bijection in which every output bit depends on every input bit.
#[inline]
pub const fn mix64(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Random {
    /// The stream of this seed and purpose, such as `"walls"`.
    pub fn new(seed: i64, purpose: &str) -> Self {
        let start = mix64((seed as u64).wrapping_add(GOLDEN_GAMMA));
        let state =
            purpose.bytes().fold(start, |state, byte| mix64(state ^ u64::from(byte)).wrapping_add(GOLDEN_GAMMA));
        Self { state }
    }

    /// An independent stream for each `number`.
    #[must_use]
    pub fn fork(&self, number: u64) -> Self {
        Self { state: mix64(self.state ^ mix64(number.wrapping_add(GOLDEN_GAMMA))) }
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN_GAMMA);
        mix64(self.state)
    }

    /// A number from 0 up to but not including `bound`; 0 if that is 0. The bias is under `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from `low` to `high`, both included; `low` if that is greater.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = (i64::from(high) - i64::from(low) + 1).max(0);
        low.wrapping_add(((u128::from(self.next_u64()) * count as u128) >> 64) as i32)
    }

    /// True `times` times in `of`.
    #[inline]
    pub fn chance(&mut self, times: usize, of: usize) -> bool {
        self.below(of) < times
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
