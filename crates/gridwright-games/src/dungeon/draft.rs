//! Between tiles and the things of a draft, and the checks that make a draft a dungeon.

use super::level::{MAX_ENTITIES, MAX_SIZE};
use super::{Colour, Dungeon, Tile, art, file};
use gridwright_core::error::{Problems, either, suggestion};
use gridwright_core::game::{Brush, Draft, Edit, Placement, Sprite, Thing};
use gridwright_core::grid::{BitGrid, Direction, Pos};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Fields, Table};

const KINDS: [&str; 7] = ["start", "exit", "key", "door", "small-key", "small-door", "ledge"];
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
    format!("a dungeon has at most {MAX_ENTITIES} keys, doors, ledges and exits")
}

impl Edit for Dungeon {
    fn read_draft(file: &Fields) -> Option<Draft> {
        file::read(file)
    }

    fn write_draft(draft: &Draft) -> Table {
        file::write(draft)
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        Fields::new(&draft.properties, draft.origin, problems).finish();
        let size = draft.ground.size();
        let walls = match &draft.ground {
            Terrain::Links(_) => Err("a dungeon stands on wall and floor, not on nodes and links".to_owned()),
            _ if !size.fits(MAX_SIZE) => Err(format!("the map is {size}; it must be from 1x1 to {MAX_SIZE}")),
            _ if draft.things.len() > MAX_ENTITIES => Err(too_many_entities()),
            Terrain::Tiles(walls) => Ok(walls),
        };
        let walls = walls.map_err(|message| problems.add(draft.origin, message)).ok()?;
        let (mut entities, mut taken) = (Vec::new(), BitGrid::new(size));
        let (mut start, mut has_exit) = (None, false);
        for thing in &draft.things {
            let (Some(tile), at) = (tile_of(thing, problems), thing.at) else { continue };
            let reject = |fault: &str| problems.add(thing.origin, format!("the {tile} at {at} {fault}"));
            match (walls.get(at), start) {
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
        problems.is_empty().then(|| Dungeon::assemble(walls.clone(), entities))
    }

    fn draft(&self) -> Draft {
        let things = self.entities().map(|(at, tile)| thing(at, tile)).collect();
        Draft::new(Terrain::clone(&self.ground)).filled(things, Table::new(), None)
    }

    fn palette(_draft: &Draft) -> Vec<Brush> {
        let brush = |tile: Tile| {
            Brush::new(
                tile.to_string(),
                thing(Pos::default(), tile),
                if tile == Tile::Start { Placement::Unique } else { Placement::Alone },
            )
        };
        Tile::entities().map(brush).collect()
    }

    fn sprite(thing: &Thing) -> Sprite {
        tile_of(thing, &Problems::default()).map_or_else(|| Sprite::unknown(&thing.kind), art::sprite)
    }
}
