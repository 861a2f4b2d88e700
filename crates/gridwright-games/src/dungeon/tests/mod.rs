mod files;
mod making;
mod promises;
mod rules;
mod search;

use super::Dungeon;
use crate::Level;

/// A dungeon from rows with blanks between them.
fn dungeon(rows: &str) -> Dungeon {
    let map = rows.split_whitespace().collect::<Vec<_>>().join("\n");
    Level::from_map("dungeon", &map).unwrap().as_game::<Dungeon>().unwrap().clone()
}
