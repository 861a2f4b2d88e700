//! What a solver can say besides its verdict.

use std::fmt;

use crate::grid::{BitGrid, Pos};

/// Why there is no win from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impasse {
    /// What is missing, as sentences.
    pub cause: String,
    /// For each floor, a set bit for each cell that the player can still get to.
    pub reached: Vec<BitGrid>,
    /// The floor and cell of each thing that `cause` names.
    pub marks: Vec<(usize, Pos)>,
}

impl Impasse {
    /// An impasse with these parts.
    pub fn new(cause: String, reached: Vec<BitGrid>, marks: Vec<(usize, Pos)>) -> Self {
        Self { cause, reached, marks }
    }
}

/// A thing that can never act, such as a key behind its own door.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unreached {
    /// What messages call it.
    pub name: String,
    /// The name of its floor, or of its own map in an editor's world.
    pub floor: String,
    /// Its cell there.
    pub at: Pos,
}

impl Unreached {
    /// A thing of this name, at this place.
    pub fn new(name: impl Into<String>, floor: impl Into<String>, at: Pos) -> Self {
        Self { name: name.into(), floor: floor.into(), at }
    }
}

/// "key at cellar [3, 4]". The first floor, `map`, is not named.
impl fmt::Display for Unreached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.floor {
            "map" => write!(f, "{} at {}", self.name, self.at),
            floor => write!(f, "{} at {floor} {}", self.name, self.at),
        }
    }
}
