//! The puzzle maker.

use super::{Move, Words};
use crate::error::{Error, Result};
use crate::game::{Furnished, Make, Site, TerrainUse};
use crate::grid::Size;
use crate::options::OptionSpec;

impl Make for Words {
    const OPTIONS: &'static [OptionSpec] = &[];
    const TERRAINS: &'static [TerrainUse] = &[];
    const MOST: Size = super::level::MOST_SIZE;

    fn make(_site: &Site) -> Result<Furnished<Self, Move>> {
        Err(Error::input("words puzzles cannot be made yet"))
    }
}
