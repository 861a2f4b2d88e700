//! The Terrain tab: a generator's options, and a preview that follows them.

mod preview;
mod source;

use std::time::Duration;

use eframe::egui::{Button, CentralPanel, Context, Label, Panel, RichText, Ui};
use gridwright::Error;
use gridwright::game::Look;
use gridwright::grid::{Pos, Size};
use gridwright::make::OptionKind;
use gridwright::terrain::Terrain;
use gridwright_core::terrain::terrain_kinds;
use preview::{Preview, Tints};
use source::Generator;
pub(crate) use source::{TerrainFile, TerrainSource};

use crate::canvas::{Canvas, View, Viewport};
use crate::ui::options::{self, SeedField};
use crate::ui::{self, StatusBar, Timeline, theme};
use crate::worker::{FRAME_WAIT, Worker};

const FIRST_SEED: i64 = 7;
/// The size sliders run this far, and their number fields to `MAX_SIZE`.
const MAX_SLIDER_SIDE: u32 = 2048;
const MAX_SIZE: Size = Size::new(1_000_000, 1_000_000);
/// The most cells of an endless map that are in sight along a side.
const MAX_VISIBLE: u32 = 4096;
/// A preview that is quicker than this is shown even if a slider has moved on meanwhile.
const GRACE: Duration = Duration::from_millis(250);
const STEP_SECONDS: f64 = 0.6;

/// What the user asked to do with the map that is shown.
pub(crate) enum TerrainAction {
    MakeLevels,
    Save,
}

pub(crate) struct TerrainTab {
    /// One for each generator, so that each keeps its settings, and then the file that was opened last.
    sources: Vec<TerrainSource>,
    chosen: usize,
    seed_field: SeedField,
    tints: Tints,
    /// The pass being shown, if that is not the last.
    pass: Option<usize>,
    timeline: Timeline,
    canvas: Canvas,
    worker: Worker<Preview>,
    /// What the newest task was started for, and the part of an endless map that it covers.
    requested: Option<(TerrainSource, Tints, Option<Span>)>,
    preview: Option<Preview>,
    error: Option<Error>,
}

/// A block of an endless map.
#[derive(Clone, Copy)]
struct Span {
    first: [i64; 2],
    end: [i64; 2],
}

impl Span {
    fn covers(self, other: Self) -> bool {
        (0..2).all(|axis| self.first[axis] <= other.first[axis] && self.end[axis] >= other.end[axis])
    }

    /// With room to pan in. Its corner is on a coarse grid, so that shrunken pixels cover the same cells every time.
    fn widened(self) -> Self {
        let margin = [0, 1].map(|axis| (self.end[axis] - self.first[axis]) / 3 + 64);
        let first = [0, 1].map(|axis| (self.first[axis] - margin[axis]).div_euclid(64) * 64);
        Self { first, end: [0, 1].map(|axis| self.end[axis] + margin[axis]) }
    }
}

impl TerrainTab {
    pub(crate) fn new(ctx: &Context) -> Self {
        Self {
            sources: terrain_kinds()
                .iter()
                .map(|kind| TerrainSource::Generated(Generator::new(kind, FIRST_SEED)))
                .collect(),
            chosen: 0,
            seed_field: SeedField::new(FIRST_SEED),
            tints: Tints::default(),
            pass: None,
            timeline: Timeline::default(),
            canvas: Canvas::new(),
            worker: Worker::new(ctx).with_grace(GRACE),
            requested: None,
            preview: None,
            error: None,
        }
    }

    pub(crate) fn open(&mut self, file: TerrainFile) {
        self.sources.truncate(terrain_kinds().len());
        self.sources.push(TerrainSource::File(file));
        self.choose(self.sources.len() - 1);
    }

    fn choose(&mut self, index: usize) {
        (self.chosen, self.pass) = (index, None);
        self.canvas.fit();
    }

    /// The map as it is shown.
    pub(crate) fn source(&self) -> TerrainSource {
        match (self.sources[self.chosen].clone(), self.pass) {
            (TerrainSource::Generated(generator), Some(pass)) => TerrainSource::Generated(generator.with_steps(pass)),
            (source, _) => source,
        }
    }

    fn generator(&mut self) -> Option<&mut Generator> {
        if let TerrainSource::Generated(generator) = &mut self.sources[self.chosen] { Some(generator) } else { None }
    }

    pub(crate) fn shown(&self) -> Option<&Terrain> {
        Some(&self.preview.as_ref()?.scene().ground)
    }

    pub(crate) fn view(&self) -> View {
        self.canvas.view()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, status: &mut StatusBar) -> Option<TerrainAction> {
        let mut action = None;
        ui::side_panel(ui, self, |ui, tab| tab.show_options(ui), |ui, tab| action = tab.show_footer(ui, status));
        CentralPanel::no_frame().show(ui, |ui| {
            Panel::top("facts").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.show_stats(ui)));
            if let Some(last) = self.generator().and_then(|generator| generator.steps()) {
                Panel::bottom("passes").frame(theme::bar()).show(ui, |ui| {
                    let at = self.pass.map_or(last, |pass| pass.min(last));
                    let at = self.timeline.show(ui, "step", at, last, STEP_SECONDS).unwrap_or(at);
                    self.pass = (at < last).then_some(at);
                });
            }
            self.show_map(ui, status);
        });
        status.help = "Wheel zooms · Drag pans";
        action
    }

    fn show_options(&mut self, ui: &mut Ui) {
        ui::section(ui, "Generator");
        let names = terrain_kinds().iter().map(|kind| kind.name).chain(["file"]).take(self.sources.len());
        if let Some(index) = ui::chips(ui, self.chosen, names.map(ui::title)) {
            self.choose(index);
        }
        let generator = match &mut self.sources[self.chosen] {
            TerrainSource::Generated(generator) => generator,
            TerrainSource::File(file) => return ui::note(ui, ui::file_name(&file.path)),
        };
        ui::note(ui, generator.kind.summary);
        self.seed_field.show(ui, &mut generator.seed);
        options::size(ui, &mut generator.size, MAX_SLIDER_SIDE, MAX_SIZE);
        ui::section(ui, "Options");
        let specs: Vec<_> =
            generator.kind.options.iter().copied().filter(|spec| spec.kind != OptionKind::Point).collect();
        options::options(ui, &specs, &mut generator.options);
        if let Some(spec) = generator.origin_option() {
            let was_endless = generator.origin.is_some();
            options::point_fields(ui, "Endless", spec.help, &mut generator.origin);
            if was_endless != generator.origin.is_some() {
                self.canvas.fit();
            }
        }
    }

    fn show_footer(&self, ui: &mut Ui, status: &mut StatusBar) -> Option<TerrainAction> {
        let is_valid = self.error.is_none();
        let makes = ui::wide(ui, is_valid, ui::primary("Make levels on this")).clicked();
        let row = ui.horizontal(|ui| {
            let command =
                if let TerrainSource::Generated(generator) = self.source() { generator.command().ok() } else { None };
            status.copy_button(ui, command);
            ui::wide(ui, is_valid, Button::new("Save…")).clicked().then_some(TerrainAction::Save)
        });
        makes.then_some(TerrainAction::MakeLevels).or(row.inner)
    }

    fn show_stats(&mut self, ui: &mut Ui) {
        ui.weak("Tint");
        ui.checkbox(&mut self.tints.regions, "Regions")
            .on_hover_text("Floor that joins up; or, of nodes, the parts that no single edge can split");
        ui.checkbox(&mut self.tints.bridges, "Bridges").on_hover_text("Steps whose loss would split the map");
        ui::from_right(ui, |ui| {
            if self.worker.age() > GRACE {
                ui.spinner();
                ui.weak(self.worker.progress().map_or("Generating".into(), |done| format!("{:.0}%", done * 100.0)));
            } else if let Some(preview) = &self.preview {
                let is_endless = matches!(self.requested, Some((.., Some(_))));
                let stats = format!("{}{}", if is_endless { "In sight and near it: " } else { "" }, preview.stats);
                ui.add(Label::new(RichText::new(stats).weak()).truncate());
            }
        });
    }

    fn show_map(&mut self, ui: &mut Ui, status: &mut StatusBar) {
        let window = self.generator().and_then(|generator| Some((generator.origin?, generator.size)));
        self.canvas.set_endless(window.map(|_| MAX_VISIBLE));
        if window.is_none() {
            self.update_preview(ui, None);
        }
        let (look, shown) = (self.preview.as_ref())
            .map_or((Look::Cave, Size::new(1, 1)), |preview| (preview.scene().look, preview.scene().ground.size()));
        let mut viewport = self.canvas.viewport(ui, look, window.map_or(shown, |(_, size)| size), false);
        let origin = window.map(|_| self.pan_endless(ui, &mut viewport));
        if let Some(preview) = &mut self.preview {
            let origin = origin.unwrap_or(preview.origin);
            let centre = [0, 1].map(|axis| viewport.view.centre[axis] + (origin[axis] - preview.origin[axis]) as f64);
            preview.paint(&viewport.painter, &View { centre, ..viewport.view });
        }
        if let Some((_, size)) = window {
            viewport.outline(viewport.view.block_rect(Pos::default(), size), theme::ACCENT);
        }
        if let Some(at) = viewport.hovered_cell().filter(|&at| origin.is_some() || shown.contains(at)) {
            let [x, y] = origin.unwrap_or_default();
            status.readout = format!("[{}, {}]", x + i64::from(at.x), y + i64::from(at.y));
        }
        if let Some(error) = &self.error {
            viewport.show_error(ui, &error.to_string());
        }
        self.canvas.show_buttons(ui, &viewport);
    }

    /// Keeps an endless map's window at the middle of the canvas and its surroundings generated. Returns its origin.
    fn pan_endless(&mut self, ui: &Ui, viewport: &mut Viewport) -> [i64; 2] {
        let Some(Generator { origin: Some(origin), size, .. }) = self.generator() else { return [0; 2] };
        let sides = [size.width, size.height].map(f64::from);
        let drift = [0, 1].map(|axis| (viewport.view.centre[axis] - sides[axis] / 2.0).round_ties_even() as i64);
        *origin = [0, 1].map(|axis| origin[axis] + drift[axis]);
        let origin = *origin;
        self.canvas.shift(drift.map(|cells| -cells));
        viewport.view = self.canvas.view();
        let [first, end] = viewport.view.corners().map(|at| [origin[0] + i64::from(at.x), origin[1] + i64::from(at.y)]);
        self.update_preview(ui, Some(Span { first: first.map(|cell| cell - 8), end: end.map(|cell| cell + 8) }));
        origin
    }

    /// Starts a new preview if the last one no longer fits, and takes in one that is ready.
    fn update_preview(&mut self, ui: &Ui, visible: Option<Span>) {
        let (mut source, tints) = (self.source(), self.tints);
        if let (TerrainSource::Generated(generator), Some(_)) = (&mut source, visible) {
            // The window that is saved plays no part in what is seen.
            (generator.origin, generator.size) = (Some([0; 2]), Size::new(1, 1));
        }
        let is_requested = self.requested.as_ref().is_some_and(|(requested, requested_tints, span)| {
            (requested, *requested_tints) == (&source, tints)
                && span.zip(visible).is_none_or(|(span, seen)| span.covers(seen))
        });
        if !is_requested {
            let span = visible.map(Span::widened);
            self.requested = Some((source.clone(), tints, span));
            if let (TerrainSource::Generated(generator), Some(Span { first, end })) = (&mut source, span) {
                generator.origin = Some(first);
                generator.size = Size::new((end[0] - first[0]) as u32, (end[1] - first[1]) as u32);
            }
            let origin = span.map_or([0; 2], |span| span.first);
            self.worker.submit(move |control| Ok(Preview::new(source.terrain(control)?, origin, tints)));
        }
        match self.worker.wait(FRAME_WAIT) {
            Some(Ok(preview)) => (self.preview, self.error) = (Some(preview), None),
            Some(Err(error)) => self.error = Some(error),
            None if self.worker.is_busy() => return ui.ctx().request_repaint_after(GRACE),
            None => return,
        }
        // The panels above were drawn before this arrived.
        ui.ctx().request_repaint();
    }
}
