//! The first edition: one puzzle in front of each zone, and the goal in the last.
//!
//! A puzzle always has a part in the zone that was opened last, so none can be skipped.

mod decor;
mod props;
mod puzzles;
pub(super) mod themes;

use super::zones::Zones;
use crate::adventure::Adventure;
use gridwright_core::Result;
use gridwright_core::game::Site;

pub(super) fn furnish(zones: &Zones, site: &Site, attempt: u32) -> Result<Adventure> {
    let mut for_decor = site.random("decor", attempt);
    let mut house = decor::House::new(zones, &mut for_decor, site.control)?;
    puzzles::install(&mut house, zones, &mut site.random("puzzles", attempt))?;
    house.add_ornaments(&mut for_decor)?;
    site.control.checkpoint()?;
    let start = house.room(zones.start());
    Adventure::new(house.map, start)
}
