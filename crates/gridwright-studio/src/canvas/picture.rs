//! One scene, painted with as much detail as the view has room for.

use eframe::egui::{Color32, Mesh, Painter, Pos2, Stroke};
use gridwright::game::{Route, Scene};
use gridwright::grid::Pos;
use gridwright::terrain::Terrain;
use gridwright_formats::render::pixels::{self, Drawing, SkinnedDrawing};

use super::camera::{View, sides};
use super::chunks::{Chunks, Patch, doubled, opaque};
use super::overview;
use super::skin::skin;
use super::sprites::Sprites;
use crate::ui::theme;

/// Art is not shrunk to less than this part of its size.
const MIN_ART_ZOOM: f64 = 0.25;
/// The most pixels of art that are drawn for one view.
const MAX_ART_PIXELS: f64 = 6e6;
/// The square points of map that each piece must have to itself for its sprite to be drawn larger than its cell.
const MIN_AREA_PER_SPRITE: f32 = 4000.0;

/// Gives a window of the art.
type Draw = dyn Fn(pixels::Rect) -> pixels::Image + Send + Sync;

pub(crate) struct Picture {
    scene: Scene,
    /// Laid out when first needed, with the route or without.
    drawing: Option<(bool, Box<Draw>)>,
    chunks: Chunks,
    sprites: Sprites,
}

impl Picture {
    pub(crate) fn new(scene: Scene) -> Self {
        Self { scene, drawing: None, chunks: Chunks::default(), sprites: Sprites::default() }
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(crate) fn paint(&mut self, painter: &Painter, view: &View) {
        let (size, cell) = (self.scene.ground.size(), pixels::cell_size(self.scene.look));
        let zoom = view.cell[0] / f64::from(cell.width);
        let shown = view.block_rect(Pos::default(), size).intersect(view.rect);
        let has_art = zoom >= MIN_ART_ZOOM && f64::from(shown.area()) / (zoom * zoom) <= MAX_ART_PIXELS;
        // Shrunk with the art, the route would be too thin to follow.
        let has_route_in_art = has_art && zoom >= if cell.width == pixels::TILE { 1.0 } else { 0.6 };
        if has_art {
            self.paint_art(painter, view, has_route_in_art, zoom * f64::from(painter.pixels_per_point()));
        } else {
            self.paint_overview(painter, view);
        }
        if let Some(route) = self.scene.route.as_ref().filter(|_| !has_route_in_art) {
            paint_route(painter, view, route);
        }
        if zoom < 0.75 || !has_art {
            self.paint_pieces(painter, view, has_art);
        }
    }

    fn paint_art(&mut self, painter: &Painter, view: &View, has_route: bool, enlargement: f64) {
        self.drawing.take_if(|(had_route, _)| *had_route != has_route);
        let (_, draw) = self.drawing.get_or_insert_with(|| {
            let mut scene = self.scene.clone();
            scene.route.take_if(|_| !has_route);
            let draw: Box<Draw> = match skin(painter.ctx()).and_then(|skin| SkinnedDrawing::new(&scene, &skin, false)) {
                Some(drawing) => Box::new(move |window| drawing.image(window)),
                None => {
                    let drawing = Drawing::new(&scene);
                    Box::new(move |window| drawing.image(window))
                }
            };
            (has_route, draw)
        });
        let is_doubled = enlargement > 1.0 && enlargement < 2.0;
        let cell = pixels::cell_size(self.scene.look);
        let detail = (sides(cell), u32::from(is_doubled) + 2 * u32::from(has_route));
        self.chunks.paint((painter, view), self.scene.ground.size(), detail, |Patch { corner, size }| {
            let image = opaque(&draw(pixels::Rect::new(corner.x, corner.y, size.width, size.height)));
            if is_doubled { doubled(&image) } else { image }
        });
    }

    fn paint_overview(&mut self, painter: &Painter, view: &View) {
        let scene = &self.scene;
        let is_shown = |at| scene.shows(at);
        match &*scene.ground {
            Terrain::Links(map) if view.cell[0] >= overview::MIN_LINKED_CELL => {
                let shown = |is_shown, colour| if is_shown { colour } else { Color32::TRANSPARENT };
                let link = |one, other| shown(is_shown(one) || is_shown(other), overview::LINK);
                overview::links((painter, view), map, |at| shown(is_shown(at), overview::NODE), link);
            }
            _ if scene.fogged => {}
            ground => {
                let stride = overview::stride(view);
                let detail = ([1.0 / f64::from(stride); 2], 0);
                self.chunks
                    .paint((painter, view), ground.size(), detail, |patch| overview::ground(ground, patch, stride));
            }
        }
    }

    /// Shows the pieces where the art is too small to: as sprites if they have room, and else as dots.
    fn paint_pieces(&mut self, painter: &Painter, view: &View, has_art: bool) {
        let scene = &self.scene;
        let places = scene.pieces.iter().filter(|piece| scene.shows(piece.at));
        let places = places.map(|piece| (piece, view.cell_rect(piece.at).center().round()));
        let visible: Vec<_> = places.filter(|(_, centre)| view.rect.contains(*centre)).collect();
        let room = view.block_rect(Pos::default(), scene.ground.size()).intersect(view.rect).area();
        if matches!(*scene.ground, Terrain::Tiles(_)) && visible.len() as f32 * MIN_AREA_PER_SPRITE <= room {
            for (piece, centre) in visible {
                self.sprites.paint(painter, &piece.sprite, overview::square(centre, pixels::TILE as f32), 1.0);
            }
        } else if !has_art {
            let (mut dots, side) = (Mesh::default(), (view.cell[1] as f32 * 0.6).max(4.0));
            for (piece, centre) in visible {
                dots.add_colored_rect(overview::square(centre, side), theme::colour(piece.sprite.colour));
            }
            painter.add(dots);
        }
    }
}

fn paint_route(painter: &Painter, view: &View, route: &Route) {
    let (from, to) = if route.is_trap { (theme::WARNING, theme::BAD) } else { (theme::GOOD, theme::INFO) };
    let mut points: Vec<Option<Pos2>> = route.cells.iter().map(|&at| Some(view.cell_rect(at?).center())).collect();
    points.dedup_by(|point, last| point.zip(*last).is_some_and(|(point, last)| point.distance_sq(last) < 4.0));
    let stroke = (view.cell[0] as f32 / 2.0).clamp(1.25, 2.0);
    for (index, pair) in points.windows(2).enumerate() {
        let colour = from.lerp_to_gamma(to, index as f32 / points.len() as f32);
        if let [Some(start), Some(end)] = *pair
            && (view.rect.contains(start) || view.rect.contains(end))
        {
            painter.line_segment([start, end], Stroke::new(stroke, colour));
        }
    }
    if let Some(&Some(end)) = points.last() {
        painter.circle_stroke(end, stroke * 6.0 - 2.0, Stroke::new(stroke, to));
    }
}
