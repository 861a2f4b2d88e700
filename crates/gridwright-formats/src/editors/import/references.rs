//! From the ways in which an editor's objects point to each other to the ids of things.
//!
//! A key that names things may give a thing's own `id`, an object's id in the editor, or an object's name. A thing has
//! one id, so each thing that is named gets one here, and the keys are rewritten with those.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use gridwright_core::game::Thing;
use gridwright_core::text::json::located;
use hashbrown::{HashMap, HashSet};

use super::{Extent, Import, Recognised};
use crate::editors::properties::text_of;

const OPENS: &str = "opens";
const TO: &str = "to";

/// Which of the pending things a word names.
struct Directory {
    by_own_id: HashMap<String, Vec<usize>>,
    by_object_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    by_title: HashMap<String, Vec<usize>>,
}

fn text(found: &Recognised, key: &str) -> Option<String> {
    text_of(found.thing.properties.get(key)?, "").map(|text| text.trim().to_owned())
}

/// The words of a key. A lone comma is an id, since it can be a sign.
fn items(found: &Recognised, key: &str) -> Vec<String> {
    match text(found, key) {
        Some(list) if key == OPENS && list != "," => list.split(',').map(|item| item.trim().to_owned()).collect(),
        text => Vec::from_iter(text),
    }
}

impl Directory {
    fn new<'a>(things: impl Iterator<Item = &'a Recognised> + Clone) -> Self {
        let index = |word: &dyn Fn(&Recognised) -> Option<String>| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for (number, word) in things.clone().map(word).enumerate() {
                word.into_iter()
                    .filter(|word| !word.is_empty())
                    .for_each(|word| index.entry(word).or_default().push(number));
            }
            index
        };
        Self {
            by_own_id: index(&|found| text(found, "id")),
            by_object_id: index(&|found| Some(found.id.clone())),
            by_name: index(&|found| {
                text(found, "name")
                    .filter(|name| found.name.is_empty() && *name != found.title)
                    .or(Some(found.name.trim().to_owned()))
            }),
            by_title: index(&|found| Some(found.title.clone())),
        }
    }

    /// The things that `word` names when `source` says it, and the id that would suit them.
    fn find(&self, word: &str, source: &Recognised) -> Option<(&String, &Vec<usize>)> {
        let numbered = format!("{}#{word}", source.id.rsplit_once('#').unwrap_or_default().0);
        let places = [
            (&self.by_own_id, word),
            (&self.by_object_id, word),
            (&self.by_name, word),
            (&self.by_object_id, &*numbered),
            (&self.by_title, word),
        ];
        places.into_iter().find_map(|(index, word)| index.get_key_value(word))
    }
}

impl Import<'_> {
    pub(super) fn resolve_references(&mut self) {
        let is_source = |found: &Recognised| {
            self.is_own(&found.thing) && [OPENS, TO].iter().any(|key| found.thing.properties.get(key).is_some())
        };
        let sources = Vec::from_iter((0..self.pending.len()).filter(|&number| is_source(&self.pending[number].0)));
        if sources.is_empty() {
            return;
        }
        let directory = Directory::new(self.pending.iter().map(|(found, _)| &**found));
        let mut groups = BTreeMap::new();
        for (found, key) in sources.iter().flat_map(|&source| [OPENS, TO].map(|key| (&self.pending[source].0, key))) {
            groups.extend(items(found, key).iter().filter_map(|word| directory.find(word, found)));
        }
        let ids = self.choose_ids(&groups);
        let ids_of =
            |group: &Vec<usize>| Vec::from_iter(BTreeSet::from_iter(group.iter().map(|it| &*ids[it]))).join(", ");
        let lists: HashMap<_, _> = groups.iter().map(|(&word, &group)| (word, ids_of(group))).collect();

        let mut gates = HashSet::new();
        for (source, key) in sources.iter().flat_map(|&source| [(source, OPENS), (source, TO)]) {
            let (found, mut rewritten) = (&self.pending[source].0, Vec::new());
            let words = items(found, key);
            for word in &words {
                match (directory.find(word, found), self.ignored.get(word)) {
                    (Some((word, group)), _) => {
                        rewritten.push(lists[word].clone());
                        gates.extend((key == OPENS).then_some((word, group)));
                    }
                    (None, Some(title)) if key == TO => self.intake.problems.add(
                        found.thing.origin,
                        format!("`to` leads to `{title}`, which the project ignores; `{{}}` makes it a place to land"),
                    ),
                    (None, Some(_)) => {}
                    (None, None) => rewritten.push(word.clone()),
                }
            }
            if rewritten != words {
                let thing = &mut Rc::make_mut(&mut self.pending[source].0).thing;
                match rewritten.join(", ") {
                    list if list.is_empty() => _ = thing.properties.remove(key),
                    list => thing.properties.set(key, located(list.into(), thing.origin)),
                }
            }
        }
        let gates: HashSet<usize> = gates.into_iter().flat_map(|(_, group)| group).copied().collect();
        for (number, id) in ids {
            self.give_id(number, id, gates.contains(&number));
        }
    }

    /// An id for each thing that is named. Things share one only if the same words name them all.
    fn choose_ids(&self, groups: &BTreeMap<&String, &Vec<usize>>) -> BTreeMap<usize, String> {
        let mut namings = BTreeMap::<usize, Vec<&String>>::new();
        for (&word, &group) in groups {
            group.iter().for_each(|&number| namings.entry(number).or_default().push(word));
        }
        let choose = |(number, words): (usize, Vec<&String>)| {
            let own = text(&self.pending[number].0, "id").filter(|id| words.contains(&id) && groups[id].len() == 1);
            (number, own.unwrap_or_else(|| Vec::from_iter(words.into_iter().map(String::as_str)).join("+")))
        };
        namings.into_iter().map(choose).collect()
    }

    fn give_id(&mut self, number: usize, id: String, is_gate: bool) {
        let (found, footprint) = &self.pending[number];
        let mut number = number;
        // A built-in thing has no id, so a marker on its cells bears it.
        if !self.is_own(&found.thing) {
            let thing = Thing::new(self.kind.forms().kind, footprint.foot).with("name", &*found.title);
            let marker = Recognised { thing: thing.read_at(found.thing.origin), ..Recognised::clone(found) };
            self.pending.push((marker.into(), footprint.clone()));
            number = self.pending.len() - 1;
        }
        let found = Rc::make_mut(&mut self.pending[number].0);
        if text(found, "id").as_ref() != Some(&id) {
            found.thing.properties.set("id", id);
        }
        if is_gate {
            found.opens_walls = true;
            found.extent = if found.extent == Extent::Base { Extent::Whole } else { found.extent };
        }
    }
}
