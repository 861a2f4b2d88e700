//! One node of a link map: a dot, a short list in brackets, or a room with walls, as its size allows.

use gridwright_core::game::{Look, Piece, Rgb};
use gridwright_core::grid::{Direction, Pos};

use super::View;
use super::buffer::{Area, BACKDROP, Buffer, Cell, clip, width};
use crate::render::mix;

const RIM: Rgb = Rgb(140, 148, 180);
const VISITED_RIM: Rgb = Rgb(120, 200, 190);
const FOCUS_RIM: Rgb = Rgb(255, 220, 110);
const NAME: Rgb = Rgb(226, 228, 238);

pub(super) fn draw(view: &View, at: Pos, has_door: impl Fn(Direction) -> bool, buffer: &mut Buffer) {
    let (area, stack) = (view.zoom.area_of(at), view.stack(at));
    let (is_focus, is_room) = (view.scene.focus == Some(at), view.scene.look == Look::Rooms);
    // In fog every node on show has been visited, so a mark would say nothing.
    let is_visited = view.is_visited(at) && !view.scene.fogged;
    let rim =
        [(is_focus, FOCUS_RIM), (is_visited, VISITED_RIM)].iter().find(|(holds, _)| *holds).map_or(RIM, |it| it.1);
    let style = Cell::new(rim, if area.columns == 1 { BACKDROP } else { mix(BACKDROP, rim, 41) });
    let mut corner = (area.left + area.columns - 1, area.top + (area.rows - 1) / 2);
    if area.columns == 1 {
        buffer.put(area.left, area.top, if is_visited { '●' } else { '○' }, style);
        write_glyphs(stack, area, style.background, buffer);
    } else if is_room && area.rows > 2 {
        draw_walls(area, is_focus, has_door, style, buffer);
        draw_room(stack, area, style.background, buffer);
        corner.1 = area.top;
    } else {
        let brackets = if is_visited || is_room { ['[', ']'] } else { ['(', ')'] };
        draw_list(stack, area, !is_room && area.columns > 3, brackets, style, buffer);
    }
    if view.is_end_of_trap(at) {
        let style = Cell { bold: true, inverse: true, ..Cell::new(view.route_colour(), BACKDROP) };
        buffer.put(corner.0, corner.1, '×', style);
    }
}

/// The glyphs of as many pieces as fit, top first, in the middle of one row.
fn write_glyphs(pieces: &[&Piece], row: Area, background: Rgb, buffer: &mut Buffer) {
    let needed: i32 = pieces.iter().map(|piece| width(piece.sprite.glyph.trim())).sum();
    let mut used = (row.columns - needed).max(0) / 2;
    for sprite in pieces.iter().rev().map(|piece| &piece.sprite) {
        used += buffer.write(
            row.left + used,
            row.top,
            sprite.glyph.trim(),
            row.columns - used,
            Cell::of(sprite, background),
        );
    }
}

/// A line for each labelled piece, and one for the rest. A `+` for a bracket says that there is more than fits.
fn draw_list(stack: &[&Piece], area: Area, with_labels: bool, brackets: [char; 2], style: Cell, buffer: &mut Buffer) {
    let (labelled, bare): (Vec<&Piece>, Vec<&Piece>) = stack
        .iter()
        .partition(|piece| with_labels && piece.label.as_ref().is_some_and(|label| !label.trim().is_empty()));
    let entries = Vec::from_iter(
        labelled.iter().flat_map(|&piece| entry(piece, area).into_iter().map(move |text| (piece, text))),
    );
    let own_line = usize::from(entries.is_empty() || (!bare.is_empty() && entries.len() < area.rows as usize));
    let lines = (own_line + entries.len()).min(area.rows as usize) as i32;
    let top = area.top + (area.rows - 1) / 2 - (lines - 1) / 2;
    let inside = |line: i32| Area { left: area.left + 1, top: top + line, columns: area.columns - 2, rows: 1 };
    for line in 0..lines {
        buffer.put(area.left, top + line, brackets[0], style);
        buffer.fill(inside(line), ' ', style);
        buffer.put(area.left + area.columns - 1, top + line, brackets[1], style);
    }
    for (line, (piece, text)) in (own_line as i32..lines).zip(&entries) {
        let row = inside(line);
        buffer.write(row.left, row.top, text, row.columns, Cell::of(&piece.sprite, style.background));
    }
    // With no line of their own, the bare pieces stand on the bracket and the first glyph.
    let first = if own_line == 1 { inside(0) } else { Area { left: area.left, columns: 2, ..inside(0) } };
    write_glyphs(&bare, first, style.background, buffer);
    if own_line + entries.len() > lines as usize {
        buffer.put(area.left + area.columns - 1, top + lines - 1, '+', Cell { bold: true, ..style });
    }
}

/// A piece's glyph and label, on two lines if the node is narrow and has them.
fn entry(piece: &Piece, area: Area) -> Vec<String> {
    let (glyph, label) = (piece.sprite.glyph.trim(), piece.label.as_deref().unwrap_or_default());
    let lines = wrap(label, area.columns - 3 - width(glyph), area.rows.min(2) as usize);
    let heads = [glyph.to_owned(), " ".repeat(width(glyph) as usize)];
    heads.iter().zip(lines).map(|(head, line)| format!("{head} {line}")).collect()
}

fn draw_walls(area: Area, is_heavy: bool, has_door: impl Fn(Direction) -> bool, style: Cell, buffer: &mut Buffer) {
    let (corners, [across, down], doors) = match is_heavy {
        true => (['┏', '┓', '┗', '┛'], ['━', '┃'], ['┷', '┠', '┯', '┨']),
        false => (['╭', '╮', '╰', '╯'], ['─', '│'], ['┴', '├', '┬', '┤']),
    };
    let Area { left, top, columns, rows } = area;
    let (right, bottom, wall) = (left + columns - 1, top + rows - 1, Cell { background: BACKDROP, ..style });
    buffer.fill(area, across, wall);
    buffer.fill(Area { top: top + 1, rows: rows - 2, ..area }, down, wall);
    buffer.fill(Area { left: left + 1, top: top + 1, columns: columns - 2, rows: rows - 2 }, ' ', style);
    for ((column, row), corner) in [(left, top), (right, top), (left, bottom), (right, bottom)].into_iter().zip(corners)
    {
        buffer.put(column, row, corner, wall);
    }
    let (column, row) = (left + (columns - 1) / 2, top + (rows - 1) / 2);
    let places = [(column, top), (right, row), (column, bottom), (left, row)];
    for (index, (column, row)) in places.into_iter().enumerate() {
        if has_door(Direction::CARDINAL[index]) {
            buffer.put(column, row, doors[index], wall);
        }
    }
}

/// The name, and under it what is here; that moves on to the wall if the name needs the room.
fn draw_room(stack: &[&Piece], area: Area, background: Rgb, buffer: &mut Buffer) {
    let (left, columns, rows) = (area.left + 1, area.columns - 2, area.rows - 2);
    let name = stack.first().and_then(|piece| piece.label.as_deref()).unwrap_or_default();
    let lines = wrap(name, columns, 2);
    for (row, line) in (area.top + 1..).zip(&lines) {
        buffer.write_centred(left, row, line, columns, Cell::new(NAME, background));
    }
    if (lines.len() as i32) < rows {
        write_glyphs(stack, Area { left, top: area.top + rows, columns, rows: 1 }, background, buffer);
    } else {
        let beside_door = Area { left, top: area.top + rows + 1, columns: (area.columns - 1) / 2 - 1, rows: 1 };
        write_glyphs(stack, beside_door, BACKDROP, buffer);
    }
}

/// At most `max_lines` lines; `…` ends any that had to be cut.
fn wrap(text: &str, columns: i32, max_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_full = lines.len() == max_lines;
        match lines.last_mut() {
            Some(line) if is_full || width(line) + 1 + width(word) <= columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
        if is_full && lines.last().is_some_and(|line| width(line) > columns) {
            break;
        }
    }
    lines.into_iter().map(|line| if width(&line) > columns { clip(&line, columns - 1) + "…" } else { line }).collect()
}
