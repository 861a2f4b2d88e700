//! Properties as editors hold them: text, 32-bit numbers and flags.
//!
//! Any other value is written as JSON text, under its name with `_json` added.

use serde_json::Value as Json;

use crate::error::{Error, Result};
use crate::text::{Node, Table, Value};

const JSON_SUFFIX: &str = "_json";
/// The longest JSON text in one property.
const MOST_JSON_BYTES: usize = 16 << 20;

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

/// Undoes `flatten` for one property. Another program's property that only looks like ours stays as it is.
pub(super) fn restore(name: &str, value: Value, origin: Option<usize>) -> Result<(String, Node)> {
    let (Some(plain_name), Value::Text(text)) = (name.strip_suffix(JSON_SUFFIX), &value) else {
        return Ok((name.to_owned(), located(value, origin)));
    };
    if text.len() > MOST_JSON_BYTES {
        return Err(Error::input_at(origin, format!("`{name}` is longer than the limit of {MOST_JSON_BYTES} bytes")));
    }
    let json = super::json::parse(text).map_err(|error| {
        Error::input_at(origin, format!("the property `{name}` is {}", error.problems()[0].message()))
    })?;
    Ok((plain_name.to_owned(), json.to_node(origin)))
}

pub(super) fn located(value: Value, origin: Option<usize>) -> Node {
    Node { origin, ..value.into() }
}

/// A number as an editor gives it, where `3.0` is the whole number 3.
pub(super) fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        Value::Integer(number as i64)
    } else {
        Value::Other(number.to_string())
    }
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

pub(super) fn table_to_json(table: &Table) -> Json {
    table.iter().map(|(key, value)| (key, to_json(value))).collect()
}
