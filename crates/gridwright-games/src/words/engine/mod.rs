//! The fast engine: the rules on bitboards, and a level as a graph of states with compact keys.
//!
//! The solver and the maker both search this graph. Nothing here estimates or prunes, so the rules decide all that they
//! can observe; `make` lists what recipes rely on. The code is compiled for a few board sizes, as `N` limbs of 64 cells.
//!
//! # Adding a word
//!
//! Every effect is written over masks of nouns, in which the word tiles are the noun TEXT. So a property that acts at
//! one point of the turn is a function in `effects` and a line in `turn`, and one that changes a step is a clause of
//! `Engine::enter`. Nothing else needs to know it, unless it reads a facing or counts twins (`Analysis::board`), or
//! moves or destroys things (`Analysis::allow_turn`). Walks list the words that they are proved for, and the bounds
//! stand aside for what `Analysis::erratic` and `Analysis::is_unbounded` name. The property tests deal every property, so they hold a new one to the plain engine.

mod advance;
pub(super) mod bans;
pub(super) mod bits;
pub(super) mod board;
mod effects;
mod glide;
pub(super) mod key;
pub(super) mod lexicon;
pub(super) mod reader;
pub(super) mod rule_masks;
pub(super) mod state_space;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod turn;
mod walker;

use gridwright_core::grid::Size;

/// The limbs that a board needs.
pub(super) fn limbs(size: Size) -> usize {
    let limbs = size.area().div_ceil(64) as usize;
    if size.width < 64 { limbs } else { limbs.max(bits::NARROW_LIMBS + 1) }
}

/// The instance of a function, generic over `N`, that suits a board's size.
macro_rules! for_size {
    ($size:expr, $function:ident) => {
        match $crate::words::engine::limbs($size) {
            1 => $function::<1>,
            2 => $function::<2>,
            3..=6 => $function::<6>,
            7..=10 => $function::<10>,
            11..=16 => $function::<16>,
            _ => $function::<{ $crate::words::level::MAX_SIZE.area() as usize / 64 }>,
        }
    };
}
pub(super) use for_size;
