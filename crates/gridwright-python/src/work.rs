//! Long work: its threads, its budget, and Ctrl-C.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use gridwright::{Control, Result};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, InputError, raise};

/// How often a waiting caller lets Python handle signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const MAX_THREADS: i64 = 1024;

/// Pools that no call is using, each with the process that made it.
///
/// A call takes a whole pool, so a short one never queues behind another thread's long one. Rayon's global pool is never
/// used, since it would have no threads after a fork. The lock is taken only with the GIL, so no fork finds it held.
static IDLE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

/// The number of threads asked for, or else one for each core.
pub(crate) fn thread_count(wanted: Option<i64>) -> PyResult<usize> {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    match wanted {
        None => Ok(*CORES),
        Some(count @ 1..=MAX_THREADS) => Ok(count as usize),
        Some(count) => Err(InputError::new_err(format!("threads must be from 1 to {MAX_THREADS}, not {count}"))),
    }
}

/// Lends `work` a pool of this many threads. It takes the GIL's token for the sake of [`IDLE_POOLS`].
pub(crate) fn with_pool<T>(_: Python, threads: usize, work: impl FnOnce(&ThreadPool) -> T) -> PyResult<T> {
    let (idle, process) = (|| IDLE_POOLS.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    let suits = |(owner, pool): &mut (u32, ThreadPool)| *owner == process && pool.current_num_threads() == threads;
    let found = idle().extract_if(.., suits).next();
    let pool = match found {
        Some((_, pool)) => pool,
        None => (ThreadPoolBuilder::new().num_threads(threads).build())
            .map_err(|cause| Error::new_err(format!("cannot start {threads} threads: {cause}")))?,
    };
    let result = work(&pool);
    idle().push((process, pool));
    Ok(result)
}

/// Runs `work` on other threads. If a signal's handler raises, the work is stopped and that exception is the result.
pub(crate) fn interruptible<T: Send>(
    py: Python,
    threads: Option<i64>,
    work: impl FnOnce(&Control) -> Result<T> + Send,
) -> PyResult<T> {
    let (control, (sender, receiver)) = (&Control::new(), mpsc::channel());
    let panicked = || Error::new_err("internal error: the work ended in a panic");
    with_pool(py, thread_count(threads)?, move |pool| {
        py.detach(move || {
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| _ = catch_unwind(AssertUnwindSafe(|| sender.send(work(control)))));
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Ok(result) => return result.map_err(raise),
                        Err(RecvTimeoutError::Disconnected) => return Err(panicked()),
                        // There is nothing to attach to while the interpreter shuts down.
                        Err(RecvTimeoutError::Timeout) => {
                            Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| control.stop())?;
                        }
                    }
                }
            })
        })
    })?
}

/// The bounds on a search, and its threads.
#[pyclass(frozen, module = "gridwright._native")]
pub(crate) struct Budget {
    pub(crate) bounds: gridwright::Budget,
    pub(crate) threads: Option<i64>,
}

#[pymethods]
impl Budget {
    #[new]
    fn new(time: Option<f64>, memory: i64, max_states: Option<i64>, threads: Option<i64>) -> PyResult<Self> {
        let bad = |name, wanted, given: &dyn ToString| {
            InputError::new_err(format!("--{name} must be {wanted} above 0, not {}", given.to_string()))
        };
        let count = |name, count: i64| {
            u64::try_from(count).ok().filter(|&count| count > 0).ok_or_else(|| bad(name, "a whole number", &count))
        };
        let duration = |seconds: f64| {
            let duration = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0);
            duration.ok_or_else(|| bad("time", "a number of seconds", &seconds))
        };
        let mut bounds = gridwright::Budget::default().with_memory(count("memory", memory)?.saturating_mul(1 << 20));
        bounds.time = time.map(duration).transpose()?;
        bounds.max_states = max_states.map(|states| count("max-states", states)).transpose()?;
        Ok(Self { bounds, threads })
    }
}
