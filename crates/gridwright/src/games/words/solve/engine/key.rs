//! A state written small, as its difference from the start. So whatever has not changed takes no room.
//!
//! For each limb that differs, a key has the gap from the last such limb, a mask of the bytes that differ, and those
//! bytes of the difference.

use super::bits::members;
use crate::grid::Random;

/// A gap goes on into another byte after this value.
const LONG_GAP: u8 = u8::MAX;

pub(super) struct KeyWriter<'a> {
    bytes: &'a mut Vec<u8>,
    next_limb: usize,
}

impl<'a> KeyWriter<'a> {
    /// Adds a key to the end of `bytes`.
    pub(super) fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, next_limb: 0 }
    }

    /// Limbs come in order, and `difference` is not 0.
    #[inline(always)]
    pub(super) fn write(&mut self, limb: usize, difference: u64) {
        let mut gap = limb - self.next_limb;
        self.next_limb = limb + 1;
        while gap >= LONG_GAP.into() {
            self.bytes.push(LONG_GAP);
            gap -= usize::from(LONG_GAP);
        }
        // Every byte is written and only some are kept, as a branch on each would often be guessed wrong.
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&[gap as u8; 16]);
        let (entry, mut length, mut mask) = (&mut self.bytes[start..start + 16], 2, 0);
        for (place, byte) in difference.to_le_bytes().into_iter().enumerate() {
            entry[length & 15] = byte;
            length += usize::from(byte != 0);
            mask |= u8::from(byte != 0) << place;
        }
        entry[1] = mask;
        self.bytes.truncate(start + length);
    }
}

/// Each limb that differs from the start, and its difference.
#[inline(always)]
pub(in super::super) fn differences(key: &[u8]) -> impl Iterator<Item = (usize, u64)> {
    let (mut bytes, mut next_limb) = (key.iter().copied(), 0);
    std::iter::from_fn(move || {
        let mut gap = LONG_GAP;
        while gap == LONG_GAP {
            gap = bytes.next()?;
            next_limb += usize::from(gap);
        }
        let places = members(bytes.next()?.into());
        let difference = places.zip(&mut bytes).fold(0, |all, (place, byte)| all | u64::from(byte) << (place * 8));
        next_limb += 1;
        Some((next_limb - 1, difference))
    })
}

/// What a limb's difference from the start adds to a fingerprint, which is the sum of these 128-bit hashes.
#[inline(always)]
pub(super) fn fingerprint(limb: usize, difference: u64) -> u128 {
    let [high, low] = [0x9e37_79b9_7f4a_7c15_u64, 0xd1b5_4a32_d192_ed03].map(|odd| odd.wrapping_mul(limb as u64 + 1));
    let hash = u128::from(Random::mix(difference ^ high)) << 64 | u128::from(Random::mix(difference.wrapping_add(low)));
    if difference == 0 { 0 } else { hash }
}
