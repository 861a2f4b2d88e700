//! A dungeon with things of its own: counters, conditions, switches, stairs and blocks, on any number of floors.
//!
//! The built-in signs are things too, so any dungeon can be a [`World`]. A level that uses nothing else is played and
//! solved by its tiles, which is faster.

mod build;
mod condition;
mod counters;
mod floors;
mod kind;
mod mistakes;
mod narrate;
mod rules;

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use gridwright_core::grid::Pos;

pub(crate) use build::{MAX_FLOORS, build};
pub(crate) use condition::{Condition, Literal};
pub(crate) use counters::Counter;
pub(crate) use floors::{FIRST_FLOOR, Floor, Floors};
pub(crate) use kind::{KEYS, Kind, SMALL_KEY, keys_of};
pub(crate) use narrate::{all_of, sentence_case};
pub(crate) use rules::Step;

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub(crate) kind: Arc<Kind>,
    /// At least one. A block's is where it begins.
    pub(crate) cells: Vec<Pos>,
}

/// The fixed part of a level.
#[derive(Debug)]
pub(crate) struct World {
    pub(crate) floors: Arc<Floors>,
    pub(crate) things: Vec<Thing>,
    pub(crate) counters: Vec<Counter>,
    pub(crate) goal: Option<Condition>,
    /// `goal` as the author wrote it.
    pub(crate) goal_text: String,
    pub(crate) start: Pos,
    /// The things on each cell, blocks aside, as a range of `cell_things`.
    cells: HashMap<Pos, Range<usize>>,
    cell_things: Vec<usize>,
    /// A state has a bit for each gate, and then this one for each thing that can be spent.
    spent_bits: Vec<Option<u32>>,
    pub(crate) gates: usize,
    bit_words: usize,
    /// The blocks' cells at the start, as a state holds them.
    block_starts: Vec<u32>,
    /// Each cell of a plate, with its counter.
    pub(crate) plates: Vec<(Pos, usize)>,
}

/// All that moves can change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WorldState {
    pub(crate) at: Pos,
    pub(crate) is_won: bool,
    /// The counters; then the bits of the gates and the spent things; then the indexes of the blocks' cells, sorted.
    pub(crate) words: Box<[u32]>,
}

impl World {
    /// The things have been checked. It has no goal yet.
    pub(crate) fn new(
        floors: Arc<Floors>,
        things: Vec<Thing>,
        counters: Vec<Counter>,
        gates: usize,
        start: Pos,
    ) -> Self {
        let (mut placed, mut block_starts, mut plates, mut spent_bits) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut bits = gates as u32;
        for (number, Thing { kind, cells }) in things.iter().enumerate() {
            match kind.is_block {
                true => block_starts.push(floors.walls.size().index(cells[0]) as u32),
                false => placed.extend(cells.iter().map(|&cell| (cell, number))),
            }
            plates.extend(kind.plate.into_iter().flat_map(|counter| cells.iter().map(move |&cell| (cell, counter))));
            spent_bits.push(kind.is_once.then_some(bits));
            bits += u32::from(kind.is_once);
        }
        placed.sort_unstable();
        block_starts.sort_unstable();
        plates.sort_unstable();
        plates.dedup();
        let mut cells = HashMap::<_, Range<usize>>::default();
        for (index, &(cell, _)) in placed.iter().enumerate() {
            cells.entry(cell).or_insert(index..index).end = index + 1;
        }
        let (cell_things, bit_words) =
            (placed.into_iter().map(|(_, thing)| thing).collect(), bits.div_ceil(32) as usize);
        let (goal, goal_text) = Default::default();
        Self {
            floors,
            things,
            counters,
            goal,
            goal_text,
            start,
            cells,
            cell_things,
            spent_bits,
            gates,
            bit_words,
            block_starts,
            plates,
        }
    }

    pub(crate) fn start_state(&self) -> WorldState {
        let (counters, bits) =
            (self.counters.iter().map(|counter| counter.start), std::iter::repeat_n(0, self.bit_words));
        let mut words: Box<[u32]> = counters.chain(bits).chain(self.block_starts.iter().copied()).collect();
        self.count_plates(&mut words);
        WorldState { at: self.start, is_won: false, words }
    }

    /// The numbers of the things on a cell, blocks aside.
    #[inline]
    pub(crate) fn things_at(&self, cell: Pos) -> &[usize] {
        self.cells.get(&cell).map_or(&[], |range| &self.cell_things[range.clone()])
    }

    #[inline]
    pub(crate) fn kind(&self, thing: usize) -> &Kind {
        &self.things[thing].kind
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.things.iter().map(|thing| &*thing.kind)
    }

    /// The number of the counter with this name, in any letter case.
    pub(crate) fn counter_named(&self, name: &str) -> Option<usize> {
        let letters = |name| str::chars(name).flat_map(char::to_lowercase);
        self.counters.iter().position(|counter| letters(&counter.name).eq(letters(name)))
    }

    #[inline]
    pub(crate) fn is_spent(&self, words: &[u32], thing: usize) -> bool {
        self.spent_bits[thing].is_some_and(|bit| self.bit(words, bit as usize))
    }

    /// It does nothing to a thing that is not `once`.
    #[inline]
    pub(crate) fn spend(&self, words: &mut [u32], thing: usize) {
        self.spent_bits[thing].into_iter().for_each(|bit| self.set_bit(words, bit as usize));
    }

    #[inline]
    pub(crate) fn is_open(&self, words: &[u32], gate: usize) -> bool {
        self.bit(words, gate)
    }

    #[inline]
    pub(crate) fn open(&self, words: &mut [u32], gate: usize) {
        self.set_bit(words, gate);
    }

    #[inline]
    pub(crate) fn is_shut(&self, words: &[u32], thing: usize) -> bool {
        self.kind(thing).gate.is_some_and(|gate| !self.is_open(words, gate))
    }

    /// The bits of the gates and the spent things, which are never cleared.
    pub(crate) fn bits<'a>(&self, words: &'a [u32]) -> &'a [u32] {
        &words[self.counters.len()..self.first_block()]
    }

    #[inline]
    fn bit(&self, words: &[u32], bit: usize) -> bool {
        words[self.counters.len() + bit / 32] >> (bit % 32) & 1 == 1
    }

    #[inline]
    fn set_bit(&self, words: &mut [u32], bit: usize) {
        words[self.counters.len() + bit / 32] |= 1 << (bit % 32);
    }

    #[inline]
    pub(crate) fn first_block(&self) -> usize {
        self.counters.len() + self.bit_words
    }

    pub(crate) fn has_blocks(&self) -> bool {
        !self.block_starts.is_empty()
    }

    /// The cells that hold a block.
    pub(crate) fn blocks(&self, words: &[u32]) -> impl Iterator<Item = Pos> {
        words[self.first_block()..].iter().map(|&index| self.floors.walls.size().pos(index as usize))
    }

    /// The place among the words of the block on a cell that is not wall.
    #[inline]
    pub(crate) fn block_at(&self, words: &[u32], cell: Pos) -> Option<usize> {
        let index = self.floors.walls.size().index(cell) as u32;
        words[self.first_block()..].binary_search(&index).ok().map(|found| self.first_block() + found)
    }

    fn count_plates(&self, words: &mut [u32]) {
        self.plates.iter().for_each(|&(_, counter)| words[counter] = 0);
        for &(cell, counter) in &self.plates {
            words[counter] += u32::from(self.block_at(words, cell).is_some());
        }
    }
}
