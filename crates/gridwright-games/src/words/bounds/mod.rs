//! What can be proved of a board without searching it: where things can ever be, and how soon.
//!
//! The solver's heuristic and that of the maker's edition 1 are both built on these. So on boards of basic words their
//! results are frozen, as `make` explains; a sharper bound goes in `solve`.

pub(crate) mod analysis;
pub(crate) mod meeting;
mod push_ranges;
pub(crate) mod spelling;
