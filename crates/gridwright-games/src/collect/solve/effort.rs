//! A share of a search's budget, counted in units of work so that it runs out at the same point everywhere.

use gridwright_core::search::Meter;

/// The work between readings of the clock.
const CLOCK_PERIOD: u64 = 1 << 18;

pub(super) struct Effort<'a> {
    pub(super) meter: &'a Meter,
    allowed: u64,
    spent: u64,
    next_reading: u64,
}

impl<'a> Effort<'a> {
    pub(super) fn new(allowed: u64, meter: &'a Meter) -> Self {
        Self { meter, allowed, spent: 0, next_reading: CLOCK_PERIOD }
    }

    /// Counts work, and gives whether the search may go on. Once it may not, it never may.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> bool {
        self.spent += work as u64;
        if self.spent >= self.next_reading {
            self.next_reading = self.spent + CLOCK_PERIOD;
            if self.meter.is_stopped() {
                self.give_up();
            }
        }
        self.remains()
    }

    pub(super) fn allowed(&self) -> u64 {
        self.allowed
    }

    pub(super) fn remains(&self) -> bool {
        self.spent < self.allowed
    }

    pub(super) fn give_up(&mut self) {
        self.allowed = 0;
    }
}
