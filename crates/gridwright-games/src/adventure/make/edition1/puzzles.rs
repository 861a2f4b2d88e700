//! The puzzle in front of each gate.

use super::super::deck::Deck;
use super::super::zones::{Gate, Zones};
use super::decor::House;
use super::props::{CONTAINERS, Container, MECHANISMS, Mechanism, OBSTACLES, Obstacle, PORTALS, Portal};
use super::themes::Passage;
use crate::adventure::{Effect, Item, ItemId, Lookable, RoomId};
use gridwright_core::error::Result;
use gridwright_core::grid::Random;

#[derive(Clone, Copy)]
enum Kind {
    /// A control that lifts a barrier somewhere else.
    Lever,
    /// An obstacle whose tool lies somewhere else.
    Errand,
    /// An obstacle whose tool is inside something.
    Hidden,
    /// No way in but a teleport.
    Portal,
}

/// How many places are drawn for an item; it goes in the best of them.
const PLACES_DRAWN: usize = 4;

struct Installer<'a> {
    house: &'a mut House,
    zones: &'a Zones,
    random: &'a mut Random,
    mechanisms: Deck<Mechanism>,
    obstacles: Deck<Obstacle>,
    containers: Deck<Container>,
    portals: Deck<Portal>,
    /// The last zone that is open before the puzzle in hand is solved.
    zone: usize,
}

pub(super) fn install(house: &mut House, zones: &Zones, random: &mut Random) -> Result<()> {
    let (mechanisms, obstacles) = (Deck::new(MECHANISMS, random), Deck::new(OBSTACLES, random));
    let (containers, portals) = (Deck::new(CONTAINERS, random), Deck::new(PORTALS, random));
    let mut kinds = Deck::new(&[Kind::Lever, Kind::Errand, Kind::Hidden, Kind::Portal], random);
    let mut installer = Installer { house, zones, random, mechanisms, obstacles, containers, portals, zone: 0 };
    for (zone, &gate) in zones.gates.iter().enumerate() {
        installer.zone = zone;
        match kinds.deal() {
            Kind::Lever => installer.lever(gate)?,
            Kind::Errand => installer.obstacle(gate, false)?,
            Kind::Hidden => installer.obstacle(gate, true)?,
            Kind::Portal => installer.portal(gate)?,
        }
    }
    Ok(())
}

impl Installer<'_> {
    fn lever(&mut self, gate: Gate) -> Result<()> {
        let Mechanism { barrier, control, works, again, fault, tool } = self.mechanisms.deal();
        let (outside, inside) = (self.house.room(gate.outside), self.house.room(gate.inside()));
        let barrier = self.fixture((barrier.0, &self.fill(barrier.1, gate)), outside, |item| item)?;
        let (place, is_faulty) = (self.place_in(self.zone, outside), self.random.chance(1, 2));
        let text = if is_faulty { format!("{} {fault}", control.1) } else { control.1.to_owned() };
        let control = self.fixture((control.0, &text), place, |item| item.when_spent(*again))?;
        let tool = is_faulty.then(|| self.second_tool(*tool, place)).transpose()?;
        let effects = [Effect::Say(self.fill(works, gate)), Effect::Remove(barrier), Effect::Link(outside, inside)];
        self.set_use(control, tool, effects)
    }

    fn obstacle(&mut self, gate: Gate, hides_its_tool: bool) -> Result<()> {
        let Obstacle { obstacle, tool, works, again } = self.obstacles.deal();
        let (outside, inside) = (self.house.room(gate.outside), self.house.room(gate.inside()));
        let obstacle =
            self.fixture((obstacle.0, &self.fill(obstacle.1, gate)), outside, |item| item.when_spent(*again))?;
        let (tool, place) = (self.house.add_item(tool.0, tool.1, Item::portable)?, self.place_in(self.zone, outside));
        if hides_its_tool { self.hide(tool, place) } else { self.house.map.place(tool, place) }?;
        self.set_use(obstacle, Some(tool), [Effect::Say(self.fill(works, gate)), Effect::Link(outside, inside)])
    }

    fn hide(&mut self, secret: ItemId, place: RoomId) -> Result<()> {
        let Container { container, opener, works, again } = self.containers.deal();
        let container = self.fixture(*container, place, |item| item.when_spent(*again))?;
        let opener = opener.map(|opener| self.second_tool(opener, place)).transpose()?;
        self.set_use(container, opener, [Effect::Say((*works).to_owned()), Effect::Add(secret)])
    }

    /// The way in and the way back can both be used again, and the token is kept, so nothing can be left behind.
    fn portal(&mut self, gate: Gate) -> Result<()> {
        let Portal { portal, token, works, twin, returns } = self.portals.deal();
        let (outside, inside) = (self.house.room(gate.outside), self.house.room(gate.inside()));
        let portal = self.fixture(*portal, outside, Item::reusable)?;
        let (token, place) =
            (self.house.add_item(token.0, token.1, Item::portable)?, self.place_in(self.zone, outside));
        self.house.map.place(token, place)?;
        self.house.map.set_needs(portal, [token])?;
        self.house.map.set_effects(portal, [Effect::Say((*works).to_owned()), Effect::Teleport(inside)])?;
        if self.zone + 1 < self.zones.gates.len() {
            let twin = self.fixture(*twin, inside, Item::reusable)?;
            self.house.map.set_effects(twin, [Effect::Say((*returns).to_owned()), Effect::Teleport(outside)])?;
        }
        Ok(())
    }

    fn fixture(
        &mut self,
        (name, text): (&str, &str),
        room: RoomId,
        finish: impl FnOnce(Item) -> Item,
    ) -> Result<ItemId> {
        let item = self.house.add_item(name, text, finish)?;
        self.house.map.place(item, room).map(|()| item)
    }

    /// A tool that may lie a zone back, where the player passes it before knowing what it is for.
    fn second_tool(&mut self, tool: Passage, needed_in: RoomId) -> Result<ItemId> {
        let zone = self.zone.saturating_sub(self.random.below(2));
        let place = self.place_in(zone, needed_in);
        self.fixture(tool, place, Item::portable)
    }

    /// Gives an item its effects, and makes it need its tool and use that up.
    fn set_use<const N: usize>(&mut self, item: ItemId, tool: Option<ItemId>, effects: [Effect; N]) -> Result<()> {
        self.house.map.set_needs(item, tool)?;
        self.house.map.set_effects(item, effects.into_iter().chain(tool.map(Effect::Remove)))
    }

    /// A room of a zone: by preference not `avoided`, empty, a dead end, and far away.
    fn place_in(&mut self, zone: usize, avoided: RoomId) -> RoomId {
        let (members, house) = (&self.zones.members[zone], &*self.house);
        let drawn = (0..PLACES_DRAWN).map(|_| self.random.below(members.len()));
        let score = |room: &RoomId| {
            let ([x, y], [other_x, other_y]) = (house.map[*room].at, house.map[avoided].at);
            let (is_empty, is_dead_end) = (house.map[*room].items.is_empty(), house.map[*room].links.count_ones() == 1);
            (*room != avoided, is_empty, is_dead_end, x.abs_diff(other_x) + y.abs_diff(other_y))
        };
        drawn.map(|index| house.room(members[index])).max_by_key(score).unwrap_or(avoided)
    }

    fn fill(&self, text: &str, gate: Gate) -> String {
        let room = self.house.map[self.house.room(gate.outside)].name().to_lowercase();
        text.replace("{way}", gate.way.name()).replace("{room}", &room)
    }
}
