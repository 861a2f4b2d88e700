//! A level as a draft, and the checks that turn a draft into a level.

use std::sync::Arc;

use super::level::{MAX_AMOUNT, MAX_ITEMS, MAX_STEPS, counted_from};
use super::{Collect, Item, file, view};
use gridwright_core::error::{Problems, suggestion};
use gridwright_core::game::{Brush, Draft, Edit, Sprite, Thing};
use gridwright_core::grid::Pos;
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Fields, Table};

pub(super) const HOME: &str = "home";
pub(super) const ITEM: &str = "item";
/// The draft's properties.
pub(super) const LIMITS: [&str; 3] = ["max_weight", "max_items", "max_steps"];

pub(super) fn item_thing(at: Pos, weight: i64, value: i64) -> Thing {
    Thing::new(ITEM, at).with("weight", weight).with("value", value)
}

fn amount(fields: &Fields, key: &'static str) -> Option<u64> {
    fields.require(key)?.integer(0..=MAX_AMOUNT).map(|amount| amount as u64)
}

fn check_totals(items: &[Item], origin: Option<usize>, problems: &Problems) {
    if items.len() > MAX_ITEMS as usize {
        problems.add(origin, format!("there are {} items; the most is {MAX_ITEMS}", items.len()));
    }
    let total = |amount: fn(&Item) -> u64| items.iter().map(|item| u128::from(amount(item))).sum::<u128>();
    for (what, total) in [("weights", total(|item| item.weight)), ("values", total(|item| item.value))] {
        if total > MAX_AMOUNT as u128 {
            problems.add(origin, format!("the items' {what} add up to {total}; the most is {MAX_AMOUNT}"));
        }
    }
}

impl Edit for Collect {
    fn read_draft(file: &Fields) -> Option<Draft> {
        file::read(file)
    }

    fn write_draft(draft: &Draft) -> Table {
        file::write(draft)
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        // A missing key belongs to the whole file, not to the map.
        let limits = Fields::new(&draft.properties, draft.origin.map(|_| 0), problems);
        let max_weight = amount(&limits, "max_weight");
        let max_items = limits.require("max_items").and_then(|field| field.integer(0..=MAX_AMOUNT));
        let max_steps = limits.get("max_steps").and_then(|field| field.integer(0..=MAX_STEPS));
        limits.finish();
        let (map, corner) = draft.ground.clone().into_links().cropped();
        let (mut home, mut items, mut number) = (None, Vec::new(), 0);
        for thing in &draft.things {
            let (at, fields) = (counted_from(corner, thing.at), Fields::new(&thing.properties, thing.origin, problems));
            let report = |message: String| problems.add(thing.origin, message);
            match thing.kind.as_str() {
                HOME if home.replace(at).is_some() => report("the map has more than one home `@`".to_owned()),
                HOME if !map.has_node(at) => report(format!("home is at {}, where there is no node", thing.at)),
                HOME => {}
                ITEM => {
                    number += 1;
                    if !map.has_node(at) {
                        report(format!("item {number} is at {}, where there is no node", thing.at));
                    }
                    let amounts = amount(&fields, "weight").zip(amount(&fields, "value"));
                    items.extend(amounts.map(|(weight, value)| Item { at, weight, value }));
                }
                other => {
                    report(format!("unknown thing `{other}`{}", suggestion(other, [HOME, ITEM])));
                    continue;
                }
            }
            fields.finish();
        }
        if home.is_none() {
            problems.add(draft.origin, "the map has no home; draw one node as `@`");
        }
        check_totals(&items, draft.origin.map(|_| 0), problems);
        Some(Collect {
            ground: Arc::new(Terrain::Links(map)),
            home: home?,
            items,
            max_weight: max_weight?,
            max_items: usize::try_from(max_items?).unwrap_or(usize::MAX),
            max_steps: max_steps.map(|steps| steps as u32),
        })
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(Terrain::clone(&self.ground));
        draft.things.push(Thing::new(HOME, self.home));
        draft.things.extend(self.items.iter().map(|item| item_thing(item.at, item.weight as i64, item.value as i64)));
        draft.properties.push("max_weight", self.max_weight as i64);
        draft.properties.push("max_items", self.max_items as i64);
        if let Some(steps) = self.max_steps {
            draft.properties.push("max_steps", steps);
        }
        draft
    }

    fn palette(_draft: &Draft) -> Vec<Brush> {
        view::palette()
    }

    fn sprite(thing: &Thing) -> Sprite {
        view::sprite(thing)
    }
}
