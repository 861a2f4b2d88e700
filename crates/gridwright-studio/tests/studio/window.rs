//! The studio in a harness, with the actions of a user. It waits for conditions, never for a fixed time.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::egui::{DroppedFile, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use gridwright::grid::Pos;
use gridwright_studio::{FileRequest, Studio};
use tempfile::TempDir;

/// Only a test that has failed waits this long.
const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(crate) struct Window {
    pub(crate) harness: Harness<'static, Studio>,
    folder: TempDir,
    /// What the stand-in for the desktop's file dialog picks next, and what it was last asked.
    dialog: Arc<Mutex<(Option<PathBuf>, Option<FileRequest>)>>,
}

impl Window {
    pub(crate) fn new() -> Self {
        let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.05);
        let dialog = Arc::new(Mutex::new((None, None)));
        let shared = dialog.clone();
        let pick = move |request| std::mem::replace(&mut *shared.lock().unwrap(), (None, Some(request))).0;
        let harness = builder.build_eframe(|setup| Studio::new(&setup.egui_ctx, Arc::new(pick)));
        Self { harness, folder: tempfile::tempdir().unwrap(), dialog }
    }

    /// With `text` open as level.toml.
    pub(crate) fn with_level(text: &str) -> Self {
        let mut window = Self::new();
        window.drop_file("level.toml", text);
        window
    }

    pub(crate) fn on_tab(name: &str) -> Self {
        let mut window = Self::new();
        window.click(name);
        window
    }

    pub(crate) fn studio(&self) -> &Studio {
        self.harness.state()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn drop_file(&mut self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::write(&path, content).unwrap();
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < TIMEOUT, "waited in vain for {what}; the window shows {:#?}", self.texts());
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
    }

    /// Runs frames until the background work is done and shown.
    pub(crate) fn settle(&mut self) {
        self.harness.step();
        loop {
            self.until("the work to end", |window| !window.studio().is_busy());
            self.harness.run_steps(2);
            if !self.studio().is_busy() {
                return;
            }
        }
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        let text = |node: Node| node.accesskit_node().label().or_else(|| node.value());
        self.harness
            .query_all(By::new().include_labels())
            .filter(|node| node.accesskit_node().role() != Role::TextRun)
            .filter_map(text)
            .collect()
    }

    pub(crate) fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    pub(crate) fn assert_shows(&self, part: &str) {
        assert!(self.shows(part), "`{part}` is not among {:#?}", self.texts());
    }

    #[track_caller]
    pub(crate) fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut named = self.harness.query_all_by_label(name);
        let control = named.find(|node| node.accesskit_node().role() != Role::Label);
        control.unwrap_or_else(|| panic!("no control `{name}` among {:#?}", self.texts()))
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        self.control(name).click();
        self.settle();
    }

    /// Replaces what a text or number field holds.
    #[track_caller]
    pub(crate) fn fill(&mut self, name: &str, text: &str) {
        self.control(name).focus();
        self.harness.run_steps(2);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    #[track_caller]
    pub(crate) fn enter(&mut self, name: &str, text: &str) {
        self.fill(name, text);
        self.press(&[Key::Enter]);
    }

    /// Clicks a button that opens the desktop's file dialog, and there picks a file of the test's folder.
    pub(crate) fn browse(&mut self, button: &str, name: &str) -> FileRequest {
        self.dialog.lock().unwrap().0 = Some(self.path(name));
        self.click(button);
        self.dialog.lock().unwrap().1.take().expect("the file dialog was opened")
    }

    /// Types the path of a file of the test's folder into the file prompt.
    pub(crate) fn choose(&mut self, name: &str) {
        self.enter("File name", self.path(name).to_str().unwrap());
    }

    pub(crate) fn press(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.harness.key_press(key));
        self.settle();
    }

    pub(crate) fn command(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    pub(crate) fn drag_with(&mut self, button: PointerButton, points: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.harness.hover_at(points[0]);
        self.harness.event(event(points[0], true));
        points[1..].iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event(event(points[points.len() - 1], false));
        self.settle();
    }

    pub(crate) fn drag(&mut self, points: &[Pos2]) {
        self.drag_with(PointerButton::Primary, points);
    }

    pub(crate) fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.studio().view().cell_rect(Pos::new(x, y)).center()
    }

    /// Drags the main button through these cells.
    pub(crate) fn stroke(&mut self, cells: &[(i32, i32)]) {
        self.drag(&Vec::from_iter(cells.iter().map(|&(x, y)| self.cell(x, y))));
    }

    pub(crate) fn level_text(&self) -> String {
        self.control("Level text").value().unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_text_has(&self, part: &str) {
        assert!(self.level_text().contains(part), "`{part}` is not in\n{}", self.level_text());
    }

    pub(crate) fn copy_command(&mut self) -> String {
        self.control("Copy command").click_accesskit();
        self.harness.step();
        let copied = self.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        copied.expect("a command is on the clipboard")
    }
}
