//! LDtk 1.5.3 projects.
//!
//! LDtk's loaders run no rules, so every tile is written out. The rules that give those tiles are written too, so
//! that walls painted in LDtk join up.

mod definitions;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// The layers. A map of nodes has its links as tiles, since no rule could work them out.
const ENTITIES: &str = "Things";
const WALLS: &str = "Walls";
const NODES: &str = "Nodes";
const LINKS: &str = "Links";
/// The field of a level that is a further floor of the level before it, with that floor's name.
const FLOOR_FIELD: &str = "gridwright_floor";
