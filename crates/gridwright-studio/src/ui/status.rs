//! The bar along the bottom of the window, which every tab writes to.

use std::time::Duration;

use eframe::egui::{Button, Label, Panel, RichText, Sides, Ui, vec2};

use super::theme;

const NOTICE_SECONDS: f64 = 8.0;

#[derive(Default)]
pub(crate) struct StatusBar {
    /// A passing message, and when it was first shown.
    notice: Option<(String, Option<f64>)>,
    /// What the pointer and the keys do in this tab.
    pub(crate) help: &'static str,
    /// What is under the pointer.
    pub(crate) readout: String,
}

impl StatusBar {
    pub(crate) fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), None));
    }

    /// A button that copies `command`, and says so in this bar.
    pub(crate) fn copy_button(&mut self, ui: &mut Ui, command: Option<String>) {
        let response = ui.add_enabled(command.is_some(), Button::new("Copy command"));
        if let Some(command) = command
            && response.on_hover_text(&command).clicked()
        {
            self.notify(format!("Copied: {command}"));
            ui.ctx().copy_text(command);
        }
    }

    /// `show_progress` returns whether it has drawn something in place of the notice and the help.
    pub(crate) fn show(&mut self, ui: &mut Ui, show_progress: impl FnOnce(&mut Ui) -> bool) {
        let now = ui.input(|input| input.time);
        self.notice.take_if(|(_, shown)| now - *shown.get_or_insert(now) > NOTICE_SECONDS);
        let left = |ui: &mut Ui| match &self.notice {
            _ if show_progress(ui) => {}
            Some((notice, _)) => {
                ui.add(Label::new(RichText::new(notice).size(13.0).color(theme::ACCENT)).truncate());
                ui.ctx().request_repaint_after(Duration::from_secs(2));
            }
            None => drop(ui.add(Label::new(RichText::new(self.help).size(12.5).weak()).truncate())),
        };
        Panel::bottom("status").frame(theme::bar().inner_margin(vec2(14.0, 2.0))).show(ui, |ui| {
            Sides::new().shrink_left().show(ui, left, |ui| ui.label(RichText::new(&self.readout).monospace().weak()));
        });
    }
}
