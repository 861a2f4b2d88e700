//! Ctrl-C stops the work instead of the process, so that no half-written file is left. A second one ends it at once.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use gridwright::Control;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A handle that Ctrl-C or a closed pipe stops, with a progress count of its own.
pub(crate) fn control() -> Control {
    Control::new().stopped_by(Arc::clone(&STOP))
}

/// If a handler cannot be set, the signal keeps its usual effect.
pub(crate) fn listen() {
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, Arc::clone(&STOP));
        let _ = flag::register(signal, Arc::clone(&STOP));
    }
    // With a handler, a file size limit fails the write instead of killing the process.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
