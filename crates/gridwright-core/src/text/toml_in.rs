//! TOML text to a table with origins.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

use super::value::Entry;
use super::{Node, Table, Value, check_toml_size};
use crate::error::{Error, Result};

/// Reads TOML into values that know their origins.
pub fn parse_toml(text: &str) -> Result<Table> {
    check_toml_size(text)?;
    let document = Document::parse(text).map_err(|error| syntax_error(text, &error))?;
    Ok(table(text, document.as_table()))
}

fn syntax_error(text: &str, error: &toml_edit::TomlError) -> Error {
    let origin = error.span().map(|span| span.start);
    let line_start = text[..text.floor_char_boundary(origin.unwrap_or(0))].rfind('\n').map_or(0, |index| index + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let hint = if line.contains(['“', '”', '‘', '’']) {
        "; TOML needs straight quotes, and this line has curly ones"
    } else if line.chars().any(|letter| !letter.is_ascii() && letter.is_whitespace() || letter == '\u{200b}') {
        "; TOML needs plain spaces, and this line has a no-break or other special one"
    } else {
        ""
    };
    Error::input_at(origin, format!("not valid TOML: {}{hint}", error.message().trim().replace('\n', "; ")))
}

pub(super) fn table(text: &str, source: &dyn TableLike) -> Table {
    let entries = source.iter().map(|(key, item)| {
        let key_origin = source.key(key).and_then(toml_edit::Key::span).map(|span| span.start);
        let mut node = node(text, item);
        node.origin = node.origin.or(key_origin);
        Entry { key: key.to_owned(), key_origin, node }
    });
    Table::of(entries.collect())
}

pub(super) fn node(text: &str, item: &Item) -> Node {
    let section = |source: &toml_edit::Table| at(source.span(), table(text, source).into());
    match item {
        Item::Value(source) => value(text, source),
        Item::Table(source) => section(source),
        Item::ArrayOfTables(sources) => at(sources.span(), sources.iter().map(section).collect()),
        Item::None => Table::new().into(),
    }
}

fn value(text: &str, source: &toml_edit::Value) -> Node {
    use toml_edit::Value as Toml;
    let raw = source.span().and_then(|span| text.get(span)).unwrap_or_default();
    let value = match source {
        Toml::String(string) => string.value().as_str().into(),
        Toml::Integer(number) => Value::Integer(*number.value()),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        Toml::Array(items) => items.iter().map(|item| value(text, item)).collect(),
        Toml::InlineTable(inline) => table(text, inline).into(),
        Toml::Float(_) | Toml::Datetime(_) => Value::Other(raw.to_owned()),
    };
    let mut node = at(source.span(), value);
    if let (Some(content), Some(origin)) = (source.as_str(), node.origin) {
        let quotes = if raw.len() >= 6 && (raw.starts_with("'''") || raw.starts_with("\"\"\"")) { 3 } else { 1 };
        let body = raw.get(..raw.len().saturating_sub(quotes)).unwrap_or_default();
        node.verbatim_origin =
            body.strip_suffix(content).filter(|head| head.len() <= quotes + 1).map(|head| origin + head.len());
    }
    node
}

fn at(span: Option<Range<usize>>, value: Value) -> Node {
    Node { value, origin: span.map(|span| span.start), verbatim_origin: None }
}
