//! A state as planes of bits: one for each word, and from none to eight for each noun's objects.
//!
//! A noun has a plane for each facing only if its objects may ever be MOVE, and a second set of planes, for cells
//! that hold two alike, only if they may ever be SINK. Nothing else can tell the difference.

use super::bits::{Bits, Grid, members, quarter, union_of_all};
use super::laws::{Lexicon, Nouns};
use super::survey::Survey;
use crate::games::words::level::{Kind, State};
use crate::games::words::vocabulary::Property;
use crate::grid::Direction;

/// Where a noun's planes are.
#[derive(Clone, Copy, Default)]
struct Species {
    first: usize,
    /// 4, or 1, or 0 for a noun that never has objects.
    facings: usize,
    counted: bool,
}

/// Cells that hold at least one of something, and those of them that hold two.
#[derive(Clone, Copy)]
pub(super) struct Herd<const N: usize> {
    pub(super) once: Bits<N>,
    pub(super) twice: Bits<N>,
}

impl<const N: usize> Herd<N> {
    pub(super) const EMPTY: Self = Self { once: Bits::EMPTY, twice: Bits::EMPTY };

    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        self.twice |= other.twice | (self.once & other.once);
        self.once |= other.once;
    }

    /// Takes out those in `cells`, and gives them a step further on.
    #[inline]
    pub(super) fn send(&mut self, cells: Bits<N>, way: Direction, grid: &Grid<N>) -> Self {
        let twice = if self.twice.any() { grid.shift(self.twice & cells, way) } else { Bits::EMPTY };
        let sent = Self { once: grid.shift(self.once & cells, way), twice };
        self.once -= cells;
        self.twice -= cells;
        sent
    }
}

#[derive(Clone)]
pub(super) struct Board<const N: usize> {
    pub(super) grid: Grid<N>,
    pub(super) lexicon: Lexicon,
    species: [Species; 64],
    /// The nouns that have planes, and those of them that have one for each facing.
    pub(super) present: Nouns,
    pub(super) oriented: Nouns,
    /// The words' planes come first.
    pub(super) planes: Vec<Bits<N>>,
    /// The union of the words' planes.
    pub(super) tiles: Bits<N>,
    /// Bit `p % 64` is set when plane `p` may have been changed.
    pub(super) touched: u64,
    /// The cells that tiles have left or entered.
    pub(super) stirred: Bits<N>,
}

impl<const N: usize> Board<N> {
    pub(super) fn new(survey: &Survey<N>, state: &State) -> Self {
        let (mut planes, mut species) = (survey.start.tiles.clone(), [Species::default(); 64]);
        let (tiles, present, mut oriented) = (union_of_all(&planes), survey.present(), 0);
        for noun in members(present) {
            let may_be = |property: Property| survey.lineage(noun) & survey.possible.of(property) != 0;
            let (facings, counted) = (if may_be(Property::Move) { 4 } else { 1 }, may_be(Property::Sink));
            oriented |= Nouns::from(facings == 4) << noun;
            species[noun] = Species { first: planes.len(), facings, counted };
            planes.resize(planes.len() + facings * (1 + usize::from(counted)), Bits::EMPTY);
        }
        let (grid, lexicon) = (survey.grid.clone(), survey.lexicon.clone());
        let mut board =
            Self { grid, lexicon, species, present, oriented, planes, tiles, touched: 0, stirred: Bits::EMPTY };
        board.place_objects(state);
        board.touched = 0;
        board
    }

    pub(super) fn place_objects(&mut self, state: &State) {
        for thing in &state.things {
            if let Kind::Object(noun) = thing.kind {
                self.put_one(noun.0.into(), thing.facing, self.grid.size.index(thing.at));
            }
        }
    }

    #[inline]
    fn plane_mut(&mut self, plane: usize) -> &mut Bits<N> {
        self.touched |= 1 << (plane % 64);
        &mut self.planes[plane]
    }

    /// The cells that hold an object of this noun.
    #[inline]
    pub(super) fn objects(&self, noun: usize) -> Bits<N> {
        let Species { first, facings, .. } = self.species[noun];
        if facings == 1 { self.planes[first] } else { union_of_all(&self.planes[first..first + facings]) }
    }

    /// The cells that hold an object of any of these nouns.
    #[inline]
    pub(super) fn holding(&self, nouns: Nouns) -> Bits<N> {
        members(nouns & self.present).fold(Bits::EMPTY, |all, noun| all | self.objects(noun))
    }

    #[inline]
    pub(super) fn holds(&self, nouns: Nouns, cell: usize) -> bool {
        members(nouns & self.present).any(|noun| {
            let Species { first, facings, .. } = self.species[noun];
            self.planes[first..first + facings].iter().any(|plane| plane.has(cell))
        })
    }

    /// The objects of these nouns, which must be ones that may be SINK, counted.
    #[inline]
    pub(super) fn census(&self, nouns: Nouns) -> Herd<N> {
        let mut all = Herd::EMPTY;
        for Species { first, facings, counted } in members(nouns).map(|noun| self.species[noun]) {
            for plane in first..first + facings {
                all.add(Herd {
                    once: self.planes[plane],
                    twice: if counted { self.planes[plane + facings] } else { Bits::EMPTY },
                });
            }
        }
        all
    }

    /// Takes off the board the objects of a noun that face the way of this quarter. If the noun has one plane, all
    /// of them count as facing the first.
    #[inline]
    pub(super) fn take(&mut self, noun: usize, quarter: usize) -> Option<Herd<N>> {
        let Species { first, facings, counted } = self.species[noun];
        (quarter < facings && self.planes[first + quarter].any()).then(|| {
            let mut take = |plane: usize| std::mem::replace(self.plane_mut(plane), Bits::EMPTY);
            Herd {
                once: take(first + quarter),
                twice: if counted { take(first + facings + quarter) } else { Bits::EMPTY },
            }
        })
    }

    /// Takes all objects of a noun off the board.
    #[inline]
    pub(super) fn take_all(&mut self, noun: usize) -> Herd<N> {
        let mut all = Herd::EMPTY;
        for quarter in 0..self.species[noun].facings {
            if let Some(herd) = self.take(noun, quarter) {
                all.add(herd);
            }
        }
        all
    }

    #[inline]
    pub(super) fn put(&mut self, noun: usize, facing: Direction, herd: Herd<N>) {
        let Species { first, facings, counted } = self.species[noun];
        if facings > 0 {
            let plane = first + (quarter(facing) & (facings - 1));
            if counted {
                let doubled = herd.twice | (herd.once & self.planes[plane]);
                *self.plane_mut(plane + facings) |= doubled;
            }
            *self.plane_mut(plane) |= herd.once;
        }
    }

    #[inline]
    fn put_one(&mut self, noun: usize, facing: Direction, cell: usize) {
        let Species { first, facings, counted } = self.species[noun];
        let plane = first + (quarter(facing) & (facings - 1));
        let is_second = counted && self.planes[plane].has(cell);
        self.plane_mut(if is_second { plane + facings } else { plane }).insert(cell);
    }

    /// Moves the objects of these nouns from one cell to another, where they face `facing`.
    #[inline]
    pub(super) fn carry(&mut self, nouns: Nouns, from: usize, to: usize, facing: Direction) {
        for noun in members(nouns & self.present) {
            let mut count = 0;
            for plane in self.planes_of(noun) {
                if self.planes[plane].has(from) {
                    self.plane_mut(plane).remove(from);
                    count += 1;
                }
            }
            (0..count).for_each(|_| self.put_one(noun, facing, to));
        }
    }

    /// Moves the tiles of a cell to one that has none.
    #[inline]
    pub(super) fn carry_tiles(&mut self, from: usize, to: usize) {
        if self.tiles.remove(from) {
            self.tiles.insert(to);
            self.stirred.insert(from);
            self.stirred.insert(to);
            for (index, plane) in self.planes[..self.lexicon.planes()].iter_mut().enumerate() {
                if plane.has(from) {
                    plane.remove(from);
                    plane.insert(to);
                    self.touched |= 1 << (index % 64);
                }
            }
        }
    }

    pub(super) fn erase(&mut self, nouns: Nouns, cells: Bits<N>) {
        members(nouns).for_each(|noun| self.erase_in(self.planes_of(noun), cells));
    }

    /// Gives whether there were any.
    pub(super) fn erase_tiles(&mut self, cells: Bits<N>) -> bool {
        let any = self.tiles.meets(&cells);
        if any {
            self.tiles -= cells;
            self.erase_in(0..self.lexicon.planes(), cells);
        }
        any
    }

    fn erase_in(&mut self, planes: std::ops::Range<usize>, cells: Bits<N>) {
        for plane in planes {
            if self.planes[plane].meets(&cells) {
                *self.plane_mut(plane) -= cells;
            }
        }
    }

    #[inline]
    fn planes_of(&self, noun: usize) -> std::ops::Range<usize> {
        let Species { first, facings, counted } = self.species[noun];
        first..first + (facings << usize::from(counted))
    }
}
