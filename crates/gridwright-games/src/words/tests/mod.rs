//! Tests of the words game. Boards are written as in level files.

mod files;
pub(super) mod random;
mod solver;
mod turns;
mod view;

use super::Words;
use crate::built_in;

/// A win-first level, from rows that may be indented unevenly.
fn level(map: &str) -> Words {
    built_in::from_map("words", map).unwrap().as_game::<Words>().unwrap().clone()
}
