mod errands_search;
mod files;
mod making;
mod missions;
mod promises;
mod rules;
mod search;
mod things;
mod things_search;

use super::Dungeon;
use crate::testing::from_map;

/// A dungeon from rows with blanks between them.
fn dungeon(rows: &str) -> Dungeon {
    from_map(&rows.split_whitespace().collect::<Vec<_>>().join("\n")).unwrap()
}
