//! Properties as editors hold them: text, 32-bit numbers and flags.
//!
//! Any other value is written as JSON text, under its name with `_json` added.

use gridwright_core::error::Problems;
use gridwright_core::text::{Fields, Node, Table, Value};
use serde_json::Value as Json;

pub(super) const JSON_SUFFIX: &str = "_json";
/// The property that lists a thing's other cells, where they do not fill a rectangle.
pub(super) const MORE_CELLS: &str = "more_cells";
/// The keys that are also attributes of Tiled's objects. As properties of a developer's own thing they get the prefix.
pub(super) const ATTRIBUTES: [&str; 2] = ["id", "name"];
pub(super) const THING_PREFIX: &str = "thing_";
/// A reference is a table with this key, as LDtk has it. Tiled's objects have ids such as `#12`.
const TARGET: &str = "entityIid";

/// Names and values, each a string, a whole number or a flag.
pub(super) type Flat = Vec<(String, Json)>;

pub(super) fn flatten(table: &Table) -> Flat {
    let property = |(name, value): (&str, &Value)| match value {
        Value::Text(text) if survives_as_xml(text) => (name.to_owned(), text.as_str().into()),
        Value::Integer(number) if i32::try_from(*number).is_ok() => (name.to_owned(), (*number).into()),
        Value::Flag(flag) => (name.to_owned(), (*flag).into()),
        _ => {
            let text = to_json(value).to_string().replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff");
            (format!("{name}{JSON_SUFFIX}"), text.into())
        }
    };
    table.iter().map(property).collect()
}

/// XML has no way to write most control characters, and Tiled drops a text that is only line breaks.
fn survives_as_xml(text: &str) -> bool {
    let is_barred = |c: char| (c < ' ' && c != '\n' && c != '\t') || c == '\u{fffe}' || c == '\u{ffff}';
    !text.contains(is_barred) && (text.is_empty() || !text.trim().is_empty())
}

/// About how many bytes a copy of a property takes.
pub(super) fn weight(name: &str, value: &Value) -> u64 {
    let inside = match value {
        Value::Text(text) | Value::Other(text) => text.len() as u64,
        Value::Integer(_) | Value::Flag(_) => 0,
        Value::List(nodes) => nodes.iter().map(|node| weight("", &node.value)).sum(),
        Value::Table(table) => table.iter().map(|(name, value)| weight(name, value)).sum(),
    };
    (size_of::<Node>() + name.len()) as u64 + inside
}

/// A value that points to the object with this id.
pub(super) fn reference(id: String) -> Value {
    Table::new().with(TARGET, id).into()
}

pub(super) fn is_reference(value: &Value) -> bool {
    match value {
        Value::Table(table) => table.get(TARGET).is_some(),
        Value::List(items) => items.iter().any(|item| is_reference(&item.value)),
        _ => false,
    }
}

/// Tiled's ids are unique only in their map, so they get `scope` before them.
pub(super) fn scoped(id: &str, scope: &str) -> String {
    if id.starts_with('#') { format!("{scope}{id}") } else { id.to_owned() }
}

/// A value as a thing's key has it: a list with commas between its items, and a reference as an id.
pub(super) fn text_of(value: &Value, scope: &str) -> Option<String> {
    match value {
        Value::Other(text) if text == "null" => None,
        Value::Text(text) | Value::Other(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Flag(flag) => Some(flag.to_string()),
        Value::List(items) => {
            let items = items.iter().filter_map(|item| text_of(&item.value, scope));
            Some(Vec::from_iter(items.filter(|text| !text.trim().is_empty())).join(", "))
        }
        Value::Table(table) => table.text(TARGET).map(|id| scoped(id, scope)),
    }
}

/// The same value with `base` added to all its origins.
pub(super) fn shifted(node: &Node, base: usize) -> Node {
    let value = match &node.value {
        Value::List(items) => items.iter().map(|item| shifted(item, base)).collect(),
        Value::Table(table) => {
            let (mut moved, problems) = (Table::new(), Problems::default());
            Fields::new(table, None, &problems).entries().for_each(|it| moved.push(it.key, shifted(it.node, base)));
            moved.into()
        }
        other => other.clone(),
    };
    Node { value, origin: node.origin.map(|origin| origin + base), verbatim_origin: None }
}

pub(super) fn to_json(value: &Value) -> Json {
    match value {
        Value::Text(text) | Value::Other(text) => text.as_str().into(),
        Value::Integer(number) => (*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::List(nodes) => nodes.iter().map(|node| to_json(&node.value)).collect(),
        Value::Table(table) => table_to_json(table),
    }
}

/// A table as a JSON object.
pub fn table_to_json(table: &Table) -> Json {
    table.iter().map(|(key, value)| (key, to_json(value))).collect()
}
