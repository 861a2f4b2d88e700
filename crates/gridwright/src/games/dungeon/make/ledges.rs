//! Ledges: one-way breaches of a thin wall.
//!
//! The best ledge saves the walk back from a key. The next best cuts a bend of the main way. Any other leads back
//! from somewhere remote, for a player who has missed something.

use std::cmp::Reverse;

use super::breach::Breach;
use super::furnish::Furniture;
use super::order::{Miss, Style};
use super::plot::{LEDGE, Plot, Steps};
use super::scheme::Scheme;
use crate::grid::{Direction, Random};

/// The promise: each ledge shortens some walk by this many steps.
const LEAST_SAVING: u32 = 6;
/// What the first tries ask for instead.
const GOOD_SAVING: u32 = 12;
/// Each key costs a walk over its zone.
const MOST_KEYS_SERVED: usize = 12;
/// How many of the best breaches are tried for one purpose.
const SHORTLIST: usize = 8;

struct Digger<'a> {
    plot: &'a mut Plot,
    furniture: &'a mut Furniture,
    /// The steps that each ledge must save.
    saving: u32,
    /// The least distance between two ledges.
    spacing: u32,
    /// For each cell, whether the walk round a ledge has met it. All false between walks.
    met: Vec<bool>,
}

pub(super) fn dig(
    plot: &mut Plot,
    furniture: &mut Furniture,
    scheme: &Scheme,
    count: usize,
    style: &Style,
    random: &mut Random,
) -> Result<(), Miss> {
    if count == 0 {
        return Ok(());
    }
    let breaches = breaches(plot, furniture, scheme);
    let saving = GOOD_SAVING.saturating_sub(3 * style.ease).max(LEAST_SAVING);
    let spacing = ((style.floor / count).isqrt() as u32 / (4 + 2 * style.ease)).min(40);
    let mut digger = Digger { met: vec![false; plot.cells.len()], plot, furniture, saving, spacing };
    if style.stretch < 2 {
        digger.serve_keys(&breaches, count);
        if digger.furniture.ledges.len() < count && style.stretch == 0 {
            digger.cut_a_bend(&breaches);
        }
        if digger.furniture.ledges.is_empty() && style.ease == 0 && style.stretch == 0 {
            return Err(Miss::Dull);
        }
    }
    digger.lead_back(breaches, count, random);
    if furniture.ledges.len() < count {
        return Err(Miss::Ledges);
    }
    measure_again(plot, furniture);
    let keys_stay_aside = furniture.keys.iter().all(|&(key, _)| furniture.detour(key) > style.key_depth);
    if keys_stay_aside { Ok(()) } else { Err(Miss::Ledges) }
}

/// Every breach in which a ledge would get the player past no door.
fn breaches(plot: &Plot, furniture: &Furniture, scheme: &Scheme) -> Vec<Breach> {
    let mut found = Vec::new();
    for cell in 0..plot.cells.len() {
        for way in [Direction::East, Direction::South] {
            let Some(breach) = Breach::through(plot, cell, way) else { continue };
            if [breach.top(), breach.foot()].iter().any(|end| [furniture.start, furniture.exit].contains(end)) {
                continue;
            }
            let is_safe = |breach: &Breach| scheme.leads_back(plot.cells[breach.top()], plot.cells[breach.foot()]);
            found.extend([breach, breach.reversed()].into_iter().filter(is_safe));
        }
    }
    found
}

/// Brings the distances up to date with the ledges.
fn measure_again(plot: &Plot, furniture: &mut Furniture) {
    let measure = |source: usize, forward: bool| {
        let mut steps = Steps::from(plot, &[source]);
        let ends = |ledge: &Breach| {
            let way = if forward { ledge.way } else { ledge.way.opposite() };
            (plot.step(ledge.middle(), way.opposite()), plot.step(ledge.middle(), way))
        };
        while let Some((from, to)) =
            furniture.ledges.iter().map(ends).find(|&(from, to)| steps.to(from) + 2 < steps.to(to))
        {
            steps.lower(&[to], steps.to(from) + 2);
        }
        steps
    };
    (furniture.from_start, furniture.to_exit) = (measure(furniture.start, true), measure(furniture.exit, false));
}

impl Digger<'_> {
    fn serve_keys(&mut self, breaches: &[Breach], count: usize) {
        let mut keys: Vec<usize> = self.furniture.keys.iter().map(|&(key, _)| key).collect();
        keys.sort_by_key(|&key| Reverse(self.furniture.detour(key)));
        for key in keys.into_iter().take(MOST_KEYS_SERVED) {
            if self.furniture.ledges.len() == count {
                return;
            }
            let zone = self.plot.cells[key];
            let from_key = Steps::within(self.plot, &[key], |code| code == zone);
            self.dig_best(breaches, |digger, breach| {
                let Furniture { to_exit, .. } = &*digger.furniture;
                if digger.plot.cells[breach.top()] != zone || digger.way_over(breach) < digger.furniture.direct() {
                    return None;
                }
                to_exit.to(key).checked_sub(from_key.to(breach.top()) + breach.length() + to_exit.to(breach.foot()))
            });
        }
    }

    /// It saves no more than a small part of the way, or the rest of its zone would go unseen.
    fn cut_a_bend(&mut self, breaches: &[Breach]) {
        let direct = self.furniture.direct();
        self.dig_best(breaches, |digger, breach| {
            direct.checked_sub(digger.way_over(breach)).filter(|&saved| saved <= direct / 6)
        });
    }

    fn lead_back(&mut self, breaches: Vec<Breach>, count: usize, random: &mut Random) {
        if self.furniture.ledges.len() == count {
            return;
        }
        let Furniture { from_start, to_exit, .. } = &*self.furniture;
        let mut merit = |breach: &Breach| {
            let drop = |steps: &Steps| steps.to(breach.top()).saturating_sub(steps.to(breach.foot()));
            let crosses_a_door = self.plot.cells[breach.top()] != self.plot.cells[breach.foot()];
            let flaws = breach.blemish() + if crosses_a_door { 12 } else { 0 };
            (drop(from_start).max(drop(to_exit)).min(3 * GOOD_SAVING) + random.below(8) as u32) as i32 - flaws as i32
        };
        let harmless = breaches.into_iter().filter(|breach| self.way_over(breach) >= self.furniture.direct());
        let mut ranked: Vec<(i32, Breach)> = harmless.map(|breach| (merit(&breach), breach)).collect();
        ranked.sort_by_key(|&(merit, _)| Reverse(merit));
        ranked.into_iter().any(|(_, breach)| self.try_to_dig(breach) && self.furniture.ledges.len() == count);
    }

    /// The steps from the start to the exit through a breach.
    fn way_over(&self, breach: &Breach) -> u32 {
        self.furniture.from_start.to(breach.top()) + breach.length() + self.furniture.to_exit.to(breach.foot())
    }

    /// Digs the breach that saves the most for its looks, if one saves enough.
    fn dig_best(&mut self, breaches: &[Breach], saved: impl Fn(&Self, &Breach) -> Option<u32>) {
        let merit = |breach: &Breach| {
            let saved = saved(self, breach).filter(|&saved| saved >= LEAST_SAVING)?;
            Some((Reverse(i64::from(saved) - i64::from(breach.blemish())), *breach))
        };
        let mut ranked: Vec<_> = breaches.iter().filter_map(merit).collect();
        ranked.sort_by_key(|&(merit, _)| merit);
        ranked.into_iter().take(SHORTLIST).any(|(_, breach)| self.try_to_dig(breach));
    }

    fn try_to_dig(&mut self, breach: Breach) -> bool {
        let gap = |other: &Breach| self.plot.span(other.middle(), breach.middle());
        let lands_on_key = self.furniture.keys.iter().any(|&(key, _)| key == breach.foot());
        if lands_on_key
            || self.furniture.ledges.iter().any(|other| gap(other) < self.spacing)
            || !breach.is_intact(self.plot)
        {
            return false;
        }
        // A new passage can spoil the ledges near it.
        let near = self.furniture.ledges.iter().filter(|other| gap(other) < 2 * self.saving);
        let affected: Vec<Breach> = near.copied().chain([breach]).collect();
        breach.dig(self.plot, LEDGE);
        let all_save = affected.iter().all(|ledge| !self.has_short_way_round(ledge));
        if all_save {
            self.furniture.ledges.push(breach)
        } else {
            breach.fill(self.plot)
        }
        all_save
    }

    /// Other ledges count as open both ways, which can only make the way round seem shorter than it is.
    fn has_short_way_round(&mut self, ledge: &Breach) -> bool {
        let [before, after] = [ledge.way.opposite(), ledge.way].map(|way| self.plot.step(ledge.middle(), way));
        let mut cells = vec![ledge.middle(), before];
        cells.iter().for_each(|&cell| self.met[cell] = true);
        let mut ring = 1..2;
        // Over the ledge it is 2 steps.
        for _ in 1..self.saving + 2 {
            for index in ring.clone() {
                let open = self.plot.sides(cells[index]).into_iter().filter(|&cell| !self.plot.is_solid(cell));
                cells.extend(open.filter(|&cell| !std::mem::replace(&mut self.met[cell], true)));
            }
            ring = ring.end..cells.len();
        }
        let found = self.met[after];
        cells.into_iter().for_each(|cell| self.met[cell] = false);
        found
    }
}
