//! Where a tile can be pushed to from each cell, and whether three such ranges can meet in a line.

use super::bits::{Bits, quarter};
use super::laws::AXES;
use super::survey::{Survey, grow};
use crate::grid::Direction;

/// Lines are remembered among at most this many ranges, in a table that holds the cube of their number.
const MAX_TABLED: usize = 64;
/// Set in each entry of that table that has been worked out.
const KNOWN: u8 = 4;

/// The cells that a tile can be pushed to from some cell.
#[derive(Clone)]
struct Range<const N: usize> {
    cells: Bits<N>,
    /// By axis: where the verb can be if this tile is the first of a rule, and if it is the last.
    verb_sites: [[Bits<N>; 2]; 2],
}

/// The ranges met so far. Each is known by its place.
#[derive(Clone, Default)]
pub(super) struct Ranges<const N: usize> {
    list: Vec<Range<N>>,
    /// By first tile, last tile and verb, `stride` of each. Empty once there are too many ranges.
    lines: Vec<u8>,
    stride: usize,
}

impl<const N: usize> Ranges<N> {
    /// The range of a tile on this cell.
    pub(super) fn find(&mut self, survey: &Survey<N>, cell: usize) -> usize {
        let Survey { grid, slides, .. } = survey;
        let cells = grow(Bits::only(cell), |cells| {
            Direction::CARDINAL.into_iter().fold(cells, |all, way| all | grid.shift(cells & slides[quarter(way)], way))
        });
        self.list.iter().position(|range| range.cells == cells).unwrap_or_else(|| {
            let verb_sites = AXES.map(|way| [grid.shift(cells, way), grid.shift(cells, way.opposite())]);
            self.list.push(Range { cells, verb_sites });
            if self.list.len() > self.stride {
                self.stride = self.list.len().next_power_of_two();
                self.lines = if self.stride <= MAX_TABLED { vec![0; self.stride.pow(3)] } else { Vec::new() };
            }
            self.list.len() - 1
        })
    }

    pub(super) fn cells(&self, range: usize) -> Bits<N> {
        self.list[range].cells
    }

    /// Bit `a` is set if tiles of these ranges can ever stand in this order along axis `a`.
    #[inline(always)]
    pub(super) fn axes(&mut self, first: usize, verb: usize, last: usize) -> u8 {
        let index = (first * self.stride + last) * self.stride + verb;
        match self.lines.get(index) {
            Some(&axes) if axes != 0 => axes,
            _ => self.find_axes([first, verb, last], index),
        }
    }

    #[inline(never)]
    fn find_axes(&mut self, ranges: [usize; 3], index: usize) -> u8 {
        let [first, verb, last] = ranges.map(|range| &self.list[range]);
        let fits = |axis: usize| (first.verb_sites[axis][0] & last.verb_sites[axis][1]).meets(&verb.cells);
        let axes = KNOWN | u8::from(fits(0)) | u8::from(fits(1)) << 1;
        if let Some(entry) = self.lines.get_mut(index) {
            *entry = axes;
        }
        axes
    }

    pub(super) fn bytes(&self) -> usize {
        self.list.capacity() * size_of::<Range<N>>() + self.lines.len()
    }
}
