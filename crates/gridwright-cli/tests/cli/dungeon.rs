//! dungeon.
