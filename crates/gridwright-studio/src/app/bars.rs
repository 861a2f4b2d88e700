//! The bars along the top and the bottom of the window.

use std::time::Duration;

use eframe::egui::{
    Align, Button, Context, Key, Label, Layout, Modifiers, Panel, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2,
};
use gridwright::formats::Format;
use gridwright::games::registry;

use super::filing::Parting;
use super::{EMBLEM, Studio, Tab};
use crate::edit::blank_level;
use crate::files::Purpose;
use crate::ui::{self, theme};

const SECONDS_A_NOTICE: f64 = 8.0;
/// Opening and saving that are quicker than this show no sign of work.
const UNNOTICED: Duration = Duration::from_millis(200);
const TABS: [(Tab, &str, Key); 4] = [
    (Tab::Terrain, "Terrain", Key::Num1),
    (Tab::Make, "Make", Key::Num2),
    (Tab::Edit, "Edit", Key::Num3),
    (Tab::Play, "Play", Key::Num4),
];

impl Studio {
    pub(super) fn follow_shortcuts(&mut self, window: &Context) {
        let pressed = |modifiers, key| window.input_mut(|input| input.consume_key(modifiers, key));
        if let Some((tab, ..)) = TABS.into_iter().find(|&(.., key)| pressed(Modifiers::COMMAND, key)) {
            self.tab = tab;
        } else if pressed(Modifiers::COMMAND, Key::O) {
            self.choose_file(window, Purpose::Open, Format::Toml);
        } else if pressed(Modifiers::COMMAND, Key::Q) {
            self.ask_before(window, Parting::Quit);
        } else if self.saver.is_busy() {
        } else if self.tab == Tab::Terrain && pressed(Modifiers::COMMAND, Key::S) {
            self.choose_file(window, Purpose::SaveTerrain, Format::Png);
        } else if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::S) {
            self.choose_file(window, Purpose::SaveLevel, Format::Toml);
        } else if pressed(Modifiers::COMMAND, Key::S) {
            self.save(window);
        }
    }

    pub(super) fn show_top_bar(&mut self, ui: &mut Ui) {
        Panel::top("top").frame(theme::bar()).show(ui, |ui| {
            ui.set_height(30.0);
            ui.horizontal_centered(|ui| {
                show_emblem(ui);
                ui.label(RichText::new("Gridwright").size(17.0));
                ui.label(RichText::new("Studio").size(17.0).weak());
                ui.add_space((252.0 - ui.cursor().left()).max(8.0));
                for (tab, name, key) in TABS {
                    let colour = if self.tab == tab { theme::ACCENT } else { theme::TEXT };
                    let button = Button::new(RichText::new(name).size(15.0).color(colour)).frame_when_inactive(false);
                    let response =
                        ui.add(button.min_size(vec2(70.0, 28.0))).on_hover_text(format!("Ctrl+{}", key.name()));
                    if self.tab == tab {
                        let pen = Stroke::new(2.0, theme::ACCENT);
                        ui.painter().hline(response.rect.x_range().shrink(6.0), response.rect.bottom() + 5.0, pen);
                    }
                    if response.clicked() {
                        self.tab = tab;
                    }
                }
                ui::from_right(ui, |ui| self.show_file_buttons(ui));
            });
        });
        if self.desk.has_rival() {
            Panel::top("rival").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.show_rival(ui)));
        }
    }

    /// From the right.
    fn show_file_buttons(&mut self, ui: &mut Ui) {
        let (window, shows_level) = (ui.ctx().clone(), matches!(self.tab, Tab::Edit | Tab::Play));
        let can_save = shows_level && !self.saver.is_busy();
        if ui.add_enabled(self.tab != Tab::Make && !self.saver.is_busy(), Button::new("Export…")).clicked() {
            self.choose_file(&window, if shows_level { Purpose::SaveLevel } else { Purpose::SaveTerrain }, Format::Png);
        }
        if ui.add_enabled(can_save, Button::new("Save as…")).clicked() {
            self.choose_file(&window, Purpose::SaveLevel, Format::Toml);
        }
        if ui.add_enabled(can_save, Button::new("Save")).on_hover_text("Ctrl+S").clicked() {
            self.save(&window);
        }
        if ui.button("Open…").on_hover_text("Ctrl+O, or drop a file on the window").clicked() {
            self.choose_file(&window, Purpose::Open, Format::Toml);
        }
        ui.menu_button("New", |ui| {
            for kind in registry().iter() {
                if ui.button(format!("New {} level", kind.about.name)).on_hover_text(kind.about.summary).clicked() {
                    self.ask_before(
                        &window,
                        Parting::ForText { text: blank_level(kind), stem: kind.about.name.into() },
                    );
                }
            }
        });
        if shows_level {
            ui.add_space(8.0);
            if self.desk.is_unsaved() {
                ui.label(RichText::new("unsaved").small().color(theme::ACCENT));
            }
            ui.add(Label::new(RichText::new(self.desk.title()).weak()).truncate());
        }
    }

    fn show_rival(&mut self, ui: &mut Ui) {
        ui.colored_label(
            theme::WARNING,
            format!("{} was changed outside, and you have edits here.", self.desk.title()),
        );
        for (label, takes_it) in [("Load it again", true), ("Keep my edits", false)] {
            if ui.button(label).clicked() {
                self.desk.settle_rival(takes_it);
            }
        }
    }

    pub(super) fn show_status_bar(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        self.shell.notice.take_if(|(_, shown)| now - *shown.get_or_insert(now) > SECONDS_A_NOTICE);
        Panel::bottom("status").frame(theme::bar().inner_margin(vec2(14.0, 2.0))).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui::from_right(ui, |ui| {
                    ui.label(RichText::new(&self.shell.readout).monospace().weak());
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.show_status(ui));
                });
            });
        });
    }

    fn show_status(&mut self, ui: &mut Ui) {
        if self.saver.is_busy() || self.opener.is_busy() {
            ui.ctx().request_repaint_after(UNNOTICED);
        }
        if self.saver.age() > UNNOTICED {
            ui.label(self.saver.progress().map_or("Saving…".into(), |done| format!("Saving… {:.0}%", done * 100.0)));
            if ui.button("Stop").clicked() {
                self.saver.stop();
            }
        } else if self.opener.age() > UNNOTICED && self.dialog.is_none() {
            ui.label("Opening…");
        } else if let Some((notice, _)) = &self.shell.notice {
            ui.add(Label::new(RichText::new(notice).size(13.0).color(theme::ACCENT)).truncate());
            ui.ctx().request_repaint_after(Duration::from_secs(2));
        } else {
            ui.add(Label::new(RichText::new(self.shell.advice).size(12.5).weak()).truncate());
        }
    }
}

fn show_emblem(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(21.0), Sense::hover());
    for (index, colour) in EMBLEM.into_iter().enumerate() {
        let corner = rect.min.round() + vec2((index % 3) as f32, (index / 3) as f32) * 7.0;
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(6.0)), 1, colour);
    }
}
