//! A game of two floors, written with the public API alone.

use std::sync::Arc;

use gridwright::game::{About, Game, Look, Piece, Rgb, Scene, Sprite, StatusLine, Trail};
use gridwright::grid::{BitGrid, Pos, Size};
use gridwright::terrain::Terrain;
use gridwright::{Events, Rules, Status};

/// The floor and column after each move: down to the cellar, along it, and up again.
const WALK: [(usize, i32); 6] = [(0, 0), (0, 1), (1, 0), (1, 1), (0, 3), (0, 4)];
pub(crate) const BARREL: Rgb = Rgb(200, 120, 10);

pub(crate) struct Tour;

impl Rules for Tour {
    type State = usize;
    type Move = ();

    fn start(&self) -> usize {
        0
    }

    fn status(&self, &step: &usize) -> Status {
        if step + 1 < WALK.len() { Status::Playing } else { Status::Won }
    }

    fn step(&self, step: &mut usize, (): (), _: &mut impl Events) -> bool {
        (self.status(step) == Status::Playing).then(|| *step += 1).is_some()
    }

    fn possible_moves(&self, step: &usize, moves: &mut Vec<()>) {
        moves.extend((self.status(step) == Status::Playing).then_some(()));
    }

    fn move_word(&self, (): ()) -> String {
        "e".to_owned()
    }

    fn parse_move(&self, word: &str) -> Option<()> {
        word.eq_ignore_ascii_case("e").then_some(())
    }
}

impl Game for Tour {
    const ABOUT: About = {
        let mut about = About::new("tour", "Visit the cellar");
        about.trail = Trail::Marked;
        about
    };

    fn all_moves(&self) -> Vec<()> {
        vec![()]
    }

    fn scene(&self, &step: &usize) -> Scene {
        let ground = |width, height| Arc::new(Terrain::Tiles(BitGrid::new(Size::new(width, height))));
        let mut scene = Scene::new(Look::Cave, ground(5, 1));
        let barrel = Piece::new(Pos::new(11, 2), Sprite::new("barrel", "B", BARREL));
        scene.add_floor("cellar", ground(12, 3)).pieces.push(barrel);
        scene.focus = Some(Pos::new(WALK[step].1, 0));
        scene.status.push(StatusLine::new("Step", step));
        scene
    }

    fn floor(&self, &step: &usize) -> usize {
        WALK[step].0
    }
}
