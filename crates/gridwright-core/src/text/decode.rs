//! Bytes to text and back: byte-order marks, UTF-16 and line endings.

use std::borrow::Cow;

use crate::error::{Error, Result};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Units {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// How a file was saved, so that it can be saved the same way again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    units: Units,
    marked: bool,
    crlf: bool,
}

/// The text of a file, with no byte-order mark and `\n` at the ends of lines.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding)> {
    // With no mark, UTF-16 shows by the zero half of a first character that is ASCII.
    let units = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Error::input("this file is UTF-32; save it as UTF-8"));
        }
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => Units::Utf16Little,
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => Units::Utf16Big,
        _ => Units::Utf8,
    };
    let text = match units {
        Units::Utf8 => Cow::Borrowed(utf8(bytes)?),
        Units::Utf16Little => Cow::Owned(utf16(bytes, u16::from_le_bytes)?),
        Units::Utf16Big => Cow::Owned(utf16(bytes, u16::from_be_bytes)?),
    };
    if text.contains('\0') {
        return Err(Error::input("this is not a text file: it holds zero bytes"));
    }
    let encoding = Encoding { units, marked: text.starts_with(BYTE_ORDER_MARK), crlf: text.contains("\r\n") };
    Ok((tidy(&text).into_owned(), encoding))
}

/// The text with no byte-order mark, no end-of-file mark, and `\n` at the ends of lines.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches('\u{1a}');
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).map_err(|error| {
        let valid = error.valid_up_to();
        let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(valid + 200)]);
        let message = format!("byte 0x{:02X} is not UTF-8; if this is a text file, save it as UTF-8", bytes[valid]);
        let origin = tidy(&shown[..valid]).len();
        Error::input_at(origin, message).locate(&tidy(&shown))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let text: Option<String> = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(Result::ok).collect();
    text.filter(|_| odd.is_empty())
        .ok_or_else(|| Error::input("this file starts as UTF-16 text, but is damaged or is not text"))
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = if self.crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        if self.marked {
            text.insert(0, BYTE_ORDER_MARK);
        }
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same_and_is_written_back() {
        let text = "name = \"Höhle 洞\"\nmap = '@$'\n";
        for units in [Units::Utf8, Units::Utf16Little, Units::Utf16Big] {
            for (marked, crlf) in [(false, false), (true, false), (false, true), (true, true)] {
                let encoding = Encoding { units, marked, crlf };
                assert_eq!(decode(&encoding.encode(text)).unwrap(), (text.to_owned(), encoding));
            }
        }
    }

    #[test]
    fn a_legacy_code_page_is_reported_at_its_place() {
        let error = decode(b"a\r\nH\xf6hle").unwrap_err();
        assert_eq!((error.problems()[0].line(), error.problems()[0].column()), (Some(2), Some(2)));
        assert!(error.to_string().contains("0xF6 is not UTF-8"));
    }
}
