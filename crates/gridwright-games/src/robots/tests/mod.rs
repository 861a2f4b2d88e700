//! Tests of the robots game.

mod files;
mod making;
mod rules;
mod solving;

use super::Robots;
use crate::built_in;

fn level(text: &str) -> Robots {
    built_in::from_toml(&format!("game = 'robots'\n{text}")).unwrap().as_game::<Robots>().unwrap().clone()
}

/// A level from rows with `/` between them, and its other keys.
fn drawn(rows: &str, keys: &str) -> Robots {
    level(&format!("map = '''\n{}\n'''\n{keys}", rows.replace('/', "\n")))
}
