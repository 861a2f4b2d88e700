//! Terrain as text: rows of `#` and `.`, or a drawing of nodes and edges.

use gridwright_core::error::Problems;
use gridwright_core::grid::{BitGrid, LinkMap, Pos, Size};
use gridwright_core::terrain::{Terrain, read_drawing};
use gridwright_core::text::MapText;
use gridwright_core::{Error, Result};

use super::{MAX_READ, check_readable, is_picture, read_picture};

/// The largest drawing that is read, in positions. A short file can draw a large one, since rows may end early.
const MAX_DRAWN: Size = Size::new(10_000, 10_000);

/// Errors carry origins in `text`.
pub(crate) fn read_text(text: &str) -> Result<Terrain> {
    // A plain PBM that an editor has saved as it saves any text.
    if is_picture(text.trim().as_bytes()) {
        return read_picture(text.trim().as_bytes());
    }
    if super::is_moving_ai(text) {
        return super::moving_ai::read(text).map(Terrain::Tiles);
    }
    if text.contains("game") && text.contains('=') {
        return Err(Error::input("this is a level, not terrain; `export` writes a level's walls as .pbm"));
    }
    let (map, problems) = (MapText::of_file(text)?, Problems::default());
    if map.rows.is_empty() {
        return Err(Error::input("the file is empty"));
    }
    let count = |symbols: &[u8]| text.bytes().take(1 << 16).filter(|byte| symbols.contains(byte)).count();
    let terrain = if count(b"Oo-|/\\") > count(b"#.") {
        read_links(&map, &problems).map(Terrain::Links)
    } else {
        read_tiles(&map, &problems).map(Terrain::Tiles)
    };
    problems.finish(terrain)
}

fn read_links(map: &MapText, problems: &Problems) -> Option<LinkMap> {
    let drawing = read_drawing(map, MAX_DRAWN, problems)?;
    for (_, origin) in drawing.homes {
        problems.add(origin, "terrain has no `@`, since the maker picks the start; draw this node as `O`");
    }
    Some(drawing.map)
}

fn read_tiles(map: &MapText, problems: &Problems) -> Option<BitGrid> {
    let size = check_readable(map.rectangle(MAX_READ, problems)?);
    let mut walls = BitGrid::new(size.map_err(|error| problems.add(map.origin(), error.to_string())).ok()?);
    // Each wrong symbol is reported once, since a map in other symbols has them everywhere.
    let mut reported = hashbrown::HashSet::new();
    for (row, y) in map.rows.iter().zip(0..) {
        for ((index, symbol), x) in row.text.char_indices().zip(0..) {
            if symbol == '#' {
                walls.set(Pos::new(x, y), true);
            } else if symbol != '.' && reported.insert(symbol) {
                let found = if symbol.is_whitespace() { "a blank".to_owned() } else { format!("`{symbol}`") };
                problems.add(row.origin(index), format!("expected `#` for wall or `.` for floor, not {found}"));
            }
        }
    }
    Some(walls)
}
