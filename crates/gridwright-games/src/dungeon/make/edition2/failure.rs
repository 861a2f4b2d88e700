//! Why a try failed, and the error when no try succeeds.

use gridwright_core::error::Error;

use super::options::Request;

/// Greater values came closer to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Failure {
    /// None of the user's rooms found a place.
    Stamps,
    Rooms,
    Hoards,
    Overlook,
    Passages,
    WaysBack,
    Track,
    Things,
    Markers,
    /// The solver found a trap, no way to win, or a thing out of reach.
    Unsound,
    /// The best solution was this short.
    Moves(usize),
}

impl Failure {
    pub(super) fn into_error(self, request: &Request, is_own_terrain: bool, tries: u32) -> Error {
        let larger = if is_own_terrain { "use a larger terrain" } else { "raise option `size`" };
        let cause = match self {
            Self::Stamps => format!("there is no place for the rooms of option `rooms-from`; {larger}"),
            Self::Rooms | Self::Things => {
                format!("there are too few rooms for the mission; lower option `difficulty`, ask for less, or {larger}")
            }
            Self::Hoards => {
                format!("there are too few dead ends; lower option `vaults` or option `secrets`, or {larger}")
            }
            Self::Overlook => {
                format!("the exit cannot be shown to the start's zone; leave out option `overlook`, or {larger}")
            }
            Self::Passages if request.corridor_width > 1 => {
                format!("the corridors do not fit between the rooms; lower option `corridor-width`, or {larger}")
            }
            Self::Passages => format!("the doors do not fit between the rooms; lower option `difficulty`, or {larger}"),
            Self::WaysBack => {
                format!("too few walls have a long way round; lower option `shortcuts` or option `ledges`, or {larger}")
            }
            Self::Track => format!("there is no rock for a block's track; lower option `blocks`, or {larger}"),
            Self::Markers => {
                format!("the rooms are too full for the markers of option `place`; ask for fewer, or {larger}")
            }
            Self::Unsound => {
                "with your own objects in it, each had a soft-lock, no way to win or a thing out of reach".to_owned()
            }
            Self::Moves(longest) => format!(
                "the longest needed {longest} moves, and option `min-moves` is {}; \
                 lower that, raise option `difficulty`, or {larger}",
                request.min_moves
            ),
        };
        Error::no_level(format!("found no dungeon of difficulty {} in {tries} tries: {cause}", request.difficulty))
    }
}
