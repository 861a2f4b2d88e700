//! The options of the second edition, and what they ask for.

use gridwright_core::error::{Error, Result, plural};
use gridwright_core::game::{Site, SiteSource};
use gridwright_core::grid::Size;
use gridwright_core::options::{OWN_ROOMS, OptionKind, OptionSpec};

use super::super::{LEDGES, LOCKS, SMALL_KEYS};
use crate::dungeon::landmarks::BOSS_WORDS;

const fn count(name: &'static str, max: i64, usual_max: i64, help: &'static str) -> OptionSpec {
    OptionSpec::integer(name, 0, max, help).usually_up_to(usual_max).since_edition(2)
}

const FLOORS: OptionSpec =
    OptionSpec::integer("floors", 1, 16, "Floors, joined by stairs").defaulting_to(1).usually_up_to(5).since_edition(2);
const LEVERS: OptionSpec = count("levers", 64, 6, "Gates on the way, each with a lever far from it");
const LAKES: OptionSpec = count("lakes", 3, 3, "Lakes on the way, each of which an item makes passable");
const BLOCKS: OptionSpec = count("blocks", 16, 3, "Doors on the way that open when a block is pushed onto a plate");
const WINGS: OptionSpec = count("wings", 4, 4, "Wings of each floor's hub, to take in any order for their sigils");
const BOSS: OptionSpec = count("boss", 1, 1, "Whether a boss room comes before the exit");
const OVERLOOK: OptionSpec = count("overlook", 1, 1, "Whether the exit is seen early, through a railing");
const SHORTCUTS: OptionSpec = count("shortcuts", 64, 6, "Gates that open from the far side, and close a loop");
const VAULTS: OptionSpec = count("vaults", 64, 4, "Locked rooms that the way does not need, each with a key");
const SECRETS: OptionSpec = count("secrets", 64, 4, "Rooms behind secret doors");
const TREASURE: OptionSpec = count("treasure", 1, 1, "Whether vaults and dead ends hold chests of gold");
const SCENERY: OptionSpec = count("scenery", 1, 1, "Whether rooms get pillars, pools, grass and the like");
const CORRIDOR_WIDTH: OptionSpec =
    OptionSpec::integer("corridor-width", 1, 5, "The width of corridors and doors").defaulting_to(1).since_edition(2);
const PLACE: OptionSpec = OptionSpec::new(
    "place",
    OptionKind::Text { form: "CLASS:N,..." },
    "Markers of your own classes, as in enemy:12,chest:4,boss:1",
)
.since_edition(2);

pub(in crate::dungeon::make) const OPTIONS: [OptionSpec; 15] = [
    FLOORS,
    LEVERS,
    LAKES,
    BLOCKS,
    WINGS,
    BOSS,
    OVERLOOK,
    SHORTCUTS,
    VAULTS,
    SECRETS,
    TREASURE,
    SCENERY,
    CORRIDOR_WIDTH,
    PLACE,
    OWN_ROOMS,
];

const MAX_SIZE: Size = Size::new(1025, 1025);
const MAX_CELLS: u64 = 1 << 22;
const MAX_MARKERS: usize = 10_000;
const TREASURE_WORDS: [&str; 10] =
    ["chest", "treasure", "loot", "gold", "coin", "gem", "item", "potion", "reward", "pickup"];

/// Where the markers of a class belong.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Haunt {
    BossRoom,
    DeadEnd,
    Anywhere,
}

/// One part of option `place`.
pub(super) struct Class {
    pub(super) name: String,
    pub(super) count: usize,
    pub(super) haunt: Haunt,
}

/// A count that was given is exact, and is for the whole world. Without one the difficulty decides.
pub(super) struct Request {
    pub(super) difficulty: usize,
    pub(super) floors: usize,
    /// In tiles.
    pub(super) size: Size,
    pub(super) locks: Option<usize>,
    pub(super) small_keys: Option<usize>,
    pub(super) levers: Option<usize>,
    pub(super) lakes: Option<usize>,
    pub(super) blocks: Option<usize>,
    pub(super) wings: Option<usize>,
    pub(super) boss: Option<usize>,
    pub(super) overlook: Option<usize>,
    pub(super) ledges: Option<usize>,
    pub(super) shortcuts: Option<usize>,
    pub(super) vaults: Option<usize>,
    pub(super) secrets: Option<usize>,
    pub(super) has_treasure: bool,
    pub(super) has_scenery: bool,
    pub(super) corridor_width: usize,
    pub(super) classes: Vec<Class>,
    pub(super) min_moves: usize,
}

impl Request {
    pub(super) fn of(site: &Site) -> Result<Self> {
        let settings = site.settings;
        let given = |spec: OptionSpec| settings.has(&spec).then(|| settings.count(&spec));
        let classes = settings.text(&PLACE).map_or(Ok(Vec::new()), classes)?;
        let has_own_treasure = classes.iter().any(|class| class.haunt == Haunt::DeadEnd);
        let has_own_boss = classes.iter().any(|class| class.haunt == Haunt::BossRoom && class.count > 0);
        let Size { width, height } = site.size;
        let request = Self {
            difficulty: settings.difficulty(),
            floors: settings.count(&FLOORS),
            size: if super::super::is_on_nodes(site) { Size::new(2 * width + 1, 2 * height + 1) } else { site.size },
            locks: given(LOCKS),
            small_keys: given(SMALL_KEYS),
            levers: given(LEVERS),
            lakes: given(LAKES),
            blocks: given(BLOCKS),
            wings: given(WINGS),
            boss: given(BOSS).or(has_own_boss.then_some(1)),
            overlook: given(OVERLOOK),
            ledges: given(LEDGES),
            shortcuts: given(SHORTCUTS),
            vaults: given(VAULTS),
            secrets: given(SECRETS),
            has_treasure: given(TREASURE).map_or(!has_own_treasure, |on| on > 0),
            has_scenery: given(SCENERY).map_or(!site.is_own_terrain(), |on| on > 0),
            corridor_width: settings.count(&CORRIDOR_WIDTH),
            classes,
            min_moves: site.min_moves.unwrap_or(0),
        };
        request.check(site).map(|()| request)
    }

    fn check(&self, site: &Site) -> Result<()> {
        let (size, markers) = (self.size, self.classes.iter().map(|class| class.count).sum::<usize>());
        let cells = size.area() * self.floors as u64;
        let fault = if !size.fits(MAX_SIZE) || cells > MAX_CELLS {
            format!(
                "edition 2 makes floors of up to {MAX_SIZE} cells, and {MAX_CELLS} cells in all; \
                 option `size` gives {} of {size}",
                plural(self.floors, "floor")
            )
        } else if self.wings == Some(1) {
            "option `wings` must be 0 for no hub, or from 2 to 4".to_owned()
        } else if self.floors > 1 && matches!(site.source, SiteSource::Own(_)) {
            "option `floors` needs a generator for each floor, and option `terrain` is one map".to_owned()
        } else if markers as u64 > cells / 4 {
            format!(
                "option `place` asks for {markers} markers, and {cells} cells have room for under a quarter of that"
            )
        } else if self.min_moves as u64 > cells * (self.difficulty as u64 + 2) {
            format!("option `min-moves` {} is more than {cells} cells can give at this difficulty", self.min_moves)
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }

    /// The steps that the plan of a floor aims for.
    pub(super) fn route_length(&self) -> u32 {
        self.size.area().isqrt() as u32 * (12 + 11 * self.difficulty as u32) / 10
    }

    /// A hard level has many shortcuts, which a plan's length ignores. So one that has fewer moves than this is made
    /// again. It is 0 where the fewest moves might be costly to prove.
    pub(super) fn hoped_moves(&self, site: &Site) -> usize {
        let counts = [self.locks, self.small_keys, self.levers, self.lakes, self.blocks, self.wings, self.shortcuts];
        let is_usual =
            counts.iter().all(|count| count.unwrap_or(0) == 0) && site.rooms.is_empty() && !site.is_own_terrain();
        if is_usual && self.floors == 1 && self.difficulty > 5 { self.route_length() as usize * 70 / 100 } else { 0 }
    }

    /// The part of a world's total that falls to a floor. Deeper floors get what is left over.
    pub(super) fn share(&self, total: usize, floor: usize) -> usize {
        total * (floor + 1) / self.floors - total * floor / self.floors
    }

    /// How many markers of a class a floor gets: more with depth, and a single boss on the last.
    pub(super) fn markers(&self, class: &Class, floor: usize) -> usize {
        let weight = |floors: usize| floors * (floors + 3);
        let above = |floors: usize| class.count * weight(floors) / weight(self.floors);
        above(floor + 1) - above(floor)
    }

    /// How many of a floor's markers are treasure.
    pub(super) fn own_treasures(&self, floor: usize) -> usize {
        let treasure = self.classes.iter().filter(|class| class.haunt == Haunt::DeadEnd);
        treasure.map(|class| self.markers(class, floor)).sum()
    }
}

fn classes(text: &str) -> Result<Vec<Class>> {
    let mut classes = Vec::<Class>::new();
    for part in text.split(',').map(str::trim) {
        let (name, count) = part.rsplit_once(':').map_or((part, ""), |(name, count)| (name.trim(), count.trim()));
        let count = count.parse().ok().filter(|&count| count <= MAX_MARKERS);
        let Some(count) = count.filter(|_| !name.is_empty() && !name.contains(char::is_control)) else {
            return Err(Error::input(format!(
                "option `place` needs a class and a count of up to {MAX_MARKERS} in each part, \
                 as in enemy:12,chest:4; not `{part}`"
            )));
        };
        if classes.iter().any(|class| class.name == name) {
            return Err(Error::input(format!("option `place` names `{name}` twice")));
        }
        let lower = name.to_ascii_lowercase();
        let haunt = match () {
            () if BOSS_WORDS.iter().any(|word| lower.contains(word)) => Haunt::BossRoom,
            () if TREASURE_WORDS.iter().any(|word| lower.contains(word)) => Haunt::DeadEnd,
            () => Haunt::Anywhere,
        };
        classes.push(Class { name: name.to_owned(), count, haunt });
    }
    classes.sort_by_key(|class| class.haunt);
    Ok(classes)
}
