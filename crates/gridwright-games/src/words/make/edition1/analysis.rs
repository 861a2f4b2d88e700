//! A static analysis of what can ever happen on a board, made once before a search.
//!
//! It starts from the claim that nothing moves, and weakens the claim wherever some turn could break it, up to a fixed
//! point. So `may` and `possible` are over-approximations, and `fixed` and `sure` are under-approximations. That finds
//! tiles stuck in corners and along walls, the rules that those fix, and the walls that those rules make.

use super::Rewriting;
use crate::words::engine::bits::{Bits, Grid, flood, ones, union, union_of_all, way_index};
use crate::words::engine::board::{Board, Detail};
use crate::words::engine::rule_masks::{BLANK, Lexicon, Nouns, RuleMasks, nouns_where};
use crate::words::level::{State, Words};
use crate::words::vocabulary::{Noun, Property};
use gridwright_core::grid::Direction;
use gridwright_core::search::Meter;

/// A set of cells for each word's tiles and for each noun's objects.
#[derive(Clone, PartialEq)]
pub(crate) struct Places<const N: usize> {
    pub(crate) tiles: Vec<Bits<N>>,
    pub(crate) objects: Vec<Bits<N>>,
}

pub(crate) struct Analysis<const N: usize> {
    pub(crate) grid: Grid<N>,
    pub(crate) lexicon: Lexicon,
    pub(crate) start: Places<N>,
    /// Where things may ever be.
    pub(crate) may: Places<N>,
    /// The things that never move, change or are destroyed.
    pub(crate) fixed: Places<N>,
    /// Every rule that may ever hold.
    pub(crate) possible: RuleMasks,
    /// Rules that always hold.
    pub(crate) sure: RuleMasks,
    /// By direction: the cells out of which things may be pushed that way.
    pub(crate) pushes: [Bits<N>; 4],
    /// By noun: the cells out of which its objects may step or be pushed.
    departures: Vec<Bits<N>>,
    /// By noun: every noun that one of its objects may ever have, itself included.
    pub(crate) forms: Vec<Nouns>,
    /// The cells in which a MOVE object may push things.
    pub(crate) mover_cells: Bits<N>,
}

impl<const N: usize> Analysis<N> {
    /// Analyses the games that follow `state`. Returns `None` if the meter stops it.
    pub(crate) fn new(level: &Words, state: &State, rewriting: Rewriting, meter: &Meter) -> Option<Self> {
        let (lexicon, nowhere) = (Lexicon::of(state), vec![Bits::EMPTY; level.nouns.len()]);
        let mut start = Places { tiles: lexicon.tile_planes(level.size, state), objects: nowhere.clone() };
        state.objects().for_each(|(noun, thing)| start.objects[noun].insert(level.size.index(thing.at)));
        let mut analysis = Self {
            grid: Grid::new(level.size),
            lexicon,
            may: start.clone(),
            fixed: start.clone(),
            start,
            possible: RuleMasks::NONE,
            sure: RuleMasks::NONE,
            pushes: [Bits::EMPTY; 4],
            departures: nowhere,
            forms: Vec::new(),
            mover_cells: Bits::EMPTY,
        };
        loop {
            analysis.read_rules();
            let mut has_changed = false;
            while !meter.is_stopped() && analysis.allow_turn() {
                has_changed = true;
            }
            if meter.is_stopped() {
                return None;
            } else if rewriting == Rewriting::Forbidden || !has_changed {
                analysis.forms = (0..level.nouns.len()).map(|noun| analysis.find_forms(noun)).collect();
                return Some(Self { mover_cells: analysis.find_mover_cells(), ..analysis });
            }
        }
    }

    /// The bitboards of a state, which record a facing or a second object only where a rule may depend on it.
    pub(crate) fn board(&self, state: &State) -> Board<N> {
        let present = self.present();
        let [oriented, counted] = [Property::Move, Property::Sink].map(|property| self.may_become(property) & present);
        Board::new(self.grid.size, self.lexicon.clone(), Detail { present, oriented, counted }, state)
    }

    fn read_rules(&mut self) {
        for (rules, places) in [(&mut self.possible, &self.may), (&mut self.sure, &self.fixed)] {
            rules.read(&self.grid, &self.lexicon, &places.tiles, union_of_all(&places.tiles));
        }
    }

    /// Allows for one more turn. Returns whether that changed anything.
    fn allow_turn(&mut self) -> bool {
        let before = (self.may.clone(), self.fixed.clone());
        if self.possible.has_blanks() {
            self.may.objects[usize::from(Noun::BLANK.0)] = self.grid.all;
        }
        self.allow_changes();
        Direction::CARDINAL.into_iter().for_each(|way| self.allow_steps(way));
        self.may != before.0 || self.fixed != before.1
    }

    /// Allows for things being destroyed or transformed.
    fn allow_changes(&mut self) {
        let (sinking, hot) = (self.may_hold(Property::Sink), self.may_hold(Property::Hot));
        self.fixed.tiles.iter_mut().chain(&mut self.fixed.objects).for_each(|cells| *cells -= sinking);
        ones(self.possible.of(Property::Melt)).for_each(|noun| self.fixed.objects[noun] -= hot);
        ones(self.actors()).for_each(|noun| self.fixed.objects[noun] = Bits::EMPTY);
        for noun in 0..self.may.objects.len() {
            let (cells, successors) = (self.may.objects[noun], self.successors(noun));
            if successors != 0 {
                self.fixed.objects[noun] = Bits::EMPTY;
                ones(successors & !BLANK).for_each(|other| self.may.objects[other] |= cells);
            }
        }
    }

    /// Allows for steps and pushes in one direction.
    fn allow_steps(&mut self, way: Direction) {
        let open = self.open(way);
        let can_leave = self.grid.shift(open, way.opposite());
        let mut walkers = Bits::EMPTY;
        for noun in ones(self.actors()) {
            let active = self.active(noun);
            walkers |= active;
            self.departures[noun] |= active;
            self.may.objects[noun] |= self.grid.shift(active & can_leave, way);
        }
        let pushes = self.entered(walkers, open, way) & can_leave;
        self.pushes[way_index(way)] = pushes;
        for (may, fixed) in self.may.tiles.iter_mut().zip(&mut self.fixed.tiles) {
            *may |= self.grid.shift(*may & pushes, way);
            *fixed -= pushes;
        }
        for noun in ones(self.possible.of(Property::Push)) {
            let pushed = self.may.objects[noun] & pushes;
            self.departures[noun] |= pushed;
            self.may.objects[noun] |= self.grid.shift(pushed, way);
            self.fixed.objects[noun] -= pushes;
        }
    }

    /// The nouns whose objects may take steps of their own.
    fn actors(&self) -> Nouns {
        self.possible.of(Property::You) | self.possible.of(Property::Move)
    }

    /// The cells that may hold an object with a property.
    fn may_hold(&self, property: Property) -> Bits<N> {
        union(&self.may.objects, self.possible.of(property))
    }

    /// Where an object of this noun may take a step of its own.
    fn active(&self, noun: usize) -> Bits<N> {
        if self.possible.of(Property::Move) >> noun & 1 != 0 {
            return self.may.objects[noun];
        }
        // After the first turn, no YOU is left on what destroys it.
        let melts = self.sure.of(Property::Melt) >> noun & 1 != 0;
        let lethal = self.sure.of(Property::Kill) | if melts { self.sure.of(Property::Hot) } else { 0 };
        (self.may.objects[noun] - union(&self.fixed.objects, lethal)) | self.start.objects[noun]
    }

    /// The cells that something going `way` may enter.
    fn open(&self, way: Direction) -> Bits<N> {
        let solid = union(&self.fixed.objects, self.sure.of(Property::Stop) & !self.possible.of(Property::Push));
        let pushable =
            (union_of_all(&self.fixed.tiles) | union(&self.fixed.objects, self.sure.of(Property::Push))) - solid;
        flood(self.grid.all - solid - pushable, |open| pushable & self.grid.shift(open, way.opposite()))
    }

    /// The cells that `walkers`, or what they push, may enter.
    fn entered(&self, walkers: Bits<N>, open: Bits<N>, way: Direction) -> Bits<N> {
        let pushable = union_of_all(&self.may.tiles) | self.may_hold(Property::Push);
        flood(self.grid.shift(walkers, way) & open, |entered| self.grid.shift(entered & pushable, way) & open)
    }

    fn find_mover_cells(&self) -> Bits<N> {
        let entered = |way: Direction| self.entered(self.may_hold(Property::Move), self.open(way), way);
        union_of_all(&Direction::CARDINAL.map(|way| entered(way) & self.pushes[way_index(way)]))
    }

    fn find_forms(&self, noun: usize) -> Nouns {
        let next = |forms: Nouns| ones(forms).fold(0, |all, form| all | self.successors(form)) & !BLANK;
        flood(Bits([1 << noun]), |Bits([forms])| Bits([next(forms)])).0[0]
    }

    /// The other nouns, BLANK included, that objects of this one may turn into in one turn.
    pub(crate) fn successors(&self, noun: usize) -> Nouns {
        let is_protected = 1 << noun == BLANK || self.sure.targets(noun) >> noun & 1 != 0;
        if is_protected { 0 } else { self.possible.targets(noun) & !(1 << noun) }
    }

    fn nouns_where(&self, test: impl Fn(usize) -> bool) -> Nouns {
        nouns_where(Nouns::MAX >> (Nouns::BITS as usize - self.forms.len()), test)
    }

    /// The nouns that may ever have objects.
    pub(crate) fn present(&self) -> Nouns {
        self.nouns_where(|noun| self.may.objects[noun].any())
    }

    /// The nouns whose objects may come to have a property, in any of their forms.
    pub(crate) fn may_become(&self, property: Property) -> Nouns {
        self.nouns_where(|noun| self.forms[noun] & self.possible.of(property) != 0)
    }

    /// The nouns whose objects may be MOVE, or be pushed by one that is.
    pub(crate) fn mover_nouns(&self) -> Nouns {
        let pushed = |noun: usize| union(&self.may.objects, self.forms[noun] & self.possible.of(Property::Push));
        self.may_become(Property::Move) | self.nouns_where(|noun| pushed(noun).intersects(&self.mover_cells))
    }

    /// The cells out of which an object of this noun may move, in any of its forms.
    pub(crate) fn exits(&self, noun: usize) -> Bits<N> {
        union(&self.departures, self.forms[noun])
    }
}
