//! The handle through which a caller watches and stops long work. The host's clock lives behind it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::error::{Error, Result};

/// Lets another thread watch long work and stop it. Clones are the same handle.
///
/// It measures a [`Budget`](crate::Budget)'s time by the clock that its host gave it. With none, time never runs out.
#[derive(Clone, Debug, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    progress: Arc<Progress>,
    clock: Option<fn() -> Duration>,
    deadline: Option<Duration>,
}

#[derive(Debug, Default)]
struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// A handle that has not been stopped, and has no clock.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same handle, with a clock: a function that gives the time since any fixed moment.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Asks the work to end soon. A search then gives what it has; other work gives an error.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether the work has been asked to end.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.deadline.zip(self.clock).is_some_and(|(deadline, now)| now() >= deadline)
    }

    /// The part done, from 0 to 1, of work that knows its length.
    pub fn progress(&self) -> Option<f64> {
        let (done, total) = (self.progress.done.load(Relaxed), self.progress.total.load(Relaxed));
        (total > 0).then(|| done.min(total) as f64 / total as f64)
    }

    /// A handle that is stopped when `flag` is set, as a signal handler can do.
    #[must_use]
    pub fn stopped_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..self }
    }

    /// A handle that stops with this one, and keeps its progress to itself.
    pub fn for_subtask(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    /// A handle that also stops once `time` has passed.
    pub fn limited_to(&self, time: Option<Duration>) -> Self {
        let limit = time.zip(self.clock).and_then(|(time, now)| now().checked_add(time));
        Self { deadline: limit.into_iter().chain(self.deadline).min(), ..self.clone() }
    }

    /// Gives an error of kind [`Stopped`](crate::ErrorKind::Stopped) if the work has been asked to end.
    pub fn checkpoint(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::stopped()) } else { Ok(()) }
    }

    /// Starts the progress count afresh, for work of `total` units.
    pub fn begin(&self, total: u64) {
        self.progress.done.store(0, Relaxed);
        self.progress.total.store(total, Relaxed);
    }

    /// Counts `units` of the work as done.
    pub fn advance(&self, units: u64) {
        self.progress.done.fetch_add(units, Relaxed);
    }
}
