//! The cells of a tile layer, in every encoding. They are passed on as they are decoded, and decoding stops at the
//! layer's stated size, so a small file cannot unpack to a large one.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use gridwright_core::grid::{Pos, Size};
use gridwright_core::text::json::Json;
use gridwright_core::{Error, Result};

use crate::editors::drawn::RowVisitor;
use crate::editors::part::Part;

/// How far from tile 0, 0 a chunk may start.
const MAX_REACH: f64 = (1 << 28) as f64;

/// A rectangle of a layer: all of it, or one chunk of an infinite map.
pub(super) struct Chunk<'a> {
    corner: Pos,
    pub(super) size: Size,
    /// What holds the cells, and what names their encoding.
    content: Part<'a>,
    format: Part<'a>,
}

pub(super) fn chunks<'a>(layer: Part<'a>, is_infinite: bool) -> Result<Vec<Chunk<'a>>> {
    let format = match layer {
        Part::Xml(_) => layer.child("data").ok_or_else(|| layer.fault("", "this layer has no <data>"))?,
        Part::Json(_) => layer,
    };
    let pieces = format.list("chunk", "chunks");
    let has_cells = match format {
        Part::Xml(node) => format.child("tile").is_some() || node.text().is_some_and(|text| !text.trim().is_empty()),
        Part::Json(_) => format.json("data").is_some(),
    };
    if pieces.is_empty() && (has_cells || !is_infinite) {
        return Ok(vec![Chunk {
            corner: Pos::default(),
            size: layer.size("width", "height")?,
            content: format,
            format,
        }]);
    }
    let chunk = |content: Part<'a>| {
        let start = |name| match content.number(name)?.unwrap_or(0.0) {
            start if start.abs() <= MAX_REACH => Ok(start as i32),
            _ => Err(content.fault(name, format!("a chunk must start within {MAX_REACH} tiles of the origin"))),
        };
        Ok(Chunk {
            corner: Pos::new(start("x")?, start("y")?),
            size: content.size("width", "height")?,
            content,
            format,
        })
    };
    pieces.into_iter().map(chunk).collect()
}

impl Chunk<'_> {
    pub(super) fn rows(&self, visit: RowVisitor) -> Result<()> {
        let Size { width, height } = self.size;
        let miscount =
            |found: &str| self.fault(format!("the layer's data has {found} tiles than its {width}x{height} cells"));
        let (mut row, mut y) = (Vec::with_capacity(width as usize), 0);
        self.decode(|tile| {
            if y == height {
                return Err(miscount("more"));
            }
            row.push(tile);
            if row.len() == width as usize {
                visit(Pos::new(self.corner.x, self.corner.y + y as i32), &row)?;
                row.clear();
                y += 1;
            }
            Ok(())
        })?;
        if y < height { Err(miscount("fewer")) } else { Ok(()) }
    }

    fn fault(&self, message: impl Into<String>) -> Error {
        self.content.fault("data", message)
    }

    fn decode(&self, mut tile: impl FnMut(u32) -> Result<()>) -> Result<()> {
        let text = match (self.content, self.content.json("data")) {
            (Part::Xml(node), _) => node.text().unwrap_or_default(),
            (_, Some(Json::Text(text))) => text,
            (_, Some(Json::Numbers(numbers))) => return numbers.iter().copied().try_for_each(tile),
            _ => return Err(self.fault("`data` must be a list of tile numbers, or Base64 text")),
        };
        match &*self.format.string("encoding").to_ascii_lowercase() {
            "" => self
                .content
                .list("tile", "tiles")
                .into_iter()
                .try_for_each(|part| tile(part.count("gid")?.unwrap_or(0))),
            "csv" => self.split(text, tile),
            "base64" => self.unpack(text, tile),
            other => Err(self.format.fault("encoding", format!("unknown encoding `{other}`; expected csv or base64"))),
        }
    }

    fn split(&self, text: &str, mut tile: impl FnMut(u32) -> Result<()>) -> Result<()> {
        let mut start = 0;
        // Splitting bytes is several times as fast as splitting characters.
        for bytes in text.as_bytes().split(|&byte| byte == b',' || byte == b'\n') {
            let word = &text[start..][..bytes.len()];
            start += bytes.len() + 1;
            match word.parse().or_else(|_| word.trim().parse()) {
                Ok(number) => tile(number)?,
                Err(_) if word.trim().is_empty() => {}
                Err(_) => {
                    let word = word.trim();
                    let shown = &word[..word.floor_char_boundary(40)];
                    return Err(self.word_fault(word, format!("expected a tile's number, not `{shown}`")));
                }
            }
        }
        Ok(())
    }

    fn word_fault(&self, word: &str, message: String) -> Error {
        let Part::Xml(node) = self.content else { return self.fault(message) };
        // Text with no escapes in it is a slice of the file.
        let file = node.document().input_text();
        let origin = word.as_ptr().addr().checked_sub(file.as_ptr().addr()).filter(|&origin| origin < file.len());
        Error::input_at(origin.or(self.content.origin()), message)
    }

    fn unpack(&self, text: &str, mut tile: impl FnMut(u32) -> Result<()>) -> Result<()> {
        let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
        let packed =
            BASE64_STANDARD_NO_PAD.decode(digits).map_err(|_| self.fault("the layer's data is not valid Base64"))?;
        let compression = self.format.string("compression").to_ascii_lowercase();
        let damaged = || self.fault(format!("the layer's {compression} data is damaged"));
        let mut source: Box<dyn Read> = match &*compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|_| damaged())?),
            other => {
                let message = format!("unknown compression `{other}`; expected zlib, gzip or zstd");
                return Err(self.format.fault("compression", message));
            }
        };
        let mut block = Vec::new();
        while read_block(&mut source, &mut block).map_err(|_| damaged())? > 0 {
            let (tiles, rest) = block.as_chunks();
            tiles.iter().try_for_each(|&bytes| tile(u32::from_le_bytes(bytes)))?;
            if !rest.is_empty() {
                return Err(self.fault("the layer's data ends in the middle of a tile"));
            }
        }
        Ok(())
    }
}

fn read_block(source: &mut dyn Read, block: &mut Vec<u8>) -> io::Result<usize> {
    block.clear();
    source.take(1 << 16).read_to_end(block)
}
