//! Terrain as arrays, indexed `[y, x]`.

use gridwright::grid::{BitGrid, Size};
use gridwright::make::Settings;
use gridwright::terrain::Terrain;
use gridwright::{Control, Error, Result};
use gridwright_core::options::Options;
use gridwright_core::terrain::terrain_kinds;
use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::error::InputError;
use crate::work::interruptible;

/// Walls, or else nodes and each one's links.
type Arrays<'py> = (Bound<'py, PyArray2<bool>>, Option<Bound<'py, PyArray2<u8>>>);

/// What `gridwright map` makes.
#[pyfunction]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    name: &str,
    size: Option<&str>,
    seed: i64,
    options: Options,
    threads: Option<i64>,
) -> PyResult<Arrays<'py>> {
    let (size, cells, links) = interruptible(py, threads, |control| {
        let kind = terrain_kinds().iter().find(|kind| kind.name == name);
        let kind = kind.ok_or_else(|| Error::input(format!("`{name}` is not a terrain")))?;
        let size = size.map_or(Ok(kind.default_size), str::parse)?;
        Ok(match (kind.generate)(size, seed, &Settings::check(&options, kind.options, name)?, control)? {
            Terrain::Tiles(walls) => (size, unpack(&walls, control)?, None),
            Terrain::Links(map) => {
                let (nodes, links): (_, Vec<u8>) = size.cells().map(|at| (map.has_node(at), map.link_bits(at))).unzip();
                (size, nodes, Some(links))
            }
        })
    })?;
    let shape = [size.height as usize, size.width as usize];
    let links = links.map(|links| PyArray1::from_vec(py, links).reshape(shape)).transpose()?;
    Ok((PyArray1::from_vec(py, cells).reshape(shape)?, links))
}

fn unpack(walls: &BitGrid, control: &Control) -> Result<Vec<bool>> {
    let (size, mut cells) = (walls.size(), Vec::new());
    (cells.try_reserve_exact(size.area() as usize))
        .map_err(|_| Error::input(format!("there is not enough memory for an array of {size} cells")))?;
    for y in 0..size.height {
        control.checkpoint()?;
        let end = cells.len() + size.width as usize;
        for &word in walls.row(y) {
            let bits: [bool; 64] = std::array::from_fn(|bit| word >> bit & 1 == 1);
            cells.extend_from_slice(&bits[..(end - cells.len()).min(64)]);
        }
    }
    Ok(cells)
}

pub(crate) fn from_array(walls: ArrayView2<bool>) -> PyResult<Terrain> {
    let side = |length: usize| i32::try_from(length).ok().filter(|&length| length > 0).map(i32::unsigned_abs);
    let (width, height) = side(walls.ncols()).zip(side(walls.nrows())).ok_or_else(|| {
        InputError::new_err(format!("an array of {} rows and {} columns is no terrain", walls.nrows(), walls.ncols()))
    })?;
    Ok(Terrain::Tiles(BitGrid::from_fn(Size::new(width, height), |at| walls[[at.y as usize, at.x as usize]])))
}
