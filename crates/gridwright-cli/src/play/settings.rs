//! What the full screen and the line-by-line game share: the list of commands, and the solver's budgets.

use std::time::Duration;

use gridwright::Budget;

/// The commands of every typed game and what they do, for help.
pub(super) const COMMANDS: [(&str, &str); 8] = [
    ("undo, redo", "take a move back, or make it again"),
    ("restart", "go back to the start; this can be undone too"),
    ("hint", "show the next move of a way to win"),
    ("solve", "let the solver play the rest"),
    ("next", "go on to the next level"),
    ("menu", "choose another level"),
    ("help", "show this"),
    ("quit", "keep the game and leave"),
];

/// For a search that the player has asked for, or for par after a win.
pub(super) fn solver_budget() -> Budget {
    Budget::default().with_time(Duration::from_secs(10)).with_memory(1024 << 20)
}

/// For par at the start of a level, unless it is proved.
pub(super) fn quick_budget() -> Budget {
    Budget::default().with_time(Duration::from_secs(2)).with_memory(48 << 20)
}
