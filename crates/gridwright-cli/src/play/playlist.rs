//! Which level comes next: those of a list, and after them fresh ones without end.

use std::collections::VecDeque;
use std::path::PathBuf;

use gridwright::games::registry;
use gridwright::{Control, GameKind, Result, Session};
use gridwright_core::level::read_toml;
use gridwright_core::{Level, Recipe};

use super::pack::Pack;
use crate::flags::recipe::fresh_seed;

/// The levels still to come.
#[derive(Clone)]
pub(crate) struct Playlist {
    listed: VecDeque<Level>,
    recipe: Recipe,
    seed: i64,
    /// The pack of the user's that the list is from.
    pub(super) pack: Option<PathBuf>,
}

impl Playlist {
    /// The levels of a list. Those made after it are like its last, if that has a recipe.
    pub(crate) fn listed(game: &str, levels: Vec<Level>) -> Self {
        let recipe = levels.last().and_then(Level::recipe).and_then(|text| text.parse::<Recipe>().ok());
        let recipe = recipe.filter(|recipe| recipe.plan(&registry()).is_ok()).unwrap_or_else(|| Recipe::new(game));
        Self { listed: levels.into(), recipe, seed: fresh_seed(), pack: None }
    }

    /// Fresh levels, with seeds counted from `seed`.
    pub(crate) fn fresh(recipe: Recipe, seed: Option<i64>) -> Self {
        Self { listed: VecDeque::new(), recipe, seed: seed.unwrap_or_else(fresh_seed), pack: None }
    }

    /// The levels of one of the user's packs, from this one.
    pub(crate) fn of_pack(pack: &Pack, first: usize) -> Self {
        let levels = pack.levels[first..].to_vec();
        Self { pack: Some(pack.path.clone()), ..Self::listed(pack.levels[0].game(), levels) }
    }

    /// This level, and then the rest of its pack, if it is a built-in level or in one of these.
    pub(crate) fn starting_at(level: &Level, packs: &[Pack]) -> Self {
        if let Some(place) = place_in_pack(level) {
            return Self::listed(level.game(), pack(level.kind()).split_off(place));
        }
        let own = packs.iter().find_map(|pack| Some(Self::of_pack(pack, place_in(&pack.levels, level)?)));
        own.unwrap_or_else(|| Self::listed(level.game(), vec![level.clone()]))
    }

    /// Whether the next level can be had at once, and need not be made.
    pub(super) fn has_next_ready(&self) -> bool {
        !self.listed.is_empty()
    }

    pub(crate) fn advance(&mut self, control: &Control) -> Result<Session> {
        if let Some(level) = self.listed.pop_front() {
            return Ok(start(place_in_pack(&level).is_some(), level));
        }
        let seed = self.seed;
        self.seed = seed.wrapping_add(1);
        let made = self.recipe.clone().seed(seed).plan(&registry())?.make(control)?;
        let level = if made.level.name().is_some() { made.level } else { made.level.with_name(format!("Seed {seed}")) };
        Ok(start(made.optimal, level))
    }
}

/// `is_optimal` says whether the level's stored solution is known to be the best.
fn start(is_optimal: bool, level: Level) -> Session {
    let solution = level.solution().filter(|_| is_optimal).map(<[String]>::to_vec);
    let mut session = Session::new(level);
    if let Some(moves) = solution {
        session.offer_par(&moves, true);
    }
    session
}

/// A game's built-in levels, easiest first.
pub(crate) fn pack(kind: &GameKind) -> Vec<Level> {
    let read = |text: &&str| read_toml(text, &registry()).expect("the built-in levels are tested");
    kind.about.pack.iter().map(read).collect()
}

pub(super) fn place_in_pack(level: &Level) -> Option<usize> {
    place_in(&pack(level.kind()), level)
}

pub(super) fn place_in(levels: &[Level], level: &Level) -> Option<usize> {
    levels.iter().position(|own| own.header() == level.header() && own.draft() == level.draft())
}

pub(super) fn title(level: &Level) -> &str {
    level.name().unwrap_or("Untitled")
}
