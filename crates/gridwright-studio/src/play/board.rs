//! The map during play, with its pieces sliding from one position to the next.

use eframe::egui::{Rect, Ui, Vec2};
use gridwright::game::{Piece, Scene};
use gridwright::grid::Pos;
use gridwright_formats::render::pixels;

use super::motion::slides;
use crate::canvas::{Canvas, Picture, Sprites};
use crate::ui::theme;

pub(super) const SECONDS_A_SLIDE: f64 = 0.11;

struct Motion {
    began: f64,
    /// The scene without the pieces that are on the move.
    still: Picture,
    /// Each with the cells from where it goes to where it comes from.
    movers: Vec<(Piece, Vec2)>,
}

pub(super) struct Board {
    canvas: Canvas,
    picture: Picture,
    motion: Option<Motion>,
    sprites: Sprites,
    /// Whether the view has yet to catch up with the player. At other times it is the user's to pan.
    follows: bool,
    is_new: bool,
}

impl Board {
    pub(super) fn new(scene: Scene) -> Self {
        let (canvas, picture, sprites) = (Canvas::new(), Picture::new(scene), Sprites::default());
        Self { canvas, picture, motion: None, sprites, follows: true, is_new: true }
    }

    pub(super) fn scene(&self) -> &Scene {
        self.picture.scene()
    }

    /// Goes to another position, smoothly if `began` gives the time.
    pub(super) fn change(&mut self, scene: Scene, began: Option<f64>) {
        self.motion = began.map(|began| {
            let pieces = scene.pieces.iter().cloned().zip(slides(self.scene(), &scene));
            let (movers, still): (Vec<_>, Vec<_>) = pieces.partition(|(_, slide)| *slide != Vec2::ZERO);
            let pieces = still.into_iter().map(|(piece, _)| piece).collect();
            Motion { began, still: Picture::new(Scene { pieces, ..scene.clone() }), movers }
        });
        self.motion.take_if(|motion| motion.movers.is_empty());
        (self.picture, self.follows) = (Picture::new(scene), true);
    }

    /// Gives the cell that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, hinted: Option<Pos>) -> Option<Pos> {
        let (look, size, now) = (self.scene().look, self.scene().ground.size(), ui.input(|input| input.time));
        self.motion.take_if(|motion| now - motion.began >= SECONDS_A_SLIDE);
        let left = self.motion.as_ref().map_or(0.0, |motion| 1.0 - ((now - motion.began) / SECONDS_A_SLIDE) as f32);
        let mut stage = self.canvas.stage(ui, look, size, false);
        if std::mem::take(&mut self.is_new) {
            self.canvas.approach(self.picture.scene());
        }
        if let Some(focus) = self.scene().focus.filter(|_| self.follows) {
            let mut movers = self.motion.iter().flat_map(|motion| &motion.movers);
            let behind = movers.find(|(piece, _)| piece.at == focus).map_or(Vec2::ZERO, |(_, slide)| *slide * left);
            let spot = [focus.x as f32 + behind.x, focus.y as f32 + behind.y].map(|cell| f64::from(cell) + 0.5);
            self.canvas.keep_in_sight(spot, self.picture.scene().fogged);
        }
        (stage.view, self.follows) = (self.canvas.view(), self.motion.is_some());
        let view = &stage.view;
        if let Some(Motion { still, movers, .. }) = &mut self.motion {
            still.paint(&stage.painter, view);
            let side = view.cell[0] as f32 * pixels::TILE as f32 / pixels::cell_size(look).width as f32;
            for (piece, slide) in movers {
                let cell = view.cell_rect(piece.at);
                let rect = Rect::from_center_size(cell.center() + *slide * cell.size() * left, Vec2::splat(side));
                self.sprites.paint(&stage.painter, &piece.sprite, rect, 1.0);
            }
            ui.ctx().request_repaint();
        } else {
            self.picture.paint(&stage.painter, view);
        }
        if let Some(at) = hinted.filter(|&at| Some(at) != self.picture.scene().focus) {
            stage.outline(view.cell_rect(at).shrink(1.0), theme::ACCENT);
        }
        self.canvas.show_buttons(ui, &stage);
        stage.response.interact_pointer_pos().filter(|_| stage.response.clicked()).map(|point| view.cell_at(point))
    }
}
