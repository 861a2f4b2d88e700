//! What a typed line asks for. The words for undo, hints and the like are the same in every game; the rest is the
//! game's to interpret.

use super::{Note, Session, Tone};
use crate::game::{Controls, Reply};
use crate::grid::Direction;
use crate::level::split_moves;

/// What a player can ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Command {
    /// Move words, to be played until one is refused.
    Play(Vec<String>),
    /// Paragraphs to show.
    Say(Vec<String>),
    Look,
    Jump(Jump),
    Hint,
    Solve,
    Next,
    Resume,
    Menu,
    Help,
    Quit,
    Unknown,
}

impl Command {
    /// Reads a line. It may answer a question that the game has asked.
    pub fn parse(line: &str, session: &mut Session) -> Self {
        let line = line.trim();
        match line.to_lowercase().as_str() {
            "undo" | "u" => Self::Jump(Jump::Undo),
            "redo" => Self::Jump(Jump::Redo),
            "restart" | "reset" | "r" => Self::Jump(Jump::Restart),
            "hint" | "h" => Self::Hint,
            "solve" => Self::Solve,
            "next" => Self::Next,
            "resume" => Self::Resume,
            "menu" => Self::Menu,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            "map" => Self::Look,
            word => match session.interpret(line) {
                Some(Reply::Move(word)) => Self::Play(vec![word]),
                Some(Reply::Say(paragraphs)) => Self::Say(paragraphs),
                Some(Reply::Ask { question, .. }) => Self::Say(vec![question]),
                _ if word == "look" || word == "l" => Self::Look,
                _ => several_moves(line, session).map_or(Self::Unknown, Self::Play),
            },
        }
    }
}

fn several_moves(line: &str, session: &Session) -> Option<Vec<String>> {
    let as_move = |word: &String| match session.history().interpret(word)? {
        Reply::Move(word) => Some(word),
        _ => None,
    };
    split_moves(line).iter().map(as_move).collect::<Option<Vec<_>>>().filter(|moves| !moves.is_empty())
}

/// Whether the game is played by typing, and not by direction keys.
pub fn is_typed(session: &Session) -> bool {
    session.level().kind().about.controls == Controls::Typed
}

/// The move that lets a turn pass, in a steered game that has one.
pub fn pass_move(session: &Session) -> Option<&'static str> {
    if let Controls::Steered { pass, .. } = session.level().kind().about.controls { pass } else { None }
}

/// The possible moves of a steered game that have no key of their own.
pub fn listed_moves(session: &Session) -> Vec<String> {
    let mut moves = if is_typed(session) { Vec::new() } else { session.history().possible_moves() };
    moves.retain(|word| Direction::parse(word).is_none() && Some(word.as_str()) != pass_move(session));
    moves
}

/// A change of position that is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Jump {
    Undo,
    Redo,
    Restart,
}

impl Jump {
    /// Makes the jump. The note is a refusal if there is nowhere to go.
    pub fn apply(self, session: &mut Session) -> Note {
        let last_move = |session: &Session| {
            session.history().moves().last().map_or("the restart".to_owned(), |word| session.level().move_label(word))
        };
        let undone = last_move(session);
        match self {
            Self::Undo if session.undo() => Tone::Aside.note(format!("Undone: {undone}.")),
            Self::Redo if session.redo() => Tone::Aside.note(format!("Redone: {}.", last_move(session))),
            Self::Restart if session.restart() => Tone::Aside.note("Restarted. An undo takes that back."),
            Self::Undo => Tone::Refusal.note("There is nothing to undo."),
            Self::Redo => Tone::Refusal.note("There is nothing to redo."),
            Self::Restart => Tone::Refusal.note("You are at the start already."),
        }
    }
}
