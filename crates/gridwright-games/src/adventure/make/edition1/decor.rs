//! Rooms with names and descriptions that suit their shape, and ornaments to look at.

use super::super::deck::{Deck, Ids};
use super::super::zones::Zones;
use super::themes::{MOODS, Passage, THEMES, Theme, WINGS};
use crate::adventure::{Item, ItemId, Map, Room, RoomId};
use gridwright_core::grid::{Pos, Random};
use gridwright_core::{Control, Result};
use hashbrown::HashMap;

/// One room in this many has an ornament, until the theme has no more.
const ROOMS_PER_ORNAMENT: usize = 5;

/// A map being furnished.
pub(super) struct House {
    pub(super) map: Map,
    theme: &'static Theme,
    height: i32,
    item_ids: Ids,
}

impl House {
    /// The rooms and links of the zones, with no items.
    pub(super) fn new(zones: &Zones, random: &mut Random, control: &Control) -> Result<Self> {
        let (theme, height) = (&THEMES[random.below(THEMES.len())], zones.ground.size().height as i32);
        let mut house = Self { map: Map::new(), theme, height, item_ids: Ids::default() };
        let mut ids = Ids::default();
        for (at, (name, text)) in zones.members.iter().flatten().zip(descriptions(zones, theme, random)) {
            control.checkpoint()?;
            let room = Room::new(ids.fresh(&name), house.position(*at)).named(name).described(text);
            house.map.add_room(Room { goal: *at == zones.goal(), ..room })?;
        }
        for (a, b) in zones.ground.edges() {
            control.checkpoint()?;
            house.map.link(house.room(a), house.room(b))?;
        }
        Ok(house)
    }

    fn position(&self, at: Pos) -> [i32; 2] {
        [at.x, self.height - 1 - at.y]
    }

    pub(super) fn room(&self, at: Pos) -> RoomId {
        self.map.room_at(self.position(at)).expect("every node of the zones is a room")
    }

    /// Adds an item that is nowhere yet. `finish` gives it whatever else it has.
    pub(super) fn add_item(&mut self, name: &str, text: &str, finish: impl FnOnce(Item) -> Item) -> Result<ItemId> {
        self.map.add_item(finish(Item::new(self.item_ids.fresh(name)).named(name).described(text)))
    }

    pub(super) fn add_ornaments(&mut self, random: &mut Random) -> Result<()> {
        let bare = self.map.rooms().filter(|(_, room)| room.items.is_empty() && !room.goal);
        let mut rooms: Vec<RoomId> = bare.map(|(id, _)| id).collect();
        random.shuffle(&mut rooms);
        let mut deck = Deck::new(self.theme.ornaments, random);
        for room in rooms.into_iter().take((self.map.rooms.len() / ROOMS_PER_ORNAMENT).min(deck.cards.len())) {
            let (name, text) = deck.deal();
            let ornament = self.add_item(name, text, |item| item)?;
            self.map.place(ornament, room)?;
        }
        Ok(())
    }
}

/// A name and a text for each node, in the order of the zones' members.
fn descriptions(zones: &Zones, theme: &'static Theme, random: &mut Random) -> Vec<(String, String)> {
    let nodes: Vec<Pos> = zones.members.concat();
    let mut exits: HashMap<Pos, usize> = HashMap::new();
    zones.gates.iter().flat_map(|gate| [gate.outside, gate.inside()]).for_each(|at| *exits.entry(at).or_default() += 1);
    let mut decks = [theme.dead_ends, theme.passages, theme.crossings].map(|rooms| Deck::new(rooms, random));
    let moods = Deck::new(MOODS, random).cards;
    // In a shuffled order, so that the plain names are not all near the start.
    let mut order = Vec::from_iter(0..nodes.len());
    random.shuffle(&mut order);
    let (mut described, start, goal) = (vec![Default::default(); nodes.len()], zones.start(), zones.goal());
    for index in order {
        let at = nodes[index];
        let exits = zones.ground.neighbours(at).count() + exits.get(&at).unwrap_or(&0);
        let plain = |(name, text): Passage| (name.to_owned(), text.to_owned());
        described[index] = match at {
            _ if at == start => plain(theme.start),
            _ if at == goal => plain(theme.goal),
            _ => variation(&mut decks[exits.clamp(1, 3) - 1], &moods),
        };
    }
    described
}

/// The deck's next room: plain on the first pass, then with each mood, and then with each mood in each wing.
fn variation(deck: &mut Deck<Passage>, moods: &[&Passage]) -> (String, String) {
    let (pass, card) = (deck.dealt / deck.cards.len(), deck.dealt % deck.cards.len());
    let (name, text) = deck.deal();
    let Some(pass) = pass.checked_sub(1) else { return (name.to_string(), text.to_string()) };
    let (adjective, detail) = moods[(pass + card) % moods.len()];
    let wing = (pass / moods.len()).checked_sub(1).map_or("", |wing| WINGS[wing % WINGS.len()]);
    (format!("{adjective} {wing}{}", name.to_lowercase()), format!("{text} {detail}"))
}
