mod files;
mod making;
mod promises;
mod rules;
mod search;

use super::Dungeon;
use crate::built_in;

/// A dungeon from rows with blanks between them.
fn dungeon(rows: &str) -> Dungeon {
    let map = rows.split_whitespace().collect::<Vec<_>>().join("\n");
    built_in::from_map("dungeon", &map).unwrap().as_game::<Dungeon>().unwrap().clone()
}
