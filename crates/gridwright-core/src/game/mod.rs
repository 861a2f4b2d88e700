//! What a game is, to everything that is written once for all of them.

mod about;
mod draft;
mod edit;
mod event;
mod extras;
mod form;
mod kind;
mod maker;
mod observe;
mod registry;
mod rewrite;
mod rules;
mod scene;
mod sprite;

pub use about::{About, Controls, Trail};
pub use draft::{Area, Brush, Draft, Floor, Placement, Thing};
pub use edit::{Edit, Imported};
pub use event::{Event, Events, Silent};
pub use extras::Extras;
pub(crate) use extras::Observer;
pub use form::{Forms, Input, Key};
pub use kind::GameKind;
pub(crate) use kind::{MIN_MOVES, Maker};
pub use maker::{Furnished, Make, Site, SiteSource, TerrainUse};
pub(crate) use observe::FeatureSink;
pub use observe::{Board, Features, Observe};
pub use registry::Registry;
pub use rewrite::{Idea, IdeaCheck, Ideas, IdleThings, Rewrite};
pub use rules::{Rules, Status};
pub use scene::{Look, MarkedLink, Piece, Route, Scene, StatusLine};
pub use sprite::{Anchor, Rgb, Sprite, Stroke};

use crate::grid::{Direction, Pos};

/// A game: its [`Rules`] and a way to draw itself. The type that implements it is one level.
///
/// That alone gives solving, the soft-lock check, play with hints, and pictures. [`EXTRAS`](Game::EXTRAS) adds the rest.
pub trait Game: Rules + Sized {
    /// The game's name, and other facts that do not depend on a level.
    const ABOUT: About;

    /// Which further traits the game implements.
    const EXTRAS: Extras<Self> = Extras::NONE;

    /// Every move that [`parse_move`](Rules::parse_move) can give on this level, once, and always in the same order.
    ///
    /// A move's place in the list is its number as an action. Put the moves that every level has first.
    fn all_moves(&self) -> Vec<Self::Move>;

    /// A state as something to look at. Share the ground between scenes if it is large.
    fn scene(&self, state: &Self::State) -> Scene;

    /// The index of the floor that the player is on, in a level whose [`Scene`] has several.
    fn floor(&self, _state: &Self::State) -> usize {
        0
    }

    /// Where the player is on that floor. By default it is read from the scene.
    fn focus(&self, state: &Self::State) -> Option<Pos> {
        self.scene(state).focus
    }

    /// Likely mistakes that still leave a valid level, as sentences.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether the level is meant to be won. One that is not is still `unsolvable`, but is not shown as a failure.
    fn has_goal(&self) -> bool {
        true
    }

    /// The score, in a game where a higher one beats a shorter solution.
    fn score(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The heap memory that one state owns, for a search's memory budget.
    fn state_heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// The position in prose, a paragraph a string, in a game that tells a story.
    fn story(&self, _state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// What divides the level into rooms, in a game that has them.
    #[doc(hidden)]
    fn landmarks(&self) -> Option<Vec<crate::rooms::Landmark>> {
        None
    }

    /// A move in the player's terms: "north", "use the rusty lever".
    fn move_label(&self, mv: Self::Move) -> String {
        let word = self.move_word(mv);
        Direction::parse(&word).map_or(word, |way| way.name().to_owned())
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
