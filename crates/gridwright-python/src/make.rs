//! A checked recipe, and the levels of its seeds.

use gridwright::formats::{RecipeFiles, Source};
use gridwright::games::registry;
use gridwright::{Control, ErrorKind, Result};
use gridwright_core::error::plural;
use gridwright_core::level::Made;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::error::{raise, warn};
use crate::level::Level;
use crate::terrain;
use crate::work::interruptible;

const MAX_LISTED_CELLS: usize = 20;

#[pyclass(frozen, module = "gridwright._native")]
pub(crate) struct Recipe(gridwright_core::Recipe);

#[pymethods]
impl Recipe {
    /// `arguments` are those of `gridwright make`. `walls` is the caller's own terrain.
    #[new]
    fn new(py: Python, arguments: &str, walls: Option<PyReadonlyArray2<bool>>) -> PyResult<Self> {
        let mut recipe: gridwright_core::Recipe = arguments.parse().map_err(raise)?;
        if let Some(walls) = walls {
            recipe = recipe.own_terrain(terrain::from_array(walls.as_array())?, "array");
        }
        let mut files = RecipeFiles::default();
        let recipe = interruptible(py, Some(1), |_| files.read(recipe, &registry(), &|path| Source::open(path)))?;
        warn(py, &files.warnings)?;
        recipe.plan(&registry()).map_err(raise)?;
        Ok(Self(recipe))
    }

    fn make(&self, py: Python, seed: i64, threads: Option<i64>) -> PyResult<Level> {
        let Made { level, changed_cells: changed, .. } = interruptible(py, threads, |control| self.run(seed, control))?;
        if !changed.is_empty() {
            let listed = Vec::from_iter(changed.iter().take(MAX_LISTED_CELLS).map(ToString::to_string)).join(" ");
            let (count, rest) =
                (plural(changed.len(), "cell"), if changed.len() > MAX_LISTED_CELLS { " ..." } else { "" });
            warn(py, &[format!("Seed {seed} changed {count} of the terrain: {listed}{rest}")])?;
        }
        Ok(Level(level.into()))
    }

    /// The level of each seed, or the exception of a seed for which the maker found none.
    fn make_each(&self, py: Python, seeds: Vec<i64>, threads: Option<i64>) -> PyResult<Vec<Py<PyAny>>> {
        let made = interruptible(py, threads, |control| {
            let make = |&seed| match control.checkpoint().and_then(|()| self.run(seed, control)) {
                Err(error) if error.kind() != ErrorKind::NoLevel => Err(error),
                made => Ok(made.map(|made| Level(made.level.into()))),
            };
            seeds.par_iter().with_max_len(1).map(make).collect::<Result<Vec<_>>>()
        })?;
        let object = |made: Result<Level>| match made {
            Ok(level) => Ok(Py::new(py, level)?.into_any()),
            Err(error) => Ok(raise(error).into_value(py).into_any()),
        };
        made.into_iter().map(object).collect()
    }
}

impl Recipe {
    fn run(&self, seed: i64, control: &Control) -> Result<Made> {
        self.0.clone().seed(seed).plan(&registry())?.make(control)
    }
}
