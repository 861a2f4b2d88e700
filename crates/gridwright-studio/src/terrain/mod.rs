//! The Terrain tab: a generator's options, and a preview that follows them.

mod design;
mod preview;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use design::Design;
use eframe::egui::{Button, CentralPanel, Context, Label, Panel, RichText, Ui};
use gridwright::game::Look;
use gridwright::grid::{Pos, Size};
use gridwright::make::OptionKind;
use gridwright::terrain::Terrain;
use gridwright::{Control, Error, Result};
use gridwright_core::terrain::terrain_kinds;
use preview::{Preview, Tints};

use crate::app::{Request, Shell};
use crate::canvas::{Canvas, Stage, View};
use crate::files::name_of;
use crate::ui::options::{self, SeedField};
use crate::ui::{self, Timeline, theme};
use crate::work::{GLANCE, Worker};

const FIRST_SEED: i64 = 7;
/// The size sliders run this far, and their number fields to the most.
const USUAL_SIDE: u32 = 2048;
const MAX_SIZE: Size = Size::new(1_000_000, 1_000_000);
/// The most cells of an endless map that are in sight along a side.
const MAX_IN_SIGHT: u32 = 4096;
/// A preview that is quicker than this is shown even if a slider has moved on meanwhile.
const GRACE: Duration = Duration::from_millis(250);
const SECONDS_A_PASS: f64 = 0.6;

/// A map to show, save or make levels on.
#[derive(Clone, PartialEq)]
pub(crate) enum Ground {
    Designed(Design),
    File(TerrainFile),
}

#[derive(Clone)]
pub(crate) struct TerrainFile {
    pub(crate) path: PathBuf,
    pub(crate) terrain: Arc<Terrain>,
}

impl PartialEq for TerrainFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.terrain, &other.terrain)
    }
}

impl Ground {
    pub(crate) fn terrain(&self, control: &Control) -> Result<Arc<Terrain>> {
        match self {
            Self::Designed(design) => design.generate(control).map(Arc::new),
            Self::File(file) => Ok(file.terrain.clone()),
        }
    }

    /// A name for its file, without the extension.
    pub(crate) fn stem(&self) -> String {
        match self {
            Self::Designed(design) => format!("{}-{}", design.kind.name, design.seed),
            Self::File(file) => name_of(&file.path.with_extension("")),
        }
    }
}

pub(crate) struct TerrainTab {
    /// One for each generator, so that each keeps its settings, and then the file that was opened last.
    grounds: Vec<Ground>,
    chosen: usize,
    seed_field: SeedField,
    tints: Tints,
    /// The pass being shown, if that is not the last.
    pass: Option<usize>,
    timeline: Timeline,
    canvas: Canvas,
    generator: Worker<Preview>,
    /// What the newest task was started for, and the part of an endless map that it covers.
    ordered: Option<(Ground, Tints, Option<Span>)>,
    preview: Option<Preview>,
    fault: Option<Error>,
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
    pub(crate) fn new(window: &Context) -> Self {
        Self {
            grounds: terrain_kinds().iter().map(|kind| Ground::Designed(Design::new(kind, FIRST_SEED))).collect(),
            chosen: 0,
            seed_field: SeedField::new(FIRST_SEED),
            tints: Tints::default(),
            pass: None,
            timeline: Timeline::default(),
            canvas: Canvas::new(),
            generator: Worker::new(window).with_grace(GRACE),
            ordered: None,
            preview: None,
            fault: None,
        }
    }

    pub(crate) fn open(&mut self, file: TerrainFile) {
        self.grounds.truncate(terrain_kinds().len());
        self.grounds.push(Ground::File(file));
        self.choose(self.grounds.len() - 1);
    }

    fn choose(&mut self, index: usize) {
        (self.chosen, self.pass) = (index, None);
        self.canvas.fit();
    }

    /// The map as it is shown.
    pub(crate) fn ground(&self) -> Ground {
        match (self.grounds[self.chosen].clone(), self.pass) {
            (Ground::Designed(design), Some(pass)) => Ground::Designed(design.with_passes(pass)),
            (ground, _) => ground,
        }
    }

    fn design(&mut self) -> Option<&mut Design> {
        if let Ground::Designed(design) = &mut self.grounds[self.chosen] { Some(design) } else { None }
    }

    pub(crate) fn shown(&self) -> Option<&Terrain> {
        Some(&self.preview.as_ref()?.scene().ground)
    }

    pub(crate) fn view(&self) -> View {
        self.canvas.view()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.generator.is_busy()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui::side_panel(ui, self, |ui, tab| tab.show_options(ui), |ui, tab| tab.show_footer(ui, shell));
        CentralPanel::no_frame().show(ui, |ui| {
            Panel::top("facts").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.show_facts(ui)));
            if let Some(last) = self.design().and_then(|design| design.passes()) {
                Panel::bottom("passes").frame(theme::bar()).show(ui, |ui| {
                    let at = self.pass.map_or(last, |pass| pass.min(last));
                    let at = self.timeline.show(ui, "step", at, last, SECONDS_A_PASS).unwrap_or(at);
                    self.pass = (at < last).then_some(at);
                });
            }
            self.show_map(ui, shell);
        });
        shell.advice = "Wheel zooms · Drag pans";
    }

    fn show_options(&mut self, ui: &mut Ui) {
        ui::section(ui, "Generator");
        ui.horizontal_wrapped(|ui| {
            for index in 0..self.grounds.len() {
                let name = terrain_kinds().get(index).map_or_else(|| "File".to_owned(), |kind| ui::title(kind.name));
                if ui::chip(ui, index == self.chosen, &name).clicked() {
                    self.choose(index);
                }
            }
        });
        let design = match &mut self.grounds[self.chosen] {
            Ground::Designed(design) => design,
            Ground::File(file) => return drop(ui::note(ui, name_of(&file.path))),
        };
        ui::note(ui, design.kind.summary);
        self.seed_field.show(ui, &mut design.seed);
        options::size(ui, &mut design.size, USUAL_SIDE, MAX_SIZE);
        ui::section(ui, "Options");
        let specs: Vec<_> = design.kind.options.iter().copied().filter(|spec| spec.kind != OptionKind::Point).collect();
        options::options(ui, &specs, &mut design.options);
        if let Some(spec) = design.origin_option() {
            let was_endless = design.origin.is_some();
            options::point_fields(ui, "Endless", spec.help, &mut design.origin);
            if was_endless != design.origin.is_some() {
                self.canvas.fit();
            }
        }
    }

    fn show_footer(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (ground, is_sound) = (self.ground(), self.fault.is_none());
        if ui::wide(ui, is_sound, ui::primary("Make levels on this")).clicked() {
            shell.ask(Request::MakeOn(ground.clone()));
        }
        ui.horizontal(|ui| {
            let command = if let Ground::Designed(design) = &ground { design.command().ok() } else { None };
            shell.copy_button(ui, command);
            if ui::wide_as_row(ui, is_sound, Button::new("Save…")).clicked() {
                shell.ask(Request::SaveTerrain);
            }
        });
    }

    fn show_facts(&mut self, ui: &mut Ui) {
        ui.weak("Tint");
        ui.checkbox(&mut self.tints.regions, "Regions")
            .on_hover_text("Floor that joins up; or, of nodes, the parts that no single edge can split");
        ui.checkbox(&mut self.tints.bridges, "Bridges").on_hover_text("Steps whose loss would split the map");
        ui::from_right(ui, |ui| {
            if self.generator.age() > GRACE {
                ui.spinner();
                ui.weak(self.generator.progress().map_or("Generating".into(), |done| format!("{:.0}%", done * 100.0)));
            } else if let Some(preview) = &self.preview {
                let is_endless = matches!(self.ordered, Some((.., Some(_))));
                let facts = format!("{}{}", if is_endless { "In sight and near it: " } else { "" }, preview.facts);
                ui.add(Label::new(RichText::new(facts).weak()).truncate());
            }
        });
    }

    fn show_map(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let window = self.design().and_then(|design| Some((design.origin?, design.size)));
        self.canvas.set_endless(window.map(|_| MAX_IN_SIGHT));
        if window.is_none() {
            self.follow(ui, None);
        }
        let (look, shown) = (self.preview.as_ref())
            .map_or((Look::Cave, Size::new(1, 1)), |preview| (preview.scene().look, preview.scene().ground.size()));
        let mut stage = self.canvas.stage(ui, look, window.map_or(shown, |(_, size)| size), false);
        let origin = window.map(|_| self.roam(ui, &mut stage));
        if let Some(preview) = &mut self.preview {
            let origin = origin.unwrap_or(preview.origin);
            let centre = [0, 1].map(|axis| stage.view.centre[axis] + (origin[axis] - preview.origin[axis]) as f64);
            preview.paint(&stage.painter, &View { centre, ..stage.view });
        }
        if let Some((_, size)) = window {
            stage.outline(stage.view.block_rect(Pos::default(), size), theme::ACCENT);
        }
        if let Some(at) = stage.hovered_cell().filter(|&at| origin.is_some() || shown.contains(at)) {
            let [x, y] = origin.unwrap_or_default();
            shell.readout = format!("[{}, {}]", x + i64::from(at.x), y + i64::from(at.y));
        }
        if let Some(fault) = &self.fault {
            stage.explain(ui, &fault.to_string());
        }
        self.canvas.show_buttons(ui, &stage);
    }

    /// Keeps an endless map's window at the middle of the canvas and its surroundings generated. Gives its origin.
    fn roam(&mut self, ui: &Ui, stage: &mut Stage) -> [i64; 2] {
        let Some(Design { origin: Some(origin), size, .. }) = self.design() else { return [0; 2] };
        let sides = [size.width, size.height].map(f64::from);
        let drift = [0, 1].map(|axis| (stage.view.centre[axis] - sides[axis] / 2.0).round_ties_even() as i64);
        *origin = [0, 1].map(|axis| origin[axis] + drift[axis]);
        let origin = *origin;
        self.canvas.shift(drift.map(|cells| -cells));
        stage.view = self.canvas.view();
        let [first, end] = stage.view.corners().map(|at| [origin[0] + i64::from(at.x), origin[1] + i64::from(at.y)]);
        self.follow(ui, Some(Span { first: first.map(|cell| cell - 8), end: end.map(|cell| cell + 8) }));
        origin
    }

    /// Orders a new preview if the last one no longer fits, and takes in one that is ready.
    fn follow(&mut self, ui: &Ui, in_sight: Option<Span>) {
        let (mut ground, tints) = (self.ground(), self.tints);
        if let (Ground::Designed(design), Some(_)) = (&mut ground, in_sight) {
            // The window that is saved plays no part in what is seen.
            (design.origin, design.size) = (Some([0; 2]), Size::new(1, 1));
        }
        let is_ordered = self.ordered.as_ref().is_some_and(|(ordered, ordered_tints, span)| {
            (ordered, *ordered_tints) == (&ground, tints)
                && span.zip(in_sight).is_none_or(|(span, seen)| span.covers(seen))
        });
        if !is_ordered {
            let span = in_sight.map(Span::widened);
            self.ordered = Some((ground.clone(), tints, span));
            if let (Ground::Designed(design), Some(Span { first, end })) = (&mut ground, span) {
                design.origin = Some(first);
                design.size = Size::new((end[0] - first[0]) as u32, (end[1] - first[1]) as u32);
            }
            let origin = span.map_or([0; 2], |span| span.first);
            self.generator.submit(move |control| Ok(Preview::new(ground.terrain(control)?, origin, tints)));
        }
        match self.generator.wait(GLANCE) {
            Some(Ok(preview)) => (self.preview, self.fault) = (Some(preview), None),
            Some(Err(error)) => self.fault = Some(error),
            None if self.generator.is_busy() => return ui.ctx().request_repaint_after(GRACE),
            None => return,
        }
        // The panels above were drawn before this arrived.
        ui.ctx().request_repaint();
    }
}
