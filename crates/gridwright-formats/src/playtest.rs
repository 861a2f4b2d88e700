//! All that one person did in a web page's levels, as a file.
//!
//! Like a save, it holds the levels and the inputs but no results. Those come from playing the inputs again, so a file
//! cannot claim a win that the rules do not allow, and it still reads after the designer has changed a level.

use gridwright_core::error::{Error, Problems, Result};
use gridwright_core::game::Registry;
use gridwright_core::level::read_toml;
use gridwright_core::text::{Field, Fields, Node, Table, Value, check_toml_size, decode, parse_toml, tidy, to_toml};
use gridwright_core::{Level, Session, Status};

/// The version that is written, and the newest that is read.
const VERSION: i64 = 1;
/// The first key of the file, whose value is the version.
const KEY: &str = "playtest";
/// How much of a file [`is_playtest`] needs.
pub const OPENING_BYTES: usize = 1024;

/// One person's attempts.
#[derive(Clone, Debug)]
pub struct Playtest {
    /// The page's title.
    pub title: String,
    /// The name that the player gave, which may be empty.
    pub player: String,
    /// How many levels the page has.
    pub level_count: usize,
    /// The levels that were tried.
    pub levels: Vec<Tried>,
}

/// One level of a playtest.
#[derive(Clone, Debug)]
pub struct Tried {
    /// Its place in the page, from 1.
    pub number: usize,
    /// The level as it was played. Its stored solution is par.
    pub level: Level,
    /// Oldest first.
    pub attempts: Vec<Attempt>,
}

/// A game from its start until it was won or left.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The time spent on it.
    pub seconds: u32,
    /// Moves, and the words of [`Input`].
    pub inputs: Vec<String>,
}

/// One thing that a player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Input<'a> {
    Move(&'a str),
    Undo,
    Redo,
    Restart,
    /// It changes nothing.
    Hint,
}

impl<'a> Input<'a> {
    /// Any word but `undo`, `redo`, `restart` and `hint` is taken as a move.
    pub fn of(word: &'a str) -> Self {
        match word {
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "restart" => Self::Restart,
            "hint" => Self::Hint,
            _ => Self::Move(word),
        }
    }
}

/// Plays an attempt's inputs from the start. `watch` sees each with the position before it.
pub fn replay(level: &Level, inputs: &[String], mut watch: impl FnMut(Input, &Session)) -> Result<Session> {
    let mut session = Session::new(level.clone());
    for (number, word) in (1..).zip(inputs) {
        let input = Input::of(word);
        watch(input, &session);
        let done = |done: bool| done.then_some(()).ok_or_else(|| Error::input(format!("there is nothing to {word}")));
        let result = match input {
            _ if session.history().status() == Status::Won => {
                Err(Error::input(format!("`{word}` comes after the game has been won")))
            }
            Input::Move(word) => session.play(word).map(drop),
            Input::Undo => done(session.undo()),
            Input::Redo => done(session.redo()),
            Input::Restart => done(session.restart()),
            Input::Hint => Ok(()),
        };
        result.map_err(|error| error.within(format_args!("input {number} of {}", inputs.len())))?;
    }
    Ok(session)
}

/// Whether a file that starts with these bytes is meant as a playtest.
pub fn is_playtest(bytes: &[u8]) -> bool {
    // The opening may end in the middle of a character, but the key is ASCII in every encoding.
    let ascii = bytes.iter().take(OPENING_BYTES).copied().filter(|byte| (1..128).contains(byte));
    let opening = String::from_iter(ascii.map(char::from));
    let first = opening.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.and_then(|line| line.strip_prefix(KEY)).is_some_and(|rest| rest.trim_start().starts_with('='))
}

impl Playtest {
    /// Reads a file. Its inputs are checked only when they are [replayed](replay).
    pub fn parse(bytes: &[u8], games: &Registry) -> Result<Self> {
        let text = decode(bytes)?;
        let text = tidy(&text);
        parse_toml(&text).and_then(|table| read(&table, games)).map_err(|error| error.locate(&text))
    }

    /// The file's text. The levels are one list, so that a file that is cut short is never well formed.
    pub fn to_toml(&self) -> Result<String> {
        let list = |tables: Vec<Table>| Value::List(tables.into_iter().map(|it| Node::from(it.inline())).collect());
        let attempt = |Attempt { seconds, inputs }: &Attempt| {
            Table::new().with("seconds", i64::from(*seconds)).with("inputs", inputs.join(" ").as_str())
        };
        let tried = |Tried { number, level, attempts }: &Tried| {
            let table = Table::new().with("number", *number as i64);
            let table = table.with("attempts", list(attempts.iter().map(attempt).collect()));
            Ok(table.with("level", level.to_toml()?.as_str()))
        };
        let file = Table::new().with(KEY, VERSION).with("title", &*self.title).with("player", &*self.player);
        let levels = list(self.levels.iter().map(tried).collect::<Result<_>>()?);
        let text = to_toml(&file.with("level_count", self.level_count as i64).with("levels", levels));
        check_toml_size(&text).map(|()| text)
    }
}

fn read(table: &Table, games: &Registry) -> Result<Playtest> {
    let problems = Problems::default();
    let file = Fields::new(table, Some(0), &problems);
    if let Some(field) = file.require(KEY)
        && let Some(version) = field.integer(1..=i64::MAX).filter(|&version| version > VERSION)
    {
        let message = format!("this playtest has version {version}, and this Gridwright reads up to {VERSION}");
        return Err(Error::input_at(field.origin(), format!("{message}: upgrade to open it")));
    }
    let [title, player] = ["title", "player"].map(|key| Some(file.require(key)?.text()?.to_owned()));
    let count = file.require("level_count").and_then(|field| field.integer(1..=i32::MAX.into()));
    let levels = read_each(file.require("levels"), |entry| read_tried(entry, count.unwrap_or(i64::MAX), games));
    file.finish();
    let playtest = || Some(Playtest { title: title?, player: player?, level_count: count? as usize, levels: levels? });
    problems.finish(playtest())
}

/// Reads every table of a list, so that all their problems are found.
fn read_each<T>(list: Option<Field>, read: impl Fn(&Fields) -> Option<T>) -> Option<Vec<T>> {
    let read_table = |field: Field| {
        let table = field.table()?;
        let value = read(&table);
        table.finish();
        value
    };
    Vec::from_iter(list?.list()?.into_iter().map(read_table)).into_iter().collect()
}

fn read_tried(entry: &Fields, level_count: i64, games: &Registry) -> Option<Tried> {
    let number = entry.require("number").and_then(|field| field.integer(1..=level_count));
    let attempts = read_each(entry.require("attempts"), |attempt| {
        let seconds = attempt.require("seconds").and_then(|field| field.integer(0..=u32::MAX.into()));
        let inputs = attempt.require("inputs")?.text()?.split_whitespace().map(str::to_owned).collect();
        Some(Attempt { seconds: seconds? as u32, inputs })
    });
    let field = entry.require("level")?;
    // The level's own lines and columns would mislead: they are not this file's.
    let level = read_toml(field.text()?, games)
        .map_or_else(|error| field.reject(format!("its level: {}", error.problems()[0].message())), Some);
    Some(Tried { number: number? as usize, level: level?, attempts: attempts? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwright_games::registry;

    const VERSION_1: &str = include_str!("../../gridwright/tests/fixtures/playtests/version-1.toml");

    fn parse(text: &str) -> Result<Playtest> {
        Playtest::parse(text.as_bytes(), &registry())
    }

    #[test]
    fn a_playtest_comes_back_as_it_was_written() {
        let read = parse(&parse(VERSION_1).unwrap().to_toml().unwrap()).unwrap();
        assert_eq!((&*read.title, &*read.player, read.level_count), ("Ledges", "tester A", 3));
        let attempts = &read.levels[0].attempts;
        assert_eq!((attempts[0].seconds, attempts[0].inputs.len()), (75, 22));
        assert_eq!(read.levels[1].level.name(), Some("The hall"));
    }

    #[test]
    fn a_playtest_that_was_cut_short_never_opens() {
        for length in 0..VERSION_1.trim_end().len() {
            assert!(parse(&VERSION_1[..length]).is_err(), "{length}");
        }
    }

    #[test]
    fn damage_is_named() {
        for (old, new, cause) in [
            ("playtest = 1", "playtest = 2", "upgrade to open it"),
            ("#@.a", "#?.a", "its level: "),
            ("number = 2", "number = 4", "from 1 to 3"),
            ("seconds = 75", "secnds = 75", "did you mean `seconds`"),
        ] {
            let error = parse(&VERSION_1.replace(old, new)).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn inputs_that_the_rules_do_not_allow_are_refused() {
        let level = read_toml("game = 'dungeon'\nmap = '@.$'", &registry()).unwrap();
        for (inputs, cause) in [
            ("e undo undo", "input 3 of 3: there is nothing to undo"),
            ("hint w", "input 2 of 2: `w` is impossible"),
            ("e e undo", "`undo` comes after the game has been won"),
        ] {
            let inputs = Vec::from_iter(inputs.split(' ').map(str::to_owned));
            let error = replay(&level, &inputs, |_, _| {}).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
