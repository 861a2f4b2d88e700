//! What a game is, to everything that is written once for all of them.

mod about;
mod draft;
mod event;
mod maker;
mod rules;
mod scene;
mod sprite;

pub use about::{About, Controls, Trail};
pub use draft::{Brush, Draft, Placement, Thing};
pub use event::{Event, Events, Silent};
pub use maker::TerrainUse;
pub(crate) use maker::{Furnished, Make, Site, SiteSource};
pub(crate) use rules::Sealed;
pub use rules::{Rules, Status};
pub use scene::{Look, MarkedLink, Piece, Route, Scene, StatusLine};
pub use sprite::{Anchor, Rgb, Sprite, Stroke};

use crate::error::{Problems, Result};
use crate::grid::Pos;
use crate::text::{Fields, Table};

/// A game's forms: its file, its draft and its scene. The type that implements it is one checked level.
///
/// A file is read as text → [`Draft`] → level, and written the other way, so editors and files share every check.
pub(crate) trait Game: Rules + Sized {
    const ABOUT: About;

    /// Reads the game's own keys as far as a draft needs; an unfinished level is no problem here.
    fn read_draft(file: &Fields) -> Option<Draft>;

    /// The game's own keys, for any draft that `read_draft` or a brush can give.
    fn write_draft(draft: &Draft) -> Table;

    /// Checks a draft, which may come from an editor's file and hold anything. Adds every problem found.
    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self>;

    fn draft(&self) -> Draft;

    /// Fails for a level that holds something which exists only in a running program.
    fn storable(&self) -> Result<()> {
        Ok(())
    }

    /// The levels in a file of another program, if `text` is one. Errors carry origins in `text`.
    fn import(_text: &str) -> Option<Result<Vec<Imported<Self>>>> {
        None
    }

    /// What an editor can paint on this draft, besides its ground.
    fn palette(draft: &Draft) -> Vec<Brush>;

    /// How a thing of a draft looks, whatever its kind and properties.
    fn sprite(thing: &Thing) -> Sprite;

    /// Costs no more than the number of things: the ground is shared.
    fn scene(&self, state: &Self::State) -> Scene;

    /// Where the player is, in the scene's cells.
    fn focus(&self, state: &Self::State) -> Option<Pos>;

    /// Likely slips that still leave a valid level.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The score, in a game where a higher one beats a shorter solution.
    fn score(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The position in prose, a paragraph a string, in a game that tells a story.
    fn story(&self, _state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// A move in the player's terms: "north", "use the rusty lever".
    fn move_label(&self, mv: Self::Move) -> String {
        let word = self.move_word(mv);
        crate::grid::Direction::parse(&word).map_or(word, |way| way.name().to_owned())
    }

    /// What a typed line means, or `None` if the game does not know it.
    fn interpret(&self, _state: &Self::State, line: &str) -> Option<Reply> {
        self.parse_move(line.trim()).map(|mv| Reply::Move(self.move_word(mv)))
    }
}

/// What a typed line means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Play the move with this word.
    Move(String),
    /// Show these paragraphs; it is no move.
    Say(Vec<String>),
    /// Show the question. If the next line means nothing alone, try it again after `prefix` and a space.
    #[allow(missing_docs)]
    Ask { question: String, prefix: String },
}

/// One level of another program's file.
pub(crate) struct Imported<G> {
    /// Its id, in a file that can hold several.
    pub(crate) id: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    /// Move words.
    pub(crate) solution: Option<Vec<String>>,
    pub(crate) level: Result<G>,
}
