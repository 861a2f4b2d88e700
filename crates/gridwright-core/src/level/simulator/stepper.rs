//! The form in which a simulator keeps a state: the plain one, or a faster one of the game's own.

use std::sync::Arc;

use super::Canvas;
use crate::game::{Board, FeatureSink, Features, Game, Silent, Status};
use crate::grid::Pos;
use crate::level::erased::Erased;

/// With more moves than this, a move's number is found by hashing.
const MAX_SCANNED_MOVES: usize = 32;

/// A state in the form that a simulator keeps. All that it gives must be what the plain state would give.
///
/// An action is a place in [`Game::all_moves`], and is always in range. A mask and the features have their exact lengths.
pub trait Stepper<G: Game>: Clone + Send + Sync + 'static {
    /// The plain state.
    fn state(&self, level: &G) -> G::State;

    /// Plays an action, if it is possible.
    fn step(&mut self, level: &G, action: usize) -> bool;

    /// Whether the game is on, won or lost.
    fn status(&self, level: &G) -> Status;

    /// The score, in a game that has one.
    fn score(&self, _level: &G) -> Option<u64> {
        None
    }

    /// The player's cell.
    fn focus(&self, level: &G) -> Option<Pos>;

    /// Sets every entry of the mask.
    fn mask(&mut self, level: &G, mask: &mut [bool]);

    /// What a board starts as, in place of zeros.
    fn canvas(&self) -> Option<&Canvas> {
        None
    }

    /// Draws what the canvas lacks, and sets every feature.
    fn observe(&self, level: &G, board: &mut Board, features: &mut [i64]);
}

/// The plain state, with the function that draws its board.
pub(super) struct Plain<G: Game> {
    game: Arc<Erased<G>>,
    state: G::State,
    canvas: Option<Canvas>,
    draw: fn(&G, &G::State, &mut Board),
    /// Room for every move, kept so that a mask allocates nothing.
    possible: Vec<G::Move>,
}

impl<G: Game> Plain<G> {
    pub(super) fn new(game: Arc<Erased<G>>, canvas: Option<Canvas>, draw: fn(&G, &G::State, &mut Board)) -> Self {
        let possible = Vec::with_capacity(game.actions().moves.len());
        Self { state: game.level.start(), game, canvas, draw, possible }
    }
}

impl<G: Game> Clone for Plain<G> {
    fn clone(&self) -> Self {
        let (game, possible) = (Arc::clone(&self.game), Vec::with_capacity(self.possible.capacity()));
        Self { game, state: self.state.clone(), canvas: self.canvas.clone(), draw: self.draw, possible }
    }
}

impl<G: Game> Stepper<G> for Plain<G> {
    fn state(&self, _: &G) -> G::State {
        self.state.clone()
    }

    fn step(&mut self, level: &G, action: usize) -> bool {
        level.step(&mut self.state, self.game.actions().moves[action], &mut Silent)
    }

    fn status(&self, level: &G) -> Status {
        level.status(&self.state)
    }

    fn score(&self, level: &G) -> Option<u64> {
        level.score(&self.state)
    }

    fn focus(&self, level: &G) -> Option<Pos> {
        level.focus(&self.state)
    }

    fn mask(&mut self, level: &G, mask: &mut [bool]) {
        mask.fill(false);
        self.possible.clear();
        level.possible_moves(&self.state, &mut self.possible);
        // Games mostly list the possible moves in the order of all their moves, so one pass finds them.
        let mut scanned = self.game.actions().moves.iter().enumerate().take(MAX_SCANNED_MOVES);
        for &mv in &self.possible {
            let found = scanned.find(|&(_, &known)| known == mv);
            mask[found.map_or_else(|| self.game.number(mv).0 as usize, |(action, _)| action)] = true;
        }
    }

    fn canvas(&self) -> Option<&Canvas> {
        self.canvas.as_ref()
    }

    fn observe(&self, level: &G, board: &mut Board, features: &mut [i64]) {
        (self.draw)(level, &self.state, board);
        if let Some(observer) = G::EXTRAS.observer {
            (observer.features)(level, &self.state, &mut Features(FeatureSink::Values(features.iter_mut())));
        }
    }
}
