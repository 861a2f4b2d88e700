//! A pack of levels as one web page: the player that `web/build` makes, with the levels put in as data.

use std::collections::HashMap;
use std::time::Duration;

use gridwright_core::level::{Header, SolveVerdict};
use gridwright_core::{Aim, Budget, Control, Error, Level, Result};
use serde_json::json;

use crate::saved_game::level_id;

/// Where the pack goes in the player. It names the release, since an older player may lack a level's rules.
const SLOT: &str = concat!("<!--pack for gridwright ", env!("CARGO_PKG_VERSION"), "-->");
/// How long the solver looks for the par of a level that has none.
const PAR_TIME: Duration = Duration::from_secs(2);
/// How long it tries to prove that a stored solution is the best.
const PROOF_TIME: Duration = Duration::from_millis(500);

/// A level whose stored solution is its par.
#[derive(Clone)]
pub struct PageLevel {
    /// The level.
    pub level: Level,
    is_par_proved: bool,
}

/// A player that is known to be of this release.
pub struct Player<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Player<'a> {
    /// Takes the text of `player.html`.
    pub fn new(html: &'a str) -> Result<Self> {
        let wrong = || Error::input(concat!("this is not the web player of Gridwright ", env!("CARGO_PKG_VERSION")));
        html.split_once(SLOT).map(|(before, after)| Self { before, after }).ok_or_else(wrong)
    }

    /// The page's text.
    pub fn page(&self, title: &str, has_hints: bool, levels: &[PageLevel]) -> Result<String> {
        let (mut entries, mut copies) = (Vec::new(), HashMap::new());
        for PageLevel { level, is_par_proved } in levels {
            // Progress is kept under the id, which two copies of a level must not share.
            let id = level_id(level)?;
            let copy = copies.entry(id.clone()).and_modify(|copy| *copy += 1).or_insert(1);
            let par = level.stored_report().and_then(Result::ok);
            entries.push(json!({
                "id": format!("{id}-{copy}"), "name": level.name(), "author": level.author(), "game": level.game(),
                "par": par.map(|par| json!({ "moves": par.moves.len(), "score": par.score })),
                "isParProved": is_par_proved, "toml": level.to_toml()?,
            }));
        }
        // With no `<` in it, nothing in the data can end its element or start a comment.
        let data = json!({ "title": title, "hints": has_hints, "levels": entries }).to_string().replace('<', "\\u003c");
        let (Self { before, after }, title) = (self, title.replace('&', "&amp;").replace('<', "&lt;"));
        Ok(format!(
            "{before}<title>{title}</title>\n<script type=\"application/json\" id=\"pack\">{data}</script>{after}"
        ))
    }
}

/// The level with a stored solution that wins, if it has one or one is soon found; and what the designer should know.
pub fn with_par(level: Level, control: &Control) -> (PageLevel, Option<String>) {
    let stored = level.stored_report();
    let time = if matches!(stored, Some(Ok(_))) { PROOF_TIME } else { PAR_TIME };
    let found = level.solve(Aim::Best, &Budget::default().with_time(time).with_memory(256 << 20), control);
    if let Some(Ok(stored)) = stored {
        return (PageLevel { level, is_par_proved: found.optimal && !found.beats(&stored) }, None);
    }
    let warning = match found.verdict {
        SolveVerdict::Solved => stored.map(|_| "The stored solution does not win, so par is the solver's."),
        _ if !level.has_goal() => None,
        SolveVerdict::Unsolvable => Some("It is proved that this level cannot be won."),
        _ => Some("No solution was found in time, so this level has no par; `solve --write` stores one."),
    };
    let mut header = Header::clone(level.header());
    header.solution = (found.verdict == SolveVerdict::Solved).then_some(found.moves);
    (PageLevel { level: level.with_header(header), is_par_proved: found.optimal }, warning.map(str::to_owned))
}
