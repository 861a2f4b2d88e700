//! A map on the screen, with zoom and pan.
//!
//! Only what is in sight is ever turned into pixels, so the cost follows the size of the window and not of the map.
//! Zoomed in, that is the library's art; zoomed out, where the art would be illegible, it is an overview.

mod camera;
mod chunks;
pub(crate) mod overview;
mod picture;
mod skin;
mod sprites;

use camera::Camera;
pub use camera::View;
pub(crate) use chunks::Chunks;
use eframe::egui::{
    Align, Button, Color32, CursorIcon, Key, Layout, Painter, PointerButton, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use gridwright::game::{Look, Scene};
use gridwright::grid::{Pos, Size};
use gridwright_formats::render::pixels;
pub(crate) use picture::Picture;
pub use skin::set_skin;
pub(crate) use sprites::Sprites;

use crate::ui::{self, theme};

/// The canvas during one frame.
pub(crate) struct Viewport {
    pub(crate) response: Response,
    pub(crate) painter: Painter,
    pub(crate) view: View,
    /// Whether the main button moves the map just now.
    pub(crate) is_panning: bool,
}

impl Viewport {
    pub(crate) fn hovered_cell(&self) -> Option<Pos> {
        self.response.hover_pos().map(|point| self.view.cell_at(point))
    }

    /// Dims the map, and says over it why it is out of date.
    pub(crate) fn show_error(&self, ui: &mut Ui, message: &str) {
        self.painter.rect_filled(self.view.rect, 0, theme::BACKDROP.gamma_multiply(0.7));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(self.view.rect.shrink(24.0)));
        ui::callout(&mut ui, theme::BAD, |ui| ui::error(ui, message));
    }

    pub(crate) fn outline(&self, rect: Rect, colour: Color32) {
        self.painter.rect_stroke(rect, 0, Stroke::new(3.5, Color32::from_black_alpha(140)), StrokeKind::Middle);
        self.painter.rect_stroke(rect, 0, Stroke::new(1.5, colour), StrokeKind::Middle);
    }
}

pub(crate) struct Canvas {
    camera: Camera,
}

impl Canvas {
    pub(crate) fn new() -> Self {
        Self { camera: Camera::new() }
    }

    pub(crate) fn view(&self) -> View {
        self.camera.view()
    }

    pub(crate) fn fit(&mut self) {
        self.camera.is_fitted = true;
    }

    /// Lifts the bounds on panning, and instead bounds the cells in sight along a side.
    pub(crate) fn set_endless(&mut self, max_visible: Option<u32>) {
        self.camera.endless = max_visible;
    }

    /// Moves the view by whole cells.
    pub(crate) fn shift(&mut self, by: [i64; 2]) {
        self.camera.centre = [0, 1].map(|axis| self.camera.centre[axis] + by[axis] as f64);
    }

    /// Zooms in on the player if the whole map is too large to make out, or is still hidden.
    pub(crate) fn zoom_to_player(&mut self, scene: &Scene) {
        if let Some(focus) = scene.focus.filter(|_| self.camera.zoom < 1.0 || scene.fogged) {
            let zoom = if pixels::cell_size(scene.look).width == pixels::TILE { 2.0 } else { 1.5 };
            (self.camera.zoom, self.camera.is_fitted) = (zoom, false);
            self.camera.centre = [focus.x, focus.y].map(|cell| f64::from(cell) + 0.5);
        }
    }

    /// Follows a spot, and stops at the map's edge unless that `is_hidden`.
    pub(crate) fn keep_visible(&mut self, spot: [f64; 2], is_hidden: bool) {
        self.camera.keep_visible(spot, is_hidden);
    }

    /// Takes the rest of `ui`. If the main button `paints`, panning is by the middle button or with Space held.
    pub(crate) fn viewport(&mut self, ui: &mut Ui, look: Look, size: Size, paints: bool) -> Viewport {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        let is_panning = !paints || (ui::keys_are_free(ui.ctx()) && ui.input(|input| input.key_down(Key::Space)));
        if let Some(pointer) = response.hover_pos() {
            self.camera.handle_wheel(ui, pointer);
            if is_panning {
                ui.ctx().set_cursor_icon(if response.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
            }
        }
        if is_panning || response.dragged_by(PointerButton::Middle) {
            self.camera.pan(response.drag_delta());
        }
        self.camera.frame(response.rect, size, pixels::cell_size(look));
        painter.rect_filled(response.rect, 0, theme::colour(pixels::background(look)));
        Viewport { response, painter, view: self.view(), is_panning }
    }

    /// The buttons in the corner of the canvas. Call it after painting, so that they lie on top.
    pub(crate) fn show_buttons(&mut self, ui: &mut Ui, viewport: &Viewport) {
        let rect = viewport.view.rect;
        let corner = Rect::from_min_max(rect.left_bottom() + vec2(10.0, -34.0), rect.max - vec2(10.0, 10.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(corner).layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui.button("Fit").on_hover_text("Fit the map to the window").clicked() {
            self.fit();
        }
        for (sign, name, factor) in [("+", "Zoom in", 2.0), ("−", "Zoom out", 0.5)] {
            let response = ui.add(Button::new(sign).min_size(vec2(26.0, 24.0))).on_hover_text(name);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
            if response.clicked() {
                self.camera.zoom_about(rect.center(), factor);
            }
        }
    }
}
