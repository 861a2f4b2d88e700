//! Keys and fingerprints of states. Both are made from the XOR with the start, so what has not moved costs nothing.
//!
//! For each limb that differs, a key has the gap from the previous such limb, a byte with the offset and length of the
//! run of bytes that differ, and those bytes of the XOR.

use gridwright_core::grid::mix64;

/// A gap of this value continues in the next byte.
const LONG_GAP: u8 = u8::MAX;

pub(crate) struct KeyWriter<'a> {
    bytes: &'a mut Vec<u8>,
    next_limb: usize,
}

impl<'a> KeyWriter<'a> {
    /// Adds a key to the end of `bytes`.
    pub(crate) fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, next_limb: 0 }
    }

    /// Limbs come in order, and `difference` is not 0.
    #[inline(always)]
    pub(crate) fn write(&mut self, limb: usize, difference: u64) {
        let mut gap = limb - self.next_limb;
        self.next_limb = limb + 1;
        while gap >= LONG_GAP.into() {
            self.bytes.push(LONG_GAP);
            gap -= usize::from(LONG_GAP);
        }
        let (first, last) = (difference.trailing_zeros() / 8, difference.ilog2() / 8);
        let (length, start) = (last + 1 - first, self.bytes.len());
        // A fixed-size write and a truncation are faster than a variable-size write.
        let entry = u128::from(difference >> (first * 8)) << 16 | u128::from(first << 4 | length) << 8 | gap as u128;
        self.bytes.extend_from_slice(&entry.to_le_bytes());
        self.bytes.truncate(start + 2 + length as usize);
    }
}

/// Decodes a key: the index of each limb that differs from the start, and the XOR.
#[inline(always)]
pub(crate) fn differences(key: &[u8]) -> impl Iterator<Item = (usize, u64)> {
    let (mut rest, mut next_limb) = (key, 0);
    std::iter::from_fn(move || {
        let mut gap = LONG_GAP;
        while gap == LONG_GAP {
            gap = *rest.split_off_first()?;
            next_limb += usize::from(gap);
        }
        let span = *rest.split_off_first()?;
        let (first, length) = (span >> 4, usize::from(span & 15));
        let bytes = match rest.first_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk) & u64::MAX >> (64 - length * 8),
            None => rest[..length].iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte)),
        };
        (rest, next_limb) = (&rest[length..], next_limb + 1);
        Some((next_limb - 1, bytes << (first * 8)))
    })
}

/// A state's fingerprint is the sum of these 128-bit hashes over its limbs, so it can be updated incrementally.
#[inline(always)]
pub(crate) fn limb_hash(limb: usize, difference: u64) -> u128 {
    let [high, low] = [0x9e37_79b9_7f4a_7c15_u64, 0xd1b5_4a32_d192_ed03].map(|odd| odd.wrapping_mul(limb as u64 + 1));
    let hash = u128::from(mix64(difference ^ high)) << 64 | u128::from(mix64(difference.wrapping_add(low)));
    if difference == 0 { 0 } else { hash }
}
