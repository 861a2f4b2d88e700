//! The core's handle, with the system's clock.

use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::base;

/// Lets another thread watch long work and stop it. Clones are the same handle.
///
/// Pass `&Control::new()` when neither is needed.
#[derive(Clone, Debug)]
pub struct Control(base::Control);

impl Control {
    /// A handle that has not been stopped, and that measures a [`Budget`](crate::Budget)'s time by the system's clock.
    ///
    /// In a browser Rust has no such clock, so time never runs out there unless you [give one](Control::with_clock).
    pub fn new() -> Self {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        let control = Self(base::Control::new());
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            control
        } else {
            control.with_clock(|| ORIGIN.elapsed())
        }
    }

    /// The same handle, with another clock: a function that gives the time since any fixed moment.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self(self.0.with_clock(clock))
    }

    /// A handle that is stopped when `flag` is set, as a signal handler can do.
    #[must_use]
    pub fn stopped_by(self, flag: Arc<AtomicBool>) -> Self {
        Self(self.0.stopped_by(flag))
    }

    /// A handle that stops with this one, and keeps its progress to itself.
    #[must_use]
    pub fn for_subtask(&self) -> Self {
        Self(self.0.for_subtask())
    }

    /// A handle that also stops once `time` has passed.
    #[must_use]
    pub fn limited_to(&self, time: Option<Duration>) -> Self {
        Self(self.0.limited_to(time))
    }

    /// Asks the work to end soon. A search then gives what it has; other work gives an error.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// Whether the work has been asked to end.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }

    /// The part done, from 0 to 1, of work that knows its length.
    pub fn progress(&self) -> Option<f64> {
        self.0.progress()
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Control {
    type Target = base::Control;

    fn deref(&self) -> &base::Control {
        &self.0
    }
}
