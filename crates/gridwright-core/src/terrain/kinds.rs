//! The generators by name, with their options, for recipes and front ends.

use super::{Bands, Cave, Connect, Grow, Halls, Terrain};
use crate::grid::Size;
use crate::options::{OptionKind, OptionSpec, Settings};
use crate::{Control, Result};

/// Makes terrain of a size from a seed.
pub(crate) type Generator<T = Terrain> = fn(Size, i64, &Settings, &Control) -> Result<T>;

/// One generator.
#[derive(Debug)]
pub struct TerrainKind {
    /// The name after `map`, and the value of option `terrain`.
    pub name: &'static str,
    /// One line, with no full stop.
    pub summary: &'static str,
    /// The size for `map`.
    pub default_size: Size,
    /// The options of `map`.
    pub options: &'static [OptionSpec],
    /// What `map` makes.
    pub generate: Generator,
    /// The same a band at a time, if this generator can do that.
    pub bands: Option<Generator<Bands>>,
    /// Whether it makes nodes and edges instead of tiles.
    pub makes_links: bool,
    /// The options of `make`.
    pub level_options: &'static [OptionSpec],
    /// What a maker starts from: always connected, and bordered if it is tiles.
    pub(crate) generate_for_level: Generator,
}

/// Every generator.
pub fn terrain_kinds() -> &'static [TerrainKind] {
    &KINDS
}

static KINDS: [TerrainKind; 3] = [
    TerrainKind {
        name: "cave",
        summary: "Random walls, smoothed into caverns by a cellular automaton",
        default_size: Size::new(80, 50),
        options: &[FILL, STEPS, BIRTH, DEATH, BORDER, CONNECT, ORIGIN, COMPAT],
        generate: |size, seed, settings, control| cave_of(size, seed, settings).generate(control).map(Terrain::Tiles),
        bands: Some(|size, seed, settings, control| cave_of(size, seed, settings).bands(control)),
        makes_links: false,
        level_options: &[FILL, STEPS, BIRTH, DEATH, LEVEL_BORDER, LEVEL_CONNECT, COMPAT],
        generate_for_level: |size, seed, settings, control| {
            let cave = cave_of(size, seed, settings).border(true).connect(connect(settings, &LEVEL_CONNECT));
            cave.generate(control).map(Terrain::Tiles)
        },
    },
    TerrainKind {
        name: "grow",
        summary: "Nodes grown outward from one, and edges between neighbours",
        default_size: Size::new(30, 20),
        options: &[NODES, EDGES, DIAGONALS],
        generate: grow,
        bands: None,
        makes_links: true,
        level_options: &[NODES, EDGES, DIAGONALS],
        generate_for_level: grow,
    },
    TerrainKind {
        name: "halls",
        summary: "Rooms of varied size and shape, joined by corridors",
        default_size: Size::new(80, 50),
        options: &[ROOMS, LOOPS],
        generate: halls,
        bands: None,
        makes_links: false,
        level_options: &[ROOMS, LOOPS],
        generate_for_level: halls,
    },
];

const FILL: OptionSpec = OptionSpec::percent("fill", Cave::FILL, "The chance that a cell starts as wall");
const STEPS: OptionSpec = OptionSpec::integer("steps", 0, u32::MAX as i64, "The number of smoothing steps")
    .defaulting_to(Cave::STEPS as i64)
    .usually_up_to(20);
const BIRTH: OptionSpec = OptionSpec::integer("birth", 0, 8, "A floor with more walls round it than this becomes wall")
    .defaulting_to(Cave::BIRTH as i64);
const DEATH: OptionSpec =
    OptionSpec::integer("death", 0, 8, "A wall with fewer walls round it than this becomes floor")
        .defaulting_to(Cave::DEATH as i64);
const BORDER: OptionSpec = OptionSpec::flag("border", "Wall the outer ring");
const LEVEL_BORDER: OptionSpec = OptionSpec::flag("border", "Wall the outer ring, as a level's cave always does");
const CONNECT: OptionSpec = OptionSpec::new(
    "connect",
    OptionKind::Choice { choices: &["none", "keep", "tunnel"], default: Some("none") },
    "Leave separate regions, keep only the largest, or tunnel between them",
);
const LEVEL_CONNECT: OptionSpec = OptionSpec::new(
    "connect",
    OptionKind::Choice { choices: &["keep", "tunnel"], default: Some("tunnel") },
    "Keep only the largest region, or tunnel between them all",
);
const ORIGIN: OptionSpec =
    OptionSpec::new("origin", OptionKind::Point, "Make a window on an endless cave, from this cell");
const COMPAT: OptionSpec = OptionSpec::new(
    "compat",
    OptionKind::Choice { choices: &["ryuuri"], default: None },
    "Give the caves that another generator makes of the same seeds",
);

const NODES: OptionSpec =
    OptionSpec::integer("nodes", 1, Grow::MAX_NODES as i64, "The number of nodes; by default half of the positions")
        .usually_up_to(600);
const EDGES: OptionSpec =
    OptionSpec::integer("edges", 0, u32::MAX as i64, "The most edges, bridges apart; by default 1.2 a node")
        .usually_up_to(1200);
const DIAGONALS: OptionSpec = OptionSpec::flag("diagonals", "Give each position 8 neighbours instead of 4");

const ROOMS: OptionSpec = OptionSpec::integer(
    "rooms",
    1,
    Halls::MAX_ROOMS as i64,
    "The number of rooms; by default 3, and one more for every 240 cells",
)
.usually_up_to(60);
const LOOPS: OptionSpec =
    OptionSpec::percent("loops", Halls::LOOPS, "The share of neighbouring rooms joined beyond what a tree needs");

/// The cave that the options of `map` describe.
fn cave_of(size: Size, seed: i64, settings: &Settings) -> Cave {
    let cave = Cave::new(size.width, size.height)
        .seed(seed)
        .fill(settings.percent(&FILL))
        .steps(settings.count(&STEPS) as u32)
        .birth(settings.count(&BIRTH) as u8)
        .death(settings.count(&DEATH) as u8)
        .border(settings.flag(&BORDER))
        .connect(connect(settings, &CONNECT))
        .ryuuri(settings.choice(&COMPAT).is_some());
    settings.point(&ORIGIN).map_or(cave, |(x, y)| cave.origin(x, y))
}

fn connect(settings: &Settings, spec: &OptionSpec) -> Connect {
    match settings.choice(spec) {
        Some("keep") => Connect::Keep,
        Some("tunnel") => Connect::Tunnel,
        _ => Connect::None,
    }
}

fn grow(size: Size, seed: i64, settings: &Settings, control: &Control) -> Result<Terrain> {
    let grow = Grow::new(size.width, size.height).seed(seed).diagonals(settings.flag(&DIAGONALS));
    let grow = settings.integer(&NODES).map_or(grow, |nodes| grow.nodes(nodes as usize));
    let grow = settings.integer(&EDGES).map_or(grow, |edges| grow.edges(edges as usize));
    grow.generate(control).map(Terrain::Links)
}

fn halls(size: Size, seed: i64, settings: &Settings, control: &Control) -> Result<Terrain> {
    let halls = Halls::new(size.width, size.height).seed(seed).loops(settings.percent(&LOOPS));
    let halls = settings.integer(&ROOMS).map_or(halls, |rooms| halls.rooms(rooms as usize));
    halls.generate(control).map(Terrain::Tiles)
}
