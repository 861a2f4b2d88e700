//! A sprite's strokes as pixels.

use std::sync::Arc;

use gridwright_core::game::{Anchor, Look, Rgb, Sprite, Stroke};
use gridwright_core::grid::Pos;
use hashbrown::HashMap;

use super::font::Font;
use super::palette::{CLEAR, OUTLINE, Palette, SHADOW, WHITE};
use super::{Canvas, Image, Rect, TILE};
use crate::render::{brightness, mix};

const SIDE: i32 = TILE as i32;
const LETTERS_PER_LINE: usize = 4;

/// The colours and sprites that a drawing has used so far.
#[derive(Clone, Debug)]
pub(super) struct SpriteCache {
    pub(super) palette: Palette,
    stamps: HashMap<Arc<Sprite>, Arc<Canvas>>,
}

impl SpriteCache {
    pub(super) fn new(look: Look) -> Self {
        Self { palette: Palette::new(look), stamps: HashMap::new() }
    }

    pub(super) fn stamp(&mut self, sprite: &Arc<Sprite>) -> Arc<Canvas> {
        let drawn = || Arc::new(draw_sprite(sprite, &mut self.palette));
        self.stamps.entry(sprite.clone()).or_insert_with(drawn).clone()
    }
}

/// One sprite on a clear ground, 16 pixels square.
pub fn sprite_image(sprite: &Sprite) -> Image {
    let mut palette = Palette::new(Look::Board);
    draw_sprite(sprite, &mut palette).to_image(&palette)
}

pub(super) fn draw_sprite(sprite: &Sprite, palette: &mut Palette) -> Canvas {
    let mut canvas = Canvas::new(Rect::new(0, 0, TILE, TILE), CLEAR);
    if sprite.strokes.is_empty() {
        draw_token(&mut canvas, sprite, palette);
    }
    for stroke in &sprite.strokes {
        match stroke {
            Stroke::Art { rows, quarter_turns, mirrored } => {
                let mut layer = Canvas::new(canvas.window, CLEAR);
                for (y, row) in (0..SIDE).zip(rows.split_whitespace()) {
                    for (x, sign) in (0..SIDE).zip(row.bytes()) {
                        let start = (if *mirrored { SIDE - 1 - x } else { x }, y);
                        let (x, y) = (0..quarter_turns % 4).fold(start, |(x, y), _| (SIDE - 1 - y, x));
                        layer.pixels[(y * SIDE + x) as usize] = match sign {
                            b'.' => CLEAR,
                            b',' => SHADOW,
                            _ => palette.index(colour_of(sign, sprite.colour)),
                        };
                    }
                }
                canvas.stamp(&layer, Pos::new(0, 0));
            }
            Stroke::Text { text, colour, anchor } => draw_text(&mut canvas, text, *colour, *anchor, palette),
            _ => {}
        }
    }
    canvas
}

/// Stands in for missing art: a disc of the sprite's colour, or a square if it is solid, with its glyph on it.
/// The name's initial replaces a glyph that the font lacks.
fn draw_token(canvas: &mut Canvas, sprite: &Sprite, palette: &mut Palette) {
    let glyph = sprite.glyph.trim();
    let (rect, radius) = match sprite.solid {
        true => (canvas.window, 2),
        false if glyph.is_empty() => return,
        false => (canvas.window.grown(-1), 7),
    };
    let [outline, dark, plain] = [b'0', b'1', b'2'].map(|sign| palette.index(colour_of(sign, sprite.colour)));
    canvas.panel(rect, radius, dark, outline);
    canvas.fill_rounded(Rect { height: rect.height - 3, ..rect.grown(-1) }, radius - 1, plain);
    let initial = || sprite.name.chars().take(1).flat_map(char::to_uppercase).collect();
    let text: String = if glyph.chars().all(|symbol| Font::Label.has(symbol)) { glyph.into() } else { initial() };
    let font = if Font::Label.width(&text) <= rect.width - 6 { Font::Label } else { Font::Tiny };
    let corner = Pos::new((SIDE - font.width(&text) as i32) / 2, if font == Font::Label { 4 } else { 5 });
    let colour = if brightness(sprite.colour) > 110 { outline } else { palette.index(WHITE) };
    font.draw(canvas, &text, corner, colour, None);
}

fn colour_of(sign: u8, tint: Rgb) -> Rgb {
    let darker = |colour| mix(colour, Rgb(30, 20, 50), 100);
    match sign {
        b'0' => OUTLINE,
        b'1' => darker(tint),
        b'2' => tint,
        b'3' => mix(tint, Rgb(255, 252, 235), 90),
        b'4' => mix(tint, Rgb(255, 252, 235), 190),
        b'A'..=b'Z' => darker(colour_of(sign.to_ascii_lowercase(), tint)),
        b'w' => WHITE,
        b's' => Rgb(188, 194, 208),
        b't' => Rgb(134, 130, 142),
        b'k' => Rgb(54, 50, 66),
        b'r' => Rgb(226, 68, 72),
        b'o' => Rgb(242, 142, 52),
        b'y' => Rgb(250, 214, 78),
        b'g' => Rgb(98, 192, 88),
        b'c' => Rgb(92, 214, 226),
        b'b' => Rgb(72, 126, 232),
        b'p' => Rgb(164, 102, 222),
        b'i' => Rgb(246, 140, 188),
        b'n' => Rgb(156, 104, 62),
        b'f' => Rgb(244, 198, 158),
        // Loud, so that a slip in the art is seen.
        _ => Rgb(255, 0, 255),
    }
}

fn draw_text(canvas: &mut Canvas, text: &str, colour: Rgb, anchor: Anchor, palette: &mut Palette) {
    let colour = palette.index(colour);
    let letters: Vec<char> = text.chars().take(2 * LETTERS_PER_LINE).collect();
    if anchor == Anchor::Centre {
        let lines = letters.len().div_ceil(LETTERS_PER_LINE).max(1);
        let top = if lines == 1 { 5 } else { 2 };
        for (y, line) in (top..).step_by(6).zip(letters.chunks(letters.len().div_ceil(lines).max(1))) {
            let line = String::from_iter(line);
            Font::Tiny.draw(canvas, &line, Pos::new((SIDE - Font::Tiny.width(&line) as i32) / 2, y), colour, None);
        }
        return;
    }
    let line = String::from_iter(letters.iter().take(LETTERS_PER_LINE));
    let (right, bottom) = ((SIDE - 1 - Font::Tiny.width(&line) as i32).max(0), SIDE - 6);
    let x = if matches!(anchor, Anchor::TopLeft | Anchor::BottomLeft) { 1 } else { right };
    let y = if matches!(anchor, Anchor::TopLeft | Anchor::TopRight) { 1 } else { bottom };
    Font::Tiny.draw(canvas, &line, Pos::new(x, y), colour, Some(palette.index(OUTLINE)));
}
