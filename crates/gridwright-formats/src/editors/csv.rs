//! The layer of walls or links as comma-separated tile numbers.

use std::io::{self, Write};

use gridwright_core::error::{Error, Result, either};
use gridwright_core::grid::{BitGrid, Pos};
use gridwright_core::terrain::Terrain;

use super::export::{Content, Export};
use super::part::checked_size;
use super::tiling::Layer;
use crate::read::Request;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn write(export: &Export, content: &Content, out: &mut dyn Write) -> io::Result<()> {
    let ground = content.ground;
    export.write_rows(out, ground.size().height, "\n", |y| export.row(ground, Layer::Structure, y))?;
    out.write_all(b"\n")
}

/// The rows that hold anything. A spreadsheet may name its separator in a first line.
fn rows(text: &str) -> impl Iterator<Item = impl Iterator<Item = &str> + Clone> {
    let is_blank = |sign: char| sign.is_whitespace() || SEPARATORS.contains(&sign);
    let lines = text.lines().map(move |line| line.trim_end_matches(is_blank));
    let lines = lines.filter(|line| !line.is_empty() && !line.trim_start_matches('"').starts_with("sep="));
    lines.map(|line| line.split(SEPARATORS).map(|cell| cell.trim().trim_matches('"').trim()))
}

/// A spreadsheet may write 3 as `3.0`.
fn whole_number(cell: &str) -> Option<i64> {
    cell.parse()
        .ok()
        .or_else(|| cell.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64))
}

/// The walls are the tiles that the options list, or else all tiles. No tile is 0, or -1 if the table has any, as in
/// Tiled's own CSV.
pub(super) fn read(text: &str, request: Request) -> Result<Terrain> {
    let named = request.options.wall_layers();
    let wall_tiles: Option<Vec<i64>> =
        named.iter().flat_map(|list| list.split(',')).map(|tile| whole_number(tile.trim())).collect();
    let wall_tiles = wall_tiles.unwrap_or_else(|| {
        request.warn("A CSV file has no layers, so option `walls` has no effect unless it gives tile numbers.".into());
        Vec::new()
    });
    let mut unused = wall_tiles.clone();
    let origin = |cell: &str| cell.as_ptr().addr() - text.as_ptr().addr();
    let width = rows(text).next().map_or(0, Iterator::count);
    let size = checked_size((width as u64, rows(text).count() as u64))
        .map_err(|message| Error::input(format!("the table is {message}")))?;
    let no_tile =
        if rows(text).flatten().any(|cell| cell.starts_with('-') && whole_number(cell) == Some(-1)) { -1 } else { 0 };
    let mut walls = BitGrid::new(size);
    for (y, row) in (0..).zip(rows(text)) {
        let length = row.clone().count();
        for (x, cell) in (0..).zip(row) {
            if length != width {
                return Err(Error::input_at(
                    origin(cell),
                    format!("this row has {length} cells, and the first has {width}"),
                ));
            }
            let shown = &cell[..cell.floor_char_boundary(40)];
            let unreadable = || Error::input_at(origin(cell), format!("expected a tile's number, not `{shown}`"));
            let tile = whole_number(cell).ok_or_else(unreadable)?;
            walls.set(Pos::new(x, y), if wall_tiles.is_empty() { tile != no_tile } else { wall_tiles.contains(&tile) });
            unused.retain(|&named| named != tile);
        }
    }
    if !unused.is_empty() {
        request.warn(format!("No cell has tile {}, which option `walls` names.", either(unused)));
    }
    if wall_tiles.is_empty() {
        request.warn_if_nearly_solid(
            &walls,
            "every tile is wall unless option `walls` lists the wall tiles' numbers, as in 1,2,5",
        );
    }
    Ok(Terrain::Tiles(walls))
}
