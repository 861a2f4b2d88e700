//! Long work, kept off the window's thread.
//!
//! A [`Worker`] runs one task and remembers only the newest of those that wait, so a burst of edits never piles up
//! threads. Each has its own thread pool: in a shared one, a long proof would hold up the terrain preview.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use gridwright::{Control, Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long a frame may wait for a task that is usually quick, so that its result shows with no flicker between.
pub(crate) const FRAME_WAIT: Duration = Duration::from_millis(12);

type Task<T> = Box<dyn FnOnce(&Control) -> Result<T> + Send>;

pub(crate) struct Worker<T> {
    ctx: Context,
    pool: Option<ThreadPool>,
    running: Option<Running<T>>,
    waiting: Option<Task<T>>,
    grace: Duration,
}

struct Running<T> {
    result: Receiver<Result<T>>,
    control: Control,
    started: Instant,
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl<T: Send + 'static> Worker<T> {
    pub(crate) fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), pool: None, running: None, waiting: None, grace: Duration::ZERO }
    }

    /// Lets an outdated task finish and be shown if it takes less than `grace`, so that a preview follows a drag.
    pub(crate) fn with_grace(self, grace: Duration) -> Self {
        Self { grace, ..self }
    }

    /// Replaces all earlier tasks.
    pub(crate) fn submit(&mut self, task: impl FnOnce(&Control) -> Result<T> + Send + 'static) {
        self.waiting = Some(Box::new(task));
        self.advance();
    }

    pub(crate) fn cancel(&mut self) {
        (self.running, self.waiting) = (None, None);
    }

    /// Asks the task to end, and still gives its result.
    pub(crate) fn stop(&self) {
        self.running.iter().for_each(|running| running.control.stop());
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn progress(&self) -> Option<f64> {
        self.running.as_ref()?.control.progress()
    }

    /// How long the present task has run.
    pub(crate) fn age(&self) -> Duration {
        self.running.as_ref().map_or(Duration::ZERO, |running| running.started.elapsed())
    }

    pub(crate) fn poll(&mut self) -> Option<Result<T>> {
        self.wait(Duration::ZERO)
    }

    /// Returns the result, waiting for it until the task is `max_age` old.
    pub(crate) fn wait(&mut self, max_age: Duration) -> Option<Result<T>> {
        let running = self.running.as_ref()?;
        let result = running.result.recv_timeout(max_age.saturating_sub(running.started.elapsed())).ok();
        let is_current = self.waiting.is_none() || !running.control.is_stopped();
        if result.is_some() {
            self.running = None;
        }
        self.advance();
        result.filter(|_| is_current)
    }

    fn advance(&mut self) {
        match &self.running {
            None => self.running = self.waiting.take().map(|task| self.start(task)),
            Some(_) if self.waiting.is_none() => {}
            Some(running) if running.started.elapsed() >= self.grace => running.control.stop(),
            Some(_) => self.ctx.request_repaint_after(self.grace),
        }
    }

    fn start(&mut self, task: Task<T>) -> Running<T> {
        let (sender, result) = channel();
        let running = Running { result, control: Control::new(), started: Instant::now() };
        let (control, ctx) = (running.control.clone(), self.ctx.clone());
        let run = move || {
            let result = catch_unwind(AssertUnwindSafe(|| task(&control)));
            let _ = sender.send(result.unwrap_or_else(|_| Err(Error::input("internal error: the work panicked"))));
            ctx.request_repaint();
        };
        if self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().build().ok();
        }
        match &self.pool {
            Some(pool) => pool.spawn(run),
            None => run(),
        }
        running
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endless(control: &Control) -> Result<&'static str> {
        while !control.is_stopped() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok("endless")
    }

    fn first_result(worker: &mut Worker<&'static str>) -> Result<&'static str> {
        std::iter::repeat_with(|| worker.wait(Duration::from_secs(60))).take(3).flatten().next().unwrap()
    }

    #[test]
    fn only_the_newest_task_gives_a_result() {
        let mut worker = Worker::new(&Context::default());
        worker.submit(endless);
        assert!(worker.poll().is_none() && worker.is_busy());
        worker.submit(|_| Ok("passed over"));
        worker.submit(|_| Ok("newest"));
        assert_eq!(first_result(&mut worker), Ok("newest"));
        assert!(!worker.is_busy());
    }

    #[test]
    fn a_panic_becomes_an_error() {
        let mut worker = Worker::new(&Context::default());
        worker.submit(|_| panic!("on purpose"));
        assert!(first_result(&mut worker).unwrap_err().to_string().contains("internal error"));
    }
}
