//! The part of [Gridwright](https://docs.rs/gridwright) that knows no game, file, clock or codec: grids, terrain, the
//! traits that a game implements, search, levels and play.
//!
//! Depend on `gridwright`. It re-exports the items that later releases keep; the others may change with any release.

#![warn(missing_docs)]

mod control;
pub mod error;
pub mod game;
pub mod grid;
pub mod level;
pub mod options;
pub mod parallel;
pub mod rooms;
pub mod search;
pub mod session;
pub mod terrain;
pub mod text;

pub use control::Control;
pub use error::{Error, ErrorKind, Problem, Result};
pub use game::{Event, Events, Registry, Rules, Silent, Status};
pub use level::{CheckReport, CheckVerdict, History, Level, Made, Recipe, Replay, Softlock, SolveReport, SolveVerdict};
pub use search::{Aim, Budget};
pub use session::{Answer, Notice, Query, Session, Win};
