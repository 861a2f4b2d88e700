//! Items that may as well be taken all together or not at all.
//!
//! A *token* is an item that does nothing but be needed, and that no effect moves, so carrying it never hurts. Tokens
//! form a *bundle* if the same items need them and links that never shut join their rooms. Part of a bundle is then
//! of no more use than none of it, and a player who can take one token can take them all and come back.

use std::collections::BTreeMap;

use gridwright_core::grid::DisjointSets;
use hashbrown::{HashMap, HashSet};

use super::super::{Adventure, Effect, ItemId};

/// For each item, whether it is a token.
pub(super) fn tokens(level: &Adventure) -> Vec<bool> {
    let map = &level.map;
    // On a goal even taking an item wins, and a custom item can do anything.
    let is_plain = !map[level.start].goal && !level.has_custom_items();
    let is_idle = |effect: &Effect| matches!(effect, Effect::Say(_));
    let mut tokens =
        Vec::from_iter(map.items.iter().map(|it| is_plain && it.portable && it.effects.iter().all(is_idle)));
    map.items.iter().flat_map(|item| &item.effects).filter_map(Effect::item).for_each(|it| tokens[it.index()] = false);
    tokens
}

/// The bundles of more than one token.
#[derive(Default)]
pub(super) struct Bundles {
    members: Vec<Vec<ItemId>>,
    numbers: HashMap<ItemId, usize>,
}

impl Bundles {
    pub(super) fn new(level: &Adventure) -> Self {
        let (map, tokens) = (&level.map, tokens(level));
        let mut needed_by = vec![Vec::new(); map.items.len()];
        map.items().for_each(|(id, item)| item.needs.iter().for_each(|need| needed_by[need.index()].push(id)));
        let needed = map.items().filter(|(id, _)| tokens[id.index()] && !needed_by[id.index()].is_empty());
        let needed = Vec::from_iter(needed.filter_map(|(id, item)| Some((id, item.room?))));
        if needed.len() < 2 {
            return Self::default();
        }
        let shut = map.items.iter().flat_map(|item| &item.effects).filter(|it| matches!(it, Effect::Unlink(..)));
        let shut: HashSet<_> = shut.filter_map(Effect::link).flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let mut zones = DisjointSets::new(map.rooms.len());
        for (from, room) in map.rooms().filter(|(_, room)| !room.goal) {
            for (_, to) in room.sides().filter(|&(way, to)| room.starts_linked(way) && !shut.contains(&(from, to))) {
                _ = !map[to].goal && zones.join(from.index(), to.index());
            }
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (id, room) in needed {
            groups.entry((zones.find(room.index()), &needed_by[id.index()])).or_default().push(id);
        }
        let members = Vec::from_iter(groups.into_values().filter(|group| group.len() > 1));
        let numbers = members.iter().enumerate().flat_map(|(number, all)| all.iter().map(move |&id| (id, number)));
        Self { numbers: numbers.collect(), members }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// All the tokens of an item's bundle, if it is in one.
    pub(super) fn of(&self, item: ItemId) -> &[ItemId] {
        self.numbers.get(&item).map_or(&[], |&number| &self.members[number])
    }
}
