//! For tests: the calls that need the registry of built-in games.

use gridwright_core::level::{Document, read_map, read_toml};
use gridwright_core::{Control, Level, Made, Recipe, Result};

use crate::registry;

pub(crate) fn from_toml(text: &str) -> Result<Level> {
    read_toml(text, &registry())
}

pub(crate) fn from_map(game: &str, map: &str) -> Result<Level> {
    read_map(registry().get(game)?, map)
}

pub(crate) fn document(text: &str) -> Result<Document> {
    Document::parse(text, &registry())
}

pub(crate) trait MakeBuiltIn {
    fn make(&self, control: &Control) -> Result<Made>;
}

impl MakeBuiltIn for Recipe {
    fn make(&self, control: &Control) -> Result<Made> {
        self.plan(&registry())?.make(control)
    }
}
