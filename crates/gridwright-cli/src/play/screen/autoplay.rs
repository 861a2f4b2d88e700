//! The timing of moves that play by themselves.

use std::time::{Duration, Instant};

use gridwright::Session;
use gridwright_core::session::is_typed;

/// How often a busy page is drawn.
pub(super) const FRAME: Duration = Duration::from_millis(15);
const MIN_INTERVAL: Duration = Duration::from_micros(500);
const MAX_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Autoplay {
    interval: Duration,
    /// When the next move is made.
    pub(super) due: Instant,
}

impl Autoplay {
    /// For the rest of a timeline: slow enough to follow, but a long one is hurried through in about half a minute.
    pub(super) fn new(session: &Session) -> Self {
        let slowest = Duration::from_millis(if is_typed(session) { 500 } else { 150 });
        let moves = (session.timeline_len() - session.position()).max(1);
        Self {
            interval: Duration::from_secs(30).div_f64(moves as f64).clamp(MIN_INTERVAL, slowest),
            due: Instant::now(),
        }
    }

    pub(super) fn scale_interval(&mut self, factor: f64) {
        self.interval = self.interval.mul_f64(factor).clamp(MIN_INTERVAL, MAX_INTERVAL);
    }

    /// Whether to make a move now. Time lost in a stall is not made up, or moves would flash past unseen.
    pub(super) fn take_turn(&mut self, now: Instant) -> bool {
        let is_due = self.due <= now;
        if is_due {
            self.due = self.due.max(now.checked_sub(2 * FRAME).unwrap_or(now)) + self.interval;
        }
        is_due
    }
}
