//! What every front end tells the player about hints, wins and refused moves. The wording may change.

use std::fmt;

use super::{Session, Win};
use crate::error::plural;
use crate::game::Status;
use crate::level::Hint;

/// Something to tell the player, in two parts. It displays as both.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// One sentence: "Hint: east."
    pub headline: String,
    /// More sentences, or nothing: "You can win in 4 more moves."
    pub detail: String,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.headline, self.detail).trim_end())
    }
}

/// "13 moves", or "a score of 9 in 7 moves".
impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(score) = self.score {
            write!(f, "a score of {score} in ")?;
        }
        f.write_str(&plural(self.moves, "move"))
    }
}

fn notice(headline: impl Into<String>, detail: impl Into<String>) -> Notice {
    Notice { headline: headline.into(), detail: detail.into() }
}

impl Session {
    /// A hint in the player's terms.
    pub fn describe(&self, hint: &Hint) -> Notice {
        const STUCK: &str = "The level can no longer be won from here.";
        match hint {
            Hint::Solution(solution) => {
                let Some(next) = solution.moves.first() else { return notice("You have won already.", "") };
                let score = solution.score.map(|score| format!(", with a score of {score}")).unwrap_or_default();
                let detail = format!("You can win in {}{score}.", plural(solution.moves.len(), "more move"));
                notice(format!("Hint: {}.", self.level().move_label(next)), detail)
            }
            Hint::Stuck { undos, fewest } => {
                let doubt = if *fewest { "" } else { "; fewer may do" };
                notice(STUCK, format!("Undo {} to mend that{doubt}.", plural(*undos, "move")))
            }
            Hint::DeadEnd => notice(STUCK, "The solver cannot tell whether it ever could be."),
            Hint::Unsolvable if !self.level().has_goal() => {
                notice("This is a place to explore.", "It has no goal, so go where you like.")
            }
            Hint::Unsolvable => notice("This level cannot be won, even from its start.", ""),
            Hint::Unknown => notice("The solver gave up.", "It cannot tell whether there is a win from here."),
            Hint::Failed(error) => notice("The solver failed.", error.to_string()),
        }
    }

    /// How the game has ended, if it has. A win is compared with par, which is "the best possible" only if proved.
    pub fn outcome(&self) -> Option<Notice> {
        let Some(win) = self.win() else {
            return (self.history.status() == Status::Lost).then(|| notice("You lost.", ""));
        };
        let rank = if self.is_par_proved() { "possible" } else { "known" };
        let comparison = match self.par() {
            None => String::new(),
            Some(par) if par == win => format!("That is the best {rank}."),
            Some(par) if win.beats(par) => format!("That beats the best known, {par}."),
            Some(par) => format!("The best {rank} is {par}."),
        };
        let verb = match win.score {
            None => "won in",
            Some(_) if self.is_short_of_par(win.score) => "finished with",
            Some(_) => "won with",
        };
        Some(notice(format!("You {verb} {win}."), comparison))
    }

    /// Par as a player should read it: "13 moves", or "13 moves, unproved" if a better solution may exist.
    pub fn par_text(&self) -> Option<String> {
        self.par().map(|par| format!("{par}{}", self.par_caveat()))
    }

    /// What must follow the numbers of [`par`](Session::par) wherever they are shown: nothing if it is proved.
    pub fn par_caveat(&self) -> &'static str {
        if self.is_par_proved() { "" } else { ", unproved" }
    }

    /// A warning if this move would end the game short of par's score. No stray key should play such a move.
    pub fn early_finish(&self, word: &str) -> Option<String> {
        self.history.score()?;
        let mut trial = self.history.clone();
        let score = trial.play(word).ok().and(trial.score())?;
        let of_par = self.par().and_then(|par| par.score).map(|par| format!("; par is {par}{}", self.par_caveat()));
        (trial.status() == Status::Won && self.is_short_of_par(Some(score)))
            .then(|| format!("`{word}` ends the game with a score of {score}{}.", of_par.unwrap_or_default()))
    }

    /// Whether a score is not known to be as high as par's.
    fn is_short_of_par(&self, score: Option<u64>) -> bool {
        self.par().is_none_or(|par| score < par.score)
    }

    /// Why [`play`](Session::play) has just refused this move, as a sentence for the player.
    pub fn explain_refusal(&self, word: &str) -> String {
        if self.history.status() != Status::Playing {
            return "The game is over; you can undo or restart.".to_owned();
        }
        let unexplained = || format!("That move is not possible: {}.", self.level().move_label(word));
        self.history.obstacle(word).map_or_else(unexplained, |event| event.text)
    }
}
