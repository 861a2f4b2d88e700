//! A game as an agent sees it: numbered actions, a mask of the possible ones, and observations in the caller's buffers.

mod canvas;
mod run;
mod stepper;

use std::fmt;
use std::sync::Arc;

pub use canvas::Canvas;
pub use run::Launch;
pub use stepper::Stepper;

use self::run::AnyRun;
use super::erased::Erased;
use super::{Level, OracleReport};
use crate::Control;
use crate::error::{Error, Result};
use crate::game::{Game, Scene, Status};
use crate::grid::Size;
use crate::search::{Budget, Meter};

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
    run: Box<dyn AnyRun>,
}

/// Where [`Simulator::step_into`] writes.
#[doc(hidden)]
pub struct Buffers<'a> {
    pub board: &'a mut [u8],
    pub features: &'a mut [i64],
    pub mask: &'a mut [bool],
}

/// The shape that a simulator is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    view: View,
    min_size: Size,
    min_channels: usize,
    is_plain: bool,
}

/// A simulator whose whole board has at least this size, and whose cells have at least this many channels, so that
/// different levels fill arrays of one shape. The padding is 0, and its channels have empty names.
pub fn padded_simulator(level: &Level, view: View, min_size: Size, min_channels: usize) -> Result<Simulator> {
    simulate(level, Frame { view, min_size, min_channels, is_plain: false })
}

/// A simulator with none of its game's fast paths, to test those against.
pub fn plain_simulator(level: &Level, view: View) -> Result<Simulator> {
    simulate(level, Frame { view, min_size: Size::new(0, 0), min_channels: 0, is_plain: true })
}

fn simulate(level: &Level, frame: Frame) -> Result<Simulator> {
    if let View::Window(side) = frame.view
        && (side.is_multiple_of(2) || side > MAX_WINDOW)
    {
        return Err(Error::input(format!("a window's side must be odd and at most {MAX_WINDOW}, not {side}")));
    }
    let unobservable =
        || Error::input(format!("{} has no observations: it does not implement `Observe`", level.game()));
    Arc::clone(&level.game).simulate(frame).ok_or_else(unobservable)
}

pub(super) fn start<G: Game>(game: Arc<Erased<G>>, frame: Frame) -> Option<Simulator> {
    let observer = G::EXTRAS.observer?;
    let launch = Launch::new(Arc::clone(&game), &observer, frame);
    Some(if frame.is_plain { launch.plain() } else { (observer.launch)(&game.level, launch) })
}

impl Simulator {
    /// A game at its start. It fails if the game does not implement [`Observe`](crate::game::Observe).
    pub fn new(level: &Level, view: View) -> Result<Self> {
        padded_simulator(level, view, Size::new(0, 0), 0)
    }

    /// What the numbers mean.
    #[inline]
    pub fn layout(&self) -> &Layout {
        self.run.layout()
    }

    /// Goes back to the start.
    pub fn reset(&mut self) {
        self.run.reset();
    }

    /// Plays an action. One that is impossible or does not exist gives `false`, and changes nothing.
    #[inline]
    pub fn step(&mut self, action: usize) -> bool {
        self.run.step(action)
    }

    /// Whether the game is on, won or lost.
    #[inline]
    pub fn status(&self) -> Status {
        self.run.status()
    }

    /// The score so far, in a game that has one.
    #[inline]
    pub fn score(&self) -> Option<u64> {
        self.run.score()
    }

    /// The present position as something to look at.
    pub fn scene(&self) -> Scene {
        self.run.scene()
    }

    /// Marks the actions that are possible now. The buffer may be longer than the list of actions. It allocates nothing.
    #[inline]
    pub fn mask(&mut self, mask: &mut [bool]) -> Result<()> {
        self.run.mask(mask)
    }

    /// Writes the board and the features. Longer buffers than the layout needs are padded with 0. It allocates nothing.
    #[inline]
    pub fn observe(&self, board: &mut [u8], features: &mut [i64]) -> Result<()> {
        self.run.observe(board, features)
    }

    /// `step`, `mask`, `observe` and `status` in one dynamic call.
    #[doc(hidden)]
    #[inline]
    pub fn step_into(&mut self, action: usize, buffers: &mut Buffers) -> Result<(bool, Status)> {
        self.run.step_into(action, buffers)
    }

    /// As [`History::oracle`](super::History::oracle).
    #[doc(hidden)]
    pub fn oracle(&self, budget: &Budget, control: &Control) -> Result<OracleReport> {
        let (level, state) = self.run.position();
        level.oracle_at(&*state, &Meter::new(budget, control))
    }
}

impl Clone for Simulator {
    fn clone(&self) -> Self {
        Self { run: self.run.duplicate() }
    }

    fn clone_from(&mut self, other: &Self) {
        if !self.run.copy_from(&*other.run) {
            *self = other.clone();
        }
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").field("status", &self.status()).finish_non_exhaustive()
    }
}
