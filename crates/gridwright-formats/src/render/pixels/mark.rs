//! The things that are drawn over the ground, each at its place in pixels.

use std::sync::Arc;

use gridwright_core::grid::Pos;

use super::canvas::line_bounds;
use super::font::Font;
use super::{Canvas, Rect};

/// Colours are palette indices.
#[derive(Clone, Debug)]
pub(super) enum Mark {
    Stamp { stamp: Arc<Canvas>, corner: Pos },
    Line { from: Pos, to: Pos, pen: u32, colour: u8 },
    Panel { rect: Rect, radius: u32, fill: u8, rim: u8 },
    Text { text: Box<str>, font: Font, corner: Pos, colour: u8, outline: Option<u8> },
}

impl Mark {
    /// It touches no pixel outside this.
    pub(super) fn bounds(&self) -> Rect {
        match *self {
            Self::Stamp { ref stamp, corner } => Rect { x: corner.x, y: corner.y, ..stamp.window },
            Self::Line { from, to, pen, .. } => line_bounds(from, to, pen),
            Self::Panel { rect, .. } => rect,
            Self::Text { ref text, font, corner, .. } => {
                Rect::new(corner.x, corner.y, font.width(text), font.height()).grown(1)
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        match *self {
            Self::Stamp { ref stamp, corner } => canvas.stamp(stamp, corner),
            Self::Line { from, to, pen, colour } => canvas.line(from, to, pen, colour),
            Self::Panel { rect, radius, fill, rim } => canvas.panel(rect, radius, fill, rim),
            Self::Text { ref text, font, corner, colour, outline } => font.draw(canvas, text, corner, colour, outline),
        }
    }
}
