//! Which items can affect how a game ends.

use super::super::{Adventure, Effect, Item, ItemId, Map};

pub(super) struct Relevance {
    /// For each item, whether using it can bring a win nearer or put one out of reach.
    acts: Vec<bool>,
    /// For each item, whether it acts or is needed by one that does.
    matters: Vec<bool>,
}

impl Relevance {
    pub(super) fn new(map: &Map) -> Self {
        let mut relevance = Self { acts: vec![false; map.items.len()], matters: vec![false; map.items.len()] };
        let (mut movers, mut acting) = (vec![Vec::new(); map.items.len()], Vec::new());
        for (id, item) in map.items().filter(|(_, item)| !item.loses()) {
            for effect in item.live_effects() {
                match effect.item() {
                    Some(moved) => movers[moved.index()].push(id),
                    None if matches!(effect, Effect::Say(_)) => {}
                    None => acting.push(id),
                }
            }
        }
        while let Some(id) = acting.pop() {
            if !std::mem::replace(&mut relevance.acts[id.index()], true) {
                for item in map[id].needs.iter().chain([&id]) {
                    relevance.matters[item.index()] = true;
                    acting.append(&mut movers[item.index()]);
                }
            }
        }
        relevance
    }

    pub(super) fn acts(&self, item: ItemId) -> bool {
        self.acts[item.index()]
    }

    pub(super) fn matters(&self, item: ItemId) -> bool {
        self.matters[item.index()]
    }

    /// The effects that can affect the ending, each with its item.
    pub(super) fn effects<'a>(&self, map: &'a Map) -> impl Iterator<Item = (&'a Item, &'a Effect)> {
        let acting = map.items().filter(|&(id, _)| self.acts(id));
        let effects = acting.flat_map(|(_, item)| item.live_effects().iter().map(move |effect| (item, effect)));
        effects.filter(|(_, effect)| effect.item().is_none_or(|moved| self.matters(moved)))
    }

    /// Whether no move ever takes a possibility away. The relaxation of such a level is exact, and it has no trap.
    pub(super) fn is_monotone(&self, level: &Adventure) -> bool {
        let mut has_appeared: Vec<bool> = level.map.items.iter().map(|item| item.room.is_some()).collect();
        let mut users = vec![0; level.map.items.len()];
        for (_, item) in level.map.items().filter(|&(id, _)| self.acts(id)) {
            item.needs.iter().for_each(|need| users[need.index()] += 1);
        }
        let is_harmless = |(item, effect): (&Item, &Effect)| match effect {
            // A tool that is used up by the one use that it has.
            Effect::Remove(tool) => {
                item.once && item.needs.contains(tool) && users[tool.index()] == 1 && !self.acts(*tool)
            }
            Effect::Link(..) | Effect::Say(_) | Effect::Win => true,
            Effect::Add(new) | Effect::AddTo(new, _) => {
                item.once && !std::mem::replace(&mut has_appeared[new.index()], true)
            }
            _ => false,
        };
        !level.map[level.start].goal && self.effects(&level.map).all(is_harmless)
    }
}

/// Whether it makes a difference where a carried item is used: it shuts a link, which the player may or may not have
/// crossed, or it puts an item that `counts` in the present room.
pub(super) fn depends_on_place(item: &Item, counts: impl Fn(ItemId) -> bool) -> bool {
    let effects = item.live_effects();
    let teleport = effects.iter().position(|effect| matches!(effect, Effect::Teleport(_)));
    effects[..teleport.unwrap_or(effects.len())].iter().any(|effect| match *effect {
        Effect::Unlink(..) => teleport.is_none(),
        Effect::Add(new) => counts(new),
        _ => false,
    })
}
