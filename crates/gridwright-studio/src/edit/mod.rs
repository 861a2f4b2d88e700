//! The Edit tab: one level as a map to paint and as text to type, proved again after every change.

mod blank;
mod buffer;
mod check;
mod floors;
mod form;
mod paint;
mod questions;
mod text_pane;
mod tools;

use std::sync::Arc;

pub(crate) use blank::blank_level;
pub(crate) use buffer::Revision;
use buffer::{Buffer, Newest};
use check::{Action, LiveCheck};
pub(crate) use check::{Import, Playback};
use eframe::egui::{
    Button, CentralPanel, Context, DragValue, Frame, Key, Label, Modifiers, Panel, RichText, ScrollArea, Sense, Ui,
    vec2,
};
use form::Inspector;
use gridwright::edit::Draft;
use gridwright::game::Scene;
use gridwright::grid::{Pos, Size};
use gridwright::terrain::Terrain;
use gridwright::{Level, Problem, SolveReport};
use gridwright_core::error::plural;
use gridwright_core::level::Document;
use questions::Questions;
use text_pane::TextPane;
use tools::{Change, Tools};

use crate::canvas::{Canvas, Picture, View};
use crate::ui::{self, Icon, StatusBar, theme};

/// Typing after a pause of this many seconds begins a new undo step.
const TYPING_PAUSE: f64 = 1.0;
/// The longest side that the size fields give a map.
const MAX_SIDE: u32 = 4096;

pub(crate) struct Editor {
    buffer: Buffer,
    check: LiveCheck,
    questions: Questions,
    tools: Tools,
    inspector: Inspector,
    /// The floor on show.
    floor: usize,
    canvas: Canvas,
    /// `None` when it has to be made again.
    picture: Option<Picture>,
    /// The picture is kept for the frame of an edit, since the next frame usually has the whole new one.
    is_picture_stale: bool,
    text_pane: TextPane,
    typed_at: f64,
    shows_route: bool,
    /// What the size fields hold until it is applied.
    new_size: Option<Size>,
}

impl Editor {
    pub(crate) fn new(ctx: &Context, text: Arc<str>) -> Self {
        Self {
            buffer: Buffer::new(ctx, text),
            check: LiveCheck::new(ctx),
            questions: Questions::new(ctx),
            tools: Tools::default(),
            inspector: Inspector::default(),
            floor: 0,
            canvas: Canvas::new(),
            picture: None,
            is_picture_stale: false,
            text_pane: TextPane::default(),
            typed_at: f64::NEG_INFINITY,
            shows_route: true,
            new_size: None,
        }
    }

    pub(crate) fn revision(&self) -> &Revision {
        self.buffer.now()
    }

    pub(crate) fn differs_from(&self, text: &Arc<str>) -> bool {
        let now = self.buffer.now();
        now.newest == Newest::Draft || !(Arc::ptr_eq(&now.text, text) || now.text == *text)
    }

    /// The level or its problems, once the newest edit has been read.
    pub(crate) fn level(&self) -> Option<&gridwright::Result<Level>> {
        self.buffer.level()
    }

    pub(crate) fn solution(&self) -> Option<&SolveReport> {
        self.check.solution()
    }

    pub(crate) fn view(&self) -> View {
        self.canvas.view()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.buffer.level().is_none() || self.check.is_busy() || self.questions.is_busy()
    }

    pub(crate) fn set_import(&mut self, import: Import) {
        self.check.import = import;
    }

    /// Takes a text from outside, as a step that can be undone.
    pub(crate) fn replace_text(&mut self, text: Arc<str>) {
        self.edit(true, |buffer| buffer.set_text(text));
    }

    fn edit(&mut self, is_new_step: bool, change: impl FnOnce(&mut Buffer)) {
        if is_new_step {
            self.buffer.checkpoint();
        }
        change(&mut self.buffer);
        self.check.forget();
        self.questions.forget();
        (self.is_picture_stale, self.typed_at) = (true, f64::NEG_INFINITY);
    }

    fn repaint(&mut self, Change { draft, is_first }: Change) {
        let Some(Document { kind, header, .. }) = self.buffer.paintable().map(Arc::as_ref) else { return };
        let mut document = Document { kind, header: header.clone(), draft };
        // The recipe would no longer make this level.
        document.header.recipe = None;
        self.edit(is_first, |buffer| buffer.set_document(document));
    }

    /// As `repaint`, for a draft whose first floor is the one on show.
    fn repaint_floor(&mut self, mut change: Change) {
        floors::swap_with_first(&mut change.draft, self.floor);
        self.repaint(change);
    }

    /// A change from a field, which shares an undo step with those just before it.
    fn retype(&mut self, ui: &Ui, draft: Draft) {
        let time = ui.input(|input| input.time);
        let is_typing = ui.ctx().text_edit_focused();
        self.repaint(Change { draft, is_first: !is_typing || time - self.typed_at > TYPING_PAUSE });
        self.typed_at = if is_typing { time } else { self.typed_at };
    }

    /// The document with the floor on show as its first.
    fn document_on_show(&mut self) -> Option<Arc<Document>> {
        let mut document = Arc::clone(self.buffer.document()?);
        self.floor = self.floor.min(document.draft.floors.len());
        if self.floor > 0 {
            floors::swap_with_first(&mut Arc::make_mut(&mut document).draft, self.floor);
        }
        Some(document)
    }

    /// Takes in what the background work has found. Returns whether the level has changed.
    pub(crate) fn poll(&mut self) -> bool {
        let has_changed = self.buffer.poll();
        if std::mem::take(&mut self.is_picture_stale) || has_changed {
            self.picture = None;
        }
        if has_changed {
            self.buffer.document().into_iter().for_each(|document| self.tools.update_palette(document));
            if let Some(Ok(level)) = self.buffer.level() {
                self.check.start(level);
                self.questions.are_offered = level.has_ideas();
            }
        }
        if self.check.is_busy() {
            self.check.poll();
            self.picture.take_if(|_| !self.check.is_busy());
        }
        if self.questions.poll() {
            self.picture = None;
        }
        has_changed
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, status: &mut StatusBar) -> Option<Playback> {
        self.handle_keys(ui);
        ui::side_panel(ui, self, |ui, editor| editor.show_tools(ui), |ui, editor| editor.show_footer(ui));
        let frame = Frame::NONE.fill(theme::BAR);
        let asked = Panel::right("text")
            .default_size(320.0)
            .size_range(200.0..=900.0)
            .frame(frame)
            .show(ui, |ui| self.show_text(ui));
        let shown = CentralPanel::no_frame().show(ui, |ui| {
            let verdict =
                Panel::top("verdict").frame(theme::bar().inner_margin(8)).show(ui, |ui| self.show_verdict(ui));
            self.show_map(ui, status);
            verdict.inner
        });
        status.help = self.tools.help();
        if let Some(refusal) = self.tools.refusal.take() {
            status.notify(refusal);
        }
        if self.is_picture_stale {
            ui.ctx().request_repaint();
        }
        shown.inner.or(asked.inner)
    }

    /// The text pane's own undo is bypassed, so that there is one history for typing and painting.
    fn handle_keys(&mut self, ui: &Ui) {
        if ui::keys_are_free(ui.ctx()) || ui.memory(|memory| memory.has_focus(TextPane::id())) {
            let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
            if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
                self.redo();
            } else if pressed(Modifiers::COMMAND, Key::Z) {
                self.undo();
            }
        }
    }

    fn undo(&mut self) {
        if self.buffer.can_undo() {
            self.edit(false, Buffer::undo);
        }
    }

    fn redo(&mut self) {
        if self.buffer.can_redo() {
            self.edit(false, Buffer::redo);
        }
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        let Some(document) = self.buffer.document().cloned() else { return };
        let (forms, draft, shown) =
            (document.kind.forms(), &document.draft, self.floor.min(document.draft.floors.len()));
        self.floor = shown;
        let mut changed = forms.first_floor.and_then(|first| floors::show(ui, draft, first, &mut self.floor));
        if self.floor != shown {
            (self.picture, self.new_size, self.inspector.place) = (None, None, None);
            self.canvas.fit();
        }
        self.tools.show(ui);
        if self.tools.is_inspecting() {
            changed = changed.or(self.inspector.show(ui, forms, draft));
        }
        changed.into_iter().for_each(|draft| self.retype(ui, draft));
    }

    fn show_footer(&mut self, ui: &mut Ui) {
        if let Some(document) = self.document_on_show() {
            let now = document.draft.ground.size();
            let mut size = self.new_size.unwrap_or(now);
            ui.horizontal(|ui| {
                ui.label("Size");
                for (name, side, now) in
                    [("Columns", &mut size.width, now.width), ("Rows", &mut size.height, now.height)]
                {
                    let field = DragValue::new(side).range(1..=MAX_SIDE.max(now)).speed(0.2).min_size(vec2(50.0, 24.0));
                    ui.add(field).accessible_name(name).on_hover_text(name);
                }
                let button = ui::wide(ui, size != now && self.buffer.paintable().is_some(), Button::new("Resize"));
                self.new_size = (size != now).then_some(size);
                if button.on_hover_text("Crop or extend the right and bottom sides").clicked() {
                    let mut draft = document.draft.clone();
                    draft.resize(size);
                    self.repaint_floor(Change { draft, is_first: true });
                    self.canvas.fit();
                }
            });
        }
        ui.horizontal(|ui| {
            if Icon::Undo.button(ui, self.buffer.can_undo(), "Undo").clicked() {
                self.undo();
            }
            if Icon::Redo.button(ui, self.buffer.can_redo(), "Redo").clicked() {
                self.redo();
            }
            if ui::from_right(ui, |ui| ui.checkbox(&mut self.shows_route, "Show the route")).changed() {
                self.picture = None;
            }
        });
    }

    fn show_verdict(&mut self, ui: &mut Ui) -> Option<Playback> {
        self.check.show(ui, self.buffer.level()).and_then(|action| self.act(action))
    }

    fn act(&mut self, action: Action) -> Option<Playback> {
        match action {
            Action::Watch(playback) => return Some(playback),
            Action::Store(moves) => {
                let mut document = Document::clone(self.buffer.paintable()?);
                document.header.solution = Some(moves);
                self.edit(true, |buffer| buffer.set_document(document));
            }
            Action::State(idea) => {
                let mut draft = self.buffer.paintable()?.draft.clone();
                draft.properties.set("idea", idea);
                self.repaint(Change { draft, is_first: true });
            }
        }
        None
    }

    fn show_text(&mut self, ui: &mut Ui) -> Option<Playback> {
        let level = self.buffer.level().and_then(|level| level.as_ref().ok());
        let panel = Panel::bottom("questions").frame(theme::panel());
        let asked = self.questions.are_offered.then(|| panel.show(ui, |ui| self.questions.show(ui, level)).inner);
        let problems =
            self.buffer.level().and_then(|level| level.as_ref().err()).map(|error| error.problems().to_vec());
        let (problems, warnings) =
            (problems.unwrap_or_default(), [self.check.explanations(), self.check.warnings()].concat());
        if !problems.is_empty() || !warnings.is_empty() {
            Panel::bottom("problems").frame(theme::panel()).show(ui, |ui| self.show_problems(ui, &problems, &warnings));
        }
        let now = self.buffer.now();
        let typed = Frame::NONE
            .inner_margin(4)
            .show(ui, |ui| self.text_pane.show(ui, &now.text, now.newest != Newest::Draft, &problems));
        if let Some(text) = typed.inner {
            let time = ui.input(|input| input.time);
            self.edit(time - self.typed_at > TYPING_PAUSE, |buffer| buffer.set_text(text.into()));
            self.typed_at = time;
        }
        self.act(asked??)
    }

    fn show_problems(&mut self, ui: &mut Ui, problems: &[Problem], warnings: &[String]) {
        if !problems.is_empty() {
            ui.weak(plural(problems.len(), "problem"));
        }
        ScrollArea::vertical().max_height(180.0).min_scrolled_height(180.0).auto_shrink([false, true]).show(ui, |ui| {
            for problem in problems {
                let place = problem.line().map_or_else(String::new, |line| format!("Line {line}: "));
                let text = RichText::new(format!("{place}{}", problem.message())).size(13.0).color(theme::BAD);
                if ui.add(Label::new(text).wrap().sense(Sense::click())).clicked() {
                    self.text_pane.wanted_line = problem.line();
                }
            }
            for warning in warnings {
                ui::text(ui, warning, 13.0, theme::WARNING);
            }
        });
    }

    fn show_map(&mut self, ui: &mut Ui, status: &mut StatusBar) {
        let Some(document) = self.document_on_show() else {
            ui.centered_and_justified(|ui| ui.weak("The map appears once the text can be read."));
            return;
        };
        let size = document.draft.ground.size();
        let viewport = self.canvas.viewport(ui, document.kind.about.look, size, true);
        let mut picture = self.picture.take().unwrap_or_else(|| Picture::new(self.scene(&document)));
        picture.paint(&viewport.painter, &viewport.view);
        if let Some(at) = viewport.hovered_cell().filter(|&at| size.contains(at)) {
            let names = picture.scene().pieces.iter().filter(|piece| piece.at == at).map(|piece| &*piece.sprite.name);
            status.readout = format!("{}   {at}", Vec::from_iter(names).join(" + "));
            for area in self.check.import.areas.iter().filter(|area| area.floor == self.floor) {
                let within = Pos::new(at.x - area.corner.x, at.y - area.corner.y);
                status.readout.extend(area.size.contains(within).then(|| format!("   {} {within}", area.name)));
            }
        }
        self.picture = Some(picture);
        if let Some((_, at)) = self.inspector.place.filter(|&(_, at)| self.tools.is_inspecting() && size.contains(at)) {
            viewport.outline(viewport.view.cell_rect(at), theme::ACCENT);
        }
        if self.buffer.paintable().is_some() {
            self.tools.apply(ui, &viewport, &document).into_iter().for_each(|change| self.repaint_floor(change));
            self.tools.inspected.take().into_iter().for_each(|at| self.inspector.select(self.floor, at));
        } else if self.buffer.level().is_some() {
            viewport.show_error(ui, "The text cannot be read. Mend it, or undo, to paint again.");
        }
        self.canvas.show_buttons(ui, &viewport);
    }

    /// The level's own scene says more than the draft's, such as which rules are in force, so it is used if there is one.
    fn scene(&self, Document { kind, draft, .. }: &Document) -> Scene {
        let floor = |scene: Scene, index: usize| scene.floors().nth(index).cloned();
        let own =
            self.buffer.level().and_then(|level| level.as_ref().ok()).and_then(|it| floor(it.scene(), self.floor));
        let own = own.and_then(|mut scene| {
            if self.shows_route {
                self.check.draw_findings(&mut scene, self.floor);
            }
            self.questions.draw_findings(&mut scene);
            aligned(scene, &draft.ground)
        });
        own.unwrap_or_else(|| kind.draft_scene(draft))
    }
}

/// The scene moved onto the draft's ground. A level is cropped to its nodes, but the map must not jump during an edit.
fn aligned(mut scene: Scene, ground: &Terrain) -> Option<Scene> {
    let (Terrain::Links(cropped), Terrain::Links(whole)) = (&*scene.ground, ground) else { return Some(scene) };
    let (from, to) = cropped.nodes().next().zip(whole.nodes().next())?;
    let moved = |at: Pos| Pos::new(at.x + to.x - from.x, at.y + to.y - from.y);
    if !cropped.nodes().map(moved).eq(whole.nodes()) {
        return None;
    }
    let pieces = scene.pieces.iter_mut().map(|piece| &mut piece.at);
    let ends = scene.marked_links.iter_mut().flat_map(|link| &mut link.ends);
    for at in pieces.chain(ends).chain(scene.route.iter_mut().flat_map(|route| &mut route.cells).flatten()) {
        *at = moved(*at);
    }
    scene.ground = Arc::new(ground.clone());
    Some(scene)
}
