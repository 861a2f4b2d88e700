//! The range of a tile: the cells that it can ever be pushed to. Three tiles can spell a rule only if their ranges line up.

use super::analysis::Analysis;
use crate::words::engine::bits::{Bits, flood, way_index};
use crate::words::engine::reader::AXES;
use gridwright_core::grid::Direction;

/// Answers are cached for at most this many ranges, as the table holds the cube of their number.
const MAX_CACHED: usize = 64;
/// Set in each entry of that table that has been filled in.
const KNOWN: u8 = 4;

#[derive(Clone)]
struct Range<const N: usize> {
    cells: Bits<N>,
    /// By axis: where the IS can be if this tile is the first of a rule, and if it is the last.
    verb_cells: [[Bits<N>; 2]; 2],
}

/// The distinct ranges met so far, each known by its index.
#[derive(Clone, Default)]
pub(super) struct PushRanges<const N: usize> {
    list: Vec<Range<N>>,
    /// The results of `axes`, in a cube of side `stride`. Empty once there are too many ranges.
    cache: Vec<u8>,
    stride: usize,
}

impl<const N: usize> PushRanges<N> {
    /// The index and the cells of the range of a tile on `cell`.
    pub(super) fn find(&mut self, Analysis { grid, pushes, .. }: &Analysis<N>, cell: usize) -> (usize, Bits<N>) {
        let cells = flood(Bits::single(cell), |cells| {
            Direction::CARDINAL
                .into_iter()
                .fold(cells, |all, way| all | grid.shift(cells & pushes[way_index(way)], way))
        });
        let index = self.list.iter().position(|range| range.cells == cells).unwrap_or(self.list.len());
        if index == self.list.len() {
            let verb_cells = AXES.map(|way| [grid.shift(cells, way), grid.shift(cells, way.opposite())]);
            self.list.push(Range { cells, verb_cells });
            if self.list.len() > self.stride {
                self.stride = self.list.len().next_power_of_two();
                self.cache = if self.stride <= MAX_CACHED { vec![0; self.stride.pow(3)] } else { Vec::new() };
            }
        }
        (index, cells)
    }

    /// Bit `a` is set if tiles of these ranges can ever stand in this order along `AXES[a]`.
    #[inline(always)]
    pub(super) fn axes(&mut self, first: usize, verb: usize, last: usize) -> u8 {
        let index = (first * self.stride + last) * self.stride + verb;
        match self.cache.get(index) {
            Some(&axes) if axes != 0 => axes,
            _ => self.find_axes([first, verb, last], index),
        }
    }

    #[inline(never)]
    fn find_axes(&mut self, ranges: [usize; 3], index: usize) -> u8 {
        let [first, verb, last] = ranges.map(|range| &self.list[range]);
        let fits = |axis: usize| (first.verb_cells[axis][0] & last.verb_cells[axis][1]).intersects(&verb.cells);
        let axes = KNOWN | u8::from(fits(0)) | u8::from(fits(1)) << 1;
        if let Some(entry) = self.cache.get_mut(index) {
            *entry = axes;
        }
        axes
    }

    pub(super) fn bytes(&self) -> usize {
        self.list.capacity() * size_of::<Range<N>>() + self.cache.len()
    }
}
