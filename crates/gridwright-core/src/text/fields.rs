//! Typed reading of a table. A wrong value adds a problem and reads as `None`, so that reading goes on.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::value::Entry;
use super::{MapText, Node, Table, Value, inline_toml};
use crate::error::{Problems, either};
use crate::grid::Pos;

/// A table being read. It remembers the keys asked for, so that [`Fields::finish`] can report the others.
pub struct Fields<'a> {
    table: &'a Table,
    origin: Option<usize>,
    problems: &'a Problems,
    known: RefCell<Vec<&'static str>>,
}

/// One value being read.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// Its key.
    pub key: &'a str,
    /// The value.
    pub node: &'a Node,
    problems: &'a Problems,
}

impl<'a> Fields<'a> {
    /// `origin` is where a missing key is reported.
    pub fn new(table: &'a Table, origin: Option<usize>, problems: &'a Problems) -> Self {
        Self { table, origin, problems, known: RefCell::default() }
    }

    /// Where what is wrong is gathered.
    pub fn problems(&self) -> &'a Problems {
        self.problems
    }

    /// The value of a key that may be left out. Keys are found in any letter case.
    pub fn get(&self, key: &'static str) -> Option<Field<'a>> {
        self.known.borrow_mut().push(key);
        let mut matches = self.table.entries().iter().filter(|entry| entry.key.eq_ignore_ascii_case(key));
        let first = matches.next()?;
        for again in matches {
            self.problems.add(again.key_origin, format!("`{key}` is given twice"));
        }
        Some(self.field(first))
    }

    /// The value of a key that must be there.
    pub fn require(&self, key: &'static str) -> Option<Field<'a>> {
        let field = self.get(key);
        if field.is_none() {
            self.problems.add(self.origin, format!("the key `{key}` is missing"));
        }
        field
    }

    /// Those of `keys` that are present, unchecked and with their origins, for a draft to carry.
    pub fn copy(&self, keys: &[&'static str]) -> Table {
        let mut table = Table::new();
        for &key in keys {
            if let Some(field) = self.get(key) {
                table.push(key, field.node.clone());
            }
        }
        table
    }

    /// Every entry, for a table whose keys are the user's own names.
    pub fn entries(&self) -> impl Iterator<Item = Field<'a>> {
        self.table.entries().iter().map(|entry| self.field(entry))
    }

    /// Reports each key that was never asked for, with the nearest that was.
    pub fn finish(self) {
        let known = self.known.borrow();
        for entry in self.table.entries() {
            if !known.iter().any(|key| key.eq_ignore_ascii_case(&entry.key)) {
                self.problems.add_unknown_key(entry.key_origin.or(self.origin), &entry.key, &known);
            }
        }
    }

    fn field(&self, entry: &'a Entry) -> Field<'a> {
        Field { key: &entry.key, node: &entry.node, problems: self.problems }
    }
}

impl<'a> Field<'a> {
    /// The byte offset at which it was read.
    pub fn origin(self) -> Option<usize> {
        self.node.origin
    }

    /// Adds a problem at this value.
    pub fn reject<T>(self, message: impl Into<String>) -> Option<T> {
        self.problems.add(self.origin(), message);
        None
    }

    /// Adds the problem "`key` must be ..., not ...".
    pub fn expected<T>(self, what: &str) -> Option<T> {
        let found = inline_toml(&self.node.value);
        let found = if found.len() > 40 { format!("{}...", &found[..found.floor_char_boundary(36)]) } else { found };
        self.reject(format!("`{}` must be {what}, not {found}", self.key))
    }

    /// The value as text.
    pub fn text(self) -> Option<&'a str> {
        match &self.node.value {
            Value::Text(text) => Some(text),
            _ => self.expected("text in quotes"),
        }
    }

    /// The value as a whole number in this range.
    pub fn integer(self, range: RangeInclusive<i64>) -> Option<i64> {
        match self.node.value {
            Value::Integer(number) if range.contains(&number) => Some(number),
            _ => self.expected(&format!("a whole number from {} to {}", range.start(), range.end())),
        }
    }

    /// The value as true or false.
    pub fn flag(self) -> Option<bool> {
        match self.node.value {
            Value::Flag(flag) => Some(flag),
            _ => self.expected("true or false"),
        }
    }

    /// The meaning of the one of `choices` that the text names, in any letter case.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text()?.trim();
        match choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            Some(&(_, meaning)) => Some(meaning),
            None => self.expected(&either(choices.iter().map(|(word, _)| format!("\"{word}\"")))),
        }
    }

    /// The values of a list.
    pub fn list(self) -> Option<Vec<Field<'a>>> {
        match &self.node.value {
            Value::List(nodes) => Some(nodes.iter().map(|node| Field { node, ..self }).collect()),
            _ => self.expected("a list in [ ]"),
        }
    }

    /// The value as a table to read.
    pub fn table(self) -> Option<Fields<'a>> {
        match &self.node.value {
            Value::Table(table) => Some(Fields::new(table, self.origin(), self.problems)),
            _ => self.expected("a table"),
        }
    }

    /// The value as `[x, y]`.
    pub fn pos(self) -> Option<Pos> {
        if let Value::List(nodes) = &self.node.value
            && let [x, y] = nodes.as_slice()
            && let (Value::Integer(x), Value::Integer(y)) = (&x.value, &y.value)
            && let (Ok(x), Ok(y)) = (i32::try_from(*x), i32::try_from(*y))
        {
            return Some(Pos::new(x, y));
        }
        self.expected("a position [x, y] of two whole numbers")
    }

    /// The rows of a drawn map, of which there is at least one.
    pub fn map(self) -> Option<MapText<'a>> {
        match MapText::new(self.text()?, self.node.verbatim_origin, self.origin()) {
            Ok(map) if map.rows.is_empty() => self.reject("the map is empty"),
            Ok(map) => Some(map),
            Err(error) => self.reject(error.problems()[0].message()),
        }
    }
}
