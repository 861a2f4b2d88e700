//! A static analysis of what can ever happen on a board, made once before a search.
//!
//! It starts from the claim that nothing moves, and weakens the claim wherever some turn could break it, up to a fixed
//! point. So `may` and `possible` are over-approximations, and `fixed` and `sure` are under-approximations. That finds
//! tiles stuck in corners and along walls, the rules that those fix, and the walls that those rules make.

use std::sync::Arc;

use crate::words::engine::bans::Bans;
use crate::words::engine::bits::{Bits, Grid, flood, ones, union, union_of_all, way_index};
use crate::words::engine::board::{Board, Detail};
use crate::words::engine::lexicon::{BLANK, Lexicon, Nouns, TEXT, TEXT_INDEX, index_of, noun_of, nouns_where};
use crate::words::engine::reader::Reader;
use crate::words::engine::rule_masks::RuleMasks;
use crate::words::level::{State, Words};
use crate::words::vocabulary::{Noun, Property, Word};
use gridwright_core::grid::Direction;
use gridwright_core::search::Meter;

/// Whether a solution may change the set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rewriting {
    Allowed,
    /// The rules after every move, the winning one too, are those of the start.
    Forbidden,
}

/// A set of cells for each word's tiles and for each noun's objects.
#[derive(Clone, PartialEq)]
pub(crate) struct Places<const N: usize> {
    pub(crate) tiles: Vec<Bits<N>>,
    pub(crate) objects: Vec<Bits<N>>,
}

impl<const N: usize> Places<N> {
    /// The cells of the things of these nouns.
    pub(crate) fn of(&self, nouns: Nouns) -> Bits<N> {
        union(&self.objects, nouns & !TEXT) | if nouns & TEXT != 0 { union_of_all(&self.tiles) } else { Bits::EMPTY }
    }

    fn update(&mut self, nouns: Nouns, mut change: impl FnMut(&mut Bits<N>)) {
        ones(nouns & !TEXT).for_each(|noun| change(&mut self.objects[noun]));
        self.tiles.iter_mut().filter(|_| nouns & TEXT != 0).for_each(change);
    }
}

pub(crate) struct Analysis<const N: usize> {
    pub(crate) grid: Grid<N>,
    pub(crate) lexicon: Lexicon,
    pub(crate) bans: Option<Arc<Bans>>,
    pub(crate) start: Places<N>,
    /// Where things may ever be.
    pub(crate) may: Places<N>,
    /// The things that never move, change or are destroyed.
    pub(crate) fixed: Places<N>,
    /// Every rule that may ever hold, and those of them that may be spelt with more than three tiles.
    pub(crate) possible: RuleMasks,
    pub(crate) long: RuleMasks,
    /// Rules that always hold.
    pub(crate) sure: RuleMasks,
    /// By direction: the cells out of which things may be pushed that way.
    pub(crate) pushes: [Bits<N>; 4],
    /// By noun: the cells out of which its objects may step or be pushed.
    departures: Vec<Bits<N>>,
    /// The nouns of which a cell may hold two things.
    doubled: Nouns,
    /// By noun: every noun that one of its objects may ever have or leave, itself included.
    pub(crate) forms: Vec<Nouns>,
    /// The cells in which a MOVE object may push things.
    pub(crate) mover_cells: Bits<N>,
    /// The nouns whose things may move in some other way than by a step or a push of a YOU or a MOVE, or may be made
    /// of tiles. No bound on speed is proved for them. It has TEXT if tiles may also take steps, or be made.
    pub(crate) erratic: Nouns,
}

impl<const N: usize> Analysis<N> {
    /// Analyses the games that follow `state` and keep to the level's limits. Returns `None` if the meter stops it.
    pub(crate) fn new(level: &Words, state: &State, rewriting: Rewriting, meter: &Meter) -> Option<Self> {
        let (lexicon, nowhere) = (Lexicon::of(level, state), vec![Bits::EMPTY; level.nouns.len()]);
        let mut start = Places { tiles: lexicon.tile_cells(level.size, state), objects: nowhere.clone() };
        state.objects().for_each(|(noun, thing)| start.objects[noun].insert(level.size.index(thing.at)));
        let pairs = state.things.windows(2).filter(|pair| (pair[0].at, pair[0].kind) == (pair[1].at, pair[1].kind));
        let mut analysis = Self {
            grid: Grid::new(level.size),
            lexicon,
            bans: Bans::new(&level.limits).map(Arc::new),
            may: start.clone(),
            fixed: start.clone(),
            start,
            possible: RuleMasks::NONE,
            long: RuleMasks::NONE,
            sure: RuleMasks::NONE,
            pushes: [Bits::EMPTY; 4],
            departures: nowhere,
            doubled: pairs.fold(TEXT, |all, pair| all | 1 << index_of(pair[0].kind.noun())),
            forms: Vec::new(),
            mover_cells: Bits::EMPTY,
            erratic: 0,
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

    /// The bitboards of a state, which record a facing or a second thing only where a rule may depend on it.
    pub(crate) fn board(&self, state: &State) -> Board<N> {
        let (present, text_forms) = (self.present(), self.find_forms(TEXT_INDEX));
        let needing = |properties: &[Property]| {
            let nouns = self.possible.of_any(properties.iter().copied());
            self.nouns_where(|noun| self.forms[noun] & nouns != 0) & present
                | if text_forms & nouns != 0 { TEXT } else { 0 }
        };
        let oriented = needing(&[Property::Move, Property::Shift]);
        let counted = needing(&[Property::Sink, Property::Weak, Property::Shift]);
        Board::new(self.grid.size, self.lexicon.clone(), Detail { present, oriented, counted }, state)
    }

    fn read_rules(&mut self) {
        let [may, fixed] = [&self.may, &self.fixed].map(|places| Reader {
            grid: &self.grid,
            lexicon: &self.lexicon,
            words: &places.tiles,
            tiles: places.of(TEXT),
        });
        may.read_spelt(&mut self.possible, fixed.lone_nots(&may), false);
        fixed.read_spelt(&mut self.sure, may.lone_nots(&fixed), false);
        if self.lexicon.has_long_sentences() {
            may.read_spelt(&mut self.long, fixed.lone_nots(&may), true);
        }
        if let Some(bans) = &self.bans {
            bans.strike_out(&mut self.possible);
            self.sure.add_all(&bans.kept);
        }
        let (may_deny, always_denies) = (self.possible.denials(), self.sure.denials());
        self.possible.remove_all(&always_denies);
        self.sure.remove_all(&may_deny);
        self.bans.as_ref().inspect(|bans| self.sure.add_all(&bans.kept));
    }

    /// Allows for one more turn. Returns whether that changed anything.
    fn allow_turn(&mut self) -> bool {
        let before = (self.may.clone(), self.fixed.clone(), self.doubled);
        if self.possible.has_blanks() {
            self.may.objects[usize::from(Noun::BLANK.0)] = self.grid.all;
        }
        self.allow_destruction();
        self.allow_changes();
        self.allow_teleports();
        Direction::CARDINAL.into_iter().for_each(|way| self.allow_steps(way));
        self.may != before.0 || self.fixed != before.1 || self.doubled != before.2
    }

    fn allow_destruction(&mut self) {
        let (sinking, hot, all) = (self.may_hold(Property::Sink), self.may_hold(Property::Hot), self.all_nouns());
        let [open, shut] = [Property::Open, Property::Shut].map(|property| self.possible.of(property));
        let fragile = self.possible.of(Property::Weak) | if open != 0 && shut != 0 { open | shut } else { 0 };
        self.fixed.update(all, |cells| *cells -= sinking);
        self.fixed.update(self.possible.of(Property::Melt), |cells| *cells -= hot);
        self.fixed.update(self.actors() | fragile, |cells| *cells = Bits::EMPTY);
    }

    /// Allows for things being transformed, and for what they leave.
    fn allow_changes(&mut self) {
        for noun in ones(self.all_nouns()) {
            if self.successors(noun) != 0 {
                self.fixed.update(1 << noun, |cells| *cells = Bits::EMPTY);
            }
            let (cells, products) = (self.may.of(1 << noun), self.products(noun));
            if !cells.any() {
                continue;
            }
            self.may.update(products & !TEXT, |may| *may |= cells);
            self.doubled |= products;
            self.erratic |= if noun == TEXT_INDEX { products } else { products & TEXT };
            if products & TEXT != 0
                && let Some(word) = self.lexicon.place(Word::Noun(noun_of(noun)))
            {
                self.may.tiles[word] |= cells;
            }
        }
    }

    fn allow_teleports(&mut self) {
        for noun in ones(self.possible.of(Property::Tele)) {
            let pads = self.may.of(1 << noun);
            let others = self.all_nouns() & !self.sure.of(Property::Tele) & !(1 << noun);
            let riders = nouns_where(others, |rider| self.may.of(1 << rider).intersects(&pads));
            self.may.update(riders, |cells| *cells |= if cells.intersects(&pads) { pads } else { Bits::EMPTY });
            self.fixed.update(riders, |cells| *cells -= pads);
            (self.doubled, self.erratic) = (self.doubled | riders, self.erratic | riders);
        }
    }

    /// Allows for steps, pushes and pulls in one direction.
    fn allow_steps(&mut self, way: Direction) {
        let open = self.open(way);
        let can_leave = self.grid.shift(open, way.opposite());
        let (mut walkers, mut riders) = (Bits::EMPTY, Bits::EMPTY);
        for noun in ones(self.actors()) {
            walkers |= self.allow_moves(noun, self.active(noun), can_leave, way);
        }
        if let belts @ 1.. = self.possible.of(Property::Shift) {
            for noun in ones(self.all_nouns()) {
                // A thing does not shift itself.
                let under = self.may.of(belts & (self.doubled | !(1 << noun)));
                let shifted = self.allow_moves(noun, under, can_leave, way);
                self.erratic |= Nouns::from(shifted.any()) << noun;
                riders |= shifted;
            }
        }
        let pushes = self.entered(walkers | riders, open, way) & can_leave;
        self.pushes[way_index(way)] = pushes;
        let shoved = if riders.any() { self.entered(riders, open, way) & can_leave } else { Bits::EMPTY };
        for noun in ones(self.possible.of(Property::Push)) {
            let pushed = self.allow_moves(noun, pushes, can_leave, way);
            self.erratic |= Nouns::from(pushed.intersects(&shoved)) << noun;
        }
        if let nouns @ 1.. = self.possible.of(Property::Pull) {
            let cells = self.may.of(nouns);
            let behind = |front: Bits<N>| self.grid.shift(front, way.opposite()) & cells;
            let pulled = flood(behind((walkers | riders) & can_leave), behind);
            for noun in ones(nouns) {
                let has_moved = self.allow_moves(noun, pulled, self.grid.all, way).any();
                self.erratic |= Nouns::from(has_moved) << noun;
            }
        }
        self.erratic |= self.actors() & TEXT;
    }

    /// Allows for the things of a noun in `from` trying to go a step. Returns the cells that may hold any.
    fn allow_moves(&mut self, noun: usize, from: Bits<N>, can_leave: Bits<N>, way: Direction) -> Bits<N> {
        let going = self.may.of(1 << noun) & from;
        if going.any() {
            self.departures.get_mut(noun).into_iter().for_each(|cells| *cells |= going);
            self.may.update(1 << noun, |cells| *cells |= self.grid.shift(*cells & from & can_leave, way));
            self.fixed.update(1 << noun, |cells| *cells -= from & can_leave);
            self.doubled |= 1 << noun;
        }
        going
    }

    /// The nouns whose things may take steps of their own.
    fn actors(&self) -> Nouns {
        self.possible.of(Property::You) | self.possible.of(Property::Move)
    }

    /// The cells that may hold a thing with a property.
    fn may_hold(&self, property: Property) -> Bits<N> {
        self.may.of(self.possible.of(property))
    }

    /// Whether every YOU is gone, by the end of a turn, from a cell that holds what is always KILL, or HOT to its MELT.
    pub(crate) fn are_hazards_sure(&self) -> bool {
        self.possible.of_any([Property::Float, Property::Tele]) == 0
            && self.lexicon.has.is_none()
            && self.lexicon.not.is_none()
    }

    /// Where a thing of this noun may take a step of its own.
    fn active(&self, noun: usize) -> Bits<N> {
        if self.possible.of(Property::Move) >> noun & 1 != 0 || !self.are_hazards_sure() {
            return self.may.of(1 << noun);
        }
        // After the first turn, no YOU is left on what destroys it.
        let melts = self.sure.of(Property::Melt) >> noun & 1 != 0;
        let lethal = self.sure.of(Property::Kill) | if melts { self.sure.of(Property::Hot) } else { 0 };
        (self.may.of(1 << noun) - self.fixed.of(lethal)) | self.start.of(1 << noun)
    }

    /// The cells that something going `way` may enter.
    fn open(&self, way: Direction) -> Bits<N> {
        let solid =
            self.fixed.of(self.sure.of_any([Property::Stop, Property::Pull]) & !self.possible.of(Property::Push));
        let pushable = self.fixed.of(self.sure.of(Property::Push)) - solid;
        flood(self.grid.all - solid - pushable, |open| pushable & self.grid.shift(open, way.opposite()))
    }

    /// The cells that `walkers`, or what they push, may enter.
    fn entered(&self, walkers: Bits<N>, open: Bits<N>, way: Direction) -> Bits<N> {
        let pushable = self.may_hold(Property::Push);
        flood(self.grid.shift(walkers, way) & open, |entered| self.grid.shift(entered & pushable, way) & open)
    }

    fn find_mover_cells(&self) -> Bits<N> {
        let entered = |way: Direction| self.entered(self.may_hold(Property::Move), self.open(way), way);
        union_of_all(&Direction::CARDINAL.map(|way| entered(way) & self.pushes[way_index(way)]))
    }

    fn find_forms(&self, noun: usize) -> Nouns {
        let next = |forms: Nouns| ones(forms).fold(0, |all, form| all | self.products(form));
        flood(Bits([1 << noun]), |Bits([forms])| Bits([next(forms)])).0[0]
    }

    /// The other nouns, BLANK included, that things of this one may turn into in one turn.
    pub(crate) fn successors(&self, noun: usize) -> Nouns {
        if 1 << noun == BLANK || self.sure.targets(noun) >> noun & 1 != 0 {
            return 0;
        }
        self.possible.targets(noun) & !(1 << noun) | if self.possible.is_undone(noun) { BLANK } else { 0 }
    }

    /// The nouns of the things that one of this noun may turn into or leave.
    pub(crate) fn products(&self, noun: usize) -> Nouns {
        (self.successors(noun) | if 1 << noun == BLANK { 0 } else { self.possible.remains(noun) }) & !BLANK
    }

    fn all_nouns(&self) -> Nouns {
        self.lexicon.object_nouns | BLANK | TEXT
    }

    /// TEXT is not among them.
    fn nouns_where(&self, test: impl Fn(usize) -> bool) -> Nouns {
        nouns_where(self.all_nouns() & !TEXT, test)
    }

    /// Whether an object of this noun may leave another, which takes no rule that changes it.
    pub(crate) fn may_leave(&self, noun: usize) -> bool {
        self.possible.remains(noun) & !BLANK != 0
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
        let pushed = |noun: usize| self.may.of(self.forms[noun] & self.possible.of(Property::Push));
        self.may_become(Property::Move) | self.nouns_where(|noun| pushed(noun).intersects(&self.mover_cells))
    }

    /// The cells out of which an object of this noun may step or be pushed, in any of its forms.
    pub(crate) fn exits(&self, noun: usize) -> Bits<N> {
        union(&self.departures, self.forms[noun] & !TEXT)
    }

    /// The rooms that hold a MOVE object in `state`. A room is a connected part of the cells out of which anything may
    /// ever move, so nothing in one room can move what is in another.
    pub(crate) fn busy_rooms(&self, state: &State) -> Bits<N> {
        let (board, mut rules) = (self.board(state), RuleMasks::NONE);
        board.read_rules(&mut rules);
        let rooms = union_of_all(&self.departures) | union_of_all(&self.pushes);
        flood(board.cells_of(rules.of(Property::Move)), |cells| self.grid.neighbours(cells) & rooms)
    }

    /// Whether the bounds that count moves cannot be used at all, since they follow only objects that were there before.
    pub(crate) fn is_unbounded(&self) -> bool {
        self.possible.has_blanks()
            || self.possible.of_any([Property::You, Property::Win, Property::Move]) & TEXT != 0
            || self.products(TEXT_INDEX) != 0
            || self.forms.iter().any(|forms| forms & TEXT != 0)
    }
}
