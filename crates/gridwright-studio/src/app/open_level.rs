//! The level that is open, and its file: whether it is saved, and whether the file has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Context, Panel, Ui};
use gridwright::Error;
use gridwright::formats::{ReadOptions, Source};

use crate::edit::Editor;
use crate::files::{self, Opened, Origin, Watcher};
use crate::ui::{self, StatusBar, theme};
use crate::worker::Worker;

pub(super) struct OpenLevel {
    pub(super) editor: Editor,
    /// A name to save it under, without the extension.
    pub(super) stem: String,
    file: Option<(Box<Origin>, Watcher)>,
    /// The text that would not be lost: the file's, or one that can be made again.
    saved: Arc<str>,
    /// Whether the file has gone since it was read, or can no longer be read.
    is_file_lost: bool,
    reloader: Worker<(Box<Origin>, String)>,
    /// A text from outside that would replace unsaved edits.
    conflict: Option<Arc<str>>,
}

impl OpenLevel {
    pub(super) fn new(ctx: &Context, text: String, stem: String) -> Self {
        let text: Arc<str> = text.into();
        let editor = Editor::new(ctx, text.clone());
        Self { editor, stem, file: None, saved: text, is_file_lost: false, reloader: Worker::new(ctx), conflict: None }
    }

    pub(super) fn from_file(ctx: &Context, origin: Box<Origin>, text: String) -> Self {
        let mut level = Self::new(ctx, text, String::new());
        level.attach(ctx, origin);
        level
    }

    fn attach(&mut self, ctx: &Context, origin: Box<Origin>) {
        self.stem = ui::file_name(&origin.path.with_extension(""));
        if let Some(id) = &origin.options.level {
            self.stem.extend(std::iter::once('-').chain(id.chars().filter(|letter| letter.is_alphanumeric())));
        }
        self.editor.set_import(origin.import.clone());
        let watcher = Watcher::new(ctx, &origin.path, origin.stamp);
        self.file = Some((origin, watcher));
    }

    pub(super) fn mark_saved(&mut self, ctx: &Context, path: PathBuf, text: Arc<str>) {
        self.reloader.cancel();
        self.attach(ctx, Origin::new(path, ReadOptions::default()));
        (self.saved, self.is_file_lost, self.conflict) = (text, false, None);
    }

    pub(super) fn origin(&self) -> Option<&Origin> {
        self.file.as_ref().map(|(origin, _)| &**origin)
    }

    /// The file that "Save" replaces without asking: a level file that holds nothing that the user has not seen.
    pub(super) fn own_path(&self) -> Option<&Path> {
        let origin = self.origin().filter(|_| self.conflict.is_none() && !self.is_file_lost)?;
        origin.is_level_file.then_some(&origin.path)
    }

    pub(super) fn title(&self) -> String {
        self.origin().map_or_else(|| self.stem.clone(), |origin| ui::file_name(&origin.path))
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.is_file_lost || self.editor.differs_from(&self.saved)
    }

    /// Asks which version to keep, when the file has changed under unsaved edits.
    pub(super) fn show_conflict(&mut self, ui: &mut Ui) {
        let Some(text) = self.conflict.clone() else { return };
        Panel::top("conflict").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                let message = format!("{} was changed outside, and you have edits here.", self.title());
                ui.colored_label(theme::WARNING, message);
                if ui.button("Load it again").clicked() {
                    self.editor.replace_text(text);
                    self.conflict = None;
                } else if ui.button("Keep my edits").clicked() {
                    self.conflict = None;
                }
            });
        });
    }

    /// Loads the file again if it has changed.
    pub(super) fn reload_if_changed(&mut self, status: &mut StatusBar) {
        let Some((origin, watcher)) = &mut self.file else { return };
        if watcher.take_change() {
            let origin = origin.clone();
            self.reloader.submit(move |_| reread(origin));
        }
        let Some(text) = self.reloader.poll() else { return };
        self.is_file_lost = text.is_err() && origin.is_level_file;
        let text = text.map(|(reread, text)| {
            self.editor.set_import(reread.import.clone());
            *origin = reread;
            text
        });
        match text {
            Ok(text) if *text == *self.saved => {}
            Ok(text) => {
                let was_edited = self.editor.differs_from(&self.saved);
                self.saved = text.into();
                self.conflict = self.editor.differs_from(&self.saved).then(|| self.saved.clone());
                if !was_edited {
                    self.conflict.take().into_iter().for_each(|text| self.editor.replace_text(text));
                    status.notify(format!("{} changed, and has been loaded again.", self.title()));
                }
            }
            Err(error) => status.notify(error.to_string().lines().next().unwrap_or_default()),
        }
    }
}

fn reread(origin: Box<Origin>) -> Result<(Box<Origin>, String), Error> {
    if origin.is_level_file {
        return Source::open(&origin.path)?.text().map(|text| (origin, text));
    }
    match files::open(origin.path.clone(), origin.options) {
        Opened::Level(origin, text) => Ok((origin, text)),
        Opened::Failed(error, _) => Err(error),
        _ => Err(Error::input("it no longer holds this level").in_file(origin.path.display())),
    }
}
