//! Tests of the words game. Boards are written as in level files.

pub(super) mod random;
mod solver;
