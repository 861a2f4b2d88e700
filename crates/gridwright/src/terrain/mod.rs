//! Terrain: caves, grown maps and halls.

mod kinds;

#[doc(hidden)]
pub use kinds::{TerrainKind, terrain_kinds};

use crate::grid::{BitGrid, Direction, LinkMap, Pos, Size};

/// The ground that a level stands on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Wall and floor; a set bit is a wall.
    Tiles(BitGrid),
    /// Nodes and edges.
    Links(LinkMap),
}

impl Terrain {
    /// The width and height, in the terrain's own positions.
    pub fn size(&self) -> Size {
        match self {
            Self::Tiles(walls) => walls.size(),
            Self::Links(map) => map.size(),
        }
    }

    /// The terrain as walls. Links become tiles with node `[x, y]` at `[2x + 1, 2y + 1]`, inside a border.
    pub fn into_tiles(self) -> crate::Result<BitGrid> {
        let map = match self {
            Self::Tiles(walls) => return Ok(walls),
            Self::Links(map) => map,
        };
        let mut walls = BitGrid::from_fn(Size::new(map.size().width * 2 + 1, map.size().height * 2 + 1), |_| true);
        for at in map.nodes() {
            let cell = Pos::new(at.x * 2 + 1, at.y * 2 + 1);
            walls.set(cell, false);
            for (way, _) in map.neighbours(at) {
                if way.is_diagonal() {
                    return Err(crate::Error::input("a map with diagonal edges cannot become tiles"));
                }
                walls.set(cell.step(way), false);
            }
        }
        Ok(walls)
    }

    /// The terrain as links. Each floor cell becomes a node, linked to the floor on its four sides.
    pub fn into_links(self) -> LinkMap {
        let walls = match self {
            Self::Links(map) => return map,
            Self::Tiles(walls) => walls,
        };
        let mut map = LinkMap::new(walls.size());
        for at in walls.size().cells().filter(|&at| !walls.is_wall(at)) {
            map.add_node(at);
            map.set_link(at, Direction::North, true);
            map.set_link(at, Direction::West, true);
        }
        map
    }
}
