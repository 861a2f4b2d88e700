//! A sort and a shuffle that heed a [`Control`], for lists of many millions.

use super::Random;
use crate::{Control, Result};

/// About the most items that are handled between checkpoints, which takes some milliseconds.
const BATCH: usize = 1 << 18;

/// The same order as `sort_unstable`.
pub fn sort_unless_stopped<T: Ord>(items: &mut [T], control: &Control) -> Result<()> {
    if items.len() <= BATCH {
        items.sort_unstable();
        return Ok(());
    }
    control.checkpoint()?;
    let (lower, _, upper) = items.select_nth_unstable(items.len() / 2);
    sort_unless_stopped(lower, control)?;
    sort_unless_stopped(upper, control)
}

/// The same order as [`Random::shuffle`].
pub fn shuffle_unless_stopped<T>(items: &mut [T], random: &mut Random, control: &Control) -> Result<()> {
    for last in (1..items.len()).rev() {
        if last % BATCH == 0 {
            control.checkpoint()?;
        }
        items.swap(last, random.below(last + 1));
    }
    Ok(())
}
