//! The handle through which a caller watches and stops long work. It is the library's only clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// Lets another thread watch long work and stop it. Clones are the same handle.
///
/// Pass `&Control::new()` when neither is needed.
#[derive(Clone, Debug, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    progress: Arc<Progress>,
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to end soon. A search then gives what it has; other work gives an error.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether the work has been asked to end.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The part done, from 0 to 1, of work that knows its length.
    pub fn progress(&self) -> Option<f64> {
        let (done, total) = (self.progress.done.load(Relaxed), self.progress.total.load(Relaxed));
        (total > 0).then(|| done.min(total) as f64 / total as f64)
    }

    /// A handle that is stopped when `flag` is set, as a signal handler can do.
    #[doc(hidden)]
    pub fn stopped_by(flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..Self::default() }
    }

    /// A handle that stops with this one, and keeps its progress to itself.
    #[doc(hidden)]
    pub fn for_subtask(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    /// A handle that also stops once `time` has passed.
    pub(crate) fn limited_to(&self, time: Option<Duration>) -> Self {
        let limit = time.and_then(|time| Instant::now().checked_add(time));
        Self { deadline: limit.into_iter().chain(self.deadline).min(), ..self.clone() }
    }

    pub(crate) fn checkpoint(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::stopped()) } else { Ok(()) }
    }

    /// Starts the progress count afresh, for work of `total` units.
    #[doc(hidden)]
    pub fn begin(&self, total: u64) {
        self.progress.done.store(0, Relaxed);
        self.progress.total.store(total, Relaxed);
    }

    #[doc(hidden)]
    pub fn advance(&self, units: u64) {
        self.progress.done.fetch_add(units, Relaxed);
    }
}
