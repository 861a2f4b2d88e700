//! Work on another thread, so that the screen never waits for it.

use std::thread::{self, JoinHandle};
use std::time::Instant;

use gridwright::Control;

/// Work in progress. Dropping it stops the work.
pub(super) struct Job<T> {
    control: Control,
    thread: Option<JoinHandle<T>>,
    started: Instant,
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn start(work: impl FnOnce(&Control) -> T + Send + 'static) -> Self {
        let control = Control::new();
        let handle = control.clone();
        Self { control, thread: Some(thread::spawn(move || work(&handle))), started: Instant::now() }
    }

    /// The result, once. A panic in the work goes on here, so that it ends the program.
    pub(super) fn take_result(&mut self) -> Option<T> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// A character that turns while the work goes on.
    pub(super) fn spinner(&self) -> char {
        ['|', '/', '-', '\\'][(self.started.elapsed().as_millis() / 120 % 4) as usize]
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}
