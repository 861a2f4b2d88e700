//! Netpbm's bitmap, in which 1 is black: binary (P4) and plain (P1).

use gridwright_core::grid::{BitGrid, Size};
use gridwright_core::{Error, Result};

use super::check_readable;

/// `bytes` starts with `P1` or `P4`.
pub(super) fn read(bytes: &[u8]) -> Result<BitGrid> {
    let mut rest = &bytes[2..];
    let size = check_readable(Size::new(side(&mut rest, "width")?, side(&mut rest, "height")?))?;
    if bytes[1] == b'1' { read_plain(rest, size) } else { read_binary(rest, size) }
}

fn side(rest: &mut &[u8], name: &str) -> Result<u32> {
    skip_blanks(rest);
    let (word, after) =
        rest.split_at(rest.iter().take_while(|byte| !byte.is_ascii_whitespace() && **byte != b'#').count());
    *rest = after;
    std::str::from_utf8(word).ok().and_then(|word| word.parse().ok()).ok_or_else(|| {
        let found = String::from_utf8_lossy(&word[..word.len().min(20)]);
        let found = if word.is_empty() { "the end of the file".to_owned() } else { format!("`{found}`") };
        Error::input(format!("expected the PBM's {name}, a whole number up to {}, not {found}", super::MAX_READ.width))
    })
}

/// Passes over white space and comments.
fn skip_blanks(rest: &mut &[u8]) {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        *rest = after_comment(rest).trim_ascii_start();
    }
}

fn after_comment(bytes: &[u8]) -> &[u8] {
    let length =
        if bytes.starts_with(b"#") { bytes.iter().take_while(|byte| !b"\r\n".contains(byte)).count() } else { 0 };
    &bytes[length..]
}

fn read_binary(rest: &[u8], size: Size) -> Result<BitGrid> {
    let line = size.width.div_ceil(8) as usize;
    let (rest, length) = (after_comment(rest), line * size.height as usize);
    // One blank ends the header. Programs on Windows write two, which only the file's length can tell from a pixel.
    let blanks = if rest.starts_with(b"\r\n") && rest.len() >= length + 2 { 2 } else { 1 };
    let rest = rest.get(blanks..).unwrap_or_default();
    let Some((raster, after)) = rest.split_at_checked(length) else {
        return Err(Error::input(format!(
            "the PBM is cut short: {size} takes {length} bytes, and it has {}",
            rest.len()
        )));
    };
    if !after.trim_ascii().is_empty() {
        return Err(too_long(size));
    }
    let mut walls = BitGrid::new(size);
    for (pixels, y) in raster.chunks_exact(line).zip(0..) {
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, byte| word << 8 | u64::from(byte.reverse_bits()));
        walls.set_row(y, pixels.chunks(8).map(word));
    }
    Ok(walls)
}

fn read_plain(mut rest: &[u8], size: Size) -> Result<BitGrid> {
    let mut walls = BitGrid::new(size);
    for at in size.cells() {
        skip_blanks(&mut rest);
        match rest.split_off_first() {
            Some(&digit @ (b'0' | b'1')) => walls.set(at, digit == b'1'),
            Some(other) => {
                return Err(Error::input(format!(
                    "pixel {at} of the PBM is `{}`; expected 0 or 1",
                    other.escape_ascii()
                )));
            }
            None => {
                return Err(Error::input(format!("the PBM is cut short: it is {size}, and ends before pixel {at}")));
            }
        }
    }
    skip_blanks(&mut rest);
    if rest.is_empty() { Ok(walls) } else { Err(too_long(size)) }
}

fn too_long(size: Size) -> Error {
    Error::input(format!("the PBM goes on after its {size} pixels; its size is wrong, or it holds several pictures"))
}
