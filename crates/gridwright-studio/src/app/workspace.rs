//! The open level and all work with files: opening, saving, and the dialogs that they raise.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Context, Ui, ViewportCommand};
use gridwright::Error;
use gridwright::formats::{Format, LevelEntry, ReadOptions, Scale};
use gridwright::games::registry;

use super::dialogs;
use super::open_level::OpenLevel;
use super::save::{self, Content, Saved};
use crate::edit::blank_level;
use crate::files::{self, Alternative, Choice, FileDialog, FilePrompt, Opened, Origin, Purpose};
use crate::terrain::{TerrainFile, TerrainSource};
use crate::ui::{self, Answer, StatusBar};
use crate::worker::Worker;

/// Opening and saving that are quicker than this show no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

/// What takes the place of the open level.
pub(super) enum Next {
    Quit,
    Text { text: String, stem: String },
    File(Box<Origin>, String),
}

/// Something newly opened, whose tab should come to the front.
pub(super) enum Loaded {
    Level,
    /// With the reader's warnings.
    Terrain(TerrainFile, Vec<String>),
}

enum Dialog {
    Open(Box<FilePrompt>),
    /// It saves this terrain, or else the open level.
    Save(Box<FilePrompt>, Option<TerrainSource>),
    Unsaved,
    PickLevel(Box<Origin>, Vec<LevelEntry>),
    /// A heading, the cause, and other ways to open the file.
    Error(&'static str, Error, Vec<Alternative>),
}

pub(super) struct Workspace {
    ctx: Context,
    pub(super) level: OpenLevel,
    pub(super) loaded: Option<Loaded>,
    dialog: Option<Dialog>,
    file_dialog: FileDialog,
    /// Where the file dialog opens.
    folder: PathBuf,
    /// Every file that has been imported since the window opened. None of them is ever written over.
    imported: HashSet<PathBuf>,
    opener: Worker<Opened>,
    saver: Worker<Saved>,
    /// What waits for the open level to be saved or discarded.
    next: Option<Next>,
    may_close: bool,
}

impl Workspace {
    pub(super) fn new(ctx: &Context, file_dialog: FileDialog) -> Self {
        let kind = registry().iter().next().expect("the registry is not empty");
        let text = kind.about.pack.last().map_or_else(|| blank_level(kind), |text| (*text).to_owned());
        Self {
            ctx: ctx.clone(),
            level: OpenLevel::new(ctx, text, kind.about.name.to_owned()),
            loaded: None,
            dialog: None,
            file_dialog,
            folder: std::env::current_dir().unwrap_or_else(|_| ".".into()),
            imported: HashSet::new(),
            opener: Worker::new(ctx),
            saver: Worker::new(ctx),
            next: None,
            may_close: false,
        }
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saver.is_busy()
    }

    pub(super) fn is_busy(&self) -> bool {
        let is_browsing =
            matches!(&self.dialog, Some(Dialog::Open(prompt) | Dialog::Save(prompt, _)) if prompt.is_busy());
        is_browsing || self.opener.is_busy() || self.saver.is_busy()
    }

    pub(super) fn open(&mut self, path: PathBuf, options: ReadOptions) {
        self.remember_folder(&path);
        self.opener.submit(move |_| Ok(files::open(path, options)));
    }

    fn remember_folder(&mut self, path: &Path) {
        let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
        self.folder = folder.filter(|folder| folder.is_dir()).unwrap_or_else(|| self.folder.clone());
    }

    fn finish_opening(&mut self, opened: Opened) {
        if let Opened::Level(origin, _) | Opened::Terrain(origin, _) = &opened {
            self.imported.extend(origin.imported_files());
        }
        match opened {
            Opened::Level(origin, text) => self.leave(Next::File(origin, text)),
            Opened::Several(origin, entries) => self.dialog = Some(Dialog::PickLevel(origin, entries)),
            Opened::Terrain(origin, terrain) => {
                let file = TerrainFile { path: origin.path, terrain: Arc::new(terrain) };
                self.loaded = Some(Loaded::Terrain(file, origin.import.warnings));
            }
            Opened::Failed(error, alternatives) => {
                let heading =
                    if alternatives.is_empty() { "This file cannot be opened" } else { "This is not a level" };
                self.dialog = Some(Dialog::Error(heading, error, alternatives));
            }
        }
    }

    /// Replaces the open level, but asks first if that would lose work.
    pub(super) fn leave(&mut self, next: Next) {
        if self.saver.is_busy() {
            self.next = Some(next);
        } else if self.level.is_unsaved() {
            (self.next, self.dialog) = (Some(next), Some(Dialog::Unsaved));
        } else {
            self.replace_level(next);
        }
    }

    fn replace_level(&mut self, next: Next) {
        self.level = match next {
            Next::Quit => {
                self.may_close = true;
                return self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Next::Text { text, stem } => OpenLevel::new(&self.ctx, text, stem),
            Next::File(origin, text) => OpenLevel::from_file(&self.ctx, origin, text),
        };
        self.loaded = Some(Loaded::Level);
    }

    fn prompt(&self, purpose: Purpose, name: String) -> Box<FilePrompt> {
        Box::new(FilePrompt::new(&self.ctx, self.file_dialog.clone(), purpose, self.folder.clone(), name))
    }

    pub(super) fn prompt_to_open(&mut self) {
        self.dialog = Some(Dialog::Open(self.prompt(Purpose::Open, String::new())));
    }

    pub(super) fn prompt_to_save_level(&mut self, format: Format) {
        let name = format!("{}.{}", self.level.stem, format.extension());
        self.dialog = Some(Dialog::Save(self.prompt(Purpose::SaveLevel, name), None));
    }

    pub(super) fn prompt_to_save_terrain(&mut self, terrain: TerrainSource) {
        let name = format!("{}.png", terrain.stem());
        self.dialog = Some(Dialog::Save(self.prompt(Purpose::SaveTerrain, name), Some(terrain)));
    }

    pub(super) fn save(&mut self) {
        match self.level.own_path() {
            Some(path) => self.write(Content::Text(self.level.editor.revision().clone()), path.to_owned(), None),
            None => self.prompt_to_save_level(Format::Toml),
        }
    }

    fn save_as(&mut self, terrain: Option<TerrainSource>, path: PathBuf, scale: Option<Scale>) {
        let editor = &self.level.editor;
        let content = match terrain {
            Some(terrain) => Content::Terrain(terrain),
            None if Format::of_path(&path).ok() == Some(Format::Toml) => Content::Text(editor.revision().clone()),
            None => Content::Level(editor.revision().clone(), editor.solution().map(|best| best.moves.clone())),
        };
        self.remember_folder(&path);
        self.write(content, path, scale);
    }

    fn write(&mut self, content: Content, path: PathBuf, scale: Option<Scale>) {
        self.imported.extend(self.level.origin().into_iter().flat_map(Origin::imported_files));
        let open_file = self.level.origin().filter(|_| !matches!(content, Content::Text(_)));
        let protected = Vec::from_iter(self.imported.iter().chain(open_file.map(|origin| &origin.path)).cloned());
        self.saver.submit(move |control| save::write(content, path, scale, &protected, control));
    }

    /// Takes in finished work, a dropped file, and a request to close the window.
    pub(super) fn poll(&mut self, status: &mut StatusBar) {
        match self.saver.poll() {
            Some(Ok(Saved { path, text, warnings })) => {
                status.notify(format!("Saved {}. {}", ui::file_name(&path), warnings.join(" ")).trim_end());
                if let Some(text) = text {
                    self.level.mark_saved(&self.ctx, path, text);
                }
                self.next.take().into_iter().for_each(|next| self.leave(next));
            }
            Some(Err(error)) => {
                (self.next, self.dialog) = (None, Some(Dialog::Error("It was not saved", error, Vec::new())));
            }
            None if self.saver.is_busy() => {}
            None => self.level.reload_if_changed(status),
        }
        // A file that is ready waits for the answer to any question that is on the screen.
        if self.dialog.is_none()
            && let Some(opened) = self.opener.poll()
        {
            self.finish_opening(opened.unwrap_or_else(|error| Opened::Failed(error, Vec::new())));
        }
        if let Some(path) = self.ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            self.dialog.take_if(|_| self.next.is_none());
            self.open(path, ReadOptions::default());
        }
        let is_closing = self.ctx.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_close && (self.level.is_unsaved() || self.saver.is_busy()) {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Next::Quit);
        }
    }

    /// Returns whether there was any to show.
    pub(super) fn show_progress(&self, ui: &mut Ui) -> bool {
        if self.saver.is_busy() || self.opener.is_busy() {
            ui.ctx().request_repaint_after(PROGRESS_DELAY);
        }
        if self.saver.age() > PROGRESS_DELAY {
            ui.label(self.saver.progress().map_or("Saving…".into(), |done| format!("Saving… {:.0}%", done * 100.0)));
            if ui.button("Stop").clicked() {
                self.saver.stop();
            }
            return true;
        }
        (self.opener.age() > PROGRESS_DELAY && self.dialog.is_none()).then(|| ui.label("Opening…")).is_some()
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let answer = match &mut dialog {
            Dialog::Open(prompt) => match prompt.show(&self.ctx) {
                Some(Choice::File(path, _)) => return self.open(path, ReadOptions::default()),
                choice => choice.map(|_| Answer::Dismissed),
            },
            Dialog::Save(prompt, terrain) => match prompt.show(&self.ctx) {
                Some(Choice::File(path, scale)) => return self.save_as(terrain.take(), path, scale),
                choice => choice.map(|_| Answer::Dismissed),
            },
            Dialog::Unsaved => dialogs::unsaved(&self.ctx, &self.level.title()),
            Dialog::PickLevel(origin, entries) => dialogs::pick_level(&self.ctx, origin, entries),
            Dialog::Error(heading, error, alternatives) => dialogs::error(&self.ctx, heading, error, alternatives),
        };
        match (answer, dialog) {
            (None, dialog) => self.dialog = Some(dialog),
            (Some(Answer::Picked(0)), Dialog::Unsaved) => self.save(),
            (Some(Answer::Picked(_)), Dialog::Unsaved) => {
                self.next.take().into_iter().for_each(|next| self.replace_level(next));
            }
            (Some(Answer::Picked(index)), Dialog::PickLevel(mut origin, mut entries)) => {
                let LevelEntry { id, level, .. } = entries.swap_remove(index);
                if let Ok(level) = level {
                    return self.finish_opening(origin.with_level(id, &level));
                }
                // Read alone, it gives its error and any other ways to open it.
                origin.options.level = id;
                self.open(origin.path, origin.options);
            }
            (Some(Answer::Picked(index)), Dialog::Error(_, _, mut alternatives)) => {
                self.finish_opening(alternatives.swap_remove(index).opened);
            }
            _ => self.next = None,
        }
    }
}
