//! Standard input, a line at a time, however the program before us wrote it.

use std::io::{self, BufRead, Read};

use gridwright::{Error, Result};

use crate::output;

/// The longest line that is read.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// The next line, trimmed, or `None` when input has ended or nobody reads the answers any more.
pub(super) fn next_line() -> Result<Option<String>> {
    if output::fault().is_some() {
        return Ok(None);
    }
    read_line(&mut io::stdin().lock()).map_err(|cause| Error::io("read the input", &cause))
}

/// Bytes that are not text become the replacement character, which no command has.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)? as u64 > MAX_LINE_BYTES {
        let message = format!("a line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    // These never occur in UTF-8 text, and without them the UTF-16 that Windows tools write is plain ASCII.
    bytes.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_read_the_same_however_they_were_saved() {
        let utf16: Vec<u8> = "\u{feff}e\r\nundo\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for mut bytes in [&b"e\nundo"[..], "\u{feff} e \r\nundo\r\n".as_bytes(), &utf16] {
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| read_line(&mut bytes).unwrap())), ["e", "undo"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = read_line(&mut io::BufReader::new(io::repeat(b'e'))).unwrap_err();
        assert!(error.to_string().contains("limit of 1 MiB"));
    }
}
