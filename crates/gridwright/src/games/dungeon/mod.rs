//! The dungeon game.

pub(super) const KIND: Option<super::GameKind> = None;
