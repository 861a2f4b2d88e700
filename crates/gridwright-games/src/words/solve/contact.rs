//! A lower bound on the turns before the player can first move each tile.
//!
//! Walking distance would overestimate, since a chain of PUSH things carries a push ahead of the pusher. So this floods
//! the board a turn at a time with the cells that may hold a YOU, and those that may hold a PUSH thing.

use std::sync::Arc;

use crate::words::bounds::analysis::Analysis;
use crate::words::bounds::spelling::Turns;
use crate::words::engine::bits::{Bits, flood, ones, union, union_of_all, way_index};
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
    reached: Vec<Bits<N>>,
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
            reached: Vec::new(),
            analysis,
        }
    }

    /// For each of up to `max` turns, the cells of the objects of `you` and those out of which they may have pushed
    /// something by then. Nothing may move by more than a cell a turn. After each turn, `new_max` may lower `max`.
    pub(super) fn flood(
        &mut self,
        board: &Board<N>,
        you: Nouns,
        mut max: Turns,
        new_max: impl Fn(&Bits<N>, Turns) -> Turns,
    ) -> &[Bits<N>] {
        let (grid, exits) = (&board.grid, union(&self.exits, you));
        let mut reached = board.cells_of(you);
        let mut walkers = reached & exits;
        let mut movable = (board.tiles | board.cells_of(self.pushable) | self.mover_reach) & self.push_exits;
        self.reached.clear();
        while (self.reached.len() as Turns) < max {
            let (entered, was_movable) = (grid.neighbours(walkers), movable);
            if entered.intersects(&movable) {
                for way in Direction::CARDINAL {
                    let chain = was_movable & self.analysis.pushes[way_index(way)];
                    let pushed = flood(grid.shift(walkers, way) & chain, |pushed| grid.shift(pushed, way) & chain);
                    reached |= pushed;
                    movable |= grid.shift(pushed, way) & self.push_exits;
                }
            }
            walkers |= entered & exits;
            if you & self.pushable != 0 {
                movable |= entered & self.push_exits;
            }
            self.reached.push(reached);
            max = max.min(new_max(&reached, self.reached.len() as Turns));
        }
        &self.reached
    }
}
