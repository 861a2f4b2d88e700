//! The parts of a turn in which things are turned, changed, sent elsewhere or destroyed.

use super::bits::{Bits, ones};
use super::board::{Counts, Group, noun_mask};
use super::lexicon::{BLANK, Nouns, TEXT_INDEX, noun_of};
use super::turn::Engine;
use crate::words::vocabulary::{Property, Word};

impl<const N: usize> Engine<N> {
    /// RIGHT, UP, LEFT and DOWN.
    pub(super) fn turn_things(&mut self) {
        let mut unturned = self.board.oriented;
        for (property, way) in Property::FACINGS {
            if let nouns @ 1.. = self.rules.of(property) & unturned {
                self.face(nouns, way);
                unturned &= !nouns;
            }
        }
    }

    /// Step 4.
    #[inline(never)]
    pub(super) fn transform(&mut self) {
        self.board.lift(self.current_rules().changing, self.board.grid.all, &mut self.groups);
        while let Some(group) = self.groups.pop() {
            let (rules, noun) = (self.current_rules(), group.species.min(TEXT_INDEX));
            for into in ones(if rules.is_undone(noun) { 0 } else { rules.targets(noun) & !BLANK }) {
                self.board.put(self.product(noun, into), group.facing, group.counts);
            }
        }
    }

    /// The species that a thing of one noun gives, when it becomes or has another.
    fn product(&self, noun: usize, into: usize) -> usize {
        if into == TEXT_INDEX { self.board.tile_species(Word::Noun(noun_of(noun))) } else { into }
    }

    /// TELE.
    #[inline(never)]
    pub(super) fn teleport(&mut self) {
        let tele = self.current_rules().of(Property::Tele);
        let mut left = tele & !BLANK;
        while let Some(noun) = self.board.lexicon.first_in_alphabet(left) {
            left &= !noun;
            let (pads, riders) = (self.board.cells_of(noun), self.current_rules().touching(noun) & !tele & !BLANK);
            if !pads.intersects(&self.board.cells_of(riders)) || pads.only_cell().is_some() {
                continue;
            }
            let first = self.groups.len();
            self.board.lift(riders, pads, &mut self.groups);
            for group in &mut self.groups[first..] {
                group.counts =
                    Counts { once: group.counts.once.rotated(pads), twice: group.counts.twice.rotated(pads) };
            }
        }
        self.drop_groups();
    }

    /// The rest of step 5, among things that touch.
    #[inline]
    pub(super) fn collide(&mut self, layer: Nouns) {
        let of = |engine: &Self, property: Property| engine.current_rules().of(property) & layer;
        if let sinking @ 1.. = of(self, Property::Sink) {
            self.destroy_if_any(layer & !BLANK, self.crowded(sinking, layer));
        }
        if let weak @ 1.. = of(self, Property::Weak) {
            self.destroy_if_any(weak, self.crowded(weak, layer));
        }
        for (destroyer, victim) in [(Property::Hot, Property::Melt), (Property::Kill, Property::You)] {
            if let (destroyers @ 1.., victims @ 1..) = (of(self, destroyer), of(self, victim)) {
                self.destroy_if_any(victims, self.board.cells_of(destroyers) & self.board.cells_of(victims));
            }
        }
        if self.current_rules().locks != 0 {
            let (open, shut) = (of(self, Property::Open), of(self, Property::Shut));
            self.destroy_if_any(open | shut, self.board.cells_of(open) & self.board.cells_of(shut));
        }
    }

    /// The cells where a thing of `nouns`, which must be `counted` ones, is with another thing of `layer`.
    #[inline]
    pub(super) fn crowded(&self, nouns: Nouns, layer: Nouns) -> Bits<N> {
        let counts = Counts::sum(&self.board.count(nouns));
        counts.twice | (counts.once & self.board.cells_of(layer & !nouns & !BLANK))
    }

    #[inline(always)]
    fn destroy_if_any(&mut self, nouns: Nouns, cells: Bits<N>) {
        if cells.any() {
            self.destroy(nouns, cells);
        }
    }

    /// Destroys the things of these nouns in `cells`, lifted or not.
    #[inline(never)]
    pub(super) fn destroy(&mut self, nouns: Nouns, cells: Bits<N>) {
        let (leaving, lifted) = (nouns & self.current_rules().leaving, self.groups.len());
        self.board.lift(leaving, cells, &mut self.groups);
        self.board.erase(nouns, cells);
        self.destroy_lifted(cells, |group| noun_mask(group.species) & nouns != 0);
        self.groups.truncate(lifted);
    }

    pub(super) fn destroy_lifted(&mut self, cells: Bits<N>, chosen: impl Fn(&Group<N>) -> bool) {
        for index in 0..self.groups.len() {
            let group = &mut self.groups[index];
            if chosen(group) && group.counts.once.intersects(&cells) {
                let group = Group { counts: group.counts.take(cells), ..*group };
                self.bury(group);
            }
        }
    }

    /// Notes what things leave that are off the board for good.
    pub(super) fn bury(&mut self, group: Group<N>) {
        let (rules, noun) = (self.current_rules(), group.species.min(TEXT_INDEX));
        for into in ones(if rules.leaving >> noun & 1 != 0 { rules.remains(noun) & !BLANK } else { 0 }) {
            self.remains.push(Group { species: self.product(noun, into), ..group });
        }
    }
}
