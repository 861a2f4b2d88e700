//! Work on all cores, or on one when the `threads` feature is off. Nothing else in the library names rayon.
//!
//! The work runs in the caller's current rayon pool, which is how a caller sets the thread count.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::Result;

/// How many threads the work may use.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// Applies `work` to every item, and gives the results in the items' order.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "threads")]
    if items.len() > 1 && threads() > 1 {
        return items.into_par_iter().map(work).collect();
    }
    items.into_iter().map(work).collect()
}

/// Runs both, at once if a thread is free. Neither may wait for the other.
pub fn join<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(feature = "threads")]
    return rayon::join(a, b);
    #[cfg(not(feature = "threads"))]
    (a(), b())
}

/// Runs work that would use all threads on one, where a counted search gives the same result on every machine.
pub fn alone<R: Send>(work: impl FnOnce() -> R + Send) -> Result<R> {
    #[cfg(feature = "threads")]
    if threads() > 1 {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        return Ok(pool.map_err(|cause| crate::Error::input(format!("cannot start a thread: {cause}")))?.install(work));
    }
    Ok(work())
}
