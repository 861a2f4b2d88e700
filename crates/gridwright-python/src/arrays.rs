//! Environments' results as new NumPy arrays, which any number of threads fill.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gridwright_core::level::Buffers;
use numpy::ndarray::Dimension;
use numpy::{Element, PyArray, PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use rayon::Yield;

use crate::episode::{Episode, Outcome};
use crate::stage::Stage;
use crate::work::with_pool;

/// How often a thread that has done its share yields before it sleeps. Waking takes about as long as a whole step.
const MAX_YIELDS: usize = 1000;
/// The same for a worker, which must outlast the caller's own work between two steps.
const LINGER: Duration = Duration::from_micros(100);

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
/// Boards, features, masks, rewards, terminations, truncations, levels and wins.
pub(crate) type Arrays<'py> = (
    Bound<'py, PyArray4<u8>>,
    Bound<'py, PyArray2<i64>>,
    Bound<'py, PyArray2<bool>>,
    Vector<'py, f64>,
    Vector<'py, bool>,
    Vector<'py, bool>,
    Vector<'py, i64>,
    Vector<'py, bool>,
);
/// The board, features and mask of one environment, its reward and termination, its level, and whether it is won.
pub(crate) type Single<'py> = (Bound<'py, PyArray3<u8>>, Vector<'py, i64>, Vector<'py, bool>, f64, bool, usize, bool);

/// Lets `act` play and observe one environment.
pub(crate) fn advance_one<'py>(
    py: Python<'py>,
    stage: &Stage,
    episode: &mut Episode,
    act: impl FnOnce(&mut Episode, &mut Buffers) -> Outcome,
) -> PyResult<Single<'py>> {
    let (board, features) = (empty(py, stage.board_shape)?, PyArray1::zeros(py, stage.features, false));
    let mask = PyArray1::zeros(py, stage.actions, false);
    let outcome = act(
        episode,
        &mut Buffers {
            board: board.readwrite().as_slice_mut()?,
            features: features.readwrite().as_slice_mut()?,
            mask: mask.readwrite().as_slice_mut()?,
        },
    );
    Ok((board, features, mask, outcome.reward, outcome.terminated, episode.level, episode.is_won()))
}

/// Lets `act` play and observe each environment.
pub(crate) fn advance<'py>(
    py: Python<'py>,
    stage: &Stage,
    episodes: &mut [Episode],
    threads: usize,
    act: impl Fn(usize, &mut Episode, &mut Buffers) -> Outcome + Sync,
) -> PyResult<Arrays<'py>> {
    let (count, [rows, columns, channels]) = (episodes.len(), stage.board_shape);
    let flags = || PyArray1::zeros(py, count, false);
    let arrays: Arrays = (
        empty(py, [count, rows, columns, channels])?,
        empty(py, [count, stage.features])?,
        zeros(py, [count, stage.actions])?,
        PyArray1::zeros(py, count, false),
        flags(),
        flags(),
        PyArray1::zeros(py, count, false),
        flags(),
    );
    let (mut boards, mut features, mut masks) = (arrays.0.readwrite(), arrays.1.readwrite(), arrays.2.readwrite());
    let (mut rewards, mut terminations) = (arrays.3.readwrite(), arrays.4.readwrite());
    let (mut truncations, mut levels, mut wins) = (arrays.5.readwrite(), arrays.6.readwrite(), arrays.7.readwrite());
    let mut rest = Share {
        first: 0,
        episodes,
        boards: boards.as_slice_mut()?,
        features: features.as_slice_mut()?,
        masks: masks.as_slice_mut()?,
        rewards: rewards.as_slice_mut()?,
        terminations: terminations.as_slice_mut()?,
        truncations: truncations.as_slice_mut()?,
        levels: levels.as_slice_mut()?,
        wins: wins.as_slice_mut()?,
    };
    if threads == 1 {
        py.detach(|| rest.fill(stage, &act));
        return Ok(arrays);
    }
    let (act, busy) = (&act, &AtomicUsize::new(threads - 1));
    with_pool(py, threads - 1, |pool| {
        pool.in_place_scope(|scope| {
            for _ in 1..threads {
                let share = rest.split_off(count / threads);
                scope.spawn(move |_| {
                    share.fill(stage, act);
                    rayon::spawn(linger);
                    busy.fetch_sub(1, Ordering::Release);
                });
            }
            rest.fill(stage, act);
            (0..MAX_YIELDS).take_while(|_| busy.load(Ordering::Acquire) > 0).for_each(|_| std::thread::yield_now());
        });
    })?;
    Ok(arrays)
}

/// Keeps a worker awake for the next step, if that comes soon. The step's share runs inside this call.
fn linger() {
    thread_local!(static UNTIL: Cell<Option<Instant>> = const { Cell::new(None) });
    if UNTIL.replace(Some(Instant::now() + LINGER)).is_none() {
        while UNTIL.get() > Some(Instant::now()) {
            if rayon::yield_now() != Some(Yield::Executed) {
                std::thread::yield_now();
            }
        }
        UNTIL.set(None);
    }
}

/// The part of each array that one thread fills.
struct Share<'a> {
    first: usize,
    episodes: &'a mut [Episode],
    boards: &'a mut [u8],
    features: &'a mut [i64],
    masks: &'a mut [bool],
    rewards: &'a mut [f64],
    terminations: &'a mut [bool],
    truncations: &'a mut [bool],
    levels: &'a mut [i64],
    wins: &'a mut [bool],
}

impl<'a> Share<'a> {
    /// Takes the first `count` environments away.
    fn split_off(&mut self, count: usize) -> Self {
        fn front<'a, T>(rows: &mut &'a mut [T], count: usize, of: usize) -> &'a mut [T] {
            rows.split_off_mut(..rows.len() / of * count).unwrap_or_default()
        }
        let all = self.episodes.len();
        self.first += count;
        Self {
            first: self.first - count,
            episodes: front(&mut self.episodes, count, all),
            boards: front(&mut self.boards, count, all),
            features: front(&mut self.features, count, all),
            masks: front(&mut self.masks, count, all),
            rewards: front(&mut self.rewards, count, all),
            terminations: front(&mut self.terminations, count, all),
            truncations: front(&mut self.truncations, count, all),
            levels: front(&mut self.levels, count, all),
            wins: front(&mut self.wins, count, all),
        }
    }

    fn fill(self, stage: &Stage, act: &impl Fn(usize, &mut Episode, &mut Buffers) -> Outcome) {
        let (count, board) = (self.episodes.len(), stage.board_shape.iter().product());
        // With their lengths known, the loop checks no index.
        let (rewards, levels, wins) = (&mut self.rewards[..count], &mut self.levels[..count], &mut self.wins[..count]);
        let (terminations, truncations) = (&mut self.terminations[..count], &mut self.truncations[..count]);
        let (boards, features) = (self.boards.chunks_exact_mut(board), self.features.chunks_exact_mut(stage.features));
        let rows = boards.zip(features).zip(self.masks.chunks_exact_mut(stage.actions));
        for (index, ((board, features), mask)) in (0..count).zip(rows) {
            let episode = &mut self.episodes[index];
            let Outcome { reward, terminated, truncated } =
                act(self.first + index, episode, &mut Buffers { board, features, mask });
            (rewards[index], terminations[index], truncations[index]) = (reward, terminated, truncated);
            (levels[index], wins[index]) = (episode.level as i64, episode.is_won());
        }
    }
}

/// Through `numpy.empty`, which raises `MemoryError` where rust-numpy would panic. Every value must then be written.
fn empty<'py, T: Element, D: Dimension, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((PyTuple::new(py, shape)?, T::get_dtype(py)))?.cast_into()?)
}

/// The same for flags, of which not every byte is a valid value.
fn zeros(py: Python, shape: [usize; 2]) -> PyResult<Bound<PyArray2<bool>>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(ZEROS.import(py, "numpy", "zeros")?.call1((PyTuple::new(py, shape)?, bool::get_dtype(py)))?.cast_into()?)
}
