//! The maker's own things, and the signs that stand for them in a map.

use std::collections::BTreeSet;

use gridwright_core::game::Thing;
use gridwright_core::grid::Pos;
use gridwright_core::text::Table;

use crate::dungeon::Tile;
use crate::dungeon::art::ids;
use crate::dungeon::draft::OWN_KIND;

/// The signs for things whose own are taken. After these, an id is a word and its things are listed.
const SPARE_SIGNS: &str = "ijtsyzIJYZ0?!()[]{}/+-";

#[derive(Clone)]
pub(super) struct Legend {
    ids: BTreeSet<String>,
    /// The keys of each thing that may stand in many places, and the thing.
    shared: Vec<(Table, Thing)>,
}

pub(super) fn named(name: &str) -> Table {
    Table::new().with("name", name)
}

impl Legend {
    /// It leaves the ids of the user's things alone.
    pub(super) fn new<'a>(users: impl Iterator<Item = &'a Thing>) -> Self {
        let ids = users.flat_map(|thing| ["id", "opens", "to"].map(|key| ids(&thing.properties, key)).concat());
        Self { ids: ids.collect(), shared: Vec::new() }
    }

    /// The first of `signs` that is free.
    pub(super) fn new_id(&mut self, signs: &str) -> String {
        let signs = signs.chars().chain(SPARE_SIGNS.chars()).filter(|&sign| Tile::from_sign(sign).is_none());
        let mut ids = signs.map(String::from).chain((1..).map(|number| format!("thing-{number}")));
        ids.find(|id| self.ids.insert(id.clone())).unwrap_or_default()
    }

    /// Things with the same keys get the same sign.
    pub(super) fn thing(&mut self, signs: &str, keys: Table) -> Thing {
        if let Some((_, thing)) = self.shared.iter().find(|(known, _)| *known == keys) {
            return thing.clone();
        }
        let thing = with_id(&self.new_id(signs), keys.clone());
        self.shared.push((keys, thing.clone()));
        thing
    }

    /// A gate, and the thing that opens it. Their signs are a capital and its small letter, while those last.
    pub(super) fn gate(&mut self, name: &str, opener_sign: Option<&str>, opener: Table) -> [Thing; 2] {
        let id = self.new_id("LMNPQRUW");
        let opener = self.thing(opener_sign.unwrap_or(&id.to_ascii_lowercase()), opener.with("opens", &*id));
        [with_id(&id, named(name)), opener]
    }
}

pub(super) fn with_id(id: &str, keys: Table) -> Thing {
    let mut thing = Thing::new(OWN_KIND, Pos::default()).with("id", id);
    thing.properties.append(keys);
    thing
}
