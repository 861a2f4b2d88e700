//! From an editor's properties to a draft's.

use gridwright_core::error::Problems;
use gridwright_core::grid::Pos;
use gridwright_core::text::json::{Json, Usage};
use gridwright_core::text::{Field, Fields, Node, Table, Value};
use hashbrown::HashMap;

use super::Properties;
use crate::editors::properties::JSON_SUFFIX;

/// The most JSON text in all the properties of a level.
const MAX_JSON_BYTES: usize = 16 << 20;

/// It also gathers what is wrong with the level.
pub(super) struct Intake {
    pub(super) problems: Problems,
    json_bytes: usize,
}

impl Intake {
    pub(super) fn new() -> Self {
        Self { problems: Problems::among_foreign_keys(), json_bytes: 0 }
    }

    /// With names in small letters, each once.
    pub(super) fn merged(&mut self, properties: impl IntoIterator<Item = (String, Node)>) -> Properties {
        let (mut places, mut kept) = (HashMap::new(), Properties::new());
        for (key, node) in properties {
            let (key, node) = self.expanded(key.trim().to_ascii_lowercase(), node);
            let key = if key == "color" { "colour".to_owned() } else { key };
            let place = *places.entry(key.clone()).or_insert(kept.len());
            if place == kept.len() { kept.push((key, node)) } else { kept[place].1 = node }
        }
        kept
    }

    /// A list of positions.
    pub(super) fn cells(&self, key: &str, node: Node) -> Vec<Pos> {
        let table = Table::new().with(key, node);
        let fields = Fields::new(&table, None, &self.problems);
        fields.entries().filter_map(Field::list).flatten().filter_map(Field::pos).collect()
    }

    /// Undoes `flatten` for one property.
    fn expanded(&mut self, key: String, node: Node) -> (String, Node) {
        let (Some(name), Value::Text(text)) = (key.strip_suffix(JSON_SUFFIX), &node.value) else { return (key, node) };
        self.json_bytes = self.json_bytes.saturating_add(text.len());
        let cause = match (self.json_bytes <= MAX_JSON_BYTES).then(|| Json::parse(text, |_| Usage::Values)) {
            Some(Ok(json)) => return (name.to_owned(), json.to_node(node.origin)),
            Some(Err(error)) => error.problems()[0].message().to_owned(),
            None => format!("past the limit of {} MiB of JSON in a level's properties", MAX_JSON_BYTES >> 20),
        };
        self.problems.add(node.origin, format!("the property `{key}` is {cause}"));
        (key, node)
    }
}
