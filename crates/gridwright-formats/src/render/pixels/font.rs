//! Two pixel fonts: 3x5 capitals for sprites, and a proportional one with small letters for labels.
//!
//! A font's file has a line for each character: the character, then its rows from the top.

use std::sync::LazyLock;

use gridwright_core::grid::Pos;
use hashbrown::HashMap;

use super::{Canvas, Rect};

/// Stands for a character that a font lacks.
const MISSING: char = '\u{fffd}';

static TINY: LazyLock<Glyphs> = LazyLock::new(|| parse(include_str!("tiny.font")));
static LABEL: LazyLock<Glyphs> = LazyLock::new(|| parse(include_str!("label.font")));

type Glyphs = HashMap<char, Vec<&'static str>>;

fn parse(file: &'static str) -> Glyphs {
    let glyph = |line: &'static str| {
        let mut words = line.split_whitespace();
        Some((words.next()?.chars().next()?, words.collect()))
    };
    file.lines().filter_map(glyph).chain([(' ', vec![".."])]).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Font {
    Tiny,
    Label,
}

impl Font {
    /// With room for descenders.
    pub(super) const fn height(self) -> u32 {
        match self {
            Self::Tiny => 5,
            Self::Label => 9,
        }
    }

    fn glyph(self, character: char) -> &'static [&'static str] {
        let character = plain_form(character);
        let (glyphs, character) = match self {
            Self::Tiny => (&*TINY, character.to_ascii_uppercase()),
            Self::Label => (&*LABEL, character),
        };
        glyphs.get(&character).unwrap_or_else(|| &glyphs[&MISSING])
    }

    pub(super) fn has(self, character: char) -> bool {
        self.glyph(character) != self.glyph(MISSING)
    }

    fn advance(self, character: char) -> u32 {
        self.glyph(character)[0].len() as u32 + 1
    }

    pub(super) fn width(self, text: &str) -> u32 {
        text.chars().map(|character| self.advance(character)).sum::<u32>().saturating_sub(1)
    }

    /// The longest start of `text` that is no wider than `width`.
    fn fitting(self, text: &str, width: u32) -> &str {
        let mut used = 0;
        let overflows = |character: char| {
            used += self.advance(character);
            used > width + 1
        };
        &text[..text.find(overflows).unwrap_or(text.len())]
    }

    /// `text`, or as much as fits and two dots.
    pub(super) fn cut(self, text: &str, width: u32) -> String {
        if self.fitting(text, width).len() == text.len() {
            return text.to_owned();
        }
        format!("{}..", self.fitting(text, width.saturating_sub(2 * self.advance('.'))).trim_end())
    }

    /// Breaks text into at most `max_lines`, between words where it can.
    pub(super) fn wrap(self, text: &str, width: u32, max_lines: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let fitting = self.fitting(rest, width);
            if fitting.len() == rest.len() || lines.len() + 1 >= max_lines {
                lines.push(self.cut(rest, width));
                break;
            }
            let ends_a_word = rest[fitting.len()..].starts_with(' ');
            let end = fitting.rfind([' ', '-']).filter(|_| !ends_a_word).map_or(fitting.len(), |gap| gap + 1);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// Draws one line, with a rim of one pixel if `outline` gives its colour.
    pub(super) fn draw(self, canvas: &mut Canvas, text: &str, corner: Pos, colour: u8, outline: Option<u8>) {
        for (margin, colour) in outline.map(|outline| (1, outline)).into_iter().chain([(0, colour)]) {
            let mut left = corner.x;
            for character in text.chars() {
                for (y, row) in (corner.y..).zip(self.glyph(character)) {
                    for (x, _) in (left..).zip(row.bytes()).filter(|&(_, ink)| ink == b'#') {
                        canvas.fill(Rect::new(x, y, 1, 1).grown(margin), colour);
                    }
                }
                left += self.advance(character) as i32;
            }
        }
    }
}

/// The ASCII character that looks most like this one, if there is one.
fn plain_form(character: char) -> char {
    const LATIN_FROM_C0: &[u8; 64] = b"AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    match character {
        '\u{c0}'..='\u{ff}' => char::from(LATIN_FROM_C0[character as usize - 0xc0]),
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ascii_character_has_a_glyph_of_its_own() {
        for (font, glyphs) in [(Font::Tiny, &*TINY), (Font::Label, &*LABEL)] {
            for character in '!'..='~' {
                assert!(font.has(character), "{character} in {font:?}");
            }
            for (character, rows) in glyphs {
                assert!(rows.len() as u32 <= font.height(), "{character}");
                assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{character}");
                assert_eq!(glyphs.values().filter(|other| *other == rows).count(), 1, "{character} in {font:?}");
            }
        }
    }

    #[test]
    fn text_breaks_between_words_and_is_cut_on_the_last_line() {
        assert_eq!(Font::Tiny.wrap("old oak door", 27, 3), ["old oak", "door"]);
        assert_eq!(Font::Tiny.wrap("portcullis lever room", 19, 2), ["portc", "ulli.."]);
    }
}
