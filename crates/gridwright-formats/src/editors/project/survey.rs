//! Counting the names that maps use, to write a first project file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use gridwright_core::Result;
use gridwright_core::error::{plural, printable};
use gridwright_core::text::inline_toml;
use hashbrown::HashMap;

use super::guess::{self, Guess};
use crate::editors::drawn::{Label, LayerContent, Map};
use crate::editors::properties::is_reference;
use crate::editors::tiling::ID_BITS;

/// The most names in a section, and the most properties noted for one.
const MAX_NAMES: usize = 5000;
const MAX_PROPERTIES: usize = 30;

const PREAMBLE: &str = r#"# What the names in these maps mean to Gridwright. Check each guess, and fill in the lines that are commented out.
#
# A meaning is "wall", "floor", "ignore", "start", "exit", "small-key", "small-door", or a table of a thing's keys:
# needs, takes, gives, clears, toggles, opens, to, exit, way, solid, once, block, plate, name and look.
# {} only marks a place. {property} in a text stands for that property of the object.
"#;

/// The classes, layers and tiles that some maps use.
#[derive(Debug, Default)]
pub struct Survey {
    maps: usize,
    /// Whether some file holds or lists several maps.
    has_world: bool,
    objects: Names,
    layers: Names,
    tiles: Names,
}

/// By name in small letters, as a project file matches them.
pub(super) type Names = BTreeMap<String, Seen>;

#[derive(Debug, Default)]
pub(super) struct Seen {
    pub(super) name: String,
    pub(super) count: usize,
    /// What is counted.
    noun: &'static str,
    pub(super) properties: BTreeSet<String>,
    /// Those of the properties that point to objects.
    pub(super) references: BTreeSet<String>,
    /// Whether the editor paints it from another layer.
    pub(super) is_derived: bool,
}

fn note<'a>(names: &'a mut Names, name: &str, noun: &'static str, count: usize, label: &Label) -> Option<&'a mut Seen> {
    let key = name.trim().to_lowercase();
    if key.is_empty() || (names.len() == MAX_NAMES && !names.contains_key(&key)) {
        return None;
    }
    let seen = names.entry(key).or_insert_with(|| Seen { name: name.trim().to_owned(), noun, ..Seen::default() });
    seen.count += count;
    for (property, node) in label.properties.iter().take(MAX_PROPERTIES.saturating_sub(seen.properties.len())) {
        seen.properties.insert(property.clone());
        seen.references.extend(is_reference(&node.value).then(|| property.clone()));
    }
    Some(seen)
}

impl Survey {
    /// How many maps have been counted.
    pub fn maps(&self) -> usize {
        self.maps
    }

    pub(in crate::editors) fn add(&mut self, map: &Map, is_one_of_several: bool) -> Result<()> {
        self.maps += 1;
        self.has_world |= is_one_of_several;
        for layer in &map.layers {
            let (mut count, mut noun) = (0, "object");
            match &layer.content {
                LayerContent::Objects(objects) => objects(&mut |object| {
                    note(&mut self.objects, object.label.title(), noun, 1, &object.label);
                    count += 1;
                    Ok(())
                })?,
                LayerContent::Tiles(sets, rows) => {
                    let mut counts = HashMap::<u32, usize>::new();
                    rows(&mut |_, row| {
                        row.iter().for_each(|number| *counts.entry(number & ID_BITS).or_default() += 1);
                        Ok(())
                    })?;
                    counts.remove(&0);
                    (count, noun) = (counts.values().sum(), "tile");
                    for (number, count) in BTreeMap::from_iter(counts) {
                        let Some((set, id)) = sets.find(number) else { continue };
                        let label = set.tile(id).map(|tile| tile.label.clone()).unwrap_or_default();
                        let is_nameless_value = set.is_int_grid && label.class.is_empty();
                        let name = if is_nameless_value { format!("{}:{id}", set.name) } else { label.class.clone() };
                        note(&mut self.tiles, &name, noun, count, &label);
                    }
                }
                LayerContent::Image => continue,
            }
            if !layer.is_overlay()
                && let Some(seen) = note(&mut self.layers, &layer.label().name, noun, count, layer.label())
            {
                seen.is_derived = layer.is_derived;
            }
        }
        Ok(())
    }

    /// The text of a first project file. What could not be guessed is commented out.
    pub fn to_toml(&self) -> String {
        let mut text = PREAMBLE.to_owned();
        let start = guess::start(&self.objects);
        if self.has_world {
            let mark = if start.is_some_and(|start| start.count == 1) { "" } else { "# " };
            let _ = write!(text, "\n# The maps are one dungeon, with one start.\n{mark}world = true\n");
        }
        text += "\n# A level is won at an exit, or when its goal holds.\n# goal = \"treasure >= 3\"\n";
        let mut section = |title: &str, remark: &str, names: &Names, guess: &dyn Fn(&Seen) -> Guess| {
            let _ = writeln!(text, "\n# {remark}\n[{title}]");
            let entry = |seen: &Seen| match guess(seen) {
                Guess::Likely(meaning) => format!("{} = {meaning}", key_text(&seen.name)),
                Guess::Example(meaning) => format!("# {} = {meaning}", key_text(&seen.name)),
            };
            let entries = Vec::from_iter(names.values().map(entry));
            let width = entries.iter().map(|entry| entry.chars().count()).max().unwrap_or(0);
            for (entry, seen) in entries.iter().zip(names.values()) {
                let properties = Vec::from_iter(seen.properties.iter().map(String::as_str)).join(", ");
                let with = if properties.is_empty() { "" } else { ", with " };
                let _ = writeln!(
                    text,
                    "{entry:width$}  # {}{with}{}",
                    plural(seen.count, seen.noun),
                    printable(&properties)
                );
            }
        };
        section("objects", "Every object must be accounted for.", &self.objects, &|seen| {
            guess::object(seen, &self.objects)
        });
        section("layers", "A meaning here is for all that is on the layer.", &self.layers, &guess::layer);
        section("tiles", "Classes of tiles, and IntGrid values. These beat their layer.", &self.tiles, &guess::tile);
        text
    }
}

fn key_text(name: &str) -> String {
    let is_bare = name.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_".contains(sign));
    // A string in JSON is one in TOML too, and stays on one line.
    if is_bare { name.to_owned() } else { serde_json::Value::from(name).to_string().replace('\u{7f}', "\\u007f") }
}

/// `key = "{property}"`.
pub(super) fn from_property(key: &str, property: &str) -> String {
    format!("{key} = {}", inline_toml(&format!("{{{property}}}").into()))
}
