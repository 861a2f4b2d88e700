//! Telling which of a game's things an object is, from its class and its name.

use std::collections::BTreeMap;

use gridwright_core::error::is_slip;
use gridwright_core::game::{Brush, Draft, GameKind, Placement, Thing};
use gridwright_core::grid::Pos;
use gridwright_core::text::Value;

use super::conventions::{EXIT_KINDS, PICKUP_KINDS, PLAIN_PREFIX, STAND_INS, words};

/// The cells that a thing takes when it is drawn larger than one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// Still only one.
    Cell,
    /// All that it covers, but only the lowest row of a standing picture.
    Base,
    /// All that it covers, as a door must.
    Whole,
}

/// A game's brushes, to be looked up by what a person would call them.
pub(super) struct Palette {
    kind: &'static GameKind,
    brushes: Vec<Brush>,
    /// The first brush with each label, with each label's words, and of each kind.
    by_label: BTreeMap<String, usize>,
    by_words: BTreeMap<String, usize>,
    by_kind: BTreeMap<String, usize>,
}

impl Palette {
    pub(super) fn new(kind: &'static GameKind, draft: &Draft) -> Self {
        let brushes = kind.palette(draft);
        let index =
            |key: fn(&Brush) -> String| brushes.iter().enumerate().rev().map(|(at, brush)| (key(brush), at)).collect();
        let (by_label, by_words) = (index(|brush| brush.label.clone()), index(|brush| words(&brush.label)));
        let by_kind = index(|brush| brush.thing.kind.clone());
        Self { kind, brushes, by_label, by_words, by_kind }
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &str> {
        self.by_kind.keys().map(String::as_str)
    }

    fn first_of(&self, kind: &str) -> Option<&Brush> {
        self.by_kind.get(kind).map(|&index| &self.brushes[index])
    }

    /// The thing that the class names, or else the name, with the properties that they imply.
    pub(super) fn model(&self, class: &str, name: &str) -> Option<Thing> {
        let by_class =
            self.kind_called(class).map(|bare| self.named(bare, name)).or_else(|| self.labelled(class).cloned());
        by_class.or_else(|| self.labelled(name).cloned()).or_else(|| self.kind_called(name)).or_else(|| {
            // `red key`, as a class, or as the name of an object with none.
            let text = words(if class.trim().is_empty() { name } else { class });
            let has_kind = |kind: &&str| {
                text.strip_prefix(kind).is_some_and(|rest| rest.starts_with('-')) || text.ends_with(&format!("-{kind}"))
            };
            let bare = Thing::new(self.kinds().filter(has_kind).max_by_key(|kind| kind.len())?, Pos::default());
            Some(self.named(bare, &text))
                .filter(|thing| !thing.properties.is_empty() && self.is_drawn_as_a_brush(thing))
        })
    }

    /// The thing that a usual name such as `Player` stands in for, that name's rank from 1, and the name as written.
    pub(super) fn stand_in<'a>(&self, class: &'a str, name: &'a str) -> Option<(Thing, usize, &'a str)> {
        let candidate = |title: &'a str| {
            let wanted = words(title);
            STAND_INS.iter().find_map(|(kinds, names)| {
                let rank = names.iter().position(|usual| *usual == wanted)? + 1;
                Some((kinds.iter().find_map(|kind| self.first_of(kind))?.thing.clone(), rank, title))
            })
        };
        [class, name].into_iter().filter_map(candidate).min_by_key(|&(_, rank, _)| rank)
    }

    /// Turns a thing that lacks what tells its kind apart, as a key with no colour does, into that kind's plain form.
    pub(super) fn make_plain(&self, thing: &mut Thing) -> bool {
        let plain = format!("{PLAIN_PREFIX}{}", thing.kind);
        let brush = self.first_of(&plain).and(self.first_of(&thing.kind));
        let Some((needed, _)) = brush.and_then(|brush| brush.thing.properties.iter().next()) else { return false };
        // A misspelt property must be reported, not taken for a missing one.
        if thing.properties.iter().any(|(key, value)| is_slip(key, needed) && *value != "".into()) {
            return false;
        }
        thing.properties.remove(needed);
        thing.kind = plain;
        true
    }

    pub(super) fn extent(&self, thing: &Thing) -> Extent {
        match self.first_of(&thing.kind).map(|brush| brush.placement) {
            Some(Placement::Alone) if EXIT_KINDS.contains(&&*thing.kind) => Extent::Base,
            Some(Placement::Alone) if !PICKUP_KINDS.contains(&&*thing.kind) => Extent::Whole,
            _ => Extent::Cell,
        }
    }

    fn is_drawn_as_a_brush(&self, thing: &Thing) -> bool {
        let sprite = self.kind.sprite(thing);
        self.brushes.iter().any(|brush| brush.thing.kind == thing.kind && self.kind.sprite(&brush.thing) == sprite)
    }

    fn labelled(&self, label: &str) -> Option<&Thing> {
        let index = self.by_label.get(label.trim()).or_else(|| self.by_words.get(&words(label)))?;
        Some(&self.brushes[*index].thing)
    }

    /// Not every kind has a brush, but the game can draw them all.
    fn kind_called(&self, text: &str) -> Option<Thing> {
        let thing = Thing::new(words(text), Pos::default());
        let is_known = self.by_kind.contains_key(&thing.kind) || !self.kind.sprite(&thing).is_unknown();
        is_known.then_some(thing)
    }

    /// A thing of a known kind, with what the object's name adds: `a`, `key a` or `red key` for a key.
    fn named(&self, bare: Thing, name: &str) -> Thing {
        let is_same_kind = |thing: &&Thing| thing.kind == bare.kind;
        let labelled = self.labelled(name).filter(is_same_kind);
        if let Some(thing) = labelled.or_else(|| self.labelled(&format!("{} {name}", bare.kind)).filter(is_same_kind)) {
            return thing.clone();
        }
        let (name_words, kind_words) = (words(name), Vec::from_iter(bare.kind.split('-')));
        let (repeated, rest): (Vec<&str>, Vec<&str>) =
            name_words.split('-').partition(|word| kind_words.contains(word));
        let rest = if repeated.is_empty() { name.trim().to_owned() } else { rest.join(" ") };
        match self.first_of(&bare.kind).and_then(|brush| brush.thing.properties.iter().next()) {
            Some((key, Value::Text(_))) if !rest.is_empty() => bare.with(key, rest),
            _ => bare,
        }
    }
}
