//! Joining the regions of a cave: where the least rock parts them, and then a passage through it.

mod crossings;
mod passage;
#[cfg(test)]
mod tests;

use crate::grid::{BitGrid, Random, Regions};
use crate::{Control, Result};

/// Digs until one region is left. With `border`, the outer ring is not touched, unless a passage ends on it.
pub fn join(regions: Regions, border: bool, seed: i64, control: &Control) -> Result<BitGrid> {
    let crossings = crossings::shortest(&regions, control)?;
    let mut digger = passage::Digger::new(regions.into_walls(), border);
    let random = Random::new(seed, "tunnels");
    for crossing in crossings {
        control.checkpoint()?;
        // A stream for each, so that the order of digging does not matter.
        let mut random = random.fork(crossing.name);
        let (from, to) = crossing.ends(&mut random);
        digger.dig(from, to, &mut random);
    }
    Ok(digger.finish())
}
