//! A 1-bit PNG, compressed on all cores.
//!
//! Compressing a cave takes longer than making it. So the lines are cut into pieces that are deflated
//! apart, each ending on a byte, and joined into one zlib stream. Where the cuts fall depends only on the picture, so
//! the bytes are the same on any number of threads.
//!
//! The `png` crate's encoder takes about eight times the CPU time for a file of this size, and uses one core. The
//! measurements are in docs/formats.md.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use gridwright_core::grid::Size;
use gridwright_core::parallel;

use super::huffman::Code;

const PIECE_BYTES: usize = 1 << 18;
/// Lines that take fewer bits a byte than this are plain enough to be worth a search for repeats.
const MIN_LITERAL_BITS: u64 = 3;
const MAX_WAITING_PIECES: usize = 32;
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
    /// Whether a scale has filled the picture with repeats.
    enlarged: bool,
    /// The Adler-32 of all that has been written.
    checksum: u32,
}

impl<W: Write> Writer<W> {
    pub(super) fn new(size: Size, enlarged: bool, out: W) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(out, size.width, size.height);
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_depth(png::BitDepth::One);
        let mut chunks = encoder.write_header()?;
        chunks.write_chunk(png::chunk::IDAT, &ZLIB_HEADER)?;
        let batch = (4 * parallel::threads()).min(MAX_WAITING_PIECES);
        Ok(Self { chunks, waiting: Vec::new(), batch, enlarged, checksum: 1 })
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
        let enlarged = self.enlarged;
        for piece in parallel::map(std::mem::take(&mut self.waiting), |lines| Piece::deflate(&lines, enlarged)) {
            let piece = piece?;
            self.chunks.write_chunk(png::chunk::IDAT, &piece.blocks)?;
            self.checksum = piece.checksum_after(self.checksum);
        }
        Ok(())
    }
}

struct Piece {
    /// None is marked as the last.
    blocks: Vec<u8>,
    length: u64,
    checksum: u32,
}

impl Piece {
    fn deflate(lines: &[u8], enlarged: bool) -> io::Result<Self> {
        let code = (!enlarged).then(|| Code::fitted_to(lines)).filter(|code| code.bits_per_byte >= MIN_LITERAL_BITS);
        let blocks = if let Some(code) = code {
            code.deflate(lines)
        } else {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(3));
            encoder.write_all(lines)?;
            encoder.flush_finish()?
        };
        Ok(Self { blocks, length: lines.len() as u64, checksum: adler32(lines) })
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

fn adler32(bytes: &[u8]) -> u32 {
    let (mut sum, mut sums) = (1, 0);
    for chunk in bytes.chunks(1 << 20) {
        for &byte in chunk {
            sum += u64::from(byte);
            sums += sum;
        }
        (sum, sums) = (sum % ADLER_MODULUS, sums % ADLER_MODULUS);
    }
    (sums << 16 | sum) as u32
}
