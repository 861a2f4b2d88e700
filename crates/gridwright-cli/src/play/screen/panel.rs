//! The column beside the map: what the game has to show, what can be done here, and what has happened.

use gridwright::game::{Scene, StatusLine};
use gridwright_core::session::{Log, Note};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::theme::{self, FAINT, Lines, RULE, STRONG, glyph, hang, line, span};
use crate::play::visible::{kinds_of_piece, status_lists};

/// The rows that the log keeps, with its heading, however much else there is.
const MIN_LOG_ROWS: usize = 5;
/// The height of the strip that stands in for the panel under a wide map.
pub(super) const STRIP_ROWS: u16 = 3;

/// The last `max_lines` lines of a log or fewer, as `lines_of` sets each note.
pub(super) fn tail(log: &Log, max_lines: usize, lines_of: impl Fn(usize, &Note) -> Lines) -> Lines {
    let latest_first = log.iter().rev().flat_map(|(moves, note)| lines_of(*moves, note).into_iter().rev());
    let mut lines: Lines = latest_first.take(max_lines).collect();
    lines.reverse();
    lines
}

/// The width of the panel on a screen of this width.
pub(super) fn width(screen: u16) -> u16 {
    (screen * 3 / 10).clamp(14, 40)
}

pub(super) fn heading(text: &str, width: u16) -> Line<'static> {
    let rule = "─".repeat(usize::from(width).saturating_sub(text.len() + 1));
    Line::from(vec![span(format!("{text} "), FAINT), span(rule, RULE)])
}

fn style(value: &StatusLine) -> Style {
    value.colour.map_or(STRONG, |colour| Style::new().fg(theme::colour(colour)))
}

/// Draws the status alone, several values to a line.
pub(super) fn draw_strip(screen: &mut Buffer, area: Rect, scene: &Scene) {
    let mut lines: Lines = Vec::new();
    for value in status_lists(scene).flatten() {
        let entry = span(&value.value, style(value));
        match lines.last_mut().filter(|last| last.width() + 3 + entry.width() < area.width.into()) {
            Some(last) => last.extend([span(" · ", FAINT), entry]),
            None => lines.push(Line::from(entry).centered()),
        }
    }
    shorten(&mut lines, area.height.into());
    theme::put(screen, area, &lines);
}

/// A label and its values on one line if they fit, and else one under another.
pub(super) fn status(scene: &Scene, width: u16) -> Lines {
    let mut lines = Vec::new();
    for list in status_lists(scene) {
        let mut joined = line(format!("{} ", list[0].label), FAINT);
        for (index, value) in list.iter().enumerate() {
            joined.extend([span(if index == 0 { " " } else { ", " }, FAINT), span(&value.value, style(value))]);
        }
        if joined.width() <= width.into() {
            lines.push(joined);
        } else {
            lines.push(line(list[0].label, FAINT));
            lines.extend(list.iter().flat_map(|value| hang(span(" ", FAINT), &value.value, width, style(value))));
        }
    }
    lines
}

/// What each glyph stands for, several to a line. Things that the map spells out need no entry.
fn legend(scene: &Scene, width: u16) -> Lines {
    let mut lines: Lines = Vec::new();
    let mut pieces = kinds_of_piece(scene);
    pieces.retain(|piece| piece.sprite.caption.is_none());
    for namesakes in pieces.chunk_by(|one, next| one.sprite.name == next.sprite.name) {
        let mut entry = Line::from_iter(namesakes.iter().map(|piece| glyph(&piece.sprite)));
        entry.push_span(span(format!(" {}", namesakes[0].sprite.name), FAINT));
        match lines.last_mut().filter(|last| last.width() + 2 + entry.width() <= width.into()) {
            Some(last) => last.extend([span("  ", FAINT)].into_iter().chain(entry.spans)),
            None => lines.push(entry),
        }
    }
    lines
}

/// Cuts lines down to `max_lines`, ending with one that says where the rest are.
pub(super) fn shorten(lines: &mut Lines, max_lines: usize) {
    if lines.len() > max_lines {
        lines.truncate(max_lines.saturating_sub(1));
        lines.push(line("… ? shows all", FAINT));
    }
}

/// Draws the status, then `actions`, then the legend if it fits, and the log in what is left.
pub(super) fn draw(screen: &mut Buffer, area: Rect, scene: &Scene, actions: Lines, log: &Log) {
    let rows = usize::from(area.height);
    let mut lines = status(scene, area.width);
    shorten(&mut lines, rows.saturating_sub(MIN_LOG_ROWS + actions.len() + 2).max(2));
    let add = |lines: &mut Lines, title: &str, section: &[Line<'static>]| {
        lines.extend((!lines.is_empty()).then(Line::default));
        lines.push(heading(title, area.width));
        lines.extend_from_slice(section);
    };
    if !actions.is_empty() {
        add(&mut lines, "Here you can", &actions);
    }
    let legend = legend(scene, area.width);
    if !legend.is_empty() && lines.len() + legend.len() + 3 + MIN_LOG_ROWS <= rows {
        add(&mut lines, "Legend", &legend);
    }
    add(&mut lines, "Log", &[]);
    let entry =
        |moves, note: &Note| hang(span(format!("{moves:>2} "), FAINT), &note.text, area.width, theme::note_style(note));
    lines.extend(tail(log, rows.saturating_sub(lines.len()), entry));
    theme::put(screen, area, &lines);
}
