//! What an editor needs to know to offer forms for a game's things and levels.

use super::{Brush, Draft};

/// The keys that an editor can offer in forms. Start from [`Forms::NONE`] and set fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Forms {
    /// The kind of the things that have a form.
    pub kind: &'static str,
    /// Their properties, in the order in which they are written.
    pub thing: &'static [Key],
    /// The draft's own properties.
    pub level: &'static [Key],
    /// Brushes for usual things that a draft does not have yet.
    pub starters: fn(&Draft) -> Vec<Brush>,
    /// The name of the first floor, if a level can have more.
    pub first_floor: Option<&'static str>,
}

impl Forms {
    /// No forms, and one floor.
    pub const NONE: Self = Self { kind: "", thing: &[], level: &[], starters: |_| Vec::new(), first_floor: None };
}

/// One property in a form. Any of them may be left out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Key {
    /// Its name in a table.
    pub name: &'static str,
    /// What it holds.
    pub input: Input,
    /// A few words on what it means.
    pub help: &'static str,
}

impl Key {
    /// A key of this name.
    pub const fn new(name: &'static str, input: Input, help: &'static str) -> Self {
        Self { name, input, help }
    }
}

/// What a property holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// Any text.
    Text,
    /// One of these texts.
    Choice(&'static [&'static str]),
    /// A flag that is off if it is left out.
    Flag,
    /// A flag whose default depends on the other properties.
    OptionalFlag,
    /// A table with names of the author's own, each for a table of these whole numbers.
    Rows(&'static [&'static str]),
}
