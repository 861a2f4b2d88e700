//! The typed game under a [`Simulator`], and how one is started.

use std::any::Any;
use std::sync::Arc;

use super::stepper::Plain;
use super::{Buffers, Canvas, Frame, Layout, Simulator, Stepper, View};
use crate::error::{Error, Result};
use crate::game::{Board, FeatureSink, Features, Game, Observer, Scene, Status};
use crate::grid::{Pos, Size};
use crate::level::Level;
use crate::level::erased::{AnyState, Boxed, Erased};

/// Every clone of a simulator has its own canvas, so a larger board is drawn afresh for each observation.
const MAX_CANVAS_BYTES: u64 = 1 << 18;

/// All that a step needs to know of the layout. Each simulator has a copy, which saves it a cache miss.
#[derive(Clone, Copy)]
struct Shape {
    map: Size,
    view: Size,
    /// From a window's centre to its edge.
    reach: Option<u16>,
    /// The game's own channels, and those with the padding.
    channels: u32,
    stride: u32,
    actions: u32,
    features: u32,
    /// The bytes of a row of the view, and of all of it.
    row: usize,
    board: usize,
}

impl Shape {
    #[inline]
    fn board<'a>(&self, bytes: &'a mut [u8], corner: Pos, size: Size) -> Board<'a> {
        Board { bytes, channels: self.channels as usize, stride: self.stride as usize, map: self.map, corner, size }
    }
}

/// A simulator of one level that has yet to be given its state.
pub struct Launch<G: Game> {
    game: Arc<Erased<G>>,
    draw: fn(&G, &G::State, &mut Board),
    layout: Layout,
    shape: Shape,
}

impl<G: Game> Launch<G> {
    pub(super) fn new(game: Arc<Erased<G>>, observer: &Observer<G>, frame: Frame) -> Self {
        let (level, mut features) = (&game.level, Vec::new());
        (observer.features)(level, &level.start(), &mut Features(FeatureSink::Names(&mut features)));
        let (map, mut channels) = ((observer.board_size)(level), (observer.channels)(level));
        let (view, reach) = match frame.view {
            View::Whole => (covering(map, frame.min_size), None),
            View::Window(side) => (Size::new(side, side), Some((side / 2) as u16)),
        };
        let actions = game.actions().words.clone();
        let stride = channels.len().max(frame.min_channels);
        let shape = Shape {
            map,
            view,
            reach,
            channels: channels.len() as u32,
            stride: stride as u32,
            actions: actions.len() as u32,
            features: features.len() as u32,
            row: view.width as usize * stride,
            board: view.area() as usize * stride,
        };
        channels.resize(stride, String::new());
        Self { game, draw: observer.board, layout: Layout { actions, size: view, channels, features }, shape }
    }

    /// A canvas with this drawn on it, unless the board is too large for one.
    pub fn canvas(&self, draw: impl FnOnce(&mut Board)) -> Option<Canvas> {
        let Shape { map, view, reach, stride, .. } = self.shape;
        let (inner, margin) = reach.map_or((view, 1), |reach| (map, u32::from(reach.max(1))));
        let size = Size::new(inner.width + 2 * margin, inner.height + 2 * margin);
        let length = Some(size.area() * u64::from(stride)).filter(|&length| length <= MAX_CANVAS_BYTES)?;
        let (mut bytes, pitch) = (vec![0; length as usize].into_boxed_slice(), size.width * stride);
        draw(&mut self.shape.board(&mut bytes, Pos::new(-(margin as i32), -(margin as i32)), size));
        Some(Canvas { bytes, stride, pitch, origin: margin * (pitch + stride) })
    }

    /// Plays the plain state, and draws all of each board with `observe_board`.
    pub fn plain(self) -> Simulator {
        let start = Plain::new(Arc::clone(&self.game), None, self.draw);
        self.with(start)
    }

    /// Plays the plain state. The `background` is drawn once, and each board is a copy with the `rest` drawn on it.
    pub fn over_background(
        self,
        background: impl FnOnce(&mut Board),
        rest: fn(&G, &G::State, &mut Board),
    ) -> Simulator {
        let Some(canvas) = self.canvas(background) else { return self.plain() };
        let start = Plain::new(Arc::clone(&self.game), Some(canvas), rest);
        self.with(start)
    }

    /// Plays the game's own form of the state, from this start.
    pub fn with<S: Stepper<G>>(self, start: S) -> Simulator {
        let Self { game, layout, shape, .. } = self;
        let (stepper, shared) = (start.clone(), Arc::new((layout, start)));
        let mut run = Run { game, shared, shape, centre: Pos::default(), stepper };
        run.follow();
        Simulator { run: Box::new(run) }
    }
}

fn covering(one: Size, other: Size) -> Size {
    Size::new(one.width.max(other.width), one.height.max(other.height))
}

pub(super) trait AnyRun: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyRun>;
    /// Becomes a copy of a run of its own type, in the memory that it has. Returns whether the other is of that type.
    fn copy_from(&mut self, other: &dyn AnyRun) -> bool;
    fn layout(&self) -> &Layout;
    fn reset(&mut self);
    fn step(&mut self, action: usize) -> bool;
    fn status(&self) -> Status;
    fn score(&self) -> Option<u64>;
    fn scene(&self) -> Scene;
    fn position(&self) -> (Level, Box<dyn AnyState>);
    fn mask(&mut self, mask: &mut [bool]) -> Result<()>;
    fn observe(&self, board: &mut [u8], features: &mut [i64]) -> Result<()>;
    fn step_into(&mut self, action: usize, buffers: &mut Buffers) -> Result<(bool, Status)>;
}

struct Run<G: Game, S> {
    game: Arc<Erased<G>>,
    /// With the start.
    shared: Arc<(Layout, S)>,
    shape: Shape,
    /// A window's. It is found at each step, since finding it may allocate.
    centre: Pos,
    stepper: S,
}

impl<G: Game, S: Stepper<G>> Run<G, S> {
    /// Moves a window to the player. It stays where it was if the player is gone.
    #[inline]
    fn follow(&mut self) {
        if self.shape.reach.is_some() {
            self.centre = self.stepper.focus(&self.game.level).unwrap_or(self.centre);
        }
    }
}

impl<G: Game, S: Stepper<G>> AnyRun for Run<G, S> {
    fn duplicate(&self) -> Box<dyn AnyRun> {
        let (game, shared) = (Arc::clone(&self.game), Arc::clone(&self.shared));
        Box::new(Self { game, shared, stepper: self.stepper.clone(), ..*self })
    }

    fn copy_from(&mut self, other: &dyn AnyRun) -> bool {
        let Some(other) = (other as &dyn Any).downcast_ref::<Self>() else { return false };
        (self.game, self.shared) = (Arc::clone(&other.game), Arc::clone(&other.shared));
        (self.shape, self.centre) = (other.shape, other.centre);
        self.stepper.clone_from(&other.stepper);
        true
    }

    fn layout(&self) -> &Layout {
        &self.shared.0
    }

    fn reset(&mut self) {
        self.stepper.clone_from(&self.shared.1);
        self.centre = Pos::default();
        self.follow();
    }

    #[inline(always)]
    fn step(&mut self, action: usize) -> bool {
        let is_made = action < self.shape.actions as usize && self.stepper.step(&self.game.level, action);
        self.follow();
        is_made
    }

    fn status(&self) -> Status {
        self.stepper.status(&self.game.level)
    }

    fn score(&self) -> Option<u64> {
        self.stepper.score(&self.game.level)
    }

    fn scene(&self) -> Scene {
        self.game.scene_of(&self.stepper.state(&self.game.level))
    }

    fn position(&self) -> (Level, Box<dyn AnyState>) {
        (Level::bare(self.game.clone()), Box::new(Boxed(self.stepper.state(&self.game.level))))
    }

    #[inline(always)]
    fn mask(&mut self, mask: &mut [bool]) -> Result<()> {
        self.stepper.mask(&self.game.level, fitted("mask", mask, self.shape.actions as usize)?);
        Ok(())
    }

    #[inline(always)]
    fn observe(&self, bytes: &mut [u8], features: &mut [i64]) -> Result<()> {
        let (shape, reach) = (&self.shape, i32::from(self.shape.reach.unwrap_or(0)));
        let corner = Pos::new(self.centre.x - reach, self.centre.y - reach);
        let (bytes, features) =
            (fitted("board", bytes, shape.board)?, fitted("features", features, shape.features as usize)?);
        match self.stepper.canvas() {
            Some(canvas) => canvas.copy_to(bytes, corner, shape.row),
            None => bytes.fill(0),
        }
        self.stepper.observe(&self.game.level, &mut shape.board(bytes, corner, shape.view), features);
        Ok(())
    }

    fn step_into(&mut self, action: usize, Buffers { board, features, mask }: &mut Buffers) -> Result<(bool, Status)> {
        let is_made = self.step(action);
        self.mask(mask)?;
        self.observe(board, features)?;
        Ok((is_made, self.status()))
    }
}

/// The part of a caller's buffer that is needed. The rest is set to 0.
#[inline]
fn fitted<'a, T: Copy + Default>(name: &str, buffer: &'a mut [T], needed: usize) -> Result<&'a mut [T]> {
    if buffer.len() == needed {
        return Ok(buffer);
    }
    pad(name, buffer, needed)?;
    Ok(&mut buffer[..needed])
}

#[cold]
fn pad<T: Copy + Default>(name: &str, buffer: &mut [T], needed: usize) -> Result<()> {
    let length = buffer.len();
    let short = || Error::input(format!("the buffer for the {name} holds {length} values, and needs {needed}"));
    buffer.get_mut(needed..).ok_or_else(short)?.fill(T::default());
    Ok(())
}
