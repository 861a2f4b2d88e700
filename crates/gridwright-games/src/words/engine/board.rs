//! A position as bitboards, here called planes: one for each word, and from none to eight for each noun's objects.

use super::bits::{Bits, Grid, ones, union_of_all, way_index};
use super::rule_masks::{Lexicon, Nouns};
use crate::words::level::State;
use gridwright_core::grid::{Direction, Size};

/// What a board records about the objects of each noun. Positions that differ in nothing else are the same state.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    /// The nouns that have planes. It must include all that can ever have objects.
    pub(crate) present: Nouns,
    /// Those with a plane for each facing. It must include all whose objects can ever be MOVE.
    pub(crate) oriented: Nouns,
    /// Those with second planes, for cells that hold two alike. It must include all whose objects can ever be SINK.
    pub(crate) counted: Nouns,
}

/// Where a noun's planes are.
#[derive(Clone, Copy, Default)]
struct NounPlanes {
    first: usize,
    /// 4, or 1, or 0 for a noun that never has objects.
    facings: usize,
    counted: bool,
}

/// A count for each cell that saturates at two: the cells that hold at least one, and those that hold at least two.
#[derive(Clone, Copy)]
pub(crate) struct Counts<const N: usize> {
    pub(crate) once: Bits<N>,
    pub(crate) twice: Bits<N>,
}

impl<const N: usize> Counts<N> {
    pub(crate) const EMPTY: Self = Self { once: Bits::EMPTY, twice: Bits::EMPTY };

    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        self.twice |= other.twice | (self.once & other.once);
        self.once |= other.once;
    }

    /// Removes those in `cells`, and returns them shifted by one step.
    #[inline]
    pub(crate) fn take_shifted(&mut self, cells: Bits<N>, way: Direction, grid: &Grid<N>) -> Self {
        let twice = if self.twice.any() { grid.shift(self.twice & cells, way) } else { Bits::EMPTY };
        let sent = Self { once: grid.shift(self.once & cells, way), twice };
        self.once -= cells;
        self.twice -= cells;
        sent
    }
}

#[derive(Clone)]
pub(crate) struct Board<const N: usize> {
    pub(crate) grid: Grid<N>,
    pub(crate) lexicon: Lexicon,
    layout: [NounPlanes; 64],
    /// As in [`Detail`].
    pub(crate) present: Nouns,
    pub(crate) oriented: Nouns,
    /// The words' planes come first.
    pub(crate) planes: Vec<Bits<N>>,
    /// The union of the words' planes.
    pub(crate) tiles: Bits<N>,
    /// Bit `p % 64` is set when plane `p` may have been changed.
    pub(crate) dirty: u64,
    /// The cells that tiles have left or entered.
    pub(crate) tile_moves: Bits<N>,
}

impl<const N: usize> Board<N> {
    pub(crate) fn new(size: Size, lexicon: Lexicon, detail: Detail, state: &State) -> Self {
        let (mut planes, mut layout) = (lexicon.tile_planes(size, state), [NounPlanes::default(); 64]);
        let (grid, tiles, Detail { present, oriented, counted }) = (Grid::new(size), union_of_all(&planes), detail);
        for noun in ones(present) {
            let (facings, counted) = (if oriented >> noun & 1 != 0 { 4 } else { 1 }, counted >> noun & 1 != 0);
            layout[noun] = NounPlanes { first: planes.len(), facings, counted };
            planes.resize(planes.len() + facings * (1 + usize::from(counted)), Bits::EMPTY);
        }
        let mut board =
            Self { grid, lexicon, layout, present, oriented, planes, tiles, dirty: 0, tile_moves: Bits::EMPTY };
        state.objects().for_each(|(noun, thing)| board.put_one(noun, thing.facing, size.index(thing.at)));
        Self { dirty: 0, ..board }
    }

    #[inline]
    fn plane_mut(&mut self, plane: usize) -> &mut Bits<N> {
        self.dirty |= 1 << (plane % 64);
        &mut self.planes[plane]
    }

    /// The cells that hold an object of this noun.
    #[inline]
    pub(crate) fn objects(&self, noun: usize) -> Bits<N> {
        let NounPlanes { first, facings, .. } = self.layout[noun];
        if facings == 1 { self.planes[first] } else { union_of_all(&self.planes[first..first + facings]) }
    }

    /// The cells that hold an object of any of these nouns.
    #[inline]
    pub(crate) fn cells_of(&self, nouns: Nouns) -> Bits<N> {
        ones(nouns & self.present).fold(Bits::EMPTY, |all, noun| all | self.objects(noun))
    }

    #[inline]
    pub(crate) fn is_at(&self, nouns: Nouns, cell: usize) -> bool {
        ones(nouns & self.present).any(|noun| {
            let NounPlanes { first, facings, .. } = self.layout[noun];
            self.planes[first..first + facings].iter().any(|plane| plane.has(cell))
        })
    }

    /// Counts the objects of these nouns, which must be `counted` ones.
    #[inline]
    pub(crate) fn count(&self, nouns: Nouns) -> Counts<N> {
        let mut all = Counts::EMPTY;
        for NounPlanes { first, facings, .. } in ones(nouns).map(|noun| self.layout[noun]) {
            for plane in first..first + facings {
                all.add(Counts { once: self.planes[plane], twice: self.planes[plane + facings] });
            }
        }
        all
    }

    /// Removes the objects of a noun that face the direction with this index. Unless the noun is `oriented`, all of
    /// them have index 0.
    #[inline]
    pub(crate) fn take(&mut self, noun: usize, facing: usize) -> Option<Counts<N>> {
        let NounPlanes { first, facings, counted } = self.layout[noun];
        (facing < facings && self.planes[first + facing].any()).then(|| {
            let mut take = |plane: usize| std::mem::replace(self.plane_mut(plane + facing), Bits::EMPTY);
            Counts { once: take(first), twice: if counted { take(first + facings) } else { Bits::EMPTY } }
        })
    }

    /// Takes all objects of a noun off the board.
    #[inline]
    pub(crate) fn take_all(&mut self, noun: usize) -> Counts<N> {
        let mut all = Counts::EMPTY;
        (0..self.layout[noun].facings).filter_map(|facing| self.take(noun, facing)).for_each(|counts| all.add(counts));
        all
    }

    #[inline]
    pub(crate) fn put(&mut self, noun: usize, facing: Direction, counts: Counts<N>) {
        let NounPlanes { first, facings, counted } = self.layout[noun];
        if facings > 0 {
            let plane = first + (way_index(facing) & (facings - 1));
            if counted {
                let doubled = counts.twice | (counts.once & self.planes[plane]);
                *self.plane_mut(plane + facings) |= doubled;
            }
            *self.plane_mut(plane) |= counts.once;
        }
    }

    #[inline]
    fn put_one(&mut self, noun: usize, facing: Direction, cell: usize) {
        let NounPlanes { first, facings, counted } = self.layout[noun];
        let plane = first + (way_index(facing) & (facings - 1));
        let is_second = counted && self.planes[plane].has(cell);
        self.plane_mut(if is_second { plane + facings } else { plane }).insert(cell);
    }

    /// Moves the objects of these nouns from one cell to another, where they face `facing`.
    #[inline]
    pub(crate) fn move_objects(&mut self, nouns: Nouns, from: usize, to: usize, facing: Direction) {
        for noun in ones(nouns & self.present) {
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
    pub(crate) fn move_tiles(&mut self, from: usize, to: usize) {
        if self.tiles.remove(from) {
            self.tiles.insert(to);
            self.tile_moves.insert(from);
            self.tile_moves.insert(to);
            for (index, plane) in self.planes[..self.lexicon.planes()].iter_mut().enumerate() {
                if plane.has(from) {
                    plane.remove(from);
                    plane.insert(to);
                    self.dirty |= 1 << (index % 64);
                }
            }
        }
    }

    pub(crate) fn erase(&mut self, nouns: Nouns, cells: Bits<N>) {
        ones(nouns).for_each(|noun| self.erase_in(self.planes_of(noun), cells));
    }

    /// Gives whether there were any.
    pub(crate) fn erase_tiles(&mut self, cells: Bits<N>) -> bool {
        let any = self.tiles.intersects(&cells);
        if any {
            self.tiles -= cells;
            self.erase_in(0..self.lexicon.planes(), cells);
        }
        any
    }

    fn erase_in(&mut self, planes: std::ops::Range<usize>, cells: Bits<N>) {
        for plane in planes {
            if self.planes[plane].intersects(&cells) {
                *self.plane_mut(plane) -= cells;
            }
        }
    }

    #[inline]
    fn planes_of(&self, noun: usize) -> std::ops::Range<usize> {
        let NounPlanes { first, facings, counted } = self.layout[noun];
        first..first + (facings << usize::from(counted))
    }
}
