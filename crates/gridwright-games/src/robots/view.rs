//! A state as a scene.

use std::sync::Arc;

use super::board::Tile;
use super::draft::{ROBOT, fixture_tile};
use super::level::{Robot, Robots, heading};
use super::{State, art};
use gridwright_core::game::{Game, Piece, Scene, Sprite, StatusLine, Thing};
use gridwright_core::grid::Direction;
use gridwright_core::terrain::Terrain;

/// How many robots the side panel lists.
const MAX_LISTED: usize = 14;

/// What all the scenes of a level share. It is built on demand, since most simulated worlds are never seen.
#[derive(Clone, Debug)]
pub(super) struct Scenery {
    ground: Arc<Terrain>,
    holes_and_destinations: Vec<Piece>,
    savers: Vec<Piece>,
}

impl Scenery {
    fn of(level: &Robots) -> Self {
        let pieces = |tile| {
            let sprite = Arc::new(art::fixture(tile));
            level.board.all(tile).map(move |cell| Piece::new(level.board.pos(cell), sprite.clone()))
        };
        Self {
            ground: Arc::new(Terrain::Tiles(level.board.walls())),
            holes_and_destinations: pieces(Tile::Hole).chain(pieces(Tile::Destination)).collect(),
            savers: pieces(Tile::LifeSaver).collect(),
        }
    }
}

impl Robots {
    /// A state as something to look at, for a front end that reached it without a history.
    pub fn picture(&self, state: &State) -> Scene {
        let mut scene = scene(self, state);
        scene.focus = self.focus(state);
        scene
    }
}

pub(super) fn scene(level: &Robots, state: &State) -> Scene {
    let scenery = level.scenery.get_or_init(|| Scenery::of(level));
    let mut scene = Scene::new(Robots::ABOUT.look, scenery.ground.clone());
    scene.pieces.clone_from(&scenery.holes_and_destinations);
    let unused = (0..).zip(&scenery.savers).filter(|&(number, _)| !state.used_savers.has(number));
    scene.pieces.extend(unused.map(|(_, piece)| piece.clone()));
    let dead = level.robots(state).filter(|robot| robot.lives == 0);
    scene.pieces.extend(dead.map(|robot| Piece::new(robot.at, art::wreck(robot.name))));
    for (index, robot) in level.robots(state).enumerate().filter(|(_, robot)| robot.lives > 0) {
        let sprite = art::robot(robot.name, robot.heading).solid(state.steered() == Some(index));
        scene.pieces.push(Piece::new(robot.at, sprite).labelled(robot.lives.to_string()));
    }
    scene.status = status(level, state);
    scene
}

fn status(level: &Robots, state: &State) -> Vec<StatusLine> {
    let mut lines = vec![StatusLine::new("Iteration", format!("{} of {}", state.iterations, level.period))];
    let is_crowd = state.team.len() > MAX_LISTED;
    if is_crowd {
        lines.push(StatusLine::new("Alive", format!("{} of {}", state.living(), state.team.len())));
    }
    let listed = level.robots(state).filter(|robot| robot.lives > 0 || !is_crowd).take(MAX_LISTED);
    lines.extend(listed.map(|robot| StatusLine::new("Robots", describe(&robot)).coloured(art::colour(robot.name))));
    lines
}

fn describe(robot: &Robot) -> String {
    match robot.lives {
        0 => format!("{} dead", robot.name),
        lives => {
            let (arrow, turns) = (art::arrow(robot.heading), art::turn_mark(robot.turns));
            format!("{} {arrow} {turns} {lives} {}", robot.name, if lives == 1 { "life" } else { "lives" })
        }
    }
}

pub(super) fn thing_sprite(thing: &Thing) -> Sprite {
    match fixture_tile(&thing.kind) {
        Some(tile) => art::fixture(tile),
        None if thing.kind == ROBOT => {
            let way = thing.properties.integer("heading").and_then(heading).unwrap_or(Direction::East);
            art::robot(thing.properties.text("name").unwrap_or("?"), way)
        }
        None => Sprite::unknown(&thing.kind),
    }
}
