//! Environments' results, in NumPy arrays that are the caller's to keep.

use gridwright_core::level::Buffers;
use numpy::{Ix1, Ix2, Ix4, PyArray1, PyArray3, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::episode::{Episode, Outcome};
use crate::recycler::{Recycler, zeros};
use crate::share::{Act, Share};
use crate::stage::Stage;

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
/// The board, features and mask of one environment, its reward and termination, its level, and whether it is won.
pub(crate) type Single<'py> = (Bound<'py, PyArray3<u8>>, Vector<'py, i64>, Vector<'py, bool>, f64, bool, usize, bool);

/// Lets `act` play and observe one environment.
pub(crate) fn advance_one<'py>(
    py: Python<'py>,
    stage: &Stage,
    episode: &mut Episode,
    act: impl FnOnce(&mut Episode, &mut Buffers) -> Outcome,
) -> PyResult<Single<'py>> {
    let (board, features) = (zeros(py, stage.board_shape)?, PyArray1::zeros(py, stage.features, false));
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

/// The source of each array of a step of many environments.
#[derive(Default)]
pub(crate) struct Arrays {
    boards: Recycler,
    features: Recycler,
    masks: Recycler,
    rewards: Recycler,
    levels: Recycler,
    /// Terminations, truncations and wins.
    flags: [Recycler; 3],
    everyone: [Recycler; 3],
}

impl Arrays {
    /// Lets `act` play and observe each environment. Returns what Gymnasium's `step` does.
    pub(crate) fn advance(
        &mut self,
        py: Python,
        stage: &Stage,
        episodes: &mut [Episode],
        threads: usize,
        act: impl Act,
    ) -> PyResult<Py<PyTuple>> {
        let (count, [rows, columns, channels]) = (episodes.len(), stage.board_shape);
        let mut boards = self.boards.take::<u8, Ix4, _>(py, [count, rows, columns, channels])?;
        let mut features = self.features.take::<i64, Ix2, _>(py, [count, stage.features])?;
        let mut masks = self.masks.take::<i8, Ix2, _>(py, [count, stage.actions])?;
        let mut rewards = self.rewards.take::<f64, Ix1, _>(py, [count])?;
        let mut levels = self.levels.take::<i64, Ix1, _>(py, [count])?;
        let [terminations, truncations, wins] =
            self.flags.each_mut().map(|flags| flags.take::<bool, Ix1, _>(py, [count]));
        let (mut terminations, mut truncations, mut wins) = (terminations?, truncations?, wins?);
        let all = Share {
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
        all.fill_on(py, threads, stage, &act)?;
        let (observation, info) = (PyDict::new(py), PyDict::new(py));
        observation.set_item(intern!(py, "board"), boards.as_any())?;
        observation.set_item(intern!(py, "features"), features.as_any())?;
        let entries = [
            (intern!(py, "action_mask"), intern!(py, "_action_mask"), masks.as_any()),
            (intern!(py, "level"), intern!(py, "_level"), levels.as_any()),
            (intern!(py, "is_success"), intern!(py, "_is_success"), wins.as_any()),
        ];
        // Under Gymnasium's convention, `_key` says which environments have `key`.
        for ((key, has_key, values), everyone) in entries.into_iter().zip(&mut self.everyone) {
            let mut everyone = everyone.take::<bool, Ix1, _>(py, [count])?;
            everyone.as_slice_mut()?.fill(true);
            info.set_item(key, values)?;
            info.set_item(has_key, everyone.as_any())?;
        }
        let result = (observation, rewards.as_any(), terminations.as_any(), truncations.as_any(), info);
        Ok(result.into_pyobject(py)?.unbind())
    }
}
