//! A cave's first state. Seeds depend on every bit of this file, so its results never change.
//!
//! Each cell has a 10-bit number that depends only on the seed and its coordinates, and is wall if that is under the
//! fill's threshold; so a higher fill only adds walls. The numbers are never formed. A hash gives one bit of them for
//! 32 cells at once, and the comparison is bit-sliced. Rows and columns are hashed thoroughly, once each, which leaves
//! two 32-bit multiplications for the inner loop: AVX2 has those, and no 64-bit ones.

use multiversion::multiversion;

use crate::grid::{BitGrid, Pos, Random, Size};
use crate::{Control, Result};

const PLANES: usize = 10;
/// A word's column is taken modulo 2^58, so that cells' columns wrap round with `i64`.
const COLUMN_MASK: u64 = u64::MAX >> 6;

pub(super) struct Noise {
    rows: Random,
    columns: Random,
    /// In 1024ths.
    threshold: u32,
}

/// The two keys of each half of some words in a row.
pub(super) struct ColumnKeys([Vec<u64>; 2]);

impl Noise {
    pub(super) fn new(seed: i64, percent: f64) -> Self {
        let threshold = (percent * f64::from(1 << PLANES) / 100.0 + 0.5) as u32;
        Self { rows: Random::new(seed, "cave rows"), columns: Random::new(seed, "cave columns"), threshold }
    }

    pub(super) fn column_keys(&self, first_word: i64, words: usize) -> ColumnKeys {
        let keys = (first_word..first_word + words as i64).map(|word| {
            let mut random = self.columns.fork(word as u64 & COLUMN_MASK);
            (random.next_u64(), random.next_u64())
        });
        ColumnKeys(keys.unzip::<_, _, Vec<_>, Vec<_>>().into())
    }

    /// Fills the words of row `y` that `columns` stands for.
    pub(super) fn fill_row(&self, y: i64, columns: &ColumnKeys, row: &mut [u64]) {
        if self.threshold >> PLANES != 0 {
            return row.fill(u64::MAX);
        }
        // Keys and cells are split into halves alike, so the byte order does not matter.
        let [first, second] = columns.0.each_ref().map(|keys| bytemuck::cast_slice(keys));
        fill_halves(&self.row_keys(y), self.threshold, first, second, bytemuck::cast_slice_mut(row));
    }

    fn row_keys(&self, y: i64) -> [u32; PLANES] {
        let (mut random, mut keys) = (self.rows.fork(y as u64), [0; PLANES]);
        for pair in keys.as_chunks_mut().0 {
            let word = random.next_u64();
            *pair = [word as u32, (word >> 32) as u32];
        }
        keys
    }

    /// One cell, worked out the plain way.
    #[cfg(test)]
    pub(super) fn is_wall(&self, x: i64, y: i64) -> bool {
        let [first, second] = self.column_keys(x >> 6, 1).0.map(|keys| (keys[0] >> (x & 32)) as u32);
        let bits = self.row_keys(y).map(|key| !scramble(key, first, second) >> (x & 31) & 1);
        bits.iter().rev().fold(0, |number, bit| number * 2 + bit) < self.threshold
    }
}

/// One-to-one in `row`, so in any column the planes and rows are as independent as their keys.
#[inline(always)]
fn scramble(row: u32, first: u32, second: u32) -> u32 {
    let bits = (row ^ first).wrapping_mul(0x9e37_79b1);
    let bits = (bits ^ bits >> 15).wrapping_add(second).wrapping_mul(0x85eb_ca6b);
    bits ^ bits >> 16
}

#[multiversion(targets("x86_64+avx2"))]
fn fill_halves(row_keys: &[u32; PLANES], threshold: u32, first: &[u32], second: &[u32], halves: &mut [u32]) {
    let ones: [u32; PLANES] = std::array::from_fn(|plane| (threshold >> plane & 1).wrapping_neg());
    for ((half, &first), &second) in halves.iter_mut().zip(first).zip(second) {
        let mut under = 0;
        for plane in 0..PLANES {
            let zeros = scramble(row_keys[plane], first, second);
            under = under & zeros | ones[plane] & (under | zeros);
        }
        *half = under;
    }
}

/// The first state of the Ryuuri generator.
pub(super) fn ryuuri_fill(size: Size, seed: i64, percent: f64, control: &Control) -> Result<BitGrid> {
    let (mut walls, mut random) = (BitGrid::new(size), JavaRandom::new(seed));
    for x in 0..size.width {
        control.checkpoint()?;
        for y in (0..size.height).filter(|&y| y != size.height / 2) {
            walls.set(Pos::new(x as i32, y as i32), f64::from(random.below_99() + 1) < percent);
        }
    }
    Ok(walls)
}

/// The 48-bit linear congruential generator that `java.util.Random` is specified to be.
struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_deec_e66d;

    fn new(seed: i64) -> Self {
        Self(seed as u64 ^ Self::MULTIPLIER)
    }

    /// `nextInt(99)`, which draws again when 31 bits fall in the last, incomplete set of 99.
    fn below_99(&mut self) -> u32 {
        loop {
            self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11);
            let bits = (self.0 >> 17) as u32 & 0x7fff_ffff;
            if bits < (1 << 31) / 99 * 99 {
                return bits % 99;
            }
        }
    }
}
