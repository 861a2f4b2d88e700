//! collect.

use crate::frame::{Bench, Result};

pub(crate) fn run(_bench: &Bench) -> Result<()> {
    Ok(())
}
