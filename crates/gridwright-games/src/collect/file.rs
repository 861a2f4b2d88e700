//! The keys of a level file as a draft, and back.

use super::draft::{HOME, ITEM, LIMITS};
use super::level::counted_from;
use gridwright_core::game::{Draft, Thing};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::terrain::{Terrain, read_drawing, write_drawing};
use gridwright_core::text::{Field, Fields, Table, Value};

const MAX_NODES: Size = Size::new(2000, 2000);

pub(super) fn read(file: &Fields) -> Option<Draft> {
    let properties = file.copy(&LIMITS);
    let items: Vec<_> = file.require("items").and_then(Field::list).into_iter().flatten().filter_map(item).collect();
    let text = file.require("map")?.map()?;
    let drawing = read_drawing(&text, MAX_NODES, file.problems())?;
    let homes = drawing.homes.iter().map(|&(at, origin)| Thing::new(HOME, at).read_at(origin));
    let things = homes.chain(items).collect();
    Some(Draft::new(Terrain::Links(drawing.map)).filled(things, properties, text.origin()))
}

fn item(entry: Field) -> Option<Thing> {
    if !matches!(entry.node.value, Value::Table(_)) {
        return entry.reject("an item is a table, as in { at = [1, 0], weight = 9, value = 7 }");
    }
    let fields = entry.table()?;
    let (at, properties) = (fields.require("at").and_then(Field::pos), fields.copy(&["weight", "value"]));
    fields.finish();
    let mut item = Thing::new(ITEM, at?).read_at(entry.origin());
    item.properties = properties;
    Some(item)
}

pub(super) fn write(draft: &Draft) -> Table {
    let map = draft.ground.clone().into_links();
    let (corner, _) = map.bounds();
    let of_kind = |kind: &'static str| draft.things.iter().filter(move |thing| thing.kind == kind);
    let entry = |thing: &Thing| {
        let mut table = Table::new().with("at", counted_from(corner, thing.at));
        table.append(thing.properties.clone());
        table
    };
    let homes: Vec<Pos> = of_kind(HOME).map(|thing| thing.at).collect();
    let items = Value::from_iter(of_kind(ITEM).map(entry));
    draft.properties.clone().with("items", items).with("map", write_drawing(&map, &homes))
}
