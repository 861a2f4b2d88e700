//! Tiled, LDtk, plain JSON and CSV.

use std::path::Path;

use super::{Format, ReadOptions, WriteOptions};
use crate::terrain::Terrain;
use crate::{Control, Error, Level, Result};

/// `None` if `text` is no editor's file. Errors may carry origins in `text`.
pub(crate) fn read_level(_path: &Path, _text: &str, _options: &ReadOptions) -> Option<Result<Level>> {
    None
}

/// `None` if `text` is no editor's file. Errors may carry origins in `text`.
pub(crate) fn read_terrain(_path: &Path, _text: &str, _options: &ReadOptions) -> Option<Result<Terrain>> {
    None
}

/// Writes one file, and gives any warnings. Only LDtk holds more than one level.
pub fn write_levels(
    _levels: &[Level],
    _path: &Path,
    _format: Format,
    _options: &WriteOptions,
    _control: &Control,
) -> Result<Vec<String>> {
    Err(Error::input("not built yet"))
}

pub(crate) fn write_terrain(
    _ground: &Terrain,
    _path: &Path,
    _format: Format,
    _options: &WriteOptions,
    _control: &Control,
) -> Result<Vec<String>> {
    Err(Error::input("not built yet"))
}
