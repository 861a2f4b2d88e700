//! What can ever happen on a board, worked out once before a search.
//!
//! The survey starts from the claim that nothing moves, and gives up each part of it that some move could break,
//! until what is left holds by induction. So `may` and `possible` hold too much, and `fixed` and `sure` too little.
//! That finds words dead in corners and along walls, the rules that they pin, and the walls that those rules make.

use super::bits::{Bits, Grid, members, quarter, union, union_of_all};
use super::laws::{BLANK, Laws, Lexicon, Nouns};
use crate::games::words::level::{Kind, State, Words};
use crate::games::words::vocabulary::{Noun, Property};
use crate::grid::Direction;
use crate::search::Meter;

/// A set of cells for each word and for each noun's objects.
#[derive(Clone, PartialEq)]
pub(super) struct Places<const N: usize> {
    pub(super) tiles: Vec<Bits<N>>,
    pub(super) objects: Vec<Bits<N>>,
}

pub(super) struct Survey<const N: usize> {
    pub(super) grid: Grid<N>,
    pub(super) lexicon: Lexicon,
    pub(super) start: Places<N>,
    /// Where things may ever be.
    pub(super) may: Places<N>,
    /// The things that stay where they are for ever.
    pub(super) fixed: Places<N>,
    /// Every rule that may ever hold.
    pub(super) possible: Laws,
    /// Rules that always hold.
    pub(super) sure: Laws,
    /// By quarter: the cells out of which a push that way may move things.
    pub(super) slides: [Bits<N>; 4],
    /// By noun: the cells in which its objects may start a step or a push.
    pub(super) departures: Vec<Bits<N>>,
}

impl<const N: usize> Survey<N> {
    /// With `pinned`, the rules are taken never to change. Gives `None` if the meter stops it.
    pub(super) fn new(level: &Words, state: &State, pinned: bool, meter: &Meter) -> Option<Self> {
        let words =
            state.things.iter().filter_map(|thing| if let Kind::Word(word) = thing.kind { Some(word) } else { None });
        let (grid, lexicon) = (Grid::new(level.size), Lexicon::new(words));
        let departures = vec![Bits::EMPTY; level.nouns.len()];
        let mut start = Places { tiles: vec![Bits::EMPTY; lexicon.planes()], objects: departures.clone() };
        for thing in &state.things {
            let cells = match thing.kind {
                Kind::Word(word) => &mut start.tiles[lexicon.plane(word)?],
                Kind::Object(noun) => &mut start.objects[usize::from(noun.0)],
            };
            cells.insert(level.size.index(thing.at));
        }
        let (may, fixed, slides) = (start.clone(), start.clone(), [Bits::EMPTY; 4]);
        let mut survey =
            Self { grid, lexicon, start, may, fixed, possible: Laws::NONE, sure: Laws::NONE, slides, departures };
        survey.read_rules();
        loop {
            let mut rounds = 0;
            while survey.loosen() {
                rounds += 1;
                if meter.is_stopped() {
                    return None;
                }
            }
            if pinned || rounds == 0 {
                return Some(survey);
            }
            survey.read_rules();
        }
    }

    fn read_rules(&mut self) {
        for (laws, places) in [(&mut self.possible, &self.may), (&mut self.sure, &self.fixed)] {
            laws.read(&self.grid, &self.lexicon, &places.tiles, union_of_all(&places.tiles));
        }
    }

    /// Allows for one more turn. Gives whether that changed anything.
    fn loosen(&mut self) -> bool {
        let before = (self.may.clone(), self.fixed.clone());
        if self.possible.has_blanks() {
            self.may.objects[usize::from(Noun::BLANK.0)] = self.grid.all;
        }
        self.allow_changes();
        Direction::CARDINAL.into_iter().for_each(|way| self.allow_steps(way));
        self.may != before.0 || self.fixed != before.1
    }

    fn allow_changes(&mut self) {
        let sinking = union(&self.may.objects, self.possible.of(Property::Sink));
        let hot = union(&self.may.objects, self.possible.of(Property::Hot));
        self.fixed.tiles.iter_mut().chain(&mut self.fixed.objects).for_each(|cells| *cells -= sinking);
        members(self.possible.of(Property::Melt)).for_each(|noun| self.fixed.objects[noun] -= hot);
        members(self.actors()).for_each(|noun| self.fixed.objects[noun] = Bits::EMPTY);
        for noun in 0..self.may.objects.len() {
            let (cells, successors) = (self.may.objects[noun], self.successors(noun));
            if successors != 0 {
                self.fixed.objects[noun] = Bits::EMPTY;
                members(successors & !BLANK).for_each(|other| self.may.objects[other] |= cells);
            }
        }
    }

    fn allow_steps(&mut self, way: Direction) {
        let open = self.open(way);
        let can_leave = self.grid.shift(open, way.opposite());
        let mut walkers = Bits::EMPTY;
        for noun in members(self.actors()) {
            let active = self.active(noun);
            walkers |= active;
            self.departures[noun] |= active;
            self.may.objects[noun] |= self.grid.shift(active & can_leave, way);
        }
        let slides = self.shoved(walkers, open, way) & can_leave;
        self.slides[quarter(way)] = slides;
        for (may, fixed) in self.may.tiles.iter_mut().zip(&mut self.fixed.tiles) {
            *may |= self.grid.shift(*may & slides, way);
            *fixed -= slides;
        }
        for noun in members(self.possible.of(Property::Push)) {
            let pushed = self.may.objects[noun] & slides;
            self.departures[noun] |= pushed;
            self.may.objects[noun] |= self.grid.shift(pushed, way);
            self.fixed.objects[noun] -= slides;
        }
    }

    fn actors(&self) -> Nouns {
        self.possible.of(Property::You) | self.possible.of(Property::Move)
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
        let laden =
            (union_of_all(&self.fixed.tiles) | union(&self.fixed.objects, self.sure.of(Property::Push))) - solid;
        grow(self.grid.all - solid - laden, |open| laden & self.grid.shift(open, way.opposite()))
    }

    /// The cells that `walkers`, or what they push, may enter.
    fn shoved(&self, walkers: Bits<N>, open: Bits<N>, way: Direction) -> Bits<N> {
        let loose = union_of_all(&self.may.tiles) | union(&self.may.objects, self.possible.of(Property::Push));
        grow(self.grid.shift(walkers, way) & open, |entered| self.grid.shift(entered & loose, way) & open)
    }

    /// The cells in which a MOVE object may push things.
    pub(super) fn shoved_by_movers(&self) -> Bits<N> {
        let movers = union(&self.may.objects, self.possible.of(Property::Move));
        let shoved = |way: Direction| self.shoved(movers, self.open(way), way) & self.slides[quarter(way)];
        union_of_all(&Direction::CARDINAL.map(shoved))
    }

    /// The other nouns, BLANK included, that objects of this one may turn into in one turn.
    pub(super) fn successors(&self, noun: usize) -> Nouns {
        let is_protected = 1 << noun == BLANK || self.sure.names(noun) >> noun & 1 != 0;
        if is_protected { 0 } else { self.possible.names(noun) & !(1 << noun) }
    }

    /// Every noun that an object of this one may ever have.
    pub(super) fn lineage(&self, noun: usize) -> Nouns {
        let mut lineage = 1 << noun;
        loop {
            let wider = members(lineage).fold(lineage, |all, known| all | (self.successors(known) & !BLANK));
            if wider == lineage {
                return lineage;
            }
            lineage = wider;
        }
    }

    /// The nouns that may ever have objects.
    pub(super) fn present(&self) -> Nouns {
        (0..).zip(&self.may.objects).fold(0, |all, (noun, cells)| all | Nouns::from(cells.any()) << noun)
    }
}

/// `cells`, and all that `more` gives of them again and again.
pub(super) fn grow<const N: usize>(mut cells: Bits<N>, more: impl Fn(Bits<N>) -> Bits<N>) -> Bits<N> {
    loop {
        let fresh = more(cells) - cells;
        if !fresh.any() {
            return cells;
        }
        cells |= fresh;
    }
}
