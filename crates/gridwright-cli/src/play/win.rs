//! How well a game was won, and how that compares with the best.

use std::cmp::Reverse;
use std::fmt;

use gridwright_core::History;
use gridwright_core::error::plural;

/// The result of a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub(super) moves: usize,
    pub(super) score: Option<u64>,
}

impl Win {
    pub(super) fn of(history: &History) -> Self {
        Self { moves: history.moves().len(), score: history.score() }
    }

    pub(super) fn beats(self, other: Self) -> bool {
        (self.score, Reverse(self.moves)) > (other.score, Reverse(other.moves))
    }

    /// "You won in 15 moves."
    pub(super) fn announcement(self) -> String {
        format!("You won {} {self}.", if self.score.is_some() { "with" } else { "in" })
    }

    /// "The best possible is 13 moves." It says "possible" only of a best that is proved.
    pub(super) fn against(self, best: Self, proved: bool) -> String {
        let rank = if proved { "the best possible" } else { "the best known" };
        if self == best {
            format!("That is {rank}.")
        } else if self.beats(best) {
            format!("That beats the best known, {best}.")
        } else {
            format!("T{} is {best}.", &rank[1..])
        }
    }
}

impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(score) = self.score {
            write!(f, "a score of {score} in ")?;
        }
        f.write_str(&plural(self.moves, "move"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_set_against_the_best_and_no_more_is_claimed_than_was_proved() {
        let win = |moves, score| Win { moves, score };
        assert_eq!(win(13, None).against(win(13, None), true), "That is the best possible.");
        assert_eq!(win(15, None).against(win(13, None), false), "The best known is 13 moves.");
        assert_eq!(win(9, None).against(win(13, None), false), "That beats the best known, 13 moves.");
        assert_eq!(win(1, Some(0)).against(win(7, Some(9)), true), "The best possible is a score of 9 in 7 moves.");
    }
}
