//! Robots cross a field of obstacles, holes and life savers. If any one reaches a destination in time, the team wins.
//!
//! A [`Robots`] is one level. Its [`Rules`](crate::Rules) step plays one iteration and allocates nothing.
//!
//! ```
//! use gridwright::games::robots::{Move, Robots};
//! use gridwright::{Level, Rules, Silent, Status};
//!
//! let level = Level::from_map("robots", "a.O.@")?;
//! let world: &Robots = level.as_game().unwrap();
//! let mut state = world.start();
//! while world.step(&mut state, Move::Go, &mut Silent) {}
//!
//! assert_eq!((world.status(&state), state.iterations()), (Status::Won, 4));
//! let robot = world.robots(&state).next().unwrap();
//! assert_eq!((robot.name, robot.at.x, robot.lives), ("a", 4, 2));
//! # Ok::<(), gridwright::Error>(())
//! ```

mod art;
mod auto;
mod board;
mod draft;
mod file;
mod level;
mod make;
mod rules;
mod solve;
#[cfg(test)]
mod tests;
mod view;

pub use board::Tile;
pub use level::{Robot, Robots, Turns};
pub(crate) use make::Worlds;
pub use rules::{Move, State};

use crate::error::Problems;
use crate::game::{About, Brush, Controls, Draft, Game, Look, Scene, Sprite, Thing, Trail};
use crate::grid::Pos;
use crate::text::{Fields, Table};

impl Game for Robots {
    const ABOUT: About = About {
        name: "robots",
        summary: "Bring any robot of a team to the destination within the period",
        rules: &[
            "Bring any robot to the destination before the period ends.",
            "You steer the first living robot. The others step the way they head, and turn 45 degrees when \
             something is in the way. `go` lets yours do the same.",
            "A hole costs a life and a life saver gives one. When your robot dies, you steer the next.",
        ],
        moves: "n ne e se s sw w nw go",
        controls: Controls::Steered { diagonals: true, pass: Some("go") },
        look: Look::Field,
        trail: Trail::Unmarked,
        has_bare_maps: true,
        pack: &[
            include_str!("pack/1-first-steps.toml"),
            include_str!("pack/2-through-the-cracks.toml"),
            include_str!("pack/3-the-toll.toml"),
            include_str!("pack/4-spare-lives.toml"),
            include_str!("pack/5-relay.toml"),
            include_str!("pack/6-a-nudge.toml"),
        ],
    };

    fn read_draft(file: &Fields) -> Option<Draft> {
        file::read(file)
    }

    fn write_draft(draft: &Draft) -> Table {
        file::write(draft)
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        draft::check(draft, problems)
    }

    fn draft(&self) -> Draft {
        draft::of_level(self)
    }

    fn palette(draft: &Draft) -> Vec<Brush> {
        draft::palette(draft)
    }

    fn sprite(thing: &Thing) -> Sprite {
        view::thing_sprite(thing)
    }

    fn scene(&self, state: &State) -> Scene {
        view::scene(self, state)
    }

    fn focus(&self, state: &State) -> Option<Pos> {
        state.steered().map(|index| self.board.pos(state.team[index].cell))
    }
}

impl From<Robots> for crate::Level {
    fn from(level: Robots) -> Self {
        Self::of(level)
    }
}
