//! An XML element or a JSON object behind one interface, so that one reader serves both of Tiled's formats.

use std::borrow::Cow;

use gridwright_core::grid::Size;
use gridwright_core::text::json::{Json, MAX_PARTS, Member, Usage};
use gridwright_core::{Error, Result};

use super::import::HEADER_KEYS;

/// The XML parser compares each attribute of a tag with every other.
const MAX_ATTRIBUTES: usize = 1000;

/// The largest map that is read.
const MAX_SIDE: u32 = 1 << 16;
const MAX_CELLS: u64 = 1 << 26;

pub(super) enum Tree<'a> {
    Xml(roxmltree::Document<'a>),
    Json(Json<'a>),
}

impl<'a> Tree<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self> {
        if text.trim_start().starts_with('{') { Self::parse_json(text) } else { parse_xml(text).map(Self::Xml) }
    }

    pub(super) fn parse_json(text: &'a str) -> Result<Self> {
        Json::parse(text, usage).map(Self::Json)
    }

    /// LDtk's auto-layer tiles are most of a project, so they are kept only where they may be walls.
    pub(super) fn parse_ldtk(text: &'a str, has_auto_tiles: bool) -> Result<Self> {
        let lean = |key: &str| if key == "autoLayerTiles" { Usage::Skipped } else { usage(key) };
        Json::parse(text, if has_auto_tiles { usage } else { lean }).map(Self::Json)
    }

    pub(super) fn root(&self) -> Part<'_> {
        match self {
            Self::Xml(document) => Part::Xml(document.root_element()),
            Self::Json(json) => Part::Json(json),
        }
    }
}

fn usage(key: &str) -> Usage {
    let has_values = ["properties", "tileproperties", "__value"].contains(&key) || HEADER_KEYS.contains(&key);
    match key {
        _ if has_values => Usage::Values,
        "room_at" => Usage::Skipped,
        _ => Usage::Packed,
    }
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>> {
    if text.matches('<').count() + text.matches('=').count() > MAX_PARTS {
        let advice = "store tile layers as CSV or Base64";
        return Err(Error::input(format!("too large: the limit is {MAX_PARTS} tags and attributes; {advice}")));
    }
    if text.split('<').any(|tag| {
        tag.len() > 5 * MAX_ATTRIBUTES && tag.matches('=').count() > MAX_ATTRIBUTES && {
            tag.matches('"').count() + tag.matches('\'').count() > 2 * MAX_ATTRIBUTES
        }
    }) {
        return Err(Error::input(format!("too large: the limit is {MAX_ATTRIBUTES} attributes in a tag")));
    }
    // Old maps name a DTD, which is harmless. Entities could expand without bound.
    if let Some(origin) = text.find("<!ENTITY") {
        return Err(Error::input_at(origin, "XML entities cannot be declared in a Tiled file"));
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
            return Error::input_at(text.trim_end().len(), "not valid XML: the file is cut short");
        }
        let place = error.pos();
        let line_start: usize = text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
        let column: usize = text[line_start..].chars().take(place.col as usize - 1).map(char::len_utf8).sum();
        let cause = error.to_string().replace(&format!(" at {place}"), "");
        Error::input_at(line_start + column, format!("not valid XML: {cause}"))
    })
}

#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Json<'a>),
}

impl<'a> Part<'a> {
    pub(super) fn origin(self) -> Option<usize> {
        match self {
            Self::Xml(node) => Some(node.range().start),
            Self::Json(json) => json.members().first()?.origin,
        }
    }

    /// An error at the attribute, or at this part if it has no such attribute.
    pub(super) fn fault(self, name: &str, message: impl Into<String>) -> Error {
        let origin = match self {
            Self::Xml(node) => node.attribute_node(name).map(|attribute| attribute.range().start),
            Self::Json(json) => json.member(name).and_then(|member| member.origin),
        };
        Error::input_at(origin.or(self.origin()), message)
    }

    /// What it is: its tag, or its `type` in JSON.
    pub(super) fn tag(self) -> Cow<'a, str> {
        match self {
            Self::Xml(node) => node.tag_name().name().into(),
            Self::Json(_) => self.text("type").unwrap_or_default(),
        }
    }

    /// An attribute as text, whatever its type in JSON.
    pub(super) fn text(self, name: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(node) => node.attribute(name).map(Cow::Borrowed),
            Self::Json(json) => Some(match &json.member(name)?.value {
                Json::Text(text) => Cow::Borrowed(&**text),
                Json::Integer(number) => number.to_string().into(),
                Json::Fraction(number) => number.to_string().into(),
                Json::Flag(flag) => flag.to_string().into(),
                Json::Numbers(_) | Json::List(_) => "[...]".into(),
                Json::Object(_) | Json::Null => "{...}".into(),
            }),
        }
    }

    /// Empty if there is no such attribute.
    pub(super) fn string(self, name: &str) -> String {
        self.text(name).unwrap_or_default().into_owned()
    }

    /// Tiled 1.9 calls it `class`, and earlier and later ones `type`.
    pub(super) fn class(self) -> String {
        self.text("class").filter(|class| !class.is_empty()).map_or_else(|| self.string("type"), Cow::into_owned)
    }

    pub(super) fn flag(self, name: &str) -> bool {
        self.text(name).is_some_and(|text| text == "1" || text.eq_ignore_ascii_case("true"))
    }

    fn parsed<T>(self, name: &str, expected: &str, parse: impl FnOnce(f64) -> Option<T>) -> Result<Option<T>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let shown = &text[..text.floor_char_boundary(40)];
        let number = text.trim().parse().ok().and_then(parse);
        number.map(Some).ok_or_else(|| self.fault(name, format!("`{name}` must be {expected}, not `{shown}`")))
    }

    pub(super) fn number(self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, "a number within 1e12 of 0", |number| (number.abs() <= 1e12).then_some(number))
    }

    /// Two numbers, each 0 by default.
    pub(super) fn point(self, x: &str, y: &str) -> Result<[f64; 2]> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }

    pub(super) fn count(self, name: &str) -> Result<Option<u32>> {
        let whole = |number: f64| (f64::from(number as u32) == number).then_some(number as u32);
        self.parsed(name, &format!("a whole number from 0 to {}", u32::MAX), whole)
    }

    pub(super) fn required(self, name: &str) -> Result<u32> {
        self.count(name)?.ok_or_else(|| self.fault(name, format!("`{name}` is missing")))
    }

    /// A size with no side of 0, within the limits of a map.
    pub(super) fn size(self, width: &str, height: &str) -> Result<Size> {
        let sides = (self.required(width)?.into(), self.required(height)?.into());
        checked_size(sides).map_err(|message| self.fault(width, format!("`{width}` and `{height}` give {message}")))
    }

    /// A JSON value, which XML does not have.
    pub(super) fn json(self, key: &str) -> Option<&'a Json<'a>> {
        if let Self::Json(json) = self { json.member(key).map(|member| &member.value) } else { None }
    }

    pub(super) fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(node) => node.children().find(|child| child.has_tag_name(name)).map(Self::Xml),
            Self::Json(_) => self.json(name).map(Self::Json),
        }
    }

    /// The keys and values of a JSON object.
    pub(super) fn members(self) -> &'a [Member<'a>] {
        if let Self::Json(json) = self { json.members() } else { &[] }
    }

    /// The elements with this tag, or with any if it is empty; or in JSON the items of a list.
    pub(super) fn children(self, tag: &str) -> Vec<Self> {
        match self {
            Self::Xml(node) => {
                let is_wanted =
                    |child: &roxmltree::Node| child.is_element() && (tag.is_empty() || child.has_tag_name(tag));
                node.children().filter(is_wanted).map(Self::Xml).collect()
            }
            Self::Json(json) => json.items().iter().map(Self::Json).collect(),
        }
    }

    /// The children with this tag, also inside one called `key`; or in JSON the items under `key`.
    pub(super) fn list(self, tag: &str, key: &str) -> Vec<Self> {
        self.child(key).unwrap_or(self).children(tag)
    }

    /// The objects in a JSON list.
    pub(super) fn items(self, key: &str) -> Vec<Self> {
        self.list("", key)
    }
}

/// The error completes "the map is ...".
pub(super) fn checked_size((width, height): (u64, u64)) -> Result<Size, String> {
    if width.min(height) == 0 || width.max(height) > MAX_SIDE.into() || width * height > MAX_CELLS {
        return Err(format!("{width}x{height}, and the limits are 1 to {MAX_SIDE} a side and {MAX_CELLS} in all"));
    }
    Ok(Size::new(width as u32, height as u32))
}
