//! Files on disk.

use std::path::PathBuf;

use gridwright::formats::{self, ReadOptions, Source};
use pyo3::prelude::*;

use crate::error::{raise, warn};
use crate::level::Level;
use crate::work::interruptible;

/// The game of a bare map, the layers of walls, and the project file.
type Options = (Option<String>, Vec<String>, Option<PathBuf>);

fn read_options((game, walls, project): Options) -> ReadOptions {
    let mut options = ReadOptions::default();
    (options.game, options.more_walls, options.project) = (game, walls, project);
    options
}

#[pyfunction]
pub(crate) fn read_level(py: Python, path: PathBuf, level: Option<String>, options: Options) -> PyResult<Level> {
    let mut options = read_options(options);
    options.level = level;
    let (level, warnings) = interruptible(py, None, |_| {
        let mut source = Source::open(&path)?;
        let mut entries = source.levels(&options)?;
        gridwright_formats::check_single(entries.iter().map(|entry| &entry.id))
            .map_err(|error| error.in_file(path.display()))?;
        Ok((entries.remove(0).level?, source.warnings().to_vec()))
    })?;
    warn(py, &warnings).map(|()| Level(level))
}

/// Every level of a file. One that was only `found` in a folder may be another program's, and then has none.
#[pyfunction]
pub(crate) fn read_levels(py: Python, path: PathBuf, found: bool, options: Options) -> PyResult<Vec<Level>> {
    let options = read_options(options);
    let (levels, warnings) = interruptible(py, None, |_| {
        let mut source = Source::open(&path)?;
        let entries = if found { source.levels_if_any(&options) } else { source.levels(&options) }?;
        let levels = entries.into_iter().map(|entry| entry.level.map(Level)).collect::<Result<_, _>>()?;
        Ok((levels, source.warnings().to_vec()))
    })?;
    warn(py, &warnings).map(|()| levels)
}

#[pyfunction]
pub(crate) fn may_hold_levels(path: PathBuf) -> bool {
    gridwright_formats::may_hold_levels(&path)
}

#[pyfunction]
pub(crate) fn read_text(py: Python, path: PathBuf) -> PyResult<String> {
    py.detach(|| Source::open(path)?.text()).map_err(raise)
}

/// Writes whole or not at all.
#[pyfunction]
pub(crate) fn write_text(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    py.detach(|| formats::write_text(path, text)).map_err(raise)
}
