//! The facts about a game that do not depend on a level.

use super::Look;

/// The facts about a game that do not depend on a level.
#[derive(Debug)]
pub struct About {
    /// The name in files and commands.
    pub name: &'static str,
    /// One line, with no full stop.
    pub summary: &'static str,
    /// The rules for a new player, a short paragraph a string.
    pub rules: &'static [&'static str],
    /// The move words, for help and messages.
    pub moves: &'static str,
    /// How the player gives moves.
    pub controls: Controls,
    /// How the ground is drawn.
    pub look: Look,
    /// What play shows of where the player has been.
    pub trail: Trail,
    /// Whether the `map` key alone is a level.
    pub has_bare_maps: bool,
    /// The built-in levels, as level files with names and best solutions, easiest first.
    pub pack: &'static [&'static str],
}

/// How the player gives moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Controls {
    /// By direction keys. Other moves are offered as a list, and `pass` is the move for the space bar.
    Steered { diagonals: bool, pass: Option<&'static str> },
    /// By typed commands.
    Typed,
}

/// What play shows of where the player has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trail {
    /// Nothing.
    Unmarked,
    /// The cells visited are marked.
    Marked,
    /// Only the cells visited are shown.
    Revealing,
}
