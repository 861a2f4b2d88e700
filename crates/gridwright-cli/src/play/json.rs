//! Play for programs: a line in, and one JSON object out.

use gridwright::game::Reply;
use gridwright::{Budget, Control, Result, Session};
use gridwright_formats::report;
use serde_json::{Value, json};

use super::input::Input;
use super::playlist::Playlist;
use crate::{flags, output};

pub(crate) fn play(mut playlist: Playlist) -> Result<()> {
    // A program must be able to tell when its own files are done, so no fresh levels follow a list.
    let is_endless = !playlist.has_next_ready();
    let mut start = playlist.advance(&Control::new())?;
    let (mut session, mut input) = (start.clone(), Input::new(std::io::stdin().lock()));
    output::json(&report::position(session.history(), &Ok(Vec::new()), true));
    while let Some(line) = input.next_line()? {
        let (command, mut is_start, mut more) = (line.to_lowercase(), false, Vec::new());
        let done = |done: bool| if done { Ok(Vec::new()) } else { Err(format!("there is nothing to {command}")) };
        let result = match command.split_once(' ').unwrap_or((&command, "")) {
            ("quit", "") => break,
            ("undo", "") => done(session.undo()),
            ("redo", "") => done(session.redo()),
            // Not a restart, so that a million episodes take no more memory than one.
            ("reset", "") => {
                (session, is_start) = (start.clone(), true);
                Ok(Vec::new())
            }
            ("next", "") if !is_endless && !playlist.has_next_ready() => Err("this is the last level".to_owned()),
            ("next", "") => playlist.advance(&Control::new()).map_err(message).map(|next| {
                more.extend([("level", json!(next.level().name())), ("recipe", json!(next.level().recipe()))]);
                (session, start, is_start) = (next.clone(), next, true);
                Vec::new()
            }),
            ("hint", seconds) => hint(&session, seconds).map(|hint| {
                more.push(("hint", hint));
                Vec::new()
            }),
            _ => {
                let word = if let Some(Reply::Move(word)) = session.history().interpret(&line) { word } else { line };
                session.play(&word).map_err(|error| error.to_string())
            }
        };
        let mut reply = report::position(session.history(), &result, is_start);
        more.into_iter().for_each(|(key, value)| reply[key] = value);
        output::json(&reply);
    }
    Ok(())
}

fn hint(session: &Session, seconds: &str) -> Result<Value, String> {
    let mut budget = Budget::default();
    if !seconds.is_empty() {
        budget.time = Some(flags::seconds(seconds).map_err(|why| format!("after `hint`, {why}, not `{seconds}`"))?);
    }
    session.history().oracle(&budget, &Control::new()).map(|report| report::oracle(&report)).map_err(message)
}

fn message(error: gridwright::Error) -> String {
    report::with_flags(&error.to_string())
}
