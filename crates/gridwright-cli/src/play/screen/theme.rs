//! The colours and the few parts that every page is built from. All text reaches the screen through [`span`].

use gridwright::game::{Rgb, Sprite};
use gridwright_core::error::printable;
use gridwright_core::session::{Note, Tone};
use gridwright_formats::render::cells::{BACKDROP, Cell};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget};
use textwrap::{Options, WordSplitter};

const fn foreground(red: u8, green: u8, blue: u8) -> Style {
    Style::new().fg(Color::Rgb(red, green, blue))
}

pub(super) const TEXT: Style = foreground(214, 216, 226);
pub(super) const PAGE: Style = TEXT.bg(colour(BACKDROP));
pub(super) const STRONG: Style = foreground(245, 246, 250).add_modifier(Modifier::BOLD);
pub(super) const FAINT: Style = foreground(134, 139, 162);
pub(super) const RULE: Style = foreground(72, 76, 98);
pub(super) const ACCENT: Style = foreground(255, 208, 96).add_modifier(Modifier::BOLD);
pub(super) const GOOD: Style = foreground(120, 226, 146).add_modifier(Modifier::BOLD);
pub(super) const BAD: Style = foreground(255, 128, 116);
pub(super) const ADVICE: Style = foreground(112, 208, 240);
pub(super) const HEADING: Style = foreground(196, 168, 255).add_modifier(Modifier::BOLD);
pub(super) const CHOSEN: Style = ACCENT.add_modifier(Modifier::REVERSED);
const BAR: Style = TEXT.bg(Color::Rgb(38, 41, 56));

pub(super) type Lines = Vec<Line<'static>>;

pub(super) const fn colour(Rgb(red, green, blue): Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

pub(super) fn style_of(cell: Cell) -> Style {
    let modifiers = [(cell.bold, Modifier::BOLD), (cell.inverse, Modifier::REVERSED)];
    let modifiers = modifiers.into_iter().filter_map(|(is_on, modifier)| is_on.then_some(modifier)).collect();
    Style::new().fg(colour(cell.foreground)).bg(colour(cell.background)).add_modifier(modifiers)
}

pub(super) fn span(text: impl AsRef<str>, style: Style) -> Span<'static> {
    Span::styled(printable(text.as_ref()), style)
}

pub(super) fn line(text: impl AsRef<str>, style: Style) -> Line<'static> {
    span(text, style).into()
}

pub(super) fn glyph(sprite: &Sprite) -> Span<'static> {
    span(sprite.glyph.trim(), style_of(Cell::of(sprite, BACKDROP)))
}

/// Keeps line breaks, and adds more at spaces, and inside a word only if it is longer than a line.
pub(super) fn wrap(text: &str, width: u16, style: Style) -> Lines {
    let options = Options::new(width.max(2).into()).word_splitter(WordSplitter::NoHyphenation);
    let text = Vec::from_iter(text.trim().lines().map(printable)).join("\n");
    textwrap::wrap(&text, options).into_iter().map(|text| line(text, style)).collect()
}

/// As [`wrap`], with `head` before the first line and the others indented to match.
pub(super) fn hang(head: Span<'static>, text: &str, width: u16, style: Style) -> Lines {
    let indent = head.width();
    let mut lines = wrap(text, width.saturating_sub(indent as u16), style);
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, if index == 0 { head.clone() } else { Span::raw(" ".repeat(indent)) });
    }
    lines
}

pub(super) fn note_style(note: &Note) -> Style {
    match note.tone {
        Tone::Plain => TEXT,
        Tone::Milestone => ACCENT.remove_modifier(Modifier::BOLD),
        Tone::Refusal => BAD,
        Tone::Advice => ADVICE,
        Tone::Aside => FAINT,
        Tone::Echo => STRONG,
    }
}

/// Draws as many of the lines as fit, from the top.
pub(super) fn put(screen: &mut Buffer, area: Rect, lines: &[Line]) {
    lines.iter().zip(area.intersection(screen.area).rows()).for_each(|(line, row)| line.render(row, screen));
}

/// Draws the title bar and the bar of keys, and gives the area between them. The last two keys are never left out.
pub(super) fn frame(screen: &mut Buffer, breadcrumbs: &[&str], corner: &str, keys: &[(&str, &str)]) -> Rect {
    let area = screen.area;
    let (top, bottom) = (Rect { height: 1, ..area }, Rect { y: area.bottom() - 1, height: 1, ..area });
    screen.set_style(top, BAR);
    screen.set_style(bottom, BAR);
    let mut title = line(" Gridwright", ACCENT);
    for (index, breadcrumb) in breadcrumbs.iter().enumerate() {
        title
            .extend([span(" › ", FAINT), span(breadcrumb, if index + 1 == breadcrumbs.len() { STRONG } else { TEXT })]);
    }
    let corner = line(format!("{corner} "), TEXT).right_aligned();
    title.render(Rect { width: top.width.saturating_sub(corner.width() as u16 + 1), ..top }, screen);
    corner.render(top, screen);
    let mut keys = keys.to_vec();
    while keys.len() > 2 && key_line(&keys).width() >= usize::from(area.width) {
        keys.remove(keys.len() - 3);
    }
    key_line(&keys).render(Rect { x: area.x + 1, width: area.width - 1, ..bottom }, screen);
    area.inner(Margin::new(0, 1))
}

pub(super) fn key_line(keys: &[(&str, &str)]) -> Line<'static> {
    let spans = keys.iter().enumerate().flat_map(|(index, (key, meaning))| {
        let meaning = if meaning.is_empty() { String::new() } else { format!(" {meaning}") };
        [span(if index == 0 { "" } else { "  " }, TEXT), span(key, ACCENT), span(meaning, TEXT)]
    });
    spans.collect()
}

/// Where in its area a box goes.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Top,
    Middle,
    Bottom,
}

/// Draws centred lines in a box that is just large enough.
pub(super) fn banner(screen: &mut Buffer, area: Rect, place: Place, border: Style, lines: Lines) {
    let width = (lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4).min(area.width);
    let height = (lines.len() as u16 + 2).min(area.height);
    let above = match place {
        Place::Top => 0,
        Place::Middle => (area.height - height) / 2,
        Place::Bottom => area.height - height,
    };
    let area = Rect::new(area.x + (area.width - width) / 2, area.y + above, width, height);
    Clear.render(area, screen);
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(border).style(PAGE);
    Paragraph::new(lines).centered().block(block).render(area, screen);
}

/// Splits off a column on the right, with a rule before it and a margin each side. Gives the rest, and the column.
pub(super) fn side_column(screen: &mut Buffer, area: Rect, width: u16) -> (Rect, Rect) {
    let rest = Rect { width: area.width.saturating_sub(width + 3), ..area };
    put(screen, Rect { x: rest.right(), width: 1, ..area }, &vec![line("│", RULE); area.height.into()]);
    (rest, Rect { x: rest.right() + 2, width, ..area })
}

/// Draws lines over the foot of an area, in at least one row and at most half of it, and gives what is left above.
pub(super) fn foot(screen: &mut Buffer, area: Rect, lines: &[Line]) -> Rect {
    let height = (lines.len() as u16).clamp(1, (area.height / 2).max(1));
    let rest = Rect { height: area.height.saturating_sub(height), ..area };
    let rows = Rect { y: rest.bottom(), height, ..area };
    Clear.render(rows, screen);
    screen.set_style(rows, PAGE);
    put(screen, rows.inner(Margin::new(1, 0)), lines);
    rest
}

/// The first line to show of a list, so that the chosen one is in sight.
pub(super) fn scroll_to(chosen: usize, count: usize, rows: u16) -> usize {
    chosen.saturating_sub(usize::from(rows) / 2).min(count.saturating_sub(rows.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_counts_columns_and_breaks_only_words_that_cannot_fit() {
        let lines = wrap("a key\x1b 洞窟洞窟洞 of it", 6, TEXT);
        assert_eq!(Vec::from_iter(lines.iter().map(Line::to_string)), ["a key\u{fffd}", "洞窟洞", "窟洞", "of it"]);
    }
}
