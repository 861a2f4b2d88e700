//! A game's file and draft, which give it level files, editors' files and brushes.

use super::{Brush, Draft, Forms, Game, Sprite, Thing};
use crate::error::{Problems, Result};
use crate::text::{Fields, Table};

/// A game whose levels can be stored and edited.
///
/// A file is read as text → [`Draft`] → level, and written the other way, so editors and files share every check.
pub trait Edit: Game {
    /// The keys that an editor can offer in forms.
    const FORMS: Forms = Forms::NONE;

    /// Reads the game's own keys as far as a draft needs; an unfinished level is no problem here.
    fn read_draft(file: &Fields) -> Option<Draft>;

    /// The game's own keys, for any draft that `read_draft` or a brush can give.
    fn write_draft(draft: &Draft) -> Table;

    /// Checks a draft, which may come from an editor's file and hold anything. Adds every problem found.
    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self>;

    /// The draft that gives this level.
    fn draft(&self) -> Draft;

    /// What an editor can paint on this draft, besides its ground.
    fn palette(draft: &Draft) -> Vec<Brush>;

    /// How a thing of a draft looks, whatever its kind and properties.
    fn sprite(thing: &Thing) -> Sprite;

    /// Fails for a level that holds something which exists only in a running program.
    fn storable(&self) -> Result<()> {
        Ok(())
    }

    /// The levels in a file of another program, if `text` is one. Errors carry origins in `text`.
    fn import(_text: &str) -> Option<Result<Vec<Imported<Self>>>> {
        None
    }
}

/// One level of another program's file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Imported<G> {
    /// Its id, in a file that can hold several.
    pub id: Option<String>,
    /// Its name.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// The words of its recorded solution.
    pub solution: Option<Vec<String>>,
    /// The level, or why it cannot be read.
    pub level: Result<G>,
}

impl<G> Imported<G> {
    /// A level of which nothing else is known.
    pub fn new(level: Result<G>) -> Self {
        Self { id: None, name: None, author: None, solution: None, level }
    }
}
