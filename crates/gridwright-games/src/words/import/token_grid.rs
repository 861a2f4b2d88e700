//! Token grids: two lines of counts, then rows such as `T_BABA  T_IS  T_YOU  BLANK  BABA`.

use crate::words::file::{RowShape, offset, pieces, rectangle};
use crate::words::vocabulary::{Noun, Word};
use crate::words::{Order, Token, Words};
use gridwright_core::error::{Problems, Result, plural};
use gridwright_core::grid::Pos;
use gridwright_core::text::{MapRow, MapText};

/// How much of a file is searched for the marks of a token grid. The largest board is shorter.
const SNIFF_BYTES: usize = 1 << 20;

/// Spreadsheets may put quotes round a cell.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

fn cells<'a>(row: &MapRow<'a>) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
    pieces(row.text, is_separator)
}

fn word_of(cell: &str) -> Option<&str> {
    cell.strip_prefix("T_").or_else(|| cell.strip_prefix("t_"))
}

fn is_blank(cell: &str) -> bool {
    Word::parse(&cell.to_ascii_uppercase()) == Some(Word::Noun(Noun::BLANK))
}

fn is_number(cell: &str) -> bool {
    cell.strip_prefix('-').unwrap_or(cell).bytes().all(|byte| byte.is_ascii_digit()) && cell != "-"
}

pub(super) fn read(text: &str) -> Option<Result<Words>> {
    let head = &text[..text.floor_char_boundary(SNIFF_BYTES)];
    let tokens = || pieces(head, is_separator).map(|(_, cell)| cell);
    let has_counts = tokens().next().is_some_and(is_number);
    tokens().find(|cell| word_of(cell).is_some() || (has_counts && cell.eq_ignore_ascii_case("blank")))?;
    Some(MapText::of_file(text).and_then(|MapText { rows }| {
        let problems = Problems::default();
        // Spreadsheets may name the separator on a line of its own.
        let level = read_rows(&rows[usize::from(rows[0].text.starts_with("sep="))..], &problems);
        problems.finish(level)
    }))
}

fn read_rows(lines: &[MapRow], problems: &Problems) -> Option<Words> {
    let (head, rows) = lines.split_at(lines.iter().position(|row| !cells(row).all(|(_, cell)| is_number(cell)))?);
    // A spreadsheet saves rows that were once used as lines of separators.
    let rows = &rows[..=rows.iter().rposition(|row| cells(row).next().is_some())?];
    let counts: Vec<_> =
        head.iter().flat_map(|row| cells(row).map(|(index, cell)| (row.origin(index), cell))).take(3).collect();
    let origin = rows[0].origin(0);
    let widest = rows.iter().map(|row| cells(row).count()).max();
    for row in rows {
        // An empty cell would shift the rest of its row. In a row that is whole, tabs may just line the columns up.
        let separators: &[char] = if Some(cells(row).count()) == widest { &[',', ';'] } else { &[',', ';', '\t'] };
        if let Some(index) = empty_cell(row.text, separators) {
            problems.add(row.origin(index), "this cell is empty; write BLANK in it");
            return None;
        }
    }
    let shape =
        |row: &MapRow| RowShape::new(cells(row).map(|(index, _)| row.origin(index)), row.origin(row.text.len()));
    let size = rectangle(rows.iter().map(shape), origin, problems)?;
    match counts[..] {
        [] => {}
        [height, width] => {
            for ((origin, count), found, what) in [(height, size.height, "row"), (width, size.width, "column")] {
                if count.parse() != Ok(found) {
                    let found = plural(found as usize, what);
                    problems.add(origin, format!("the count of {what}s is {count:.20}, but the grid has {found}"));
                }
            }
        }
        [.., (origin, _)] => problems.add(origin, "expected two counts, of the rows and then of the columns, or none"),
    }
    let things = (0..).zip(rows).flat_map(|(y, row)| {
        let filled = (0..).zip(cells(row)).filter(|(_, (_, cell))| !is_blank(cell));
        filled.map(move |(x, (index, cell))| {
            (Pos::new(x, y), word_of(cell).map_or_else(|| Token::object(cell), Token::word), row.origin(index))
        })
    });
    // The game that token grids come from has no NOUN IS NOUN.
    Words::checked(size, Order::WinFirst, things, origin, problems).map(|level| Words { transforms: false, ..level })
}

/// Where the first empty cell of a row is, if a filled one comes after it.
fn empty_cell(row: &str, separators: &[char]) -> Option<usize> {
    let filled = row.trim_end_matches(is_separator);
    let empty =
        filled.split(separators).find(|field| field.chars().all(is_separator)).filter(|_| !filled.is_empty())?;
    Some(offset(empty, row))
}
