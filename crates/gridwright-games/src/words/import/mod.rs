//! Levels in other programs' files, which are recognised by their content.

mod keke;
mod token_grid;

use super::Words;
use gridwright_core::error::Result;
use gridwright_core::game::Imported;

pub(super) fn read(text: &str) -> Option<Result<Vec<Imported<Words>>>> {
    if text.trim_start().starts_with('{') {
        return keke::read(text);
    }
    let level = token_grid::read(text)?;
    Some(level.map(|level| vec![Imported::new(Ok(level))]))
}
