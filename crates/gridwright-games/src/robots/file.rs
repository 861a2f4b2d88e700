//! The level file's keys: `period`, `lives`, `map` and the `robots` tables.

use std::collections::BTreeMap;

use super::Tile;
use super::draft::{ROBOT, default_properties, fixture, fixture_tile, named_robots, robot};
use super::level::{LETTERS, MAX_SIZE};
use gridwright_core::error::{Problems, suggestion};
use gridwright_core::game::{Draft, Thing};
use gridwright_core::grid::{BitGrid, Pos};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Field, Fields, MapText, Table};

/// Robots by their names in small letters, which is the order of name.
type Team = BTreeMap<String, Thing>;

pub(super) fn read(file: &Fields) -> Option<Draft> {
    let mut properties = file.copy(&["period", "lives"]);
    let tables = file.get("robots").and_then(Field::table);
    let map = file.require("map")?.map()?;
    let (mut draft, mut team) = read_map(&map, file.problems())?;
    if let Some(tables) = tables {
        read_tables(&tables, &mut team);
    }
    draft.things.extend(team.into_values());
    fill_in(&mut properties, &default_properties(draft.ground.size()));
    (draft.properties, draft.origin) = (properties, map.origin());
    Some(draft)
}

fn read_map(map: &MapText, problems: &Problems) -> Option<(Draft, Team)> {
    let mut walls = BitGrid::new(map.rectangle(MAX_SIZE, problems)?);
    let (mut things, mut team) = (Vec::new(), Team::new());
    for (y, row) in (0..).zip(&map.rows) {
        for (x, (index, symbol)) in (0..).zip(row.text.char_indices()) {
            let (at, origin) = (Pos::new(x, y), row.origin(index));
            match symbol.to_ascii_lowercase() {
                '.' | '-' => {}
                'x' | '#' => walls.set(at, true),
                'o' => things.push(fixture(Tile::Hole, at).read_at(origin)),
                '+' => things.push(fixture(Tile::LifeSaver, at).read_at(origin)),
                '@' => things.push(fixture(Tile::Destination, at).read_at(origin)),
                letter @ 'a'..='n' => {
                    let name = letter.to_string();
                    if let Some(first) = team.insert(name.clone(), robot(&name, at).read_at(origin)) {
                        problems.add(origin, format!("robot {name} is on the map twice: also at {}", first.at));
                    }
                }
                _ => {
                    let symbol = if symbol.is_whitespace() { "a space".to_owned() } else { format!("`{symbol}`") };
                    let expected = "`.` (empty), `X` (obstacle), `O` (hole), `+` (life saver), `@` (destination) \
                                    or a robot from `a` to `n`";
                    problems.add(origin, format!("{symbol} is not a cell; expected {expected}"));
                }
            }
        }
    }
    Some((Draft::new(Terrain::Tiles(walls)).filled(things, Table::new(), None), team))
}

fn read_tables(tables: &Fields, team: &mut Team) {
    let drawn: Vec<String> = team.keys().cloned().collect();
    let mut described = hashbrown::HashSet::new();
    for entry in tables.entries() {
        let Some(table) = entry.table() else { continue };
        let (name, key) = (entry.key, entry.key.to_lowercase());
        let (at, given) = (table.get("at"), table.copy(&["heading", "turns"]));
        table.finish();
        if !described.insert(key.clone()) {
            entry.reject::<()>(format!("robot {name} has two tables"));
            continue;
        }
        let thing = match (team.remove(&key), at) {
            (Some(thing), None) => Some(thing),
            (Some(thing), Some(at)) => {
                if at.pos().is_some_and(|pos| pos != thing.at) {
                    at.reject::<()>(format!("robot {name} is on the map at {}, so it needs no `at`", thing.at));
                }
                Some(thing)
            }
            (None, Some(at)) => at.pos().map(|pos| robot(name, pos).read_at(at.origin())),
            (None, None) => {
                let hint = suggestion(name, drawn.iter().map(String::as_str).filter(|_| key.len() == 1));
                entry.reject(format!("robot {name} is not on the map, so it needs `at = [x, y]`{hint}"))
            }
        };
        if let Some(mut thing) = thing {
            for key in ["heading", "turns"] {
                if let Some(field) = Fields::new(&given, None, tables.problems()).get(key) {
                    thing.properties.set(key, field.node.clone());
                }
            }
            team.insert(key, thing);
        }
    }
}

/// Adds the defaults for the keys that are left out, and puts all in the defaults' order.
fn fill_in(properties: &mut Table, defaults: &Table) {
    let (given, unused) = (std::mem::replace(properties, defaults.clone()), Problems::default());
    for field in Fields::new(&given, None, &unused).entries() {
        properties.set(field.key, field.node.clone());
    }
}

pub(super) fn write(draft: &Draft) -> Table {
    let size = draft.ground.size();
    let is_wall = |at| matches!(&draft.ground, Terrain::Tiles(walls) if walls.is_wall(at));
    let mut symbols: Vec<u8> = size.cells().map(|at| if is_wall(at) { b'X' } else { b'.' }).collect();
    for thing in draft.things.iter().filter(|thing| size.contains(thing.at)) {
        symbols[size.index(thing.at)] = match fixture_tile(&thing.kind) {
            Some(Tile::Hole) => b'O',
            Some(Tile::LifeSaver) => b'+',
            Some(_) => b'@',
            None => continue,
        };
    }
    let (mut tables, plain) = (Table::new(), robot(ROBOT, Pos::default()));
    for (name, thing) in named_robots(draft) {
        let mut table = Table::new();
        let is_letter = name.len() == 1 && LETTERS.contains(&name);
        if is_letter && size.contains(thing.at) && symbols[size.index(thing.at)] == b'.' {
            symbols[size.index(thing.at)] = name.as_bytes()[0];
        } else {
            table.push("at", thing.at);
        }
        for (key, value) in thing.properties.iter() {
            if !key.eq_ignore_ascii_case("name") && plain.properties.get(key) != Some(value) {
                table.push(key, value.clone());
            }
        }
        if !table.is_empty() {
            tables.push(name, table);
        }
    }
    let rows = symbols.chunks(size.width.max(1) as usize);
    let map: String = rows.flat_map(|row| row.iter().map(|&symbol| char::from(symbol)).chain(['\n'])).collect();
    let file = draft.properties.clone().with("map", map);
    if tables.is_empty() { file } else { file.with("robots", tables) }
}
