mod commands;
mod files;
mod library;
mod maker;
mod rules;
mod solver;
mod stories;

use crate::testing::from_toml;
use gridwright_core::{Budget, CheckVerdict, Control, History, Level};

/// A yard, a hall to its north, and a vault east of that, which the lever opens once the oil is out of the barrel.
const VAULT: &str = r#"game = "adventure"
start = "yard"
links = [["yard", "hall"]]

[rooms.yard]
at = [0, 0]
name = "Yard"
text = "Weeds, and a door to the north."
items = ["barrel"]

[rooms.hall]
at = [0, 1]
items = ["lever"]

[rooms.vault]
at = [1, 1]
goal = true

[items.barrel]
use = [{ add = "oil" }, { say = "A can of oil rolls out." }]

[items.oil]
name = "can of oil"
portable = true

[items.lever]
name = "rusty lever"
needs = ["oil"]
use = [{ link = ["hall", "vault"] }]
again = "It will not move any further."
"#;

/// The vault with another use for its barrel.
fn with_barrel(effects: &str) -> String {
    VAULT.replace(r#"{ add = "oil" }, { say = "A can of oil rolls out." }"#, effects)
}

fn assert_sound(level: &Level) {
    let report = level.check(&Budget::default(), &Control::new());
    assert_eq!((report.verdict, report.warnings), (CheckVerdict::Sound, vec![]), "{:?}", level.recipe());
}

fn after(text: &str, moves: &str) -> History {
    History::from_log(from_toml(text).unwrap(), &Vec::from_iter(moves.split_whitespace())).unwrap()
}
