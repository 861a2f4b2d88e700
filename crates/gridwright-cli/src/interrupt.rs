//! Ctrl-C asks the work to stop. If it does not do so at once, the temporary files are removed and the process exits.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use gridwright::Control;
use ratatui::crossterm::terminal::is_raw_mode_enabled;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{destination, progress};

/// The status of a process that Ctrl-C ended, by the shells' convention.
pub(crate) const INTERRUPTED: u8 = 130;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long the work has to end by itself.
const GRACE: Duration = Duration::from_millis(120);
/// The full screen notices a signal by itself, and must be left to save the game.
const FULL_SCREEN_GRACE: Duration = Duration::from_secs(3);

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A handle that Ctrl-C or a closed pipe stops, with a progress count of its own.
pub(crate) fn control() -> Control {
    Control::new().stopped_by(Arc::clone(&STOP))
}

/// If a handler cannot be set, the signal keeps its usual effect.
pub(crate) fn listen() {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register(signal, Arc::clone(&signalled));
        let _ = flag::register(signal, Arc::clone(&STOP));
    }
    // With a handler, a file size limit fails the write instead of killing the process.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    thread::spawn(move || {
        while !signalled.load(Relaxed) {
            thread::sleep(POLL_INTERVAL);
        }
        let is_full_screen = || is_raw_mode_enabled().unwrap_or(false);
        thread::sleep(if is_full_screen() { FULL_SCREEN_GRACE } else { GRACE });
        destination::writer().abandon();
        progress::clear();
        if is_full_screen() {
            ratatui::restore();
        }
        std::process::exit(INTERRUPTED.into());
    });
}
