//! The second edition: a story with a title and a goal, whose puzzles branch and join, and whose prose has the clues.
//!
//! The [`plot`] is worked out backward from the goal. Then the [`scenery`] gives each room its text, with the clues that
//! the plot has left there. Recipes depend on every word of [`settings`] and [`props`], and on their order.

mod plot;
mod props;
mod scenery;
mod settings;
mod teller;

use self::scenery::Scenery;
use self::settings::SETTINGS;
use self::teller::Teller;
use super::PUZZLES;
use super::zones::Zones;
use crate::adventure::Adventure;
use gridwright_core::game::Site;
use gridwright_core::options::Settings;
use gridwright_core::{Error, Result};

/// The puzzles at each difficulty, besides the last act.
const PUZZLES_BY_DIFFICULTY: [usize; 10] = [3, 4, 5, 6, 8, 9, 10, 11, 12, 14];
/// One gate and two parts make the least story that branches, and the props run short after the most.
const PUZZLE_RANGE: std::ops::RangeInclusive<usize> = 3..=20;

/// What the options ask of a story.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub(super) difficulty: usize,
    pub(super) puzzles: usize,
}

impl Outline {
    pub(super) fn new(settings: &Settings) -> Result<Self> {
        let difficulty = settings.difficulty();
        let puzzles =
            if settings.has(&PUZZLES) { settings.count(&PUZZLES) } else { PUZZLES_BY_DIFFICULTY[difficulty - 1] };
        if !PUZZLE_RANGE.contains(&puzzles) {
            let (min, max) = PUZZLE_RANGE.into_inner();
            return Err(Error::input(format!(
                "option `puzzles` must be from {min} to {max} in edition 2, not {puzzles}"
            )));
        }
        Ok(Self { difficulty, puzzles })
    }

    /// How many of the puzzles open a zone. The others give up a thing.
    pub(super) fn gates(self) -> usize {
        (self.puzzles + 1) / 3
    }

    pub(super) fn rooms_needed(self) -> usize {
        2 * (self.gates() + 1)
    }

    /// How many things the last act needs.
    fn parts(self) -> usize {
        if self.puzzles >= 6 { 3 } else { 2 }
    }
}

/// A story and its title, unless the props that were drawn do not make one.
pub(super) fn furnish(
    outline: Outline,
    zones: &Zones,
    site: &Site,
    attempt: u32,
) -> Result<Option<(Adventure, String)>> {
    // Seeds in a row take the quests in turn, so that a batch has no two alike until it must.
    let turn = site.seed.rem_euclid(2 * SETTINGS.len() as i64) as usize;
    let setting = &SETTINGS[turn % SETTINGS.len()];
    let quest = &setting.quests[turn / SETTINGS.len()];
    let mut teller = Teller::new(setting, site.random("prose", attempt));
    let mut scenery = Scenery::new(zones, setting, quest, &mut site.random("rooms", attempt), site.control)?;
    let random = site.random("plot", attempt);
    let Some(parts) = plot::weave(outline, zones, (setting, quest), &mut scenery, &mut teller, random)? else {
        return Ok(None);
    };
    let title = teller.tell(quest.title, &[]);
    let opening = teller.tell(&format!("{}\n\n{}", quest.opening, quest.task), &[("parts", &parts)]);
    Ok(Some((scenery.finish(&opening, &mut teller, site.control)?, title)))
}
