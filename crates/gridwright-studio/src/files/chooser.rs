//! The dialog that picks a file.
//!
//! It is drawn in the window. The desktop's own was rejected: on Linux it needs a portal that a plain X server
//! lacks, and it has no room for the format and the scale.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Context, DragValue, Frame, Id, Key, Label, Modal, ScrollArea, TextEdit, Ui, vec2};
use gridwright::Error;
use gridwright::formats::{Format, Scale};
use gridwright_core::error::printable;

use super::name_of;
use crate::ui::{self, Icon, theme};
use crate::work::{GLANCE, Worker};

const ROW_HEIGHT: f32 = 24.0;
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

struct Entry {
    path: PathBuf,
    is_folder: bool,
}

pub(crate) struct Chooser {
    pub(crate) purpose: Purpose,
    folder: PathBuf,
    lister: Worker<Vec<Entry>>,
    entries: Vec<Entry>,
    /// A name in `folder`, or any path.
    name: String,
    /// The format for a name that has no extension.
    format: Format,
    scale: Option<Scale>,
    fault: Option<String>,
    /// A file that the user has been told is there already.
    to_replace: Option<PathBuf>,
    wants_focus: bool,
}

impl Chooser {
    pub(crate) fn new(window: &Context, purpose: Purpose, folder: &Path, name: String) -> Self {
        let mut chooser = Self {
            purpose,
            folder: PathBuf::new(),
            lister: Worker::new(window),
            entries: Vec::new(),
            format: Format::of_path(Path::new(&name)).unwrap_or(Format::Toml),
            name,
            scale: None,
            fault: None,
            to_replace: None,
            wants_focus: true,
        };
        chooser.enter(folder.to_owned());
        chooser
    }

    fn enter(&mut self, folder: PathBuf) {
        (self.folder, self.entries, self.fault) = (folder.clone(), Vec::new(), None);
        self.lister.submit(move |_| list(&folder).map_err(|cause| Error::io("list this folder", &cause)));
    }

    pub(crate) fn show(&mut self, window: &Context) -> Option<Choice> {
        match self.lister.wait(GLANCE) {
            Some(Ok(entries)) => self.entries = entries,
            Some(Err(error)) => self.fault = Some(error.to_string()),
            None => {}
        }
        let shown = Modal::new(Id::unique("chooser")).frame(theme::dialog()).show(window, |ui| {
            ui.set_width(600.0);
            ui.heading(match self.purpose {
                Purpose::Open => "Open a level or terrain",
                Purpose::SaveLevel => "Save the level",
                Purpose::SaveTerrain => "Save the terrain",
            });
            self.show_place(ui);
            let mut is_confirmed = self.show_entries(ui);
            is_confirmed |= self.show_name(ui);
            if self.purpose != Purpose::Open {
                self.show_formats(ui);
            }
            self.show_buttons(ui, is_confirmed)
        });
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Choice::Cancelled))
    }

    fn show_place(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            let up = Icon::Up.button(ui, parent.is_some(), "Parent folder").clicked();
            let home = ui.button("Home").clicked();
            if let Some(folder) = parent.filter(|_| up).or_else(|| std::env::home_dir().filter(|_| home)) {
                self.enter(folder);
            }
            ui.add(Label::new(printable(&self.folder.to_string_lossy())).truncate());
        });
    }

    /// Gives whether a file was clicked twice.
    fn show_entries(&mut self, ui: &mut Ui) -> bool {
        let (mut entered, mut is_confirmed) = (None, false);
        let height = (ui.ctx().content_rect().height() - 340.0).clamp(100.0, 290.0);
        Frame::NONE.fill(theme::BACKDROP).inner_margin(6).corner_radius(6).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.set_height(height);
            let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
            area.show_rows(ui, ROW_HEIGHT, self.entries.len(), |ui, rows| {
                for Entry { path, is_folder } in &self.entries[rows] {
                    let name = name_of(path);
                    ui.spacing_mut().button_padding.x = 30.0;
                    let button = Button::selectable(self.name == name, name.as_str()).right_text("").truncate();
                    let response =
                        ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(&name);
                    let (icon, colour) =
                        if *is_folder { (Icon::Folder, theme::ACCENT) } else { (Icon::Page, theme::FAINT) };
                    icon.paint(ui.painter(), response.rect.left_center() + vec2(15.0, 0.0), colour);
                    // The second click of a double click on a folder would land on whatever is inside it.
                    if response.double_clicked() {
                        is_confirmed = !is_folder && self.name == name;
                    } else if response.clicked() && *is_folder {
                        entered = Some(path.clone());
                    } else if response.clicked() {
                        (self.name, self.wants_focus) = (name, true);
                    }
                }
            });
        });
        if let Some(folder) = entered {
            self.enter(folder);
        }
        is_confirmed
    }

    /// Gives whether Enter was pressed.
    fn show_name(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.name).hint_text("A name, or a whole path");
        let response = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 5.0))).accessible_name("File name");
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && std::mem::replace(&mut self.wants_focus, is_entered) {
            response.request_focus();
        }
        if response.changed() {
            self.fault = None;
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
                    self.format = format;
                    self.name = Path::new(&self.name).with_extension(format.extension()).to_string_lossy().into_owned();
                }
            }
        });
        ui.horizontal(|ui| {
            if self.is_picture() {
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

    fn is_picture(&self) -> bool {
        matches!(self.format, Format::Png | Format::Gif | Format::Pbm)
    }

    fn show_buttons(&mut self, ui: &mut Ui, mut is_confirmed: bool) -> Option<Choice> {
        let replaces = self.to_replace.as_ref() == Some(&self.path());
        let mut is_cancelled = false;
        if let Some(fault) = &self.fault {
            ui::fault(ui, fault);
        } else if replaces {
            ui.colored_label(theme::WARNING, format!("{} is there already. Replace it?", name_of(&self.path())));
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui::from_right(ui, |ui| {
                let label = match self.purpose {
                    Purpose::Open => "Open file",
                    _ if replaces => "Replace file",
                    _ => "Save file",
                };
                is_confirmed |= ui.add_enabled(!self.name.trim().is_empty(), ui::primary(label)).clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if is_cancelled { Some(Choice::Cancelled) } else { is_confirmed.then(|| self.confirm(replaces)).flatten() }
    }

    fn path(&self) -> PathBuf {
        let name = Path::new(self.name.trim());
        let path = match (name.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(name),
        };
        let lacks_extension = self.purpose != Purpose::Open && path.extension().is_none() && !path.is_dir();
        if lacks_extension { path.with_extension(self.format.extension()) } else { path }
    }

    fn confirm(&mut self, replaces: bool) -> Option<Choice> {
        let path = self.path();
        if path.is_dir() {
            self.name.clear();
            self.enter(path.canonicalize().unwrap_or(path));
        } else if self.purpose == Purpose::Open {
            return Some(Choice::File(path, None));
        } else if let Err(error) = Format::of_path(&path) {
            self.fault = Some(error.to_string());
        } else if path.exists() && !replaces {
            self.to_replace = Some(path);
        } else {
            return Some(Choice::File(path, self.scale.filter(|_| self.is_picture())));
        }
        None
    }
}

/// Folders first, and none of the hidden entries.
fn list(folder: &Path) -> std::io::Result<Vec<Entry>> {
    let paths = folder.read_dir()?.flatten().map(|entry| entry.path()).filter(|path| !name_of(path).starts_with('.'));
    let mut entries: Vec<_> = paths.map(|path| Entry { is_folder: path.is_dir(), path }).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, name_of(&entry.path).to_lowercase()));
    Ok(entries)
}
