//! Terrain as text, PBM and PNG.

use std::path::Path;

use super::{Format, Scale};
use crate::terrain::Terrain;
use crate::{Control, Error, Result};

/// Whether the bytes start as a picture does, also one of a kind that `read_picture` only names and refuses.
pub(crate) fn is_picture(_bytes: &[u8]) -> bool {
    false
}

pub(crate) fn read_picture(_bytes: &[u8]) -> Result<Terrain> {
    Err(Error::input("not built yet"))
}

/// Errors carry origins in `text`.
pub(crate) fn read_text(_text: &str) -> Result<Terrain> {
    Err(Error::input("not built yet"))
}

pub(crate) fn write(
    _ground: &Terrain,
    _path: &Path,
    _format: Format,
    _scale: Option<Scale>,
    _control: &Control,
) -> Result<()> {
    Err(Error::input("not built yet"))
}
