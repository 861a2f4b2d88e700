//! The keys of a level file, checked into a level. Every mistake is reported, and none is reported twice.

use std::cell::Cell;

use super::map::not_neighbours;
use super::names::Names;
use super::room::way_between;
use super::{Adventure, Effect, Item, ItemId, Map, Room, RoomId};
use gridwright_core::error::{Problems, Result, either, suggestion};
use gridwright_core::text::{Field, Fields, Table, Value};

const EFFECTS: [&str; 7] = ["link", "unlink", "teleport", "add", "remove", "say", "end"];
/// Each suggestion compares a name with all the others, so only the problems that will be shown get one.
const MAX_SUGGESTIONS: usize = 100;

/// The rooms or the items that a file declares. One that was refused has no handle, but its name is still known.
struct Declared<'a, T> {
    noun: &'static str,
    entries: Vec<(&'a str, Option<T>)>,
    names: Names<usize>,
    suggestions: Cell<usize>,
}

impl<'a, T: Copy> Declared<'a, T> {
    fn new(noun: &'static str) -> Self {
        Self { noun, entries: Vec::new(), names: Names::default(), suggestions: Cell::new(0) }
    }

    fn declare(&mut self, id: &'a str, handle: Option<T>) {
        self.names.insert(id, self.entries.len());
        self.entries.push((id, handle));
    }

    fn index(&self, field: Field) -> Option<usize> {
        let name = field.text()?;
        self.names.find(name).or_else(|| {
            let wanted = self.suggestions.replace(self.suggestions.get() + 1) < MAX_SUGGESTIONS;
            let known = self.entries.iter().map(|&(id, _)| id).take_while(|_| wanted);
            field.reject(format!("unknown {} `{name}`{}", self.noun, suggestion(name, known)))
        })
    }

    fn find(&self, field: Field) -> Option<T> {
        self.entries[self.index(field)?].1
    }
}

struct Reader<'a> {
    map: Map,
    rooms: Declared<'a, RoomId>,
    /// Of each declared room.
    positions: Vec<Option<[i32; 2]>>,
    items: Declared<'a, ItemId>,
}

pub(super) fn read(file: &Table, origin: Option<usize>, problems: &Problems) -> Option<Adventure> {
    let file = Fields::new(file, origin, problems);
    let (rooms, items) = (Declared::new("room"), Declared::new("item"));
    let mut reader = Reader { map: Map::new(), rooms, positions: Vec::new(), items };
    let entries = |field: Option<_>| field.and_then(Field::table).map_or(Vec::new(), |table| table.entries().collect());
    let contents: Vec<_> = entries(file.require("rooms")).into_iter().map(|room| reader.room(room)).collect();
    let uses: Vec<_> = entries(file.get("items")).into_iter().map(|item| reader.item(item)).collect();
    reader.place_items(&contents);
    for (index, [needs, effects]) in uses.into_iter().enumerate() {
        reader.item_use(index, needs, effects);
    }
    for link in list(file.get("links")) {
        if let Some((a, b)) = reader.link(link) {
            accept(link, reader.map.link(a, b));
        }
    }
    let start = file.require("start").and_then(|field| Some((field, reader.rooms.find(field)?)));
    file.finish();
    start.and_then(|(field, start)| accept(field, Adventure::new(reader.map, start)))
}

fn list(field: Option<Field>) -> Vec<Field> {
    field.and_then(Field::list).unwrap_or_default()
}

fn text(fields: &Fields, key: &'static str) -> Option<String> {
    fields.get(key).and_then(Field::text).map(str::to_owned)
}

/// Reports at `field` an edit that the map refused.
fn accept<T>(field: Field, edit: Result<T>) -> Option<T> {
    edit.map_or_else(|error| field.reject(error.problems()[0].message()), Some)
}

impl<'a> Reader<'a> {
    /// Declares a room, and gives its list of items.
    fn room(&mut self, entry: Field<'a>) -> Option<Field<'a>> {
        let (mut handle, mut position, mut items) = (None, None, None);
        if let Some(fields) = entry.table() {
            let (name, text) = (text(&fields, "name"), text(&fields, "text"));
            let goal = fields.get("goal").and_then(Field::flag).unwrap_or(false);
            if let Some(field) = fields.require("at")
                && let Some(at) = field.pos()
            {
                position = Some([at.x, at.y]);
                handle =
                    accept(field, self.map.add_room(Room { name, text, goal, ..Room::new(entry.key, [at.x, at.y]) }));
            }
            items = fields.get("items");
            fields.finish();
        }
        self.rooms.declare(entry.key, handle);
        self.positions.push(position);
        items
    }

    /// Declares an item, and gives its `needs` and `use`, which may name items that come later.
    fn item(&mut self, entry: Field<'a>) -> [Option<Field<'a>>; 2] {
        let Some(fields) = entry.table() else {
            self.items.declare(entry.key, None);
            return [None; 2];
        };
        let item = Item {
            name: text(&fields, "name"),
            text: text(&fields, "text"),
            again: text(&fields, "again"),
            portable: fields.get("portable").and_then(Field::flag).unwrap_or(false),
            once: fields.get("once").and_then(Field::flag).unwrap_or(true),
            ..Item::new(entry.key)
        };
        self.items.declare(entry.key, accept(entry, self.map.add_item(item)));
        let later = [fields.get("needs"), fields.get("use")];
        fields.finish();
        later
    }

    fn place_items(&mut self, contents: &[Option<Field>]) {
        let mut holders: Vec<Option<&str>> = vec![None; self.items.entries.len()];
        for (&(room_name, room), &items) in self.rooms.entries.iter().zip(contents) {
            for field in list(items) {
                let Some(index) = self.items.index(field) else { continue };
                let (name, item) = self.items.entries[index];
                let _: Option<()> = match (holders[index], item) {
                    (Some(other), _) if other == room_name => {
                        field.reject(format!("the item `{name}` is listed twice in `{room_name}`"))
                    }
                    (Some(other), _) => {
                        field.reject(format!("the item `{name}` is in two rooms: `{other}` and `{room_name}`"))
                    }
                    (None, item) => item.and_then(|item| accept(field, self.map.place(item, room))),
                };
                holders[index].get_or_insert(room_name);
            }
        }
    }

    fn item_use(&mut self, index: usize, needs: Option<Field>, effects: Option<Field>) {
        let needs = list(needs).into_iter().filter_map(|need| self.items.find(need)).collect();
        let effects = list(effects).into_iter().filter_map(|effect| self.effect(effect)).collect();
        if let Some(item) = self.items.entries[index].1 {
            let item = &mut self.map.items[item.index()];
            (item.needs, item.effects) = (needs, effects);
        }
    }

    fn link(&self, field: Field) -> Option<(RoomId, RoomId)> {
        let ends = if matches!(field.node.value, Value::List(_)) { field.list()? } else { Vec::new() };
        let [a, b] = ends[..] else { return field.reject("a link is a pair of rooms, as in [\"yard\", \"hall\"]") };
        let (a, b) = (self.rooms.index(a), self.rooms.index(b));
        let (a, b) = (a?, b?);
        let ((a_name, a_room), (b_name, b_room)) = (self.rooms.entries[a], self.rooms.entries[b]);
        let (a_at, b_at) = (self.positions[a]?, self.positions[b]?);
        if way_between(a_at, b_at).is_none() {
            return field.reject(not_neighbours((a_name, a_at), (b_name, b_at)));
        }
        a_room.zip(b_room)
    }

    fn effect(&self, entry: Field) -> Option<Effect> {
        if !matches!(entry.node.value, Value::Table(_)) {
            return entry.reject("an effect is a table, as in { teleport = \"hall\" }");
        }
        let fields = entry.table()?;
        let given: Vec<_> = EFFECTS.iter().filter_map(|&key| Some((key, fields.get(key)?))).collect();
        let (to, has_other_keys) =
            (fields.get("to"), fields.entries().any(|field| !field.key.eq_ignore_ascii_case("to")));
        fields.finish();
        let mut effects: Vec<_> = given.iter().map(|&(key, field)| self.one_effect(key, field, to)).collect();
        match (&given[..], to) {
            ([], _) if has_other_keys => None,
            ([], _) => entry.reject(format!("an effect needs one of the keys {}", either(EFFECTS))),
            ([(key, _)], Some(to)) if *key != "add" => to.reject("`to` goes only with `add`"),
            ([_], _) => effects.pop()?,
            ([(first, _), (second, field), ..], _) => field.reject(format!(
                "`{first}` and `{second}` are two effects; give each its own {{ }}, so that they have an order"
            )),
        }
    }

    fn one_effect(&self, key: &str, field: Field, to: Option<Field>) -> Option<Effect> {
        match (key, to) {
            ("link", _) => self.link(field).map(|(a, b)| Effect::Link(a, b)),
            ("unlink", _) => self.link(field).map(|(a, b)| Effect::Unlink(a, b)),
            ("teleport", _) => self.rooms.find(field).map(Effect::Teleport),
            ("add", None) => self.items.find(field).map(Effect::Add),
            ("add", Some(to)) => {
                self.items.find(field).zip(self.rooms.find(to)).map(|(item, to)| Effect::AddTo(item, to))
            }
            ("remove", _) => self.items.find(field).map(Effect::Remove),
            ("say", _) => field.text().map(|text| Effect::Say(text.to_owned())),
            _ => {
                field.choice(&[("win", true), ("lose", false)]).map(|won| if won { Effect::Win } else { Effect::Lose })
            }
        }
    }
}

/// The table of one item, with no key that has its default.
pub(super) fn item_table(map: &Map, item: &Item) -> Table {
    let mut table = texts([("name", &item.name), ("text", &item.text)]);
    if item.portable {
        table.push("portable", true);
    }
    if !item.needs.is_empty() {
        table.push("needs", Value::from_iter(item.needs.iter().map(|&need| map[need].id())));
    }
    if !item.effects.is_empty() {
        table.push("use", Value::from_iter(item.effects.iter().map(|effect| effect_table(map, effect))));
    }
    if !item.once {
        table.push("once", false);
    }
    table.append(texts([("again", &item.again)]));
    table
}

/// Those of the texts that are there.
pub(super) fn texts<const N: usize>(entries: [(&str, &Option<String>); N]) -> Table {
    entries
        .into_iter()
        .filter_map(|(key, text)| Some((key, text.as_deref()?)))
        .fold(Table::new(), |table, (key, text)| table.with(key, text))
}

fn effect_table(map: &Map, effect: &Effect) -> Table {
    let pair = |a: RoomId, b: RoomId| Value::from_iter([map[a].id(), map[b].id()]);
    let table = Table::new();
    match *effect {
        Effect::Link(a, b) => table.with("link", pair(a, b)),
        Effect::Unlink(a, b) => table.with("unlink", pair(a, b)),
        Effect::Teleport(room) => table.with("teleport", map[room].id()),
        Effect::Add(item) => table.with("add", map[item].id()),
        Effect::AddTo(item, room) => table.with("add", map[item].id()).with("to", map[room].id()),
        Effect::Remove(item) => table.with("remove", map[item].id()),
        Effect::Say(ref text) => table.with("say", text.as_str()),
        Effect::Win => table.with("end", "win"),
        Effect::Lose => table.with("end", "lose"),
    }
}
