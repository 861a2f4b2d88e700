//! A level of any game, and all that is written once over it: making, proving, playing and its file's text.

mod document;
mod hint;
mod history;
mod proof;
mod recipe;
mod replay;
pub(crate) mod trials;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub use document::{Document, Header};
pub use hint::Hint;
pub use history::History;
pub use proof::{CheckReport, CheckVerdict, Softlock, SolveReport, SolveVerdict};
pub use recipe::{Made, Recipe};
pub use replay::{Replay, split_moves};

use crate::game::{Draft, Game, Rules, Scene};
use crate::games::{AnyGame, GameKind, game_kind};
use crate::search::Solve;
use crate::{Result, games};

/// A checked level of any game, with its name, stored solution and recipe. Clones are cheap.
#[derive(Clone)]
pub struct Level {
    game: Arc<dyn AnyGame>,
    header: Header,
    /// What the reader of an editor's file passed over.
    notes: Vec<String>,
}

impl Level {
    /// For each game's `From` conversion.
    pub(crate) fn of<G: Game + Solve>(game: G) -> Self {
        Self::from_parts(Arc::new(game), Header::default())
    }

    pub(crate) fn from_parts(game: Arc<dyn games::AnyGame>, header: Header) -> Self {
        Self { game, header, notes: Vec::new() }
    }

    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// The game's name, such as `dungeon`.
    pub fn game(&self) -> &'static str {
        self.game.about().name
    }

    /// The level as its own game's type, if it is a level of that game.
    pub fn as_game<G: Rules>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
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
        [self.notes.clone(), self.game.load_warnings()].concat()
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
}

/// For front ends.
#[doc(hidden)]
impl Level {
    pub fn kind(&self) -> &'static GameKind {
        game_kind(self.game()).expect("every game is in the registry")
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn header_mut(&mut self) -> &mut Header {
        &mut self.header
    }

    pub fn draft(&self) -> Draft {
        self.game.to_draft()
    }

    /// The whole level at its start, with nothing hidden.
    pub fn scene(&self) -> Scene {
        self.game.scene_of(&*self.game.first_state())
    }

    /// A move in the player's terms.
    pub fn move_label(&self, word: &str) -> String {
        self.game.label(word).unwrap_or_else(|| word.to_owned())
    }

    /// Whether solving this level keeps all threads busy by itself.
    pub fn solver_uses_all_cores(&self) -> bool {
        self.game.uses_all_cores()
    }

    pub fn document(&self) -> Result<Document> {
        self.game.check_storable()?;
        Ok(Document { kind: self.kind(), header: self.header.clone(), draft: self.draft() })
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("game", &self.game()).field("header", &self.header).finish_non_exhaustive()
    }
}
