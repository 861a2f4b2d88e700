//! The core's recipe, with the games that it may name.

use std::str::FromStr;

use crate::formats::{RecipeFiles, Source};
use crate::games::registry;
use crate::grid::Pos;
use crate::terrain::Terrain;
use crate::{Control, Error, Level, Registry, Result};

/// What to make. It mirrors `gridwright make`, and parses from the `recipe` of a level file.
///
/// The same recipe gives the same level on every machine, thread count and release.
#[derive(Clone, Debug)]
pub struct Recipe {
    recipe: gridwright_core::Recipe,
    games: Registry,
}

/// A level fresh from its maker: proved sound, with its solution and recipe stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// The level.
    pub level: Level,
    /// Whether its stored solution is proved best.
    pub optimal: bool,
    /// The cells of the caller's own terrain that the maker changed, in reading order.
    pub changed_cells: Vec<Pos>,
}

impl Recipe {
    /// The default level of a game, with seed 0. Names and values are checked by [`make`](Recipe::make).
    pub fn new(game: &str) -> Self {
        Self { recipe: gridwright_core::Recipe::new(game), games: registry() }
    }

    /// Looks for the game among these, in place of the built-in ones.
    #[must_use]
    pub fn games(self, games: Registry) -> Self {
        Self { games, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: i64) -> Self {
        Self { recipe: self.recipe.seed(seed), ..self }
    }

    /// Sets the size, in the terrain's own positions.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { recipe: self.recipe.size(width, height), ..self }
    }

    /// Picks a generator: `cave`, `halls`, `grow` or `field`, as the game allows. Or names a file, for
    /// [`read_files`](Recipe::read_files).
    #[must_use]
    pub fn terrain(self, name: &str) -> Self {
        Self { recipe: self.recipe.terrain(name), ..self }
    }

    /// Furnishes the caller's own terrain. `path` is only what the level's recipe calls it.
    #[must_use]
    pub fn own_terrain(self, terrain: Terrain, path: &str) -> Self {
        Self { recipe: self.recipe.own_terrain(terrain, path), ..self }
    }

    /// Sets an option of the game or the terrain by its flag's name, as in `option("small-keys", 1)`.
    #[must_use]
    pub fn option(self, name: &str, value: impl ToString) -> Self {
        Self { recipe: self.recipe.option(name, value), ..self }
    }

    /// Picks the edition of the maker. The default is the oldest that has all the options given.
    #[must_use]
    pub fn edition(self, edition: u32) -> Self {
        Self { recipe: self.recipe.edition(edition), ..self }
    }

    /// Reads from disk the terrain file and the folder of rooms that it names, as `gridwright make` does.
    pub fn read_files(self) -> Result<Self> {
        let recipe = RecipeFiles::default().read(self.recipe, &self.games, &|path| Source::open(path))?;
        Ok(Self { recipe, ..self })
    }

    /// Makes the level.
    pub fn make(&self, control: &Control) -> Result<Made> {
        let made = self.recipe.plan(&self.games)?.make(control)?;
        Ok(Made { level: made.level.into(), optimal: made.optimal, changed_cells: made.changed_cells })
    }
}

impl FromStr for Recipe {
    type Err = Error;

    /// Reads `make GAME --flag value ...`.
    fn from_str(text: &str) -> Result<Self> {
        Ok(Self { recipe: text.parse()?, games: registry() })
    }
}
