//! A rectangle of cells with wall all round it, and any number of steps on it.
//!
//! The rule is a threshold on a symmetric neighbourhood, and such an automaton always ends fixed or blinking between
//! two states. So each state is written over the one two steps older, and compared with it. Where a block and its
//! neighbours are as they were two steps ago, what the next step would write is there already, and the block is
//! passed over. When that is true of all of them, only the parity of the steps left matters.

use super::kernel::{self, BLOCK_ROWS, LANES, Rule, Strip};
use crate::grid::BitGrid;
use crate::{Result, parallel};

/// With fewer blocks than this to step, handing them to other threads costs more than it saves.
const MIN_BLOCKS_TO_SHARE: usize = 4096;

#[derive(Default)]
pub(super) struct Board {
    present: Buffer,
    past: Buffer,
    words: usize,
    rows: usize,
    /// For each word of a row's blocks, the bits that are outside the map.
    outside: Vec<u64>,
    /// For each block, whether the next step must look at it.
    active: Vec<bool>,
    spread: Vec<bool>,
}

/// Rows whose blocks are aligned for vector loads.
#[derive(Default)]
struct Buffer {
    words: Vec<u64>,
    start: usize,
}

impl Buffer {
    /// Lays out `rows` rows, and walls the row above, the row below and the words between rows.
    fn reset(&mut self, stride: usize, rows: usize) {
        self.words.resize(stride * (rows + 2) + 2 * LANES, u64::MAX);
        self.start = self.words[1..].as_ptr().align_offset(8 * LANES) % LANES;
        let words = &mut self.words[self.start..];
        words[..stride].fill(u64::MAX);
        words[stride * (rows + 1)..].fill(u64::MAX);
        for row in words.chunks_exact_mut(stride) {
            (row[0], row[stride - LANES + 1]) = (u64::MAX, u64::MAX);
        }
    }
}

impl Board {
    /// Starts afresh with rows of `width` cells. `load` fills each row, which is rounded up to whole blocks.
    pub(super) fn load(&mut self, width: u32, rows: usize, mut load: impl FnMut(usize, &mut [u64])) {
        (self.words, self.rows) = (width.div_ceil(64) as usize, rows);
        let (stride, last) = (self.stride(), self.words - 1);
        self.outside.clear();
        self.outside.extend((0..stride - LANES).map(|word| if word > last { u64::MAX } else { 0 }));
        self.outside[last] = BitGrid::padding(width);
        self.present.reset(stride, rows);
        self.past.reset(stride, rows);
        let lines = self.present.words[self.present.start + stride..].chunks_exact_mut(stride);
        for (y, line) in lines.take(rows).enumerate() {
            let row = &mut line[1..=stride - LANES];
            load(y, row);
            row[last..].iter_mut().zip(&self.outside[last..]).for_each(|(word, outside)| *word |= outside);
        }
    }

    /// The words of a row, and then one of wall.
    pub(super) fn row(&self, y: usize) -> &[u64] {
        &self.present.words[self.present.start + (y + 1) * self.stride() + 1..][..=self.words]
    }

    /// `watch` is told the number of steps done before each one, and may call the work off.
    pub(super) fn run(&mut self, rule: Rule, steps: u32, mut watch: impl FnMut(u32) -> Result<()>) -> Result<()> {
        let blocks = self.blocks_across() * self.rows.div_ceil(BLOCK_ROWS);
        let mut done = 0;
        while done < steps {
            watch(done)?;
            // Until then, there is no state of two steps ago to compare with.
            if done < 2 {
                self.active.clear();
                self.active.resize(blocks, true);
            } else {
                self.wake_neighbours();
            }
            let awake = self.active.iter().filter(|&&active| active).count();
            if awake == 0 {
                if (steps - done) % 2 == 1 {
                    std::mem::swap(&mut self.present, &mut self.past);
                }
                break;
            }
            self.step_once(rule, awake >= MIN_BLOCKS_TO_SHARE);
            done += 1;
        }
        Ok(())
    }

    fn step_once(&mut self, rule: Rule, share: bool) {
        let step = |strip| kernel::step(strip, rule);
        let (stride, across, outside) = (self.stride(), self.blocks_across(), &self.outside[..]);
        let source = &self.present.words[self.present.start..];
        let targets = self.past.words[self.past.start + stride..][..stride * self.rows].chunks_mut(stride * BLOCK_ROWS);
        let strips = targets.zip(self.active.chunks_mut(across)).enumerate().map(|(index, (target, active))| Strip {
            source: &source[index * stride * BLOCK_ROWS..][..target.len() + 2 * stride],
            target,
            stride,
            outside,
            active,
        });
        if share {
            parallel::map(strips.collect(), step);
        } else {
            strips.for_each(step);
        }
        std::mem::swap(&mut self.present, &mut self.past);
    }

    /// Makes the eight blocks round each active one active too. It also wakes a few across the ends of rows.
    fn wake_neighbours(&mut self) {
        for distance in [1, self.blocks_across().min(self.active.len())] {
            self.spread.clone_from(&self.active);
            self.active[distance..].iter_mut().zip(&self.spread).for_each(|(active, before)| *active |= before);
            self.active.iter_mut().zip(&self.spread[distance..]).for_each(|(active, after)| *active |= after);
        }
    }

    fn blocks_across(&self) -> usize {
        self.words.div_ceil(LANES)
    }

    fn stride(&self) -> usize {
        (self.blocks_across() + 1) * LANES
    }
}
