//! The `map` key of a level file: one sign a cell.

use super::level::{MAX_ENTITIES, MAX_SIZE};
use super::{Tile, draft};
use gridwright_core::error::Problems;
use gridwright_core::game::Draft;
use gridwright_core::grid::{BitGrid, Pos};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Fields, Table};

const SIGNS: &str = "# . @ $, a key a-h or k, a door A-H or K, or a ledge ^ > v <";

pub(super) fn read(file: &Fields) -> Option<Draft> {
    let (map, problems) = (file.require("map")?.map()?, file.problems());
    // A map of the wrong shape is still read to its end, so that its other faults are reported with that one.
    let mut walls = map.rectangle(MAX_SIZE, problems).map(BitGrid::new);
    let (mut things, mut readable) = (Vec::new(), true);
    for (y, row) in map.rows.iter().enumerate() {
        for (x, (index, sign)) in row.text.char_indices().enumerate() {
            let at = Pos::new(x as i32, y as i32);
            match (Tile::from_sign(sign), &mut walls) {
                (None, None) if sign.is_whitespace() => {}
                (None, _) => {
                    problems.add(row.origin(index), unknown_sign(sign));
                    readable = false;
                }
                (Some(Tile::Floor), _) | (_, None) => {}
                (Some(Tile::Wall), Some(walls)) => walls.set(at, true),
                (Some(_), _) if things.len() == MAX_ENTITIES => {
                    problems.add(row.origin(index), draft::too_many_entities());
                    return None;
                }
                (Some(tile), _) => things.push(draft::thing(at, tile).read_at(row.origin(index))),
            }
        }
    }
    let ground = Terrain::Tiles(walls.filter(|_| readable)?);
    Some(Draft::new(ground).filled(things, Table::new(), map.origin()))
}

fn unknown_sign(sign: char) -> String {
    match sign {
        ' ' | '\t' => "a blank is not a sign of a dungeon; floor is `.` and wall is `#`".to_owned(),
        'V' => "`V` is not a sign of a dungeon; a ledge that points south is a small `v`".to_owned(),
        _ if sign.is_ascii_graphic() => format!("`{sign}` is not a sign of a dungeon; expected {SIGNS}"),
        _ => format!("`{sign}` (U+{:04X}) is not a sign of a dungeon; expected {SIGNS}", u32::from(sign)),
    }
}

pub(super) fn write(draft: &Draft) -> Table {
    let size = draft.ground.size();
    let is_wall = |at| match &draft.ground {
        Terrain::Tiles(walls) => walls.is_wall(at),
        Terrain::Links(map) => !map.has_node(at),
    };
    let mut text = Vec::with_capacity((size.width as usize + 1) * size.height as usize);
    for y in 0..size.height as i32 {
        text.extend((0..size.width as i32).map(|x| if is_wall(Pos::new(x, y)) { b'#' } else { b'.' }));
        text.push(b'\n');
    }
    let ignored = Problems::default();
    for thing in draft.things.iter().filter(|thing| size.contains(thing.at)) {
        // A thing that is not of this game becomes a sign that cannot be read, rather than vanish.
        let sign = draft::tile_of(thing, &ignored).map_or('?', Tile::sign);
        text[size.index(thing.at) + thing.at.y as usize] = sign as u8;
    }
    Table::new().with("map", String::from_utf8(text).expect("every sign is ASCII"))
}
