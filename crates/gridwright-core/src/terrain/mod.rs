//! Terrain: caves, grown maps and halls.
//!
//! [`Cave`] and [`Halls`] make walls and floor, and [`Grow`] makes nodes and edges. The same settings and seed give the
//! same terrain on every machine, thread count and release.

mod cave;
mod drawing;
mod grow;
mod halls;
mod kinds;
#[cfg(test)]
mod tests;
mod tunnels;

pub use cave::{Bands, Cave, Connect};
pub use drawing::{drawing_lines, read_drawing, write_drawing};
pub use grow::Grow;
pub use halls::{Halls, carve_room};
pub use kinds::{TerrainKind, terrain_kinds};
pub use tunnels::join as join_regions;

use crate::error::{Error, Result};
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
    pub fn into_tiles(self) -> Result<BitGrid> {
        let map = match self {
            Self::Tiles(walls) => return Ok(walls),
            Self::Links(map) => map,
        };
        let mut walls = BitGrid::filled(Size::new(map.size().width * 2 + 1, map.size().height * 2 + 1));
        for at in map.nodes() {
            let cell = Pos::new(at.x * 2 + 1, at.y * 2 + 1);
            walls.set(cell, false);
            for (way, _) in map.neighbours(at) {
                if way.is_diagonal() {
                    return Err(Error::input("a map with diagonal edges cannot become tiles"));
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

/// Refuses a size that is empty, longer on a side than `max`, or of more than `max_area` cells.
fn check_size(size: Size, max: Size, max_area: u64, what: &str) -> Result<()> {
    if size.fits(max) && size.area() <= max_area {
        return Ok(());
    }
    Err(Error::input(format!(
        "option `size` must be from 1x1 to {max}, and at most {max_area} cells in all, for {what}; not {size}"
    )))
}

fn check_percent(flag: &str, percent: f64) -> Result<()> {
    if (0.0..=100.0).contains(&percent) {
        return Ok(());
    }
    Err(Error::input(format!("option `{flag}` must be a percentage from 0 to 100, not `{percent}`")))
}
