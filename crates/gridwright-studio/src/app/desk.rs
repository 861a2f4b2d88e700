//! The level that is open, and its tie to a file: whether it is saved, and whether the file has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;
use gridwright::Error;
use gridwright::formats::ReadOptions;
use gridwright_formats::file::read_text;

use super::Shell;
use crate::edit::Editor;
use crate::files::{self, Opened, Source, Watch, name_of};
use crate::work::Worker;

pub(super) struct Desk {
    pub(super) editor: Editor,
    /// A name to save it under, without the extension.
    pub(super) stem: String,
    file: Option<(Source, Watch)>,
    /// The text that would not be lost: the file's, or one that can be made again.
    safe: Arc<str>,
    /// Whether the file has gone since it was read, or can no longer be read.
    is_file_lost: bool,
    reloader: Worker<String>,
    /// A text from outside that would replace unsaved edits.
    rival: Option<Arc<str>>,
}

impl Desk {
    pub(super) fn new(window: &Context, text: String, stem: String) -> Self {
        let text: Arc<str> = text.into();
        let editor = Editor::new(window, text.clone());
        Self { editor, stem, file: None, safe: text, is_file_lost: false, reloader: Worker::new(window), rival: None }
    }

    pub(super) fn of_file(window: &Context, source: Source, text: String) -> Self {
        let mut desk = Self::new(window, text, String::new());
        desk.tie(window, source);
        desk
    }

    fn tie(&mut self, window: &Context, source: Source) {
        self.stem = name_of(&source.path.with_extension(""));
        if let Some(id) = &source.options.level {
            self.stem.extend(std::iter::once('-').chain(id.chars().filter(|letter| letter.is_alphanumeric())));
        }
        let watch = Watch::new(window, &source.path, source.stamp);
        self.file = Some((source, watch));
    }

    pub(super) fn note_saved(&mut self, window: &Context, path: PathBuf, text: Arc<str>) {
        self.reloader.cancel();
        self.tie(
            window,
            Source { stamp: Watch::stamp(&path), path, options: ReadOptions::default(), is_level_file: true },
        );
        (self.safe, self.is_file_lost, self.rival) = (text, false, None);
    }

    /// The file that "Save" replaces.
    pub(super) fn own_path(&self) -> Option<&Path> {
        self.file.as_ref().filter(|(source, _)| source.is_level_file).map(|(source, _)| source.path.as_path())
    }

    pub(super) fn title(&self) -> String {
        self.file.as_ref().map_or_else(|| self.stem.clone(), |(source, _)| name_of(&source.path))
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.is_file_lost || self.editor.differs_from(&self.safe)
    }

    pub(super) fn has_rival(&self) -> bool {
        self.rival.is_some()
    }

    pub(super) fn settle_rival(&mut self, takes_it: bool) {
        if let Some(text) = self.rival.take().filter(|_| takes_it) {
            self.editor.replace_text(text);
        }
    }

    /// Loads the file again if it has changed.
    pub(super) fn follow_file(&mut self, shell: &mut Shell) {
        let Some((source, watch)) = &self.file else { return };
        if watch.take_change() {
            let source = source.clone();
            self.reloader.submit(move |_| reread(source));
        }
        let Some(text) = self.reloader.poll() else { return };
        self.is_file_lost = text.is_err() && source.is_level_file;
        match text {
            Ok(text) if *text == *self.safe => {}
            Ok(text) => {
                let was_edited = self.editor.differs_from(&self.safe);
                self.safe = text.into();
                self.rival = self.editor.differs_from(&self.safe).then(|| self.safe.clone());
                if !was_edited {
                    self.settle_rival(true);
                    shell.tell(format!("{} changed, and has been loaded again.", self.title()));
                }
            }
            Err(error) => shell.tell(error.to_string().lines().next().unwrap_or_default()),
        }
    }
}

fn reread(source: Source) -> Result<String, Error> {
    if source.is_level_file {
        return read_text(&source.path);
    }
    match files::open(source.path.clone(), source.options) {
        Opened::Level(_, text) => Ok(text),
        Opened::Bad(error, _) => Err(error),
        _ => Err(Error::input("it no longer holds this level").in_file(source.path.display())),
    }
}
