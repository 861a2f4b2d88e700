//! A lower bound on the turns until a rule holds, in a form to which the turns to reach its tiles can be added later.
//!
//! Each tile that may move has a slot, and both are arrays of bytes by slot, which a few vector instructions combine.

use std::array::from_fn;

use crate::words::bounds::spelling::{NEVER, Turns};
use crate::words::engine::bits::{Bits, ones};

/// The most turns that are added for reaching a tile.
pub(super) const MAX_DELAY: Turns = 8;
const SLOTS: usize = 32;
/// The slot of the tiles that need not wait for the player, since a MOVE object can push them.
pub(super) const UNDELAYED: u8 = SLOTS as u8 - 1;
/// The slot of the tiles that never move. Every way to spell a rule counts in it, so it holds the least.
pub(super) const FIXED: u8 = UNDELAYED - 1;

/// The slot of a tile that may move, by its place among those in reading order. Sharing one only weakens a bound.
#[inline(always)]
pub(super) fn slot_of(place: usize) -> u8 {
    (place % usize::from(FIXED)) as u8
}

/// By slot: the turns that pass before a tile can first be pushed.
#[derive(Clone, Copy)]
pub(super) struct Delays([u8; SLOTS]);

impl Delays {
    #[inline]
    pub(super) fn all(turns: Turns) -> Self {
        Self(from_fn(|slot| if slot == usize::from(UNDELAYED) { 0 } else { turns as u8 }))
    }

    /// Lowers the delays of those of the tiles that may move which are on `cells`.
    #[inline]
    pub(super) fn lower<const N: usize>(&mut self, loose_tiles: Bits<N>, cells: Bits<N>, turns: Turns) {
        let mut place = 0;
        for (loose, cells) in loose_tiles.0.into_iter().zip(cells.0) {
            for bit in ones(cells) {
                let delay = &mut self.0[usize::from(slot_of(place + (loose & !(!0 << bit)).count_ones() as usize))];
                *delay = (*delay).min(turns as u8);
            }
            place += loose.count_ones() as usize;
        }
    }

    #[inline]
    pub(super) fn cap(&mut self, turns: Turns) {
        self.0 = from_fn(|slot| self.0[slot].min(turns as u8));
    }
}

/// By slot: the fewest turns of a way to spell the rule with that tile, up to 254, or 255 if there is none. A way that
/// takes [`MAX_DELAY`] more than the best may be left out.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub(super) struct RuleBound([u8; SLOTS]);

impl RuleBound {
    pub(super) const NEVER: Self = Self([u8::MAX; SLOTS]);

    pub(super) fn undelayed(turns: Turns) -> Self {
        let mut bound = Self::NEVER;
        bound.add(turns, [UNDELAYED, FIXED]);
        bound
    }

    /// Allows for a way to spell the rule with the tiles of these slots. The best way must be added for [`FIXED`].
    #[inline(always)]
    pub(super) fn add<const TILES: usize>(&mut self, turns: Turns, slots: [u8; TILES]) {
        let turns = turns.min(Turns::from(u8::MAX - 1)) as u8 | u8::from(turns == NEVER);
        for slot in slots {
            let least = &mut self.0[usize::from(slot) % SLOTS];
            *least = turns.min(*least);
        }
    }

    /// The bound with no delays.
    #[inline(always)]
    pub(super) fn turns(&self) -> Turns {
        match self.0[usize::from(FIXED)] {
            u8::MAX => NEVER,
            turns => turns.into(),
        }
    }

    #[inline]
    pub(super) fn or(&self, other: &Self) -> Self {
        Self(from_fn(|slot| self.0[slot].min(other.0[slot])))
    }

    #[inline]
    pub(super) fn and<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.turns() >= other.turns() { self } else { other }
    }

    /// What the delays add to a bound other than `NEVER`. A rule that already holds waits for no tile.
    #[inline]
    pub(super) fn delay(&self, Delays(delays): &Delays) -> Turns {
        let sums: [u8; SLOTS] = from_fn(|slot| self.0[slot].saturating_add(delays[slot]));
        if self.turns() == 0 { 0 } else { Turns::from(sums.into_iter().fold(u8::MAX, u8::min)) - self.turns() }
    }
}
