//! Scenes as terminal cells and as pixels.

pub mod cells;
pub mod pixels;
