//! A level of any game, and all that is written once over it: making, proving, playing and its file's text.

mod basis;
pub mod conformance;
mod document;
mod erased;
mod hint;
mod history;
mod ideas;
mod oracle;
mod proof;
mod rating;
mod recipe;
mod replay;
mod rooms;
mod simulator;

use std::fmt;
use std::sync::Arc;

pub use basis::{Basis, name_list};
pub use document::{Document, Header, read_map, read_toml};
pub use hint::Hint;
pub use history::History;
pub use oracle::OracleReport;
pub use proof::{CheckReport, CheckVerdict, Softlock, SolveReport, SolveVerdict};
pub use rating::{RateReport, Rating};
pub use recipe::{Made, Plan, Recipe};
pub use replay::{Replay, split_moves};
pub use simulator::{Buffers, Canvas, Launch, Layout, Simulator, Stepper, View, padded_simulator, plain_simulator};

use self::erased::{AnyGame, Erased};
use crate::game::{Draft, Game, GameKind, Rules, Scene};

/// A checked level of any game, with its name, stored solution and recipe. Clones are cheap.
#[derive(Clone)]
pub struct Level {
    game: Arc<dyn AnyGame>,
    header: Header,
    /// What the reader of an editor's file passed over.
    notes: Vec<String>,
    basis: Option<Basis>,
}

impl<G: Game> From<G> for Level {
    fn from(level: G) -> Self {
        Self::bare(Arc::new(Erased::new(level)))
    }
}

impl Level {
    fn bare(game: Arc<dyn AnyGame>) -> Self {
        Self { game, header: Header::default(), notes: Vec::new(), basis: None }
    }

    /// The game's name, such as `dungeon`.
    pub fn game(&self) -> &'static str {
        self.game.kind().about.name
    }

    /// The level as its own game's type, if it is a level of that game.
    pub fn as_game<G: Rules>(&self) -> Option<&G> {
        self.game.typed().downcast_ref()
    }

    /// The level's name.
    pub fn name(&self) -> Option<&str> {
        self.header.name.as_deref()
    }

    /// Who made the level.
    pub fn author(&self) -> Option<&str> {
        self.header.author.as_deref()
    }

    /// The stored solution's moves. Only [`check`](Level::check) says whether they still win.
    pub fn solution(&self) -> Option<&[String]> {
        self.header.solution.as_deref()
    }

    /// The arguments that made the level, which [`Recipe`] parses.
    pub fn recipe(&self) -> Option<&str> {
        self.header.recipe.as_deref()
    }

    /// Likely slips that still leave a valid level, as sentences.
    pub fn warnings(&self) -> Vec<String> {
        [self.notes.clone(), self.game.warnings()].concat()
    }

    /// Whether it is meant to be won. An adventure with no goal is a place to explore.
    pub fn has_goal(&self) -> bool {
        self.game.has_goal()
    }

    /// The same level under another name.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.header.name = Some(name.into());
        self
    }

    /// The same level with another stored solution.
    #[must_use]
    pub fn with_solution(mut self, moves: Vec<String>) -> Self {
        self.header.solution = Some(moves);
        self
    }

    /// The same level with another name, author, solution and recipe.
    #[must_use]
    pub fn with_header(self, header: Header) -> Self {
        Self { header, ..self }
    }

    /// The same level, as a reader made it from an editor's map, with that reader's warnings.
    #[must_use]
    pub fn with_basis(self, basis: Basis, warnings: Vec<String>) -> Self {
        Self { basis: Some(basis).filter(|basis| *basis != Basis::default()), notes: warnings, ..self }
    }

    /// What a verdict rests on, if the level was read from an editor's map.
    pub fn basis(&self) -> Option<&Basis> {
        self.basis.as_ref()
    }

    /// The level's game.
    pub fn kind(&self) -> &'static GameKind {
        self.game.kind()
    }

    /// Its name, author, solution and recipe together.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The level as editors see it. For a game that has no drafts, that is its ground alone.
    pub fn draft(&self) -> Draft {
        self.game.draft().unwrap_or_else(|| Draft::new(Arc::unwrap_or_clone(self.scene().ground)))
    }

    /// The whole level at its start, with nothing hidden.
    pub fn scene(&self) -> Scene {
        self.game.scene(&*self.game.start())
    }

    /// A move in the player's terms.
    pub fn move_label(&self, word: &str) -> String {
        self.game.parse(word).map_or_else(|| word.to_owned(), |action| self.game.label(action))
    }

    /// Whether solving this level keeps all threads busy by itself.
    pub fn solver_uses_all_cores(&self) -> bool {
        self.game.uses_all_cores()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("game", &self.game()).field("header", &self.header).finish_non_exhaustive()
    }
}
