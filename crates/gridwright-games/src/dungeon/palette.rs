//! What an editor offers for a dungeon: brushes, and forms for the keys of things.

use foldhash::HashSet;
use gridwright_core::game::{Brush, Draft, Forms, Input, Key, Placement, Thing};
use gridwright_core::grid::Pos;
use gridwright_core::text::{Table, Value, inline_toml};

use super::Tile;
use super::art::{self, LOOKS, ids};
use super::draft::{self, OWN_KIND, is_own};
use super::world::FIRST_FLOOR;

/// A level from an editor may have thousands of things that differ only in their ids.
const MAX_OWN_BRUSHES: usize = 200;

pub(super) const FORMS: Forms = {
    let mut forms = Forms::NONE;
    (forms.kind, forms.thing, forms.level) = (OWN_KIND, THING_KEYS, LEVEL_KEYS);
    (forms.starters, forms.first_floor) = (starters, Some(FIRST_FLOOR));
    forms
};

const THING_KEYS: &[Key] = &[
    Key::new("id", Input::Text, "For `opens` and `to`; one free character is its sign"),
    Key::new("name", Input::Text, "What messages call it"),
    Key::new("look", Input::Choice(&LOOKS), "Its sprite"),
    Key::new("needs", Input::Text, "A condition, such as: gem >= 2 and not red"),
    Key::new("takes", Input::Text, "What it uses up, such as: coin 5, gem"),
    Key::new("gives", Input::Text, "What it adds, such as: bomb 3"),
    Key::new("clears", Input::Text, "Counters that become 0"),
    Key::new("toggles", Input::Text, "Counters that it switches on and off"),
    Key::new("opens", Input::Text, "Ids of things that are shut until it acts"),
    Key::new("to", Input::Text, "The id of the thing at which the player lands"),
    Key::new("exit", Input::Flag, "It wins"),
    Key::new("way", Input::Choice(&["n", "e", "s", "w"]), "The only way to cross it"),
    Key::new("solid", Input::Flag, "It is worked from the next cell"),
    Key::new("once", Input::OptionalFlag, "It acts only once; by default, if it gives or takes"),
    Key::new("block", Input::Flag, "It can be pushed"),
    Key::new("plate", Input::Text, "The counter of the blocks on such plates"),
];

const LEVEL_KEYS: &[Key] = &[
    Key::new("goal", Input::Text, "A condition that wins, such as: gem >= 3"),
    Key::new("counters", Input::Rows(&["start", "max"]), "Those that start above 0 or have a top"),
];

/// The sign that each would like, its name, and its other keys in their written order. No value means a flag.
type Starter = (char, &'static str, &'static [(&'static str, &'static str)]);

const STARTERS: [Starter; 14] = [
    ('L', "lever", &[("toggles", "power"), ("solid", "")]),
    ('Z', "gate", &[("needs", "power")]),
    ('T', "chest", &[("gives", "flippers"), ("solid", "")]),
    ('W', "water", &[("needs", "flippers")]),
    ('o', "coin", &[("gives", "coin")]),
    ('S', "shop", &[("takes", "coin 3"), ("gives", "bomb"), ("solid", "")]),
    ('Q', "bomb", &[("gives", "bomb")]),
    ('X', "cracked wall", &[("takes", "bomb")]),
    ('O', "block", &[("block", "")]),
    ('P', "plate", &[("plate", "weight")]),
    ('Y', "heavy door", &[("needs", "weight")]),
    ('J', "gem", &[("gives", "gem")]),
    ('N', "enemy", &[]),
    ('M', "marker", &[]),
];

fn own_brush(label: String, keys: Table) -> Brush {
    let mut thing = Thing::new(OWN_KIND, Pos::default());
    thing.properties = keys;
    Brush::new(label, thing, Placement::Stacks)
}

/// The keys of each own thing, and then of each sign that no map uses.
fn own_keys(draft: &Draft) -> impl Iterator<Item = Table> {
    let unused = match draft.properties.get("legend") {
        Some(Value::Table(legend)) => Some(legend),
        _ => None,
    };
    let unused = unused.into_iter().flat_map(Table::iter).filter_map(|(sign, keys)| {
        let (Value::Table(keys), mut all) = (keys, Table::new().with("id", sign)) else { return None };
        all.append(keys.clone());
        Some(all)
    });
    let runs = draft.things.chunk_by(|one, next| (&one.kind, &one.properties) == (&next.kind, &next.properties));
    runs.filter(|run| is_own(&run[0])).map(|run| run[0].properties.clone()).chain(unused)
}

/// The built-in signs, and then the draft's own kinds of things by name.
pub(super) fn brushes(draft: &Draft) -> Vec<Brush> {
    let sign = |tile: Tile| {
        let placement = if tile == Tile::Start { Placement::Unique } else { Placement::Alone };
        Brush::new(tile.to_string(), draft::thing(Pos::default(), tile), placement)
    };
    let (mut seen, mut labels) = (HashSet::default(), HashSet::from_iter(Tile::entities().map(|it| it.to_string())));
    let kinds = own_keys(draft).filter(|keys| seen.insert(inline_toml(&keys.clone().into())));
    let mut own = Vec::from_iter(kinds.take(MAX_OWN_BRUSHES).map(|keys| {
        let name = art::of_keys(&keys).name;
        let name = ids(&keys, "id").first().map_or(name.clone(), |id| format!("{name} ({id})"));
        let mut numbered = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        own_brush(numbered.find(|label| labels.insert(label.clone())).unwrap_or_default(), keys)
    }));
    own.sort_by(|one, other| one.label.cmp(&other.label));
    Tile::entities().map(sign).chain(own).collect()
}

/// The usual things whose names the draft lacks, each with a free sign, and one more end of some stairs.
fn starters(draft: &Draft) -> Vec<Brush> {
    let (mut names, mut used, mut ways) = (HashSet::default(), HashSet::default(), Vec::new());
    for keys in own_keys(draft) {
        let id = ids(&keys, "id").pop();
        names.extend(keys.text("name").map(str::to_owned));
        ways.extend(ids(&keys, "to").pop().zip(id.clone()));
        used.extend(id);
    }
    let loose_end = ways.into_iter().find(|(target, _)| !used.contains(target));
    used.extend(loose_end.iter().map(|(target, _)| target.clone()));
    let mut free_id = |wanted: char| {
        let signs = [wanted].into_iter().chain('1'..='9').chain('I'..='Z').chain('i'..='z');
        let signs = signs.filter(|&sign| Tile::from_sign(sign).is_none()).map(String::from);
        signs.chain((10..).map(|number| number.to_string())).find(|id| used.insert(id.clone())).unwrap_or_default()
    };
    let keys = |id: String, name: &str| Table::new().with("id", id).with("name", name);
    let (id, to) = loose_end.unwrap_or_else(|| (free_id('1'), free_id('2')));
    let stairs = own_brush("new stairs".to_owned(), keys(id, "stairs").with("to", to));
    let others = STARTERS.into_iter().filter(|(_, name, _)| !names.contains(*name)).map(|(sign, name, more)| {
        let add = |keys: Table, &(key, text): &(&str, &str)| {
            keys.with(key, if text.is_empty() { Value::Flag(true) } else { text.into() })
        };
        own_brush(format!("new {name}"), more.iter().fold(keys(free_id(sign), name), add))
    });
    [stairs].into_iter().chain(others).collect()
}
