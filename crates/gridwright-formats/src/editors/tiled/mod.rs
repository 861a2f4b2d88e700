//! Tiled's maps, in XML (`.tmx`) and in JSON (`.tmj`), and its tile sets.

mod data;
mod ground;
mod map;
mod object;
mod read;
mod tileset;
mod tsx;
mod write;

pub(super) use read::{read_level, read_terrain};
pub(super) use tileset::{Joins, TileSet, WangId, WangSet};
pub(super) use tsx::tileset_text;
pub(super) use write::{write_open, write_tmj, write_tmx};

/// The classes of the built-in ground tiles.
const WALL: &str = "wall";
const FLOOR: &str = "floor";
const NODE: &str = "node";
/// The property of a node's tile that holds its links, a bit for each direction.
const LINKS: &str = "links";
/// The properties of a layer whose walls are one colour of a Wang set.
const WANG_SET: &str = "wang-set";
const WALL_COLOUR: &str = "wall-colour";
/// The format version that is written.
const VERSION: &str = "1.8";
