//! Which rooms can ever be entered, and which items ever used.
//!
//! It explores every world, a whole region of rooms at a time, and stops as soon as it has seen all that
//! [`Reachability`] allows. In a level with nothing dead, that is usually the end of its first descent.

use super::super::state::World;
use super::super::{Adventure, Effect, Item, ItemId, Move, Place, RoomId, State};
use super::bundles::tokens;
use super::reachability::Reachability;
use super::relevance::depends_on_place;
use gridwright_core::game::{Rules, Silent, Status};
use gridwright_core::grid::Flood;
use gridwright_core::search::Meter;
use hashbrown::HashMap;

/// What a table entry and a place on the stack cost, with room to double.
const ENTRY_BYTES: usize = 160;

struct Exploration<'a> {
    level: &'a Adventure,
    is_custom: bool,
    seen: Reachability,
    /// For each item, whether carrying it can make something else possible.
    is_worth_taking: Vec<bool>,
    is_token: Vec<bool>,
    /// For each world, one bit for each room explored in it.
    explored: HashMap<World, Vec<u64>>,
    stack: Vec<State>,
    flood: Flood,
    bytes: usize,
}

/// What is false in the result is proved impossible. If the budget lasts, what is true is possible too.
pub(super) fn explore(level: &Adventure, meter: &Meter) -> Reachability {
    let (map, is_custom) = (&level.map, level.has_custom_items());
    let allowed = if is_custom { Reachability::uniform(map, true) } else { Reachability::new(map, &level.start()) };
    let mut is_worth_taking: Vec<bool> =
        map.items.iter().map(|item| is_custom || changes_things(item) || !item.needs.is_empty()).collect();
    map.items.iter().flat_map(|item| &item.needs).for_each(|need| is_worth_taking[need.index()] = true);
    let seen = Reachability { may_win: allowed.may_win, ..Reachability::uniform(map, false) };
    let mut search = Exploration {
        level,
        is_custom,
        seen,
        is_worth_taking,
        is_token: tokens(level),
        explored: HashMap::new(),
        stack: vec![level.start()],
        flood: Flood::new(map.rooms.len()),
        bytes: 0,
    };
    while let Some(state) = search.stack.pop() {
        if search.visit(&state)
            && (search.seen == allowed || !meter.allows(search.explored.len(), search.bytes) || meter.is_stopped())
        {
            return allowed;
        }
    }
    search.seen
}

fn changes_things(item: &Item) -> bool {
    item.custom.is_some() || item.effects.iter().any(|effect| !matches!(effect, Effect::Say(_)))
}

impl Exploration<'_> {
    /// Gives `false` if the region has been explored in this world before.
    fn visit(&mut self, state: &State) -> bool {
        let (map, world) = (&self.level.map, &state.world);
        let region = self.new_region(state);
        if region.is_empty() {
            return false;
        }
        // Carrying a token never hurts, so all that are in reach are taken before anything else is tried.
        let lying = region.iter().flat_map(|&room| world.items_in(map, room));
        let tokens = Vec::from_iter(lying.filter(|it| self.is_token[it.index()] && self.is_worth_taking[it.index()]));
        if !tokens.is_empty() {
            let mut next = state.clone();
            for token in tokens {
                self.seen.at_hand[token.index()] = true;
                next.world.set_place(map, token, Place::Carried);
            }
            self.stack.push(next);
            return true;
        }
        for item in world.carried() {
            let anywhere = map[item].custom.is_some() || depends_on_place(&map[item], |_| true);
            region
                .iter()
                .take(if anywhere { region.len() } else { 1 })
                .for_each(|&room| self.try_using(state, room, item));
        }
        for &room in &region {
            for item in world.items_in(map, room) {
                self.seen.at_hand[item.index()] = true;
                if map[item].portable && self.is_worth_taking[item.index()] {
                    self.follow(state, room, Move::Take(item));
                }
                self.try_using(state, room, item);
            }
        }
        true
    }

    /// The rooms that can be walked to without ending the game, if they are new.
    fn new_region(&mut self, state: &State) -> Vec<RoomId> {
        let (map, words) = (&self.level.map, self.level.map.rooms.len().div_ceil(64));
        let bits = self.explored.entry(state.world.clone()).or_insert_with(|| {
            self.bytes += ENTRY_BYTES + state.world.heap_bytes() + words * size_of::<u64>();
            vec![0; words]
        });
        let is_new = |room: usize| bits[room / 64] >> (room % 64) & 1 == 0;
        let (start, entered) = (state.room.index(), &mut self.seen.entered);
        let exits = |room| state.world.exits(map, RoomId(room as u32)).map(|(_, to)| to.index());
        let goes_on = |&room: &usize| is_new(room) && (room == start || !map[RoomId(room as u32)].goal);
        self.flood.clear();
        self.flood.spread([start], |room| goes_on(&room).then(|| exits(room)).into_iter().flatten());
        self.flood.reached().for_each(|room| entered[room] = true);
        let region: Vec<RoomId> = self.flood.reached().filter(goes_on).map(|room| RoomId(room as u32)).collect();
        region.iter().for_each(|room| bits[room.index() / 64] |= 1 << (room.index() % 64));
        region
    }

    fn try_using(&mut self, state: &State, room: RoomId, item: ItemId) {
        let map = &self.level.map;
        if state.world.is_ready(map, item) {
            // A custom item can read whether another is spent, so with one about no use is idle.
            let is_idle = !self.is_custom && !changes_things(&map[item]);
            self.seen.used[item.index()] |= is_idle || self.follow(state, room, Move::Use(item));
        }
    }

    /// Gives whether the move is possible.
    fn follow(&mut self, state: &State, room: RoomId, mv: Move) -> bool {
        let mut next = State { room, ..state.clone() };
        let possible = self.level.step(&mut next, mv, &mut Silent);
        self.seen.entered[next.room.index()] = true;
        if possible && next.status == Status::Playing {
            self.bytes += ENTRY_BYTES + next.world.heap_bytes();
            self.stack.push(next);
        }
        possible
    }
}
