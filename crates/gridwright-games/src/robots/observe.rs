//! A team of robots as an agent sees it. The manual's page on agents lists the codes.

mod stepper;

use super::{Robots, State, Tile, Turns};
use gridwright_core::game::{Board, Features, Observe};
use gridwright_core::grid::Size;
use gridwright_core::level::{Launch, Simulator};
use gridwright_core::text::{Table, Value};

/// The channel `tile`.
const fn code(tile: Tile) -> u8 {
    match tile {
        Tile::Obstacle => 1,
        Tile::Empty => 2,
        Tile::Destination => 3,
        Tile::Hole => 4,
        Tile::LifeSaver => 5,
    }
}

impl Observe for Robots {
    fn board_size(&self) -> Size {
        self.size()
    }

    fn channels(&self) -> Vec<String> {
        ["tile", "heading", "player"].map(str::to_owned).into()
    }

    fn observe_board(&self, state: &State, board: &mut Board) {
        board.fill(|at, cell| cell[0] = code(self.tile(state, at)));
        for (index, robot) in self.robots(state).enumerate().filter(|(_, robot)| robot.lives > 0) {
            if let Some(cell) = board.cell(robot.at) {
                (cell[1], cell[2]) = (robot.heading as u8 + 1, u8::from(state.steered() == Some(index)));
            }
        }
    }

    fn launch(&self, launch: Launch<Self>) -> Simulator {
        match stepper::Team::new(self, &launch) {
            Some(start) => launch.with(start),
            None => launch.plain(),
        }
    }

    fn observe_features(&self, state: &State, features: &mut Features) {
        features.add("iterations_left", self.period() - state.iterations());
        for robot in self.robots(state) {
            let name = robot.name;
            features.add_cell(format_args!("robot.{name}"), Some(robot.at));
            features.add(format_args!("robot.{name}.heading"), robot.heading as u8 + 1);
            features.add(format_args!("robot.{name}.clockwise"), robot.turns == Turns::Clockwise);
            features.add(format_args!("robot.{name}.lives"), robot.lives);
        }
    }

    fn facts(&self, state: &State) -> Table {
        let robots = self.robots(state).enumerate().map(|(index, robot)| {
            Table::new()
                .with("name", robot.name)
                .with("at", robot.at)
                .with("heading", robot.degrees())
                .with("turns", if robot.turns == Turns::Clockwise { "clockwise" } else { "anticlockwise" })
                .with("lives", robot.lives)
                .with("steered", state.steered() == Some(index))
        });
        Table::new()
            .with("period", self.period())
            .with("iterations", state.iterations())
            .with("robots", Value::from_iter(robots))
    }
}
