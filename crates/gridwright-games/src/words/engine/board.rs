//! A position as bitboards, here called planes: from none to eight for each word's tiles, and for each noun's objects.

use std::ops::Range;
use std::sync::Arc;

use super::bits::{Bits, Grid, ones, union_of_all, way_index};
use super::lexicon::{Lexicon, Nouns, TEXT, TEXT_INDEX, noun_of, nouns_where};
use super::reader::{Reader, sentences};
use super::rule_masks::RuleMasks;
use crate::words::level::{Kind, State};
use crate::words::vocabulary::Word;
use gridwright_core::grid::{Direction, Size};

/// What a board records about the things of each noun. Positions that differ in nothing else are the same state.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    /// The nouns of objects that have planes. It must include all that can ever have objects.
    pub(crate) present: Nouns,
    /// Those with a plane for each facing. It must include all whose facing a rule can ever read.
    pub(crate) oriented: Nouns,
    /// Those with second planes, for cells that hold two alike. It must include all for which that can ever matter.
    pub(crate) counted: Nouns,
}

/// The things that share their planes: the objects of a noun, by its bit, or from `TEXT_INDEX` on, the tiles of a word.
pub(super) type Species = usize;

/// The mask of a species' noun.
#[inline(always)]
pub(super) fn noun_mask(species: Species) -> Nouns {
    1 << species.min(TEXT_INDEX)
}

/// Where a species' planes are.
#[derive(Clone, Copy, Default)]
struct Layout {
    first: usize,
    /// 4, or 1, or 0 for a noun that never has objects.
    facings: usize,
    counted: bool,
    /// The plane that has all their cells.
    union: usize,
}

impl Layout {
    #[inline(always)]
    fn planes(self) -> Range<usize> {
        self.first..self.first + (self.facings << usize::from(self.counted))
    }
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

    #[inline(always)]
    pub(crate) fn sum(parts: &[Self; 4]) -> Self {
        let mut all = parts[0];
        parts[1..].iter().for_each(|&part| all.add(part));
        all
    }

    /// Removes those in `cells`, and returns them.
    #[inline]
    pub(crate) fn take(&mut self, cells: Bits<N>) -> Self {
        let taken = Self { once: self.once & cells, twice: self.twice & cells };
        self.once -= cells;
        self.twice -= cells;
        taken
    }

    /// Each of them one step on.
    #[inline]
    pub(crate) fn shifted(self, way: Direction, grid: &Grid<N>) -> Self {
        let twice = if self.twice.any() { grid.shift(self.twice, way) } else { Bits::EMPTY };
        Self { once: grid.shift(self.once, way), twice }
    }
}

/// Identical things, which are off the board for part of a turn.
#[derive(Clone, Copy)]
pub(super) struct Group<const N: usize> {
    pub(super) species: Species,
    pub(super) facing: Direction,
    /// A bit for each [`way_index`] in which they have yet to advance, even if a push turns them first.
    pub(super) noted: u8,
    pub(super) counts: Counts<N>,
}

#[derive(Clone)]
pub(crate) struct Board<const N: usize> {
    pub(crate) grid: Grid<N>,
    pub(crate) lexicon: Lexicon,
    /// By species.
    layout: Arc<[Layout]>,
    /// As in [`Detail`].
    pub(crate) present: Nouns,
    pub(crate) oriented: Nouns,
    /// The words' planes come first. After the `state_planes` come those that follow from them: an empty one, and the
    /// union of the facings of each species that has four.
    pub(crate) planes: Vec<Bits<N>>,
    pub(crate) tile_planes: usize,
    pub(crate) state_planes: usize,
    /// The union of the words' planes.
    pub(crate) tiles: Bits<N>,
    /// Bit `p % 64` is set when plane `p` may have been changed.
    pub(crate) dirty: u64,
    /// The cells that tiles have left or entered.
    pub(crate) tile_moves: Bits<N>,
}

impl<const N: usize> Board<N> {
    pub(crate) fn new(size: Size, lexicon: Lexicon, detail: Detail, state: &State) -> Self {
        let Detail { present, oriented, counted } = detail;
        let words = TEXT_INDEX..TEXT_INDEX + lexicon.words.len();
        let (mut layout, mut planes) = (vec![Layout::default(); words.end], 0);
        for species in words.clone().chain(ones(present)) {
            let facings = if oriented & noun_mask(species) != 0 { 4 } else { 1 };
            layout[species] =
                Layout { first: planes, facings, counted: counted & noun_mask(species) != 0, union: planes };
            planes = layout[species].planes().end;
        }
        let state_planes = planes;
        for species in layout.iter_mut().filter(|species| species.facings != 1) {
            planes += species.facings / 4;
            species.union = if species.facings == 0 { state_planes } else { planes };
        }
        let (grid, tile_planes, planes) =
            (Grid::new(size), layout[words.end - 1].planes().end, vec![Bits::EMPTY; planes + 1]);
        let (layout, tiles, tile_moves) = (layout.into(), Bits::EMPTY, Bits::EMPTY);
        let mut board = Self {
            grid,
            lexicon,
            layout,
            present,
            oriented,
            planes,
            tile_planes,
            state_planes,
            tiles,
            dirty: 0,
            tile_moves,
        };
        for thing in &state.things {
            let species = match thing.kind {
                Kind::Object(noun) => noun.0.into(),
                Kind::Word(word) => board.tile_species(word),
            };
            board.put_one(species, thing.facing, size.index(thing.at));
        }
        Self { dirty: 0, tiles: union_of_all(&board.planes[..tile_planes]), ..board }
    }

    /// The kind and the facing of the things on each plane, in order. Those whose facing is not kept face east.
    pub(crate) fn plane_contents(&self) -> impl Iterator<Item = (Kind, Direction)> {
        let tiles = (TEXT_INDEX..).zip(self.lexicon.words.iter().map(|&word| Kind::Word(word)));
        tiles.chain(ones(self.present).map(|noun| (noun, Kind::Object(noun_of(noun))))).flat_map(|(species, kind)| {
            let layout = self.layout[species];
            let facings: &[_] = if layout.facings == 1 { &[Direction::East] } else { &Direction::CARDINAL };
            facings.iter().cycle().take(layout.planes().len()).map(move |&facing| (kind, facing))
        })
    }

    pub(super) fn tile_species(&self, word: Word) -> Species {
        TEXT_INDEX + self.lexicon.place(word).expect("the lexicon has every word that can appear")
    }

    /// Reads the rules in force.
    #[inline]
    pub(crate) fn read_rules(&self, rules: &mut RuleMasks) {
        let count = self.lexicon.words.len();
        let merged;
        let words = if self.tile_planes == count {
            &self.planes[..count]
        } else {
            merged = Vec::from_iter((0..count).map(|word| self.word(word)));
            &merged
        };
        Reader { grid: &self.grid, lexicon: &self.lexicon, words, tiles: self.tiles }.read(rules);
    }

    /// A superset of the cells whose tiles are part of a rule.
    #[inline]
    pub(super) fn sentences(&self) -> Bits<N> {
        let verbs = self.word(Lexicon::IS) | self.lexicon.has.map_or(Bits::EMPTY, |has| self.word(has));
        sentences(&self.grid, verbs, self.tiles, self.lexicon.has_long_sentences())
    }

    #[inline]
    fn plane_mut(&mut self, plane: usize) -> &mut Bits<N> {
        self.dirty |= 1 << (plane % 64);
        &mut self.planes[plane]
    }

    /// The cells that hold a tile of the word with this place in the lexicon.
    #[inline]
    pub(crate) fn word(&self, place: usize) -> Bits<N> {
        self.objects(TEXT_INDEX + place)
    }

    /// The cells that hold an object of this noun.
    #[inline(always)]
    pub(crate) fn objects(&self, noun: usize) -> Bits<N> {
        self.planes[self.layout[noun].union]
    }

    /// Whether all the objects of a noun that is `oriented` face this way.
    #[inline]
    pub(super) fn all_face(&self, noun: usize, way: Direction) -> bool {
        let others = (1..4).map(|turns| self.planes[self.layout[noun].first + (way_index(way) + turns) % 4]);
        !others.fold(Bits::EMPTY, |all, cells| all | cells).any()
    }

    /// The planes that are unions, each with those that it is the union of.
    pub(super) fn unions(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let oriented = ones(self.oriented & self.present).chain(self.tiles_among(self.oriented));
        oriented.map(|species| self.layout[species]).map(|it| (it.union, it.first..it.first + it.facings))
    }

    /// The cells that hold a thing of any of these nouns.
    #[inline(always)]
    pub(crate) fn cells_of(&self, nouns: Nouns) -> Bits<N> {
        let tiles = if nouns & TEXT != 0 { self.tiles } else { Bits::EMPTY };
        ones(nouns & self.present).fold(tiles, |all, noun| all | self.objects(noun))
    }

    /// Those of `nouns` that have a thing in a cell.
    #[inline]
    pub(crate) fn nouns_at(&self, nouns: Nouns, cell: usize) -> Nouns {
        let is_there = |noun: usize| self.objects(noun).has(cell);
        nouns_where(nouns & self.present, is_there) | nouns & Nouns::from(self.tiles.has(cell)) << TEXT_INDEX
    }

    /// The species of the tiles, if TEXT is among these nouns.
    #[inline(always)]
    fn tiles_among(&self, nouns: Nouns) -> Range<Species> {
        TEXT_INDEX..if nouns & TEXT != 0 { self.layout.len() } else { 0 }
    }

    /// Counts the things of these nouns, which must be `counted` ones, by the [`way_index`] of their facing.
    #[inline(always)]
    pub(super) fn count(&self, nouns: Nouns) -> [Counts<N>; 4] {
        let mut all = [Counts::EMPTY; 4];
        for species in ones(nouns & self.present).chain(self.tiles_among(nouns)) {
            let Layout { first, facings, .. } = self.layout[species];
            match self.planes[first..][..2 * facings] {
                [once, twice] => all[0].add(Counts { once, twice }),
                ref planes @ [_, _, _, _, _, _, _, _] => {
                    (0..4).for_each(|way| all[way].add(Counts { once: planes[way], twice: planes[way + 4] }))
                }
                _ => {}
            }
        }
        all
    }

    /// Takes the things of these nouns in `cells` off the board, and adds them to `groups`. The things of a noun that
    /// is not `oriented` face north.
    #[inline]
    pub(super) fn lift(&mut self, nouns: Nouns, cells: Bits<N>, groups: &mut Vec<Group<N>>) {
        let nouns = self.leave(nouns, cells);
        for noun in ones(nouns & self.present) {
            self.lift_species(noun, cells, groups);
        }
        for species in self.tiles_among(nouns) {
            self.lift_species(species, cells, groups);
        }
    }

    #[inline(always)]
    fn lift_species(&mut self, species: Species, cells: Bits<N>, groups: &mut Vec<Group<N>>) {
        if !self.objects(species).intersects(&cells) {
            return;
        }
        let Layout { first, facings, counted, union } = self.layout[species];
        for plane in first..first + facings {
            let once = self.planes[plane] & cells;
            if once.any() {
                let twice = if counted { self.planes[plane + facings] & cells } else { Bits::EMPTY };
                *self.plane_mut(plane) -= once;
                if twice.any() {
                    *self.plane_mut(plane + facings) -= twice;
                }
                let facing = Direction::CARDINAL[(plane - first) % 4];
                groups.push(Group { species, facing, noted: 0, counts: Counts { once, twice } });
            }
        }
        *self.plane_mut(union) -= cells;
    }

    /// Notes that the things of these nouns are leaving `cells`. Returns the nouns, less TEXT if no tile is there.
    #[inline(always)]
    fn leave(&mut self, nouns: Nouns, cells: Bits<N>) -> Nouns {
        if nouns & TEXT == 0 || !self.tiles.intersects(&cells) {
            return nouns & !TEXT;
        }
        self.tile_moves |= self.tiles & cells;
        self.tiles -= cells;
        nouns
    }

    /// Takes all objects of a noun off the board.
    #[inline]
    pub(super) fn take_all(&mut self, noun: usize) -> Counts<N> {
        self.take(noun, self.grid.all)
    }

    /// Takes those in `cells` off the board.
    #[inline(always)]
    pub(super) fn take(&mut self, noun: usize, cells: Bits<N>) -> Counts<N> {
        let (Layout { first, facings, counted, union }, mut all) = (self.layout[noun], Counts::EMPTY);
        for plane in first..first + facings {
            if self.planes[plane].intersects(&cells) {
                let mut take = |plane: usize| {
                    let taken = self.planes[plane] & cells;
                    *self.plane_mut(plane) -= taken;
                    taken
                };
                all.add(Counts { once: take(plane), twice: if counted { take(plane + facings) } else { Bits::EMPTY } });
            }
        }
        *self.plane_mut(union) -= cells;
        all
    }

    #[inline(always)]
    pub(super) fn put(&mut self, species: Species, facing: Direction, counts: Counts<N>) {
        let Layout { first, facings, counted, union } = self.layout[species];
        if facings > 0 {
            let plane = first + (way_index(facing) & (facings - 1));
            if counted {
                let doubled = counts.twice | (counts.once & self.planes[plane]);
                *self.plane_mut(plane + facings) |= doubled;
            }
            *self.plane_mut(plane) |= counts.once;
            if facings > 1 {
                *self.plane_mut(union) |= counts.once;
            }
        }
        if species >= TEXT_INDEX {
            self.tiles |= counts.once;
            self.tile_moves |= counts.once;
        }
    }

    #[inline]
    fn put_one(&mut self, species: Species, facing: Direction, cell: usize) {
        let Layout { first, facings, counted, union } = self.layout[species];
        let plane = first + (way_index(facing) & (facings - 1));
        let is_second = counted && self.planes[plane].has(cell);
        self.plane_mut(if is_second { plane + facings } else { plane }).insert(cell);
        self.plane_mut(union).insert(cell);
    }

    /// Moves the things of these nouns from one cell to another, where they face `facing`.
    #[inline]
    pub(super) fn move_things(&mut self, nouns: Nouns, from: usize, to: usize, facing: Direction) {
        ones(nouns & self.present).for_each(|noun| self.move_species(noun, from, to, facing));
        if nouns & TEXT == 0 || !self.tiles.remove(from) {
            return;
        }
        self.tiles.insert(to);
        self.tile_moves.insert(from);
        self.tile_moves.insert(to);
        if self.tile_planes > self.lexicon.words.len() {
            return self.tiles_among(TEXT).for_each(|species| self.move_species(species, from, to, facing));
        }
        for (index, plane) in self.planes[..self.tile_planes].iter_mut().enumerate() {
            if plane.has(from) {
                plane.remove(from);
                plane.insert(to);
                self.dirty |= 1 << (index % 64);
            }
        }
    }

    #[inline]
    fn move_species(&mut self, species: Species, from: usize, to: usize, facing: Direction) {
        if !self.objects(species).has(from) {
            return;
        }
        let mut count = 0;
        for plane in self.layout[species].planes() {
            if self.planes[plane].has(from) {
                self.plane_mut(plane).remove(from);
                count += 1;
            }
        }
        self.plane_mut(self.layout[species].union).remove(from);
        (0..count).for_each(|_| self.put_one(species, facing, to));
    }

    pub(super) fn erase(&mut self, nouns: Nouns, cells: Bits<N>) {
        let nouns = self.leave(nouns, cells);
        for species in ones(nouns & self.present).chain(self.tiles_among(nouns)) {
            let layout = self.layout[species];
            for plane in layout.planes().chain([layout.union]) {
                if self.planes[plane].intersects(&cells) {
                    *self.plane_mut(plane) -= cells;
                }
            }
        }
    }
}
