//! What was asked for, the parameters of one try, and the error when no try succeeds.

use gridwright_core::error::{Error, Result, plural};
use gridwright_core::game::Site;
use gridwright_core::grid::{BitGrid, Random};

use crate::dungeon::make::{LEDGES, LOCKS, SMALL_KEYS};

/// The tries at which the standard drops by a step.
const EASING_TRIES: [u32; 4] = [12, 24, 40, 64];
const MAX_STRETCH: u32 = 4;

pub(super) struct Request {
    pub(super) locks: usize,
    pub(super) small_keys: usize,
    pub(super) ledges: usize,
    pub(super) min_moves: usize,
    pub(super) on_own_terrain: bool,
}

/// Why a try failed. Greater values came closer to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Failure {
    Zones,
    Floor,
    Doorway,
    Spread,
    Keys,
    Ledges,
    FewShortcuts,
    /// The solver found a trap, or no way to win.
    Unsound,
    /// The best solution was this short.
    Moves(usize),
    /// The caller stopped the work.
    Stopped,
}

impl Request {
    pub(super) fn of(site: &Site) -> Self {
        Self {
            locks: site.settings.count(&LOCKS),
            small_keys: site.settings.count(&SMALL_KEYS),
            ledges: site.settings.count(&LEDGES),
            min_moves: site.min_moves.unwrap_or(0),
            on_own_terrain: site.is_own_terrain(),
        }
    }

    pub(super) fn doors(&self) -> usize {
        self.locks + self.small_keys
    }

    /// Refuses what is impossible by counting. `floor` is that of the first terrain.
    pub(super) fn check_room(&self, walls: &BitGrid, floor: usize) -> Result<()> {
        let size = walls.size();
        let inside = size.width.saturating_sub(2) as usize * size.height.saturating_sub(2) as usize;
        let (room, place) = match self.on_own_terrain {
            true => (floor, format!("the terrain has {}", plural(floor, "floor cell"))),
            false => (inside, format!("a {size} map has {inside} inside its border")),
        };
        let needed = 2 + 2 * self.doors() + self.ledges;
        if needed > room {
            let (asked, larger) = (self.describe(), self.larger());
            return Err(Error::input(format!(
                "{asked} need {needed} cells with the start and exit, and {place}; ask for less, or {larger}"
            )));
        }
        // A shortest solution enters no cell twice between one key and the next.
        let longest = (self.doors() + 1) * if self.on_own_terrain { size.area() as usize } else { inside };
        if self.min_moves > longest {
            let (moves, keys) = (self.min_moves, plural(self.doors(), "key"));
            return Err(Error::input(format!(
                "option `min-moves` {moves} is more than a {size} map with {keys} could ever need"
            )));
        }
        Ok(())
    }

    pub(super) fn give_up(&self, closest: Failure, tries: u32) -> Error {
        let larger = self.larger();
        let cause = match closest {
            Failure::Moves(longest) => format!(
                "the longest needed {longest} moves, and option `min-moves` is {}; \
                 lower that, raise option `locks`, or {larger}",
                self.min_moves
            ),
            Failure::Ledges | Failure::FewShortcuts => {
                format!(
                    "there are too few walls that a ledge would be a shortcut over; lower option `ledges` or {larger}"
                )
            }
            _ => {
                format!(
                    "there is too little floor for a zone behind each door and a side room for each key; \
                 ask for less, or {larger}"
                )
            }
        };
        Error::no_level(format!("found no dungeon with {} in {tries} tries: {cause}", self.describe()))
    }

    fn describe(&self) -> String {
        let Self { locks, small_keys, ledges, .. } = self;
        format!("option `locks` {locks}, option `small-keys` {small_keys} and option `ledges` {ledges}")
    }

    fn larger(&self) -> &'static str {
        if self.on_own_terrain { "use a larger terrain" } else { "raise option `size`" }
    }
}

/// The parameters of one try. The first tries demand a good look too; later ones only what the manual promises.
pub(super) struct Style {
    /// The floor cells of the terrain.
    pub(super) floor: usize,
    /// About the width of a chamber.
    pub(super) grain: usize,
    /// From 0, the highest standard, to 4.
    pub(super) ease: u32,
    /// From 0 to 4: how hard to work for a long solution.
    pub(super) stretch: u32,
    /// How many layers of rock may grow on each side of a closed passage.
    pub(super) bulk: usize,
    /// The fewest steps between a key and any way that the player has to go for another reason.
    pub(super) key_depth: u32,
    /// Whether to lead the main way through as many chambers as possible.
    pub(super) winding: bool,
    /// Whether to close no passage merely for the sake of a winding way.
    pub(super) sparing: bool,
}

impl Style {
    /// `too_short` counts the earlier tries that failed only on `min-moves`.
    pub(super) fn new(
        request: &Request,
        floor: usize,
        attempt: u32,
        tries: u32,
        too_short: u32,
        random: &mut Random,
    ) -> Self {
        let counted = EASING_TRIES.iter().filter(|&&step| attempt - too_short >= step).count() as u32;
        let ease = counted.max(attempt * 5 / tries);
        let stretch = ((too_short + 2) / 4).min(MAX_STRETCH);
        let zone_width = (floor / (request.doors() + 1)).isqrt();
        let finer = random.below(1 + ease.max(stretch) as usize) + usize::from(stretch == MAX_STRETCH);
        Self {
            floor,
            grain: (zone_width * 2 / 5 + 1).min(7).saturating_sub(finer).max(2),
            ease,
            stretch,
            bulk: (zone_width / 6).min(if stretch > 2 || request.on_own_terrain { 1 } else { 2 }),
            key_depth: ((zone_width as u32 * 2 / 5).min(12) * (5 - ease) / 5).max(1),
            winding: stretch > 2 || (ease > 1 && random.chance(1, 3)),
            sparing: request.on_own_terrain && stretch == 0 && ease < 2,
        }
    }
}
