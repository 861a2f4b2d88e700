//! The tools and the palette, and what the pointer does with them on the canvas.

use eframe::egui::{
    Align2, Button, Color32, CursorIcon, FontId, Key, Modifiers, PointerButton, Pos2, Rect, Role, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};
use gridwright::edit::{Brush, Draft, Placement, Thing};
use gridwright::game::{Controls, Look, Sprite};
use gridwright::grid::{BitGrid, Direction, Pos, Size};
use gridwright::terrain::Terrain;
use gridwright_core::level::Document;

use super::paint::{self, Ink};
use crate::canvas::{Picture, Sprites, View, Viewport};
use crate::ui::{self, Icon, theme};

/// The most things that one rectangle or fill puts down.
const MAX_THINGS_PER_STROKE: usize = 100_000;
const SWATCH: f32 = 40.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    Link,
    #[default]
    Brush,
    Rectangle,
    Fill,
    Eraser,
    Inspect,
}

const TOOLS: [(Tool, Icon, &str, Key); 6] = [
    (Tool::Link, Icon::Link, "Link", Key::L),
    (Tool::Brush, Icon::Brush, "Brush", Key::B),
    (Tool::Rectangle, Icon::Rectangle, "Rectangle", Key::R),
    (Tool::Fill, Icon::Fill, "Fill", Key::F),
    (Tool::Eraser, Icon::Eraser, "Eraser", Key::E),
    (Tool::Inspect, Icon::Inspect, "Inspect", Key::I),
];

struct Swatch {
    label: String,
    ink: Ink,
    sprite: Option<Sprite>,
}

impl Swatch {
    fn paints(&self, thing: &Thing) -> bool {
        matches!(&self.ink, Ink::Thing(brush) if thing.is_like(&brush.thing))
    }
}

/// A press of a button on the canvas, until its release.
struct Gesture {
    tool: Tool,
    start: Pos,
    last: Pos,
    /// Whether the link tool links or unlinks. Its first link decides.
    links: Option<bool>,
    has_changed: bool,
}

/// A draft that a gesture has changed.
pub(super) struct Change {
    pub(super) draft: Draft,
    /// Whether this is the gesture's first change, and so a new undo step.
    pub(super) is_first: bool,
}

#[derive(Default)]
pub(super) struct Tools {
    tool: Tool,
    swatches: Vec<Swatch>,
    /// The swatches from here on are for things that the level does not have yet.
    first_starter: usize,
    has_forms: bool,
    /// The label of the swatch in use.
    chosen: String,
    stack: bool,
    gesture: Option<Gesture>,
    /// The game that the swatches are of, and whether its ground is links.
    game: Option<(&'static str, bool)>,
    /// One cell of open ground and one of solid, for their swatches.
    ground: Vec<Picture>,
    sprites: Sprites,
    /// Why the last gesture did nothing.
    pub(super) refusal: Option<String>,
    /// The cell that the Inspect tool has just been used on.
    pub(super) inspected: Option<Pos>,
}

impl Tools {
    /// Takes the palette from the document, whose things may have added to it.
    pub(super) fn update_palette(&mut self, Document { kind, draft, .. }: &Document) {
        let has_links = matches!(draft.ground, Terrain::Links(_));
        let ground: &[_] = match kind.about.look {
            _ if has_links => &[("node", Ink::Open)],
            Look::Board => &[("empty", Ink::Open)],
            _ => &[("floor", Ink::Open), ("wall", Ink::Solid)],
        };
        let ground =
            ground.iter().map(|(label, ink)| Swatch { label: label.to_string(), ink: ink.clone(), sprite: None });
        let swatch = |brush: Brush| Swatch {
            label: brush.label.clone(),
            sprite: Some(kind.sprite(&brush.thing)),
            ink: Ink::Thing(brush),
        };
        let before = self.swatch().map(|swatch| swatch.ink.clone());
        self.swatches = ground.chain(kind.palette(draft).into_iter().map(swatch)).collect();
        (self.first_starter, self.has_forms) = (self.swatches.len(), !kind.forms().kind.is_empty());
        self.swatches.extend((kind.forms().starters)(draft).into_iter().map(swatch));
        // A new thing has another label once the level has it.
        if let (None, Some(Ink::Thing(brush))) = (self.swatch(), before)
            && let Some(same) = self.swatches.iter().find(|swatch| swatch.paints(&brush.thing))
        {
            self.chosen = same.label.clone();
        }
        let game = Some((kind.about.name, has_links));
        if std::mem::replace(&mut self.game, game) != game {
            self.tool = if has_links { Tool::Link } else { Tool::Brush };
            self.chosen.clear();
            let cell =
                |is_wall| Terrain::Tiles(BitGrid::from_fn(Size::new(3, 3), |at| is_wall && at == Pos::new(1, 1)));
            let picture = |is_wall| Picture::new(kind.draft_scene(&Draft::new(cell(is_wall))));
            self.ground = if has_links { Vec::new() } else { vec![picture(false), picture(true)] };
        }
        if self.swatch().is_none() {
            self.chosen = self.swatches[self.swatches.len().min(2) - 1].label.clone();
        }
    }

    fn swatch(&self) -> Option<&Swatch> {
        self.swatches.iter().find(|swatch| swatch.label == self.chosen)
    }

    pub(super) fn is_inspecting(&self) -> bool {
        self.tool == Tool::Inspect
    }

    pub(super) fn help(&self) -> &'static str {
        match self.tool {
            Tool::Link => "Click between two neighbours to link or unlink them · Wheel zooms · Space and drag pans",
            Tool::Inspect => {
                "Click a thing for its keys, or bare floor for the level's · Wheel zooms · Space and drag pans"
            }
            _ => "Right button erases · Alt and click picks · Wheel zooms · Space and drag pans",
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui::section(ui, "Tools");
        let has_links = self.game.is_some_and(|(_, has_links)| has_links);
        let lacks = [(!has_links).then_some(Tool::Link), (!self.has_forms).then_some(Tool::Inspect)];
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            for (tool, icon, name, key) in TOOLS.into_iter().filter(|(tool, ..)| !lacks.contains(&Some(*tool))) {
                let button = Button::new("").selected(self.tool == tool).min_size(vec2(SWATCH, 32.0));
                let response = icon.show(ui, true, name, button).on_hover_text(format!("{name} ({})", key.name()));
                let is_keyed =
                    ui::keys_are_free(ui.ctx()) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
                if response.clicked() || is_keyed {
                    self.tool = tool;
                }
            }
        });
        if self.is_inspecting() {
            return;
        }
        let stacks = |swatch: &Swatch| matches!(&swatch.ink, Ink::Thing(brush) if brush.placement == Placement::Stacks);
        if self.swatches.iter().any(stacks) {
            ui.checkbox(&mut self.stack, "Stack things").on_hover_text(
                "Paint on top of what is there, and erase only the top thing. Holding Shift does the same",
            );
        }
        ui::section(ui, "Palette");
        if !has_links {
            ui.label(ui::sentence(&self.chosen));
        }
        ui.spacing_mut().item_spacing = Vec2::splat(5.0);
        ui.horizontal_wrapped(|ui| (0..self.first_starter).for_each(|index| self.show_swatch(ui, index, has_links)));
        let starters = self.first_starter..self.swatches.len();
        if !starters.is_empty() {
            ui::section(ui, "New things");
            ui.horizontal_wrapped(|ui| starters.for_each(|index| self.show_swatch(ui, index, has_links)));
        }
    }

    /// Things on nodes differ more in name than in looks, so theirs is a row that `is_named`.
    fn show_swatch(&mut self, ui: &mut Ui, index: usize, is_named: bool) {
        let Swatch { label, sprite, .. } = &self.swatches[index];
        let is_chosen = *label == self.chosen;
        let size = vec2(if is_named { ui.max_rect().width() } else { SWATCH }, SWATCH);
        let button = Button::new("").selected(is_chosen).min_size(size);
        let response = ui.add(if is_chosen { button.stroke(Stroke::new(1.0, theme::ACCENT)) } else { button });
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Paint {label}")));
        let rect = Rect::from_min_size(response.rect.min.round(), Vec2::splat(SWATCH)).shrink(4.0);
        if is_named {
            let (at, font) = (rect.right_center() + vec2(10.0, 0.0), FontId::proportional(14.0));
            let painter = ui.painter_at(response.rect.shrink(4.0));
            painter.text(at, Align2::LEFT_CENTER, ui::sentence(label), font, theme::TEXT);
        }
        match (sprite, self.ground.get_mut(index)) {
            (Some(sprite), _) => self.sprites.paint(ui.painter(), sprite, rect, 1.0),
            (_, Some(picture)) => {
                picture.paint(&ui.painter_at(rect), &View { rect, centre: [1.5; 2], cell: [32.0; 2] })
            }
            _ => drop(ui.painter().circle_stroke(rect.center(), 9.0, Stroke::new(2.0, theme::FAINT))),
        }
        if response.on_hover_text(label).clicked() {
            self.chosen = label.clone();
            if matches!(self.tool, Tool::Eraser | Tool::Link) {
                self.tool = Tool::Brush;
            }
        }
    }

    /// Follows the pointer over the canvas, and shows what it would do.
    pub(super) fn apply(&mut self, ui: &Ui, viewport: &Viewport, document: &Document) -> Option<Change> {
        let (pointer, modifiers) = ui.input(|input| (input.pointer.clone(), input.modifiers));
        let Some(point) = pointer.interact_pos().filter(|_| !viewport.is_panning) else {
            self.gesture = None;
            return None;
        };
        let is_erasing = pointer.button_pressed(PointerButton::Secondary);
        let is_on_canvas = viewport.response.is_pointer_button_down_on() || viewport.response.hovered();
        let is_new = is_on_canvas && (pointer.primary_pressed() || is_erasing);
        let (at, size) = (viewport.view.cell_at(point), document.draft.ground.size());
        if is_new && modifiers.alt {
            self.pick(&document.draft, at);
        } else if is_new && self.is_inspecting() && !is_erasing {
            self.inspected = Some(at);
        } else if is_new {
            let tool = if is_erasing { Tool::Eraser } else { self.tool };
            let start = pointer.press_origin().map_or(at, |origin| viewport.view.cell_at(origin));
            self.gesture = Some(Gesture { tool, start, last: start, links: None, has_changed: false });
        }
        let diagonals = matches!(document.kind.about.controls, Controls::Steered { diagonals: true, .. });
        let link = paint::link_near(&document.draft.ground, viewport.view.to_map(point), diagonals);
        self.preview(viewport, document, point, link);
        let mut gesture = self.gesture.take()?;
        let is_over = !pointer.primary_down() && !pointer.secondary_down();
        let mut cells = match gesture.tool {
            Tool::Brush | Tool::Eraser => {
                Vec::from_iter(is_new.then_some(gesture.start).into_iter().chain(paint::line(gesture.last, at)))
            }
            Tool::Rectangle if is_over => block_cells(gesture.start, at, size),
            Tool::Fill if is_new && size.contains(at) => paint::flood(&document.draft, at),
            _ => Vec::new(),
        };
        cells.retain(|&at| size.contains(at));
        let draft = match gesture.tool {
            Tool::Link => link.and_then(|link| relinked(&document.draft, link, &mut gesture.links)),
            _ if cells.is_empty() => None,
            tool => self.painted(&document.draft, &cells, tool, self.stack || modifiers.shift),
        };
        let change = draft
            .filter(|draft| *draft != document.draft)
            .map(|draft| Change { draft, is_first: !gesture.has_changed });
        (gesture.last, gesture.has_changed) = (at, gesture.has_changed || change.is_some());
        self.gesture = (!is_over).then_some(gesture);
        change
    }

    fn painted(&mut self, draft: &Draft, cells: &[Pos], tool: Tool, stack: bool) -> Option<Draft> {
        let (mut draft, ink) = (draft.clone(), &self.swatch()?.ink);
        let is_painted = |thing: &Thing| self.swatches.iter().any(|swatch| swatch.paints(thing));
        match ink {
            _ if tool == Tool::Eraser => cells.iter().for_each(|&at| paint::erase(&mut draft, at, stack, is_painted)),
            Ink::Thing(_) if cells.len() > MAX_THINGS_PER_STROKE => {
                self.refusal =
                    Some(format!("That is {} things; the most at once is {MAX_THINGS_PER_STROKE}.", cells.len()));
            }
            _ => paint::paint(&mut draft, cells, ink, stack),
        }
        Some(draft)
    }

    fn pick(&mut self, draft: &Draft, at: Pos) {
        let top = draft.things.iter().rfind(|thing| paint::covers(thing, at));
        let is_there = |swatch: &&Swatch| match (&swatch.ink, top) {
            (_, Some(top)) => swatch.paints(top),
            (Ink::Open, None) => paint::is_open(&draft.ground, at),
            (Ink::Solid, None) => !paint::is_open(&draft.ground, at),
            _ => false,
        };
        if let Some(swatch) = self.swatches.iter().find(is_there) {
            self.chosen = swatch.label.clone();
        }
    }

    fn preview(&mut self, viewport: &Viewport, document: &Document, point: Pos2, link: Option<(Pos, Direction)>) {
        let (view, size) = (&viewport.view, document.draft.ground.size());
        let at = view.cell_at(point);
        match (&self.gesture, self.tool) {
            (Some(Gesture { tool: Tool::Rectangle, start, .. }), _) => {
                let (corner, size) = paint::block(clamped(*start, size), clamped(at, size));
                viewport.painter.rect_filled(view.block_rect(corner, size), 0, theme::ACCENT.gamma_multiply(0.2));
                viewport.outline(view.block_rect(corner, size), theme::ACCENT);
            }
            _ if !viewport.response.contains_pointer() || !size.contains(at) => {}
            (_, Tool::Link) => {
                let Some((from, way)) = link else { return };
                let [from, to] = [from, from.step(way)].map(|end| view.cell_rect(end).center());
                let stroke = Stroke::new((view.cell[1] as f32 / 8.0).max(3.0), theme::ACCENT.gamma_multiply(0.6));
                viewport.painter.line_segment([from.lerp(to, 0.3), from.lerp(to, 0.7)], stroke);
                viewport.response.ctx.set_cursor_icon(CursorIcon::PointingHand);
            }
            (_, Tool::Inspect) => viewport.outline(view.cell_rect(at), Color32::WHITE),
            (_, Tool::Eraser) => viewport.outline(view.cell_rect(at), theme::BAD),
            _ => {
                if let Some(sprite) = self.swatch().and_then(|swatch| swatch.sprite.clone()) {
                    let rect = view.sprite_rect(at, document.kind.about.look);
                    self.sprites.paint(&viewport.painter, &sprite, rect, 0.7);
                }
                viewport.outline(view.cell_rect(at), Color32::WHITE);
            }
        }
    }
}

fn clamped(at: Pos, size: Size) -> Pos {
    Pos::new(at.x.clamp(0, size.width as i32 - 1), at.y.clamp(0, size.height as i32 - 1))
}

/// The cells of the map that lie between two corners.
fn block_cells(one: Pos, other: Pos, map: Size) -> Vec<Pos> {
    let (corner, size) = paint::block(one, other);
    let span = |from: i32, length: u32, side: u32| from.max(0)..from.saturating_add_unsigned(length).min(side as i32);
    let rows = span(corner.y, size.height, map.height);
    rows.flat_map(|y| span(corner.x, size.width, map.width).map(move |x| Pos::new(x, y))).collect()
}

fn relinked(draft: &Draft, (at, way): (Pos, Direction), links: &mut Option<bool>) -> Option<Draft> {
    let Terrain::Links(map) = &draft.ground else { return None };
    let linked = *links.get_or_insert(!map.is_linked(at, way));
    (linked != map.is_linked(at, way)).then(|| {
        let (mut draft, mut map) = (draft.clone(), map.clone());
        map.set_link(at, way, linked);
        draft.ground = Terrain::Links(map);
        draft
    })
}
