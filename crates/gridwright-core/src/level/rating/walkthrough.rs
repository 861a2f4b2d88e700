//! The three measures of a solution: the search that it takes, its detours, and the slips beside it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use super::counted;
use super::likeness::Likeness;
use crate::Control;
use crate::game::Status;
use crate::grid::Random;
use crate::level::erased::AnyState;
use crate::level::{Level, SolveReport, SolveVerdict};
use crate::search::Aim;

/// The positions that the imperfect player examines before it takes a hint, and the moves that a hint gives away.
const PATIENCE: u64 = 100;
const HINT_MOVES: usize = 4;
/// How many slips are tried, the random moves in each, and the states for judging it.
const SLIPS: usize = 64;
const SLIP_MOVES: usize = 8;
const SLIP_STATES: u64 = 2000;
/// The pieces that one measure may look at. A large level is sampled to stay near this.
const MAX_PIECES_SEEN: u64 = 2_000_000;
const MIN_LOOKS: u64 = 8;
const MAX_WAYPOINTS: usize = 2048;
/// This many cells of ground cost as much as a piece.
const CELLS_PER_PIECE: u64 = 256;

type State = Box<dyn AnyState>;

pub(super) struct Walkthrough<'a> {
    level: &'a Level,
    solution: &'a SolveReport,
    control: &'a Control,
    /// The position before every `stride`-th move of the solution.
    waypoints: Vec<State>,
    stride: usize,
    won: Likeness,
    /// How many positions one measure may look at.
    max_looks: u64,
}

impl<'a> Walkthrough<'a> {
    /// `solution` must have been replayed.
    pub(super) fn new(level: &'a Level, solution: &'a SolveReport, control: &'a Control) -> Self {
        let (game, scene) = (&level.game, level.scene());
        let bulk =
            scene.floors().map(|floor| 1 + floor.pieces.len() as u64 + floor.ground.size().area() / CELLS_PER_PIECE);
        let max_looks = (MAX_PIECES_SEEN / bulk.sum::<u64>()).max(MIN_LOOKS);
        let stride = solution.moves.len().div_ceil(MAX_WAYPOINTS.min(max_looks as usize)).max(1);
        let (mut state, mut waypoints) = (game.start(), Vec::new());
        for moves in solution.moves.chunks(stride) {
            waypoints.push(state.clone());
            moves
                .iter()
                .filter_map(|word| game.parse(word))
                .for_each(|action| _ = game.step(&mut *state, action, None));
        }
        Self { level, solution, control, waypoints, stride, won: Likeness::new(&game.scene(&*state)), max_looks }
    }

    /// How far the win looks, in moves. The whole score counts as many as the solution has.
    fn looks_away(&self, state: &dyn AnyState) -> u64 {
        let (game, best) = (&self.level.game, self.solution.score.unwrap_or(0));
        let missing = best.saturating_sub(game.score(state).unwrap_or(0));
        let for_score = u128::from(missing) * self.solution.moves.len() as u128 / u128::from(best.max(1));
        self.won.distance(&game.scene(state)) + for_score as u64
    }

    pub(super) fn detour(&self) -> usize {
        let (mut nearest, mut detour) = (u64::MAX, 0);
        for distance in self.waypoints.iter().map(|state| self.looks_away(&**state)) {
            detour += if distance < nearest { 0 } else { self.stride };
            nearest = nearest.min(distance);
        }
        detour
    }

    /// Greedy best-first search, a leg at a time. Each leg starts as far along the solution as the last one came, or
    /// a hint further if that is more.
    pub(super) fn search(&self) -> u64 {
        let game = &self.level.game;
        let numbers: HashMap<&State, usize> = self.waypoints.iter().zip(0..).collect();
        let (mut from, mut examined, mut looks) = (0, 0, 0);
        while let Some(start) = self.waypoints.get(from) {
            let (mut states, mut seen) = (vec![start.clone()], HashSet::<State>::from_iter([start.clone()]));
            let mut open = BinaryHeap::from([Reverse((0, 0))]);
            from += HINT_MOVES.div_ceil(self.stride);
            for _ in 0..PATIENCE {
                let Some(Reverse((_, index))) = open.pop() else { break };
                examined += 1;
                for action in game.possible(&*states[index]) {
                    let mut next = states[index].clone();
                    game.step(&mut *next, action, None);
                    match game.status(&*next) {
                        Status::Won if game.score(&*next) >= self.solution.score => return examined,
                        Status::Playing if seen.insert(next.clone()) => {
                            from = from.max(numbers.get(&next).copied().unwrap_or(0));
                            open.push(Reverse((self.looks_away(&*next), states.len())));
                            states.push(next);
                            looks += 1;
                        }
                        _ => {}
                    }
                    if looks > self.max_looks || self.control.is_stopped() {
                        // The rest of the way is taken to be as hard as this part.
                        return examined * self.waypoints.len().max(from) as u64 / from as u64;
                    }
                }
            }
        }
        examined
    }

    /// A slip is a few random moves. Slips start evenly along the solution, and one that is not decided is not fatal.
    pub(super) fn fatal_percent(&self) -> u64 {
        let (game, best) = (&self.level.game, self.solution.score);
        let slips = SLIPS.min(self.max_looks as usize);
        let is_fatal = |&slip: &usize| {
            let Some(mut state) = self.waypoints.get(slip * self.waypoints.len() / slips).cloned() else {
                return false;
            };
            let mut random = Random::new(slip as i64, "slip");
            for _ in 0..SLIP_MOVES {
                let Some(&action) = random.pick(&game.possible(&*state)) else { break };
                game.step(&mut *state, action, None);
            }
            let aim = if best.is_some() { Aim::Best } else { Aim::Any };
            let rest = self.level.solve_from(state, aim, &counted(SLIP_STATES, self.control));
            rest.verdict == SolveVerdict::Unsolvable || (rest.verdict == SolveVerdict::Solved && rest.score < best)
        };
        (100 * (0..slips).take_while(|_| !self.control.is_stopped()).filter(is_fatal).count() / slips) as u64
    }
}
