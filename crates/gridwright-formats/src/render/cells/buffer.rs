//! A rectangle of characters, and the only way to put text on it.

use gridwright_core::error::printable;
use gridwright_core::game::{Rgb, Sprite};
use unicode_width::UnicodeWidthChar;

use crate::render::{brightness, dim, mix};

/// The colour behind everything.
pub const BACKDROP: Rgb = Rgb(18, 19, 26);
/// The lowest brightness, of 255, at which a thin glyph stands out from the ground.
const MIN_BRIGHTNESS: u32 = 125;

/// A rectangle on the plane of characters, whose origin is the corner of the scene's cell `[0, 0]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub columns: i32,
    pub rows: i32,
}

impl Area {
    /// The smallest rectangle that holds both.
    pub(super) fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let right = (self.left + self.columns).max(other.left + other.columns);
        let bottom = (self.top + self.rows).max(other.top + other.rows);
        Self { left, top, columns: right - left, rows: bottom - top }
    }
}

/// One character cell of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Never a control character. `None` is the second half of a wide character.
    pub symbol: Option<char>,
    /// The colour of the character.
    pub foreground: Rgb,
    /// The colour behind it.
    pub background: Rgb,
    /// Whether it is a thing, and not ground.
    pub bold: bool,
    /// Whether the two colours are swapped, which shows even with no colour.
    pub inverse: bool,
}

impl Cell {
    pub(super) const fn new(foreground: Rgb, background: Rgb) -> Self {
        Self { symbol: Some(' '), foreground, background, bold: false, inverse: false }
    }

    /// How a sprite's characters look on this background.
    pub fn of(sprite: &Sprite, background: Rgb) -> Self {
        let brightness = brightness(sprite.colour);
        let lift = MIN_BRIGHTNESS.saturating_sub(brightness) * 255 / (255 - brightness).max(1);
        let foreground = mix(sprite.colour, Rgb(255, 255, 255), lift as u8);
        Self {
            bold: true,
            inverse: sprite.solid,
            ..Self::new(foreground, if sprite.solid { BACKDROP } else { background })
        }
    }
}

/// The characters of one window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffer {
    window: Area,
    cells: Vec<Cell>,
}

impl Buffer {
    pub(super) fn new(window: Area) -> Self {
        let area = window.columns.max(0) as usize * window.rows.max(0) as usize;
        Self { window, cells: vec![Cell::new(BACKDROP, BACKDROP); area] }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.window.columns.max(1) as usize)
    }

    /// The characters alone, with no spaces at the ends of lines.
    pub fn text(&self) -> String {
        let line = |row: &[Cell]| row.iter().filter_map(|cell| cell.symbol).collect::<String>().trim_end().to_owned();
        self.rows().map(|row| line(row) + "\n").collect()
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let Area { left, top, columns, rows } = self.window;
        let (x, y) = (column - left, row - top);
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then(|| y as usize * columns as usize + x as usize)
    }

    pub(super) fn symbol(&self, column: i32, row: i32) -> Option<char> {
        self.cells[self.index(column, row)?].symbol
    }

    /// Puts a character of one column, which must be the renderer's own.
    pub(super) fn put(&mut self, column: i32, row: i32, symbol: char, style: Cell) {
        let Some(index) = self.index(column, row) else { return };
        // Half of a wide character cannot stay behind.
        if self.cells[index].symbol.is_none() {
            self.cells[index - 1].symbol = Some(' ');
        }
        if let Some(next) = self.cells.get_mut(index + 1) {
            next.symbol.get_or_insert(' ');
        }
        self.cells[index] = Cell { symbol: Some(symbol), ..style };
    }

    pub(super) fn fill(&mut self, area: Area, symbol: char, style: Cell) {
        for row in area.top..area.top + area.rows {
            (area.left..area.left + area.columns).for_each(|column| self.put(column, row, symbol, style));
        }
    }

    pub(super) fn dim(&mut self, area: Area) {
        for row in area.top..area.top + area.rows {
            for column in area.left..area.left + area.columns {
                let Some(cell) = self.index(column, row).map(|index| &mut self.cells[index]) else { continue };
                (cell.foreground, cell.background, cell.bold) = (dim(cell.foreground), dim(cell.background), false);
            }
        }
    }

    /// Writes as much of any text as fits in `room` columns, and gives the columns used.
    pub(super) fn write(&mut self, column: i32, row: i32, text: &str, room: i32, style: Cell) -> i32 {
        let mut used = 0;
        for symbol in clip(text, room).chars() {
            let (at, width) = (column + used, symbol.width().unwrap_or(1) as i32);
            (at..at + width).for_each(|column| self.put(column, row, ' ', style));
            if let (Some(first), Some(last)) = (self.index(at, row), self.index(at + width - 1, row)) {
                self.cells[first..=last].iter_mut().for_each(|cell| cell.symbol = None);
                self.cells[first].symbol = Some(symbol);
            }
            used += width;
        }
        used
    }

    pub(super) fn write_centred(&mut self, column: i32, row: i32, text: &str, room: i32, style: Cell) {
        self.write(column + (room - width(text)).max(0) / 2, row, text, room, style);
    }
}

/// The start of the text that fits in `room` columns, made harmless and with no characters that take no room.
pub(super) fn clip(text: &str, room: i32) -> String {
    let mut used = 0;
    let text = printable(text);
    let visible = text.chars().filter(|symbol| symbol.width() != Some(0));
    visible
        .take_while(|symbol| {
            used += symbol.width().unwrap_or(1) as i32;
            used <= room
        })
        .collect()
}

/// The columns that [`Buffer::write`] needs for the text.
pub(super) fn width(text: &str) -> i32 {
    printable(text).chars().map(|symbol| symbol.width().unwrap_or(1) as i32).sum()
}
