//! Opening and saving, and the questions that they raise.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Context, ViewportCommand};
use gridwright::formats::{Format, ReadOptions, Scale, WriteOptions, write_level, write_terrain};
use gridwright_formats::file::write_text;

use super::desk::Desk;
use super::dialogs::Dialog;
use super::{Studio, Tab};
use crate::files::{self, Chooser, Opened, Purpose, Source, name_of};
use crate::terrain::TerrainFile;

/// Something that puts an end to the open level.
pub(super) enum Parting {
    Quit,
    ForText { text: String, stem: String },
    ForFile(Source, String),
}

pub(super) struct Saved {
    path: PathBuf,
    /// The text, if what was written is the open level's own file.
    text: Option<Arc<str>>,
    warnings: Vec<String>,
}

impl Studio {
    /// Opens a level or terrain, in the background.
    pub fn open(&mut self, path: PathBuf, options: ReadOptions) {
        self.note_folder(&path);
        self.opener.submit(move |_| Ok(files::open(path, options)));
    }

    fn note_folder(&mut self, path: &Path) {
        let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
        self.folder = folder.filter(|folder| folder.is_dir()).unwrap_or_else(|| self.folder.clone());
    }

    pub(super) fn take(&mut self, window: &Context, opened: Opened) {
        match opened {
            Opened::Level(source, text) => self.ask_before(window, Parting::ForFile(source, text)),
            Opened::Several(source, entries) => self.dialog = Some(Dialog::Several(source, entries)),
            Opened::Terrain(path, terrain) => {
                self.terrain.open(TerrainFile { path, terrain: Arc::new(terrain) });
                self.tab = Tab::Terrain;
            }
            Opened::Bad(error, offers) => {
                self.dialog = Some(Dialog::Fault("This file cannot be opened", error, offers))
            }
        }
    }

    /// Goes ahead, unless that would lose work.
    pub(super) fn ask_before(&mut self, window: &Context, parting: Parting) {
        if self.saver.is_busy() {
            self.parting = Some(parting);
        } else if self.desk.is_unsaved() {
            (self.parting, self.dialog) = (Some(parting), Some(Dialog::Unsaved));
        } else {
            self.part(window, parting);
        }
    }

    pub(super) fn part(&mut self, window: &Context, parting: Parting) {
        self.desk = match parting {
            Parting::Quit => {
                self.may_close = true;
                return window.send_viewport_cmd(ViewportCommand::Close);
            }
            Parting::ForText { text, stem } => Desk::new(window, text, stem),
            Parting::ForFile(source, text) => Desk::of_file(window, source, text),
        };
        (self.play, self.tab) = (None, Tab::Edit);
    }

    pub(super) fn choose_file(&mut self, window: &Context, purpose: Purpose, format: Format) {
        let name = match purpose {
            Purpose::Open => String::new(),
            Purpose::SaveLevel => format!("{}.{}", self.desk.stem, format.extension()),
            Purpose::SaveTerrain => format!("{}.{}", self.terrain.ground().stem(), format.extension()),
        };
        self.dialog = Some(Dialog::Chooser(Box::new(Chooser::new(window, purpose, &self.folder, name))));
    }

    pub(super) fn save(&mut self, window: &Context) {
        match self.desk.own_path() {
            Some(path) => self.save_text(path.to_owned()),
            None => self.choose_file(window, Purpose::SaveLevel, Format::Toml),
        }
    }

    /// The text is written as it stands, so comments are kept and an unfinished level is no obstacle.
    fn save_text(&mut self, path: PathBuf) {
        let revision = self.desk.editor.revision().clone();
        self.saver.submit(move |_| {
            let text = revision.latest_text();
            write_text(&path, &text)?;
            Ok(Saved { path, text: Some(text), warnings: Vec::new() })
        });
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf, scale: Option<Scale>) {
        self.note_folder(&path);
        let (format, mut options) = (Format::of_path(&path).ok(), WriteOptions::default());
        options.scale = scale;
        match purpose {
            Purpose::Open => self.open(path, ReadOptions::default()),
            Purpose::SaveLevel if format == Some(Format::Toml) => self.save_text(path),
            Purpose::SaveLevel => {
                let (revision, proved) = (self.desk.editor.revision().clone(), self.desk.editor.solution().cloned());
                self.saver.submit(move |control| {
                    let mut level =
                        gridwright_core::level::read_toml(&revision.latest_text(), &gridwright::games::registry())?;
                    if let Some(proved) = proved.filter(|_| !matches!(level.stored_report(), Some(Ok(_)))) {
                        level = level.with_solution(proved.moves);
                    }
                    Ok(Saved { warnings: write_level(&level, &path, &options, control)?, path, text: None })
                });
            }
            Purpose::SaveTerrain => {
                let ground = self.terrain.ground();
                self.saver.submit(move |control| {
                    let warnings = write_terrain(&*ground.terrain(control)?, &path, &options, control)?;
                    Ok(Saved { path, text: None, warnings })
                });
            }
        }
    }

    /// Takes in the opening and saving that have ended.
    pub(super) fn poll_files(&mut self, window: &Context) {
        match self.saver.poll() {
            Some(Ok(Saved { path, text, warnings })) => {
                self.shell.tell(format!("Saved {}. {}", name_of(&path), warnings.join(" ")).trim_end());
                if let Some(text) = text {
                    self.desk.note_saved(window, path, text);
                }
                if let Some(parting) = self.parting.take() {
                    self.ask_before(window, parting);
                }
            }
            Some(Err(error)) => {
                (self.parting, self.dialog) = (None, Some(Dialog::Fault("It was not saved", error, Vec::new())));
            }
            None if self.saver.is_busy() => {}
            None => self.desk.follow_file(&mut self.shell),
        }
        // A file that is ready waits for the answer to any question that is on the screen.
        if self.dialog.is_none()
            && let Some(opened) = self.opener.poll()
        {
            self.take(window, opened.unwrap_or_else(|error| Opened::Bad(error, Vec::new())));
        }
    }
}
