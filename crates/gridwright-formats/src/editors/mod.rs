//! Tiled, LDtk, plain JSON and CSV, out and in.
//!
//! Every format maps to a draft: its ground is a tile layer, its things are objects, and its settings are properties
//! of the map. What a game has is learnt from its palette and its sprites, so no game is named here.
//!
//! Layers are written and read a row at a time, and never held whole. The `tiled` crate was rejected for that reason,
//! and because it cannot write, reads no JSON and gives no positions for errors.

mod classes;
mod conventions;
mod csv;
mod drawn;
mod export;
mod import;
mod ldtk;
mod links;
mod palette;
mod part;
mod plain;
mod project;
mod properties;
mod read;
mod rooms;
mod sheet;
mod skin;
mod tiled;
mod tiling;
mod wang;
mod write;

pub(crate) use self::project::Project;
pub use self::project::{PROJECT_FILE, ProjectUsage, Survey};
pub use self::properties::table_to_json;
pub use self::read::is_world;
pub(crate) use self::read::{is_other_json, is_tile_table, read, read_tile_table};
pub use self::rooms::{doorway_json, room_json};
pub use self::sheet::Sheet;
pub use self::skin::Skin;
pub(crate) use self::wang::OwnTileset;
pub(crate) use self::write::{Style, write_level, write_project, write_terrain};
