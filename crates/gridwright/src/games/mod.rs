//! The games, each as a typed level that implements [`Rules`](crate::Rules).

pub mod adventure;
pub mod collect;
pub mod dungeon;
mod erased;
mod kind;
pub mod robots;
pub mod words;

pub(crate) use erased::{AnyGame, AnyState};
#[doc(hidden)]
pub use kind::GameKind;

use crate::error::{Error, Result, either};

/// The registry.
static GAMES: &[GameKind] = &[
    GameKind::of::<dungeon::Dungeon>(),
    GameKind::of::<words::Words>(),
    GameKind::of::<robots::Robots>(),
    GameKind::of::<collect::Collect>(),
    GameKind::of::<adventure::Adventure>(),
];

/// Every game.
#[doc(hidden)]
pub fn game_kinds() -> impl Iterator<Item = &'static GameKind> {
    GAMES.iter()
}

/// The game with this name, in any letter case.
#[doc(hidden)]
pub fn game_kind(name: &str) -> Result<&'static GameKind> {
    game_kinds().find(|kind| kind.about.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        Error::input(format!("unknown game `{name}`; expected {}", either(game_kinds().map(|kind| kind.about.name))))
    })
}
