//! Tables to TOML that people can read and diff, and changes to a typed file that keep its comments.

use std::fmt::Write;

use toml_edit::{DocumentMut, Item, TableLike};
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::{Table, Value, toml_in};

/// A list that would be longer than this gets a line for each item.
const LINE_WIDTH: usize = 100;

/// A table as the text of a file.
pub fn to_toml(table: &Table) -> String {
    let mut out = String::new();
    write_section(&mut out, "", table);
    out
}

fn write_section(out: &mut String, path: &str, table: &Table) {
    let is_section = |value: &Value| matches!(value, Value::Table(table) if !table.is_inline);
    if !path.is_empty() && (table.is_empty() || !table.iter().all(|(_, value)| is_section(value))) {
        let _ = writeln!(out, "\n[{path}]");
    }
    for (name, value) in table.iter().filter(|(_, value)| !is_section(value)) {
        let _ = writeln!(out, "{} = {}", key(name), spread_toml(value));
    }
    for (name, value) in table.iter() {
        if let Value::Table(inner @ Table { is_inline: false, .. }) = value {
            write_section(out, &format!("{path}{}{}", if path.is_empty() { "" } else { "." }, key(name)), inner);
        }
    }
}

/// A value that may take several lines.
fn spread_toml(value: &Value) -> String {
    if let Value::Text(text) = value
        && text.ends_with('\n')
        && let Some(drawing) = TomlStringBuilder::new(text).as_ml_literal()
    {
        return drawing.to_toml_value();
    }
    let line = inline_toml(value);
    match value {
        Value::List(items) if line.len() > LINE_WIDTH => {
            let lines: String = items.iter().map(|item| format!("  {},\n", inline_toml(&item.value))).collect();
            format!("[\n{lines}]")
        }
        _ => line,
    }
}

/// A value on one line.
pub fn inline_toml(value: &Value) -> String {
    match value {
        Value::Text(text) => TomlStringBuilder::new(text).as_basic().to_toml_value(),
        Value::Integer(number) => number.to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::Other(raw) => raw.clone(),
        Value::List(items) => {
            format!("[{}]", items.iter().map(|item| inline_toml(&item.value)).collect::<Vec<_>>().join(", "))
        }
        Value::Table(table) if table.is_empty() => "{}".to_owned(),
        Value::Table(table) => {
            let pairs: Vec<_> =
                table.iter().map(|(name, value)| format!("{} = {}", key(name), inline_toml(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
    }
}

fn key(name: &str) -> String {
    let key = TomlKeyBuilder::new(name);
    key.as_unquoted().unwrap_or_else(|| key.as_basic()).to_toml_key()
}

/// The `typed` text changed to hold `wanted`. Values that are the same keep their spelling, and keys their comments.
pub fn revise_toml(typed: &str, wanted: &Table) -> String {
    let fresh = to_toml(wanted);
    let (Ok(mut document), Ok(source)) = (typed.parse::<DocumentMut>(), fresh.parse::<DocumentMut>()) else {
        return fresh;
    };
    revise_table(document.as_table_mut(), source.as_table());
    document.to_string()
}

fn revise_table(typed: &mut dyn TableLike, wanted: &dyn TableLike) {
    let names: Vec<String> = typed.iter().map(|(name, _)| name.to_owned()).collect();
    // A key typed in capitals is still the key that is written in small letters.
    let mut spellings = std::collections::HashMap::new();
    for name in names.into_iter().filter(|name| !wanted.contains_key(name)) {
        let lower = name.to_ascii_lowercase();
        if wanted.contains_key(&lower) && !typed.contains_key(&lower) {
            spellings.insert(lower, name);
        } else {
            typed.remove(&name);
        }
    }
    for (name, new) in wanted.iter() {
        match typed.get_mut(spellings.get(name).map_or(name, String::as_str)) {
            Some(old) => revise_item(old, new),
            None => drop(typed.insert(name, unplaced(new))),
        }
    }
}

fn revise_item(old: &mut Item, new: &Item) {
    if let (Some(table), Some(new)) = (old.as_table_like_mut(), new.as_table_like()) {
        let has_same_keys = table.len() == new.len() && table.iter().all(|(key, _)| new.contains_key(key));
        revise_table(table, new);
        // The spaces round a key on one line depend on its neighbours.
        return old.as_inline_table_mut().filter(|_| !has_same_keys).into_iter().for_each(toml_edit::InlineTable::fmt);
    }
    if toml_in::node("", old) != toml_in::node("", new) {
        let decor = old.as_value().map(|value| value.decor().clone());
        *old = unplaced(new);
        if let (Some(value), Some(decor)) = (old.as_value_mut(), decor) {
            *value.decor_mut() = decor;
        }
    }
}

/// A copy whose sections forget their place in the document that they came from.
fn unplaced(item: &Item) -> Item {
    let Item::Table(source) = item else { return item.clone() };
    let mut table = toml_edit::Table::new();
    table.set_implicit(source.is_implicit());
    table.extend(source.iter().map(|(name, inner)| (name, unplaced(inner))));
    Item::Table(table)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::parse_toml;

    #[test]
    fn awkward_text_is_read_back_the_same() {
        let room = Table::new().with("text", "a \"b\" \\ \u{1b}[0m\n'''\n").with("items", Value::from_iter(["x"]));
        let rooms = Table::new().with("a b", room).with("empty", Table::new());
        let table = Table::new().with("map", "\\|\n@$\n").with("rooms", rooms);
        assert_eq!(parse_toml(&to_toml(&table)).unwrap(), table);
    }

    #[test]
    fn a_revision_keeps_comments_and_spelling() {
        let typed = "# mine\nName = 'A'  # short\nlives = 0x3 # hex\nperiod = 1 # tight\nold = 1\n\n[robots.a] # first\nheading = 0\n";
        let robots =
            Table::new().with("a", Table::new().with("heading", 45)).with("b", Table::new().with("heading", 90));
        let wanted = Table::new()
            .with("name", "A")
            .with("lives", 3)
            .with("period", 2)
            .with("solution", "e")
            .with("robots", robots);
        assert_eq!(
            revise_toml(typed, &wanted),
            "# mine\nName = 'A'  # short\nlives = 0x3 # hex\nperiod = 2 # tight\nsolution = \"e\"\n\n[robots.a] # first\nheading = 45\n\n[robots.b]\nheading = 90\n"
        );
    }
}
