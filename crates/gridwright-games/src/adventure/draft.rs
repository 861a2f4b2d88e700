//! An adventure as a draft, and a draft as the keys of a file.
//!
//! Rooms are nodes, each with a `room` thing for its id, name and text. `start`, `goal` and `item` things stand in
//! them, and the property `items` defines the items. What the ground cannot hold, such as a link between distant
//! rooms or a second room in one place, stays as it was typed in the properties `start`, `links` and `rooms`.
//! A draft is checked by turning it back into a file's keys, whose values still know their lines.

use std::collections::BTreeMap;

use super::layout::{self, Layout};
use super::names::Names;
use super::{Adventure, file, view};
use gridwright_core::error::{Error, Problems, Result, suggestion};
use gridwright_core::game::{Brush, Draft, Edit, Sprite, Thing};
use gridwright_core::grid::{LinkMap, Pos};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Field, Fields, Node, Table, Value};
use hashbrown::HashSet;

pub(super) const ROOM: &str = "room";
pub(super) const START: &str = "start";
pub(super) const GOAL: &str = "goal";
pub(super) const ITEM: &str = "item";

/// A room's table that is valid enough to become things.
struct RoomTable<'a> {
    entry: Field<'a>,
    at: [i32; 2],
    goal: bool,
    items: Vec<Field<'a>>,
    /// Its other keys.
    rest: Table,
}

impl<'a> RoomTable<'a> {
    fn read(entry: Field<'a>, ignored: &'a Problems) -> Option<Self> {
        let Value::Table(table) = &entry.node.value else { return None };
        let (fields, mut rest) = (Fields::new(table, None, ignored), table.clone());
        let [at, goal, items] =
            ["at", "goal", "items"].map(|key| fields.get(key).inspect(|field| drop(rest.remove(field.key))));
        let at = at?.pos().filter(|_| fields.get("id").is_none())?;
        let (goal, items) = (goal.map_or(Some(false), Field::flag)?, items.map_or(Some(Vec::new()), Field::list)?);
        Some(Self { entry, at: [at.x, at.y], goal, items, rest })
    }

    fn into_things(self, cell: Pos, things: &mut Vec<Thing>) {
        let mut room = Thing::new(ROOM, cell).with("id", self.entry.key).read_at(self.entry.origin());
        room.properties.append(self.rest);
        things.push(room);
        things.extend(self.goal.then(|| Thing::new(GOAL, cell)));
        let item = |field: &Field| Thing::new(ITEM, cell).with("id", field.node.clone()).read_at(field.origin());
        things.extend(self.items.iter().map(item));
    }
}

fn read(file: &Fields) -> Option<Draft> {
    let [start, links, rooms, items] = ["start", "links", "rooms", "items"].map(|key| file.get(key));
    let ignored = Problems::default();
    let (mut typed, mut unplaced, mut taken) = (Vec::new(), Table::new(), HashSet::new());
    for entry in rooms.and_then(Field::table).iter().flat_map(Fields::entries) {
        match RoomTable::read(entry, &ignored).filter(|room| taken.insert(room.at)) {
            Some(room) => typed.push(room),
            None => unplaced.push(entry.key, entry.node.clone()),
        }
    }
    let positions: Vec<_> = typed.iter().map(|room| room.at).collect();
    let (layout, size) = Layout::fit(&positions).map_or_else(|fault| rooms?.reject(fault), Some)?;
    let (mut ground, mut things, mut cells) = (LinkMap::new(size), Vec::new(), Names::default());
    unplaced.iter().for_each(|(id, _)| cells.insert(id, None));
    for room in typed {
        let cell = layout.cell(room.at);
        ground.add_node(cell);
        cells.insert(room.entry.key, Some(cell));
        room.into_things(cell, &mut things);
    }
    let cell_of = |node: &Node| if let Value::Text(id) = &node.value { cells.find(id).flatten() } else { None };
    let mut properties = Table::new();
    layout.write(&mut properties);
    if let Some(start) = start {
        match cell_of(start.node) {
            Some(cell) => things.push(Thing::new(START, cell).read_at(start.origin())),
            None => properties.push("start", start.node.clone()),
        }
    }
    let mut add_link = |link: &Node| {
        let Value::List(ends) = &link.value else { return None };
        let [a, b] = &ends[..] else { return None };
        let from = cell_of(a)?;
        from.direction_to(cell_of(b)?).filter(|way| !way.is_diagonal()).map(|way| ground.set_link(from, way, true))
    };
    let links = links.and_then(Field::list).unwrap_or_default();
    let other_links: Vec<Node> =
        links.iter().map(|link| link.node).filter(|link| add_link(link).is_none()).cloned().collect();
    if !other_links.is_empty() {
        properties.push("links", Value::List(other_links));
    }
    if !unplaced.is_empty() {
        properties.push("rooms", unplaced);
    }
    if let Some(items) = items {
        properties.push("items", items.node.clone());
    }
    Some(Draft::new(Terrain::Links(ground)).filled(things, properties, Some(0)))
}

/// All that stands on one node.
struct DraftRoom {
    cell: Pos,
    id: String,
    origin: Option<usize>,
    texts: Table,
    goal: bool,
    items: Vec<Node>,
}

/// The nodes as rooms: first those with a `room` thing, in its order, and then the bare ones, named by their cells.
struct DraftRooms {
    list: Vec<DraftRoom>,
    by_cell: BTreeMap<Pos, usize>,
}

impl DraftRooms {
    fn new(draft: &Draft, ground: &LinkMap, unplaced: &Table, problems: &Problems) -> Self {
        let mut sites = Self { list: Vec::new(), by_cell: BTreeMap::new() };
        let rooms = || draft.things.iter().filter(|thing| thing.kind == ROOM);
        let named = rooms().filter_map(|thing| thing.properties.text("id")).chain(unplaced.iter().map(|(id, _)| id));
        let named: HashSet<&str> = named.collect();
        let mut add = |cell: Pos, thing: Option<&Thing>| {
            let mut texts = thing.map(|thing| thing.properties.clone()).unwrap_or_default();
            let id = match texts.remove("id") {
                Some(Value::Text(id)) => id,
                _ => std::iter::successors(Some(format!("room-{}-{}", cell.x, cell.y)), |id| Some(format!("{id}b")))
                    .find(|id| !named.contains(id.as_str()))
                    .unwrap_or_default(),
            };
            if thing.is_some() || !sites.by_cell.contains_key(&cell) {
                sites.by_cell.entry(cell).or_insert(sites.list.len());
                let origin = thing.and_then(|thing| thing.origin);
                sites.list.push(DraftRoom { cell, id, origin, texts, goal: false, items: Vec::new() });
            }
        };
        for thing in rooms() {
            if ground.has_node(thing.at) {
                add(thing.at, Some(thing));
            } else {
                problems.add(thing.origin, format!("the room at cell {} is not on a node", thing.at));
            }
        }
        ground.nodes().for_each(|cell| add(cell, None));
        sites
    }

    /// Notes the goals and items, and gives the id of the starting room.
    fn furnish(&mut self, things: &[Thing], problems: &Problems) -> Option<String> {
        let mut start = None;
        for thing in things.iter().filter(|thing| thing.kind != ROOM) {
            let (kind, fields) = (thing.kind.as_str(), Fields::new(&thing.properties, thing.origin, problems));
            let Some(site) = self.by_cell.get(&thing.at).map(|&index| &mut self.list[index]) else {
                problems.add(thing.origin, format!("the {kind} at cell {} is not in a room", thing.at));
                continue;
            };
            match kind {
                START if start.is_some() => problems.add(thing.origin, "there is more than one start"),
                START => start = Some(site.id.clone()),
                GOAL => site.goal = true,
                ITEM => site.items.extend(fields.require("id").map(|field| field.node.clone())),
                _ => {
                    let hint = suggestion(kind, [ROOM, START, GOAL, ITEM]);
                    problems.add(thing.origin, format!("unknown thing `{kind}`{hint}"));
                    continue;
                }
            }
            fields.finish();
        }
        start
    }

    fn links(&self, ground: &LinkMap) -> Vec<Node> {
        let mut links = Vec::new();
        for (index, site) in self.list.iter().enumerate().filter(|&(index, site)| self.by_cell[&site.cell] == index) {
            let later = ground.neighbours(site.cell).map(|(_, to)| self.by_cell[&to]).filter(|&other| other > index);
            links.extend(later.map(|other| Value::from_iter([site.id.as_str(), &self.list[other].id]).into()));
        }
        links
    }
}

impl DraftRoom {
    fn into_entry(self, layout: &Layout) -> (String, Node) {
        let located = |value: Value| Node { origin: self.origin, ..value.into() };
        let mut table = Table::new().with("at", located(Value::from_iter(layout.position(self.cell))));
        table.append(self.texts);
        if !self.items.is_empty() {
            table.push("items", Value::List(self.items));
        }
        if self.goal {
            table.push("goal", true);
        }
        (self.id, located(table.into()))
    }
}

/// The keys of the file. What no file could hold is left out, and added to `problems`.
fn write(draft: &Draft, problems: &Problems) -> Table {
    let converted;
    let ground = match &draft.ground {
        Terrain::Links(ground) => ground,
        tiles => {
            converted = tiles.clone().into_links();
            &converted
        }
    };
    let layout = Layout::read(&draft.properties, problems);
    let properties = Fields::new(&draft.properties, draft.origin, problems);
    let [typed_start, other_links, unplaced, items] =
        ["start", "links", "rooms", "items"].map(|key| properties.get(key));
    properties.copy(&layout::KEYS);
    properties.finish();
    let unplaced = match unplaced.map(|field| (field, &field.node.value)) {
        Some((_, Value::Table(table))) => table.clone(),
        other => other.and_then(|(field, _)| field.expected("a table")).unwrap_or_default(),
    };
    let mut sites = DraftRooms::new(draft, ground, &unplaced, problems);
    let mut file = Table::new();
    let start = sites.furnish(&draft.things, problems).map(Node::from);
    if let Some(start) = start.or_else(|| typed_start.map(|field| field.node.clone())) {
        file.push("start", start);
    }
    let mut links = sites.links(ground);
    links.extend(other_links.and_then(Field::list).iter().flatten().map(|link| link.node.clone()));
    file.push("links", Value::List(links));
    let mut rooms = Table::new();
    sites.list.into_iter().map(|site| site.into_entry(&layout)).for_each(|(id, room)| rooms.push(id, room));
    rooms.append(unplaced);
    file.push("rooms", rooms);
    if let Some(items) = items {
        file.push("items", items.node.clone());
    }
    file
}

impl Edit for Adventure {
    fn read_draft(file: &Fields) -> Option<Draft> {
        read(file)
    }

    fn write_draft(draft: &Draft) -> Table {
        write(draft, &Problems::default())
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        file::read(&write(draft, problems), draft.origin, problems)
    }

    fn draft(&self) -> Draft {
        let (map, mut draft) = (&self.map, Draft::new(Terrain::clone(&self.ground)));
        for (id, room) in map.rooms() {
            let cell = self.cell(id);
            let mut thing = Thing::new(ROOM, cell).with("id", room.id());
            thing.properties.append(file::texts([("name", &room.name), ("text", &room.text)]));
            draft.things.push(thing);
            draft.things.extend(room.goal.then(|| Thing::new(GOAL, cell)));
            draft.things.extend(room.items.iter().map(|&item| Thing::new(ITEM, cell).with("id", map[item].id())));
        }
        draft.things.push(Thing::new(START, self.cell(self.start)));
        self.layout.write(&mut draft.properties);
        let mut items = Table::new();
        map.items.iter().for_each(|item| items.push(item.id(), file::item_table(map, item)));
        if !items.is_empty() {
            draft.properties.push("items", items);
        }
        draft
    }

    fn storable(&self) -> Result<()> {
        let Some(item) = self.map.items.iter().find(|item| item.custom.is_some()) else { return Ok(()) };
        Err(Error::input(format!("the item `{}` is defined in Rust, so its level cannot be saved to a file", item.id)))
    }

    fn palette(draft: &Draft) -> Vec<Brush> {
        view::palette(draft)
    }

    fn sprite(thing: &Thing) -> Sprite {
        view::sprite(thing)
    }
}
