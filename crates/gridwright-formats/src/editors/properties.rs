//! Properties as editors hold them: text, 32-bit numbers and flags.
//!
//! Any other value is written as JSON text, under its name with `_json` added.

use gridwright_core::text::{Node, Table, Value};
use serde_json::Value as Json;

pub(super) const JSON_SUFFIX: &str = "_json";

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
