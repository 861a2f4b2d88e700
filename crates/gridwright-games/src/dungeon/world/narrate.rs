//! Steps and obstacles as sentences, in the author's own names.

use gridwright_core::game::{Event, Events};
use gridwright_core::grid::Pos;

use super::rules::{Obstacle, Step};
use super::{SMALL_KEY, World, WorldState};
use crate::dungeon::Tile;

/// The text with its first letter in capitals.
pub(crate) fn sentence_case(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a, b and c".
pub(crate) fn all_of(parts: impl IntoIterator<Item = String>) -> String {
    let mut parts = Vec::from_iter(parts);
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

impl World {
    /// "the lever", but "Lever" for a name from an editor, and "key a".
    pub(crate) fn title(&self, thing: usize) -> String {
        let kind = self.kind(thing);
        match kind.tile {
            Some(Tile::Key(_) | Tile::Door(_)) => kind.name.clone(),
            Some(Tile::Ledge(_)) => "the ledge".to_owned(),
            _ if kind.name.starts_with(char::is_uppercase) => kind.name.clone(),
            _ => format!("the {}", kind.name),
        }
    }

    /// "the lever at cellar [2, 1]".
    pub(crate) fn title_at(&self, thing: usize) -> String {
        format!("{} at {}", self.title(thing), self.floors.place(self.things[thing].cells[0]))
    }

    /// "gem", "5 coin", "a small key". A name is the author's own, so it gets no plural.
    pub(crate) fn amount(&self, counter: usize, amount: u64) -> String {
        match (&*self.counters[counter].name, amount) {
            (SMALL_KEY, 1) => "a small key".to_owned(),
            (SMALL_KEY, _) => format!("{amount} small keys"),
            (name @ ("a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"), 1) => format!("key {name}"),
            (name, 1) => name.to_owned(),
            (name, _) => format!("{amount} {name}"),
        }
    }

    pub(crate) fn amounts(&self, amounts: &[(usize, u32)]) -> String {
        all_of(amounts.iter().map(|&(counter, amount)| self.amount(counter, amount.into())))
    }

    /// What a thing needs, as its author wrote it.
    pub(crate) fn requirement(&self, thing: usize) -> String {
        let text = &self.kind(thing).needs_text;
        self.counter_named(text).map_or_else(|| format!("`{text}`"), |counter| self.amount(counter, 1))
    }

    fn event(&self, kind: &'static str, text: String, cell: Pos) -> Event {
        Event::new(kind, sentence_case(&text)).at(self.floors.locate(cell).1)
    }

    pub(super) fn describe_obstacle(&self, words: &[u32], step: &Step, obstacle: Obstacle) -> Event {
        let text = match obstacle {
            Obstacle::Diagonal => "Steps go north, east, south or west.".to_owned(),
            Obstacle::Wall => "A wall is in the way.".to_owned(),
            Obstacle::OneWay(thing) => {
                let way = self.kind(thing).way.unwrap_or(step.way);
                format!("{} can only be crossed going {}.", self.title_at(thing), way.name())
            }
            Obstacle::Shut(thing) => format!("{} is shut; something else opens it.", self.title(thing)),
            Obstacle::Needs(thing) => format!("You need {} for {}.", self.requirement(thing), self.title(thing)),
            Obstacle::Takes(thing, counter) => {
                format!(
                    "You need {} for {}.",
                    self.amount(counter, self.taken(words, step, counter)),
                    self.title(thing)
                )
            }
            Obstacle::StuckBlock => "The block will not move that way.".to_owned(),
            Obstacle::NothingHappens => match step.there.first() {
                Some(&thing) => format!("Nothing happens at {}.", self.title(thing)),
                None => "Nothing happens.".to_owned(),
            },
        };
        let (_, at) = self.floors.locate(step.from);
        Event::impossible(sentence_case(&text)).at(at.step(step.way))
    }

    /// Tells of a step that is about to be taken.
    #[inline]
    pub(super) fn narrate(&self, words: &[u32], step: &Step, events: &mut impl Events) {
        if self.block_at(words, step.ahead).is_some() {
            let onto = step.ahead.step(step.way);
            events.emit(|| match self.things_at(onto).iter().find(|&&thing| self.kind(thing).plate.is_some()) {
                Some(&plate) => {
                    self.event("pushed", format!("You push the block onto {}.", self.title(plate)), onto).milestone()
                }
                None => self.event("pushed", "You push the block.".to_owned(), onto),
            });
        }
        for thing in self.acting(words, step) {
            let kind = self.kind(thing);
            let mut tell = |event, text: &dyn Fn(String) -> String| {
                events.emit(|| self.event(event, text(self.title(thing)), step.ahead).milestone());
            };
            if !kind.takes.is_empty() {
                let event = if kind.is_once && !kind.is_solid { "door-opened" } else { "paid" };
                tell(event, &|title| format!("You use up {} on {title}.", self.amounts(&kind.takes)));
            }
            for &counter in kind.clears.iter().filter(|&&counter| words[counter] > 0) {
                tell("cleared", &|title| format!("{title} clears {}.", self.counters[counter].name));
            }
            if !kind.gives.is_empty() {
                tell("picked-up", &|title| match (kind.is_solid || !kind.is_once, self.amounts(&kind.gives)) {
                    (true, amounts) => format!("You get {amounts} from {title}."),
                    (false, amounts) => format!("You take {amounts}."),
                });
            }
            for &counter in &kind.toggles {
                let setting = || if self.value_after(words, step, counter) == 0 { "off" } else { "on" };
                tell("toggled", &|title| format!("{title} turns {} {}.", self.counters[counter].name, setting()));
            }
            for &gate in kind.opens.iter().filter(|&&gate| !self.is_open(words, gate)) {
                let opened = || (0..self.things.len()).find(|&other| self.kind(other).gate == Some(gate));
                tell("opened", &|title| {
                    format!("{title} opens {}.", opened().map(|it| self.title_at(it)).unwrap_or_default())
                });
            }
            if let Some(target) = kind.to {
                tell("teleported", &|title| format!("You take {title} to {}.", self.floors.place(target)));
            } else if kind.way.is_some() {
                tell("ledge-taken", &|title| format!("You cross {title}."));
            } else if kind.is_locked() && !kind.has_effects() && !kind.is_solid && !kind.is_exit {
                // Water of many cells is one passage.
                if step.here.iter().all(|&other| self.kind(other).name != kind.name) {
                    tell("door-passed", &|title| format!("You go through {title}."));
                }
            }
        }
    }

    pub(super) fn describe_win(&self, state: &WorldState, step: &Step) -> Event {
        let text = match step.met().find(|&thing| self.kind(thing).is_exit) {
            Some(exit) => format!("You reach {}.", self.title(exit)),
            None => format!("The goal is met: {}.", self.goal_text),
        };
        self.event("won", text, state.at).milestone()
    }
}
