//! The words that level designers use for walls and things. A kind of thing applies only to a game that has it.

use gridwright_core::text::{Node, Value};

use super::drawn::Label;

/// The layers that hold a map of nodes when the user names none.
pub(super) const LINK_LAYERS: [&str; 2] = ["links", "nodes"];

/// Layers, classes, IntGrid values and tags.
const WALL_WORDS: [&str; 11] = [
    "wall",
    "walls",
    "solid",
    "solids",
    "collision",
    "collisions",
    "collider",
    "colliders",
    "obstacle",
    "obstacles",
    "blocked",
];
const FLOOR_WORDS: [&str; 6] = ["floor", "floors", "walkable", "passable", "empty", "air"];
/// Flags that mean the same as one of the wall words, and flags that mean the opposite.
const SOLID_FLAGS: [&str; 6] = ["collides", "collide", "ge_collide", "collidable", "blocking", "impassable"];
const PASSABLE_FLAGS: [&str; 2] = ["walkable", "passable"];

/// Kinds, and the names that stand in for them in a map that has none, likeliest first.
pub(super) const STAND_INS: [(&[&str], &[&str]); 2] = [
    (
        &START_KINDS,
        &[
            "start",
            "player-start",
            "player-spawn",
            "start-point",
            "start-position",
            "player",
            "hero",
            "spawn-point",
            "spawn",
            "entrance",
        ],
    ),
    (&EXIT_KINDS, &["exit", "level-exit", "goal", "finish", "level-end", "end-point", "end"]),
];
pub(super) const START_KINDS: [&str; 2] = ["start", "home"];
pub(super) const EXIT_KINDS: [&str; 2] = ["exit", "destination"];
/// Kinds that are picked up, so that a large one is still one.
pub(super) const PICKUP_KINDS: [&str; 3] = ["key", "small-key", "life-saver"];
/// What a kind's name starts with when it is the plain form of another, as `small-key` is of `key`.
pub(super) const PLAIN_PREFIX: &str = "small-";

/// `SmallKey`, `small_key` and `Small key` are all `small-key`.
pub(super) fn words(text: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        if letter.is_alphanumeric() {
            let starts_a_word = !last.is_alphanumeric() || (last.is_lowercase() && letter.is_uppercase());
            words.extend((starts_a_word && !words.is_empty()).then_some('-').into_iter().chain(letter.to_lowercase()));
        }
        last = letter;
    }
    words
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word.trim()))
}

/// Whether a class or a name is wall or floor, if it is either. It may be numbered, as `Walls 2` is.
pub(super) fn named_solid(class: &str) -> Option<bool> {
    let class = class.trim_end_matches(|sign: char| sign.is_ascii_digit() || " _-".contains(sign));
    is_among(class, &WALL_WORDS).then_some(true).or(is_among(class, &FLOOR_WORDS).then_some(false))
}

/// Whether a flag of this name, when it is set, means wall or floor. `isSolid` is the same as `solid`.
fn flag_sense(name: &str) -> Option<bool> {
    let rest = name.split_at_checked(2).filter(|(start, _)| start.eq_ignore_ascii_case("is"));
    let name = rest.map_or(name, |(_, rest)| rest.trim_start_matches(['_', '-', ' ']));
    let is_solid = is_among(name, &SOLID_FLAGS) || is_among(name, &WALL_WORDS);
    is_solid.then_some(true).or(is_among(name, &PASSABLE_FLAGS).then_some(false))
}

/// What a label's collision flags say, such as `collides = true`. If they disagree, it is solid.
pub(super) fn marked_solid(label: &Label) -> Option<bool> {
    let flags = label.properties.iter().filter_map(|(name, _)| {
        let sense = flag_sense(name)?;
        let is_set = match label.property(name)? {
            Value::Flag(flag) => *flag,
            Value::Integer(number @ 0..=1) => *number == 1,
            Value::Text(text) if is_among(text, &["true", "yes", "1"]) => true,
            Value::Text(text) if is_among(text, &["false", "no", "0"]) => false,
            _ => return None,
        };
        Some(sense == is_set)
    });
    flags.max()
}

/// A tag, or a setting such as `solid: false`, as a collision flag if it is one.
pub(super) fn tag_flag(tag: &str) -> Option<(String, Node)> {
    let (name, value) = tag.split_once([':', '=']).unwrap_or((tag, "true"));
    let [name, value] = [name, value].map(|text| text.trim_matches(|sign: char| !sign.is_alphanumeric()));
    let name = if named_solid(name) == Some(false) { PASSABLE_FLAGS[0] } else { name };
    flag_sense(name).map(|_| (name.to_owned(), value.into()))
}
