//! The sprites that `look` can name, and which of them suits a thing that names none.

use gridwright_core::game::Rgb;
use gridwright_core::text::{Table, Value};

use super::ties::{BLUE, CYAN, EXIT, GREEN, ORANGE, PURPLE, RED, SAND, SILVER, YELLOW, first_name, words};
use super::{fixtures, objects, pictures, scenery};

/// What a thing's keys make it do, as bits.
const GIVES: u8 = 1;
const BARS: u8 = 2;
const SWITCHES: u8 = 4;
const LEADS: u8 = 8;

#[derive(Debug, PartialEq)]
pub(super) struct Look {
    /// Its own name, and then other words that suggest it.
    words: &'static str,
    /// A name suggests it only for a thing that does one of these, so that a "fire rod" is no lava.
    roles: u8,
    /// At rest, and when it is open, on or spent.
    pub(super) glyphs: [char; 2],
    pub(super) colour: Rgb,
    pub(super) art: &'static str,
    /// The layers when it is open, on or spent.
    pub(super) changed_art: Option<[&'static str; 2]>,
    /// Whether it comes in numbers and has a colour that people expect, so that it wears a badge only if it must.
    pub(super) is_plain: bool,
    pub(super) is_solid: bool,
}

const fn look(words: &'static str, glyphs: [char; 2], colour: Rgb, art: &'static str) -> Look {
    Look { words, roles: 0, glyphs, colour, art, changed_art: None, is_plain: false, is_solid: false }
}

#[rustfmt::skip]
const LOOKS: &[Look] = &[
    look("marker flag spawn landing sign npc", ['¶', '¶'], SILVER, objects::MARKER),
    look("item pickup loot", ['*', '*'], GREEN, objects::ITEM).suits(GIVES),
    look("key keycard", ['¬', '¬'], YELLOW, objects::KEY).suits(GIVES),
    look("coin gold money rupee", ['¢', '¢'], YELLOW, objects::COIN).suits(GIVES).plain(),
    look("gem jewel crystal diamond ruby", ['♦', '♦'], CYAN, objects::GEM).suits(GIVES).plain(),
    look("bomb dynamite", ['ó', 'ó'], ORANGE, objects::BOMB).suits(GIVES).plain(),
    look("heart health life", ['♥', '♥'], RED, objects::HEART).suits(GIVES).plain(),
    look("chest treasure coffer", ['■', '□'], YELLOW, objects::CHEST).suits(GIVES).then(objects::OPEN_CHEST),
    look("shop merchant trader vendor store", ['§', '§'], RED, objects::SHOP).suits(GIVES),
    look("door lock", ['+', '\''], ORANGE, fixtures::DOOR).suits(BARS | LEADS).then(pictures::OPEN_DOOR).solid(),
    look("gate portcullis bars barrier fence", ['╫', '╌'], SILVER, fixtures::GATE)
        .suits(BARS).then(fixtures::OPEN_GATE).solid(),
    look("water river lake sea moat pool", ['≈', '~'], BLUE, fixtures::WATER)
        .suits(BARS).under(fixtures::STONES).plain(),
    look("lava fire magma", ['▒', '░'], RED, fixtures::LAVA).suits(BARS).under(fixtures::STONES).plain(),
    look("crack cracked wall breakable", ['%', ','], ORANGE, fixtures::CRACK)
        .suits(BARS).then(fixtures::RUBBLE).plain().solid(),
    look("rock boulder stone obstacle statue", ['●', '○'], SILVER, fixtures::ROCK).suits(BARS).plain(),
    look("pit hole chasm gap", ['Ø', 'ø'], PURPLE, fixtures::PIT).suits(BARS | LEADS).plain(),
    look("enemy monster boss guard mob", ['&', ';'], PURPLE, objects::ENEMY).suits(BARS | GIVES | SWITCHES).plain(),
    look("lever switch", ['\\', '/'], RED, objects::LEVER).suits(SWITCHES).then(objects::PULLED_LEVER),
    look("button trigger", ['•', '◦'], RED, objects::BUTTON).suits(SWITCHES).then(objects::PRESSED_BUTTON),
    look("stairs stair staircase ladder steps", ['≡', '≡'], SAND, fixtures::STAIRS).suits(LEADS),
    look("teleporter teleport portal warp", ['Θ', 'Θ'], PURPLE, fixtures::TELEPORTER).suits(LEADS),
    look("block crate box", ['▪', '▣'], SAND, fixtures::BLOCK),
    look("plate", ['_', '_'], CYAN, fixtures::PLATE).plain(),
    look("exit goal finish", ['$', '$'], EXIT, pictures::EXIT).plain().solid(),
    look("ledge cliff", ['v', 'v'], SAND, pictures::LEDGE).plain(),
    look("abyss void", ['░', '·'], PURPLE, scenery::ABYSS).suits(BARS).under(fixtures::STONES).plain(),
    look("railing rail balustrade", ['┼', '┼'], SILVER, scenery::RAILING).plain(),
    look("grass moss weed", ['"', '"'], Rgb(72, 124, 72), scenery::GRASS).plain(),
    look("puddle shallows", ['.', '.'], Rgb(72, 108, 148), scenery::PUDDLE).plain(),
    look("bones bone skull", [';', ';'], Rgb(148, 142, 128), scenery::BONES).plain(),
    look("rubble debris", [',', ','], Rgb(124, 118, 128), scenery::RUBBLE).plain(),
    look("mushrooms mushroom fungus", ['`', '`'], Rgb(140, 100, 148), scenery::MUSHROOMS).plain(),
];

/// What `look` may be.
pub(in crate::dungeon) const NAMES: [&str; LOOKS.len()] = {
    let (mut names, mut index) = ([""; LOOKS.len()], 0);
    while index < LOOKS.len() {
        let (words, mut end) = (LOOKS[index].words, 0);
        while end < words.len() && words.as_bytes()[end] != b' ' {
            end += 1;
        }
        names[index] = words.split_at(end).0;
        index += 1;
    }
    names
};

/// Whether a thing has this key. An editor writes every property of a class, so one that is off or empty is absent.
pub(in crate::dungeon) fn has(keys: &Table, key: &str) -> bool {
    keys.get(key).is_some_and(|value| *value != Value::Flag(false) && keys.text(key) != Some(""))
}

impl Look {
    const fn suits(self, roles: u8) -> Self {
        Self { roles, ..self }
    }

    const fn then(self, changed: &'static str) -> Self {
        Self { changed_art: Some([changed, ""]), ..self }
    }

    const fn under(self, cover: &'static str) -> Self {
        Self { changed_art: Some([self.art, cover]), ..self }
    }

    const fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    const fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    pub(super) fn name(&self) -> &'static str {
        self.words.split(' ').next().unwrap_or_default()
    }

    /// Whether its picture says by itself that it may be in the way.
    pub(super) fn is_barrier(&self) -> bool {
        self.roles & BARS != 0
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        LOOKS.iter().find(|look| look.name().eq_ignore_ascii_case(name.trim()))
    }

    /// By the keys alone. `is_gate` says that something opens the thing.
    pub(super) fn of_keys(keys: &Table, is_gate: bool) -> &'static Self {
        let has = |key| has(keys, key);
        let name = match () {
            () if has("block") => "block",
            () if has("plate") => "plate",
            () if has("exit") => "exit",
            () if has("to") => "stairs",
            () if has("toggles") || (has("opens") && has("solid")) => "lever",
            () if has("gives") && has("takes") && keys.get("once") == Some(&Value::Flag(false)) => "shop",
            () if has("gives") && (has("solid") || has("needs") || has("takes")) => "chest",
            () if has("gives") => "item",
            () if has("opens") || has("clears") => "button",
            () if has("needs") || has("takes") => "door",
            () if is_gate => "gate",
            () if has("way") => "ledge",
            () if has("solid") => "rock",
            () => "marker",
        };
        Self::named(name).unwrap_or(&LOOKS[0])
    }

    /// The look that the thing's name suggests, or for a loose item the name of what it gives.
    pub(super) fn of_name(keys: &Table, is_gate: bool) -> Option<&'static Self> {
        let any = |names: &[&str], role: u8| if names.iter().any(|key| has(keys, key)) { role } else { 0 };
        let roles = any(&["gives"], GIVES)
            | if is_gate { BARS } else { any(&["needs", "takes"], BARS) }
            | any(&["toggles", "opens", "clears"], SWITCHES)
            | any(&["to"], LEADS);
        let suggested = |name: &str| {
            let words = words(name);
            // The last word is the noun, as in "door key" and "key door".
            words.iter().rev().find_map(|word| {
                let is_word = |known: &str| known == word || word.strip_suffix('s') == Some(known);
                let look = LOOKS.iter().find(|look| look.words.split(' ').any(is_word))?;
                let is_outright = words.len() == 1 && look.name() == word && roles != GIVES;
                (roles == 0 || look.roles & roles != 0 || is_outright).then_some(look)
            })
        };
        match Self::of_keys(keys, is_gate).name() {
            "block" | "plate" | "exit" => None,
            "item" => keys
                .text("name")
                .and_then(suggested)
                .filter(|look| look.name() != "item")
                .or_else(|| suggested(&first_name(keys, "gives")?)),
            _ => suggested(keys.text("name")?),
        }
    }
}
