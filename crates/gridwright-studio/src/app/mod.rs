//! The window as a whole: its tabs, and all that passes between them.

mod bars;
mod desk;
mod dialogs;
mod filing;
mod shell;

use std::path::PathBuf;

use desk::Desk;
use dialogs::Dialog;
use eframe::egui::{Align2, CentralPanel, Color32, Context, FontId, IconData, Id, LayerId, Order, Ui, ViewportCommand};
use filing::{Parting, Saved};
use gridwright::formats::{Format, ReadOptions};
use gridwright::games::registry;
use gridwright::terrain::Terrain;
use gridwright_core::History;
pub(crate) use shell::{Request, Shell};

use crate::canvas::View;
use crate::edit::blank_level;
use crate::files::{Opened, Purpose};
use crate::make::MakeTab;
use crate::play::Play;
use crate::terrain::TerrainTab;
use crate::ui::theme::{self, ACCENT, GOOD, HOVERED};
use crate::work::Worker;

/// A route through a grid of three by three.
const EMBLEM: [Color32; 9] = [ACCENT, ACCENT, HOVERED, HOVERED, ACCENT, HOVERED, HOVERED, ACCENT, GOOD];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tab {
    Terrain,
    Make,
    Edit,
    Play,
}

/// The whole window.
pub struct Studio {
    tab: Tab,
    terrain: TerrainTab,
    make: MakeTab,
    desk: Desk,
    /// Begun when it is first shown, and dropped when the level changes.
    play: Option<Play>,
    shell: Shell,
    dialog: Option<Dialog>,
    /// Where the file dialog opens.
    folder: PathBuf,
    opener: Worker<Opened>,
    saver: Worker<Saved>,
    /// What waits for the open level to be saved or given up.
    parting: Option<Parting>,
    may_close: bool,
    title: String,
}

impl Studio {
    /// A window that shows a built-in level.
    pub fn new(window: &Context) -> Self {
        theme::apply(window);
        let kind = registry().iter().next().expect("the registry is not empty");
        let text = kind.about.pack.last().map_or_else(|| blank_level(kind), |text| (*text).to_owned());
        Self {
            tab: Tab::Edit,
            terrain: TerrainTab::new(window),
            make: MakeTab::new(window),
            desk: Desk::new(window, text, kind.about.name.to_owned()),
            play: None,
            shell: Shell::default(),
            dialog: None,
            folder: std::env::current_dir().unwrap_or_else(|_| ".".into()),
            opener: Worker::new(window),
            saver: Worker::new(window),
            parting: None,
            may_close: false,
            title: String::new(),
        }
    }

    fn follow_desktop(&mut self, window: &Context) {
        let (dropped, is_closing) = window.input(|input| {
            (input.raw.dropped_files.first().map(|file| file.path().to_owned()), input.viewport().close_requested())
        });
        if let Some(path) = dropped {
            self.dialog.take_if(|dialog| !matches!(dialog, Dialog::Unsaved) && self.parting.is_none());
            self.open(path, ReadOptions::default());
        }
        if is_closing && !self.may_close && (self.desk.is_unsaved() || self.saver.is_busy()) {
            window.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ask_before(window, Parting::Quit);
        }
        let title =
            format!("{}{} - Gridwright Studio", self.desk.title(), if self.desk.is_unsaved() { "*" } else { "" });
        if title != self.title {
            self.title.clone_from(&title);
            window.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn show_tab(&mut self, ui: &mut Ui) {
        match self.tab {
            Tab::Terrain => self.terrain.show(ui, &mut self.shell),
            Tab::Make => self.make.show(ui, &mut self.shell),
            Tab::Edit => self.desk.editor.show(ui, &mut self.shell),
            Tab::Play => {
                self.begin_play(ui.ctx());
                match &mut self.play {
                    Some(play) => play.show(ui, &mut self.shell, self.desk.editor.solution()),
                    None => self.show_unplayable(ui),
                }
            }
        }
    }

    fn begin_play(&mut self, window: &Context) {
        if let (None, Some(Ok(level))) = (&self.play, self.desk.editor.level()) {
            self.play = Some(Play::new(window, level.clone()));
        }
    }

    fn show_unplayable(&mut self, ui: &mut Ui) {
        self.shell.advice = "";
        let Some(Err(error)) = self.desk.editor.level() else { return };
        CentralPanel::no_frame().frame(theme::panel().fill(theme::BACKDROP).inner_margin(60)).show(ui, |ui| {
            ui.heading("This level cannot be played yet");
            if ui.add(crate::ui::primary("Back to the editor")).clicked() {
                self.tab = Tab::Edit;
            }
            crate::ui::fault(ui, &error.to_string());
        });
    }

    fn grant(&mut self, window: &Context, request: Request) {
        match request {
            Request::Edit { text, stem } => self.ask_before(window, Parting::ForText { text, stem }),
            Request::Watch { moves, is_trap } => {
                (self.play, self.tab) = (None, Tab::Play);
                self.begin_play(window);
                if let Some(play) = &mut self.play {
                    play.watch(if is_trap { "The way into the trap" } else { "The solution" }, moves);
                }
            }
            Request::MakeOn(ground) => {
                self.make.adopt(ground);
                self.tab = Tab::Make;
            }
            Request::SaveTerrain if self.saver.is_busy() => self.shell.tell("Another file is still being saved."),
            Request::SaveTerrain => self.choose_file(window, Purpose::SaveTerrain, Format::Png),
        }
        window.request_repaint();
    }
}

/// What the tests and the benchmark cannot see through the accessibility tree.
impl Studio {
    /// Whether work that the present tab waits for is still going on.
    pub fn is_busy(&self) -> bool {
        let is_tab_busy = match self.tab {
            Tab::Terrain => self.terrain.is_busy(),
            Tab::Make => self.make.is_busy(),
            Tab::Edit | Tab::Play => self.desk.editor.is_busy() || self.play.as_ref().is_some_and(Play::is_busy),
        };
        is_tab_busy || self.opener.is_busy() || self.saver.is_busy()
    }

    /// Where the map of the Terrain tab, or else of the Edit tab, lies on the screen.
    pub fn view(&self) -> View {
        if self.tab == Tab::Terrain { self.terrain.view() } else { self.desk.editor.view() }
    }

    /// The map in the Terrain tab's preview.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.shown()
    }

    /// The game in the Play tab.
    pub fn game(&self) -> Option<&History> {
        self.play.as_ref().map(Play::history)
    }
}

impl eframe::App for Studio {
    // This runs even while the window is hidden, which is when a request to close must still be caught.
    fn logic(&mut self, window: &Context, _: &mut eframe::Frame) {
        self.poll_files(window);
        self.follow_desktop(window);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let window = ui.ctx().clone();
        if self.dialog.is_none() {
            self.follow_shortcuts(&window);
        }
        if self.desk.editor.poll() {
            self.play = None;
        }
        self.show_top_bar(ui);
        self.show_status_bar(ui);
        let readout = std::mem::take(&mut self.shell.readout);
        ui.push_id(self.tab, |ui| self.show_tab(ui));
        for request in std::mem::take(&mut self.shell.requests) {
            self.grant(&window, request);
        }
        self.show_dialog(&window);
        if readout != self.shell.readout {
            window.request_repaint();
        }
        if window.input(|input| !input.raw.hovered_files.is_empty()) {
            let painter = window.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop")));
            let rect = window.content_rect();
            painter.rect_filled(rect, 0, theme::BACKDROP.gamma_multiply(0.85));
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                "Drop it to open it",
                FontId::proportional(28.0),
                ACCENT,
            );
        }
    }

    fn clear_color(&self, _: &eframe::egui::Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }
}

/// The emblem, for the desktop's task bar.
pub fn window_icon() -> IconData {
    const CELL: usize = 20;
    let pixel = |x: usize, y: usize| match (x % CELL, y % CELL) {
        (1..19, 1..19) => EMBLEM[y / CELL * 3 + x / CELL].to_array(),
        _ => [0; 4],
    };
    let rgba = (0..3 * CELL).flat_map(|y| (0..3 * CELL).flat_map(move |x| pixel(x, y))).collect();
    IconData { rgba, width: 3 * CELL as u32, height: 3 * CELL as u32 }
}
