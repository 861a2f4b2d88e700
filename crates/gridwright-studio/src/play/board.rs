//! The map during play, with its pieces sliding from one position to the next.

use eframe::egui::{Panel, Ui, Vec2};
use gridwright::game::{Piece, Scene};
use gridwright::grid::Pos;
use gridwright_core::error::printable;

use super::motion::slides;
use crate::canvas::{Canvas, Picture, Sprites};
use crate::ui::{self, theme};

pub(super) const SLIDE_SECONDS: f64 = 0.11;

struct Motion {
    began: f64,
    /// The scene without the pieces that are on the move.
    still: Picture,
    /// Each with the cells from where it goes to where it comes from.
    movers: Vec<(Piece, Vec2)>,
}

pub(super) struct Board {
    canvas: Canvas,
    scene: Scene,
    /// The floor on show, which each move sets to the player's.
    floor: usize,
    picture: Picture,
    motion: Option<Motion>,
    sprites: Sprites,
    /// Whether the view has yet to catch up with the player. At other times it is the user's to pan.
    follows: bool,
    is_new: bool,
}

impl Board {
    pub(super) fn new(scene: Scene) -> Self {
        let (canvas, picture, sprites) = (Canvas::new(), Picture::new(scene.clone()), Sprites::default());
        Self { canvas, floor: scene.floor(), scene, picture, motion: None, sprites, follows: true, is_new: true }
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    fn show_floor(&mut self, index: usize) {
        let floor = self.scene.floors().nth(index).unwrap_or(&self.scene);
        if std::mem::replace(&mut self.floor, index) != index {
            (self.canvas, self.is_new, self.motion) = (Canvas::new(), true, None);
        }
        (self.picture, self.follows) = (Picture::new(floor.clone()), true);
    }

    fn show_floor_buttons(&mut self, ui: &mut Ui) {
        let here = |index| if index == self.scene.floor() { " (you are here)" } else { "" };
        let labels = self.scene.floors().enumerate().map(|(index, floor)| printable(&floor.floor_name) + here(index));
        if let Some(index) = ui::chips(ui, self.floor, labels) {
            self.show_floor(index);
        }
    }

    /// Goes to another position, smoothly if `began` gives the time.
    pub(super) fn change(&mut self, scene: Scene, began: Option<f64>) {
        self.motion = began.map(|began| {
            let pieces = scene.pieces.iter().cloned().zip(slides(self.scene(), &scene));
            let (movers, still): (Vec<_>, Vec<_>) = pieces.partition(|(_, slide)| *slide != Vec2::ZERO);
            let mut rest = scene.clone();
            rest.pieces = still.into_iter().map(|(piece, _)| piece).collect();
            Motion { began, still: Picture::new(rest), movers }
        });
        self.motion.take_if(|motion| motion.movers.is_empty());
        self.scene = scene;
        self.show_floor(self.scene.floor());
    }

    /// Returns the cell that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, hinted: Option<Pos>) -> Option<Pos> {
        if self.scene.floors().count() > 1 {
            Panel::top("floors").frame(theme::bar()).show(ui, |ui| self.show_floor_buttons(ui));
        }
        let is_players_floor = self.floor == self.scene.floor();
        let (look, size, now) = (self.scene.look, self.picture.scene().ground.size(), ui.input(|input| input.time));
        self.motion.take_if(|motion| now - motion.began >= SLIDE_SECONDS);
        let left = self.motion.as_ref().map_or(0.0, |motion| 1.0 - ((now - motion.began) / SLIDE_SECONDS) as f32);
        let mut viewport = self.canvas.viewport(ui, look, size, false);
        if std::mem::take(&mut self.is_new) {
            self.canvas.zoom_to_player(self.picture.scene());
        }
        if let Some(focus) = self.picture.scene().focus.filter(|_| self.follows) {
            let mut movers = self.motion.iter().flat_map(|motion| &motion.movers);
            let behind = movers.find(|(piece, _)| piece.at == focus).map_or(Vec2::ZERO, |(_, slide)| *slide * left);
            let spot = [focus.x as f32 + behind.x, focus.y as f32 + behind.y].map(|cell| f64::from(cell) + 0.5);
            self.canvas.keep_visible(spot, self.picture.scene().fogged);
        }
        (viewport.view, self.follows) = (self.canvas.view(), self.motion.is_some());
        let view = &viewport.view;
        if let Some(Motion { still, movers, .. }) = &mut self.motion {
            still.paint(&viewport.painter, view);
            for (piece, slide) in movers {
                let rect = view.sprite_rect(piece.at, look).translate(*slide * view.cell_rect(piece.at).size() * left);
                self.sprites.paint(&viewport.painter, &piece.sprite, rect, 1.0);
            }
            ui.ctx().request_repaint();
        } else {
            self.picture.paint(&viewport.painter, view);
        }
        if let Some(at) = hinted.filter(|&at| is_players_floor && Some(at) != self.scene.focus) {
            viewport.outline(view.cell_rect(at).shrink(1.0), theme::ACCENT);
        }
        self.canvas.show_buttons(ui, &viewport);
        let is_clicked = is_players_floor && viewport.response.clicked();
        viewport.response.interact_pointer_pos().filter(|_| is_clicked).map(|point| view.cell_at(point))
    }
}
