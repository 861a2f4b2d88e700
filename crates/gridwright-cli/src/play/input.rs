//! Standard input, a line at a time: UTF-8, or what a byte-order mark says.

use std::io::{self, BufRead, StdinLock};

use encoding_rs::{Decoder, UTF_8};
use gridwright::{Error, Result};

use crate::output;

/// The longest line that is read.
const MAX_LINE_BYTES: usize = 1 << 20;

/// It decodes as bytes arrive and never reads ahead, since the writer may be waiting for an answer.
pub(super) struct Input<R = StdinLock<'static>> {
    reader: R,
    decoder: Decoder,
    pending: String,
}

impl<R: BufRead> Input<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, decoder: UTF_8.new_decoder(), pending: String::new() }
    }

    /// The next line, trimmed, or `None` when input has ended or nobody reads the answers any more.
    /// Bytes that are not text become the replacement character, which no command has.
    pub(super) fn next_line(&mut self) -> Result<Option<String>> {
        if output::fault().is_some() {
            return Ok(None);
        }
        while !self.pending.contains('\n') {
            if self.pending.len() > MAX_LINE_BYTES {
                return Err(Error::input(format!("a line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)));
            }
            let bytes = match self.reader.fill_buf() {
                Ok([]) => break,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes.map_err(|cause| Error::io("read the input", &cause))?,
            };
            self.pending.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let (_, used, _) = self.decoder.decode_to_string(bytes, &mut self.pending, false);
            self.reader.consume(used);
        }
        let end = self.pending.find('\n').map_or(self.pending.len(), |newline| newline + 1);
        Ok((end > 0).then(|| self.pending.drain(..end).as_str().trim().to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_read_the_same_however_they_were_saved() {
        let utf16: Vec<u8> = "\u{feff}e\r\nundo\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&b"e\nundo"[..], "\u{feff} e \r\nundo\r\n".as_bytes(), &utf16] {
            let mut input = Input::new(io::BufReader::with_capacity(1, bytes));
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| input.next_line().unwrap())), ["e", "undo"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Input::new(io::BufReader::new(io::repeat(b'e'))).next_line().unwrap_err();
        assert!(error.to_string().contains("limit of 1 MiB"));
    }
}
