//! What a maker is given, and what it gives back.

use super::{Draft, Game};
use crate::grid::{BitGrid, Pos, Random, Size};
use crate::options::{OptionSpec, Settings};
use crate::terrain::{Terrain, TerrainKind};
use crate::{Control, Result};

pub(super) const BOARD_SIZE: Size = Size::new(10, 8);

/// A terrain that a game can be made on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TerrainUse {
    /// A generator's name, or `field` for open floor.
    pub name: &'static str,
    /// The size when none is given.
    pub default_size: Size,
    /// Flags of the terrain that this game always turns on.
    pub flags: &'static [&'static str],
    /// The sizes at the two ends of the dial.
    dial_sizes: [Size; 2],
}

impl TerrainUse {
    /// A terrain at this default size, with no flags turned on.
    pub const fn new(name: &'static str, default_size: Size) -> Self {
        Self { name, default_size, flags: &[], dial_sizes: [default_size; 2] }
    }

    /// The same, with these flags turned on.
    #[must_use]
    pub const fn with_flags(self, flags: &'static [&'static str]) -> Self {
        Self { flags, ..self }
    }

    /// The same, with other default sizes for the editions after the first: from difficulty 1 to difficulty 10.
    #[must_use]
    pub const fn with_dial_sizes(self, easiest: Size, hardest: Size) -> Self {
        Self { dial_sizes: [easiest, hardest], ..self }
    }

    /// The size when none is given, in the editions after the first.
    pub fn size_at(&self, difficulty: usize) -> Size {
        let ([easiest, hardest], notch) = (self.dial_sizes, difficulty.clamp(1, 10) as u32 - 1);
        let between = |low: u32, high: u32| (low * (9 - notch) + high * notch + 4) / 9;
        Size::new(between(easiest.width, hardest.width), between(easiest.height, hardest.height))
    }
}

/// A game's maker. It bounds its work by counts, never by the clock, so that a recipe always gives the same level.
pub trait Make: Game {
    /// A better maker is a new edition, and the old ones stay. [`Site::edition`] says which one is wanted.
    const NEWEST_EDITION: u32 = 1;
    /// The options of all editions.
    const OPTIONS: &'static [OptionSpec];
    /// The default first. Empty for a game that lays out its own board; any other game also takes a file.
    const TERRAINS: &'static [TerrainUse];
    /// The size when the game has no terrains.
    const BOARD_SIZE: Size = BOARD_SIZE;
    /// The same, in the editions after the first.
    const DIAL_BOARD_SIZE: Size = Self::BOARD_SIZE;
    /// The largest terrain, in its own positions.
    const MAX_SIZE: Size;

    /// Options that are impossible by counting give `Error::input`; tries that run out give `Error::no_level`.
    fn make(site: &Site) -> Result<Furnished<Self, Self::Move>>;
}

/// A level that its maker has proved sound, with a solution of at least the moves asked for.
#[non_exhaustive]
pub struct Furnished<G, M> {
    /// The level.
    pub level: G,
    /// Moves that win it.
    pub solution: Vec<M>,
    /// Whether the solution is proved best.
    pub optimal: bool,
    /// On the user's own terrain, the cells of it that were changed, in reading order. Otherwise empty.
    pub changed_cells: Vec<Pos>,
    /// Its title, if it has one.
    pub name: Option<String>,
}

impl<G, M> Furnished<G, M> {
    /// A level for which no cell of the user's terrain was changed.
    pub fn new(level: G, solution: Vec<M>, optimal: bool) -> Self {
        Self { level, solution, optimal, changed_cells: Vec::new(), name: None }
    }

    /// The same, with the cells that were.
    #[must_use]
    pub fn with_changed_cells(self, changed_cells: Vec<Pos>) -> Self {
        Self { changed_cells, ..self }
    }

    /// The same, with a title.
    #[must_use]
    pub fn with_name(self, name: impl Into<Option<String>>) -> Self {
        Self { name: name.into(), ..self }
    }
}

/// Everything that a recipe tells a maker.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Site<'a> {
    /// The edition of the maker, from 1.
    pub edition: u32,
    /// Where the terrain comes from.
    pub source: SiteSource<'a>,
    /// The user's own terrain with the objects that stand on it, if they were read.
    pub own_map: Option<&'a Draft>,
    /// The user's own rooms, each with a name for messages.
    pub rooms: &'a [(String, Draft)],
    /// The size, in the terrain's own positions.
    pub size: Size,
    /// The level's seed.
    pub seed: i64,
    /// The fewest moves that the best solution may have, if that was asked for.
    pub min_moves: Option<usize>,
    /// The terrain's and the game's options.
    pub settings: &'a Settings,
    /// Says when to stop.
    pub control: &'a Control,
}

/// Where a maker's terrain comes from.
#[derive(Clone, Copy)]
pub enum SiteSource<'a> {
    /// Open floor with no border.
    Field,
    /// A generator.
    Generated(&'static TerrainKind),
    /// The user's own terrain. It may be unbordered, disconnected or all wall.
    Own(&'a Terrain),
}

impl Site<'_> {
    /// Whether the terrain is the user's own, whose changed cells must be reported.
    pub fn is_own_terrain(&self) -> bool {
        matches!(self.source, SiteSource::Own(_))
    }

    /// The terrain for a try. Try 0 is what `map` makes of this seed; a generator gives other terrain for each later one.
    pub fn terrain(&self, attempt: u32) -> Result<Terrain> {
        self.control.checkpoint()?;
        match self.source {
            SiteSource::Field => Ok(Terrain::Tiles(BitGrid::new(self.size))),
            SiteSource::Own(terrain) => Ok(terrain.clone()),
            SiteSource::Generated(kind) => {
                let seed = if attempt == 0 { self.seed } else { self.random("terrain", attempt).next_u64() as i64 };
                (kind.generate_for_level)(self.size, seed, self.settings, &self.control.for_subtask())
            }
        }
    }

    /// A stream of its own for each purpose and try.
    pub fn random(&self, purpose: &str, attempt: u32) -> Random {
        Random::new(self.seed, purpose).fork(attempt.into())
    }
}
