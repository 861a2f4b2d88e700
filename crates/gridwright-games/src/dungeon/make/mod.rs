//! The maker's editions, and what they share.

mod edition1;
mod edition2;
mod noise;

use super::Dungeon;
use gridwright_core::error::Result;
use gridwright_core::game::{Furnished, Make, Site, SiteSource, TerrainUse};
use gridwright_core::grid::{BitGrid, Direction, Pos, Size};
use gridwright_core::options::{DIFFICULTY, OptionSpec};
use gridwright_core::terrain::Terrain;

const LOCKS: OptionSpec =
    OptionSpec::integer("locks", 0, 8, "Coloured doors, each with its own key and each needed").defaulting_to(3);
const SMALL_KEYS: OptionSpec =
    OptionSpec::integer("small-keys", 0, 64, "Small keys, and as many small doors").defaulting_to(2).usually_up_to(8);
const LEDGES: OptionSpec =
    OptionSpec::integer("ledges", 0, 256, "One-way shortcuts").defaulting_to(2).usually_up_to(10);

impl Make for Dungeon {
    const NEWEST_EDITION: u32 = 2;
    const OPTIONS: &'static [OptionSpec] = &{
        let mut options = [DIFFICULTY; 4 + edition2::OPTIONS.len()];
        (options[1], options[2], options[3]) = (LOCKS, SMALL_KEYS, LEDGES);
        options.split_at_mut(4).1.copy_from_slice(&edition2::OPTIONS);
        options
    };
    const TERRAINS: &'static [TerrainUse] = &[
        TerrainUse::new("cave", Size::new(80, 50)),
        TerrainUse::new("halls", Size::new(80, 50)),
        TerrainUse::new("grow", Size::new(30, 20)),
    ];
    const MAX_SIZE: Size = Size::new(4096, 4096);

    fn make(site: &Site) -> Result<Furnished<Self, Direction>> {
        if site.edition == 1 { edition1::make(site) } else { edition2::make(site) }
    }
}

fn is_on_nodes(site: &Site) -> bool {
    match site.source {
        SiteSource::Own(terrain) => matches!(terrain, Terrain::Links(_)),
        SiteSource::Generated(kind) => kind.makes_links,
        SiteSource::Field => false,
    }
}

fn changes(original: &BitGrid, level: &Dungeon) -> Vec<Pos> {
    original.size().cells().filter(|&at| original.is_wall(at) != (level.tile(at) == super::Tile::Wall)).collect()
}
