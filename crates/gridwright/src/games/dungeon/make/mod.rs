//! Making.

use super::Dungeon;
use crate::error::{Error, Result};
use crate::game::{Furnished, Make, Site, TerrainUse};
use crate::grid::{Direction, Size};
use crate::options::OptionSpec;

const LOCKS: OptionSpec =
    OptionSpec::integer("locks", 0, 8, "Coloured doors, each with its own key and each needed").defaulting_to(3);
const SMALL_KEYS: OptionSpec =
    OptionSpec::integer("small-keys", 0, 64, "Small keys, and as many small doors").defaulting_to(2).usually_up_to(8);
const LEDGES: OptionSpec =
    OptionSpec::integer("ledges", 0, 256, "One-way shortcuts").defaulting_to(2).usually_up_to(10);

impl Make for Dungeon {
    const OPTIONS: &'static [OptionSpec] = &[LOCKS, SMALL_KEYS, LEDGES];
    const TERRAINS: &'static [TerrainUse] = &[
        TerrainUse { name: "cave", default_size: Size::new(80, 50), flags: &[] },
        TerrainUse { name: "halls", default_size: Size::new(80, 50), flags: &[] },
        TerrainUse { name: "grow", default_size: Size::new(30, 20), flags: &[] },
    ];
    const MOST: Size = Size::new(4096, 4096);

    fn make(_site: &Site) -> Result<Furnished<Self, Direction>> {
        Err(Error::no_level("the dungeon maker is not written yet"))
    }
}
