//! The parts of a turn in which things advance: YOU, MOVE and SHIFT.

use super::bits::{Bits, ones, way_index};
use super::board::{Counts, Group, noun_mask};
use super::lexicon::{BLANK, Nouns, TEXT};
use super::turn::Engine;
use crate::words::rules::MOVER_ORDER;
use crate::words::vocabulary::Property;
use gridwright_core::grid::Direction;

/// Why things cannot leave a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blocked {
    /// By the edge or by the next cell, which shatters them if they are WEAK.
    Directly,
    /// What they would push cannot go.
    FurtherOn,
}

#[inline(always)]
fn note(way: Direction) -> u8 {
    1 << way_index(way)
}

impl<const N: usize> Engine<N> {
    /// Step 2.
    pub(super) fn move_you(&mut self, way: Direction) {
        let you = self.rules.of(Property::You) & (self.board.present | TEXT);
        let origins = self.board.cells_of(you);
        if you & TEXT == 0 && self.can_go_together(you, origins, way) {
            let going = self.push_ahead(origins, way);
            for noun in ones(you) {
                let mut counts = self.board.take_all(noun);
                let sent = counts.take(going).shifted(way, &self.board.grid);
                counts.add(sent);
                self.board.put(noun, way, counts);
            }
        } else {
            self.board.lift(you, self.board.grid.all, &mut self.groups);
            self.groups.iter_mut().for_each(|group| (group.facing, group.noted) = (way, note(way)));
            self.advance(way, true);
            self.drop_groups();
        }
    }

    /// Step 3.
    pub(super) fn move_movers(&mut self) {
        self.board.lift(self.rules.of(Property::Move), self.board.grid.all, &mut self.groups);
        if self.glide_movers() {
            return;
        }
        self.groups.iter_mut().for_each(|group| group.noted = note(group.facing));
        for is_first in [true, false] {
            if self.groups.is_empty() {
                return;
            }
            let notes = self.groups.iter().fold(0, |all, group| all | group.noted);
            MOVER_ORDER.into_iter().filter(|&way| notes & note(way) != 0).for_each(|way| self.advance(way, false));
            self.groups.retain(|group| group.counts.once.any());
            for group in self.groups.iter_mut().filter(|_| is_first) {
                group.facing = Direction::CARDINAL[group.noted.trailing_zeros() as usize].opposite();
                group.noted = note(group.facing);
            }
        }
        self.drop_groups();
    }

    /// SHIFT.
    #[inline(never)]
    pub(super) fn shift(&mut self) {
        if self.glide_riders() {
            return;
        }
        let mut notes = 0;
        for layer in self.layers() {
            let (belts, first) = (self.rules.of(Property::Shift) & layer, self.groups.len());
            let facing = self.board.count(belts);
            let all = Counts::sum(&facing);
            self.board.lift(layer & !belts & !BLANK, all.once, &mut self.groups);
            if all.twice.any() {
                self.board.lift(belts, all.twice, &mut self.groups);
            }
            for (way, that_way) in Direction::CARDINAL.into_iter().zip(&facing) {
                for index in first..self.groups.len() {
                    let group = &mut self.groups[index];
                    let is_one_of_them = noun_mask(group.species) & belts != 0 && group.facing == way;
                    let carried = group.counts.once & if is_one_of_them { that_way.twice } else { that_way.once };
                    if !carried.any() {
                        continue;
                    }
                    notes |= note(way);
                    if carried == group.counts.once {
                        group.noted |= note(way);
                    } else {
                        let group =
                            Group { counts: group.counts.take(carried), noted: group.noted | note(way), ..*group };
                        self.groups.push(group);
                    }
                }
            }
        }
        for way in MOVER_ORDER.into_iter().filter(|&way| notes & note(way) != 0) {
            self.groups.iter_mut().filter(|group| group.noted & note(way) != 0).for_each(|group| group.facing = way);
            self.advance(way, true);
        }
        self.drop_groups();
    }

    /// Whether things of these nouns, at `origins`, can neither meet each other nor change what the next one finds.
    #[inline(always)]
    fn can_go_together(&self, nouns: Nouns, origins: Bits<N>, way: Direction) -> bool {
        let pulled = self.rules.of(Property::Pull);
        self.are_inert(nouns)
            && (pulled == 0 || !self.board.grid.shift(origins, way.opposite()).intersects(&self.cells_of(pulled)))
    }

    /// Whether things of these nouns are in no other's way, and come to no harm by being blocked.
    #[inline(always)]
    pub(super) fn are_inert(&self, nouns: Nouns) -> bool {
        nouns & (self.rules.obstacles | self.rules.of(Property::Weak)) == 0
    }

    /// Advances the lifted things that are noted for `way`. `may_shatter` is false if they go by MOVE.
    #[inline]
    fn advance(&mut self, way: Direction, may_shatter: bool) {
        let noted = self.groups.iter().filter(|group| group.noted & note(way) != 0);
        let (origins, nouns) =
            noted.fold((Bits::EMPTY, 0), |all, group| (all.0 | group.counts.once, all.1 | noun_mask(group.species)));
        if !origins.any() {
        } else if self.can_go_together(nouns, origins, way) {
            let going = self.push_ahead(origins, way);
            self.arrive(going, way, 0);
        } else {
            self.advance_one_by_one(origins, way, may_shatter);
        }
    }

    /// Makes the pushes of things at `origins` that can go together. Returns the origins that are not blocked.
    #[inline]
    fn push_ahead(&mut self, origins: Bits<N>, way: Direction) -> Bits<N> {
        let mut ahead = self.board.grid.shift(origins, way) - self.cells_of(self.rules.solid);
        let mut occupied = ahead & self.cells_of(self.rules.of(Property::Push));
        while let Some(cell) = occupied.pop_front(way) {
            if self.enter(self.board.grid.step(cell, way.opposite()), 0, way, self.rules.obstacles).is_err() {
                ahead.remove(cell);
            }
        }
        self.board.grid.shift(ahead, way.opposite())
    }

    #[inline(never)]
    fn advance_one_by_one(&mut self, mut origins: Bits<N>, way: Direction, may_shatter: bool) {
        while let Some(origin) = origins.pop_front(way) {
            let is_going = |group: &Group<N>| group.noted & note(way) != 0;
            let (going, cell) = (self.lifted_at(origin, is_going), Bits::single(origin));
            match self.enter(origin, going, way, self.rules.obstacles) {
                Ok(keys) => {
                    self.arrive(cell, way, keys);
                    self.pull(origin, way);
                }
                Err(Blocked::Directly) if may_shatter && going & !self.rules.of(Property::Weak) == 0 => {
                    self.destroy_lifted(cell, is_going);
                }
                Err(_) => {}
            }
        }
    }

    /// Clears the way for things of the nouns `entering` to leave `cell`: pushes, shatters and unlocks what is ahead.
    /// Returns those of them that are keys. If they are blocked, nothing is changed.
    pub(super) fn enter(
        &mut self,
        cell: usize,
        entering: Nouns,
        way: Direction,
        obstacles: Nouns,
    ) -> Result<Nouns, Blocked> {
        let next = self.board.grid.next(cell, way).ok_or(Blocked::Directly)?;
        let there = self.board.nouns_at(obstacles, next) | self.lifted_at(next, |_| true) & obstacles;
        let (unlocked, keys) = match there & self.rules.locks {
            0 => (0, 0),
            _ => (there & self.matches(entering), entering & self.matches(there)),
        };
        if there & !unlocked & self.rules.solid != 0 {
            return Err(Blocked::Directly);
        }
        if let pushed @ 1.. = there & !unlocked & self.rules.of(Property::Push) {
            match self.enter(next, pushed, way, obstacles) {
                Ok(spent) => {
                    self.carry(pushed, next, way, 0);
                    // Any of the same nouns that were in that cell have been pushed on, or destroyed.
                    if spent != 0 {
                        self.destroy(spent, Bits::single(self.board.grid.step(next, way)));
                    }
                }
                Err(Blocked::Directly) if pushed & !self.rules.of(Property::Weak) == 0 => {
                    self.destroy(pushed, Bits::single(next))
                }
                Err(_) => return Err(Blocked::FurtherOn),
            }
        }
        if unlocked != 0 {
            self.destroy(unlocked, Bits::single(next));
        }
        Ok(keys)
    }

    /// The nouns that are SHUT to an OPEN thing of `nouns` that they touch, or OPEN to a SHUT one.
    fn matches(&self, nouns: Nouns) -> Nouns {
        let (open, shut) = (self.rules.of(Property::Open), self.rules.of(Property::Shut));
        shut & self.rules.touching(nouns & open) | open & self.rules.touching(nouns & shut)
    }

    /// Draws the PULL things up behind a group that has left `cell`.
    fn pull(&mut self, mut cell: usize, way: Direction) {
        let pulled = self.rules.of(Property::Pull);
        while pulled != 0
            && let Some(behind) = self.board.grid.next(cell, way.opposite())
        {
            let lifted = self.lifted_at(behind, |group| group.noted & note(way) == 0);
            if self.board.nouns_at(pulled, behind) | lifted & pulled == 0 {
                return;
            }
            self.carry(pulled, behind, way, note(way));
            cell = behind;
        }
    }

    /// Moves the things of these nouns a step on from a cell, but for those with the note `staying`. A lifted one turns,
    /// but keeps its notes.
    #[inline]
    fn carry(&mut self, nouns: Nouns, from: usize, way: Direction, staying: u8) {
        self.board.move_things(nouns, from, self.board.grid.step(from, way), way);
        for index in 0..self.groups.len() {
            let group = &mut self.groups[index];
            if noun_mask(group.species) & nouns != 0 && group.noted & staying == 0 && group.counts.once.has(from) {
                let counts = group.counts.take(Bits::single(from)).shifted(way, &self.board.grid);
                let group = Group { facing: way, counts, ..*group };
                self.add_group(group);
            }
        }
    }

    /// Moves the lifted things in `cells` that are noted for `way` a step on, and destroys those that are `keys`.
    fn arrive(&mut self, cells: Bits<N>, way: Direction, keys: Nouns) {
        for index in 0..self.groups.len() {
            let group = &mut self.groups[index];
            if group.noted & note(way) != 0 && group.counts.once.intersects(&cells) {
                let counts: Counts<N> = group.counts.take(cells).shifted(way, &self.board.grid);
                let group = Group { facing: way, noted: group.noted & !note(way), counts, ..*group };
                if noun_mask(group.species) & keys != 0 {
                    self.bury(group);
                } else if group.noted == 0 {
                    self.board.put(group.species, way, counts);
                } else {
                    self.add_group(group);
                }
            }
        }
    }

    fn add_group(&mut self, new: Group<N>) {
        let is_alike = |it: &&mut Group<N>| (it.species, it.facing, it.noted) == (new.species, new.facing, new.noted);
        match self.groups.iter_mut().find(is_alike) {
            Some(group) => group.counts.add(new.counts),
            None => self.groups.push(new),
        }
    }

    /// The nouns of the chosen lifted things in a cell.
    #[inline]
    fn lifted_at(&self, cell: usize, chosen: impl Fn(&Group<N>) -> bool) -> Nouns {
        let groups = self.groups.iter().filter(|group| group.counts.once.has(cell) && chosen(group));
        groups.fold(0, |all, group| all | noun_mask(group.species))
    }

    /// The cells that hold things of these nouns, lifted or not.
    #[inline]
    fn cells_of(&self, nouns: Nouns) -> Bits<N> {
        let groups = self.groups.iter().filter(|group| noun_mask(group.species) & nouns != 0);
        groups.fold(self.board.cells_of(nouns), |all, group| all | group.counts.once)
    }
}
