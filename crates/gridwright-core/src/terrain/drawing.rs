//! A link map as text. Node `[x, y]` is at column 2x of row 2y, and the edges are drawn between:
//!
//! ```text
//! @-O-O
//! |\  |
//! O O-O
//! ```

use crate::error::Problems;
use crate::grid::{Direction, LinkMap, Pos, Size};
use crate::text::MapText;

/// A drawing that has been read.
pub struct Drawing {
    /// Cropped to its nodes.
    pub map: LinkMap,
    /// Each node drawn as `@`, in reading order, with its origin.
    pub homes: Vec<(Pos, Option<usize>)>,
}

/// A character that is not a space, with its column, row and origin.
type Mark = (char, i64, i64, Option<usize>);

/// Reads a drawing of at most `max` positions. It gives what it can beside its problems, and `None` only after one.
pub fn read_drawing(text: &MapText, max: Size, problems: &Problems) -> Option<Drawing> {
    let nodes = || marks(text).filter(|&(symbol, ..)| is_node(symbol));
    let Some((_, first, top, _)) = nodes().next() else {
        problems.add(text.origin(), "the map has no nodes; a node is drawn as `O`");
        return None;
    };
    let (left, right, bottom) =
        nodes().fold((first, first, top), |(left, right, _), (_, x, y, _)| (left.min(x), right.max(x), y));
    let side = |span: i64| u32::try_from(span / 2 + 1).unwrap_or(u32::MAX);
    let size = Size::new(side(right - left), side(bottom - top));
    if !size.fits(max) {
        problems.add(text.origin(), format!("the map is {size} nodes; it must be from 1x1 to {max}"));
        return None;
    }
    let (mut map, mut homes) = (LinkMap::new(size), Vec::new());
    let place =
        |x: i64, y: i64| (Pos::new(((x - left) >> 1) as i32, ((y - top) >> 1) as i32), (x - left) & 1, (y - top) & 1);
    for (symbol, x, y, origin) in nodes() {
        match place(x, y) {
            (at, 0, 0) => {
                map.add_node(at);
                homes.extend((symbol == '@').then_some((at, origin)));
            }
            (_, 0, _) => problems.add(origin, "this node is on a row of edges; nodes are on every second row"),
            _ => problems.add(origin, "this node is in a column of edges; nodes are in every second column"),
        }
    }
    for (symbol, x, y, origin) in marks(text).filter(|&(symbol, ..)| !is_node(symbol)) {
        let (at, across, down) = place(x, y);
        let falling = |map: &mut LinkMap| map.set_link(at, Direction::SouthEast, true);
        let rising = |map: &mut LinkMap| map.set_link(at.step(Direction::South), Direction::NorthEast, true);
        let joins = match symbol {
            '-' => (across, down) == (1, 0) && map.set_link(at, Direction::East, true),
            '|' => (across, down) == (0, 1) && map.set_link(at, Direction::South, true),
            '\\' => (across, down) == (1, 1) && falling(&mut map),
            '/' => (across, down) == (1, 1) && rising(&mut map),
            'X' | 'x' => (across, down) == (1, 1) && falling(&mut map) && rising(&mut map),
            '\t' => {
                problems.add(origin, "a tab hides which column comes next; use spaces in the map");
                continue;
            }
            _ => {
                let expected = "expected a node (`O`, `@`), an edge (`-`, `|`, `/`, `\\`, `X`) or a space";
                problems.add(origin, format!("unknown symbol `{symbol}` in the map; {expected}"));
                continue;
            }
        };
        if !joins && symbol.is_alphabetic() {
            problems.add(origin, format!("the edges `{symbol}` do not each join two nodes"));
        } else if !joins {
            problems.add(origin, format!("the edge `{symbol}` does not join two nodes"));
        }
    }
    Some(Drawing { map, homes })
}

fn is_node(symbol: char) -> bool {
    matches!(symbol, 'O' | 'o' | '@')
}

fn marks(text: &MapText) -> impl Iterator<Item = Mark> {
    text.rows.iter().zip(0..).flat_map(|(row, y)| {
        let drawn = row.text.char_indices().zip(0..).filter(|((_, symbol), _)| !matches!(symbol, ' ' | '\u{a0}'));
        drawn.map(move |((index, symbol), x)| (symbol, x, y, row.origin(index)))
    })
}

/// The drawing, cropped to its nodes, with `@` at `homes` and a newline after each row.
pub fn write_drawing(map: &LinkMap, homes: &[Pos]) -> String {
    drawing_lines(map, homes).collect()
}

/// The lines of [`write_drawing`], one at a time.
pub fn drawing_lines(map: &LinkMap, homes: &[Pos]) -> impl Iterator<Item = String> {
    let (corner, size) = map.bounds();
    (0..2 * size.height as i32 - 1).map(move |row| {
        let mut line = String::with_capacity(2 * size.width as usize);
        for at in (corner.x..corner.x + size.width as i32).map(|x| Pos::new(x, corner.y + row / 2)) {
            let edge = |way, symbol| if map.is_linked(at, way) { symbol } else { ' ' };
            if row % 2 == 0 {
                line.push(if !map.has_node(at) {
                    ' '
                } else if homes.contains(&at) {
                    '@'
                } else {
                    'O'
                });
                line.push(edge(Direction::East, '-'));
            } else {
                line.push(edge(Direction::South, '|'));
                let rises = map.is_linked(at.step(Direction::South), Direction::NorthEast);
                line.push(match (map.is_linked(at, Direction::SouthEast), rises) {
                    (true, true) => 'X',
                    (true, false) => '\\',
                    (false, true) => '/',
                    (false, false) => ' ',
                });
            }
        }
        line.truncate(line.trim_end().len());
        line + "\n"
    })
}
