//! How much TOML is read. Parsing takes up to a hundred times the text's length in memory, so it is weighed first.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::error::{Error, Result};

const MAX_BYTES: usize = 96 << 20;
/// A unit stands for about 50 bytes of memory while parsing.
const MAX_UNITS: usize = 24_000_000;
const TABLE_UNITS: usize = 31;

/// Refuses text that could not be parsed in 2 GB.
pub fn check_toml_size(text: &str) -> Result<()> {
    if text.len() > MAX_BYTES {
        return Err(Error::input(format!("a level file is at most {} MiB long", MAX_BYTES >> 20)));
    } else if text.len() <= MAX_UNITS / TABLE_UNITS {
        return Ok(());
    }
    let mut units = 0;
    for token in Source::new(text).lex() {
        units += match token.kind() {
            TokenKind::LeftCurlyBracket | TokenKind::Dot => TABLE_UNITS,
            TokenKind::LeftSquareBracket => 15,
            TokenKind::Equals | TokenKind::Comma => 5,
            _ => 1,
        };
        if units > MAX_UNITS {
            return Err(Error::input(
                "there are too many keys and values for a level file, which holds about 200,000 items or robots, \
                 or 150,000 rooms",
            ));
        }
    }
    Ok(())
}
