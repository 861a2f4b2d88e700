//! Scenes as PNG, and lists of moves as GIF.

use std::path::Path;

use super::Scale;
use crate::game::Scene;
use crate::{Control, Error, Level, Result};

/// Writes a picture of a scene. With no scale, a small one is enlarged enough to read.
pub fn write_png(_scene: &Scene, _path: &Path, _scale: Option<Scale>, _control: &Control) -> Result<()> {
    Err(Error::input("not built yet"))
}

/// Writes an animation of `moves`, played from the start.
pub fn write_gif(
    _level: &Level,
    _moves: &[String],
    _path: &Path,
    _scale: Option<Scale>,
    _control: &Control,
) -> Result<()> {
    Err(Error::input("not built yet"))
}
