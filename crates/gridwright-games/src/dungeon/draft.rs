//! Between tiles and the things of a draft, and the checks that make a draft a dungeon.

use std::sync::Arc;

use foldhash::HashSet;

use super::level::{MAX_ENTITIES, MAX_SIZE};
use super::things::Things;
use super::world::{self, KEYS, keys_of};
use super::{Colour, Dungeon, Tile, art, file, palette};
use gridwright_core::error::{Problems, either, suggestion};
use gridwright_core::game::{Brush, Draft, Edit, Forms, Sprite, Thing};
use gridwright_core::grid::{BitGrid, Direction, Pos};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Fields, Table, Value};

/// The kind of a thing whose properties are the keys of a thing.
pub(super) const OWN_KIND: &str = "thing";
pub(super) const PROPERTIES: [&str; 3] = ["goal", "counters", "legend"];
const KINDS: [&str; 8] = [OWN_KIND, "start", "exit", "key", "door", "small-key", "small-door", "ledge"];
const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
/// The colours as they are drawn, which people type in editors.
const NAMES: [&str; 8] = ["red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink"];

pub(super) fn thing(at: Pos, tile: Tile) -> Thing {
    let kind = |kind| Thing::new(kind, at);
    match tile {
        Tile::Wall => kind("wall"),
        Tile::Floor => kind("floor"),
        Tile::Start => kind("start"),
        Tile::Exit => kind("exit"),
        Tile::Key(colour) => kind("key").with("colour", LETTERS[colour as usize]),
        Tile::Door(colour) => kind("door").with("colour", LETTERS[colour as usize]),
        Tile::SmallKey => kind("small-key"),
        Tile::SmallDoor => kind("small-door"),
        Tile::Ledge(way) => kind("ledge").with("direction", way.name()),
    }
}

/// The tile that a thing stands for. It gives `None` only after adding a problem.
pub(super) fn tile_of(thing: &Thing, problems: &Problems) -> Option<Tile> {
    let Thing { kind, at, origin, .. } = thing;
    let properties = Fields::new(&thing.properties, *origin, problems);
    let property = |name, example| {
        let field = properties.get(name);
        if field.is_none() {
            problems.add(*origin, format!("the {kind} at {at} needs the property `{name}`, such as \"{example}\""));
        }
        field
    };
    let colour = || {
        let field = property("colour", "a")?;
        let word = field.text()?.trim();
        let is_meant =
            |colour: &Colour| [LETTERS, NAMES].iter().any(|words| word.eq_ignore_ascii_case(words[*colour as usize]));
        Colour::ALL
            .into_iter()
            .find(is_meant)
            .or_else(|| field.expected(&format!("a letter from a to h, or {}", either(NAMES))))
    };
    let direction = || {
        let field = property("direction", "south")?;
        let way = Direction::parse(field.text()?.trim()).filter(|way| !way.is_diagonal());
        way.or_else(|| field.expected("\"north\", \"east\", \"south\" or \"west\""))
    };
    let tile = match kind.to_ascii_lowercase().as_str() {
        "start" => Some(Tile::Start),
        "exit" => Some(Tile::Exit),
        "key" => colour().map(Tile::Key),
        "door" => colour().map(Tile::Door),
        "small-key" => Some(Tile::SmallKey),
        "small-door" => Some(Tile::SmallDoor),
        "ledge" => direction().map(Tile::Ledge),
        _ => {
            problems.add(*origin, format!("`{kind}` at {at} is not a thing of a dungeon{}", suggestion(kind, KINDS)));
            return None;
        }
    };
    properties.finish();
    tile
}

pub(super) fn too_many_entities() -> String {
    format!("a dungeon has at most {MAX_ENTITIES} cells with keys, doors and other things")
}

impl Edit for Dungeon {
    const FORMS: Forms = palette::FORMS;

    fn read_draft(file: &Fields) -> Option<Draft> {
        file::read(file)
    }

    fn write_draft(draft: &Draft) -> Table {
        file::write(draft)
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        let walls = |ground: &Terrain| match (ground, ground.size()) {
            (Terrain::Links(_), _) => Err("a dungeon stands on wall and floor, not on nodes and links".to_owned()),
            (_, size) if !size.fits(MAX_SIZE) => Err(format!("the map is {size}; it must be from 1x1 to {MAX_SIZE}")),
            (Terrain::Tiles(walls), _) => Ok(walls.clone()),
        };
        let walls = match draft.things.iter().map(|thing| 1 + thing.more_cells.len()).sum::<usize>() {
            ..=MAX_ENTITIES => {
                draft.grounds().skip(1).try_for_each(|ground| walls(ground).map(drop)).and(walls(&draft.ground))
            }
            _ => Err(too_many_entities()),
        };
        let walls = walls.map_err(|message| problems.add(draft.origin, message)).ok()?;
        let draft = tidied(draft, problems);
        let has_more = !(draft.floors.is_empty() && draft.areas.is_empty() && draft.properties.is_empty());
        if has_more || draft.things.iter().any(is_own) {
            with_things(draft, walls, problems)
        } else {
            of_signs(&draft, walls, problems)
        }
    }

    fn draft(&self) -> Draft {
        if let Some(things) = &self.things {
            return things.draft.clone();
        }
        let things = self.entities().map(|(at, tile)| thing(at, tile)).collect();
        Draft::new(Terrain::clone(&self.ground)).filled(things, Table::new(), None)
    }

    fn palette(draft: &Draft) -> Vec<Brush> {
        palette::brushes(draft)
    }

    fn sprite(thing: &Thing) -> Sprite {
        if is_own(thing) {
            return art::of_keys(&thing.properties);
        }
        tile_of(thing, &Problems::default()).map_or_else(|| Sprite::unknown(&thing.kind), art::sprite)
    }
}

pub(super) fn is_own(thing: &Thing) -> bool {
    thing.kind.eq_ignore_ascii_case(OWN_KIND)
}

/// The order of a file's things: by floor and cell, and a built-in sign first.
pub(super) fn sort(things: &mut [Thing]) {
    things.sort_by_key(|thing| (thing.floor, thing.at, is_own(thing)));
}

/// A thing with the keys that a built-in sign stands for, where a map cannot show that sign.
fn as_own(thing: &Thing, tile: Tile) -> Thing {
    let mut own = thing.clone();
    (own.kind, own.properties) = (OWN_KIND.to_owned(), keys_of(tile));
    own
}

/// The same level in the one form that its file reads back as. Unknown keys are reported and left out.
fn tidied(draft: &Draft, problems: &Problems) -> Draft {
    let known = |table, origin, keys| {
        let fields = Fields::new(table, origin, problems);
        let known = fields.copy(keys);
        fields.finish();
        known
    };
    let mut tidy = Draft::new(draft.ground.clone()).filled(Vec::new(), Table::new(), draft.origin);
    (tidy.floors, tidy.areas) = (draft.floors.clone(), draft.areas.clone());
    for thing in &draft.things {
        if is_own(thing) {
            let mut own = thing.clone();
            let mut keys = KEYS.iter();
            if own.kind != OWN_KIND || !own.properties.iter().all(|(key, _)| keys.any(|known| *known == key)) {
                (own.kind, own.properties) = (OWN_KIND.to_owned(), known(&thing.properties, thing.origin, &KEYS));
            }
            tidy.things.push(own);
            continue;
        }
        match (!thing.more_cells.is_empty()).then(|| tile_of(thing, &Problems::default())).flatten() {
            // It is taken or opened once, on whichever cell.
            Some(tile @ (Tile::SmallKey | Tile::SmallDoor)) => tidy.things.push(as_own(thing, tile)),
            Some(Tile::Start) | None => tidy.things.push(thing.clone().moved_to(thing.at)),
            Some(_) => {
                let narrow = thing.clone().moved_to(thing.at);
                tidy.things.extend(thing.cells().map(|at| narrow.clone().moved_to(at)));
            }
        }
    }
    tidy.properties = known(&draft.properties, draft.origin, &PROPERTIES);
    for key in PROPERTIES {
        if matches!(tidy.properties.get(key), Some(Value::Table(table)) if table.is_empty()) {
            tidy.properties.remove(key);
        }
    }
    tidy
}

fn with_things(mut draft: Draft, walls: BitGrid, problems: &Problems) -> Option<Dungeon> {
    let is_start = |thing: &Thing| thing.kind.eq_ignore_ascii_case("start");
    let mut signed = HashSet::from_iter(draft.things.iter().filter(|it| is_start(it)).map(|it| (it.floor, it.at)));
    for given in draft.things.iter_mut().filter(|thing| !is_own(thing)) {
        *given = match tile_of(given, problems) {
            Some(tile) if tile != Tile::Start && !signed.insert((given.floor, given.at)) => as_own(given, tile),
            Some(tile) => thing(given.at, tile).on_floor(given.floor).read_at(given.origin),
            None => as_own(given, Tile::Floor),
        };
    }
    sort(&mut draft.things);
    let tile = |thing| (!is_own(thing)).then(|| tile_of(thing, problems)).flatten();
    let entries = Vec::from_iter(draft.things.iter().map(|thing| (thing, tile(thing))));
    let world = world::build(&draft, &entries, problems)?;
    let signs =
        entries.iter().filter(|(thing, _)| thing.floor == 0).filter_map(|&(thing, tile)| Some((thing.at, tile?)));
    let mut dungeon = Dungeon::assemble(walls, signs.collect());
    dungeon.entrance = world.floors.locate(world.start).1;
    dungeon.things = Some(Arc::new(Things::new(draft, world)));
    Some(dungeon)
}

/// A level of built-in signs on one floor.
fn of_signs(draft: &Draft, walls: BitGrid, problems: &Problems) -> Option<Dungeon> {
    let size = walls.size();
    let (mut entities, mut taken) = (Vec::new(), BitGrid::new(size));
    let (mut start, mut has_exit) = (None, false);
    for thing in &draft.things {
        let (Some(tile), at) = (tile_of(thing, problems), thing.at) else { continue };
        let reject = |fault: &str| problems.add(thing.origin, format!("the {tile} at {at} {fault}"));
        match (walls.get(at), start) {
            _ if thing.floor > 0 => reject("is on no floor"),
            (None, _) => reject(&format!("is outside the {size} map")),
            (Some(true), _) => reject("is in a wall"),
            _ if taken.is_wall(at) => reject("shares its cell with another thing"),
            (_, Some(first)) if tile == Tile::Start => reject(&format!("is a second one; the first is at {first}")),
            _ => entities.push((at, tile)),
        }
        taken.set(at, true);
        start = start.or((tile == Tile::Start).then_some(at));
        has_exit |= tile == Tile::Exit;
    }
    if start.is_none() {
        problems.add(draft.origin, "the map has no start; put one `@` on it");
    }
    if !has_exit {
        problems.add(draft.origin, "the map has no exit; put at least one `$` on it");
    }
    problems.is_empty().then(|| Dungeon::assemble(walls, entities))
}
