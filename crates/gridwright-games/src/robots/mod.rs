//! Robots cross a field of obstacles, holes and life savers. If any one reaches a destination in time, the team wins.

mod art;
mod auto;
mod board;
mod draft;
mod file;
mod level;
mod make;
mod observe;
mod rules;
mod solve;
#[cfg(test)]
mod tests;
pub mod trials;
mod view;

pub use board::Tile;
pub use level::{Robot, Robots, Turns};
pub use rules::{Move, State};

use gridwright_core::game::{About, Controls, Extras, Game, Scene};
use gridwright_core::grid::{Direction, Pos};

impl Game for Robots {
    const ABOUT: About = {
        let mut about = About::new("robots", "Bring any robot of a team to the destination within the period");
        about.rules = &[
            "Bring any robot to the destination before the period ends.",
            "You steer the first living robot. The others step the way they head, and turn 45 degrees when \
             something is in the way. `go` lets yours do the same.",
            "A hole costs a life and a life saver gives one. When your robot dies, you steer the next.",
        ];
        about.moves = "n ne e se s sw w nw go";
        about.controls = Controls::Steered { diagonals: true, pass: Some("go") };
        about.has_bare_maps = true;
        about.pack = &[
            include_str!("pack/1-first-steps.toml"),
            include_str!("pack/2-through-the-cracks.toml"),
            include_str!("pack/3-the-toll.toml"),
            include_str!("pack/4-spare-lives.toml"),
            include_str!("pack/5-relay.toml"),
            include_str!("pack/6-a-nudge.toml"),
        ];
        about.allows_softlocks = true;
        about
    };
    const EXTRAS: Extras<Self> = Extras::NONE.solve().edit().make().observe();

    fn all_moves(&self) -> Vec<Move> {
        Direction::ALL.into_iter().map(Move::Steer).chain([Move::Go]).collect()
    }

    fn state_heap_bytes(&self, state: &State) -> usize {
        size_of_val(&*state.team) + size_of_val(&*state.blocked.0) + size_of_val(&*state.used_savers.0)
    }

    fn scene(&self, state: &State) -> Scene {
        view::scene(self, state)
    }

    fn focus(&self, state: &State) -> Option<Pos> {
        state.steered().map(|index| self.board.pos(state.team[index].cell))
    }
}
