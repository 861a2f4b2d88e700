//! The questions and messages that stand in front of the window.

use eframe::egui::{Button, Context, ScrollArea, Ui, vec2};
use gridwright::Error;
use gridwright::formats::LevelEntry;
use gridwright_core::error::{plural, printable};

use crate::files::{Alternative, Origin};
use crate::ui::{self, Answer, theme};

/// The first choice saves, and the second discards.
pub(super) fn unsaved(ctx: &Context, title: &str) -> Option<Answer> {
    ui::dialog(ctx, ("Save your changes?", 420.0), &["Save changes", "Discard them"], "Cancel", |ui| {
        ui::text(ui, format!("{title} has changes that would be lost."), 14.0, theme::TEXT);
        None
    })
}

pub(super) fn error(ctx: &Context, heading: &str, error: &Error, alternatives: &[Alternative]) -> Option<Answer> {
    let labels: Vec<_> = alternatives.iter().map(|alternative| alternative.label.as_str()).collect();
    ui::dialog(ctx, (heading, 680.0), &labels, "Close", |ui| {
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| ui::error(ui, &error.to_string()));
        None
    })
}

pub(super) fn pick_level(ctx: &Context, origin: &Origin, entries: &[LevelEntry]) -> Option<Answer> {
    ui::dialog(ctx, ("Pick a level", 460.0), &[], "Cancel", |ui| {
        ui.weak(format!("{} holds {}.", ui::file_name(&origin.path), plural(entries.len(), "level")));
        let area = ScrollArea::vertical().max_height(360.0).min_scrolled_height(360.0).auto_shrink([false, true]);
        let rows = area.show_rows(ui, 24.0, entries.len(), |ui, rows| {
            rows.fold(None, |picked, index| level_button(ui, &entries[index]).then_some(index).or(picked))
        });
        rows.inner
    })
}

fn level_button(ui: &mut Ui, LevelEntry { id, level, .. }: &LevelEntry) -> bool {
    let name = level.as_ref().map_or("(not a playable level)", |level| level.name().unwrap_or_default());
    let label = printable(format!("{}  {name}", id.as_deref().unwrap_or_default()).trim());
    let author = printable(level.as_ref().ok().and_then(|level| level.author()).unwrap_or_default());
    let button = Button::new(&label).shortcut_text(author).truncate().min_size(vec2(ui.available_width(), 24.0));
    ui.add(button).accessible_name(label).clicked()
}
