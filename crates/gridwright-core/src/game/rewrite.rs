//! The designer's questions about a game whose rules the player rewrites.

use std::fmt;

use crate::Level;
use crate::error::Result;
use crate::grid::Pos;
use crate::search::Meter;

/// A set of rules made and broken with which a level can be won.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Idea {
    /// The rules that do not hold at the start, and come to.
    pub made: Vec<String>,
    /// The rules that hold at the start, and cease to.
    pub broken: Vec<String>,
    /// A win that makes and breaks these rules and no others.
    pub moves: Vec<String>,
    /// Whether it is proved that no such win is shorter.
    pub optimal: bool,
    /// Whether it is proved that no part of the set is enough for a win.
    pub minimal: bool,
}

/// "break WALL IS STOP, make FLAG IS WIN", as a level file states it, or "change no rule".
impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let broken = self.broken.iter().map(|rule| format!("break {rule}"));
        let parts = Vec::from_iter(broken.chain(self.made.iter().map(|rule| format!("make {rule}"))));
        if parts.is_empty() { f.write_str("change no rule") } else { f.write_str(&parts.join(", ")) }
    }
}

/// The result of [`Level::ideas`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ideas {
    /// The one with the shortest win comes first. None is part of another.
    pub list: Vec<Idea>,
    /// Whether it is proved that every win uses all of some idea in the list.
    pub complete: bool,
    /// The most states that one search stored.
    pub states: u64,
}

/// Whether a level needs the idea that its file states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdeaCheck {
    /// The idea, as in "break WALL IS STOP, make FLAG IS WIN".
    pub stated: String,
    /// Whether it is proved that every win uses every part of it.
    pub needed: bool,
    /// A win that does not, if one was found.
    pub way_round: Option<Vec<String>>,
    /// The parts that this win does without.
    pub skipped: Vec<String>,
}

/// The result of [`Level::idle_things`]. Each thing is given by its name and its cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdleThings {
    /// Those that are proved to make no difference.
    pub idle: Vec<(String, Pos)>,
    /// Those for which the budget ran out.
    pub undecided: Vec<(String, Pos)>,
}

/// A game in which moves make and break rules. Moves and rules cross this trait as text.
pub trait Rewrite {
    /// The same level, lost as soon as a rule of `forbid` holds or one of `keep` does not.
    fn limited(&self, forbid: &[String], keep: &[String]) -> Result<Level>;

    /// The different ideas that win.
    fn ideas(&self, meter: &Meter) -> Ideas;

    /// `None` if the level states no idea.
    fn check_idea(&self, meter: &Meter) -> Option<IdeaCheck>;

    /// The things that make no difference.
    fn idle_things(&self, meter: &Meter) -> IdleThings;
}
