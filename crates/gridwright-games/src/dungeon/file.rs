//! The keys of a level file: maps of one sign a cell, the legend, and the things that are listed.

use std::collections::BTreeMap;

use foldhash::HashSet;
use gridwright_core::error::{Problems, suggestion};
use gridwright_core::game::{Draft, Floor, Thing};
use gridwright_core::grid::{BitGrid, Pos};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Field, Fields, MapText, Table, Value};

use super::Tile;
use super::draft::{self, OWN_KIND, is_own};
use super::level::{MAX_ENTITIES, MAX_SIZE};
use super::world::{FIRST_FLOOR, KEYS, MAX_FLOORS};

const SIGNS: &str = "# . @ $, a key a-h or k, a door A-H or K, a ledge ^ > v <, or a sign of the `[legend]`";

/// The keys of each sign's thing, `id` first, and whether a map has used the sign.
type Legend = BTreeMap<char, (Table, bool)>;

/// The sign that a thing with this id can have in a legend.
fn sign_of(id: &str) -> Option<char> {
    let sign = id.parse::<char>().ok()?;
    (Tile::from_sign(sign).is_none() && !sign.is_whitespace() && !sign.is_control()).then_some(sign)
}

fn own_thing(at: Pos, keys: Table) -> Thing {
    let mut thing = Thing::new(OWN_KIND, at);
    thing.properties = keys;
    thing
}

/// The keys of a legend's entry, which are a thing's without the id.
fn without_id(mut keys: Table) -> Table {
    keys.remove("id");
    keys.inline()
}

pub(super) fn read(file: &Fields) -> Option<Draft> {
    let (mut properties, problems) = (file.copy(&["goal", "counters"]), file.problems());
    let mut legend = read_legend(file.get("legend"));
    let (further, listed) = (file.get("floors").and_then(Field::table), file.get("things"));
    let mut maps = vec![(FIRST_FLOOR, file.require("map")?)];
    for entry in further.iter().flat_map(Fields::entries) {
        match entry.key {
            FIRST_FLOOR => entry.reject("`map` is the name of the first floor; give this one another")?,
            _ if maps.len() == MAX_FLOORS => entry.reject(format!("a dungeon has at most {MAX_FLOORS} floors"))?,
            name => maps.push((name, entry)),
        }
    }
    // Every map is read to its end, so that all their faults are reported together.
    let (mut things, mut origin) = (Vec::new(), None);
    let read = |(floor, (name, field)): (usize, &(&str, Field))| {
        let map = field.map()?;
        origin = origin.or(map.origin());
        Some(Floor::new(*name, read_map(&map, floor, &mut legend, &mut things, problems)?))
    };
    let floors = Vec::from_iter(maps.iter().enumerate().map(read));
    let names = Vec::from_iter(maps.iter().map(|&(name, _)| name));
    things.extend(listed.and_then(Field::list).into_iter().flatten().filter_map(|entry| read_entry(entry, &names)));
    draft::sort(&mut things);

    let mut unused = Table::new();
    for (sign, (keys, _)) in legend.into_iter().filter(|(_, (_, is_used))| !is_used) {
        unused.push(sign, without_id(keys));
    }
    if !unused.is_empty() {
        properties.push("legend", unused);
    }
    let mut floors = floors.into_iter().collect::<Option<Vec<_>>>()?;
    let mut draft = Draft::new(floors.remove(0).ground).filled(things, properties, origin);
    draft.floors = floors;
    Some(draft)
}

fn read_legend(field: Option<Field>) -> Legend {
    let mut legend = Legend::new();
    for entry in field.and_then(Field::table).iter().flat_map(Fields::entries) {
        let sign = sign_of(entry.key).or_else(|| match entry.key.parse().ok().and_then(Tile::from_sign) {
            Some(tile) => entry.reject(format!("`{}` is the built-in sign for {tile}; choose another", entry.key)),
            None => entry.reject(format!("a sign is one character other than a space, not `{}`", entry.key)),
        });
        let mut keys = Table::new().with("id", entry.key);
        if let Some(fields) = entry.table() {
            keys.append(fields.copy(&KEYS[1..]));
            fields.finish();
        }
        legend.extend(sign.map(|sign| (sign, (keys, false))));
    }
    legend
}

fn read_map(
    map: &MapText,
    floor: usize,
    legend: &mut Legend,
    things: &mut Vec<Thing>,
    problems: &Problems,
) -> Option<Terrain> {
    let (mut walls, mut is_readable) = (map.rectangle(MAX_SIZE, problems).map(BitGrid::new), true);
    for (y, row) in map.rows.iter().enumerate() {
        for (x, (index, sign)) in row.text.char_indices().enumerate() {
            let at = Pos::new(x as i32, y as i32);
            let thing = match (Tile::from_sign(sign), &mut walls) {
                (Some(Tile::Wall), Some(walls)) => {
                    walls.set(at, true);
                    continue;
                }
                (Some(Tile::Floor), _) | (Some(_), None) => continue,
                (None, None) if sign.is_whitespace() => continue,
                (Some(tile), _) => draft::thing(at, tile),
                (None, _) => {
                    let Some((keys, is_used)) = legend.get_mut(&sign) else {
                        problems.add(row.origin(index), unknown_sign(sign));
                        is_readable = false;
                        continue;
                    };
                    *is_used = true;
                    own_thing(at, keys.clone())
                }
            };
            if things.len() == MAX_ENTITIES {
                problems.add(row.origin(index), draft::too_many_entities());
                return None;
            }
            things.push(thing.on_floor(floor).read_at(row.origin(index)));
        }
    }
    walls.filter(|_| is_readable).map(Terrain::Tiles)
}

fn unknown_sign(sign: char) -> String {
    match sign {
        ' ' | '\t' => "a blank is not a sign of a dungeon; floor is `.` and wall is `#`".to_owned(),
        'V' => "`V` is not a sign of a dungeon; a ledge that points south is a small `v`".to_owned(),
        _ if sign.is_ascii_graphic() => format!("`{sign}` is not a sign of a dungeon; expected {SIGNS}"),
        _ => format!("`{sign}` (U+{:04X}) is not a sign of a dungeon; expected {SIGNS}", u32::from(sign)),
    }
}

/// One of `[[things]]`.
fn read_entry(entry: Field, floors: &[&str]) -> Option<Thing> {
    let fields = entry.table()?;
    let floor = fields.get("floor").map_or(Some(0), |field| {
        let name = field.text()?;
        let found = floors.iter().position(|floor| *floor == name);
        let found = found.or_else(|| floors.iter().position(|floor| floor.eq_ignore_ascii_case(name)));
        found
            .or_else(|| field.reject(format!("there is no floor `{name}`{}", suggestion(name, floors.iter().copied()))))
    });
    let cells = fields.require("at").and_then(|field| match &field.node.value {
        Value::List(items) if matches!(items.first().map(|item| &item.value), Some(Value::List(_))) => {
            field.list()?.into_iter().map(Field::pos).collect()
        }
        _ => field.pos().map(|at| vec![at]),
    });
    let keys = fields.copy(&KEYS);
    fields.finish();
    let mut cells = cells?;
    let mut thing = own_thing(cells.remove(0), keys).on_floor(floor?).read_at(entry.origin());
    thing.more_cells = cells;
    Some(thing)
}

pub(super) fn write(draft: &Draft) -> Table {
    let grounds = Vec::from_iter(draft.grounds());
    let ground_of = |thing: &Thing| grounds.get(thing.floor).filter(|ground| ground.size().contains(thing.at));
    let (mut signs, mut listed, unheard) = (vec![Vec::new(); grounds.len()], Vec::new(), Problems::default());
    for thing in draft.things.iter().filter(|thing| !is_own(thing) && ground_of(thing).is_some()) {
        // A thing that is not of this game becomes a sign that cannot be read, rather than vanish.
        let sign = draft::tile_of(thing, &unheard).map_or('?', Tile::sign);
        signs[thing.floor].extend(thing.cells().map(|at| (at, sign)));
    }

    let mut legend = match draft.properties.get("legend") {
        Some(Value::Table(unused)) => inline_entries(unused),
        _ => Table::new(),
    };
    let own = Vec::from_iter(draft.things.iter().filter(|thing| is_own(thing)));
    let signed = signs.iter().enumerate().flat_map(|(floor, signs)| signs.iter().map(move |&(at, _)| (floor, at)));
    let mut taken = if own.is_empty() { HashSet::default() } else { HashSet::from_iter(signed) };
    for thing in own {
        let is_first = taken.insert((thing.floor, thing.at));
        let fits = is_first
            && thing.more_cells.is_empty()
            && ground_of(thing).is_some_and(|ground| !is_wall(ground, thing.at));
        let keys = || thing.properties.iter().filter(|&(key, _)| key != "id");
        let id = thing.properties.text("id").filter(|id| {
            fits && legend.get(id).is_none_or(|known| matches!(known, Value::Table(known) if known.iter().eq(keys())))
        });
        match id.zip(id.and_then(sign_of)) {
            Some((id, sign)) => {
                if legend.get(id).is_none() {
                    legend.push(id, without_id(thing.properties.clone()));
                }
                signs[thing.floor].push((thing.at, sign));
            }
            None => listed.push(entry_of(thing, draft)),
        }
    }

    let mut maps = grounds.iter().zip(signs).map(|(ground, signs)| map_text(ground, signs));
    let mut file = Table::new();
    draft.properties.get("goal").into_iter().for_each(|goal| file.push("goal", goal.clone()));
    file.push("map", maps.next().unwrap_or_default());
    if !listed.is_empty() {
        file.push("things", Value::from_iter(listed));
    }
    let mut floors = Table::new();
    draft.floors.iter().zip(maps).for_each(|(floor, map)| floors.push(&floor.name, map));
    let counters = match draft.properties.get("counters") {
        Some(Value::Table(counters)) => inline_entries(counters),
        _ => Table::new(),
    };
    // By sign, so that moving a thing does not reorder the legend.
    let mut by_sign = Vec::from_iter(legend.iter());
    by_sign.sort_by_key(|&(sign, _)| sign);
    let mut legend = Table::new();
    by_sign.into_iter().for_each(|(sign, keys)| legend.push(sign, keys.clone()));
    for (key, section) in [("floors", floors), ("legend", legend), ("counters", counters)] {
        if !section.is_empty() {
            file.push(key, section);
        }
    }
    file
}

fn inline_entries(section: &Table) -> Table {
    let mut inlined = Table::new();
    for (key, value) in section.iter() {
        inlined.push(key, if let Value::Table(keys) = value { keys.clone().inline().into() } else { value.clone() });
    }
    inlined
}

fn entry_of(thing: &Thing, draft: &Draft) -> Table {
    let at = if thing.more_cells.is_empty() { thing.at.into() } else { Value::from_iter(thing.cells()) };
    let mut entry = Table::new().with("at", at);
    thing
        .floor
        .checked_sub(1)
        .and_then(|index| draft.floors.get(index))
        .into_iter()
        .for_each(|floor| entry.push("floor", &*floor.name));
    entry.append(thing.properties.clone());
    entry
}

#[inline]
fn is_wall(ground: &Terrain, at: Pos) -> bool {
    match ground {
        Terrain::Tiles(walls) => walls.is_wall(at),
        Terrain::Links(map) => !map.has_node(at),
    }
}

/// Of two signs for one cell, the later is shown.
fn map_text(ground: &Terrain, mut signs: Vec<(Pos, char)>) -> String {
    let size = ground.size();
    signs.retain(|&(at, _)| size.contains(at));
    signs.reverse();
    signs.sort_by_key(|&(at, _)| at);
    signs.dedup_by_key(|&mut (at, _)| at);
    let mut bare = Vec::with_capacity((size.width as usize + 1) * size.height as usize);
    for y in 0..size.height as i32 {
        bare.extend((0..size.width as i32).map(|x| if is_wall(ground, Pos::new(x, y)) { b'#' } else { b'.' }));
        bare.push(b'\n');
    }
    let bare = String::from_utf8(bare).expect("wall and floor are ASCII");
    let (mut text, mut copied) = (String::with_capacity(bare.len()), 0);
    for (at, sign) in signs {
        let index = size.index(at) + at.y as usize;
        text.push_str(&bare[copied..index]);
        text.push(sign);
        copied = index + 1;
    }
    text + &bare[copied..]
}
