//! What surrounds the map in play: the game's status, the banner, the buttons and the log.

use eframe::egui::{Button, Color32, Frame, Key, Label, Margin, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use gridwright::game::Controls;
use gridwright::{Hint, Status};
use gridwright_core::error::printable;
use gridwright_core::session::{Jump, Tone, is_typed, listed_moves, pass_move};

use super::PlayTab;
use super::keys::Press;
use crate::ui::{self, theme};

/// Earlier lines of the log are not laid out.
const MAX_LOG_LINES: usize = 200;
/// Further lines of one list in the status are only counted.
const MAX_LISTED: usize = 200;

impl PlayTab {
    pub(super) fn show_status(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        let name = self.history().level().name().map_or_else(|| ui::title(self.about().name), printable);
        ui.add(Label::new(RichText::new(name).heading()).wrap());
        let moves = listed_moves(&self.session);
        if !moves.is_empty() {
            ui::section(ui, "Here you can");
        }
        for (index, word) in moves.iter().enumerate() {
            let key = if index < 9 { (index + 1).to_string() } else { String::new() };
            let button = Button::new(ui::sentence(&self.history().level().move_label(word))).shortcut_text(key).wrap();
            if ui::wide(ui, true, button).clicked() {
                self.play(word, None);
            }
        }
        for lines in self.board.scene().status.chunk_by(|one, other| one.label == other.label) {
            ui::section(ui, lines[0].label);
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for line in lines.iter().take(MAX_LISTED) {
                    ui::text(ui, &line.value, 14.0, line.colour.map_or(theme::TEXT, theme::colour));
                }
                if lines.len() > MAX_LISTED {
                    ui.weak(format!("and {} more", lines.len() - MAX_LISTED));
                }
            });
        }
        ui::section(ui, "How to play");
        self.about().rules.iter().for_each(|rule| ui::note(ui, *rule));
    }

    pub(super) fn show_buttons(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (can_undo, can_restart) = (self.history().log().next().is_some(), self.session.position() > 0);
            for (label, is_enabled, jump) in [("Undo", can_undo, Jump::Undo), ("Restart", can_restart, Jump::Restart)] {
                if ui.add_enabled(is_enabled, Button::new(label).min_size(vec2(70.0, 24.0))).clicked() {
                    self.press(Press::Jump(jump));
                }
            }
            if ui::wide(ui, self.history().status() != Status::Won, Button::new("Hint")).clicked() {
                self.press(Press::Hint);
            }
        });
        let button = ui::wide(ui, self.best.is_some(), Button::new("Watch the solution"));
        if button.on_disabled_hover_text("No solution is known").clicked()
            && let Some(best) = self.best.clone()
        {
            self.watch("The solution", &best.moves);
        }
        if let Some(pass) = pass_move(&self.session) {
            let button = ui::wide(ui, !self.simulator.is_busy(), Button::new("Simulate"));
            if button.on_hover_text(format!("Watch what happens if every move is `{pass}`")).clicked() {
                self.start_simulation(pass);
            }
        }
    }

    pub(super) fn show_banner(&mut self, ui: &mut Ui) {
        let (colour, headline, detail) = self.banner_text();
        ui::banner(ui, colour, headline.trim_end_matches('.'), &detail, |ui| match &self.hint {
            Some((Hint::Solution(way), _)) if !way.moves.is_empty() && ui.button("Make that move").clicked() => {
                self.play(&way.moves[0].clone(), None);
            }
            &Some((Hint::Stuck { undos, .. }, _)) if ui.button("Go back there").clicked() => {
                self.jump(|session| (0..undos).all(|_| session.undo()));
            }
            _ => {}
        });
    }

    fn banner_text(&self) -> (Color32, String, String) {
        let (colour, notice) = match (&self.hint, self.session.outcome(), self.watching) {
            _ if self.hint_search.is_busy() => {
                return (theme::FAINT, "Thinking…".into(), "You can keep playing.".into());
            }
            (Some((hint @ Hint::Solution(_), _)), ..) => (theme::ACCENT, self.session.describe(hint)),
            (Some((hint, _)), ..) => (theme::WARNING, self.session.describe(hint)),
            (_, Some(outcome), _) if self.session.win().is_some() => (theme::GOOD, outcome),
            (_, Some(outcome), _) => return (theme::BAD, outcome.headline, "Undo, or restart.".into()),
            (.., Some(title)) => {
                return (theme::INFO, title.into(), "Drag the timeline, or take over with a move of your own.".into());
            }
            (.., None) => {
                let par = self.session.par_text().map_or_else(String::new, |par| format!(" · par: {par}"));
                return (theme::FAINT, format!("Your move{par}"), self.how_to_move());
            }
        };
        (colour, notice.headline, notice.detail)
    }

    fn how_to_move(&self) -> String {
        let Controls::Steered { diagonals, pass } = self.about().controls else {
            return "Type a command at the right.".to_owned();
        };
        let diagonals = if diagonals { " · Q, E, Z and C go diagonally" } else { "" };
        let pass = pass.map_or_else(String::new, |pass| format!(" · Space is `{pass}`"));
        format!("Arrows or W, A, S and D move{diagonals}{pass}")
    }

    pub(super) fn show_log(&mut self, ui: &mut Ui) {
        let is_typed = is_typed(&self.session);
        if is_typed {
            let frame = Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO });
            Panel::bottom("command").show_separator_line(false).frame(frame).show(ui, |ui| self.show_command_line(ui));
        } else {
            ui::section(ui, "Events");
        }
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            let count = self.log.iter().len();
            if count == 0 {
                ui::note(ui, "Nothing has happened yet.");
            }
            for (position, note) in self.log.iter().skip(count.saturating_sub(MAX_LOG_LINES)) {
                let (prefix, colour) = match note.tone {
                    Tone::Echo => ("> ", theme::ACCENT),
                    Tone::Milestone => ("", theme::GOOD),
                    Tone::Refusal => ("", theme::FAINT),
                    _ => ("", theme::TEXT),
                };
                if note.tone == Tone::Echo {
                    ui.add_space(6.0);
                }
                ui.horizontal_top(|ui| {
                    if !is_typed {
                        ui.label(RichText::new(format!("{position:>3}")).monospace().weak());
                    }
                    ui::text(ui, format!("{prefix}{}", note.text), if is_typed { 15.0 } else { 13.0 }, colour);
                });
            }
        });
    }

    fn show_command_line(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.typed).hint_text("What now?").desired_width(f32::INFINITY);
        let response = ui.add(field.margin(vec2(8.0, 7.0))).accessible_name("Command");
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let line = std::mem::take(&mut self.typed);
            self.execute(line.trim());
        }
        if ui.memory(|memory| memory.focused().is_none()) && ui::keys_are_free(ui.ctx()) {
            response.request_focus();
        }
    }
}
