//! What a thing is and does, as its keys say. Things with the same keys share one `Kind`.

use std::borrow::Cow;

use foldhash::HashMap;
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::text::{Field, Fields, Table, Value};

use super::condition::Condition;
use super::counters::{Counters, items};
use crate::dungeon::Tile;

/// The keys of a thing, in the order in which they are written.
pub(crate) const KEYS: [&str; 16] = [
    "id", "name", "look", "needs", "takes", "gives", "clears", "toggles", "opens", "to", "exit", "way", "solid",
    "once", "block", "plate",
];

/// The counter of the built-in small keys.
pub(crate) const SMALL_KEY: &str = "small-key";

#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    pub(crate) id: Option<String>,
    /// The author's, or one that suits the keys.
    pub(crate) name: String,
    pub(crate) look: Option<String>,
    /// The built-in sign that it stands for.
    pub(crate) tile: Option<Tile>,
    pub(crate) needs: Option<Condition>,
    /// `needs` as the author wrote it.
    pub(crate) needs_text: String,
    pub(crate) takes: Vec<(usize, u32)>,
    pub(crate) gives: Vec<(usize, u32)>,
    pub(crate) clears: Vec<usize>,
    pub(crate) toggles: Vec<usize>,
    /// A *gate* is an id that some thing opens.
    pub(crate) opens: Vec<usize>,
    /// The gate that keeps it shut.
    pub(crate) gate: Option<usize>,
    /// The cell of its target.
    pub(crate) to: Option<Pos>,
    pub(crate) is_target: bool,
    pub(crate) is_exit: bool,
    pub(crate) way: Option<Direction>,
    pub(crate) is_solid: bool,
    pub(crate) is_once: bool,
    pub(crate) is_block: bool,
    pub(crate) plate: Option<usize>,
    /// Whether it has no key but `id`, `name` and `look`.
    pub(crate) is_marker: bool,
}

/// What the kinds of one level share.
#[derive(Default)]
pub(crate) struct Names {
    pub(crate) counters: Counters,
    pub(crate) gates: HashMap<String, usize>,
}

/// An id that a key names, and where.
pub(super) struct Reference {
    pub(super) id: String,
    pub(super) origin: Option<usize>,
}

/// The ids that a kind names, which can be looked up only when all things are known.
#[derive(Default)]
pub(super) struct References {
    pub(super) opens: Vec<Reference>,
    pub(super) to: Option<Reference>,
}

/// The keys that a built-in sign stands for.
pub(crate) fn keys_of(tile: Tile) -> Table {
    let keys = Table::new().with("name", tile.to_string());
    match tile {
        Tile::Key(colour) => keys.with("gives", colour.letter().to_string()),
        Tile::Door(colour) => keys.with("needs", colour.letter().to_string()),
        Tile::SmallKey => keys.with("gives", SMALL_KEY),
        Tile::SmallDoor => keys.with("takes", SMALL_KEY),
        Tile::Ledge(way) => keys.with("way", way.word()),
        Tile::Exit => keys.with("exit", true),
        Tile::Wall | Tile::Floor | Tile::Start => keys,
    }
}

/// Text that may also be typed as a bare number, as an id such as `2` can.
fn id_text<'a>(field: Field<'a>) -> Option<Cow<'a, str>> {
    match field.node.value {
        Value::Integer(number) => Some(number.to_string().into()),
        _ => field.text().map(|text| text.trim().into()),
    }
}

/// Reads a key's text, and places the parser's complaint at the value.
pub(super) fn parsed<T>(field: Option<Field>, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
    let field = field?;
    parse(&id_text(field)?).map_or_else(|cause| field.reject(format!("`{}` cannot be read: {cause}", field.key)), Some)
}

impl Kind {
    /// Reads a thing's keys. What is wrong is added to their problems, and left out.
    pub(super) fn read(keys: &Fields, names: &mut Names) -> (Self, References) {
        let Names { counters, gates } = names;
        let text = |key| keys.get(key).and_then(id_text).filter(|text| !text.is_empty()).map(Cow::into_owned);
        let flag = |key| keys.get(key).and_then(Field::flag);
        let reference = |key, id: &str| Reference { id: id.to_owned(), origin: keys.get(key).and_then(Field::origin) };
        let references = References {
            opens: parsed(keys.get("opens"), |text| match text {
                // A comma can be a sign, and so an id.
                "," => Ok(vec![reference("opens", text)]),
                _ => Ok(items(text)?.map(|id| reference("opens", id)).collect()),
            })
            .unwrap_or_default(),
            to: parsed(keys.get("to"), |id| Ok(reference("to", id))),
        };
        let mut gate = |id: &Reference| {
            let next = gates.len();
            *gates.entry(id.id.clone()).or_insert(next)
        };
        let way = |field: Field| {
            let way = Direction::parse(field.text()?.trim()).filter(|way| !way.is_diagonal());
            way.or_else(|| field.expected("\"n\", \"e\", \"s\" or \"w\""))
        };
        let needs = parsed(keys.get("needs"), |text| Ok((Condition::parse(text, counters)?, text.to_owned())));
        let (needs, needs_text) = needs.unzip();
        let mut kind = Self {
            id: text("id"),
            look: text("look"),
            needs,
            needs_text: needs_text.unwrap_or_default(),
            takes: parsed(keys.get("takes"), |text| counters.amounts(text)).unwrap_or_default(),
            gives: parsed(keys.get("gives"), |text| counters.amounts(text)).unwrap_or_default(),
            clears: parsed(keys.get("clears"), |text| counters.names(text)).unwrap_or_default(),
            toggles: parsed(keys.get("toggles"), |text| counters.names(text)).unwrap_or_default(),
            opens: references.opens.iter().map(&mut gate).collect(),
            is_exit: flag("exit") == Some(true),
            way: keys.get("way").and_then(way),
            is_solid: flag("solid") == Some(true),
            is_block: flag("block") == Some(true),
            plate: parsed(keys.get("plate"), |name| counters.number(name)),
            ..Self::default()
        };
        kind.is_once = flag("once").unwrap_or(!kind.gives.is_empty() || !kind.takes.is_empty());

        // An editor writes every property of a class, so a flag that is off counts as absent.
        let is_used = |key: &&'static str| keys.get(key).is_some_and(|field| field.node.value != Value::Flag(false));
        let used = Vec::from_iter(KEYS[3..].iter().copied().filter(is_used));
        if let Some(alone) = used.iter().find(|key| ["block", "plate"].contains(key))
            && let Some(other) = used.iter().find(|key| *key != alone).and_then(|key| keys.get(key))
        {
            other.reject::<()>(format!("a {alone} can have only `name` and `look`, not `{}`", other.key));
        }
        kind.is_marker = used.is_empty();
        kind.name = text("name").unwrap_or_else(|| kind.usual_name(references.to.is_some(), counters));
        (kind, references)
    }

    fn usual_name(&self, has_target: bool, counters: &Counters) -> String {
        let is_locked = self.needs.is_some() || !self.takes.is_empty();
        let is_switch = !(self.toggles.is_empty() && self.clears.is_empty() && self.opens.is_empty());
        let name = match self.gives[..] {
            _ if self.is_block => "block",
            _ if self.plate.is_some() => "plate",
            _ if self.is_exit => "exit",
            _ if has_target => "stairs",
            _ if is_switch => "switch",
            [(counter, _)] if !is_locked && !self.is_solid => &counters.list[counter].name,
            [_, ..] => "chest",
            _ if is_locked => "door",
            _ if self.way.is_some() => "ledge",
            _ if self.is_solid => "obstacle",
            _ => "",
        };
        name.to_owned()
    }

    /// Whether acting can change a counter or a gate.
    pub(crate) fn has_effects(&self) -> bool {
        self.changed_counters().next().is_some() || !self.opens.is_empty()
    }

    /// Whether something can keep the player from stepping into it, its `way` aside.
    pub(crate) fn is_locked(&self) -> bool {
        self.needs.is_some() || !self.takes.is_empty() || self.gate.is_some()
    }

    /// Every counter that acting can change.
    pub(crate) fn changed_counters(&self) -> impl Iterator<Item = usize> {
        let amounts = self.takes.iter().chain(&self.gives).map(|&(counter, _)| counter);
        amounts.chain(self.clears.iter().chain(&self.toggles).copied())
    }
}
