//! Positions, directions, and the two kinds of map: a bit a cell, or nodes and links.

mod bit_grid;
mod blocks;
mod disjoint_sets;
mod distances;
mod geometry;
mod link_map;
mod random;
mod regions;
#[cfg(test)]
mod tests;

pub use bit_grid::BitGrid;
pub use disjoint_sets::DisjointSets;
pub use distances::Distances;
pub use geometry::{Direction, Pos, Size};
pub use link_map::LinkMap;
pub use random::Random;
pub use regions::Regions;
pub(crate) use regions::Run;
