//! The levels of a pool, each ready to play, with observations of one shape.

use gridwright::agent::{Simulator, View};
use gridwright::grid::Size;
use gridwright::make::Random;
use gridwright_core::level::padded_simulator;
use pyo3::prelude::*;

use crate::error::InputError;
use crate::level::Level;
use crate::work::interruptible;

/// A level, and the places of its channels and of its features among the pool's.
type Placed = (Py<Level>, Vec<usize>, Vec<usize>);

/// A level at its start.
pub(crate) struct Entry {
    pub(crate) start: Simulator,
    /// The place of each of its channels among the pool's, or nothing if they are simply the first.
    pub(crate) channel_places: Box<[usize]>,
    /// The same for its features.
    pub(crate) feature_places: Box<[usize]>,
}

impl Entry {
    pub(crate) fn is_in_place(&self) -> bool {
        self.channel_places.is_empty() && self.feature_places.is_empty()
    }
}

#[pyclass(frozen, module = "gridwright._native")]
pub(crate) struct Stage {
    /// There is at least one.
    pub(crate) entries: Vec<Entry>,
    /// The largest width and height of a whole board.
    pub(crate) size: Size,
    /// Rows, columns and channels in view.
    pub(crate) board_shape: [usize; 3],
    pub(crate) actions: usize,
    pub(crate) features: usize,
}

#[pymethods]
impl Stage {
    /// `counts` are the pool's numbers of actions, channels and features.
    #[new]
    fn new(py: Python, levels: Vec<Placed>, size: (u32, u32), counts: [usize; 3], view: Option<u32>) -> PyResult<Self> {
        let (size, [actions, channels, features]) = (Size::new(size.0, size.1), counts);
        let entries: Vec<Entry> = interruptible(py, Some(1), |control| {
            let entry = |(level, channel_places, feature_places): &Placed| {
                control.checkpoint()?;
                let start = padded_simulator(&level.get().0, view.map_or(View::Whole, View::Window), size, channels)?;
                Ok(Entry {
                    start,
                    channel_places: unless_in_order(channel_places),
                    feature_places: unless_in_order(feature_places),
                })
            };
            levels.iter().map(entry).collect()
        })?;
        let seen = entries.first().ok_or_else(|| InputError::new_err("the pool has no levels"))?.start.layout().size;
        let board_shape = [seen.height as usize, seen.width as usize, channels];
        Ok(Self { entries, size, board_shape, actions, features })
    }
}

fn unless_in_order(places: &[usize]) -> Box<[usize]> {
    if places.iter().copied().eq(0..places.len()) { Box::default() } else { places.into() }
}

/// The numbers under `count`, in an order that no release of Python or NumPy changes.
#[pyfunction]
pub(crate) fn shuffled(count: usize, seed: i64) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    Random::new(seed, "split").shuffle(&mut order);
    order
}
