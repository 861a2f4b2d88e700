//! The generators by name, with their options, for recipes and front ends.

use super::Terrain;
use crate::grid::Size;
use crate::options::{OptionSpec, Settings};
use crate::{Control, Result};

/// Makes terrain of a size from a seed.
pub type Generator = fn(Size, i64, &Settings, &Control) -> Result<Terrain>;

/// One generator.
#[derive(Debug)]
pub struct TerrainKind {
    /// The name after `map` and `--terrain`.
    pub name: &'static str,
    /// One line, with no full stop.
    pub summary: &'static str,
    /// The size for `map`.
    pub default_size: Size,
    /// The options of `map`.
    pub options: &'static [OptionSpec],
    /// What `map` makes.
    pub generate: Generator,
    /// The options of `make`.
    pub level_options: &'static [OptionSpec],
    /// What a maker starts from: always connected, and bordered if it is tiles.
    pub(crate) generate_for_level: Generator,
}

/// Every generator.
pub fn terrain_kinds() -> &'static [TerrainKind] {
    &[]
}
