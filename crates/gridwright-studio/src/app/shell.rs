//! What a tab may ask of the window round it.

use eframe::egui::{Button, Ui};

use crate::terrain::Ground;

pub(crate) enum Request {
    /// Open this level file's text; `stem` is a name to save it under.
    Edit {
        text: String,
        stem: String,
    },
    Watch {
        moves: Vec<String>,
        is_trap: bool,
    },
    MakeOn(Ground),
    SaveTerrain,
}

#[derive(Default)]
pub(crate) struct Shell {
    pub(super) requests: Vec<Request>,
    /// A message for the status bar, and when it was first shown.
    pub(super) notice: Option<(String, Option<f64>)>,
    /// What the pointer and the keys do in this tab.
    pub(crate) advice: &'static str,
    /// What is under the pointer.
    pub(crate) readout: String,
}

impl Shell {
    pub(crate) fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(crate) fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), None));
    }

    pub(crate) fn copy_button(&mut self, ui: &mut Ui, command: Option<String>) {
        let response = ui.add_enabled(command.is_some(), Button::new("Copy command"));
        if let Some(command) = command
            && response.on_hover_text(&command).clicked()
        {
            self.tell(format!("Copied: {command}"));
            ui.ctx().copy_text(command);
        }
    }
}
