//! The window as a whole: its tabs, and all that passes between them.

mod dialogs;
mod open_level;
mod save;
mod top_bar;
mod workspace;

use std::path::PathBuf;

use eframe::egui::{Align2, CentralPanel, Context, FontId, Id, LayerId, Order, Ui, ViewportCommand};
use gridwright::base::{History, Level};
use gridwright::formats::{Format, ReadOptions};
use gridwright::terrain::Terrain;
pub use top_bar::window_icon;
use top_bar::{Command, Tab};
use workspace::{Loaded, Next, Workspace};

use crate::canvas::View;
use crate::edit::{Playback, blank_level};
use crate::files::FileDialog;
use crate::make::MakeTab;
use crate::play::PlayTab;
use crate::terrain::{TerrainAction, TerrainTab};
use crate::ui::{self, StatusBar, theme};

/// The whole window.
pub struct Studio {
    tab: Tab,
    terrain: TerrainTab,
    make: MakeTab,
    workspace: Workspace,
    /// Created when it is first shown, and dropped when the level changes.
    play: Option<PlayTab>,
    status: StatusBar,
    title: String,
}

impl Studio {
    /// A window that shows a built-in level.
    pub fn new(ctx: &Context, file_dialog: FileDialog) -> Self {
        theme::apply(ctx);
        Self {
            tab: Tab::Edit,
            terrain: TerrainTab::new(ctx),
            make: MakeTab::new(ctx),
            workspace: Workspace::new(ctx, file_dialog),
            play: None,
            status: StatusBar::default(),
            title: String::new(),
        }
    }

    /// Opens a level or terrain, in the background.
    pub fn open(&mut self, path: PathBuf, options: ReadOptions) {
        self.workspace.open(path, options);
    }

    fn run(&mut self, command: Command) {
        let workspace = &mut self.workspace;
        match command {
            Command::Show(tab) => self.tab = tab,
            Command::New(kind) => workspace.leave(Next::Text { text: blank_level(kind), stem: kind.about.name.into() }),
            Command::Open => workspace.prompt_to_open(),
            Command::Quit => workspace.leave(Next::Quit),
            _ if workspace.is_saving() => self.status.notify("Another file is still being saved."),
            _ if self.tab == Tab::Terrain => workspace.prompt_to_save_terrain(self.terrain.source()),
            Command::Save => workspace.save(),
            Command::SaveAs => workspace.prompt_to_save_level(Format::Toml),
            Command::Export => workspace.prompt_to_save_level(Format::Png),
        }
    }

    fn show_loaded(&mut self) {
        match self.workspace.loaded.take() {
            Some(Loaded::Level) => (self.play, self.tab) = (None, Tab::Edit),
            Some(Loaded::Terrain(file, warnings)) => {
                if !warnings.is_empty() {
                    self.status.notify(warnings.join(" "));
                }
                self.terrain.open(file);
                self.tab = Tab::Terrain;
            }
            None => {}
        }
    }

    /// Draws the current tab, and carries out what it asks of the others.
    fn show_tab(&mut self, ui: &mut Ui) {
        match self.tab {
            Tab::Terrain => match self.terrain.show(ui, &mut self.status) {
                Some(TerrainAction::MakeLevels) => {
                    self.make.set_terrain(self.terrain.source());
                    self.tab = Tab::Make;
                }
                Some(TerrainAction::Save) => self.run(Command::Export),
                None => {}
            },
            Tab::Make => {
                if let Some((text, stem)) = self.make.show(ui, &mut self.status) {
                    self.workspace.leave(Next::Text { text, stem });
                }
            }
            Tab::Edit => {
                if let Some(Playback { title, moves }) = self.workspace.level.editor.show(ui, &mut self.status) {
                    (self.play, self.tab) = (None, Tab::Play);
                    self.start_play(ui.ctx()).into_iter().for_each(|play| play.watch(title, &moves));
                }
            }
            Tab::Play => {
                self.start_play(ui.ctx());
                match &mut self.play {
                    Some(play) => play.show(ui, &mut self.status, self.workspace.level.editor.solution()),
                    None => self.show_unplayable(ui),
                }
            }
        }
    }

    fn start_play(&mut self, ctx: &Context) -> Option<&mut PlayTab> {
        if let (None, Some(Ok(level))) = (&self.play, self.workspace.level.editor.level()) {
            self.play = Some(PlayTab::new(ctx, level.clone().into()));
        }
        self.play.as_mut()
    }

    fn show_unplayable(&mut self, ui: &mut Ui) {
        self.status.help = "";
        let Some(Err(error)) = self.workspace.level.editor.level() else { return };
        CentralPanel::no_frame().frame(theme::panel().fill(theme::BACKDROP).inner_margin(60)).show(ui, |ui| {
            ui.heading("This level cannot be played yet");
            if ui.add(ui::primary("Back to the editor")).clicked() {
                self.tab = Tab::Edit;
            }
            ui::error(ui, &error.to_string());
        });
    }
}

/// What the tests and the benchmark cannot reach through the accessibility tree.
impl Studio {
    /// Whether the current tab is waiting for background work.
    pub fn is_busy(&self) -> bool {
        let is_tab_busy = match self.tab {
            Tab::Terrain => self.terrain.is_busy(),
            Tab::Make => self.make.is_busy(),
            _ => self.workspace.level.editor.is_busy() || self.play.as_ref().is_some_and(PlayTab::is_busy),
        };
        is_tab_busy || self.workspace.is_busy()
    }

    /// Where the map of the Terrain tab, or else of the Edit tab, lies on the screen.
    pub fn view(&self) -> View {
        if self.tab == Tab::Terrain { self.terrain.view() } else { self.workspace.level.editor.view() }
    }

    /// The map in the Terrain tab's preview.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.shown()
    }

    /// Shows a level in the Play tab. It may be of a game that the other tabs do not know.
    pub fn play(&mut self, ctx: &Context, level: Level) {
        (self.play, self.tab) = (Some(PlayTab::new(ctx, level)), Tab::Play);
    }

    /// The game in the Play tab.
    pub fn game(&self) -> Option<&History> {
        self.play.as_ref().map(PlayTab::history)
    }
}

impl eframe::App for Studio {
    // This runs even while the window is hidden, which is when a request to close must still be caught.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.workspace.poll(&mut self.status);
        let level = &self.workspace.level;
        let title = format!("{}{} - Gridwright Studio", level.title(), if level.is_unsaved() { "*" } else { "" });
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        if !self.workspace.has_dialog() {
            top_bar::shortcut(&ctx).into_iter().for_each(|command| self.run(command));
        }
        let command = top_bar::show(ui, self.tab, &self.workspace.level, self.workspace.is_saving());
        command.into_iter().for_each(|command| self.run(command));
        self.workspace.level.show_conflict(ui);
        self.status.show(ui, |ui| self.workspace.show_progress(ui));
        self.show_loaded();
        if self.workspace.level.editor.poll() {
            self.play = None;
        }
        let (tab, readout) = (self.tab, std::mem::take(&mut self.status.readout));
        ui.push_id(tab, |ui| self.show_tab(ui));
        self.workspace.show_dialog();
        // The bars were drawn before the tab changed these.
        if tab != self.tab || readout != self.status.readout || self.workspace.loaded.is_some() {
            ctx.request_repaint();
        }
        if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
            let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop")));
            let (rect, font) = (ctx.content_rect(), FontId::proportional(28.0));
            painter.rect_filled(rect, 0, theme::BACKDROP.gamma_multiply(0.85));
            painter.text(rect.center(), Align2::CENTER_CENTER, "Drop it to open it", font, theme::ACCENT);
        }
    }

    fn clear_color(&self, _: &eframe::egui::Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }
}
