//! JSON as a compact tree that knows where its keys stand in the text.
//!
//! `serde_json::Value` was rejected: it takes some 70 bytes for each number of a tile layer, has no limit, and keeps no
//! positions.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::properties::{located, number};
use crate::error::{Error, Result};
use crate::text::{Node, Table, Value};

/// The most tags and attributes in XML, or values in JSON, apart from the numbers of tile layers.
pub(super) const MAX_PARTS: usize = 4_000_000;
/// The most numbers in all the tile layers of a JSON file.
const MAX_NUMBERS: usize = 1 << 27;
/// LDtk's pictures of its layers. They are most of a project, and say nothing new.
const SKIPPED_KEY: &str = "autoLayerTiles";

/// What is under these keys becomes a draft's values, which are large, so there each number counts as a part.
const SETTING_KEYS: [&str; 7] = ["properties", "__value", "game", "name", "author", "solution", "recipe"];

#[derive(Debug, PartialEq)]
pub(super) enum Json<'a> {
    Null,
    Flag(bool),
    Integer(i64),
    Fraction(f64),
    Text(Cow<'a, str>),
    /// A list of nothing but 32-bit numbers, or an empty one.
    Numbers(Vec<u32>),
    List(Vec<Json<'a>>),
    Object(Vec<Member<'a>>),
}

#[derive(Debug, PartialEq)]
pub(super) struct Member<'a> {
    pub(super) key: Cow<'a, str>,
    pub(super) origin: Option<usize>,
    pub(super) value: Json<'a>,
}

pub(super) fn parse(text: &str) -> Result<Json<'_>> {
    parse_as(text, false)
}

/// The value of one property.
pub(super) fn parse_setting(text: &str) -> Result<Json<'_>> {
    parse_as(text, true)
}

fn parse_as(text: &str, in_setting: bool) -> Result<Json<'_>> {
    let mut source = serde_json::Deserializer::from_str(text);
    let (parts, numbers) = (Cell::new(0), Cell::new(0));
    let tree = Builder { text, in_setting, parts: &parts, numbers: &numbers }.deserialize(&mut source);
    tree.and_then(|tree| source.end().map(|()| tree)).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        let verdict = if error.is_data() { "too large" } else { "not valid JSON" };
        Error::input_at(line_start + error.column().saturating_sub(1), format!("{verdict}: {cause}"))
    })
}

impl<'a> Json<'a> {
    pub(super) fn members(&self) -> &[Member<'a>] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub(super) fn items(&self) -> &[Json<'a>] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A member whose value is not null.
    pub(super) fn member(&self, key: &str) -> Option<&Member<'a>> {
        self.members().iter().find(|member| member.key == key && member.value != Self::Null)
    }

    pub(super) fn to_node(&self, origin: Option<usize>) -> Node {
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
    in_setting: bool,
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
        source.deserialize_any(self)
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

    fn visit_f64<E>(self, number: f64) -> Result<Json<'a>, E> {
        Ok(Json::Fraction(number))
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
                count(self.parts, self.in_setting.into(), MAX_PARTS)?;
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
            if key == SKIPPED_KEY {
                source.next_value::<IgnoredAny>()?;
                continue;
            }
            // A key with no escapes is a slice of the text, just after its quote.
            let origin = matches!(key, Cow::Borrowed(_)).then(|| key.as_ptr().addr() - self.text.as_ptr().addr() - 1);
            let in_setting = self.in_setting || SETTING_KEYS.contains(&&*key);
            members.push(Member { key, origin, value: source.next_value_seed(Self { in_setting, ..self })? });
        }
        Ok(Json::Object(members))
    }
}
