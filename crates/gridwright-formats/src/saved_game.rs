//! A game in progress as a file: the level and its moves.
//!
//! No state is stored. Opening a save plays its moves again, so it can hold no position that the rules cannot reach,
//! and everything can still be undone. The level is the text of a level file, which carries its own version.

use gridwright_core::error::{Error, Problems, Result};
use gridwright_core::game::Registry;
use gridwright_core::level::{Document, Header, read_toml};
use gridwright_core::text::{Fields, Table, check_toml_size, parse_toml, tidy, to_toml};
use gridwright_core::{Level, Session};

/// The version that is written, and the newest that is read.
const VERSION: i64 = 1;
/// The most moves and restarts in one save.
const MAX_SAVED_MOVES: usize = 10_000_000;

/// Reads the text of a saved game of one of these games. Every move in it can still be undone.
pub fn parse_saved_game(text: &str, games: &Registry) -> Result<Session> {
    let text = tidy(text);
    parse_toml(&text).and_then(|table| read(&table, games)).map_err(|error| error.locate(&text))
}

fn read(table: &Table, games: &Registry) -> Result<Session> {
    let problems = Problems::default();
    let file = Fields::new(table, Some(0), &problems);
    if let Some(field) = file.require("save")
        && let Some(version) = field.integer(1..=i64::MAX).filter(|&version| version > VERSION)
    {
        let message =
            format!("this save has version {version}, and this Gridwright reads up to {VERSION}: upgrade to open it");
        return Err(Error::input_at(field.origin(), message));
    }
    let [level, moves] = ["level", "moves"].map(|key| Some(file.require(key)?.text()?.to_owned()));
    file.finish();
    let (level, moves) = problems.finish(level.zip(moves))?;
    // The level's own lines and columns would mislead: they are not this file's.
    let level =
        read_toml(&level, games).map_err(|error| Error::input(error.problems()[0].message()).within("its level"))?;
    check_length(moves.split_whitespace().count())?;
    let mut session = Session::new(level);
    session.resume(&Vec::from_iter(moves.split_whitespace())).map(|()| session)
}

/// The text of a saved game: the level, and every move and restart that has not been undone.
/// It fails if the level cannot be written as a file.
pub fn saved_game_text(session: &Session) -> Result<String> {
    let history = session.history();
    check_length(history.log().count())?;
    let (level, moves) = (history.level().to_toml()?, Vec::from_iter(history.log()).join(" "));
    let text = to_toml(&Table::new().with("save", VERSION).with("level", level.as_str()).with("moves", moves.as_str()));
    check_toml_size(&text).map(|()| text)
}

/// A name for what a level is, such as `words-0123456789abcdef`. Renaming or solving the level does not change it.
pub fn level_id(level: &Level) -> Result<String> {
    Ok(format!("{}-{:016x}", level.game(), stable_hash(&bare_text(level)?)))
}

/// FNV-1a, for names that are stored: the standard library's hashes may change between releases.
pub fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The text that a [`level_id`] is a hash of: the level's file, with no name, author, solution or recipe.
pub fn bare_text(level: &Level) -> Result<String> {
    let mut document = Document::of(level)?;
    document.header = Header::default();
    Ok(document.to_toml())
}

fn check_length(moves: usize) -> Result<()> {
    if moves > MAX_SAVED_MOVES {
        return Err(Error::input(format!("a save holds at most {MAX_SAVED_MOVES} moves, not {moves}")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwright_games::registry;

    fn parse_saved_game(text: &str) -> Result<Session> {
        super::parse_saved_game(text, &registry())
    }

    const VERSION_1: &str = include_str!("../../gridwright/tests/fixtures/saves/version-1.toml");

    #[test]
    fn a_save_of_version_1_opens_with_all_its_undos() {
        let mut game = parse_saved_game(VERSION_1).unwrap();
        assert_eq!((game.level().game(), game.level().name()), ("dungeon", Some("The ledge")));
        assert_eq!(Vec::from_iter(game.history().moves()), ["e", "e"]);
        assert!(game.undo() && game.undo() && game.undo());
        assert_eq!(Vec::from_iter(game.history().moves()), ["e", "s", "s"]);
    }

    #[test]
    fn every_built_in_level_comes_back_with_its_moves() {
        for text in registry().iter().flat_map(|kind| kind.about.pack) {
            let level = read_toml(text, &registry()).unwrap();
            let mut game = Session::new(level.clone());
            game.resume(level.solution().unwrap()).unwrap();
            game.restart();
            game.play(&level.solution().unwrap()[0]).unwrap();
            let opened = parse_saved_game(&saved_game_text(&game).unwrap()).unwrap();
            assert!(opened.history().log().eq(game.history().log()));
            assert_eq!(opened.level().to_toml(), level.to_toml());
        }
    }

    #[test]
    fn a_save_that_was_cut_short_never_opens() {
        for length in 0..VERSION_1.trim_end().len() {
            assert!(parse_saved_game(&VERSION_1[..length]).is_err(), "{length}");
        }
    }

    #[test]
    fn damage_is_named() {
        for (old, new, cause) in [
            ("save = 1", "save = 2", "upgrade to open it"),
            ("restart e e", "restart n", "move 5 of 5: `n` is impossible"),
            ("#@.a", "#?.a", "its level: "),
            ("moves =", "mooves =", "`moves`"),
        ] {
            let error = parse_saved_game(&VERSION_1.replace(old, new)).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
