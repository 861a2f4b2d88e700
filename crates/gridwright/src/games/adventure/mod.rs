//! The adventure game.

pub(super) const KIND: Option<super::GameKind> = None;
