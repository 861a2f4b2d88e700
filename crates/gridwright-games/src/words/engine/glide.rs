//! The usual cases of MOVE and SHIFT, in which things can only go a step or be blocked, so that their order does not
//! matter. Each returns whether it is that case, and otherwise leaves the work to `advance`.

use super::bits::{Bits, ones};
use super::board::{Counts, Group, noun_mask};
use super::lexicon::{BLANK, Nouns, TEXT, nouns_where};
use super::turn::Engine;
use crate::words::vocabulary::Property;
use gridwright_core::grid::Direction;

impl<const N: usize> Engine<N> {
    /// Moves the MOVE things, which have been lifted, and puts them back on the board.
    #[inline]
    pub(super) fn glide_movers(&mut self) -> bool {
        // Several groups are tested at once, since none may have moved if a later one cannot glide.
        if self.groups.len() > 1 && !self.are_lifted_clear() {
            return false;
        }
        while let [.., Group { species, facing, mut counts, .. }] = self.groups[..] {
            let Some(going) = self.free_to_go(noun_mask(species), counts.once, facing) else { return false };
            let (turning, back) = (counts.once - going, facing.opposite());
            if turning.any() {
                let Some(returning) = self.free_to_go(noun_mask(species), turning, back) else { return false };
                self.board.put(species, back, counts.take(returning).shifted(back, &self.board.grid));
                self.board.put(species, back, counts.take(turning));
            }
            self.board.put(species, facing, counts.shifted(facing, &self.board.grid));
            self.groups.pop();
        }
        true
    }

    /// Whether `free_to_go` has an answer for all the lifted things, whichever way they go.
    fn are_lifted_clear(&self) -> bool {
        let (origins, nouns) = (self.groups.iter())
            .fold((Bits::EMPTY, 0), |all, group| (all.0 | group.counts.once, all.1 | noun_mask(group.species)));
        let movable = self.board.cells_of(self.rules.of_any([Property::Push, Property::Pull]));
        self.are_inert(nouns) && !self.board.grid.neighbours(origins).intersects(&movable)
    }

    /// Moves the objects that are on SHIFT things, if no cell has two of those, no tile rides and nothing is FLOAT.
    #[inline]
    pub(super) fn glide_riders(&mut self) -> bool {
        let belts = self.rules.of(Property::Shift);
        let facing = self.board.count(belts);
        let Counts { once: cells, twice } = Counts::sum(&facing);
        if twice.any() || self.rules.of(Property::Float) != 0 || self.board.cells_of(TEXT & !belts).intersects(&cells) {
            return false;
        }
        let riders =
            nouns_where(self.board.present & !belts & !BLANK, |noun| self.board.objects(noun).intersects(&cells));
        let origins = self.board.cells_of(riders) & cells;
        let mut going = Bits::EMPTY;
        let ways = (0..4).fold(0, |all, index| all | u64::from(facing[index].once.intersects(&origins)) << index);
        for index in ones(ways) {
            let (carried, way) = (origins & facing[index].once, Direction::CARDINAL[index]);
            let Some(free) = self.free_to_go(riders, carried, way) else { return false };
            going |= free;
        }
        for noun in ones(riders) {
            let mut counts = self.board.take(noun, cells);
            for index in ones(ways) {
                let (mut carried, way) = (counts.take(facing[index].once), Direction::CARDINAL[index]);
                if carried.once.any() {
                    let sent = carried.take(going).shifted(way, &self.board.grid);
                    carried.add(sent);
                    self.board.put(noun, way, carried);
                }
            }
        }
        true
    }

    /// Those of `origins` from which things of these nouns can go `way`, or `None` if that may have some other effect.
    #[inline(always)]
    fn free_to_go(&self, nouns: Nouns, origins: Bits<N>, way: Direction) -> Option<Bits<N>> {
        let (board, grid) = (&self.board, &self.board.grid);
        let ahead = grid.shift(origins, way) - board.cells_of(self.rules.solid);
        let going = grid.shift(ahead, way.opposite());
        let [pushed, pulled] = [Property::Push, Property::Pull].map(|property| self.rules.of(property));
        let is_plain = self.are_inert(nouns)
            && !ahead.intersects(&board.cells_of(pushed))
            && (pulled == 0 || !grid.shift(going, way.opposite()).intersects(&board.cells_of(pulled)));
        is_plain.then_some(going)
    }
}
