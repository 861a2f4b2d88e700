//! Levels of every game.

use std::time::Duration;

use gridwright::GameKind;
use gridwright::games::registry;
use gridwright::{Budget, Level};
use serde_json::Value;

/// Long enough that a busy machine changes no verdict.
pub(crate) fn ample() -> Budget {
    Budget::default().with_time(Duration::from_secs(600))
}

/// The small levels of a game whose answers were found by exhaustive search in a separate model of the rules.
pub(crate) fn cases(kind: &GameKind) -> Vec<Value> {
    let path = format!("{}/tests/cases/{}.jsonl", env!("CARGO_MANIFEST_DIR"), kind.about.name);
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The text of every built-in level, and of the first cases of each game.
pub(crate) fn texts() -> Vec<String> {
    let of_game = |kind: &GameKind| {
        let cases = cases(kind).into_iter().take(12).map(|case| case["level"].as_str().unwrap().to_owned());
        kind.about.pack.iter().map(|&text| text.to_owned()).chain(cases).collect::<Vec<_>>()
    };
    registry().iter().flat_map(of_game).collect()
}

pub(crate) fn level(text: &str) -> Level {
    Level::from_toml(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}
