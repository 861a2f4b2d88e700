//! A drawn map as rows, without the blank lines, indentation and trailing spaces that people add.

use crate::error::{Error, Problems, Result, plural};
use crate::grid::Size;

/// No map of any kind has more.
const MAX_ROWS: usize = 1_000_000;

/// The rows of a map. Blank rows remain only between others.
pub struct MapText<'a> {
    /// The rows, from the top.
    pub rows: Vec<MapRow<'a>>,
}

/// One row of a map.
#[derive(Clone, Copy)]
pub struct MapRow<'a> {
    /// Its characters.
    pub text: &'a str,
    start: Option<usize>,
    /// False when escapes in the file hide where each character stood; `start` is then the whole map's.
    verbatim: bool,
}

impl MapRow<'_> {
    /// The origin of the character at byte `index` of this row.
    pub fn origin(&self, index: usize) -> Option<usize> {
        self.start.map(|start| if self.verbatim { start + index } else { start })
    }
}

impl<'a> MapText<'a> {
    /// A map that is a whole file.
    pub fn of_file(text: &'a str) -> Result<Self> {
        Self::new(text, Some(0), None)
    }

    pub(super) fn new(text: &'a str, verbatim_origin: Option<usize>, origin: Option<usize>) -> Result<Self> {
        if text.trim().split('\n').nth(MAX_ROWS).is_some() {
            return Err(Error::input(format!("the map has more than the limit of {MAX_ROWS} rows")));
        }
        let drawn = || text.split('\n').map(str::trim_end).filter(|line| !line.is_empty());
        let indents = drawn().map(|line| &line[..line.len() - line.trim_start().len()]);
        let indent = indents.reduce(common_prefix).unwrap_or_default().len();
        let first = text[..text.len() - text.trim_start().len()].rfind('\n').map_or(0, |newline| newline + 1);
        let body = text[first..].trim_end();
        let mut offset = first;
        let rows = body.split_terminator('\n').map(|line| {
            let start = verbatim_origin.map(|start| start + offset + indent.min(line.len())).or(origin);
            offset += line.len() + 1;
            MapRow {
                text: line.trim_end().get(indent..).unwrap_or_default(),
                start,
                verbatim: verbatim_origin.is_some(),
            }
        });
        Ok(Self { rows: rows.collect() })
    }

    /// Where the map starts, for a problem with the whole of it.
    pub fn origin(&self) -> Option<usize> {
        self.rows.first()?.origin(0)
    }

    /// The size of a map of one character a cell, if its rows have one length and it fits in `most`.
    pub fn rectangle(&self, most: Size, problems: &Problems) -> Option<Size> {
        let lengths: Vec<usize> = self.rows.iter().map(|row| row.text.chars().count()).collect();
        let width = usual(&lengths);
        let clamp = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let size = Size::new(clamp(width), clamp(lengths.len()));
        let mut even = true;
        for (row, &length) in self.rows.iter().zip(&lengths).filter(|(_, length)| **length != width) {
            let end = row.text.char_indices().nth(width).map_or(row.text.len(), |(index, _)| index);
            let message = match row.text.find(char::is_whitespace) {
                _ if length == 0 => "a blank line splits the map".to_owned(),
                Some(0) => "this row is indented differently from the others".to_owned(),
                _ => format!("this row has {}, but the map is {width} wide", plural(length, "cell")),
            };
            problems.add(row.origin(end), message);
            even = false;
        }
        if even && !size.fits(most) {
            problems.add(self.origin(), format!("the map is {size}; it must be from 1x1 to {most}"));
        }
        (even && size.fits(most)).then_some(size)
    }
}

/// The length that most rows have, if there is one, so that the odd row is blamed even when it is the first.
fn usual(lengths: &[usize]) -> usize {
    let mut sorted: Vec<usize> = lengths.iter().copied().filter(|&length| length > 0).collect();
    sorted.sort_unstable();
    let middle = sorted.get(sorted.len() / 2).copied().unwrap_or(0);
    let majority = sorted.iter().filter(|&&length| length == middle).count() * 2 > sorted.len();
    if majority { middle } else { lengths.first().copied().unwrap_or(0) }
}

fn common_prefix<'a>(a: &'a str, b: &str) -> &'a str {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
    &a[..shared]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_indentation_and_trailing_spaces_are_dropped() {
        let text = "\n  \n    ab  \n\n      c\n  \n";
        let map = MapText::of_file(text).unwrap();
        assert_eq!(map.rows.iter().map(|row| row.text).collect::<Vec<_>>(), ["ab", "", "  c"]);
        assert_eq!(map.rows[2].origin(2), text.find('c'));
        assert!(MapText::of_file(" \n\t\n").unwrap().rows.is_empty());
    }

    #[test]
    fn the_odd_row_is_blamed_even_when_it_is_the_first() {
        let (text, problems) = ("##\n###\n###\n", Problems::default());
        let size = MapText::of_file(text).unwrap().rectangle(Size::new(9, 9), &problems);
        let error = problems.finish(size).unwrap_err().locate(text);
        assert_eq!(
            error.to_string(),
            "line 1, column 3: this row has 2 cells, but the map is 3 wide\n  |\n1 | ##\n  |   ^"
        );
    }
}
