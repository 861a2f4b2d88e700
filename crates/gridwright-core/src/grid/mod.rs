//! Positions, directions, and the two kinds of map: a bit a cell, or nodes and links.

mod bit_grid;
mod blocks;
mod disjoint_sets;
mod flood;
mod geometry;
mod link_map;
mod random;
mod regions;
mod stoppable;
#[cfg(test)]
mod tests;

pub use bit_grid::BitGrid;
pub use disjoint_sets::DisjointSets;
pub use flood::{Dijkstra, Flood};
pub use geometry::{Direction, Pos, Size};
pub use link_map::{LinkMap, flood_links, largest_region, linked_cells};
pub use random::{Random, mix64};
pub use regions::{Regions, Run, region_runs};
pub use stoppable::{shuffle_unless_stopped, sort_unless_stopped};
