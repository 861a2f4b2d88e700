//! Gridwright makes grid levels and proves that they can be beaten.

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
