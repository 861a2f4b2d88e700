//! Tests of the robots game.

mod files;
mod making;
mod rules;
mod solving;

use super::Robots;
use crate::testing::from_toml;

/// A level file from rows with `/` between them, and its other keys.
fn file(rows: &str, keys: &str) -> String {
    format!("game = 'robots'\nmap = '''\n{}\n'''\n{keys}", rows.replace('/', "\n"))
}

fn drawn(rows: &str, keys: &str) -> Robots {
    from_toml(&file(rows, keys)).unwrap().as_game::<Robots>().unwrap().clone()
}
