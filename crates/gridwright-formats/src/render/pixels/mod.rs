//! Scenes as pixels, knowing no game.
//!
//! All is drawn in indexed colour, a byte a pixel, which is what PNG and GIF want and a quarter of the work of RGBA.
//! A scene is first laid out as marks at pixel positions. Any window of it can then be drawn alone, so a picture of
//! any size is made in bands, and a viewer pays only for what it shows.

mod canvas;
mod drawing;
mod font;
mod geometry;
mod ground;
mod impasse;
mod layout;
mod mark;
mod palette;
mod route;
pub(crate) mod sheet;
mod skinned;
mod sprite;
#[cfg(test)]
mod tests;
pub mod tiles;

pub(crate) use canvas::Canvas;
pub use canvas::Image;
pub use drawing::{Drawing, ground_image};
pub use geometry::{Rect, TILE, cell_rect, cell_size, picture_rect};
pub use palette::background;
pub(crate) use palette::{CLEAR, Palette, plain_ground};
pub use skinned::SkinnedDrawing;
pub use sprite::sprite_image;
