//! Many jobs on all cores, reported in their order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use gridwright::Control;

/// Runs `work` for each number under `count` on `workers` threads, and gives `report` each result in order.
/// No job starts once `control` is stopped.
pub(crate) fn in_order<T: Send>(
    count: usize,
    workers: usize,
    control: &Control,
    work: impl Fn(usize) -> T + Sync,
    mut report: impl FnMut(usize, T),
) {
    let next = AtomicUsize::new(0);
    let take = || (!control.is_stopped()).then(|| next.fetch_add(1, Relaxed)).filter(|&job| job < count);
    if workers.min(count) <= 1 {
        return std::iter::from_fn(take).for_each(|job| report(job, work(job)));
    }
    std::thread::scope(|scope| {
        // Bounded, so that the workers wait when whoever reads the reports is slow.
        let (sender, results) = mpsc::sync_channel(workers * 4);
        for _ in 0..workers.min(count) {
            let (sender, take, work) = (sender.clone(), &take, &work);
            scope.spawn(move || std::iter::from_fn(take).try_for_each(|job| sender.send((job, work(job))).ok()));
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (job, result) in results {
            early.insert(job, result);
            while let Some(result) = early.remove(&due) {
                report(due, result);
                due += 1;
            }
        }
    });
}
