//! Arrays that are used again once their user has let go of them.
//!
//! Besides the allocation, that saves moving memory between cores: each thread writes where it wrote before.

use std::collections::VecDeque;

use numpy::ndarray::Dimension;
use numpy::{Element, PyArray, PyArrayMethods, PyReadwriteArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

/// The usual loop holds one step's results while it asks for the next.
const MAX_KEPT: usize = 2;

/// The latest arrays that were given out for one purpose.
#[derive(Default)]
pub(crate) struct Recycler {
    kept: VecDeque<Py<PyAny>>,
}

impl Recycler {
    /// An array to which nothing else refers. It may hold old values.
    pub(crate) fn take<'py, T: Element, D: Dimension, const N: usize>(
        &mut self,
        py: Python<'py>,
        shape: [usize; N],
    ) -> PyResult<PyReadwriteArray<'py, T, D>> {
        // A view refers to its base, so it counts too.
        #[expect(deprecated, reason = "its replacement is unsafe")]
        let unused = self.kept.iter().filter(|array| array.get_refcnt(py) == 1);
        // Its last user may have changed its type, shape or flags.
        let arrays = unused.filter_map(|array| array.bind(py).cast::<PyArray<T, D>>().ok());
        let mut intact = arrays.filter(|array| array.shape() == shape && array.is_c_contiguous());
        if let Some(array) = intact.find_map(|array| array.try_readwrite().ok()) {
            return Ok(array);
        }
        let array = zeros(py, shape)?;
        self.kept.truncate(MAX_KEPT - 1);
        self.kept.push_front(array.clone().into_any().unbind());
        Ok(array.readwrite())
    }
}

/// Through `numpy.zeros`, which raises `MemoryError` where rust-numpy would panic.
pub(crate) fn zeros<'py, T: Element, D: Dimension, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(ZEROS.import(py, "numpy", "zeros")?.call1((PyTuple::new(py, shape)?, T::get_dtype(py)))?.cast_into()?)
}
