//! What ties things together: a counter or an id. Each tie has a tint, and a badge for those who cannot see tints.

use foldhash::{HashMap, HashSet};
use gridwright_core::game::Rgb;
use gridwright_core::text::{Table, Value};

use super::KEY_TINTS;
use crate::dungeon::world::SMALL_KEY;

pub(super) const RED: Rgb = KEY_TINTS[0];
pub(super) const BLUE: Rgb = KEY_TINTS[1];
pub(super) const YELLOW: Rgb = KEY_TINTS[2];
pub(super) const GREEN: Rgb = KEY_TINTS[3];
pub(super) const PURPLE: Rgb = KEY_TINTS[4];
pub(super) const ORANGE: Rgb = KEY_TINTS[5];
pub(super) const CYAN: Rgb = KEY_TINTS[6];
pub(super) const SILVER: Rgb = Rgb(200, 208, 220);
pub(super) const SAND: Rgb = Rgb(226, 196, 140);
pub(super) const EXIT: Rgb = Rgb(140, 240, 150);
/// The names of [`KEY_TINTS`].
const TINT_NAMES: [&str; 8] = ["red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tie {
    /// In small letters.
    Counter(String),
    Id(String),
}

/// The words of a name in small letters: `BossKey2` has `boss`, `key` and `2`.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars());
    let is_joined = |one: &char, next: &char| {
        (one.is_numeric() && next.is_numeric())
            || (one.is_alphabetic() && next.is_alphabetic() && !(one.is_lowercase() && next.is_uppercase()))
    };
    let words = letters.chunk_by(is_joined).filter(|word| word[0].is_alphanumeric());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

/// The first counter that a key names, as it is spelled.
pub(super) fn first_name(keys: &Table, key: &str) -> Option<String> {
    let mut names = keys.text(key)?.split(|letter: char| !(letter.is_alphanumeric() || "-_".contains(letter)));
    names.find(|name| !name.is_empty() && !name.eq_ignore_ascii_case("not")).map(str::to_owned)
}

/// The ids that a key holds, which may be typed as a bare number.
pub(in crate::dungeon) fn ids(keys: &Table, key: &str) -> Vec<String> {
    match keys.get(key) {
        Some(Value::Integer(number)) => vec![number.to_string()],
        Some(Value::Text(text)) if key == "opens" && text != "," => {
            text.split(',').map(|id| id.trim().into()).collect()
        }
        Some(Value::Text(text)) if !text.is_empty() => vec![text.trim().to_owned()],
        _ => Vec::new(),
    }
}

impl Tie {
    /// What a thing works, or else what it waits for, or else the way between floors that it is an end of.
    pub(super) fn of(keys: &Table, is_gate: bool, is_target: bool) -> Option<Self> {
        let counter =
            |names: &[&str]| Some(Self::Counter(names.iter().find_map(|key| first_name(keys, key))?.to_lowercase()));
        let id = |key| ids(keys, key).into_iter().next();
        let worked = id("opens").map(Self::Id).or_else(|| counter(&["toggles", "plate", "gives"]));
        let awaited = || id("id").filter(|_| is_gate).map(Self::Id).or_else(|| counter(&["needs", "takes", "clears"]));
        let way = || id("to").into_iter().chain(id("id").filter(|_| is_target)).min().map(Self::Id);
        worked.or_else(awaited).or_else(way)
    }

    /// The tint of a built-in key, or of a colour in the name.
    pub(super) fn own_tint(&self) -> Option<Rgb> {
        match self {
            Self::Counter(name) if name == SMALL_KEY => Some(SILVER),
            Self::Counter(name) if matches!(name.as_bytes(), [b'a'..=b'h']) => {
                Some(KEY_TINTS[usize::from(name.as_bytes()[0] - b'a')])
            }
            Self::Counter(name) | Self::Id(name) => words(name)
                .iter()
                .find_map(|word| TINT_NAMES.iter().position(|tint| tint == word))
                .map(|at| KEY_TINTS[at]),
        }
    }
}

/// Gives out tints and badges. A tie gets those that its name alone would give it, unless they are taken.
#[derive(Debug, Default)]
pub(super) struct Ties {
    given: HashMap<Tie, (Rgb, String)>,
    tints: HashSet<Rgb>,
    badges: HashSet<String>,
}

impl Ties {
    pub(super) fn get(&self, tie: &Tie) -> Option<&(Rgb, String)> {
        self.given.get(tie)
    }

    pub(super) fn add(&mut self, tie: &Tie, wanted: Option<Rgb>) {
        if self.given.contains_key(tie) {
            return;
        }
        let (Tie::Counter(name) | Tie::Id(name)) = tie;
        let hash = name.bytes().fold(0, |hash: usize, byte| (hash * 31 + usize::from(byte)) % 65_521);
        let tints = wanted.into_iter().chain((hash..hash + 8).map(|index| KEY_TINTS[index % 8]));
        let free = tints.into_iter().find(|tint| !self.tints.contains(tint));
        let tint = tie.own_tint().or(free).or(wanted).unwrap_or(KEY_TINTS[hash % 8]);

        // `key-a` and `key-b` differ in their other words.
        let mut words = words(name);
        words.sort_by_key(|word| ["key", "door", "gate"].contains(&&**word));
        let letters = words.iter().flat_map(|word| word.chars()).filter(char::is_ascii_alphanumeric);
        let letters = letters.chain('1'..='9').chain('a'..='z').map(|letter| letter.to_ascii_uppercase().to_string());
        let badge = letters.into_iter().find(|badge| !self.badges.contains(badge));
        let badge = badge.unwrap_or_else(|| self.given.len().to_string());
        self.tints.insert(tint);
        self.badges.insert(badge.clone());
        self.given.insert(tie.clone(), (tint, badge));
    }
}
