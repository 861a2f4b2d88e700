//! A level without what cannot matter: counters that nothing reads, values past the highest that is compared, and the
//! things that are then left with nothing to do. The same steps move the player in both.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gridwright_core::grid::{Direction, Pos};

use crate::dungeon::world::{Condition, Counter, Kind, Literal, Thing, World, WorldState};

pub(super) struct Reduced {
    pub(super) world: World,
    /// Where the search starts.
    pub(super) start: WorldState,
    /// The cells that a block might ever be on.
    pub(super) block_cells: HashSet<Pos>,
}

pub(super) fn literals(condition: Option<&Condition>) -> impl Iterator<Item = Literal> + use<> {
    condition.map(Condition::literals).into_iter().flatten()
}

/// Each of the level's kinds, once.
pub(super) fn distinct_kinds(world: &World) -> impl Iterator<Item = &Kind> {
    let mut seen = HashSet::default();
    world.kinds().filter(move |&kind| seen.insert(std::ptr::from_ref(kind)))
}

/// Whether a block could ever be pushed from `cell` this way.
pub(super) fn may_push(world: &World, cell: Pos, way: Direction) -> bool {
    let has = |cell, wanted: fn(&Kind) -> bool| {
        world.floors.walls.is_wall(cell) || world.things_at(cell).iter().any(|&thing| wanted(world.kind(thing)))
    };
    let always_stops =
        |kind: &Kind| kind.is_solid || kind.is_target || !(kind.is_marker || kind.is_once || kind.plate.is_some());
    !has(cell.step(way.opposite()), |kind| kind.is_solid) && !has(cell.step(way), always_stops)
}

impl Reduced {
    /// Without `heeds_goal`, it is the same level with no goal.
    pub(super) fn new(whole: &World, from: &WorldState, heeds_goal: bool) -> Self {
        let goal = whole.goal.as_ref().filter(|_| heeds_goal);
        let mut block_cells =
            HashSet::from_iter(whole.blocks(&from.words).chain(whole.blocks(&whole.start_state().words)));
        let mut pending = Vec::from_iter(block_cells.iter().copied());
        while let Some(cell) = pending.pop() {
            let onward =
                Direction::CARDINAL.into_iter().filter(|&way| may_push(whole, cell, way)).map(|way| cell.step(way));
            pending.extend(onward.filter(|&next| block_cells.insert(next)));
        }
        let is_near_blocks = |cell: &Pos| {
            block_cells.contains(cell) || Direction::CARDINAL.iter().any(|&way| block_cells.contains(&cell.step(way)))
        };

        let caps = caps(whole, goal);
        let (mut kinds, mut things, mut sources) = (HashMap::default(), Vec::new(), Vec::new());
        for (number, Thing { kind, cells }) in whole.things.iter().enumerate() {
            let kind = kinds.entry(Arc::as_ptr(kind)).or_insert_with(|| Arc::new(without_unread(kind, &caps)));
            let stops_blocks =
                (kind.is_target || !kind.is_marker) && !block_cells.is_empty() && cells.iter().any(is_near_blocks);
            if is_active(kind) || kind.is_solid || kind.is_block || kind.plate.is_some() || stops_blocks {
                things.push(Thing { kind: Arc::clone(kind), cells: cells.clone() });
                sources.push(number);
            }
        }
        let capped = |(counter, &cap): (&Counter, &u32)| Counter {
            max: if cap == u32::MAX { counter.max } else { Some(counter.max.map_or(cap, |max| max.min(cap))) },
            ..counter.clone()
        };
        let counters = whole.counters.iter().zip(&caps).map(capped).collect();
        let mut world = World::new(Arc::clone(&whole.floors), things, counters, whole.gates, from.at);
        world.goal = goal.cloned();

        let mut start = world.start_state();
        caps.iter().enumerate().for_each(|(counter, &cap)| start.words[counter] = from.words[counter].min(cap));
        (0..whole.gates)
            .filter(|&gate| whole.is_open(&from.words, gate))
            .for_each(|gate| world.open(&mut start.words, gate));
        for (thing, _) in sources.iter().enumerate().filter(|&(_, &source)| whole.is_spent(&from.words, source)) {
            world.spend(&mut start.words, thing);
        }
        start.words[world.first_block()..].copy_from_slice(&from.words[whole.first_block()..]);
        Self { world, start, block_cells }
    }
}

/// For each counter, the value past which more makes no difference: 0 if nothing reads it.
fn caps(world: &World, goal: Option<&Condition>) -> Vec<u32> {
    let mut caps = vec![0; world.counters.len()];
    let conditions = distinct_kinds(world).map(|kind| kind.needs.as_ref()).chain([goal]);
    for Literal { counter, bound, .. } in conditions.flat_map(literals) {
        caps[counter] = caps[counter].max(bound).max(1);
    }
    for kind in distinct_kinds(world) {
        kind.takes.iter().map(|&(counter, _)| counter).chain(kind.plate).for_each(|counter| caps[counter] = u32::MAX);
    }
    caps
}

fn without_unread(kind: &Kind, caps: &[u32]) -> Kind {
    let mut kind = kind.clone();
    kind.gives.retain(|&(counter, _)| caps[counter] > 0);
    kind.clears.retain(|&counter| caps[counter] > 0);
    kind.toggles.retain(|&counter| caps[counter] > 0);
    // A chest of unread coins is as solid when it is spent.
    kind.is_once &= is_active(&kind) || !kind.is_solid;
    kind
}

/// Whether it can stop the player or do anything.
fn is_active(kind: &Kind) -> bool {
    kind.has_effects() || kind.is_locked() || kind.is_exit || kind.to.is_some() || kind.way.is_some()
}
