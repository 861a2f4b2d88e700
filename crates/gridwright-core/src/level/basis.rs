//! What a verdict on a drawn map rests on.

use std::fmt;

/// How an editor's map was read as a level. A verdict is about the level that this describes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Basis {
    /// The layers that were read as walls.
    pub wall_layers: Vec<String>,
    /// The layers that were not.
    pub other_layers: Vec<String>,
    /// The classes or names of the objects that were left out.
    pub left_out: Vec<String>,
    /// What was guessed, as sentences.
    pub guessed: Vec<String>,
}

/// Sentences to follow a verdict.
impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [("Walls", &self.wall_layers), ("Not walls", &self.other_layers), ("Left out", &self.left_out)];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let sentences = lists.map(|(what, names)| format!("{what}: `{}`.", names.join("`, `")));
        f.write_str(&Vec::from_iter(sentences.chain(self.guessed.iter().cloned())).join(" "))
    }
}
