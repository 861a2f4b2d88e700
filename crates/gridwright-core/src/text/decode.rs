//! Bytes to text.

use std::borrow::Cow;

use crate::error::{Error, Result};

/// The text of a file, which is UTF-8 or what its byte-order mark says, with `\n` at the ends of lines.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = tidy(&text);
    match is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten().or_else(|| text.find('\0')) {
        None => Ok(text.into_owned()),
        Some(origin) => {
            let message = format!("this is not {} text; if it is a text file, save it as UTF-8", encoding.name());
            Err(Error::input_at(origin, message).locate(&text))
        }
    }
}

/// The text with no byte-order mark, and `\n` at the ends of lines.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf8_and_marked_utf16_read_the_same() {
        let (text, saved) = ("name = \"Höhle 洞\"\n", "\u{feff}name = \"Höhle 洞\"\r\n");
        let utf16 = |unit: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(unit).collect();
        for bytes in [Vec::from(text), saved.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn a_legacy_code_page_and_unmarked_utf16_are_refused_at_their_place() {
        for (bytes, line) in [(&b"a\r\nH\xf6hle"[..], 2), (b"a\0b\0", 1)] {
            let error = decode(bytes).unwrap_err();
            assert_eq!((error.problems()[0].line(), error.problems()[0].column()), (Some(line), Some(2)));
            assert!(error.to_string().contains("not UTF-8 text"), "{error}");
        }
    }
}
