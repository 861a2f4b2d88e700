//! All the floors as one grid, each below the last with a row of wall between, so that rules and searches need no
//! floor numbers. A *cell* here is a position in that grid.

use std::sync::Arc;

use gridwright_core::game::Area;
use gridwright_core::grid::{BitGrid, Pos, Size};
use gridwright_core::terrain::Terrain;

/// The name of the first floor.
pub(crate) const FIRST_FLOOR: &str = "map";

#[derive(Debug)]
pub(crate) struct Floor {
    pub(crate) name: String,
    /// Always tiles. Scenes share it.
    pub(crate) ground: Arc<Terrain>,
    top: i32,
}

#[derive(Debug)]
pub(crate) struct Floors {
    pub(crate) list: Vec<Floor>,
    pub(crate) walls: BitGrid,
    areas: Vec<Area>,
}

impl Floors {
    /// The size of the one grid for floors of these sizes.
    pub(crate) fn stacked_size(sizes: impl Iterator<Item = Size>) -> Size {
        let stack = |all: Size, one: Size| Size::new(all.width.max(one.width), all.height + 1 + one.height);
        sizes.reduce(stack).unwrap_or(Size::new(0, 0))
    }

    pub(crate) fn new(grounds: Vec<(String, Arc<Terrain>)>, areas: Vec<Area>) -> Self {
        let mut walls = BitGrid::filled(Self::stacked_size(grounds.iter().map(|(_, ground)| ground.size())));
        let (mut list, mut top) = (Vec::new(), 0);
        for (name, ground) in grounds {
            let Size { width, height } = ground.size();
            if let Terrain::Tiles(own) = &*ground {
                // All that lies right of a narrow floor is wall.
                let beyond = |word: u32| u64::MAX.checked_shl(width.saturating_sub(word * 64)).unwrap_or(0);
                for y in 0..height {
                    let words = own.row(y).iter().chain(std::iter::repeat(&0));
                    walls.set_row(top + y, (0..).zip(words).map(|(index, word)| word | beyond(index)));
                }
            }
            list.push(Floor { name, ground, top: top as i32 });
            top += height + 1;
        }
        Self { list, walls, areas }
    }

    pub(crate) fn cell(&self, floor: usize, at: Pos) -> Pos {
        Pos::new(at.x, at.y + self.list[floor].top)
    }

    /// The floor of a cell, and its position there.
    #[inline]
    pub(crate) fn locate(&self, cell: Pos) -> (usize, Pos) {
        let floor = self.list.partition_point(|floor| floor.top <= cell.y).saturating_sub(1);
        (floor, Pos::new(cell.x, cell.y - self.list[floor].top))
    }

    /// A cell in the developer's terms: the name of its area or floor, and its position there.
    pub(crate) fn address(&self, cell: Pos) -> (&str, Pos) {
        let (floor, at) = self.locate(cell);
        let within = |area: &Area| Pos::new(at.x - area.corner.x, at.y - area.corner.y);
        let area = self.areas.iter().find(|area| area.floor == floor && area.size.contains(within(area)));
        area.map_or((&self.list[floor].name, at), |area| (&area.name, within(area)))
    }

    /// "[7, 9]" on the first floor, and otherwise "cellar [7, 9]".
    pub(crate) fn place(&self, cell: Pos) -> String {
        match self.address(cell) {
            (FIRST_FLOOR, at) => at.to_string(),
            (name, at) => format!("{name} {at}"),
        }
    }
}
