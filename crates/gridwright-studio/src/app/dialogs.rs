//! The questions and messages that stand in front of the window.

use eframe::egui::{Button, Context, Id, Label, Modal, ScrollArea, Ui, vec2};
use gridwright::Error;
use gridwright::formats::LevelEntry;
use gridwright_core::error::{plural, printable};

use super::Studio;
use crate::files::{Choice, Chooser, Offer, Source, name_of};
use crate::ui::{self, theme};

pub(super) enum Dialog {
    Chooser(Box<Chooser>),
    /// Whether to save before the waiting parting.
    Unsaved,
    /// Which level of a file to open.
    Several(Source, Vec<LevelEntry>),
    /// A heading, the cause, and other ways to open the file.
    Fault(&'static str, Error, Vec<Offer>),
}

enum Answer {
    Dismissed,
    Picked(usize),
}

/// Shows `body`, which may pick an answer itself, over a row of buttons: `choices`, the main one first, and `way_out`.
fn ask(
    window: &Context,
    (heading, width): (&str, f32),
    choices: &[&str],
    way_out: &str,
    body: impl FnOnce(&mut Ui) -> Option<usize>,
) -> Option<Answer> {
    let shown = Modal::new(Id::unique(heading)).frame(theme::dialog()).show(window, |ui| {
        ui.set_width(width);
        ui.heading(heading);
        let mut answer = body(ui).map(Answer::Picked);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            ui::from_right(ui, |ui| {
                for (index, choice) in choices.iter().enumerate() {
                    if ui.add(if index == 0 { ui::primary(choice) } else { Button::new(*choice) }).clicked() {
                        answer = Some(Answer::Picked(index));
                    }
                }
                if ui.button(way_out).clicked() {
                    answer = Some(Answer::Dismissed);
                }
            });
        });
        answer
    });
    let is_dismissed = shown.should_close();
    shown.inner.or(is_dismissed.then_some(Answer::Dismissed))
}

impl Studio {
    pub(super) fn show_dialog(&mut self, window: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let answer = match &mut dialog {
            Dialog::Chooser(chooser) => match chooser.show(window) {
                Some(Choice::File(path, scale)) => return self.use_file(chooser.purpose, path, scale),
                Some(Choice::Cancelled) => Some(Answer::Dismissed),
                None => None,
            },
            Dialog::Unsaved => {
                ask(window, ("Save your changes?", 420.0), &["Save changes", "Discard them"], "Cancel", |ui| {
                    ui.add(Label::new(format!("{} has changes that would be lost.", self.desk.title())).wrap());
                    None
                })
            }
            Dialog::Several(source, entries) => ask(window, ("Pick a level", 460.0), &[], "Cancel", |ui| {
                ui.weak(format!("{} holds {}.", name_of(&source.path), plural(entries.len(), "level")));
                list_levels(ui, entries)
            }),
            Dialog::Fault(heading, error, offers) => {
                let labels: Vec<_> = offers.iter().map(|offer| offer.label.as_str()).collect();
                ask(window, (heading, 680.0), &labels, "Close", |ui| {
                    ScrollArea::vertical().max_height(340.0).show(ui, |ui| ui::fault(ui, &error.to_string()));
                    None
                })
            }
        };
        match (answer, dialog) {
            (None, dialog) => self.dialog = Some(dialog),
            (Some(Answer::Dismissed), _) | (_, Dialog::Chooser(_)) => self.parting = None,
            (Some(Answer::Picked(0)), Dialog::Unsaved) => self.save(window),
            (_, Dialog::Unsaved) => self.parting.take().into_iter().for_each(|parting| self.part(window, parting)),
            (Some(Answer::Picked(index)), Dialog::Several(source, mut entries)) => {
                self.take(window, source.with_entry(entries.swap_remove(index)));
            }
            (Some(Answer::Picked(index)), Dialog::Fault(_, _, mut offers)) => {
                self.take(window, offers.swap_remove(index).opened)
            }
        }
    }
}

fn list_levels(ui: &mut Ui, entries: &[LevelEntry]) -> Option<usize> {
    let mut picked = None;
    let area = ScrollArea::vertical().max_height(360.0).min_scrolled_height(360.0).auto_shrink([false, true]);
    area.show_rows(ui, 24.0, entries.len(), |ui, rows| {
        for index in rows {
            let LevelEntry { id, level, .. } = &entries[index];
            let name = level.as_ref().map_or("(cannot be read)", |level| level.name().unwrap_or_default());
            let label = printable(format!("{}  {name}", id.as_deref().unwrap_or_default()).trim());
            let author = printable(level.as_ref().ok().and_then(|level| level.author()).unwrap_or_default());
            let button =
                Button::new(&label).shortcut_text(author).truncate().min_size(vec2(ui.available_width(), 24.0));
            if ui.add(button).accessible_name(label).clicked() {
                picked = Some(index);
            }
        }
    });
    picked
}
