//! A sprite's strokes as pixels.

use super::font::Font;
use super::palette::{CLEAR, OUTLINE, Palette, SHADOW, WHITE, mix};
use super::{Canvas, Image, Rect, TILE};
use crate::game::{Anchor, Look, Rgb, Sprite, Stroke};
use crate::grid::Pos;

const SIDE: i32 = TILE as i32;
const LETTERS_A_LINE: usize = 4;

/// One sprite on a clear ground, 16 pixels square.
pub fn sprite_image(sprite: &Sprite) -> Image {
    let mut palette = Palette::new(Look::Board);
    draw_sprite(sprite, &mut palette).to_image(&palette)
}

pub(super) fn draw_sprite(sprite: &Sprite, palette: &mut Palette) -> Canvas {
    let mut canvas = Canvas::new(Rect::new(0, 0, TILE, TILE), CLEAR);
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
        }
    }
    canvas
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
    let letters: Vec<char> = text.chars().take(2 * LETTERS_A_LINE).collect();
    if anchor == Anchor::Centre {
        let lines = letters.len().div_ceil(LETTERS_A_LINE).max(1);
        let top = if lines == 1 { 5 } else { 2 };
        for (y, line) in (top..).step_by(6).zip(letters.chunks(letters.len().div_ceil(lines).max(1))) {
            let line = String::from_iter(line);
            Font::Tiny.draw(canvas, &line, Pos::new((SIDE - Font::Tiny.width(&line) as i32) / 2, y), colour, None);
        }
        return;
    }
    let line = String::from_iter(letters.iter().take(LETTERS_A_LINE));
    let (right, bottom) = ((SIDE - 1 - Font::Tiny.width(&line) as i32).max(0), SIDE - 6);
    let x = if matches!(anchor, Anchor::TopLeft | Anchor::BottomLeft) { 1 } else { right };
    let y = if matches!(anchor, Anchor::TopLeft | Anchor::TopRight) { 1 } else { bottom };
    Font::Tiny.draw(canvas, &line, Pos::new(x, y), colour, Some(palette.index(OUTLINE)));
}
