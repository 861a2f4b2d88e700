//! A hash table from the fingerprint of each state met to the cheapest known cost of reaching it.
//!
//! It probes linearly, in segments that grow by half, one at a time. So it is at least half full, and never holds much
//! memory twice while it grows.
//!
//! Core's `Store` keeps each state whole, and serves one thread. The [`prover`](super::prover) has the measurement.

const SEGMENTS: usize = 16;
const MIN_SLOTS: usize = 64;
/// A segment grows when this many quarters of its slots are used.
const MAX_LOAD_QUARTERS: usize = 3;
/// So a table that has just grown has this many slots for each state.
const MAX_SLOTS_PER_STATE: usize = 2;

/// A fingerprint in four parts, then the cost plus one, or 0 if the slot is free.
type Slot = [u32; 5];

#[derive(Clone, Default)]
struct Segment {
    slots: Vec<Slot>,
    used: usize,
}

#[derive(Clone, Default)]
pub(super) struct CostTable {
    segments: [Segment; SEGMENTS],
    len: usize,
    slots: usize,
}

#[inline(always)]
fn parts(fingerprint: u128) -> [u32; 4] {
    [fingerprint as u32, (fingerprint >> 32) as u32, (fingerprint >> 64) as u32, (fingerprint >> 96) as u32]
}

/// Which of `count` owners a fingerprint belongs to. It uses bits that the table does not.
#[inline(always)]
pub(super) fn owner(fingerprint: u128, count: usize) -> usize {
    scaled(parts(fingerprint)[3], count)
}

#[inline(always)]
fn scaled(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * bound as u64) >> 32) as usize
}

impl Segment {
    #[inline(always)]
    fn must_grow_for(&self, more: usize) -> bool {
        (self.used + more) * 4 >= self.slots.len() * MAX_LOAD_QUARTERS
    }

    /// The slot that holds the fingerprint, or else the free one where it belongs. There is always a free slot.
    #[inline(always)]
    fn find(&self, parts: [u32; 4]) -> usize {
        let mut index = scaled(parts[1], self.slots.len());
        loop {
            let slot = &self.slots[index];
            if slot[4] == 0 || slot[..4] == parts {
                return index;
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
    }

    #[cold]
    fn grow(&mut self) {
        let length = MIN_SLOTS.max(CostTable::grown(self.slots.len()));
        for slot in std::mem::replace(&mut self.slots, vec![[0; 5]; length]).into_iter().filter(|slot| slot[4] != 0) {
            let index = self.find([slot[0], slot[1], slot[2], slot[3]]);
            self.slots[index] = slot;
        }
    }
}

impl CostTable {
    /// A size after one growth.
    pub(super) fn grown(size: usize) -> usize {
        size + size / 2
    }

    /// Reads the slot where a fingerprint would be. Doing so for several before any lookup lets their cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, fingerprint: u128) -> u32 {
        let slots = &self.segments[parts(fingerprint)[2] as usize % SEGMENTS].slots;
        slots.get(scaled(parts(fingerprint)[1], slots.len())).map_or(0, |slot| slot[4])
    }

    /// Whether the state has been met at this cost or less.
    #[inline(always)]
    pub(super) fn has_within(&self, fingerprint: u128, cost: u32) -> bool {
        let segment = &self.segments[parts(fingerprint)[2] as usize % SEGMENTS];
        segment.used > 0 && segment.slots[segment.find(parts(fingerprint))][4].wrapping_sub(1) <= cost.min(u32::MAX - 1)
    }

    /// Records a cost for a state. Returns whether it is the first, or lower than before.
    #[inline(always)]
    pub(super) fn improve(&mut self, fingerprint: u128, cost: u32) -> bool {
        let [a, b, c, d] = parts(fingerprint);
        let segment = &mut self.segments[c as usize % SEGMENTS];
        if segment.must_grow_for(0) {
            self.slots -= segment.slots.len();
            segment.grow();
            self.slots += segment.slots.len();
        }
        let index = segment.find([a, b, c, d]);
        let slot = &mut segment.slots[index];
        if slot[4].wrapping_sub(1) <= cost {
            return false;
        }
        segment.used += usize::from(slot[4] == 0);
        self.len += usize::from(slot[4] == 0);
        *slot = [a, b, c, d, cost + 1];
        true
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots * size_of::<Slot>()
    }

    /// The peak memory of adding `more` states. The segments fill evenly, so they grow at about the same time.
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let tight =
            self.segments.iter().filter(|segment| segment.must_grow_for(more)).map(|segment| segment.slots.len());
        let (sum, largest) = tight.fold((0, 0), |(sum, largest), slots| (sum + slots, slots.max(largest)));
        (self.slots - sum + Self::grown(sum) + largest + MAX_SLOTS_PER_STATE * more) * size_of::<Slot>()
    }
}
