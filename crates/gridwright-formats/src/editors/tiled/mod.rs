//! Tiled's maps, in XML (`.tmx`) and in JSON (`.tmj`), and its tile sets.

mod data;
mod describe;
mod layers;
mod object;
mod read;
mod tileset;
mod tsx;
mod world;
mod write;

pub(super) use super::drawn::{Joins, TileSet, WangId, WangSet};
pub(super) use object::read_class_defaults;
pub(super) use read::read;
pub(super) use tsx::tileset_text;
pub(super) use world::read_world;
pub(super) use write::{write_open, write_tmj, write_tmx};

/// The classes of the built-in ground tiles.
const WALL: &str = "wall";
const FLOOR: &str = "floor";
pub(super) const NODE: &str = "node";
/// The property of a node's tile that holds its links, a bit for each direction.
pub(super) const LINKS: &str = "links";
/// The properties of a layer whose walls are one colour of a Wang set.
pub(super) const WANG_SET: &str = "wang-set";
pub(super) const WALL_COLOUR: &str = "wall-colour";
/// The property of a group that holds one floor of a dungeon. With it, `width` and `height` may give that floor's size.
const IS_FLOOR: &str = "gridwright-floor";
/// The format version that is written.
const VERSION: &str = "1.8";
/// Some loaders insist on knowing which Tiled wrote a file.
const TILED_VERSION: &str = "1.8.0";
