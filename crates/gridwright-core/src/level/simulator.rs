//! A game as an agent sees it: numbered actions, a mask of the possible ones, and observations in the caller's buffers.

use std::fmt;
use std::sync::Arc;

use super::Level;
use super::erased::{Action, Erased};
use crate::error::{Error, Result};
use crate::game::{Board, FeatureSink, Features, Game, Scene, Silent, Status};
use crate::grid::{Pos, Size};

/// The widest window.
const MAX_WINDOW: u32 = 1023;

/// How much of the board an observation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// All of it.
    Whole,
    /// A square of this odd side, with the player at its centre. Cells outside the map are all 0.
    Window(u32),
}

/// What the numbers of one level's actions and observations mean. Later releases may add names, so look them up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The word of each action.
    pub actions: Vec<String>,
    /// The cells in view.
    pub size: Size,
    /// The name of each byte of a cell.
    pub channels: Vec<String>,
    /// The name of each feature.
    pub features: Vec<String>,
}

impl Layout {
    /// The length of a board. Channel `c` of cell `[x, y]` is at `(y * width + x) * channels + c`.
    pub fn board_len(&self) -> usize {
        self.size.area() as usize * self.channels.len()
    }
}

/// One game being played by a program. It keeps no history; clone it to come back to a position.
pub struct Simulator {
    layout: Arc<Layout>,
    run: Box<dyn AnyRun>,
}

impl Simulator {
    /// A game at its start. It fails if the game does not implement [`Observe`](crate::game::Observe).
    pub fn new(level: &Level, view: View) -> Result<Self> {
        if let View::Window(side) = view
            && (side.is_multiple_of(2) || side > MAX_WINDOW)
        {
            return Err(Error::input(format!("a window's side must be odd and at most {MAX_WINDOW}, not {side}")));
        }
        let unobservable =
            || Error::input(format!("{} has no observations: it does not implement `Observe`", level.game()));
        Arc::clone(&level.game).simulate(view).ok_or_else(unobservable)
    }

    /// What the numbers mean.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Goes back to the start.
    pub fn reset(&mut self) {
        self.run.reset();
    }

    /// Plays an action. One that is impossible or does not exist gives `false`, and changes nothing.
    pub fn step(&mut self, action: usize) -> bool {
        action < self.layout.actions.len() && self.run.step(Action(action as u32))
    }

    /// Whether the game is on, won or lost.
    pub fn status(&self) -> Status {
        self.run.status()
    }

    /// The score so far, in a game that has one.
    pub fn score(&self) -> Option<u64> {
        self.run.score()
    }

    /// The present position as something to look at.
    pub fn scene(&self) -> Scene {
        self.run.scene()
    }

    /// Marks the actions that are possible now. The buffer may be longer than the list of actions. It allocates nothing.
    pub fn mask(&mut self, mask: &mut [bool]) -> Result<()> {
        check_room("mask", mask.len(), self.layout.actions.len())?;
        mask.fill(false);
        self.run.mask(mask);
        Ok(())
    }

    /// Writes the board and the features. Longer buffers than the layout needs are padded with 0. It allocates nothing.
    pub fn observe(&self, board: &mut [u8], features: &mut [i64]) -> Result<()> {
        check_room("board", board.len(), self.layout.board_len())?;
        check_room("features", features.len(), self.layout.features.len())?;
        board.fill(0);
        features.fill(0);
        self.run.observe(&self.layout, board, features);
        Ok(())
    }
}

fn check_room(buffer: &str, length: usize, needed: usize) -> Result<()> {
    if length < needed {
        return Err(Error::input(format!("the buffer for the {buffer} holds {length} values, and needs {needed}")));
    }
    Ok(())
}

impl Clone for Simulator {
    fn clone(&self) -> Self {
        Self { layout: Arc::clone(&self.layout), run: self.run.duplicate() }
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").field("status", &self.status()).finish_non_exhaustive()
    }
}

trait AnyRun: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyRun>;
    fn reset(&mut self);
    fn step(&mut self, action: Action) -> bool;
    fn status(&self) -> Status;
    fn score(&self) -> Option<u64>;
    fn scene(&self) -> Scene;
    fn mask(&mut self, mask: &mut [bool]);
    fn observe(&self, layout: &Layout, board: &mut [u8], features: &mut [i64]);
}

struct Run<G: Game> {
    game: Arc<Erased<G>>,
    state: G::State,
    /// A window's centre. It is found at each step, since finding it may allocate, and stays if the player is gone.
    centre: Option<Pos>,
    /// Room for every move, kept so that a mask allocates nothing.
    possible: Vec<G::Move>,
}

pub(super) fn start<G: Game>(game: Arc<Erased<G>>, view: View) -> Option<Simulator> {
    let (observer, level) = (G::EXTRAS.observer?, &game.level);
    let (state, mut features) = (level.start(), Vec::new());
    (observer.features)(level, &state, &mut Features(FeatureSink::Names(&mut features)));
    let (size, centre) = match view {
        View::Whole => ((observer.board_size)(level), None),
        View::Window(side) => (Size::new(side, side), Some(level.focus(&state).unwrap_or_default())),
    };
    let layout = Layout { actions: game.actions().words.clone(), size, channels: (observer.channels)(level), features };
    let run = Run { game, state, centre, possible: Vec::with_capacity(layout.actions.len()) };
    Some(Simulator { layout: Arc::new(layout), run: Box::new(run) })
}

impl<G: Game> AnyRun for Run<G> {
    fn duplicate(&self) -> Box<dyn AnyRun> {
        let possible = Vec::with_capacity(self.possible.capacity());
        Box::new(Self { game: Arc::clone(&self.game), state: self.state.clone(), centre: self.centre, possible })
    }

    fn reset(&mut self) {
        self.state = self.game.level.start();
        self.centre = self.centre.map(|_| self.game.level.focus(&self.state).unwrap_or_default());
    }

    fn step(&mut self, action: Action) -> bool {
        let is_made = self.game.level.step(&mut self.state, self.game.move_of(action), &mut Silent);
        self.centre = self.centre.map(|before| self.game.level.focus(&self.state).unwrap_or(before));
        is_made
    }

    fn status(&self) -> Status {
        self.game.level.status(&self.state)
    }

    fn score(&self) -> Option<u64> {
        self.game.level.score(&self.state)
    }

    fn scene(&self) -> Scene {
        self.game.scene_of(&self.state)
    }

    fn mask(&mut self, mask: &mut [bool]) {
        self.game.level.possible_moves(&self.state, &mut self.possible);
        self.possible.drain(..).for_each(|mv| mask[self.game.number(mv).0 as usize] = true);
    }

    fn observe(&self, layout: &Layout, bytes: &mut [u8], features: &mut [i64]) {
        let (Some(observer), level, size) = (G::EXTRAS.observer, &self.game.level, layout.size) else { return };
        let reach = size.width as i32 / 2;
        let corner = self.centre.map_or_else(Pos::default, |at| Pos::new(at.x - reach, at.y - reach));
        let mut board =
            Board { bytes, channels: layout.channels.len(), map: (observer.board_size)(level), corner, size };
        (observer.board)(level, &self.state, &mut board);
        (observer.features)(level, &self.state, &mut Features(FeatureSink::Values(features.iter_mut())));
    }
}
