//! Giving the things their cells, once all the walls are known.

use std::collections::{BTreeMap, BTreeSet};

use gridwright_core::Result;
use gridwright_core::game::Draft;
use gridwright_core::grid::{BitGrid, Direction, Pos};
use gridwright_core::level::name_list;
use gridwright_core::terrain::Terrain;
use hashbrown::HashMap;

use super::{Extent, Footprint, Import, MAX_PROPERTY_BYTES, MAX_THINGS, Recognised, over_limit};
use crate::editors::conventions::PLAIN_PREFIX;
use crate::editors::properties::weight;
use crate::read::Want;

/// How many large things are named one by one.
const MAX_LARGE_THINGS: usize = 8;

fn walls_mut(draft: &mut Draft, floor: usize) -> Option<&mut BitGrid> {
    let ground = if floor == 0 { &mut draft.ground } else { &mut draft.floors.get_mut(floor - 1)?.ground };
    if let Terrain::Tiles(walls) = ground { Some(walls) } else { None }
}

/// Whether the cells, in reading order, are an unbroken line with wall on both sides.
fn is_corridor(cells: &[Pos], is_wall: impl Fn(Pos) -> bool) -> bool {
    [(Direction::East, Direction::North), (Direction::South, Direction::East)].into_iter().any(|(along, side)| {
        cells.windows(2).all(|pair| pair[0].step(along) == pair[1])
            && cells.iter().all(|at| is_wall(at.step(side)) && is_wall(at.step(side.opposite())))
    })
}

impl Import<'_> {
    /// How many of the things from the `first` on stand on each cell of each floor.
    pub(in crate::editors) fn feet(&self, first: usize) -> HashMap<(usize, Pos), usize> {
        let mut counts = HashMap::new();
        self.pending[first..].iter().for_each(|(_, place)| *counts.entry((place.floor, place.foot)).or_default() += 1);
        counts
    }

    /// Of the usual names for a kind, only the likeliest one that the map uses counts.
    pub(super) fn drop_outranked(&mut self) {
        let mut best_ranks = BTreeMap::new();
        for (found, ..) in self.pending.iter().filter(|(found, ..)| found.rank > 0) {
            let best = best_ranks.entry(found.thing.kind.clone()).or_insert(found.rank);
            *best = found.rank.min(*best);
        }
        best_ranks
            .retain(|kind, _| !self.pending.iter().any(|(found, ..)| found.rank == 0 && found.thing.kind == *kind));
        let is_outranked =
            |found: &Recognised| found.rank > 0 && best_ranks.get(&found.thing.kind) != Some(&found.rank);
        for (found, place) in Vec::from_iter(self.pending.extract_if(.., |(found, ..)| is_outranked(found))) {
            match walls_mut(&mut self.draft, place.floor).filter(|_| found.is_solid) {
                Some(walls) => place.cells.into_iter().chain([place.foot]).for_each(|at| walls.set(at, true)),
                None => self.leave_out_object(&found.title, found.thing.origin),
            }
        }
    }

    /// Moves the pending things into the draft.
    pub(super) fn place_things(&mut self) -> Result<()> {
        let grounds = Vec::from_iter(self.draft.grounds());
        let (feet, mut things, mut openings, mut large, mut bytes) = (self.feet(0), Vec::new(), Vec::new(), 0, 0);
        let [mut guesses, mut on_walls, mut buried] = [const { BTreeSet::new() }; 3];
        for (found, place) in std::mem::take(&mut self.pending) {
            let Footprint { floor, foot, mut cells, edges, stands, tile_layer } = place;
            let (Recognised { thing, title, .. }, is_own) = (&*found, self.is_own(&found.thing));
            guesses.extend(found.is_guess.then(|| format!("`{title}` is read as `{}`.", thing.kind)));
            let is_wall = |at: Pos| matches!(grounds.get(floor), Some(Terrain::Tiles(walls)) if walls.is_wall(at));
            let is_free = |at| !is_wall(at) && feet.get(&(floor, at)).is_none_or(|&count| at == foot && count == 1);
            cells.retain(|at| !(stands && found.extent == Extent::Base) || at.y == foot.y);
            cells.extend(edges.into_iter().map(|(at, other)| if !is_free(at) && is_free(other) { other } else { at }));
            if !found.offsets.is_empty() {
                let moved = |by: &Pos| Pos::new(foot.x.saturating_add(by.x), foot.y.saturating_add(by.y));
                cells = found.offsets.iter().map(moved).chain([foot]).collect();
            }
            cells.sort_unstable();
            cells.dedup();

            let is_on_wall = is_wall(foot) && cells.iter().all(|&at| is_wall(at)) && (is_own || self.project.is_some());
            if is_on_wall && tile_layer.is_some_and(|layer| layer.is_under_walls || !found.opens_walls) {
                buried.insert(title.clone());
                continue;
            } else if is_on_wall && !found.opens_walls && self.request.want == Want::Drafts {
                self.unknown_objects.insert(format!("{title} in a wall"));
                continue;
            } else if is_on_wall && found.opens_walls {
                cells.extend(cells.is_empty().then_some(foot));
                cells.retain(|&at| grounds.get(floor).is_some_and(|ground| ground.size().contains(at)));
                openings.extend(cells.iter().map(|&at| (floor, at)));
                on_walls.insert(title.clone());
            } else {
                cells.retain(|&at| !is_wall(at));
            }

            let is_counted = thing.kind.starts_with(PLAIN_PREFIX);
            if found.extent == Extent::Cell && !is_wall(foot) {
                cells.clear();
            } else if found.extent == Extent::Cell || (is_counted && !is_on_wall && is_corridor(&cells, is_wall)) {
                // One cell closes a corridor, so a door along it needs no more.
                let distance = |at: &Pos| u64::from(at.x.abs_diff(foot.x)) + u64::from(at.y.abs_diff(foot.y));
                cells = Vec::from_iter(cells.into_iter().min_by_key(distance));
            }
            let is_one = is_own || is_counted;
            if cells.len() > 1 && !is_one && self.project.is_none() && large < MAX_LARGE_THINGS {
                let (kind, first, count) = (&thing.kind, cells[0], cells.len());
                self.warnings.push(format!("The {kind} at {first} covers {count} cells, and counts as one on each."));
                large += 1;
            }
            cells.extend(cells.is_empty().then_some(foot));
            bytes += cells.len() as u64 * thing.properties.iter().map(|(name, value)| weight(name, value)).sum::<u64>();
            if things.len() + cells.len() > MAX_THINGS || bytes > MAX_PROPERTY_BYTES {
                return Err(over_limit(thing.origin));
            }
            for group in cells.chunks(if is_one { cells.len() } else { 1 }) {
                let mut placed = thing.clone().moved_to(group[0]).on_floor(floor);
                placed.more_cells = group[1..].to_vec();
                things.push(placed);
            }
        }
        self.draft.things = things;
        for (floor, at) in openings {
            walls_mut(&mut self.draft, floor).into_iter().for_each(|walls| walls.set(at, false));
        }
        for (what, names) in [("Drawn on wall, which they open", on_walls), ("Left out where there is wall", buried)] {
            guesses.extend((!names.is_empty()).then(|| format!("{what}: {}.", name_list(&names))));
        }
        self.basis.guessed.extend(guesses);
        Ok(())
    }
}
