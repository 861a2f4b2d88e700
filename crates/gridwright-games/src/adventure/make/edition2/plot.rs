//! The puzzles, worked out backward from the last act.
//!
//! A thing that some puzzle needs is *wanted* until it has a place. The zones are taken from last to first. In each,
//! some wanted things are shut in caches, whose tools are then wanted; some are left there; and then its gate adds
//! its own tools. So nothing depends on itself. Every zone holds something needed, so no puzzle can be skipped.
//! The last act's parts come from separate puzzles, which is why a story always branches and joins.

use super::super::deck::{Deck, Ids};
use super::super::zones::Zones;
use super::Outline;
use super::props::{
    CACHES, CARRIERS, CHOICES, Cache, Choice, GATES, Lock, NOOKS, Nook, Passage, RIGHT_CONTROL, Tool, WHEREABOUTS,
    WRONG_CONTROL,
};
use super::scenery::Scenery;
use super::settings::{Quest, Setting};
use super::teller::{Teller, bare, list, the};
use crate::adventure::{Effect, Item, ItemId, Lookable, RoomId};
use gridwright_core::Result;
use gridwright_core::grid::Random;

/// The least difficulty at which a gate is a choice among controls, and at which two are.
const CHOICES_FROM: [usize; 2] = [4, 9];
/// The least difficulty at which clues name rooms in a roundabout way.
const ROUNDABOUT_FROM: usize = 4;
/// The least difficulty at which clues only rule out wrong controls.
const ELIMINATION_FROM: usize = 5;
/// The least difficulty at which clues do not say what a thing is in.
const TERSE_FROM: usize = 8;
/// How many tools may stay wanted from one zone to the one before. More would fill the first rooms with them.
const MAX_CARRIED_OVER: usize = 1;
const MAX_CLUES_IN_A_ROOM: usize = 2;
/// How many rooms are drawn for a thing; it goes in the best of them.
const ROOMS_DRAWN: usize = 8;

struct Plot<'a> {
    outline: Outline,
    zones: &'a Zones,
    scenery: &'a mut Scenery,
    teller: &'a mut Teller,
    random: Random,
    ids: Ids,
    gates: Vec<&'static Lock>,
    caches: Vec<&'static Cache>,
    choices: Vec<&'static Choice>,
    nooks: Vec<&'static Nook>,
    carriers: Deck<&'static str>,
    whereabouts: Deck<&'static str>,
    wanted_parts: Vec<ItemId>,
    wanted_tools: Vec<ItemId>,
    /// The puzzles still to be set, besides the gates and a cache for each wanted part.
    spare: usize,
    /// By zone, whether something that is needed is there.
    is_needed: Vec<bool>,
}

/// Sets the puzzles and their clues, and gives the parts of the last act as a phrase. It is `None` if the props ran out.
pub(super) fn weave(
    outline: Outline,
    zones: &Zones,
    (setting, quest): (&'static Setting, &'static Quest),
    scenery: &mut Scenery,
    teller: &mut Teller,
    mut random: Random,
) -> Result<Option<String>> {
    let mut caches = Deck::new(CACHES, &mut random).cards;
    // The setting's own people come early, so that most stories have some.
    for (turn, person) in Deck::new(setting.people, &mut random).cards.into_iter().enumerate() {
        caches.insert(3 * turn + random.below(3), person);
    }
    let mut plot = Plot {
        gates: Deck::new(GATES, &mut random).cards,
        choices: Deck::new(CHOICES, &mut random).cards,
        nooks: Deck::new(NOOKS, &mut random).cards,
        carriers: Deck::new(CARRIERS, &mut random),
        whereabouts: Deck::new(WHEREABOUTS, &mut random),
        ids: Ids::default(),
        wanted_parts: Vec::new(),
        wanted_tools: Vec::new(),
        spare: outline.puzzles - outline.gates() - outline.parts(),
        is_needed: vec![false; zones.members.len()],
        outline,
        zones,
        scenery,
        teller,
        random,
        caches,
    };
    let parts = plot.last_act(quest)?;
    let mut chosen = Vec::from_iter(1..zones.members.len());
    plot.random.shuffle(&mut chosen);
    chosen.truncate(CHOICES_FROM.iter().filter(|&&from| outline.difficulty >= from).count());
    for zone in (0..zones.members.len()).rev() {
        let is_set = plot.fill(zone)?
            && match zone {
                0 => true,
                _ if chosen.contains(&zone) => plot.choice(zone)?,
                _ => plot.gate(zone)?,
            };
        if !is_set {
            return Ok(None);
        }
    }
    plot.add_empty_nooks()?;
    Ok((plot.spare == 0 && plot.wanted_parts.is_empty()).then_some(parts))
}

impl Plot<'_> {
    fn last_act(&mut self, quest: &Quest) -> Result<String> {
        let mut parts = Vec::from(quest.parts);
        if self.outline.parts() < parts.len() {
            parts.remove(self.random.below(parts.len()));
        }
        let phrase = list(&Vec::from_iter(parts.iter().map(|&(name, ..)| name)));
        for &(name, text, _) in &parts {
            let part = self.add((name, text), Item::portable)?;
            self.wanted_parts.push(part);
        }
        let text = self.teller.tell(quest.centrepiece.1, &[("parts", &phrase)]);
        let centrepiece = self.add((quest.centrepiece.0, &text), |item| item)?;
        let fitting = Vec::from_iter(parts.iter().map(|&(.., fitted)| fitted)).join(" ");
        let ending = [Effect::Say(fitting), Effect::Say(self.teller.tell(quest.ending, &[])), Effect::Win];
        self.scenery.map.set_needs(centrepiece, self.wanted_parts.clone())?;
        self.scenery.map.set_effects(centrepiece, ending)?;
        self.put(centrepiece, self.zones.members.len() - 1, self.scenery.finale)?;
        self.random.shuffle(&mut self.wanted_parts);
        Ok(phrase)
    }

    /// Sets a zone's share of the caches, and leaves tools in it. Says whether it now holds something needed.
    fn fill(&mut self, zone: usize) -> Result<bool> {
        let left = |plot: &Self| plot.spare + plot.wanted_parts.len();
        let keep = left(self) - (left(self) + self.random.below(zone + 1)) / (zone + 1);
        let mut parts_due = (self.wanted_parts.len() + self.random.below(zone + 1)) / (zone + 1);
        while left(self) > keep {
            let takes_part = parts_due > 0 || self.spare == 0 || self.wanted_tools.is_empty();
            let Some(thing) = (if takes_part { self.wanted_parts.pop() } else { self.draw_tool() }) else { break };
            parts_due = parts_due.saturating_sub(1);
            self.spare -= usize::from(!takes_part);
            if !self.shut_away(thing, zone)? {
                return Ok(false);
            }
        }
        let carried_over = if zone == 0 { 0 } else { MAX_CARRIED_OVER };
        while self.wanted_tools.len() > carried_over || !self.is_needed[zone] {
            let Some(tool) = self.draw_tool() else { return Ok(false) };
            self.leave(tool, zone)?;
        }
        Ok(true)
    }

    fn draw_tool(&mut self) -> Option<ItemId> {
        (!self.wanted_tools.is_empty()).then(|| self.wanted_tools.remove(self.random.below(self.wanted_tools.len())))
    }

    /// Puts a thing in a cache whose tools can be had by this zone. The cache may be in an earlier one, where the player
    /// meets it too soon and has to come back.
    fn shut_away(&mut self, thing: ItemId, zone: usize) -> Result<bool> {
        let Some(index) = self.caches.iter().position(|cache| self.can_set(&cache.lock)) else { return Ok(false) };
        let Cache { within, lock } = self.caches.remove(index);
        let is_earlier = self.random.chance(self.outline.difficulty, 14);
        let site = if is_earlier { self.random.below(zone + 1) } else { zone };
        let room = self.room_in(site);
        let cache = self.set_lock(lock, "", zone, Effect::Add(thing))?;
        self.put(cache, site, room)?;
        self.tell_where(thing, (within, lock.fixture.0), site, room);
        Ok(true)
    }

    /// Leaves a tool in a zone: in the open, or in a nook that a clue points to.
    fn leave(&mut self, tool: ItemId, zone: usize) -> Result<()> {
        let (room, is_hidden) = (self.room_in(zone), self.random.chance(self.outline.difficulty + 1, 12));
        let Some(nook) = self.nooks.pop_if(|_| is_hidden) else { return self.put(tool, zone, room) };
        let fixture = self.add(nook.fixture, |item| item.when_spent("There is nothing more to find there."))?;
        self.scenery.map.set_effects(fixture, [Effect::Say(nook.found.to_owned()), Effect::Add(tool)])?;
        self.tell_where(tool, (nook.within, nook.fixture.0), zone, room);
        self.put(fixture, zone, room)
    }

    /// Bars the way into a zone with a lock.
    fn gate(&mut self, zone: usize) -> Result<bool> {
        let Some(index) = self.gates.iter().position(|lock| self.can_set(lock)) else { return Ok(false) };
        let (lock, gate) = (self.gates.remove(index), self.zones.gates[zone - 1]);
        let (outside, inside) = (self.scenery.room(gate.outside), self.scenery.room(gate.inside()));
        let fixture = self.set_lock(lock, gate.way.name(), zone - 1, Effect::Link(outside, inside))?;
        self.scenery.map.place(fixture, outside).map(|()| true)
    }

    /// Bars the way into a zone with a barrier, whose controls are in the zone before.
    fn choice(&mut self, zone: usize) -> Result<bool> {
        let Some(choice) = self.choices.pop() else { return Ok(false) };
        let (gate, room) = (self.zones.gates[zone - 1], self.room_in(zone - 1));
        let (outside, inside) = (self.scenery.room(gate.outside), self.scenery.room(gate.inside()));
        let place = self.scenery.whereabouts(room, false);
        let text = self.teller.tell(choice.barrier.1, &[("way", gate.way.name()), ("where", &place)]);
        let advice = format!("It is worked by a {} {place}.", choice.control);
        let barrier = self.add((choice.barrier.0, &text), |item| item.when_spent(advice))?;
        self.scenery.map.place(barrier, outside)?;
        self.scenery.remark(room, choice.warning.to_owned());
        let (right, eliminates) = (self.random.below(choice.labels.len()), self.outline.difficulty >= ELIMINATION_FROM);
        for (index, label) in choice.labels.iter().enumerate() {
            let name = format!("{label} {}", choice.control);
            let text = "Nothing on it says what it does. Somebody must have made a note.";
            let control = self.add((&name, text), |item| item.when_spent("It has done its work."))?;
            let (said, effect) = if index == right {
                (choice.works, Effect::Link(outside, inside))
            } else {
                (choice.fails, Effect::Lose)
            };
            self.scenery.map.set_effects(control, [Effect::Say(said.to_owned()), effect])?;
            self.put(control, zone - 1, room)?;
            if (index == right) != eliminates {
                let note =
                    self.teller.tell(if eliminates { WRONG_CONTROL } else { RIGHT_CONTROL }, &[("control", &name)]);
                let clue_room = self.room_for_clue(zone - 1, room);
                self.leave_clue(&note, clue_room);
            }
        }
        Ok(true)
    }

    /// Whether there are puzzles to spare for making a lock's tools, and none of them has a place already.
    fn can_set(&self, lock: &Lock) -> bool {
        let sources = lock.tools.iter().filter_map(|tool| tool.source);
        let is_free =
            |tool: &&Tool| self.find(tool).is_none_or(|it| !tool.is_used_up && self.wanted_tools.contains(&it));
        lock.tools.iter().all(is_free)
            && sources.clone().count() <= self.spare
            && sources.into_iter().all(|source| self.can_set(source))
    }

    fn find(&self, tool: &Tool) -> Option<ItemId> {
        self.scenery.map.items().find(|(_, item)| item.name() == tool.name).map(|(id, _)| id)
    }

    /// Adds a lock, which is nowhere yet. Its tools are to be had by `zone`.
    fn set_lock(&mut self, lock: &Lock, way: &str, zone: usize, effect: Effect) -> Result<ItemId> {
        let text = self.teller.tell(lock.fixture.1, &[("way", way)]);
        let fixture = self.add((lock.fixture.0, &text), |item| item.when_spent(lock.again))?;
        let (mut needs, mut effects) = (Vec::new(), vec![Effect::Say(lock.works.to_owned())]);
        for tool in lock.tools {
            let item = self.find(tool).map_or_else(|| self.want(tool, zone), Ok)?;
            needs.push(item);
            effects.extend(tool.is_used_up.then_some(Effect::Remove(item)));
        }
        effects.push(effect);
        self.scenery.map.set_needs(fixture, needs)?;
        self.scenery.map.set_effects(fixture, effects).map(|()| fixture)
    }

    fn want(&mut self, tool: &Tool, zone: usize) -> Result<ItemId> {
        let item = self.add((tool.name, tool.text), Item::portable)?;
        if let Some(source) = tool.source {
            self.spare -= 1;
            let (fixture, room) = (self.set_lock(source, "", zone, Effect::Add(item))?, self.room_in(zone));
            self.put(fixture, zone, room)?;
        } else {
            self.wanted_tools.push(item);
        }
        Ok(item)
    }

    /// Nooks with nothing in them, so that it pays to read the clues.
    fn add_empty_nooks(&mut self) -> Result<()> {
        for nook in std::mem::take(&mut self.nooks).into_iter().take(1 + self.outline.difficulty / 2) {
            let zone = self.random.below(self.zones.members.len());
            let room = self.room_in(zone);
            if self.scenery.map[room].items.is_empty() {
                let fixture = self.add(nook.fixture, |item| item.when_spent(nook.empty))?;
                self.scenery.map.place(fixture, room)?;
            }
        }
        Ok(())
    }

    /// Leaves a clue that a thing is `within` a holder in a room, unless the only place for it is there or is crowded.
    fn tell_where(&mut self, thing: ItemId, (within, holder): Passage, zone: usize, room: RoomId) {
        let clue_room = self.room_for_clue(zone, room);
        if clue_room == room || self.scenery.remarks(clue_room) >= MAX_CLUES_IN_A_ROOM {
            return;
        }
        let mut place = self.scenery.whereabouts(room, self.outline.difficulty >= ROUNDABOUT_FROM);
        if self.outline.difficulty < TERSE_FROM {
            place = format!("{within} {}, {place}", the(holder));
        }
        let thing = the(self.scenery.map[thing].name());
        let note = self.teller.tell(self.whereabouts.deal(), &[("thing", &thing), ("where", &place)]);
        self.leave_clue(&note, clue_room);
    }

    /// A room of this zone or an earlier one: by preference not `subject`, and with no clue yet.
    fn room_for_clue(&mut self, zone: usize, subject: RoomId) -> RoomId {
        let rooms = Vec::from_iter((0..2 * ROOMS_DRAWN).map(|_| {
            let earlier = zone.saturating_sub(self.random.below(3));
            self.draw_room(earlier)
        }));
        let scenery = &*self.scenery;
        let fault =
            |&room: &RoomId| (room == subject, [scenery.start, scenery.finale].contains(&room), scenery.remarks(room));
        rooms.into_iter().min_by_key(fault).unwrap_or(subject)
    }

    fn leave_clue(&mut self, note: &str, room: RoomId) {
        let sentence = self.teller.tell(self.carriers.deal(), &[("note", note)]);
        self.scenery.remark(room, sentence);
    }

    /// A room of a zone: by preference not the first or the last, with few things in it, and a dead end.
    fn room_in(&mut self, zone: usize) -> RoomId {
        let rooms = Vec::from_iter((0..ROOMS_DRAWN).map(|_| self.draw_room(zone)));
        let scenery = &*self.scenery;
        let fault = |&room: &RoomId| {
            let is_reserved = [scenery.start, scenery.finale].contains(&room);
            (is_reserved, scenery.map[room].items.len(), scenery.map[room].links.count_ones() > 1)
        };
        rooms.into_iter().min_by_key(fault).unwrap_or(scenery.start)
    }

    fn draw_room(&mut self, zone: usize) -> RoomId {
        let members = &self.zones.members[zone];
        self.scenery.room(members[self.random.below(members.len())])
    }

    /// Places something that is needed.
    fn put(&mut self, item: ItemId, zone: usize, room: RoomId) -> Result<()> {
        self.is_needed[zone] = true;
        self.scenery.map.place(item, room)
    }

    fn add(&mut self, (name, text): (&str, &str), finish: impl FnOnce(Item) -> Item) -> Result<ItemId> {
        self.scenery.map.add_item(finish(Item::new(self.ids.fresh(bare(name))).named(name).described(text)))
    }
}
