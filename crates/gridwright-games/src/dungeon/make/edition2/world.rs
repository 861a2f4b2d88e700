//! The finished floors as one level, and its proof.

use foldhash::HashSet;
use gridwright_core::Level;
use gridwright_core::error::{Error, Problems, Result};
use gridwright_core::game::{self, Draft, Edit, Rules, Site, Thing};
use gridwright_core::grid::{BitGrid, Direction, Pos};
use gridwright_core::rooms::Doorway;
use gridwright_core::search::{Aim, Found, Meter, Solve, Trap};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Table, Value};

use super::Failure;
use super::legend::{Legend, named, with_id};
use crate::dungeon::solve::errands;
use crate::dungeon::{Dungeon, Tile, draft};

/// The states for a proof. The maker's own things need a few hundred; a user's may need any number.
const MAX_STATES: u64 = 20_000_000;
/// The states for showing that a solution is the shortest, where the level does not depend on that.
const MAX_SHORTEST_STATES: u64 = 200_000;

pub(super) struct Floor {
    pub(super) walls: BitGrid,
    pub(super) things: Vec<Thing>,
    /// The way in and the way out.
    pub(super) ends: [Pos; 2],
    pub(super) own_exit: Option<Thing>,
    pub(super) markers: Vec<Pos>,
    /// Which of the user's rooms it has.
    pub(super) stamped: Vec<usize>,
}

pub(super) fn assemble(site: &Site, floors: Vec<Floor>, mut legend: Legend) -> Result<Dungeon> {
    let (mut things, mut grounds, mut properties) = (Vec::new(), Vec::new(), Table::new());
    let (last, mut from_above) = (floors.len() - 1, None);
    site.own_map.into_iter().for_each(|map| merge(&mut properties, &map.properties));
    for (number, Floor { walls, things: mut here, ends: [way_in, way_out], own_exit, stamped, .. }) in
        floors.into_iter().enumerate()
    {
        here.push(from_above.take().unwrap_or_else(|| draft::thing(way_in, Tile::Start)).moved_to(way_in));
        if number == last {
            here.push(own_exit.unwrap_or_else(|| draft::thing(way_out, Tile::Exit)));
        } else {
            let [down, up] = [(); 2].map(|()| legend.new_id("123456789"));
            here.push(with_id(&down, named("stairs down").with("to", &*up)).moved_to(way_out));
            from_above = Some(with_id(&up, named("stairs up").with("to", &*down)));
        }
        stamped.into_iter().for_each(|room| merge(&mut properties, &site.rooms[room].1.properties));
        things.extend(here.into_iter().map(|thing| thing.on_floor(number)));
        grounds.push(game::Floor::new(format!("floor-{}", number + 1), Terrain::Tiles(walls)));
    }
    let (mut draft, problems) =
        (Draft::new(grounds.remove(0).ground).filled(things, properties, None), Problems::among_foreign_keys());
    draft.floors = grounds;
    let dungeon = Dungeon::from_draft(&draft, &problems);
    problems.finish(dungeon)
}

/// Takes over the goal and the counters of one of the user's maps.
fn merge(all: &mut Table, more: &Table) {
    more.get("goal").into_iter().for_each(|goal| all.set("goal", goal.clone()));
    if let Some(Value::Table(counters)) = more.get("counters") {
        let mut merged = if let Some(Value::Table(known)) = all.remove("counters") { known } else { Table::new() };
        counters.iter().for_each(|(name, counter)| merged.set(name, counter.clone()));
        all.set("counters", merged);
    }
}

/// Whether a marker is in a doorway after all: doors and tracks divide a floor a little otherwise than its terrain does.
pub(super) fn has_marker_in_doorway(level: &Dungeon, markers: &HashSet<(usize, Pos)>, site: &Site) -> Result<bool> {
    let rooms = if markers.is_empty() { None } else { Level::from(level.clone()).rooms(site.control)? };
    let is_blocked = |doorway: &Doorway| doorway.cells.iter().any(|&at| markers.contains(&(doorway.floor, at)));
    Ok(rooms.is_some_and(|rooms| rooms.doorways.iter().any(is_blocked)))
}

/// A solution and whether it is the shortest, or what the level was proved to lack. What is not proved is an error,
/// and never a reason to try another level.
pub(super) fn prove(
    level: &Dungeon,
    min_moves: usize,
    needs_shortest: bool,
    site: &Site,
) -> Result<Result<(Vec<Direction>, bool), Failure>> {
    let undecided =
        || Error::no_level("the level has too many states to be proved; leave out some of its blocks and switches");
    let (meter, start) = (Meter::counting(MAX_STATES, site.control), level.start());
    let long_enough =
        |moves: Vec<_>| if moves.len() < min_moves { Err(Failure::Moves(moves.len())) } else { Ok((moves, true)) };
    if let Some(moves) = level.things.as_ref().and_then(|things| errands::prove_all(&things.world, &meter)) {
        return Ok(long_enough(moves));
    }
    match level.find_trap(&meter) {
        Trap::Absent if level.unreached(&meter).ok_or_else(undecided)?.is_empty() => {}
        Trap::Unknown => return Err(undecided()),
        _ => return Ok(Err(Failure::Unsound)),
    }
    let brief = meter.limited_to(if needs_shortest { MAX_STATES } else { MAX_SHORTEST_STATES });
    match Some(level.solve(&start, Aim::Best, &brief))
        .filter(|found| *found != Found::Unknown)
        .unwrap_or_else(|| level.solve(&start, Aim::Any, &meter))
    {
        Found::Solution { moves, optimal: true } => Ok(long_enough(moves)),
        Found::Solution { moves, .. } if !needs_shortest => Ok(Ok((moves, false))),
        _ => Err(undecided()),
    }
}
