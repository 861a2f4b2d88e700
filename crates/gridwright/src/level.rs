//! The core's level, with the built-in games at hand.

use std::fmt;
use std::ops::Deref;

use gridwright_core::level::{read_map, read_toml};

use crate::game::Game;
use crate::games::{self, registry};
use crate::{Aim, Budget, CheckReport, Control, RateReport, Registry, Replay, Result, Rules, SolveReport, base};

/// A checked level of any game, with its name, stored solution and recipe. Clones are cheap.
#[derive(Clone)]
pub struct Level(base::Level);

impl Level {
    /// A level of a built-in game or of your own.
    pub fn new(level: impl Game) -> Self {
        Self(level.into())
    }

    /// Reads the text of a level file. The error holds every problem found, each at its line.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::from_toml_with(text, &registry())
    }

    /// Reads the text of a level file of one of these games.
    pub fn from_toml_with(text: &str, games: &Registry) -> Result<Self> {
        read_toml(text, games).map(Self)
    }

    /// Reads a bare map of a built-in game: the text that a level file would have under `map`.
    pub fn from_map(game: &str, map: &str) -> Result<Self> {
        read_map(registry().get(game)?, map).map(Self)
    }

    /// The text of a level file. It fails for a game that has no files, for an adventure with items defined in Rust,
    /// and for a level so large that the file could not be read again.
    pub fn to_toml(&self) -> Result<String> {
        self.0.to_toml()
    }

    /// The game's name, such as `dungeon`.
    pub fn game(&self) -> &'static str {
        self.0.game()
    }

    /// The level as its own game's type, if it is a level of that game.
    pub fn as_game<G: Rules>(&self) -> Option<&G> {
        self.0.as_game()
    }

    /// The level's name.
    pub fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// Who made the level.
    pub fn author(&self) -> Option<&str> {
        self.0.author()
    }

    /// The stored solution's moves. Only [`check`](Level::check) says whether they still win.
    pub fn solution(&self) -> Option<&[String]> {
        self.0.solution()
    }

    /// The arguments that made the level, which [`Recipe`](crate::Recipe) parses.
    pub fn recipe(&self) -> Option<&str> {
        self.0.recipe()
    }

    /// Likely mistakes that still leave a valid level, as sentences.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    /// The same level under another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self(self.0.with_name(name))
    }

    /// The same level with another stored solution.
    #[must_use]
    pub fn with_solution(self, moves: Vec<String>) -> Self {
        Self(self.0.with_solution(moves))
    }

    /// Looks for a solution, or a proof that there is none. The stored solution plays no part.
    pub fn solve(&self, aim: Aim, budget: &Budget, control: &Control) -> SolveReport {
        self.0.solve(aim, budget, control)
    }

    /// Asks whether the level can be won, whether the player can get stuck, and whether its stored solution wins.
    pub fn check(&self, budget: &Budget, control: &Control) -> CheckReport {
        self.0.check(budget, control)
    }

    /// Says how hard the level is for a person. The work is bounded by counts, so it is the same on every machine.
    pub fn rate(&self, control: &Control) -> Result<RateReport> {
        self.0.rate(control)
    }

    /// Plays moves from the start. An unknown or impossible move, or one after the end, is an error that gives its
    /// position in the list.
    pub fn replay(&self, moves: &[impl AsRef<str>]) -> Result<Replay> {
        self.0.replay(moves)
    }
}

impl Deref for Level {
    type Target = base::Level;

    fn deref(&self) -> &base::Level {
        &self.0
    }
}

impl From<Level> for base::Level {
    fn from(level: Level) -> Self {
        level.0
    }
}

macro_rules! level_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Level {
            fn from(level: $source) -> Self {
                Self(level.into())
            }
        }
    )*};
}

level_from!(
    base::Level,
    games::adventure::Adventure,
    games::collect::Collect,
    games::dungeon::Dungeon,
    games::robots::Robots,
    games::words::Words
);

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
