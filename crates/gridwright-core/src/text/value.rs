//! Values with their origins: what a TOML file, a draft and an editor's properties all hold.

use std::sync::Arc;

use crate::grid::Pos;

/// A value of a property.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    Text(String),
    Integer(i64),
    Flag(bool),
    List(Vec<Node>),
    Table(Table),
    /// A fraction or a date, as it was written. No game has one, so it is kept only to be reported.
    Other(String),
}

/// A value and where it came from. Origins play no part in equality.
#[derive(Clone, Debug)]
pub struct Node {
    /// The value.
    pub value: Value,
    /// The byte offset at which it was read.
    pub origin: Option<usize>,
    /// For text that stands in the file letter for letter, the origin of its first character.
    pub verbatim_origin: Option<usize>,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Into<Value>> From<T> for Node {
    fn from(value: T) -> Self {
        Self { value: value.into(), origin: None, verbatim_origin: None }
    }
}

/// Keys and values, in the order in which they were given.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Shared between clones, since hundreds of things on a map may have the same keys.
    entries: Option<Arc<Vec<Entry>>>,
    pub(super) is_inline: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) key: String,
    pub(super) key_origin: Option<usize>,
    pub(super) node: Node,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entries(), other.entries()) || self.iter().eq(other.iter())
    }
}

#[allow(missing_docs)]
impl Table {
    pub fn new() -> Self {
        Self::default()
    }

    pub(super) fn of(entries: Vec<Entry>) -> Self {
        Self { entries: Some(Arc::new(entries)), is_inline: false }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        self.entries.as_deref().map_or(&[], Vec::as_slice)
    }

    fn entries_mut(&mut self) -> &mut Vec<Entry> {
        Arc::make_mut(self.entries.get_or_insert_default())
    }

    pub fn is_empty(&self) -> bool {
        self.entries().is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries().iter().map(|entry| (entry.key.as_str(), &entry.node.value))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn integer(&self, key: &str) -> Option<i64> {
        match self.get(key)? {
            Value::Integer(number) => Some(*number),
            _ => None,
        }
    }

    /// Adds a key that is not there yet, in constant time.
    pub fn push(&mut self, key: impl Into<String>, value: impl Into<Node>) {
        self.entries_mut().push(Entry { key: key.into(), key_origin: None, node: value.into() });
    }

    /// Adds the key, or replaces its value.
    pub fn set(&mut self, key: &str, value: impl Into<Node>) {
        match self.entries_mut().iter_mut().find(|entry| entry.key == key) {
            Some(entry) => entry.node = value.into(),
            None => self.push(key, value),
        }
    }

    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Node>) -> Self {
        self.set(key, value);
        self
    }

    /// The same table, to be written on one line and not as a section.
    #[must_use]
    pub fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let index = self.entries().iter().position(|entry| entry.key == key)?;
        Some(self.entries_mut().remove(index).node.value)
    }

    /// Adds all of `other`, which has none of this table's keys.
    pub fn append(&mut self, mut other: Table) {
        self.entries_mut().append(other.entries_mut());
    }
}

macro_rules! value_from {
    ($($source:ty => $convert:expr),* $(,)?) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        }
    )*};
}

value_from! {
    String => Value::Text,
    &str => |text: &str| Value::Text(text.to_owned()),
    i64 => Value::Integer,
    i32 => |number: i32| Value::Integer(number.into()),
    u32 => |number: u32| Value::Integer(number.into()),
    bool => Value::Flag,
    Table => Value::Table,
    Pos => |at: Pos| Value::from_iter([at.x, at.y]),
}

impl<T: Into<Node>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
