//! Obvious ways to play, each tried once with no search. One of them is usually a best solution.

use super::tables::Tables;
use super::{Effort, NEVER};
use crate::robots::board::Tile;
use crate::robots::{Move, Robots, State};
use gridwright_core::game::{Rules, Silent, Status};

/// How many robots are tried as the one to steer home.
const MAX_RUNNERS: usize = 8;
/// The iterations that a policy is given, besides twice its runner's distance.
const EXTRA_ITERATIONS: u32 = 4096;

#[derive(Clone, Copy)]
enum Policy {
    /// Robots before the `runner` go into holes, and then it walks to a destination, counting on savers if `aided`.
    Relay {
        runner: usize,
        aided: bool,
    },
    Auto,
}

/// The shortest win of any policy, or the first that `is_settled`.
pub(super) fn best(
    level: &Robots,
    tables: &Tables,
    from: &State,
    is_settled: impl Fn(&[Move]) -> bool,
    effort: &Effort,
) -> Option<Vec<Move>> {
    let runners = (0..from.team.len()).filter(|&index| from.team[index].lives > 0).take(MAX_RUNNERS);
    let relays = runners.flat_map(|runner| [false, true].map(|aided| Policy::Relay { runner, aided }));
    let mut best: Option<Vec<Move>> = None;
    for policy in relays.chain([Policy::Auto]) {
        let max = best.as_ref().map_or(NEVER, |moves| moves.len() as u32 - 1);
        best = policy.play(level, tables, from, max, effort).or(best);
        if best.as_deref().is_some_and(&is_settled) {
            break;
        }
    }
    best
}

impl Policy {
    /// The moves, if they win and number at most `max`.
    fn play(self, level: &Robots, tables: &Tables, from: &State, max: u32, effort: &Effort) -> Option<Vec<Move>> {
        let allowance = match self {
            Self::Relay { runner, aided } => {
                let unit = from.team[runner];
                let steps = tables.to_win(unit.cell, unit.lives, if aided { level.savers_left(from) } else { 0 });
                (steps < NEVER).then(|| EXTRA_ITERATIONS + 2 * steps)?
            }
            Self::Auto => EXTRA_ITERATIONS + level.board.len() as u32,
        };
        let (mut state, mut moves) = (from.clone(), Vec::new());
        while state.status == Status::Playing && (moves.len() as u32) < max.min(allowance) {
            effort.spend(state.team.len())?;
            let mv = self.choose(level, tables, &state)?;
            level.step(&mut state, mv, &mut Silent);
            moves.push(mv);
        }
        (state.status == Status::Won).then_some(moves)
    }

    /// `None` if the plan has failed.
    fn choose(self, level: &Robots, tables: &Tables, state: &State) -> Option<Move> {
        let Self::Relay { runner, aided } = self else { return Some(Move::Go) };
        let unit = state.team[state.first_living];
        let is_running = state.first_living >= runner;
        let steps_after = |way| {
            let cell = level.board.ahead(unit.cell, way);
            let lives = match level.tile(state, level.board.pos(cell)) {
                Tile::Destination => return 0,
                Tile::Hole => unit.lives - 1,
                Tile::LifeSaver => unit.lives + 1,
                _ => unit.lives,
            };
            match (is_running, lives) {
                (true, 0) => NEVER,
                (true, _) if aided => tables.to_win(cell, lives, level.savers_left(state)),
                (true, _) => tables.to_win_unaided(cell, lives),
                (false, 0) => 1,
                (false, _) => (1 + tables.to_die(cell, lives)).min(NEVER),
            }
        };
        // Of equal ways, a straight one makes the tidier route.
        match level.open_ways(state).map(|way| (steps_after(way), way.is_diagonal(), way)).min() {
            Some((NEVER, ..)) => None,
            Some((.., way)) => Some(Move::Steer(way)),
            None => Some(Move::Go),
        }
    }
}
