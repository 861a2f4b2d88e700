//! A deflate block (RFC 1951) of literals only.
//!
//! A cave at a pixel a cell has few repeats, but its bytes are far from equally common. A Huffman code alone makes it
//! as small as a full compressor does, and is many times quicker without the search for repeats. `flate2` has no such
//! setting, and the fixed code of `png`'s fast one does not suit 1-bit pictures.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The 256 bytes, and the end of the block.
const SYMBOLS: usize = 257;
/// Four codes, and the bits left over from before, fit in a word.
const MAX_CODE_BITS: u8 = 14;
/// One byte in this many is counted. It is odd so as not to keep step with the lines.
const SAMPLING: usize = 7;

pub(super) struct Code {
    lengths: [u8; SYMBOLS],
    /// What a byte of the sample takes, on average.
    pub(super) bits_per_byte: u64,
}

impl Code {
    /// A code that has every byte, and suits these.
    pub(super) fn fitted_to(bytes: &[u8]) -> Self {
        let mut counts = [0u64; SYMBOLS];
        bytes.iter().step_by(SAMPLING).for_each(|&byte| counts[usize::from(byte)] += 1);
        // Counting the rarest bytes as more common shortens the longest codes.
        let mut min_count = 1;
        loop {
            let lengths = depths(counts.map(|count| count.max(min_count)));
            if lengths.iter().all(|&length| length <= MAX_CODE_BITS) {
                let bits: u64 = counts.iter().zip(lengths).map(|(count, length)| count * u64::from(length)).sum();
                return Self { lengths, bits_per_byte: bits / counts.iter().sum::<u64>().max(1) };
            }
            min_count *= 2;
        }
    }

    /// Blocks that hold `bytes` and end on a byte. None is marked as the last.
    pub(super) fn deflate(&self, bytes: &[u8]) -> Vec<u8> {
        let mut space = vec![0; bytes.len() * usize::from(MAX_CODE_BITS) / 8 + SYMBOLS];
        let mut out = Bits { space: &mut space, written: 0, pending: 0, count: 0 };
        // A block with its own code: 257 literals, 1 distance, and 19 lengths for the code that spells their lengths.
        out.put(0b100 | 15 << 13, 17);
        // That code has no repeat symbols, which are listed first, and 4 bits for each length.
        (0..19).for_each(|place| out.put(if place < 3 { 0 } else { 4 }, 3));
        self.lengths.iter().chain(&[1]).for_each(|length| out.put((length.reverse_bits() >> 4).into(), 4));
        let (codes, (fours, rest)) = (self.codes(), bytes.as_chunks::<4>());
        for four in fours {
            let (bits, count) = four.iter().fold((0, 0), |(bits, count), &byte| {
                let (code, length) = codes[usize::from(byte)];
                (bits | u64::from(code) << count, count + u32::from(length))
            });
            out.put(bits, count);
        }
        for (code, length) in rest.iter().map(|&byte| codes[usize::from(byte)]).chain([codes[SYMBOLS - 1]]) {
            out.put(code.into(), length.into());
        }
        // An empty stored block pads to a byte.
        out.put(0, 3);
        out.put(0, out.count.wrapping_neg() % 8);
        out.put(0xffff_0000, 32);
        let written = out.written;
        space.truncate(written);
        space
    }

    /// Each symbol's canonical code, first bit lowest, and its length.
    fn codes(&self) -> [(u16, u8); SYMBOLS] {
        let (mut codes, mut next) = ([(0, 0); SYMBOLS], 0u16);
        for length in 1..=MAX_CODE_BITS {
            for symbol in (0..SYMBOLS).filter(|&symbol| self.lengths[symbol] == length) {
                codes[symbol] = (next.reverse_bits() >> (16 - length), length);
                next += 1;
            }
            next <<= 1;
        }
        codes
    }
}

/// The depth of each leaf of the Huffman tree.
fn depths(weights: [u64; SYMBOLS]) -> [u8; SYMBOLS] {
    let mut lightest: BinaryHeap<_> = weights.into_iter().zip(0..).map(Reverse).collect();
    let (mut parents, mut depths, mut next) = ([0; 2 * SYMBOLS - 1], [0; 2 * SYMBOLS - 1], SYMBOLS);
    while let (Some(Reverse((weight, a))), Some(Reverse((other, b)))) = (lightest.pop(), lightest.pop()) {
        (parents[a], parents[b]) = (next, next);
        lightest.push(Reverse((weight + other, next)));
        next += 1;
    }
    for node in (0..next - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    std::array::from_fn(|symbol| depths[symbol])
}

struct Bits<'a> {
    space: &'a mut [u8],
    /// Whole bytes. The `count` bits of `pending` come after them.
    written: usize,
    pending: u64,
    count: u32,
}

impl Bits<'_> {
    /// Takes up to 56 bits. It always stores a whole word, which is quicker than asking how much is ready.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.count;
        self.count += count;
        self.space[self.written..self.written + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.written += self.count as usize / 8;
        self.pending >>= self.count & !7;
        self.count %= 8;
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use gridwright_core::grid::Random;

    #[test]
    fn flate2_inflates_any_mix_of_bytes() {
        let mut random = Random::new(1, "test");
        for length in [0, 1, 2, 3, 4, 5, 999, 200_001] {
            let even: Vec<u8> = (0..length).map(|_| random.next_u64() as u8).collect();
            let steep = (0..length).map(|_| random.next_u64().leading_zeros() as u8).collect();
            let unsampled =
                even.iter().enumerate().map(|(at, &byte)| if at % SAMPLING == 0 { 0 } else { byte }).collect();
            for bytes in [even, steep, unsampled, vec![255; length]] {
                let (blocks, mut inflated) = (Code::fitted_to(&bytes).deflate(&bytes), Vec::new());
                flate2::read::DeflateDecoder::new(Read::chain(&blocks[..], &[3, 0][..]))
                    .read_to_end(&mut inflated)
                    .unwrap();
                assert!(inflated == bytes, "{length}");
            }
        }
    }
}
