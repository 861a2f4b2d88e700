//! The fingerprints of the states met, each with the fewest moves that have led to it.
//!
//! The table is in segments that grow by half, one at a time. So it is never much emptier than half, and never holds
//! much memory twice while it grows.

const SEGMENTS: usize = 16;
const MIN_SLOTS: usize = 64;

/// A fingerprint in four parts, then the cost plus one, or 0 if the slot is free.
type Slot = [u32; 5];

#[derive(Default)]
struct Segment {
    slots: Vec<Slot>,
    used: usize,
}

#[derive(Default)]
pub(super) struct Seen {
    segments: [Segment; SEGMENTS],
    len: usize,
    slots: usize,
}

#[inline(always)]
fn parts(print: u128) -> [u32; 4] {
    [print as u32, (print >> 32) as u32, (print >> 64) as u32, (print >> 96) as u32]
}

/// Which of `count` owners a fingerprint belongs to. It uses bits that the table does not.
#[inline(always)]
pub(super) fn owner(print: u128, count: usize) -> usize {
    scaled(parts(print)[3], count)
}

#[inline(always)]
fn scaled(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * bound as u64) >> 32) as usize
}

impl Segment {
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
        let length = MIN_SLOTS.max(self.slots.len() * 3 / 2);
        for slot in std::mem::replace(&mut self.slots, vec![[0; 5]; length]).into_iter().filter(|slot| slot[4] != 0) {
            let index = self.find([slot[0], slot[1], slot[2], slot[3]]);
            self.slots[index] = slot;
        }
    }
}

impl Seen {
    /// Reads the place where a fingerprint would be. Doing so for several before asking about any lets their cache
    /// misses overlap.
    #[inline(always)]
    pub(super) fn touch(&self, print: u128) -> u32 {
        let slots = &self.segments[parts(print)[2] as usize % SEGMENTS].slots;
        slots.get(scaled(parts(print)[1], slots.len())).map_or(0, |slot| slot[4])
    }

    /// Whether the state has been met at this cost or less.
    #[inline(always)]
    pub(super) fn has_within(&self, print: u128, cost: u32) -> bool {
        let segment = &self.segments[parts(print)[2] as usize % SEGMENTS];
        segment.used > 0 && segment.slots[segment.find(parts(print))][4].wrapping_sub(1) <= cost.min(u32::MAX - 1)
    }

    /// Notes a way to a state. Gives whether it is the first or the cheapest.
    #[inline(always)]
    pub(super) fn improve(&mut self, print: u128, cost: u32) -> bool {
        let [a, b, c, d] = parts(print);
        let segment = &mut self.segments[c as usize % SEGMENTS];
        if segment.used * 4 >= segment.slots.len() * 3 {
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

    /// The most that adding `more` states can make the table hold. The segments fill evenly, so they grow together.
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let is_tight = |segment: &&Segment| (segment.used + more) * 4 >= segment.slots.len() * 3;
        let tight = self.segments.iter().filter(is_tight).map(|segment| segment.slots.len());
        let (sum, largest) = tight.fold((0, 0), |(sum, largest), slots| (sum + slots, slots.max(largest)));
        (self.slots + sum / 2 + largest + 2 * more) * size_of::<Slot>()
    }
}
