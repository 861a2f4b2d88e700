//! Walking, taking and using.

use super::prose::{a, all_of, the};
use super::{Adventure, Effect, Item, ItemId, Lookable, Place, RoomId, State, Turn};
use gridwright_core::game::{Event, Events, Rules, Silent, Status};
use gridwright_core::grid::Direction;

/// One move of an adventure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Walk north, east, south or west.
    Go(Direction),
    /// Take a portable item from this room.
    Take(ItemId),
    /// Use an item that is here or carried.
    Use(ItemId),
}

impl Rules for Adventure {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        State { room: self.start, status: Status::Playing, world: Default::default() }
    }

    fn status(&self, state: &State) -> Status {
        state.status
    }

    fn step(&self, state: &mut State, mv: Move, events: &mut impl Events) -> bool {
        let possible = match mv {
            _ if state.status != Status::Playing => false,
            Move::Take(item) | Move::Use(item) if item.index() >= self.map.items.len() => false,
            Move::Go(way) => self.walk(state, way, events),
            Move::Take(item) => self.take(state, item, events),
            Move::Use(item) => self.use_item(state, item, events),
        };
        if possible && state.status == Status::Playing && self.map[state.room].goal {
            self.end(state, Status::Won, events);
        }
        possible
    }

    fn possible_moves(&self, state: &State, moves: &mut Vec<Move>) {
        if state.status != Status::Playing {
            return;
        }
        let (map, world) = (&self.map, &state.world);
        moves.extend(world.exits(map, state.room).map(|(way, _)| Move::Go(way)));
        moves.extend(world.items_in(map, state.room).filter(|&item| map[item].portable).map(Move::Take));
        let consents =
            |item: ItemId| map[item].custom.is_none() || self.use_item(&mut state.clone(), item, &mut Silent);
        let at_hand = world.items_in(map, state.room).chain(world.carried());
        moves.extend(at_hand.filter(|&item| world.is_ready(map, item) && consents(item)).map(Move::Use));
    }

    fn move_word(&self, mv: Move) -> String {
        let id = |item: ItemId| self.map.items.get(item.index()).map_or("", Item::id);
        match mv {
            Move::Go(way) => way.word().to_owned(),
            Move::Take(item) => format!("take:{}", id(item)),
            Move::Use(item) => format!("use:{}", id(item)),
        }
    }

    fn parse_move(&self, word: &str) -> Option<Move> {
        match word.split_once(':') {
            None => Direction::parse(word).filter(|way| !way.is_diagonal()).map(Move::Go),
            Some((verb, id)) if verb.eq_ignore_ascii_case("take") => self.map.find_item(id).map(Move::Take),
            Some((verb, id)) if verb.eq_ignore_ascii_case("use") => self.map.find_item(id).map(Move::Use),
            Some(_) => None,
        }
    }
}

fn refuse(events: &mut impl Events, reason: impl FnOnce() -> String) -> bool {
    events.emit(|| Event::impossible(reason()));
    false
}

impl Adventure {
    fn walk(&self, state: &mut State, way: Direction, events: &mut impl Events) -> bool {
        let Some(to) = state.world.exit(&self.map, state.room, way) else {
            return refuse(events, || format!("There is no way {} from here.", way.name()));
        };
        state.room = to;
        events.emit(|| Event::new("moved", format!("You go {}.", way.name())).at(self.cell(to)));
        true
    }

    fn take(&self, state: &mut State, id: ItemId, events: &mut impl Events) -> bool {
        let item = &self.map[id];
        match state.world.place(&self.map, id) {
            Place::Carried => refuse(events, || format!("You already have {}.", the(item))),
            place if place != Place::Room(state.room) => refuse(events, || not_here(item)),
            _ if !item.portable => refuse(events, || format!("You cannot carry {}.", the(item))),
            _ => {
                state.world.set_place(&self.map, id, Place::Carried);
                events.emit(|| self.event("picked-up", state.room, format!("You take {}.", the(item))).milestone());
                true
            }
        }
    }

    fn use_item(&self, state: &mut State, id: ItemId, events: &mut impl Events) -> bool {
        let (item, room) = (&self.map[id], state.room);
        if ![Place::Carried, Place::Room(room)].contains(&state.world.place(&self.map, id)) {
            return refuse(events, || not_here(item));
        }
        if !state.world.is_ready(&self.map, id) {
            return refuse(events, || self.why_unready(state, id));
        }
        let mut told = Vec::new();
        if let Some(kind) = &item.custom {
            match Turn::play(self, state, id, &**kind) {
                Ok(outcome) => (*state, told) = outcome,
                Err(reason) => return refuse(events, || reason.unwrap_or_else(|| NOTHING_HAPPENS.to_owned())),
            }
        }
        events.emit(|| self.event("used", room, self.telling_of_use(item)).milestone());
        told.into_iter().for_each(|event| events.emit(|| event));
        if item.once {
            state.world.spend(id);
        }
        item.effects.iter().for_each(|effect| self.apply(state, effect, events));
        true
    }

    fn telling_of_use(&self, item: &Item) -> String {
        if item.needs.is_empty() {
            return format!("You use {}.", the(item));
        }
        format!("You use {} on {}.", all_of(item.needs.iter().map(|&tool| the(&self.map[tool]))), the(item))
    }

    fn why_unready(&self, state: &State, id: ItemId) -> String {
        let item = &self.map[id];
        if !item.has_use() || state.world.is_spent(id) {
            return item.again.as_deref().unwrap_or(NOTHING_HAPPENS).to_owned();
        }
        let missing = item.needs.iter().filter(|&&need| state.world.place(&self.map, need) != Place::Carried);
        format!("You need to be carrying {}.", all_of(missing.map(|&need| the(&self.map[need]))))
    }

    /// Runs one effect, unless the game has ended.
    pub(super) fn apply(&self, state: &mut State, effect: &Effect, events: &mut impl Events) {
        match *effect {
            _ if state.status != Status::Playing => {}
            Effect::Link(a, b) => self.set_link(state, (a, b), true, events),
            Effect::Unlink(a, b) => self.set_link(state, (a, b), false, events),
            Effect::Teleport(room) => {
                state.room = room;
                events.emit(|| self.event("teleported", room, "You find yourself somewhere else.".to_owned()));
            }
            Effect::Add(item) => self.put(state, item, Place::Room(state.room), events),
            Effect::AddTo(item, room) => self.put(state, item, Place::Room(room), events),
            Effect::Remove(item) => self.put(state, item, Place::Nowhere, events),
            Effect::Say(ref text) => events.emit(|| self.event("said", state.room, text.clone())),
            Effect::Win => self.end(state, Status::Won, events),
            Effect::Lose => self.end(state, Status::Lost, events),
        }
    }

    fn set_link(&self, state: &mut State, (a, b): (RoomId, RoomId), open: bool, events: &mut impl Events) {
        let changed = self.map.doorway(a, b).filter(|&doorway| state.world.is_open(&self.map, doorway) != open);
        let Some(doorway) = changed else { return };
        state.world.toggle(doorway);
        events.emit(|| {
            let (near, far) = if state.room == b { (b, a) } else { (a, b) };
            let (kind, verb) = if open { ("linked", "open") } else { ("unlinked", "shut") };
            let text = match self.map.way(near, far).filter(|_| near == state.room) {
                Some(way) => format!("The way {} is now {verb}.", way.name()),
                None => format!("The way between {} and {} is now {verb}.", self.map[a].name(), self.map[b].name()),
            };
            self.event(kind, near, text).milestone()
        });
    }

    fn put(&self, state: &mut State, id: ItemId, place: Place, events: &mut impl Events) {
        let (item, before) = (&self.map[id], state.world.place(&self.map, id));
        state.world.set_place(&self.map, id, place);
        if before == place {
            return;
        }
        events.emit(|| match place {
            Place::Room(room) if room == state.room => self.event("added", room, format!("You see {}.", a(item))),
            Place::Room(room) => {
                self.event("added", room, format!("You may now find {} in {}.", a(item), self.map[room].name()))
            }
            _ if before == Place::Carried => {
                self.event("removed", state.room, format!("You no longer have {}.", the(item)))
            }
            _ => {
                let room = if let Place::Room(room) = before { room } else { state.room };
                self.event("removed", room, format!("You will see no more of {}.", the(item)))
            }
        });
    }

    fn end(&self, state: &mut State, status: Status, events: &mut impl Events) {
        state.status = status;
        events.emit(|| self.event(status.word(), state.room, format!("You have {}.", status.word())));
    }

    fn event(&self, kind: &'static str, room: RoomId, text: String) -> Event {
        Event::new(kind, text).at(self.cell(room))
    }
}

const NOTHING_HAPPENS: &str = "Nothing happens.";

fn not_here(item: &Item) -> String {
    format!("You do not see {} here.", the(item))
}
