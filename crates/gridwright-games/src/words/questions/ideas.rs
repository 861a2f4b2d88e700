//! Listing the ideas that win: the minimal sets of changes that are enough for a win.
//!
//! A win that has none of the known ideas whole avoids one change of each, and so avoids one of their minimal hitting
//! sets. So each such set is banned in turn. A win is then a new idea; and if none leaves a win, the list is complete.

use super::{rounds, solve};
use crate::words::limits::Change;
use crate::words::{Move, Words};
use gridwright_core::search::{Aim, Found, Meter};

/// With more hitting sets than this, the list is left incomplete.
const MAX_HITTING_SETS: usize = 2000;

pub(super) struct Win {
    pub(super) moves: Vec<Move>,
    pub(super) changes: Vec<Change>,
    /// Whether it is proved that no win with just these changes is shorter, and that none needs fewer.
    pub(super) is_shortest: bool,
    pub(super) is_minimal: bool,
}

impl Win {
    fn new(level: &Words, moves: Vec<Move>, is_shortest: bool) -> Self {
        Self { changes: level.changes(&moves), moves, is_shortest, is_minimal: false }
    }

    /// Drops the changes that it can do without, and then shortens it.
    fn refine(&mut self, level: &Words, meter: &Meter) {
        if !self.is_minimal {
            let mut is_minimal = true;
            for change in self.changes.clone() {
                let others = Vec::from_iter(self.changes.iter().copied().filter(|&other| other != change));
                if others.len() < self.changes.len() {
                    match solve(&level.with_only(&others), Aim::Any, meter) {
                        Found::Solution { moves, optimal } => *self = Self::new(level, moves, optimal),
                        found => is_minimal &= found == Found::Unsolvable,
                    }
                }
            }
            self.is_minimal = is_minimal;
        }
        if !self.is_shortest
            && let Found::Solution { moves, optimal } = solve(&level.with_only(&self.changes), Aim::Best, meter)
            && moves.len() <= self.moves.len()
        {
            *self = Self { is_minimal: self.is_minimal, ..Self::new(level, moves, optimal) };
        }
    }
}

/// A win for each idea, shortest first, and whether it is proved that there is no other idea.
pub(super) fn all(level: &Words, meter: &Meter) -> (Vec<Win>, bool) {
    // `fatal` has the sets of changes without which it is proved that there is no win.
    let (mut wins, mut fatal, mut is_complete) = (Vec::<Win>::new(), Vec::<Vec<Change>>::new(), false);
    for round in rounds(meter) {
        for mut win in std::mem::take(&mut wins) {
            win.refine(level, &round);
            add(&mut wins, win);
        }
        let mut undecided = Vec::new();
        'list: while !is_complete && let Some(sets) = hitting_sets(&wins) {
            is_complete = true;
            for banned in sets {
                if fatal.iter().any(|known| is_subset(known, &banned)) {
                    continue;
                }
                let is_tried = undecided.contains(&banned);
                match if is_tried { Found::Unknown } else { solve(&level.without(&banned), Aim::Any, &round) } {
                    Found::Solution { moves, optimal } => {
                        let mut win = Win::new(level, moves, optimal);
                        win.refine(level, &round);
                        add(&mut wins, win);
                        is_complete = false;
                        continue 'list;
                    }
                    Found::Unsolvable => fatal.push(banned),
                    Found::Unknown => {
                        undecided.extend((!is_tried).then_some(banned));
                        is_complete = false;
                    }
                }
            }
            break;
        }
        // A win with part of an idea would have all of another, and no idea is part of another.
        wins.iter_mut().for_each(|win| win.is_minimal |= is_complete);
    }
    wins.sort_by_key(|win| (win.moves.len(), win.changes.len()));
    (wins, is_complete)
}

fn is_subset(these: &[Change], those: &[Change]) -> bool {
    these.iter().all(|change| those.contains(change))
}

/// Keeps the list free of any idea that has another as a part.
fn add(wins: &mut Vec<Win>, new: Win) {
    if !wins.iter().any(|win| is_subset(&win.changes, &new.changes)) {
        wins.retain(|win| !is_subset(&new.changes, &win.changes));
        wins.push(new);
    }
}

/// The minimal sets that have a change of each win, by Berge's algorithm. Each is sorted, and the smallest come first.
pub(super) fn hitting_sets(wins: &[Win]) -> Option<Vec<Vec<Change>>> {
    let mut sets = vec![Vec::new()];
    for Win { changes, .. } in wins {
        let (hit, missed): (Vec<Vec<_>>, _) =
            sets.into_iter().partition(|set| set.iter().any(|it| changes.contains(it)));
        let extended = missed.iter().flat_map(|set| changes.iter().map(move |&change| [set, &[change][..]].concat()));
        sets = extended.filter(|new| !hit.iter().any(|set| is_subset(set, new))).collect();
        sets.extend(hit);
        if sets.len() > MAX_HITTING_SETS {
            return None;
        }
    }
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets.sort_by_key(Vec::len);
    Some(sets)
}
