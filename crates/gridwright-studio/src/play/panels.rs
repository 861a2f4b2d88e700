//! What stands round the map in play: the player's standing, the banner, the buttons and the log.

use eframe::egui::{Button, Color32, Frame, Key, Label, Margin, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use gridwright::Hint;
use gridwright::game::Controls;
use gridwright::{SolveReport, Status};
use gridwright_core::error::{plural, printable};

use super::Play;
use super::keys::Press;
use super::tape::Voice;
use crate::ui::{self, theme};

/// Earlier lines of the log are not laid out.
const MAX_LOG_LINES: usize = 200;
/// Further lines of one list in the standing are only counted.
const MAX_LISTED: usize = 200;

impl Play {
    pub(super) fn show_standing(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        let name = self.history().level().name().map_or_else(|| ui::title(self.about().name), printable);
        ui.add(Label::new(RichText::new(name).heading()).wrap());
        let moves = self.listed_moves();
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
                    ui.add(
                        Label::new(RichText::new(&line.value).color(line.colour.map_or(theme::TEXT, theme::colour)))
                            .wrap(),
                    );
                }
                if lines.len() > MAX_LISTED {
                    ui.weak(format!("and {} more", lines.len() - MAX_LISTED));
                }
            });
        }
        ui::section(ui, "How to play");
        self.about().rules.iter().for_each(|rule| drop(ui::note(ui, *rule)));
    }

    pub(super) fn show_buttons(&mut self, ui: &mut Ui, best: Option<&SolveReport>) {
        ui.horizontal(|ui| {
            let has_moved = self.tape.at() > 0;
            for (label, press) in [("Undo", Press::Undo), ("Restart", Press::Restart)] {
                if ui.add_enabled(has_moved, Button::new(label).min_size(vec2(70.0, 24.0))).clicked() {
                    self.press(press);
                }
            }
            if ui::wide_as_row(ui, self.history().status() != Status::Won, Button::new("Hint")).clicked() {
                self.press(Press::Hint);
            }
        });
        let button = ui::wide(ui, best.is_some(), Button::new("Watch the solution"));
        if let (true, Some(best)) = (button.on_disabled_hover_text("No solution is known").clicked(), best) {
            self.watch("The solution", best.moves.clone());
        }
        if let Controls::Steered { pass: Some(pass), .. } = self.about().controls {
            let button = ui::wide(ui, !self.simulator.is_busy(), Button::new("Simulate"));
            if button.on_hover_text(format!("Watch what happens if every move is `{pass}`")).clicked() {
                self.start_simulation(pass);
            }
        }
    }

    pub(super) fn show_banner(&mut self, ui: &mut Ui, best: Option<&SolveReport>) {
        let (colour, headline, detail) = self.hint_text().unwrap_or_else(|| self.outcome(best));
        ui::banner(ui, colour, &headline, &detail, |ui| match self.hint.clone() {
            Some((Hint::Way(way), _)) if !way.moves.is_empty() && ui.button("Make that move").clicked() => {
                self.play(&way.moves[0], None);
            }
            Some((Hint::Stuck { undos, .. }, _)) if ui.button("Go back there").clicked() => {
                (0..undos).for_each(|_| self.tape.undo());
                self.moved(false);
            }
            _ => {}
        });
    }

    fn hint_text(&self) -> Option<(Color32, String, String)> {
        let (colour, headline, detail) = match &self.hint {
            _ if self.adviser.is_busy() => (theme::FAINT, "Thinking…".into(), "You can keep playing.".into()),
            None => return None,
            Some((Hint::Way(way), _)) => {
                let first = self.history().level().move_label(way.moves.first()?);
                (
                    theme::ACCENT,
                    format!("Hint: {first}"),
                    format!("That way wins in {}.", plural(way.moves.len(), "move")),
                )
            }
            Some((Hint::Stuck { undos, .. }, _)) => {
                (theme::WARNING, "No win from here".into(), format!("There is one after {}.", plural(*undos, "undo")))
            }
            Some((Hint::StuckForAllWeKnow, _)) => {
                (theme::WARNING, "No win from here".into(), "Undo, or restart.".into())
            }
            Some((Hint::Unsolvable, _)) => (theme::BAD, "Unsolvable".into(), "No moves can win this level.".into()),
            Some((Hint::Unknown, _)) => {
                (theme::FAINT, "No hint".into(), "The search ran out of time or memory.".into())
            }
        };
        Some((colour, headline, detail))
    }

    fn outcome(&self, best: Option<&SolveReport>) -> (Color32, String, String) {
        let moves = plural(self.tape.at(), "move");
        match (self.history().status(), self.watching) {
            (Status::Won, _) => {
                let scoring = |score: Option<u64>| score.map_or_else(String::new, |score| format!(", scoring {score}"));
                let par = best.map_or_else(String::new, |best| {
                    let known = if best.optimal { "possible" } else { "known" };
                    format!("The best {known} is {}{}.", plural(best.moves.len(), "move"), scoring(best.score))
                });
                (theme::GOOD, format!("Won in {moves}{}", scoring(self.history().score())), par)
            }
            (Status::Lost, _) => (theme::BAD, format!("Lost after {moves}"), "Undo, or restart.".into()),
            (_, Some(title)) => {
                (theme::CALM, title.into(), "Drag the timeline, or take over with a move of your own.".into())
            }
            (_, None) => {
                let par = best.map_or_else(String::new, |best| format!(" · par {}", best.moves.len()));
                (theme::FAINT, format!("Your move{par}"), self.how_to_move())
            }
        }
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
        let is_typed = self.about().controls == Controls::Typed;
        if is_typed {
            let frame = Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO });
            Panel::bottom("command").show_separator_line(false).frame(frame).show(ui, |ui| self.show_command_line(ui));
        } else {
            ui::section(ui, "Events");
        }
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            let log = self.tape.log();
            if log.is_empty() {
                ui::note(ui, "Nothing has happened yet.");
            }
            for line in &log[log.len().saturating_sub(MAX_LOG_LINES)..] {
                let (text, colour) = match line.voice {
                    Voice::Command => (format!("> {}", line.text), theme::ACCENT),
                    Voice::Story | Voice::Event => (line.text.clone(), theme::TEXT),
                    Voice::Milestone => (line.text.clone(), theme::GOOD),
                    Voice::Refusal => (line.text.clone(), theme::FAINT),
                };
                if line.voice == Voice::Command {
                    ui.add_space(6.0);
                }
                ui.horizontal_top(|ui| {
                    if !is_typed {
                        ui.label(RichText::new(format!("{:>3}", line.after)).monospace().weak());
                    }
                    ui.add(
                        Label::new(RichText::new(text).size(if is_typed { 15.0 } else { 13.0 }).color(colour)).wrap(),
                    );
                });
            }
        });
    }

    fn show_command_line(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.typed).hint_text("What now?").desired_width(f32::INFINITY);
        let response = ui.add(field.margin(vec2(8.0, 7.0))).accessible_name("Command");
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let line = std::mem::take(&mut self.typed);
            self.obey(line.trim());
        }
        if ui.memory(|memory| memory.focused().is_none()) && ui::keys_are_free(ui.ctx()) {
            response.request_focus();
        }
    }
}
