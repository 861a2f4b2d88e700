//! Noticing that a file has changed.
//!
//! It asks for the file's time and length a few times a second. Notices from the system were rejected: they miss
//! network folders, and lose the file when an editor saves by renaming.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use eframe::egui::Context;

const PERIOD: Duration = Duration::from_millis(250);

pub(crate) type Stamp = Option<(Option<SystemTime>, u64)>;

pub(crate) struct Watcher {
    changed: Arc<AtomicBool>,
}

impl Watcher {
    /// Take it before reading the file, so that no change can slip between.
    pub(crate) fn stamp(path: &Path) -> Stamp {
        path.metadata().ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
    }

    /// Watches until it is dropped.
    pub(crate) fn new(ctx: &Context, path: &Path, mut seen: Stamp) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let (flag, ctx, path) = (Arc::downgrade(&changed), ctx.clone(), path.to_owned());
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(PERIOD);
                let Some(changed) = flag.upgrade() else { return };
                let stamp = Self::stamp(&path);
                if std::mem::replace(&mut seen, stamp) != stamp {
                    changed.store(true, Relaxed);
                    ctx.request_repaint();
                }
            }
        });
        Self { changed }
    }

    pub(crate) fn take_change(&self) -> bool {
        self.changed.swap(false, Relaxed)
    }
}
