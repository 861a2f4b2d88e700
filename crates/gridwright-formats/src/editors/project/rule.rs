//! One entry of a project file: a name or a pattern, and what it means.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use gridwright_core::error::{either, suggestion};
use gridwright_core::game::Forms;
use gridwright_core::text::json::located;
use gridwright_core::text::{Field, Node, Value};
use wildmatch::WildMatchPattern;

use crate::editors::drawn::Label;
use crate::editors::import::Properties;
use crate::editors::properties::{shifted, text_of};

const KINDS: [&str; 4] = ["start", "exit", "small-key", "small-door"];
const GROUNDS: [&str; 3] = ["wall", "floor", "ignore"];
/// A filled-in text is cut off here, where no key could be read any more.
const MAX_FILLED_BYTES: usize = 1 << 20;

pub(in crate::editors) enum Sense {
    Wall,
    Floor,
    Ignore,
    /// A built-in kind of thing.
    Kind(&'static str),
    /// A thing's keys, whose texts may hold placeholders.
    Thing(Properties),
}

pub(in crate::editors) struct Rule {
    pub(super) section: &'static str,
    pub(super) name: String,
    pub(in crate::editors) sense: Sense,
    pattern: WildMatchPattern<'*', '\0'>,
    pub(super) is_used: Cell<bool>,
    /// The placeholders that have had no value so far. A misspelt one would unlock every door.
    pub(super) unfilled: RefCell<BTreeSet<String>>,
}

/// Pairs of a plain text and the placeholder after it, or `None` if a brace is out of place.
fn segments(text: &str) -> Option<Vec<(&str, Option<&str>)>> {
    let (mut segments, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once('{') {
        let (name, after) = after.split_once('}').filter(|(name, _)| !name.trim().is_empty() && !name.contains('{'))?;
        segments.push((before, Some(name.trim())));
        rest = after;
    }
    segments.push((rest, None));
    segments.iter().all(|(plain, _)| !plain.contains('}')).then_some(segments)
}

impl Rule {
    /// `base` is added to the origins that are kept for later errors.
    pub(super) fn read(section: &'static str, entry: Field, forms: Forms, base: usize) -> Option<Self> {
        let mut unfilled = BTreeSet::new();
        let words = || GROUNDS.into_iter().chain(KINDS);
        let sense = match &entry.node.value {
            Value::Text(word) => match &*word.trim().to_lowercase() {
                "wall" => Sense::Wall,
                "floor" => Sense::Floor,
                "ignore" => Sense::Ignore,
                other => Sense::Kind(KINDS.into_iter().find(|kind| *kind == other).or_else(|| {
                    let choices = either(words().map(|word| format!("\"{word}\"")).chain(["a table of keys".into()]));
                    entry.reject(format!("a meaning is {choices}, not `{word}`{}", suggestion(word, words())))
                })?),
            },
            Value::Table(_) => {
                let (table, mut keys) = (entry.table()?, Properties::new());
                for (name, field) in forms.thing.iter().filter_map(|key| Some((key.name, table.get(key.name)?))) {
                    if let Value::Text(text) = &field.node.value {
                        let fault =
                            || field.reject(format!("`{name}` has a stray brace; a property is written {{name}}"));
                        let placeholders = segments(text).or_else(fault).into_iter().flatten();
                        unfilled.extend(placeholders.filter_map(|(_, name)| name.map(str::to_owned)));
                    }
                    keys.push((name.to_owned(), shifted(field.node, base)));
                }
                table.finish();
                Sense::Thing(keys)
            }
            _ => entry.expected("a word such as \"wall\", or a table of a thing's keys")?,
        };
        let pattern = WildMatchPattern::new(&entry.key.trim().to_lowercase());
        Some(Self {
            section,
            name: entry.key.to_owned(),
            sense,
            pattern,
            is_used: false.into(),
            unfilled: unfilled.into(),
        })
    }

    /// What it calls all that it matches, unless it is a pattern or a number.
    pub(in crate::editors) fn title(&self) -> Option<&str> {
        Some(&*self.name).filter(|name| name.starts_with(char::is_alphabetic) && !name.contains(['*', ':']))
    }

    /// `name` is in small letters.
    pub(super) fn matches(&self, name: &str) -> bool {
        self.pattern.matches(name)
    }

    /// Its keys with the placeholders filled in. A filled key is placed at the label, since that is what varies.
    pub(super) fn fill(&self, label: &Label, defaults: &[(String, Node)], scope: &str) -> Properties {
        let Sense::Thing(keys) = &self.sense else { return Properties::new() };
        let value = |name: &str| {
            let default = || defaults.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, it)| &it.value);
            let own_name = || name.eq_ignore_ascii_case("name").then(|| label.name.clone());
            let text = label.property(name).or_else(default).map_or_else(own_name, |value| text_of(value, scope));
            text.filter(|text| !text.trim().is_empty()).inspect(|_| _ = self.unfilled.borrow_mut().remove(name))
        };
        let fill = |(key, node): &(String, Node)| {
            let Value::Text(text) = &node.value else { return Some((key.clone(), node.clone())) };
            let (segments, mut filled, mut is_whole) = (segments(text)?, String::new(), true);
            if segments.len() == 1 {
                return Some((key.clone(), node.clone()));
            }
            for (plain, name) in segments {
                let value = name.map_or(Some(String::new()), value);
                is_whole &= value.is_some();
                if filled.len() < MAX_FILLED_BYTES {
                    filled.extend([plain, &value.unwrap_or_default()]);
                }
            }
            is_whole.then(|| (key.clone(), located(filled.into(), label.origin)))
        };
        keys.iter().filter_map(fill).collect()
    }
}
