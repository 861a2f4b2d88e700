//! Ledges: one-way breaches of a thin wall.
//!
//! The best ledge saves the walk back from a key. The next best cuts a bend of the main way. Any other leads back
//! from somewhere remote, for a player who has missed something.

use std::cmp::Reverse;

use super::breach::Breach;
use super::furnish::{Furniture, Key};
use super::request::{Failure, Style};
use super::scheme::Scheme;
use super::zone_grid::{CELLS_PER_CHECK, Distances, LEDGE, ZoneGrid};
use gridwright_core::grid::{Flood, Random};

/// The promise: each ledge shortens some walk by this many steps.
const MIN_SAVING: u32 = 6;
/// What the first tries ask for instead, on a map with room for it.
const GOOD_SAVING: u32 = 16;
/// The first tries dig no ledge that leaves more cells of thin wall beside it.
const MAX_SLIVERS: u32 = 2;
/// Each key costs a walk over its zone.
const MAX_KEYS_SERVED: usize = 12;
/// How many of the best breaches are tried for one purpose.
const SHORTLIST: usize = 8;

/// The best breaches for one purpose, each with its score, the best first.
type Shortlist = Vec<(i64, Breach)>;

struct Digger<'a> {
    grid: &'a mut ZoneGrid,
    furniture: &'a mut Furniture,
    /// The steps that each ledge must save.
    saving: u32,
    /// The least distance between two ledges.
    spacing: u32,
    /// The most cells of thin wall that a ledge may leave beside it.
    slivers: u32,
}

pub(super) fn dig(
    grid: &mut ZoneGrid,
    furniture: &mut Furniture,
    scheme: &Scheme,
    count: usize,
    style: &Style,
    random: &mut Random,
) -> Result<(), Failure> {
    if count == 0 {
        return Ok(());
    }
    let breaches = breaches(grid, furniture, scheme);
    grid.checkpoint()?;
    let good = (style.floor.isqrt() as u32 / 3).min(GOOD_SAVING);
    let saving = (good * (4 - style.ease) / 4).max(MIN_SAVING);
    let spacing = ((style.floor / count).isqrt() as u32 / (4 + 2 * style.ease)).min(3 * GOOD_SAVING);
    let slivers = MAX_SLIVERS + 2 * style.ease.pow(2);
    let mut digger = Digger { grid, furniture, saving, spacing, slivers };
    let mut purposes = if style.stretch < 2 { digger.key_returns(&breaches)? } else { Vec::new() };
    purposes.extend((style.stretch == 0).then(|| digger.bend_cuts(&breaches)));
    purposes.sort_by_key(|shortlist| shortlist.first().map(|&(score, _)| Reverse(score)));
    let mut flood = Flood::new(digger.grid.cells.len());
    for shortlist in purposes {
        if digger.furniture.ledges.len() < count {
            shortlist.into_iter().any(|(_, breach)| digger.try_to_dig(breach, &mut flood));
        }
    }
    let wanted = count.min(2).min(digger.furniture.keys.len() + 1).saturating_sub(style.ease as usize);
    if digger.furniture.ledges.len() < wanted && style.stretch == 0 {
        return Err(Failure::FewShortcuts);
    }
    digger.lead_back(breaches, count, &mut flood, random);
    drop(flood);
    if furniture.ledges.len() < count {
        return Err(Failure::Ledges);
    }
    measure_again(grid, furniture)?;
    let keys_stay_aside = furniture.keys.iter().all(|key| furniture.detour(key.cell) > style.key_depth);
    if keys_stay_aside { Ok(()) } else { Err(Failure::Ledges) }
}

/// Every breach in which a ledge would get the player past no door. A stop cuts the list short.
fn breaches(grid: &ZoneGrid, furniture: &Furniture, scheme: &Scheme) -> Vec<Breach> {
    let is_clear = |breach: &Breach| {
        [furniture.start, furniture.exit].iter().all(|&end| end != breach.top() && end != breach.foot())
    };
    let is_safe = |breach: &Breach| scheme.leads_back(grid.cells[breach.top()], grid.cells[breach.foot()]);

    let firsts = (0..grid.cells.len()).step_by(CELLS_PER_CHECK).take_while(|_| !grid.control.is_stopped());
    let chunks = firsts.map(|first| first..grid.cells.len().min(first + CELLS_PER_CHECK));
    let breaches = chunks.flat_map(|cells| Breach::among(grid, cells)).filter(is_clear);
    breaches.flat_map(|breach| [breach, breach.reversed()]).filter(is_safe).collect()
}

/// Brings the distances up to date with the ledges.
fn measure_again(grid: &ZoneGrid, furniture: &mut Furniture) -> Result<(), Failure> {
    let measure = |source: usize, forward: bool| {
        let mut steps = Distances::from(grid, &[source])?;
        let ends = |ledge: &Breach| {
            let way = if forward { ledge.way } else { ledge.way.opposite() };
            (grid.step(ledge.middle(), way.opposite()), grid.step(ledge.middle(), way))
        };
        while let Some((from, to)) =
            furniture.ledges.iter().map(ends).find(|&(from, to)| steps.to(from) + 2 < steps.to(to))
        {
            steps.lower(grid, &[to], steps.to(from) + 2)?;
        }
        Ok(steps)
    };
    (furniture.from_start, furniture.to_exit) = (measure(furniture.start, true)?, measure(furniture.exit, false)?);
    Ok(())
}

impl Digger<'_> {
    /// For each key, the breaches that shorten the walk from it to its door.
    fn key_returns(&self, breaches: &[Breach]) -> Result<Vec<Shortlist>, Failure> {
        let (grid, furniture) = (&*self.grid, &*self.furniture);
        let mut keys: Vec<&Key> = furniture.keys.iter().collect();
        keys.sort_by_key(|key| Reverse(furniture.detour(key.cell)));
        let returns = keys.into_iter().take(MAX_KEYS_SERVED).map(|key| {
            let zone = grid.cells[key.cell];
            let in_zone = |source| Distances::within(grid, &[source], |code| code == zone);
            let from_key = in_zone(key.cell)?;
            // The way to a door of another zone is taken to be the way to the exit.
            let to_door = grid.sides(key.door).iter().any(|&cell| grid.cells[cell] == zone).then(|| in_zone(key.door));
            let to_door = to_door.transpose()?;
            let onward = to_door.as_ref().unwrap_or(&furniture.to_exit);
            Ok(self.shortlist(breaches, |breach| {
                let is_usable =
                    grid.cells[breach.top()] == zone && (to_door.is_none() || grid.cells[breach.foot()] == zone);
                (is_usable && self.route_through(breach) >= furniture.direct()).then_some(())?;
                onward.to(key.cell).checked_sub(from_key.to(breach.top()) + breach.length() + onward.to(breach.foot()))
            }))
        });
        returns.collect()
    }

    /// The breaches that save only a small part of the main way, since the rest of a zone would go unseen.
    fn bend_cuts(&self, breaches: &[Breach]) -> Shortlist {
        let direct = self.furniture.direct();
        self.shortlist(breaches, |breach| {
            direct.checked_sub(self.route_through(breach)).filter(|&saved| saved <= direct / 6)
        })
    }

    fn lead_back(&mut self, breaches: Vec<Breach>, count: usize, flood: &mut Flood, random: &mut Random) {
        if self.furniture.ledges.len() == count {
            return;
        }
        let Furniture { from_start, to_exit, .. } = &*self.furniture;
        let mut score = |breach: &Breach| {
            let drop = |steps: &Distances| steps.to(breach.top()).saturating_sub(steps.to(breach.foot()));
            let crosses_a_door = self.grid.cells[breach.top()] != self.grid.cells[breach.foot()];
            let flaws = breach.penalty(self.grid) + if crosses_a_door { 12 } else { 0 };
            (drop(from_start).max(drop(to_exit)).min(3 * GOOD_SAVING) + random.below(8) as u32) as i32 - flaws as i32
        };
        let harmless = breaches
            .into_iter()
            .filter(|breach| self.route_through(breach) >= self.furniture.direct() && self.has_few_slivers(breach));
        let mut ranked: Vec<(i32, Breach)> = harmless.map(|breach| (score(&breach), breach)).collect();
        ranked.sort_by_key(|&(score, _)| Reverse(score));
        ranked.into_iter().any(|(_, breach)| self.try_to_dig(breach, flood) && self.furniture.ledges.len() == count);
    }

    fn has_few_slivers(&self, breach: &Breach) -> bool {
        breach.slivers(self.grid) <= self.slivers
    }

    /// The steps from the start to the exit through a breach.
    fn route_through(&self, breach: &Breach) -> u32 {
        self.furniture.from_start.to(breach.top()) + breach.length() + self.furniture.to_exit.to(breach.foot())
    }

    fn shortlist(&self, breaches: &[Breach], saved: impl Fn(&Breach) -> Option<u32>) -> Shortlist {
        let judge = |breach: &Breach| {
            let saved = saved(breach).filter(|&saved| saved >= MIN_SAVING.max(self.saving / 2))?;
            self.has_few_slivers(breach).then(|| (i64::from(saved) - i64::from(breach.penalty(self.grid)), *breach))
        };
        let mut shortlist: Shortlist = breaches.iter().filter_map(judge).collect();
        shortlist.sort_by_key(|&(score, _)| Reverse(score));
        shortlist.truncate(SHORTLIST);
        shortlist
    }

    fn try_to_dig(&mut self, breach: Breach, flood: &mut Flood) -> bool {
        let gap = |other: &Breach| self.grid.span(other.middle(), breach.middle());
        let lands_on_key = self.furniture.keys.iter().any(|key| key.cell == breach.foot());
        if lands_on_key
            || self.furniture.ledges.iter().any(|other| gap(other) < self.spacing)
            || !breach.is_intact(self.grid)
            || self.grid.control.is_stopped()
        {
            return false;
        }
        // A new passage can spoil the ledges near it.
        let near = self.furniture.ledges.iter().filter(|other| gap(other) < 2 * self.saving);
        let affected: Vec<Breach> = near.copied().chain([breach]).collect();
        breach.dig(self.grid, LEDGE);
        let all_save = affected.iter().all(|ledge| !self.has_short_way_round(ledge, flood));
        if all_save {
            self.furniture.ledges.push(breach)
        } else {
            breach.fill(self.grid)
        }
        all_save
    }

    /// Other ledges count as open both ways, which can only make the way round seem shorter than it is.
    fn has_short_way_round(&self, ledge: &Breach, flood: &mut Flood) -> bool {
        let [before, after] = [ledge.way.opposite(), ledge.way].map(|way| self.grid.step(ledge.middle(), way));
        let is_open = |&cell: &usize| cell != ledge.middle() && !self.grid.is_solid(cell);
        flood.clear();
        // Over the ledge it is 2 steps, so this looks for a way round of up to `saving + 1`.
        flood.search([before], 0, |cell, steps| {
            (steps <= self.saving).then(|| self.grid.sides(cell).into_iter().filter(is_open))
        });
        flood.contains(after)
    }
}
