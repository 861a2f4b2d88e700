//! The facts about a game that do not depend on a level.

use super::Look;

/// The facts about a game that do not depend on a level.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct About {
    /// The name in files and commands.
    pub name: &'static str,
    /// One line, with no full stop.
    pub summary: &'static str,
    /// The rules for a new player, a short paragraph a string.
    pub rules: &'static [&'static str],
    /// The move words, for help and messages. If it is empty, a message lists them all.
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
    /// Whether a wrong move may rightly cost the level, so that `sound` means only that it can be won.
    pub allows_softlocks: bool,
}

impl About {
    /// A game that is steered in four directions over a field, and in which a soft-lock is a fault.
    ///
    /// Set the other fields in the constant's block: `let mut about = About::new(..); about.look = Look::Cave; about`.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            rules: &[],
            moves: "",
            controls: Controls::Steered { diagonals: false, pass: None },
            look: Look::Field,
            trail: Trail::Unmarked,
            has_bare_maps: false,
            pack: &[],
            allows_softlocks: false,
        }
    }
}

/// How the player gives moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Controls {
    /// By direction keys. Other moves are offered as a list, and `pass` is the move for the space bar.
    Steered { diagonals: bool, pass: Option<&'static str> },
    /// By typed commands.
    Typed,
}

/// What play shows of where the player has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trail {
    /// Nothing.
    Unmarked,
    /// The cells visited are marked.
    Marked,
    /// Only the cells visited are shown.
    Revealing,
}
