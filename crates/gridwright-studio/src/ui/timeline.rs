//! A row of controls to scrub through numbered steps, or to let them run.

use std::time::Duration;

use eframe::egui::{RichText, Slider, Ui};

use super::icon::Icon;
use super::theme;
use super::widgets::from_right;

#[derive(Default)]
pub(crate) struct Timeline {
    /// While it runs, the time of its last step.
    ticked: Option<f64>,
}

impl Timeline {
    pub(crate) fn run(&mut self, now: f64) {
        self.ticked = Some(now);
    }

    pub(crate) fn pause(&mut self) {
        self.ticked = None;
    }

    /// Shows step `at` of `last`, and returns the step to go to if that changes.
    pub(crate) fn show(&mut self, ui: &mut Ui, noun: &str, at: usize, last: usize, step_seconds: f64) -> Option<usize> {
        let (now, mut wanted) = (ui.input(|input| input.time), at);
        let mut is_toggled = false;
        ui.horizontal(|ui| {
            if Icon::First.button(ui, at > 0, &format!("First {noun}")).clicked() {
                wanted = 0;
            }
            if Icon::Back.button(ui, at > 0, &format!("Previous {noun}")).clicked() {
                wanted = at - 1;
            }
            let (icon, name) = if self.ticked.is_some() { (Icon::Pause, "Pause") } else { (Icon::Play, "Run") };
            is_toggled = icon.button(ui, last > 0, name).clicked();
            if Icon::Forward.button(ui, at < last, &format!("Next {noun}")).clicked() {
                wanted = at + 1;
            }
            if Icon::Last.button(ui, at < last, &format!("Last {noun}")).clicked() {
                wanted = last;
            }
            from_right(ui, |ui| {
                let digits = last.to_string().len();
                ui.label(RichText::new(format!("{noun} {at:>digits$} of {last}")).monospace());
                ui.spacing_mut().slider_width = (ui.available_width() - 12.0).max(20.0);
                ui.spacing_mut().interact_size.y = 14.0;
                ui.visuals_mut().selection.bg_fill = theme::ACCENT;
                let slider = Slider::new(&mut wanted, 0..=last.max(1)).show_value(false).smart_aim(false);
                ui.add_enabled(last > 0, slider).accessible_name("Timeline");
            });
        });
        match self.ticked {
            None if is_toggled => {
                self.run(now);
                wanted = if at == last { 0 } else { at };
            }
            Some(_) if is_toggled || wanted != at || at >= last => self.pause(),
            Some(ticked) if now - ticked >= step_seconds => {
                self.run(now);
                // Steps shorter than a frame are taken several at once, but a stall is not made up for.
                wanted = last.min(at + (((now - ticked).min(0.1) / step_seconds) as usize).max(1));
            }
            _ => {}
        }
        if let Some(ticked) = self.ticked {
            ui.ctx().request_repaint_after(Duration::from_secs_f64((ticked + step_seconds - now).max(0.0)));
        }
        (wanted != at).then_some(wanted)
    }
}
