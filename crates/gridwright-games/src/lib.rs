//! [Gridwright](https://docs.rs/gridwright)'s built-in games, written against the public items of `gridwright-core`.
//!
//! Depend on `gridwright`. It re-exports the items that later releases keep; the others may change with any release.

#![warn(missing_docs)]

#[path = "."]
mod games {
    pub mod adventure;
    pub mod collect;
    pub mod dungeon;
    pub mod robots;
    pub mod words;
}
#[cfg(test)]
mod built_in;
#[cfg(test)]
mod testing;

pub use games::{adventure, collect, dungeon, robots, words};
#[allow(unused_imports)]
use gridwright_core::*;

/// The built-in games.
pub fn registry() -> Registry {
    Registry::new()
        .with::<dungeon::Dungeon>()
        .with::<words::Words>()
        .with::<robots::Robots>()
        .with::<collect::Collect>()
        .with::<adventure::Adventure>()
}
