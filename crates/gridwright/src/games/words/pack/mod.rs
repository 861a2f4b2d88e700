//! The built-in puzzles.

pub(super) const PACK: &[&str] = &[];
