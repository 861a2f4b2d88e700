//! A level of collect.

use std::sync::Arc;

use gridwright_core::grid::{LinkMap, Pos};
use gridwright_core::terrain::Terrain;

pub(super) const MAX_ITEMS: i64 = 1_000_000;
/// The most for a weight or a value, and also for all weights or all values together, so that no sum overflows.
pub(super) const MAX_AMOUNT: i64 = 1_000_000_000_000_000_000;
pub(super) const MAX_STEPS: i64 = 1_000_000_000;

/// Something to pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The node where it lies at the start.
    pub at: Pos,
    /// What it counts towards the limit on weight.
    pub weight: u64,
    /// What it adds to the score.
    pub value: u64,
}

/// A level of collect: a map, a home, items, and the limits on what can be carried.
#[derive(Clone, Debug)]
pub struct Collect {
    /// Always links, cropped to its nodes. It has this form so that scenes can share it.
    pub(super) ground: Arc<Terrain>,
    pub(super) home: Pos,
    pub(super) items: Vec<Item>,
    pub(super) max_weight: u64,
    pub(super) max_items: usize,
    pub(super) max_steps: Option<u32>,
}

impl Collect {
    /// The nodes and edges.
    pub fn map(&self) -> &LinkMap {
        match &*self.ground {
            Terrain::Links(map) => map,
            Terrain::Tiles(_) => unreachable!("the ground of a level of collect is links"),
        }
    }

    /// Where the player starts and must end.
    pub fn home(&self) -> Pos {
        self.home
    }

    /// The items. The move `pick:1` takes the first.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The most weight that can be carried.
    pub fn max_weight(&self) -> u64 {
        self.max_weight
    }

    /// The most items that can be carried.
    pub fn max_items(&self) -> usize {
        self.max_items
    }

    /// The most steps along edges, if they are limited.
    pub fn max_steps(&self) -> Option<u32> {
        self.max_steps
    }
}

/// A position as a drawing counts it: from the corner of the rectangle round the nodes.
pub(super) fn counted_from(corner: Pos, at: Pos) -> Pos {
    Pos::new(at.x.saturating_sub(corner.x), at.y.saturating_sub(corner.y))
}
