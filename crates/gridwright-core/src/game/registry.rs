//! The games that a program knows by name.

use super::{Game, GameKind};
use crate::error::{Error, Result, either};

/// The games that files and recipes may name.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    kinds: Vec<&'static GameKind>,
}

impl Registry {
    /// A registry with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same with one more game, which replaces any of its name.
    #[must_use]
    pub fn with<G: Game>(mut self) -> Self {
        let kind = GameKind::of::<G>();
        match self.kinds.iter_mut().find(|known| **known == kind) {
            Some(known) => *known = kind,
            None => self.kinds.push(kind),
        }
        self
    }

    /// Every game, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &'static GameKind> + use<> {
        self.kinds.clone().into_iter()
    }

    /// The game with this name, in any letter case.
    pub fn get(&self, name: &str) -> Result<&'static GameKind> {
        self.iter().find(|kind| kind.about.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            Error::input(format!("unknown game `{name}`; expected {}", either(self.iter().map(|kind| kind.about.name))))
        })
    }

    pub(crate) fn of_one(kind: &'static GameKind) -> Self {
        Self { kinds: vec![kind] }
    }
}
