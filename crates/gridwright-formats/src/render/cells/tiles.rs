//! Ground of walls and floor, and what stands on it.

use gridwright_core::game::{Look, Piece, Rgb};
use gridwright_core::grid::{BitGrid, Direction};

use super::buffer::{Area, Buffer, Cell, clip, width};
use super::{View, arrow};
use crate::render::{RING, mix};

/// The colours of one kind of ground.
struct Ground {
    /// The two squares of a faint chequer.
    floor: [Rgb; 2],
    dot: Rgb,
    wall: Rgb,
    /// Wall that no floor touches.
    bedrock: Rgb,
}

impl Ground {
    fn of(look: Look) -> Self {
        let (floor, dot, wall, bedrock) = match look {
            Look::Field => ([Rgb(27, 43, 35), Rgb(31, 48, 39)], Rgb(74, 104, 84), Rgb(134, 130, 122), Rgb(92, 90, 86)),
            Look::Board => ([Rgb(28, 30, 42), Rgb(33, 35, 49)], Rgb(72, 76, 100), Rgb(104, 108, 134), Rgb(66, 68, 88)),
            _ => ([Rgb(33, 31, 38), Rgb(37, 35, 42)], Rgb(84, 80, 94), Rgb(104, 100, 124), Rgb(82, 79, 100)),
        };
        Self { floor, dot, wall, bedrock }
    }
}

pub(super) fn draw(view: &View, walls: &BitGrid, buffer: &mut Buffer) {
    let ground = Ground::of(view.scene.look);
    for at in view.cells().filter(|&at| view.scene.shows(at)) {
        let (area, stack) = (view.zoom.area_of(at), view.stack(at));
        if walls.is_wall(at) && stack.is_empty() {
            let is_deep = Direction::ALL.iter().all(|&way| walls.is_wall(at.step(way)));
            let colour = if is_deep { ground.bedrock } else { ground.wall };
            buffer.fill(area, '█', Cell::new(colour, colour));
            continue;
        }
        let mut background = ground.floor[((at.x ^ at.y) & 1) as usize];
        let departure = view.departures(at).last();
        if departure.is_some() || view.is_end_of_trap(at) {
            background = mix(background, view.route_colour(), 56);
        }
        buffer.fill(area, ' ', Cell::new(ground.dot, background));
        let (column, row) = (area.left + (area.columns - 1) / 2, area.top + (area.rows - 1) / 2);
        let on_route = Cell { bold: true, ..Cell::new(view.route_colour(), background) };
        match (stack, departure) {
            ([], Some(&way)) => buffer.put(column, row, arrow(way), on_route),
            ([], None) if view.scene.dims(at) => {}
            ([], None) if view.is_visited(at) => buffer.put(column, row, '•', Cell::new(ground.wall, background)),
            ([], None) if area.columns > 1 => buffer.put(column, row, '·', Cell::new(ground.dot, background)),
            ([], None) => {}
            ([under @ .., top], _) => {
                if view.scene.focus == Some(at) {
                    background = mix(background, top.sprite.colour, 66);
                }
                if area.rows == 1 {
                    draw_small_stack(top, under, area, background, buffer);
                } else {
                    draw_large_stack(top, under, area, background, view.scene.look == Look::Board, buffer);
                }
            }
        }
        if area.columns > 1 && view.scene.ringed.binary_search(&at).is_ok() {
            buffer.put(area.left + area.columns - 1, row, '◂', Cell { bold: true, ..Cell::new(RING, background) });
        }
        if view.is_end_of_trap(at) {
            let column = if stack.is_empty() { column } else { area.left + area.columns - 1 };
            buffer.put(column, row, '×', Cell { inverse: true, ..on_route });
        }
    }
    let is_dimmed = |&at: &_| view.scene.dims(at) && view.departures(at).is_empty();
    view.cells().filter(is_dimmed).for_each(|at| buffer.dim(view.zoom.area_of(at)));
}

/// One row: the top thing, and in the last column the thing under it.
fn draw_small_stack(top: &Piece, under: &[&Piece], area: Area, background: Rgb, buffer: &mut Buffer) {
    let (sprite, style) = (&top.sprite, Cell::of(&top.sprite, background));
    let caption = sprite.caption.as_ref().filter(|_| area.columns > 3 || sprite.abbreviation.is_none());
    let text = caption.or(sprite.abbreviation.as_ref()).filter(|_| area.columns > 2).unwrap_or(&sprite.glyph);
    buffer.fill(area, ' ', style);
    buffer.write(area.left, area.top, if area.columns == 1 { text.trim() } else { text }, area.columns, style);
    // An abbreviated word has no letter to spare.
    let is_full =
        Some(text) == sprite.abbreviation.as_ref() && text.chars().filter(|it| it.is_alphabetic()).count() > 2;
    if let Some(next) = under.last().filter(|_| area.columns > 1 && !is_full) {
        buffer.write(
            area.left + area.columns - 1,
            area.top,
            next.sprite.glyph.trim(),
            1,
            Cell::of(&next.sprite, background),
        );
    }
}

/// Several rows: the top thing, and in the last row its label and the things under it.
fn draw_large_stack(top: &Piece, under: &[&Piece], area: Area, background: Rgb, captions: bool, buffer: &mut Buffer) {
    let sprite = &top.sprite;
    let caption = sprite.caption.as_deref().filter(|_| captions);
    // A captioned tile leaves its last column free, so that words in a row do not run together.
    let body = Area { columns: area.columns - i32::from(caption.is_some()), ..area };
    let style = Cell::of(sprite, mix(background, sprite.colour, 36));
    buffer.fill(body, ' ', style);
    let (row, last_row) = (area.top + (area.rows - 1) / 2, area.top + area.rows - 1);
    // Only capitals still read as one word when they are broken over two rows, and not in the narrowest cells.
    let is_unreadable = |caption: &str| {
        width(caption.trim_end_matches(|symbol: char| !symbol.is_alphanumeric())) > body.columns
            && (body.columns < 4 || caption.contains(char::is_lowercase))
    };
    let caption = caption.map(|text| sprite.abbreviation.as_deref().filter(|_| is_unreadable(text)).unwrap_or(text));
    match caption {
        Some(caption) if width(caption) > body.columns => {
            let letters = clip(caption, 2 * body.columns);
            // A word that fits stays whole, and only the signs after it go down.
            let word = width(letters.trim_end_matches(|symbol: char| !symbol.is_alphanumeric()));
            let wanted = if word <= body.columns { word } else { (word + 1) / 2 };
            let first = clip(&letters, wanted.max(width(&letters) - body.columns));
            buffer.write_centred(body.left, row, &first, body.columns, style);
            buffer.write_centred(body.left, row + 1, &letters[first.len()..], body.columns, style);
        }
        Some(caption) => buffer.write_centred(body.left, row, caption, body.columns, style),
        None => buffer.write_centred(body.left, row, sprite.glyph.trim(), body.columns, style),
    }
    if let Some(label) = &top.label {
        buffer.write_centred(body.left, last_row, label, body.columns, Cell { bold: false, ..style });
    }
    let mut end = area.left + area.columns;
    for (index, piece) in under.iter().rev().enumerate() {
        let (style, room) = (Cell::of(&piece.sprite, background), end - area.left);
        if room == 1 && index + 1 < under.len() {
            return buffer.put(area.left, last_row, '+', style);
        }
        // What is under has its caption only when it has the row to itself.
        let is_alone = under.len() == 1 && caption.is_none_or(|caption| width(caption) <= body.columns);
        let caption = piece.sprite.caption.as_deref().filter(|text| captions && is_alone && width(text) < room);
        let text = caption.map_or_else(
            || clip(piece.sprite.glyph.trim(), if is_alone && top.label.is_none() { 2 } else { 1 }),
            |caption| format!("{caption} "),
        );
        end -= width(&text);
        buffer.write(end, last_row, &text, room, style);
    }
}
