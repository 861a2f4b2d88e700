//! Which part of a map is in sight, and how the pointer changes that.

use eframe::egui::{Event, MouseWheelUnit, Pos2, Rect, Ui, Vec2, pos2};
use gridwright::game::{Look, Scene};
use gridwright::grid::{Pos, Size};
use gridwright_formats::render::pixels;

/// The most points that a pixel of the art may take.
const MAX_ZOOM: f64 = 16.0;
/// The most points that a cell takes when the map is fitted to the window, unless its art is larger still.
const MAX_FITTED_CELL: f64 = 96.0;
/// The points left clear round a fitted map.
const FIT_MARGIN: f32 = 16.0;

pub(super) fn sides(size: Size) -> [f64; 2] {
    [size.width, size.height].map(f64::from)
}

/// The map's place on the screen during one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The canvas.
    pub rect: Rect,
    /// The spot of the map, in cells, at the middle of the canvas. Single precision would wobble on large maps.
    pub centre: [f64; 2],
    /// The points that a cell takes, across and down.
    pub cell: [f64; 2],
}

impl View {
    /// A whole scene, as large as fits in `rect`.
    pub(crate) fn of_all(scene: &Scene, rect: Rect) -> Self {
        let (sides, cell) = (sides(scene.ground.size()), sides(pixels::cell_size(scene.look)));
        let [across, down] = [0, 1].map(|axis| f64::from(rect.size()[axis]) / (sides[axis] * cell[axis]));
        Self { rect, centre: sides.map(|side| side / 2.0), cell: cell.map(|side| side * across.min(down)) }
    }

    pub fn to_screen(&self, [x, y]: [f64; 2]) -> Pos2 {
        let middle = self.rect.center().round();
        let along = |spot: f64, axis: usize| spot * self.cell[axis] - (self.centre[axis] * self.cell[axis]).round();
        pos2(middle.x + along(x, 0) as f32, middle.y + along(y, 1) as f32)
    }

    pub fn to_map(&self, point: Pos2) -> [f64; 2] {
        let offset = point - self.to_screen(self.centre);
        [0, 1].map(|axis| self.centre[axis] + f64::from(offset[axis]) / self.cell[axis])
    }

    pub fn cell_rect(&self, at: Pos) -> Rect {
        self.block_rect(at, Size::new(1, 1))
    }

    /// Where a sprite is drawn, which in a map of nodes is smaller than its cell.
    pub(crate) fn sprite_rect(&self, at: Pos, look: Look) -> Rect {
        let side = self.cell[0] as f32 * pixels::TILE as f32 / pixels::cell_size(look).width as f32;
        Rect::from_center_size(self.cell_rect(at).center(), Vec2::splat(side))
    }

    pub(crate) fn block_rect(&self, corner: Pos, size: Size) -> Rect {
        let (x, y) = (f64::from(corner.x), f64::from(corner.y));
        let far = [x + f64::from(size.width), y + f64::from(size.height)];
        Rect::from_min_max(self.to_screen([x, y]), self.to_screen(far))
    }

    pub(crate) fn cell_at(&self, point: Pos2) -> Pos {
        let [x, y] = self.to_map(point);
        Pos::new(x.floor() as i32, y.floor() as i32)
    }

    /// The first and last cells in sight, which may be outside the map.
    pub(crate) fn corners(&self) -> [Pos; 2] {
        [self.cell_at(self.rect.min), self.cell_at(self.rect.max)]
    }
}

pub(super) struct Camera {
    pub(super) centre: [f64; 2],
    /// The points that a pixel of the art takes.
    pub(super) zoom: f64,
    /// Whether it follows the sizes of the map and the window, as it does until the user moves it.
    pub(super) is_fitted: bool,
    /// For a map that has no edge to stop at, the most cells that may be in sight along a side.
    pub(super) endless: Option<u32>,
    /// The canvas, the map in cells, and a cell in pixels of the art, as they were in the last frame.
    rect: Rect,
    sides: [f64; 2],
    cell: [f64; 2],
}

impl Camera {
    pub(super) fn new() -> Self {
        let rect = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        Self { centre: [0.0; 2], zoom: 1.0, is_fitted: true, endless: None, rect, sides: [1.0; 2], cell: [1.0; 2] }
    }

    pub(super) fn view(&self) -> View {
        View { rect: self.rect, centre: self.centre, cell: self.cell.map(|side| side * self.zoom) }
    }

    /// Fits the map, or else sees that it cannot be lost from sight.
    pub(super) fn frame(&mut self, rect: Rect, map: Size, cell: Size) {
        (self.rect, self.sides, self.cell) = (rect, sides(map), sides(cell));
        if self.is_fitted {
            (self.centre, self.zoom) = (self.sides.map(|side| side / 2.0), self.fitting_zoom());
        }
        match self.endless {
            Some(_) => self.zoom = self.zoom.max(self.min_zoom()),
            None => self.centre = [0, 1].map(|axis| self.centre[axis].clamp(0.0, self.sides[axis])),
        }
    }

    /// Whole points for each cell keep the cells of one size, and whole points for each pixel keep large art even.
    fn fitting_zoom(&self) -> f64 {
        // The room round an endless map's window is what shows that it goes on.
        let share = if self.endless.is_some() { 0.7 } else { 1.0 };
        let room = (self.rect.size() * share - Vec2::splat(2.0 * FIT_MARGIN)).max(Vec2::splat(16.0));
        let [across, down] = [0, 1].map(|axis| f64::from(room[axis]) / (self.sides[axis] * self.cell[axis]));
        match across.min(down) {
            zoom @ 2.0.. => zoom.floor().min((MAX_FITTED_CELL / self.cell[0]).max(2.0)),
            zoom if zoom * self.cell[0] >= 4.0 => (zoom * self.cell[0]).floor() / self.cell[0],
            zoom => zoom,
        }
    }

    fn min_zoom(&self) -> f64 {
        match self.endless {
            Some(max) => f64::from(self.rect.size().max_elem()) / f64::from(max) / self.cell[0],
            None => self.fitting_zoom() / 4.0,
        }
    }

    /// Zooms about the pointer by the wheel or a pinch.
    pub(super) fn handle_wheel(&mut self, ui: &Ui, pointer: Pos2) {
        let factor = ui.input(|input| {
            let factors = input.events.iter().map(|event| match event {
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => (delta.y / 200.0).exp2(),
                Event::MouseWheel { delta, .. } => (delta.y / 3.0).exp2(),
                Event::Zoom(factor) => *factor,
                _ => 1.0,
            });
            factors.product::<f32>()
        });
        if factor != 1.0 {
            self.zoom_about(pointer, factor.into());
        }
    }

    pub(super) fn zoom_about(&mut self, point: Pos2, factor: f64) {
        let zoom = (self.zoom * factor).clamp(self.min_zoom().min(self.zoom).min(MAX_ZOOM), MAX_ZOOM);
        let spot = self.view().to_map(point);
        self.centre = [0, 1].map(|axis| spot[axis] + (self.centre[axis] - spot[axis]) * self.zoom / zoom);
        (self.zoom, self.is_fitted) = (zoom, false);
    }

    pub(super) fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            let cell = self.view().cell;
            self.centre = [0, 1].map(|axis| self.centre[axis] - f64::from(by[axis]) / cell[axis]);
            self.is_fitted = false;
        }
    }

    /// Moves just enough to have `spot` well inside the canvas.
    pub(super) fn keep_visible(&mut self, spot: [f64; 2], passes_edge: bool) {
        let cell = self.view().cell;
        for axis in [0, 1] {
            let (half, side) = (f64::from(self.rect.size()[axis]) / cell[axis] / 2.0, self.sides[axis]);
            let centre = self.centre[axis].clamp(spot[axis] - half * 0.3, spot[axis] + half * 0.3);
            self.centre[axis] = match side > 2.0 * half {
                _ if passes_edge => centre,
                true => centre.clamp(half, side - half),
                false => side / 2.0,
            };
        }
    }
}
