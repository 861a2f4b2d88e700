//! A lower bound on the turns before the player can first move each tile.
//!
//! Walking distance would overestimate, since a chain of PUSH things carries a push ahead of the pusher. So this floods
//! the board a turn at a time with the cells that may hold a YOU, and those that may hold a PUSH thing.

use std::sync::Arc;

use crate::words::bounds::analysis::Analysis;
use crate::words::engine::bits::{Bits, ones, union, union_of_all, way_index};
use crate::words::engine::board::Board;
use crate::words::engine::lexicon::Nouns;
use crate::words::vocabulary::Property;
use gridwright_core::grid::Direction;

#[derive(Clone)]
pub(super) struct Contact<const N: usize> {
    analysis: Arc<Analysis<N>>,
    /// The nouns whose objects may ever be PUSH.
    pushable: Nouns,
    /// By noun: the cells out of which its objects may ever move.
    exits: Vec<Bits<N>>,
    /// The cells out of which anything may be pushed.
    push_exits: Bits<N>,
    /// The cells to which MOVE objects may bring a PUSH thing, at any time.
    mover_reach: Bits<N>,
}

impl<const N: usize> Contact<N> {
    pub(super) fn new(analysis: Arc<Analysis<N>>) -> Self {
        let (pushable, cells) = (analysis.may_become(Property::Push), analysis.mover_cells);
        let moving = ones(analysis.mover_nouns() & pushable).fold(0, |all, noun| all | analysis.forms[noun]);
        Self {
            pushable,
            exits: (0..analysis.forms.len()).map(|noun| analysis.exits(noun)).collect(),
            push_exits: union_of_all(&analysis.pushes),
            mover_reach: cells | analysis.grid.neighbours(cells) | analysis.may.of(moving),
            analysis,
        }
    }

    /// A flood from the objects of `you`. Nothing may move by more than a cell a turn. With `is_calm` it leaves MOVE
    /// objects out.
    #[inline]
    pub(super) fn flood(&self, board: &Board<N>, you: Nouns, is_calm: bool) -> Flood<'_, N> {
        let (exits, reached) = (union(&self.exits, you), board.cells_of(you));
        let brought = if is_calm { Bits::EMPTY } else { self.mover_reach };
        Flood {
            contact: self,
            exits,
            is_pushable: you & self.pushable != 0,
            walkers: reached & exits,
            movable: (board.tiles | board.cells_of(self.pushable) | brought) & self.push_exits,
            pushed: [Bits::EMPTY; 4],
            reached,
        }
    }
}

pub(super) struct Flood<'a, const N: usize> {
    contact: &'a Contact<N>,
    /// Of the YOUs: the cells out of which they may ever move, and whether they may ever be PUSH.
    exits: Bits<N>,
    is_pushable: bool,
    /// The cells that may hold a YOU, and a PUSH thing.
    walkers: Bits<N>,
    movable: Bits<N>,
    /// By direction: the cells out of which something may have been pushed.
    pushed: [Bits<N>; 4],
    reached: Bits<N>,
}

impl<const N: usize> Flood<'_, N> {
    /// Allows for one more turn. Returns the cells where the YOUs began, and those out of which they may have pushed.
    #[inline]
    pub(super) fn advance(&mut self) -> Bits<N> {
        let movable = self.movable;
        let entered = self.step(Direction::North, movable)
            | self.step(Direction::East, movable)
            | self.step(Direction::South, movable)
            | self.step(Direction::West, movable);
        self.walkers |= entered & self.exits;
        if self.is_pushable {
            self.movable |= entered & self.contact.push_exits;
        }
        self.reached
    }

    /// Allows for the pushes of a step one way. Returns the cells that the YOUs may enter by it.
    #[inline(always)]
    fn step(&mut self, way: Direction, movable: Bits<N>) -> Bits<N> {
        let Analysis { grid, pushes, .. } = &*self.contact.analysis;
        let (entered, pushed) = (grid.shift(self.walkers, way), &mut self.pushed[way_index(way)]);
        let chain = (movable & pushes[way_index(way)]) - *pushed;
        let mut front = (entered | grid.shift(*pushed, way)) & chain;
        while front.any() {
            *pushed |= front;
            self.reached |= front;
            let ahead = grid.shift(front, way);
            self.movable |= ahead & self.contact.push_exits;
            front = (ahead & chain) - *pushed;
        }
        entered
    }
}
