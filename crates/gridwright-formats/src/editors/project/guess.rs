//! What the usual names of objects, layers and tiles are likely to mean.

use std::collections::BTreeSet;

use super::survey::{Names, Seen, from_property};
use crate::editors::conventions::{STAND_INS, named_solid, words};

/// A meaning, as TOML.
pub(super) enum Guess {
    Likely(String),
    /// It is only offered, in a comment.
    Example(String),
}

const DOORS: [&str; 3] = ["door", "gate", "lock"];
const PICKUPS: [&str; 6] = ["item", "pickup", "key", "powerup", "collectible", "loot"];
const TREASURES: [&str; 3] = ["coin", "gem", "bomb"];
const SWITCHES: [&str; 3] = ["button", "switch", "lever"];
const STAIRS: [&str; 7] = ["stairs", "staircase", "ladder", "teleporter", "teleport", "portal", "warp"];
const BLOCKS: [&str; 4] = ["block", "crate", "boulder", "pushable"];
const CREATURES: [&str; 4] = ["enemy", "monster", "mob", "npc"];
const SCENERY: [&str; 9] = ["light", "torch", "lamp", "decor", "decoration", "camera", "sound", "music", "particles"];
const HAZARDS: [(&str, &str); 3] = [("water", "flippers"), ("lava", "boots"), ("pit", "wings")];

const LOCK_PROPERTIES: [&str; 7] = ["needs", "requires", "locked-with", "lock", "key", "key-id", "key-name"];
const TARGET_PROPERTIES: [&str; 4] = ["to", "leads-to", "target", "destination"];
const CONTENT_PROPERTIES: [&str; 8] = ["gives", "item", "contents", "content", "contains", "loot", "type", "kind"];

/// The object whose name is likeliest among these, which are in that order.
fn likeliest<'a>(objects: &'a Names, names: &[&str]) -> Option<&'a Seen> {
    names.iter().find_map(|name| objects.values().find(|seen| words(&seen.name) == *name))
}

pub(super) fn start(objects: &Names) -> Option<&Seen> {
    likeliest(objects, STAND_INS[0].1)
}

fn quoted(word: &str) -> String {
    format!("\"{word}\"")
}

pub(super) fn object(seen: &Seen, objects: &Names) -> Guess {
    let name = words(&seen.name);
    let noun = name.split('-').rfind(|word| word.contains(char::is_alphabetic)).unwrap_or_default();
    let is = |nouns: &[&str]| nouns.contains(&noun);
    let is_chosen = |chosen: Option<&Seen>| chosen.is_some_and(|chosen| chosen.name == seen.name);
    let property =
        |usual: &[&str]| usual.iter().find_map(|usual| seen.properties.iter().find(|it| words(it) == *usual));
    let only = |names: &BTreeSet<String>| names.first().filter(|_| names.len() == 1).cloned();
    let table = |before: &str, key: &str, property: Option<&String>, example: &str| match property {
        Some(property) => Guess::Likely(format!("{{ {before}{} }}", from_property(key, property))),
        None => Guess::Example(format!("{{ {before}{key} = \"{example}\" }}")),
    };
    match () {
        () if is_chosen(start(objects)) => Guess::Likely(quoted("start")),
        () if is_chosen(likeliest(objects, STAND_INS[1].1)) => Guess::Likely(quoted("exit")),
        () if name == "small-key" || name == "small-door" => Guess::Likely(quoted(&name)),
        () if named_solid(&seen.name).is_some() => tile(seen),
        () if is(&DOORS) => table("", "needs", property(&LOCK_PROPERTIES), "key"),
        () if is(&PICKUPS) => table("", "gives", property(&CONTENT_PROPERTIES), "key"),
        () if is(&["chest"]) => table("solid = true, ", "gives", property(&CONTENT_PROPERTIES), "treasure"),
        () if is(&SWITCHES) => table("solid = true, ", "opens", only(&seen.references).as_ref(), "gate"),
        () if is(&STAIRS) => {
            table("", "to", property(&TARGET_PROPERTIES).or(only(&seen.references).as_ref()), "landing")
        }
        () if is(&TREASURES) => Guess::Likely(format!("{{ gives = \"{noun}\" }}")),
        () if is(&BLOCKS) => Guess::Example("{ block = true }".to_owned()),
        () if is(&CREATURES) => Guess::Likely("{}".to_owned()),
        () if is(&SCENERY) => Guess::Likely(quoted("ignore")),
        () => Guess::Example("{}".to_owned()),
    }
}

/// Only walls are guessed. Any other meaning would hide the collision flags of the layer's tiles.
pub(super) fn layer(seen: &Seen) -> Guess {
    match named_solid(&seen.name) {
        Some(true) if !seen.is_derived => Guess::Likely(quoted("wall")),
        _ => ground(seen, "ignore"),
    }
}

pub(super) fn tile(seen: &Seen) -> Guess {
    match named_solid(&seen.name) {
        Some(is_solid) => Guess::Likely(quoted(if is_solid { "wall" } else { "floor" })),
        None => ground(seen, "floor"),
    }
}

fn ground(seen: &Seen, otherwise: &str) -> Guess {
    let hazard = HAZARDS.iter().find(|(name, _)| words(&seen.name).split('-').any(|word| word == *name));
    Guess::Example(hazard.map_or_else(|| quoted(otherwise), |(_, item)| format!("{{ needs = \"{item}\" }}")))
}
