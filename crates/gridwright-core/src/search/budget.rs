//! The bounds on a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::Control;

/// What `check` spends on each refinement, for a second of its budget: about a fortieth of that time. It is a count,
/// so that the result is the same on every machine.
const REFINEMENT_STATES_PER_SECOND: f64 = 10_000.0;

/// The bounds on one search. The default is 10 seconds and 2048 MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The longest that it may run. With `None` the clock is never read.
    pub time: Option<Duration>,
    /// The most bytes that it may hold.
    pub memory: u64,
    /// The most states that it may store. On one thread this bound gives the same result on every machine.
    pub max_states: Option<u64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { time: Some(Duration::from_secs(10)), memory: 2048 << 20, max_states: None }
    }
}

impl Budget {
    /// No bounds at all, to add some to.
    pub const UNLIMITED: Self = Self { time: None, memory: u64::MAX, max_states: None };

    /// The same, with another bound on time.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The same, with another bound on memory, in bytes.
    #[must_use]
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// The same, with a bound on the states stored.
    #[must_use]
    pub fn with_max_states(self, max_states: u64) -> Self {
        Self { max_states: Some(max_states), ..self }
    }
}

/// A budget being spent. Threads may share one.
#[derive(Clone, Debug)]
pub struct Meter {
    control: Control,
    memory: usize,
    max_states: u64,
    /// The states that a [`refinement`](Meter::refinement) may store.
    refinement_states: u64,
    states: Arc<AtomicU64>,
}

impl Meter {
    /// Starts the clock.
    pub fn new(budget: &Budget, control: &Control) -> Self {
        Self {
            control: control.limited_to(budget.time),
            memory: usize::try_from(budget.memory).unwrap_or(usize::MAX),
            max_states: budget.max_states.unwrap_or(u64::MAX),
            refinement_states: u64::MAX,
            states: Arc::default(),
        }
    }

    /// For makers: bounded by a count alone, so that it runs out at the same point everywhere.
    pub fn counting(max_states: u64, control: &Control) -> Self {
        Self::new(&Budget::UNLIMITED.with_max_states(max_states), control)
    }

    /// The meter for work that the verdict does not rest on, such as proving that a solution or a trap is the shortest.
    /// `check` gives that only a small part of its budget.
    #[must_use]
    pub fn refinement(&self) -> Self {
        self.limited_to(self.refinement_states)
    }

    /// The same meter, for a search that may store no more than this many states.
    #[must_use]
    pub fn limited_to(&self, max_states: u64) -> Self {
        Self { max_states: self.max_states.min(max_states), ..self.clone() }
    }

    /// The same meter, for a caller that wants the verdict soon.
    pub(crate) fn with_brief_refinements(&self, budget: &Budget) -> Self {
        let states = budget.time.map_or(u64::MAX, |time| (time.as_secs_f64() * REFINEMENT_STATES_PER_SECOND) as u64);
        Self { refinement_states: states, ..self.clone() }
    }

    /// Whether a search may go on to hold this many states and bytes in all. It does not read the clock.
    #[inline]
    pub fn allows(&self, states: usize, bytes: usize) -> bool {
        states as u64 <= self.max_states && bytes <= self.memory
    }

    /// Whether time is up or the caller has stopped the search. Ask about every millisecond.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.control.is_stopped()
    }

    /// The most bytes that the search may hold.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The most states that the search may store.
    pub fn max_states(&self) -> u64 {
        self.max_states
    }

    /// Notes how many states a search has stored. The largest number is the one reported.
    pub fn record_states(&self, states: usize) {
        self.states.fetch_max(states as u64, Relaxed);
    }

    /// The largest number of states recorded.
    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }
}
