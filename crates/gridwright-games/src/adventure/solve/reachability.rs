//! The delete relaxation: what a player could ever do if nothing were ever shut, spent in vain or taken away.
//!
//! It costs one pass over the level. What it rules out is proved impossible; what it allows may still be.

use super::super::room::Doorway;
use super::super::{Effect, ItemId, Map, RoomId, State};
use hashbrown::{HashMap, HashSet};

/// For each room and each item, what may become of it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reachability {
    pub(super) entered: Vec<bool>,
    /// Whether the item is ever carried, or in the player's room while the game is on.
    pub(super) at_hand: Vec<bool>,
    pub(super) used: Vec<bool>,
    pub(super) may_win: bool,
}

enum Fact {
    Enter(RoomId),
    Reach(ItemId),
    /// One of the conditions for using the item is met.
    Ready(ItemId),
}

struct Propagation<'a> {
    map: &'a Map,
    state: &'a State,
    found: Reachability,
    explored: Vec<bool>,
    opened: HashSet<Doorway>,
    /// Items that have been put in rooms which are not explored yet.
    delivered: HashMap<RoomId, Vec<ItemId>>,
    /// For each item, how many conditions for using it are not met: one for each need, and one for being at hand.
    unmet: Vec<usize>,
    needed_by: Vec<Vec<ItemId>>,
    pending: Vec<Fact>,
}

impl Reachability {
    pub(super) fn uniform(map: &Map, possible: bool) -> Self {
        let items = vec![possible; map.items.len()];
        Self { entered: vec![possible; map.rooms.len()], at_hand: items.clone(), used: items, may_win: possible }
    }

    /// For a level with no custom items.
    pub(super) fn new(map: &Map, state: &State) -> Self {
        let mut needed_by = vec![Vec::new(); map.items.len()];
        map.items().for_each(|(id, item)| item.needs.iter().for_each(|need| needed_by[need.index()].push(id)));
        let mut propagation = Propagation {
            map,
            state,
            found: Self::uniform(map, false),
            explored: vec![false; map.rooms.len()],
            opened: HashSet::new(),
            delivered: HashMap::new(),
            unmet: map.items.iter().map(|item| item.needs.len() + 1).collect(),
            needed_by,
            pending: state.world.carried().map(Fact::Reach).chain([Fact::Enter(state.room)]).collect(),
        };
        while let Some(fact) = propagation.pending.pop() {
            match fact {
                Fact::Enter(room) => propagation.enter(room),
                Fact::Reach(item) => propagation.reach(item),
                Fact::Ready(item) => propagation.ready(item),
            }
        }
        propagation.found
    }
}

impl Propagation<'_> {
    fn enter(&mut self, room: RoomId) {
        let (map, world) = (self.map, &self.state.world);
        self.found.entered[room.index()] = true;
        self.found.may_win |= map[room].goal;
        if map[room].goal && room != self.state.room || std::mem::replace(&mut self.explored[room.index()], true) {
            return;
        }
        let is_open = |doorway| world.is_open(map, doorway) || self.opened.contains(&doorway);
        let exits = map[room].sides().filter(|&(way, to)| is_open(Doorway::new(room, way, to)));
        self.pending.extend(exits.map(|(_, to)| Fact::Enter(to)));
        let delivered = self.delivered.remove(&room).unwrap_or_default();
        self.pending.extend(world.items_in(map, room).chain(delivered).map(Fact::Reach));
    }

    fn reach(&mut self, item: ItemId) {
        if !std::mem::replace(&mut self.found.at_hand[item.index()], true) {
            let helped = self.needed_by[item.index()].iter().filter(|_| self.map[item].portable);
            self.pending.extend(helped.chain([&item]).map(|&item| Fact::Ready(item)));
        }
    }

    fn ready(&mut self, id: ItemId) {
        let item = &self.map[id];
        self.unmet[id.index()] -= 1;
        if self.unmet[id.index()] > 0 || !item.has_use() || self.state.world.is_spent(id) {
            return;
        }
        self.found.used[id.index()] = true;
        let loses = item.loses();
        for effect in item.live_effects() {
            match *effect {
                Effect::Teleport(room) if loses => self.found.entered[room.index()] = true,
                _ if loses => {}
                Effect::Link(a, b) => {
                    self.opened.extend(self.map.doorway(a, b));
                    let crossings = [(a, b), (b, a)].into_iter().filter(|(from, _)| self.explored[from.index()]);
                    self.pending.extend(crossings.map(|(_, to)| Fact::Enter(to)));
                }
                Effect::Teleport(room) => self.pending.push(Fact::Enter(room)),
                Effect::AddTo(new, room) if !self.explored[room.index()] => {
                    self.delivered.entry(room).or_default().push(new)
                }
                Effect::Add(new) | Effect::AddTo(new, _) => self.pending.push(Fact::Reach(new)),
                Effect::Win => self.found.may_win = true,
                Effect::Unlink(..) | Effect::Remove(_) | Effect::Say(_) | Effect::Lose => {}
            }
        }
    }
}
