//! [Gridwright](https://docs.rs/gridwright)'s built-in games, written against the public items of `gridwright-core`.
//!
//! Depend on `gridwright`. It re-exports the items that later releases keep; the others may change with any release.

#![warn(missing_docs)]

pub mod adventure;
pub mod collect;
pub mod dungeon;
pub mod robots;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub mod words;

use gridwright_core::Registry;

/// The built-in games.
pub fn registry() -> Registry {
    Registry::new()
        .with::<dungeon::Dungeon>()
        .with::<words::Words>()
        .with::<robots::Robots>()
        .with::<collect::Collect>()
        .with::<adventure::Adventure>()
}
