//! JSON as a compact tree that knows where its keys stand in the text.
//!
//! serde_json does the parsing. Its own `Value` was rejected: it takes some 70 bytes for each number of a tile layer,
//! has no limit, and keeps no positions.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Node, Table, Value};
use crate::error::{Error, Result};

/// The most values in a file, apart from packed numbers.
pub const MAX_PARTS: usize = 4_000_000;
/// The most packed numbers in a file.
const MAX_NUMBERS: usize = 1 << 27;

/// What a reader will do with the value under a key, and with all inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// It stays in this tree, where a list of numbers is small.
    Packed,
    /// It may become [`Node`]s, which are large, so each number counts against [`MAX_PARTS`].
    Values,
    /// Nothing. Its syntax is checked, and it reads as null.
    Skipped,
}

/// A JSON value.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Json<'a> {
    Null,
    Flag(bool),
    /// It may be written as `3.0`.
    Integer(i64),
    Fraction(f64),
    Text(Cow<'a, str>),
    /// A list of nothing but 32-bit numbers, or an empty one.
    Numbers(Vec<u32>),
    List(Vec<Json<'a>>),
    Object(Vec<Member<'a>>),
}

/// A key of an object, the origin of its opening quote, and its value.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    pub origin: Option<usize>,
    pub value: Json<'a>,
}

/// A number as an editor gives it, where `3.0` is the whole number 3.
pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        Value::Integer(number as i64)
    } else {
        Value::Other(number.to_string())
    }
}

/// A value that was read at `origin`.
pub fn located(value: Value, origin: Option<usize>) -> Node {
    Node { origin, ..value.into() }
}

impl<'a> Json<'a> {
    /// `usage_of` is asked about each key, and about `""` for the whole text.
    pub fn parse(text: &'a str, usage_of: fn(&str) -> Usage) -> Result<Self> {
        let mut source = serde_json::Deserializer::from_str(text);
        let (parts, numbers) = (&Cell::new(0), &Cell::new(0));
        let tree = Builder { text, usage: usage_of(""), usage_of, parts, numbers }.deserialize(&mut source);
        tree.and_then(|tree| source.end().map(|()| tree)).map_err(|error| {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let verdict = if error.is_data() { "too large" } else { "not valid JSON" };
            Error::input_at(line_start + error.column().saturating_sub(1), format!("{verdict}: {cause}"))
        })
    }

    /// Its text, if it is a string.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Empty unless it is an object.
    pub fn members(&self) -> &[Member<'a>] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    /// Empty unless it is a list of more than packed numbers.
    pub fn items(&self) -> &[Json<'a>] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A member whose value is not null.
    pub fn member(&self, key: &str) -> Option<&Member<'a>> {
        self.members().iter().find(|member| member.key == key && member.value != Self::Null)
    }

    /// The same value, with all of it at one origin.
    pub fn to_node(&self, origin: Option<usize>) -> Node {
        let value = match self {
            Self::Null => Value::Other("null".into()),
            Self::Flag(flag) => Value::Flag(*flag),
            Self::Integer(whole) => Value::Integer(*whole),
            Self::Fraction(fraction) => number(*fraction),
            Self::Text(text) => text.as_ref().into(),
            Self::Numbers(numbers) => numbers.iter().map(|&number| located(number.into(), origin)).collect(),
            Self::List(items) => items.iter().map(|item| item.to_node(origin)).collect(),
            Self::Object(members) => {
                let mut table = Table::new();
                members.iter().for_each(|member| table.push(&*member.key, member.value.to_node(origin)));
                table.into()
            }
        };
        located(value, origin)
    }
}

#[derive(Clone, Copy)]
struct Builder<'a, 'counts> {
    text: &'a str,
    usage: Usage,
    usage_of: fn(&str) -> Usage,
    parts: &'counts Cell<usize>,
    numbers: &'counts Cell<usize>,
}

fn count<E: de::Error>(counter: &Cell<usize>, more: usize, most: usize) -> Result<(), E> {
    counter.set(counter.get() + more);
    if counter.get() > most { Err(E::custom(format!("the limit is {most} values"))) } else { Ok(()) }
}

impl<'a> DeserializeSeed<'a> for Builder<'a, '_> {
    type Value = Json<'a>;

    fn deserialize<D: de::Deserializer<'a>>(self, source: D) -> Result<Json<'a>, D::Error> {
        match self.usage {
            Usage::Skipped => source.deserialize_ignored_any(IgnoredAny).map(|_| Json::Null),
            _ => source.deserialize_any(self),
        }
    }
}

impl<'a> Visitor<'a> for Builder<'a, '_> {
    type Value = Json<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Json<'a>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json<'a>, E> {
        Ok(Json::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json<'a>, E> {
        Ok(Json::Integer(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json<'a>, E> {
        Ok(number.try_into().map_or(Json::Fraction(number as f64), Json::Integer))
    }

    fn visit_f64<E>(self, fraction: f64) -> Result<Json<'a>, E> {
        Ok(if let Value::Integer(whole) = number(fraction) { Json::Integer(whole) } else { Json::Fraction(fraction) })
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Json<'a>, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'a>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut source: A) -> Result<Json<'a>, A::Error> {
        let (mut numbers, mut items) = (Vec::new(), Vec::new());
        while let Some(item) = source.next_element_seed(self)? {
            if let (Json::Integer(number @ 0..=0xffff_ffff), true) = (&item, items.is_empty()) {
                count(self.numbers, 1, MAX_NUMBERS)?;
                count(self.parts, (self.usage == Usage::Values).into(), MAX_PARTS)?;
                numbers.push(*number as u32);
            } else {
                count(self.parts, numbers.len() + 1, MAX_PARTS)?;
                items.extend(numbers.drain(..).map(|number| Json::Integer(number.into())).chain([item]));
            }
        }
        Ok(if items.is_empty() { Json::Numbers(numbers) } else { Json::List(items) })
    }

    fn visit_map<A: MapAccess<'a>>(self, mut source: A) -> Result<Json<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some(Json::Text(key)) = source.next_key_seed(self)? {
            count(self.parts, 1, MAX_PARTS)?;
            // A key with no escapes is a slice of the text, just after its quote.
            let origin = matches!(key, Cow::Borrowed(_)).then(|| key.as_ptr().addr() - self.text.as_ptr().addr() - 1);
            let usage = self.usage.max((self.usage_of)(&key));
            members.push(Member { key, origin, value: source.next_value_seed(Self { usage, ..self })? });
        }
        Ok(Json::Object(members))
    }
}
