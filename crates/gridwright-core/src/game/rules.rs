//! The pure step that every game is.

use std::fmt::Debug;
use std::hash::Hash;

use super::Events;

/// Whether a game is still on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Moves can still be made.
    Playing,
    /// The game has been won.
    Won,
    /// The game has been lost.
    Lost,
}

impl Status {
    /// `playing`, `won` or `lost`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// The rules of a game, on one level. The level is fixed, and all that changes is in the state.
///
/// This is the typed simulator, for programs that need speed. A state belongs to the level that started it.
pub trait Rules: Send + Sync + 'static {
    /// All that moves can change. Equal states have the same futures.
    type State: Clone + Eq + Hash + Send + Sync + 'static;
    /// One move.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// The state before the first move.
    fn start(&self) -> Self::State;

    /// Whether the game is on, won or lost.
    fn status(&self, state: &Self::State) -> Status;

    /// Plays a move, and tells `events` what happened; pass [`Silent`](crate::Silent) to skip that at no cost.
    ///
    /// An impossible move, and any move after the end, gives `false` and changes nothing. Its one event,
    /// if it has one, says why.
    fn step(&self, state: &mut Self::State, mv: Self::Move, events: &mut impl Events) -> bool;

    /// Adds to `moves` exactly those for which [`step`](Rules::step) would give `true`.
    fn possible_moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>);

    /// The word for a move, as level files and the command line spell it.
    fn move_word(&self, mv: Self::Move) -> String;

    /// Reads a move's word, in any letter case.
    fn parse_move(&self, word: &str) -> Option<Self::Move>;
}
