//! What each notch of the dial asks for, and how the other options change that.

use std::ops::RangeInclusive;

use gridwright_core::error::plural;
use gridwright_core::game::Site;
use gridwright_core::grid::Size;
use gridwright_core::options::OptionSpec;
use gridwright_core::{Error, Result};

use super::search::{MAX_SAVERS, MAX_TEAM};
use crate::robots::make::{AUTO_WINS, HOLES, LIVES, OBSTACLES, PERIOD, ROBOTS, SAVERS};

const MAX_SIZE: Size = Size::new(64, 64);
const MAX_LIVES: usize = 9;
const MAX_PERIOD: usize = 1000;
/// A level may take this many more moves than its notch asks for.
const EXTRA_MOVES: u32 = 2;

/// What the first robot must do with its teammates.
#[derive(Clone, Copy, PartialEq)]
enum Teamwork {
    None,
    /// It cannot win alone. As a rule it must die, so that the next is steered.
    Relay,
    /// That, and if such a level is soon found, it must first stand in a teammate's way so that it turns.
    Nudge,
}

/// The moves, the most spare iterations, the robots, the savers, the savers that are needed, and the teamwork.
const NOTCHES: [(u32, u32, usize, usize, usize, Teamwork); 10] = [
    (5, 3, 1, 0, 0, Teamwork::None),
    (7, 3, 1, 1, 1, Teamwork::None),
    (9, 2, 1, 1, 1, Teamwork::None),
    (11, 2, 2, 1, 1, Teamwork::Relay),
    (14, 1, 2, 2, 1, Teamwork::Nudge),
    (17, 1, 2, 2, 2, Teamwork::Nudge),
    (20, 1, 2, 2, 2, Teamwork::Nudge),
    (23, 1, 2, 3, 2, Teamwork::Nudge),
    (27, 0, 3, 3, 2, Teamwork::Relay),
    (31, 0, 3, 3, 2, Teamwork::Relay),
];

pub(super) struct Request {
    /// The length of the best solution.
    pub(super) moves: RangeInclusive<u32>,
    spare_iterations: u32,
    period: Option<u32>,
    pub(super) robots: usize,
    pub(super) lives: u32,
    pub(super) savers: usize,
    /// The exact numbers, if they were asked for.
    pub(super) obstacles: Option<usize>,
    pub(super) holes: Option<usize>,
    pub(super) needed_savers: usize,
    pub(super) needs_team: bool,
    pub(super) needs_nudge: bool,
}

impl Request {
    pub(super) fn new(site: &Site) -> Result<Self> {
        let settings = site.settings;
        if settings.flag(&AUTO_WINS) {
            let reason = "whose levels are made so that auto mode loses";
            return Err(Error::input(format!("option `auto-wins` does not go with edition 2, {reason}")));
        } else if !site.size.fits(MAX_SIZE) {
            return Err(Error::input(format!(
                "option `size` must be at most {MAX_SIZE} in edition 2, not {}",
                site.size
            )));
        }
        let given = |spec: &OptionSpec, max: usize| match settings.has(spec).then(|| settings.count(spec)) {
            Some(count) if count > max => {
                Err(Error::input(format!("option `{}` must be at most {max} in edition 2, not {count}", spec.name)))
            }
            count => Ok(count),
        };
        let (moves, spare_iterations, robots, savers, needed_savers, teamwork) = NOTCHES[settings.difficulty() - 1];
        let (robots, savers) =
            (given(&ROBOTS, MAX_TEAM)?.unwrap_or(robots), given(&SAVERS, MAX_SAVERS)?.unwrap_or(savers));
        let (obstacles, holes) = (given(&OBSTACLES, usize::MAX)?, given(&HOLES, usize::MAX)?);
        let period = given(&PERIOD, MAX_PERIOD)?.map(|period| period as u32);
        let in_time = period.map_or(moves, |period| period.saturating_sub(spare_iterations).clamp(1, moves));
        let moves = in_time.max(site.min_moves.unwrap_or(0) as u32);

        let things = 1 + robots + savers + obstacles.unwrap_or(0) + holes.unwrap_or(0);
        if things as u64 > site.size.area() {
            return Err(Error::input(format!(
                "there are more things than cells: the robots, obstacles, holes, savers and destination need {things}, \
                 and option `size` is {}",
                site.size
            )));
        } else if moves as usize > MAX_PERIOD {
            return Err(Error::input(format!(
                "option `min-moves` must be at most {MAX_PERIOD} in edition 2, not {moves}"
            )));
        } else if let Some(period) = period.filter(|&period| period < moves) {
            let period = plural(period as usize, "iteration");
            return Err(Error::input(format!("option `min-moves` {moves} is more than the period of {period}")));
        }

        let has_holes = holes != Some(0);
        let teamwork = if robots > 1 && has_holes { teamwork } else { Teamwork::None };
        // A robot with one life dies too soon for a nudge to be worth its time.
        let usual_lives = if teamwork == Teamwork::Nudge { 2 } else { 1 + site.random("lives", 0).below(2) };
        let lives = given(&LIVES, MAX_LIVES)?.unwrap_or(usual_lives) as u32;
        Ok(Self {
            moves: moves..=period.unwrap_or(u32::MAX).min(moves + EXTRA_MOVES),
            spare_iterations,
            period,
            robots,
            lives,
            savers,
            obstacles,
            holes,
            needed_savers: if has_holes { needed_savers.min(savers) } else { 0 },
            needs_team: teamwork != Teamwork::None,
            needs_nudge: teamwork == Teamwork::Nudge && lives > 1,
        })
    }

    /// The periods that a level may have whose best solution has this many moves.
    pub(super) fn periods(&self, moves: u32) -> RangeInclusive<u32> {
        self.period.map_or(moves..=moves + self.spare_iterations, |period| period..=period)
    }
}
