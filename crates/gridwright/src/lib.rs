//! Gridwright makes grid levels and proves that they can be beaten.
//!
//! ```
//! use gridwright::{Control, Recipe, games::dungeon::Dungeon};
//!
//! let level = Recipe::new("dungeon").size(80, 50).seed(7).make(&Control::new())?.level;
//! let dungeon: &Dungeon = level.as_game().unwrap();
//! for (at, tile) in dungeon.entities() {
//!     println!("{tile} at {at}");
//! }
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! - A [`Recipe`] makes a proved [`Level`] of any of the five [`games`].
//! - [`Level::solve`] and [`Level::check`] prove a level of your own, within a [`Budget`].
//! - A [`History`] plays it, with undo. [`Rules`] is the typed step underneath, for speed.
//! - [`terrain`] makes caves, halls and grown maps alone, as the types of [`grid`].
//! - [`formats`] reads and writes level files, pictures, and files for Tiled and LDtk.
//!
//! Long work takes a [`Control`], through which another thread can watch it and stop it. It runs in the caller's
//! current rayon pool, or on one thread if the default `threads` feature is off.

#![warn(missing_docs)]

mod control;
mod error;
pub mod formats;
mod game;
pub mod games;
pub mod grid;
mod level;
mod options;
mod parallel;
mod render;
mod search;
pub mod terrain;
mod text;

pub use control::Control;
pub use error::{Error, ErrorKind, Problem, Result};
pub use game::{Event, Events, Rules, Silent, Status};
pub use level::{CheckReport, CheckVerdict, History, Level, Made, Recipe, Replay, Softlock, SolveReport, SolveVerdict};
pub use search::{Aim, Budget};

/// What Gridwright's own front ends share. It is no part of the public API, and any release may change it;
/// the same holds for every other item that is hidden from the documentation.
#[doc(hidden)]
pub mod frontend {
    pub use crate::error::{plural, printable};
    pub use crate::formats::editors::*;
    pub use crate::formats::file::{WriteFault, read_text, write_text, write_whole};
    pub use crate::formats::picture::*;
    pub use crate::formats::read::read_levels_if_any;
    pub use crate::formats::saved_game::*;
    pub use crate::formats::terrain::*;
    pub use crate::game::{
        About, Anchor, Brush, Controls, Draft, Look, MarkedLink, Piece, Placement, Reply, Rgb, Route, Scene, Sprite,
        StatusLine, Stroke, TerrainUse, Thing, Trail,
    };
    pub use crate::games::{GameKind, game_kind, game_kinds};
    pub use crate::level::trials::*;
    pub use crate::level::{Document, Header, Hint, split_moves};
    pub use crate::options::{OptionKind, OptionSpec, Options, Settings};
    pub use crate::render::{cells, pixels};
    pub use crate::terrain::{TerrainKind, terrain_kinds};
    pub use crate::text::{Node, Table, Value};
}

/// The Rust examples in the manual are tests too.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/adventure.md")]
    mod adventure {}
    #[doc = include_str!("../../../docs/collect.md")]
    mod collect {}
    #[doc = include_str!("../../../docs/dungeon.md")]
    mod dungeon {}
    #[doc = include_str!("../../../docs/library.md")]
    mod library {}
    #[doc = include_str!("../../../docs/robots.md")]
    mod robots {}
    #[doc = include_str!("../../../docs/terrain.md")]
    mod terrain {}
    #[doc = include_str!("../../../docs/words.md")]
    mod words {}
}
