//! Auto mode: every move is `go`.

use super::board::Tile;
use super::{Move, Robots, State};
use gridwright_core::game::{Rules, Silent, Status};
use gridwright_core::grid::{Direction, Pos};
use gridwright_core::{Control, Result};

/// Most games end sooner than this, so they are not searched for a cycle.
const MIN_CYCLE_SEARCH: u32 = 1024;
const ROBOT_STEPS_PER_CHECK: usize = 1 << 18;

impl Robots {
    /// Plays [`Move::Go`] from the start to the end of the game, and gives the last state.
    ///
    /// A team that repeats itself is not followed round each lap, so a long period often costs little.
    pub fn simulate(&self, control: &Control) -> Result<State> {
        let mut state = self.start();
        let between_checks = (ROBOT_STEPS_PER_CHECK / self.team.len()).max(1).next_power_of_two() as u32;
        // Brent's cycle search: compare with a state that is kept afresh each time the count doubles.
        let (mut kept, mut kept_at) = (None, MIN_CYCLE_SEARCH / 2);
        while self.step(&mut state, Move::Go, &mut Silent) && state.status == Status::Playing {
            if state.iterations & (between_checks - 1) == 0 {
                control.checkpoint()?;
            }
            if kept.as_ref().is_some_and(|(team, used)| *team == state.team && *used == state.used_savers) {
                let lap = state.iterations - kept_at;
                state.iterations += (self.period - state.iterations - 1) / lap * lap;
                (kept, kept_at) = (None, self.period);
            } else if state.iterations == kept_at * 2 {
                (kept, kept_at) = (Some((state.team.clone(), state.used_savers.clone())), state.iterations);
            }
        }
        Ok(state)
    }

    /// The state after some possible moves.
    pub(crate) fn after(&self, moves: &[Move]) -> State {
        let mut state = self.start();
        moves.iter().for_each(|&mv| _ = self.step(&mut state, mv, &mut Silent));
        state
    }

    /// Whether obstacles part every robot from every destination.
    ///
    /// Every lost trial asks this, so it heads straight for the goal: 0.5 µs on 15x15, where a `Flood` took 3.7 µs.
    pub(crate) fn is_walled_off(&self) -> bool {
        let Some(goal) = self.board.all(Tile::Destination).next().map(|cell| self.board.pos(cell)) else { return true };
        let mut seen = self.board.obstacles().clone();
        let mut open = Vec::with_capacity(128);
        for unit in &self.team {
            seen.put(unit.cell, true);
            open.push(unit.cell);
        }
        while let Some(cell) = open.pop() {
            // The way straight to the goal goes on the stack last, to be tried first.
            let at = self.board.pos(cell);
            let nearer = Pos::new(at.x + (goal.x - at.x).signum(), at.y + (goal.y - at.y).signum());
            let straight = at.direction_to(nearer).unwrap_or(Direction::North);
            for eighths in [4, 3, -3, 2, -2, 1, -1, 0] {
                let next = self.board.ahead(cell, straight.turned(eighths));
                if !seen.has(next) {
                    if self.board.tile(next) == Tile::Destination {
                        return false;
                    }
                    seen.put(next, true);
                    open.push(next);
                }
            }
        }
        true
    }
}
