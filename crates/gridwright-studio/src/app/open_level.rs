//! The level that is open, and its file: whether it is saved, and whether the file has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Context, Panel, Ui};
use gridwright::Error;
use gridwright::formats::ReadOptions;

use crate::edit::{Editor, Import};
use crate::files::{self, Opened, Source, Watcher};
use crate::ui::{self, StatusBar, theme};
use crate::worker::Worker;

pub(super) struct OpenLevel {
    pub(super) editor: Editor,
    /// A name to save it under, without the extension.
    pub(super) stem: String,
    file: Option<(Source, Watcher)>,
    /// The text that would not be lost: the file's, or one that can be made again.
    saved: Arc<str>,
    /// Whether the file has gone since it was read, or can no longer be read.
    is_file_lost: bool,
    reloader: Worker<(String, Import)>,
    /// A text from outside that would replace unsaved edits.
    conflict: Option<Arc<str>>,
}

impl OpenLevel {
    pub(super) fn new(ctx: &Context, text: String, stem: String) -> Self {
        let text: Arc<str> = text.into();
        let editor = Editor::new(ctx, text.clone());
        Self { editor, stem, file: None, saved: text, is_file_lost: false, reloader: Worker::new(ctx), conflict: None }
    }

    pub(super) fn from_file(ctx: &Context, source: Source, text: String) -> Self {
        let mut level = Self::new(ctx, text, String::new());
        level.attach(ctx, source);
        level
    }

    fn attach(&mut self, ctx: &Context, source: Source) {
        self.stem = ui::file_name(&source.path.with_extension(""));
        if let Some(id) = &source.options.level {
            self.stem.extend(std::iter::once('-').chain(id.chars().filter(|letter| letter.is_alphanumeric())));
        }
        self.editor.set_import(source.import.clone());
        let watcher = Watcher::new(ctx, &source.path, source.stamp);
        self.file = Some((source, watcher));
    }

    pub(super) fn mark_saved(&mut self, ctx: &Context, path: PathBuf, text: Arc<str>) {
        self.reloader.cancel();
        self.attach(ctx, Source::new(path, ReadOptions::default(), true));
        (self.saved, self.is_file_lost, self.conflict) = (text, false, None);
    }

    /// The file that "Save" replaces without asking: a level file that holds nothing that the user has not seen.
    pub(super) fn own_path(&self) -> Option<&Path> {
        let (source, _) = self.file.as_ref().filter(|_| self.conflict.is_none() && !self.is_file_lost)?;
        source.is_level_file.then_some(&source.path)
    }

    pub(super) fn title(&self) -> String {
        self.file.as_ref().map_or_else(|| self.stem.clone(), |(source, _)| ui::file_name(&source.path))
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
        let Some((source, watcher)) = &self.file else { return };
        if watcher.take_change() {
            let source = source.clone();
            self.reloader.submit(move |_| reread(source));
        }
        let Some(text) = self.reloader.poll() else { return };
        self.is_file_lost = text.is_err() && source.is_level_file;
        let text = text.map(|(text, import)| {
            self.editor.set_import(import);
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

fn reread(source: Source) -> Result<(String, Import), Error> {
    if source.is_level_file {
        return Ok((gridwright::formats::Source::open(&source.path).and_then(|source| source.text())?, source.import));
    }
    match files::open(source.path.clone(), source.options) {
        Opened::Level(source, text) => Ok((text, source.import)),
        Opened::Failed(error, _) => Err(error),
        _ => Err(Error::input("it no longer holds this level").in_file(source.path.display())),
    }
}
