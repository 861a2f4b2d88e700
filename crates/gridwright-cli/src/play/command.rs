//! What a typed line asks for. The words for undo, hints and the like are the same in every game; the rest is the
//! game's to interpret.

use gridwright::game::Reply;
use gridwright_core::History;
use gridwright_core::level::split_moves;

/// What a player can ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// Move words, to be played until one is refused.
    Play(Vec<String>),
    /// Paragraphs to show.
    Say(Vec<String>),
    Look,
    Undo,
    Redo,
    Restart,
    Hint,
    Solve,
    Next,
    Resume,
    Menu,
    Help,
    Quit,
    Unknown,
}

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

/// Reads lines one after another, remembering a question that the game has asked.
#[derive(Default)]
pub(super) struct Listener {
    asked_after: Option<String>,
}

impl Listener {
    pub(super) fn hear(&mut self, line: &str, history: &History) -> Command {
        let (line, asked_after) = (line.trim(), self.asked_after.take());
        let word = line.to_lowercase();
        let common = match word.as_str() {
            "undo" | "u" => Command::Undo,
            "redo" => Command::Redo,
            "restart" | "reset" | "r" => Command::Restart,
            "hint" | "h" => Command::Hint,
            "solve" => Command::Solve,
            "next" => Command::Next,
            "resume" => Command::Resume,
            "menu" => Command::Menu,
            "help" | "?" => Command::Help,
            "quit" | "exit" | "q" => Command::Quit,
            "map" => Command::Look,
            _ => Command::Unknown,
        };
        if common != Command::Unknown {
            return common;
        }
        match history.interpret(line).or_else(|| history.interpret(&format!("{} {line}", asked_after?))) {
            Some(Reply::Move(word)) => Command::Play(vec![word]),
            Some(Reply::Say(paragraphs)) => Command::Say(paragraphs),
            Some(Reply::Ask { question, prefix }) => {
                self.asked_after = Some(prefix);
                Command::Say(vec![question])
            }
            None if word == "look" || word == "l" => Command::Look,
            None => several_moves(line, history).map_or(Command::Unknown, Command::Play),
        }
    }
}

fn several_moves(line: &str, history: &History) -> Option<Vec<String>> {
    let as_move = |word: &String| match history.interpret(word)? {
        Reply::Move(word) => Some(word),
        _ => None,
    };
    split_moves(line).iter().map(as_move).collect::<Option<Vec<_>>>().filter(|moves| !moves.is_empty())
}
