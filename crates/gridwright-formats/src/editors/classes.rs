//! Finding the developer's tile for a thing, by the tile's class.

use gridwright_core::text::Value;
use hashbrown::HashMap;

use super::conventions::words;
use super::tiled::TileSet;

/// The properties that tell apart the tiles of one class.
const VARIETIES: [&str; 5] = ["colour", "color", "direction", "word", "noun"];
/// Names that share a tile if only one of them has any.
const ALIKE: [[&str; 2]; 2] = [["player", "start"], ["start", "player"]];

/// Tiles by their class and variety, as in `key-a`.
#[derive(Debug)]
pub(super) struct Classes(HashMap<String, u32>);

impl Classes {
    pub(super) fn new(tileset: &TileSet) -> Self {
        let named = tileset.tiles.iter().rev().filter(|(_, tile)| !tile.label.class.is_empty()).map(|(&id, tile)| {
            let variety = VARIETIES.iter().find_map(|name| match tile.label.property(name)? {
                Value::Text(text) => Some(text.as_str()),
                _ => None,
            });
            (words(&format!("{} {}", tile.label.class, variety.unwrap_or_default())), id)
        });
        Self(named.collect())
    }

    /// The id of the tile for `key a`, or else for any `key`. A state in brackets, as in `gate (shut)`, plays no part.
    pub(super) fn tile(&self, name: &str) -> Option<u32> {
        let name = words(name.split('(').next().unwrap_or_default());
        let first = name.split('-').next().unwrap_or_default();
        let alike = ALIKE.iter().filter(|[one, _]| *one == name).map(|[_, other]| *other);
        [&*name, first].into_iter().chain(alike).find_map(|name| self.0.get(name).copied())
    }
}
