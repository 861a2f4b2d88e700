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
//! - A [`History`] plays it, with undo, and a [`Session`] adds hints, par and saves.
//!   [`Rules`] is the typed step underneath, for speed.
//! - [`terrain`] makes caves, halls and grown maps alone, as the types of [`grid`].
//! - [`formats`] reads and writes level files, pictures, and files for Tiled and LDtk.
//! - [`agent`] is a game as numbered actions and observations.
//! - A game of your own implements [`Rules`] and [`game::Game`], and may go on to [`edit`], [`make`] and [`search`].
//!
//! Long work takes a [`Control`], through which another thread can watch it and stop it. It runs in the caller's
//! current rayon pool, or on one thread if the default `threads` feature is off.

#![warn(missing_docs)]

mod control;
pub mod formats;
pub mod games;
mod history;
mod level;
mod recipe;

pub use control::Control;
pub use gridwright_core::game::{GameKind, Idea, IdeaCheck, Ideas, IdleThings};
pub use gridwright_core::level::{Basis, Header, Hint, RateReport, Rating};
pub use gridwright_core::search::{Impasse, Unreached};
pub use gridwright_core::{
    Aim, Answer, Budget, CheckReport, CheckVerdict, Error, ErrorKind, Event, Events, Notice, Problem, Query, Registry,
    Replay, Result, Rules, Session, Silent, Softlock, SolveReport, SolveVerdict, Status, Win,
};
pub use history::History;
pub use level::Level;
pub use recipe::{Made, Recipe};

/// The types under [`Level`] and [`Control`], which know no built-in game and no clock.
///
/// Each of those two dereferences to its namesake here, so a `&Level` serves wherever a `&base::Level` is wanted.
/// A [`Session`] shows its position as a `base::History`.
pub mod base {
    pub use gridwright_core::{Control, History, Level};
}

/// What a game of your own implements first: its facts, and a way to draw itself.
pub mod game {
    pub use gridwright_core::game::{
        About, Anchor, Controls, Extras, Game, Look, MarkedLink, Piece, Reply, Rgb, Route, Scene, Sprite, StatusLine,
        Stroke, Trail,
    };
}

/// Level files, editors' files and brushes for a game of your own.
pub mod edit {
    pub use gridwright_core::error::Problems;
    pub use gridwright_core::game::{Area, Brush, Draft, Edit, Floor, Forms, Imported, Input, Key, Placement, Thing};
    pub use gridwright_core::text::{Field, Fields, MapRow, MapText, Node, Table, Value};
}

/// A maker for a game of your own.
pub mod make {
    pub use gridwright_core::game::{Furnished, Make, Site, TerrainUse};
    pub use gridwright_core::grid::Random;
    pub use gridwright_core::options::{OptionKind, OptionSpec, Settings};
}

/// A game as a program plays it: numbered actions, a mask of the possible ones, and observations as numbers.
pub mod agent {
    pub use gridwright_core::game::{Board, Features, Observe};
    pub use gridwright_core::level::{Layout, Simulator, View};
}

/// A fast solver for a game of your own.
pub mod search {
    pub use gridwright_core::search::{
        Found, Meter, PlainSpace, Solve, Space, Successor, Trap, shortest_path, shortest_trap,
    };
}

/// The suite that every game must pass. Call it from a test.
pub mod conformance {
    pub use gridwright_core::level::conformance::check;
}

/// Positions, directions, and the two kinds of map: a bit a cell, or nodes and links.
pub mod grid {
    pub use gridwright_core::grid::{BitGrid, Direction, LinkMap, Pos, Regions, Size};
}

/// A dungeon, or halls, as rooms and the doorways between them. [`base::Level::rooms`] gives a level's.
pub mod rooms {
    pub use gridwright_core::rooms::{Doorway, Room, Rooms};
}

/// Terrain: caves, grown maps and halls.
///
/// [`Cave`](terrain::Cave) and [`Halls`](terrain::Halls) make walls and floor, and [`Grow`](terrain::Grow) makes nodes
/// and edges. The same settings and seed give the same terrain on every machine, thread count and release.
pub mod terrain {
    pub use gridwright_core::terrain::{Bands, Cave, Connect, Grow, Halls, Terrain};
}

/// The Rust examples in the manual are tests too, and so are those of earlier releases.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/adventure.md")]
    mod adventure {}
    #[doc = include_str!("../../../docs/agents.md")]
    mod agents {}
    #[doc = include_str!("../../../docs/collect.md")]
    mod collect {}
    #[doc = include_str!("../../../docs/dungeon.md")]
    mod dungeon {}
    #[doc = include_str!("../../../docs/library.md")]
    mod library {}
    #[doc = include_str!("../../../docs/play.md")]
    mod play {}
    #[doc = include_str!("../../../docs/robots.md")]
    mod robots {}
    #[doc = include_str!("../../../docs/terrain.md")]
    mod terrain {}
    #[doc = include_str!("../../../docs/things.md")]
    mod things {}
    #[doc = include_str!("../../../docs/words.md")]
    mod words {}
    #[doc = include_str!("../tests/fixtures/api-0.1.0.md")]
    mod released {}
}
