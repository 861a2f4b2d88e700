//! A 1-bit PNG, compressed on all cores.
//!
//! Compressing a cave takes several times as long as making it. So the lines are cut into pieces that are deflated
//! apart, each ending on a byte, and joined into one zlib stream. Where the cuts fall depends only on the picture, so
//! the bytes are the same on any number of threads.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::grid::Size;
use crate::parallel;

const PIECE_BYTES: usize = 1 << 18;
/// Up to here, the better compression takes no time that anyone would notice.
const MOST_SLOWLY_PACKED_PIXELS: u64 = 1 << 22;
const MOST_WAITING_PIECES: usize = 32;
/// Deflate with a 32 KiB window.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An empty block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const ADLER_MODULUS: u64 = 65521;

pub(super) struct Writer<W: Write> {
    chunks: png::Writer<W>,
    /// Lines, each after its filter type. All pieces but the last are full.
    waiting: Vec<Vec<u8>>,
    batch: usize,
    level: Compression,
    /// The Adler-32 of all that has been written.
    checksum: u32,
}

impl<W: Write> Writer<W> {
    pub(super) fn new(size: Size, out: W) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(out, size.width, size.height);
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_depth(png::BitDepth::One);
        let mut chunks = encoder.write_header()?;
        chunks.write_chunk(png::chunk::IDAT, &ZLIB_HEADER)?;
        let batch = (4 * parallel::threads()).min(MOST_WAITING_PIECES);
        let level = if size.area() <= MOST_SLOWLY_PACKED_PIXELS { Compression::default() } else { Compression::fast() };
        Ok(Self { chunks, waiting: Vec::new(), batch, level, checksum: 1 })
    }

    /// A set bit of `line` is black.
    pub(super) fn add_line(&mut self, line: &[u8]) -> io::Result<()> {
        if self.waiting.last().is_none_or(|piece| piece.len() >= PIECE_BYTES) {
            if self.waiting.len() == self.batch {
                self.write_waiting()?;
            }
            self.waiting.push(Vec::with_capacity(PIECE_BYTES + line.len()));
        }
        if let Some(piece) = self.waiting.last_mut() {
            piece.push(0);
            piece.extend(line.iter().map(|byte| !byte));
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.write_waiting()?;
        self.chunks.write_chunk(png::chunk::IDAT, &[&LAST_BLOCK[..], &self.checksum.to_be_bytes()].concat())?;
        Ok(self.chunks.finish()?)
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let level = self.level;
        for piece in parallel::map(std::mem::take(&mut self.waiting), |lines| Piece::deflate(&lines, level)) {
            let piece = piece?;
            self.chunks.write_chunk(png::chunk::IDAT, &piece.blocks[ZLIB_HEADER.len()..])?;
            self.checksum = piece.checksum_after(self.checksum);
        }
        Ok(())
    }
}

struct Piece {
    /// A zlib header, and blocks of which none is marked as the last.
    blocks: Vec<u8>,
    length: u64,
    checksum: u32,
}

impl Piece {
    fn deflate(lines: &[u8], level: Compression) -> io::Result<Self> {
        let mut encoder = ZlibEncoder::new(Vec::with_capacity(lines.len()), level);
        encoder.write_all(lines)?;
        encoder.flush()?;
        let unfinished = encoder.get_ref().len();
        // The stream is finished only for the checksum at its end.
        let mut blocks = encoder.finish()?;
        let checksum = blocks.last_chunk().copied().map_or(1, u32::from_be_bytes);
        blocks.truncate(unfinished);
        Ok(Self { blocks, length: lines.len() as u64, checksum })
    }

    /// The Adler-32 of some bytes whose own is `before`, followed by this piece.
    fn checksum_after(&self, before: u32) -> u32 {
        let halves = |checksum: u32| (u64::from(checksum & 0xffff), u64::from(checksum >> 16));
        let ((sum_before, sums_before), (sum, sums)) = (halves(before), halves(self.checksum));
        // The piece's running sum started from 1, and should have started from `sum_before`.
        let head_start = sum_before + ADLER_MODULUS - 1;
        let sums = (sums_before + sums + head_start * self.length) % ADLER_MODULUS;
        ((sums << 16) | ((sum + head_start) % ADLER_MODULUS)) as u32
    }
}
