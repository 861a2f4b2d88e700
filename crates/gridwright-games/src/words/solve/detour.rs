//! A lower bound that respects the rules in force, for a lone YOU on a static board of basic words.
//!
//! The other bounds let the player through any wall that some later rule could open. But no rule changes until a tile
//! is pushed. So the player either walks round what is STOP or deadly now, or first walks round it to a tile, and only
//! from there goes freely.

use crate::words::bounds::analysis::Analysis;
use crate::words::bounds::spelling::Turns;
use crate::words::engine::bits::{Bits, flood, way_index};
use crate::words::engine::lexicon::{Nouns, TEXT};
use crate::words::engine::turn::Engine;
use crate::words::vocabulary::Property;
use gridwright_core::grid::Direction;

/// Where the player may be after some turns. It floods the board a turn at a time.
pub(super) struct Detour<'a, const N: usize> {
    engine: &'a Engine<N>,
    solid: Bits<N>,
    deadly: Bits<N>,
    /// By direction: the cells out of which a thing may be pushed.
    pushes: [Bits<N>; 4],
    /// The cells out of which the player may move once the rules have changed.
    exits: Bits<N>,
    /// The cells that may hold a PUSH object. One may have sunk or melted what was deadly there.
    movable: Bits<N>,
    walkers: Bits<N>,
    pub(super) turns: Turns,
    /// The cells that the player may have stepped into or against, with no tile pushed before.
    pub(super) entered: Bits<N>,
    /// The cells that the player may be in, having pushed a tile.
    pub(super) freed: Bits<N>,
}

impl<'a, const N: usize> Detour<'a, N> {
    /// `you` is the one noun whose objects are YOU, and they are on one cell.
    pub(super) fn new(analysis: &Analysis<N>, engine: &'a Engine<N>, you: Nouns, exits: Bits<N>) -> Self {
        let Engine { board, rules, .. } = engine;
        let (others, pushable) = (!you & !TEXT, rules.of(Property::Push));
        let solid = board.cells_of(rules.of(Property::Stop) & !pushable & others);
        let has_room = |way: Direction| board.grid.shift(board.grid.all - solid, way.opposite()) - solid;
        let mut pushes = analysis.pushes;
        Direction::CARDINAL.into_iter().for_each(|way| pushes[way_index(way)] = pushes[way_index(way)] & has_room(way));
        let walkers = board.cells_of(you);
        Self {
            engine,
            solid,
            deadly: board.cells_of(rules.of_any([Property::Kill, Property::Sink]) & others),
            pushes,
            exits,
            movable: board.cells_of(pushable & others),
            walkers,
            turns: 0,
            entered: walkers,
            freed: Bits::EMPTY,
        }
    }

    /// Allows for one more turn. Returns whether that changed anything.
    pub(super) fn advance(&mut self) -> bool {
        let (grid, tiles) = (&self.engine.board.grid, self.engine.board.tiles);
        let (before, ahead) = ([self.walkers, self.movable, self.entered, self.freed], grid.neighbours(self.walkers));
        self.freed |= grid.neighbours(self.freed & self.exits);
        if ahead.intersects(&(self.movable | tiles)) {
            let objects = self.movable;
            for way in Direction::CARDINAL {
                let (first, pushes) = (grid.shift(self.walkers, way), self.pushes[way_index(way)]);
                let chain = objects & pushes;
                self.freed |= first & flood(tiles & pushes, |cells| grid.shift(cells, way.opposite()) & chain);
                self.movable |= grid.shift(flood(first & chain, |cells| grid.shift(cells, way) & chain), way);
            }
        }
        self.entered |= ahead;
        self.walkers |= ahead - self.solid - tiles - (self.deadly - self.movable);
        self.turns += 1;
        before != [self.walkers, self.movable, self.entered, self.freed]
    }
}
