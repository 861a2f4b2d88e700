//! The maps of the MovingAI pathfinding benchmarks: a header, then a character a cell.

use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::{Error, Result};

use super::check_readable;

pub(crate) fn is_moving_ai(text: &str) -> bool {
    let mut words = text.split_whitespace();
    ["type", "octile"].iter().all(|expected| words.next().is_some_and(|word| word.eq_ignore_ascii_case(expected)))
}

/// Ground and swamp are floor. Water is wall, since it cannot be entered from land.
pub(super) fn read(text: &str) -> Result<BitGrid> {
    let origin = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).skip(1);
    let (mut width, mut height) = (None, None);
    for line in lines.by_ref().take_while(|line| !line.eq_ignore_ascii_case("map")) {
        let (key, number) = line.split_once(char::is_whitespace).unwrap_or_default();
        match (&*key.to_ascii_lowercase(), number.trim().parse().ok()) {
            ("width", side @ Some(_)) => width = side,
            ("height", side @ Some(_)) => height = side,
            _ => return Err(Error::input_at(origin(line), "expected `height N`, `width N` or `map`")),
        }
    }
    let (width, height) =
        width.zip(height).ok_or_else(|| Error::input_at(0, "the header needs `height` and `width`"))?;
    let (mut walls, rows) = (BitGrid::new(check_readable(Size::new(width, height))?), lines.clone().count());
    if rows != height as usize {
        return Err(Error::input_at(
            text.trim_end().len(),
            format!("the map has {rows} rows, and `height` is {height}"),
        ));
    }
    for (y, line) in (0..).zip(lines) {
        for (x, (index, sign)) in (0..).zip(line.char_indices()) {
            if !".GS@OTW".contains(sign) {
                return Err(Error::input_at(origin(line) + index, format!("expected one of `.GS@OTW`, not `{sign}`")));
            }
            walls.set(Pos::new(x, y), !matches!(sign, '.' | 'G' | 'S'));
        }
        if line.len() != width as usize {
            return Err(Error::input_at(
                origin(line),
                format!("this row has {} cells, and `width` is {width}", line.len()),
            ));
        }
    }
    Ok(walls)
}
