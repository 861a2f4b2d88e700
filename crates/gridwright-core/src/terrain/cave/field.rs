//! Any rows of a cave, worked out apart from the rest.
//!
//! After n steps a cell depends only on the first state within n cells of it. So a tile with a margin of n is filled
//! and stepped alone, while it stays in the cache, and the margin is thrown away. Threads, streaming and the windows
//! on an endless cave all come down to that, which is why they agree to the bit.

use std::ops::Range;

use super::board::Board;
use super::kernel::{LANES, Rule};
use super::noise::Noise;
use crate::grid::{BitGrid, Size};
use crate::{Control, Result, parallel};

/// The most steps that are worked in tiles. With more, the margins would outweigh them.
pub(super) const MAX_TILED_STEPS: u32 = 1000;
/// About the most words across a tile.
const TILE_WORDS: usize = 128;
const MIN_TILE_ROWS: usize = 128;
/// Limits the height of a row of tiles on a very wide map, and so the memory of streaming.
const MAX_BAND_WORDS: usize = 1 << 20;

pub(super) enum Start {
    Noise(Noise),
    Given(BitGrid),
}

pub(super) struct Field {
    pub(super) start: Start,
    pub(super) size: Size,
    /// The first cell of a window on an endless cave. With none, there is wall outside the map.
    pub(super) origin: Option<(i64, i64)>,
    pub(super) rule: Rule,
    pub(super) steps: u32,
}

impl Field {
    /// How many rows to ask for at a time when streaming: enough for every thread, within a few megabytes.
    pub(super) fn rows_to_stream(&self) -> u32 {
        let bands = (2 * MAX_BAND_WORDS / (self.tile_rows() * self.stride())).clamp(1, 2 * parallel::threads());
        (bands * self.tile_rows()) as u32
    }

    /// Advances `control` by the number of rows.
    pub(super) fn rows(&self, rows: Range<u32>, control: &Control) -> Result<BitGrid> {
        let mut walls = BitGrid::new(Size::new(self.size.width, rows.len() as u32));
        let (tile_rows, stride) = (self.tile_rows(), self.stride());
        // A task is several bands, so that its board is set up once and stays in the cache.
        let task_rows = tile_rows * (rows.len() / tile_rows / (8 * parallel::threads())).max(1);
        let tasks = walls.words_mut().chunks_mut(task_rows * stride).zip((rows.start as usize..).step_by(task_rows));
        let outcomes = parallel::map(tasks.collect(), |(task, top)| {
            let mut board = Board::default();
            let mut bands = task.chunks_mut(tile_rows * stride).zip((top..).step_by(tile_rows));
            bands.try_for_each(|(band, top)| self.band(&mut board, top, band, control))
        });
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(walls)
    }

    fn band(&self, board: &mut Board, top: usize, band: &mut [u64], control: &Control) -> Result<()> {
        control.checkpoint()?;
        let stride = self.stride();
        let tiles = if self.steps > MAX_TILED_STEPS { 1 } else { stride.div_ceil(TILE_WORDS) };
        // Two words short of whole blocks, since the margins usually take one on each side.
        let tile_words = (stride.div_ceil(tiles) + 2).next_multiple_of(LANES) - 2;
        let (rows, mut counted) = ((band.len() / stride) as u64, 0);
        let mut watch = |steps_done: u32| {
            if self.steps > MAX_TILED_STEPS {
                let due = rows * u64::from(steps_done) / u64::from(self.steps);
                control.advance(due - std::mem::replace(&mut counted, due));
            }
            control.checkpoint()
        };
        for left in (0..stride).step_by(tile_words) {
            self.tile(board, top, left..stride.min(left + tile_words), band, &mut watch)?;
        }
        band.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= !BitGrid::padding(self.size.width));
        control.advance(rows - counted);
        Ok(())
    }

    /// Works out some `words` of each row of the band.
    fn tile(
        &self,
        board: &mut Board,
        top: usize,
        words: Range<usize>,
        band: &mut [u64],
        watch: impl FnMut(u32) -> Result<()>,
    ) -> Result<()> {
        let (origin_x, origin_y) = self.origin.unwrap_or_default();
        // Columns count from the word that holds the origin, and rows from the origin.
        let (shift, margin) = (origin_x & 63, i64::from(self.steps));
        let mut columns = words.start as i64 * 64 + shift - margin
            ..(words.end as i64 * 64).min(self.size.width.into()) + shift + margin;
        let mut rows = top as i64 - margin..(top + band.len() / self.stride()) as i64 + margin;
        if self.origin.is_none() {
            columns = columns.start.max(0)..columns.end.min(self.size.width.into());
            rows = rows.start.max(0)..rows.end.min(self.size.height.into());
        }
        let first_word = columns.start >> 6;
        let (width, height) = ((columns.end - first_word * 64) as u32, (rows.end - rows.start) as usize);
        let board_words = width.div_ceil(64) as usize;
        match &self.start {
            Start::Noise(noise) => {
                let keys = noise.column_keys((origin_x >> 6) + first_word, board_words.next_multiple_of(LANES));
                let first_row = origin_y.wrapping_add(rows.start);
                board.load(width, height, |y, row| noise.fill_row(first_row.wrapping_add(y as i64), &keys, row));
            }
            Start::Given(walls) => board.load(width, height, |y, row| {
                let given = &walls.row(rows.start as u32 + y as u32)[first_word as usize..];
                row[..board_words].copy_from_slice(&given[..board_words]);
            }),
        }
        board.run(self.rule, self.steps, watch)?;
        for (row, y) in band.chunks_exact_mut(self.stride()).zip((top as i64 - rows.start) as usize..) {
            let source = &board.row(y)[(words.start as i64 - first_word) as usize..];
            if shift == 0 {
                row[words.clone()].copy_from_slice(&source[..words.len()]);
            } else {
                for (word, pair) in row[words.clone()].iter_mut().zip(source.windows(2)) {
                    *word = pair[0] >> shift | pair[1] << (64 - shift);
                }
            }
        }
        Ok(())
    }

    fn tile_rows(&self) -> usize {
        if self.steps > MAX_TILED_STEPS {
            return self.size.height as usize;
        }
        let wanted = (8 * self.steps as usize).max(4096 / self.stride().max(LANES));
        let rows = wanted.min(MAX_BAND_WORDS / self.stride()).max(MIN_TILE_ROWS);
        // With its margins, a tile is whole fours of rows, which the kernel is quickest at.
        rows + 2 * (self.steps as usize % 2) - rows % 4
    }

    fn stride(&self) -> usize {
        self.size.width.div_ceil(64) as usize
    }
}
