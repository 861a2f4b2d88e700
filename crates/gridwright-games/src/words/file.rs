//! The level file's map: cells between spaces, and `+` between the things of a cell.

use super::draft;
use super::level::{MAX_SIZE, MAX_THINGS};
use super::vocabulary::Token;
use gridwright_core::error::{Problems, plural};
use gridwright_core::game::Draft;
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Fields, MapRow, Table, Value};

pub(super) fn read(file: &Fields) -> Option<Draft> {
    let properties = file.copy(&["order", "transforms", "idea"]);
    let (map, problems) = (file.require("map")?.map()?, file.problems());
    let shape = |row: &MapRow| {
        let cells = pieces(row.text, char::is_whitespace).map(|(index, _)| row.origin(index));
        RowShape::new(cells, row.origin(row.text.len()))
    };
    let size = rectangle(map.rows.iter().map(shape), map.origin(), problems)?;
    let mut draft = Draft::new(Terrain::Tiles(BitGrid::new(size))).filled(Vec::new(), properties, map.origin());
    for (y, row) in (0..).zip(&map.rows) {
        for (x, (start, cell)) in (0..).zip(pieces(row.text, char::is_whitespace)).filter(|(_, cell)| cell.1 != ".") {
            let mut index = start;
            for text in cell.split('+') {
                if draft.things.len() == MAX_THINGS {
                    problems.add(row.origin(index), format!("a board holds at most {MAX_THINGS} things"));
                    return None;
                }
                match Token::parse(text) {
                    Ok(token) => draft.things.push(draft::thing(&token, Pos::new(x, y)).read_at(row.origin(index))),
                    Err(message) => problems.add(row.origin(index), message),
                }
                index += text.len() + 1;
            }
        }
    }
    Some(draft)
}

/// The runs of `line` between separators, each with its byte index.
pub(super) fn pieces(line: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    line.split(is_separator).filter(|piece| !piece.is_empty()).map(move |piece| (offset(piece, line), piece))
}

/// The byte index in `whole` of a slice of it.
pub(super) fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// A row's count of cells, and the origins of its end and of the cells that an error may point at.
pub(super) struct RowShape {
    length: usize,
    first_cells: Vec<Option<usize>>,
    end: Option<usize>,
}

impl RowShape {
    pub(super) fn new(cells: impl Iterator<Item = Option<usize>>, end: Option<usize>) -> Self {
        let mut cells = cells.fuse();
        let first_cells: Vec<_> = cells.by_ref().take(MAX_SIZE.width as usize + 1).collect();
        Self { length: first_cells.len() + cells.count(), first_cells, end }
    }
}

/// The size of a board, if its rows have one length and it is not too large. The rows that differ from most are blamed.
pub(super) fn rectangle(
    rows: impl ExactSizeIterator<Item = RowShape>,
    origin: Option<usize>,
    problems: &Problems,
) -> Option<Size> {
    let too_large = |count: usize, what: &str| {
        problems.add(origin, format!("the board has {}; it must be from 1x1 to {MAX_SIZE}", plural(count, what)));
        None
    };
    if !(1..=MAX_SIZE.height as usize).contains(&rows.len()) {
        return too_large(rows.len(), "row");
    }
    let rows: Vec<_> = rows.collect();
    let lengths = || rows.iter().map(|row| row.length);
    let votes = |length: &usize| lengths().filter(|other| other == length).count();
    let width = lengths().filter(|&length| length > 0).rev().max_by_key(votes).unwrap_or(0);
    if !(1..=MAX_SIZE.width as usize).contains(&width) {
        return too_large(width, "column");
    }
    for row in rows.iter().filter(|row| row.length != width) {
        let message = match row.length {
            0 => "a blank line splits the board".to_owned(),
            length => format!("this row has {}, but the board is {width} wide", plural(length, "cell")),
        };
        problems.add(*row.first_cells.get(width).unwrap_or(&row.end), message);
    }
    lengths().all(|length| length == width).then(|| Size::new(width as u32, rows.len() as u32))
}

pub(super) fn write(draft: &Draft) -> Table {
    let mut file = draft.properties.clone();
    let size = draft.ground.size();
    let mut cells = vec![Vec::new(); size.area() as usize];
    for thing in draft.things.iter().filter(|thing| size.contains(thing.at)) {
        cells[size.index(thing.at)].push(draft::spelling(thing));
    }
    let cells: Vec<String> =
        cells.iter().map(|cell| if cell.is_empty() { ".".to_owned() } else { cell.join("+") }).collect();
    let rows = || cells.chunks((size.width as usize).max(1));
    // Four letters is the usual word, and makes the cells of most boards equally wide.
    let widths: Vec<usize> =
        (0..size.width as usize).map(|x| rows().map(|row| row[x].len()).fold(4, usize::max)).collect();
    let line = |row: &[String]| {
        let padded: String = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$} ")).collect();
        format!("{}\n", padded.trim_end())
    };
    file.set("map", Value::Text(rows().map(line).collect()));
    file
}
