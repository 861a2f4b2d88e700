//! Asking for a file: the desktop's dialog, over a form with the path, the format and the scale.
//!
//! The form is there because a desktop's dialog has no room for options, and because a bare X server has no such
//! dialog at all.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::CreationContext;
use eframe::egui::{Context, DragValue, Key, TextEdit, Ui, vec2};
use gridwright::formats::{Format, Scale};
use gridwright_core::error::printable;

use crate::ui::{self, Answer, theme};
use crate::worker::Worker;

/// Elsewhere rfd gives the same answer for "cancelled" and for "no dialog is installed".
const ALWAYS_HAS_DIALOG: bool = cfg!(any(windows, target_os = "macos"));
/// Each format, what it is, and whether it can hold terrain alone.
const FORMATS: [(Format, &str, bool); 10] = [
    (Format::Toml, "A level file, with its comments", false),
    (Format::Png, "A picture", true),
    (Format::Gif, "An animation of the solution", false),
    (Format::Text, "The bare map as text", true),
    (Format::Pbm, "A bitmap of the walls", true),
    (Format::Tmx, "A Tiled map in XML", true),
    (Format::Tmj, "A Tiled map in JSON", true),
    (Format::Ldtk, "An LDtk project", true),
    (Format::Json, "Plain JSON, for any engine", true),
    (Format::Csv, "The tiles as comma-separated numbers", true),
];

/// What a [`FileDialog`] is asked for.
pub struct FileRequest {
    pub title: &'static str,
    pub folder: PathBuf,
    /// The name to suggest when saving; `None` when opening.
    pub name: Option<String>,
}

/// Blocks until a file is picked. When saving, it is the dialog that asks before a file is replaced.
pub type FileDialog = Arc<dyn Fn(FileRequest) -> Option<PathBuf> + Send + Sync>;

/// The desktop's own dialog, in front of this window.
pub fn desktop_file_dialog(parent: &CreationContext) -> FileDialog {
    let dialog = rfd::FileDialog::new().set_parent(parent);
    Arc::new(move |FileRequest { title, folder, name }| {
        let dialog = dialog.clone().set_title(title).set_directory(folder);
        match name {
            Some(name) => dialog.set_file_name(name).save_file(),
            None => dialog.pick_file(),
        }
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    SaveLevel,
    SaveTerrain,
}

pub(crate) enum Choice {
    Cancelled,
    File(PathBuf, Option<Scale>),
}

pub(crate) struct FilePrompt {
    purpose: Purpose,
    dialog: FileDialog,
    browser: Worker<Option<PathBuf>>,
    folder: PathBuf,
    /// A name in `folder`, or any path.
    name: String,
    /// The format for a name that has no extension.
    format: Format,
    scale: Option<Scale>,
    warning: Option<String>,
    /// An existing file that the user has been warned about.
    to_replace: Option<PathBuf>,
    wants_focus: bool,
}

impl FilePrompt {
    pub(crate) fn new(ctx: &Context, dialog: FileDialog, purpose: Purpose, folder: PathBuf, name: String) -> Self {
        let (format, browser) = (Format::of_path(Path::new(&name)).unwrap_or(Format::Toml), Worker::new(ctx));
        let (scale, warning, to_replace) = Default::default();
        let mut prompt =
            Self { purpose, dialog, browser, folder, name, format, scale, warning, to_replace, wants_focus: true };
        // An export has a format and a scale to set first.
        if format == Format::Toml {
            prompt.browse();
        }
        prompt
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.browser.is_busy()
    }

    fn title(&self) -> &'static str {
        match self.purpose {
            Purpose::Open => "Open a level or terrain",
            Purpose::SaveLevel => "Save the level",
            Purpose::SaveTerrain => "Save the terrain",
        }
    }

    fn browse(&mut self) {
        let (path, dialog) = (self.path(), self.dialog.clone());
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&self.folder).to_owned();
        let name = (self.purpose != Purpose::Open).then(|| ui::file_name(&path));
        let request = FileRequest { title: self.title(), folder, name };
        self.warning = None;
        self.browser.submit(move |_| Ok(dialog(request)));
    }

    pub(crate) fn show(&mut self, ctx: &Context) -> Option<Choice> {
        match self.browser.poll() {
            Some(Ok(Some(path))) => {
                (self.name, self.to_replace) = (path.to_string_lossy().into_owned(), Some(path.clone()));
                ctx.request_repaint();
                return self.confirm(self.with_extension(path));
            }
            Some(Ok(None)) if ALWAYS_HAS_DIALOG && self.format == Format::Toml => return Some(Choice::Cancelled),
            Some(_) if !ALWAYS_HAS_DIALOG => {
                let advice = "No file was picked. If no dialog appeared, type a path, or install zenity.";
                self.warning = Some(advice.to_owned());
            }
            _ => {}
        }
        let path = self.path();
        let label = match self.purpose {
            Purpose::Open => "Open file",
            _ if self.to_replace.as_ref() == Some(&path) => "Replace file",
            _ => "Save file",
        };
        match ui::dialog(ctx, (self.title(), 600.0), &[label], "Cancel", |ui| self.show_form(ui).then_some(0))? {
            Answer::Dismissed => Some(Choice::Cancelled),
            Answer::Picked(_) => self.confirm(self.path()),
        }
    }

    /// Returns whether Enter was pressed.
    fn show_form(&mut self, ui: &mut Ui) -> bool {
        let row = |ui: &mut Ui| {
            if ui.add_enabled_ui(!self.is_busy(), |ui| ui.button("Browse…")).inner.clicked() {
                self.browse();
            }
            let field = TextEdit::singleline(&mut self.name).hint_text("A name, or a whole path");
            ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 4.0))).accessible_name("File name")
        };
        let response = ui.horizontal(|ui| ui::from_right(ui, row)).inner;
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && std::mem::replace(&mut self.wants_focus, is_entered) {
            response.request_focus();
        }
        if response.changed() {
            (self.warning, self.to_replace) = (None, None);
        }
        let path = self.path();
        let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path);
        ui::note(ui, format!("In {}", printable(&folder.to_string_lossy())));
        if self.purpose != Purpose::Open {
            self.show_formats(ui);
        }
        if let Some(warning) = &self.warning {
            ui::text(ui, warning, 14.0, theme::WARNING);
        }
        is_entered
    }

    fn show_formats(&mut self, ui: &mut Ui) {
        self.format = Format::of_path(Path::new(&self.name)).unwrap_or(self.format);
        ui.horizontal_wrapped(|ui| {
            ui.label("Format");
            for (format, _, holds_terrain) in FORMATS {
                if (holds_terrain || self.purpose == Purpose::SaveLevel)
                    && ui::chip(ui, self.format == format, format.extension()).clicked()
                {
                    (self.format, self.warning, self.to_replace) = (format, None, None);
                    self.name = Path::new(&self.name).with_extension(format.extension()).to_string_lossy().into_owned();
                }
            }
        });
        ui.horizontal(|ui| {
            if is_picture(self.format) {
                let mut is_scaled = self.scale.is_some();
                if ui.checkbox(&mut is_scaled, "Scale").on_hover_text("Enlarge each axis by a whole factor").changed() {
                    self.scale = is_scaled.then_some(Scale { x: 4, y: 4 });
                }
                for (axis, factor) in self.scale.iter_mut().flat_map(|scale| [("X", &mut scale.x), ("Y", &mut scale.y)])
                {
                    ui.label(axis);
                    ui.add(DragValue::new(factor).range(1..=1024).speed(0.1)).accessible_name(format!("Scale {axis}"));
                }
            }
            let about = FORMATS.iter().find(|(format, ..)| *format == self.format).map_or("", |(_, about, _)| about);
            ui::from_right(ui, |ui| ui.weak(about));
        });
    }

    fn path(&self) -> PathBuf {
        let name = Path::new(self.name.trim());
        self.with_extension(match (name.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(name),
        })
    }

    fn with_extension(&self, path: PathBuf) -> PathBuf {
        let lacks_one = self.purpose != Purpose::Open && path.extension().is_none() && !path.is_dir();
        if lacks_one { path.with_extension(self.format.extension()) } else { path }
    }

    fn confirm(&mut self, path: PathBuf) -> Option<Choice> {
        self.warning = Some(match Format::of_path(&path) {
            _ if path.is_dir() => "That is a folder. Add the name of a file.".to_owned(),
            _ if self.purpose == Purpose::Open => return Some(Choice::File(path, None)),
            Err(error) => error.to_string(),
            Ok(_) if path.exists() && self.to_replace.as_ref() != Some(&path) => {
                format!("{} already exists. Replace it?", ui::file_name(self.to_replace.insert(path)))
            }
            Ok(format) => return Some(Choice::File(path, self.scale.filter(|_| is_picture(format)))),
        });
        None
    }
}

fn is_picture(format: Format) -> bool {
    matches!(format, Format::Png | Format::Gif | Format::Pbm)
}
