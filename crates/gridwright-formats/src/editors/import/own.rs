//! Things of the developer's own: those that a project describes, and those that carry their keys themselves.

use gridwright_core::Result;
use gridwright_core::game::{Input, Thing};
use gridwright_core::grid::Pos;
use gridwright_core::text::json::located;
use gridwright_core::text::{Table, Value};

use super::{Extent, Import, Properties, Recognised, table_of};
use crate::editors::conventions::words;
use crate::editors::drawn::Label;
use crate::editors::project::{Rule, Sense};
use crate::editors::properties::{ATTRIBUTES, MORE_CELLS, THING_PREFIX, text_of};
use crate::read::Want;

/// The keys that make a thing a door of some sort.
const DOOR_KEYS: [&str; 4] = ["needs", "takes", "way", "to"];
const DOOR_WORDS: [&str; 2] = ["door", "gate"];
/// The keys of a thing that is used where it stands, however tall its picture is.
const STANDING_KEYS: [&str; 6] = ["gives", "toggles", "clears", "opens", "exit", "block"];

fn is_set(keys: &Table, key: &str) -> bool {
    keys.get(key).is_some_and(|value| *value != Value::Flag(false))
}

impl Recognised {
    /// Gives a thing of the developer's own the extent that suits its keys. `is_door` says that it is one without them.
    fn fitted(mut self, is_door: bool) -> Self {
        let has = |keys: &[&str]| keys.iter().any(|key| is_set(&self.thing.properties, key));
        let is_door = is_door || has(&DOOR_KEYS) || words(&self.title).split('-').any(|it| DOOR_WORDS.contains(&it));
        self.opens_walls = is_door || has(&["solid", "exit"]);
        self.extent = if has(&STANDING_KEYS) && !is_door { Extent::Base } else { Extent::Whole };
        self
    }
}

impl Import<'_> {
    pub(super) fn is_own(&self, thing: &Thing) -> bool {
        thing.kind == self.kind.forms().kind
    }

    /// Whether a label carries a thing's keys itself, so that no project need speak for it.
    pub(in crate::editors) fn carries_keys(&self, label: &Label) -> bool {
        label.class.trim().eq_ignore_ascii_case(self.kind.forms().kind)
    }

    /// The thing that a project's rule makes of an object or a tile, if it makes one. `title` is what the map calls it.
    pub(in crate::editors) fn apply(&mut self, rule: &Rule, label: &Label, title: &str) -> Result<Option<Recognised>> {
        let (label, Some(project)) = (self.shift(label), self.project) else { return Ok(None) };
        self.weigh(&label.properties, label.origin)?;
        let recognised = match &rule.sense {
            Sense::Kind(kind) => self.recognised(Thing::new(*kind, Pos::default()).read_at(label.origin), title),
            Sense::Thing(template) => {
                let name = if label.name.trim().is_empty() { title } else { &label.name };
                let mut keys = vec![("name".to_owned(), located(name.into(), label.origin))];
                keys.extend(project.keys(rule, &label, &self.scope));
                self.weigh(&keys, label.origin)?;
                let mut thing = Thing::new(self.kind.forms().kind, Pos::default()).read_at(label.origin);
                let keys = self.intake.merged(keys);
                thing.properties = table_of(self.as_keys(keys));
                let is_door = template.iter().any(|(key, _)| DOOR_KEYS.contains(&&**key));
                self.recognised(thing, title).fitted(is_door)
            }
            Sense::Wall | Sense::Floor | Sense::Ignore => return Ok(None),
        };
        Ok(Some(recognised))
    }

    /// In a map that a maker will build on, an object that plays no part is kept as a marker of its class.
    pub(in crate::editors) fn marker(&mut self, label: &Label) -> Option<Recognised> {
        let (kind, title) = (self.kind.forms().kind, label.title().trim());
        if self.request.want != Want::Drafts || kind.is_empty() || title.is_empty() {
            return None;
        }
        self.unknown_objects.remove(label.title());
        let lost = format!("The marker `{title}` keeps its class, and not its properties.");
        self.warnings.extend((!label.properties.is_empty() && !self.warnings.contains(&lost)).then_some(lost));
        Some(self.recognised(Thing::new(kind, Pos::default()).with("name", title), title).fitted(false))
    }

    /// Finishes a thing whose keys are its own properties.
    pub(super) fn with_own_keys(
        &mut self,
        mut thing: Thing,
        mut keys: Properties,
        name: &str,
        title: &str,
    ) -> Recognised {
        for index in 0..keys.len() {
            let plain = ATTRIBUTES.into_iter().find(|&plain| keys[index].0.strip_prefix(THING_PREFIX) == Some(plain));
            let plain = plain.filter(|plain| keys.iter().all(|(key, _)| key != plain));
            plain.into_iter().for_each(|plain| keys[index].0 = plain.to_owned());
        }
        let listed = keys.extract_if(.., |(key, _)| key == MORE_CELLS).next();
        let offsets = listed.map(|(key, node)| self.intake.cells(&key, node)).unwrap_or_default();
        thing.properties = table_of(self.as_keys(keys));
        // An export calls a nameless thing by its id or its sprite.
        let is_stand_in = name == title
            || (self.is_ours && (thing.properties.text("id") == Some(name) || self.kind.sprite(&thing).name == name));
        if thing.properties.get("name").is_none() && !name.trim().is_empty() && !is_stand_in {
            thing.properties.push("name", name);
        }
        self.has_keyed_things = true;
        let title = if name.trim().is_empty() { title } else { name };
        Recognised { offsets, ..self.recognised(thing, title).fitted(false) }
    }

    /// An editor's values as a level file would have them. An editor stores every field, so empty ones are left out.
    fn as_keys(&self, mut properties: Properties) -> Properties {
        let forms = self.kind.forms();
        properties.retain_mut(|(name, node)| {
            let Some(key) = forms.thing.iter().find(|key| key.name == name) else { return true };
            let Some(text) = text_of(&node.value, &self.scope).filter(|text| !text.trim().is_empty()) else {
                return matches!(node.value, Value::Table(_));
            };
            match (key.input, text.trim().to_lowercase().parse::<bool>()) {
                (Input::Flag, Ok(false)) => return false,
                (Input::Flag | Input::OptionalFlag, Ok(flag)) => node.value = flag.into(),
                _ if matches!(node.value, Value::List(_) | Value::Table(_)) => node.value = text.into(),
                _ => {}
            }
            true
        });
        properties
    }
}
