//! The budget of one part of a search. A state here can cost anything from one step to a flood of the whole graph, so
//! steps are counted too.

use std::cell::Cell;

use gridwright_core::search::Meter;

/// About how many steps take the time that plain search takes for one state, with its memory traffic.
const STEPS_PER_STATE: u64 = 25;
/// How many steps pass between readings of the clock.
const CLOCK_PERIOD: u64 = 1 << 13;

pub(super) struct Effort {
    pub(super) meter: Meter,
    max_steps: u64,
    steps: Cell<u64>,
    next_reading: Cell<u64>,
    ran_out: Cell<bool>,
}

impl Effort {
    /// For work that the verdict rests on.
    pub(super) fn full(meter: &Meter) -> Self {
        let (steps, next_reading, ran_out) = Default::default();
        Self { meter: meter.clone(), max_steps: u64::MAX, steps, next_reading, ran_out }
    }

    /// For work that it does not.
    pub(super) fn refinement(meter: &Meter) -> Self {
        let refinement = meter.refinement();
        let is_brief = refinement.max_states() < meter.max_states();
        let max_steps = if is_brief { refinement.max_states().saturating_mul(STEPS_PER_STATE) } else { u64::MAX };
        Self { max_steps, ..Self::full(&refinement) }
    }

    pub(super) fn charge(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    /// Counts steps, and gives `None` if the work must end.
    #[inline]
    pub(super) fn spend(&self, steps: usize) -> Option<()> {
        self.charge(steps);
        if self.steps.get() >= self.next_reading.get() {
            self.next_reading.set(self.steps.get() + CLOCK_PERIOD);
            self.require(self.steps.get() <= self.max_steps && !self.meter.is_stopped())?;
        }
        self.require(true)
    }

    /// For work that has a bound of its own.
    pub(super) fn check_clock(&self) -> Option<()> {
        self.require(!self.meter.is_stopped())
    }

    /// Gives `None`, now and from now on, unless `has_room`.
    #[inline]
    pub(super) fn require(&self, has_room: bool) -> Option<()> {
        self.ran_out.set(self.ran_out.get() || !has_room);
        (!self.ran_out.get()).then_some(())
    }

    pub(super) fn ran_out(&self) -> bool {
        self.ran_out.get()
    }
}
