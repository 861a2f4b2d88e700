//! The maker.

use super::{Adventure, Move};
use crate::error::{Error, Result};
use crate::game::{Furnished, Make, Site, TerrainUse};
use crate::grid::Size;
use crate::options::OptionSpec;

impl Make for Adventure {
    const OPTIONS: &'static [OptionSpec] = &[];
    const TERRAINS: &'static [TerrainUse] = &[TerrainUse { name: "grow", default_size: Size::new(7, 6), flags: &[] }];
    const MOST: Size = Size::new(500, 500);

    fn make(_site: &Site) -> Result<Furnished<Self, Move>> {
        Err(Error::no_level("the adventure maker is not written yet"))
    }
}
