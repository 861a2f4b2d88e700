//! The level's text, editable, with each problem marked at its line.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, FontId, Frame, Galley, Id, Margin, Painter, Pos2, Rect, ScrollArea, Shape, Stroke, TextBuffer,
    TextEdit, TextFormat, Ui, pos2, vec2,
};
use gridwright::Problem;

use crate::ui::{self, theme};

/// A longer text is laid out only on request, because every letter of it costs time in every frame.
const MAX_AUTO_SHOWN_BYTES: usize = 200_000;
const GUTTER: i8 = 40;

#[derive(Default)]
pub(super) struct TextPane {
    shows_long_text: bool,
    /// A line to scroll to, from 1.
    pub(super) wanted_line: Option<usize>,
}

impl TextPane {
    pub(super) fn id() -> Id {
        Id::unique("level text")
    }

    /// Returns the new text if it was edited.
    pub(super) fn show(&mut self, ui: &mut Ui, text: &str, is_editable: bool, problems: &[Problem]) -> Option<String> {
        if text.len() > MAX_AUTO_SHOWN_BYTES && !self.shows_long_text {
            ui::note(ui, format!("The text is {} KiB long, and showing it will slow the window.", text.len() >> 10));
            self.shows_long_text = ui.button("Show the text").clicked();
            return None;
        }
        let mut typed = text.to_owned();
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let marks = ui.painter().add(Shape::Noop);
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| ui.painter().layout_job(coloured(text.as_str()));
            let field = TextEdit::multiline(&mut typed).id(Self::id()).code_editor().layouter(&mut layouter);
            let field = field.frame(Frame::NONE.inner_margin(Margin { left: GUTTER, ..Margin::same(6) }));
            let field = field.desired_width(f32::INFINITY).min_size(ui.available_size()).interactive(is_editable);
            let output = field.show(ui);
            output.response.response.clone().accessible_name("Level text");
            let lines = Lines { galley: &output.galley, corner: output.galley_pos, clip: ui.clip_rect() };
            ui.painter().set(marks, lines.marks(problems));
            lines.number(ui.painter(), problems);
            if let Some(rect) = self.wanted_line.take().and_then(|line| lines.rect(line)) {
                ui.scroll_to_rect(rect, Some(Align::Center));
            }
        });
        (typed != text).then_some(typed)
    }
}

/// The text as it lies on the screen. It never wraps, so a row is a line.
struct Lines<'a> {
    galley: &'a Galley,
    corner: Pos2,
    clip: Rect,
}

impl Lines<'_> {
    fn rect(&self, line: usize) -> Option<Rect> {
        let row = self.galley.rows.get(line.checked_sub(1)?)?.rect().translate(self.corner.to_vec2());
        Some(Rect::from_x_y_ranges(self.clip.x_range(), row.y_range()))
    }

    fn marks(&self, problems: &[Problem]) -> Shape {
        let marks = problems.iter().filter_map(|problem| {
            let (line, column) = problem.line().zip(problem.column())?;
            let (rect, row) = (self.rect(line)?, &self.galley.rows[line - 1]);
            let x = self.corner.x + row.glyphs.get(column - 1).map_or(row.size.x, |glyph| glyph.pos.x);
            let caret = Shape::hline(x..=x + 8.0, rect.bottom() - 1.0, Stroke::new(2.0, theme::BAD));
            Some([Shape::rect_filled(rect, 0, theme::BAR.lerp_to_gamma(theme::BAD, 0.22)), caret])
        });
        Shape::Vec(marks.flatten().collect())
    }

    fn number(&self, painter: &Painter, problems: &[Problem]) {
        for line in 1..=self.galley.rows.len() {
            let Some(rect) = self.rect(line).filter(|rect| rect.intersects(self.clip)) else { continue };
            let is_wrong = problems.iter().any(|problem| problem.line() == Some(line));
            let colour = if is_wrong { theme::BAD } else { theme::FAINT.gamma_multiply(0.55) };
            let at = pos2(self.corner.x, rect.center().y) - vec2(10.0, 0.0);
            painter.text(at, Align2::RIGHT_CENTER, line, FontId::monospace(11.0), colour);
        }
    }
}

/// Keys, headings and comments in colours of their own. It goes by lines, and leaves real reading to the library.
fn coloured(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |part: &str, colour| job.append(part, 0.0, TextFormat::simple(FontId::monospace(12.0), colour));
    let mut is_in_drawing = false;
    for line in text.split_inclusive('\n') {
        match (line.trim_start().chars().next(), line.find('=')) {
            _ if is_in_drawing => add(line, theme::TEXT),
            (Some('#'), _) => add(line, theme::FAINT),
            (Some('['), None) if !line.starts_with(' ') => add(line, theme::ACCENT),
            (Some('a'..='z' | 'A'..='Z'), Some(equals)) => {
                add(&line[..equals], theme::INFO);
                add(&line[equals..], theme::TEXT);
            }
            _ => add(line, theme::TEXT),
        }
        is_in_drawing ^= (line.matches("'''").count() + line.matches("\"\"\"").count()) % 2 == 1;
    }
    if text.is_empty() {
        add("", theme::TEXT);
    }
    job
}
