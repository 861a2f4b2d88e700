//! What a verdict on a drawn map rests on.

use std::fmt;

use crate::error::printable;

const MAX_NAMES: usize = 12;
const MAX_NAME_BYTES: usize = 40;

/// How an editor's map was read as a level. A verdict is about the level that this describes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Basis {
    /// The layers that were read as walls.
    pub wall_layers: Vec<String>,
    /// The layers that were not. A layer of objects is listed only if one of them was left out.
    pub other_layers: Vec<String>,
    /// The classes or names of the objects and tiles that were left out.
    pub left_out: Vec<String>,
    /// What was guessed, as sentences.
    pub guessed: Vec<String>,
}

/// Sentences to follow a verdict. They are safe to send to a terminal.
impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [("Walls", &self.wall_layers), ("Not walls", &self.other_layers), ("Left out", &self.left_out)];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let sentences = lists.map(|(what, names)| format!("{what}: {}.", name_list(names)));
        f.write_str(&printable(&Vec::from_iter(sentences.chain(self.guessed.iter().cloned())).join(" ")))
    }
}

/// Names from a user's file, quoted and cut to a readable length.
pub fn name_list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut names = names.into_iter();
    let quoted = |name: &String| format!("`{}`", &name[..name.floor_char_boundary(MAX_NAME_BYTES)]);
    let mut shown = Vec::from_iter(names.by_ref().take(MAX_NAMES).map(quoted));
    shown.extend(Some(names.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
    printable(&shown.join(", "))
}
