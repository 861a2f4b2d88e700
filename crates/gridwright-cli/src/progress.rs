//! A progress bar on stderr, shown only on a terminal and only once work has proved slow.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gridwright::Control;
use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(80);
const STEPS: u64 = 1000;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, showing the progress that `control` reports, or a spinner if it reports none.
pub(crate) fn shown<T>(label: &str, control: &Control, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut wait = DELAY;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                draw(
                    bar().get_or_insert_with(|| ProgressBar::new(STEPS).with_message(label.to_owned())),
                    control.progress(),
                );
                wait = TICK;
            }
            drop(bar().take().inspect(ProgressBar::finish_and_clear));
        });
        work()
    })
}

fn draw(bar: &ProgressBar, progress: Option<f64>) {
    let template =
        if progress.is_some() { "{msg} [{bar:30}] {percent}%, {eta} left" } else { "{msg} {spinner} {elapsed}" };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_position((progress.unwrap_or(0.0) * STEPS as f64) as u64);
    bar.tick();
}

/// Removes the bar, unless a thread that is stuck in printing has it.
pub(crate) fn clear() {
    if let Some(bar) = BAR.try_lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}

/// Runs `print` with the bar out of its way.
pub(crate) fn hidden<T>(print: impl FnOnce() -> T) -> T {
    match bar().as_ref() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
