//! The rooms: their names, and texts of which no two in a story are the same.

use super::super::deck::{Deck, Ids};
use super::super::edition1::themes::{MOODS, WINGS};
use super::super::zones::Zones;
use super::settings::{DETAILS, Quest, Setting, Spot};
use super::teller::Teller;
use crate::adventure::{Adventure, Lookable, Map, Room, RoomId};
use gridwright_core::grid::{Pos, Random};
use gridwright_core::{Control, Result};

/// The ends of the names of rooms that one is on, and not in.
const STOOD_ON: [&str; 8] = ["deck", "stairs", "staircase", "landing", "balcony", "veranda", "mezzanine", "stage"];
/// The starts of names that keep their capital in a sentence, and names that take no article.
const PROPER: [&str; 3] = ["Egyptian", "Roman", "Turkish"];
const BARE: [&str; 3] = ["cabin nine", "room thirteen", "steerage"];

/// What a room's text is made from.
struct Sketch {
    template: &'static str,
    /// How a clue may point here without the name, if no other room is of the same kind.
    allusion: Option<&'static str>,
    /// How many rooms of this kind came before, and the place of the kind in its deck.
    copy: usize,
    kind: usize,
    /// Clues and warnings.
    remarks: Vec<String>,
}

/// A map whose rooms have names, and get their texts when the plot is known.
pub(super) struct Scenery {
    pub(super) map: Map,
    pub(super) start: RoomId,
    /// The room of the last act.
    pub(super) finale: RoomId,
    setting: &'static Setting,
    height: i32,
    /// By room.
    sketches: Vec<Sketch>,
}

impl Scenery {
    pub(super) fn new(
        zones: &Zones,
        setting: &'static Setting,
        quest: &Quest,
        random: &mut Random,
        control: &Control,
    ) -> Result<Self> {
        let (height, mut ids) = (zones.ground.size().height as i32, Ids::default());
        let (mut map, mut sketches) = (Map::new(), Vec::new());
        for (at, (name, sketch)) in zones.members.iter().flatten().zip(cast(zones, setting, quest, random)) {
            control.checkpoint()?;
            map.add_room(Room::new(ids.fresh(&name), [at.x, height - 1 - at.y]).named(name))?;
            sketches.push(sketch);
        }
        let (start, finale) = (RoomId(0), RoomId(sketches.len() as u32 - 1));
        let mut scenery = Self { map, start, finale, setting, height, sketches };
        for (a, b) in zones.ground.edges() {
            control.checkpoint()?;
            scenery.map.link(scenery.room(a), scenery.room(b))?;
        }
        Ok(scenery)
    }

    pub(super) fn room(&self, at: Pos) -> RoomId {
        self.map.room_at([at.x, self.height - 1 - at.y]).expect("every node of the zones is a room")
    }

    /// "in the library", or in a roundabout way "where the books are".
    pub(super) fn whereabouts(&self, room: RoomId, is_roundabout: bool) -> String {
        if let Some(allusion) = self.sketches[room.index()].allusion.filter(|_| is_roundabout) {
            return allusion.to_owned();
        }
        let name = self.map[room].name();
        let name =
            if PROPER.iter().any(|start| name.starts_with(start)) { name.to_owned() } else { name.to_lowercase() };
        let preposition = if STOOD_ON.iter().any(|end| name.ends_with(end)) { "on" } else { "in" };
        format!("{preposition} {}{name}", if BARE.contains(&name.as_str()) { "" } else { "the " })
    }

    pub(super) fn remark(&mut self, room: RoomId, sentence: String) {
        self.sketches[room.index()].remarks.push(sentence);
    }

    pub(super) fn remarks(&self, room: RoomId) -> usize {
        self.sketches[room.index()].remarks.len()
    }

    pub(super) fn finish(mut self, opening: &str, teller: &mut Teller, control: &Control) -> Result<Adventure> {
        let mut details = [self.setting.details, DETAILS].concat();
        teller.random.shuffle(&mut details);
        let mut unused = details.iter();
        for (index, sketch) in self.sketches.into_iter().enumerate() {
            control.checkpoint()?;
            let mut sentences = vec![teller.tell(sketch.template, &[])];
            if let Some(copy) = sketch.copy.checked_sub(1) {
                sentences.push(MOODS[(copy + sketch.kind) % MOODS.len()].1.to_owned());
                // Further details spell the copy's number, so that the texts differ however large the map is.
                let mut number = copy / MOODS.len();
                while let Some(rest) = number.checked_sub(1) {
                    sentences.push(details[(rest + sketch.kind) % details.len()].to_owned());
                    number = rest / details.len();
                }
            } else if sketch.remarks.is_empty() && ![self.start.index(), self.finale.index()].contains(&index) {
                sentences.extend(unused.next().map(|&detail| detail.to_owned()));
            }
            let opening = (index == self.start.index()).then(|| opening.to_owned());
            let paragraphs = Vec::from_iter([sentences.join(" ")].into_iter().chain(opening).chain(sketch.remarks));
            self.map.rooms[index].text = Some(paragraphs.join("\n\n"));
        }
        Adventure::new(self.map, self.start)
    }
}

/// A name and a sketch for each node, in the order of the zones' members: the start is first and the finale last.
fn cast(zones: &Zones, setting: &'static Setting, quest: &Quest, random: &mut Random) -> Vec<(String, Sketch)> {
    let nodes = zones.members.concat();
    let gate_ends = Vec::from_iter(zones.gates.iter().flat_map(|gate| [gate.outside, gate.inside()]));
    let exits = |at: Pos| zones.ground.neighbours(at).count() + gate_ends.iter().filter(|&&end| end == at).count();
    let mut order = Vec::from_iter(1..nodes.len() - 1);
    random.shuffle(&mut order);
    order.sort_by_cached_key(|&index| exits(nodes[index]));
    let (chambers, ways) = order.split_at(order.len() - order.len() / 3);

    let plain = |(name, template): (&str, &'static str)| {
        (name.to_owned(), Sketch { template, allusion: None, copy: 0, kind: 0, remarks: Vec::new() })
    };
    let mut cast = vec![(0, plain(setting.entrance)), (nodes.len() - 1, plain(quest.room))];
    for (indices, spots) in [(chambers, setting.chambers), (ways, setting.ways)] {
        let mut deck = Deck::new(spots, random);
        cast.extend(indices.iter().map(|&index| (index, deal(&mut deck, indices.len() <= spots.len()))));
    }
    cast.sort_by_key(|&(index, _)| index);
    cast.into_iter().map(|(_, room)| room).collect()
}

/// The deck's next room: plain on the first pass, then with each mood, and then with each mood in each wing.
fn deal(deck: &mut Deck<Spot>, is_only_pass: bool) -> (String, Sketch) {
    let (copy, kind) = (deck.dealt / deck.cards.len(), deck.dealt % deck.cards.len());
    let &(name, allusion, template) = deck.deal();
    let name = copy.checked_sub(1).map_or(name.to_owned(), |copy| {
        let wing = (copy / MOODS.len()).checked_sub(1).map_or("", |wing| WINGS[wing % WINGS.len()]);
        format!("{} {wing}{}", MOODS[(copy + kind) % MOODS.len()].0, name.to_lowercase())
    });
    (name, Sketch { template, allusion: is_only_pass.then_some(allusion), copy, kind, remarks: Vec::new() })
}
